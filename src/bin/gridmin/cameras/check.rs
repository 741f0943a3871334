//! `gridmin cameras check`.

use std::path::PathBuf;

use super::load::PlanOptions;
use crate::failure::{Exit, Failure};
use crate::files::Input;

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
        crate::check::judge(&self.answer, |json| gridmin::cameras::check(&plan, json))
    }
}
