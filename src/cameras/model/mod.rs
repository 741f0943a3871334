//! A plan as the engine's problem: a variable for each camera, and a clause for each set of cells
//! that the same aims see. The model's cost is the blind weight.

mod budget;
mod classes;
mod rays;
mod variables;

pub(super) use variables::Variables;

use super::camera::Kind;
use super::plan::Plan;
use crate::Error;
use crate::cover::Model;
use crate::grid::Grid;
use crate::search::Monitor;
use budget::Budget;

pub(super) struct Problem {
    pub model: Model,
    pub variables: Variables,
    /// The weight that no aim can see.
    pub unreachable: u64,
}

/// Builds the model for cells of this worth. A stop during a long build gives `None`.
pub(super) fn build(plan: &Plan, worth: Grid<u8>, monitor: &Monitor) -> Result<Option<Problem>, Error> {
    let mut model = Model::default();
    let variables = Variables::declare(plan.cameras(), &mut model);
    let (worth, budget) = (worth.into_values(), Budget { bytes: monitor.memory_limit() });
    let endless_rays =
        plan.cameras().iter().all(|camera| matches!(camera.kind, Kind::Ray(_)) && camera.range().is_none());
    let unreachable = match endless_rays {
        true => Some(rays::add_clauses(plan, &variables, worth, budget, &mut model)?),
        false => classes::add_clauses(plan, &variables, worth, budget, monitor, &mut model)?,
    };
    Ok(unreachable.map(|unreachable| {
        model.add_clause(unreachable, &[]);
        Problem { model, variables, unreachable }
    }))
}
