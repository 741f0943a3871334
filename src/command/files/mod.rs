//! The files that the user names.

mod draft;
mod identity;
mod mapped;
mod read;
mod targets;
mod write;

pub use draft::discard_draft;
pub use read::{Input, was_read};
pub use targets::{Target, check_targets, is_taken};
pub use write::{ensure_writable, write_whole};

/// Windows' sharing and lock violations, as when Excel has the file open.
fn is_locked(error: &std::io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33))
}
