//! The states found so far, stored as the moves that first reach them.

use std::ops::Range;

use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::board::{Move, MovePath};
use crate::kernel::Grid;
use crate::search::run::Block;

/// A state's number. States count up by depth, then by first path.
pub(crate) type StateId = usize;

/// A move from a state. Edges order as their paths do, and the first edge to reach a state is that
/// state's name: four bytes from which its board can be rebuilt.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, FromBytes, IntoBytes, Immutable,
)]
#[repr(transparent)]
pub(crate) struct Edge(pub(super) u32);

impl Edge {
    /// Where a move leads that changes nothing.
    pub(crate) const NONE: Self = Self(0);
    /// The name of the start, which no move has to reach.
    pub(crate) const START: Self = Self(1);
    /// How many states can have edges.
    pub(super) const MAX_SOURCES: usize = (1 << 30) - 2;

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

    /// Takes `cells` for the grid that this edge ends in.
    #[inline]
    pub(super) fn lays_out(self, cells: &[u8]) -> Grid<'_> {
        Grid { cells, after: self.split().map(|(_, direction)| direction) }
    }

    /// A small number that no other edge has.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The states whose least depth is the same.
pub(super) struct Layer<'r> {
    pub(super) ids: Range<StateId>,
    /// Each state's name.
    pub(super) origins: Block<'r, Edge>,
    /// Each state's board, where that is worth its memory.
    pub(super) grids: Option<Block<'r, u8>>,
}

#[derive(Default)]
pub(crate) struct History<'r> {
    /// By depth.
    pub(super) layers: Vec<Layer<'r>>,
}

impl History<'_> {
    pub(super) fn len(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.ids.end)
    }

    #[inline(always)]
    pub(super) fn depth_of(&self, state: StateId) -> usize {
        // Nearly all questions are about the last two layers.
        let newest = self.layers.len() - 1;
        if state >= self.layers[newest].ids.start {
            newest
        } else if state >= self.layers[newest - 1].ids.start {
            newest - 1
        } else {
            self.layers.partition_point(|layer| layer.ids.end <= state)
        }
    }

    /// The last edge of the first path to `state`.
    #[inline(always)]
    pub(super) fn name(&self, depth: usize, state: StateId) -> Edge {
        let layer = &self.layers[depth];
        layer.origins[state - layer.ids.start]
    }

    /// Drops the boards of a layer that few questions are about any more, unless that would leave
    /// too long a way to rebuild them from.
    pub(super) fn thin_out(&mut self) {
        const RECENT: usize = 3;
        const KEEP_EVERY: usize = 4;
        let depth = self.layers.len().saturating_sub(RECENT + 1);
        if !depth.is_multiple_of(KEEP_EVERY) {
            self.layers[depth].grids = None;
        }
    }

    pub(crate) fn first_path(&self, mut state: StateId) -> MovePath {
        let mut backwards = Vec::new();
        while let Some((parent, direction)) = self.name(self.depth_of(state), state).split() {
            backwards.push(direction);
            state = parent;
        }
        backwards.into_iter().rev().collect()
    }
}
