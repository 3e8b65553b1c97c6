//! What a check found.

use serde::{Deserialize, Serialize};

use super::mistake::{Explanation, Mistake};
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
    /// How many more runs it took to shrink a failure and to look for clues.
    pub shrink_runs: usize,
    /// The number of moves that the program was meant to allow.
    #[serde(default)]
    pub moves: u32,
    /// What seems wrong with how the program is set up, whatever the verdict.
    #[serde(default)]
    pub hints: Vec<Hint>,
    /// What the runs took. Unlike the rest, it varies from one check to the next.
    #[serde(default)]
    pub usage: Option<Usage>,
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
    #[serde(rename = "telling")]
    pub distinguishing: usize,
    /// Random boards of every family.
    pub random: usize,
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
    /// Boards akin to this one, on which the program is right.
    #[serde(default)]
    pub clues: Vec<Clue>,
    /// How the number that it printed is wrong, if it printed one.
    #[serde(default)]
    pub miss: Option<Miss>,
    /// The moves along which to compare its boards with the right ones.
    #[serde(default)]
    pub trace: MovePath,
    /// The line of the source at which it crashed, or touched memory that is not its own.
    #[serde(default)]
    pub source_line: Option<SourceLine>,
    /// Whether the program ran out of stack, which almost always means endless recursion.
    /// [`source_line`](Self::source_line) is then the line that repeats.
    #[serde(default)]
    pub stack_overflow: bool,
    /// Whether it ended without reading any of its input, so that the board is not the cause.
    #[serde(default)]
    pub never_read: bool,
}

/// The most that any run took.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// The CPU time of the slowest run, in milliseconds. On Windows it is the time on the clock.
    pub cpu_ms: u64,
    /// The board of that run.
    pub board: Board,
    /// What the judge allows this language, in milliseconds.
    pub limit_ms: u64,
    /// No run held more bytes than this, where the system tells.
    pub peak_memory: Option<u64>,
    /// The memory that the judge allows, in bytes.
    #[serde(default)]
    pub memory_limit: u64,
}

/// A board akin to the failing one, on which the program is right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clue {
    /// How it is akin.
    pub name: ClueKind,
    /// The board.
    pub board: Board,
    /// Its answer.
    pub answer: Tile,
    /// For an orientation: the moves that are under suspicion.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub directions: Vec<Move>,
}

/// How a clue's board is akin to the failing one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClueKind {
    /// It is a turned or mirrored image.
    Orientation,
    /// Every tile is halved, or doubled, the same number of times.
    TileSize,
    /// It is what the first of the right moves makes of it.
    OneMoveOn,
    /// It has one tile less.
    FewerTiles,
}

/// How a number is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Miss {
    /// It is no tile.
    NotAPowerOfTwo,
    /// It is more than all the tiles together.
    AboveSum,
    /// It is more than the answer.
    TooHigh,
    /// It is less than the answer.
    TooLow,
    /// It is less than a tile of the start.
    BelowStart,
}

/// A line of the program's source, and what went wrong there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceLine {
    /// The file.
    pub file: String,
    /// The line's number, from 1.
    pub line: usize,
    /// Its text.
    pub text: String,
    /// The error, in the words of the language.
    pub error: String,
}

/// A fault in how a program is set up, and not in its logic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hint {
    /// It prints the same for every board, or reads a file and not its input.
    IgnoresInput,
    /// It always prints the right answer, together with other text.
    ExtraOutput,
    /// It prints nothing.
    NoOutput,
    /// It solves the other problem: that of 10 moves, or of 5.
    OtherDepth,
    /// A run took more CPU time than the judge allows.
    TooSlow,
    /// A run used more memory than the judge allows.
    TooMuchMemory,
    /// The judge would not build or start it.
    NotSubmittable,
}
