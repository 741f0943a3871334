//! What tracing asks of the plane beyond kurbo's points and vectors.

use kurbo::{Point, Rect, Vec2};

pub(crate) use crate::cameras::model::shape::{bounds, corners, sides, signed_area};

pub type Segment = [Point; 2];

/// The direction from one point to another with length 1, or the x axis if they are the same.
pub fn direction([from, to]: Segment) -> Vec2 {
    if from == to { Vec2::new(1.0, 0.0) } else { (to - from).normalize() }
}

pub fn nearest_on([from, to]: Segment, point: Point) -> Point {
    let along = to - from;
    from.lerp(to, ((point - from).dot(along) / along.hypot2().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0))
}

pub fn distance_to(segment: Segment, point: Point) -> f64 {
    point.distance(nearest_on(segment, point))
}

/// An endless line. Its direction has length 1.
#[derive(Debug, Clone, Copy)]
pub struct Axis {
    pub through: Point,
    pub direction: Vec2,
}

impl Axis {
    /// The line nearest to the points, by least squares.
    pub fn fitted(points: &[Point]) -> Self {
        let through = mean(points);
        let (mut stretch, mut shear) = (0.0, 0.0);
        for Vec2 { x, y } in points.iter().map(|&point| point - through) {
            stretch += x * x - y * y;
            shear += 2.0 * x * y;
        }
        Self { through, direction: Vec2::from_angle(f64::atan2(shear, stretch) / 2.0) }
    }

    pub fn distance(self, point: Point) -> f64 {
        self.direction.cross(point - self.through).abs()
    }

    pub fn nearest(self, point: Point) -> Point {
        self.through + self.direction * self.direction.dot(point - self.through)
    }
}

pub fn mean(points: &[Point]) -> Point {
    (points.iter().fold(Vec2::ZERO, |sum, point| sum + point.to_vec2()) / points.len().max(1) as f64)
        .to_point()
}

/// The value that `share` of the values lie below, or 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f64 * share).round() as usize, f64::total_cmp).1
}

pub fn union(boxes: impl IntoIterator<Item = Rect>) -> Option<Rect> {
    boxes.into_iter().reduce(|all, one| all.union(one))
}

pub fn encloses(ring: &[Point], point: Point) -> bool {
    let is_crossed = |&[from, to]: &Segment| {
        (from.y > point.y) != (to.y > point.y) && ((to - from).cross(point - from) > 0.0) == (to.y > from.y)
    };
    sides(ring).filter(is_crossed).count() % 2 == 1
}

/// Whether a point is inside one of the rings, or within `slack` of it.
pub fn is_on(rings: &[Vec<Point>], point: Point, slack: f64) -> bool {
    rings.iter().any(|ring| encloses(ring, point) || sides(ring).any(|side| distance_to(side, point) < slack))
}

/// The rectangle round a segment, so wide.
pub fn rectangle([from, to]: Segment, width: f64) -> Vec<Point> {
    let side = direction([from, to]).turn_90() * (width / 2.0);
    vec![from - side, to - side, to + side, from + side]
}
