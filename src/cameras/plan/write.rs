//! Writing a plan back, in the files that it came from.

use std::io::{self, Write};

use super::parts::Plan;
use crate::Size;
use crate::cameras::formats::drawing::Drawing;
use crate::cameras::formats::judge;
use crate::cameras::formats::list::{Fields, Sheet};
use crate::cameras::model::{Camera, Kind, Property};
use crate::grid::Grid;

impl Plan {
    /// Writes the merged cells in the judge's format, which holds walls and the types of ray
    /// cameras. [`write_cameras`](Self::write_cameras) writes the rest.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// gridmin::cameras::Plan::read(b"016\n000")?.write_text(&mut text)?;
    /// assert_eq!(text, b"2 3\n0 1 6\n0 0 0\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_text(&self, out: impl Write) -> io::Result<()> {
        let digits = self.digits();
        let Size { rows, cols } = digits.size();
        let mut out = io::BufWriter::new(out);
        writeln!(out, "{rows} {cols}")?;
        for row in digits.values().chunks(cols) {
            for (col, digit) in row.iter().enumerate() {
                out.write_all(&[b'0' + digit, if col + 1 == cols { b'\n' } else { b' ' }])?;
            }
        }
        out.flush()
    }

    /// The merged cells as the judge's digits.
    pub(crate) fn digits(&self) -> Grid<u8> {
        let mut digits = self.field.walls.map(|&wall| if wall { judge::WALL } else { 0 });
        for camera in self.cameras() {
            if let Kind::Ray(number) = camera.kind {
                digits[camera.spot.cell] = number;
            }
        }
        digits
    }

    /// Writes as CSV in UTF-8 what [`write_text`](Self::write_text) cannot: the list that was read,
    /// and generated cones.
    ///
    /// A list keeps its rows, titles and comments, all its columns, its delimiter and its decimal
    /// mark. A camera that was moved off a wall's edge has its new position. Text that a
    /// spreadsheet would run as a formula is put behind an apostrophe, which
    /// [`add_cameras`](Self::add_cameras) takes off again.
    ///
    /// ```
    /// let mut plan = gridmin::cameras::Plan::read(b"000\n000\n")?;
    /// plan.add_cameras(b"name;row;col;fov\n=A1;1;2;90\n")?;
    /// let mut csv = Vec::new();
    /// plan.write_cameras(&mut csv)?;
    /// assert_eq!(csv, b"name;row;col;fov\n'=A1;1;2;90\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_cameras(&self, out: impl Write) -> io::Result<()> {
        let is_drawn = |camera: &Camera| camera.row.is_none() && camera.is_endless_ray();
        self.write_list(self.cameras().iter().filter(|camera| !is_drawn(camera)), out)
    }

    /// Writes some cameras into the list that was read, or else into a new one.
    pub(crate) fn write_list<'a>(
        &self,
        cameras: impl Iterator<Item = &'a Camera>,
        out: impl Write,
    ) -> io::Result<()> {
        let mut sheet =
            self.list.as_deref().cloned().unwrap_or_else(|| Sheet::for_cameras(self.cameras(), self.frame()));
        let remarks = |camera: &Camera| {
            self.document.as_ref().map_or(Fields::new(), |it| it.remarks(camera, &self.site))
        };
        sheet.update(cameras, self.frame(), remarks);
        sheet.write(out)
    }

    /// Writes the site as it was read, with its cameras and its settings as they are now.
    pub(crate) fn write_site(&self, out: impl Write) -> io::Result<()> {
        let not_a_site = || io::Error::new(io::ErrorKind::InvalidInput, "the plan is not a site");
        let mut document = self.document.as_deref().ok_or_else(not_a_site)?.clone();
        document.update(&self.site, |camera| self.listed_fields(camera, true));
        document.write(out)
    }

    /// Makes the site hold what shows of its drawings, for when it is written where their paths would lead nowhere.
    pub(crate) fn embed_drawings(&mut self) {
        let pixels = |drawing: &Option<Drawing>| Some(drawing.as_ref()?.visible().ok()?.url.clone());
        for level in 0..self.drawings.len() {
            if let Some(url) = self.drawing_path_on(level).and_then(|_| pixels(&self.drawings[level])) {
                let own = self.site.levels.get_mut(level).filter(|it| it.drawing().is_some());
                let holder = own.unwrap_or(&mut self.site.settings);
                *holder = holder.with(Property::Drawing, url.as_str());
            }
        }
        if let Some(url) = self.logo_path().and_then(|_| pixels(&self.logo)) {
            self.site.quote = self.site.quote.with(Property::Logo, url.as_str());
        }
    }

    /// A camera's row of the list with the user's own titles, or only what gridmin does not use of it.
    pub(crate) fn listed_fields(&self, camera: &Camera, only_remarks: bool) -> Fields {
        self.list.as_ref().map_or(Fields::new(), |list| list.fields(camera, self.frame(), only_remarks))
    }
}
