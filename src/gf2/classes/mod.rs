//! The exact search by classes, in about the square root of the time that a whole scan takes.
//!
//! It pays when each class sees about half of a point, and any two classes nearly all of it. Each
//! class is scanned alone for its lightest shadows, and those are joined in pairs. No property of the
//! classes is assumed: ranks are computed, and poor ones only cost time. `docs/lights-method.md` has the proof.

mod floors;
mod join;
mod list;
mod pairing;
mod scales;
mod sieve;
mod view;

use list::List;
use pairing::Pairing;
use view::{View, independent};

use super::coset::{CLASSES, Coset};
use super::linear::Affine;
use super::region::Region;
use super::walsh;
use super::workers::Stopped;

/// What a listed shadow takes: its entry, room to collect it, and its full floors.
const BYTES_PER_ENTRY: usize = 32;
/// What an admitted entry takes beyond that: a place in three growing joins, and its quick floors.
const BYTES_PER_ADMITTED: usize = 144;

/// How a search ended.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// Every point that is no heavier than the best has been offered.
    Proven,
    /// The lists, or the entries admitted from them, would have to be longer.
    OutOfRoom,
    TooManyPairs,
}

/// The base-2 logarithm of the nanoseconds that the search takes on a typical offset, roughly.
pub(super) fn effort(coset: &Coset) -> u32 {
    let mut effort = (256 * coset.term_count() + 1).ilog2().max(18).max(coset.dimension as u32 / 2);
    let mut bases: Vec<Vec<u128>> = Vec::new();
    for class in &coset.classes {
        let basis = independent(class.terms.iter().map(|term| term.signature));
        effort = effort.max(2 + walsh::effort(basis.len(), class.terms.len()));
        for other in &bases {
            let unseen = coset.dimension - independent(basis.iter().chain(other).copied()).len();
            effort = effort.max(8 + unseen as u32);
        }
        bases.push(basis);
    }
    effort
}

/// Searches within the monitor's memory limit, and gives up after about `most_pairs`.
pub(super) fn search(region: &Region, most_pairs: u64) -> Result<Ending, Stopped> {
    let classes = Classes::new(region);
    let memory = region.bracket.monitor.memory_limit() / CLASSES;
    let longest = (memory / 2 / BYTES_PER_ENTRY).clamp(1, 1 << 30);
    let mut capacity = classes.first_capacity().min(longest);
    loop {
        let lists = classes.lists(capacity)?;
        let most_admitted = memory.saturating_sub(capacity * BYTES_PER_ENTRY) / BYTES_PER_ADMITTED;
        let ending = Pairing::new(&classes, &lists).run(most_admitted, most_pairs)?;
        if ending != Ending::OutOfRoom || capacity >= longest.min(most_admitted) {
            return Ok(ending);
        }
        capacity = capacity.saturating_mul(16).min(longest);
    }
}

/// The four classes, and how the symmetries move their shadows.
struct Classes<'a> {
    region: &'a Region<'a>,
    views: [View; CLASSES],
    /// For each class, the first class that a symmetry maps to it. That one does the work for both.
    leaders: [usize; CLASSES],
    /// For each class and each symmetry: the class that it goes to, and the map on shadows.
    moves: [Vec<(usize, Affine)>; CLASSES],
}

impl<'a> Classes<'a> {
    fn new(region: &'a Region<'a>) -> Self {
        let (coset, symmetries) = (&region.coset, region.symmetries());
        let views: [View; CLASSES] = std::array::from_fn(|class| {
            let keeping: Vec<_> =
                symmetries.iter().filter(|symmetry| symmetry.classes[class] == class).collect();
            View::new(&coset.classes[class], coset.dimension, &keeping)
        });
        let leaders = std::array::from_fn(|class| {
            symmetries.iter().map(|symmetry| symmetry.classes[class]).fold(class, usize::min)
        });
        let moves = std::array::from_fn(|from| {
            let moves = symmetries.iter().map(|symmetry| {
                let to = symmetry.classes[from];
                let image = |shadow| views[to].shadow(symmetry.apply(views[from].lift(shadow as u64))).into();
                (to, Affine::tabulate(views[from].rank(), image))
            });
            moves.collect()
        });
        Self { region, views, leaders, moves }
    }

    /// The maps on shadows of the symmetries that take class `from` to class `to`.
    fn images(&self, from: usize, to: usize) -> impl Iterator<Item = impl Fn(u64) -> u64> {
        let moves = self.moves[from].iter().filter(move |(target, _)| *target == to);
        moves.map(|(_, map)| |shadow: u64| map.apply(shadow.into()) as u64)
    }

    /// A list length that is nearly always enough. The lightest of 2^d random points has shadows among
    /// the lightest 2^(−d/4) of each class; the entries beyond those sharpen the floors.
    fn first_capacity(&self) -> usize {
        let rank = self.views.iter().map(View::rank).max().unwrap_or(0);
        1 << (rank.saturating_sub(self.region.coset.dimension / 4) + 2).min(30)
    }

    fn lists(&self, capacity: usize) -> Result<Vec<List>, Stopped> {
        let mut least = self.views.each_ref().map(|view| view.weight.floor());
        let mut lists: Vec<List> = Vec::new();
        for (class, leader) in self.leaders.into_iter().enumerate() {
            let list = match self.images(leader, class).next() {
                Some(image) if leader != class => lists[leader].mapped(image),
                _ => List::scan(self, class, capacity)?,
            };
            least[class] = list.weight_after(0);
            self.region.raise(least.iter().sum());
            lists.push(list);
            Stopped::check(self.region.bracket.monitor)?;
        }
        Ok(lists)
    }
}
