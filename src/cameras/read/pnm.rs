//! What the decoder of PGM and its kin leaves unchecked. They can be plain text, as a grid is.

use std::ops::Range;

use crate::words::counted;
use crate::{Error, Place, Size};

/// Whether a width and a height follow the magic number, or the file ends first. `P2 level plan` is a title.
pub(super) fn is_one(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..])
        && words(bytes, 2).take(2).all(|word| bytes[word].iter().all(u8::is_ascii_digit))
}

/// A text bitmap looks just like a grid of floor and type-1 cameras under a title.
pub(super) fn note(image: &[u8]) -> Option<String> {
    let note = "the file starts with P1, and was read as a bitmap in which 1 is black; if that line is a title, delete it";
    image.starts_with(b"P1").then(|| note.into())
}

/// Refuses samples that are left over, or above the header's greatest value.
pub(super) fn check_samples(bytes: &[u8], size: Size) -> Result<(), Error> {
    let kind = bytes[1];
    let is_bitmap = matches!(kind, b'1' | b'4');
    let Some(last) = words(bytes, 2).nth(if is_bitmap { 1 } else { 2 }) else { return Ok(()) };
    let (start, most) = (last.end, value(&bytes[last]));
    let count = size.area() * if matches!(kind, b'3' | b'6') { 3 } else { 1 };
    let raw = bytes.get(start + 1..).unwrap_or_default();

    let help = "correct the header or export the image again; if the first line is a title, delete it";
    let left_over = || {
        Error::new(format!("there is more after the image's {}", counted(size.area(), "pixel")))
            .with_help(help)
    };
    let too_bright =
        || Error::new(format!("a sample is above the image's greatest value, {most}")).with_help(help);
    let at = |error: Error, offset| Err(error.at(Place::in_text(bytes, offset)));
    match kind {
        b'1' => words(bytes, start).flatten().nth(count).map_or(Ok(()), |extra| at(left_over(), extra)),
        b'2' | b'3' => words(bytes, start).enumerate().try_for_each(|(index, word)| match word {
            _ if index == count => at(left_over(), word.start),
            _ if value(&bytes[word.clone()]) > most => at(too_bright(), word.start),
            _ => Ok(()),
        }),
        b'4' if raw.trim_ascii_end().len() > size.rows * size.cols.div_ceil(8) => Err(left_over()),
        b'5' | b'6' if most < 255 && raw.iter().take(count).any(|&sample| u32::from(sample) > most) => {
            Err(too_bright())
        }
        _ => Ok(()),
    }
}

/// What is not a number counts as 0, and is left for the decoder to refuse.
fn value(word: &[u8]) -> u32 {
    let append = |value: u32, &byte: &u8| {
        Some(value.saturating_mul(10).saturating_add(char::from(byte).to_digit(10)?))
    };
    word.iter().try_fold(0, append).unwrap_or(0)
}

/// The words from `end` on, without comments.
fn words(bytes: &[u8], mut end: usize) -> impl Iterator<Item = Range<usize>> {
    let run = |from: usize, within: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|it| within(it)).count()
    };
    std::iter::from_fn(move || {
        let mut start = run(end, u8::is_ascii_whitespace);
        while *bytes.get(start)? == b'#' {
            start = run(run(start, |byte| !matches!(byte, b'\n' | b'\r')), u8::is_ascii_whitespace);
        }
        end = run(start, |&byte| !byte.is_ascii_whitespace() && byte != b'#');
        Some(start..end)
    })
}
