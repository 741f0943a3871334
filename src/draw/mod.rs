//! One picture of a solution, written as text, SVG or PNG.

use std::io::{self, Write};

/// A solution, drawn.
#[derive(Debug, Clone)]
pub struct Picture(pub(crate) ());

impl Picture {
    /// Writes it as SVG.
    pub fn write_svg(&self, _out: impl Write) -> io::Result<()> {
        Ok(())
    }

    /// Writes it as PNG.
    pub fn write_png(&self, _out: impl Write) -> io::Result<()> {
        Ok(())
    }

    /// Writes it as text with ANSI colours.
    pub fn write_ansi(&self, _out: impl Write) -> io::Result<()> {
        Ok(())
    }
}
