//! A site: all that is known of a place and its cameras. A grid or an image is a site whose walls are
//! a raster, and which has nothing else.

use std::sync::Arc;

use kurbo::Point;

use super::camera::{Camera, Kind, Spot};
use super::demand::Demand;
use super::entry::Role;
use super::frame::{Frame, position_of};
use super::goal::Goal;
use super::money::Cents;
use super::shape::Geometry;
use super::table::{Properties, Property};
use crate::grid::Grid;
use crate::words::{grouped, quoted};
use crate::{Error, Size};

/// The most cells or pixels that a site may have, before any merging; and the most cameras.
pub(crate) const MOST_CELLS: usize = 100_000_000;
pub(crate) const MOST_CAMERAS: usize = 4_000_000;

/// A copy shares all that is large.
#[derive(Debug, Clone)]
pub(crate) struct Site {
    pub frame: Frame,
    /// The walls of a grid or an image, in the file's own cells.
    pub raster: Option<Arc<Grid<bool>>>,
    /// All but the cameras, in the file's order.
    pub features: Arc<[Feature]>,
    pub cameras: Arc<Vec<Camera>>,
    pub settings: Properties,
    /// Empty if the file names none.
    pub levels: Vec<Properties>,
    pub models: Arc<[Properties]>,
    pub quote: Properties,
    pub goal: Properties,
}

#[derive(Debug, Clone)]
pub(crate) struct Feature {
    /// Its place in the file, from 0.
    pub index: usize,
    pub role: Role,
    pub level: usize,
    /// One, but none for a null geometry, and any number for a `GeometryCollection`.
    pub shapes: Vec<Geometry>,
    pub properties: Properties,
}

/// A place for a new camera.
#[derive(Debug, Clone)]
pub(crate) struct Mount {
    pub spot: Spot,
    pub properties: Properties,
}

/// What is wrong with some properties together. Each format adds whose they are, and where.
#[derive(Debug, Clone)]
pub(crate) struct Flaw {
    pub property: Property,
    /// Words that follow a name, such as "has no `fov`".
    pub what: String,
    pub help: String,
}

impl Flaw {
    pub fn new(property: Property, what: impl Into<String>, help: impl Into<String>) -> Self {
        Self { property, what: what.into(), help: help.into() }
    }

    /// A program can offer to fill in the pixels.
    pub fn marked(&self, error: Error) -> Error {
        if self.property == Property::Pixels { error.of_kind("no-pixels") } else { error }
    }

    pub fn of(self, who: &str) -> Error {
        Error::new(format!("{who} {}", self.what)).with_help(self.help)
    }
}

/// An error in one part of a site, which an editor can show beside the rest.
#[derive(Debug, Clone)]
pub(crate) struct Fault {
    /// The feature's place in the file, unless it is in the `gridmin` member.
    pub feature: Option<usize>,
    pub error: Error,
}

impl Feature {
    /// Every position in its shapes.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.shapes.iter().flat_map(Geometry::paths).flatten().copied()
    }

    /// How messages speak of it.
    pub fn label(&self) -> String {
        let name = self.properties.name().map_or(String::new(), |name| format!(" {}", quoted(name)));
        format!("feature {} ({}{name})", self.index + 1, self.role.word())
    }

    pub fn fault(&self, what: &str, help: &str) -> Fault {
        let error = Error::new(format!("{} {what}", self.label())).with_help(help).of_kind("feature");
        Fault { feature: Some(self.index), error }
    }
}

