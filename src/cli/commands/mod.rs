//! The commands, each in a file or a folder of its own.
//!
//! A command has an `Args` struct, which lists its flags, and a `run` function, which calls the library
//! and prints the result. Read `judge.rs` first, because it is the shortest example. `path_picture.rs`
//! is not a command: it holds the picture flags that `solve` and `play` share.

pub mod census;
pub mod check;
pub mod export;
pub mod generate;
pub mod judge;
pub mod manual;
pub mod odds;
mod path_picture;
pub mod play;
pub mod solve;
pub mod stats;
pub mod trace;
