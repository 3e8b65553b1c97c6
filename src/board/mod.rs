//! The rules of the game, written plainly. Everything faster is tested against this.

#[allow(clippy::module_inception, reason = "each file here is named for its type")]
mod board;
mod canonical;
mod moves;
mod replay;
mod slide;
mod tile;
mod transform;

pub use board::{Board, BoardError, Position};
pub(crate) use moves::SEPARATORS;
pub use moves::{Move, MovePath, ParseMovesError};
pub use replay::Replay;
pub use tile::{Tile, TileError};
pub use transform::Transform;
