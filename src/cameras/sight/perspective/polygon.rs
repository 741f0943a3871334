//! Curves and polygons in a picture, in its pixels.

use kurbo::{Point, Rect};

use crate::cameras::model::shape::{bounds, corners, sides, signed_area};

/// How far a chord may be from its curve.
const FLATNESS: f64 = 0.2;
const MOST_HALVINGS: u8 = 12;

/// Adds the points after `from`, up to `to`, of the curve that a projection makes of the line between them.
pub(super) fn follow(project: &impl Fn(Point) -> Point, from: Point, to: Point, points: &mut Vec<Point>) {
    let (mut start, mut ends) = ((from, project(from)), vec![((to, project(to)), 0)]);
    while let Some((end, depth)) = ends.pop() {
        let middle = start.0.midpoint(end.0);
        let shown = project(middle);
        if depth < MOST_HALVINGS && shown.distance(start.1.midpoint(end.1)) > FLATNESS {
            ends.extend([(end, depth + 1), ((middle, shown), depth + 1)]);
        } else {
            points.push(end.1);
            start = end;
        }
    }
}

/// The part of a polygon inside a rectangle, by Sutherland and Hodgman's method.
pub(super) fn clipped(mut polygon: Vec<Point>, Rect { x0, y0, x1, y1 }: Rect) -> Vec<Point> {
    let sides: [&dyn Fn(Point) -> f64; 4] =
        [&|it| it.x - x0, &|it| x1 - it.x, &|it| it.y - y0, &|it| y1 - it.y];
    for depth in sides {
        let mut kept = Vec::with_capacity(polygon.len());
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (one, other) = (depth(from), depth(to));
            kept.extend((one >= 0.0).then_some(from));
            kept.extend(((one >= 0.0) != (other >= 0.0)).then(|| from.lerp(to, one / (one - other))));
        }
        polygon = kept;
    }
    polygon
}

/// A path with only the points that shape it.
pub(super) fn simplified(points: &[Point], tolerance: f64) -> Vec<Point> {
    corners(points, tolerance).into_iter().map(|at| points[at]).collect()
}

pub(super) fn area(polygon: &[Point]) -> f64 {
    signed_area(polygon).abs()
}

/// A point well inside a polygon: the middle of its widest part halfway down.
pub(super) fn middle(polygon: &[Point]) -> Point {
    let centre = bounds(polygon.iter().copied()).unwrap_or_default().center();
    let crossed = sides(polygon).filter(|[from, to]| (from.y > centre.y) != (to.y > centre.y));
    let mut xs: Vec<f64> =
        crossed.map(|[from, to]| from.lerp(to, (centre.y - from.y) / (to.y - from.y)).x).collect();
    xs.sort_by(f64::total_cmp);
    let widest = xs.as_chunks().0.iter().max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c)));
    widest.map_or(centre, |[left, right]| Point::new(left.midpoint(*right), centre.y))
}
