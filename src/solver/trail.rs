//! How a probe came to each of its boards.

use crate::board::Move;
use crate::kernel::BUNDLE;
use crate::space::StateId;

/// A state of the explorer, and up to 16 moves from it: two bits each, the first move's highest.
/// Trails of one length order as their paths do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trail {
    state: u32,
    moves: u32,
}

impl Trail {
    pub(super) fn at(state: StateId) -> Self {
        Self { state: state as u32, moves: 0 }
    }

    pub(super) fn state(self) -> StateId {
        self.state as StateId
    }

    /// One that has `made` moves, and then this one.
    pub(super) fn then(self, made: u32, direction: Move) -> Self {
        Self { moves: self.moves | (direction as u32) << 30 >> (2 * made), ..self }
    }

    /// The first `count` moves.
    pub(super) fn moves(self, count: u32) -> impl Iterator<Item = Move> {
        (0..count).map(move |i| Move::ALL[(self.moves << (2 * i) >> 30) as usize])
    }
}

/// How the boards of a bundle were reached.
#[derive(Clone, Copy)]
pub(super) struct Trails<'a> {
    /// Each board's own trail, up to where the bundle was put together.
    apart: &'a [Trail; BUNDLE],
    /// The moves that all have made since.
    together: Trail,
    /// How many moves that is in all.
    pub(super) len: u32,
}

impl<'a> Trails<'a> {
    pub(super) fn new(apart: &'a [Trail; BUNDLE], len: u32) -> Self {
        Self { apart, together: Trail::default(), len }
    }

    pub(super) fn then(self, direction: Move) -> Self {
        Self { together: self.together.then(self.len, direction), len: self.len + 1, ..self }
    }

    #[inline]
    pub(super) fn of(self, place: usize) -> Trail {
        let trail = self.apart[place];
        Trail { moves: trail.moves | self.together.moves, ..trail }
    }
}
