//! Which headings of a tilted lens have a point in their picture.
//!
//! Equal angles take equal pixels: a point θ off the axis lies θ from the picture's centre. So whether a
//! point is in the picture depends only on its slope and on how far its bearing is from the heading. For
//! each thin band of slopes, a table has the turns that surely hold it and those that may. Invariant: both
//! allow for the band's thickness and for rounding, and a turn between them is put to the rule itself, so
//! the result is the rule's.

use std::f64::consts::PI;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kurbo::Vec2;
use rustc_hash::FxHashMap;

use crate::cameras::model::pose::Sweep;
use crate::cameras::model::{Camera, Pose};

const BANDS: usize = 2048;
/// In radians: half the thickest band, and a little for rounding.
const THICKNESS: f64 = 2.0 / BANDS as f64 + 2e-5;
/// In radians: the least step of the search for the picture's edge.
const LEAST_STEP: f64 = 0.002;
/// In degrees. The picture's edge is in it, whatever the rounding.
const TOLERANCE: f64 = 1e-9;
/// A table takes 40 kB.
const MOST_TABLES: usize = 1024;

/// A lens's picture at one tilt and zoom.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frustum {
    /// Its sine and its cosine.
    tilt: (f64, f64),
    /// Half its width and its height, in degrees.
    pub half: Vec2,
}

impl Frustum {
    /// `grow` is the share of the picture that counts.
    pub fn of(camera: &Camera, pose: Pose, grow: f64) -> Self {
        let half = Vec2::new(pose.zoom, camera.vertical_angle(pose.zoom)) * grow / 2.0;
        Self { tilt: pose.tilt.to_radians().sin_cos(), half }
    }

    /// Where a point lies in the picture, in degrees right of its centre and above it. The point is so far
    /// from the lens along the heading, to its right, and up.
    pub fn place(&self, along: f64, right: f64, up: f64) -> Vec2 {
        let (sin, cos) = self.tilt;
        let (ahead, aside) = (along * cos - up * sin, Vec2::new(right, along * sin + up * cos));
        let (length, angle) = (aside.length(), aside.length().atan2(ahead).to_degrees());
        if length > 0.0 { aside * (angle / length) } else { Vec2::new(angle, 0.0) }
    }

    /// By how many degrees a point lies outside the picture. It is inside at 0 or less.
    fn excess(&self, along: f64, right: f64, up: f64) -> f64 {
        let Vec2 { x, y } = self.place(along, right, up);
        (x.abs() - self.half.x).max(y.abs() - self.half.y) - TOLERANCE
    }

    /// Walks from straight ahead to straight behind, in steps that cannot cross the picture's edge.
    fn band(&self, number: usize) -> Band {
        // Within `slack` of the picture, a step on the sphere moves a point at most `stretch` times as far.
        let corner = self.half.length().to_radians();
        let slack = ((PI - corner) / 2.0).min(0.5);
        if slack < 0.05 {
            return Band { sure: Band::NONE, maybe: [0.0, 180.0] };
        }
        let stretch = (corner + slack) / (corner + slack).sin();
        let lean = (2 * number + 1) as f64 / BANDS as f64 - 1.0;
        let (up, level) = lean.atan2(1.0 - lean.abs()).sin_cos();

        let (mut band, mut turn, mut inside_from) =
            (Band { sure: Band::NONE, maybe: Band::NONE }, 0.0_f64, None);
        while turn <= PI {
            let (sin, cos) = turn.sin_cos();
            let excess = self.excess(level * cos, level * sin, up).to_radians();
            let clear = (excess.abs().min(slack) / stretch - THICKNESS) / level;
            let (is_known, next) = (clear >= LEAST_STEP, turn + clear.max(LEAST_STEP));
            let [from, to] = [turn, next].map(|turn| turn.to_degrees() as f32);
            if !is_known || excess < 0.0 {
                band.maybe = [band.maybe[0].min(from), to];
            }
            inside_from = inside_from.or(Some(from)).filter(|_| is_known && excess < 0.0);
            if let Some(from) = inside_from.filter(|from| to - from > band.sure[1] - band.sure[0]) {
                band.sure = [from, to];
            }
            turn = next;
        }
        band
    }
}

/// The least and the most degrees between a bearing and a heading.
#[derive(Clone, Copy)]
struct Band {
    sure: [f32; 2],
    maybe: [f32; 2],
}

