//! A problem under search, and the round of work that it gets at a time.
//!
//! Invariant: `best` is a choice of the problem with its true cost, and none costs less than `bound`.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::branching;
use crate::engines::cover::bound::ascent::{Ascent, Estimate};
use crate::engines::cover::bound::certificate::Certificate;
use crate::engines::cover::bound::cuts;
use crate::engines::cover::bound::inherit::inherit;
use crate::engines::cover::bound::relaxation::Relaxation;
use crate::engines::cover::context::Context;
use crate::engines::cover::domains::Domains;
use crate::engines::cover::heuristics::recombine::recombine;
use crate::engines::cover::heuristics::rounding;
use crate::engines::cover::model::{Choice, Literal};
use crate::engines::cover::presolve::reduce::{finish, reduce};
use crate::engines::cover::presolve::split::{Origin, Split, split};
use crate::engines::cover::problem::{Cost, Problem, Solution};
use crate::engines::cover::tuning::*;

/// A value this far above a whole number proves the next one, once it is checked in fixed point.
const CLEARANCE: f64 = 0.01;

pub struct Subproblem {
    pub problem: Arc<Problem>,
    pub relaxation: Relaxation,
    pub best: Solution,
    pub bound: Cost,
    /// A measure of the effort spent, which does not depend on the clock.
    pub work: u64,
    pub rounds: usize,
    /// The relaxation's highest value so far, and how much the last round added.
    reached: f64,
    progress: f64,
    /// The rounds that made little progress.
    stalls: u32,
    /// How many times less a round may gain than is usual, and not stall.
    patience: f64,
    random: Pcg64Mcg,
}

/// What a round found. Each verdict is about the choices cheaper than the cutoff.
pub enum Verdict {
    /// There are none.
    Closed,
    /// Another round is worthwhile.
    Promising,
    /// They lie within these much smaller domains.
    Narrow(Domains),
    /// They lie within these domains, which are best divided by this literal.
    Branch(Domains, Literal),
}

impl Subproblem {
    pub fn new(problem: Problem, relaxation: Relaxation, best: Solution) -> Self {
        let bound = Certificate::new(&problem, &relaxation).bound();
        let (work, random) = (10 * problem.size(), Pcg64Mcg::seed_from_u64(problem.size()));
        let problem = Arc::new(problem);
        Self {
            problem,
            relaxation,
            best,
            bound,
            work,
            rounds: 0,
            reached: 0.0,
            progress: f64::MAX,
            stalls: 0,
            patience: 1.0,
            random,
        }
    }

    pub fn bytes(&self) -> usize {
        self.problem.bytes() + self.relaxation.bytes()
    }

    /// Runs rounds in search of a choice cheaper than `cutoff`, while they are promising.
    pub fn examine(&mut self, cutoff: Cost, context: &Context) -> Verdict {
        loop {
            self.tighten(cutoff, context);
            let verdict = self.judge(cutoff, false, context);
            if !matches!(verdict, Verdict::Promising) || context.stopped() {
                return verdict;
            }
        }
    }

    /// One round: adds cuts, solves the relaxation, and rounds its point.
    pub fn tighten(&mut self, cutoff: Cost, context: &Context) {
        let techniques = context.techniques;
        if techniques.cuts && self.rounds > 0 {
            let effort = if self.stalls > 0 { THOROUGH_CUTS } else { QUICK_CUTS };
            let cuts = cuts::separate(&self.problem, &self.relaxation, effort, self.random.random(), context);
            if context.stopped() {
                return;
            }
            self.relaxation.renew_cuts(&self.problem, &cuts);
            self.work += 30 * self.problem.size();
        }
        self.rounds += 1;
        let cutoff = cutoff.min(self.best.value);
        let reached = if techniques.relaxation { self.relax(cutoff, context) } else { 0.0 };
        self.progress = (reached - self.reached).max(0.0);
        self.reached += self.progress;
        if techniques.rounding && shortfall(reached, cutoff) > 0.0 && !context.stopped() {
            let rounded = rounding::round(&self.problem, &self.relaxation.shares);
            let support = self.relaxation.support(&self.problem, ROUNDING_SUPPORT);
            self.best = recombine(&self.problem, [&self.best, &rounded], support, context);
        }
    }

    /// Solves the relaxation about as exactly as the next decision needs, and returns its value.
    fn relax(&mut self, cutoff: Cost, context: &Context) -> f64 {
        let (branching_share, progress) = (self.branching_share(), self.progress);
        let mut ascent = Ascent::new(&self.problem, &mut self.relaxation, &mut self.random);
        let mut estimate = ascent.advance(context);
        for _ in 1..MOST_BURSTS {
            let Estimate { below, above } = estimate;
            let gap = shortfall(below, cutoff);
            // The doubt should be small beside the gap, and beside what this round or a branching gains.
            let tolerance = (DOUBT_OF_PROGRESS * progress)
                .max(DOUBT_OF_BRANCHING * branching_share * gap)
                .min(DOUBT_OF_GAP * gap);
            if gap < 0.0 || (above - below).abs() < tolerance || context.stopped() {
                break;
            }
            estimate = ascent.advance(context);
        }
        self.work += ascent.work;
        estimate.below
    }

