//! Walls as they are drawn, and not fattened to whole cells, which would hide a real view.
//!
//! A later opening, pane or low wall takes its shape out of the walls before it. So each outline is cut
//! wherever such a shape meets it, and a piece is kept if there is still a wall on either side of it.

use kurbo::{Line, ParamCurve, Point, Rect, Vec2};

use super::raster::Raster;
use crate::cameras::model::shape::bounds;
use crate::cameras::model::{Feature, Geometry, Role};

/// In cells: far above any rounding, and far below anything that is drawn.
pub(super) const HAIR: f64 = 1e-5;

/// A face of a wall, in the grid's cells.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Edge {
    pub line: Line,
    /// In metres.
    pub top: f64,
}

/// One line or polygon of a wall, a pane or an opening, in the grid's cells.
pub(crate) struct Solid {
    paths: Vec<Vec<Point>>,
    pub(super) is_area: bool,
    pub(super) bounds: Rect,
    /// `None` unless it is a wall.
    pub(super) top: Option<f64>,
    is_opening: bool,
    /// The line of glass or fence that this is the [strip](Self::strips) of.
    spine: Option<Line>,
}

impl Solid {
    /// `top` is `None` unless the feature is a wall.
    pub fn of(feature: &Feature, top: Option<f64>, raster: Raster) -> Vec<Self> {
        let path = |points: &Vec<Point>| points.iter().map(|&point| raster.in_grid(point)).collect();
        let mut solids = Vec::new();
        for shape in &feature.shapes {
            match shape {
                Geometry::Lines(lines) => {
                    solids.extend(lines.iter().map(|it| Self::new(vec![path(it)], false, top)))
                }
                Geometry::Polygons(polygons) => solids.extend(
                    polygons.iter().map(|rings| Self::new(rings.iter().map(path).collect(), true, top)),
                ),
                Geometry::Points(_) => {}
            }
        }
        solids.iter_mut().for_each(|solid| solid.is_opening = feature.role == Role::Opening);
        solids
    }

