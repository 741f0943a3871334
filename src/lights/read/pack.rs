//! Splitting a pack, as `generate` writes it in text or JSON, into its levels.

use serde::Deserialize;

use crate::grid::text::decode;
use crate::lights::game::{Board, Rules};
use crate::{Error, Place};

/// A pack shows what it is within this many bytes, so that a huge board is not read twice.
const OPENING: usize = 1024;

/// One level of a pack, not yet read.
pub(crate) struct Entry {
    /// The board as a file.
    pub text: String,
    /// The minimum that the pack gives, or -1 for no solution.
    pub minimum: Option<i64>,
    /// How many lines of the pack stand above the text, if it is a part of the pack as it is.
    lines_above: Option<usize>,
}

impl Entry {
    /// Reads the board of level `number`. Errors and notes count the pack's lines.
    pub fn board(&self, number: usize, rules: &Rules) -> Result<Board, Error> {
        match (Board::read_with(self.text.as_bytes(), rules), self.lines_above) {
            (Ok(board), _) if board.notes().is_empty() => Ok(board),
            (_, Some(lines)) => Board::read_with(("\n".repeat(lines) + &self.text).as_bytes(), rules),
            (board, None) => board.map_err(Error::without_place),
        }
        .map_err(|error| error.said_of(&format!("level {number}:")))
    }
}

/// The levels, or `None` if the text is no pack.
pub(crate) fn split(bytes: &[u8], rules: &Rules) -> Result<Option<Vec<Entry>>, Error> {
    // Without its zeros, UTF-16 shows its ASCII too.
    let opening: Vec<u8> = bytes.iter().take(OPENING).copied().filter(|&byte| byte != 0).collect();
    let opening = String::from_utf8_lossy(&opening).to_ascii_lowercase();
    if !opening.contains("level") && !opening.contains("\"board\"") {
        return Ok(None);
    }
    let text = decode(bytes)?;
    let text = String::from_utf8_lossy(&text);
    // A code fence goes, and its lines stay to be counted.
    let lines = text.split('\n').map(|line| if line.starts_with("```") { "" } else { line });
    let text = Vec::from_iter(lines).join("\n");
    let start = text.trim_start();
    let is_json = start.strip_prefix('[').unwrap_or(start).trim_start().starts_with('{')
        && opening.split("\"board\"").skip(1).any(|rest| rest.trim_start().starts_with(':'));
    if is_json { from_json(&text, rules).map(Some) } else { Ok(from_titles(&text)) }
}

/// A pack in text has at least two titles, and nothing above the first.
fn from_titles(text: &str) -> Option<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        match (after_title(line), entries.last_mut()) {
            (Some(rest), _) => {
                entries.push(Entry { text: String::new(), minimum: minimum(rest), lines_above: Some(number) })
            }
            (None, Some(entry)) => entry.text.push_str(line),
            (None, None) if line.trim().is_empty() => {}
            (None, None) => return None,
        }
    }
    (entries.len() > 1).then_some(entries)
}

/// What follows `Level 3:`, if the line is such a title.
fn after_title(line: &str) -> Option<&str> {
    let (word, rest) = line.trim().split_once(' ')?;
    let (number, rest) = rest.split_once(':').unwrap_or((rest, ""));
    (word.eq_ignore_ascii_case("level") && number.trim().parse::<u32>().is_ok()).then_some(rest.trim())
}

fn minimum(words: &str) -> Option<i64> {
    let (count, noun) = words.split_once(' ')?;
    match count {
        "no" => noun.starts_with("solution").then_some(-1),
        _ => count.replace(',', "").parse().ok().filter(|_| noun.starts_with("press")),
    }
}

/// A level, or the route's answer that holds them all.
#[derive(Deserialize)]
struct Json {
    board: Option<Vec<String>>,
    text: Option<String>,
    value: Option<i64>,
    status: Option<String>,
    levels: Option<Vec<Json>>,
}

fn from_json(text: &str, rules: &Rules) -> Result<Vec<Entry>, Error> {
    let objects: Result<Vec<Json>, _> = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text),
        false => serde_json::Deserializer::from_str(text).into_iter().collect(),
    };
    let help = r#"give each level as in {"board": ["010", "111"]}, and check that the pack is whole"#;
    let objects = objects.map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Error::new(format!("this is not a pack in JSON: {cause:.200}"))
            .at(Place::in_line(error.line().max(1), line.as_bytes(), error.column().saturating_sub(1)))
            .with_help(help)
    })?;
    let levels =
        objects.into_iter().flat_map(|mut object| object.levels.take().unwrap_or_else(|| vec![object]));
    let entry = |(level, number): (Json, usize)| {
        let text = level.text.or_else(|| as_text(&level.board?, rules));
        let text = text.ok_or_else(|| Error::new(format!("level {number} has no board")).with_help(help))?;
        let minimum = level.value.filter(|_| level.status.as_deref() != Some("stopped"));
        Ok(Entry { text, minimum, lines_above: None })
    };
    let entries: Vec<Entry> = levels.zip(1..).map(entry).collect::<Result<_, Error>>()?;
    if entries.is_empty() { Err(Error::new("the pack has no levels").with_help(help)) } else { Ok(entries) }
}

/// Squares get their size, so that no row can be taken for one.
fn as_text(rows: &[String], rules: &Rules) -> Option<String> {
    let size = format!("{} {}\n", rows.len(), rows.first()?.chars().count());
    Some(if rules.is_hex() { String::new() } else { size } + &rows.join("\n"))
}
