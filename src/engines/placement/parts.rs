//! Where no budget binds, as in aiming, mounts that share no point are separate problems. One tree over them all
//! would grow with the product of theirs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::config::LEAST_PART_MEMORY;
use super::context::Context;
use super::model::{Goal, Model, Run};
use super::outcome::Outcome;
use super::search::solver::Solver;
use crate::union_find::UnionFind;

pub struct Part {
    model: Model,
    /// Each of its options as the whole model numbers it.
    options: Vec<u32>,
}

/// The parts of a model, if it has several. A point that no option sees is in none.
pub fn split(model: &Model) -> Option<Vec<Part>> {
    let spans = Vec::from_iter(model.mount_spans());
    let mut sets = UnionFind::new(spans.len());
    // For each point, the end and the mount of the longest run that starts there; and then of one that holds it.
    let mut longest = vec![(0, 0); model.points()];
    for (span, mount) in spans.iter().zip(0_u32..) {
        for run in span.clone().flat_map(|option| &model.views[option]) {
            let known = &mut longest[run.start as usize];
            if known.0 > 0 && known.1 != mount {
                sets.join(known.1 as usize, mount as usize);
            }
            *known = (run.end.max(known.0), mount);
        }
    }
    let mut open = (0, 0);
    for (starting, point) in longest.iter_mut().zip(0..) {
        if starting.0 > 0 && open.0 > point {
            sets.join(starting.1 as usize, open.1 as usize);
        }
        open = open.max(*starting);
        *starting = open;
    }
    let sees = |mount: &usize| spans[*mount].clone().any(|option| !model.views[option].is_empty());
    let roots: Vec<(usize, usize)> =
        (0..spans.len()).filter(sees).map(|mount| (mount, sets.root(mount))).collect();
    if roots.array_windows().all(|[one, next]| one.1 == next.1) {
        return None;
    }

    let mut weights: BTreeMap<usize, Vec<u8>> = BTreeMap::new();
    let number = |((end, mount), point): ((u32, u32), u32)| {
        let own = (end > point).then(|| weights.entry(sets.root(mount as usize)).or_default());
        own.map_or(0, |own| {
            own.push(model.weights[point as usize]);
            own.len() as u32 - 1
        })
    };
    let numbers: Vec<u32> = longest.into_iter().zip(0..).map(number).collect();
    let empty = |(root, weights)| (root, Part { model: Model::new(weights), options: Vec::new() });
    let (mut parts, mut view) = (BTreeMap::from_iter(weights.into_iter().map(empty)), Vec::new());
    for (mount, root) in roots {
        let part = parts.get_mut(&root).expect("the mount sees some point");
        for option in spans[mount].clone() {
            let renumbered = |run: &Run| Run {
                start: numbers[run.start as usize],
                end: numbers[run.end as usize - 1] + 1,
            };
            view.clear();
            view.extend(model.views[option].iter().map(renumbered));
            Run::unite(&mut view);
            part.model.push(mount, model.costs[option], &view);
            part.options.push(option as u32);
        }
    }
    Some(parts.into_values().collect())
}

/// The least blind weight at any cost. The part that has had the least work goes next.
pub fn solve(whole: &Model, parts: &[Part], listener: &dyn Fn(&Outcome), context: &Context) -> Outcome {
    let context_of = |part: &Part| {
        let share = part.model.view_bytes() as f64 / whole.view_bytes() as f64;
        let memory = (share * context.memory as f64) as usize;
        Context { memory: memory.max(LEAST_PART_MEMORY).min(context.memory), ..*context }
    };
    let mut solvers: Vec<Solver> = (parts.iter())
        .map(|part| {
            Solver::new(&part.model, Goal::Budget(part.model.full_cost()), Vec::new(), &context_of(part))
        })
        .map(|solver| solver.expect("every choice is within that budget"))
        .collect();
    let unseen = whole.floor() - parts.iter().map(|part| part.model.floor()).sum::<u64>();
    let outcome = |solvers: &[Solver]| {
        let choices = parts.iter().zip(solvers);
        let mut choice: Vec<u32> = choices
            .flat_map(|(part, solver)| solver.best.iter().map(|&it| part.options[it as usize]))
            .collect();
        choice.sort_unstable();
        let value = unseen + solvers.iter().map(|solver| solver.value).sum::<u64>();
        let bound = unseen + solvers.iter().map(Solver::bound).sum::<u64>();
        Outcome { choice, value: Some(value), bound, is_impossible: false, least_blind: 0, curve: Vec::new() }
    };

    listener(&outcome(&solvers));
    let mut turns: BinaryHeap<_> = (0..parts.len()).map(|at| Reverse((0, at))).collect();
    while let Some(Reverse((_, at))) = turns.pop().filter(|_| !context.stopped()) {
        let solver = &mut solvers[at];
        if !solver.is_over() {
            let before = (solver.value, solver.bound());
            solver.round(&context_of(&parts[at]));
            turns.push(Reverse((solver.work(), at)));
            if (solver.value, solver.bound()) != before {
                listener(&outcome(&solvers));
            }
        }
    }
    let outcome = outcome(&solvers);
    if outcome.value != Some(outcome.bound) && !context.stopped() {
        context.monitor.run_short_of_memory();
    }
    outcome
}
