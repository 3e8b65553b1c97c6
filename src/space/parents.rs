//! The edges into each state.

use super::edge::{Edge, StateId};
use super::layers::Layers;
use crate::board::Move;

pub(super) struct Parents {
    /// Where each state's edges begin, and then where the last one's end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Parents {
    pub(super) fn of(layers: &Layers) -> Self {
        let all_edges = || {
            let from = |source| {
                layers
                    .forward(source)
                    .map(move |(direction, target)| (Edge::new(source, direction), target))
            };
            (0..layers.state_count()).flat_map(from)
        };
        let mut starts = vec![0; layers.state_count() + 2];
        for (_, target) in all_edges() {
            starts[target + 2] += 1;
        }
        for state in 1..starts.len() {
            starts[state] += starts[state - 1];
        }
        let mut edges = vec![Edge::NONE; starts[starts.len() - 1] as usize];
        // Filling a state's edges moves the next state's start to where it belongs.
        for (edge, target) in all_edges() {
            edges[starts[target + 1] as usize] = edge;
            starts[target + 1] += 1;
        }
        Self { starts, edges }
    }

    /// The source and the move of each edge into `state`.
    pub(super) fn edges_into(&self, state: StateId) -> impl Iterator<Item = (StateId, Move)> {
        let edges = &self.edges[self.starts[state] as usize..self.starts[state + 1] as usize];
        edges.iter().filter_map(|edge| edge.split())
    }
}
