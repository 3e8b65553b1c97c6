//! The [`Space`] type, which holds the result of exploring every state of a board.

use std::fmt;
use std::sync::OnceLock;

use super::best_tiles;
use super::cursor::BoardCursor;
use super::incoming_edges::IncomingEdges;
use super::layers::StateLayers;
use super::search::Context;
use super::summary::{NodeId, Summary};
use crate::board::{Board, Move, MovePath, Tile};
use crate::runtime::{Lease, Run};

/// All states that a [`Search`](super::Search) explored. Each state takes about 20 bytes, because
/// boards are not stored but rebuilt on request.
///
/// `&Space` implements petgraph's [`visit`](petgraph::visit) traits, so petgraph's algorithms can
/// run on millions of states without copying them. They see a directed acyclic graph whose edge
/// weights are moves. The first request for incoming edges builds an index. That index takes four
/// bytes for each state and for each edge, and does not count against the memory limit.
///
/// If a [`NodeId`] does not belong to this space, the methods return `None`, no edges, or an empty
/// path.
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
    pub(crate) layers: StateLayers,
    /// For each state, the largest tile that it can reach in the moves that are left.
    pub(crate) best_tiles: Vec<Tile>,
    /// The index of incoming edges, which is built when it is first needed.
    pub(super) incoming_edges: OnceLock<IncomingEdges>,
    /// Keeps memory reserved for choosing a view and exporting it, for as long as the space exists.
    pub(super) _lease: Lease,
}

impl Space {
    /// Returns the settings of the search and its main results.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Returns the number of `state`, or `None` if the state does not belong to this space.
    pub(super) fn index(&self, state: NodeId) -> Option<usize> {
        if state.index() < self.summary.total_states { Some(state.index()) } else { None }
    }

    /// Returns the number of moves that lead from the start to `state`.
    pub fn depth(&self, state: NodeId) -> Option<u32> {
        Some(self.layers.depth_of(self.index(state)?) as u32)
    }

    /// Returns the largest tile on the board of `state`.
    pub fn max_tile(&self, state: NodeId) -> Option<Tile> {
        self.index(state).map(|state| self.layers.of(state).max_tile(state))
    }

    /// Returns the largest tile that the board of `state` can reach in the moves that are left.
    pub fn best_tile(&self, state: NodeId) -> Option<Tile> {
        self.best_tiles.get(state.index()).copied()
    }

    /// Returns the first path to `state`. Paths are ordered by length, and then letter by letter
    /// with `U < D < L < R`.
    pub fn first_path(&self, state: NodeId) -> MovePath {
        self.index(state).map(|state| self.layers.first_path(state)).unwrap_or_default()
    }

    /// Returns the state that a move from `state` leads to. Returns `None` if the move does not
    /// change the board, or if no moves are left.
    ///
    /// Under [`Dedup::Global`](super::Dedup::Global), the result can be at the same depth as
    /// `state` or at an earlier depth.
    pub fn successor(&self, state: NodeId, direction: Move) -> Option<NodeId> {
        let state = self.index(state)?;
        let link = self.layers.of(state).links(state)[direction as usize]?;
        Some(NodeId::new(link.target))
    }

    /// Returns the board of `state`, in the orientation in which its first path reaches it. To read
    /// many boards, [`boards`](Self::boards) is faster. The *first* path is the shortest, with ties
    /// broken by the move order U, D, L, R.
    pub fn board(&self, state: NodeId) -> Option<Board> {
        Some(self.cursor().board(self.index(state)?))
    }

    /// Lists every state with its board, in the order of their ids. Each board costs about one move
    /// to rebuild.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = (NodeId, Board)> {
        let mut cursor = self.cursor();
        (0..self.summary.total_states).map(move |state| (NodeId::new(state), cursor.board(state)))
    }

    /// Returns a cursor, which rebuilds the boards of many states efficiently.
    pub(crate) fn cursor(&self) -> BoardCursor<'_> {
        BoardCursor::new(&self.context, &self.layers)
    }

    /// Returns, for each state, the fewest moves that lead to a tile of at least `tile`, or
    /// `u32::MAX` if there is no such path. Returns `None` if `run` reaches a limit first.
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
