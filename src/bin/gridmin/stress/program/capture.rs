//! Reads a pipe to its end in bounded memory.

use std::io::{self, Read, Write};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Bytes kept from each end. Java names its exception first, and Python last.
const KEPT: usize = 4096;

/// The start and the end of what a program printed.
#[derive(Debug, Clone, Default)]
pub struct Output {
    head: Vec<u8>,
    tail: Vec<u8>,
    length: u64,
}

impl Output {
    fn push(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        let (head, tail) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend(head);
        self.tail.extend(tail);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT));
    }

    /// The text, with a line of `…` in place of any middle that was dropped.
    pub fn text(&self) -> String {
        let whole = self.length == (self.head.len() + self.tail.len()) as u64;
        let gap = if whole { "" } else { "\n…\n" };
        String::from_utf8_lossy(&[&self.head, gap.as_bytes(), &self.tail].concat()).into_owned()
    }
}

/// A pipe that a thread is reading.
#[derive(Clone, Default)]
pub struct Capture(Arc<Mutex<Output>>);

impl Capture {
    /// Sends on `closing`, and drops it, when the pipe ends.
    pub fn start(mut pipe: impl Read + Send + 'static, closing: Sender<()>) -> io::Result<Self> {
        let capture = Self::default();
        let mut sink = capture.clone();
        std::thread::Builder::new().spawn(move || {
            // A pipe that fails has ended, and a run that is over no longer listens.
            let _ = io::copy(&mut pipe, &mut sink);
            let _ = closing.send(());
        })?;
        Ok(capture)
    }

    /// How many bytes have come so far.
    pub fn length(&self) -> u64 {
        self.output().length
    }

    pub fn finish(self) -> Output {
        self.output().clone()
    }

    fn output(&self) -> MutexGuard<'_, Output> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output().push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_short_output_whole_and_both_ends_of_long_output() {
        let mut output = Output::default();
        let text = format!("a{}", "가".repeat(2000));
        text.as_bytes().chunks(700).for_each(|chunk| output.push(chunk));
        assert_eq!(output.text(), text);

        output.push(&vec![b'x'; 1 << 20]);
        output.push(b"end");
        let text = output.text();
        assert!(text.starts_with("a가") && text.contains("\n…\n") && text.ends_with("xend"));
        assert!(text.len() < 2 * KEPT + 10);
    }
}
