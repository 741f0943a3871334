//! A problem under search, and the round of work that it gets at a time.
//!
//! Invariant: `best` is a choice of the problem with its true cost, and none costs less than `bound`.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::ascent::{Ascent, Estimate};
use super::certificate::Certificate;
use super::context::Context;
use super::inherit::inherit;
use super::options::Options;
use super::problem::{Cost, Problem, Solution, Term};
use super::recombine::recombine;
use super::reduce::reduce;
use super::relaxation::Relaxation;
use super::split::{Origin, Split, split};
use super::{branching, cuts, rounding};

const MOST_BURSTS: usize = 12;
/// The relaxation is solved until its own doubt is this share of the gap that it leaves.
const PRECISION: f64 = 0.2;
/// A problem is rebuilt once this share of its options can go.
const WORTH_NARROWING: f64 = 0.2;
/// Cuts go on while a round of them closes this share of the gap.
const WORTH_CUTTING: f64 = 0.1;
const PATIENCE: u32 = 1;
const ROOT_PATIENCE: u32 = 3;
const CARRY: f64 = 0.3;
const REACH: f64 = 2.0;
const FLOOR: f64 = 1.0;
const SUPPORT: f64 = 0.05;

pub(super) struct Subproblem {
    pub problem: Problem,
    pub relaxation: Relaxation,
    pub best: Solution,
    pub bound: Cost,
    /// A measure of the effort spent, which does not depend on the clock.
    pub work: usize,
    /// How many more rounds may pass without much progress before it is time to branch.
    pub patience: u32,
    /// The relaxation's value in the last round.
    last: f64,
    progress: f64,
    /// Whether narrowing keeps the best choices, so that the parts can be solved with no regard for each other.
    is_root: bool,
    pub random: Pcg64Mcg,
}

/// What a round found. Each verdict is about the choices cheaper than the cutoff.
pub(super) enum Verdict {
    /// There are none.
    Closed,
    /// Another round is worthwhile.
    Promising,
    /// They lie within these much smaller domains.
    Narrow(Vec<Options>),
    /// They lie within these domains, which are best divided by this term.
    Branch(Vec<Options>, Term),
}

/// A subproblem within narrower domains: a constant and independent parts.
pub(super) struct Restriction {
    pub domains: Vec<Options>,
    pub settled: Cost,
    /// The settled choices, and the best of each part.
    pub choices: Vec<u8>,
    pub parts: Vec<(Origin, Subproblem)>,
}

impl Restriction {
    pub fn best(&self) -> Solution {
        let value = self.settled + self.parts.iter().map(|(_, part)| part.best.value).sum::<Cost>();
        Solution { value, choices: self.choices.clone() }
    }

    pub fn bound(&self) -> Cost {
        self.settled + self.parts.iter().map(|(_, part)| part.bound).sum::<Cost>()
    }
}

impl Subproblem {
    pub fn new(problem: Problem, relaxation: Relaxation, best: Solution, seed: u64) -> Self {
        let bound = Certificate::new(&problem, &relaxation).bound();
        let (work, random) = (problem.size(), Pcg64Mcg::new(u128::from(seed) << 1));
        Self {
            problem,
            relaxation,
            best,
            bound,
            work,
            patience: PATIENCE,
            last: 0.0,
            progress: f64::MAX,
            is_root: false,
            random,
        }
    }

    pub fn at_root(mut self) -> Self {
        (self.patience, self.is_root) = (ROOT_PATIENCE, true);
        self
    }

    pub fn bytes(&self) -> usize {
        self.problem.bytes() + self.relaxation.bytes()
    }

    /// Goes on for as long as another round is worthwhile.
    pub fn advance_fully(&mut self, cutoff: Cost, context: &Context) -> Verdict {
        loop {
            let verdict = self.advance(cutoff, context);
            if !matches!(verdict, Verdict::Promising) || context.stopped() {
                return verdict;
            }
        }
    }

