//! Writing to standard output and standard error. Nothing here panics on a closed pipe.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use crate::words::is_command;
use crate::{Note, Setting};
use clap::builder::styling::{AnsiColor, Style};

pub const STRONG: Style = Style::new().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Writes to standard output as it is, through a buffer: for answers, JSON and puzzles.
pub fn print(write: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)?;
    out.flush()
}

/// Writes JSON to standard output, and keeps that parseable by sending any prose to standard error.
pub fn print_json(prose: &[u8], write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let _ = anstream::stderr().write_all(prose);
    print(|out| write(out))
}

/// Writes text that may have colours to standard output. They are dropped off a terminal.
pub fn print_styled(text: &[u8]) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text)?;
    out.flush()
}

/// How many characters fit on a line of standard output.
pub fn columns() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(140, |(width, _)| width.0.into())
}

/// Tells the user something beside the answer, on standard error.
pub fn note(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{STRONG}note:{STRONG:#} {}", printable(&text.to_string()));
}

/// Users' text without the characters that would command a terminal or reorder its line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(is_command) { text.replace(is_command, "\u{FFFD}").into() } else { text.into() }
}

/// Passes on what the readers remarked.
pub fn print_notes(notes: &[Note]) {
    for remark in notes {
        let file = remark.file().map(|name| format!("{name}: ")).unwrap_or_default();
        note(format_args!("{file}{}{}", remark.text(), flags(remark.settings())));
    }
}

/// The library's settings as this command's flags, to follow a help or a note.
pub fn flags(settings: &[Setting]) -> String {
    let flag = |setting: &Setting| {
        let name = setting.name().replace('_', "-");
        match setting.value() {
            None => format!("--{name}"),
            Some(value) if value.chars().all(char::is_alphanumeric) => format!("--{name} {value}"),
            Some(value) => format!("--{name} '{}'", value.replace('\'', r"'\''")),
        }
    };
    match settings {
        [] => String::new(),
        _ => format!(" ({})", settings.iter().map(flag).collect::<Vec<_>>().join(", ")),
    }
}
