//! The rules of the puzzle, written to be read and not to be fast. The fast code in `kernel/` is
//! tested against this folder.
//!
//! Read `slide.rs` first, because it defines a move. Then read `canonical.rs`, which explains how
//! the project recognises boards that are rotations or reflections of each other.
//!
//! # Terms
//!
//! - A *tile* is a power of two in a cell. Its *rank* is the byte that stores it: 0 for an empty
//!   cell, 1 for the tile 1, 2 for the tile 2, 3 for the tile 4, and so on.
//! - *Reading order* goes through the cells row by row, from the top left.
//! - A *move* slides all tiles toward one wall. An *idle* move is one that changes nothing.
//! - An *axis* is a pair of opposite moves: up and down, or left and right.
//! - A *line* is a column for a vertical move, or a row for a horizontal move.
//! - A *transform* is one of the eight rotations and reflections of a board.
//! - The *canonical form* is the one board that stands for all rotations and reflections of a
//!   board.
//! - The *mass bound* is an upper limit on the tile that a given number of moves can make
//!   (`mass_bound.rs`).

#[allow(clippy::module_inception, reason = "each file here is named for its type")]
mod board;
mod canonical;
mod mass_bound;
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
