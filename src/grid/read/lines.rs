//! The lines of a text that have something on them.

use std::ops::Range;

use super::gap::Gap;

/// Yields where each line is, without its ending. Skips lines of nothing but separators.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    text: &'a [u8],
    next: usize,
}

impl<'a> Lines<'a> {
    pub fn from(text: &'a [u8], start: usize) -> Self {
        Self { text, next: start }
    }
}

impl Iterator for Lines<'_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        while self.next < self.text.len() {
            let start = self.next;
            let mut end = memchr::memchr(b'\n', &self.text[start..]).map_or(self.text.len(), |at| start + at);
            self.next = end + 1;
            while end > start && self.text[end - 1] == b'\r' {
                end -= 1;
            }
            if Gap::at(&self.text[..end], start).end < end {
                return Some(start..end);
            }
        }
        None
    }
}

/// The number, from 1, of the line that holds `offset`.
pub(super) fn line_number(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset]).count() + 1
}
