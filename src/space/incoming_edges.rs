//! An index of the edges that lead into each state, for graph algorithms that walk backwards.

use super::layers::StateLayers;
use super::packed_edge::{PackedEdge, StateId};
use crate::board::Move;

/// The incoming edges of every state, stored as one array that is sorted by target (compressed
/// sparse rows).
pub(super) struct IncomingEdges {
    /// The edges into state `s` are `edges[starts[s]..starts[s + 1]]`.
    starts: Vec<u32>,
    edges: Vec<PackedEdge>,
}

impl IncomingEdges {
    /// Builds the index with a counting sort of all edges by their target.
    pub(super) fn of(layers: &StateLayers) -> Self {
        // The counts are stored two positions to the right. After the running sum, `starts[s + 1]`
        // is therefore the position of the first edge into state `s`.
        let mut starts = vec![0; layers.state_count() + 2];
        for (_, target) in all_edges(layers) {
            starts[target + 2] += 1;
        }
        for state in 1..starts.len() {
            starts[state] += starts[state - 1];
        }
        let mut edges = vec![PackedEdge::NONE; starts[starts.len() - 1] as usize];
        // Each stored edge advances `starts[s + 1]`. That value ends up just past the edges into
        // state `s`, which is where the edges into state `s + 1` begin.
        for (edge, target) in all_edges(layers) {
            edges[starts[target + 1] as usize] = edge;
            starts[target + 1] += 1;
        }
        Self { starts, edges }
    }

    /// Lists the source state and the move of each edge that leads to `state`.
    pub(super) fn edges_into(&self, state: StateId) -> impl Iterator<Item = (StateId, Move)> {
        let edges = &self.edges[self.starts[state] as usize..self.starts[state + 1] as usize];
        edges.iter().filter_map(|edge| edge.split())
    }
}

/// Lists every edge that leads from one layer to the next, together with its target.
fn all_edges(layers: &StateLayers) -> impl Iterator<Item = (PackedEdge, StateId)> {
    (0..layers.state_count()).flat_map(|source| {
        layers
            .forward_moves(source)
            .map(move |(direction, target)| (PackedEdge::new(source, direction), target))
    })
}
