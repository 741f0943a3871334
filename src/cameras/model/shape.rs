//! The shapes of a site's features, in metres to the right and up from its lower left corner.

use kurbo::{Line, ParamCurveNearest, Point, Rect};

/// A GeoJSON geometry. With one part it is written plain, and with more as its `Multi` form.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Geometry {
    Points(Vec<Point>),
    Lines(Vec<Vec<Point>>),
    /// Each is its outer ring and then its holes. An open ring is closed when it is written.
    Polygons(Vec<Vec<Vec<Point>>>),
}

impl Geometry {
    /// Its lines and rings, and each point as a path of its own.
    pub fn paths(&self) -> Vec<&[Point]> {
        match self {
            Self::Points(points) => points.chunks(1).collect(),
            Self::Lines(lines) => lines.iter().map(Vec::as_slice).collect(),
            Self::Polygons(polygons) => polygons.iter().flatten().map(Vec::as_slice).collect(),
        }
    }
}

/// The least rectangle round some points, if there are any.
pub(crate) fn bounds(points: impl IntoIterator<Item = Point>) -> Option<Rect> {
    points.into_iter().map(|point| Rect::from_points(point, point)).reduce(|all, one| all.union(one))
}

/// A ring is kept without its first point again.
pub(crate) fn sides(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The area of a ring, positive if it turns from the x axis towards the y axis.
pub(crate) fn signed_area(ring: &[Point]) -> f64 {
    sides(ring).map(|[from, to]| from.to_vec2().cross(to.to_vec2())).sum::<f64>() / 2.0
}

/// The indices of the corners that keep a polyline within `tolerance` (Douglas and Peucker).
pub(crate) fn corners(points: &[Point], tolerance: f64) -> Vec<usize> {
    let Some(last) = points.len().checked_sub(1) else { return Vec::new() };
    let (mut kept, mut pending) = (vec![0], vec![last]);
    while let Some(&to) = pending.last() {
        let from = kept[kept.len() - 1];
        let chord = Line::new(points[from], points[to]);
        let strays = (from + 1..to).map(|at| (chord.nearest(points[at], 0.0).distance_sq, at));
        match strays.max_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((squared, at)) if squared > tolerance * tolerance => pending.push(at),
            _ => kept.extend(pending.pop()),
        }
    }
    kept
}
