//! An answer's JSON: the command's own line, with a field added for each file that was asked for.

use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;

use super::fields::Fields;
use super::puzzle::{Puzzle, Writer};
use super::refusal::Refusal;

pub struct Outputs<P: Puzzle> {
    image: Option<ImageFormat>,
    text: Option<(&'static str, Writer<P>)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ImageFormat {
    Svg,
    Png,
}

impl<P: Puzzle> Outputs<P> {
    pub fn from_fields(fields: &mut Fields<'_>) -> Result<Self, Refusal> {
        let image = fields.take("image", r#""svg" or "png""#)?;
        let text = match P::OUTPUT {
            Some((name, _)) if fields.take(name, "true or false")? == Some(true) => P::OUTPUT,
            _ => None,
        };
        Ok(Self { image, text })
    }

    pub fn write(&self, puzzle: &P, solution: &P::Solution) -> io::Result<Vec<u8>> {
        let mut json = collect(|out| P::write_json(solution, out))?;
        if let Some((name, write)) = self.text {
            add_field(&mut json, name, &collect(|out| write(solution, puzzle, out))?)?;
        }
        match self.image {
            Some(ImageFormat::Svg) => {
                add_field(&mut json, "image", &collect(|out| puzzle.picture(solution).write_svg(out))?)?;
            }
            Some(ImageFormat::Png) => {
                let png = collect(|out| puzzle.picture(solution).write_png(out))?;
                add_field(&mut json, "image_base64", BASE64_STANDARD.encode(png).as_bytes())?;
            }
            None => {}
        }
        Ok(json)
    }
}

fn collect(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| bytes)
}

fn add_field(object: &mut Vec<u8>, name: &str, text: &[u8]) -> io::Result<()> {
    object.truncate(object.trim_ascii_end().len() - "}".len());
    write!(object, ",\"{name}\":")?;
    serde_json::to_writer(&mut *object, &String::from_utf8_lossy(text))?;
    writeln!(object, "}}")
}
