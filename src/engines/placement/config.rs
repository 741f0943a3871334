//! Every tuning constant. None bears on whether an answer or a bound is right.
//!
//! Work is counted in visits to an entry of the matrix, each of one or two nanoseconds.

/// What the engine may use. Tests switch these off at random.
#[derive(Debug, Clone, Copy)]
pub struct Techniques {
    /// Solving apart the mounts that share no point.
    pub parts: bool,
    pub dominance: bool,
    pub fixing: bool,
    pub cuts: bool,
    pub local_search: bool,
    /// Trees whose cutoff is below the best value.
    pub deepening: bool,
    /// Branching on rows and on prices, beside single options.
    pub set_branching: bool,
    /// Branching on balls of views, in the tree over patches.
    pub balls: bool,
    pub probing: bool,
    /// Entries from which a dense model is sifted.
    pub sifting_from: u64,
    pub coarse: Option<Coarse>,
}

/// The tree over patches.
#[derive(Debug, Clone, Copy)]
pub struct Coarse {
    /// The most patches of a node.
    pub patches: usize,
    /// The most columns of the first root.
    pub first_width: usize,
    /// It is for choices of up to so many cameras, in a dense model; or where the root has at least so many
    /// rows, after so much work.
    pub most_cameras: usize,
    pub least_rows: usize,
    pub after: u64,
}

impl Techniques {
    pub const ALL: Self = Self {
        parts: true,
        dominance: true,
        fixing: true,
        cuts: true,
        local_search: true,
        deepening: true,
        set_branching: true,
        balls: true,
        probing: true,
        sifting_from: 3_000_000,
        coarse: Some(Coarse {
            patches: 2000,
            first_width: 8000,
            most_cameras: 32,
            least_rows: 2000,
            after: 100_000_000,
        }),
    };
}

// The ascent.

/// How far a column moves in a pass when its reduced cost equals its load; and the same for a miss.
pub const MOBILITY: f64 = 1.2;
pub const MISS_MOBILITY: f64 = 1.0;
/// The share of a column's price that counts as load, for when few of its rows are awake.
pub const OUTLAY_LOAD: f64 = 0.1;
/// Multipliers are never expected to be below this share of the weights.
pub const LEAST_SCALE: f32 = 1e-4;
/// A burst is so many times the work of a pricing, but within these numbers of passes.
pub const PASSES_PER_PRICING: usize = 4;
pub const LEAST_PASSES: usize = 16;
pub const MOST_PASSES: usize = 96;
/// A row wakes when it is within this many cameras of tight.
pub const ROW_MARGIN: f64 = 0.05;
/// A column wakes when its reduced cost is below this share of its price.
pub const COLUMN_MARGIN: f64 = 0.05;
/// So many columns may wake at once, or half as many as are awake.
pub const LEAST_WAKING: usize = 100;
/// A difference that is too small to work for, in the relaxation's weight or cost.
pub const LEAST_ERROR: f64 = 0.005;

// Cuts.

/// The sums that are kept of each length, and the most inequalities that are added to the first.
pub const BEAM_WIDTH: usize = 2;
pub const BEAM_DEPTH: usize = 4;
/// In cameras.
pub const LEAST_VIOLATION: f64 = 0.03;
/// Cuts that need more go into no further sum, which keeps coefficients small.
pub const LARGEST_SUMMED_NEED: i32 = 3;
/// A round's cuts have at most so many times the problem's entries, and one part in so many of the memory.
pub const CUT_ENTRIES: usize = 3;
pub const CUT_MEMORY_SHARE: usize = 16;
/// The budget is divided by so many of the lowest prices in use, each in up to so many parts. A
/// column counts at most so many times in the cut.
pub const BUDGET_PRICES: usize = 6;
pub const BUDGET_PARTS: u64 = 3;
pub const LARGEST_QUOTIENT: u64 = 12;
/// The work of searching from one class of inequalities.
pub const WORK_PER_CLASS: u64 = 1500;

