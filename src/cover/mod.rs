//! Weighted coverage with one choice per variable. Knows no grid.

mod model;

pub(crate) use model::{Literal, Model};

use crate::search::Monitor;

/// An option for each variable, the weight that they lose, and a proven lower bound on that.
pub(crate) struct Answer {
    pub choices: Vec<u8>,
    pub value: u64,
    pub bound: u64,
}

/// Minimises the lost weight. The answer is never worse than `start`, if one is given.
pub(crate) fn solve(model: &Model, start: Option<&[u8]>, monitor: &Monitor) -> Answer {
    let mut choices = start.map_or_else(|| vec![0; model.variables()], <[u8]>::to_vec);
    let mut best = Answer { value: model.cost(&choices), choices: choices.clone(), bound: model.lost() };
    while !monitor.stopped() {
        let Some(turn) = (0..choices.len()).find(|&v| usize::from(choices[v]) + 1 < model.options(v)) else {
            best.bound = best.value;
            break;
        };
        choices[..turn].fill(0);
        choices[turn] += 1;
        let value = model.cost(&choices);
        if value < best.value {
            (best.value, best.choices) = (value, choices.clone());
        }
    }
    best
}
