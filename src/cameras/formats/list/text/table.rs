//! Lists as spreadsheets save them: any encoding, any delimiter, with titles and empty rows.

use std::cell::Cell;
use std::rc::Rc;

use super::aside::{Aside, Skipped};
use super::header::Header;
use super::layout::{Layout, is_tentative};
use super::limits::{LONGEST_LINE, MOST_BYTES, MOST_COLUMNS, too_large, too_many_columns};
use super::line::Line;
use super::records::{Record, close_quote, is_open, records};
use super::sheet::Sheet;
use super::totals;
use crate::cameras::formats::values::number::Number;
use crate::cameras::model::Property;
use crate::grid::text::{decode_names, is_archive};
use crate::{Error, Note, Place};

/// A sheet, and the text that it came from, so that an error can show its place.
pub(crate) struct Table {
    pub sheet: Sheet,
    pub layout: Layout,
    pub notes: Vec<Note>,
    text: Rc<str>,
    header_start: usize,
    row_starts: Vec<usize>,
    /// The last offset whose line was asked for, and that line. Rows are asked about in order.
    counted: Cell<(usize, usize)>,
}

impl Table {
    pub fn read(bytes: &[u8], layout: Layout) -> Result<Self, Error> {
        if bytes.len() > MOST_BYTES {
            return Err(too_large(layout));
        }
        let mut notes = Vec::new();
        let text: Rc<str> = match bytes {
            #[cfg(feature = "workbooks")]
            _ if is_archive(bytes) => super::workbook::to_csv(bytes, layout, &mut notes)?.into(),
            #[cfg(not(feature = "workbooks"))]
            _ if is_archive(bytes) => {
                let error = Error::new("this build cannot read workbooks").with_help("save it as CSV UTF-8");
                return Err(error.of_kind("unsupported"));
            }
            _ => decode_names(bytes, &mut notes)?.into(),
        };
        let Header { start: header_start, delimiter, .. } = Header::find(&text, layout)?;
        let sheet =
            Sheet { delimiter, needs_mark: text.as_bytes() != bytes, is_own: false, ..Sheet::empty() };
        let notes = notes.into_iter().map(Note::from).collect();
        let mut table = Self {
            sheet,
            layout,
            notes,
            text: text.clone(),
            header_start,
            row_starts: Vec::new(),
            counted: Cell::new((0, 1)),
        };
        table.check_lengths()?;

        let mut skipped = Skipped::default();
        let mut below = records(&text, header_start, delimiter);
        let width = table.read_header(below.next().expect("the header was found there"))?;
        table.read_titles(&text[..header_start], &mut skipped)?;
        table.read_rows(below, &mut skipped)?;
        table.set_sums_aside(&mut skipped)?;
        let skipped = skipped.notes(|at| table.line_at(at));
        table.notes.extend(skipped.into_iter().map(Note::from));
        table.check_widths(width)?;
        table.note_hash();
        table.check_header()?;
        Ok(table)
    }

    /// Puts an error at a row's field, or at the row if it has no such column.
    pub fn blame(&self, error: Error, row: usize, column: Property) -> Error {
        let field = self.sheet.source(row, column).or_else(|| self.sheet.find(column));
        match self.row_starts.get(row) {
            Some(&start) => error.at(self.field_place(start, field.map_or(0, |(at, _)| at))),
            None => error,
        }
    }

    pub fn line(&self, row: usize) -> usize {
        self.line_at(self.row_starts[row])
    }

    fn line_at(&self, offset: usize) -> usize {
        let (from, line) = Some(self.counted.get()).filter(|&(from, _)| from <= offset).unwrap_or((0, 1));
        let line = line + memchr::memchr_iter(b'\n', &self.text.as_bytes()[from..offset]).count();
        self.counted.set((offset, line));
        line
    }

    /// A row's fields take many times the memory of its text.
    fn check_lengths(&self) -> Result<(), Error> {
        let Some(at) = self.text.split('\n').position(|line| line.len() > LONGEST_LINE) else {
            return Ok(());
        };
        let error = Error::new(format!("line {} is past the limit of {} MiB", at + 1, LONGEST_LINE >> 20));
        Err(error.with_help("delete the columns that are not needed").of_kind("limit"))
    }

