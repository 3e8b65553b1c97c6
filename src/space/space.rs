//! The states of a board, kept.

use std::fmt;
use std::sync::OnceLock;

use super::best_tiles;
use super::cursor::Cursor;
use super::layers::Layers;
use super::parents::Parents;
use super::search::Context;
use super::summary::{NodeId, Summary};
use crate::board::{Board, Move, MovePath, Tile};
use crate::runtime::{Lease, Run};

/// Every state that a [`Search`](super::Search) explored, in about 20 bytes each. Boards are rebuilt when asked for.
///
/// `&Space` implements petgraph's [`visit`](petgraph::visit) traits, so its traversals and
/// algorithms run on millions of states with no copy. As such a graph it is a DAG whose edge
/// weights are moves. The first question about incoming edges builds an index of them, which takes
/// four bytes a state and four an edge, outside the memory limit.
///
/// A [`NodeId`] that is not of this space has no board, no edges and an empty path.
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
    pub(super) context: Context,
    pub(super) summary: Summary,
    pub(crate) layers: Layers,
    pub(crate) best_tiles: Vec<Tile>,
    pub(super) parents: OnceLock<Parents>,
    pub(super) _lease: Lease,
}

impl Space {
    /// What the space is of, and what was found.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The place of `state` among the states, if it is one.
    pub(super) fn index(&self, state: NodeId) -> Option<usize> {
        Some(state.index()).filter(|&index| index < self.summary.total_states)
    }

    /// The number of moves made to reach `state`.
    pub fn depth(&self, state: NodeId) -> Option<u32> {
        Some(self.layers.depth_of(self.index(state)?) as u32)
    }

    /// The largest tile on the board of `state`.
    pub fn max_tile(&self, state: NodeId) -> Option<Tile> {
        self.index(state).map(|state| self.layers.of(state).max_tile(state))
    }

    /// The largest tile that the board of `state` can reach in the moves that are left.
    pub fn best_tile(&self, state: NodeId) -> Option<Tile> {
        self.best_tiles.get(state.index()).copied()
    }

    /// The first path to `state`.
    pub fn first_path(&self, state: NodeId) -> MovePath {
        self.index(state).map(|state| self.layers.first_path(state)).unwrap_or_default()
    }

    /// The state that a move on the board of `state` leads to, which under
    /// [`Dedup::Global`](super::Dedup::Global) may be no deeper. There is none if the move changes
    /// nothing, or no moves are left.
    pub fn successor(&self, state: NodeId, direction: Move) -> Option<NodeId> {
        let state = self.index(state)?;
        let link = self.layers.of(state).links(state)[direction as usize]?;
        Some(NodeId::new(link.target))
    }

    /// The board of `state`, as its first path reaches it. For many, [`boards`](Self::boards) is faster.
    pub fn board(&self, state: NodeId) -> Option<Board> {
        Some(self.cursor().board(self.index(state)?))
    }

    /// Every state with its board, in order, at about one slide each.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = (NodeId, Board)> {
        let mut cursor = self.cursor();
        (0..self.summary.total_states).map(move |state| (NodeId::new(state), cursor.board(state)))
    }

    pub(crate) fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.context, &self.layers)
    }

    /// By state: the fewest moves to a tile at least this large, unless the `run` is stopped.
    pub(crate) fn distances_to(&self, run: &Run, tile: Tile) -> Option<Vec<u32>> {
        best_tiles::distances_to(run, &self.layers, tile).ok()
    }

    pub(crate) fn memory_used(&self) -> u64 {
        self.context.run.memory_used()
    }
}

impl fmt::Debug for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Space").field("summary", &self.summary).finish_non_exhaustive()
    }
}
