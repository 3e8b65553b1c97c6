//! Compact records of the moves by which a depth-first search reached its boards.

use crate::board::Move;
use crate::kernel::BUNDLE;
use crate::space::StateId;

/// One of the explorer's states, and up to 16 moves made from that state. The length is not stored.
///
/// Each move takes two bits, and the first move is in the highest bits. For example, `L R D` is
/// `10 11 01` followed by zeros. Comparing two packed paths of equal length therefore gives the
/// order `U < D < L < R`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PackedPath {
    state: u32,
    moves: u32,
}

impl PackedPath {
    /// Returns the path that starts at `state` and has no moves yet.
    pub(super) fn at(state: StateId) -> Self {
        Self { state: state as u32, moves: 0 }
    }

    pub(super) fn state(self) -> StateId {
        self.state as StateId
    }

    /// Returns this path with `direction` appended. `made` is the number of moves that the path
    /// already has.
    pub(super) fn then(self, made: u32, direction: Move) -> Self {
        Self { moves: self.moves | (direction as u32) << 30 >> (2 * made), ..self }
    }

    /// Lists the first `count` moves of the path.
    pub(super) fn moves(self, count: u32) -> impl Iterator<Item = Move> {
        (0..count).map(move |i| Move::ALL[(self.moves << (2 * i) >> 30) as usize])
    }
}

/// The paths to all 256 boards of a bundle.
///
/// The boards had different paths when they were gathered into the bundle, and have all made the
/// same moves since then. Those shared moves are stored once, so that a move does not have to
/// update 256 paths.
#[derive(Clone, Copy)]
pub(super) struct BundlePaths<'a> {
    /// The path of each board at the time when the bundle was gathered.
    separate: &'a [PackedPath; BUNDLE],
    /// The moves that all boards have made since the bundle was gathered.
    shared: PackedPath,
    /// The total number of moves in each path.
    pub(super) len: u32,
}

impl<'a> BundlePaths<'a> {
    pub(super) fn new(separate: &'a [PackedPath; BUNDLE], len: u32) -> Self {
        Self { separate, shared: PackedPath::default(), len }
    }

    /// Returns the paths after every board has made the move `direction`.
    pub(super) fn then(self, direction: Move) -> Self {
        Self { shared: self.shared.then(self.len, direction), len: self.len + 1, ..self }
    }

    /// Returns the complete path of the board at `index` in the bundle.
    #[inline]
    pub(super) fn of(self, index: usize) -> PackedPath {
        let path = self.separate[index];
        PackedPath { moves: path.moves | self.shared.moves, ..path }
    }
}
