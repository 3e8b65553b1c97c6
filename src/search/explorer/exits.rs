//! Where the moves from an expanded layer lead.

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::history::{Edge, Layer, StateId};
use crate::board::{Move, Tile};
use crate::kernel::Axis;
use crate::search::run::Block;

pub(super) struct Exits<'r> {
    /// For each edge, the name of the state that it reaches.
    pub(super) links: Block<'r, Edge>,
    /// For each state.
    pub(super) outlooks: Block<'r, Outlook>,
}

/// In one byte: the largest tile among a state's children, and which axes [settle](Axis::settles).
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub(super) struct Outlook(u8);

impl Outlook {
    const RANK: u8 = 0x3f;

    fn settles_bit(vertical: bool) -> u8 {
        0x40 << u8::from(vertical)
    }

    #[inline]
    pub(super) fn record(&mut self, vertical: bool, axis: &Axis) {
        let settles = self.0 & !Self::RANK | (Self::settles_bit(vertical) * u8::from(axis.settles));
        self.0 = settles | self.max_tile().max(axis.max_tile).rank();
    }

    pub(super) fn max_tile(self) -> Tile {
        Tile::from_rank(self.0 & Self::RANK)
    }
}

/// A layer together with its exits.
#[derive(Clone, Copy)]
pub(super) struct Expanded<'a> {
    pub(super) first: StateId,
    pub(super) origins: &'a [Edge],
    pub(super) links: &'a [[Edge; 4]],
    pub(super) outlooks: &'a [Outlook],
}

impl<'a> Expanded<'a> {
    pub(super) fn new(layer: &'a Layer, exits: &'a Exits) -> Self {
        Self {
            first: layer.ids.start,
            origins: &layer.origins,
            links: exits.links.as_chunks().0,
            outlooks: &exits.outlooks,
        }
    }

    /// If `edge`, from this layer, [settled](Axis::settles) its axis: the opposite move, and the
    /// state that it reaches from the end of `edge`.
    ///
    /// With nothing to merge, the same move again changes nothing. The opposite one does change the
    /// board, since some line has both tiles and room, and it ends where it would have ended from
    /// the source. Most duplicates arise this way, and these need no slide and no look-up.
    #[inline]
    pub(super) fn way_back(&self, edge: Edge) -> Option<(Move, Edge)> {
        let (source, direction) = edge.split()?;
        let (source, vertical) = (source - self.first, direction.is_vertical());
        if self.outlooks[source].0 & Outlook::settles_bit(vertical) == 0 {
            return None;
        }
        let opposite = Move::along(vertical, !direction.is_toward_end());
        let link = self.links[source][opposite as usize];
        Some((opposite, if link == Edge::NONE { self.origins[source] } else { link }))
    }
}
