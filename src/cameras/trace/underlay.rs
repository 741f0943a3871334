//! The drawing as a small image, to keep in a site and to show under it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use kurbo::Rect;

use super::grey::Grey;
use super::open::Drawing;
use super::paint::View;
use crate::{Error, Note};

const LONGEST_SIDE: f64 = 2400.0;
/// Line drawings pack into less as PNG. What does not is a scan or a photograph, and JPEG suits it.
const MOST_PNG_BYTES: usize = 500_000;
/// Sixteen greys are enough for smooth lines, and pack far better.
const GREY_STEP: u8 = 17;

pub struct Underlay {
    /// A `data:` URL.
    pub url: String,
    pub size_px: [usize; 2],
}

impl Underlay {
    /// Of a part of the sheet, with blank paper to its right and above it that makes it `room` times as large.
    pub fn of(drawing: &Drawing, window: Rect, room: [f64; 2], notes: &mut Vec<Note>) -> Result<Self, Error> {
        let longest = (window.width() * room[0]).max(window.height() * room[1]);
        let mut grey =
            drawing.shown(View { is_exact: true, ..View::of(window, longest / LONGEST_SIDE) }, notes)?;
        let size_px =
            [grey.width as f64 * room[0], grey.height as f64 * room[1]].map(|side| side.round() as usize);
        if size_px != [grey.width, grey.height] {
            let above = size_px[1] - grey.height;
            grey = Grey::from_fn(size_px[0], size_px[1], |x, y| {
                if x < grey.width && y >= above { grey.at(x, y - above) } else { 255 }
            });
        }
        let levels = grey.levels;
        let [width, height] = size_px.map(|side| side as u32);
        let stepped: Vec<u8> =
            levels.iter().map(|level| level.saturating_add(8) / GREY_STEP * GREY_STEP).collect();

        let (mut bytes, mut kind) = (Vec::new(), "png");
        let png = PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(4), FilterType::NoFilter);
        let mut written = png.write_image(&stepped, width, height, ExtendedColorType::L8);
        if bytes.len() > MOST_PNG_BYTES {
            (bytes, kind) = (Vec::new(), "jpeg");
            let jpeg = JpegEncoder::new_with_quality(&mut bytes, 70);
            written = jpeg.write_image(&levels, width, height, ExtendedColorType::L8);
        }
        written.map_err(|error| Error::new(format!("gridmin failed: {error}")).of_kind("internal"))?;
        Ok(Self { url: format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)), size_px })
    }
}
