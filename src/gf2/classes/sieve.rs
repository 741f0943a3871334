//! Finding the few pairs whose two other shadows are light as well.
//!
//! Three tests stand in a pair's way, each dearer than the last: the quick floors, the full floors,
//! and the scales. The first two give lower bounds, so they turn away only what the third would.

use super::floors::{Floors, scattered};
use super::join::{Casts, Partner};
use super::list::List;
use super::scales::Scales;
use super::view::View;

/// The quick floors have at least this many slots for each admitted entry.
const SLOTS_PER_ENTRY: usize = 8;
/// The most partners that are sifted at a time.
pub(super) const BATCH: usize = 256;

/// One class's tests.
pub(super) struct Sieve<'a> {
    list: &'a List,
    /// Small enough to stay in the cache, and rebuilt as the frontier moves.
    quick: Floors,
    /// Built once from the whole list.
    full: Floors,
    scales: Scales,
}

impl<'a> Sieve<'a> {
    /// Floors count in steps of 2^`coarseness`, which must be the same for all the classes.
    pub fn new(view: &View, list: &'a List, coarseness: u32) -> Self {
        let floors = |size: usize| Floors::new(list, 0, size.next_power_of_two(), coarseness, scattered);
        Self { list, quick: floors(1), full: floors(4 * list.entries.len()), scales: Scales::new(view) }
    }

    /// Keeps the quick floors sparse for a step that ends at `entry_count` entries. Those that are
    /// `admitted` already are left out: any point that casts one as its third shadow was met earlier.
    pub fn keep_up(&mut self, admitted: usize, entry_count: usize) {
        let size = (SLOTS_PER_ENTRY * entry_count).next_power_of_two();
        if self.quick.size() < size {
            self.quick =
                Floors::new(self.list, admitted, size, self.quick.coarseness, |shadow| shadow as usize);
        }
    }
}

/// Passes on each partner of a batch, with the weight of its own and the two other shadows, if that
/// is at most `room`. The other shadows are `casts` plus the partner's.
#[inline(always)]
pub(super) fn sift(
    sieves: [&Sieve; 2],
    casts: Casts,
    batch: &[Partner],
    room: u64,
    mut found: impl FnMut(&Partner, u64),
) {
    let shadows = |partner: &Partner| [casts[0] ^ partner.casts[0], casts[1] ^ partner.casts[1]];
    let fits = |[third, fourth]: [&Floors; 2], partner: &Partner, slots: [usize; 2]| {
        let steps = third.steps(slots[0]) + fourth.steps(slots[1]);
        third.base + fourth.base + (steps << third.coarseness) + u64::from(partner.weight) <= room
    };
    let (quick, full) = (sieves.map(|sieve| &sieve.quick), sieves.map(|sieve| &sieve.full));

    // Survivors are gathered without branching, so that the table reads overlap.
    let (mut survivors, mut first_count, mut second_count) = ([0_u8; BATCH], 0, 0);
    for (index, partner) in batch.iter().enumerate() {
        survivors[first_count % BATCH] = index as u8;
        first_count += usize::from(fits(quick, partner, shadows(partner).map(|shadow| shadow as usize)));
    }
    for position in 0..first_count {
        let partner = &batch[usize::from(survivors[position])];
        survivors[second_count] = survivors[position];
        second_count += usize::from(fits(full, partner, shadows(partner).map(scattered)));
    }
    for partner in survivors[..second_count].iter().map(|&index| &batch[usize::from(index)]) {
        let [third, fourth] = shadows(partner);
        let so_far = u64::from(partner.weight) + sieves[0].scales.weigh(third);
        if so_far + quick[1].base <= room {
            let weight = so_far + sieves[1].scales.weigh(fourth);
            if weight <= room {
                found(partner, weight);
            }
        }
    }
}