// The root. Errors and gains are shares of the distance: how far the bound is from ending the search.

pub const ROOT_ERROR: f64 = 0.05;
/// The most bursts between two rounds of cuts.
pub const ROOT_BURSTS: usize = 10;
/// The cuts give way to a tree when three rounds gain less than this.
pub const ROOT_STALL: f64 = 0.03;
/// A problem is rebuilt when this share of its columns is decided.
pub const SUBSTANTIAL: f64 = 0.15;
/// What an entry of the root comes to in memory, with the copies, the cuts and the trees.
pub const BYTES_PER_ENTRY: usize = 64;

// Sifting.

/// The bursts of a round.
pub const SIFTING_BURSTS: usize = 2;
/// The options that join in a round: so many, and so many more for each camera of the best choice.
pub const LEAST_JOINING: usize = 30;
pub const JOINING_PER_CAMERA: usize = 2;
/// The options that stay with no share, for each that joins.
pub const IDLE_PER_JOINING: usize = 3;
/// It ends when the model's bound is within this share of the gap of the core's, or after so many rounds
/// that gain little.
pub const SIFTING_ERROR: f64 = 0.03;
pub const SIFTING_PATIENCE: u32 = 15;
/// The first root after it has so many times the entries from which a model is sifted.
pub const FIRST_ROOT: usize = 2;

// Trees.

/// The first tree's cutoff lies this share of the gap above the bound.
pub const FIRST_STRIDE: f64 = 0.125;
/// Each tree is meant to take so many times the work of the one before.
pub const TREE_GROWTH: f64 = 4.0;
pub const NODE_ERROR: f64 = 0.2;
pub const NODE_BURSTS: usize = 12;
/// A node is split when a round of cuts leaves more than this share of its distance.
pub const NODE_STALL: f64 = 0.8;
/// How many columns and rows are probed before a split, and for how many passes.
pub const COLUMN_CANDIDATES: usize = 4;
pub const ROW_CANDIDATES: usize = 3;
pub const PROBE_PASSES: usize = 12;
/// Only so deep is a node split on a count. Such a split decides no column, so it could go on for ever.
pub const MOST_COUNTING_DEPTH: usize = 12;
/// The most threads that a tree can use, and the most work of each in a round.
pub const LANES: usize = 8;
pub const MOST_LANE_WORK: u64 = 10_000_000;

// The tree over patches.

/// It gets so many times the other prover's work while its bound is the higher, and else one part in so many;
/// but for its first work, at least as much.
pub const COARSE_LEAD: u64 = 6;
pub const COARSE_TRIAL: u64 = 1_000_000_000;
/// What the other's first steps on a root take for each entry.
pub const ROOT_WORK: u64 = 100;
/// The most leaves of a round.
pub const COARSE_ROUND: usize = 16;
/// The most bursts of a relaxation, and the error at which it ends, as a share of the distance.
pub const COARSE_ROOT_BURSTS: usize = 20;
pub const COARSE_ROOT_ERROR: f64 = 0.01;
pub const COARSE_BURSTS: usize = 6;
pub const COARSE_ERROR: f64 = 0.2;
/// The passes of a burst, and of a probe.
pub const COARSE_PASSES: usize = 16;
pub const COARSE_PROBE_PASSES: usize = 8;
/// How far a column moves in a pass when its reduced cost is what a camera is worth.
pub const COARSE_MOBILITY: f32 = 2.0;
/// How much a column with no share shortens a row's step, beside one that has.
pub const IDLE_STIFFNESS: f32 = 0.3;
/// So many columns may wake at once, and so many idle ones stay awake for a node's children.
pub const COARSE_WAKING: usize = 24;
/// A patch is awake when it is within this many cameras of tight.
pub const PATCH_MARGIN: f32 = 0.15;
/// Patches are cut anew when they lose this share of the distance, but only every so many branches.
pub const RECUT_LOSS: f64 = 0.5;
pub const RECUT_DEPTH: usize = 2;
/// The options that patches are cut by are drawn from so many times their number, and count as having this
/// much more of a share.
pub const LEADER_POOL: usize = 8;
pub const IDLE_LEADER: f32 = 0.01;
/// How fast a patch's need of a cut falls as it gets further from tight.
pub const SLACK_DISCOUNT: f32 = 4.0;
/// The most times that a rounded choice's cameras are each swapped.
pub const ROUNDING_SWEEPS: usize = 3;

