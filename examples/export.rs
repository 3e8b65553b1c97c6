//! Runs one of petgraph's algorithms on the graph of states, and then writes a picture of the graph.
//!
//! `cargo run --example export > graph.svg`

use slidegraph::export::Format;
use slidegraph::petgraph::algo::dominators;
use slidegraph::{Search, View, input};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = input::parse(include_str!("boards/small.txt"))?;
    let graph = Search::new().graph(&input.entries[0].board);

    // A "dominator" of a state is a state that lies on every path from the start to that state. Count
    // the dominators of the state in which the optimal path ends.
    let path = &graph.summary().path_nodes;
    let dominators = dominators::simple_fast(graph.dag(), path[0]);
    let unavoidable = dominators.dominators(path[path.len() - 1]).map_or(0, Iterator::count);
    eprintln!("{unavoidable} states are on every path to the last state of the optimal path");

    graph.view(View::Auto).export(Format::Svg, std::io::stdout())?;
    Ok(())
}
