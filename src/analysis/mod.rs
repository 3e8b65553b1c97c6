//! Answers questions about a board of the puzzle.
//!
//! Read `questions.rs` first. It has the methods of [`Search`](crate::Search) that start a search,
//! and each of them calls the part of the crate that does the work.
//!
//! The other two files count states. `counter.rs` counts the states and the paths of each *layer*,
//! which is the set of states at one depth, and keeps the totals. `stats.rs` collects the counts of
//! the layers in a table. Both get their states from the walker in `space/`, whose `mod.rs` defines
//! the terms.

mod counter;
mod questions;
mod stats;

pub use counter::Study;
pub use stats::{LayerDetail, LayerStats, Stats};
