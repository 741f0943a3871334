//! Best-first branch and bound over an AND/OR tree.
//!
//! A node is a problem. Expanding it gives it branches, which between them hold every choice cheaper
//! than the node's `floor`; a branch is a constant plus independent nodes. So a node's bound is the
//! least of its floor and its branches' sums. Leaves are worked on in batches whose makeup and order
//! of merging do not depend on the number of threads.
//!
//! Memory is bounded in two stages. Past half of the budget, new leaves drop their subproblem and
//! rebuild it from the root when their turn comes. Past all of it, the search goes depth first.

use super::context::Context;
use super::options::Options;
use super::problem::{Cost, Solution, Term};
use super::split::Origin;
use super::subproblem::{Restriction, Subproblem, Verdict};

const ROOT: usize = 0;
const YOUNG: usize = 3;
const SHRUNK: f64 = 0.7;
const BATCH: usize = 4;

pub(super) struct Tree {
    /// The root's subproblem as it was before the first branching.
    pub root: Subproblem,
    nodes: Vec<Node>,
    vacant: Vec<usize>,
    bytes: usize,
    budget: usize,
    pub work: usize,
}

#[derive(Default)]
struct Node {
    parent: usize,
    /// This node's variables among its parent's.
    origin: Origin,
    best: Solution,
    bound: Cost,
    floor: Cost,
    state: State,
    /// The least bound that work on some idle leaf below could raise.
    urgency: Option<Cost>,
    /// How often a leaf below was picked.
    visits: usize,
    bytes: usize,
}

#[derive(Default)]
enum State {
    /// A leaf, with its subproblem unless that was dropped to save memory.
    Idle(Option<Box<Subproblem>>),
    #[default]
    Busy,
    Expanded(Vec<Branch>),
}

struct Branch {
    domains: Vec<Options>,
    settled: Cost,
    choices: Vec<u8>,
    parts: Vec<usize>,
}

/// A leaf that was picked, and what it needs from the tree.
struct Task {
    node: usize,
    cutoff: Cost,
    leaf: Leaf,
}

enum Leaf {
    Kept(Box<Subproblem>),
    /// The root's domains here, and one of the leaf's variables as the root knows it.
    Dropped(Vec<Options>, usize),
}

struct Outcome {
    node: usize,
    cutoff: Cost,
    subproblem: Box<Subproblem>,
    /// `None` if it is still a leaf.
    branches: Option<Vec<Restriction>>,
}

impl Tree {
    /// A tree whose root, for choices cheaper than its best, gets this verdict.
    pub fn new(root: Subproblem, verdict: Verdict, budget: usize, context: &Context) -> Self {
        let branches = expand(&root, verdict, context);
        let node = Node { best: root.best.clone(), bound: root.bound, ..Node::default() };
        let mut tree = Self { root, nodes: vec![node], vacant: Vec::new(), bytes: 0, budget, work: 0 };
        let cutoff = tree.best().value;
        let branches =
            branches.unwrap_or_else(|| vec![tree.root.restrict(tree.root.problem.domains(), context)]);
        tree.grow(ROOT, cutoff, branches);
        tree.refresh(ROOT);
        tree
    }

    pub fn best(&self) -> &Solution {
        &self.nodes[ROOT].best
    }

    pub fn bound(&self) -> Cost {
        self.nodes[ROOT].bound
    }

    pub fn is_proven(&self) -> bool {
        self.bound() == self.best().value
    }

    /// Whether the tree is still young, and was begun against a gap that better choices have since cut.
    pub fn is_outdated(&self) -> bool {
        let gap = |best: &Solution| (best.value - self.root.bound) as f64;
        self.work < YOUNG * self.root.work && gap(self.best()) < SHRUNK * gap(&self.root.best)
    }

    /// The root again, with the best choices that the tree found.
    pub fn fell(self) -> Subproblem {
        let (best, bound) = (self.best().clone(), self.bound());
        let mut root = self.root;
        (root.best, root.bound, root.work) = (best, bound, root.work + self.work);
        root.resume();
        root
    }

    pub fn offer(&mut self, solution: Solution) {
        let best = std::mem::replace(&mut self.nodes[ROOT].best, solution);
        self.nodes[ROOT].best.keep_better(best);
        self.refresh(ROOT);
    }

