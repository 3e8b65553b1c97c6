//! How the puzzle's two graphs, [`Space`] and [`StateGraph`], implement [`LayeredGraph`].

use petgraph::Direction::Incoming;
use petgraph::visit::EdgeRef;

use super::layered::{
    Action, BoardReader, LayeredGraph, NodeFacts, Optimality, Transition, Transitions,
};
use super::state_graph::StateGraph;
use crate::board::{Move, MovePath, Tile, Transform};
use crate::runtime::{Place, Run};
use crate::space::{NodeId, Space, Summary};

/// A graph of the puzzle's states: a [`Space`], or a [`StateGraph`] that was made from a space.
pub(crate) trait PuzzleGraph: Sync {
    fn summary(&self) -> &Summary;

    fn state_count(&self) -> usize;

    fn depth(&self, state: NodeId) -> usize;

    /// Returns the largest tile on the state's board, and the largest tile that the board can reach.
    fn tiles(&self, state: NodeId) -> (Tile, Tile);

    /// Returns how many moves of `state` were left out by the view that this graph was made from.
    fn omitted(&self, state: NodeId) -> u8;

    /// Returns the target of each of the moves U, D, L and R, with the transform that turns the
    /// moved board into the target's board. Moves that return to an earlier depth are included.
    fn moves(&self, state: NodeId) -> [Option<(NodeId, Transform)>; 4];

    fn reader(&self) -> BoardReader<'_>;

    /// Returns the source and the move of the first edge that leads to `state`.
    fn first_edge(&self, state: NodeId) -> Option<(NodeId, Move)>;

    /// Returns the first path from the start to `state` along the edges of this graph. The *first* path
    /// is the shortest, with ties broken by the move order U, D, L, R.
    fn first_path(&self, state: NodeId) -> MovePath;

    /// Returns, for each state, the fewest moves that make a tile at least as large as `tile`. Returns
    /// `None` if `run` is stopped, or if this graph may lack some of the states.
    ///
    /// A distance is exact if it is at most the number of moves that the state has left. A larger
    /// distance may be too high, because the graph ends at the move limit.
    fn distances_to(&self, run: &Run, tile: Tile) -> Option<Vec<u32>>;
}

impl<P: PuzzleGraph> LayeredGraph for P {
    fn node_count(&self) -> usize {
        self.state_count()
    }

    fn layer(&self, node: NodeId) -> usize {
        self.depth(node)
    }

    fn facts(&self, node: NodeId) -> NodeFacts {
        let depth = self.depth(node);
        let (max_tile, best_tile) = self.tiles(node);
        NodeFacts {
            place: Place::Depth(depth as u64),
            is_afterstate: false,
            max_tile,
            best_tile,
            value: best_tile.value() as f64,
            on_path: self.optimal_path().get(depth) == Some(&node),
            omitted: self.omitted(node),
        }
    }

    fn transitions(&self, node: NodeId) -> Transitions {
        let depth = self.depth(node);
        let is_on_path = self.optimal_path().get(depth) == Some(&node);
        let best_move = if is_on_path { self.summary().path.get(depth) } else { None };
        let mut transitions = Transitions::new();
        for (direction, arrival) in Move::ALL.into_iter().zip(self.moves(node)) {
            let Some((target, transform)) = arrival else { continue };
            let action =
                Action::Move { direction, is_best: best_move == Some(&direction), points: 0 };
            transitions.push(Transition { action, target: Some(target), transform });
        }
        transitions
    }

    fn board_reader(&self) -> BoardReader<'_> {
        self.reader()
    }

    fn starts(&self) -> Vec<NodeId> {
        vec![NodeId::new(0)]
    }

    fn optimal_path(&self) -> &[NodeId] {
        &self.summary().path_nodes
    }

    fn optimality(&self, node: NodeId) -> Optimality {
        let Summary { path, max_tile: largest, .. } = self.summary();
        let (max_tile, best_tile) = self.tiles(node);
        if best_tile != *largest || self.depth(node) > path.len() {
            Optimality::Suboptimal
        } else if max_tile == *largest {
            Optimality::Optimal
        } else {
            Optimality::DependsOnChildren
        }
    }
}

