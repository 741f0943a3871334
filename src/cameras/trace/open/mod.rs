//! A drawing of any format: its own lines if it has any, and its pixels at any size.

mod cad;
mod pdf;
mod picture;
mod svg;

use std::panic::{AssertUnwindSafe, catch_unwind};

use image::ImageFormat;
use kurbo::Rect;
use serde::Serialize;

use super::clues::Clues;
use super::grey::Grey;
use super::layers::{Chosen, Row};
use super::paint::{Painter, View};
use super::sketch::{Pen, Sketch};
use super::units::{Scale, Unit, Xy};
use crate::cameras::formats::raster;
use crate::cameras::formats::vector::Format;
use crate::words::grouped;
use crate::{Error, Note};
use picture::Picture;

/// Images that cover less of the sheet than this are logos and symbols.
const LEAST_PLAN: f64 = 0.03;

type Renderer = Box<dyn Fn(View, &mut Vec<Note>) -> Result<Grey, Error>>;

/// How to read a file.
pub struct Choice {
    /// Of a PDF, from 1.
    pub page: Option<usize>,
    /// Parts of the names of the wall layers.
    pub layers: Option<Vec<String>>,
    pub scale: Option<Scale>,
    /// Of an image, alone or inside the drawing.
    pub most_pixels: usize,
}

pub struct Drawing {
    pub summary: Summary,
    /// In its own units: pixels, points or a CAD file's.
    pub(super) size: Xy,
    /// One of those units on paper, in metres.
    pub(super) paper_unit: Option<f64>,
    pub(super) sketch: Sketch,
    /// Whether the sketch has all of the plan. It holds no images.
    pub(super) is_all_sketched: bool,
    pub(super) layers: Chosen,
    pub(super) clues: Clues,
    look: Look,
    /// Draws it with the blurs or the comments that `look` leaves out, if it has any. They may be there to hide something.
    veiled: Option<Renderer>,
}

/// What shows a drawing as its author sees it.
enum Look {
    Sketch,
    Picture(Picture),
    Renderer(Renderer),
}

/// What answers say of the file.
#[derive(Clone, Serialize)]
pub struct Summary {
    pub(super) format: Format,
    pages: usize,
    pub(super) units: Option<Unit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<Vec<Row>>,
}

impl Drawing {
    pub fn open(bytes: &[u8], choice: &Choice, notes: &mut Vec<Note>) -> Result<Self, Error> {
        let format = Format::of(bytes)?;
        if format != Format::Pdf && choice.page.is_some_and(|page| page > 1) {
            return Err(Error::new("only a PDF has pages")
                .with_help("leave out the page")
                .with_setting("page"));
        }
        let mut drawing = match format {
            Format::Png => Self::of_image(bytes, format, ImageFormat::Png, choice),
            Format::Jpeg => Self::of_image(bytes, format, ImageFormat::Jpeg, choice),
            Format::Svg => svg::open(bytes, choice, notes),
            Format::Pdf => pdf::open(bytes, choice, notes),
            Format::Dxf | Format::Dwg => return cad::open(bytes, format, choice, notes),
        }?;
        let sketch = &drawing.sketch;
        let has_layers = sketch.layers.iter().any(|layer| layer.entities > 0 && !layer.name.is_empty());
        if choice.layers.is_some() && !has_layers {
            return Err(Error::new("this drawing has no layers")
                .with_help("leave them out")
                .with_setting("layers"));
        }
        let mut layers = Chosen::by_name(sketch, choice.layers.as_deref())?;
        if choice.layers.is_none() && (layers.has_only_walls || !sketch.marks.iter().all(|it| layers.has(it)))
        {
            choice.scale.and_then(|it| drawing.metres(it)).inspect(|&unit| layers.add_by_looks(sketch, unit));
            notes.extend(layers.notes(sketch)?);
        }
        drawing.summary.layers = has_layers.then(|| layers.rows(sketch));
        drawing.clues = Clues::of(sketch, |_| false);
        drawing.layers = layers;
        Ok(drawing)
    }

