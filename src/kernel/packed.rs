//! Boards of up to 16 cells in one word, and what a kernel does with them.

/// Four bits for each free cell, the first cell lowest. They hold the tile's *code*: 0 for none,
/// and one more for each doubling.
pub(crate) type Packed = u64;

/// The highest code that four bits hold.
pub(crate) const TOP_CODE: u8 = 15;

/// A kernel takes so many boards at once.
pub(crate) const PACK: usize = 32;
pub(crate) type Pack = [Packed; PACK];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CellRole {
    Free,
    /// The cell always has this code. It is not packed, and no move may change it.
    Locked(u8),
}

/// How the boards of one game are packed.
#[derive(Clone, Debug)]
pub(crate) struct Packing {
    pub(crate) cols: usize,
    /// In reading order.
    pub(crate) cells: Vec<CellRole>,
    /// For each other image that is the same state: the nibble that each of its nibbles comes from.
    pub(crate) images: Vec<Vec<usize>>,
    /// A board with this code or a higher one in a free cell has reached the limit.
    pub(crate) limit: Option<u8>,
    /// Tiles of this code or a higher one do not merge, and do not count toward the limit.
    pub(crate) never_merge: Option<u8>,
}

impl Packing {
    /// The places of the free cells, by nibble.
    pub(crate) fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == CellRole::Free)
    }
}

/// What the four moves do to a batch.
pub(crate) struct Moved {
    /// By move: the canonical board after it, or [`BARRED`](Self::BARRED) or [`AT_LIMIT`](Self::AT_LIMIT).
    pub(crate) after: [Pack; 4],
    /// A nibble for each merge that could happen: the code of the two tiles if it does, else 0.
    /// The low half is for the vertical moves, and the high half for the horizontal.
    pub(crate) merges: Pack,
    /// Whether an allowed move made a tile whose code does not fit, and that is below the limit.
    pub(crate) overflowed: bool,
}

impl Moved {
    /// The move changes nothing, or changes a locked cell. No move leaves an empty board.
    pub(crate) const BARRED: Packed = 0;
    /// The move reaches the limit. No move leaves a full board.
    pub(crate) const AT_LIMIT: Packed = Packed::MAX;
    pub(crate) const BLANK: Self =
        Self { after: [[0; PACK]; 4], merges: [0; PACK], overflowed: false };
}

pub(crate) trait PackedKernel: Send + Sync {
    /// Replaces each board with the least of its images.
    fn canonicalise(&self, batches: &mut [Pack]);

    /// Makes the four moves. Unless the boards are `wanted`, those of allowed moves are not canonical.
    fn make_moves(&self, states: &Pack, wanted: bool, moved: &mut Moved);
}

/// The hash of a board in one word. Its top bits choose a shard or a slot.
#[inline(always)]
pub(crate) fn hash(board: Packed) -> u64 {
    (board ^ board >> 27).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
