//! A plan as the engine's problem: a variable for each camera, and a clause for each set of cells
//! that the same aims see. The model's cost is the blind weight.

mod classes;
mod rays;
mod unbuilt;
mod variables;

pub(super) use unbuilt::Unbuilt;
use unbuilt::{carry_on, option_literals};
pub(super) use variables::Variables;

use super::camera::Camera;
use super::plan::Plan;
use crate::cover::Model;
use crate::grid::Grid;
use crate::search::Monitor;

pub(super) struct Built {
    pub model: Model,
    pub variables: Variables,
    /// The weight that no aim can see.
    pub unreachable: u64,
}

/// Builds the model for cells of this worth.
pub(super) fn build(plan: &Plan, worth: Grid<u8>, monitor: &Monitor) -> Result<Built, Unbuilt> {
    let mut model = Model::default();
    let variables = Variables::declare(plan.cameras(), &mut model);
    carry_on(option_literals(&model), monitor)?;
    let add_clauses = if plan.cameras().iter().all(Camera::is_endless_ray) {
        rays::add_clauses
    } else {
        classes::add_clauses
    };
    let unreachable = add_clauses(plan, &variables, worth.into_values(), monitor, &mut model)?;
    model.add_clause(unreachable, &[]);
    Ok(Built { model, variables, unreachable })
}
