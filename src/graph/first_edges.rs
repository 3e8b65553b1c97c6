//! Finds the edges that lead to a state which an earlier edge has already found.

use super::selection::Selection;
use super::subgraph::SubgraphEdge;
use crate::board::Move;
use crate::space::NodeId;

/// Remembers the first edge that leads to each state of a selection. Any later edge to the same state
/// is marked as "already found". Edges are ordered by source and then by move, which is the order in
/// which a breadth-first search makes them.
pub(crate) struct FirstEdges<'g> {
    selection: Selection<'g>,
    /// For each state, the source and the move of the first edge to that state. If the selection keeps
    /// every state, this is `None`, because the whole graph already stores its first edges.
    listed: Option<Vec<Option<(NodeId, Move)>>>,
}

impl<'g> FirstEdges<'g> {
    pub(crate) fn of(selection: &Selection<'g>) -> Self {
        let count = selection.node_count();
        if count == selection.puzzle.state_count() {
            return Self { selection: selection.clone(), listed: None };
        }
        let mut listed = vec![None; count];
        for edge in selection.subgraph.edges_from(0..count) {
            if listed[edge.target].is_none() {
                listed[edge.target] = source_and_move(&edge);
            }
        }
        Self { selection: selection.clone(), listed: Some(listed) }
    }

    /// Returns true if the target of `edge` is the start, or if an earlier edge leads to that target.
    pub(crate) fn is_already_found(&self, edge: &SubgraphEdge) -> bool {
        let first_edge = match &self.listed {
            Some(listed) => listed[edge.target],
            None => self.selection.puzzle.first_edge(NodeId::new(edge.target)),
        };
        edge.target == 0 || first_edge != source_and_move(edge)
    }
}

fn source_and_move(edge: &SubgraphEdge) -> Option<(NodeId, Move)> {
    Some((NodeId::new(edge.source), edge.action.direction()?))
}
