//! The real game's boards, each packed into one 64-bit word, and the interface of the kernel that
//! moves them. `planes.rs` implements that kernel.

/// A board of the real game in 64 bits. Each cell that is not locked takes four bits (a nibble),
/// starting from the lowest bits. A nibble holds the tile's *code*, which is 0 for an empty cell, 1
/// for the smallest tile, and 1 more for each doubling.
pub(crate) type Packed = u64;

/// The highest tile code that fits in the four bits of a packed cell.
pub(crate) const TOP_CODE: u8 = 15;

/// The number of boards that a [`PackedKernel`] processes at once, one in each byte of a vector.
pub(crate) const PACK: usize = 32;
/// The 32 boards that a [`PackedKernel`] processes at once.
pub(crate) type Pack = [Packed; PACK];

/// Tells whether a move may change a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CellRole {
    /// Moves may change the cell, so each packed board stores it.
    Free,
    /// The cell always holds the tile with this code, so packed boards do not store it. A move that
    /// would change the cell is not allowed.
    Locked(u8),
}

/// Describes how the boards of one game are packed into words, and the rules for moving them.
#[derive(Clone, Debug)]
pub(crate) struct Packing {
    pub(crate) cols: usize,
    /// Tells for each cell of the board, in reading order, whether it is free or locked.
    pub(crate) cells: Vec<CellRole>,
    /// The rotations and reflections that give the same state, not counting the identity. Each is a
    /// list whose item `i` is the index of the 4-bit cell that moves to index `i` of the packed board.
    pub(crate) symmetries: Vec<Vec<usize>>,
    /// The code of the tile at which the search stops. A board has reached this limit when a free
    /// cell holds this code or a higher one.
    pub(crate) limit: Option<u8>,
    /// Tiles with this code or a higher one never merge, and they do not count as reaching `limit`.
    pub(crate) never_merge: Option<u8>,
}

impl Packing {
    /// Returns the indices of the cells that are not locked, in the order in which they are packed.
    pub(crate) fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == CellRole::Free)
    }
}

/// The results of making all four moves on 32 packed boards.
pub(crate) struct Moved {
    /// `after[direction][i]` is the canonical form of board `i` after that move. It can also be one of
    /// the special values [`BARRED`](Self::BARRED) and [`AT_LIMIT`](Self::AT_LIMIT).
    pub(crate) after: [Pack; 4],
    /// Lists the merges on each board, for computing the score. A 4-bit field that is not 0 stands for
    /// one merge, and holds the code of the two tiles that merge. The low 32 bits list the merges of a
    /// vertical move, and the high 32 bits list the merges of a horizontal move.
    pub(crate) merges: Pack,
    /// Set when an allowed move makes a tile that is too large for a 4-bit cell. A move that reaches
    /// [`Packing::limit`] does not set the flag, because its board is never stored.
    pub(crate) overflowed: bool,
}

impl Moved {
    /// Marks a move that is not allowed, because it changes nothing or changes a locked cell. The value
    /// cannot be mistaken for a board, because an allowed move never leaves an empty board.
    pub(crate) const BARRED: Packed = 0;
    /// Marks a move that makes the tile at which the search stops ([`Packing::limit`]). The value
    /// cannot be mistaken for a board, because an allowed move always leaves an empty cell.
    pub(crate) const AT_LIMIT: Packed = Packed::MAX;
    /// An initial value to pass to [`PackedKernel::make_moves`].
    pub(crate) const BLANK: Self =
        Self { after: [[0; PACK]; 4], merges: [0; PACK], overflowed: false };
}

/// The operations on the real game's packed boards, for one [`Packing`].
pub(crate) trait PackedKernel: Send + Sync {
    /// Replaces each board with its canonical form. That is the smallest word among the board and the
    /// rotations and reflections of it that the [`Packing`] lists.
    fn canonicalise(&self, packs: &mut [Pack]);

    /// Makes all four moves on each of the `states`, and writes the results to `moved`.
    ///
    /// If `canonicalise` is false, the resulting boards are not put into canonical form. That saves
    /// time when the caller only needs the merges and which moves are allowed.
    fn make_moves(&self, states: &Pack, canonicalise: bool, moved: &mut Moved);
}

/// Hashes a board that is packed into one word. The top bits of the result are mixed best, so use
/// those bits to choose a slot in a hash table.
#[inline(always)]
pub(crate) fn hash(board: Packed) -> u64 {
    (board ^ board >> 27).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
