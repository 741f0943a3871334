//! What a PDF's streams would cost, and whether they are whole, found before the parser unpacks them.

use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::bufread::ZlibDecoder;
use memchr::memmem;

use super::{Format, damaged};
use crate::Error;
use crate::cameras::trace::sketch::{LONGEST_PATH, too_large};

/// The parser unpacks a stream whole, and then copies it.
const MOST_UNPACKED: u64 = 250 << 20;

/// Refuses a file with a stream that is damaged, or is too large or has too long a path when unpacked up to twice.
pub fn check(file: &[u8]) -> Result<(), Error> {
    scan(file)?;
    // Its streams are noise until the parser deciphers them.
    let is_encrypted = memmem::find(file, b"/Encrypt").is_some();
    let mut previous = 0;
    for at in memmem::find_iter(file, b"stream") {
        let before = &file[std::mem::replace(&mut previous, at)..at];
        let packed = file[at + b"stream".len()..].trim_ascii_start();
        if !is_zlib(packed) {
            continue;
        }
        let mut once = BufReader::new(ZlibDecoder::new(packed));
        let is_whole = match once.fill_buf().is_ok_and(is_zlib) {
            // Pixels may only look as if they were packed twice.
            true => scan(ZlibDecoder::new(once)).map(|_| true)?,
            false => scan(once)?,
        };
        // The parser would draw what it could unpack, and leave out the other walls.
        if !is_whole && !is_encrypted && memmem::find(before, b"/FlateDecode").is_some() {
            return Err(damaged(Format::Pdf, &format!("the stream at byte {at} does not unpack")));
        }
    }
    Ok(())
}

/// By the check that RFC 1950 puts in the first two bytes.
fn is_zlib(bytes: &[u8]) -> bool {
    matches!(*bytes, [method, flags, ..] if method & 0x8F == 8 && u16::from_be_bytes([method, flags]) % 31 == 0)
}

/// Whether it could be read to its end.
fn scan(stream: impl Read) -> Result<bool, Error> {
    let (mut stream, mut paths) = (stream.take(MOST_UNPACKED), Paths::default());
    let is_whole = io::copy(&mut stream, &mut paths).is_ok();
    if stream.limit() == 0 {
        return Err(Error::new(format!("a part of the PDF unpacks to over {} MB", MOST_UNPACKED >> 20))
            .with_help("export only the floor plan, or scan it in grey")
            .of_kind("limit"));
    }
    if paths.points > LONGEST_PATH { Err(too_large()) } else { Ok(is_whole) }
}

/// Counts the points of the path that is being built, and fails once they are too many.
#[derive(Default)]
struct Paths {
    points: usize,
}

impl Write for Paths {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Pixels are not worth reading as words.
        let words = bytes.split(u8::is_ascii_whitespace).take(if bytes.is_ascii() { usize::MAX } else { 0 });
        for word in words {
            match word {
                b"m" | b"l" | b"c" | b"v" | b"y" | b"h" => self.points += 1,
                b"re" => self.points += 5,
                [b'S' | b's' | b'f' | b'F' | b'B' | b'b' | b'n'] | [b'f' | b'B' | b'b', b'*'] => {
                    self.points = 0
                }
                _ => {}
            }
            if self.points > LONGEST_PATH {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
