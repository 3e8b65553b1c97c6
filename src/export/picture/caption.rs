//! The words above a picture.

use std::collections::BTreeSet;

use super::{Picture, short_label};
use crate::board::{Tile, Transform};
use crate::export::palette::{Rgb, TileColors};
use crate::graph::StateGraph;
use crate::search::{Depth, Symmetry};

/// What a line of the legend shows before its words.
pub(in crate::export) enum Sample {
    Path,
    Mark,
    Text(&'static str),
}

/// What was found.
pub(in crate::export) fn title(graph: &StateGraph) -> String {
    const LONGEST_PATH_SPELT_OUT: usize = 16;
    let summary = graph.summary();
    let (tile, path) = (summary.max_tile, &summary.path);
    let finished = Depth::Moves(summary.states_per_depth.len().saturating_sub(1) as u32);
    let found = match summary.stopped {
        Some(_) => format!("Incomplete: largest tile {tile} within the first {finished}"),
        None => format!("Largest tile {tile} within {}", summary.moves),
    };
    match path.len() {
        0 => format!("{found}: the start already has it"),
        1..=LONGEST_PATH_SPELT_OUT => format!("{found}, by {path}"),
        moves => format!("{found}, by a path of {moves} moves"),
    }
}

/// What is shown. `if_trimmed` follows the count when that is not everything.
pub(in crate::export) fn subtitle(graph: &StateGraph, if_trimmed: &str) -> String {
    let summary = graph.summary();
    let states = match (graph.dag().node_count(), summary.total_states) {
        (_, 1) => "1 state".to_owned(),
        (shown, total) if shown == total => format!("all {total} states"),
        (shown, total) => format!("{shown} of {total} states; {if_trimmed}"),
    };
    let symmetry = if summary.symmetry == Symmetry::Full { ", up to symmetry" } else { "" };
    format!("{}×{} board{symmetry} · {states}", summary.rows, summary.cols)
}

impl Picture<'_> {
    pub(in crate::export) fn subtitle(&self) -> String {
        subtitle(self.graph, "--view full for all")
    }

    /// An explanation of each mark that the picture uses.
    pub(in crate::export) fn legend(&self, folded: bool) -> Vec<(Sample, &'static str)> {
        let dag = self.graph.dag();
        let turned = dag.edge_weights().any(|edge| edge.transform != Transform::Identity);
        let entries = [
            (true, Sample::Path, "optimal path"),
            (!self.graph.summary().max_tile.is_empty(), Sample::Mark, "goes into the winning tile"),
            (!folded, Sample::Text("best"), "largest tile still in reach"),
            (
                dag.node_weights().any(|state| state.omitted_moves > 0),
                Sample::Text("+n"),
                "moves to states left out",
            ),
            (turned, Sample::Text("(…)"), "then turned or mirrored"),
        ];
        entries
            .into_iter()
            .filter(|entry| entry.0)
            .map(|(_, sample, words)| (sample, words))
            .collect()
    }

    /// The colour and value of the largest tiles, for boards that are drawn without numbers.
    pub(in crate::export) fn swatches(&self) -> Vec<(Rgb, String)> {
        const MOST: usize = 14;
        if self.numbered {
            return Vec::new();
        }
        let boards =
            self.graph.summary().path_nodes.iter().map(|&node| &self.graph.dag()[node].board);
        let tiles: BTreeSet<Tile> = boards
            .flat_map(|board| board.tiles())
            .copied()
            .filter(|tile| !tile.is_empty())
            .collect();
        let largest = tiles.iter().skip(tiles.len().saturating_sub(MOST));
        largest.map(|&tile| (TileColors::of(tile).fill.faded(), short_label(tile))).collect()
    }
}
