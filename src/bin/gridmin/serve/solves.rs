//! The solves that are running under a name, so that another request can watch or stop them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridmin::{Progress, Search};

use super::refusal::Refusal;

/// The outside of one solve.
#[derive(Clone, Default)]
pub struct Handle {
    stop: Arc<AtomicBool>,
    progress: Arc<Mutex<Option<Progress>>>,
}

impl Handle {
    pub fn attach(&self, search: Search) -> Search {
        let progress = self.progress.clone();
        search.stop_when(self.stop.clone()).on_progress(move |now| *lock(&progress) = Some(now))
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// The bracket so far, once there is a first answer.
    pub fn progress(&self) -> Option<Progress> {
        lock(&self.progress).filter(|progress| progress.value != u64::MAX)
    }
}

/// Stops its solve when dropped, which is what happens to a request whose client has left.
pub struct StopOnDrop(pub Handle);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

#[derive(Default)]
pub struct Solves(Mutex<HashMap<String, Handle>>);

/// A solve's name, which is free again when this is dropped.
pub struct Entry<'a> {
    solves: &'a Solves,
    id: String,
}

impl Solves {
    pub fn enter(&self, id: String, handle: &Handle) -> Result<Entry<'_>, Refusal> {
        let mut running = lock(&self.0);
        if running.contains_key(&id) {
            return Err(Refusal::new("a running solve has this `id`", "choose a new one").in_field("id"));
        }
        running.insert(id.clone(), handle.clone());
        Ok(Entry { solves: self, id })
    }

    pub fn find(&self, id: &str) -> Option<Handle> {
        lock(&self.0).get(id).cloned()
    }
}

impl Drop for Entry<'_> {
    fn drop(&mut self) {
        lock(&self.solves.0).remove(&self.id);
    }
}

/// Nothing here can be left half changed, so a panic elsewhere does no harm.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
