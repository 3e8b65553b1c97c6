//! Four-byte encodings of an edge and of an edge's target. A search stores millions of these.

use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::board::Move;
use crate::kernel::Grid;

/// The number of a state. The start is 0. States are numbered by depth, and within one depth in the
/// order of their first paths. The *first* path is the shortest, with ties broken by the move order U,
/// D, L, R.
pub(crate) type StateId = usize;

/// A source state and a move from that state, packed as `4 * (source + 1) + move`. For example, the
/// move left (2) from state 5 is 26. The values below 4 are kept for [`NONE`](Self::NONE) and
/// [`START`](Self::START).
///
/// Comparing two packed edges gives the same order as comparing the paths that end with them. Each
/// state is stored as the earliest edge that reaches it, which is enough to rebuild its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub(crate) struct PackedEdge(pub(super) u32);

impl PackedEdge {
    /// Marks the absence of an edge. It is 0, so freshly zeroed memory holds no edges.
    pub(super) const NONE: Self = Self(0);
    /// A placeholder that is stored as the edge into the start state, because no move leads to the
    /// start.
    pub(super) const START: Self = Self(1);
    /// The number of source states whose edges fit in 32 bits.
    pub(super) const MAX_SOURCES: usize = (1 << 30) - 2;

    #[inline]
    pub(super) fn new(source: StateId, direction: Move) -> Self {
        Self(4 * (source as u32 + 1) + direction as u32)
    }

    /// Returns the source state and the move, or `None` for [`START`](Self::START) and
    /// [`NONE`](Self::NONE).
    #[inline]
    pub(super) fn split(self) -> Option<(StateId, Move)> {
        Some(((self.index() / 4).checked_sub(1)?, self.direction()))
    }

    #[inline]
    pub(super) fn direction(self) -> Move {
        Move::ALL[self.index() % 4]
    }

    /// Wraps `cells`, which must hold the board at the end of this edge, in a [`Grid`]. The grid
    /// needs to know the last move, because a horizontal move leaves the cells transposed.
    #[inline]
    pub(super) fn grid_after(self, cells: &[u8]) -> Grid<'_> {
        Grid { cells, after: self.split().map(|(_, direction)| direction) }
    }

    /// Returns the packed value, for use as an array index.
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The state that a move leads to, stored as its number plus one. The value 0 means that the move
/// does not change the board.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub(super) struct PackedTarget(pub(super) u32);

impl PackedTarget {
    #[inline]
    pub(super) fn new(state: StateId) -> Self {
        Self(state as u32 + 1)
    }

    /// Returns the target state, or `None` if the move does not change the board.
    #[inline]
    pub(super) fn state(self) -> Option<StateId> {
        (self.0 as usize).checked_sub(1)
    }
}