impl Site {
    /// The files that it names: its drawings and its logo.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let drawings = (0..self.frame.levels).filter_map(|level| self.drawing(level));
        drawings.chain(self.quote.logo()).filter(|path| !path.starts_with("data:"))
    }

    /// One with nothing on it.
    pub fn new(frame: Frame) -> Self {
        let (features, cameras, settings, levels, models, quote, goal) = Default::default();
        Self { frame, raster: None, features, cameras, settings, levels, models, quote, goal }
    }

    pub fn of_raster(walls: Grid<bool>) -> Self {
        let frame = Frame::new(walls.size());
        Self { raster: Some(Arc::new(walls)), ..Self::new(frame) }
    }

    /// Grids, images and maps are flat, and so is a site that says so.
    pub fn has_heights(&self) -> bool {
        self.frame.is_site && !self.settings.is_flat()
    }

    pub fn features(&self, role: Role) -> impl Iterator<Item = &Feature> + Clone {
        self.features.iter().filter(move |feature| feature.role == role)
    }

    /// What is asked outside any zone, and then in each.
    pub fn demands(&self) -> Vec<Demand> {
        let zones = self.features(Role::Zone).map(|zone| zone.properties.clone());
        [Properties::default()]
            .into_iter()
            .chain(zones)
            .map(|zone| Demand::of(&zone, &self.settings))
            .collect()
    }

    /// The names of the zones or of the private areas, with a number for one that has none.
    pub fn names(&self, role: Role) -> Vec<String> {
        let noun = if role == Role::Zone { "Zone" } else { "Private area" };
        let name = |(number, it): (usize, &Feature)| {
            it.properties.name().map_or(format!("{noun} {number}"), String::from)
        };
        (1..).zip(self.features(role)).map(name).collect()
    }

    /// `None` if the site names no levels.
    pub fn level_name(&self, level: usize) -> Option<&str> {
        self.levels.get(level)?.name()
    }

    /// A level's drawing, as a path or a URL. The first has the site's, unless it has its own.
    pub fn drawing(&self, level: usize) -> Option<&str> {
        self.levels
            .get(level)
            .and_then(Properties::drawing)
            .or(self.settings.drawing().filter(|_| level == 0))
    }

    /// The goal that the file names.
    pub fn saved_goal(&self) -> Option<Goal> {
        let price = self.models.first().and_then(Properties::cost).unwrap_or(Cents::ONE);
        Goal::of(&self.goal, price.times(Properties::default().count() as u64))
    }

    /// The number of the level that some properties name. Without levels, `level` is the user's own remark.
    pub fn level(&self, properties: &Properties) -> Result<usize, Flaw> {
        let Some(name) = properties.level().filter(|_| !self.levels.is_empty()) else { return Ok(0) };
        self.levels.iter().position(|level| level.name() == Some(name)).ok_or_else(|| {
            let names: Vec<_> =
                self.levels.iter().filter_map(Properties::name).take(12).map(quoted).collect();
            let what = format!("is on the unknown level {}", quoted(name));
            Flaw::new(Property::Level, what, format!("the levels are {}", names.join(", ")))
        })
    }

    /// Where something with these properties hangs, before any move off a wall.
    pub fn spot(&self, properties: &Properties, point: Point) -> Result<Spot, Flaw> {
        let level = self.level(properties)?;
        let height =
            self.has_heights().then(|| properties.height_m().unwrap_or(self.settings.site_height_m()));
        Ok(Spot { point, cell: self.frame.cell_of(position_of(point), level), level, height })
    }

    /// The one way to make a camera. Each of its properties must fit by itself already.
    pub fn camera(&self, properties: Properties, point: Point) -> Result<Camera, Flaw> {
        let mut properties = properties.keeping(|property| !property.entry().is_position);
        let has_no_lens = properties.fov().is_none() && properties.ray_type().is_none();
        let name = properties.model().filter(|_| has_no_lens);
        if let Some(model) = self.models.iter().find(|model| name.is_some() && model_name(model) == name) {
            properties = properties.or(&as_camera(model));
        }
        let spot = self.spot(&properties, point)?;
        let headings = if self.frame.is_site { Camera::MOST_HEADINGS } else { Kind::DEFAULT_HEADINGS.into() };
        let camera = Camera::new(properties, spot, self.frame.scale, headings);
        flaw(&camera).map_or(Ok(camera), Err)
    }
}

pub(crate) fn model_name(model: &Properties) -> Option<&str> {
    model.model().or(model.name())
}

/// The properties that a camera takes from its model.
pub(crate) fn as_camera(model: &Properties) -> Properties {
    let own = model.keeping(|property| !matches!(property, Property::Name | Property::Cost));
    let name = model_name(model).map(|name| (Property::Model, name.into()));
    own.or(&name.into_iter().chain(model.cost().map(|cost| (Property::CameraCost, cost.into()))).collect())
}

fn flaw(camera: &Camera) -> Option<Flaw> {
    let (given, [narrowest, widest]) = (&camera.properties, camera.lens());
    let zooms = given.zooms().unwrap_or_default().iter().map(|&zoom| (Property::Zooms, zoom));
    let mut zooms = zooms.chain(given.zoom().map(|zoom| (Property::Zoom, zoom)));
    let has_setting = given.heading().or(given.tilt()).or(given.zoom()).is_some();
    Some(match (camera.kind, given.fov()) {
        (Kind::Ray(_), Some(_)) => {
            let help = "`type` is a ray camera's type, 1 to 5; rename the column if it means something else";
            Flaw::new(Property::Type, "has both a `type` and a `fov`", help)
        }
        (Kind::Cone { .. }, None) => {
            let help =
                "give its field of view in degrees under `fov`, or for a ray camera a `type` from 1 to 5";
            Flaw::new(Property::Fov, "has neither a `type` nor a `fov`", help)
        }
        (Kind::Ray(_), _) if camera.heading().is_some_and(|heading| heading % 90.0 != 0.0) => {
            Flaw::new(Property::Heading, "points askew", "a ray camera points at 0, 90, 180 or 270 degrees")
        }
        _ if widest == 360.0 && narrowest < widest => Flaw::new(
            Property::Fov,
            "zooms out to 360°",
            "360 is a fisheye, which has no zoom; give one angle",
        ),
        _ if given.is_locked() && !has_setting && !camera.cannot_turn() => Flaw::new(
            Property::Locked,
            "is locked, but has no `heading`",
            "give the heading at which it must stay",
        ),
        _ => {
            let (property, zoom) = zooms.find(|(_, zoom)| !(narrowest..=widest).contains(zoom))?;
            let help = format!(
                "a zoom is the horizontal angle as set, and its `fov` is from {narrowest} to {widest}"
            );
            Flaw::new(property, format!("cannot zoom to {zoom}°"), help)
        }
    })
}

pub(crate) fn check_size(size: Size) -> Result<(), Error> {
    if size.area() == 0 {
        Err(Error::new(format!("a plan of {size} has no cells"))
            .with_help("give at least one row and column"))
    } else if size.area() > MOST_CELLS {
        Err(Error::new(format!("{size} is past the limit of {} cells", grouped(MOST_CELLS as u64)))
            .with_help("crop the plan, or save it at a lower resolution")
            .of_kind("limit"))
    } else {
        Ok(())
    }
}

pub(crate) fn check_camera_count(count: usize, most: usize) -> Result<(), Error> {
    if count <= most {
        return Ok(());
    }
    Err(Error::new(format!(
        "a plan with {count} cameras is past the limit of {} cameras",
        grouped(most as u64)
    ))
    .with_help("split the plan into parts")
    .of_kind("limit"))
}
