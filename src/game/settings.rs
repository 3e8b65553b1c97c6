//! The settings that a caller chooses for the real game, and the board that the game starts from.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::goal::Goal;
use crate::board::{Board, Tile};
use crate::kernel::Backend;
use crate::runtime::{Limits, limit_methods};
use crate::space::{Depth, Symmetry};

/// The way in which a game begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Start {
    /// The game begins on this board, and the player is about to move.
    Position(Board),
    /// The game begins on an empty board, on which two random tiles appear.
    New {
        /// The number of rows of the board.
        rows: usize,
        /// The number of columns of the board.
        cols: usize,
    },
}

impl Start {
    /// Returns the number of rows and the number of columns of the board.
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

    /// Returns the start's board, or an empty board for a new game.
    pub(super) fn board(&self) -> Board {
        match *self {
            Self::Position(ref board) => board.clone(),
            Self::New { rows, cols } => Board::from_fn(rows, cols, |_| Tile::EMPTY),
        }
    }

    /// Returns the start's board, or `None` for a new game.
    pub(super) fn position(&self) -> Option<&Board> {
        if let Self::Position(board) = self { Some(board) } else { None }
    }
}

impl From<Board> for Start {
    fn from(board: Board) -> Self {
        Self::Position(board)
    }
}

/// The two kinds of work that a [`Game`] can be asked to do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GameTask {
    /// Count the states and afterstates of each layer.
    Count,
    /// Compute the value of each afterstate under the best play.
    Odds,
}

/// The settings of the real game. Set the rules and limits, and then call one of these methods:
///
/// | Method | Result |
/// | --- | --- |
/// | [`count`](Self::count) | the number of states and afterstates in each layer |
/// | [`odds`](Self::odds) | the value of one start, and of each move from that start |
/// | [`odds_of_each`](Self::odds_of_each) | the odds of each start in a list |
/// | [`adviser`](Self::adviser) | an object that gives the odds of positions that arrive one at a time |
/// | [`solve`](Self::solve) | the values of all positions of a whole game |
/// | [`play`](Self::play) | one game, played with random new tiles |
/// | [`graph`](Self::graph) | the graph of states and afterstates |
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
    /// The default number of moves to look ahead, which is the same as for the puzzle. Some games are
    /// solved to their end by default instead, as [`moves`](Self::moves) explains.
    pub const DEFAULT_MOVES: u32 = 5;

    /// The tiles that can appear after a move: 2 and 4.
    pub const NEW_TILES: [Tile; 2] = [Tile::power(1), Tile::power(2)];

    /// Returns the default settings. The goal is the expected score, one new tile in ten is a 4,
    /// and the symmetry is [`Symmetry::Full`]. If a [`table`](Self::table) exists, the rules that
    /// the table records replace these defaults.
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

    /// Sets the quantity that the best play maximises.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Sets the probability that a new tile is a 4 and not a 2.
    pub fn fours(self, probability: f64) -> Self {
        Self { fours: Some(probability), ..self }
    }

    /// Locks each cell that holds a tile at least as large as `tile` at the start. A move that would
    /// change a locked cell is not allowed. A goal tile counts only in a cell that is not locked.
    pub fn lock(self, tile: Tile) -> Self {
        Self { lock: Some(tile), ..self }
    }

    /// Makes the tiles that are at least as large as `tile` slide but never merge. Players use such
    /// tiles to stand for "some large tile" in an endgame. These tiles do not count as reaching the
    /// goal, so the goal tile must be smaller than `tile`.
    pub fn never_merge(self, tile: Tile) -> Self {
        Self { never_merge: Some(tile), ..self }
    }

    /// Makes [`count`](Self::count) leave out every board that has a tile at least as large as `tile`.
    pub fn below(self, tile: Tile) -> Self {
        Self { below: Some(tile), ..self }
    }

    /// Makes [`count`](Self::count) stop after the boards whose tiles add up to `sum`. This setting
    /// needs the whole game, [`Depth::All`].
    pub fn max_sum(self, sum: u64) -> Self {
        Self { max_sum: Some(sum), ..self }
    }

    /// Sets whether the rotations and reflections of a board count as one state.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Stores the boards and values of a whole game in `folder`, instead of in memory.
    ///
    /// If a call is stopped or killed, the same call continues from the last complete layer. Once
    /// the table is finished, later calls look positions up in the table and solve nothing.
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

    /// Chooses the set of CPU instructions that makes the moves. The results do not depend on it.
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
