//! The result of a check. These types are also the JSON output of `slidegraph check`.

use serde::{Deserialize, Serialize};

use super::mistake::{Explanation, Mistake};
use crate::board::{Board, Move, MovePath, Tile};
use crate::runtime::{Stop, completion};

/// The result of a check: the verdict, the failure if there is one, and the work that was done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Whether the program passed, or else how it failed.
    pub verdict: Verdict,
    /// The number of boards that were tried, up to and including the first failure.
    pub runs: usize,
    /// The number in [`runs`](Self::runs), split by the kind of board.
    pub tried: Tried,
    /// The number of runs that were made after the first failure, to shrink the board and find the
    /// cause.
    pub shrink_runs: usize,
    /// The move limit for which the right answers were computed.
    #[serde(default)]
    pub moves: u32,
    /// The problems found outside the rules of the game. Even a program that passes can get hints.
    #[serde(default)]
    pub hints: Vec<Hint>,
    /// The highest CPU time and memory of any run, or `None` if no run exited normally. These
    /// figures are measurements, so they vary from one check to the next.
    #[serde(default)]
    pub usage: Option<Usage>,
    /// The reason why the check ended early, or `None` if the check finished. After an early end,
    /// the failing board may not be fully shrunk, and no mistake is named.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The failure with the simplest board, or `None` if the verdict is [`Verdict::Ok`].
    #[serde(flatten)]
    pub failure: Option<Failure>,
}

/// Whether a program passed the check, or else how it failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The program was right on every board that was tried. It may still fail on other boards.
    Ok,
    /// The program printed something other than the right answer.
    WrongAnswer,
    /// The program exited with a status other than 0, or a signal killed it.
    Crash,
    /// The program was still running when the timeout expired.
    Timeout,
}

/// The number of boards of each kind that a check tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tried {
    /// The number of boards that the caller supplied through [`Check::cases`](super::Check::cases).
    pub cases: usize,
    /// The number of extreme boards, such as the 1x1 board or a 20x20 board full of 1024s.
    pub edge_cases: usize,
    /// The number of boards that were chosen because a known mistake gives a wrong answer on them.
    #[serde(rename = "telling")]
    pub distinguishing: usize,
    /// The number of random boards.
    pub random: usize,
}

/// A board on which the program fails, and what the check found out about the cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// The board that the program got as its input.
    pub board: Board,
    /// The right answer for the board.
    pub expected: Tile,
    /// The optimal path, which is a shortest sequence of moves that makes the expected tile.
    pub path: MovePath,
    /// The first 200 characters of the program's standard output.
    pub actual: String,
    /// The last 2,000 characters of the program's standard error.
    pub stderr: String,
    /// The program's exit status, or the reason why the check killed the program. The value is
    /// `None` if the program exited with status 0.
    pub ending: Option<String>,
    /// Whether the program failed again when it was run on the same board a second time.
    pub reproduced: bool,
    /// The known mistakes that fit the program. A mistake fits if simulating it gives every answer
    /// that the program gave, and predicts the program's wrong answers on new boards.
    pub suspects: Vec<Mistake>,
    /// One explanation for each mistake in [`suspects`](Self::suspects), in the same order.
    pub explanations: Vec<Explanation>,
    /// Boards that resemble the failing board, but on which the program is right.
    #[serde(default)]
    pub clues: Vec<Clue>,
    /// How the program's number is wrong, or `None` if the program did not print a single number.
    #[serde(default)]
    pub miss: Option<Miss>,
    /// The moves that the user should replay with their own slide function, in order to find the
    /// first board that comes out wrong.
    #[serde(default)]
    pub trace: MovePath,
    /// The source line at which the program crashed or made an invalid memory access, if known.
    #[serde(default)]
    pub source_line: Option<SourceLine>,
    /// Whether the program ran out of stack, which almost always means endless recursion.
    /// [`source_line`](Self::source_line) is then the line that repeats.
    #[serde(default)]
    pub stack_overflow: bool,
    /// Whether the program never seemed to read its input. The board then did not cause the failure.
    #[serde(default)]
    pub never_read: bool,
}

/// The highest CPU time and memory among the runs that exited normally, and the judge's limits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// The CPU time of the slowest run, in milliseconds. Windows gives wall-clock time instead.
    pub cpu_ms: u64,
    /// The board on which the program was slowest.
    pub board: Board,
    /// The CPU time that the judge allows for the program's language, in milliseconds.
    pub limit_ms: u64,
    /// An upper bound on the memory that any run used, in bytes. Only Unix reports this figure.
    pub peak_memory: Option<u64>,
    /// The memory that the judge allows, in bytes.
    #[serde(default)]
    pub memory_limit: u64,
}

/// A board that resembles the failing board, but on which the program is right. The difference
/// between the two boards points to the bug.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clue {
    /// How the clue's board differs from the failing board.
    pub name: ClueKind,
    /// The board on which the program is right.
    pub board: Board,
    /// The right answer for the clue's board.
    pub answer: Tile,
    /// The directions in which the program may slide wrongly. The list is empty unless the clue is
    /// a [`ClueKind::Orientation`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub directions: Vec<Move>,
}

/// How the board of a [`Clue`] differs from the board on which the program fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClueKind {
    /// The clue's board is a rotation or reflection of the failing board.
    Orientation,
    /// Every tile of the failing board is halved, or doubled, the same number of times.
    TileSize,
    /// The clue's board is the failing board after the first move of the optimal path.
    OneMoveOn,
    /// The clue's board is the failing board with one tile removed.
    FewerTiles,
}

/// The way in which the number that a program printed differs from the right answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Miss {
    /// The number is not a power of two, so no tile can have that value.
    NotAPowerOfTwo,
    /// The number is greater than the sum of all tiles on the board.
    AboveSum,
    /// The number is greater than the right answer.
    TooHigh,
    /// The number is less than the right answer, but not less than the largest start tile.
    TooLow,
    /// The number is less than the largest tile of the start board.
    BelowStart,
}

/// A line of the program's source file, and the error that happened on that line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceLine {
    /// The path of the source file, as the caller gave it.
    pub file: String,
    /// The line number, counted from 1.
    pub line: usize,
    /// The source code on the line, without its indentation.
    pub text: String,
    /// The error message that the language's runtime printed.
    pub error: String,
}

/// A problem of a program that is unrelated to the rules of the game, such as extra output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hint {
    /// The program prints the same output for every board, or reads a file instead of standard input.
    IgnoresInput,
    /// The program always prints the right answer, together with other text.
    ExtraOutput,
    /// The program prints nothing.
    NoOutput,
    /// The program is right for a limit of 5 or 10 moves, but the check used another move limit.
    OtherDepth,
    /// A run took more CPU time than the judge allows.
    TooSlow,
    /// A run used more memory than the judge allows.
    TooMuchMemory,
    /// The judge would fail to build or start the source file. For example, a Java file declares a
    /// package.
    NotSubmittable,
}
