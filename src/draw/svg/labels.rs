//! Cameras' names, each put where it hides the least.

use super::canvas::{BLUE, Canvas, INK, Point, WHITE, tenths, text_width};
use super::markers::Placing;
use crate::draw::scene::{Marker, Shape};

/// More labels than this cannot be told apart.
pub(super) const MOST_LABELS: usize = 300;

#[derive(Clone, Copy)]
struct Patch {
    centre: Point,
    /// Half the width and half the height.
    reach: Point,
}

impl Patch {
    fn overlap(self, other: Self) -> f64 {
        let shared = |a: f64, reach_a: f64, b: f64, reach_b: f64| {
            ((a + reach_a).min(b + reach_b) - (a - reach_a).max(b - reach_b)).max(0.0)
        };
        shared(self.centre.x, self.reach.x, other.centre.x, other.reach.x)
            * shared(self.centre.y, self.reach.y, other.centre.y, other.reach.y)
    }

    /// Moved as little as it takes to lie on a panel that reaches to `far_corner`.
    fn within(self, far_corner: Point) -> Self {
        let keep = |at: f64, reach: f64, end: f64| at.min(end - reach).max(reach);
        let x = keep(self.centre.x, self.reach.x, far_corner.x);
        Self { centre: Point::new(x, keep(self.centre.y, self.reach.y, far_corner.y)), ..self }
    }
}

pub(super) fn draw(canvas: &mut Canvas, markers: &[Marker], placing: Placing, far_corner: Point) {
    let size = if markers.len() <= 60 { 12.0 } else { 9.0 };
    let mut taken: Vec<Patch> = markers.iter().flat_map(|marker| footprint(marker, placing)).collect();
    for marker in markers {
        let Some(label) = &marker.label else { continue };
        let camera = placing.centre(marker);
        let reach = Point::new(text_width(label, size) / 2.0 + 4.0, size * 0.72);
        let hidden = |patch: &Patch| taken.iter().map(|&other| patch.overlap(other)).sum::<f64>();
        let places =
            places(camera, &marker.shape, reach, placing.radius).map(|patch| patch.within(far_corner));
        let Some(patch) = places.min_by_key(|patch| hidden(patch) as u64) else { continue };
        taken.push(patch);

        let Patch { centre, reach } = patch;
        let nearest = Point::new(
            camera.x.clamp(centre.x - reach.x, centre.x + reach.x),
            camera.y.clamp(centre.y - reach.y, centre.y + reach.y),
        );
        let [x, y, width, height] =
            [centre.x - reach.x, centre.y - reach.y, 2.0 * reach.x, 2.0 * reach.y].map(tenths);
        canvas.add(format_args!(
            r#"<g stroke="{BLUE}" stroke-width="0.7"><path d="M{camera}L{nearest}"/><rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3" fill="{WHITE}" fill-opacity="0.92"/></g>"#
        ));
        canvas.centred_text(centre, size, label, INK);
    }
}

/// Places around a camera: the nearest first, and of those the ones in its view, which is its room.
fn places(camera: Point, shape: &Shape, reach: Point, radius: f64) -> impl Iterator<Item = Patch> {
    let ahead = if let Shape::Cone { heading, .. } = shape { (heading / 45.0).round() * 45.0 } else { 0.0 };
    [3.0, 12.0, 30.0].into_iter().flat_map(move |distance| {
        [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0].map(|turn| {
            let way = Point::default().towards(ahead + turn, 1.0);
            let clearance = distance + if turn == 0.0 { 2.0 * radius } else { radius };
            let x = camera.x + way.x.round() * (clearance + reach.x);
            Patch { centre: Point::new(x, camera.y + way.y.round() * (clearance + reach.y)), reach }
        })
    })
}

/// What a label should leave in view: the camera, its pointer and its former heading.
fn footprint(marker: &Marker, placing: Placing) -> impl Iterator<Item = Patch> {
    let (centre, radius) = (placing.centre(marker), placing.radius);
    let (body, heading) = match marker.shape {
        Shape::Rays { .. } => (2.0 * radius, None),
        Shape::Cone { heading, .. } => (radius, Some(heading)),
    };
    let square = |centre, half| Patch { centre, reach: Point::new(half, half) };
    let pointers = heading.into_iter().chain(marker.former_heading);
    pointers
        .map(move |heading| square(centre.towards(heading, 1.8 * radius), 0.6 * radius))
        .chain([square(centre, body)])
}
