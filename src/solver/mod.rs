//! Finds the largest tile that a board can reach, and the optimal path to it.
//!
//! The *optimal path* is the shortest path to the largest tile. Among equally short paths it is the
//! first in the order `U < D < L < R`.
//!
//! The solver repeats one question: can the best tile so far be doubled within `n` moves? If the
//! answer is no, it raises `n`. If the answer is yes, the doubled tile becomes the best tile. The
//! solver stops when the mass bound (`board/mass_bound.rs`) or the move limit rules out any larger
//! tile. Read `deepening.rs` first, which holds this loop.
//!
//! # Ways to answer the question
//!
//! - With a limit of up to ten moves, a depth-first search of single boards is fastest
//!   (`short.rs`).
//! - With a higher limit, the explorer in `space/` finds the distinct boards of the first moves,
//!   breadth first. A *dive* then searches the last moves from each board of the explorer's deepest
//!   layer, which is called the *frontier*. A dive is a depth-first search that prunes by the mass
//!   bound and has no transposition table (`dive.rs`). For example, a question about 14 moves may
//!   be split into 8 moves for the explorer and 6 for the dives. `dive_plan.rs` chooses the split.
//! - A *beam search* keeps only the most promising boards at each depth (`beam.rs`). It proves
//!   nothing, but it quickly finds a good path, which a stopped search can report.
//! - A board of up to 4x4 with a high move limit is first tried with `space/small_board.rs`.
//!
//! # Why dropping duplicates is safe
//!
//! The explorer keeps only the earliest path to each board. Suppose that an earlier path reached a
//! board on the optimal path, or a rotation or reflection of that board. Continuing from there
//! would give an earlier path to the same tile, which is impossible. So the optimal path is never
//! dropped.
//!
//! # Other questions
//!
//! `all_paths.rs` counts and lists all shortest paths, `route.rs` finds a path to a given board,
//! and `remarks.rs` explains surprising answers.

mod all_paths;
mod beam;
mod collector;
mod deepening;
mod dive;
mod dive_plan;
mod dive_round;
mod packed_path;
mod queue;
mod remarks;
mod route;
mod short;
mod solution;
#[cfg(test)]
mod tests;
mod witness;

pub(crate) use all_paths::solve_all;
pub use remarks::{Dispute, Standstill};
pub(crate) use remarks::{dispute, standstill};
pub(crate) use route::route;
pub use solution::{AllPaths, FirstMove, Solution, Unproven};
pub(crate) use solution::{max_tile, solve, solve_to};
