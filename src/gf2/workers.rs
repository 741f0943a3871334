//! Sharing numbered jobs among a solve's threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::search::Monitor;

/// The solve was told to stop, and this step is incomplete.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

impl Stopped {
    pub fn check(monitor: &Monitor) -> Result<(), Self> {
        if monitor.stopped() { Err(Self) } else { Ok(()) }
    }
}

/// Work of fewer nanoseconds than this is done before other threads would wake.
const WORTH_SHARING: u64 = 500_000;

/// Does jobs `0..count`, each of roughly `nanoseconds`. Every thread makes one `worker` for its share.
pub(crate) fn share<Worker: FnMut(u64) -> Result<(), Stopped>>(
    monitor: &Monitor,
    count: u64,
    nanoseconds: u64,
    worker: impl Fn() -> Worker + Sync,
) -> Result<(), Stopped> {
    let (next, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
    // Jobs go out in batches, so that the counter and the clock cost nothing beside them.
    let batch = (50_000 / nanoseconds.max(1)).max(1);
    let work = || {
        let mut work = worker();
        let starts = std::iter::repeat_with(|| next.fetch_add(batch, Relaxed));
        let outcome = starts.take_while(|&start| start < count).try_for_each(|start| {
            Stopped::check(monitor)?;
            (start..count.min(start + batch)).try_for_each(&mut work)
        });
        stopped.fetch_or(outcome.is_err(), Relaxed);
    };
    if count.saturating_mul(nanoseconds) < WORTH_SHARING || count == 1 || monitor.threads() == 1 {
        work();
    } else {
        monitor.parallel(|| (0..count.min(monitor.threads() as u64)).into_par_iter().for_each(|_| work()));
    }
    if stopped.into_inner() { Err(Stopped) } else { Ok(()) }
}