// Its branching.

/// A column with a smaller share is not in use, and a set whose share is nearer to a whole number is not split on.
pub const LEAST_SHARE: f32 = 0.002;
pub const LEAST_DOUBT: f32 = 0.05;
/// How many balls are drawn, and how many sets of each kind are probed.
pub const BALL_CENTRES: usize = 12;
pub const BALL_CANDIDATES: usize = 3;
pub const PATCH_CANDIDATES: usize = 1;
pub const PRICE_CANDIDATES: usize = 2;
/// A ball reaches this share of the way to the first column in use outside it. That way counts as so much longer.
pub const BALL_REACH: f32 = 0.7;
pub const BALL_MARGIN: f32 = 0.1;
/// Deeper down, a node is split only on a column.
pub const MOST_BALL_DEPTH: usize = 60;

// Local search.

/// A core has the relaxation's columns, and 1, 2 or 4 times this many more for each camera.
pub const CORE_PER_CAMERA: usize = 2;
/// A set cover's core is so many times larger.
pub const COVER_CORE: usize = 4;
/// A run's work is one part in so many of all before it, and at least so many times its core's entries.
pub const RUN_SHARE: u64 = 3;
pub const LEAST_RUN: u64 = 30;
/// The most work at one temperature, and between two looks at the clock.
pub const SLICE: u64 = 200_000;
/// The first and the last temperature, as shares of what a camera is worth.
pub const HOT: f32 = 0.06;
pub const COLD: f32 = 0.006;
/// A run that starts from the best choice is only this share as hot.
pub const REHEAT: f32 = 0.5;
/// A camera is worth at least this share of the weight that there is for each; or where all are free, as in
/// aiming, so that no price tells their worth, this share.
pub const LEAST_UNIT: f32 = 0.1;
pub const FREE_UNIT: f32 = 1.0;
/// Columns that score so many temperatures below the best get no draw.
pub const NOISE_REACH: f32 = 5.0;
/// The share of its price that unspent money is worth.
pub const SAVING: f32 = 0.7;
/// The share by which an overdraft gets dearer or cheaper in a step.
pub const INTEREST_STEP: f32 = 0.02;
/// At one price rows start this heavy, so that their weights shift slowly and a tight packing has time to form.
pub const FIRST_WEIGHT: i64 = 30;
/// The least number of half steps for which a column stays down, and stays up.
pub const TENURE: u64 = 3;
pub const GRACE: u64 = 2;

// Sharing the work.

/// Parts share the memory by the size of their views, but each may take so many bytes.
pub const LEAST_PART_MEMORY: usize = 8 << 20;
/// The local search gets as much work as the prover. Once it has had so many times the work that its
/// last improvement took, it gets one part in so many.
pub const STALE_AFTER: u64 = 8;
pub const STALE_SHARE: u64 = 4;
/// A set cover at one price whose bound is so many cameras short, and one part in so many, is out of a proof's
/// reach. Its local search gets so many times the prover's work.
pub const HOPELESS_GAP: u64 = 8;
pub const HOPELESS_SHARE: u64 = 4;
/// Less work than this is not worth waking a thread for.
pub const LEAST_SHARED_WORK: u64 = 200_000;
/// The local search's work where memory allows no proof.
pub const LEAST_UNPROVEN_WORK: u64 = 500_000_000;
/// The work of each budget's first turn at a curve.
pub const FIRST_CURVE_WORK: u64 = 20_000_000;
/// The most work on how much can be seen, once a cover is proven to be out of reach.
pub const OUT_OF_REACH_WORK: u64 = 1_000_000_000;
