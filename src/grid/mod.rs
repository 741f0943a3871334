//! Rectangles of cells, and reading text into them. Rows and columns count from 0 in here.

mod bits;
mod dense;
mod digits;
mod shape;

pub(crate) use bits::{BitGrid, low_bits};
pub(crate) use dense::Grid;
pub(crate) use digits::Digits;
pub use shape::{Cell, Size};
