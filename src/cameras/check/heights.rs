//! The rules for one line of sight in three dimensions, as they are written.

use kurbo::Rect;

use super::segment::Walls;
use crate::Cell;
use crate::cameras::field::drawn::Edge;
use crate::cameras::field::{Block, Field};
use crate::cameras::model::frame::middle;
use crate::cameras::model::{Camera, Kind, Pose};

const TOLERANCE: f64 = 1e-9;

/// From a lens to a target, each so many metres over the centre of its cell.
#[derive(Clone, Copy)]
pub(super) struct Sightline {
    pub from: Cell,
    pub height: f64,
    pub to: Cell,
    pub target: f64,
}

impl Sightline {
    /// To the east, to the north and up, in metres.
    fn metres(self, field: &Field) -> [f64; 3] {
        let (right, up) = offset(self.from, self.to);
        [right * field.cell_m(), up * field.cell_m(), self.target - self.height]
    }

    /// Equal angles take equal pixels. `grow` is the share of the picture that counts.
    pub fn is_in_picture(self, field: &Field, camera: &Camera, pose: Pose, grow: f64) -> bool {
        let [east, north, up] = self.metres(field);
        // A fisheye sees all that is below it, and no lens sees its own place.
        if pose.zoom == 360.0 || [east, north, up] == [0.0; 3] {
            return up < 0.0;
        }
        let (pan, tilt) = (pose.heading.to_radians(), pose.tilt.to_radians());
        let (along, right) = (east * pan.sin() + north * pan.cos(), east * pan.cos() - north * pan.sin());
        let (ahead, above) = (along * tilt.cos() - up * tilt.sin(), along * tilt.sin() + up * tilt.cos());
        let (off_axis, round_axis) = (right.hypot(above).atan2(ahead).to_degrees(), above.atan2(right));
        (off_axis * round_axis.cos()).abs() <= pose.zoom * grow / 2.0 + TOLERANCE
            && (off_axis * round_axis.sin()).abs()
                <= camera.vertical_angle(pose.zoom) * grow / 2.0 + TOLERANCE
    }

    /// Whether the target is sharp enough, seen from a fitting angle, and behind no wall and before no mask.
    pub fn is_watched(self, field: &Field, walls: &Walls, camera: &Camera, pose: Pose) -> bool {
        let ([east, north, up], demand) = (self.metres(field), field.demand(self.to));
        let (plan, storey) = (east.hypot(north), &field.storeys[camera.level()]);
        let hides = |cell: Cell| {
            let rect = Rect::from_center_size(middle(cell), (1.0, 1.0));
            self.meets(&Block { rect, top: field.top(cell) }) <= 1.0 + TOLERANCE
        };
        let mask = storey.masks.iter().map(|mask| self.meets(mask)).fold(f64::INFINITY, f64::min);
        is_sharp(camera, pose, plan.hypot(up), demand.need)
            && (demand.down[0] - TOLERANCE..=demand.down[1] + TOLERANCE)
                .contains(&(-up).atan2(plan).to_degrees())
            && walls.first_between(self.from, self.to, hides).is_none()
            && (mask.is_infinite()
                || storey.low.iter().chain(&storey.full).any(|wall| self.meets(wall) <= mask + TOLERANCE))
    }

    /// After how many of its own lengths the line, carried on, first touches a box. It may be infinite.
    fn meets(self, Block { rect, top }: &Block) -> f64 {
        let (from, to, mut enter, mut leave) = (middle(self.from), middle(self.to), 0.0_f64, f64::INFINITY);
        for (start, end, low, high) in [
            (from.x, to.x, rect.x0, rect.x1),
            (from.y, to.y, rect.y0, rect.y1),
            (self.height, self.target, 0.0, *top),
        ] {
            if start != end {
                let (one, other) = ((low - start) / (end - start), (high - start) / (end - start));
                (enter, leave) = (enter.max(one.min(other)), leave.min(one.max(other)));
            } else if !(low..=high).contains(&start) {
                return f64::INFINITY;
            }
        }
        if enter <= leave + TOLERANCE { enter } else { f64::INFINITY }
    }

    /// Whether the segment touches the face of a wall as it is drawn.
    pub fn touches(self, Edge { line, top }: &Edge) -> bool {
        let from = middle(self.from);
        let (way, face, apart) = (middle(self.to) - from, line.p1 - line.p0, line.p0 - from);
        let is_below = |along: f64| self.height + (self.target - self.height) * along <= top + TOLERANCE;
        if way.cross(face).abs() > TOLERANCE {
            let (along, on_face) = (apart.cross(face) / way.cross(face), apart.cross(way) / way.cross(face));
            let slack = TOLERANCE / face.length().min(1.0);
            return (TOLERANCE..=1.0 + TOLERANCE).contains(&along)
                && (-slack..=1.0 + slack).contains(&on_face)
                && is_below(along);
        }
        let [one, other] = [apart, apart + face].map(|end| end.dot(way) / way.hypot2());
        let (first, last) = (one.min(other).max(0.0), one.max(other).min(1.0));
        self.from != self.to
            && apart.cross(way).abs() <= TOLERANCE
            && first <= last
            && last > 0.0
            && (is_below(first) || is_below(last))
    }
}

/// Whether a lens gives so many pixels a metre at a distance. Rays have no image, and meet any need.
pub(super) fn is_sharp(camera: &Camera, pose: Pose, metres: f64, need: f64) -> bool {
    let angle = if pose.zoom == 360.0 { 180.0 } else { pose.zoom };
    matches!(camera.kind, Kind::Ray(_))
        || f64::from(camera.pixels().unwrap_or(0)) * (1.0 + TOLERANCE) >= need * angle.to_radians() * metres
}

/// To the right, and up, in cells.
pub(super) fn offset(from: Cell, to: Cell) -> (f64, f64) {
    (to.col as f64 - from.col as f64, from.row as f64 - to.row as f64)
}
