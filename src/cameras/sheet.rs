//! The camera list as a table of text: its columns, and how it is written back.

use std::io::{self, Write};

/// The columns that mean something. Others are carried along.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    Row,
    Col,
    X,
    Y,
    Type,
    Fov,
    Range,
    RangeInMetres,
    Headings,
    Heading,
    Locked,
}

impl Column {
    const TITLES: [(Self, &str); 12] = [
        (Self::Name, "name"),
        (Self::Row, "row"),
        (Self::Col, "col"),
        (Self::X, "x_m"),
        (Self::Y, "y_m"),
        (Self::Type, "type"),
        (Self::Fov, "fov"),
        (Self::Range, "range"),
        (Self::RangeInMetres, "range_m"),
        (Self::Headings, "headings"),
        (Self::Heading, "heading"),
        (Self::Locked, "locked"),
    ];

    pub fn title(self) -> &'static str {
        Self::TITLES[self as usize].1
    }

    /// Case, spaces and punctuation do not matter, so `Range (m)` is `range_m`.
    pub fn titled(title: &str) -> Option<Self> {
        let letters = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        let title = letters(title);
        let title =
            ["deg", "degrees", "px"].iter().find_map(|unit| title.strip_suffix(unit)).unwrap_or(&title);
        Self::TITLES.iter().find(|(_, known)| letters(known) == title).map(|&(column, _)| column)
    }
}

/// Rows of text under a header, and the conventions of the file that they came from.
#[derive(Debug, Clone)]
pub(super) struct Sheet {
    pub header: Vec<String>,
    /// What each column means.
    pub columns: Vec<Option<Column>>,
    /// A row may be shorter than the header.
    pub rows: Vec<Vec<String>>,
    pub delimiter: u8,
    pub decimal_mark: char,
    /// Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    pub needs_mark: bool,
}

impl Sheet {
    pub fn empty() -> Self {
        let (header, columns, rows) = Default::default();
        Self { header, columns, rows, delimiter: b',', decimal_mark: '.', needs_mark: false }
    }

    pub fn find(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|&known| known == Some(column))
    }

    /// The text in a column of a row, unless it is blank.
    pub fn get(&self, row: usize, column: Column) -> Option<&str> {
        self.rows[row].get(self.find(column)?).map(String::as_str).filter(|text| !text.is_empty())
    }

    /// Where a column is, once it has been added at the right if it was missing.
    pub fn add(&mut self, column: Column) -> usize {
        self.find(column).unwrap_or_else(|| {
            self.header.push(column.title().into());
            self.columns.push(Some(column));
            self.columns.len() - 1
        })
    }

    pub fn set(&mut self, row: usize, column: Column, text: String) {
        let at = self.add(column);
        self.rows[row].resize(self.columns.len(), String::new());
        self.rows[row][at] = text;
    }

    pub fn set_number(&mut self, row: usize, column: Column, number: f64) {
        self.set(row, column, number.to_string().replace('.', &self.decimal_mark.to_string()));
    }

    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        if self.needs_mark {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        let mut line = Vec::new();
        let mut out = io::BufWriter::new(out);
        for row in [&self.header].into_iter().chain(&self.rows) {
            line.clear();
            for (at, &column) in self.columns.iter().enumerate() {
                let text = row.get(at).map_or("", String::as_str);
                let is_number =
                    column != Some(Column::Name) && text.replace(',', ".").parse().is_ok_and(f64::is_finite);
                push_field(&mut line, text, looks_like_formula(text) && !is_number);
                line.push(if at + 1 == self.columns.len() { b'\n' } else { self.delimiter });
            }
            out.write_all(&line)?;
        }
        out.flush()
    }
}

/// Quotes a field that holds any of the usual delimiters, since a spreadsheet may split at another.
fn push_field(line: &mut Vec<u8>, text: &str, disarm: bool) {
    let apostrophe = if disarm { "'" } else { "" };
    let field = match text.contains([',', ';', '\t', '|', '"', '\n', '\r']) {
        true => format!("\"{apostrophe}{}\"", text.replace('"', "\"\"")),
        false => format!("{apostrophe}{text}"),
    };
    line.extend_from_slice(field.as_bytes());
}

/// Such text is written behind one more apostrophe, which makes a spreadsheet show it and not run it.
fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Undoes the apostrophe that writing puts before a formula.
pub(super) fn unescaped(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(text)
}
