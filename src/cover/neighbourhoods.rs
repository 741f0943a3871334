//! Large-neighbourhood search: frees a few patches of variables, holds the rest at the best choices,
//! and solves the patches with the whole engine under a limit on work.
//!
//! Patches grow while they are easy and shrink when they are not. They start where the relaxation
//! disagrees with the best choices, and every other one is kept to the options that it uses.

use std::collections::VecDeque;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::context::Context;
use super::options::Options;
use super::problem::{Problem, Solution};
use super::recombine::recombine;
use super::subproblem::{Restriction, Subproblem, Verdict};
use super::tree::Tree;

const FIRST_PATCH: f64 = 40.0;
const GROWTH: f64 = 1.3;
/// The share of all variables that is freed at once.
const FREED: f64 = 0.4;
/// A patch gets this much work for each of its terms and options.
const EFFORT: usize = 1000;
const NSUPPORT: f64 = 0.02;

pub(super) struct Neighbourhoods {
    kinds: [Kind; 2],
    pub work: usize,
    /// The searches since the last one that found something better.
    pub failures: usize,
}

struct Kind {
    /// Whether a freed variable gets only the options that the relaxation uses.
    is_guided: bool,
    /// The number of variables in a patch.
    patch: f64,
    random: Pcg64Mcg,
}

impl Neighbourhoods {
    pub fn new() -> Self {
        let kind = |is_guided| Kind {
            is_guided,
            patch: FIRST_PATCH,
            random: Pcg64Mcg::seed_from_u64(is_guided as u64),
        };
        Self { kinds: [kind(true), kind(false)], work: 0, failures: 0 }
    }

    /// Tries one neighbourhood of each kind. The result is never worse than `best`.
    pub fn search(&mut self, root: &Subproblem, best: &Solution, context: &Context) -> Solution {
        let [one, other] = &mut self.kinds;
        let (one, other) =
            context.join(|| one.search(root, best, context), || other.search(root, best, context));
        let found =
            recombine(&root.problem, [&one.0, &other.0], vec![Options::NONE; best.choices.len()], context);
        self.work += one.1 + other.1;
        self.failures = if found.value < best.value { 0 } else { self.failures + 1 };
        found
    }
}

impl Kind {
    fn search(&mut self, root: &Subproblem, best: &Solution, context: &Context) -> (Solution, usize) {
        let Restriction { mut choices, parts, .. } =
            root.restrict_around(best, self.domains(root, best), context);
        let (origins, parts): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        let (mut work, mut unproven) = (10 * root.problem.size(), 0);
        for (origin, attempt) in origins.iter().zip(context.map(parts, |part| attempt(part, context))) {
            origin.lift(&attempt.best.choices, &mut choices);
            work += attempt.work;
            unproven += usize::from(!attempt.is_proven);
        }
        let factor = if unproven == 0 { GROWTH } else { 1.0 / GROWTH };
        self.patch = (self.patch * factor).min(0.8 * choices.len() as f64).max(2.0);
        (root.problem.solution(choices), work)
    }

    fn domains(&mut self, root: &Subproblem, best: &Solution) -> Vec<Options> {
        let problem = &root.problem;
        let mut used = root.relaxation.support(problem, NSUPPORT);
        best.admit(&mut used);
        let disputed: Vec<usize> =
            (0..problem.variables()).filter(|&variable| used[variable].has_several()).collect();
        let allowed = if self.is_guided { used } else { problem.domains() };
        let mut domains = vec![Options::NONE; problem.variables()];
        best.admit(&mut domains);
        let free = if self.is_guided { disputed.len() } else { problem.variables() };
        for _ in 0..(FREED * free as f64 / self.patch).max(1.0) as usize {
            let anywhere = self.random.random_range(0..problem.variables());
            let centre = disputed.choose(&mut self.random).copied().unwrap_or(anywhere);
            self.free_patch(problem, centre, &allowed, &mut domains);
        }
        domains
    }

    /// Frees variables breadth first from `centre`, through a random few of each one's clauses.
    fn free_patch(&mut self, problem: &Problem, centre: usize, allowed: &[Options], domains: &mut [Options]) {
        let mut left = self.patch as usize;
        let mut queue = VecDeque::from([centre]);
        domains[centre] = allowed[centre];
        while let Some(variable) = queue.pop_front() {
            let occurrences = &problem.occurrences[variable];
            let (before, after) = occurrences.split_at(self.random.random_range(0..occurrences.len()));
            for term in after.iter().chain(before).flat_map(|found| &problem.clauses[found.clause]) {
                if left > 0 && domains[term.variable] != allowed[term.variable] {
                    domains[term.variable] = allowed[term.variable];
                    queue.push_back(term.variable);
                    left -= 1;
                }
            }
            if left == 0 {
                return;
            }
        }
    }
}

struct Attempt {
    best: Solution,
    is_proven: bool,
    work: usize,
}

fn attempt(mut part: Subproblem, context: &Context) -> Attempt {
    let limit = EFFORT * part.problem.size();
    let verdict = part.advance_fully(part.best.value, context);
    let work = part.work;
    if matches!(verdict, Verdict::Closed | Verdict::Promising) {
        return Attempt { best: part.best, is_proven: true, work };
    }
    let mut tree = Tree::new(part, verdict, usize::MAX, context);
    while !tree.is_proven() && work + tree.work < limit && !context.stopped() {
        tree.advance(context, |_| ());
    }
    Attempt { best: tree.best().clone(), is_proven: tree.is_proven(), work: work + tree.work }
}
