//! The canonical form of a board, and the faster versions of it that the searches use.
//!
//! A board plays exactly like each of its rotations and reflections, so a search needs to visit only
//! one of them. The *canonical form* is the one that is chosen to stand for them all. Two boards are
//! rotations or reflections of each other exactly when their canonical forms are equal.
//!
//! The project canonicalises boards in five ways, because it stores boards in five ways.
//!
//! 1. **The plain way** is [`Board::canonical`] in this file. It builds every rotation and reflection
//!    and keeps the smallest. It is slow, but it is the definition that the other ways must agree
//!    with.
//! 2. **A board of up to 4x4** fits one 64-bit word (`kernel/word.rs`). A few shifts and masks give
//!    each rotation and reflection, and the smallest word is the canonical form. Searches of such
//!    boards are often tiny, so they need a method that has no set-up cost.
//! 3. **A larger board** is never put into its canonical form, because comparing eight copies of up to
//!    1,024 cells would cost more than the move itself. The work is split in two steps instead.
//!    `kernel/bundles/canonical_hash.rs` computes a *canonical hash* for 256 boards at once. That is a hash
//!    which is equal for all rotations and reflections of a board. When the transposition table
//!    (`space/transposition_table.rs`) finds two boards with matching hashes,
//!    `Kernel::transform_between` compares them cell by cell under each rotation and reflection.
//! 4. **The real game** packs each board into a word and canonicalises a pack of 32 boards at once
//!    (`kernel/planes.rs`). It needs a method of its own because it may lock some cells, and then only
//!    the rotations and reflections that keep the locked cells in place are allowed.
//! 5. **The census** packs each board of up to 16 cells into a word, whatever its shape
//!    (`census/packed.rs`). Shapes such as 2x5 do not fit the 4x4 layout of the second way, so the
//!    census finds the rotations and reflections in lookup tables that it builds for its shape.
//!
//! The fast ways compare cells in whichever order suits their storage, so they may choose a different
//! representative from the plain way. They always agree on which boards belong together.

use super::{Board, Transform};

impl Board {
    /// Returns the canonical form: the one board that stands for this board and for all of its
    /// rotations and reflections.
    ///
    /// The canonical form is the smallest of those boards when their tiles are compared in reading
    /// order. A square board has eight rotations and reflections. Any other board has four, because
    /// a quarter turn would change its shape.
    ///
    /// ```
    /// use slidegraph::Board;
    ///
    /// let left = Board::new([[4, 0], [2, 0]])?;
    /// let right = Board::new([[0, 4], [0, 2]])?;
    /// assert_eq!(left.canonical(), right.canonical());
    /// assert_eq!(left.canonical(), Board::new([[0, 0], [2, 4]])?);
    /// # Ok::<(), slidegraph::BoardError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Self {
        self.shape_preserving_transforms()
            .iter()
            .map(|&transform| self.transformed(transform))
            .min_by(|a, b| a.tiles().cmp(b.tiles()))
            .expect("the identity preserves every shape")
    }

    /// Returns the rotations and reflections that keep this board's height and width.
    pub(crate) fn shape_preserving_transforms(&self) -> &'static [Transform] {
        if self.is_square() { &Transform::ALL } else { &Transform::ALL[..4] }
    }
}
