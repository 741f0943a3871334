//! A site as cells: what blocks sight, what counts, and what each cell asks of a camera.

mod cells;
mod doubts;
pub(crate) mod drawn;
pub(crate) mod hang;
mod paint;
mod panes;
pub(crate) mod raster;
pub(crate) mod runs;
mod storey;

pub(crate) use cells::{Amount, Field, Surface, merged, total};
pub(crate) use storey::{Block, PRIVATE_HEIGHTS};
