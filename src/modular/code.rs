//! All solutions as a code: one word, plus any sum of multiples of some generators.

use rustc_hash::FxHashMap;

use super::echelon::Echelon;
use super::ring::{Ring, multiply_add};

/// A cell, and a value there that is not zero.
pub(super) type Entry = (u32, u8);

/// A word that can be added to any solution.
#[derive(Debug, Clone)]
pub(super) struct Generator {
    /// The prime power that it comes from.
    pub ring: Ring,
    /// Its multiples below this are all that a search needs.
    pub order: u8,
    /// In ascending order of cells.
    pub entries: Vec<Entry>,
}

impl Generator {
    /// Moves the values from the generator's own ring to the integers modulo a multiple of it.
    pub fn lifted(mut self, modulus: u8) -> Self {
        self.entries.iter_mut().for_each(|(_, value)| *value *= modulus / self.ring.modulus);
        self
    }

    pub fn add_to(&self, word: &mut [u8], factor: u8, modulus: u8) {
        for &(cell, value) in &self.entries {
            word[cell as usize] = multiply_add(value, factor, word[cell as usize], modulus);
        }
    }
}

/// Turns generators that are a local pattern plus some long ones into the local pattern alone, by
/// cancelling their last entries against generators that it has seen before.
#[derive(Default)]
pub(super) struct Shortener {
    by_last_cell: FxHashMap<u32, Vec<Vec<Entry>>>,
}

impl Shortener {
    /// Shortens a generator whose values are still in its own ring.
    pub fn shorten(&mut self, generator: &mut Generator) {
        let modulus = generator.ring.modulus;
        let mut entries = generator.entries.clone();
        while let Some(&(cell, value)) = entries.last() {
            let seen = self.by_last_cell.entry(cell).or_default();
            let cancels =
                |other: &[Entry], factor| multiply_add(other[other.len() - 1].1, factor, value, modulus) == 0;
            match seen
                .iter()
                .find_map(|other| Some((other, (1..modulus).find(|&factor| cancels(other, factor))?)))
            {
                Some((other, factor)) => entries = plus_multiple(&entries, other, factor, modulus),
                None => return seen.push(entries),
            }
            if entries.len() < generator.entries.len() {
                generator.entries.clone_from(&entries);
            }
        }
    }
}

fn plus_multiple(word: &[Entry], other: &[Entry], factor: u8, modulus: u8) -> Vec<Entry> {
    let times: Vec<u8> = (0..modulus).map(|value| multiply_add(value, factor, 0, modulus)).collect();
    let mut sum = Vec::with_capacity(word.len().max(other.len()));
    let mut word = word.iter().copied().peekable();
    for &(cell, value) in other {
        sum.extend(std::iter::from_fn(|| word.next_if(|entry| entry.0 < cell)));
        let own = word.next_if(|entry| entry.0 == cell).map_or(0, |entry| entry.1);
        let value = super::ring::add(own, times[usize::from(value)], modulus);
        if value != 0 {
            sum.push((cell, value));
        }
    }
    sum.extend(word);
    sum
}

/// The sum of a word's values: what is to be least.
pub(super) fn weight(word: &[u8]) -> u64 {
    word.iter().map(|&value| u64::from(value)).sum()
}

/// How many words a search over these orders visits, as a float since it is often astronomical.
pub(super) fn word_count(orders: impl IntoIterator<Item = u8>) -> f64 {
    orders.into_iter().map(f64::from).product()
}

#[derive(Debug, Clone)]
pub(super) struct Code {
    pub modulus: u8,
    /// The lightest word known.
    pub word: Vec<u8>,
    pub generators: Vec<Generator>,
    /// For each cell, a group that may see only part of the code; or empty.
    pub classes: Vec<u8>,
}

impl Code {
    pub fn orders(&self) -> Vec<u8> {
        self.generators.iter().map(|generator| generator.order).collect()
    }

    pub fn entry_count(&self) -> usize {
        self.generators.iter().map(|generator| generator.entries.len()).sum()
    }

    /// The code's own word plus these multiples of the generators.
    pub fn word_at(&self, factors: &[u8]) -> Vec<u8> {
        let mut word = self.word.clone();
        for (generator, &factor) in self.generators.iter().zip(factors).filter(|(_, factor)| **factor != 0) {
            generator.add_to(&mut word, factor, self.modulus);
        }
        word
    }

    /// Keeps `word` if it is lighter.
    pub fn offer(&mut self, word: Vec<u8>) {
        if weight(&word) < weight(&self.word) {
            self.word = word;
        }
    }

