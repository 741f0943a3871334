//! The engine against the rules of the game, applied one cell at a time.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::Search;

fn replay(presses: &BitGrid) -> BitGrid {
    let size = presses.size();
    BitGrid::from_fn(size, |cell| {
        let plus = [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0)];
        let reach = plus.into_iter().filter_map(|(down, right)| size.step(cell, down, right));
        reach.filter(|&button| presses.get(button)).count() % 2 == 1
    })
}

/// Solves, and checks the presses or the witness by replay. Gives the value and the bound.
fn checked(lit: &BitGrid, search: &Search) -> Option<(u64, u64)> {
    match solve(lit, &search.start()) {
        Outcome::Solved { presses, value, bound } => {
            assert!(replay(&presses) == *lit, "wrong presses at {}", lit.size());
            assert!(value == presses.count_ones() && bound <= value);
            Some((value, bound))
        }
        Outcome::Unsolvable { witness } => {
            assert_eq!(replay(&witness).count_ones(), 0);
            assert_eq!(lit.size().cells().filter(|&cell| lit.get(cell) && witness.get(cell)).count() % 2, 1);
            None
        }
    }
}

fn awkward_sizes() -> impl Iterator<Item = Size> {
    let small = (1..12).flat_map(|rows| (1..12).map(move |cols| (rows, cols)));
    let thin = [1, 2, 3, 5, 7, 21, 22, 32, 33].into_iter().flat_map(|side| [(side, 1031), (1079, side)]);
    let around_a_word = [(63, 65), (64, 66), (65, 128), (129, 67), (134, 134)];
    small.chain(thin).chain(around_a_word).map(|(rows, cols)| Size::new(rows, cols))
}

#[test]
fn every_board_gets_presses_or_a_witness() {
    let mut rng = Pcg64::seed_from_u64(1);
    let at_once = Search::new().time_limit(std::time::Duration::ZERO);
    for size in awkward_sizes() {
        let random = BitGrid::from_fn(size, |_| rng.random());
        assert!(effect(&random) == replay(&random), "wrong effect at {size}");
        assert!(checked(&effect(&random), &at_once).is_some());
        assert!(checked(&random, &at_once).is_some() || nullity(size) > 0);
    }
}

#[test]
fn quiet_patterns_change_nothing() {
    for size in awkward_sizes() {
        let patterns: Vec<_> = quiet_patterns(size).collect();
        assert_eq!(patterns.len(), nullity(size));
        assert!(patterns.iter().all(|quiet| quiet.count_ones() > 0 && replay(quiet).count_ones() == 0));
    }
}

/// OEIS A159257.
#[test]
fn nullities_are_the_published_ones() {
    let published = [
        (3, 0),
        (4, 4),
        (5, 2),
        (30, 20),
        (79, 64),
        (95, 62),
        (191, 126),
        (256, 144),
        (24_999, 32),
        (25_000, 0),
    ];
    for (side, expected) in published {
        assert_eq!(nullity(Size::new(side, side)), expected);
    }
}
