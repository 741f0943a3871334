//! The search for sets of a zone's points whose rows the relaxation breaks. It only suggests: `cuts` makes the rows.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::config::*;
use super::cuts::{Atoms, WHOLE};
use crate::engines::runtime::vectorised;

const LANES: usize = 8;
type Lanes = [f32; LANES];

/// A set of atoms, and the member of the support whose credit divides its row.
#[derive(Clone)]
pub struct Subset {
    pub is_in: Vec<bool>,
    pub divisor: Option<usize>,
    score: f32,
}

/// The atoms that the relaxation watches less than wholly, which give the linear row that it breaks the most.
pub fn linear(atoms: &Atoms, limit: f64) -> Option<Subset> {
    let lack = |cover: f32| f64::from(1.0 - cover).max(0.0);
    let missed: f64 = atoms.atoms.iter().map(|atom| atom.weight as f64 * lack(atom.cover)).sum();
    let is_in = atoms.atoms.iter().map(|atom| atom.cover < 1.0 - 1e-5).collect();
    (missed > limit + 1e-3).then_some(Subset { is_in, divisor: None, score: 0.0 })
}

/// A set that changes an atom at a time, with the support's credits for it.
struct Finder<'a> {
    atoms: &'a Atoms,
    width: usize,
    /// For each atom, each member's credit.
    table: Vec<Lanes>,
    values: Vec<Lanes>,
    limit: f32,
    /// The most credit for a unit of weight.
    most: f32,
    is_in: Vec<bool>,
    credits: Vec<Lanes>,
    /// How much of the set must be watched.
    rest: f32,
    work: u64,
}

/// The sets with the most broken rows that some `tries` find, the best first.
pub fn rounded(
    atoms: &Atoms,
    limit: u64,
    tries: usize,
    random: &mut Pcg64Mcg,
    work: &mut u64,
) -> Vec<Subset> {
    let (count, width) = (atoms.atoms.len(), atoms.support.len().div_ceil(LANES));
    if width == 0 || width > 16 {
        return Vec::new();
    }
    let (mut table, mut values) = (vec![[0.0; LANES]; count * width], vec![[0.0; LANES]; width]);
    values.as_flattened_mut().iter_mut().zip(&atoms.support).for_each(|(value, member)| *value = member.1);
    for (atom, credits) in atoms.atoms.iter().zip(table.chunks_mut(width)) {
        let credit = (atom.weight * atom.reading.credit) as f32 / WHOLE as f32;
        atom.seers.iter().for_each(|&seer| credits.as_flattened_mut()[seer as usize] = credit);
    }
    let most =
        atoms.atoms.iter().map(|atom| atom.reading.credit).max().unwrap_or(WHOLE) as f32 / WHOLE as f32;
    let (is_in, credits) = (vec![false; count], vec![[0.0; LANES]; width]);
    let mut finder =
        Finder { atoms, width, table, values, limit: limit as f32, most, is_in, credits, rest: 0.0, work: 0 };
    let mut found: Vec<Subset> = vectorised(
        #[inline(always)]
        || {
            let mut found = Vec::new();
            for attempt in 0..tries {
                found.extend(finder.attempt(attempt, random));
            }
            found
        },
    );
    *work += finder.work;
    found.sort_by(|one, other| other.score.total_cmp(&one.score));
    found.dedup_by(|next, one| next.score == one.score);
    found
}

