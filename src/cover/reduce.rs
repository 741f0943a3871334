//! The exact reductions in one step: dominance, splitting, and elimination of the narrow parts.

use super::context::Context;
use super::dominance;
use super::eliminate::Order;
use super::options::Options;
use super::problem::Problem;
use super::split::{Part, Split, split};

/// Elimination is the quicker way while it fills at most this many entries for each term and option.
const ENTRIES_PER_TERM: usize = 64;
const MOST_ENTRIES: usize = 1048576;

/// The most entries for one elimination: it cannot be stopped, and several may run at once.
pub(super) fn most_entries(context: &Context) -> usize {
    (context.memory / 128).clamp(1 << 12, 1 << 24)
}

/// Narrows `domains` further and returns the parts that are still to solve.
///
/// `guide` moves into the narrowed domains; if it lay within the given ones, at no cost.
pub(super) fn reduce(
    problem: &Problem,
    domains: &mut [Options],
    guide: &mut [u8],
    context: &Context,
) -> Split {
    if context.techniques.dominance {
        dominance::narrow(problem, domains, guide, || context.stopped());
    }
    let mut split = split(problem, domains);
    if context.techniques.elimination {
        split.parts.retain(|Part { problem, origin, .. }| {
            let budget = (ENTRIES_PER_TERM * problem.size()).min(MOST_ENTRIES).min(most_entries(context));
            let order = if problem.variables() > 8 && context.stopped() {
                None
            } else {
                Order::within(problem, budget)
            };
            let Some(order) = order else { return true };
            let best = order.solve(problem);
            split.settled += best.value;
            origin.lift(&best.choices, &mut split.choices);
            false
        });
    }
    split
}