    /// Gives a round of work to each leaf of one batch, while `beside` runs too.
    pub fn advance<R: Send>(&mut self, context: &Context, beside: impl FnOnce(&Self) -> R + Send) -> R {
        let size = if self.bytes > self.budget { 1 } else { BATCH };
        let tasks: Vec<Task> = (0..size).map_while(|_| self.pick()).collect();
        let (outcomes, result) =
            context.join(|| context.map(tasks, |task| self.run(task, context)), || beside(self));
        let leaves: Vec<usize> = outcomes.iter().map(|outcome| outcome.node).collect();
        outcomes.into_iter().for_each(|outcome| self.record(outcome));
        leaves.into_iter().for_each(|leaf| self.refresh(leaf));
        result
    }

    fn sum(&self, branch: &Branch, of: impl Fn(&Node) -> Cost) -> Cost {
        branch.settled + branch.parts.iter().map(|&part| of(&self.nodes[part])).sum::<Cost>()
    }

    /// The least bound of the branch that work on some idle leaf could raise.
    fn urgency(&self, branch: &Branch) -> Option<Cost> {
        let parts = branch.parts.iter().map(|&part| &self.nodes[part]);
        let excess = parts.filter_map(|part| Some(part.urgency? - part.bound)).min()?;
        Some(self.sum(branch, |part| part.bound) + excess)
    }

    /// Walks down to the most urgent idle leaf, pruning on the way, and marks it busy.
    fn pick(&mut self) -> Option<Task> {
        let (mut node, mut cutoff) = (ROOT, Cost::MAX);
        loop {
            cutoff = cutoff.min(self.nodes[node].best.value);
            if self.prune(node, cutoff) {
                self.refresh(node);
                (node, cutoff) = (ROOT, Cost::MAX);
                continue;
            }
            self.nodes[node].urgency?;
            self.nodes[node].visits += 1;
            let State::Expanded(branches) = &self.nodes[node].state else { break };
            let depth_first = self.bytes > self.budget;
            let open = branches.iter().filter_map(|branch| Some((self.urgency(branch)?, branch)));
            let (_, branch) = open.min_by_key(|&(urgency, _)| if depth_first { 0 } else { urgency })?;
            let open = branch.parts.iter().filter(|&&part| self.nodes[part].urgency.is_some());
            node = *open.min_by_key(|&&part| if depth_first { 0 } else { self.nodes[part].visits })?;
            cutoff -= self.sum(branch, |part| part.bound) - self.nodes[node].bound;
        }
        let leaf = match std::mem::take(&mut self.nodes[node].state) {
            State::Idle(Some(subproblem)) => Leaf::Kept(subproblem),
            _ => self.recipe(node),
        };
        self.refresh(node);
        Some(Task { node, cutoff, leaf })
    }

    fn recipe(&self, mut node: usize) -> Leaf {
        let origin = &self.nodes[node].origin;
        let mut domains: Vec<Options> =
            origin.0.iter().map(|term| Options::all(term.options.len())).collect();
        let mut variable = 0;
        while node != ROOT {
            let Node { parent, origin, .. } = &self.nodes[node];
            let State::Expanded(branches) = &self.nodes[*parent].state else {
                unreachable!("a parent has branches")
            };
            let branch =
                branches.iter().find(|branch| branch.parts.contains(&node)).expect("a node has a branch");
            let mut outer = branch.domains.clone();
            let terms = domains.into_iter().enumerate().map(|(variable, options)| Term { variable, options });
            terms.map(|term| origin.lift_term(term)).for_each(|term| outer[term.variable] = term.options);
            (node, domains, variable) = (*parent, outer, origin.0[variable].variable);
        }
        Leaf::Dropped(domains, variable)
    }

    fn run(&self, Task { node, cutoff, leaf }: Task, context: &Context) -> Outcome {
        let mut subproblem = match leaf {
            Leaf::Kept(subproblem) => subproblem,
            Leaf::Dropped(domains, variable) => {
                Box::new(self.root.rebuild(&domains, variable, self.nodes[node].best.clone()))
            }
        };
        let verdict = subproblem.examine(cutoff, context);
        let branches = expand(&subproblem, verdict, context);
        Outcome { node, cutoff: cutoff.min(subproblem.best.value), subproblem, branches }
    }

    fn record(&mut self, Outcome { node, cutoff, mut subproblem, branches }: Outcome) {
        self.work += std::mem::take(&mut subproblem.work);
        let leaf = &mut self.nodes[node];
        leaf.best.keep_better(subproblem.best.clone());
        leaf.bound = leaf.bound.max(subproblem.bound);
        match branches {
            Some(branches) => self.grow(node, cutoff, branches),
            None => leaf.state = State::Idle(Some(subproblem)),
        }
    }

