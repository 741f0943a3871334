//! Random choices made from the generator's raw words, so that no library's update can change a seed's board.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

pub(super) struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, limit: u64) -> u64 {
        ((u128::from(self.word()) * u128::from(limit)) >> 64) as u64
    }
}

/// Takes exactly `wanted` of the `left` things that are shown to it one by one, any as likely as another.
pub(super) struct Chooser {
    pub wanted: u64,
    pub left: u64,
}

impl Chooser {
    pub fn takes_next(&mut self, dice: &mut Dice) -> bool {
        let takes = dice.below(self.left) < self.wanted;
        self.left -= 1;
        self.wanted -= u64::from(takes);
        takes
    }
}
