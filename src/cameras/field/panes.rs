//! Glass takes the place of the wall that it is set in, and not of one that merely shares a cell with it.

use kurbo::{Line, ParamCurve, Rect, Vec2};

use super::drawn::{HAIR, Solid, beside, is_along, pieces};
use crate::Cell;

/// A pane, with the walls that come within a cell of it.
pub(super) struct Pane<'a> {
    glass: &'a [Solid],
    walls: Vec<(&'a Solid, Vec<Line>)>,
}

impl<'a> Pane<'a> {
    pub fn among(glass: &'a [Solid], walls: &'a [Solid]) -> Self {
        let bounds = glass.iter().map(|it| it.bounds).reduce(|all, next| all.union(next));
        let reach = bounds.unwrap_or_default().inflate(1.0, 1.0);
        let is_near = |line: &Line| reach.overlaps(Rect::from_points(line.p0, line.p1));
        let near = walls.iter().filter(|wall| wall.bounds.overlaps(reach));
        Self { glass, walls: near.map(|wall| (wall, wall.lines().filter(is_near).collect())).collect() }
    }

    /// The top of the highest wall that passes through a cell, and has no glass set in it there.
    pub fn spares(&self, cell: Cell) -> Option<f64> {
        let square = Rect::from_origin_size((cell.col as f64, cell.row as f64), (1.0, 1.0));
        let stands = |(wall, lines): &&(&Solid, Vec<Line>)| {
            let faces = within(square, wall, lines.iter().copied());
            !faces.is_empty() && !self.glass.iter().any(|glass| is_set_in(glass, wall, &faces, square))
        };
        self.walls.iter().filter(stands).filter_map(|(wall, _)| wall.top).reduce(f64::max)
    }
}

/// Whether, in one cell, a line of glass runs along a wall's `faces`, or an area of it overlaps the wall.
fn is_set_in(glass: &Solid, wall: &Solid, faces: &[Line], square: Rect) -> bool {
    let edges = within(square, glass, glass.lines());
    if !glass.is_area {
        return edges.iter().any(|&edge| faces.iter().any(|&face| is_along(edge, face)));
    }
    let sides = |lines: &[Line], others: &[Line]| -> Vec<_> {
        lines.iter().flat_map(|&line| pieces(line, others.iter().copied())).map(beside).collect()
    };
    if wall.is_area {
        let mut points = [sides(faces, &edges), sides(&edges, faces)].into_iter().flatten().flatten();
        points.any(|point| glass.holds(point) && wall.holds(point))
    } else {
        sides(faces, &edges).iter().any(|both| both.iter().all(|&point| glass.holds(point)))
    }
}

/// The parts of a solid's lines that give it a cell. A line between two cells holds the right or the upper
/// one, and an area's edge there holds neither.
fn within(square: Rect, solid: &Solid, lines: impl Iterator<Item = Line>) -> Vec<Line> {
    let square = if solid.is_area { square.inset(-HAIR) } else { square + Vec2::new(-HAIR, HAIR) };
    let clip = |line: Line| {
        let (mut from, mut to, way) = (0.0_f64, 1.0_f64, line.p1 - line.p0);
        for (start, way, ends) in
            [(line.p0.x, way.x, [square.x0, square.x1]), (line.p0.y, way.y, [square.y0, square.y1])]
        {
            let [one, other] = ends.map(|end| (end - start) / way);
            (from, to) = (from.max(one.min(other)), to.min(one.max(other)));
        }
        ((to - from) * line.length() > 4.0 * HAIR).then(|| line.subsegment(from..to))
    };
    lines.filter_map(clip).collect()
}
