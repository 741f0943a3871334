//! Why a model may not get built.

use crate::search::Monitor;

/// The engine's working copies take about three times the room of the model itself.
const BYTES_PER_LITERAL: usize = 128;
/// A model with fewer literals is finished in spite of a stop, since that takes only a moment.
const QUICKLY_BUILT: usize = 2_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::cameras) enum Unbuilt {
    TooLarge,
    Stopped,
}

/// Whether to carry on with a model that will have at least this many literals.
pub(super) fn carry_on(literals: usize, monitor: &Monitor) -> Result<(), Unbuilt> {
    // Classes and the engine's lists are numbered in 32 bits.
    if literals > (monitor.memory_limit() / BYTES_PER_LITERAL).min(1 << 31) {
        Err(Unbuilt::TooLarge)
    } else if literals > QUICKLY_BUILT && monitor.stopped() {
        Err(Unbuilt::Stopped)
    } else {
        Ok(())
    }
}
