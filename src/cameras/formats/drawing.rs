//! The drawing under a site, or a logo. It is only shown, so a fault in it is a note and never an error.
//!
//! A file holds more than shows: comments, hidden layers, shapes off the sheet or under others, EXIF, and
//! colours under transparency. So no byte of it goes into a picture or a report. They get its pixels, on
//! white and encoded anew.

use std::sync::{Arc, OnceLock};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Tree, roxmltree};

use super::raster;
use crate::Error;
use crate::cameras::model::site::MOST_CELLS;
use crate::draw::canvas::escaped;
use crate::draw::{missing_characters, render_svg, svg_options};

/// In pixels: 300 to the inch across a printed page.
const LONGEST_SIDE: u32 = 2200;
/// What does not pack into this as PNG is a scan or a photograph, and JPEG suits it.
const MOST_PNG_BYTES: usize = 1_000_000;
/// Drawing programs nest a few dozen groups. Each takes stack.
const DEEPEST: u32 = 128;
/// Of an image inside an SVG.
const MOST_INNER_PIXELS: usize = 40_000_000;

/// A PNG, JPEG or SVG file.
#[derive(Debug, Clone)]
pub(crate) struct Drawing {
    /// `None` for SVG.
    format: Option<ImageFormat>,
    pub bytes: Arc<[u8]>,
    visible: Arc<OnceLock<Result<Visible, Error>>>,
}

#[derive(Debug)]
pub(crate) struct Visible {
    /// A `data:` URL.
    pub url: String,
    /// Whether letters that the built-in font lacks were left out.
    pub lacks_letters: bool,
}

impl Drawing {
    pub fn new(bytes: &[u8]) -> Result<Self, Error> {
        let format = match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
            [0xFF, 0xD8, 0xFF, ..] => Some(ImageFormat::Jpeg),
            _ if memchr::memmem::find(bytes, b"<svg").is_some() => None,
            _ => return Err(Error::new("it is not a PNG, JPEG or SVG").with_help("save it as one of those")),
        };
        match raster::size(bytes) {
            Some(size) if size.area() > MOST_CELLS => {
                Err(Error::new(format!("at {size} it is too large")).with_help("save it with fewer pixels"))
            }
            None if format.is_some() => Err(damaged(&"it has no size")),
            _ => Ok(Self { format, bytes: bytes.into(), visible: Arc::default() }),
        }
    }

    /// `None` unless this is a `data:` URL.
    pub fn of_url(url: &str) -> Option<Result<Self, Error>> {
        let damaged = || Error::new("its data: URL is damaged").with_help("save the site again");
        Some(contents(url.strip_prefix("data:")?).ok_or_else(damaged).and_then(|bytes| Self::new(&bytes)))
    }

    /// What shows of it.
    pub fn visible(&self) -> Result<&Visible, &Error> {
        let make = || match self.format {
            Some(format) => {
                Ok(Visible { url: encoded(&decoded(&self.bytes, format)?)?, lacks_letters: false })
            }
            None => {
                let svg = String::from_utf8_lossy(&self.bytes);
                let legible = legible(svg.trim_start());
                let url = encoded(&rendered(legible.as_deref().unwrap_or(svg.trim_start()))?)?;
                Ok(Visible { url, lacks_letters: legible.is_some() })
            }
        };
        self.visible.get_or_init(make).as_ref()
    }
}

/// An SVG without the letters that would show as boxes, if it has any.
fn legible(svg: &str) -> Option<String> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(svg, options).ok()?;
    let is_lettering =
        |node: &roxmltree::Node<'_, '_>| node.is_text() && node.ancestors().any(|it| it.has_tag_name("text"));
    let texts = xml.descendants().filter(is_lettering).filter_map(|node| Some((node.range(), node.text()?)));
    let missing = missing_characters(texts.clone().map(|(_, text)| text), &[]);
    let (mut legible, mut end) = (String::new(), 0);
    for (range, text) in texts.filter(|(_, text)| text.contains(&missing[..])) {
        legible += svg.get(end..range.start)?;
        legible += &escaped(&text.replace(&missing[..], " "));
        end = range.end;
    }
    (end > 0).then(|| legible + &svg[end..])
}

fn damaged(reason: &dyn std::fmt::Display) -> Error {
    let reason = reason.to_string().replace(char::is_control, " ");
    Error::new(format!("it is damaged ({reason:.200})")).with_help("copy or export it again")
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

/// A size scaled to this longest side.
fn fitted(size: [f32; 2], longest: u32) -> [u32; 2] {
    size.map(|side| ((side / size[0].max(size[1]) * longest as f32).round() as u32).max(1))
}

fn decoded(bytes: &[u8], format: ImageFormat) -> Result<RgbImage, Error> {
    let on_white =
        |[red, green, blue, alpha]: [u8; 4]| [red, green, blue].map(|it| raster::over(it, alpha, 255));
    let pixels = raster::read(bytes, format, on_white)?;
    let (width, height) = (pixels.size().cols as u32, pixels.size().rows as u32);
    let image = image::ImageBuffer::<Rgb<u8>, _>::from_raw(width, height, pixels.values().as_flattened());
    let [width, height] = fitted([width as f32, height as f32], LONGEST_SIDE.min(width.max(height)));
    Ok(imageops::thumbnail(&image.expect("a grid has all its cells"), width, height))
}

/// Filters stay on, slow as they are, since a blur may be there to hide something.
fn rendered(svg: &str) -> Result<RgbImage, Error> {
    let embedded = ImageHrefResolver::default_data_resolver();
    let images = ImageHrefResolver {
        resolve_string: Box::new(|_, _| None),
        resolve_data: Box::new(move |media_type, data, options| {
            let fits = raster::size(&data).is_some_and(|size| size.area() <= MOST_INNER_PIXELS);
            embedded(media_type, data, options).filter(|image| fits || matches!(image, ImageKind::SVG(_)))
        }),
    };
    let options = usvg::Options { max_depth: DEEPEST, image_href_resolver: images, ..svg_options(&[]) };
    let tree = Tree::from_str(svg, &options).map_err(|error| damaged(&error))?;
    let size = [tree.size().width(), tree.size().height()];
    let [width, height] = fitted(size, LONGEST_SIDE);
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| damaged(&"it has no size"))?;
    pixmap.fill(Color::WHITE);
    render_svg(&tree, Transform::from_scale(width as f32 / size[0], height as f32 / size[1]), &mut pixmap)
        .map_err(|reason| damaged(&reason))?;
    let pixels = pixmap.data().as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]);
    Ok(RgbImage::from_raw(width, height, Vec::from_iter(pixels).into_flattened()).expect("it is as large"))
}

fn encoded(image: &RgbImage) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let png = PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(4), FilterType::NoFilter);
    image.write_with_encoder(png).map_err(|error| damaged(&error))?;
    if bytes.len() <= MOST_PNG_BYTES {
        return Ok(data_url("image/png", &bytes));
    }
    bytes.clear();
    image
        .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 80))
        .map_err(|error| damaged(&error))?;
    Ok(data_url("image/jpeg", &bytes))
}

/// What a `data:` URL holds, by RFC 2397.
fn contents(url: &str) -> Option<Vec<u8>> {
    let (header, data) = url.split_once(',')?;
    let mut pieces = data.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].iter().chain(&piece.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(piece.as_bytes())),
        }
    }
    if !header.ends_with(";base64") {
        return Some(bytes);
    }
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    BASE64_STANDARD.decode(bytes).ok()
}
