//! Chasing the lights: the presses of the first row force all the others.
//!
//! Once rows 0 to i are pressed, only row i + 1 can still switch off a bulb of row i, so
//! x(i+1) = lit(i) + x(i−1) + x(i) + x(i) moved left + x(i) moved right.

use crate::gf2::Bits;
use crate::grid::{BitGrid, Size, low_bits};

/// The end of a chase.
pub(super) struct Chased {
    pub presses: BitGrid,
    /// The bulbs of the last row that are still on. All other rows are dark.
    pub left_on: Bits,
}

/// Presses `first` in the first row, and then every button below a bulb that is on.
pub(super) fn chase(lit: &BitGrid, first: &Bits) -> Chased {
    let Size { rows, cols } = lit.size();
    let mut presses = BitGrid::zeros(lit.size());
    let mut front = Front::new(first);
    let mut done = 0;
    if cols <= 32 && rows >= 1024 {
        done = front.leap(lit, &mut presses);
    }
    for row in done..rows {
        for (index, &word) in front.current.iter().enumerate() {
            presses.flip_window(row * cols + 64 * index, word);
        }
        front.advance(|index| lit.window(row * cols + 64 * index));
    }
    Chased { presses, left_on: Bits::from_words(cols, front.current) }
}

/// The number of rows after which the chase of a dark board from `first` repeats, if at most `most`.
pub(super) fn period(first: &Bits, most: usize) -> Option<usize> {
    let mut front = Front::new(first);
    (1..=most).find(|_| {
        front.advance(|_| 0);
        front.current == first.words() && front.above.iter().all(|&word| word == 0)
    })
}

/// The presses of the two latest rows.
struct Front {
    cols: usize,
    above: Vec<u64>,
    current: Vec<u64>,
}

impl Front {
    fn new(first: &Bits) -> Self {
        Self { cols: first.len(), above: vec![0; first.words().len()], current: first.words().into() }
    }

    /// Moves down a row, given the current row's bulbs word by word.
    #[inline]
    fn advance(&mut self, lit: impl Fn(usize) -> u64) {
        let mut before = 0;
        for (index, (below, &word)) in self.above.iter_mut().zip(&self.current).enumerate() {
            let after = self.current.get(index + 1).copied().unwrap_or(0);
            let flipped = word ^ (word << 1 | before >> 63) ^ (word >> 1 | after << 63);
            *below = (*below ^ flipped ^ lit(index)) & low_bits(self.cols - 64 * index);
            before = word;
        }
        std::mem::swap(&mut self.above, &mut self.current);
    }

    /// Chases a narrow board by as many rows at a time as fit in a word, and says how many are done.
    ///
    /// The chase is linear, so the presses that a word of bulbs forces are a sum of one table
    /// entry for each of its bytes.
    fn leap(&mut self, lit: &BitGrid, presses: &mut BitGrid) -> usize {
        let (cols, stride) = (self.cols, 64 / self.cols);
        let row_mask = low_bits(cols);
        let flipped = |row: u64| (row ^ row << 1 ^ row >> 1) & row_mask;
        let forced_by = |bulbs: u64| {
            let (mut above, mut current, mut forced) = (0, 0, 0);
            for shift in (0..stride).map(|row| row * cols) {
                (above, current) = (current, above ^ flipped(current) ^ (bulbs >> shift & row_mask));
                forced |= current << shift;
            }
            forced
        };
        let tables: [[u64; 256]; 8] =
            std::array::from_fn(|place| std::array::from_fn(|byte| forced_by((byte as u64) << (8 * place))));

        let (mut above, mut current) = (self.above[0], self.current[0]);
        let leaps = lit.size().rows / stride;
        for start in (0..leaps).map(|leap| leap * stride * cols) {
            let bulbs = lit.window(start) ^ above ^ flipped(current) ^ current << cols;
            let entries = tables.iter().zip(bulbs.to_le_bytes());
            let forced = entries.fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)]);
            presses.flip_window(start, (current | forced << cols) & low_bits(stride * cols));
            above = forced >> ((stride - 2) * cols) & row_mask;
            current = forced >> ((stride - 1) * cols);
        }
        (self.above[0], self.current[0]) = (above, current);
        leaps * stride
    }
}

/// The bulbs that these presses flip.
pub(crate) fn effect(presses: &BitGrid) -> BitGrid {
    let size = presses.size();
    let every_row = (0..64).step_by(size.cols).fold(0_u64, |comb, bit| comb | 1 << bit);
    let row_starts = |index: usize| {
        let to_next_row = index.next_multiple_of(size.cols) - index;
        if to_next_row < 64 { every_row << to_next_row } else { 0 }
    };
    let earlier = |index: usize, by: usize| match index.checked_sub(by) {
        Some(from) => presses.window(from),
        None if by - index < 64 => presses.window(0) << (by - index),
        None => 0,
    };
    let flipped = (0..size.area()).step_by(64).map(|index| {
        let left = earlier(index, 1) & !row_starts(index);
        let right = presses.window(index + 1) & !row_starts(index + 1);
        let vertical = earlier(index, size.cols) ^ presses.window(index + size.cols);
        (presses.window(index) ^ left ^ right ^ vertical) & low_bits(size.area() - index)
    });
    BitGrid::new(size, flipped.collect())
}
