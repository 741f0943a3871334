//! The process that does one request's work.
//!
//! Some work cannot be stopped halfway, such as decoding an image, or the algebra that comes before a
//! board's first answer. A process can always be ended, and all of its memory goes with it.
//!
//! Standard input carries the body's length and the body. One more byte asks for a stop, and the end of
//! the input means that nobody waits any more. Standard output carries a [`Report`] a line.

use std::io::{self, Read, Write};
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use gridmin::Search;
use gridmin::cameras::Plan;
use gridmin::lights::Board;
use serde::{Deserialize, Serialize};

use super::fields::Fields;
use super::limits::{self, MEBIBYTE};
use super::outputs::Outputs;
use super::puzzle::Puzzle;
use super::refusal::Refusal;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum Task {
    ReadCameras,
    ReadLights,
    SolveCameras,
    SolveLights,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    Progress {
        value: u64,
        bound: u64,
    },
    Refused(Refusal),
    /// The rest of the output is the answer's JSON.
    Answer,
}

pub fn run(task: Task) -> io::Result<()> {
    let mut length = [0; size_of::<usize>()];
    io::stdin().read_exact(&mut length)?;
    let mut body = vec![0; usize::from_ne_bytes(length)];
    io::stdin().read_exact(&mut body)?;

    let stop = Arc::new(AtomicBool::new(false));
    obey_server(stop.clone());
    let late = format!("there was no answer within the server's limit of {} s", limits::SOLVE_TIME.as_secs());
    give_up_after(limits::SOLVE_TIME + limits::TIME_TO_WIND_UP, late);

    finish(Fields::parse(&body).and_then(|fields| match task {
        Task::ReadCameras => read::<Plan>(fields),
        Task::ReadLights => read::<Board>(fields),
        Task::SolveCameras => solve::<Plan>(fields, stop),
        Task::SolveLights => solve::<Board>(fields, stop),
    }))
}

fn obey_server(stop: Arc<AtomicBool>) {
    thread::spawn(move || {
        while io::stdin().read_exact(&mut [0]).is_ok() {
            stop.store(true, Ordering::Relaxed);
            give_up_after(limits::TIME_TO_WIND_UP, "the solve was stopped before its first answer".into());
        }
        process::exit(1);
    });
}

fn give_up_after(time: Duration, message: String) {
    thread::spawn(move || {
        thread::sleep(time);
        finish(Err(Refusal::new(message, "solve it with the gridmin command, which has no time limit")));
    });
}

/// The first thread to come here has the last word, since it never lets go of the output.
fn finish(result: Result<Vec<u8>, Refusal>) -> ! {
    let mut out = io::stdout().lock();
    let sent = match result {
        Ok(json) => send(&Report::Answer).and_then(|()| out.write_all(&json)),
        Err(refusal) => send(&Report::Refused(refusal)),
    };
    process::exit(sent.and_then(|()| out.flush()).is_err().into())
}

fn send(report: &Report) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(report)?)
}

fn read<P: Puzzle>(fields: Fields<'_>) -> Result<Vec<u8>, Refusal> {
    serde_json::to_vec(&P::from_fields(fields)?.reading()).map_err(Refusal::internal)
}

fn solve<P: Puzzle>(mut fields: Fields<'_>, stop: Arc<AtomicBool>) -> Result<Vec<u8>, Refusal> {
    fields.id()?;
    let search = search(&mut fields)?.stop_when(stop).on_progress(|now| {
        // If the server has gone, the end of the input says so.
        let _ = send(&Report::Progress { value: now.value, bound: now.bound });
    });
    let outputs = Outputs::<P>::from_fields(&mut fields)?;
    let puzzle = P::from_fields(fields)?;
    outputs.write(&puzzle, &puzzle.solve(&search)?).map_err(Refusal::internal)
}

/// A request may ask for less than the server's limits. Where it asks for more, it gets the limit.
fn search(fields: &mut Fields<'_>) -> Result<Search, Refusal> {
    let time = fields.take_if("time_limit", "a number of seconds, 0 or more", |seconds: f64| {
        Duration::try_from_secs_f64(seconds.min(limits::SOLVE_TIME.as_secs_f64())).ok()
    })?;
    let memory = fields.take_if("memory_limit", "a number of mebibytes, 1 or more", |amount: f64| {
        (amount >= 1.0).then_some(limits::SOLVE_MEMORY.min((amount * MEBIBYTE as f64) as usize))
    })?;
    let threads = fields.take_if("threads", "a whole number, 1 or more", |count: NonZero<usize>| {
        Some(std::thread::available_parallelism().map_or(1, |cores| cores.min(count).get()))
    })?;
    Ok(Search::new()
        .time_limit(time.unwrap_or(limits::SOLVE_TIME))
        .memory_limit(memory.unwrap_or(limits::SOLVE_MEMORY))
        .threads(threads.unwrap_or(0)))
}