    /// The share of the gap that one branching might close: the undecided variables all add to it.
    fn branching_share(&self) -> f64 {
        let is_undecided = |&variable: &usize| {
            self.relaxation.shares(&self.problem, variable).iter().all(|&share| share < 0.9)
        };
        1.0 / ((0..self.problem.variables()).filter(is_undecided).count() as f64).max(5.0)
    }

    /// The verdict on a component's root. Its domains keep the best choices, so that its parts can be
    /// solved each on its own, and it gets a round of thorough cuts before it branches.
    pub fn judge_as_root(&mut self, context: &Context) -> Verdict {
        self.judge(self.best.value, true, context)
    }

    /// Proves what bound it can, and says how to go on.
    fn judge(&mut self, cutoff: Cost, is_root: bool, context: &Context) -> Verdict {
        let (problem, cutoff) = (&*self.problem, cutoff.min(self.best.value));
        let certificate = Certificate::new(problem, &self.relaxation);
        self.bound = self.bound.max(certificate.bound());
        if self.bound >= cutoff {
            return Verdict::Closed;
        } else if context.stopped() {
            return Verdict::Promising;
        }
        let mut domains = if context.techniques.fixing {
            certificate.domains(problem, cutoff)
        } else {
            Domains::all(problem)
        };
        if is_root {
            domains.admit(&self.best.choices);
        }
        let spare = domains.iter().map(|domain| domain.len() - 1).sum::<usize>() as f64;
        if spare <= (1.0 - WORTH_NARROWING) * (problem.columns() - problem.variables()) as f64 {
            return Verdict::Narrow(domains);
        }
        let branching_gain = self.branching_share() * shortfall(self.reached, cutoff).max(0.1);
        self.stalls += u32::from(self.patience * self.progress < WORTH_CUTTING * branching_gain);
        if self.stalls <= u32::from(is_root) {
            return Verdict::Promising;
        }
        // Branching would at least triple the work so far, so elimination gets that much first.
        let Some(best) = finish(problem, &domains, 3 * self.work, context) else {
            let literal = branching::choose(problem, &self.relaxation, &domains);
            return Verdict::Branch(domains, literal);
        };
        self.best.keep_better(best);
        self.bound = cutoff.min(self.best.value);
        Verdict::Closed
    }

    /// For when the gap that they were judged against has shrunk.
    pub fn forget_stalls(&mut self) {
        self.stalls = 0;
    }

    /// For when branching has proven to gain less than was hoped.
    pub fn grow_patient(&mut self) {
        self.patience *= PATIENCE_GROWTH;
    }

    pub fn restrict(&self, domains: Domains, context: &Context) -> Restriction {
        let mut restriction = Restriction::new(&self.problem, &self.relaxation, &self.best, domains, context);
        restriction.parts.iter_mut().for_each(|(_, part)| part.progress = self.progress);
        restriction
    }

    /// The part whose first variable is `variable`, once the domains are narrowed and nothing more is done.
    pub fn rebuild(&self, domains: &Domains, variable: usize, best: Solution) -> Self {
        let Split { choices, mut parts, .. } = split(&self.problem, domains);
        parts.retain(|part| part.origin.variables[0] == variable);
        let relaxation = inherit(&self.problem, &self.relaxation, domains, &choices, &parts).swap_remove(0);
        Self::new(parts.swap_remove(0).problem, relaxation, best)
    }
}

/// How much a relaxation's value has to rise before it rules out every choice below `cutoff`.
fn shortfall(value: f64, cutoff: Cost) -> f64 {
    (cutoff - 1) as f64 + CLEARANCE - value
}

/// A problem within narrower domains: a constant and independent parts.
pub struct Restriction {
    pub domains: Domains,
    pub settled: Cost,
    /// The settled choices, and the best of each part.
    pub choices: Vec<Choice>,
    pub parts: Vec<(Origin, Subproblem)>,
}

impl Restriction {
    /// If `best` lies within `domains`, the restriction's choices cost no more.
    pub fn new(
        problem: &Problem,
        relaxation: &Relaxation,
        best: &Solution,
        mut domains: Domains,
        context: &Context,
    ) -> Self {
        let mut guide = best.choices.clone();
        let Split { settled, mut choices, parts } = reduce(problem, &mut domains, &mut guide, context);
        let bests: Vec<Solution> =
            parts.iter().map(|part| rounding::descend(&part.problem, part.origin.project(&guide))).collect();
        parts.iter().zip(&bests).for_each(|(part, best)| part.origin.lift(&best.choices, &mut choices));
        let relaxations = inherit(problem, relaxation, &domains, &choices, &parts);
        let parts = parts.into_iter().zip(relaxations).zip(bests);
        let parts = parts
            .map(|((part, relaxation), best)| (part.origin, Subproblem::new(part.problem, relaxation, best)));
        Self { domains, settled, choices, parts: parts.collect() }
    }

    pub fn best(&self) -> Solution {
        let value = self.settled + self.parts.iter().map(|(_, part)| part.best.value).sum::<Cost>();
        Solution { value, choices: self.choices.clone() }
    }

    pub fn bound(&self) -> Cost {
        self.settled + self.parts.iter().map(|(_, part)| part.bound).sum::<Cost>()
    }
}
