//! CSV as spreadsheets save it: any encoding, any delimiter, with titles and empty rows.

use crate::cameras::camera::quoted;
use crate::cameras::plan::check_camera_count;
use crate::cameras::sheet::{Column, Sheet, unescaped};
use crate::grid::text::decode_names;
use crate::words::counted;
use crate::{Error, Place};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
const MOST_COLUMNS: usize = 256;
const MOST_TITLE_LINES: usize = 100;
const MOST_BYTES: usize = 64 << 20;
const LONGEST_HEADER: usize = 1 << 16;

/// A sheet, and the text that it came from, so that an error can show its place.
pub(super) struct Table {
    pub sheet: Sheet,
    pub notes: Vec<String>,
    text: String,
    header_start: usize,
    row_starts: Vec<usize>,
}

impl Table {
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MOST_BYTES {
            return Err(Error::new(format!("the camera list is past the limit of {} MiB", MOST_BYTES >> 20))
                .with_help("delete the columns that are not needed, or split the plan into parts"));
        }
        let mut notes = Vec::new();
        let text = decode_names(bytes, &mut notes)?;
        let (header_start, delimiter) = find_header(&text)?;
        let sheet = Sheet { delimiter, needs_mark: text.as_bytes() != bytes, ..Sheet::empty() };
        let mut table = Self { sheet, notes, text, header_start, row_starts: Vec::new() };
        table.read_records()?;
        table.check_header()?;
        Ok(table)
    }

    /// The place of a row's field, or of the row if it has no such column.
    pub fn place(&self, row: usize, column: Column) -> Place {
        self.field_place(self.row_starts[row], self.sheet.find(column).unwrap_or(0))
    }

    fn field_place(&self, start: usize, field: usize) -> Place {
        let (mut offset, mut passed, mut quoted) = (start, 0, false);
        for &byte in &self.text.as_bytes()[start..] {
            if passed == field || (!quoted && matches!(byte, b'\n' | b'\r')) {
                break;
            }
            quoted ^= byte == b'"';
            passed += usize::from(!quoted && byte == self.sheet.delimiter);
            offset += 1;
        }
        Place::in_text(self.text.as_bytes(), offset)
    }

    fn read_records(&mut self) -> Result<(), Error> {
        let text = &self.text[self.header_start..];
        let mut skipped = Vec::new();
        for Record { start, end, mut fields } in records(text, self.sheet.delimiter) {
            let (raw, start) = (text[start..end].trim_end(), self.header_start + start);
            if raw.contains('\n') && raw.matches('"').count() % 2 == 1 {
                return Err(Error::new("a quotation mark in this row is never closed")
                    .at(self.field_place(start, 0))
                    .with_help("close it, or double it if it is part of the text"));
            }
            if self.sheet.header.is_empty() {
                // Spreadsheets pad a header with empty fields, and each would cost time in every row.
                while fields.len() > MOST_COLUMNS && fields.pop_if(|title| title.is_empty()).is_some() {}
                if fields.len() > MOST_COLUMNS {
                    return Err(Error::new(format!(
                        "the list has more than the limit of {MOST_COLUMNS} columns"
                    ))
                    .at(self.field_place(start, MOST_COLUMNS))
                    .with_help("delete the columns that are not about cameras"));
                }
                self.sheet.columns = columns(&fields);
                self.sheet.header = fields;
                continue;
            }
            let mut filled = (0..fields.len()).filter(|&at| !fields[at].is_empty());
            if let Some(extra) = filled.clone().find(|&at| at >= self.sheet.header.len()) {
                return Err(Error::new("this row has more fields than the header")
                    .at(self.field_place(start, extra))
                    .with_help("put quotes round a name or number that holds the delimiter"));
            }
            let Some(first) = filled.next() else { continue };
            let is_remark = raw.starts_with(['#', '`']) && filled.next().is_none();
            if is_remark || is_total(&fields[first]) || fields == self.sheet.header {
                skipped.push(start);
            } else {
                check_camera_count(self.row_starts.len() + 1)?;
                self.sheet.rows.push(fields);
                self.row_starts.push(start);
            }
        }
        if let Some(&first) = skipped.first() {
            let (lines, first) = (counted(skipped.len(), "line"), self.field_place(first, 0).line());
            self.notes
                .push(format!("skipped {lines} of comment, total or repeated header, from line {first} on"));
        }
        Ok(())
    }

    fn check_header(&mut self) -> Result<(), Error> {
        let Sheet { header, columns, .. } = &self.sheet;
        for (at, column) in columns.iter().enumerate() {
            if let Some(column) = column.filter(|&column| self.sheet.find(column) != Some(at)) {
                return Err(Error::new(format!("two columns are headed `{}`", column.title()))
                    .at(self.field_place(self.header_start, at))
                    .with_help("rename or delete one of them"));
            }
        }
        // A misspelt `range` would otherwise pass for no limit.
        let ignored =
            header.iter().zip(columns).filter(|(title, column)| column.is_none() && !title.is_empty());
        let ignored: Vec<String> = ignored.map(|(title, _)| quoted(title)).take(12).collect();
        if !ignored.is_empty() {
            self.notes.push(format!("columns that are not used: {}", ignored.join(", ")));
        }
        Ok(())
    }
}

/// Where the first line that names a position's columns starts, and its delimiter.
fn find_header(text: &str) -> Result<(usize, u8), Error> {
    let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let mut closest = (0, 0);
    for start in starts.take(MOST_TITLE_LINES).filter(|&start| !text[start..].starts_with(['\r', '\n'])) {
        let head = &text[start..text.floor_char_boundary(start + LONGEST_HEADER)];
        for delimiter in DELIMITERS {
            let Some(record) = records(head, delimiter).next() else { continue };
            let columns = columns(&record.fields);
            let has = |pair: [Column; 2]| pair.iter().all(|&column| columns.contains(&Some(column)));
            if has([Column::Row, Column::Col]) || has([Column::X, Column::Y]) {
                return Ok((start, delimiter));
            }
            let known = columns.iter().flatten().count();
            if known > closest.0 {
                closest = (known, start);
            }
        }
    }
    let error = match text.trim().is_empty() {
        true => Error::new("the camera list is empty"),
        false => Error::new("the camera list has no columns `row` and `col`, nor `x_m` and `y_m`")
            .at(Place::in_text(text.as_bytes(), closest.1)),
    };
    Err(error.with_help("start it with a header such as name,row,col,fov,range,heading"))
}

/// A spreadsheet's row of sums may well hold a position on the plan.
fn is_total(first_field: &str) -> bool {
    let word = first_field.trim_end_matches(':').to_lowercase();
    ["total", "totals", "grand total", "subtotal", "sum", "summe", "합계"].contains(&word.as_str())
}

fn columns(header: &[String]) -> Vec<Option<Column>> {
    let mut columns: Vec<_> = header.iter().map(|title| Column::titled(title)).collect();
    if !columns.contains(&Some(Column::Col))
        && let Some(at) = header.iter().position(|title| title.eq_ignore_ascii_case("column"))
    {
        columns[at] = Some(Column::Col);
    }
    columns
}

struct Record {
    start: usize,
    end: usize,
    fields: Vec<String>,
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    std::iter::from_fn(move || {
        let before = reader.position().byte() as usize;
        reader.read_record(&mut record).expect("rows of any length in valid UTF-8 always parse").then(|| {
            let blank_lines = text[before..].bytes().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
            let fields = record.iter().map(|field| unescaped(field.trim()).to_owned()).collect();
            Record { start: before + blank_lines, end: reader.position().byte() as usize, fields }
        })
    })
}
