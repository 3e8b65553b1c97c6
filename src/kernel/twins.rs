//! The rule by which nearly all duplicates are redundant.

use std::ops::{BitAnd, BitOr, Not};

/// The boards that a move has left as twins. `S` says which: a `bool` for one board, or a
/// [`BoardMask`](super::BoardMask) of a bundle.
///
/// If no line has three equal tiles running, gaps aside, both moves of an axis merge the same
/// pairs. The two boards that they leave are *twins*: each line holds the same tiles in the same
/// order, at opposite ends. A move along that axis depends only on that order, so:
///
/// - it does the same to both twins, and what it gives from the second is known from the first;
/// - if it merges nothing, it gives one of the twins again, which has a shorter path.
#[derive(Clone, Copy)]
pub(crate) struct Twins<S> {
    /// From these, a move along the axis is of use only if it merges.
    pub(crate) all: S,
    /// From these it is of no use, since their twins come before them.
    pub(crate) second: S,
}

impl<S: Copy + BitAnd<Output = S> + BitOr<Output = S> + Not<Output = S>> Twins<S> {
    pub(crate) fn new(all: S, comes_second: S) -> Self {
        Self { all, second: all & comes_second }
    }

    pub(crate) fn within(self, boards: S) -> Self {
        Self::new(self.all & boards, self.second)
    }

    /// The boards from which a move along the axis gives nothing new, given where it `merges`.
    pub(crate) fn redundant(self, merges: S) -> S {
        self.second | (self.all & !merges)
    }

    /// The boards from which the axis of the last move may be on a first shortest path, given where
    /// that move `merged`. One that merged nothing left each line's tiles in order, so the next
    /// does what it would have done alone.
    pub(crate) fn may_repeat_axis(self, merged: S) -> S {
        merged & !self.second
    }

    // TEMPORARY: foreseen -> redundant
    #[allow(dead_code)]
    pub(crate) fn foreseen(self, merges: S) -> S {
        self.redundant(merges)
    }

    // TEMPORARY: may_go_again -> may_repeat_axis
    #[allow(dead_code)]
    pub(crate) fn may_go_again(self, merged: S) -> S {
        self.may_repeat_axis(merged)
    }
}
