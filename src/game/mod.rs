//! The real game of 2048, in which a new tile appears after each move.
//!
//! A [`Game`] holds the settings. It can count the game's states, compute the exact odds of the
//! best play, play a game, and build the game's graph. A [`SolvedGame`] is solved once, and then
//! answers questions about many positions.
//!
//! ```
//! use slidegraph::Tile;
//! use slidegraph::game::{Game, Goal, Start};
//!
//! let start = Start::New { rows: 2, cols: 2 };
//! assert_eq!(Game::new().count(&start)?.total_states, 110);
//! let odds = Game::new().goal(Goal::Tile(Tile::new(32)?)).odds(&start)?;
//! assert!((odds.value.unwrap() - 0.082887289072).abs() < 1e-12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Terms
//!
//! - A *state* is a board on which the player is about to move. A state is *dead* if it allows no
//!   move. A *position* is a state that the caller supplies.
//! - An *afterstate* is a board just after a move, before the new tile appears.
//! - An *opening* is a state in which the game can begin.
//! - The *whole game* is the game played to its end, with no limit on the number of moves.
//! - A *layer* is a set of states, together with the afterstates that those states move to. In a
//!   whole game, the boards of one layer have the same sum of tiles. With a limit on the number of
//!   moves, the boards of one layer are the same number of moves from the start.
//! - The *value* of a board is the expected score, or the probability of reaching the [`Goal`], when
//!   the player always makes the best move.
//! - A *locked* cell holds a tile that no move may change. Every other cell is *free*.
//! - The *limit tile* is the goal tile, or the tile that a count stays below. The search does not
//!   continue from a board that has the limit tile.
//! - A *table* is a folder on disk that stores the layers of a whole game and their values.
//!
//! # How a game is solved
//!
//! The method is expectimax, computed layer by layer. A forward pass finds the afterstates of each
//! layer (`explore.rs`). A backward pass computes their values (`evaluate.rs`). Both passes store
//! each board in one 64-bit word (`packing.rs`), as its canonical form, so the rotations and
//! reflections of a board are stored only once. Every sum is added up in a fixed order, so the
//! values have the same bits on every CPU and with any number of threads.
//!
//! Read `rules.rs` first, which states the rules on plain boards. Then read `solve.rs`, which calls
//! the two passes.

mod adviser;
mod counts;
mod error;
mod estimate;
mod evaluate;
mod explore;
mod gather;
mod goal;
mod graph;
mod many;
mod odds;
mod packing;
mod play;
mod prepared;
mod rating;
mod rules;
mod settings;
mod solve;
mod solved;
mod spot_check;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod validate;
mod value_map;

pub use adviser::Adviser;
pub use counts::{Counts, LayerCounts};
pub use error::{GameError, TableError};
pub use goal::{Goal, ParseGoalError};
pub use graph::{GameGraph, GameSummary};
pub use odds::{Indifference, Odds};
pub use play::{NewTile, Played, Player};
pub use rating::Rating;
pub use settings::{Game, Start};
pub use solved::{SolvedGame, SolvedLayer};
