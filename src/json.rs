//! JSON that is safe to print.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

/// Writes compact JSON with every control character escaped. JSON itself allows U+007F to U+009F, but
/// a terminal takes some of them for commands.
pub(crate) fn write(out: impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Printable))?)
}

struct Printable;

impl Formatter for Printable {
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, mut text: &str) -> io::Result<()> {
        while let Some((at, control)) = text.char_indices().find(|(_, letter)| letter.is_control()) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(control))?;
            text = &text[at + control.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}
