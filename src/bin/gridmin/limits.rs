//! The options that limit a search: time, threads and memory.

use std::time::Duration;

use gridmin::Search;

#[derive(clap::Args)]
pub struct Limits {
    /// Stop each file then, with the best answer so far and a proven bound; so does Ctrl-C
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Cap the search's tables, as in 500M or 8G [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<usize>,
}

impl Limits {
    pub fn search(&self) -> Search {
        let search = search_within(self.memory_limit).threads(self.threads.map_or(0, usize::from));
        self.time_limit.into_iter().fold(search, Search::time_limit)
    }
}

/// A search with the memory limit that the user gave, or else with one that the process can afford.
pub fn search_within(memory_limit: Option<usize>) -> Search {
    // The puzzle, the program and the threads' arenas need the rest.
    let affordable = || address_space().map(|bytes| bytes / 3).filter(|&share| share < 2 << 30);
    memory_limit.or_else(affordable).into_iter().fold(Search::new(), Search::memory_limit)
}

/// What `ulimit -v` allows.
#[cfg(unix)]
fn address_space() -> Option<usize> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `getrlimit` writes one `rlimit` through the pointer, and keeps nothing.
    let status = unsafe { libc::getrlimit(libc::RLIMIT_AS, &raw mut limit) };
    usize::try_from(limit.rlim_cur).ok().filter(|_| status == 0)
}

#[cfg(not(unix))]
fn address_space() -> Option<usize> {
    None
}

/// Parses a span of time, such as `0.5`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    let seconds = seconds.ok_or("give a number of seconds, as in 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Parses an amount of memory. A bare number is in megabytes.
pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit.to_ascii_uppercase().as_str() {
        "" | "M" | "MB" | "MIB" => 1 << 20,
        "G" | "GB" | "GIB" => 1 << 30,
        _ => 0,
    };
    let bytes = (number.trim().parse().unwrap_or(0.0) * f64::from(unit)) as usize;
    if bytes >= 1 << 20 { Ok(bytes) } else { Err("give at least 1M, as in 500M or 8G") }
}
