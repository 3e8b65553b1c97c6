//! The eight rotations and reflections of a board.
//!
//! Every transform is made of up to three steps, in this order: transpose, swap top and bottom,
//! swap left and right. The transform's index in [`Transform::ALL`] has one bit for each step, with
//! the values 4, 2 and 1. For example, `Rotate90` has index 5 = 4 + 1: it transposes the board and
//! then swaps left and right.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Board, Move, Position};

/// A rotation or reflection of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transform {
    /// Leaves the board as it is.
    Identity,
    /// Swaps left and right.
    FlipHorizontal,
    /// Swaps top and bottom.
    FlipVertical,
    /// Rotates the board by a half turn.
    #[serde(rename = "rotate_180")]
    Rotate180,
    /// Reflects the board in the diagonal that starts at the top left.
    Transpose,
    /// Rotates the board by a quarter turn clockwise.
    #[serde(rename = "rotate_90")]
    Rotate90,
    /// Rotates the board by a quarter turn anticlockwise.
    #[serde(rename = "rotate_270")]
    Rotate270,
    /// Reflects the board in the diagonal that starts at the top right.
    AntiTranspose,
}

impl Transform {
    /// All eight transforms. Only the first four keep the shape of a board that is not square.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::FlipHorizontal,
        Self::FlipVertical,
        Self::Rotate180,
        Self::Transpose,
        Self::Rotate90,
        Self::Rotate270,
        Self::AntiTranspose,
    ];

    pub(crate) const fn transposes(self) -> bool {
        self as u8 & 4 != 0
    }

    pub(crate) const fn flips_vertically(self) -> bool {
        self as u8 & 2 != 0
    }

    pub(crate) const fn flips_horizontally(self) -> bool {
        self as u8 & 1 != 0
    }

    /// Returns the single transform that has the same effect as applying `self` and then `next`.
    #[inline]
    pub(crate) const fn then(self, next: Self) -> Self {
        Self::ALL[(self.with_flips_swapped_if(next.transposes()) as u8 ^ next as u8) as usize]
    }

    /// Returns the transform that undoes this one.
    #[inline]
    pub(crate) const fn inverse(self) -> Self {
        self.with_flips_swapped_if(self.transposes())
    }

    /// If `swapped` is true, exchanges this transform's vertical flip with its horizontal flip.
    ///
    /// The exchange is needed when a flip is moved past a transposition: a vertical flip followed
    /// by a transposition equals a transposition followed by a horizontal flip. The code has no
    /// branch because searches call this function for every edge.
    #[inline]
    const fn with_flips_swapped_if(self, swapped: bool) -> Self {
        let flips_differ = self.flips_vertically() != self.flips_horizontally();
        Self::from_bits(self as u8 ^ (3 * (swapped & flips_differ) as u8))
    }

    /// Returns the transform that has this index in [`ALL`](Self::ALL).
    #[inline]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self::ALL[bits as usize % 8]
    }

    /// Returns the name under which the transform is serialised.
    pub(crate) const fn name(self) -> &'static str {
        [
            "identity",
            "flip_horizontal",
            "flip_vertical",
            "rotate_180",
            "transpose",
            "rotate_90",
            "rotate_270",
            "anti_transpose",
        ][self as usize]
    }

    /// Converts a move on the original board into the matching move on the transformed board. For
    /// example, `FlipHorizontal` turns left into right, and leaves up unchanged.
    pub(crate) const fn turn(self, direction: Move) -> Move {
        let vertical = direction.is_vertical() != self.transposes();
        let flipped = if vertical { self.flips_vertically() } else { self.flips_horizontally() };
        Move::along(vertical, direction.is_toward_end() != flipped)
    }

    /// Takes the position of a cell on the transformed board, and returns the position of that cell
    /// on the original board. `rows` and `cols` give the size of the transformed board.
    pub(crate) fn source(self, (row, col): Position, rows: usize, cols: usize) -> Position {
        let row = if self.flips_vertically() { rows - 1 - row } else { row };
        let col = if self.flips_horizontally() { cols - 1 - col } else { col };
        if self.transposes() { (col, row) } else { (row, col) }
    }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Board {
    /// Returns a rotated or reflected copy of the board.
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let (rows, cols) = if transform.transposes() {
            (self.cols(), self.rows())
        } else {
            (self.rows(), self.cols())
        };
        Self::from_fn(rows, cols, |position| self[transform.source(position, rows, cols)])
    }

    /// Returns the first transform in [`Transform::ALL`] that turns this board into `other`, if any
    /// does. Both boards must have the same shape.
    pub(crate) fn transform_to(&self, other: &Self) -> Option<Transform> {
        if self == other {
            return Some(Transform::Identity);
        }
        let rows = self.rows();
        let cols = self.cols();
        self.shape_preserving_transforms().iter().copied().find(|transform| {
            (0..rows * cols)
                .map(|index| other.position(index))
                .all(|position| other[position] == self[transform.source(position, rows, cols)])
        })
    }
}
