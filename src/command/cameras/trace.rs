//! `gridmin cameras trace`.

use std::path::PathBuf;

use crate::request::Request;

use crate::command::failure::{Exit, Failure};
use crate::command::files::Input;
use crate::command::image::ImageFile;
use crate::command::terminal::{self, print_notes};

const SIZE: &str = "Size (give one; a DXF or DWG may need none)";
const LEVEL: &str = "Levels";
const EXAMPLES: &str = "\
The result is a first guess. Look at it with --image, and mend it on the page or in any GeoJSON editor.

Examples:
  gridmin cameras trace examples/shop.svg --paper-scale 1:100 --image traced.png > shop.geojson
  gridmin cameras trace scan.jpg --width-m 138ft --crop 0,0,50%,100% --outside > site.geojson
  gridmin cameras trace house.dwg --private bath,bedroom > house.geojson
  gridmin cameras trace upstairs.dwg --site house.geojson --level First > both.geojson";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Arguments {
    /// The drawing: PNG, JPEG, SVG, PDF, DXF or DWG; none, or -, reads standard input
    #[arg(value_name = "DRAWING", default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// The page of a PDF [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    page: Option<u32>,
    /// The wall layers, each by any part of its name, or =NAME for all of it [default: the likely ones]
    #[arg(long, value_name = "A,B")]
    layers: Option<String>,
    /// Trace only this part, in lengths or percentages from the sheet's lower left corner
    #[arg(long, value_name = "LEFT,BOTTOM,RIGHT,TOP", allow_hyphen_values = true)]
    crop: Option<String>,
    /// Keep the ground round the building as floor
    #[arg(long)]
    outside: bool,
    /// Make zones of the rooms with these names
    #[arg(long, value_name = "A,B")]
    zones: Option<String>,
    /// Make private areas of the rooms with these names
    #[arg(long, value_name = "A,B")]
    private: Option<String>,
    /// The side of the site's cells [default: 0.1, or more on a large sheet]
    #[arg(long, value_name = "LENGTH")]
    cell_m: Option<String>,
    /// Draw what was found over the drawing, as .svg or .png
    #[arg(long, value_name = "FILE")]
    image: Option<ImageFile>,
    /// Print a summary in place of the site
    #[arg(long)]
    json: bool,
    /// The side of a pixel of an image or an SVG, in metres or with a unit
    #[arg(long, value_name = "LENGTH", help_heading = SIZE)]
    scale: Option<String>,
    /// The scale at which a PDF or an SVG is drawn on its paper: 1:100, or 1/8in=1ft
    #[arg(long, value_name = "1:N", help_heading = SIZE)]
    paper_scale: Option<String>,
    /// The units of a DXF or DWG, whatever it says
    #[arg(long, value_name = "UNIT", help_heading = SIZE, value_parser = ["mm", "cm", "m", "in", "ft"])]
    units: Option<String>,
    /// The width of the whole sheet, margins included, in metres or as in 138ft
    #[arg(long, value_name = "LENGTH", help_heading = SIZE)]
    width_m: Option<String>,
    /// Print this site with the drawing added as a level
    #[arg(long, value_name = "FILE", help_heading = LEVEL, requires = "level")]
    site: Option<PathBuf>,
    /// The name of the drawing's level
    #[arg(long, value_name = "NAME", help_heading = LEVEL)]
    level: Option<String>,
    /// The height of its floor [default: 3 m above the site's highest]
    #[arg(long, value_name = "LENGTH", help_heading = LEVEL, requires = "level", allow_hyphen_values = true)]
    elevation_m: Option<String>,
}

impl Arguments {
    pub fn run(&self) -> Result<Exit, Failure> {
        let input = Input::read(&self.file)?;
        let site = self.site.as_deref().map(Input::read).transpose()?;
        self.image.iter().try_for_each(ImageFile::ensure_writable)?;
        let open = |name: &str| super::load::open_beside(self.site.as_deref(), name);
        let mut request = Request::default().in_folder(&open);
        request.set("page", self.page).set("layers", &self.layers).set("cell_m", &self.cell_m);
        request.set("scale", &self.scale).set("paper_scale", &self.paper_scale);
        request.set("units", &self.units).set("width_m", &self.width_m).set_file("input", Some(input.file()));
        request.set("crop", &self.crop).set("outside", self.outside);
        request.set("zones", &self.zones).set("private", &self.private);
        request.set("level", &self.level).set("elevation_m", &self.elevation_m);
        request.set_file("site", site.as_ref().map(Input::file));
        let trace = request.trace();
        print_notes(request.notes());
        let trace = trace?;
        self.image.iter().try_for_each(|image| image.save(&trace.picture()))?;
        terminal::print(|out| if self.json { trace.write_json(out) } else { trace.write_site(out) })?;
        Ok(Exit::Done)
    }
}
