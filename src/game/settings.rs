//! What to work out about the game, and within what limits.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Tile};
use crate::kernel::Backend;
use crate::runtime::{Limits, limit_methods};
use crate::space::{Depth, Symmetry};

/// Where a game begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Start {
    /// This board, with the player to move.
    Position(Board),
    /// An empty board on which two tiles appear.
    New {
        /// Its height.
        rows: usize,
        /// Its width.
        cols: usize,
    },
}

impl Start {
    /// The rows and the columns.
    pub(super) fn shape(&self) -> (usize, usize) {
        match *self {
            Self::Position(ref board) => (board.rows(), board.cols()),
            Self::New { rows, cols } => (rows, cols),
        }
    }

    /// Returns a list that holds the start's board, or an empty list for a new game.
    pub(super) fn positions(&self) -> Vec<Board> {
        self.position().into_iter().cloned().collect()
    }

    pub(super) fn position(&self) -> Option<&Board> {
        if let Self::Position(board) = self { Some(board) } else { None }
    }
}

impl From<Board> for Start {
    fn from(board: Board) -> Self {
        Self::Position(board)
    }
}

/// What the best play makes the most of. It serialises as `"score"`, `"survive"` or a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// The expected score gained. A merge scores the tile that it makes.
    #[default]
    Score,
    /// The probability of making every one of the moves.
    Survive,
    /// The probability of having a tile at least this large.
    #[serde(untagged)]
    Tile(Tile),
}

/// Text that is not a [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected `score`, `survive`, or a tile such as 512")]
#[non_exhaustive]
pub struct ParseGoalError;

impl FromStr for Goal {
    type Err = ParseGoalError;

    fn from_str(text: &str) -> Result<Self, ParseGoalError> {
        match text {
            "score" => Ok(Self::Score),
            "survive" => Ok(Self::Survive),
            _ => {
                let tile = text.parse().ok().and_then(|value| Tile::new(value).ok());
                tile.filter(|tile| !tile.is_empty()).map(Self::Tile).ok_or(ParseGoalError)
            }
        }
    }
}

impl Goal {
    /// Returns a lower bound on the number of moves that this goal needs from `board`, or `None`
    /// if the board has too few cells ever to make the goal tile. The bound is 0 for a goal that is
    /// not a tile.
    pub fn fewest_moves_from(self, board: &Board) -> Option<u64> {
        let Self::Tile(goal) = self else { return Some(0) };
        if board.sum() >= goal.value() {
            return Some(u64::from(board.max_tile() < goal));
        }
        // A move adds at most 4 to the sum of the tiles, so on its way to the goal the sum must stop
        // within 4 below the goal. Such a sum needs at least as many tiles as 4 + 8 + ... + goal / 2
        // has terms. If those tiles fill the board, they all differ, and no move is possible.
        let tiles_needed = goal.value().ilog2().saturating_sub(2) as usize;
        if tiles_needed >= board.tiles().len() {
            return None;
        }
        Some((goal.value() - board.sum()).div_ceil(4))
    }

