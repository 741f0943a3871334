//! What both solvers share: when to stop, how many threads to use, and how far they have come.

use std::fmt;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

/// How a solve ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The value is proven to be the least.
    Optimal,
    /// The answer is valid, but the search ended while the bound was still below its value.
    Stopped,
    /// There is no solution, and a witness proves it.
    Unsolvable,
}

impl Status {
    pub(crate) fn of(value: u64, bound: u64) -> Self {
        debug_assert!(bound <= value, "a bound of {bound} is above the value {value}");
        if value == bound { Self::Optimal } else { Self::Stopped }
    }
}

/// The word that stands for the status in JSON.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Optimal => "optimal",
            Self::Stopped => "stopped",
            Self::Unsolvable => "unsolvable",
        })
    }
}

/// The bracket that a running solve has reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The best answer so far.
    pub value: u64,
    /// No answer is better than this.
    pub bound: u64,
}

type Listener = dyn Fn(Progress) + Send + Sync;

/// Settings for a solve. The default runs on all cores until the answer is proven.
///
/// ```
/// use std::time::Duration;
///
/// let search = gridmin::Search::new().time_limit(Duration::from_secs(5)).threads(2);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Search {
    time_limit: Option<Duration>,
    threads: Option<NonZero<usize>>,
    memory_limit: Option<usize>,
    stop: Option<Arc<AtomicBool>>,
    listener: Option<Arc<Listener>>,
}

impl Search {
    const DEFAULT_MEMORY_LIMIT: usize = 2 << 30;
    const MOST_THREADS: usize = 256;

    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops each solve after this long. Zero gives the first valid answer.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Uses at most this many threads; 0 means one for each core.
    /// A finished solve gives the same answer for any number.
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = NonZero::new(count.min(Self::MOST_THREADS));
        self
    }

    /// Caps the search's working tables, in bytes; the default is 2 GiB.
    /// The puzzle and its answer come on top.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Stops once another thread, or a signal handler, sets this flag.
    pub fn stop_when(mut self, flag: Arc<AtomicBool>) -> Self {
        self.stop = Some(flag);
        self
    }

    /// Calls `listener`, from any of the search's threads, when the value or the bound improves.
    pub fn on_progress(mut self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Starts the clock for one solve.
    pub(crate) fn start(&self) -> Monitor {
        Monitor {
            settings: self.clone(),
            deadline: self.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            reached: Mutex::new(Progress { value: u64::MAX, bound: 0 }),
            is_short_of_memory: AtomicBool::new(false),
            threads: OnceLock::new(),
            pool: OnceLock::new(),
        }
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("time_limit", &self.time_limit)
            .field("threads", &self.threads)
            .field("memory_limit", &self.memory_limit)
            .finish_non_exhaustive()
    }
}

/// An engine's view of one running solve.
pub(crate) struct Monitor {
    settings: Search,
    deadline: Option<Instant>,
    reached: Mutex<Progress>,
    is_short_of_memory: AtomicBool,
    // Both are found on first use: a judge-sized puzzle is solved faster than a thread starts.
    threads: OnceLock<usize>,
    pool: OnceLock<rayon::ThreadPool>,
}

impl Monitor {
    /// Whether to wind up now. Once true it stays true. Costs one reading of the clock.
    pub fn stopped(&self) -> bool {
        self.settings.stop.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// For a loop whose turns are too short to read the clock at each.
    pub fn pace(&self) -> Pace<'_> {
        Pace { monitor: self, work: 0 }
    }

    /// Passes on a value and a bound for the whole puzzle, if either is news.
    pub fn report(&self, value: u64, bound: u64) {
        let Some(listener) = &self.settings.listener else { return };
        let mut reached = self.reached.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Progress { value: value.min(reached.value), bound: bound.max(reached.bound) };
        if now != *reached {
            *reached = now;
            listener(now);
        }
    }

    pub fn memory_limit(&self) -> usize {
        self.settings.memory_limit.unwrap_or(Search::DEFAULT_MEMORY_LIMIT)
    }

    /// Records that a proof was given up because of the memory limit.
    pub fn run_short_of_memory(&self) {
        self.is_short_of_memory.store(true, Ordering::Relaxed);
    }

    pub fn is_short_of_memory(&self) -> bool {
        self.is_short_of_memory.load(Ordering::Relaxed)
    }

    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        *self.threads.get_or_init(|| self.settings.threads.or_else(cores).map_or(1, NonZero::get))
    }

    /// Runs `work` with rayon's parallel iterators bound to this solve's threads.
    /// Never use rayon outside it: the global pool ignores the caller's limit.
    pub fn parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let build = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = self.pool.get_or_init(|| {
            build(self.threads()).or_else(|_| build(1)).expect("the system refuses to start a thread")
        });
        pool.install(work)
    }
}

/// Asks about a stop only after each long stretch of work, so a small task is finished in spite of one.
pub(crate) struct Pace<'a> {
    monitor: &'a Monitor,
    work: usize,
}

impl Pace<'_> {
    /// Counts steps of about a nanosecond, and says whether to wind up.
    pub fn stopped_after(&mut self, work: usize) -> bool {
        self.work += work;
        if self.work >= 1 << 20 && !self.monitor.stopped() {
            self.work = 0;
        }
        self.work >= 1 << 20
    }
}
