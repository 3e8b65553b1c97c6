//! What is remembered of a state's moves until the next layer has been expanded.

use std::ops::Range;

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::edge::{Edge, StateId};
use super::layers::Layers;
use crate::board::Move;
use crate::kernel::{BUNDLE, BoardMask, Effects, Twins};

/// What a state's moves did, in one byte.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub(super) struct ChildSummary(u8);

impl ChildSummary {
    /// A bit for each move that is the first to reach its state.
    const FIRSTS: u8 = 0x0f;
    /// From this bit on, one for each axis that doubles the largest tile.
    const DOUBLES: u32 = 4;
    /// From this bit on, one for each axis that leaves [`Twins`].
    const TWINS: u32 = 6;

    /// The summaries of a bundle's states, with no firsts yet.
    pub(super) fn of(axes: &[Effects; 2]) -> [Self; BUNDLE] {
        let mut bytes = [0; BUNDLE];
        for (axis, effects) in (0..).zip(axes) {
            effects.doubled.mark(&mut bytes, Self::DOUBLES + axis);
            effects.twins.mark(&mut bytes, Self::TWINS + axis);
        }
        bytes.map(Self)
    }

    #[inline]
    pub(super) fn firsts(self) -> u8 {
        self.0 & Self::FIRSTS
    }

    #[inline]
    pub(super) fn toggle_first(&mut self, direction: Move) {
        self.0 ^= 1 << direction as u8;
    }

    #[inline]
    pub(super) fn doubles(self, direction: Move) -> bool {
        self.0 >> (Self::DOUBLES + direction.axis() as u32) & 1 != 0
    }

    #[inline]
    fn leaves_twins(self, direction: Move) -> bool {
        self.0 >> (Self::TWINS + direction.axis() as u32) & 1 != 0
    }
}

/// By axis: the twins among `states`, which are one bundle of the last of `layers`. The summaries
/// are of the layer before.
pub(super) fn twins_among(
    states: Range<StateId>,
    layers: &Layers,
    summaries: &[ChildSummary],
) -> [Twins<BoardMask>; 2] {
    /// The bit after those of the two axes.
    const SECOND: u32 = 2;
    let mut marks = [0; BUNDLE];
    if let [.., parents, layer] = &layers[..] {
        let edges = &layer.first_edges[states.start - layer.ids.start..][..states.len()];
        let mut before = Edge::NONE;
        for (mark, &edge) in marks.iter_mut().zip(edges) {
            let (parent, direction) = edge.split().expect("the start has no layer before it");
            let is_twin = summaries[parent - parents.ids.start].leaves_twins(direction);
            let is_second = before == Edge::new(parent, direction.opposite());
            *mark = u8::from(is_twin) * (1 << direction.axis() | u8::from(is_second) << SECOND);
            before = edge;
        }
    }
    let second = BoardMask::with_bit(&marks, SECOND);
    [0, 1].map(|axis| Twins::new(BoardMask::with_bit(&marks, axis), second))
}
