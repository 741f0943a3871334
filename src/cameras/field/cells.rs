//! The grids of a field, and what they say of one cell.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::storey::Storey;
use crate::cameras::model::{Camera, Demand, Frame};
use crate::grid::Grid;
use crate::{Cell, Size};

/// Every grid is of the frame's [cells](Frame::grid). One that a plan has no use for is `None`.
#[derive(Debug, Clone)]
pub(crate) struct Field {
    pub frame: Frame,
    /// What blocks sight at every height.
    pub walls: Arc<Grid<bool>>,
    pub weights: Option<Grid<u8>>,
    /// Outside any zone, and then in each.
    pub demands: Vec<Demand>,
    /// The share of a picture that a fitter may miss at each edge. A flat plan has none.
    pub margin: Option<f64>,
    pub(super) surface: Option<Grid<Surface>>,
    /// Each cell's zone and its private area, counted from 1, or 0.
    pub zones: Option<Grid<u16>>,
    pub private: Option<Grid<u16>>,
    /// For each private area, whether it is masked.
    pub masked: Vec<bool>,
    /// For each cell, its place among `tops`, the heights of low walls. The first of those is 0.
    pub(super) low: Option<Grid<u16>>,
    pub(super) tops: Vec<f64>,
    /// One for each level of a site.
    pub storeys: Vec<Storey>,
}

impl Hash for Field {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let numbers = [&self.zones, &self.private, &self.low].map(|grid| grid.as_ref().map(Grid::values));
        let (weights, surface) =
            (self.weights.as_ref().map(Grid::values), self.surface.as_ref().map(Grid::values));
        (self.walls.values(), weights, surface, numbers, &self.masked).hash(hasher);
        let edges: Vec<_> = self.storeys.iter().map(|storey| &storey.edges).collect();
        format!("{:?}", (self.frame.scale, &self.demands, self.margin, &self.tops, edges)).hash(hasher);
    }
}

/// What a cell is, unless it is a full wall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Surface {
    Floor,
    /// Beyond the floor's outline: it takes a camera, but does not count.
    Outside,
    /// Glass or low furniture: it takes no camera, and does not count.
    SeeThrough,
    /// A low wall whose top is not watched.
    Low,
}

/// Some cells that count, and their weight.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Amount {
    pub cells: u64,
    pub weight: u64,
}

impl Amount {
    pub fn add(&mut self, worth: u8) {
        self.cells += u64::from(worth > 0);
        self.weight += u64::from(worth);
    }
}

impl Field {
    /// Walls and floor, with nothing else.
    pub(super) fn bare(frame: Frame, walls: Arc<Grid<bool>>, demands: Vec<Demand>) -> Self {
        let (weights, margin, surface, zones, private, masked, low, tops, storeys) = Default::default();
        Self { frame, walls, weights, demands, margin, surface, zones, private, masked, low, tops, storeys }
    }

    pub fn size(&self) -> Size {
        self.walls.size()
    }

    pub fn has_heights(&self) -> bool {
        self.margin.is_some()
    }

    /// The side of a cell in metres, or 1 if there is no scale.
    pub fn cell_m(&self) -> f64 {
        self.frame.metres_per_cell().unwrap_or(1.0)
    }

    /// A camera's range in cells; infinite when there is no limit.
    pub fn reach(&self, camera: &Camera) -> f64 {
        camera.range / self.frame.merge as f64
    }

    /// The radius of a camera's dead zone in cells.
    pub fn near(&self, camera: &Camera) -> f64 {
        camera.near / self.frame.merge as f64
    }

    pub fn surface(&self, cell: Cell) -> Surface {
        self.surface.as_ref().map_or(Surface::Floor, |surface| surface[cell])
    }

    /// The height of the wall on a cell, in metres: 0 if there is none, and infinite for a full one.
    pub fn top(&self, cell: Cell) -> f64 {
        match &self.low {
            _ if self.walls[cell] => f64::INFINITY,
            Some(low) => self.tops[usize::from(low[cell])],
            None => 0.0,
        }
    }

    /// Whether a camera can hang over a cell, at this height if it has one.
    pub fn takes_camera(&self, cell: Cell, height: Option<f64>) -> bool {
        self.top(cell) < height.unwrap_or(f64::MAX) && self.surface(cell) != Surface::SeeThrough
    }

    /// Whether a cell is floor that counts, whatever its weight.
    pub fn is_floor(&self, cell: Cell) -> bool {
        !self.walls[cell] && self.surface(cell) == Surface::Floor && self.private_area(cell).is_none()
    }

    /// The number of a cell's private area, from 0.
    pub fn private_area(&self, cell: Cell) -> Option<usize> {
        usize::from(self.private.as_ref()?[cell]).checked_sub(1)
    }

    /// A cell's place among the demands.
    pub fn zone(&self, cell: Cell) -> usize {
        self.zones.as_ref().map_or(0, |zones| zones[cell].into())
    }

    pub fn demand(&self, cell: Cell) -> &Demand {
        &self.demands[self.zone(cell)]
    }

    /// Whether any cell needs a pixel density, so that every cone must have its pixels.
    pub fn has_need(&self) -> bool {
        self.demands.iter().any(|demand| demand.need > 0.0)
    }

    pub fn has_requirements(&self) -> bool {
        self.demands.iter().any(|demand| demand.cover.is_some())
    }

    /// What each cell costs when it is blind.
    pub fn worth(&self) -> Grid<u8> {
        let mut worth = match self.surface {
            Some(_) => Grid::from_fn(self.size(), |cell| u8::from(self.is_floor(cell))),
            None => self.walls.map(|&wall| u8::from(!wall)),
        };
        if let Some(weights) = &self.weights {
            worth.values_mut().iter_mut().zip(weights.values()).for_each(|(worth, weight)| *worth *= weight);
        }
        worth
    }

    /// All that counts where cells have this worth.
    pub fn amount(&self, worth: &[u8]) -> Amount {
        let weight = total(worth);
        let counted = || worth.iter().filter(|&&worth| worth > 0).count() as u64;
        Amount { cells: if self.weights.is_some() { counted() } else { weight }, weight }
    }

    /// Whether a cell is one of those that a zone's `cover` is a share of. A weight of 0 does not excuse it.
    pub fn is_required(&self, cell: Cell) -> bool {
        self.demand(cell).cover.is_some() && self.is_floor(cell)
    }
}

/// Each block of `merge` by `merge` cells as the greatest value in it.
pub(crate) fn merged<T: Copy + Ord + Default>(fine: &Grid<T>, merge: usize) -> Grid<T> {
    let Size { rows, cols } = fine.size();
    let size = Size::new(rows.div_ceil(merge), cols.div_ceil(merge));
    let mut coarse = Grid::filled(size, T::default());
    for row in 0..rows {
        let blocks = &mut coarse.values_mut()[row / merge * size.cols..];
        for (block, values) in blocks.iter_mut().zip(fine.row(row).chunks(merge)) {
            *block = values.iter().fold(*block, |most, &value| most.max(value));
        }
    }
    coarse
}

/// The total of some cells' worth.
pub(crate) fn total(worth: &[u8]) -> u64 {
    // Narrow partial sums fill the vector lanes.
    worth.chunks(256).map(|chunk| u64::from(chunk.iter().map(|&cell| u16::from(cell)).sum::<u16>())).sum()
}
