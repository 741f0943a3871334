//! Proven optima for two grid problems.

#![allow(dead_code, reason = "the parts are not all joined yet")]

pub mod cameras;
mod cover;
mod draw;
mod error;
mod gf2;
mod grid;
pub mod lights;
mod modular;
mod search;
mod verdict;
mod words;

pub use draw::Picture;
pub use error::{Error, Place};
pub use grid::{Cell, Size};
pub use search::{Progress, Search, Status};
pub use verdict::Verdict;
