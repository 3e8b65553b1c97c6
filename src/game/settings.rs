//! What to work out about the game, and within what limits.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Tile};
use crate::kernel::Backend;
use crate::runtime::{Limits, Observer};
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

impl From<Board> for Start {
    fn from(board: Board) -> Self {
        Self::Position(board)
    }
}

/// What the best play makes the most of. It serialises as `"score"`, `"survive"` or a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Which layer a board is in. It serialises as the key `depth` or `sum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// With a number of moves: those made. A board counts at each depth at which it occurs.
    Depth(u64),
    /// With [`Depth::All`]: the sum of its tiles. Each board counts once.
    Sum(u64),
}

impl Place {
    /// `depth` or `sum`.
    pub fn name(self) -> &'static str {
        if matches!(self, Self::Depth(_)) { "depth" } else { "sum" }
    }

    /// The depth or the sum.
    pub fn number(self) -> u64 {
        let (Self::Depth(number) | Self::Sum(number)) = self;
        number
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name(), self.number())
    }
}

/// How far the work on a game has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// The layer that it is being done to.
    pub place: Place,
    /// The states found, and then the afterstates valued, in this run.
    pub boards: u64,
    /// The bytes of memory in use.
    pub memory: u64,
    /// The bytes in the table, if there is one.
    pub disk: u64,
    /// The time since the run began.
    pub elapsed: Duration,
}

/// What is being done to a game's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// A table had whole layers, and the work goes on from this one. It is told once.
    Resuming,
    /// Finding them, from the first to the last.
    Exploring,
    /// Valuing them, from the last to the first.
    Valuing,
}

/// The rules and limits of the real game, and the place to [`count`](Self::count) it, to work out
/// its [`odds`](Self::odds), or to take its [`graph`](Self::graph).
#[derive(Clone, Debug)]
#[must_use]
pub struct Game {
    pub(super) moves: Depth,
    pub(super) goal: Goal,
    pub(super) fours: f64,
    pub(super) lock: Option<Tile>,
    pub(super) below: Option<Tile>,
    pub(super) max_sum: Option<u64>,
    pub(super) symmetry: Symmetry,
    pub(super) table: Option<PathBuf>,
    pub(super) backend: Backend,
    pub(super) limits: Limits,
    pub(super) observer: Observer<Progress>,
}

impl Game {
    /// Five moves, the expected score, one new tile in ten a 4, and [`Symmetry::Full`].
    pub fn new() -> Self {
        Self {
            moves: Depth::Moves(5),
            goal: Goal::Score,
            fours: 0.1,
            lock: None,
            below: None,
            max_sum: None,
            symmetry: Symmetry::default(),
            table: None,
            backend: Backend::default(),
            limits: Limits::new(),
            observer: Observer::NONE,
        }
    }

    /// Sets how far to look: a number of moves, or [`Depth::All`] for the end of the game.
    pub fn moves(self, moves: impl Into<Depth>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// Sets what the best play makes the most of.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets the probability that a new tile is a 4 and not a 2.
    pub fn fours(self, probability: f64) -> Self {
        Self { fours: probability, ..self }
    }

    /// Locks the start's cells that hold at least `tile`. A move that changes one is not allowed,
    /// and a goal counts only in the others.
    pub fn lock(self, tile: Tile) -> Self {
        Self { lock: Some(tile), ..self }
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
        Self { symmetry, ..self }
    }

    /// Keeps the layers of a count or of odds, with [`Depth::All`], in this folder and not in
    /// memory. The same call goes on from the last whole layer however the one before ended, and a
    /// finished table answers the positions that it holds by looking them up.
    pub fn table(self, folder: impl Into<PathBuf>) -> Self {
        Self { table: Some(folder.into()), ..self }
    }

    /// Chooses the kernel.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Sets the threads, memory, time and cancel flag.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Calls `observer` before the work on each layer.
    pub fn on_progress(self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Observer::new(observer), ..self }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}
