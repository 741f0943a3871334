//! Joining light shadows in pairs, until no lighter point can be left.
//!
//! Entries are admitted lightest first within each class, one weight at a step, and each is joined
//! with all the admitted entries of the other classes.
//!
//! Invariant: a point with two admitted shadows has been offered, or one of its images has, or it is
//! heavier than the best. Any other point has three shadows at or past their classes' frontiers,
//! which gives the bound.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::dispatch;

use super::Classes;
use super::floors::{Floors, scattered};
use super::join::{Join, Partner};
use super::list::{Entry, List};
use super::scales::Scales;
use crate::gf2::coset::CLASSES;
use crate::gf2::workers::{Stopped, share};

/// The quick floors have this many slots for each admitted entry.
const SLOTS_PER_ENTRY: usize = 16;
/// So many partners are sifted at a time.
const BATCH: usize = 256;

/// When to give up.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The most entries to admit in one class.
    pub admitted: usize,
    /// The most pairs to try.
    pub pairs: u64,
}

pub(super) enum Ending {
    Proven,
    ListsTooShort,
    PastLimits,
}

pub(super) struct Pairing<'a> {
    classes: &'a Classes<'a>,
    lists: &'a [List],
    /// Each leading class's joins with the other three.
    joins: [Vec<Join<'a>>; CLASSES],
    admitted: [usize; CLASSES],
    /// Floors count in steps of 2 to this power.
    coarseness: u32,
    /// Small enough to stay in the cache, and rebuilt as the frontier moves.
    quick_floors: [Floors; CLASSES],
    /// Built once from the whole list, for the pairs that the quick floors let through.
    full_floors: [Floors; CLASSES],
    scales: [Scales; CLASSES],
    pairs: AtomicU64,
}

impl<'a> Pairing<'a> {
    pub fn new(classes: &'a Classes<'a>, lists: &'a [List]) -> Self {
        let spread = |list: &List| list.entries.last().map_or(0, |last| last.weight - list.weight_after(0));
        let coarseness = (lists.iter().map(spread).max().unwrap_or(0) / 256 + 1).ilog2();
        let full = |list: &List| {
            Floors::new(list, 0, (4 * list.entries.len()).next_power_of_two(), coarseness, scattered)
        };
        let joins = |own| {
            let partners = (0..CLASSES).filter(|&partner| partner != own && classes.leaders[own] == own);
            partners.map(|partner| Join::new(&classes.views, own, partner)).collect()
        };
        Self {
            classes,
            lists,
            joins: std::array::from_fn(joins),
            admitted: [0; CLASSES],
            coarseness,
            quick_floors: Default::default(),
            full_floors: std::array::from_fn(|class| full(&lists[class])),
            scales: classes.views.each_ref().map(Scales::new),
            pairs: AtomicU64::new(0),
        }
    }

    pub fn run(&mut self, limits: Limits) -> Result<Ending, Stopped> {
        let bracket = self.classes.bracket;
        loop {
            let frontiers = std::array::from_fn(|class| self.lists[class].weight_after(self.admitted[class]));
            let most_saved = self.lists.iter().zip(frontiers).map(|(list, next)| next - list.weight_after(0));
            let bound = frontiers.iter().sum::<u64>() - most_saved.max().unwrap_or(0);
            bracket.raise(bound);
            if bound > bracket.weight() {
                return Ok(Ending::Proven);
            }
            let Some((leader, step)) = self.next_step() else { return Ok(Ending::ListsTooShort) };
            if step.end > limits.admitted || self.pairs.load(Relaxed) > limits.pairs {
                return Ok(Ending::PastLimits);
            }
            self.refresh_floors(step.end);
            self.admit(leader, &step);
            self.join_step(leader, &self.lists[leader].entries[step], frontiers)?;
        }
    }

    /// The class to advance and its entries of the next weight. Keeping the classes' counts level
    /// makes the fewest pairs for a given bound.
    fn next_step(&self) -> Option<(usize, Range<usize>)> {
        let leaders = (0..CLASSES).filter(|&class| self.classes.leaders[class] == class);
        let steps = leaders.filter_map(|class| {
            let (entries, start) = (&self.lists[class].entries, self.admitted[class]);
            let weight = entries.get(start)?.weight;
            Some((class, start..entries.partition_point(|entry| entry.weight <= weight)))
        });
        steps.min_by_key(|(_, step)| step.end)
    }

    /// Admitted entries are left out: the points that cast them as a third shadow were met earlier.
    fn refresh_floors(&mut self, entry_count: usize) {
        let size = (SLOTS_PER_ENTRY * entry_count).next_power_of_two();
        for (class, floors) in self.quick_floors.iter_mut().enumerate() {
            if floors.slots.len() < size {
                let low_bits = |shadow| shadow as usize;
                *floors =
                    Floors::new(&self.lists[class], self.admitted[class], size, self.coarseness, low_bits);
            }
        }
    }

