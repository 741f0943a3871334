//! Best-first branch and bound, a batch of leaves at a time.
//!
//! The makeup of a batch, and the order in which its results go into the tree, do not depend on the
//! number of threads.

use super::nodes::{Leaf, Nodes, Pick};
use super::subproblem::{Restriction, Subproblem, Verdict};
use crate::engines::cover::context::Context;
use crate::engines::cover::domains::Domains;
use crate::engines::cover::problem::{Cost, Solution};
use crate::engines::cover::tuning::*;

pub struct Tree {
    /// The problem as it was before the first branching.
    pub root: Subproblem,
    nodes: Nodes,
    batch: usize,
    pub work: u64,
}

/// What became of a leaf.
struct Outcome {
    node: usize,
    cutoff: Cost,
    subproblem: Box<Subproblem>,
    branches: Vec<Restriction>,
}

impl Tree {
    /// A tree of about `budget` bytes at most, whose root got this verdict with its best value as the cutoff.
    pub fn new(root: Subproblem, verdict: Verdict, budget: usize, context: &Context) -> Self {
        let mut nodes = Nodes::new(budget);
        nodes.expand(Nodes::ROOT, &root, root.best.value, branches(&root, verdict, context));
        nodes.refresh(Nodes::ROOT);
        // A leaf at work holds itself, its two branches and about as much again in scratch space.
        let batch = (context.memory / 2 / (6 * root.bytes())).clamp(1, BATCH);
        Self { root, nodes, batch, work: 0 }
    }

    pub fn best(&self) -> &Solution {
        self.nodes.best(Nodes::ROOT)
    }

    pub fn bound(&self) -> Cost {
        self.nodes.bound(Nodes::ROOT)
    }

    pub fn is_proven(&self) -> bool {
        self.bound() == self.best().value
    }

    /// Whether it is better to begin again from the root.
    pub fn is_outdated(&self) -> bool {
        self.had_poor_start() || self.is_slow()
    }

    /// Whether much work has closed little of the gap, so that the root needs more cuts.
    fn is_slow(&self) -> bool {
        let gap = |bound: Cost| (self.best().value - bound) as f64;
        self.work > SLOW_WORK * self.root.work && gap(self.bound()) > SLOW_GAP * gap(self.root.bound)
    }

    /// Whether the root branched only because its best choices were poor.
    fn had_poor_start(&self) -> bool {
        let gap = |best: &Solution| (best.value - self.root.bound) as f64;
        self.work < RESTART_WORK * self.root.work && gap(self.best()) < RESTART_GAP * gap(&self.root.best)
    }

    /// The root again, with the best choices and the bound that the tree reached.
    pub fn into_root(self) -> Subproblem {
        let (best, bound) = (self.best().clone(), self.bound());
        let (is_slow, mut root) = (self.is_slow(), self.root);
        if is_slow {
            root.grow_patient();
        }
        (root.best, root.bound, root.work) = (best, bound, root.work + self.work);
        root.forget_stalls();
        root
    }

    /// Takes these choices as the best, unless they are worse.
    pub fn offer(&mut self, solution: Solution) {
        self.nodes.offer(solution);
    }

    /// Works on one batch of leaves, while `beside` runs too.
    pub fn advance<R: Send>(&mut self, context: &Context, beside: impl FnOnce(&Self) -> R + Send) -> R {
        let size = if self.nodes.is_full() { 1 } else { self.batch };
        let picks: Vec<Pick> = (0..size).map_while(|_| self.nodes.pick()).collect();
        let examine = || context.team.map(picks, |pick| self.examine(pick, context));
        let (outcomes, result) = context.team.join(examine, || beside(self));
        for Outcome { node, cutoff, subproblem, branches } in outcomes {
            self.work += subproblem.work;
            self.nodes.expand(node, &subproblem, cutoff.min(subproblem.best.value), branches);
            self.nodes.refresh(node);
        }
        result
    }

    fn examine(&self, Pick { node, cutoff, leaf }: Pick, context: &Context) -> Outcome {
        let mut subproblem = match leaf {
            Leaf::Kept(subproblem) => subproblem,
            Leaf::Dropped { domains, first } => {
                Box::new(self.root.rebuild(&domains, first, self.nodes.best(node).clone()))
            }
        };
        match subproblem.examine(cutoff, context) {
            // It was stopped, and has shown only that nothing is cheaper than its bound.
            Verdict::Promising => {
                Outcome { node, cutoff: subproblem.bound, subproblem, branches: Vec::new() }
            }
            verdict => {
                Outcome { node, cutoff, branches: branches(&subproblem, verdict, context), subproblem }
            }
        }
    }
}

/// Restrictions that between them hold every choice that the verdict is about.
fn branches(subproblem: &Subproblem, verdict: Verdict, context: &Context) -> Vec<Restriction> {
    let sides = match verdict {
        Verdict::Closed => Vec::new(),
        Verdict::Promising => vec![Domains::all(&subproblem.problem)],
        Verdict::Narrow(domains) => vec![domains],
        Verdict::Branch(domains, literal) => {
            let side = |holds: bool| {
                let mut side = domains.clone();
                side.update(literal.variable(), |option, rank| {
                    rank.is_some() && literal.options.contains(option) == holds
                });
                side
            };
            vec![side(true), side(false)]
        }
    };
    context.team.map(sides, |domains| subproblem.restrict(domains, context))
}
