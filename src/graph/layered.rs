//! The trait through which views read a graph, whether of the puzzle or of the real game.

use fixedbitset::FixedBitSet;
use petgraph::visit::{GraphBase, GraphRef, IntoNeighbors, Visitable};
use smallvec::SmallVec;

use crate::board::{Board, Move, Tile, Transform};
use crate::runtime::Place;
use crate::space::NodeId;

/// A graph whose nodes lie in layers and are numbered from 0, layer by layer.
pub(crate) trait LayeredGraph: Sync {
    fn node_count(&self) -> usize;

    /// Returns the index of the layer that holds `node`. An edge normally leads to a later layer.
    /// The exception is a *returning move*, which leads to a board that the same or an earlier layer
    /// already holds.
    fn layer(&self, node: NodeId) -> usize;

    fn facts(&self, node: NodeId) -> NodeFacts;

    /// Returns every move or new tile that can follow `node`, always in the same order.
    fn transitions(&self, node: NodeId) -> Transitions;

    fn board_reader(&self) -> BoardReader<'_>;

    /// Returns the nodes in which play can begin. The puzzle has one, and a new real game has many.
    fn starts(&self) -> Vec<NodeId>;

    /// Returns the nodes of the optimal path, beginning with its start.
    fn optimal_path(&self) -> &[NodeId];

    fn optimality(&self, node: NodeId) -> Optimality;
}

/// What a graph knows about a node, apart from its board.
#[derive(Clone, Copy)]
pub(crate) struct NodeFacts {
    /// The node's depth, or the sum of its tiles in a real game that is played to its end.
    pub(crate) place: Place,
    /// True for a board of the real game on which a move has been made and a new tile appears next.
    pub(crate) is_afterstate: bool,
    /// The largest tile on the node's board.
    pub(crate) max_tile: Tile,
    /// The largest tile that the board can still reach. Only the puzzle uses this field.
    pub(crate) best_tile: Tile,
    /// What the best moves from this node achieve: a tile's value, a score or a probability.
    pub(crate) value: f64,
    /// True if the node is on the puzzle's optimal path, or if the real game's best moves reach it.
    pub(crate) on_path: bool,
    /// How many transitions of this node lead to nodes that a view has left out.
    pub(crate) omitted: u8,
}

/// Whether [`View::Optimal`](crate::View::Optimal) keeps a node.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Optimality {
    /// The view keeps the node.
    Optimal,
    /// The view keeps the node only if the view keeps one of the node's children.
    DependsOnChildren,
    /// The view leaves the node out, and does not look at the node's children.
    Suboptimal,
}

/// A move or a new tile, together with the node that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub(crate) action: Action,
    /// The node that the action leads to, or `None` if the graph does not hold that node.
    pub(crate) target: Option<NodeId>,
    /// A rotation or reflection that turns the board after the action into the target's board.
    pub(crate) transform: Transform,
}

/// The transitions of one node. The four moves of the puzzle fit without a heap allocation.
pub(crate) type Transitions = SmallVec<[Transition; 4]>;

/// What happens along an edge.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    /// The player slides the tiles.
    Move {
        direction: Move,
        /// In the puzzle, true for a move of the optimal path. In the real game, true for the best move
        /// of each state. If several moves are equally good, only the first in the order U, D, L, R
        /// counts as the best.
        is_best: bool,
        /// The points that the move scores in the real game, and 0 in the puzzle.
        points: u64,
    },
    /// A new tile appears in the real game.
    Spawn {
        tile: Tile,
        /// The index of the new tile's cell, in reading order.
        cell: u8,
        probability: f64,
    },
}

impl Action {
    /// Returns true if the action can happen to a player who always makes the best move. That holds
    /// for the best move and for every new tile.
    pub(crate) fn is_in_optimal_play(self) -> bool {
        !matches!(self, Self::Move { is_best: false, .. })
    }

    pub(crate) fn is_best_move(self) -> bool {
        matches!(self, Self::Move { is_best: true, .. })
    }

    /// Returns the direction of a move, or `None` for a new tile.
    pub(crate) fn direction(self) -> Option<Move> {
        if let Self::Move { direction, .. } = self { Some(direction) } else { None }
    }

    /// Returns the probability of a new tile, or 1 for a move, which the player chooses.
    pub(crate) fn probability(self) -> f64 {
        if let Self::Spawn { probability, .. } = self { probability } else { 1.0 }
    }
}

/// A function that returns the board of a node. The function is fastest when the nodes come in
/// increasing order, because it can then reuse the moves that led to the previous board.
pub(crate) type BoardReader<'g> = Box<dyn FnMut(NodeId) -> Board + 'g>;

/// An adapter that lets petgraph traverse a layered graph. The adapter shows only the edges that
/// lead to a later layer, so the graph that petgraph sees has no cycle.
#[derive(Clone, Copy)]
pub(super) struct Forward<'g>(pub(super) &'g dyn LayeredGraph);

impl GraphBase for Forward<'_> {
    type NodeId = NodeId;
    type EdgeId = ();
}

impl GraphRef for Forward<'_> {}

impl IntoNeighbors for Forward<'_> {
    type Neighbors = smallvec::IntoIter<[NodeId; 4]>;

    /// Returns each child of `node` once, in increasing order. The fixed order makes a view the same
    /// however the graph is stored.
    fn neighbors(self, node: NodeId) -> Self::Neighbors {
        let layer = self.0.layer(node);
        let targets = self.0.transitions(node).into_iter().filter_map(|next| next.target);
        let mut children: SmallVec<_> =
            targets.filter(|&target| self.0.layer(target) > layer).collect();
        children.sort();
        children.dedup();
        children.into_iter()
    }
}

impl Visitable for Forward<'_> {
    type Map = FixedBitSet;

    fn visit_map(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.0.node_count())
    }

    fn reset_map(&self, map: &mut FixedBitSet) {
        *map = self.visit_map();
    }
}
