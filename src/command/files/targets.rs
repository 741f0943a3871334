//! Making sure, before a long search, that no output will cost the user a file.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::identity::is_same;
use super::read::was_read;
use super::write::ensure_writable;
use crate::command::failure::Failure;

/// A file that is to be written.
pub struct Target<'a> {
    pub option: &'static str,
    pub path: &'a Path,
    /// The one input that it gives back whole.
    pub may_replace: Option<&'a Path>,
}

/// The paths of all the targets that were checked.
static TARGETS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Whether a path is an input's or a target's, and so not free for a file that is named only after the search.
pub fn is_taken(path: &Path) -> bool {
    let targets = TARGETS.lock().unwrap_or_else(PoisonError::into_inner);
    was_read(path) || targets.iter().any(|target| is_one(target, path))
}

fn is_one(one: &Path, other: &Path) -> bool {
    is_same(one, other) || place(one).is_some_and(|one| Some(one) == place(other))
}

/// Call it once the inputs have been read.
pub fn check_targets(targets: &[Target<'_>]) -> Result<(), Failure> {
    TARGETS.lock().unwrap_or_else(PoisonError::into_inner).extend(targets.iter().map(|it| it.path.into()));
    for (at, &Target { option, path, may_replace }) in targets.iter().enumerate() {
        let is_it = |other: &Path| is_one(other, path);
        let victim = match targets[..at].iter().find(|earlier| is_it(earlier.path)) {
            Some(earlier) => format!("the file of {}", earlier.option),
            None if was_read(path) && !may_replace.is_some_and(is_it) => "this input".into(),
            None => {
                ensure_writable(path)?;
                continue;
            }
        };
        let failure =
            Failure::new(format!("{option} would overwrite {victim}"), format!("give {option} another name"));
        return Err(failure.in_file(&path.display().to_string()));
    }
    Ok(())
}

/// Where a file that does not exist yet would be. Some systems tell no case apart.
fn place(path: &Path) -> Option<(PathBuf, String)> {
    let path = std::path::absolute(path).ok().filter(|path| !path.exists())?;
    let name = path.file_name()?.to_string_lossy();
    Some((
        path.parent()?.canonicalize().ok()?,
        if cfg!(target_os = "linux") { name.into() } else { name.to_lowercase() },
    ))
}
