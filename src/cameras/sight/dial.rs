//! Which headings of a cone cover each bearing, without trigonometry for each cell.
//!
//! The edges of the headings' fields of view cut the half plane above the camera, and the one below
//! it, into sectors, and all cells of a sector are covered by the same headings. Along a row a sector
//! is a range of columns. Invariant: a sector stops short of its edges by more than rounding can
//! err, and a cell between two sectors is put to the rule itself, so the result is the rule's.

use std::ops::RangeInclusive;

use super::view::View;

/// The rule's allowance at the edge of a field of view, in degrees.
const TOLERANCE: f64 = 1e-9;
/// Far above the rounding error of a bearing, and far below the tolerance.
const MARGIN: f64 = 1e-11;

/// The cells with a slope from `low` to `high`, in columns per row, belong to one part of the view.
#[derive(Debug, Clone, Copy)]
struct Sector {
    low: f64,
    high: f64,
    part: usize,
}

#[derive(Debug)]
pub(super) struct Dial {
    fov: f64,
    headings: Vec<f64>,
    /// How many of the view's parts the sectors name.
    pub parts: usize,
    /// From left to right, above the camera and below it. Each list ends with a sector at infinity.
    sectors: [Vec<Sector>; 2],
}

impl Dial {
    pub fn new(fov: f64, headings: &[f64], view: &mut View) -> Self {
        let above = sectors(fov, headings.iter().map(|heading| heading + 90.0), view);
        let below = sectors(fov, headings.iter().map(|heading| 270.0 - heading), view);
        Self { fov, headings: headings.into(), parts: view.part_count(), sectors: [above, below] }
    }

    pub fn is_for(&self, fov: f64, headings: &[f64]) -> bool {
        self.fov == fov && self.headings == headings
    }

    /// Deals a run of cells out to the parts of the view. Rows and columns are offsets from the
    /// camera, and `centre` is the index of the run's row in the camera's column.
    pub fn deal(&self, down: i64, columns: RangeInclusive<i64>, centre: i64, view: &mut View) {
        let (mut first, last) = columns.into_inner();
        let span = |first: i64, last: i64| (centre + first) as u32..(centre + last + 1) as u32;
        if down == 0 {
            let part = view.part(self.by_the_rule(0, first));
            return view.add(part, span(first, last));
        }
        let depth = down.abs() as f64;
        let sectors = &self.sectors[usize::from(down > 0)];
        let mut at = sectors.partition_point(|sector| sector.high * depth < first as f64);
        while first <= last {
            while sectors[at].high * depth < first as f64 {
                at += 1;
            }
            let Sector { low, high, part } = sectors[at];
            let (part, end) = if low * depth <= first as f64 {
                (part, last.min((high * depth).floor() as i64))
            } else {
                (view.part(self.by_the_rule(down, first)), first)
            };
            view.add(part, span(first, end));
            first = end + 1;
        }
    }

    /// The headings that cover the cell at an offset, a bit for each.
    fn by_the_rule(&self, down: i64, right: i64) -> u128 {
        let bearing = (right as f64).atan2(-down as f64).to_degrees();
        let covers = |heading: f64| {
            ((bearing - heading + 180.0).rem_euclid(360.0) - 180.0).abs() <= self.fov / 2.0 + TOLERANCE
        };
        self.headings.iter().enumerate().map(|(bit, &heading)| u128::from(covers(heading)) << bit).sum()
    }
}

/// The sectors of a half plane whose angles run from 0 at the left to 180 at the right.
fn sectors(fov: f64, headings: impl Iterator<Item = f64>, view: &mut View) -> Vec<Sector> {
    let width = fov + 2.0 * TOLERANCE;
    let mut covering = 0;
    let mut edges = vec![(180.0, 0)];
    for (bit, heading) in headings.enumerate() {
        let start = (heading - width / 2.0).rem_euclid(360.0);
        let end = start + width;
        covering |= u128::from(end >= 360.0) << bit;
        if width < 360.0 + 2.0 * MARGIN {
            // What is left of a view that all but closes is too thin to be a sector.
            let flip = u128::from(width < 360.0) << bit;
            edges.extend([(start, flip), (end % 360.0, flip)].into_iter().filter(|edge| edge.0 < 180.0));
        }
    }
    edges.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

    let slope = |angle: f64| (angle - 90.0).to_radians().tan();
    let mut sectors = Vec::with_capacity(edges.len() + 1);
    let mut start = 0.0;
    for (end, flip) in edges {
        if end - start > 4.0 * MARGIN {
            let (low, high) = (slope(start + MARGIN), slope(end - MARGIN));
            sectors.push(Sector { low, high, part: view.part(covering) });
        }
        covering ^= flip;
        start = end;
    }
    sectors.push(Sector { low: f64::INFINITY, high: f64::INFINITY, part: 0 });
    sectors
}
