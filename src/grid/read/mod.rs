//! Reading a grid from text: lenient about layout, strict about content.
//!
//! A text is a title, a size and rows, of which only the rows are required. A misread grid still
//! has a plausible answer, so whatever could be read in two ways is refused.

mod alphabet;
mod body;
mod form;
mod gap;
mod header;
mod hexagons;
mod layout;
mod lines;
mod literal;
mod row;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod title;

use std::ops::Range;

pub(crate) use alphabet::Alphabet;
use alphabet::notation;
use body::{Body, left_over};
use form::Form;
use header::FirstLine;
pub(crate) use hexagons::read_hexagons;
use layout::Layout;
use lines::{Lines, line_number};
use row::{RowReader, too_large};
pub(crate) use title::title_note;
use title::{could_be_row, is_fence, is_grid_line};

use super::text::decode;
use super::{Cell, Digits, Grid, Size};
use crate::{Error, Place};

const MOST_TITLE_LINES: usize = 100;

/// A grid, and what the user should know about how it was read.
pub(crate) struct Reading {
    pub digits: Digits,
    pub notes: Vec<String>,
}

/// Reads a grid of at most `most_cells` symbols.
pub(crate) fn read_digits(bytes: &[u8], alphabet: &Alphabet, most_cells: usize) -> Result<Reading, Error> {
    let text = decode(bytes)?;
    let read = |text: &[u8], alphabet: &Alphabet| {
        Reader { text, alphabet, most_cells, form: Form::of(text, alphabet), notes: Vec::new() }.read()
    };
    read(&text, alphabet).or_else(|error| match without_points(&text) {
        Some(whole) => read(&whole, alphabet),
        None => {
            Err(alphabet.if_counted_from_one(alphabet.if_savetxt(error), |other| read(&text, other).is_ok()))
        }
    })
}

/// A table of `1.0` and `0.0`, as pandas writes floats, with blanks for each `.0`, so that places stay.
fn without_points(text: &[u8]) -> Option<Vec<u8>> {
    let last = text.trim_ascii_end().rsplit(|&byte| byte == b'\n').next()?;
    let is_float = |token: Range<usize>| matches!(last[token], [.., b'0'..=b'9', b'.', b'0']);
    if gap::tokens(last).filter(|token| is_float(token.clone())).count() < 2 {
        return None;
    }
    let mut whole = text.to_vec();
    for at in memchr::memmem::find_iter(text, b".0") {
        if !text.get(at + 2).is_some_and(u8::is_ascii_alphanumeric) {
            whole[at..at + 2].fill(b' ');
        }
    }
    Some(whole)
}

/// Reads a grid of whole numbers up to 255, which must have the given size, and gives its notes.
pub(crate) fn read_numbers(bytes: &[u8], size: Size) -> Result<(Grid<u8>, Vec<String>), Error> {
    // The slack lets a grid that is somewhat too large be refused by its size, which says more.
    let most_cells = size.area() + (1 << 24);
    let Reading { digits, notes } = read_digits(bytes, &Alphabet::numbers(size.cols == 1), most_cells)?;
    let numbers = digits.into_bytes();
    if numbers.size() != size {
        return Err(Error::new(format!("the grid is {}, but the plan is {size}", numbers.size()))
            .with_help("give one number for each cell of the plan"));
    }
    Ok((numbers, notes))
}

struct Reader<'a> {
    text: &'a [u8],
    alphabet: &'a Alphabet,
    most_cells: usize,
    form: Form,
    notes: Vec<String>,
}

impl<'a> Reader<'a> {
    fn read(mut self) -> Result<Reading, Error> {
        let (titles, first) = self.find_grid()?;
        let header = if self.start_in(&first).is_some() { None } else { self.read_header(first.clone())? };
        let start = if header.is_some() { first.end } else { first.start };
        let stated = header.map(|size| (size, first.start));
        let layout_start = Lines::from(self.text, start).next().and_then(|line| self.start_in(&line));
        let (digits, notations) = match layout_start {
            Some((form, start)) => self.read_layout(form.layout(self.text, start, self.alphabet)?, stated)?,
            None => {
                let mut body = Body::new(self.text, self.alphabet, self.most_cells, stated);
                let end = self.read_lines(&mut body, start)?;
                self.finish(body, end)?
            }
        };
        let is_hash_board = self.alphabet.has_notations() && notations & notation::HASH != 0;

        let size = digits.size();
        if header.is_none() {
            self.refuse_rows_among(&titles, size.cols)?;
            if starts_with_column_numbers(&digits) {
                let number = line_number(self.text, first.start);
                self.notes.push(format!(
                    "line {number} was read as a row; if it only numbers the columns, delete it"
                ));
            }
            if is_hash_board && size.cols == 10 && size.rows.abs_diff(10) == 1 {
                self.notes
                    .push(format!("the board is {size}, and the judge's is 10×10: the paste may be cut"));
            }
        }
        self.note_titles(&titles);
        Ok(Reading { digits, notes: self.notes })
    }

