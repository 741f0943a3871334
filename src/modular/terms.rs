//! A word's weight as a sum of terms, one for all the cells on which the generators act alike.

use rustc_hash::FxHashMap;

use super::code::Code;
use super::ring::add;

/// A cost that depends on one linear form in the generators' factors.
pub(super) struct Term {
    /// Generators in ascending order, each with its coefficient.
    pub form: Vec<(u32, u8)>,
    /// For each value of the form, the weight of the term's cells.
    pub costs: Vec<u32>,
}

impl Term {
    pub fn cost_at(&self, factors: &[u8]) -> u32 {
        let product =
            |&(generator, value): &(u32, u8)| usize::from(value) * usize::from(factors[generator as usize]);
        self.costs[self.form.iter().map(product).sum::<usize>() % self.costs.len()]
    }
}

/// The terms of a code, in the order of their first cells.
pub(super) fn terms(code: &Code) -> Vec<Term> {
    // Each generator in turn splits the groups of cells that were alike so far.
    let mut group_of = vec![0_u32; code.word.len()];
    let mut group_count = 1;
    let mut halves = FxHashMap::default();
    for generator in &code.generators {
        halves.clear();
        for &(cell, value) in &generator.entries {
            let group = &mut group_of[cell as usize];
            *group = *halves.entry((*group, value)).or_insert_with(|| {
                group_count += 1;
                group_count - 1
            });
        }
    }

    let mut terms: Vec<Term> = Vec::new();
    let mut term_of_group = FxHashMap::default();
    let mut term_led_by = vec![u32::MAX; code.word.len()];
    for (cell, (&group, &value)) in group_of.iter().zip(&code.word).enumerate() {
        let term = *term_of_group.entry(group).or_insert_with(|| {
            term_led_by[cell] = terms.len() as u32;
            terms.push(Term { form: Vec::new(), costs: vec![0; code.modulus.into()] });
            terms.len() - 1
        });
        for (cost, shift) in terms[term].costs.iter_mut().zip(0..) {
            *cost += u32::from(add(value, shift, code.modulus));
        }
    }
    for (generator, index) in code.generators.iter().zip(0..) {
        for &(cell, value) in &generator.entries {
            if let Some(term) = terms.get_mut(term_led_by[cell as usize] as usize) {
                term.form.push((index, value));
            }
        }
    }
    terms
}
