//! The memory that a model may take.

use crate::Error;
use crate::cover::Literal;

#[derive(Debug, Clone, Copy)]
pub(super) struct Budget {
    pub bytes: usize,
}

impl Budget {
    /// Refuses a model with this many literals, unless it leaves the engine as much again to work in.
    pub fn check(self, literals: usize) -> Result<(), Error> {
        if literals.saturating_mul(2 * size_of::<Literal>()) <= self.bytes {
            return Ok(());
        }
        let limit = self.bytes >> 20;
        Err(Error::new(format!(
            "the cameras' views overlap in too many ways for the memory limit of {limit} MiB"
        ))
        .with_help("give the cameras a range, merge cells with --cell, or raise --memory-limit"))
    }
}
