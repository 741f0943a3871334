//! Switch off a Lights Out board in the fewest presses, or prove that it cannot be done.

mod plain;