    /// A value of this goal for a person to read: a score or a percentage, to four decimals. A
    /// chance that is nearly none or nearly all gets as many more as show that it is neither.
    pub fn format(self, value: f64) -> String {
        let percent = 100.0 * value;
        match self {
            Self::Score => format!("{value:.4}"),
            _ if percent > 0.0 && percent < 1e-4 => format!("{percent:.2e}%"),
            // Nearer than this, the difference is that of rounding.
            _ if (1e-10..1e-4).contains(&(100.0 - percent)) => {
                let decimals = 1 + (-libm::log10(100.0 - percent)).ceil() as usize;
                format!("{percent:.decimals$}%")
            }
            _ => format!("{percent:.4}%"),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The rules and limits of the real game, and the place to [`count`](Self::count) it, to work out
/// its [`odds`](Self::odds), to [`solve`](Self::solve) or [`play`](Self::play) it, or to take its
/// [`graph`](Self::graph).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Game {
    pub(super) moves: Option<Depth>,
    pub(super) goal: Option<Goal>,
    pub(super) fours: Option<f64>,
    pub(super) lock: Option<Tile>,
    pub(super) never_merge: Option<Tile>,
    pub(super) below: Option<Tile>,
    pub(super) max_sum: Option<u64>,
    pub(super) symmetry: Option<Symmetry>,
    pub(super) table: Option<PathBuf>,
    pub(super) allows_ones: bool,
    pub(super) backend: Backend,
    pub(super) limits: Limits,
}

impl Game {
    /// The number of moves to look ahead by default, unless the start or a rule implies the whole
    /// game (see [`moves`](Self::moves)). The puzzle has the same default.
    pub const DEFAULT_MOVES: u32 = 5;

    /// The tiles that can appear after a move: 2 and 4.
    pub const NEW_TILES: [Tile; 2] = [Tile::power(1), Tile::power(2)];

    /// Five moves, the expected score, one new tile in ten a 4, and [`Symmetry::Full`]. With a
    /// [`table`](Self::table), the game is whole, and a rule that is not set is the table's.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how far to look ahead: a number of moves, or [`Depth::All`] for the whole game.
    ///
    /// The default is the whole game if the start is [`Start::New`], or if [`lock`](Self::lock),
    /// [`never_merge`](Self::never_merge), [`max_sum`](Self::max_sum) or [`table`](Self::table) is
    /// set. Otherwise the default is five moves.
    pub fn moves(self, moves: impl Into<Depth>) -> Self {
        Self { moves: Some(moves.into()), ..self }
    }

    /// Sets what the best play makes the most of.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Sets the probability that a new tile is a 4 and not a 2.
    pub fn fours(self, probability: f64) -> Self {
        Self { fours: Some(probability), ..self }
    }

    /// Locks the start's cells that hold at least `tile`. A move that changes one is not allowed,
    /// and a goal counts only in the others.
    pub fn lock(self, tile: Tile) -> Self {
        Self { lock: Some(tile), ..self }
    }

    /// Makes tiles of at least `tile` slide but never merge, as "some large tile" does in an endgame.
    /// They do not count for the goal, which must be smaller.
    pub fn never_merge(self, tile: Tile) -> Self {
        Self { never_merge: Some(tile), ..self }
    }

    /// Makes a count drop every board that holds a tile at least this large.
    pub fn below(self, tile: Tile) -> Self {
        Self { below: Some(tile), ..self }
    }

    /// Makes a count with [`Depth::All`] end after the layer of this sum.
    pub fn max_sum(self, sum: u64) -> Self {
        Self { max_sum: Some(sum), ..self }
    }

    /// Sets which boards are one state.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Keeps the layers of a whole game's count or odds in this folder and not in
    /// memory. The same call goes on from the last whole layer however the one before ended, and a
    /// finished table answers the positions that it holds by looking them up.
    pub fn table(self, folder: impl Into<PathBuf>) -> Self {
        Self { table: Some(folder.into()), ..self }
    }

    /// Sets whether a start may hold tiles of 1. By default such a start is refused with
    /// [`GameError::TileOfOne`](super::GameError::TileOfOne).
    ///
    /// A 1 never occurs in the real game. A board that has one is nearly always written as
    /// exponents, and reading those as tiles would give wrong values. A program should pass `true`
    /// only if its user has said what the numbers are.
    pub fn allow_ones(self, allows_ones: bool) -> Self {
        Self { allows_ones, ..self }
    }

    /// Chooses the kernel.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    limit_methods!();

    /// Returns how many moves to look ahead from `start`: the number that was set, or the default.
    pub(super) fn depth(&self, start: &Start) -> Depth {
        match start {
            Start::New { .. } => self.moves.unwrap_or(Depth::All),
            Start::Position(_) => self.depth_from_position(),
        }
    }

    /// Returns how many moves to look ahead from a start that is a position.
    pub(super) fn depth_from_position(&self) -> Depth {
        let implies_whole_game = self.table.is_some()
            || self.lock.is_some()
            || self.never_merge.is_some()
            || self.max_sum.is_some();
        match self.moves {
            Some(moves) => moves,
            None if implies_whole_game => Depth::All,
            None => Depth::Moves(Self::DEFAULT_MOVES),
        }
    }
}