impl PuzzleGraph for Space {
    fn summary(&self) -> &Summary {
        self.summary()
    }

    fn state_count(&self) -> usize {
        self.summary().total_states
    }

    fn depth(&self, state: NodeId) -> usize {
        self.layers.depth_of(state.index())
    }

    fn tiles(&self, state: NodeId) -> (Tile, Tile) {
        (self.layers.of(state.index()).max_tile(state.index()), self.best_tiles[state.index()])
    }

    fn omitted(&self, _: NodeId) -> u8 {
        0
    }

    fn moves(&self, state: NodeId) -> [Option<(NodeId, Transform)>; 4] {
        let links = self.layers.of(state.index()).links(state.index());
        links.map(|link| link.map(|link| (NodeId::new(link.target), link.transform)))
    }

    fn reader(&self) -> BoardReader<'_> {
        let mut cursor = self.cursor();
        Box::new(move |state| cursor.board(state.index()))
    }

    fn first_edge(&self, state: NodeId) -> Option<(NodeId, Move)> {
        let (parent, direction) = self.layers.way_back(state.index()).next()?;
        Some((NodeId::new(parent), direction))
    }

    fn first_path(&self, state: NodeId) -> MovePath {
        self.first_path(state)
    }

    fn distances_to(&self, run: &Run, tile: Tile) -> Option<Vec<u32>> {
        self.distances_to(run, tile)
    }
}

impl PuzzleGraph for StateGraph {
    fn summary(&self) -> &Summary {
        &self.summary
    }

    fn state_count(&self) -> usize {
        self.dag.node_count()
    }

    fn depth(&self, state: NodeId) -> usize {
        self.dag[state].depth as usize
    }

    fn tiles(&self, state: NodeId) -> (Tile, Tile) {
        (self.dag[state].max_tile, self.dag[state].best_tile)
    }

    fn omitted(&self, state: NodeId) -> u8 {
        self.dag[state].omitted_moves
    }

    fn moves(&self, state: NodeId) -> [Option<(NodeId, Transform)>; 4] {
        let mut moves = [None; 4];
        for edge in self.dag.edges(state) {
            moves[edge.weight().direction as usize] =
                Some((edge.target(), edge.weight().transform));
        }
        moves
    }

    fn reader(&self) -> BoardReader<'_> {
        Box::new(|state| self.dag[state].board.clone())
    }

    fn first_edge(&self, state: NodeId) -> Option<(NodeId, Move)> {
        let edge = self.dag.edges_directed(state, Incoming).min_by_key(|edge| edge.id())?;
        Some((edge.source(), edge.weight().direction))
    }

    /// Returns the first path to `state` that uses only the edges of this graph.
    ///
    /// Playing the path may end in a rotation or reflection of the state's board. That can happen if a
    /// view has left out states through which the search first reached `state`, so that the path has to
    /// take other edges.
    fn first_path(&self, state: NodeId) -> MovePath {
        let first_edge = |state: NodeId| {
            let edges = self.dag.edges_directed(state, Incoming);
            edges.filter(|edge| edge.source() < state).min_by_key(|edge| edge.id())
        };
        let backwards: Vec<_> =
            std::iter::successors(first_edge(state), |edge| first_edge(edge.source())).collect();
        let mut played_to_shown = Transform::Identity;
        let played = backwards.iter().rev().map(|edge| {
            let direction = played_to_shown.inverse().turn(edge.weight().direction);
            played_to_shown = played_to_shown.then(edge.weight().transform);
            direction
        });
        played.collect()
    }

    fn distances_to(&self, _: &Run, _: Tile) -> Option<Vec<u32>> {
        None
    }
}
