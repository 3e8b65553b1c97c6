use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Board, Move, Position};

/// A rotation or mirror image of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transform {
    /// No change.
    Identity,
    /// Left and right swapped.
    FlipHorizontal,
    /// Top and bottom swapped.
    FlipVertical,
    /// A half turn.
    #[serde(rename = "rotate_180")]
    Rotate180,
    /// Mirrored in the diagonal from the top left.
    Transpose,
    /// A quarter turn clockwise.
    #[serde(rename = "rotate_90")]
    Rotate90,
    /// A quarter turn anticlockwise.
    #[serde(rename = "rotate_270")]
    Rotate270,
    /// Mirrored in the diagonal from the top right.
    AntiTranspose,
}

impl Transform {
    /// All eight. The first four keep the shape of a board that is not square.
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

    // Each transform is up to three steps, in this order, one for each bit of its place in `ALL`.

    pub(crate) const fn transposes(self) -> bool {
        self as u8 & 4 != 0
    }

    pub(crate) const fn flips_vertically(self) -> bool {
        self as u8 & 2 != 0
    }

    pub(crate) const fn flips_horizontally(self) -> bool {
        self as u8 & 1 != 0
    }

    /// The one transform that does this and then `next`.
    #[inline]
    pub(crate) const fn then(self, next: Self) -> Self {
        Self::ALL[(self.with_flips_swapped_if(next.transposes()) as u8 ^ next as u8) as usize]
    }

    /// The transform that undoes this one.
    #[inline]
    pub(crate) const fn inverse(self) -> Self {
        self.with_flips_swapped_if(self.transposes())
    }

    /// Moving a flip past a transposition makes it the other flip.
    #[inline]
    const fn with_flips_swapped_if(self, swapped: bool) -> Self {
        let flips_differ = self.flips_vertically() != self.flips_horizontally();
        Self::from_bits(self as u8 ^ (3 * (swapped & flips_differ) as u8))
    }

    /// The transform at this place in [`ALL`](Self::ALL).
    #[inline]
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self::ALL[bits as usize % 8]
    }

    /// The name that it serialises as.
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

    /// The move on the image that does what `direction` does on the original.
    pub(crate) const fn turn(self, direction: Move) -> Move {
        let vertical = direction.is_vertical() != self.transposes();
        let flipped = if vertical { self.flips_vertically() } else { self.flips_horizontally() };
        Move::along(vertical, direction.is_toward_end() != flipped)
    }

    /// Where the cell at `(row, col)` of an image with this many rows and columns comes from.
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
    /// The board turned or mirrored.
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let (rows, cols) = if transform.transposes() {
            (self.cols(), self.rows())
        } else {
            (self.rows(), self.cols())
        };
        Self::from_fn(rows, cols, |position| self[transform.source(position, rows, cols)])
    }

    /// The first transform that turns this board into `image`, which has the same shape.
    pub(crate) fn transform_to(&self, image: &Self) -> Option<Transform> {
        if self == image {
            return Some(Transform::Identity);
        }
        let rows = self.rows();
        let cols = self.cols();
        let mut fitting = Transform::ALL.into_iter().filter(|t| rows == cols || !t.transposes());
        fitting.find(|transform| {
            (0..rows * cols)
                .map(|index| image.position(index))
                .all(|position| image[position] == self[transform.source(position, rows, cols)])
        })
    }
}
