//! The lines of a camera list that are not cameras, and the notes that account for them.

use super::records::{Record, is_comment};
use crate::cameras::camera::quoted;
use crate::cameras::column::Column;
use crate::cameras::field::Number;
use crate::grid::title_note;
use crate::words::counted;

const MOST_QUOTED_TOTALS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Aside {
    /// A code fence, or Excel's `sep=;`.
    Markup,
    Title,
    Comment,
    /// A spreadsheet's row of sums may well hold a position on the plan.
    Total,
    RepeatedHeader,
}

impl Aside {
    /// What a record is, if that shows wherever it stands.
    pub fn of(record: &Record<'_>) -> Option<Self> {
        let mut filled = record.fields.iter().filter(|field| !field.is_empty());
        let first = filled.next()?;
        let mut has_no_number = || !filled.any(|field| Number::read(field, Column::Row).is_some());
        if is_comment(&record.fields[0]) || (record.text.starts_with('#') && has_no_number()) {
            Some(Self::Comment)
        } else if ["sep=", "```"].iter().any(|markup| record.text.starts_with(markup)) && has_no_number() {
            Some(Self::Markup)
        } else {
            let word = first.trim_end_matches(':').to_lowercase();
            let totals = ["total", "totals", "grand total", "subtotal", "sum", "summe", "합계"];
            totals.contains(&word.as_str()).then_some(Self::Total)
        }
    }
}

/// Where lines were skipped, as offsets into the text.
#[derive(Default)]
pub(super) struct Skipped {
    titles: Vec<usize>,
    totals: Vec<(usize, String)>,
    others: Vec<usize>,
}

impl Skipped {
    pub fn add(&mut self, aside: Aside, record: &Record<'_>) {
        match aside {
            Aside::Markup => {}
            Aside::Title => self.titles.push(record.start),
            Aside::Total if self.totals.len() < MOST_QUOTED_TOTALS => {
                self.totals.push((record.start, quoted(record.text)));
            }
            _ => self.others.push(record.start),
        }
    }

    pub fn notes(&self, line_at: impl Fn(usize) -> usize) -> Vec<String> {
        let titles = self.titles.first().zip(self.titles.last());
        let titles = titles.map(|(&first, &last)| title_note(line_at(first), line_at(last)));
        let totals = self.totals.iter().map(|(at, text)| {
            format!("line {}, {text}, was skipped as a total; if it is a camera, rename it", line_at(*at))
        });
        let others = self.others.first().map(|&first| {
            let (lines, first) = (counted(self.others.len(), "line"), line_at(first));
            format!("skipped {lines} of comment, total or repeated header, from line {first} on")
        });
        titles.into_iter().chain(totals).chain(others).collect()
    }
}
