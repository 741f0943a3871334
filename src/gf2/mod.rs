//! Linear algebra and polynomials over GF(2). Knows no grid.

mod bits;
mod carryless;
mod lightest;
mod poly;

pub(crate) use bits::{Bits, ones_of};
pub(crate) use lightest::{Lightest, lightest};
pub(crate) use poly::Poly;
