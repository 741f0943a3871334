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
use pairing::{Ending, Limits, Pairing};
use view::{View, independent};

use super::bracket::Bracket;
use super::coset::{CLASSES, Coset};
use super::linear::Affine;
use super::walsh;
use super::workers::Stopped;

/// Half of the memory goes to the lists: an entry, room to collect it, and its full floors.
const BYTES_PER_ENTRY: usize = 40;
/// The other half goes to the admitted entries: a place in three growing joins, and quick floors.
const BYTES_PER_ADMITTED: usize = 176;

/// The base-2 logarithm of the nanoseconds that the search takes on a typical offset, roughly.
pub(super) fn effort(coset: &Coset) -> u32 {
    let bases =
        coset.classes.each_ref().map(|class| independent(class.terms.iter().map(|term| term.signature)));
    let scans = bases
        .iter()
        .zip(&coset.classes)
        .map(|(basis, class)| 2 + walsh::effort(basis.len(), class.terms.len()));
    let pairs = (0..CLASSES).flat_map(|first| (0..first).map(move |second| (first, second)));
    let joins = pairs.map(|(first, second)| {
        let unseen = coset.dimension - independent(bases[first].iter().chain(&bases[second]).copied()).len();
        (coset.dimension / 2).max(unseen + 8) as u32
    });
    let setting_up = (256 * coset.term_count() + 1).ilog2().max(18);
    scans.chain(joins).fold(setting_up, u32::max)
}

/// Closes the bracket and says so, unless that takes more memory than there is, or more than `most_pairs`.
pub(super) fn search(bracket: &Bracket, most_pairs: u64) -> Result<bool, Stopped> {
    let classes = Classes::new(bracket);
    let memory = bracket.monitor.memory_limit() / (2 * CLASSES);
    let longest = (memory / BYTES_PER_ENTRY).clamp(1, 1 << 30);
    let limits = Limits { admitted: memory / BYTES_PER_ADMITTED, pairs: most_pairs };
    let mut capacity = classes.first_capacity().min(longest);
    loop {
        let lists = classes.lists(capacity)?;
        match Pairing::new(&classes, &lists).run(limits)? {
            Ending::Proven => return Ok(true),
            Ending::ListsTooShort if capacity < longest => {
                capacity = capacity.saturating_mul(16).min(longest)
            }
            Ending::ListsTooShort | Ending::PastLimits => return Ok(false),
        }
    }
}

/// The four classes, and how the symmetries move their shadows.
struct Classes<'a> {
    bracket: &'a Bracket<'a>,
    views: [View; CLASSES],
    /// For each class, the first class that a symmetry maps to it. That one does the work for both.
    leaders: [usize; CLASSES],
    /// For each class and each symmetry: the class that it goes to, and the map on shadows.
    moves: [Vec<(usize, Affine)>; CLASSES],
}

impl<'a> Classes<'a> {
    fn new(bracket: &'a Bracket<'a>) -> Self {
        let Bracket { coset, symmetries, .. } = *bracket;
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
        Self { bracket, views, leaders, moves }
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
        1 << (rank.saturating_sub(self.bracket.coset.dimension / 4) + 2).min(30)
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
            self.bracket.raise(least.iter().sum());
            lists.push(list);
        }
        Ok(lists)
    }
}
