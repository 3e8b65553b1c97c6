//! Shows how to search for your own goal. This example finds the board with the fewest tiles.
//!
//! `cargo run --release --example goal [MOVES]`

use slidegraph::petgraph::visit::{Dfs, Reversed, Walker};
use slidegraph::{Board, Dedup, Search, View, input};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let moves: u32 = std::env::args().nth(1).map_or(Ok(10), |moves| moves.parse())?;
    let input = input::parse(include_str!("boards/large.txt"))?;
    let space = Search::new().moves(moves).dedup(Dedup::Global).explore(&input.entries[0].board);

    // `boards()` rebuilds one board at a time, so even millions of states need little extra memory.
    let tile_counts = space.boards().map(|(state, board)| (count_tiles(&board), state));
    let (fewest, goal) = tile_counts.min().ok_or("no states")?;
    let path = space.first_path(goal);
    println!(
        "Of {} states, {path} leaves the fewest tiles: {fewest}.",
        space.summary().total_states
    );

    // petgraph's algorithms work directly on a `Space`. This search follows the edges backwards from
    // the goal, and so visits every state from which the goal can be reached.
    let ancestors = Dfs::new(Reversed(&space), goal).iter(Reversed(&space)).count();
    println!("{ancestors} states lie on the shortest paths to that board.");

    // A view is a part of the graph that is small enough to draw.
    let states_in_view = space.view(View::Path).keep(&path).node_count();
    println!("A view of this path and the optimal path has {states_in_view} states.");
    Ok(())
}

fn count_tiles(board: &Board) -> usize {
    board.tiles().iter().filter(|tile| !tile.is_empty()).count()
}
