//! From a plan to its best aims.

use std::sync::Arc;

use super::coverage::{Coverage, Sight};
use super::keep::keep_today;
use super::model::{self, Problem, Variables};
use super::plan::{Plan, total};
use super::solution::{Outcome, Solution};
use crate::search::Monitor;
use crate::{Error, Search, cover};

/// Finds the aims that leave the fewest cells blind, or the least weight.
/// A camera keeps today's aim wherever turning it would gain nothing.
///
/// ```
/// use gridmin::{Search, Status, cameras};
///
/// let plan = cameras::Plan::read(b"0 0 0 0\n0 1 0 0\n0 0 0 6\n")?;
/// let solution = cameras::solve(&plan, &Search::new())?;
/// assert_eq!((solution.status(), solution.value()), (Status::Optimal, 8));
/// assert!(solution.aims().all(|aim| aim.looks().eq([cameras::Direction::Right])));
/// # Ok::<(), gridmin::Error>(())
/// ```
///
/// # Errors
///
/// If the model would not fit in the search's memory limit.
pub fn solve(plan: &Plan, search: &Search) -> Result<Solution, Error> {
    let monitor = search.start();
    let worth = plan.worth();
    let weight = total(worth.values());
    let floor = match plan.is_weighted() {
        true => worth.values().iter().filter(|&&worth| worth > 0).count() as u64,
        false => weight,
    };
    let outcome = match model::build(plan, worth, &monitor)? {
        Some(problem) => optimise(plan, &problem, &monitor),
        None => leave_as_is(plan),
    };
    Ok(Solution {
        outcome,
        cameras: Arc::clone(&plan.cameras),
        size: plan.size(),
        merge: plan.merge,
        floor,
        floor_weight: plan.is_weighted().then_some(weight),
    })
}

fn optimise(plan: &Plan, Problem { model, variables, unreachable }: &Problem, monitor: &Monitor) -> Outcome {
    let cameras = plan.cameras();
    let today = cameras.iter().any(|camera| camera.heading.is_some()).then(|| Variables::today(cameras));
    let start: Option<Vec<u8>> =
        today.as_ref().map(|today| today.iter().map(|option| option.unwrap_or(0)).collect());
    let mut answer = cover::solve(model, start.as_deref(), monitor);
    if let Some(today) = &today {
        answer.value -= keep_today(model, today, &mut answer.choices);
    }
    Outcome {
        headings: variables.headings(cameras, &answer.choices),
        value: answer.value,
        bound: answer.bound,
        unreachable: *unreachable,
        before: start.filter(|_| is_all_aimed(plan)).map(|start| model.cost(&start)),
    }
}

/// The answer when a stop comes before there is a model: no camera turns.
fn leave_as_is(plan: &Plan) -> Outcome {
    let headings: Vec<f64> = plan.cameras().iter().map(|camera| camera.heading.unwrap_or(0.0)).collect();
    let coverage = Coverage::new(plan, &headings);
    let (value, unreachable) = (coverage.value(), coverage.weight(Sight::Unreachable));
    Outcome { headings, value, bound: unreachable, unreachable, before: is_all_aimed(plan).then_some(value) }
}

fn is_all_aimed(plan: &Plan) -> bool {
    !plan.cameras().is_empty() && plan.cameras().iter().all(|camera| camera.heading.is_some())
}
