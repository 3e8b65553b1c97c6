//! A rule that predicts most duplicate boards, so that a search does not have to look them up.

use std::ops::{BitAnd, BitOr, Not};

/// Records which boards are *twins*. Twins are the two boards that opposite moves make from one parent,
/// when both moves leave the same tiles in the same order in every line.
///
/// Opposite moves always make twins unless some line has three equal tiles in a row, ignoring empty
/// cells. Here are two boards of one row:
///
/// ```text
/// parent       after left   after right
/// 2 2 . 4      4 4 . .      . . 4 4       twins: both have 4 4
/// 2 2 2 .      4 2 . .      . . 2 4       not twins: 4 2 and 2 4
/// ```
///
/// The result of another move along the same axis depends only on the order of the tiles. So a search
/// can skip such a move in two cases without losing a board.
///
/// 1. The board is the second twin. The same move from the first twin gives the same board, and the
///    search makes that move first. In the example, moving left gives `8 . . .` from both twins.
/// 2. The move merges nothing. It then gives one of the two twins again, which the search has already
///    reached in fewer moves.
///
/// `Set` is `bool` for a single board, or [`BoardMask`](super::BoardMask) for 256 boards.
#[derive(Clone, Copy)]
pub(crate) struct Twins<Set> {
    /// The boards whose last move left the same tiles in the same order as the opposite move would
    /// have. If such a board came from moving left, then another move left or right gives a new board
    /// only if it merges tiles. The same holds for up and down.
    pub(crate) all: Set,
    /// The second board of each pair of twins. For example, moving a board left gives A, and moving it
    /// right gives its twin B. Another move left or right has the same result on A and on B, so the
    /// search makes that move from A and skips it from B.
    pub(crate) second: Set,
}

impl<Set: Copy + BitAnd<Output = Set> + BitOr<Output = Set> + Not<Output = Set>> Twins<Set> {
    /// Marks some boards as twins. Two opposite moves from one parent, such as left and right, give a
    /// pair of boards. `all` is the set of boards that have the same tiles in the same order as the
    /// other board of their pair. `comes_second` is the set of boards that the search visits after the
    /// other board of their pair.
    pub(crate) fn new(all: Set, comes_second: Set) -> Self {
        Self { all, second: all & comes_second }
    }

    /// Returns a copy of the record that leaves out every board which is not in the set `boards`.
    pub(crate) fn within(self, boards: Set) -> Self {
        Self::new(self.all & boards, self.second)
    }

    /// Returns the boards from which another move along the same axis gives only a board that the
    /// search already has. `merges` is the set of boards on which that move would merge tiles.
    pub(crate) fn redundant(self, merges: Set) -> Set {
        self.second | (self.all & !merges)
    }

    /// Returns the boards on which a search for a shortest path must try the axis of the last move
    /// again. `merged` is the set of boards on which the last move merged tiles.
    ///
    /// A move that merged nothing kept the order of the tiles in each line. Another move along that
    /// axis then gives the same board as it would have given one move earlier. For example, if left
    /// merges nothing, then left followed by right equals right alone, which is a shorter path.
    pub(crate) fn may_repeat_axis(self, merged: Set) -> Set {
        merged & !self.second
    }
}
