//! Linear algebra over GF(2), and the search for the lightest word of a coset. Knows no grid.
//!
//! [`lightest`] takes a basis that is written out. A caller whose basis is too large for that streams
//! its coordinates into a [`Tally`], and gives the [`Coset`] that comes out to [`narrow`].

mod anytime;
mod bits;
mod bracket;
mod carryless;
mod classes;
mod coset;
mod descent;
mod information_sets;
mod lightest;
mod linear;
mod plan;
mod poly;
mod region;
#[cfg(test)]
mod tests;
mod walsh;
mod workers;

pub(crate) use anytime::{narrow, rounds};
pub(crate) use bits::{Bits, ones_of};
pub(crate) use bracket::Bracket;
pub(crate) use coset::{Coset, Symmetry, Tally};
pub(crate) use lightest::lightest;
pub(crate) use plan::Plan;
pub(crate) use poly::Poly;
pub(crate) use workers::{Stopped, share};
