//! A [`Space`] as petgraph sees it.

use std::iter::Map;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use petgraph::visit::*;
use petgraph::{Directed, Direction};

use super::edge::Edge;
use super::{NodeId, Space};
use crate::board::Move;

/// An edge of a [`Space`]: a move from one depth to the next. petgraph's [`EdgeRef`] reads it.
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

/// The edges into each state.
pub(super) struct Parents {
    /// Where each state's edges begin, and then where the last one's end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Parents {
    fn of(space: &Space) -> Self {
        let mut starts = vec![0; space.node_count() + 2];
        space.edge_references().for_each(|edge| starts[edge.target.index() + 2] += 1);
        (1..starts.len()).for_each(|state| starts[state] += starts[state - 1]);
        let mut edges = vec![Edge::NONE; starts[starts.len() - 1] as usize];
        // Filling a state's edges moves the next state's start to where it belongs.
        for edge in space.edge_references() {
            let next = &mut starts[edge.target.index() + 1];
            edges[*next as usize] = Edge::new(edge.source.index(), edge.direction);
            *next += 1;
        }
        Self { starts, edges }
    }
}

type Outgoing = std::iter::Flatten<std::array::IntoIter<Option<SpaceEdge>, 4>>;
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

impl IntoEdges for &Space {
    type Edges = Outgoing;

    fn edges(self, source: NodeId) -> Outgoing {
        let layer = self.layers.of(source.index());
        let links = layer.links(source.index());
        let edges = Move::ALL.map(|direction| {
            let link = links[direction as usize].filter(|link| link.target >= layer.ids.end)?;
            Some(SpaceEdge { source, target: NodeId::new(link.target), direction })
        });
        edges.into_iter().flatten()
    }
}

impl<'a> IntoEdgeReferences for &'a Space {
    type EdgeRef = SpaceEdge;
    type EdgeReferences = Boxed<'a, SpaceEdge>;

    fn edge_references(self) -> Self::EdgeReferences {
        Box::new(self.node_identifiers().flat_map(|source| self.edges(source)))
    }
}

impl IntoNeighbors for &Space {
    type Neighbors = Map<Outgoing, fn(SpaceEdge) -> NodeId>;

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
        let Parents { starts, edges } = self.parents.get_or_init(|| Parents::of(self));
        let edges = &edges[starts[state.index()] as usize..starts[state.index() + 1] as usize];
        Box::new(edges.iter().filter_map(|edge| edge.split()).map(move |(source, direction)| {
            SpaceEdge { source: NodeId::new(source), target: state, direction }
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
