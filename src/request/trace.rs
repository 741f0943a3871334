//! The routes that show a drawing and trace it.

use std::io::Write;
use std::num::NonZero;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::answer::{object, text, write_notes};
use super::limits::admit;
use super::{File, Request, Route};
use crate::cameras::Plan;
use crate::cameras::formats::geojson::{self, Document};
use crate::cameras::formats::values::number::Number;
use crate::cameras::formats::values::text_of;
use crate::cameras::model::Site;
use crate::cameras::model::entry::Measure;
use crate::cameras::trace::{
    Choice, Drawing, Edge, Level, Options, Scale, Trace, Underlay, Unit, paper_ratio,
};
use crate::grid::text::decode;
use crate::{Error, Note, Search};

pub(super) const ROUTES: &[Route] = &[
    Route { name: "cameras/drawing", is_search: false, answer: show },
    Route { name: "cameras/trace", is_search: false, answer: trace },
];

#[derive(Deserialize)]
#[serde(untagged)]
enum TextOr<T> {
    Text(String),
    Other(T),
}

/// The drawing as an image, so that its scale can be measured on it.
fn show(request: &mut Request<'_>, _: &Search) -> Result<Vec<u8>, Error> {
    let units = request.units()?.map(Scale::Units);
    let choice = request.choice(units)?;
    let input = request.fields.input()?;
    let (drawing, underlay, size_m) = request.reading(&input, |notes| {
        let drawing = Drawing::open(&input.bytes, &choice, notes)?;
        let size_m = drawing.size_m(units, notes);
        if let Err(doubt) = &size_m
            && drawing.is_cad()
        {
            notes.push(Note::new("scale", doubt.to_string()).with_setting("units"));
        }
        let underlay = Underlay::of(&drawing, drawing.sheet(), [1.0; 2], notes)?;
        Ok((drawing, underlay, size_m.ok()))
    })?;
    object(|json| {
        json.fields(&drawing.summary)?;
        json.field("size_m", size_m)?;
        let suggested =
            drawing.suggestion().map(|(name, value)| Map::from_iter([(name.into(), value.into())]));
        json.field("suggested", suggested)?;
        json.field("paper_m", drawing.paper_m())?;
        json.field("size_px", underlay.size_px)?;
        json.field("drawing", &underlay.url)?;
        write_notes(json, &request.notes)
    })
}

fn trace(request: &mut Request<'_>, _: &Search) -> Result<Vec<u8>, Error> {
    let image = request.image()?;
    let trace = request.trace()?;
    object(|json| {
        trace.write_fields(json)?;
        json.raw("site")?.write_all(text(|out| trace.write_site(out))?.replace('\n', "").as_bytes())?;
        write_notes(json, &request.notes)?;
        image.map_or(Ok(()), |image| image.write(json, &trace.picture()))
    })
}

fn positive(number: f64) -> Option<f64> {
    (number > 0.0).then_some(number)
}

/// A length of any sign, in metres unless it has a unit.
fn metres(given: &Value) -> Option<f64> {
    let number = Number::read(&text_of(given)?, Measure::Metres).filter(|it| it.mark != Some(','))?;
    Some(number.unit.map_or(number.value, |unit| unit.to_base(number.value)))
}

