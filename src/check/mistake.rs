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
    /// Only one pair of tiles merges in each row or column.
    OneMergePerLine,
    /// The flags that mark a tile as already merged are not reset, so they block later merges.
    MergeFlagsNotReset,
    /// Moves do not change the board, so the answer is always the largest start tile.
    MovesHaveNoEffect,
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
    /// The part of the program that holds the mistake, which decides what the report advises.
    #[serde(skip)]
    pub(super) part: ProgramPart,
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

/// A part of a solution that can hold a mistake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ProgramPart {
    /// The function that makes one move.
    #[default]
    Slide,
    /// The code that chooses which sequences of moves to try.
    Search,
    /// The code that reads the board or picks the largest tile.
    InputOrAnswer,
}

/// The pieces from which a mistake is described in English or Korean. The ids refer to the
/// messages in `text/en.ftl` and `text/ko.ftl`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct MistakeWording {
    /// The id of the message that says what goes wrong.
    pub(super) message_id: &'static str,
    /// The id of a word that the message needs, such as a direction or "row".
    pub(super) detail_id: Option<&'static str>,
    /// The directions in which the slide is wrong. The list is empty if no direction is special.
    pub(super) directions: Vec<Move>,
}
