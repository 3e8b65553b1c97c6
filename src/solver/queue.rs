//! The queues in which a dive's boards wait until there are enough of them to fill a bundle.
//!
//! In a bundle, the bits of one board are spread over many vectors, so a single board cannot be
//! copied cheaply. A queue therefore holds its boards *transposed*, a form in which the bits of
//! each board lie together. They are transposed back when the queue is emptied.

use super::packed_path::{BundlePaths, PackedPath};
use crate::kernel::{BUNDLE, BoardMask, BundleKernel, Surplus, TRANSPOSE_CHUNK};

/// Says which boards of a bundle should move along one axis, and holds the data that goes with
/// them.
#[derive(Clone, Copy)]
pub(super) struct BoardsToMove<'a> {
    /// The boards that should move. The other positions of the bundle are ignored.
    pub(super) selected: BoardMask,
    /// The boards for which the move is useful only if it merges tiles.
    pub(super) must_merge: BoardMask,
    /// For each board after the move, the sum of the tiles that can still become part of the
    /// target, minus the target. A board with a negative surplus cannot reach the target.
    pub(super) surplus: &'a Surplus,
    pub(super) paths: BundlePaths<'a>,
}

/// Up to 256 boards of one depth that wait to move along the same axis.
pub(super) struct BoardQueue<'w> {
    /// The number of boards in the queue.
    len: usize,
    /// The waiting boards, stored so that the bits of each board lie together.
    boards: &'w mut [BoardMask],
    /// Extra data for each waiting board, stored in the same layout as `boards`. The first bits hold
    /// the number from [`BoardsToMove::surplus`], which tells whether the board can still make the
    /// target. The last bit says whether the board's next move must merge tiles.
    extra_bits: [BoardMask; TRANSPOSE_CHUNK],
    /// The path that leads to each waiting board.
    paths: [PackedPath; BUNDLE],
    /// A buffer that [`drain`](Self::drain) fills and lends to its caller. For each board, it holds the
    /// sum of the tiles that can still become part of the target, minus the target.
    surplus: Surplus,
}

impl<'w> BoardQueue<'w> {
    /// Creates an empty queue that stores its boards in `boards`, which must have the size of one
    /// bundle.
    pub(super) fn new(boards: &'w mut [BoardMask]) -> Self {
        let extra_bits = [BoardMask::NONE; TRANSPOSE_CHUNK];
        let paths = [PackedPath::default(); BUNDLE];
        Self { len: 0, boards, extra_bits, paths, surplus: Surplus::NONE }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn is_full(&self) -> bool {
        self.len == BUNDLE
    }

    /// Copies as many of the selected boards into the queue as fit, and removes them from
    /// `to_move.selected`. `boards` is the bundle that holds them. It must already have gone through
    /// `kernel.transpose`, which puts the bits of each board together.
    pub(super) fn take_from(
        &mut self,
        kernel: &dyn BundleKernel,
        boards: &[BoardMask],
        to_move: &mut BoardsToMove,
    ) {
        let first = self.len;
        let mut taken = [0; BUNDLE];
        for index in to_move.selected.iter().take(BUNDLE - first) {
            taken[self.len] = index as u8;
            self.paths[self.len] = to_move.paths.of(index);
            self.len += 1;
        }
        let taken = &taken[first..self.len];
        to_move.selected = to_move.selected
            & !BoardMask::first(taken.last().map_or(0, |&last| usize::from(last) + 1));

        let mut extra_bits = [to_move.must_merge; TRANSPOSE_CHUNK];
        let mut transposed = [BoardMask::NONE; TRANSPOSE_CHUNK];
        extra_bits[..to_move.surplus.0.len()].copy_from_slice(&to_move.surplus.0);
        kernel.transpose(&extra_bits, &mut transposed);
        kernel.copy(&transposed, taken, first, &mut self.extra_bits);
        kernel.copy(boards, taken, first, self.boards);
    }

    /// Empties the queue, and writes its boards to the bundle `out`. Returns the data that goes
    /// with those boards. `moves` is the number of moves that the boards have made in this dive.
    pub(super) fn drain(
        &mut self,
        kernel: &dyn BundleKernel,
        moves: u32,
        out: &mut [BoardMask],
    ) -> BoardsToMove<'_> {
        let mut extra_bits = [BoardMask::NONE; TRANSPOSE_CHUNK];
        kernel.transpose_back(self.boards, out);
        kernel.transpose_back(&self.extra_bits, &mut extra_bits);
        self.surplus = Surplus(*extra_bits.first_chunk().expect("a surplus fits in one chunk"));
        BoardsToMove {
            selected: BoardMask::first(std::mem::take(&mut self.len)),
            must_merge: extra_bits[TRANSPOSE_CHUNK - 1],
            surplus: &self.surplus,
            paths: BundlePaths::new(&self.paths, moves),
        }
    }
}
