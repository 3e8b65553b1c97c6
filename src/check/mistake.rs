//! The mistakes that solutions are known to make.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::{Move, Tile};

/// A mistake that solutions are known to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mistake {
    /// A tile made by a merge merges again in the same move.
    MergesTwice,
    /// Of three equal tiles, the pair far from the wall merges.
    FarPairMerges,
    /// Equal tiles with a gap between them do not merge.
    GapBlocksMerge,
    /// One direction is never tried.
    SkipsDirection,
    /// The last row or column is left out.
    SkipsLastLine,
    /// One move too few is made.
    TooFewMoves,
    /// One move too many is made.
    TooManyMoves,
    /// Only the move that looks best is tried.
    Greedy,
    /// The same move is never tried twice in a row.
    NeverRepeatsMove,
    /// The board is not restored between branches.
    BoardNotRestored,
    /// The start tiles do not count toward the answer.
    IgnoresStartTiles,
    /// No answer exceeds 1024.
    #[serde(rename = "caps_at_1024")]
    CapsAt1024,
    /// A line's tiles are taken two at a time from the wall, and an unequal pair is placed whole.
    FixedPairs,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One form of a mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The mistake.
    pub mistake: Mistake,
    /// What goes wrong, in a sentence.
    pub description: String,
    /// A line that shows it, if it is in the slide.
    pub example: Option<LineExample>,
    /// The description in a form that any language can put into words.
    #[serde(skip)]
    pub(super) wording: MistakeWording,
}

/// One row, or one column from the top, slid rightly and wrongly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LineExample {
    /// The move.
    #[serde(rename = "move")]
    pub direction: Move,
    /// The line before it.
    pub before: Vec<Tile>,
    /// The line after it.
    pub right: Vec<Tile>,
    /// The line as the mistake leaves it.
    pub wrong: Vec<Tile>,
}

/// A mistake that explains nearly every answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CloseMistake {
    /// The mistake.
    pub name: Mistake,
    /// How many answers it gives as the program did.
    pub agrees: usize,
    /// How many answers there were.
    pub of: usize,
    /// What goes wrong, in a sentence.
    pub description: String,
    #[serde(skip)]
    pub(super) wording: MistakeWording,
}

/// The ids of the messages that say what goes wrong, and in which moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct MistakeWording {
    pub(super) what: &'static str,
    /// The direction, or the row or column, that the message speaks of.
    pub(super) detail: &'static str,
    /// None, if it goes wrong in every move.
    pub(super) moves: Vec<Move>,
}
