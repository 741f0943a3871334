//! Reading the files that the user names, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::terminal::note;

/// Above the largest board, even with a separator after each bulb.
const MOST_BYTES: u64 = 2 << 30;

/// Copying a file this large into memory would take longer than solving the board in it.
const LEAST_MAPPED: u64 = 8 << 20;

/// Every file read so far, so that no picture is written over one of them.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The contents of a file or of standard input.
pub struct Input {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    bytes: Contents,
}

type Contents = Box<dyn AsRef<[u8]>>;

impl Input {
    /// Reads a file, or standard input if the path is `-`.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let bytes = if path == "-" { read_stdin() } else { File::open(path).and_then(read_file) };
        let mut input = Self { path: (path != "-").then(|| path.into()), bytes: Box::new([]) };
        input.bytes = bytes.map_err(|error| cannot_read(path, &error).in_file(&input.name()))?;
        INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(input.path.clone());
        Ok(input)
    }

    pub fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        self.path.as_ref().map_or("<stdin>".into(), |path| path.display().to_string())
    }

    /// Hands the contents to one of the library's readers, and names this file in its error.
    pub fn parse<T>(&self, read: impl FnOnce(&[u8]) -> Result<T, gridmin::Error>) -> Result<T, Failure> {
        read(self.bytes()).map_err(|error| Failure::from(error).in_file(&self.name()))
    }

    /// Passes on what a reader remarked about this file.
    pub fn print_notes(&self, notes: &[String]) {
        for text in notes {
            note(format_args!("{}: {text}", self.name()));
        }
    }
}

fn read_file(mut file: File) -> io::Result<Contents> {
    let length = file.metadata()?.len();
    if length > MOST_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    if length >= LEAST_MAPPED && file.stream_position()? == 0 {
        // SAFETY: the map is only read, and is dropped before the solve starts. As with any tool
        // that maps its input, no other program may rewrite the file during those moments.
        if let Ok(map) = unsafe { memmap2::MmapOptions::new().populate().map(&file) } {
            return Ok(Box::new(map));
        }
    }
    read_stream(file, length)
}

fn read_stdin() -> io::Result<Contents> {
    if io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format!("no file was named: paste the puzzle here, and end it with {key}"));
    }
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
        return read_file(descriptor.into());
    }
    read_stream(io::stdin().lock(), 0)
}

fn read_stream(stream: impl Read, expected_length: u64) -> io::Result<Contents> {
    let (mut stream, mut bytes) = (stream.take(MOST_BYTES), Vec::new());
    bytes.try_reserve_exact(expected_length as usize + 1)?;
    stream.read_to_end(&mut bytes)?;
    match stream.limit() {
        0 => Err(io::ErrorKind::FileTooLarge.into()),
        _ => Ok(Box::new(bytes)),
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
