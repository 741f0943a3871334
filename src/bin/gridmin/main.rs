//! The `gridmin` command.

fn main() {}
