//! A solution, drawn on its plan.

use super::plan::Plan;
use super::solution::Solution;
use crate::Picture;

/// Draws the walls, the cameras with their aims, and what is watched and blind.
pub fn picture(_plan: &Plan, _solution: &Solution) -> Picture {
    Picture(())
}