    fn new(format: Format, size: Xy, sketch: Sketch, look: Look) -> Self {
        let summary = Summary { format, pages: 1, units: None, layers: None };
        let (layers, clues) = Default::default();
        Self {
            summary,
            size,
            paper_unit: None,
            sketch,
            is_all_sketched: false,
            layers,
            clues,
            look,
            veiled: None,
        }
    }

    fn of_image(bytes: &[u8], format: Format, codec: ImageFormat, choice: &Choice) -> Result<Self, Error> {
        choice.admit(raster::size(bytes).map_or(0, |size| size.area() as u64))?;
        let grid = raster::read(bytes, codec, |pixel| raster::over(raster::luma(pixel), pixel[3], 255))?;
        let grey = Grey { width: grid.size().cols, height: grid.size().rows, levels: grid.into_values() };
        let size = [grey.width as f64, grey.height as f64];
        Ok(Self::new(
            format,
            size,
            Sketch::default(),
            Look::Picture(Picture { grey, place: Default::default() }),
        ))
    }

    pub fn is_cad(&self) -> bool {
        matches!(self.summary.format, Format::Dxf | Format::Dwg)
    }

    pub fn sheet(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size[0], self.size[1])
    }

    /// The width of an image's pixel in the drawing's units, or 0 if it can be drawn at any size.
    pub(super) fn finest_pixel(&self) -> f64 {
        if let Look::Picture(picture) = &self.look { picture.pixel() } else { 0.0 }
    }

    /// The drawing for others to see: nothing shows that the file itself hides.
    pub(super) fn shown(&self, view: View, notes: &mut Vec<Note>) -> Result<Grey, Error> {
        match &self.veiled {
            Some(render) => render(view, notes),
            None => Ok(self.render(view, notes)?.0),
        }
    }

    /// The drawing as it is traced, and the view that this is. An image is never enlarged, and is cut
    /// between its pixels.
    pub(super) fn render(&self, view: View, notes: &mut Vec<Note>) -> Result<(Grey, View), Error> {
        match &self.look {
            Look::Picture(picture) => Ok(picture.render(view)),
            Look::Renderer(render) => Ok((render(view, notes)?, view)),
            Look::Sketch => {
                let (sketch, mut painter) = (&self.sketch, Painter::new(view));
                for mark in
                    sketch.marks.iter().filter(|it| sketch.layers[it.layer].is_on || self.layers.has(it))
                {
                    // A floor's or a site's colour must not drown the lines on it.
                    let is_ground = matches!(mark.pen, Pen::Fill { .. })
                        && mark.girth() > 0.01 * self.size[0].max(self.size[1]);
                    painter.mark(
                        sketch,
                        mark,
                        mark.pen,
                        if is_ground && self.is_cad() { mark.shade.max(230) } else { mark.shade },
                    )?;
                }
                for label in sketch.labels.iter().filter(|label| sketch.layers[label.layer].is_on) {
                    painter.label(sketch, label)?;
                }
                Ok((painter.finish(), view))
            }
        }
    }
}

impl Choice {
    fn admit(&self, pixels: u64) -> Result<(), Error> {
        if pixels <= self.most_pixels as u64 {
            return Ok(());
        }
        let (pixels, most) = (grouped(pixels), grouped(self.most_pixels as u64));
        Err(Error::new(format!("an image of {pixels} pixels is too large to render: the limit is {most}"))
            .with_help("crop it, or save it at a lower resolution")
            .of_kind("limit"))
    }
}

/// Runs another crate's parser. A panic in it means a damaged file, and [`abandon`] leaves it with an error.
fn guarded<T>(format: Format, parse: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(parse)).unwrap_or_else(|panic| {
        Err(panic.downcast().map_or_else(|_| damaged(format, &"its reader failed"), |error| *error))
    })
}

/// The only way out of a parser whose callbacks cannot fail.
fn abandon(error: Error) -> ! {
    std::panic::resume_unwind(Box::new(error))
}

fn damaged(format: Format, reason: &dyn std::fmt::Display) -> Error {
    let reason = reason.to_string().replace(char::is_control, " ");
    Error::new(format!("the {} is cut short or damaged ({reason:.200})", format.name()))
        .with_help("copy or export it again")
}
