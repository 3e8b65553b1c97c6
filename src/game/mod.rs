//! The real game, in which a tile appears after each move.
//!
//! A *state* is a board with the player to move, and an *afterstate* is a board just after a move,
//! before the new tile. A [`Game`] counts them, works out the exact odds of the best play, plays,
//! and gives their graph. A [`SolvedGame`] is solved once and then asked about many positions.
//!
//! ```
//! use slidegraph::game::{Game, Goal, Start};
//! use slidegraph::{Depth, Tile};
//!
//! let game = Game::new().moves(Depth::All);
//! let start = Start::New { rows: 2, cols: 2 };
//! assert_eq!(game.count(&start)?.total_states, 110);
//! let odds = game.goal(Goal::Tile(Tile::new(32)?)).odds(&start)?;
//! assert!((odds.value.unwrap() - 0.082887289072).abs() < 1e-12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Values are sums in a fixed order, so they are the same bits on every CPU and number of threads.

mod adviser;
mod counts;
mod error;
mod gather;
mod graph;
mod layers;
mod many;
mod odds;
mod play;
mod rules;
mod settings;
mod solve;
mod solved;
mod spot_check;
mod store;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod value_map;
mod values;

pub use adviser::Adviser;
pub use counts::{Counts, LayerCounts};
pub use error::{GameError, TableError};
pub use graph::{GameGraph, GameSummary};
pub use odds::{Indifference, Odds, Rating};
pub use play::{NewTile, Played, Player};
pub use settings::{Game, Goal, ParseGoalError, Start};
pub use solved::{SolvedGame, SolvedLayer};
