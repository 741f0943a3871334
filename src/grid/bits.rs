//! A grid with one bit for each cell.

use super::{Cell, Size};

/// Bits in reading order, lowest bit of a word first. Rows are not padded, so a tall thin grid is
/// as small as a wide one. The spare bits of the last word are zero.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct BitGrid {
    size: Size,
    words: Vec<u64>,
}

impl BitGrid {
    pub fn new(size: Size, words: Vec<u64>) -> Self {
        assert_eq!(size.area().div_ceil(64), words.len());
        Self { size, words }
    }

    pub fn zeros(size: Size) -> Self {
        Self::new(size, vec![0; size.area().div_ceil(64)])
    }

    pub fn from_fn(size: Size, mut is_set: impl FnMut(Cell) -> bool) -> Self {
        let mut grid = Self::zeros(size);
        for (index, cell) in size.cells().enumerate() {
            grid.words[index / 64] |= u64::from(is_set(cell)) << (index % 64);
        }
        grid
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn get(&self, cell: Cell) -> bool {
        let index = self.size.index(cell);
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn flip(&mut self, cell: Cell) {
        let index = self.size.index(cell);
        self.words[index / 64] ^= 1 << (index % 64);
    }

    pub fn count_ones(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}
