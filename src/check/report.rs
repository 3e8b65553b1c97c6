//! What a check found.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Move, MovePath, Tile};
use crate::runtime::{Stop, completion};

/// The outcome of a check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// How the program did.
    pub verdict: Verdict,
    /// How many boards were tried before shrinking began.
    pub runs: usize,
    /// The same, by kind.
    pub tried: Tried,
    /// How many more runs shrinking took.
    pub shrink_runs: usize,
    /// Why the check ended early, if it did. The board may then not be the smallest, and no
    /// mistake is named.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The smallest failure found, unless the verdict is [`Verdict::Ok`].
    #[serde(flatten)]
    pub failure: Option<Failure>,
}

/// How a program did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It was right on every board tried, which does not prove it right.
    Ok,
    /// It printed something other than the answer.
    WrongAnswer,
    /// It ended with a status other than 0, or by a signal.
    Crash,
    /// It did not end in time.
    Timeout,
}

/// How many boards of each kind were tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tried {
    /// The caller's own.
    pub cases: usize,
    /// Extremes of size and value.
    pub edge_cases: usize,
    /// Boards on which a known mistake changes the answer.
    pub telling: usize,
    /// Random boards of every family.
    pub random: usize,
}

/// What a check is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    /// Trying boards.
    Searching,
    /// Making a failing board smaller.
    Shrinking,
    /// Comparing the program's answers with those of the known mistakes.
    Explaining,
}

/// A board on which the program fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// The board.
    pub board: Board,
    /// The right answer.
    pub expected: Tile,
    /// The first path to it.
    pub path: MovePath,
    /// The start of what the program printed.
    pub actual: String,
    /// The end of its standard error.
    pub stderr: String,
    /// How it ended, if not normally: its status, or why it was ended.
    pub ending: Option<String>,
    /// Whether it failed on this board again when run once more.
    pub reproduced: bool,
    /// The mistakes that give the program's answer on every board on which it gave one.
    pub suspects: Vec<Mistake>,
    /// For each suspect, the form of it that fits.
    pub explanations: Vec<Explanation>,
    /// If there is no suspect, the mistakes that explain nearly every answer, closest first.
    #[serde(default)]
    pub close: Vec<CloseMistake>,
    /// What seems wrong with how the program is set up.
    #[serde(default)]
    pub hints: Vec<Hint>,
    /// Whether it ended without reading any of its input, so that the board is not the cause.
    #[serde(default)]
    pub never_read: bool,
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
}

/// A fault in how a program is set up, and not in its logic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hint {
    /// It prints the same for every board, or opens `input.txt`.
    IgnoresInput,
    /// It prints the right answer, after something else.
    ExtraOutput,
    /// It solves the other problem: that of 10 moves, or of 5.
    OtherDepth,
}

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
