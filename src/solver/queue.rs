//! Boards that wait for enough others to fill a bundle.

use super::trail::{Trail, Trails};
use crate::kernel::{BUNDLE, BoardMask, BundleKernel, STRETCH, Surplus};

/// What goes with a bundle of boards that are all to be moved along one axis.
#[derive(Clone, Copy)]
pub(super) struct Movers<'a> {
    /// The places that count.
    pub(super) places: BoardMask,
    /// Those for which the move is of use only if it merges.
    pub(super) must_merge: BoardMask,
    /// What the move will leave.
    pub(super) surplus: &'a Surplus,
    pub(super) trails: Trails<'a>,
}

pub(super) struct Queue<'w> {
    len: usize,
    /// These two are on their side. The notes are a surplus, and last of all `must_merge`.
    boards: &'w mut [BoardMask],
    notes: [BoardMask; STRETCH],
    trails: [Trail; BUNDLE],
    surplus: Surplus,
}

impl<'w> Queue<'w> {
    /// An empty queue in the room of one bundle.
    pub(super) fn new(boards: &'w mut [BoardMask]) -> Self {
        let notes = [BoardMask::NONE; STRETCH];
        let trails = [Trail::default(); BUNDLE];
        Self { len: 0, boards, notes, trails, surplus: Surplus::NONE }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn is_full(&self) -> bool {
        self.len == BUNDLE
    }

    /// Takes as many of `movers` as fit. Their `boards` are on their side.
    pub(super) fn take_from(
        &mut self,
        kernel: &dyn BundleKernel,
        boards: &[BoardMask],
        movers: &mut Movers,
    ) {
        let first = self.len;
        let mut taken = [0; BUNDLE];
        for place in movers.places.iter().take(BUNDLE - first) {
            taken[self.len] = place as u8;
            self.trails[self.len] = movers.trails.of(place);
            self.len += 1;
        }
        let taken = &taken[first..self.len];
        movers.places = movers.places
            & !BoardMask::first(taken.last().map_or(0, |&last| usize::from(last) + 1));

        let mut notes = [movers.must_merge; STRETCH];
        let mut turned = [BoardMask::NONE; STRETCH];
        notes[..movers.surplus.0.len()].copy_from_slice(&movers.surplus.0);
        kernel.transpose(&notes, &mut turned);
        kernel.copy(&turned, taken, first, &mut self.notes);
        kernel.copy(boards, taken, first, self.boards);
    }

    /// Gives up all its boards, which have made so many moves, and writes their bundle.
    pub(super) fn drain(
        &mut self,
        kernel: &dyn BundleKernel,
        moves: u32,
        out: &mut [BoardMask],
    ) -> Movers<'_> {
        let mut notes = [BoardMask::NONE; STRETCH];
        kernel.transpose_back(self.boards, out);
        kernel.transpose_back(&self.notes, &mut notes);
        self.surplus = Surplus(*notes.first_chunk().expect("a surplus fits a stretch"));
        Movers {
            places: BoardMask::first(std::mem::take(&mut self.len)),
            must_merge: notes[STRETCH - 1],
            surplus: &self.surplus,
            trails: Trails::new(&self.trails, moves),
        }
    }
}
