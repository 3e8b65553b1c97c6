//! Prints the largest tile that five moves can make, the moves that make it, and the last board.
//!
//! `cargo run --example solve`

use slidegraph::{Board, Search};

fn main() -> Result<(), slidegraph::BoardError> {
    let board = Board::new([[2, 2, 4, 8], [0, 0, 0, 16]])?;
    let replay = Search::new().moves(5).solve(&board).replay;
    println!("{} by {}\n{}", replay.max_tile(), replay.path(), replay.last_board());
    Ok(())
}
