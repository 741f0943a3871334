//! `gridmin cameras check`.

use std::io::Write;
use std::path::PathBuf;

use super::load::PlanOptions;
use crate::failure::{Exit, Failure};
use crate::files::Input;
use crate::terminal::{self, printable};

const EXAMPLES: &str = "\
Give the same --cameras, --weights, --cell and --threshold as to solve.

Example:
  gridmin cameras solve examples/plan.txt --json > answer.json
  gridmin cameras check examples/plan.txt answer.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The plan
    file: PathBuf,
    /// The answer, as `solve --json` prints it; - reads standard input
    answer: PathBuf,
    #[command(flatten)]
    plan: PlanOptions,
}

impl Arguments {
    pub fn run(&self) -> Result<Exit, Failure> {
        let plan = self.plan.load(&Input::read(&self.file)?)?;
        let verdict = Input::read(&self.answer)?.parse(|json| gridmin::cameras::check(&plan, json))?;
        let (word, exit) =
            if verdict.is_valid() { ("valid", Exit::Done) } else { ("wrong", Exit::WrongAnswer) };
        match terminal::print(|out| writeln!(out, "{word}: {}", printable(&verdict.to_string())))
            .map_err(Failure::from)
        {
            Ok(()) | Err(Failure::ClosedPipe) => Ok(exit),
            Err(failure) => Err(failure),
        }
    }
}
