//! One picture of a solution, written as text, SVG or PNG.
