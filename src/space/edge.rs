//! The small numbers that a space is made of.

use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::board::Move;
use crate::kernel::Grid;

/// A state's number. States count up by depth, then by first path.
pub(crate) type StateId = usize;

/// A state and a move from it. Edges order as their paths do. A state is stored as the first edge
/// that reaches it: four bytes from which its board can be rebuilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub(crate) struct Edge(pub(super) u32);

impl Edge {
    /// No edge.
    pub(super) const NONE: Self = Self(0);
    /// What stands for the first edge of the start, which no move has to reach.
    pub(super) const START: Self = Self(1);
    /// How many states can have edges.
    pub(super) const MAX_SOURCES: usize = (1 << 30) - 2;

    #[inline]
    pub(super) fn new(source: StateId, direction: Move) -> Self {
        Self(4 * (source as u32 + 1) + direction as u32)
    }

    /// The state and the move, unless this is the start.
    #[inline]
    pub(super) fn split(self) -> Option<(StateId, Move)> {
        Some(((self.index() / 4).checked_sub(1)?, self.direction()))
    }

    #[inline]
    pub(super) fn direction(self) -> Move {
        Move::ALL[self.index() % 4]
    }

    /// `cells` as the grid that this edge's move leaves.
    #[inline]
    pub(super) fn grid_after(self, cells: &[u8]) -> Grid<'_> {
        Grid { cells, after: self.split().map(|(_, direction)| direction) }
    }

    /// A small number that no other edge has.
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a move leads: to a state, or nowhere if it changes nothing.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub(super) struct Target(pub(super) u32);

impl Target {
    #[inline]
    pub(super) fn new(state: StateId) -> Self {
        Self(state as u32 + 1)
    }

    #[inline]
    pub(super) fn state(self) -> Option<StateId> {
        (self.0 as usize).checked_sub(1)
    }
}
