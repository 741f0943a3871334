//! Why a model may not get built.

use crate::cover::Literal;
use crate::search::Monitor;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::cameras) enum Unbuilt {
    TooLarge,
    Stopped,
}

/// Refuses a model with this many literals, unless it leaves the engine as much again to work in.
pub(super) fn check_memory(literals: usize, monitor: &Monitor) -> Result<(), Unbuilt> {
    let bytes = literals.saturating_mul(2 * size_of::<Literal>());
    if bytes <= monitor.memory_limit() && literals <= u32::MAX as usize / 2 {
        Ok(())
    } else {
        Err(Unbuilt::TooLarge)
    }
}
