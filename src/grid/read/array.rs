//! Finding the rows of a grid that is written as a JSON array, or as Python prints one.

use std::ops::Range;

use crate::{Error, Place};

/// Whether the text starts an array of rows, rather than a title in brackets.
pub(super) fn starts_array(text: &[u8]) -> bool {
    let inside = text.trim_ascii_start().strip_prefix(b"[").map(<[u8]>::trim_ascii_start);
    matches!(inside, Some([b'[' | b'"' | b'\'', ..]))
}

/// Walks the outer array. Each row is a list of cells or a string of them.
pub(super) struct Array<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Array<'a> {
    /// `start` must be where [`starts_array`] holds.
    pub fn open(text: &'a [u8], start: usize) -> Self {
        let mut array = Self { text, at: start };
        array.take(b'[');
        array
    }

    /// Just past the closing bracket, once the rows have run out.
    pub fn end(&self) -> usize {
        self.at
    }

    /// The inside of the next row, and whether it is a list.
    pub fn next_row(&mut self) -> Result<Option<(Range<usize>, bool)>, Error> {
        if self.take(b']') {
            return Ok(None);
        }
        let closing = match self.text.get(self.at) {
            Some(b'[') => b']',
            Some(&quote @ (b'"' | b'\'')) => quote,
            _ => return Err(self.expected("a row")),
        };
        let start = self.at + 1;
        let length =
            memchr::memchr(closing, &self.text[start..]).ok_or_else(|| self.expected("a closed row"))?;
        self.at = start + length + 1;
        if !self.take(b',') && self.text.get(self.at) != Some(&b']') {
            return Err(self.expected("',' or ']'"));
        }
        Ok(Some((start..start + length, closing == b']')))
    }

    /// Steps over white space, and over `wanted` if it comes next.
    fn take(&mut self, wanted: u8) -> bool {
        self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
        let found = self.text.get(self.at) == Some(&wanted);
        self.at += usize::from(found);
        found
    }

    fn expected(&self, what: &str) -> Error {
        Error::new(format!("the array needs {what} here"))
            .with_help("write it as in [[0,1],[1,0]], and check that the paste is whole")
            .at(Place::in_text(self.text, self.at.min(self.text.trim_ascii_end().len())))
    }
}