impl Finder<'_> {
    /// Leaves out what a few members see, takes the least watched of the other atoms, and climbs from there.
    #[inline(always)]
    fn attempt(&mut self, attempt: usize, random: &mut Pcg64Mcg) -> Option<Subset> {
        let (atoms, support) = (&self.atoms.atoms, &self.atoms.support);
        let total: f32 = support.iter().map(|member| member.1).sum();
        let draw = |random: &mut Pcg64Mcg| {
            let mut left = total * random.random::<f32>();
            let is_reached = |member: &(u32, f32)| {
                left -= member.1;
                left <= 0.0
            };
            support.iter().position(is_reached).unwrap_or(0)
        };
        // Each member's value is what its seeing an atom speaks against that atom.
        let mut prices = self.values.clone();
        if attempt > 0 {
            for _ in 0..random.random_range(1..=(total as usize + 1).min(4)) {
                let member = draw(random);
                prices.as_flattened_mut()[member] = if random.random_bool(0.6) { 10.0 } else { 0.0 };
            }
        }
        let price = |atom: usize| {
            let sum: f32 = atoms[atom].seers.iter().map(|&seer| prices.as_flattened()[seer as usize]).sum();
            u64::from((sum * atoms[atom].reading.credit as f32).abs().to_bits()) << 32 | atom as u64
        };
        let mut order: Vec<u64> = (0..atoms.len()).map(price).collect();
        order.sort_unstable();
        self.work += 25 * order.len() as u64;

        self.is_in.fill(false);
        self.credits.fill([0.0; LANES]);
        self.rest = -self.limit;
        let (drawn, mut best) = (draw(random), (f32::NEG_INFINITY, 0, None));
        for (at, &entry) in order.iter().enumerate() {
            self.flip(entry as u32 as usize);
            if self.rest > 0.5 && order.get(at + 1).is_none_or(|next| next >> 32 != entry >> 32) {
                for divisor in [None, Some(drawn), self.largest_uncapped()] {
                    let score = self.score(divisor);
                    if score > best.0 {
                        best = (score, at + 1, divisor);
                    }
                }
            }
        }
        let (mut score, length, mut divisor) = best;
        order[length..].iter().for_each(|&entry| self.flip(entry as u32 as usize));
        if score < HOPELESS {
            return None;
        }
        for _ in 0..3 {
            let before = score;
            for member in 0..support.len() {
                let other = self.score(Some(member));
                if other > score {
                    (score, divisor) = (other, Some(member));
                }
            }
            for &entry in &order {
                self.flip(entry as u32 as usize);
                match self.score(divisor) {
                    other if other > score => score = other,
                    _ => self.flip(entry as u32 as usize),
                }
            }
            if score <= before + 1e-4 {
                break;
            }
        }
        (score > LEAST_BROKEN).then(|| Subset { is_in: self.is_in.clone(), divisor, score })
    }

    #[inline(always)]
    fn flip(&mut self, atom: usize) {
        let sign = if self.is_in[atom] { -1.0 } else { 1.0 };
        self.is_in[atom] ^= true;
        self.rest += sign * self.atoms.atoms[atom].weight as f32;
        for (credits, change) in self.credits.iter_mut().zip(&self.table[atom * self.width..]) {
            (0..LANES).for_each(|lane| credits[lane] += sign * change[lane]);
        }
    }

    #[inline(always)]
    fn largest_uncapped(&self) -> Option<usize> {
        let mut largest = (0.0, None);
        for (member, &credit) in self.credits.as_flattened().iter().enumerate() {
            if credit > largest.0 && credit < self.rest {
                largest = (credit, Some(member));
            }
        }
        largest.1
    }

    /// By what share of its need the row is broken.
    #[inline(always)]
    fn score(&mut self, divisor: Option<usize>) -> f32 {
        self.work += 14 + 4 * self.width as u64;
        let (rest, cap) = (self.rest, self.rest * self.most);
        if rest < 0.5 {
            return f32::NEG_INFINITY;
        }
        let divisor = divisor.map_or(rest, |member| self.credits.as_flattened()[member].min(cap));
        if divisor < 0.1 {
            return f32::NEG_INFINITY;
        }
        let count = (rest / divisor - 1e-5).floor();
        let (step, inverse, mut sums) = (rest - count * divisor, 1.0 / divisor, [0.0; LANES]);
        let least = |one: f32, other: f32| if one < other { one } else { other };
        for (credits, values) in self.credits.iter().zip(&self.values) {
            for lane in 0..LANES {
                let credit = least(credits[lane], cap);
                let whole = (credit * inverse).floor();
                sums[lane] += values[lane] * (whole * step + least(credit - whole * divisor, step));
            }
        }
        let sum = ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
        let broken = 1.0 - sum / ((count + 1.0) * step);
        if broken > 0.0 { broken * (0.5 + 0.5 * step * inverse) } else { broken }
    }
}
