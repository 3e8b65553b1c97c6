//! A one-byte record of what a state's four moves did.
//!
//! The search reads these records twice. It first uses them to give ids to the new children. When
//! those children are expanded in turn, it uses the records to predict duplicates (see [`Twins`]).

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
    /// Bits 0 to 3 stand for the four moves. A bit is set if that move is the earliest edge to a
    /// new state.
    const FIRSTS: u8 = 0x0f;
    /// Bits 4 and 5 stand for the two axes. A bit is set if the moves along that axis double the
    /// board's largest tile.
    const DOUBLES: u32 = 4;
    /// Bit 6 is for the vertical moves, and bit 7 for the horizontal moves. A bit is set if the two
    /// opposite moves leave the same tiles in the same order, so that their results are [`Twins`].
    const TWINS: u32 = 6;

    /// Builds the summaries of 256 states from what their vertical and horizontal moves did. The
    /// bits that mark moves to new states are left clear.
    pub(super) fn of(axes: &[Effects; 2]) -> [Self; BUNDLE] {
        let mut bytes = [0; BUNDLE];
        for (axis, effects) in (0..).zip(axes) {
            effects.doubled.mark(&mut bytes, Self::DOUBLES + axis);
            effects.twins.mark(&mut bytes, Self::TWINS + axis);
        }
        bytes.map(Self)
    }

    /// Returns one bit for each move, which is set if the move is the earliest edge to a new state.
    #[inline]
    pub(super) fn firsts(self) -> u8 {
        self.0 & Self::FIRSTS
    }

    /// Marks a move as the earliest edge to a new state, or removes that mark if it is already set.
    #[inline]
    pub(super) fn toggle_first(&mut self, direction: Move) {
        self.0 ^= 1 << direction as u8;
    }

    /// Returns true if this move doubles the board's largest tile.
    #[inline]
    pub(super) fn doubles(self, direction: Move) -> bool {
        self.0 >> (Self::DOUBLES + direction.axis() as u32) & 1 != 0
    }

    /// Returns true if this move and the opposite move merge the same tiles, so that their two
    /// children are [`Twins`].
    #[inline]
    fn leaves_twins(self, direction: Move) -> bool {
        self.0 >> (Self::TWINS + direction.axis() as u32) & 1 != 0
    }
}

/// Returns, for each axis, which of `states` are [`Twins`] along that axis. A state is a twin if
/// the move that made it and the opposite move merge the same tiles of its parent.
///
/// `states` must be at most one bundle of the deepest layer. `summaries` must describe the layer
/// before it, which holds their parents.
pub(super) fn twins_among(
    states: Range<StateId>,
    layers: &StateLayers,
    summaries: &[ChildSummary],
) -> [Twins<BoardMask>; 2] {
    /// Each state gets one byte of flags in `marks`. Bits 0 and 1 are set if the state is a twin
    /// along the vertical or the horizontal axis. The bit `SECOND` is set if the state before it in
    /// the layer is the other twin of the pair.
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
