//! Reading the files that the user names, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::terminal::note;

/// Above the largest board, even with a separator after each bulb.
const MOST_BYTES: u64 = 2 << 30;

/// Every file read so far, so that no picture is written over one of them.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The contents of a file or of standard input.
pub struct Input {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads a file, or standard input if the path is `-`.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let mut input = Self { path: (path != "-").then(|| path.into()), bytes: Vec::new() };
        input.fill().map_err(|error| cannot_read(path, &error).in_file(&input.name()))?;
        INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(input.path.clone());
        Ok(input)
    }

    fn fill(&mut self) -> io::Result<()> {
        let (source, length): (Box<dyn Read>, u64) = match &self.path {
            Some(path) => {
                let file = File::open(path)?;
                let length = file.metadata()?.len();
                (Box::new(file), length)
            }
            None => {
                if io::stdin().is_terminal() {
                    let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    note(format!("no file was named: paste the puzzle here, and end it with {key}"));
                }
                (Box::new(io::stdin().lock()), 0)
            }
        };
        if length <= MOST_BYTES {
            self.bytes.try_reserve_exact(length as usize + 1)?;
            source.take(MOST_BYTES + 1).read_to_end(&mut self.bytes)?;
        }
        match length.max(self.bytes.len() as u64) {
            ..=MOST_BYTES => Ok(()),
            _ => Err(io::ErrorKind::FileTooLarge.into()),
        }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        self.path.as_ref().map_or("<stdin>".into(), |path| path.display().to_string())
    }

    /// Hands the contents to one of the library's readers, and names this file in its error.
    pub fn parse<T>(&self, read: impl FnOnce(&[u8]) -> Result<T, gridmin::Error>) -> Result<T, Failure> {
        read(&self.bytes).map_err(|error| Failure::from(error).in_file(&self.name()))
    }

    /// Passes on what a reader remarked about this file.
    pub fn print_notes(&self, notes: &[String]) {
        for text in notes {
            note(format_args!("{}: {text}", self.name()));
        }
    }
}

fn cannot_read(path: &Path, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::NotFound => Failure::new("there is no such file", "check its name and folder"),
        io::ErrorKind::FileTooLarge => {
            Failure::new("the file is past the limit of 2 GiB", "use a smaller one")
        }
        io::ErrorKind::OutOfMemory => {
            Failure::new("the file is too large for the memory limit of this process", "use a smaller one")
        }
        _ if path.is_dir() => Failure::new(
            "this is a folder",
            format!("name the files in it, as in {}", path.join("*.txt").display()),
        ),
        _ => Failure::new(format!("cannot read the file: {error}"), "check that you may open it"),
    }
}

/// Writes a file beside its place and then moves it there, so that a fault leaves the old one.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    let written = if is_special(path) {
        File::create(path).and_then(|file| fill(&file))
    } else {
        draft_for(path).and_then(|(draft, target)| {
            fill(draft.as_file())?;
            draft.persist(target).map(drop).map_err(|failed| failed.error)
        })
    };
    written.map_err(|error| cannot_write(path, &error))
}

/// Finds out before a long solve that its result could not be saved.
pub fn ensure_writable(path: &Path) -> Result<(), Failure> {
    let trial = match is_special(path) {
        true if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        true => Ok(()),
        false => draft_for(path).map(drop),
    };
    trial.map_err(|error| cannot_write(path, &error))
}

/// Whether this run has read the file, under any name.
pub fn was_read(path: &Path) -> bool {
    let inputs = INPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    let is_input = |target| inputs.iter().flat_map(fs::canonicalize).any(|input| input == target);
    fs::canonicalize(path).is_ok_and(is_input)
}

/// A pipe or a device must be written in place; moving a file there would replace it.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// An empty file with the right permissions, and the path that it is to take, links followed.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |draft: &Path| File::create_new(draft);
    let draft =
        tempfile::Builder::new().prefix(".gridmin").make_in(target.parent().unwrap_or(&target), create)?;
    if let Ok(old) = fs::metadata(&target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok((draft, target))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::NotFound => {
            Failure::new("its folder does not exist", "create the folder, or choose another")
        }
        kind => Failure::new(format!("cannot write the file: {kind}"), "choose another place"),
    }
    .in_file(&path.display().to_string())
}

pub use crate::image::ImageFile;
