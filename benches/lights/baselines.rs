//! The two usual ways to solve Lights Out, written to be fast, and sharing no code with gridmin.
//! Both pack 64 bits to a word and use the widest vector instructions that the processor has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// A board or its presses, row by row.
pub type Cells = Vec<Vec<bool>>;

fn pack(bits: impl Iterator<Item = bool>) -> Vec<u64> {
    let bits: Vec<_> = bits.collect();
    bits.chunks(64).map(|word| word.iter().rev().fold(0, |word, &bit| word << 1 | u64::from(bit))).collect()
}

fn bit(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

#[inline(always)]
fn xor(sum: &mut [u64], other: &[u64]) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum ^= other);
}

/// The first rows of one solution and of a basis of the quiet patterns.
pub struct FirstRows {
    pub solution: Vec<bool>,
    pub quiet: Vec<Vec<bool>>,
}

/// Chases a solvable board with the first row as unknowns, and solves for them by Gauss–Jordan elimination.
pub fn eliminate(lit: &Cells) -> FirstRows {
    dispatch!(Level::new(), _ => solve_equations(chase_unknowns(lit)))
}

/// One equation for each column: the unknowns' coefficients, then the constant.
#[inline(always)]
fn chase_unknowns(lit: &Cells) -> Vec<Vec<u64>> {
    let cols = lit[0].len();
    let mut above = vec![vec![0; cols / 64 + 1]; cols];
    let mut current = above.clone();
    for (col, press) in current.iter_mut().enumerate() {
        press[col / 64] = 1 << (col % 64);
    }
    for bulbs in lit {
        for (col, below) in above.iter_mut().enumerate() {
            for press in &current[col.saturating_sub(1)..cols.min(col + 2)] {
                xor(below, press);
            }
            below[cols / 64] ^= u64::from(bulbs[col]) << (cols % 64);
        }
        std::mem::swap(&mut above, &mut current);
    }
    current
}

#[inline(always)]
fn solve_equations(mut equations: Vec<Vec<u64>>) -> FirstRows {
    let cols = equations.len();
    let (mut pivots, mut free) = (Vec::new(), Vec::new());
    for col in 0..cols {
        let rank = pivots.len();
        let Some(found) = (rank..cols).find(|&row| bit(&equations[row], col)) else {
            free.push(col);
            continue;
        };
        equations.swap(rank, found);
        let pivot = equations[rank].clone();
        for (row, equation) in equations.iter_mut().enumerate() {
            if row != rank && bit(equation, col) {
                xor(&mut equation[col / 64..], &pivot[col / 64..]);
            }
        }
        pivots.push(col);
    }
    let first_row = |source: usize| {
        let mut row: Vec<_> = (0..cols).map(|col| col == source).collect();
        for (equation, &col) in equations.iter().zip(&pivots) {
            row[col] = bit(equation, source);
        }
        row
    };
    FirstRows { solution: first_row(cols), quiet: free.into_iter().map(first_row).collect() }
}

/// The presses that a first row forces.
pub fn chase(lit: &Cells, first: &[bool]) -> Cells {
    let mut presses = vec![first.to_vec()];
    for (row, bulbs) in lit[..lit.len() - 1].iter().enumerate() {
        presses.push((0..first.len()).map(|col| bulbs[col] ^ is_flipped(&presses, row, col)).collect());
    }
    presses
}

/// Whether an odd number of the presses reach this bulb.
pub fn is_flipped(presses: &Cells, row: usize, col: usize) -> bool {
    let pressed = |row: usize, col: usize| presses.get(row).and_then(|row| row.get(col)) == Some(&true);
    let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
    pressed(row, col) ^ pressed(up, col) ^ pressed(row + 1, col) ^ pressed(row, left) ^ pressed(row, col + 1)
}

/// Every solution of a board, ready to be walked.
pub struct Solutions {
    presses: Vec<u64>,
    quiet: Vec<Vec<u64>>,
}

impl Solutions {
    pub fn new(lit: &Cells) -> Self {
        let FirstRows { solution, quiet } = eliminate(lit);
        let dark = vec![vec![false; lit[0].len()]; lit.len()];
        let packed = |lit, first: &[bool]| pack(chase(lit, first).into_iter().flatten());
        Self {
            presses: packed(lit, &solution),
            quiet: quiet.iter().map(|first| packed(&dark, first)).collect(),
        }
    }

    /// The fewest presses. Each solution is one quiet pattern away from the last.
    pub fn fewest_by_gray_code(&self) -> u64 {
        dispatch!(Level::new(), simd => self.walk(simd))
    }

    #[inline(always)]
    fn walk<S: Simd>(&self, simd: S) -> u64 {
        let vectors = |words: &Vec<u64>| -> Vec<S::u64s> {
            let vector = |words: &[u64]| S::u64s::from_fn(simd, |lane| words.get(lane).copied().unwrap_or(0));
            words.chunks(S::u64s::LEN).map(vector).collect()
        };
        let (mut presses, quiet) =
            (vectors(&self.presses), self.quiet.iter().map(vectors).collect::<Vec<_>>());
        let mut fewest = self.presses.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        for step in 1_u64..1 << quiet.len() {
            let changes = &quiet[step.trailing_zeros() as usize][..presses.len()];
            let mut counts = S::u64s::splat(simd, 0);
            for (index, vector) in presses.iter_mut().enumerate() {
                *vector ^= changes[index];
                counts += vector.count_ones();
            }
            fewest = fewest.min(counts.reduce_sum());
        }
        fewest
    }
}
