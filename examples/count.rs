//! Counts the states that a 20x20 board can reach at each depth. The search stops after one second.
//!
//! `cargo run --release --example count`

use std::time::Duration;

use slidegraph::{Depth, Search, input};

fn main() -> Result<(), input::ReadError> {
    let input = input::parse(include_str!("boards/large.txt"))?;
    let search = Search::new().moves(Depth::All).time_limit(Duration::from_secs(1));
    let stats = search.stats(&input.entries[0].board);
    for layer in &stats.layers {
        println!("depth {:2}: {:9} states", layer.depth, layer.states);
    }
    if let Some(stop) = stats.stopped {
        println!("{stop}");
    }
    Ok(())
}
