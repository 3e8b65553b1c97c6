//! The progress reports that long work sends to its caller.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::Tile;

/// A report of how far some long work has come. See [`Limits::on_progress`](crate::Limits::on_progress).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The kind of step that the work is doing now.
    pub stage: Stage,
    /// The layer of states that the work has reached, if the work goes layer by layer.
    pub place: Option<Place>,
    /// The number of items that are done. Depending on `stage`, an item is a state, a board or a move.
    pub done: u64,
    /// The total number of items, if it is known in advance.
    pub total: Option<u64>,
    /// The largest tile that a search of the puzzle has found so far.
    pub best: Option<Tile>,
    /// The memory that the work is using, in bytes.
    pub memory: u64,
    /// The size of the real game's table on disk, in bytes. It is 0 if the work has no table.
    pub disk: u64,
    /// If one of the files of the real game's table is missing or has been cut short, this is its path.
    /// Only a `Resuming` report sets this field.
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

    /// Returns a report that `done` of `total` items are finished.
    pub(crate) fn of(stage: Stage, done: usize, total: usize) -> Self {
        Self { total: Some(total as u64), ..Self::new(stage, done as u64) }
    }
}

/// The kind of step that a [`Progress`] report describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    /// The search is finding states, one layer after another.
    Exploring,
    /// A layer of the puzzle has been counted, and `done` is its number of states. This stage is
    /// reported exactly once for each layer.
    Counted,
    /// The real game's values are being computed, from the last layer back to the first.
    Valuing,
    /// A table on disk already has some complete layers, and the work continues from the layer in
    /// `place`. This stage is reported only once.
    Resuming,
    /// The moves of a real game are being played.
    Playing,
    /// A list of many input boards is being answered.
    Answering,
    /// A census is searching its start boards. `done / total` is the share of the work that is
    /// finished. The two numbers are not always counts of boards that were searched.
    Surveying,
    /// The nodes or edges of a graph are being written.
    Writing,
    /// Boards are being tried one after another. `check` looks for a board on which a program fails,
    /// and the generator looks for a board whose answer needs many moves.
    Trying,
    /// `check` is running the program again to find a smaller board on which it also fails.
    Shrinking,
    /// `check` is looking for the cause of the program's failure.
    Explaining,
}

/// Identifies a layer of states. In JSON it is written with the key `depth` or the key `sum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// The layer holds the states that are reached after this number of moves.
    Depth(u64),
    /// The layer holds the boards whose tiles add up to this sum. A real game that is solved to its
    /// end is divided into layers in this way.
    Sum(u64),
}

impl Place {
    /// Returns `"depth"` or `"sum"`.
    pub fn name(self) -> &'static str {
        if matches!(self, Self::Depth(_)) { "depth" } else { "sum" }
    }

    /// Returns the depth or the sum of the layer.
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
