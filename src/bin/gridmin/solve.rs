//! `solve`, as far as it is the same for both puzzles.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use gridmin::{Picture, Search, Status};

use crate::failure::{Exit, Failure};
use crate::files::Input;
use crate::image::ImageFile;
use crate::terminal::{self, STRONG, note, printable};
use crate::{interrupt, progress};

/// What `solve` needs from a puzzle. It is implemented by the puzzle's own options.
pub trait Solver {
    type Puzzle;
    type Solution;

    /// Reads the puzzle, with any files that the options name, and prints the readers' notes.
    fn load(&self, input: &Input) -> Result<Self::Puzzle, Failure>;
    fn solve(&self, puzzle: &Self::Puzzle, search: &Search) -> Result<Self::Solution, gridmin::Error>;
    fn outcome(&self, solution: &Self::Solution) -> Outcome;
    fn write_json(
        &self,
        solution: &Self::Solution,
        out: &mut dyn Write,
        file: Option<&str>,
    ) -> io::Result<()>;
    fn picture(&self, puzzle: &Self::Puzzle, solution: &Self::Solution) -> Picture;

    /// `--show`, above the picture: what was read.
    fn describe(&self, puzzle: &Self::Puzzle, out: &mut dyn Write) -> io::Result<()>;

    /// `--show`, below the picture: the aims or presses, and what they come to.
    fn report(&self, puzzle: &Self::Puzzle, solution: &Self::Solution, out: &mut dyn Write)
    -> io::Result<()>;

    /// `--explain`: the steps, or nothing if they were not asked for.
    fn explain(&self, _: &Self::Puzzle, _: &Self::Solution, _: &mut dyn Write) -> Result<(), Failure> {
        Ok(())
    }

    /// Writes any files that only this puzzle's options ask for.
    fn save(&self, _: &Self::Puzzle, _: &Self::Solution) -> Result<(), Failure> {
        Ok(())
    }
}

pub struct Outcome {
    pub status: Status,
    pub value: i64,
    pub bound: i64,
}

/// The options that `solve` has for both puzzles.
#[derive(clap::Args)]
pub struct SolveOptions {
    /// The puzzles; none, or -, reads standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub files: Vec<PathBuf>,
    /// Show what was read, and the solution as a picture and a list
    #[arg(long)]
    show: bool,
    /// Print one JSON object a line, one line a file
    #[arg(long)]
    json: bool,
    /// Save the solution as .svg or .png
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    image: Option<ImageFile>,
    #[command(flatten)]
    limits: Limits,
}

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
        let mut search = Search::new().threads(self.threads.map_or(0, usize::from));
        if let Some(limit) = self.time_limit {
            search = search.time_limit(limit);
        }
        if let Some(limit) = self.memory_limit {
            search = search.memory_limit(limit);
        }
        search
    }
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

impl SolveOptions {
    /// Solves every file. A bad one does not stop the rest.
    pub fn run(&self, solver: &impl Solver) -> Result<Exit, Failure> {
        if self.image.is_some() {
            self.ensure_one_file("--image")?;
        }
        let mut gravest = Exit::Done;
        for path in &self.files {
            match self.solve_file(solver, path) {
                Err(Failure::ClosedPipe) => break,
                result => gravest = gravest.max(result.unwrap_or_else(Failure::report)),
            }
        }
        Ok(gravest)
    }

    /// Refuses an option that writes one file, if several puzzles would each overwrite it.
    pub fn ensure_one_file(&self, option: &str) -> Result<(), Failure> {
        match self.files.len() {
            1 => Ok(()),
            count => Err(Failure::new(
                format!("{option} writes one file, but there are {count} puzzles"),
                "solve them one at a time",
            )),
        }
    }

    fn solve_file<S: Solver>(&self, solver: &S, path: &Path) -> Result<Exit, Failure> {
        let input = Input::read(path)?;
        // Not sooner: while the command waits for input, Ctrl-C should simply end it.
        let search = self.limits.search().stop_when(interrupt::flag());
        let puzzle = solver.load(&input)?;
        let (name, is_file) = (input.name(), input.path.is_some());
        drop(input);
        self.image.iter().try_for_each(ImageFile::ensure_writable)?;

        let solution = progress::with_bar(search, |search| solver.solve(&puzzle, search));
        let solution = solution.map_err(|error| Failure::from(error).in_file(&name))?;
        let Outcome { status, value, bound } = solver.outcome(&solution);
        let prose =
            self.prose(solver, &puzzle, &solution, &name).map_err(|failure| failure.in_file(&name))?;

        // Files first, in case the pipe closes; but a full disk must not cost the answer.
        let image = self.image.iter().try_for_each(|image| image.save(&solver.picture(&puzzle, &solution)));
        let saved = image.and(solver.save(&puzzle, &solution));
        let label = if self.files.len() > 1 { format!("{}: ", printable(&name)) } else { String::new() };
        let printed = if self.json {
            let _ = anstream::stderr().write_all(&prose);
            terminal::print(|out| solver.write_json(&solution, out, is_file.then_some(&name)))
        } else {
            terminal::print_styled(&[prose, format!("{label}{value}\n").into_bytes()].concat())
        };
        saved?;
        printed?;
        if status != Status::Stopped {
            return Ok(Exit::Done);
        }
        note(format_args!(
            "{label}stopped before the proof: the best found is {value}, and the lower bound is {bound}"
        ));
        Ok(Exit::Stopped)
    }

    /// What `--explain` and `--show` put above the number.
    fn prose<S: Solver>(
        &self,
        solver: &S,
        puzzle: &S::Puzzle,
        solution: &S::Solution,
        name: &str,
    ) -> Result<Vec<u8>, Failure> {
        let mut text = Vec::new();
        solver.explain(puzzle, solution, &mut text)?;
        if self.show {
            if self.files.len() > 1 {
                writeln!(text, "\n{STRONG}{}{STRONG:#}", printable(name))?;
            }
            solver.describe(puzzle, &mut text)?;
            writeln!(text)?;
            solver.picture(puzzle, solution).write_ansi(&mut text, terminal::columns())?;
            writeln!(text)?;
            solver.report(puzzle, solution, &mut text)?;
        }
        Ok(text)
    }
}
