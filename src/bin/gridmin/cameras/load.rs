//! The options that say how a plan is read, and the files that go with it.

use std::path::{Path, PathBuf};

use gridmin::cameras::{Plan, Reader, RosMap};

use crate::failure::Failure;
use crate::files::Input;

/// Up to this side a plan may be the judge's, which need have no camera.
const JUDGE_SIDE: usize = 8;
const HEADING: &str = "Floor plans";

// How a plan's file becomes walls and floor.
#[derive(clap::Args)]
pub struct WallOptions {
    /// In an image, pixels darker than this grey level, 0 to 255, are walls [default: 128]
    #[arg(long, value_name = "GREY", help_heading = HEADING, value_parser = grey)]
    threshold: Option<u8>,
    /// Merge N×N pixels into one cell, which is a wall if any of them is
    #[arg(long, value_name = "N", help_heading = HEADING, value_parser = clap::value_parser!(u32).range(1..))]
    cell: Option<u32>,
    /// The side of a pixel in metres, for `range_m` and for areas
    #[arg(long, value_name = "METRES_PER_PIXEL", help_heading = HEADING, allow_negative_numbers = true)]
    scale: Option<f64>,
}

#[derive(clap::Args)]
pub struct PlanOptions {
    /// Add the cameras of a CSV list: name, row, col, fov or type, range, headings, heading, locked
    #[arg(long, value_name = "LIST.csv", help_heading = HEADING)]
    cameras: Option<PathBuf>,
    /// Weigh each cell 0 to 255, by a grid or a greyscale image of the plan's size
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    weights: Option<PathBuf>,
    #[command(flatten)]
    walls: WallOptions,
}

fn grey(text: &str) -> Result<u8, &'static str> {
    text.parse().map_err(|_| "give a whole grey level from 0 (black) to 255 (white)")
}

impl WallOptions {
    /// Reads a plan, and the image that it names if it is a ROS map. Prints the notes.
    pub fn load(&self, input: &Input) -> Result<Plan, Failure> {
        let mut reader = Reader::new();
        if let Some(grey) = self.threshold {
            reader = reader.threshold(grey);
        }
        if let Some(side) = self.cell {
            reader = reader.cell(side as usize);
        }
        if let Some(metres) = self.scale {
            reader = reader.scale(metres);
        }
        let plan = if RosMap::is_one(input.bytes()) {
            let map = input.parse(RosMap::read)?;
            read_image_of(&map, input)?.parse(|image| reader.read_ros(&map, image))?
        } else {
            input.parse(|bytes| reader.read(bytes))?
        };
        input.print_notes(plan.notes());
        Ok(plan)
    }
}

fn read_image_of(map: &RosMap, yaml: &Input) -> Result<Input, Failure> {
    let folder = yaml.path.as_deref().and_then(Path::parent).filter(|folder| *folder != "");
    let path = folder.unwrap_or(Path::new(".")).join(map.image());
    if !path.is_file() {
        let message = format!("the map's image, {}, is not there", path.display());
        return Err(
            Failure::new(message, "put it beside the YAML file, or correct `image`").in_file(&yaml.name())
        );
    }
    Input::read(&path)
}

impl PlanOptions {
    /// Reads a plan with its camera list and weights. Prints the notes.
    pub fn load(&self, input: &Input) -> Result<Plan, Failure> {
        let mut plan = self.walls.load(input)?;
        if let Some(path) = &self.cameras {
            add(&mut plan, path, Plan::add_cameras)?;
        } else if plan.cameras().is_empty() && plan.size().rows.max(plan.size().cols) > JUDGE_SIDE {
            input.print_notes(&["the plan has no cameras; give a list of them with --cameras".into()]);
        }
        if let Some(path) = &self.weights {
            add(&mut plan, path, Plan::set_weights)?;
        }
        Ok(plan)
    }

    pub fn list(&self) -> Option<&Path> {
        self.cameras.as_deref()
    }
}

/// Adds a file to a plan, so that its errors and notes carry its own name.
fn add(
    plan: &mut Plan,
    path: &Path,
    with: impl FnOnce(&mut Plan, &[u8]) -> Result<(), gridmin::Error>,
) -> Result<(), Failure> {
    let (input, earlier_notes) = (Input::read(path)?, plan.notes().len());
    input.parse(|bytes| with(plan, bytes))?;
    input.print_notes(&plan.notes()[earlier_notes..]);
    Ok(())
}