impl Band {
    const NONE: [f32; 2] = [360.0, 0.0];
}

struct Table {
    frustum: Frustum,
    bands: Box<[OnceLock<Band>]>,
}

/// The tables that have been made, since cameras share few tilts and zooms.
#[derive(Default)]
pub(crate) struct Tables(Mutex<FxHashMap<[u64; 3], Arc<Table>>>);

impl Tables {
    fn of(&self, frustum: Frustum) -> Arc<Table> {
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if tables.len() == MOST_TABLES {
            tables.clear();
        }
        let key = [frustum.tilt.0, frustum.half.x, frustum.half.y].map(f64::to_bits);
        let new = || Arc::new(Table { frustum, bands: vec![OnceLock::new(); BANDS].into() });
        Arc::clone(tables.entry(key).or_insert_with(new))
    }
}

/// A cell as seen from a lens, in cells.
#[derive(Debug, Clone, Copy)]
pub(super) struct Offset {
    pub east: i32,
    pub north: i32,
    pub bearing: f32,
}

impl Offset {
    pub fn new(down: i64, right: i64) -> Self {
        Self {
            east: right as i32,
            north: -down as i32,
            bearing: (right as f32).atan2(-down as f32).to_degrees(),
        }
    }
}

/// The band of a point so far away on the plan and so far above the lens.
pub(super) fn band_of(plan: f64, up: f64) -> u16 {
    let lean = up / (plan + up.abs()).max(f64::MIN_POSITIVE);
    (((lean + 1.0) * (BANDS / 2) as f64) as u16).min(BANDS as u16 - 1)
}

/// The pictures of one sweep, which goes all the way round.
pub(super) struct Framer {
    table: Arc<Table>,
    /// Each heading's sine and cosine.
    pans: Vec<(f64, f64)>,
    first: f32,
    cell_m: f64,
}

impl Framer {
    pub fn new(tables: &Tables, camera: &Camera, sweep: Sweep, grow: f64, cell_m: f64) -> Self {
        let pans = sweep.poses().map(|pose| pose.heading.to_radians().sin_cos()).collect();
        Self {
            table: tables.of(Frustum::of(camera, sweep.first, grow)),
            pans,
            first: sweep.first.heading as f32,
            cell_m,
        }
    }

    /// Visits the headings that have all these points over a cell in their picture. Each point is its height
    /// above the lens, and its band.
    #[inline]
    pub fn headings<const N: usize>(
        &self,
        at: Offset,
        points: [(f64, u16); N],
        mut visit: impl FnMut(usize),
    ) {
        let Table { frustum, bands } = &*self.table;
        let (mut sure, mut maybe) = ([0.0_f32, 360.0], [0.0_f32, 360.0]);
        for (_, band) in points {
            let band = bands[usize::from(band)].get_or_init(|| frustum.band(band.into()));
            sure = [sure[0].max(band.sure[0]), sure[1].min(band.sure[1])];
            maybe = [maybe[0].max(band.maybe[0]), maybe[1].min(band.maybe[1])];
        }
        let is_at_lens = (at.east, at.north) == (0, 0) && points.iter().any(|&(up, _)| up == 0.0);
        if maybe[0] > maybe[1] || is_at_lens {
            return;
        }
        let by_the_rule = |heading: usize| {
            let ((sin, cos), [east, north]) =
                (self.pans[heading], [at.east, at.north].map(|it| f64::from(it) * self.cell_m));
            points
                .iter()
                .all(|&(up, _)| frustum.excess(east * sin + north * cos, east * cos - north * sin, up) <= 0.0)
        };
        // Three turns on, so that nothing is below 0 and a cast rounds down.
        let (count, bearing) = (self.pans.len() as u32, at.bearing - self.first + 1080.0);
        let (step, steps, widest) = (360.0 / count as f32, count as f32 / 360.0, maybe[1].min(180.0) + 1e-3);
        let first = ((bearing - widest) * steps) as u32 + 1;
        let mut heading = first % count;
        for number in first..(((bearing + widest) * steps) as u32 + 1).min(first + count) {
            let turn = (number as f32 * step - bearing).abs();
            if sure[0] <= turn && turn <= sure[1] || maybe[0] <= turn && by_the_rule(heading as usize) {
                visit(heading as usize);
            }
            heading = if heading + 1 == count { 0 } else { heading + 1 };
        }
    }
}
