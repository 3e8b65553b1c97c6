//! The puzzle's two graphs as layered ones.

use petgraph::Direction::Incoming;
use petgraph::visit::EdgeRef;

use super::layered::{BoardReader, Facts, Layered, Link, Links, Outlook, Step};
use super::state_graph::StateGraph;
use crate::board::{Move, MovePath, Tile, Transform};
use crate::runtime::{Place, Run};
use crate::space::{NodeId, Space, Summary};

/// A [`Space`], or a [`StateGraph`] that was made from one.
pub(crate) trait Puzzle: Sync {
    fn summary(&self) -> &Summary;
    fn state_count(&self) -> usize;
    fn depth(&self, state: NodeId) -> usize;
    /// The largest tile on the board, and the largest in reach.
    fn tiles(&self, state: NodeId) -> (Tile, Tile);
    /// The moves that an earlier view has left out.
    fn omitted(&self, state: NodeId) -> u8;
    /// Where each move leads, returning ones included.
    fn moves(&self, state: NodeId) -> [Option<(NodeId, Transform)>; 4];
    fn reader(&self) -> BoardReader<'_>;
    /// The first path to `state` along the graph's edges.
    fn first_path(&self, state: NodeId) -> MovePath;
    /// By state: the fewest moves to a tile at least this large, if the graph has all that it takes
    /// to tell. They are exact as far as the moves that each state has left.
    fn distances_to(&self, run: &Run, tile: Tile) -> Option<Vec<u32>>;
}

impl<P: Puzzle> Layered for P {
    fn node_count(&self) -> usize {
        self.state_count()
    }

    fn layer(&self, node: NodeId) -> usize {
        self.depth(node)
    }

    fn facts(&self, node: NodeId) -> Facts {
        let depth = self.depth(node);
        let (max_tile, best_tile) = self.tiles(node);
        Facts {
            place: Place::Depth(depth as u64),
            is_chance: false,
            max_tile,
            best_tile,
            value: best_tile.value() as f64,
            on_path: self.best_path().get(depth) == Some(&node),
            omitted: self.omitted(node),
        }
    }

    fn links(&self, node: NodeId) -> Links {
        let depth = self.depth(node);
        let best = self.summary().path.get(depth).filter(|_| self.best_path()[depth] == node);
        let mut links = Links::new();
        for (direction, arrival) in Move::ALL.into_iter().zip(self.moves(node)) {
            let Some((target, transform)) = arrival else { continue };
            let step = Step::Move { direction, is_best: best == Some(&direction), points: 0 };
            links.push(Link { step, target: Some(target), transform });
        }
        links
    }

    fn board_reader(&self) -> BoardReader<'_> {
        self.reader()
    }

    fn starts(&self) -> Vec<NodeId> {
        vec![NodeId::new(0)]
    }

    fn best_path(&self) -> &[NodeId] {
        &self.summary().path_nodes
    }

    fn outlook(&self, node: NodeId) -> Outlook {
        let Summary { path, max_tile: winner, .. } = self.summary();
        match self.tiles(node) {
            (_, best_tile) if best_tile != *winner || self.depth(node) > path.len() => {
                Outlook::Worse
            }
            (max_tile, _) if max_tile == *winner => Outlook::Best,
            _ => Outlook::Open,
        }
    }
}

impl Puzzle for Space {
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

    fn first_path(&self, state: NodeId) -> MovePath {
        self.first_path(state)
    }

    fn distances_to(&self, run: &Run, tile: Tile) -> Option<Vec<u32>> {
        self.distances_to(run, tile)
    }
}

impl Puzzle for StateGraph {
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

    fn distances_to(&self, _: &Run, _: Tile) -> Option<Vec<u32>> {
        None
    }
}
