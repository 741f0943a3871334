//! The files that a request for cameras may ask for beside its answer.

use std::collections::BTreeMap;
use std::io;

use serde_json::Value;

use crate::cameras::Plan;
use crate::cameras::answer::Answer;
use crate::cameras::formats::drawing::Drawing;
use crate::cameras::show::MOST_VIEWS;
use crate::cameras::show::output::Output;
use crate::request::answer::{Image, internal, text};
use crate::request::{File, Request};
use crate::{Error, Note};

/// Each file's text, or the list of views, under its field's name.
pub(super) type Files = BTreeMap<&'static str, Value>;

pub(crate) struct Outputs {
    wanted: Vec<Output>,
    image: Option<Image>,
    pub(super) has_plot: bool,
    has_views: bool,
    /// The one camera whose view is drawn, if not all are.
    pub(super) selected: Option<usize>,
    /// Whether a site that is written holds its drawings, in place of their paths.
    is_embedded: bool,
}

impl Request<'_> {
    /// Call it before the plan is taken.
    pub(super) fn outputs(&mut self) -> Result<Outputs, Error> {
        let mut wanted = Vec::new();
        for output in Output::ALL {
            wanted.extend(self.fields.flag(output.field())?.then_some(output));
        }
        let (has_views, is_embedded) = (self.fields.flag("views")?, self.fields.flag("embed")?);
        Ok(Outputs { wanted, image: self.image()?, has_plot: false, has_views, selected: None, is_embedded })
    }

    /// Reads a drawing or a logo from its path, if it has one. If it is to be shown and cannot be, a note says why.
    fn load(
        &mut self,
        noun: &str,
        path: Option<&str>,
        slot: &mut Option<Drawing>,
        is_shown: bool,
    ) -> Result<(), Error> {
        let mut trouble = None;
        if let Some(path) = path {
            let opened = self.open(path).map_err(|error| error.to_string());
            match opened.and_then(|file| Drawing::new(&file.bytes).map_err(|error| error.to_string())) {
                Ok(drawing) => *slot = Some(drawing),
                Err(reason) => trouble = Some(reason),
            }
        }
        if let Some(drawing) = slot.as_ref().filter(|_| is_shown) {
            self.admit_image(&File { name: "input".into(), bytes: drawing.bytes[..].into() })?;
            trouble = trouble.or(drawing.visible().err().map(Error::to_string));
            if drawing.visible().is_ok_and(|it| it.lacks_letters) {
                let text = format!(
                    "the {noun} has letters that gridmin's font lacks; to show them, save it as PNG, or with its text as paths"
                );
                self.notes.push(Note::new("drawing-letters", text));
            }
        }
        let name = path.map_or(String::new(), |path| format!(" {path:?}"));
        let note =
            |trouble| Note::new("drawing-not-shown", format!("the {noun}{name} is not shown: {trouble}"));
        self.notes.extend(trouble.filter(|_| is_shown).map(note));
        Ok(())
    }
}

impl Outputs {
    /// Whether any file is asked for that needs a plan.
    pub(super) fn is_any(&self) -> bool {
        !self.wanted.is_empty() || self.image.is_some()
    }

    /// Refuses before a search what could not be written after it, and reads the plan's drawings. They are
    /// read even if nothing shows them, so that the folder knows them for inputs.
    pub(super) fn prepare(&self, request: &mut Request<'_>, plan: &mut Plan) -> Result<(), Error> {
        if self.wanted.contains(&Output::Site) && !plan.is_site() {
            let error = Error::new("the plan is not a site, so it cannot be written back as one");
            return Err(error
                .with_help("ask for its aims as a CSV list")
                .of_kind("field")
                .with_setting("aims"));
        }
        if !(self.is_any() || self.has_plot || self.has_views) {
            plan.site.paths().for_each(|path| drop(request.open(path)));
            return Ok(());
        }
        let is_reported = self.wanted.contains(&Output::Report) || self.is_embedded;
        for level in 0..plan.frame().levels {
            let path = plan.drawing_path_on(level).map(String::from);
            request.load(
                "drawing",
                path.as_deref(),
                &mut plan.drawings[level],
                is_reported || self.image.is_some(),
            )?;
        }
        request.load("logo", plan.logo_path().map(String::from).as_deref(), &mut plan.logo, is_reported)?;
        if self.is_embedded {
            plan.embed_drawings();
        }
        Ok(())
    }

    /// What goes with the best answer so far: only the site, which is quick to write, and which a page shows.
    pub(super) fn draft(&self, answer: &Answer) -> Files {
        let site = self.wanted.iter().filter(|&&output| output == Output::Site);
        site.filter_map(|&output| Some((output.field(), text(|out| answer.write(output, out)).ok()?.into())))
            .collect()
    }

    pub(super) fn files(&self, answer: &Answer) -> Result<Files, Error> {
        let documents =
            self.wanted.iter().map(|&output| Ok((output.field(), text(|out| answer.write(output, out))?)));
        let plot = self.has_plot.then(|| Ok(("plot", text(|out| answer.plot().write_svg(out))?)));
        let image = self.image.and_then(|image| Some(image.field(&answer.picture()?)));
        let files =
            documents.chain(plot).chain(image).map(|file| file.map(|(field, text)| (field, text.into())));
        let is_drawn = |&camera: &usize| self.selected.map_or(camera < MOST_VIEWS, |it| it == camera);
        let view = |camera| Some(camera).filter(is_drawn).and_then(|camera| answer.bare_view(camera));
        let views = self.has_views.then(|| Ok(("views", (0..answer.count()).map(view).collect())));
        files.chain(views).collect::<io::Result<_>>().map_err(internal)
    }
}