fn crop(given: TextOr<Vec<Value>>) -> Option<[Edge; 4]> {
    let sides = match given {
        TextOr::Text(text) => text.split(',').map(Value::from).collect(),
        TextOr::Other(sides) => sides,
    };
    let edge = |side: &Value| match side.as_str().and_then(|text| text.trim().strip_suffix('%')) {
        Some(percent) => {
            percent.trim().parse().ok().filter(|it: &f64| it.is_finite()).map(|it| Edge::Share(it / 100.0))
        }
        None => metres(side).map(Edge::Metres),
    };
    sides.iter().map(edge).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl Request<'_> {
    /// Takes a drawing with its scale, and traces it. Any other field that is left is refused.
    pub(crate) fn trace(&mut self) -> Result<Trace, Error> {
        let scale = self.scale()?;
        let choice = self.choice(scale)?;
        let is_side = |given: Value| metres(&given).filter(|side| (0.01..=10.0).contains(side));
        let options = Options {
            scale,
            cell_m: self.fields.take_if("cell_m", "from 0.01 to 10 metres", is_side)?,
            crop: self.fields.take_if(
                "crop",
                "four lengths or percentages: left, bottom, right, top",
                crop,
            )?,
            outside: self.fields.flag("outside")?,
            zones: self.names("zones", "a list of rooms' names")?.unwrap_or_default(),
            private: self.names("private", "a list of rooms' names")?.unwrap_or_default(),
            level: self.new_level()?,
        };
        let input = self.fields.input()?;
        let most = self.limits.cells.min(Plan::MOST_CELLS);
        self.reading(&input, |notes| {
            let drawing = Drawing::open(&input.bytes, &choice, notes)?;
            Trace::of(&drawing, options, |cells| admit(|| "the site".into(), cells, most, "cells"), notes)
        })
    }

    fn new_level(&mut self) -> Result<Option<Level>, Error> {
        let is_name = |given: Value| Some(text_of(&given)?.trim().to_owned()).filter(|name| !name.is_empty());
        let name = self.fields.take_if("level", "a name", is_name)?;
        let is_height = |given: Value| metres(&given).filter(|height| height.abs() <= 1000.0);
        let elevation_m = self.fields.take_if("elevation_m", "a height of up to 1,000 metres", is_height)?;
        let read = |bytes: &[u8]| {
            let mut document = Document::parse(&String::from_utf8_lossy(&decode(bytes)?))?;
            let read = geojson::read(&mut document, &Default::default(), &mut Vec::new(), &mut Vec::new());
            let site = read.map_err(|fault| fault.error)?;
            document.spell_plainly(&site.frame);
            Ok((document, site))
        };
        let (site, read) = self.fields.file("site")?.map(|file| file.parse(read)).transpose()?.unzip();
        // So that the folder knows them for inputs, which no picture may replace.
        read.iter().flat_map(Site::paths).for_each(|path| drop(self.open(path)));
        match name {
            Some(name) => Ok(Some(Level { site, name, elevation_m })),
            None if site.is_none() && elevation_m.is_none() => Ok(None),
            None => {
                Err(Error::new("the new level has no name").with_help("give it one").with_setting("level"))
            }
        }
    }

    /// Names the file in the notes and the error of `read`.
    fn reading<T>(
        &mut self,
        file: &File,
        read: impl FnOnce(&mut Vec<Note>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut notes = Vec::new();
        let result = file.parse(|_| read(&mut notes));
        self.notes.extend(file.named(&notes));
        result
    }

    fn choice(&mut self, scale: Option<Scale>) -> Result<Choice, Error> {
        let page = self.fields.take("page", "a whole number, 1 or more")?.map(NonZero::get);
        let wanted = "a list of layers' names";
        let layers = self.names("layers", wanted)?;
        if layers.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::new("no layer is chosen")
                .with_help(format!("give {wanted}"))
                .with_setting("layers"));
        }
        Ok(Choice { page, layers, scale, most_pixels: self.limits.pixels.min(Plan::MOST_CELLS) })
    }

    /// A list, or one text with commas in it.
    fn names(&mut self, field: &str, wanted: &str) -> Result<Option<Vec<String>>, Error> {
        self.fields.take_if(field, wanted, |given: TextOr<Vec<String>>| {
            let mut names = match given {
                TextOr::Text(text) => text.split(',').map(|name| name.trim().to_owned()).collect(),
                TextOr::Other(names) => names,
            };
            names.retain(|name| !name.is_empty());
            Some(names)
        })
    }

    fn units(&mut self) -> Result<Option<Unit>, Error> {
        self.fields.take("units", "mm, cm, m, in or ft")
    }

    fn scale(&mut self) -> Result<Option<Scale>, Error> {
        let ratio = |given: TextOr<f64>| match given {
            TextOr::Text(text) => paper_ratio(&text),
            TextOr::Other(number) => positive(number),
        };
        let ways = [
            ("scale", self.fields.length("scale")?.map(|(metres, _)| Scale::MetresPerPixel(metres))),
            (
                "paper_scale",
                self.fields
                    .take_if("paper_scale", r#"a scale such as 1:100 or 1/8" = 1'-0""#, ratio)?
                    .map(Scale::Paper),
            ),
            ("units", self.units()?.map(Scale::Units)),
            ("width_m", self.fields.length("width_m")?.map(|(metres, _)| Scale::Width(metres))),
        ];
        let mut given = ways.into_iter().filter_map(|(name, scale)| Some((name, scale?)));
        match (given.next(), given.next()) {
            (Some((one, _)), Some((other, _))) => Err(Error::new("the size is given twice")
                .with_help("keep one")
                .with_setting(one)
                .with_setting(other)),
            (only, _) => Ok(only.map(|(_, scale)| scale)),
        }
    }
}
