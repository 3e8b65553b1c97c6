//! What a view needs to know of the graph that it is taken from.

use petgraph::Direction::Incoming;
use petgraph::visit::EdgeRef;

use super::StateGraph;
use crate::board::{Board, MovePath, Tile, Transform};
use crate::runtime::Limits;
use crate::space::{Link, NodeId, Space, Summary};

/// What is known of a state without its board.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub(crate) depth: u32,
    pub(crate) max_tile: Tile,
    pub(crate) best_tile: Tile,
    /// Its moves that an earlier view has left out.
    pub(crate) omitted_moves: u8,
}

/// Gives the boards of states, fastest if they come in order.
pub(crate) type BoardReader<'s> = Box<dyn FnMut(NodeId) -> Board + 's>;

/// A [`Space`], or a [`StateGraph`] that was made from one.
pub(crate) trait Source: Sync {
    fn summary(&self) -> &Summary;
    fn state_count(&self) -> usize;
    fn facts(&self, state: NodeId) -> Facts;
    /// Where each move leads, returning ones included.
    fn links(&self, state: NodeId) -> [Option<Link>; 4];
    fn board_reader(&self) -> BoardReader<'_>;
    /// The first path to `state` along the graph's edges.
    fn first_path(&self, state: NodeId) -> MovePath;
    /// By state: the fewest moves to a tile at least this large, if the graph has all that it takes
    /// to tell. They are exact as far as the moves that each state has left.
    fn distances_to(&self, tile: Tile) -> Option<Vec<u32>>;
    fn limits(&self) -> Limits;
}

impl Source for Space {
    fn summary(&self) -> &Summary {
        self.summary()
    }

    fn state_count(&self) -> usize {
        self.summary().total_states
    }

    fn facts(&self, state: NodeId) -> Facts {
        let (depth, max_tile, best_tile) =
            (self.depth(state), self.max_tile(state), self.best_tile(state));
        Facts { depth, max_tile, best_tile, omitted_moves: 0 }
    }

    fn links(&self, state: NodeId) -> [Option<Link>; 4] {
        self.links(state)
    }

    fn board_reader(&self) -> BoardReader<'_> {
        Box::new(self.board_reader())
    }

    fn first_path(&self, state: NodeId) -> MovePath {
        self.first_path(state)
    }

    fn distances_to(&self, tile: Tile) -> Option<Vec<u32>> {
        Some(self.distances_to(tile))
    }

    fn limits(&self) -> Limits {
        self.limits().clone()
    }
}

impl Source for StateGraph {
    fn summary(&self) -> &Summary {
        &self.summary
    }

    fn state_count(&self) -> usize {
        self.dag.node_count()
    }

    fn facts(&self, state: NodeId) -> Facts {
        let super::State { depth, max_tile, best_tile, omitted_moves, .. } = self.dag[state];
        Facts { depth, max_tile, best_tile, omitted_moves }
    }

    fn links(&self, state: NodeId) -> [Option<Link>; 4] {
        let mut links = [None; 4];
        for edge in self.dag.edges(state) {
            let link = Link { target: edge.target().index(), transform: edge.weight().transform };
            links[edge.weight().direction as usize] = Some(link);
        }
        links
    }

    fn board_reader(&self) -> BoardReader<'_> {
        Box::new(|state| self.dag[state].board.clone())
    }

    /// A view may have left out the state's first parent, so the path is turned as needed to end
    /// in an image of its board.
    fn first_path(&self, state: NodeId) -> MovePath {
        let first_edge = |state: NodeId| {
            let edges = self.dag.edges_directed(state, Incoming);
            edges.filter(|edge| edge.source() < state).min_by_key(|edge| edge.id())
        };
        let backwards: Vec<_> =
            std::iter::successors(first_edge(state), |edge| first_edge(edge.source())).collect();
        let mut to_shown = Transform::Identity;
        let played = backwards.iter().rev().map(|edge| {
            let direction = to_shown.inverse().turn(edge.weight().direction);
            to_shown = to_shown.then(edge.weight().transform);
            direction
        });
        played.collect()
    }

    fn distances_to(&self, _: Tile) -> Option<Vec<u32>> {
        None
    }

    fn limits(&self) -> Limits {
        Limits::new()
    }
}