    /// The code of some generators on the cells that they touch, and those cells.
    pub fn restricted(&self, mut generators: Vec<Generator>) -> (Self, Vec<u32>) {
        let entries = || generators.iter().flat_map(|generator| &generator.entries);
        let mut cells: Vec<u32> = Vec::new();
        if entries().count() < self.word.len() / 8 {
            cells.extend(entries().map(|entry| entry.0));
            cells.sort_unstable();
            cells.dedup();
            let renumber = |entry: &mut Entry| entry.0 = cells.partition_point(|&cell| cell < entry.0) as u32;
            generators.iter_mut().flat_map(|generator| &mut generator.entries).for_each(renumber);
        } else {
            let mut number = vec![0; self.word.len()];
            entries().for_each(|entry| number[entry.0 as usize] = 1);
            cells.extend((0..self.word.len() as u32).filter(|&cell| number[cell as usize] == 1));
            cells.iter().zip(0..).for_each(|(&cell, index)| number[cell as usize] = index);
            generators
                .iter_mut()
                .flat_map(|it| &mut it.entries)
                .for_each(|entry| entry.0 = number[entry.0 as usize]);
        }
        let pick = |all: &[u8]| cells.iter().filter_map(|&cell| all.get(cell as usize).copied()).collect();
        (
            Self { modulus: self.modulus, word: pick(&self.word), generators, classes: pick(&self.classes) },
            cells,
        )
    }

    /// The codes that share no cell, each with its cells. A cell in none of them never changes.
    pub fn into_parts(mut self) -> Vec<(Self, Vec<u32>)> {
        let mut leader: Vec<usize> = (0..self.generators.len()).collect();
        let mut first_on_cell = vec![u32::MAX; self.word.len()];
        for (index, generator) in self.generators.iter().enumerate() {
            for &(cell, _) in &generator.entries {
                let first = &mut first_on_cell[cell as usize];
                *first = (*first).min(index as u32);
                let joined = root(&mut leader, *first as usize);
                leader[joined] = index;
            }
        }
        let mut groups = vec![Vec::new(); leader.len()];
        for (index, generator) in std::mem::take(&mut self.generators).into_iter().enumerate() {
            groups[root(&mut leader, index)].push(generator);
        }
        groups.into_iter().filter(|group| !group.is_empty()).map(|group| self.restricted(group)).collect()
    }

    /// The code as it shows on `cells`, renumbered in that order, with generators in echelon form:
    /// sorted by their first cells, and with every word a sum of them in exactly one way.
    pub fn in_echelon_on(&self, cells: &[u32]) -> Self {
        // An echelon's rows lead with their last entries, so the columns run backwards.
        let mut column_of = vec![None; self.word.len()];
        cells.iter().rev().zip(0..).for_each(|(&cell, column)| column_of[cell as usize] = Some(column));
        let mut generators = Vec::new();
        for ring in Ring::factors(self.modulus) {
            let row = |generator: &Generator| {
                let mut row = ring.zeros(cells.len());
                for &(cell, value) in &generator.entries {
                    if let Some(column) = column_of[cell as usize] {
                        ring.put(&mut row, column, value / (self.modulus / ring.modulus));
                    }
                }
                row
            };
            let echelon =
                Echelon::new(ring, cells.len(), self.generators.iter().filter(|it| it.ring == ring).map(row));
            for column in (0..cells.len()).filter(|&column| !echelon.row(column).is_empty()) {
                let values = (0..=column)
                    .rev()
                    .map(|at| ((cells.len() - 1 - at) as u32, ring.get(echelon.row(column), at)));
                let entries = values.filter(|entry| entry.1 != 0).collect();
                generators.push(
                    Generator { ring, order: ring.modulus / echelon.lead(column), entries }
                        .lifted(self.modulus),
                );
            }
        }
        generators.sort_by_key(|generator| generator.entries[0].0);
        let word = cells.iter().map(|&cell| self.word[cell as usize]).collect();
        Self { modulus: self.modulus, word, generators, classes: Vec::new() }
    }

    /// Roughly what [`Self::in_echelon_on`] costs for all cells, in the units of a search's effort.
    pub fn echelon_cost(&self) -> f64 {
        let rank = self.generators.len() as f64;
        rank * self.word.len() as f64 * (8.0 + rank / 16.0)
    }

    /// The code's own word with `values` in place of those at `cells`.
    pub fn word_with(&self, cells: &[u32], values: &[u8]) -> Vec<u8> {
        let mut word = self.word.clone();
        scatter(&mut word, cells, values);
        word
    }
}

pub(super) fn scatter(word: &mut [u8], cells: &[u32], values: &[u8]) {
    cells.iter().zip(values).for_each(|(&cell, &value)| word[cell as usize] = value);
}

fn root(leader: &mut [usize], mut index: usize) -> usize {
    while leader[index] != index {
        leader[index] = leader[leader[index]];
        index = leader[index];
    }
    index
}