    fn grow(&mut self, node: usize, floor: Cost, restrictions: Vec<Restriction>) {
        let branches = restrictions.into_iter().map(|Restriction { domains, settled, choices, parts }| {
            let parts = parts.into_iter().map(|(origin, subproblem)| self.add_leaf(node, origin, subproblem));
            Branch { domains, settled, choices, parts: parts.collect() }
        });
        self.nodes[node].state = State::Expanded(branches.collect());
        self.nodes[node].floor = floor;
        self.weigh(node);
    }

    fn add_leaf(&mut self, parent: usize, origin: Origin, subproblem: Subproblem) -> usize {
        let (best, bound) = (subproblem.best.clone(), subproblem.bound);
        let state = State::Idle((self.bytes < self.budget / 2).then(|| Box::new(subproblem)));
        let urgency = (bound < best.value).then_some(bound);
        let node = self.vacant.pop().unwrap_or(self.nodes.len());
        self.nodes.resize_with(self.nodes.len().max(node + 1), Node::default);
        self.nodes[node] = Node { parent, origin, best, bound, state, urgency, ..Node::default() };
        self.weigh(node);
        node
    }

    fn weigh(&mut self, node: usize) {
        let Node { best, state, bytes, .. } = &mut self.nodes[node];
        let subproblem = if let State::Idle(Some(subproblem)) = state { subproblem.bytes() } else { 0 };
        let now = 3 * size_of::<Node>()
            + best.choices.len() * (size_of::<Term>() + 3 * size_of::<Options>())
            + subproblem;
        self.bytes = self.bytes + now - std::mem::replace(bytes, now);
    }

    /// Drops the branches that cannot get below `cutoff`, and says whether there were any.
    fn prune(&mut self, node: usize, cutoff: Cost) -> bool {
        let State::Expanded(branches) = &self.nodes[node].state else { return false };
        let bounds = branches.iter().map(|branch| self.sum(branch, |part| part.bound));
        let Some((hopeless, bound)) = bounds.enumerate().find(|&(_, bound)| bound >= cutoff) else {
            return false;
        };
        let Node { floor, state: State::Expanded(branches), .. } = &mut self.nodes[node] else {
            return false;
        };
        *floor = bound.min(*floor);
        let mut doomed = branches.remove(hopeless).parts;
        while let Some(part) = doomed.pop() {
            let Node { state, bytes, .. } = std::mem::take(&mut self.nodes[part]);
            if let State::Expanded(branches) = state {
                doomed.extend(branches.into_iter().flat_map(|branch| branch.parts));
            }
            self.bytes -= bytes;
            self.vacant.push(part);
        }
        true
    }

    /// Passes news from a node up to the root.
    fn refresh(&mut self, mut node: usize) {
        loop {
            let Node { best, bound, floor, state, .. } = &self.nodes[node];
            let (mut bound, mut urgency, mut better) = (*bound, None, None);
            if let State::Expanded(branches) = state {
                let bounds = branches.iter().map(|branch| self.sum(branch, |part| part.bound));
                bound = bound.max(bounds.fold(*floor, Cost::min));
                urgency = branches.iter().filter_map(|branch| self.urgency(branch)).min();
                let values = branches.iter().map(|branch| (self.sum(branch, |part| part.best.value), branch));
                let cheapest =
                    values.min_by_key(|&(value, _)| value).filter(|&(value, _)| value < best.value);
                better = cheapest.map(|(value, branch)| Solution { value, choices: self.choices(branch) });
            } else if matches!(state, State::Idle(_)) {
                urgency = Some(bound);
            }
            let this = &mut self.nodes[node];
            better.into_iter().for_each(|better| this.best = better);
            this.urgency = urgency.filter(|_| bound < this.best.value).map(|urgency| urgency.max(bound));
            this.bound = bound;
            if node == ROOT {
                return;
            }
            node = this.parent;
        }
    }

    fn choices(&self, branch: &Branch) -> Vec<u8> {
        let mut choices = branch.choices.clone();
        let parts = branch.parts.iter().map(|&part| &self.nodes[part]);
        parts.for_each(|part| part.origin.lift(&part.best.choices, &mut choices));
        choices
    }
}

fn expand(subproblem: &Subproblem, verdict: Verdict, context: &Context) -> Option<Vec<Restriction>> {
    let sides = match verdict {
        Verdict::Promising => return None,
        Verdict::Closed => Vec::new(),
        Verdict::Narrow(domains) => vec![domains],
        Verdict::Branch(domains, Term { variable, options }) => {
            let mut sides = vec![domains.clone(), domains];
            sides[0][variable] = options;
            sides[1][variable] = sides[1][variable] - options;
            sides
        }
    };
    Some(context.map(sides, |domains| subproblem.restrict(domains, context)))
}
