//! `gridmin lights` and its verbs.

use crate::failure::{Exit, Failure};

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<Exit, Failure> {
        match self {}
    }
}