    /// Admits these entries of a leading class, and their images in the classes that follow it.
    fn admit(&mut self, leader: usize, step: &Range<usize>) {
        for class in (0..CLASSES).filter(|&class| self.classes.leaders[class] == leader) {
            self.admitted[class] = step.end;
            for join in self.joins.iter_mut().flatten().filter(|join| join.partner == class) {
                step.clone().for_each(|index| join.admit(index, self.lists[class].entries[index]));
            }
        }
    }

    /// Joins one entry of each orbit with its partners. `frontiers` are those from before the step.
    fn join_step(&self, own: usize, entries: &[Entry], frontiers: [u64; CLASSES]) -> Result<(), Stopped> {
        let images: Vec<_> = self.classes.images(own, own).collect();
        let is_least = |entry: &&Entry| images.iter().all(|image| image(entry.shadow) >= entry.shadow);
        let entries: Vec<_> = entries.iter().filter(is_least).collect();
        for join in &self.joins[own] {
            let rest: u64 = join.others.iter().map(|&class| frontiers[class]).sum();
            let nanoseconds = (200 + self.admitted[join.partner] as u64) << join.unseen.len();
            share(self.classes.bracket.monitor, entries.len() as u64, nanoseconds, || {
                |index| self.join_entry(join, *entries[index as usize], rest)
            })?;
        }
        Ok(())
    }

    /// The two classes that take no part weigh at least `rest` together.
    fn join_entry(&self, join: &Join, entry: Entry, rest: u64) -> Result<(), Stopped> {
        let bracket = self.classes.bracket;
        let Some(most) = bracket.weight().checked_sub(entry.weight + rest) else { return Ok(()) };
        let (mut half, partners) = join.matches(entry.shadow, most);
        self.pairs.fetch_add((partners.len() as u64 + 16) << join.unseen.len(), Relaxed);
        for step in 1_u64.. {
            for partners in partners.chunks(16 * BATCH) {
                dispatch!(bracket.level, _ => self.sift(join, entry.weight, half, partners));
                if partners.len() >= BATCH || step % 16 == 0 {
                    Stopped::check(bracket.monitor)?;
                }
            }
            let Some(unseen) = join.unseen.get(step.trailing_zeros() as usize) else { break };
            half ^= unseen;
        }
        Ok(())
    }

    /// Offers the light points among `half` plus each partner's half. Three tests, each dearer than
    /// the last, stand in the way: the quick floors, the full floors, and the scales.
    #[inline(always)]
    fn sift(&self, join: &Join, own_weight: u64, half: u128, partners: &[Partner]) {
        let casts = join.casts(half);
        let shadows = |partner: &Partner| [casts[0] ^ partner.casts[0], casts[1] ^ partner.casts[1]];
        let quick = join.others.map(|class| &self.quick_floors[class]);
        let full = join.others.map(|class| &self.full_floors[class]);
        let mut passed = [0_u8; BATCH];
        for batch in partners.chunks(BATCH) {
            let Some(room) = self.classes.bracket.weight().checked_sub(own_weight) else { return };
            let fits = |floors: [&Floors; 2], partner: &Partner, slots: [usize; 2]| {
                let steps = floors[0].steps(slots[0]) + floors[1].steps(slots[1]);
                floors[0].base + floors[1].base + (steps << self.coarseness) + u64::from(partner.weight)
                    <= room
            };
            // Survivors are gathered without branching, so that the table reads overlap.
            let mut count = 0;
            for (index, partner) in batch.iter().enumerate() {
                passed[count % BATCH] = index as u8;
                count += usize::from(fits(quick, partner, shadows(partner).map(|shadow| shadow as usize)));
            }
            let mut remaining = 0;
            for position in 0..count {
                let partner = &batch[usize::from(passed[position])];
                passed[remaining] = passed[position];
                remaining += usize::from(fits(full, partner, shadows(partner).map(scattered)));
            }
            for partner in passed[..remaining].iter().map(|&index| &batch[usize::from(index)]) {
                let [third, fourth] = shadows(partner);
                let three = u64::from(partner.weight) + self.scales[join.others[0]].weigh(third);
                if three + quick[1].base + (quick[1].steps(fourth as usize) << self.coarseness) <= room {
                    let weight = own_weight + three + self.scales[join.others[1]].weigh(fourth);
                    if weight <= own_weight + room {
                        let shadow = self.lists[join.partner].entries[partner.index as usize].shadow;
                        self.classes.bracket.offer(half ^ join.partner_half(shadow), weight);
                    }
                }
            }
        }
    }
}
