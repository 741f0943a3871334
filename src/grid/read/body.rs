//! Stacking rows into a rectangle.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::gap::{Gap, Spacing};
use super::lines::{Lines, line_number};
use super::row::{RowReader, RowShape, too_large};
use super::title::{is_fence, is_grid_line};
use crate::grid::{Digits, Size};
use crate::words::counted;
use crate::{Error, Place};

/// The rows read so far, all of one shape.
pub(super) struct Body<'a> {
    text: &'a [u8],
    alphabet: &'a Alphabet,
    most_cells: usize,
    reader: RowReader<'a>,
    first: Option<(RowShape, Range<usize>)>,
    rows: usize,
    /// The size that the header gave, and where it stands.
    header: Option<(Size, usize)>,
}

impl<'a> Body<'a> {
    pub fn new(
        text: &'a [u8],
        alphabet: &'a Alphabet,
        most_cells: usize,
        header: Option<(Size, usize)>,
    ) -> Self {
        let reader = RowReader::new(text, alphabet, most_cells);
        Self { text, alphabet, most_cells, reader, first: None, rows: 0, header }
    }

    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    pub fn notations(&self) -> u8 {
        self.reader.notations()
    }

    #[inline]
    pub fn add_row(&mut self, span: Range<usize>, list: bool) -> Result<(), Error> {
        let touching = |shape: RowShape| shape.spacing == Spacing::SideBySide;
        match (self.reader.read(span.clone(), list), &self.first) {
            (Ok(shape), None) => {
                self.first = Some((shape, span.clone()));
                self.reserve(shape.width, span)?;
            }
            (Ok(shape), &Some((first, _)))
                if shape.width == first.width && touching(shape) == touching(first) => {}
            (Ok(shape), Some(first)) => return Err(self.misfit((shape, span), first.clone())),
            (Err(error), _) => return Err(self.if_prose(span).unwrap_or(error)),
        }
        self.rows += 1;
        Ok(())
    }

    /// Adds the rows that repeat the layout of `sample`, and returns where they end.
    pub fn add_repeats(&mut self, sample: Range<usize>) -> usize {
        let width = self.first.as_ref().map_or(1, |(shape, _)| shape.width);
        let count = self.reader.take_repeats(sample.clone(), width);
        self.rows += count;
        sample.end + count * sample.len()
    }

    /// Makes room for the rows that the text seems to hold, unless they pass the limit.
    fn reserve(&mut self, width: usize, first: Range<usize>) -> Result<(), Error> {
        let mut rows = (self.text.len() - first.end).div_ceil(first.len() + 1);
        if (rows + 1).saturating_mul(width) > self.most_cells {
            let lines = Lines::from(self.text, first.end).take(self.most_cells / width);
            rows = lines
                .filter(|line| line.len() >= width && !is_fence(&self.text[line.clone()], self.alphabet))
                .count();
        }
        if (rows + 1).saturating_mul(width) > self.most_cells {
            return Err(too_large(self.most_cells).at(Place::in_text(self.text, first.start)));
        }
        self.reader.store.reserve(rows * width);
        Ok(())
    }

    pub fn finish(self) -> Result<Digits, Error> {
        let size = Size::new(self.rows, self.first.map_or(0, |(shape, _)| shape.width));
        let Some((stated, at)) = self.header.filter(|&(stated, _)| stated != size) else {
            return Ok(self.reader.store.finish(size));
        };
        let found = match size.rows {
            0 => "no row follows".into(),
            rows => format!("the grid below has {} of {}", counted(rows, "row"), counted(size.cols, "cell")),
        };
        let help = if stated == size.transposed() {
            format!("the size is rows first: write \"{} {}\"", size.rows, size.cols)
        } else if size.rows == 0 || size.rows < stated.rows && size.cols == stated.cols {
            "check that the paste is whole, or correct the size".into()
        } else {
            "correct the size or delete it; if the line is a row, write it like the others".into()
        };
        Err(Error::new(format!("this line gives the size as {stated}, but {found}"))
            .with_help(help)
            .at(Place::in_text(self.text, at)))
    }

    /// Words after the last row are left over, and are not a row with typos.
    fn if_prose(&self, span: Range<usize>) -> Option<Error> {
        let line = &self.text[span.clone()];
        let is_full = self.header.is_some_and(|(size, _)| size.rows == self.rows);
        let is_words =
            !is_grid_line(line, self.alphabet) && Lines::from(self.text, span.end).next().is_none();
        (self.first.is_some() && (is_full || is_words)).then(|| left_over(self.text, span.start))
    }

    /// The error for a row that is unlike the first one.
    fn misfit(&self, row: (RowShape, Range<usize>), first: (RowShape, Range<usize>)) -> Error {
        if self.header.is_some_and(|(size, _)| size.rows == self.rows) {
            return left_over(self.text, row.1.start);
        }
        let first_is_odd = self.rows == 1 && self.next_width(row.1.end) == Some(row.0.width);
        let ((odd, span), (usual, other)) = if first_is_odd { (first, row) } else { (row, first) };
        let other_line = line_number(self.text, other.start);
        let error = if odd.width == usual.width {
            Error::new(format!("the cells of this row are not separated as those on line {other_line} are"))
                .with_help("separate the cells in all rows or in none")
        } else {
            let cells = counted(odd.width, "cell");
            Error::new(format!("this row has {cells}, but the one on line {other_line} has {}", usual.width))
                .with_help("give every row the same number of cells, and keep one grid to a file")
        };
        error.at(Place::in_text(self.text, span.end))
    }

    /// A third opinion on the width: the header's, or else the next row's.
    fn next_width(&self, after: usize) -> Option<usize> {
        self.header.map(|(size, _)| size.cols).or_else(|| {
            let line = Lines::from(self.text, after).next()?;
            let shape = RowReader::new(self.text, self.alphabet, self.most_cells).read(line, false);
            shape.ok().map(|shape| shape.width)
        })
    }
}

pub(super) fn left_over(text: &[u8], at: usize) -> Error {
    Error::new("there is more after the end of the grid")
        .with_help("delete it, or correct the size; a file holds one grid")
        .at(Place::in_text(text, Gap::at(text, at).end))
}
