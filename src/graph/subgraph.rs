//! The nodes that a view keeps, numbered again from 0, and the edges among those nodes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::layered::{Action, LayeredGraph, NodeFacts, Transition};
use super::view::{self, ViewRequest};
use crate::board::{Board, MovePath, Transform};
use crate::space::{NodeId, View};

/// Which moves get an edge in a graph of states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edges {
    /// Only the moves that lead to the next depth, so the graph has no cycle
    #[default]
    Forward,
    /// Also the moves that return to a state of the same or a lesser depth
    All,
}

/// The part of a graph that a view keeps.
///
/// A subgraph stores only the ids of its nodes, and asks the whole graph for boards and edges. So a
/// subgraph of millions of nodes can be written with little memory. In its methods, an `id: usize`
/// is a node's number in the subgraph, and a [`NodeId`] is the node's number in the whole graph.
#[derive(Clone)]
pub(crate) struct Subgraph<'g> {
    graph: &'g dyn LayeredGraph,
    /// The view that chose these nodes. An exported file records this view in its summary.
    pub(crate) view: View,
    pub(crate) edges: Edges,
    /// The kept nodes in increasing order, or `None` if every node is kept.
    kept: Option<Vec<NodeId>>,
}

/// An edge of a [`Subgraph`]. The source and the target are numbered as in the subgraph.
#[derive(Clone, Copy)]
pub(crate) struct SubgraphEdge {
    pub(crate) source: usize,
    pub(crate) target: usize,
    pub(crate) action: Action,
    /// The rotation or reflection that turns the board after the action into the target's board. If
    /// several transforms do so, this is the one that comes first in `Transform::ALL`.
    pub(crate) transform: Transform,
}

impl<'g> Subgraph<'g> {
    pub(crate) fn new(graph: &'g dyn LayeredGraph, request: ViewRequest) -> Self {
        let kept = view::choose(graph, request).map(|kept| kept.ones().map(NodeId::new).collect());
        Self { graph, view: request.view(), edges: Edges::default(), kept }
    }

    /// Adds the nodes that `path` visits when it is played from the start. A move is skipped if it
    /// changes nothing, or if the graph ends before that move.
    pub(crate) fn keep(&mut self, path: &MovePath) {
        let Some(kept) = &mut self.kept else { return };
        let mut node = NodeId::new(0);
        // A node may show a rotation or reflection of the board that the path has reached. This
        // transform turns the path's board into the node's board.
        let mut played_to_shown = Transform::Identity;
        for &direction in path.iter() {
            let on_shown_board = Some(played_to_shown.turn(direction));
            let mut transitions = self.graph.transitions(node).into_iter();
            if let Some(played) = transitions.find(|next| next.action.direction() == on_shown_board)
                && let Some(target) = played.target
            {
                node = target;
                played_to_shown = played_to_shown.then(played.transform);
                kept.push(node);
            }
        }
        kept.sort();
        kept.dedup();
    }

    /// Keeps only the first `count` nodes, which are the nodes nearest to the start.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.kept = Some((0..count.min(self.node_count())).map(|id| self.original(id)).collect());
    }

    pub(crate) fn node_count(&self) -> usize {
        self.kept.as_ref().map_or(self.graph.node_count(), Vec::len)
    }

    /// Returns the number that the subgraph's node `id` has in the whole graph.
    #[inline]
    pub(crate) fn original(&self, id: usize) -> NodeId {
        self.kept.as_ref().map_or(NodeId::new(id), |kept| kept[id])
    }

    /// Returns the number that `node` has in the subgraph, or `None` if the node is left out.
    #[inline]
    pub(super) fn id_of(&self, node: NodeId) -> Option<usize> {
        self.kept.as_ref().map_or(Some(node.index()), |kept| kept.binary_search(&node).ok())
    }

    /// Returns the transitions of `node`. Those that return to the same or an earlier layer are
    /// included only under [`Edges::All`].
    #[inline]
    fn transitions(&self, node: NodeId) -> impl Iterator<Item = Transition> {
        let layer = self.graph.layer(node);
        // Ids rise with the layer, so the cheap comparison of ids rules out most returning moves.
        let is_forward = move |target: NodeId| target > node && self.graph.layer(target) > layer;
        let transitions = self.graph.transitions(node).into_iter();
        transitions
            .filter(move |next| self.edges == Edges::All || next.target.is_none_or(is_forward))
    }

    /// Returns what the whole graph knows about the node `id`. The field `omitted` is increased by the
    /// number of the node's transitions that lead to nodes outside this subgraph.
    pub(crate) fn facts(&self, id: usize) -> NodeFacts {
        let node = self.original(id);
        let mut facts = self.graph.facts(node);
        if self.kept.is_some() {
            let is_left_out =
                |next: &Transition| next.target.and_then(|target| self.id_of(target)).is_none();
            let left_out = self.transitions(node).filter(is_left_out).count();
            facts.omitted = facts.omitted.saturating_add(left_out as u8);
        }
        facts
    }

    pub(crate) fn boards(&self, ids: Range<usize>) -> impl Iterator<Item = Board> {
        let mut read_board = self.graph.board_reader();
        ids.map(move |id| read_board(self.original(id)))
    }

    /// Returns the board of node 0.
    pub(crate) fn start(&self) -> Board {
        self.graph.board_reader()(self.original(0))
    }

    /// Returns the edges that leave the nodes `ids`, ordered by source and then by action.
    pub(crate) fn edges_from(&self, ids: Range<usize>) -> impl Iterator<Item = SubgraphEdge> {
        let mut read_board = self.graph.board_reader();
        let transitions =
            ids.flat_map(|id| self.transitions(self.original(id)).map(move |next| (id, next)));
        transitions.filter_map(move |(source, Transition { action, target, transform })| {
            let node = target?;
            let target = self.id_of(node)?;
            let transform = first_equivalent(transform, || read_board(node));
            Some(SubgraphEdge { source, target, action, transform })
        })
    }

    /// Returns the range of ids in each layer. A layer with no kept node gets no range.
    pub(crate) fn layers(&self) -> Vec<Range<usize>> {
        let layer_of = |id| self.graph.layer(self.original(id));
        let count = self.node_count();
        let mut layers = Vec::new();
        let mut first = 0;
        while first < count {
            let layer = layer_of(first);
            let end = (first..count).find(|&id| layer_of(id) != layer).unwrap_or(count);
            layers.push(first..end);
            first = end;
        }
        layers
    }

    /// Returns the ids of the kept nodes that lie on the optimal path.
    pub(crate) fn optimal_path(&self) -> Vec<usize> {
        self.graph.optimal_path().iter().filter_map(|&node| self.id_of(node)).collect()
    }
}

/// Returns the first transform in [`Transform::ALL`] that turns a board into the same result as `found`
/// does. The closure `result` returns the board as it is after `found` has been applied.
///
/// If the board is symmetric, several transforms give that result. Which of them the search found
/// depends on the timing of its threads, so always naming the first makes the output the same on every
/// run.
pub(super) fn first_equivalent(found: Transform, result: impl FnOnce() -> Board) -> Transform {
    if found == Transform::Identity {
        return found;
    }
    let result = result();
    result.transformed(found.inverse()).transform_to(&result).unwrap_or(found)
}
