//! Takes each independent component from a first answer to a proof, and keeps the total.
//!
//! A component's rounds follow one another in a fixed order and depend on no other component. So
//! components take turns on however many threads there are, and a finished solve is always the same.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::context::Context;
use super::explore::Explorer;
use super::problem::{Cost, Solution};
use super::recombine::cross;
use super::split::Origin;
use super::subproblem::{Restriction, Subproblem, Verdict};
use super::tree::Tree;

const EXPLORE_FROM: usize = 2;

/// The best choices and the bound for the whole problem.
pub(super) struct Total {
    pub best: Solution,
    /// The components' bounds, summed. It can dip when one of them falls apart.
    pub bounds: Cost,
    /// The highest that `bounds` has been.
    pub bound: Cost,
}

pub(super) struct Ledger<'a> {
    pub total: Mutex<Total>,
    /// Hears of each new value and bound.
    pub report: &'a (dyn Fn(Cost, Cost) + Sync),
}

pub(super) struct Component {
    account: Account,
    stage: Stage,
    explorer: Explorer,
}

/// A component's place in the whole, and its share of the total.
struct Account {
    origin: Origin,
    value: Cost,
    bound: Cost,
    /// The bytes that its tree may take.
    budget: usize,
}

enum Stage {
    Root(Box<Subproblem>),
    Tree(Box<Tree>),
}

impl Account {
    fn publish(&mut self, best: &Solution, bound: Cost, ledger: &Ledger) {
        let mut total = ledger.total.lock().unwrap_or_else(PoisonError::into_inner);
        self.origin.lift(&best.choices, &mut total.best.choices);
        total.best.value += best.value - std::mem::replace(&mut self.value, best.value);
        total.bounds += bound - std::mem::replace(&mut self.bound, bound);
        total.bound = total.bound.max(total.bounds);
        (ledger.report)(total.best.value, total.bound);
    }

    /// Hands this account on to the parts of a restriction that holds an optimum.
    fn divide(mut self, restriction: Restriction, ledger: &Ledger, context: &Context) -> Vec<Component> {
        self.publish(&restriction.best(), restriction.bound(), ledger);
        let parts = restriction.parts.into_iter().map(|(origin, part)| (self.origin.compose(&origin), part));
        Component::share(parts.collect(), self.budget, context)
    }
}

impl Component {
    /// Components for parts whose best choices and bounds the ledger already counts.
    pub fn share(parts: Vec<(Origin, Subproblem)>, budget: usize, context: &Context) -> Vec<Self> {
        let size = parts.iter().map(|(_, root)| root.problem.size()).sum::<usize>();
        let component = |(origin, root): (Origin, Subproblem)| {
            let budget = budget / size * root.problem.size();
            let account = Account { origin, value: root.best.value, bound: root.bound, budget };
            Self { account, stage: Stage::Root(Box::new(root)), explorer: Explorer::new(context) }
        };
        parts.into_iter().map(component).collect()
    }

    /// Does one round of work, and returns what is left to do.
    fn advance(self, ledger: &Ledger, context: &Context) -> Vec<Self> {
        let Self { mut account, stage, mut explorer } = self;
        let stage = match stage {
            Stage::Root(mut root) => {
                let verdict = advance_root(&mut root, &mut explorer, context);
                account.publish(&root.best, root.bound, ledger);
                match verdict {
                    Verdict::Closed => return Vec::new(),
                    Verdict::Promising => Stage::Root(root),
                    Verdict::Narrow(domains) => {
                        return account.divide(root.restrict(domains, context), ledger, context);
                    }
                    Verdict::Branch(..) => {
                        Stage::Tree(Box::new(Tree::new(*root, verdict, account.budget, context)))
                    }
                }
            }
            Stage::Tree(mut tree) => {
                advance_tree(&mut tree, &mut explorer, context);
                account.publish(tree.best(), tree.bound(), ledger);
                if tree.is_proven() {
                    return Vec::new();
                }
                if tree.is_outdated() { Stage::Root(Box::new(tree.fell())) } else { Stage::Tree(tree) }
            }
        };
        vec![Self { account, stage, explorer }]
    }
}

fn advance_root(root: &mut Subproblem, explorer: &mut Explorer, context: &Context) -> Verdict {
    if root.rounds < EXPLORE_FROM {
        root.tighten(Cost::MAX, context);
    } else {
        let (problem, relaxation, best, work) =
            (Arc::clone(&root.problem), root.relaxation.clone(), root.best.clone(), root.work);
        let explore = || explorer.keep_up(work, &problem, &relaxation, best, context);
        let ((), found) = context.join(|| root.tighten(Cost::MAX, context), explore);
        root.best = cross(&problem, [&root.best, &found], context);
    }
    root.judge(Cost::MAX, true, context)
}

fn advance_tree(tree: &mut Tree, explorer: &mut Explorer, context: &Context) {
    let found = tree.advance(context, |tree| {
        let Subproblem { problem, relaxation, work, .. } = &tree.root;
        explorer.keep_up(work + tree.work, problem, relaxation, tree.best().clone(), context)
    });
    tree.offer(found);
}

/// Gives the components a round each in turn, until all are proven or the search is stopped.
pub(super) fn take_turns(components: Vec<Component>, ledger: &Ledger, context: &Context) {
    if context.parallel {
        return rayon::scope_fifo(|scope| spawn_turns(scope, components, ledger, context));
    }
    let mut queue = VecDeque::from(components);
    while let Some(component) = queue.pop_front().filter(|_| !context.stopped()) {
        queue.extend(component.advance(ledger, context));
    }
}

fn spawn_turns<'a>(
    scope: &rayon::ScopeFifo<'a>,
    components: Vec<Component>,
    ledger: &'a Ledger,
    context: &'a Context,
) {
    for component in components {
        scope.spawn_fifo(move |scope| {
            if !context.stopped() {
                spawn_turns(scope, component.advance(ledger, context), ledger, context);
            }
        });
    }
}
