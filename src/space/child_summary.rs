//! A one-byte record of what a state's four moves did.
//!
//! The explorer reads these records twice: to number the next layer, and to find the [`Twins`] in
//! that layer when it is expanded in turn.

use std::ops::Range;

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::layers::StateLayers;
use super::packed_edge::{PackedEdge, StateId};
use crate::board::Move;
use crate::kernel::{BUNDLE, BoardMask, Effects, Twins};

/// What the four moves of one state did, packed into one byte.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub(super) struct ChildSummary(u8);

impl ChildSummary {
    /// Bits 0 to 3 stand for the four moves. A bit is set if that move is the first edge to a new
    /// state.
    const FIRSTS: u8 = 0x0f;
    /// Bits 4 and 5 stand for the two axes. A bit is set if the moves along that axis double the
    /// board's largest tile.
    const DOUBLES: u32 = 4;
    /// Bits 6 and 7 stand for the two axes. A bit is set if the two children along that axis are
    /// [`Twins`].
    const TWINS: u32 = 6;

    /// Builds the summaries of one bundle from what its vertical and horizontal moves did. No move
    /// is marked as a first edge yet.
    pub(super) fn of(axes: &[Effects; 2]) -> [Self; BUNDLE] {
        let mut bytes = [0; BUNDLE];
        for (axis, effects) in (0..).zip(axes) {
            effects.doubled.mark(&mut bytes, Self::DOUBLES + axis);
            effects.twins.mark(&mut bytes, Self::TWINS + axis);
        }
        bytes.map(Self)
    }

    /// Returns one bit for each move, which is set if the move is the first edge to a new state.
    #[inline]
    pub(super) fn firsts(self) -> u8 {
        self.0 & Self::FIRSTS
    }

    /// Marks a move as the first edge to a new state, or removes that mark if it is already set.
    #[inline]
    pub(super) fn toggle_first(&mut self, direction: Move) {
        self.0 ^= 1 << direction as u8;
    }

    /// Returns true if this move doubles the board's largest tile.
    #[inline]
    pub(super) fn doubles(self, direction: Move) -> bool {
        self.0 >> (Self::DOUBLES + direction.axis() as u32) & 1 != 0
    }

    /// Returns true if this move and its opposite produce [`Twins`].
    #[inline]
    fn leaves_twins(self, direction: Move) -> bool {
        self.0 >> (Self::TWINS + direction.axis() as u32) & 1 != 0
    }
}

/// Returns, for each axis, which of `states` were produced as [`Twins`] by a move along that axis.
///
/// `states` must be at most one bundle of the deepest layer. `summaries` must describe the layer
/// before it, which holds their parents.
pub(super) fn twins_among(
    states: Range<StateId>,
    layers: &StateLayers,
    summaries: &[ChildSummary],
) -> [Twins<BoardMask>; 2] {
    /// The bit of a mark that says that a state directly follows its twin. Bits 0 and 1 say that
    /// the state is a twin along the vertical or the horizontal axis.
    const SECOND: u32 = 2;
    let mut marks = [0; BUNDLE];
    if let [.., parents, layer] = &layers[..] {
        let edges = &layer.first_edges[states.start - layer.ids.start..][..states.len()];
        let mut previous_edge = PackedEdge::NONE;
        for (mark, &edge) in marks.iter_mut().zip(edges) {
            let (parent, direction) = edge.split().expect("the start has no layer before it");
            let is_twin = summaries[parent - parents.ids.start].leaves_twins(direction);
            let is_second = previous_edge == PackedEdge::new(parent, direction.opposite());
            *mark = u8::from(is_twin) * (1 << direction.axis() | u8::from(is_second) << SECOND);
            previous_edge = edge;
        }
    }
    let second = BoardMask::with_bit(&marks, SECOND);
    [0, 1].map(|axis| Twins::new(BoardMask::with_bit(&marks, axis), second))
}
