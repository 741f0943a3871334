//! The form in which every technique works.
//!
//! Invariant: a clause has at least two terms, sorted by variable, and each term holds for some but
//! not all of its variable's options. Shorter clauses are folded into the options' own prices.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::lists::Lists;
use super::options::Options;

pub(super) type Cost = i64;

/// "This variable takes one of these options."
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Term {
    pub variable: usize,
    pub options: Options,
}

impl Term {
    pub fn holds(&self, choices: &[u8]) -> bool {
        self.options.contains(choices[self.variable].into())
    }
}

/// A term as its variable sees it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Occurrence {
    pub clause: usize,
    pub options: Options,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Problem {
    /// What each option of each variable costs by itself.
    pub prices: Lists<Cost>,
    pub clauses: Lists<Term>,
    /// What each clause costs if none of its terms holds.
    pub weights: Vec<Cost>,
    pub occurrences: Lists<Occurrence>,
}

impl Problem {
    pub fn variables(&self) -> usize {
        self.prices.len()
    }

    pub fn options(&self, variable: usize) -> usize {
        self.prices.span(variable).len()
    }

    /// Every option of every variable.
    pub fn domains(&self) -> Vec<Options> {
        self.prices.iter().map(|prices| Options::all(prices.len())).collect()
    }

    /// A measure of the work of one pass over the problem.
    pub fn size(&self) -> usize {
        self.prices.items().len() + self.clauses.items().len()
    }

    pub fn cost(&self, choices: &[u8]) -> Cost {
        let prices = self.prices.iter().zip(choices).map(|(prices, &choice)| prices[usize::from(choice)]);
        let clauses = self.clauses.iter().zip(&self.weights);
        let missed = clauses.filter(|(terms, _)| !terms.iter().any(|term| term.holds(choices)));
        prices.chain(missed.map(|(_, &weight)| weight)).sum()
    }
}

/// Puts a problem together, merging equal clauses.
pub(super) struct Builder {
    problem: Problem,
    /// An open-addressed table of clause numbers, never more than half full.
    slots: Vec<u32>,
}

impl Builder {
    const FREE: u32 = u32::MAX;

    /// A builder with room to merge `clauses` clauses; any more are not looked at for merging.
    pub fn new(prices: Lists<Cost>, clauses: usize) -> Self {
        let slots = vec![Self::FREE; (2 * clauses).next_power_of_two()];
        Self { problem: Problem { prices, ..Problem::default() }, slots }
    }

    /// Adds a clause of one term or more, sorted by variable.
    pub fn add(&mut self, weight: Cost, terms: &[Term]) {
        let Problem { prices, clauses, weights, .. } = &mut self.problem;
        if let [term] = terms {
            let prices = &mut prices[term.variable];
            (Options::all(prices.len()) - term.options).iter().for_each(|option| prices[option] += weight);
            return;
        }
        if 2 * clauses.len() + 2 <= self.slots.len() {
            let wrap = self.slots.len() - 1;
            let mut slot = FxBuildHasher.hash_one(terms) as usize & wrap;
            while self.slots[slot] != Self::FREE {
                let clause = self.slots[slot] as usize;
                if clauses[clause] == *terms {
                    weights[clause] += weight;
                    return;
                }
                slot = (slot + 1) & wrap;
            }
            self.slots[slot] = clauses.len() as u32;
        }
        clauses.push(terms.iter().copied());
        weights.push(weight);
    }

    pub fn finish(self) -> Problem {
        let mut problem = self.problem;
        let entries = problem.clauses.iter().enumerate().flat_map(|(clause, terms)| {
            terms.iter().map(move |term| (term.variable, Occurrence { clause, options: term.options }))
        });
        problem.occurrences = Lists::grouped(problem.variables(), entries);
        problem
    }
}
