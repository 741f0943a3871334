//! What one camera can see, sorted by the headings that see it.

use std::ops::Range;

use super::dial::Dial;

/// Neighbouring cells of one row, by their indexes in reading order.
pub(crate) type Span = Range<u32>;

/// Cells in parts, each with the set of headings that see it. It keeps its buffers between cameras.
#[derive(Debug, Default)]
pub(crate) struct View {
    headings: Vec<u128>,
    spans: Vec<Vec<Span>>,
    /// The last cone's, whose sectors name the first parts.
    pub(super) dial: Option<Dial>,
}

impl View {
    /// Empties all parts, and forgets those after the first `kept`.
    pub(super) fn clear(&mut self, kept: usize) {
        self.spans[..self.headings.len()].iter_mut().for_each(Vec::clear);
        self.headings.truncate(kept);
    }

    pub(super) fn part_count(&self) -> usize {
        self.headings.len()
    }

    /// The number of the part that exactly these headings see.
    pub(super) fn part(&mut self, headings: u128) -> usize {
        self.headings.iter().position(|&known| known == headings).unwrap_or_else(|| {
            self.headings.push(headings);
            if self.spans.len() < self.headings.len() {
                self.spans.push(Vec::new());
            }
            self.headings.len() - 1
        })
    }

    pub(super) fn add(&mut self, part: usize, span: Span) {
        self.spans[part].push(span);
    }

    /// Each set of headings that sees anything, a bit for each, with the cells that it sees.
    pub fn parts(&self) -> impl Iterator<Item = (u128, &[Span])> {
        let parts = self.headings.iter().copied().zip(self.spans.iter().map(Vec::as_slice));
        parts.filter(|(headings, spans)| *headings != 0 && !spans.is_empty())
    }

    /// Every cell that some heading sees.
    pub fn cells(&self) -> impl Iterator<Item = Range<usize>> {
        self.parts().flat_map(|(_, spans)| spans).map(indexes)
    }
}

pub(crate) fn indexes(span: &Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
