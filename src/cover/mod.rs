//! Weighted coverage with one choice per variable. Knows no grid.

mod dominance;
mod eliminate;
mod encode;
mod lists;
mod model;
mod options;
mod problem;
mod split;
#[cfg(test)]
mod tests;

pub(crate) use model::{Literal, Model};

use crate::search::Monitor;
use options::Options;
use problem::{Cost, Problem};

/// An option for each variable, the weight that they lose, and a proven lower bound on that.
pub(crate) struct Answer {
    pub choices: Vec<u8>,
    pub value: u64,
    pub bound: u64,
}

/// Minimises the lost weight. The answer is never worse than `start`, if one is given.
pub(crate) fn solve(model: &Model, start: Option<&[u8]>, monitor: &Monitor) -> Answer {
    let encoding = encode::Encoding::new(model);
    let problem = &encoding.problem;
    let (bound, choices) = branch(problem, problem.domains(), Cost::MAX, 0, monitor);
    let mut choices = encoding.decode(choices);
    if let Some(start) = start.filter(|start| model.cost(start) <= model.cost(&choices)) {
        choices = start.to_vec();
    }
    let answer = Answer { value: model.cost(&choices), bound: (encoding.lost + bound) as u64, choices };
    monitor.report(answer.value, answer.bound);
    answer
}

/// A lower bound and choices, which meet unless the bound reaches `cutoff` or the search is stopped.
fn branch(
    problem: &Problem,
    mut domains: Vec<Options>,
    cutoff: Cost,
    depth: usize,
    monitor: &Monitor,
) -> (Cost, Vec<u8>) {
    dominance::narrow(problem, &mut domains, || monitor.stopped());
    let split::Split { settled: mut bound, mut choices, mut parts } = split::split(problem, &domains);
    parts.sort_by_key(|part| part.problem.size());
    for split::Part { problem, origin } in &parts {
        if bound >= cutoff || depth > 500 || monitor.stopped() {
            break;
        }
        let (least, best) = if let Some(order) = eliminate::Order::within(problem, 1 << 20) {
            order.solve(problem)
        } else {
            let busiest = (0..problem.variables()).max_by_key(|&v| problem.occurrences[v].len()).unwrap_or(0);
            let (mut least, mut best) = (Cost::MAX, vec![0; problem.variables()]);
            for option in 0..problem.options(busiest) {
                let mut domains = problem.domains();
                domains[busiest] = Options::only(option);
                let value = problem.cost(&best);
                let (below, found) = branch(problem, domains, value.min(cutoff - bound), depth + 1, monitor);
                least = least.min(below);
                if problem.cost(&found) < value {
                    best = found;
                }
            }
            (least, best)
        };
        bound += least;
        origin.lift(&best, &mut choices);
    }
    (bound, choices)
}
