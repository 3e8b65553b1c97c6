//! One self-contained page. Its markup, style and script are the files in `page/`.

use std::io::{self, Write};

use serde::Serialize;

use super::Out;
use super::palette::TileColors;
use super::subjects::{subtitle, title};
use crate::board::Tile;
use crate::graph::{Selection, State};
use crate::space::Summary;
use petgraph::visit::EdgeRef;

/// These share one scope in the page, in this order.
const SCRIPTS: [&str; 8] = [
    include_str!("page/game.js"),
    include_str!("page/model.js"),
    include_str!("page/graph-layout.js"),
    include_str!("page/graph-painter.js"),
    include_str!("page/graph-view.js"),
    include_str!("page/board-view.js"),
    include_str!("page/panel.js"),
    include_str!("page/main.js"),
];

/// `PageData` in `page/model.js`.
#[derive(Serialize)]
struct PageData<'g, N, E> {
    summary: &'g Summary,
    /// By rank.
    fills: Vec<String>,
    nodes: N,
    edges: E,
}

/// A letter a cell: `A` for none, then on through the ASCII table by rank.
fn spell(state: &State) -> String {
    state.board.tiles().iter().map(|tile| char::from(b'A' + tile.rank())).collect()
}

pub(super) fn write(selection: &Selection, out: &mut Out) -> io::Result<()> {
    let graph = &selection.to_graph();
    let dag = graph.dag();
    let data = PageData {
        summary: graph.summary(),
        fills: (0..=Tile::MAX.rank())
            .map(|rank| TileColors::of(Tile::from_rank(rank)).fill.to_string())
            .collect(),
        nodes: ({
            dag.node_weights()
                .map(|state| (state.depth, spell(state), state.best_tile, state.omitted_moves))
                .collect::<Vec<_>>()
        }),
        edges: ({
            dag.edge_references()
                .map(|edge| {
                    (edge.source(), edge.target(), edge.weight().direction, edge.weight().transform)
                })
                .collect::<Vec<_>>()
        }),
    };
    for (index, piece) in include_str!("page/index.html").split("@@").enumerate() {
        match piece {
            _ if index % 2 == 0 => out.write_all(piece.as_bytes())?,
            "title" => out.write_all(title(graph.summary()).as_bytes())?,
            "subtitle" => out.write_all(subtitle(graph.summary(), dag.node_count()).as_bytes())?,
            "style" => out.write_all(include_bytes!("page/style.css"))?,
            "data" => serde_json::to_writer(&mut *out, &data)?,
            "script" => SCRIPTS.iter().try_for_each(|script| out.write_all(script.as_bytes()))?,
            _ => unreachable!("the page has no slot named {piece}"),
        }
    }
    Ok(())
}
