//! The start of a solve: a first answer for every part, before any gets work on its proof.

use std::cmp::Reverse;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::component::{Component, take_turns};
use super::ledger::{Account, Ledger};
use super::subproblem::Subproblem;
use crate::cover::bound::relaxation::Relaxation;
use crate::cover::context::Context;
use crate::cover::exact::reduce::reduce;
use crate::cover::exact::split::{Part, Split};
use crate::cover::guess::anneal::anneal;
use crate::cover::guess::recombine::cross;
use crate::cover::guess::rounding::{descend, round};
use crate::cover::problem::{Cost, Problem, Solution};

pub struct Opening {
    pub best: Solution,
    pub bound: Cost,
    /// What the reductions leave, largest first, each with its share of `best`.
    pub parts: Vec<(Part, Solution)>,
}

impl Opening {
    pub fn new(problem: &Problem, start: Option<Vec<u8>>, context: &Context) -> Self {
        let has_start = start.is_some();
        let mut guide = start.unwrap_or_else(|| vec![0; problem.variables()]);
        let Split { settled, choices, mut parts } =
            reduce(problem, &mut problem.domains(), &mut guide, context);
        parts.sort_by_key(|part| Reverse(part.problem.size()));
        let mut whole = Solution { value: settled, choices };
        let answer = |part: Part| {
            let mut best = round(&part.problem, &part.problem.even_shares());
            if has_start {
                best.keep_better(descend(&part.problem, part.origin.project(&guide)));
            }
            part.origin.lift(&best.choices, &mut whole.choices);
            whole.value += best.value;
            (part, best)
        };
        Self { parts: parts.into_iter().map(answer).collect(), best: whole, bound: settled }
    }
}

/// Works on the parts until they are proven or the search is stopped.
///
/// Parts whose relaxations do not fit together go in waves. One that would not fit in twice the room, the
/// trees' share included, gets a better answer but no proof.
pub fn pursue(parts: Vec<(Part, Solution)>, ledger: &Ledger, context: &Context) {
    let (mut wave, mut taken) = (Vec::new(), 0);
    for (part, best) in parts {
        let footprint = Relaxation::footprint(&part.problem);
        if footprint > 2 * context.room {
            polish(part, best, ledger, context);
            continue;
        } else if taken + footprint > context.room {
            prove(std::mem::take(&mut wave), ledger, context);
            taken = 0;
        }
        wave.push((part, best));
        taken += footprint;
    }
    prove(wave, ledger, context);
}

fn prove(parts: Vec<(Part, Solution)>, ledger: &Ledger, context: &Context) {
    let roots = context.map(parts, |(Part { problem, origin, .. }, best)| {
        let relaxation = (!context.stopped()).then(|| Relaxation::new(&problem))?;
        Some((origin, Subproblem::new(problem, relaxation, best)))
    });
    let roots = roots.into_iter().flatten().collect();
    take_turns(Component::from_parts(roots, context.memory / 2, context), ledger, context);
}

/// Anneals a few times, for twice as long each time.
fn polish(Part { problem, origin, .. }: Part, mut best: Solution, ledger: &Ledger, context: &Context) {
    let mut account = Account { origin, value: best.value, bound: 0 };
    let mut random = Pcg64Mcg::seed_from_u64(0);
    for effort in (4..12).map(|doublings| 1 << doublings).take_while(|_| !context.stopped()) {
        let found = anneal(&problem, &best.choices, effort * problem.size(), &mut random, context);
        best = cross(&problem, [&best, &found], context);
        ledger.update(&mut account, &best, 0);
    }
}
