//! A file's bytes as text that the readers can walk.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::Error;

/// The bytes past a file's ASCII start from which its encoding is told. All of them would take seconds.
const SAMPLE: usize = 1 << 15;

/// A file of symbols, such as a grid. All code pages agree on those, so only a file with a byte-order mark
/// is decoded, and one of a gigabyte is not touched.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    refuse_binary(bytes)?;
    Ok(with_line_feeds(if Encoding::for_bom(bytes).is_some() {
        bytes_of(UTF_8.decode(bytes).0)
    } else {
        bytes.into()
    }))
}

/// A file whose words matter, decoded as a browser would: by its byte-order mark, or else by chardetng's guess.
pub(crate) fn decode_names(bytes: &[u8], notes: &mut Vec<String>) -> Result<String, Error> {
    refuse_binary(bytes)?;
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let (text, encoding, is_malformed) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if is_malformed {
        return Err(Error::new("the file is in no known encoding").with_help("save it as UTF-8"));
    }
    if encoding.output_encoding() != UTF_8 {
        notes.push(format!(
            "the file was read as {}; if its names look wrong, save it as UTF-8",
            encoding.name()
        ));
    }
    Ok(String::from_utf8(with_line_feeds(bytes_of(text)).into_owned()).expect("only CR was changed"))
}

fn bytes_of(text: Cow<'_, str>) -> Cow<'_, [u8]> {
    match text {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    }
}

/// A zip archive, or the compound file of Office before 2007.
pub(crate) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

fn refuse_binary(bytes: &[u8]) -> Result<(), Error> {
    if is_archive(bytes) {
        return Err(Error::new("the file is a workbook or a document, not plain text")
            .with_help("choose Save As, and then CSV UTF-8 or plain text"));
    }
    if Encoding::for_bom(bytes).is_none() && bytes.iter().take(4).any(|&byte| byte == 0) {
        return Err(Error::new("the file is not text, or is UTF-16 with no byte-order mark")
            .with_help("save it as UTF-8"));
    }
    Ok(())
}

/// Ends lines with LF if they end with CR alone, as in Excel's "CSV (Macintosh)".
fn with_line_feeds(mut text: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    if lines_end_with_cr(&text) {
        for at in 0..text.len() {
            if text[at] == b'\r' && text.get(at + 1) != Some(&b'\n') {
                text.to_mut()[at] = b'\n';
            }
        }
    }
    text
}

fn lines_end_with_cr(text: &[u8]) -> bool {
    let first_break = memchr::memchr2(b'\r', b'\n', text);
    first_break.is_some_and(|at| text[at..].iter().find(|&&byte| byte != b'\r') != Some(&b'\n'))
}

/// The first character of `text` and its length. A byte that is not UTF-8 is read as Latin-1.
#[inline]
pub(super) fn first_character(text: &[u8]) -> Option<(char, usize)> {
    let &first = text.first()?;
    if first.is_ascii() {
        return Some((first.into(), 1));
    }
    let valid = text[..text.len().min(4)].utf8_chunks().next()?.valid();
    Some(valid.chars().next().map_or((first.into(), 1), |character| (character, character.len_utf8())))
}

/// Each character of `text`, as [`first_character`] reads them.
pub(super) fn characters(mut text: &[u8]) -> impl Iterator<Item = char> + Clone {
    std::iter::from_fn(move || {
        let (character, length) = first_character(text)?;
        text = &text[length..];
        Some(character)
    })
}
