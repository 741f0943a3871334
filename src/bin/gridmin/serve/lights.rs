//! A request's fields as a board.

use std::io;

use gridmin::lights::{self, Board, Pattern, Rules, Solution, Target};
use gridmin::{Cell, Error, Picture, Search, Size};
use serde::Serialize;

use super::fields::{Fields, File};
use super::limits;
use super::puzzle::{Puzzle, area, digit_rows};
use super::refusal::{Refusal, blame};

impl Puzzle for Board {
    type Solution = Solution;

    fn from_fields(mut fields: Fields<'_>) -> Result<Self, Refusal> {
        let rules = rules(&mut fields)?;
        let (wiring, target) = (fields.file("wiring")?, fields.file("target")?);
        let input = fields.finish()?;

        let mut board = Board::read_with(&input.bytes, &rules).map_err(blame(&input.field))?;
        if area(board.size()) > limits::CELLS {
            let what = format!("a {} board", board.size());
            return Err(Refusal::too_large(&what, limits::CELLS, "cells").in_field(&input.field));
        }
        if let Some(File { field, bytes }) = wiring {
            board = board.with_wiring(&bytes).map_err(blame(&field))?;
        }
        if let Some(File { field, bytes }) = target {
            let target = match &bytes[..] {
                b"off" => Target::Off,
                b"on" => Target::On,
                text => Target::Text(text),
            };
            board = board.with_target(target).map_err(blame(&field))?;
        }
        Ok(board)
    }

    fn reading(&self) -> impl Serialize {
        let Size { rows, cols } = self.size();
        let number = |light: Cell| light.row * cols + light.col + 1;
        Reading {
            puzzle: "lights",
            rows,
            cols,
            states: self.states(),
            board: digit_rows(self.size(), |cell| self.state(cell)),
            target: digit_rows(self.size(), |cell| self.target(cell)),
            wiring: self.wiring().map(|buttons| buttons.map(|lights| lights.map(number).collect()).collect()),
            notes: self.notes(),
        }
    }

    fn solve(&self, search: &Search) -> Result<Solution, Error> {
        lights::solve(self, search)
    }

    fn write_json(solution: &Solution, out: &mut Vec<u8>) -> io::Result<()> {
        solution.write_json(out, None)
    }

    fn picture(&self, solution: &Solution) -> Picture {
        lights::picture(self, solution)
    }
}

fn rules(fields: &mut Fields<'_>) -> Result<Rules, Refusal> {
    let states = fields.take("states", "a whole number from 2 to 36")?;
    let wrap = fields.take("wrap", "true or false")?.unwrap_or(false);
    let mut rules = Rules::with_states(states.unwrap_or(2)).map_err(blame("states"))?.wrap(wrap);
    if let Some(symbols) = fields.take::<String>("symbols", "a string")? {
        rules = rules.symbols(&symbols).map_err(blame("symbols"))?;
    }
    if let Some(File { field, bytes }) = fields.file("pattern")? {
        let named = str::from_utf8(&bytes).ok().and_then(Pattern::named);
        rules = rules.pattern(named.map_or_else(|| Pattern::read(&bytes), Ok).map_err(blame(&field))?);
    }
    Ok(rules)
}

#[derive(Serialize)]
struct Reading<'a> {
    puzzle: &'static str,
    rows: usize,
    cols: usize,
    states: u8,
    board: Vec<String>,
    target: Vec<String>,
    wiring: Option<Vec<Vec<usize>>>,
    notes: &'a [String],
}
