//! Weighted coverage with one choice per variable. Knows no grid.

mod anneal;
mod ascent;
mod beam;
mod branching;
mod burst;
mod certificate;
mod component;
mod context;
mod cuts;
mod dive;
mod dominance;
mod eliminate;
mod encode;
mod explore;
mod inherit;
mod lists;
mod model;
mod neighbourhoods;
mod options;
mod parity;
mod problem;
mod recombine;
mod reduce;
mod relaxation;
mod rounding;
mod rows;
mod split;
mod subproblem;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::{Mutex, PoisonError};

pub(crate) use model::{Literal, Model};

use crate::search::Monitor;
use component::{Component, Ledger, Total};
use context::{Context, Techniques};
use encode::Encoding;
use problem::{Problem, Solution};
use relaxation::Relaxation;
use split::{Part, Split};
use subproblem::Subproblem;

/// Parts with fewer terms and options than this in all are solved before a thread could start.
const WORTH_THREADS: usize = 2000;

/// An option for each variable, the weight that they lose, and a proven lower bound on that.
pub(crate) struct Answer {
    pub choices: Vec<u8>,
    pub value: u64,
    pub bound: u64,
}

/// Minimises the lost weight. The answer is never worse than `start`, if one is given.
pub(crate) fn solve(model: &Model, start: Option<&[u8]>, monitor: &Monitor) -> Answer {
    let context = Context {
        techniques: Techniques::ALL,
        stop: &|| monitor.stopped(),
        parallel: false,
        memory: monitor.memory_limit(),
    };
    solve_in(model, start, monitor, &context)
}

fn solve_in(model: &Model, start: Option<&[u8]>, monitor: &Monitor, context: &Context) -> Answer {
    let encoding = Encoding::new(model);
    let guide = start.map(|start| encoding.encode(start));
    let (parts, total) = first_answer(&encoding.problem, guide, context);
    let report = |value, bound| monitor.report(encoding.weight(value), encoding.weight(bound));
    report(total.best.value, total.bound);

    let ledger = Ledger { total: Mutex::new(total), report: &report };
    let size = parts.iter().map(|(part, _)| part.problem.size()).sum::<usize>();
    let search = |context: &Context| {
        let parts = context.map(parts, |(Part { problem, origin, .. }, best)| {
            let relaxation = Relaxation::new(&problem);
            (origin, Subproblem::new(problem, relaxation, best))
        });
        // The other half is for the roots, and for the leaves that are being worked on.
        component::take_turns(Component::share(parts, monitor.memory_limit() / 2, context), &ledger, context);
    };
    if size > 0 && !context.stopped() {
        if size >= WORTH_THREADS && monitor.threads() > 1 {
            monitor.parallel(|| search(&Context { parallel: true, ..*context }));
        } else {
            search(context);
        }
    }

    let total = ledger.total.into_inner().unwrap_or_else(PoisonError::into_inner);
    let choices = encoding.decode(total.best.choices);
    let (value, bound) = (model.cost(&choices), encoding.weight(total.bound));
    monitor.report(value, bound);
    Answer { choices, value, bound }
}

/// Reduces the problem, and gives each part that remains an answer, so that a stop always has one.
fn first_answer(
    problem: &Problem,
    start: Option<Vec<u8>>,
    context: &Context,
) -> (Vec<(Part, Solution)>, Total) {
    let has_start = start.is_some();
    let mut guide = start.unwrap_or_else(|| vec![0; problem.variables()]);
    let Split { settled, choices, mut parts } =
        reduce::reduce(problem, &mut problem.domains(), &mut guide, context);
    parts.sort_by_key(|part| std::cmp::Reverse(part.problem.size()));
    let mut whole = Solution { value: settled, choices };
    let answer = |part: Part| {
        let mut best = rounding::round(&part.problem, &part.problem.even_shares());
        if has_start {
            best.keep_better(rounding::descend(&part.problem, part.origin.project(&guide)));
        }
        part.origin.lift(&best.choices, &mut whole.choices);
        whole.value += best.value;
        (part, best)
    };
    (parts.into_iter().map(answer).collect(), Total { best: whole, bounds: settled, bound: settled })
}