    /// The lines above the grid, and its first line.
    fn find_grid(&self) -> Result<(Vec<Range<usize>>, Range<usize>), Error> {
        let mut titles = Vec::new();
        for line in Lines::from(self.text, 0).filter(|line| !self.is_fence(line)).take(MOST_TITLE_LINES + 1) {
            let content = &self.text[line.clone()];
            if content.iter().take(1024).any(|&byte| byte == 0) {
                return Err(
                    Error::new("the file is not text").with_help("save the grid as plain text or CSV")
                );
            }
            if self.start_in(&line).is_some() || is_grid_line(content, self.alphabet) {
                return Ok((titles, line));
            }
            titles.push(line);
        }
        Err(match titles.first() {
            Some(line) => {
                Error::new("no line reads as a row of a grid").at(Place::in_text(self.text, line.start))
            }
            None => Error::new("the input is empty"),
        }
        .with_help(self.alphabet.advice()))
    }

    fn read_header(&mut self, line: Range<usize>) -> Result<Option<Size>, Error> {
        // One long number may be a mistyped row, which gets a better message if the text is short.
        let is_sure =
            || self.text.len() > self.most_cells || gap::tokens(&self.text[line.clone()]).count() == 2;
        match header::classify(self.text, line.clone(), self.alphabet)? {
            FirstLine::Header(size) if size.area() > self.most_cells && is_sure() => {
                Err(too_large(self.most_cells).at(Place::in_text(self.text, line.start)))
            }
            FirstLine::Header(size) => Ok(Some(size)),
            FirstLine::Row => Ok(None),
            FirstLine::RowLikeHeader => {
                let number = line_number(self.text, line.start);
                self.notes
                    .push(format!("line {number} was read as a row, since no grid of that size follows"));
                Ok(None)
            }
        }
    }

    /// Reads a row from each line, and returns where they end.
    fn read_lines(&mut self, body: &mut Body<'a>, start: usize) -> Result<usize, Error> {
        let (mut end, mut adjacent, mut first_apart) = (start, false, None);
        while let Some(line) = Lines::from(self.text, end).next().filter(|line| !self.is_fence(line)) {
            if end > start && self.text[end..line.start].iter().filter(|&&byte| byte == b'\n').count() > 1 {
                first_apart.get_or_insert(line.start);
            } else {
                adjacent |= end > start;
            }
            body.add_row(line.clone(), false)?;
            end = if end > start { body.add_repeats(end..line.end) } else { line.end };
        }
        // Double spacing is harmless, but one blank line may part two grids of the same width.
        if let Some(at) = first_apart.filter(|_| adjacent && !body.has_header()) {
            let number = line_number(self.text, at);
            self.notes
                .push(format!("line {number} follows a blank line, and was read as part of the same grid"));
        }
        Ok(end)
    }

    fn read_layout(
        &mut self,
        mut layout: Layout,
        header: Option<(Size, usize)>,
    ) -> Result<(Digits, u8), Error> {
        self.notes.append(&mut layout.notes);
        let mut body = Body::new(&layout.text, self.alphabet, self.most_cells, header);
        let added = layout.rows.iter().try_for_each(|(row, is_list)| body.add_row(row.clone(), *is_list));
        added.map_err(|error| layout.in_original(error, self.text))?;
        self.finish(body, layout.end)
    }

    /// The grid and the notations that fit it, if nothing follows `end`.
    fn finish(&self, body: Body, end: usize) -> Result<(Digits, u8), Error> {
        if let Some(line) = Lines::from(self.text, end).find(|line| !self.is_fence(line)) {
            return Err(left_over(self.text, line.start));
        }
        let notations = body.notations();
        Ok((body.finish()?, notations))
    }

    /// Now that the width is known, a supposed title may prove to be a row full of typos.
    fn refuse_rows_among(&self, titles: &[Range<usize>], width: usize) -> Result<(), Error> {
        let mut rows =
            titles.iter().filter(|&line| could_be_row(&self.text[line.clone()], width, self.alphabet));
        rows.try_for_each(|line| {
            let typo = RowReader::new(self.text, self.alphabet, self.most_cells).read(line.clone(), false);
            typo.map(drop).map_err(|error| {
                let help = format!("{}; if the line is a title, delete it", error.help().unwrap_or_default());
                error.with_help(help)
            })
        })
    }

    fn note_titles(&mut self, titles: &[Range<usize>]) {
        let number = |line: &Range<usize>| line_number(self.text, line.start);
        if let Some((first, last)) = titles.first().zip(titles.last()) {
            self.notes.insert(0, title_note(number(first), number(last)));
        }
    }

    fn start_in(&self, line: &Range<usize>) -> Option<(Form, usize)> {
        self.form.start(self.text, line.clone(), self.alphabet)
    }

    #[inline]
    fn is_fence(&self, line: &Range<usize>) -> bool {
        is_fence(&self.text[line.clone()], self.alphabet)
    }
}

/// Whether the first row counts up from 0 or 1, as the header that pandas writes does.
fn starts_with_column_numbers(digits: &Digits) -> bool {
    let Size { rows, cols } = digits.size();
    let counts_from =
        |first| (0..cols).all(|col| digits.get(Cell::new(0, col)).map(usize::from) == Some(first + col));
    rows > 1 && cols >= 4 && (counts_from(0) || counts_from(1))
}
