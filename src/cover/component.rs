//! Takes each independent component from a first answer to a proof, and keeps the total.
//!
//! A component's rounds follow one another in a fixed order and depend on no other component. So
//! components take turns on however many threads there are, and a finished solve is always the same.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use super::context::Context;
use super::neighbourhoods::Neighbourhoods;
use super::problem::{Cost, Solution};
use super::split::Origin;
use super::subproblem::{Subproblem, Verdict};
use super::tree::Tree;

const FAILURES: usize = 3;
const WANING: usize = 4;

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
    neighbourhoods: Neighbourhoods,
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
}

impl Component {
    /// Components for parts whose best choices and bounds the ledger already counts.
    pub fn share(parts: Vec<(Origin, Subproblem)>, budget: usize) -> Vec<Self> {
        let size = parts.iter().map(|(_, subproblem)| subproblem.problem.size()).sum::<usize>();
        let component = |(origin, subproblem): (Origin, Subproblem)| {
            let budget = budget / size * subproblem.problem.size();
            let account = Account { origin, value: subproblem.best.value, bound: subproblem.bound, budget };
            Self {
                account,
                stage: Stage::Root(Box::new(subproblem.at_root())),
                neighbourhoods: Neighbourhoods::new(),
            }
        };
        parts.into_iter().map(component).collect()
    }

    /// Does one round of work, and returns what is left to do.
    fn advance(self, ledger: &Ledger, context: &Context) -> Vec<Self> {
        let Self { mut account, stage, mut neighbourhoods } = self;
        let stage = match stage {
            Stage::Root(mut root) => {
                let verdict = root.advance(Cost::MAX, context);
                account.publish(&root.best, root.bound, ledger);
                match verdict {
                    Verdict::Closed => return Vec::new(),
                    Verdict::Promising => Stage::Root(root),
                    Verdict::Narrow(domains) => {
                        let restriction = root.restrict(domains, context);
                        account.publish(&restriction.best(), restriction.bound(), ledger);
                        let parts = restriction.parts.into_iter();
                        let parts = parts.map(|(origin, part)| (account.origin.compose(&origin), part));
                        return Self::share(parts.collect(), account.budget);
                    }
                    Verdict::Branch(..)
                        if context.techniques.neighbourhoods && neighbourhoods.failures < FAILURES =>
                    {
                        root.best = neighbourhoods.search(&root, &root.best, context);
                        Stage::Root(root)
                    }
                    Verdict::Branch(..) => {
                        let tree = Tree::new(*root, verdict, account.budget, context);
                        Stage::Tree(Box::new(tree))
                    }
                }
            }
            Stage::Tree(mut tree) => {
                let search = |tree: &Tree| {
                    let is_due = neighbourhoods.work * (1 + neighbourhoods.failures / WANING)
                        < tree.work + tree.root.work;
                    (is_due && context.techniques.neighbourhoods)
                        .then(|| neighbourhoods.search(&tree.root, tree.best(), context))
                };
                if let Some(found) = tree.advance(context, search) {
                    tree.offer(found);
                }
                account.publish(tree.best(), tree.bound(), ledger);
                if tree.is_proven() {
                    return Vec::new();
                }
                Stage::Tree(tree)
            }
        };
        vec![Self { account, stage, neighbourhoods }]
    }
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
