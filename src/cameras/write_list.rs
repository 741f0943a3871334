//! Writing a plan's cameras as a list that reads in again.

use std::io::{self, Write};

use super::camera::Kind;
use super::plan::{List, Plan};
use super::sheet::{Column, Sheet};

impl Plan {
    /// Writes the cameras as CSV in UTF-8, with today's aims.
    ///
    /// A list that was read keeps its rows, all its columns, its delimiter and its decimal mark; the
    /// plan's other cameras follow it. Text that a spreadsheet would run as a formula is put behind an
    /// apostrophe, which [`add_cameras`](Self::add_cameras) takes off again.
    ///
    /// ```
    /// let mut csv = Vec::new();
    /// gridmin::cameras::Plan::read(b"000\n040\n")?.write_cameras(&mut csv)?;
    /// assert_eq!(csv, b"row,col,type\n2,2,4\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_cameras(&self, out: impl Write) -> io::Result<()> {
        self.write_list(|camera| self.cameras()[camera].heading, out)
    }

    pub(super) fn write_list(
        &self,
        heading: impl Fn(usize) -> Option<f64>,
        out: impl Write,
    ) -> io::Result<()> {
        let List { mut sheet, cameras: mut listed } = self.list.clone().unwrap_or_else(|| {
            let mut sheet = Sheet::empty();
            sheet.add(Column::Row);
            sheet.add(Column::Col);
            List { sheet, cameras: Vec::new() }
        });
        let mut is_listed = vec![false; self.cameras().len()];
        listed.iter().for_each(|&index| is_listed[index] = true);

        for (index, camera) in self.cameras().iter().enumerate().filter(|&(index, _)| !is_listed[index]) {
            let row = listed.len();
            listed.push(index);
            sheet.rows.push(Vec::new());
            let mut set = |column, number| sheet.set_number(row, column, number);
            set(Column::Row, (camera.position.row + 1) as f64);
            set(Column::Col, (camera.position.col + 1) as f64);
            match camera.kind {
                Kind::Ray(number) => set(Column::Type, number.into()),
                Kind::Cone { fov, headings } => {
                    set(Column::Fov, fov);
                    camera.range().into_iter().for_each(|range| set(Column::Range, range));
                    set(Column::Headings, headings.into());
                }
            }
        }
        for (row, &index) in listed.iter().enumerate() {
            if let Some(heading) = heading(index) {
                sheet.set_number(row, Column::Heading, heading);
            }
        }
        sheet.write(out)
    }
}
