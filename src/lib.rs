//! Explores the state space of a 2048 board to which no tile is ever added.

mod board;
pub mod generate;
mod kernel;

pub use board::{
    Board, BoardError, Move, MovePath, ParseMovesError, Position, Replay, Tile, TileError,
    Transform,
};
pub use kernel::Backend;
mod search;
pub use search::{
    Dedup, Depth, LayerStats, ParseDepthError, Progress, Search, Solution, Stats, Stop, Symmetry,
    Unproven,
};
