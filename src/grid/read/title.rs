//! Telling a title from a row. Skipping a row by mistake would give a plausible wrong answer, so
//! any line in doubt counts as a row, and its typos are then errors.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::gap::{spacing_of, tokens};
use crate::grid::text::characters;

/// No title is longer, so a longer line need not be looked at.
pub(super) const LONGEST_TITLE: usize = 4096;

/// Whether the line opens or closes a Markdown code block.
pub(super) fn is_fence(line: &[u8], alphabet: &Alphabet) -> bool {
    match line.trim_ascii_start() {
        [mark @ (b'`' | b'~'), second, third, ..] => {
            mark == second && mark == third && alphabet.symbol(char::from(*mark)).is_none()
        }
        _ => false,
    }
}

/// Whether the line belongs to the grid on its own evidence: at least half of it is symbols, or it
/// is all digits, as a size is.
pub(super) fn is_grid_line(line: &[u8], alphabet: &Alphabet) -> bool {
    if line.len() > LONGEST_TITLE {
        return true;
    }
    let symbols = content(line).filter(|&character| alphabet.suggests_row(character)).count();
    2 * symbols >= content(line).count() || content(line).all(|character| character.is_ascii_digit())
}

/// Whether a line of mostly unknown characters could still be a row of this width. Only words
/// cannot: three or more different letters, not spread out as cells or mixed in among symbols.
pub(super) fn could_be_row(line: &[u8], width: usize, alphabet: &Alphabet) -> bool {
    let is_symbol = |character: char| alphabet.symbol(character).is_some();
    let mut letters: Vec<char> = content(line).filter(|&c| c.is_alphabetic() && !is_symbol(c)).collect();
    letters.sort_unstable();
    letters.dedup();
    let token_count = tokens(line).count();
    let among_symbols = token_count == 1 && content(line).any(|c| is_symbol(c) && !c.is_alphabetic());
    // A table's row in which a cell went wrong, as in `NaN,0,1`.
    let is_cell = |token: &Range<usize>| token.len() == 1 && is_symbol(char::from(line[token.start]));
    let is_table_row =
        line.iter().any(|byte| b",;\t".contains(byte)) && 2 * tokens(line).filter(is_cell).count() >= width;
    is_table_row && token_count == width
        || content(line).count() == width && (letters.len() < 3 || token_count == width || among_symbols)
}

/// The note for a title that runs from one line to another.
pub(crate) fn title_note(first: usize, last: usize) -> String {
    match first == last {
        true => format!("line {first} was skipped as a title"),
        false => format!("lines {first} to {last} were skipped as a title"),
    }
}

pub(super) fn content(line: &[u8]) -> impl Iterator<Item = char> {
    characters(line).filter(|&character| spacing_of(character).is_none())
}
