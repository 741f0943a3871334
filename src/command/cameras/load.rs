//! The options that say how a plan is read, and the files that go with it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::Error;
use crate::cameras::Plan;
use crate::command::failure::Failure;
use crate::command::files::Input;
use crate::command::terminal::{note, print_notes};
use crate::request::{File, Request};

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
    scale: Option<String>,
}

#[derive(clap::Args)]
pub struct PlanOptions {
    /// Add the cameras of a CSV list: name, row, col, fov or type, range, headings, heading, locked
    #[arg(long, value_name = "LIST.csv", help_heading = HEADING)]
    cameras: Option<PathBuf>,
    /// Weigh each cell 0 to 255, by a grid or a greyscale image of the plan's size
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    weights: Option<PathBuf>,
    /// The pixels a metre needed outside zones, or a level such as detect, observe, recognise or identify
    #[arg(long, value_name = "LEVEL", help_heading = HEADING)]
    need: Option<String>,
    /// Try each cone at this many evenly spaced headings, 1 to 360 [default: 16 in a list, 360 in a site]
    #[arg(long, value_name = "N", help_heading = HEADING, value_parser = clap::value_parser!(u16).range(1..=360))]
    headings: Option<u16>,
    /// Leave out a site's heights, as suits sensors at the height of what they watch
    #[arg(long, help_heading = HEADING)]
    flat: bool,
    /// The height of a site's cameras and mounts that give none, as in 3 or 10ft [default: 2.7]
    #[arg(long, value_name = "METRES", help_heading = HEADING, conflicts_with = "flat")]
    height_m: Option<String>,
    /// Show lengths and areas in feet; files stay in metres
    #[arg(long, help_heading = HEADING)]
    feet: bool,
    #[command(flatten)]
    walls: WallOptions,
    #[arg(skip)]
    files: Files,
}

fn grey(text: &str) -> Result<u8, &'static str> {
    text.parse().map_err(|_| "give a whole grey level from 0 (black) to 255 (white)")
}

/// Two files that options name. A pipe can be read only once, and must serve every plan.
#[derive(Default)]
pub struct Files(OnceLock<[Option<Input>; 2]>);

impl Files {
    /// Gives them to a request, under these fields.
    pub fn give<'a>(
        &'a self,
        named: [(&str, &Option<PathBuf>); 2],
        request: &mut Request<'a>,
    ) -> Result<(), Failure> {
        if self.0.get().is_none() {
            let [one, other] = named.map(|(_, path)| path.as_deref().map(Input::read).transpose());
            let _ = self.0.set([one?, other?]);
        }
        for ((field, _), input) in named.iter().zip(self.0.get().into_iter().flatten()) {
            request.set_file(field, input.as_ref().map(Input::file));
        }
        Ok(())
    }
}

/// Makes a request that can open the files beside its input, takes something from it, and prints its notes.
pub fn with_request<T>(
    input: &Input,
    request: Request<'_>,
    take: impl FnOnce(&mut Request<'_>) -> Result<T, Error>,
) -> Result<T, Failure> {
    let path = input.path.as_deref();
    let open = |name: &str| open_beside(path, name);
    let mut request = request.in_folder(&open);
    let taken = take(&mut request);
    print_notes(request.notes());
    if request.notes().iter().any(|note| note.kind() == "drawing") {
        note(trace_command(input, "--scale METRES_PER_PIXEL"));
    }
    taken.map_err(|error| match error.kind() {
        "drawing" => {
            let size = error.settings().first().map_or("", |setting| match setting.name() {
                "paper_scale" => "--paper-scale 1:100",
                _ => "--width-m METRES",
            });
            Failure::new(error.message(), trace_command(input, size)).in_file(&input.name())
        }
        _ => error.into(),
    })
}

impl WallOptions {
    fn fill<'a>(&self, input: &'a Input, request: &mut Request<'a>) {
        request.set("threshold", self.threshold).set("cell", self.cell).set("scale", &self.scale);
        request.set_file("input", Some(input.file()));
    }

    /// Reads a plan with nothing added. Prints the notes.
    pub fn load(&self, input: &Input) -> Result<Plan, Failure> {
        let mut request = Request::default();
        self.fill(input, &mut request);
        with_request(input, request, |request| request.plan())
    }
}

fn trace_command(drawing: &Input, size: &str) -> String {
    let name = drawing.path.as_ref().map_or("-".into(), |path| path.display().to_string());
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "./_-".contains(letter));
    let name = if is_plain { name } else { format!("'{}'", name.replace('\'', r"'\''")) };
    let words = ["to make a site of it, run: gridmin cameras trace", &name, size, "> site.geojson"];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The folder that the paths in a file start from.
pub fn folder_of(file: Option<&Path>) -> &Path {
    file.and_then(Path::parent).filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

impl PlanOptions {
    /// Gives a request the plan, with its camera list and its weights.
    pub fn fill<'a>(&'a self, input: &'a Input, request: &mut Request<'a>) -> Result<(), Failure> {
        self.files.give([("cameras", &self.cameras), ("weights", &self.weights)], request)?;
        request.set("need", &self.need).set("headings", self.headings).set("height_m", &self.height_m);
        request.set("flat", self.flat.then_some(true)).set("feet", self.feet.then_some(true));
        self.walls.fill(input, request);
        Ok(())
    }

    pub fn list(&self) -> Option<&Path> {
        self.cameras.as_deref()
    }
}

/// A file that another names, from that one's folder.
pub fn open_beside(file: Option<&Path>, name: &str) -> io::Result<File<'static>> {
    let path = Some(folder_of(file).join(name)).filter(|path| path.is_file());
    let file = path.and_then(|path| Input::read(&path).ok()).ok_or_else(|| {
        io::Error::other("there is no such file to read; give a path from this file's folder")
    })?;
    Ok(File { name: file.name(), bytes: file.bytes().to_vec().into() })
}
