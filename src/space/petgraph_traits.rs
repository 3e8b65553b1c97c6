//! Implements petgraph's graph traits for [`Space`], so that petgraph's algorithms can run on a
//! space without copying it.

use std::iter::Map;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use petgraph::visit::*;
use petgraph::{Directed, Direction};

use super::incoming_edges::IncomingEdges;
use super::space::Space;
use super::summary::NodeId;
use crate::board::Move;

/// An edge of a [`Space`], which is a move from one depth to the next. Use petgraph's [`EdgeRef`]
/// trait to read its source, its target and its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpaceEdge {
    source: NodeId,
    target: NodeId,
    direction: Move,
}

impl EdgeRef for SpaceEdge {
    type NodeId = NodeId;
    type EdgeId = (NodeId, Move);
    type Weight = Move;

    fn source(&self) -> NodeId {
        self.source
    }

    fn target(&self) -> NodeId {
        self.target
    }

    fn weight(&self) -> &Move {
        &self.direction
    }

    fn id(&self) -> (NodeId, Move) {
        (self.source, self.direction)
    }
}

type Boxed<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

impl GraphBase for Space {
    type NodeId = NodeId;
    type EdgeId = (NodeId, Move);
}

impl GraphProp for Space {
    type EdgeType = Directed;
}

impl Data for Space {
    type NodeWeight = ();
    type EdgeWeight = Move;
}

impl NodeCount for Space {
    fn node_count(&self) -> usize {
        self.summary.total_states
    }
}

impl NodeIndexable for Space {
    fn node_bound(&self) -> usize {
        self.node_count()
    }

    fn to_index(&self, state: NodeId) -> usize {
        state.index()
    }

    fn from_index(&self, index: usize) -> NodeId {
        NodeId::new(index)
    }
}

impl NodeCompactIndexable for Space {}

impl Visitable for Space {
    type Map = FixedBitSet;

    fn visit_map(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.node_count())
    }

    fn reset_map(&self, map: &mut FixedBitSet) {
        *map = self.visit_map();
    }
}

impl IntoNodeIdentifiers for &Space {
    type NodeIdentifiers = Map<Range<usize>, fn(usize) -> NodeId>;

    fn node_identifiers(self) -> Self::NodeIdentifiers {
        (0..self.node_count()).map(NodeId::new)
    }
}

impl IntoNodeReferences for &Space {
    type NodeRef = (NodeId, ());
    type NodeReferences = Map<Range<usize>, fn(usize) -> (NodeId, ())>;

    fn node_references(self) -> Self::NodeReferences {
        (0..self.node_count()).map(|index| (NodeId::new(index), ()))
    }
}

impl<'a> IntoEdges for &'a Space {
    type Edges = Boxed<'a, SpaceEdge>;

    fn edges(self, source: NodeId) -> Self::Edges {
        let moves =
            self.index(source).into_iter().flat_map(|state| self.layers.forward_moves(state));
        Box::new(moves.map(move |(direction, target)| SpaceEdge {
            source,
            target: NodeId::new(target),
            direction,
        }))
    }
}

impl<'a> IntoEdgeReferences for &'a Space {
    type EdgeRef = SpaceEdge;
    type EdgeReferences = Boxed<'a, SpaceEdge>;

    fn edge_references(self) -> Self::EdgeReferences {
        Box::new(self.node_identifiers().flat_map(|source| self.edges(source)))
    }
}

impl<'a> IntoNeighbors for &'a Space {
    type Neighbors = Map<Boxed<'a, SpaceEdge>, fn(SpaceEdge) -> NodeId>;

    fn neighbors(self, source: NodeId) -> Self::Neighbors {
        self.edges(source).map(|edge| edge.target)
    }
}

impl<'a> IntoEdgesDirected for &'a Space {
    type EdgesDirected = Boxed<'a, SpaceEdge>;

    fn edges_directed(self, state: NodeId, side: Direction) -> Self::EdgesDirected {
        if side == Direction::Outgoing {
            return Box::new(self.edges(state));
        }
        let incoming = self.incoming_edges.get_or_init(|| IncomingEdges::of(&self.layers));
        let edges = self.index(state).into_iter().flat_map(|state| incoming.edges_into(state));
        Box::new(edges.map(move |(source, direction)| SpaceEdge {
            source: NodeId::new(source),
            target: state,
            direction,
        }))
    }
}

impl<'a> IntoNeighborsDirected for &'a Space {
    type NeighborsDirected = Boxed<'a, NodeId>;

    fn neighbors_directed(self, state: NodeId, side: Direction) -> Self::NeighborsDirected {
        let far_end =
            move |edge: SpaceEdge| if edge.source == state { edge.target } else { edge.source };
        Box::new(self.edges_directed(state, side).map(far_end))
    }
}