    /// Improves the bound and the best choice, in search of one that costs less than `cutoff`.
    pub fn advance(&mut self, cutoff: Cost, context: &Context) -> Verdict {
        let techniques = context.techniques;
        let mut estimate = Estimate { below: 0.0, above: 0.0 };
        if techniques.relaxation {
            estimate = self.relax(cutoff.min(self.best.value), context);
        }
        let certificate = Certificate::new(&self.problem, &self.relaxation);
        self.bound = self.bound.max(certificate.bound());
        if techniques.rounding && self.bound < cutoff.min(self.best.value) && !context.stopped() {
            self.round(context);
        }
        let cutoff = cutoff.min(self.best.value);
        if self.bound >= cutoff {
            return Verdict::Closed;
        } else if context.stopped() {
            return Verdict::Promising;
        }

        let mut domains = if techniques.fixing {
            certificate.domains(&self.problem, cutoff)
        } else {
            self.problem.domains()
        };
        let spare = |domains: &[Options]| domains.iter().map(|domain| domain.len() - 1).sum::<usize>() as f64;
        if self.is_root {
            self.best.admit(&mut domains);
        }
        if spare(&domains) <= (1.0 - WORTH_NARROWING) * spare(&self.problem.domains()) {
            return Verdict::Narrow(domains);
        }
        let reached = estimate.below;
        let progress = reached - self.last;
        self.last = self.last.max(reached);
        self.progress = progress.max(0.0) * CARRY;
        if progress < WORTH_CUTTING * (cutoff as f64 - 1.0 - reached).clamp(0.1, REACH * self.mean()) {
            self.patience = self.patience.saturating_sub(1);
        }
        if self.patience == 0 {
            let term = branching::choose(&self.problem, &self.relaxation, &domains);
            return Verdict::Branch(domains, term);
        }
        if techniques.cuts {
            let cuts = cuts::separate(&self.problem, &self.relaxation, self.random.random(), context);
            self.relaxation.renew_cuts(&self.problem, &cuts);
        }
        Verdict::Promising
    }

    fn mean(&self) -> f64 {
        self.problem.weights.iter().sum::<Cost>() as f64 / self.problem.weights.len() as f64
    }

    fn relax(&mut self, cutoff: Cost, context: &Context) -> Estimate {
        let floor = FLOOR * self.mean();
        let mut ascent = Ascent::new(&self.problem, &mut self.relaxation, &mut self.random);
        let enough = cutoff as f64 - 0.99;
        let mut estimate = ascent.advance();
        for _ in 1..MOST_BURSTS {
            let Estimate { below, above } = estimate;
            if below > enough
                || (above - below).abs() < PRECISION * (enough - below).min(self.progress.max(floor))
                || context.stopped()
            {
                break;
            }
            estimate = ascent.advance();
        }
        self.work += ascent.work;
        estimate
    }

    /// Rounds the point, then looks among the options of the point and of the best choices.
    fn round(&mut self, context: &Context) {
        let rounded = rounding::round(&self.problem, &self.relaxation.point);
        if rounded.value <= self.bound {
            return self.best = rounded;
        }
        let support = self.relaxation.support(&self.problem, SUPPORT);
        self.best = recombine(&self.problem, [&self.best, &rounded], support, context);
    }

    /// The part that holds `variable` once the domains are narrowed, and nothing more is done.
    pub fn rebuild(&self, domains: &[Options], variable: usize, best: Solution) -> Self {
        let Split { choices, mut parts, .. } = split(&self.problem, domains);
        parts.retain(|part| part.origin.0[0].variable == variable);
        let relaxation = inherit(&self.problem, &self.relaxation, domains, &choices, &parts).swap_remove(0);
        Self::new(parts.swap_remove(0).problem, relaxation, best, 0)
    }

    /// If the best choice lies within `domains`, the restriction's choices cost no more.
    pub fn restrict(&self, domains: Vec<Options>, context: &Context) -> Restriction {
        self.restrict_around(&self.best, domains, context)
    }

    pub fn restrict_around(
        &self,
        best: &Solution,
        mut domains: Vec<Options>,
        context: &Context,
    ) -> Restriction {
        let mut guide = best.choices.clone();
        let Split { settled, mut choices, parts } = reduce(&self.problem, &mut domains, &mut guide, context);
        let bests: Vec<Solution> =
            parts.iter().map(|part| rounding::descend(&part.problem, part.origin.project(&guide))).collect();
        parts.iter().zip(&bests).for_each(|(part, best)| part.origin.lift(&best.choices, &mut choices));
        let relaxations = inherit(&self.problem, &self.relaxation, &domains, &choices, &parts);
        let mut random = self.random.clone();
        let parts = parts.into_iter().zip(relaxations).zip(bests).map(|((part, relaxation), best)| {
            (
                part.origin,
                Self {
                    progress: self.progress,
                    ..Self::new(part.problem, relaxation, best, random.random())
                },
            )
        });
        Restriction { domains, settled, choices, parts: parts.collect() }
    }
}
