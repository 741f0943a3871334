//! A bound from classes of cells that each see only part of a code.
//!
//! No word weighs less than the sum of what each class weighs at its own least. On a plain board with a
//! prime number `p` of states, the cells with given remainders modulo `p` are such a class: the `p`-th
//! power of a press reaches only cells `p` apart, so a quiet pattern is quiet on each class alone.

use super::code::{Code, weight, word_count};
use super::sweep;
use crate::search::Monitor;

/// A lower bound on the code's weights, for about `effort`. Classes are joined as far as that allows.
pub(super) fn bound(code: &Code, effort: f64, monitor: &Monitor) -> u64 {
    let mut cells: Vec<u32> = (0..code.classes.len() as u32).collect();
    cells.sort_by_key(|&cell| code.classes[cell as usize]);
    let classes: Vec<&[u32]> =
        cells.chunk_by(|&a, &b| code.classes[a as usize] == code.classes[b as usize]).collect();
    if classes.len() as f64 * code.echelon_cost() > effort {
        return 0;
    }

    let affordable = |cells: &[u32]| {
        let seen = (!monitor.stopped()).then(|| code.in_echelon_on(cells))?;
        let cost = word_count(seen.orders()) * sweep::cost_per_word(code.modulus, cells.len());
        (cost <= effort * cells.len() as f64 / code.word.len() as f64).then_some(seen)
    };
    let (mut bound, mut classes) = (0, classes.into_iter().peekable());
    while let Some(first) = classes.next() {
        let mut group = first.to_vec();
        let Some(mut seen) = affordable(&group) else { continue };
        while let Some(larger) = classes.peek().and_then(|next| affordable(&[&group, *next].concat())) {
            group.extend(classes.next().unwrap_or_default());
            seen = larger;
        }
        if let (word, true) = sweep::lightest(&seen, monitor) {
            bound += weight(&word);
        }
    }
    bound
}
