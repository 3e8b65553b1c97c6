//! Searches millions of states for a goal of its own: the fewest tiles left on the board.
//!
//! `cargo run --release --example goal [MOVES]`

use slidegraph::petgraph::visit::{Dfs, Reversed, Walker};
use slidegraph::{Board, Dedup, Search, View, input};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let moves: u32 = std::env::args().nth(1).map_or(Ok(10), |moves| moves.parse())?;
    let input = input::parse(include_str!("boards/large.txt"))?;
    let space = Search::new().moves(moves).dedup(Dedup::Global).explore(&input.entries[0].board);

    // The boards are rebuilt one at a time, so this takes no memory.
    let tiles = |board: &Board| board.tiles().iter().filter(|tile| !tile.is_empty()).count();
    let (fewest, goal) =
        space.boards().map(|(state, board)| (tiles(&board), state)).min().ok_or("no states")?;
    let path = space.first_path(goal);
    println!(
        "Of {} states, {path} leaves the fewest tiles: {fewest}.",
        space.summary().total_states
    );

    // petgraph runs on the space itself.
    let ancestors = Dfs::new(Reversed(&space), goal).iter(Reversed(&space)).count();
    println!("{ancestors} states lie on the shortest ways there.");
    println!(
        "Beside the optimal path, that makes a view of {} states.",
        space.view(View::Path).keep(&path).node_count()
    );
    Ok(())
}
