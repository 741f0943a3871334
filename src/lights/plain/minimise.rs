//! The fewest presses among all the solutions.

use super::{FirstRow, Outcome, chase, quiet_pattern};
use crate::gf2::{self, Bits};
use crate::grid::BitGrid;
use crate::search::Monitor;

pub(super) fn fewest_presses(lit: &BitGrid, equation: &FirstRow, first: Bits, monitor: &Monitor) -> Outcome {
    let size = lit.size();
    let flat = |grid: BitGrid| Bits::from_words(size.area(), grid.words().into());
    let basis: Vec<_> =
        (0..equation.nullity()).map(|index| flat(quiet_pattern(size, &equation.quiet_row(index)))).collect();
    let report = |value, bound| monitor.report(value, bound);
    let best = gf2::lightest(&flat(chase(lit, &first).presses), &basis, &[], monitor, &report);
    Outcome::Solved {
        presses: BitGrid::new(size, best.word.words().into()),
        value: best.weight,
        bound: best.bound,
    }
}
