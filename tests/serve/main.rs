//! `gridmin serve`, as a process on loopback.

#![cfg(feature = "cli")]

mod answers;
mod client;
mod guards;
mod load;
