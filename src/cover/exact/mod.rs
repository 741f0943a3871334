//! Steps that make a problem smaller and keep its optimum.

mod dominance;
pub mod eliminate;
pub mod reduce;
pub mod split;
