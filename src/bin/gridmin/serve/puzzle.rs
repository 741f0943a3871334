//! What the routes need from a puzzle.

use std::io;

use gridmin::{Cell, Error, Picture, Search, Size};
use serde::Serialize;

use super::fields::Fields;
use super::refusal::Refusal;

pub type Writer<P> = fn(&<P as Puzzle>::Solution, &P, &mut Vec<u8>) -> io::Result<()>;

pub trait Puzzle: Sized + 'static {
    type Solution;

    /// A text file that only this puzzle's `solve` can write, and the name of its flag.
    const OUTPUT: Option<(&str, Writer<Self>)> = None;

    /// Takes the puzzle's own options and then its input, within the server's limits.
    fn from_fields(fields: Fields<'_>) -> Result<Self, Refusal>;
    /// The answer of `read`.
    fn reading(&self) -> impl Serialize;
    fn solve(&self, search: &Search) -> Result<Self::Solution, Error>;
    fn write_json(solution: &Self::Solution, out: &mut Vec<u8>) -> io::Result<()>;
    fn picture(&self, solution: &Self::Solution) -> Picture;
}

pub fn area(Size { rows, cols }: Size) -> usize {
    rows * cols
}

/// A grid in the form of an answer's `presses`: a string a row, a base-36 digit a cell, `_` for none.
pub fn digit_rows(size: Size, digit: impl Fn(Cell) -> Option<u8>) -> Vec<String> {
    let symbol = |cell| digit(cell).and_then(|digit| char::from_digit(digit.into(), 36)).unwrap_or('_');
    (0..size.rows).map(|row| (0..size.cols).map(|col| symbol(Cell::new(row, col))).collect()).collect()
}
