//! The common mistakes that a report can name, and the explanation that comes with each name.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::{Move, Tile};

/// A common mistake in solutions of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mistake {
    /// A tile made by a merge merges again in the same move.
    MergesTwice,
    /// When three equal tiles are in a line, the wrong two merge: `2 2 2` moved left gives `2 4`.
    FarPairMerges,
    /// Equal tiles with a gap between them do not merge.
    GapBlocksMerge,
    /// The search never tries one of the four directions.
    SkipsDirection,
    /// A loop stops too early and misses the last row or column of the board.
    SkipsLastLine,
    /// The search stops one move before the move limit.
    TooFewMoves,
    /// The search goes one move past the move limit.
    TooManyMoves,
    /// The search follows only the move that looks best, instead of all four moves.
    Greedy,
    /// The search never tries the same move twice in a row.
    NeverRepeatsMove,
    /// The search does not undo one move before it tries the next move.
    BoardNotRestored,
    /// The program forgets that a tile of the start board can be the answer.
    IgnoresStartTiles,
    /// The program never prints more than 1024, although merges can make larger tiles.
    #[serde(rename = "caps_at_1024")]
    CapsAt1024,
    /// The slide compares only tiles 1 and 2, tiles 3 and 4, and so on. The row `4 2 2` therefore
    /// stays as it is when moved left.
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

/// The exact version of a [`Mistake`] that fits the program under test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The name of the mistake.
    pub mistake: Mistake,
    /// An English sentence that says what the program does wrong.
    pub description: String,
    /// A row or column that the program slides wrongly. Only a mistake in the slide has an example.
    pub example: Option<LineExample>,
    /// The part of the program that holds the mistake, which decides what the report advises.
    #[serde(skip)]
    pub(super) part: ProgramPart,
    /// The message ids from which the description is built in English or Korean.
    #[serde(skip)]
    pub(super) wording: MistakeWording,
}

/// One row or column, with the right and the wrong result of a move. A row is listed from left to
/// right, and a column from top to bottom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LineExample {
    /// The direction of the move.
    #[serde(rename = "move")]
    pub direction: Move,
    /// The tiles before the move.
    pub before: Vec<Tile>,
    /// The tiles after a correct move.
    pub right: Vec<Tile>,
    /// The tiles after a move that has the mistake.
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
