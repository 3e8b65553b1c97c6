//! One file for each command: its arguments and its output.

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
