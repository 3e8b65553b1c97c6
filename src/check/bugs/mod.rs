//! Simulated bugs: wrong solutions that the library can run itself.
//!
//! A [`Mistake`](super::Mistake) is a name that the report shows, such as `merges_twice`. A
//! *simulated bug* is one exact version of a mistake, such as "a tile merges twice, but only when
//! moving left". A simulated bug computes the answer that a program with that bug would print.
//! The check uses simulated bugs to choose boards, and to recognise a mistake by its answers.
//!
//! Read `simulated_bug.rs` first. It lists the bugs and calls the other files:
//!
//! - `slides.rs` has the wrong ways to slide one row or column.
//! - `stale_flags.rs` has the "already merged" flags that are never reset.
//! - `searches.rs` has the searches that try the wrong sequences of moves.
//! - `shortcuts.rs` has the wrong visited sets and the unsound pruning.
//! - `wording.rs` gives each bug its name and its explanation.

mod searches;
mod shortcuts;
mod simulated_bug;
mod slides;
mod stale_flags;
mod wording;

pub(super) use searches::{empty_cells, max_tile_without};
pub(super) use simulated_bug::SimulatedBug;
