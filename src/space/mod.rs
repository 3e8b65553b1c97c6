//! Finds the states that a board can reach, and stores them as a [`Space`].
//!
//! The method is breadth-first search. Each board is hashed in a way that ignores rotations and
//! reflections, and a transposition table recognises the boards that were found before. Read
//! `explorer.rs` first, then `expander.rs`, `transposition_table.rs` and `walker.rs`.
//!
//! # Terms
//!
//! - A *distinct board* is a board together with its rotations and reflections. Under
//!   [`Symmetry::None`], each rotation and reflection is a distinct board of its own.
//! - A *state* is a node of the graph. [`Dedup`] decides whether a distinct board that occurs at
//!   several depths is one state or several.
//! - A *layer* holds the states of one depth. The *frontier* is the deepest layer found so far.
//! - To *expand* a state is to make its four moves. The resulting boards are its *children*.
//! - A *transition* is a move that changes a board.
//! - Paths are ordered by length, and then letter by letter with `U < D < L < R`. The *first path*
//!   of a state is the earliest path that reaches it. Its *first edge* is the last move of that
//!   path.
//! - A *link* records which state a move leads to.
//! - A *grid* is one board stored as one byte for each cell. A *bundle* is 256 boards stored so
//!   that they all move at once. `kernel/` defines both.
//! - *Twins* are the two boards that opposite moves produce from one parent, when both moves merge
//!   the same tiles. `expander.rs` has an example.
//!
//! # The explorer and the walker
//!
//! The [`Explorer`] finds each distinct board once, and records its links. The [`Walker`] then
//! follows the links to list the states of each depth, without sliding any board again.
//!
//! For example, the explorer finds four distinct boards from the start `A`:
//!
//! ```text
//! depth 0      depth 1             depth 2
//! A: 2 2       B: 2 .   C: 4 .     E: 8 .
//!    4 .          4 2      4 .        . .
//!
//! links:  A -D-> B    A -L,R-> C    B -U,R-> A    C -U,D-> E    C -R-> C    E -D,R-> E
//! ```
//!
//! From these links the walker derives the layers for each kind of deduplication:
//!
//! | Depth | `Dedup::Global` | `Dedup::Depth` | `Dedup::None` |
//! | --- | --- | --- | --- |
//! | 0 | A | A | A |
//! | 1 | B C | B C | B C C |
//! | 2 | E | A E C | A A E E C E E C |
//!
//! `build.rs` stores the walker's layers as a [`Space`], and `analysis/` counts them. For boards of
//! up to 4x4, `small_board.rs` is a shortcut that replaces both the explorer and the walker when
//! only totals or the optimal path are needed.
//!
//! # Boards are not stored
//!
//! A 20x20 board has 400 cells, but a state stores only its first edge, which takes four bytes
//! (`packed_edge.rs`). When the board is needed, `cursor.rs` rebuilds it by replaying moves.

mod best_tiles;
mod build;
mod child_summary;
mod cursor;
mod expander;
mod explorer;
mod incoming_edges;
mod layers;
mod loader;
mod numbering;
mod options;
mod packed_edge;
mod path_counts;
mod petgraph_traits;
mod search;
mod small_board;
#[allow(clippy::module_inception, reason = "each file here is named for its type")]
mod space;
mod stored_grids;
mod summary;
#[cfg(test)]
mod tests;
mod transposition_table;
mod walker;

pub(crate) use build::Allowance;
pub(crate) use expander::LayerGrowth;
pub(crate) use explorer::{Explorer, Recording};
pub(crate) use layers::StateLayers;
pub use options::{Dedup, Depth, ParseDepthError, Symmetry};
pub(crate) use packed_edge::StateId;
pub use path_counts::PathCount;
pub(crate) use path_counts::PathCounts;
pub use petgraph_traits::SpaceEdge;
pub(crate) use search::Context;
pub use search::Search;
pub(crate) use small_board::{SmallBoardGoal, SmallBoardSearch};
pub use space::Space;
pub use summary::{NodeId, Summary, View};
pub(crate) use walker::Walker;
