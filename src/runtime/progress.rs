//! Telling a caller how far the work has come.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::Tile;

/// How far any long work has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// The layer that it is being done to, if it goes by layers.
    pub place: Option<Place>,
    /// How many things are done. The stage says what they are.
    pub done: u64,
    /// How many there are in all, if that is known.
    pub total: Option<u64>,
    /// The largest tile found so far, in the puzzle.
    pub best: Option<Tile>,
    /// The bytes of memory in use.
    pub memory: u64,
    /// The bytes in the table, if there is one.
    pub disk: u64,
    /// When a table is resumed: its file that is missing, or ends before the others do.
    pub short_file: Option<PathBuf>,
    /// The time since the work began.
    pub elapsed: Duration,
}

impl Progress {
    pub(crate) fn new(stage: Stage, done: u64) -> Self {
        Self {
            stage,
            place: None,
            done,
            total: None,
            best: None,
            memory: 0,
            disk: 0,
            short_file: None,
            elapsed: Duration::ZERO,
        }
    }

    pub(crate) fn of(stage: Stage, done: usize, total: usize) -> Self {
        Self { total: Some(total as u64), ..Self::new(stage, done as u64) }
    }
}

/// What is being done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    /// Finding states, layer by layer.
    Exploring,
    /// A layer of the puzzle has been counted, and has so many states. It is told once for each.
    Counted,
    /// Valuing the real game's afterstates, from the last layer to the first.
    Valuing,
    /// A table had whole layers, and the work goes on from this one. It is told once.
    Resuming,
    /// Making the moves of a real game.
    Playing,
    /// Answering the boards of a batch.
    Answering,
    /// Writing the nodes of a graph, or their edges.
    Writing,
    /// Trying boards, for one that needs its moves or on which a program fails.
    Trying,
    /// Making a failing board smaller, by more runs of the program.
    Shrinking,
    /// Looking for the cause of a failure.
    Explaining,
}

/// Which layer a board is in. It serialises as the key `depth` or `sum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// The moves made.
    Depth(u64),
    /// In a whole real game: the sum of its tiles.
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
