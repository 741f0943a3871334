//! The shape of a press.

use std::borrow::Cow;
use std::fmt;

use super::rows::end_of_grid;
use crate::grid::text::decode;
use crate::grid::{Alphabet, read_digits};
use crate::{Error, Size};

/// Rows down and columns right, from a button to a light.
pub(super) type Offset = (isize, isize);

/// The cells that a press changes, relative to the pressed one.
///
/// ```
/// use gridmin::lights::Pattern;
///
/// assert_eq!(Pattern::named("x"), Some(Pattern::X));
/// assert_eq!(Pattern::read(b"010\n111\n010\n")?, Pattern::PLUS);
/// # Ok::<(), gridmin::Error>(())
/// ```
#[derive(Debug, Clone, Eq)]
pub struct Pattern {
    shape: Shape,
    notes: Vec<String>,
}

/// Patterns are equal if they change the same cells, however they were written.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Shape {
    /// In reading order, so that equal shapes compare equal.
    Offsets(Cow<'static, [Offset]>),
    RowAndColumn,
}

impl Pattern {
    /// The cell and its four neighbours.
    pub const PLUS: Self = Self::of(&[(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)]);
    /// The cell and its four diagonal neighbours.
    pub const X: Self = Self::of(&[(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)]);
    /// The cell and all eight around it.
    pub const KING: Self =
        Self::of(&[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)]);
    /// The cell and those a knight's move away.
    pub const KNIGHT: Self =
        Self::of(&[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (0, 0), (1, -2), (1, 2), (2, -1), (2, 1)]);
    /// The cell's whole row and whole column.
    pub const ROW_COL: Self = Self { shape: Shape::RowAndColumn, notes: Vec::new() };

    const NAMED: [(&str, Self); 5] = [
        ("plus", Self::PLUS),
        ("x", Self::X),
        ("king", Self::KING),
        ("knight", Self::KNIGHT),
        ("row-col", Self::ROW_COL),
    ];
    const MOST_CELLS: usize = 101 * 101;

    const fn of(offsets: &'static [Offset]) -> Self {
        Self { shape: Shape::Offsets(Cow::Borrowed(offsets)), notes: Vec::new() }
    }

    /// The pattern called `plus`, `x`, `king`, `knight` or `row-col`.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, it)| it)
    }

    /// Reads a grid of 0 and 1 with odd sides, whose centre is the pressed cell.
    pub fn read(text: &[u8]) -> Result<Self, Error> {
        let text = decode(text)?;
        let reading = read_digits(&text, &Alphabet::pattern(), Self::MOST_CELLS)?;
        let (grid, notes) = (reading.digits, reading.notes);
        let size = grid.size();
        if size.rows % 2 == 0 || size.cols % 2 == 0 {
            let even = if size.rows % 2 == 0 { "rows" } else { "columns" };
            return Err(Error::new(format!(
                "the pattern is {size}, and with an even number of {even} it has no centre"
            ))
            .at(end_of_grid(&text))
            .with_help("pad it with zeros until both sides are odd and the pressed cell is in the middle"));
        }
        let from_centre = |at: usize, side: usize| at.cast_signed() - (side / 2).cast_signed();
        let offsets: Vec<Offset> = (size.cells().filter(|&cell| grid.get(cell) == Some(1)))
            .map(|cell| (from_centre(cell.row, size.rows), from_centre(cell.col, size.cols)))
            .collect();
        if offsets.is_empty() {
            return Err(Error::new("the pattern is all zeros, so a press would change nothing")
                .with_help("put a 1 on each cell that a press in the centre changes"));
        }
        Ok(Self { shape: Shape::Offsets(offsets.into()), notes })
    }

    /// What [`read`](Self::read) skipped or found doubtful.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The offsets that can land on a board of this size, no two on the same cell.
    /// On a torus they are the remainders: from 0 up to the side.
    pub(super) fn offsets(&self, size: Size, wrap: bool) -> Vec<Offset> {
        let (rows, cols) = (size.rows.cast_signed(), size.cols.cast_signed());
        let mut offsets: Vec<Offset> = match &self.shape {
            Shape::Offsets(offsets) => offsets.to_vec(),
            Shape::RowAndColumn => (1 - rows..rows)
                .map(|down| (down, 0))
                .chain((1 - cols..cols).map(|right| (0, right)))
                .collect(),
        };
        if wrap {
            offsets.iter_mut().for_each(|it| *it = (it.0.rem_euclid(rows), it.1.rem_euclid(cols)));
        }
        offsets.retain(|(down, right)| down.abs() < rows && right.abs() < cols);
        offsets.sort_unstable();
        offsets.dedup();
        offsets
    }

    /// An upper bound on the lights that one press changes.
    pub(super) fn most_lights(&self, size: Size) -> usize {
        match &self.shape {
            Shape::Offsets(offsets) => offsets.len().min(size.area()),
            Shape::RowAndColumn => size.rows + size.cols - 1,
        }
    }
}

/// The pattern's name, or `custom`.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMED.into_iter().find(|(_, it)| it == self).map_or("custom", |(name, _)| name))
    }
}
