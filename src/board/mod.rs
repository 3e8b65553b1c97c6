//! The rules of the game, written plainly. Everything faster is tested against this.

mod grid;
mod moves;
mod replay;
mod slide;
mod tile;
mod transform;

pub use grid::{Board, BoardError, Position};
pub use moves::{Move, MovePath, ParseMovesError};
pub use replay::Replay;
pub use tile::{Tile, TileError};
pub use transform::Transform;
