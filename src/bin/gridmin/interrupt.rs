//! Ctrl-C asks the search to stop. Pressed again, it ends the process.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;
use signal_hook::low_level;

/// `timeout` and some shells deliver one Ctrl-C twice in a row.
const SAME_PRESS: Duration = Duration::from_millis(500);

/// The flag that Ctrl-C sets from the first call on. Before that, Ctrl-C ends the process.
pub fn flag() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    Arc::clone(FLAG.get_or_init(|| {
        let flag = Arc::new(AtomicBool::new(false));
        let (pressed, first_press) = (Arc::clone(&flag), OnceLock::new());
        let on_press = move || {
            if !pressed.swap(true, Ordering::SeqCst) {
                first_press.get_or_init(Instant::now);
            } else if first_press.get().is_some_and(|first| first.elapsed() > SAME_PRESS) {
                let _ = low_level::emulate_default_handler(SIGINT);
            }
        };
        // SAFETY: the handler only touches atomics, reads the clock and raises the signal again,
        // all of which are allowed in one. The swap lets one call alone initialise `first_press`,
        // so that never waits. If it cannot be set, Ctrl-C keeps its usual meaning.
        let _ = unsafe { low_level::register(SIGINT, on_press) };
        flag
    }))
}
