//! A request's fields as a floor plan.

use std::io::{self, Cursor};

use gridmin::cameras::{self, Camera, Kind, Plan, Reader, RosMap, Solution};
use gridmin::{Cell, Error, Picture, Search, Size};
use serde::Serialize;

use super::fields::{Fields, File};
use super::limits::{self, MEBIBYTE};
use super::puzzle::{Puzzle, Writer, area, digit_rows};
use super::refusal::{Refusal, blame};

impl Puzzle for Plan {
    type Solution = Solution;

    const OUTPUT: Option<(&str, Writer<Self>)> =
        Some(("aims", |solution, plan, out| solution.write_aims(plan, out)));

    fn from_fields(mut fields: Fields<'_>) -> Result<Self, Refusal> {
        let reader = reader(&mut fields)?;
        let (list, weights) = (fields.file("cameras")?, fields.file("weights")?);
        let map_image = fields.file("map_image")?;
        let input = fields.finish()?;

        let mut plan = read_plan(&reader, &input, map_image.as_ref())?;
        if area(merged_size(&plan)) > limits::CELLS {
            let refusal =
                Refusal::too_large(&format!("a {} plan", merged_size(&plan)), limits::CELLS, "cells");
            return Err(refusal
                .with_help("merge pixels with `cell`, or use the gridmin command")
                .in_field(&input.field));
        }
        if let Some(list) = list {
            check_list(&list)?;
            plan.add_cameras(&list.bytes).map_err(blame(&list.field))?;
        }
        if let Some(weights) = weights {
            check_pixels(&weights)?;
            plan.set_weights(&weights.bytes).map_err(blame(&weights.field))?;
        }
        if plan.cameras().len() > limits::CAMERAS {
            return Err(too_many_cameras());
        }
        Ok(plan)
    }

    fn reading(&self) -> impl Serialize {
        let (Size { rows, cols }, cell) = (self.size(), self.cell_size());
        let is_wall = |merged: Cell| self.is_wall(Cell::new(merged.row * cell, merged.col * cell));
        let walls = digit_rows(merged_size(self), |merged| Some(is_wall(merged).into()));
        let cameras = self.cameras().iter().map(CameraReading::new).collect();
        Reading { puzzle: "cameras", rows, cols, cell, walls, cameras, notes: self.notes() }
    }

    fn solve(&self, search: &Search) -> Result<Solution, Error> {
        cameras::solve(self, search)
    }

    fn write_json(solution: &Solution, out: &mut Vec<u8>) -> io::Result<()> {
        solution.write_json(out, None)
    }

    fn picture(&self, solution: &Solution) -> Picture {
        cameras::picture(self, solution)
    }
}

fn reader(fields: &mut Fields<'_>) -> Result<Reader, Refusal> {
    let mut reader = Reader::new();
    if let Some(grey) = fields.take("threshold", "a whole number from 0 to 255")? {
        reader = reader.threshold(grey);
    }
    if let Some(side) =
        fields.take_if("cell", "a whole number from 1 to 65535", |side: u16| (side > 0).then_some(side))?
    {
        reader = reader.cell(side.into());
    }
    if let Some(metres) =
        fields.take_if("scale", "a number above 0", |scale: f64| (scale > 0.0).then_some(scale))?
    {
        reader = reader.scale(metres);
    }
    Ok(reader)
}

/// A ROS map's YAML names its image, but the image comes in the request: no name is ever opened.
fn read_plan(reader: &Reader, input: &File, map_image: Option<&File>) -> Result<Plan, Refusal> {
    match (RosMap::is_one(&input.bytes), map_image) {
        (true, Some(image)) => {
            let map = RosMap::read(&input.bytes).map_err(blame(&input.field))?;
            check_pixels(image)?;
            reader.read_ros(&map, &image.bytes).map_err(blame(&image.field))
        }
        (true, None) => {
            let help = "choose both files together; in a request, the image is `map_image_base64`";
            Err(Refusal::new("this is a ROS map's YAML, without its image", help).in_field(&input.field))
        }
        (false, Some(image)) => {
            let refusal =
                Refusal::new("the input is not a ROS map's YAML", "send a plain image as `input_base64`");
            Err(refusal.in_field(&image.field))
        }
        (false, None) => {
            if !check_pixels(input)? {
                check_drawn_cameras(input)?;
            }
            reader.read(&input.bytes).map_err(blame(&input.field))
        }
    }
}

fn merged_size(plan: &Plan) -> Size {
    let Size { rows, cols } = plan.size();
    Size::new(rows.div_ceil(plan.cell_size()), cols.div_ceil(plan.cell_size()))
}

/// Whether the file is an image. Only its header is read, since a few kilobytes can unpack to gigabytes.
fn check_pixels(file: &File) -> Result<bool, Refusal> {
    let reader = image::ImageReader::new(Cursor::new(&file.bytes)).with_guessed_format().ok();
    let Some((width, height)) = reader.and_then(|reader| reader.into_dimensions().ok()) else {
        return Ok(false);
    };
    if u64::from(width) * u64::from(height) > limits::PIXELS as u64 {
        let image = format!("a {} image", Size::new(height as usize, width as usize));
        return Err(Refusal::too_large(&image, limits::PIXELS, "pixels").in_field(&file.field));
    }
    Ok(true)
}

/// A camera takes a hundred times the memory of its digit, so a gross excess is refused unread.
fn check_drawn_cameras(text: &File) -> Result<(), Refusal> {
    match text.bytes.iter().filter(|byte| (b'1'..=b'5').contains(byte)).count() > 2 * limits::CAMERAS {
        true => Err(too_many_cameras().in_field(&text.field)),
        false => Ok(()),
    }
}

fn check_list(list: &File) -> Result<(), Refusal> {
    let refusal = if list.bytes.len() > limits::CAMERA_LIST {
        Refusal::too_large("the camera list", limits::CAMERA_LIST / MEBIBYTE, "MiB")
    } else if [b'\n', b'\r']
        .iter()
        .any(|&end| memchr::memchr_iter(end, &list.bytes).count() > 2 * limits::CAMERAS)
    {
        too_many_cameras()
    } else {
        return Ok(());
    };
    Err(refusal.in_field(&list.field))
}

fn too_many_cameras() -> Refusal {
    Refusal::too_large("the plan", limits::CAMERAS, "cameras")
}

#[derive(Serialize)]
struct Reading<'a> {
    puzzle: &'static str,
    rows: usize,
    cols: usize,
    cell: usize,
    walls: Vec<String>,
    cameras: Vec<CameraReading<'a>>,
    notes: &'a [String],
}

/// The columns of a camera list.
#[derive(Serialize)]
struct CameraReading<'a> {
    name: Option<&'a str>,
    row: usize,
    col: usize,
    r#type: Option<u8>,
    fov: Option<f64>,
    headings: Option<u8>,
    range: Option<f64>,
    heading: Option<f64>,
    locked: bool,
}

impl<'a> CameraReading<'a> {
    fn new(camera: &'a Camera) -> Self {
        let (r#type, fov, headings) = match camera.kind() {
            Kind::Ray(number) => (Some(number), None, None),
            Kind::Cone { fov, headings, .. } => (None, Some(fov), Some(headings)),
            _ => (None, None, None),
        };
        let (row, col) = (camera.position().row + 1, camera.position().col + 1);
        let (range, heading, locked) = (camera.range(), camera.heading(), camera.is_locked());
        Self { name: camera.name(), row, col, r#type, fov, headings, range, heading, locked }
    }
}