    fn field_place(&self, start: usize, field: usize) -> Place {
        let text = self.text.as_bytes();
        let (mut offset, mut passed, mut quoted, mut first) = (start, 0, false, start);
        for &byte in &text[start..] {
            if passed == field || (!quoted && matches!(byte, b'\n' | b'\r')) {
                break;
            }
            // The inches of `9'6"` open nothing.
            quoted ^= byte == b'"' && text[first] == b'"';
            offset += 1;
            if !quoted && byte == self.sheet.delimiter {
                (passed, first) = (passed + 1, offset);
            }
        }
        let line_start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |at| at + 1);
        let line_end = memchr::memchr2(b'\n', b'\r', &text[offset..]).map_or(text.len(), |at| offset + at);
        Place::in_line(self.line_at(offset), &text[line_start..line_end], offset - line_start)
    }

    /// Returns how many fields it was written with.
    fn read_header(&mut self, record: Record<'_>) -> Result<usize, Error> {
        self.check_quotes(&record)?;
        let (width, mut titles) =
            (record.fields.width(), Vec::from_iter(record.fields.iter().map(String::from)));
        // Spreadsheets pad a header with empty fields, and each would cost time in every row.
        while titles.len() > MOST_COLUMNS && titles.pop_if(|title| title.is_empty()).is_some() {}
        if titles.len() > MOST_COLUMNS {
            return Err(too_many_columns().at(self.field_place(record.start, MOST_COLUMNS)));
        }
        self.sheet.columns = self.layout.meanings(&titles);
        self.sheet.header = titles;
        Ok(width)
    }

    /// Takes each line alone, since a title's quotation marks need not pair.
    fn read_titles(&mut self, above: &str, skipped: &mut Skipped) -> Result<(), Error> {
        let mut end = 0;
        for line in above.split_inclusive('\n') {
            end += line.len();
            let records = records(&above[..end], end - line.len(), self.sheet.delimiter);
            for record in records.filter(|record| !is_empty(record)) {
                let aside = Aside::of(&record);
                if aside.is_none() && self.could_be_row(&Vec::from_iter(record.fields.iter())) {
                    let noun = self.layout.noun();
                    return Err(Error::new(format!(
                        "this line reads as a {noun}, but stands above the header"
                    ))
                    .at(self.field_place(record.start, 0))
                    .with_help(
                        "move the header to the top; if the line is a title, start it with # and a space",
                    ));
                }
                skipped.add(aside.unwrap_or(Aside::Title), &record);
                self.sheet.asides.push((0, record.text.into()));
            }
        }
        Ok(())
    }

    fn read_rows<'a>(
        &mut self,
        records: impl Iterator<Item = Record<'a>>,
        skipped: &mut Skipped,
    ) -> Result<(), Error> {
        for record in records.filter(|record| !is_empty(record)) {
            self.check_quotes(&record)?;
            if record.fields.iter().eq(&self.sheet.header) {
                skipped.add(Aside::RepeatedHeader, &record);
            } else if let Some(aside) = Aside::of(&record) {
                let is_doubtful = aside == Aside::Comment && self.could_be_row(&self.split(record.text));
                skipped.add(if is_doubtful { Aside::CommentedCamera } else { aside }, &record);
                self.sheet.asides.push((1 + self.sheet.rows.len(), record.text.into()));
            } else {
                let mut extra = self.sheet.header.len()..record.fields.width();
                if let Some(at) = extra.find(|&at| !record.fields.get(at).is_empty()) {
                    return Err(self.too_wide(record.start, at));
                }
                self.layout.check_count(self.row_starts.len() + 1)?;
                self.sheet.rows.push(record.fields);
                self.row_starts.push(record.start);
            }
        }
        if let Some((1.., last)) = self.sheet.asides.last_mut() {
            close_quote(last, self.sheet.delimiter);
        }
        Ok(())
    }

    /// The row is written back as a comment, since new headings would spoil its sums.
    fn set_sums_aside(&mut self, skipped: &mut Skipped) -> Result<(), Error> {
        if let Some(start) = self.row_starts.pop_if(|_| totals::ends_with_sums(&self.sheet)) {
            // The sums of only two rows may be chance, as with lenses of 90°, 90° and 180°.
            let name = self.sheet.get(2, Property::Name).filter(|_| self.row_starts.len() == 2);
            if name.is_some_and(|name| !name.is_empty()) {
                return Err(Error::new(
                    "this row has a name, but each of its numbers is the sum of those above",
                )
                .at(self.field_place(start, 0))
                .with_help("if it is a total, name it Total; if not, move it up"));
            }
            self.sheet.rows.pop();
            let record = records(&self.text, start, self.sheet.delimiter).next().expect("it was read there");
            skipped.add(Aside::Sums, &record);
            let above = 1 + self.sheet.rows.len();
            let at = self.sheet.asides.partition_point(|aside| aside.0 <= above);
            self.sheet.asides[at..].iter_mut().for_each(|aside| aside.0 = above);
            self.sheet.asides.insert(at, (above, format!("# {}", record.text.replace(['\r', '\n'], " "))));
        }
        Ok(())
    }

    /// A line's fields, whatever quotation marks it has.
    fn split<'a>(&self, line: &'a str) -> Vec<&'a str> {
        line.split(char::from(self.sheet.delimiter)).collect()
    }

    /// Numbers in the columns that a header needs, and for a camera something more that only it has.
    fn could_be_row(&self, fields: &[&str]) -> bool {
        let text = |column| fields.get(self.sheet.find(column)?.0).map(|field| field.trim());
        let is_number = |column: Property| {
            text(column).and_then(|text| Number::read(text, column.entry().measure)).is_some()
        };
        let is_filled = |column| text(column).is_some_and(|text| !text.is_empty());
        self.layout.is_header(is_number)
            && (self.layout != Layout::Cameras
                || [Property::Type, Property::Fov, Property::Range, Property::Heading]
                    .into_iter()
                    .any(is_filled))
    }

    /// One unclosed quotation mark runs to the end of the list, and two swallow the rows between them.
    fn check_quotes(&self, record: &Record<'_>) -> Result<(), Error> {
        let is_row = |line: &str| {
            let fields = self.split(line);
            let numbers = fields.iter().filter(|field| Number::is_one(field.trim()));
            self.could_be_row(&fields) || (fields.len() >= self.sheet.header.len() && numbers.count() >= 3)
        };
        let holds_row = |field: &str| field.contains('\n') && field.lines().any(is_row);
        // A spreadsheet ends a field at its closing mark, whatever the lines inside it hold.
        let runs_on = |after: &str| {
            after.trim_start_matches(' ').bytes().next().is_some_and(|next| next != self.sheet.delimiter)
        };
        let is_ill_formed = || record.text.split('"').skip(2).step_by(2).any(runs_on);
        if record.text.contains('\n')
            && (is_open(record.text, self.sheet.delimiter)
                || is_ill_formed() && record.fields.iter().any(holds_row))
        {
            return Err(Error::new("a quotation mark in this row is never closed")
                .at(self.field_place(record.start, 0))
                .with_help("close it, or double it if it is part of the text"));
        }
        Ok(())
    }

    /// A comma in a number shifts the rest of its row, and only blanks may come out at the end.
    fn check_widths(&mut self, width: usize) -> Result<(), Error> {
        let rows = &self.sheet.rows;
        let Some(wide) = rows.iter().position(|row| row.width() > width) else { return Ok(()) };
        if self.sheet.delimiter == b',' && rows.iter().any(|row| row.width() == width) {
            return Err(self.too_wide(self.row_starts[wide], width));
        }
        let line = self.line(wide);
        self.notes.push(format!(
            "line {line} has more fields than the header; check that no name or number holds the delimiter"
        ).into());
        Ok(())
    }

    fn too_wide(&self, start: usize, field: usize) -> Error {
        Error::new("this row has more fields than the header").at(self.field_place(start, field)).with_help(
            "put quotes round a name or number that holds the delimiter, or delete the extra field",
        )
    }

    /// `#Lobby` may be a camera that was meant to be commented out. `#1` is not.
    fn note_hash(&mut self) {
        let is_doubtful = |row: &Line| {
            let rest = row.iter().find(|field| !field.is_empty()).and_then(|first| first.strip_prefix('#'));
            rest.is_some_and(|rest| !rest.starts_with(|first: char| first.is_ascii_digit()))
        };
        if let Some(row) = self.sheet.rows.iter().position(is_doubtful) {
            let line = self.line(row);
            self.notes.push(
                format!(
                    "line {line} starts with #, and was read as a camera; a comment starts with # and a space"
                )
                .into(),
            );
        }
    }

    fn check_header(&self) -> Result<(), Error> {
        let columns = &self.sheet.columns;
        for (at, &meaning) in columns.iter().enumerate() {
            if let Some(twin) = meaning.filter(|&it| !is_tentative(it) && columns[..at].contains(&meaning)) {
                return Err(Error::new(format!("two columns are headed `{}`", twin.title()))
                    .at(self.field_place(self.header_start, at))
                    .with_help("rename or delete one of them"));
            }
        }
        Ok(())
    }
}

fn is_empty(record: &Record<'_>) -> bool {
    record.fields.is_blank()
}
