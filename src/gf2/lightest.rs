//! The lightest word of a coset.

use super::Bits;
use crate::search::Monitor;

/// The lightest word found. No word weighs less than `bound`.
pub(crate) struct Lightest {
    pub word: Bits,
    pub weight: u64,
    pub bound: u64,
}

/// The lightest word of `offset` + span(`basis`), for an independent basis.
///
/// `classes` is empty, or a hint that puts each coordinate in one of four classes. `report` hears
/// of the best weight and the bound as they improve.
pub(crate) fn lightest(
    offset: &Bits,
    basis: &[Bits],
    _classes: &[u8],
    monitor: &Monitor,
    report: &(dyn Fn(u64, u64) + Sync),
) -> Lightest {
    let mut word = offset.clone();
    let mut best = Lightest { word: word.clone(), weight: word.count_ones(), bound: 0 };
    for step in 1_u64.. {
        let Some(change) = basis.get(step.trailing_zeros() as usize) else { break };
        if step % 1024 == 0 && monitor.stopped() {
            return best;
        }
        word.xor(change);
        if word.count_ones() < best.weight {
            best = Lightest { word: word.clone(), weight: word.count_ones(), bound: 0 };
            report(best.weight, 0);
        }
    }
    Lightest { bound: best.weight, ..best }
}
