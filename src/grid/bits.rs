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

    pub fn count_ones(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The 64 cells from `index` on, in reading order. Cells past the end are zero.
    #[inline]
    pub fn window(&self, index: usize) -> u64 {
        let word = |at| u128::from(self.words.get(at).copied().unwrap_or(0));
        ((word(index / 64) | word(index / 64 + 1) << 64) >> (index % 64)) as u64
    }

    /// Flips the cells from `index` on that `bits` marks. Marks past the end are ignored.
    #[inline]
    pub fn flip_window(&mut self, index: usize, bits: u64) {
        let spread = u128::from(bits & low_bits(self.size.area() - index)) << (index % 64);
        self.words[index / 64] ^= spread as u64;
        if let Some(next) = self.words.get_mut(index / 64 + 1) {
            *next ^= (spread >> 64) as u64;
        }
    }

    /// Rows become columns.
    pub fn transposed(&self) -> Self {
        let Size { rows, cols } = self.size;
        if rows == 1 || cols == 1 {
            return Self::new(self.size.transposed(), self.words.clone());
        }
        let mut turned = Self::zeros(self.size.transposed());
        for top in (0..rows).step_by(64) {
            for left in (0..cols).step_by(64) {
                let mut block = [0; 64];
                for (row, word) in (top..rows).zip(&mut block) {
                    *word = self.window(row * cols + left);
                }
                transpose(&mut block);
                for (col, word) in (left..cols).zip(block) {
                    turned.flip_window(col * rows + top, word);
                }
            }
        }
        turned
    }
}

/// A word whose lowest `count` bits are set: all of them from 64 on.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// Transposes a 64×64 block by swapping ever smaller off-diagonal squares.
fn transpose(block: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << side) + 1);
        for rows in block.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> side ^ *lower) & left_halves;
                *upper ^= difference << side;
                *lower ^= difference;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn transposing_moves_every_cell() {
        let mut rng = Pcg64::seed_from_u64(1);
        let sides = [1, 2, 3, 63, 64, 65, 130];
        for size in sides.iter().flat_map(|&rows| sides.map(|cols| Size::new(rows, cols))) {
            let grid = BitGrid::from_fn(size, |_| rng.random());
            let expected =
                BitGrid::from_fn(size.transposed(), |cell| grid.get(Cell::new(cell.col, cell.row)));
            assert_eq!(grid.transposed(), expected);
        }
    }
}