    fn new(paths: Vec<Vec<Point>>, is_area: bool, top: Option<f64>) -> Self {
        let bounds = bounds(paths.iter().flatten().copied()).unwrap_or_default().inflate(HAIR, HAIR);
        Self { paths, is_area, bounds, top, is_opening: false, spine: None }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Line> {
        let ends = self.paths.iter().flat_map(|path| path.array_windows());
        ends.filter(|[from, to]| from != to).map(|&[from, to]| Line::new(from, to))
    }

    pub(super) fn holds(&self, point: Point) -> bool {
        let is_crossed = |Line { p0, p1 }: &Line| {
            (p0.y > point.y) != (p1.y > point.y)
                && point.x < p0.x + (p1.x - p0.x) * (point.y - p0.y) / (p1.y - p0.y)
        };
        self.is_area && self.bounds.contains(point) && self.lines().filter(is_crossed).count() % 2 == 1
    }

    /// Whether a way at some height, from outside it, passes through it. One that starts on a line may leave either side.
    pub fn bars(&self, way: Line, height: Option<f64>) -> bool {
        let is_past_the_start = |along: f64| along * way.length() > HAIR;
        self.bounds.overlaps(Rect::from_points(way.p0, way.p1))
            && self.top.is_none_or(|top| Some(top) >= height)
            && !AROUND.iter().all(|&step| self.holds(way.p0 + step * HAIR))
            && self.lines().any(|line| crossing(way, line).is_some_and(is_past_the_start))
    }

    /// Glass that is drawn as a line, or a fence, takes the place of the wall that it runs along.
    fn strips(&self) -> impl Iterator<Item = Self> {
        self.lines().map(|spine @ Line { p0, p1 }| {
            let along = (p1 - p0).normalize();
            let (from, to, across) =
                (p0 + along * 4.0 * HAIR, p1 - along * 4.0 * HAIR, along.turn_90() / 2.0);
            let ring = vec![from + across, to + across, to - across, from - across, from + across];
            Self { spine: Some(spine), ..Self::new(vec![ring], true, None) }
        })
    }
}

const AROUND: [Vec2; 4] =
    [Vec2::new(1.0, 0.0), Vec2::new(-1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(0.0, -1.0)];

/// How far along one line another meets it, from 0 to 1.
fn crossing(one: Line, other: Line) -> Option<f64> {
    let (way, across, apart) = (one.p1 - one.p0, other.p1 - other.p0, other.p0 - one.p0);
    let [along, along_other] = [apart.cross(across), apart.cross(way)].map(|it| it / way.cross(across));
    ((0.0..=1.0).contains(&along) && (-1e-9..=1.0 + 1e-9).contains(&along_other)).then_some(along)
}

/// Whether two lines are within 30° of parallel.
pub(super) fn is_along(one: Line, other: Line) -> bool {
    let [one, other] = [one, other].map(|line| (line.p1 - line.p0).normalize());
    one.cross(other).abs() < 0.5
}

/// A line, cut wherever others meet it.
pub(super) fn pieces(line: Line, others: impl Iterator<Item = Line>) -> Vec<Line> {
    let mut stops: Vec<f64> = others.filter_map(|other| crossing(line, other)).chain([0.0, 1.0]).collect();
    stops.sort_by(f64::total_cmp);
    let pieces = stops.array_windows().map(|&[from, to]| line.subsegment(from..to));
    pieces.filter(|piece| piece.length() > HAIR / 8.0).collect()
}

/// The points just to either side of a line's middle.
pub(super) fn beside(line: Line) -> [Point; 2] {
    let aside = (line.p1 - line.p0).normalize().turn_90() * HAIR;
    [line.midpoint() + aside, line.midpoint() - aside]
}

/// What is left of a level's walls. The features come in the file's order, with the top of each wall.
pub(super) fn edges<'a>(
    features: impl Iterator<Item = (&'a Feature, Option<f64>)>,
    raster: Raster,
) -> Vec<Edge> {
    let mut solids = Vec::new();
    for (feature, top) in features {
        for solid in Solid::of(feature, top, raster) {
            let is_thin_cut = !solid.is_area && (feature.role != Role::Wall || top < Some(f64::INFINITY));
            solids.extend(solid.strips().filter(|_| is_thin_cut));
            solids.extend(Some(solid).filter(|solid| solid.is_area || solid.top.is_some()));
        }
    }
    let is_cut = |solid: &Solid| solid.is_area && solid.top < Some(f64::INFINITY);
    let cuts: Vec<usize> = (0..solids.len()).filter(|&at| is_cut(&solids[at])).collect();
    let mut edges = Vec::new();
    for (at, solid) in solids.iter().enumerate() {
        let mut near: Vec<usize> = match is_cut(solid) {
            true => (0..solids.len()).collect(),
            false => [at]
                .into_iter()
                .chain(cuts[cuts.partition_point(|&cut| cut <= at)..].iter().copied())
                .collect(),
        };
        near.retain(|&other| solids[other].is_area && solids[other].bounds.overlaps(solid.bounds));
        for line in solid.lines() {
            // A fence that crosses a wall leaves it whole. The end of a thick wall goes with its faces.
            let is_end = solid.is_area && (line.length() <= 1.0 || solid.spine.is_some());
            let bears = |other: &&Solid| is_end || other.spine.is_none_or(|spine| is_along(spine, line));
            let near = near.iter().map(|&other| &solids[other]).filter(bears);
            let last = |point: Point| near.clone().rev().find(|other| other.holds(point));
            let others = near.clone().filter(|&other| !std::ptr::eq(other, solid)).flat_map(Solid::lines);
            for piece in pieces(line, others) {
                let sides = beside(piece).map(last);
                let top = match sides {
                    [None, None] => solid.top,
                    _ if solid.is_area => sides.into_iter().filter_map(|side| side?.top).reduce(f64::max),
                    // A shelf or a glass case only stands against it.
                    [Some(cut), None] | [None, Some(cut)] if !cut.is_opening => solid.top,
                    _ => None,
                };
                edges.extend(top.map(|top| Edge { line: piece, top }));
            }
        }
    }
    edges
}
