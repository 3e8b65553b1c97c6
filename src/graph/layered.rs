//! What a view and an export need to know of a graph.

use fixedbitset::FixedBitSet;
use petgraph::visit::{GraphBase, GraphRef, IntoNeighbors, Visitable};
use smallvec::SmallVec;

use crate::board::{Board, Move, Tile, Transform};
use crate::runtime::Place;
use crate::space::NodeId;

/// Nodes in layers, numbered layer by layer.
pub(crate) trait Layered: Sync {
    fn node_count(&self) -> usize;
    /// The number of a node's layer. An edge leads to a later one, unless it is a move that returns.
    fn layer(&self, node: NodeId) -> usize;
    fn facts(&self, node: NodeId) -> Facts;
    /// Every step from a node, in order.
    fn links(&self, node: NodeId) -> Links;
    fn board_reader(&self) -> BoardReader<'_>;
    /// The nodes that play begins in.
    fn starts(&self) -> Vec<NodeId>;
    /// The optimal path, or the likeliest game under the best play.
    fn best_path(&self) -> &[NodeId];
    fn outlook(&self, node: NodeId) -> Outlook;
}

/// What is known of a node without its board.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub(crate) place: Place,
    /// Whether chance acts on it, and not the player.
    pub(crate) is_chance: bool,
    pub(crate) max_tile: Tile,
    /// In the puzzle: the largest tile that is still in reach.
    pub(crate) best_tile: Tile,
    /// What the best play from here is worth.
    pub(crate) value: f64,
    pub(crate) on_path: bool,
    /// Its steps that lead to nodes which are left out.
    pub(crate) omitted: u8,
}

/// Whether a node is part of some best play.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outlook {
    Best,
    /// It is if it leads to one that is.
    Open,
    Worse,
}

/// A step, and where it leads.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) step: Step,
    /// None if that node is left out.
    pub(crate) target: Option<NodeId>,
    /// Turns the board after the step into the target's. If that is symmetric, others do too.
    pub(crate) transform: Transform,
}

pub(crate) type Links = SmallVec<[Link; 4]>;

/// What happens along an edge.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Move {
        direction: Move,
        /// Whether it is the optimal path's, or in the real game its state's first best move.
        is_best: bool,
        /// What it scores in the real game.
        points: u64,
    },
    Spawn {
        tile: Tile,
        cell: u8,
        probability: f64,
    },
}

impl Step {
    /// Whether the best play may take this step.
    pub(crate) fn is_best_play(self) -> bool {
        !matches!(self, Self::Move { is_best: false, .. })
    }

    pub(crate) fn is_best_move(self) -> bool {
        matches!(self, Self::Move { is_best: true, .. })
    }

    pub(crate) fn direction(self) -> Option<Move> {
        if let Self::Move { direction, .. } = self { Some(direction) } else { None }
    }

    /// How likely the step is, once it is the player's choice or chance's turn.
    pub(crate) fn probability(self) -> f64 {
        if let Self::Spawn { probability, .. } = self { probability } else { 1.0 }
    }
}

/// Gives the boards of nodes, fastest if they come in order.
pub(crate) type BoardReader<'g> = Box<dyn FnMut(NodeId) -> Board + 'g>;

/// A graph without its returning moves, for petgraph's traversals.
#[derive(Clone, Copy)]
pub(super) struct Forward<'g>(pub(super) &'g dyn Layered);

impl GraphBase for Forward<'_> {
    type NodeId = NodeId;
    type EdgeId = ();
}

impl GraphRef for Forward<'_> {}

impl IntoNeighbors for Forward<'_> {
    type Neighbors = smallvec::IntoIter<[NodeId; 4]>;

    /// Each once and in order, so that no view depends on how the graph is stored.
    fn neighbors(self, node: NodeId) -> Self::Neighbors {
        let layer = self.0.layer(node);
        let targets = self.0.links(node).into_iter().filter_map(|link| link.target);
        let mut targets: SmallVec<_> =
            targets.filter(|&target| self.0.layer(target) > layer).collect();
        targets.sort();
        targets.dedup();
        targets.into_iter()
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
