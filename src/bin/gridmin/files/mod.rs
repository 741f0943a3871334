//! The files that the user names.

mod identity;
mod read;
mod write;

pub use identity::is_same;
pub use read::{Input, was_read};
pub use write::{ensure_writable, write_whole};
