//! One page of a PDF. It is traced without its annotations: a reviewer's comments are no part of the building.

mod limits;
mod record;

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning, RenderContent, TransformExt};
use hayro::hayro_syntax::object::Stream;
use hayro::hayro_syntax::object::dict::keys::{ANNOTS, HEIGHT, USER_UNIT, WIDTH};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::{RenderCache, RenderSettings};
use memchr::memmem;

use super::{Choice, Drawing, Format, Grey, Look, Painter, Renderer, Unit, View, damaged, guarded};
use crate::words::counted;
use crate::{Error, Note};

pub(super) fn open(bytes: &[u8], choice: &Choice, notes: &mut Vec<Note>) -> Result<Drawing, Error> {
    // The parser would make what it can of half a file, and show a page with walls missing.
    let after_end = memmem::rfind(bytes, b"%%EOF").map(|at| &bytes[at..]);
    if after_end.is_none_or(|rest| memmem::find(rest, b" obj").is_some()) {
        return Err(damaged(Format::Pdf, &"its end is missing"));
    }
    limits::check(bytes)?;
    guarded(Format::Pdf, || read(bytes, choice, notes))
}

fn read(bytes: &[u8], choice: &Choice, notes: &mut Vec<Note>) -> Result<Drawing, Error> {
    let pdf = Pdf::new(bytes.to_vec()).map(Rc::new).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Error::new("the PDF is encrypted")
            .with_help("open it with its password, and save a copy without one"),
        LoadPdfError::Invalid => damaged(Format::Pdf, &"its pages cannot be found"),
    })?;
    let (pages, number) = (pdf.pages().len(), choice.page.unwrap_or(1));
    let Some(page) = pdf.pages().get(number - 1) else {
        let error = Error::new(format!("there is no page {number}: the PDF has {}", counted(pages, "page")));
        return Err(error.with_help("choose one of its pages").with_setting("page"));
    };
    if pages > 1 && choice.page.is_none() {
        notes.push(Note::new("page", format!("this is page 1 of {pages}")).with_setting("page"));
    }
    let area = |image: Stream<'_>| {
        Some(u64::from(image.dict().get::<u32>(WIDTH)?) * u64::from(image.dict().get::<u32>(HEIGHT)?))
    };
    let images = pdf.objects().into_iter().filter_map(|object| area(object.into_stream()?));
    choice.admit(images.max().unwrap_or(0))?;

    let size = <[f32; 2]>::from(page.render_dimensions()).map(f64::from);
    if !size.iter().all(|side| side.is_normal()) {
        return Err(damaged(Format::Pdf, &"the page has no size"));
    }
    // Sheets wider than 200 inches count in a multiple of the point.
    let points = page.raw().get::<f64>(USER_UNIT).filter(|points| *points > 0.0).unwrap_or(1.0);
    let record::Recording { sketch, is_whole, scan } = record::record(page, size, choice)?;
    let has_comments = page.raw().contains_key(ANNOTS);
    let renderer = |content| -> Renderer {
        let pdf = Rc::clone(&pdf);
        Box::new(move |view, notes| {
            guarded(Format::Pdf, || Ok(render(&pdf.pages()[number - 1], content, view, notes)))
        })
    };
    let look = scan.map_or_else(|| Look::Renderer(renderer(RenderContent::PAGE)), Look::Picture);
    let mut drawing = Drawing::new(Format::Pdf, size, sketch, look);
    drawing.veiled = has_comments.then(|| renderer(RenderContent::all()));
    drawing.is_all_sketched = is_whole;
    drawing.summary.pages = pages;
    drawing.paper_unit = Some(points * Unit::In.metres() / 72.0);
    Ok(drawing)
}

fn settings() -> InterpreterSettings {
    InterpreterSettings { render_content: RenderContent::PAGE, ..Default::default() }
}

fn render(page: &Page<'_>, render_content: RenderContent, view: View, notes: &mut Vec<Note>) -> Grey {
    let lost_image = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&lost_image);
    let warning_sink = Arc::new(move |warning| {
        flag.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Relaxed);
    });
    let mut painter = Painter::new(view);
    hayro::render_into(
        page,
        &RenderCache::new(),
        &InterpreterSettings { warning_sink, render_content, ..settings() },
        &RenderSettings::default(),
        &mut painter.context,
        view.to_pixels() * page.initial_transform(true).to_kurbo(),
    );
    let lost = Note::from(String::from("an image on the page is damaged, and was left out"));
    if lost_image.load(Relaxed) && !notes.contains(&lost) {
        notes.push(lost);
    }
    painter.finish()
}
