//! What every step of one solve shares.

use super::tuning::LONG_PASS;
use crate::engines::runtime::Team;

/// The techniques in use. Any subset gives the same optimum, which the tests rely on.
#[derive(Debug, Clone, Copy)]
pub struct Techniques {
    pub dominance: bool,
    pub elimination: bool,
    pub relaxation: bool,
    pub cuts: bool,
    /// Whether a round adds only its best cuts.
    pub selection: bool,
    pub fixing: bool,
    pub rounding: bool,
    pub annealing: bool,
    pub diving: bool,
    pub neighbourhoods: bool,
}

impl Techniques {
    pub const ALL: Self = Self {
        dominance: true,
        elimination: true,
        relaxation: true,
        cuts: true,
        selection: true,
        fixing: true,
        rounding: true,
        annealing: true,
        diving: true,
        neighbourhoods: true,
    };
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub techniques: Techniques,
    /// Whether to wind up. Once true it stays true.
    pub stop: &'a (dyn Fn() -> bool + Sync),
    pub team: Team<'a>,
    /// The bytes that the search may take.
    pub memory: usize,
    /// The bytes of that for the parts' relaxations.
    pub room: usize,
    /// Mixed into the seed of each random stream.
    pub salt: u64,
}

impl Context<'_> {
    pub fn stopped(&self) -> bool {
        (self.stop)()
    }

    /// Whether to go without a pass over so many literals. A short one is worth its moment even after a stop.
    pub fn is_too_late_for(&self, literals: u64) -> bool {
        literals > LONG_PASS && self.stopped()
    }
}
