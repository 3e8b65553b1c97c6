//! Exploring the states of a board, and keeping them as a [`Space`].
//!
//! The [`Explorer`] finds each distinct board once. The [`Walker`] follows its links to give the
//! states of each depth, for every [`Dedup`]. Counts are folds over that walk, and a space is the
//! walk written down.

mod best_tiles;
mod build;
mod children;
mod cursor;
mod edge;
mod expander;
mod explorer;
mod layers;
mod loader;
mod numbering;
mod options;
mod path_counts;
mod search;
mod stored_grids;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod visit;
mod walker;

use std::fmt;
use std::sync::OnceLock;

use crate::board::{Board, Move, MovePath, Tile, Transform};
use crate::runtime::{Lease, Limits};
pub(crate) use build::Allowance;
pub(crate) use cursor::Cursor;
pub(crate) use edge::StateId;
pub(crate) use explorer::{Explorer, Growth, Keep};
pub(crate) use layers::{Layers, Link};
pub use options::{Dedup, Depth, ParseDepthError, Symmetry};
pub use path_counts::PathCount;
pub(crate) use path_counts::PathCounts;
pub(crate) use search::Context;
pub use search::{Progress, Search};
pub use summary::{Summary, View};
pub use visit::SpaceEdge;
pub(crate) use walker::Walker;

/// A state's number. States count up from 0, the start, by depth and then by first path.
pub type NodeId = petgraph::graph::NodeIndex;

/// Every state that a [`Search`] explored, in about 20 bytes each. Boards are rebuilt when asked for.
///
/// `&Space` implements petgraph's [`visit`](petgraph::visit) traits, so its traversals and
/// algorithms run on millions of states with no copy. As such a graph it is a DAG whose edge
/// weights are moves. The first question about incoming edges builds an index of them, which takes
/// four bytes a state and four an edge, outside the memory limit.
///
/// The methods that take a [`NodeId`] panic if there is no such state.
///
/// ```
/// use slidegraph::petgraph::algo::dijkstra;
/// use slidegraph::{Board, NodeId, Search, View};
///
/// let space = Search::new().moves(3).explore(&Board::new([[2, 2], [4, 0]])?);
/// let (id, _) = space.boards().find(|(_, board)| board.max_tile().value() == 8).unwrap();
/// assert_eq!(space.first_path(id).to_string(), "LU");
/// assert_eq!(dijkstra(&space, NodeId::new(0), None, |_| 1)[&id], 2);
/// assert_eq!(space.view(View::Path).to_graph().dag().node_count(), 3);
/// # Ok::<(), slidegraph::BoardError>(())
/// ```
pub struct Space {
    context: Context,
    summary: Summary,
    layers: Layers,
    best_tiles: Vec<Tile>,
    parents: OnceLock<visit::Parents>,
    _lease: Lease,
}

impl Space {
    /// What the space is of, and what was found.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The number of moves made to reach `state`.
    pub fn depth(&self, state: NodeId) -> u32 {
        assert!(state.index() < self.summary.total_states, "no such state");
        self.layers.depth_of(state.index()) as u32
    }

    /// The largest tile on the board of `state`.
    pub fn max_tile(&self, state: NodeId) -> Tile {
        self.layers.of(state.index()).max_tile(state.index())
    }

    /// The largest tile that the board of `state` can reach in the moves that are left.
    pub fn best_tile(&self, state: NodeId) -> Tile {
        self.best_tiles[state.index()]
    }

    /// The first path to `state`.
    pub fn first_path(&self, state: NodeId) -> MovePath {
        self.layers.first_path(state.index())
    }

    /// The state that a move on the board of `state` leads to, which under [`Dedup::Global`] may be
    /// no deeper. There is none if the move changes nothing, or no moves are left.
    pub fn successor(&self, state: NodeId, direction: Move) -> Option<NodeId> {
        self.links(state)[direction as usize].map(|link| NodeId::new(link.target))
    }

    /// The board of `state`, as its first path reaches it. For many, [`boards`](Self::boards) is faster.
    pub fn board(&self, state: NodeId) -> Board {
        self.board_reader()(state)
    }

    /// Every state with its board, in order, at about one slide each.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = (NodeId, Board)> {
        let mut read = self.board_reader();
        (0..self.summary.total_states).map(NodeId::new).map(move |state| (state, read(state)))
    }

    /// Gives the boards of states, fastest if they come in order.
    pub(crate) fn board_reader(&self) -> impl FnMut(NodeId) -> Board {
        let mut cursor = Cursor::new(&self.context, &self.layers);
        move |state| cursor.board(state.index())
    }

    #[inline]
    pub(crate) fn links(&self, state: NodeId) -> [Option<Link>; 4] {
        self.layers.of(state.index()).links(state.index())
    }

    pub(crate) fn distances_to(&self, tile: Tile) -> Vec<u32> {
        best_tiles::distances_to(&self.layers, tile)
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.context.run.limits
    }
}

impl Link {
    /// The first of the transforms that fit, given a way to get the target's board. The link's own
    /// depends on which thread found it, if that board is symmetric.
    pub(crate) fn first_transform(self, board: impl FnOnce() -> Board) -> Transform {
        if self.transform == Transform::Identity {
            return self.transform;
        }
        let target = board();
        target.transformed(self.transform.inverse()).transform_to(&target).unwrap_or(self.transform)
    }
}

impl fmt::Debug for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Space").field("summary", &self.summary).finish_non_exhaustive()
    }
}
