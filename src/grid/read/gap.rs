//! What may stand between cells.

use std::ops::Range;

use crate::grid::text::first_character;

/// How two cells are set apart. Of the characters in one gap, the greatest decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spacing {
    SideBySide,
    Spaces,
    Tab,
    Comma,
    Semicolon,
}

/// The spacing that a character makes, or `None` if it could be a cell.
#[inline]
pub(super) fn spacing_of(character: char) -> Option<Spacing> {
    match character {
        ' ' | '\n' | '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some(Spacing::Spaces),
        '\t' => Some(Spacing::Tab),
        ',' => Some(Spacing::Comma),
        ';' => Some(Spacing::Semicolon),
        // Quotes around cells, and the invisible characters that web pages and emoji carry.
        '"' | '\'' | '\u{200B}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => {
            Some(Spacing::SideBySide)
        }
        _ => None,
    }
}

/// A run of separators, which may be empty.
pub(super) struct Gap {
    pub end: usize,
    pub spacing: Spacing,
    /// Where a second comma, semicolon or tab closes a field with nothing in it.
    pub empty_field: Option<usize>,
}

impl Gap {
    #[inline]
    pub fn at(text: &[u8], start: usize) -> Self {
        let mut gap = Self { end: start, spacing: Spacing::SideBySide, empty_field: None };
        while let Some((character, length)) = first_character(&text[gap.end..]) {
            let in_crlf = character == '\r' && text.get(gap.end + 1) == Some(&b'\n');
            let Some(spacing) = spacing_of(if in_crlf { '\n' } else { character }) else { break };
            // A tab beside a comma is only alignment.
            if spacing.min(gap.spacing) >= Spacing::Comma
                || (spacing, gap.spacing) == (Spacing::Tab, Spacing::Tab)
            {
                gap.empty_field.get_or_insert(gap.end);
            }
            gap.spacing = gap.spacing.max(spacing);
            gap.end += length;
        }
        gap
    }
}

/// The unbroken runs of characters in a line.
pub(super) fn tokens(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = Gap::at(line, end).end;
        end = start;
        while let Some((_, length)) = first_character(&line[end..]).filter(|&(c, _)| spacing_of(c).is_none())
        {
            end += length;
        }
        (start < end).then_some(start..end)
    })
}

/// The spacing after a line's first token; `SideBySide` if it has no other.
pub(super) fn spacing_in(line: &[u8]) -> Spacing {
    let gap = tokens(line).next().map(|token| Gap::at(line, token.end));
    gap.filter(|gap| gap.end < line.len()).map_or(Spacing::SideBySide, |gap| gap.spacing)
}
