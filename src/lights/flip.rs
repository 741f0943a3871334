//! Game IDs of Simon Tatham's Flip: `WxH:MATRIX,GRID`.
//!
//! Both fields are hex, high bit first, each padded at its end. Matrix bit `i*W*H + j` says that button
//! `i` flips light `j`, and a grid bit of 1 needs flipping.

use std::io;
use std::ops::Range;

use crate::grid::BitGrid;
use crate::lists::Lists;
use crate::{Error, Place, Size};

/// An ID grows with the square of its board; this one is 25 MB long.
const MOST_CELLS: usize = 10_000;
/// An ID is looked for this far into the text, so that a huge grid is not read twice.
const OPENING: usize = 1024;
const COPY_AGAIN: &str = "copy the whole game ID again, from Flip's \"Specific…\" or \"Game ID\" box";

pub(super) struct Game {
    pub lit: BitGrid,
    /// For each button, the cells that it flips.
    pub cells: Lists,
    pub notes: Vec<String>,
}

/// Reads the game, or gives `None` if the text is not meant as a game ID.
pub(super) fn read(text: &[u8]) -> Result<Option<Game>, Error> {
    let Some((id, size, colon)) = find(text) else { return Ok(None) };
    let refuse =
        |offset, message: String, help| Error::new(message).at(Place::in_text(text, offset)).with_help(help);
    if text[colon] != b':' {
        return Err(refuse(colon, "this is a random seed of Flip, not a game ID".into(), COPY_AGAIN));
    }
    let area = size.area();
    if !(1..=MOST_CELLS).contains(&area) {
        let message = format!("a Flip game must have from 1 to {MOST_CELLS} cells");
        return Err(refuse(id.start, message, "check the size at the start of the ID"));
    }

    let comma = memchr::memchr(b',', &text[colon..id.end]).map_or(id.end, |at| colon + at);
    let matrix = field(text, colon + 1..comma, area * area, "matrix")?;
    let grid = field(text, id.end.min(comma + 1)..id.end, area, "grid")?;
    if let Some(extra) = text[id.end..].iter().position(|byte| !is_padding(byte)) {
        return Err(refuse(
            id.end + extra,
            "there is more after the Flip game ID".into(),
            "give one game a file",
        ));
    }

    let mut cells = Lists::default();
    for button in 0..area {
        cells.push_indices((0..area).filter(|light| matrix(button * area + light)));
    }
    let line_start = memchr::memrchr2(b'\n', b'\r', &text[..id.start]).unwrap_or(0);
    let has_title = !text[..line_start].iter().all(is_padding);
    let notes = has_title.then(|| "skipped the title above the Flip game ID".to_owned());
    Ok(Some(Game {
        lit: BitGrid::from_fn(size, |cell| grid(size.index(cell))),
        cells,
        notes: notes.into_iter().collect(),
    }))
}

/// Blank space, and the code fence or quotes that a paste brings along.
fn is_padding(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || b"`\"".contains(byte)
}

/// The ID's extent, its size, and where the `:` after the size is (or the `#` of a seed).
fn find(text: &[u8]) -> Option<(Range<usize>, Size, usize)> {
    let line_starts = memchr::memchr2_iter(b'\n', b'\r', &text[..text.len().min(OPENING)]).map(|at| at + 1);
    std::iter::once(0).chain(line_starts).find_map(|line| {
        let start = line + text[line..].iter().take(OPENING).position(|byte| !is_padding(byte))?;
        let link = link_length(&text[start..]);
        let start = start + link.unwrap_or(0);
        // In a link, a seed's `#` is `%23`.
        let marks: &[u8] = if link.is_some() { b":#%" } else { b":#" };
        let mark = start + text[start..].iter().take(24).position(|byte| marks.contains(byte))?;
        let (width, height) = str::from_utf8(&text[start..mark]).ok()?.split_once(['x', 'X'])?;
        let size = Size::new(height.trim_end_matches(['c', 'r']).parse().ok()?, width.parse().ok()?);
        let end = text[mark..].iter().position(is_padding).map_or(text.len(), |at| mark + at);
        // `5x5: easy` or a link above a grid is that grid's title.
        let body = &text[mark + 1..end];
        let looks_like_id = link.is_none() && text[mark] == b':' && (body.len() > 16 || body.contains(&b','));
        (looks_like_id || text[end..].iter().all(is_padding)).then_some((start..end, size, mark))
    })
}

/// How far the text is the address of Flip's web page, up to the `#` that a game follows.
fn link_length(text: &[u8]) -> Option<usize> {
    let hash = text.iter().take(OPENING).position(|byte| *byte == b'#' || is_padding(byte))?;
    text[..=hash].ends_with(b"flip.html#").then_some(hash + 1)
}

/// Checks that `span` is the hex for `bits` bits, and gives a way to look them up.
fn field(text: &[u8], span: Range<usize>, bits: usize, name: &str) -> Result<impl Fn(usize) -> bool, Error> {
    let (hex, wanted) = (&text[span.clone()], bits.div_ceil(4));
    let refuse =
        |at, message| Error::new(message).at(Place::in_text(text, span.start + at)).with_help(COPY_AGAIN);
    if let Some(at) = hex.iter().position(|byte| !byte.is_ascii_hexdigit()) {
        return Err(refuse(at, format!("the Flip ID's {name} has a character that is not a hex digit")));
    }
    if hex.len() != wanted {
        let fault = if hex.len() < wanted { "cut off" } else { "too long" };
        let counts = format!("its {name} has {} hex digits, and this size needs {wanted}", hex.len());
        return Err(refuse(hex.len().min(wanted), format!("the Flip ID is {fault}: {counts}")));
    }
    Ok(move |bit: usize| char::from(hex[bit / 4]).to_digit(16).is_some_and(|four| four << (bit % 4) & 8 != 0))
}

pub(super) fn write(mut out: impl io::Write, lit: &BitGrid, cells: &Lists) -> io::Result<()> {
    let (size, area) = (lit.size(), lit.size().area());
    let flips = cells
        .iter()
        .enumerate()
        .flat_map(|(button, lights)| lights.iter().map(move |&light| button * area + light as usize));
    let on = (0..area).filter(|&index| lit.get(size.cell(index)));
    writeln!(out, "{}x{}:{},{}", size.cols, size.rows, hex(area * area, flips), hex(area, on))
}

fn hex(bits: usize, set: impl Iterator<Item = usize>) -> String {
    let mut fours = vec![0; bits.div_ceil(4)];
    set.for_each(|bit| fours[bit / 4] |= 8 >> (bit % 4));
    fours.into_iter().filter_map(|four| char::from_digit(four, 16)).collect()
}
