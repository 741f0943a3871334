//! Every number that trades time for time. None bears on whether an answer is right.
//!
//! Units: *work* is counted in steps of about a nanosecond, never by the clock. A problem's *size* is
//! its options and literals, and a *pass* is as much work as its size. A *share* is an option's value
//! in the relaxation, from 0 to 1. A *fraction* is a plain ratio.

// Starting and stopping

/// Size: parts smaller than this in all are solved before a thread could start.
pub const WORTH_THREADS: u64 = 2000;
/// Bytes that the relaxations may take under any limit, so that a low one does not cost small proofs.
pub const LEAST_ROOM: usize = 64 << 20;
/// Size: no pass over a larger problem is begun after a stop.
pub const LONG_PASS: u64 = 2_000_000;
/// Work between two readings of the clock.
pub const WORK_BETWEEN_STOPS: u64 = 1 << 20;
/// Work of elimination that is done in spite of a stop, so that small problems get their full answer.
pub const UNSTOPPABLE_WORK: u64 = 1 << 22;

// Presolve

/// Options: dominance compares all pairs of so many. Of more, it compares neighbours, and all with so many.
pub const MOST_RIVALS: usize = 24;
/// Passes: an elimination that takes no more is quicker than a relaxation.
pub const ELIMINATION_WORK: u64 = 300;
/// Work: an elimination cannot be stopped, so none may take more.
pub const MOST_ELIMINATION_WORK: u64 = 1 << 27;

// The relaxation

/// Passes over the awake rows between two pricings of all.
pub const PASSES: usize = 16;
/// Bursts of passes in a round, at most.
pub const MOST_BURSTS: usize = 12;
/// Share by which a column moves in a pass, when its reduced cost equals its load.
pub const MOBILITY: f64 = 2.5;
/// Fraction of its scale that a sleeping clause adds to its options' loads, lest they run too far.
pub const SLEEPING_LOAD: f64 = 0.1;
/// Share: a row wakes when its slack is below this.
pub const ROW_MARGIN: f64 = 0.05;
/// Share: a column wakes when its trial value is no further below zero than this.
pub const COLUMN_MARGIN: f64 = 0.1;
/// Options of one variable that may wake before a burst.
pub const MOST_WAKING: usize = 6;
/// Fractions: a round's relaxation is solved until it is in doubt by less than so much of what the last
/// round gained, or of what a branching might, and by less than so much of the gap.
pub const DOUBT_OF_PROGRESS: f64 = 0.2;
pub const DOUBT_OF_BRANCHING: f64 = 0.8;
pub const DOUBT_OF_GAP: f64 = 0.4;

// Cuts. The search for their sums is shared with placement, and has its own numbers in `zero_half`.

/// How hard to look for cuts.
#[derive(Clone, Copy)]
pub struct CutEffort {
    /// Sums that the beam keeps of each length.
    pub width: usize,
    /// Rows that it adds to a seed, at most.
    pub depth: usize,
    /// Cuts with a larger need stay out of the sums, which keeps coefficients small.
    pub largest_need: i32,
}
/// Until a round stalls, and after.
pub const QUICK_CUTS: CutEffort = CutEffort { width: 1, depth: 3, largest_need: 3 };
pub const THOROUGH_CUTS: CutEffort = CutEffort { width: 5, depth: 7, largest_need: 6 };
/// Share by which a cut must be violated to be kept.
pub const LEAST_VIOLATION: f64 = 0.04;
/// Cuts that a round adds: so many, and so many more for each row that has a multiplier.
pub const LEAST_CUTS: usize = 20;
pub const CUTS_PER_TIGHT_ROW: f64 = 0.3;
/// Classes in a region, at least, and regions, at most. Regions are searched side by side.
pub const REGION: usize = 500;
pub const MOST_REGIONS: usize = 8;

// Heuristics

/// Sweeps of single changes after a rounding, at most.
pub const MOST_SWEEPS: usize = 8;
/// Share: recombination after a rounding looks among the options with at least this much.
pub const ROUNDING_SUPPORT: f64 = 0.05;
/// Passes of the first annealing, and of the longest. Each takes half as long again as the last.
pub const FIRST_ANNEALING: u64 = 50;
pub const MOST_ANNEALING: u64 = 2000;
/// Typical costs of a variable's second-best option: the range that the first temperature is drawn from.
pub const COOLEST: f64 = 0.08;
pub const HOTTEST: f64 = 0.7;
/// Fraction of the first temperature that the last one is, and the steps between them.
pub const COOLING: f64 = 0.3;
pub const COOLING_STAGES: u64 = 32;
/// Mean weights: a dive's first discount for a whole share, and the factor by which each burst raises it.
pub const FIRST_DISCOUNT: f64 = 0.1;
pub const DISCOUNT_GROWTH: f64 = 1.3;
/// Bursts of a dive, at most.
pub const MOST_DIVE_BURSTS: usize = 20;
/// Share by which a dive blurs the point, to break exact ties.
pub const DIVE_NOISE: f64 = 0.3;
/// Variables in the first patch of a neighbourhood, and the factor by which patches grow or shrink.
pub const FIRST_PATCH: f64 = 20.0;
pub const PATCH_GROWTH: f64 = 1.3;
/// Fractions of all variables: in one patch at most, and freed at once.
pub const LARGEST_PATCH: f64 = 0.6;
pub const FREED: f64 = 0.4;
/// Passes that a patch may take.
pub const PATCH_WORK: u64 = 1000;
/// Share: a guided neighbourhood has the options with at least this much.
pub const PATCH_SUPPORT: f64 = 0.02;
/// Times that work since the heuristics' last success counts again, against their allowance.
pub const FRUITLESS_PENALTY: u64 = 2;

// The search

/// Rounds before the heuristics start. Many components are proven within them.
pub const QUIET_ROUNDS: usize = 2;
/// Fraction of its options that a problem must lose, to be worth presolving again.
pub const WORTH_NARROWING: f64 = 0.2;
/// Times what a branching might gain: a round that gains less has stalled.
pub const WORTH_CUTTING: f64 = 8.0;
/// Share: a branching looks among the options with more than this.
pub const BRANCHING_SUPPORT: f64 = 0.02;
/// Leaves that are worked on side by side.
pub const BATCH: usize = 4;
/// A tree restarts if, within so many times the work of its root, better choices cut the gap to this fraction.
pub const RESTART_WORK: u64 = 3;
pub const RESTART_GAP: f64 = 0.7;
/// It also restarts if, after so many times the work of its root, this fraction of the gap is left. The root's
/// rounds may then gain so many times less before they stall.
pub const SLOW_WORK: u64 = 10;
pub const SLOW_GAP: f64 = 0.35;
pub const PATIENCE_GROWTH: f64 = 10.0;
