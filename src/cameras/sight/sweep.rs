//! All rays without a range at once, in time linear in the plan however many share a corridor.

use crate::cameras::camera::Direction;
use crate::grid::Grid;

/// Carries rays on until they meet a wall. Each cell holds two sets of rays, in its low and its high
/// four bits, with a bit for each direction; on entry they are only the rays that start there.
pub(in crate::cameras) fn sweep(walls: &Grid<bool>, rays: &mut [u8]) {
    let (cols, walls) = (walls.size().cols, walls.values());
    let mut carry = |from: usize, to: usize, direction: Direction| {
        rays[to] |= rays[from] & if walls[to] { 0 } else { 0x11 << direction as u8 };
    };
    let lower_cells = cols..walls.len();
    lower_cells.clone().for_each(|cell| carry(cell - cols, cell, Direction::Down));
    lower_cells.rev().for_each(|cell| carry(cell, cell - cols, Direction::Up));
    for row_start in (0..walls.len()).step_by(cols) {
        let later_cells = row_start + 1..row_start + cols;
        later_cells.clone().for_each(|cell| carry(cell - 1, cell, Direction::Right));
        later_cells.rev().for_each(|cell| carry(cell, cell - 1, Direction::Left));
    }
}
