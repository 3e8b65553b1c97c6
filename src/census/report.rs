//! The result of a census.

use serde::{Deserialize, Serialize};

use super::histogram::Histogram;
use super::plan::{Census, Starts};
use crate::board::{Board, MovePath};
use crate::numbers::grouped;
use crate::runtime::{Stop, completion};
use crate::space::{Dedup, Depth, Symmetry};

/// The result of a census: how many start boards have each value of each measure.
///
/// An [`Export`](crate::export::Export) writes a report as JSON, as CSV, or as a chart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CensusReport {
    /// The size of the boards, and the start boards that were asked for.
    #[serde(flatten)]
    pub census: Census,
    /// The move limit of each search.
    pub moves: Depth,
    /// Whether a board's rotations and reflections were counted as one state.
    pub symmetry: Symmetry,
    /// The rule that decided whether a board that occurred again was counted as another state.
    pub dedup: Dedup,
    /// The reason why the census ended early, or `None` if it finished. After an early end, the report
    /// is exact for the start boards that were counted, but they are not a random sample.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// True if the start boards are a random sample, and false if the census covers all of them.
    pub sampled: bool,
    /// The number of start boards that were counted.
    pub starts: u64,
    /// The start boards, counted by their total number of states.
    pub by_states: Histogram,
    /// The start boards, counted by the number of moves in their optimal path.
    pub by_path_length: Histogram,
    /// The start boards, counted by how many times the optimal path doubles their largest tile.
    pub by_doublings: Histogram,
    /// A start board with the most states, or `None` if the census was stopped before it had found one.
    pub most_states: Option<MostStates>,
    /// A start board with the longest optimal path, or `None` if the census was stopped before it had
    /// one.
    pub longest_path: Option<LongestPath>,
}

/// The start board that has the most states in a census.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MostStates {
    /// The total number of states of `board`.
    pub states: u64,
    /// The start board. If several boards tie, this is one with the smallest sum of tiles.
    pub board: Board,
}

/// The start board that has the longest optimal path in a census.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LongestPath {
    /// The optimal path of `board`.
    pub path: MovePath,
    /// The start board. If several boards tie, this is one with the smallest sum of tiles.
    pub board: Board,
}

/// A quantity that a census measures for each start board. A report has one histogram for each of the
/// three measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// The total number of states of a start board.
    States,
    /// The number of moves in the optimal path of a start board.
    PathLength,
    /// How many times the optimal path doubles the largest tile of a start board.
    Doublings,
}

impl Measure {
    /// The three measures, in the order in which a report shows them.
    pub const ALL: [Self; 3] = [Self::States, Self::PathLength, Self::Doublings];

    /// Returns a heading for this measure, such as `Moves in the optimal path`.
    pub fn title(self) -> &'static str {
        match self {
            Self::States => "States",
            Self::PathLength => "Moves in the optimal path",
            Self::Doublings => "Doublings of the largest tile",
        }
    }

    /// Returns the word for what this measure counts, such as `moves`.
    pub fn unit(self) -> &'static str {
        match self {
            Self::States => "states",
            Self::PathLength => "moves",
            Self::Doublings => "doublings",
        }
    }
}

impl CensusReport {
    /// Returns the histogram of `measure`: how many start boards have each of its values.
    pub fn histogram(&self, measure: Measure) -> &Histogram {
        match measure {
            Measure::States => &self.by_states,
            Measure::PathLength => &self.by_path_length,
            Measure::Doublings => &self.by_doublings,
        }
    }

    /// Says which start boards were counted, as in `All 80 starts of 2x2 with tiles up to 4`. The text
    /// always says so if the starts are a sample, or if the census was stopped.
    pub fn describe_starts(&self) -> String {
        let Census { rows, cols, starts } = self.census;
        let count = grouped(self.starts);
        let noun = if self.starts == 1 { "start" } else { "starts" };
        let counted = format!("{count} {noun} of {rows}x{cols}");
        match (starts, self.stopped) {
            (Starts::Whole { max_tile }, None) => {
                format!("All {counted} with tiles up to {max_tile}")
            }
            (Starts::Whole { max_tile }, Some(_)) => {
                format!("Incomplete: only {counted} with tiles up to {max_tile}")
            }
            (Starts::Sample { family, seed, .. }, None) => {
                format!("A random sample of {counted} (family {family}, seed {seed})")
            }
            (Starts::Sample { family, seed, .. }, Some(_)) => {
                format!("Incomplete: a random sample of {counted} (family {family}, seed {seed})")
            }
        }
    }

    /// Says how each start board was searched, as in
    /// `Searched for 5 moves, with symmetry full and dedup depth`.
    pub fn describe_search(&self) -> String {
        let Self { moves, symmetry, dedup, .. } = self;
        format!("Searched for {moves}, with symmetry {symmetry} and dedup {dedup}")
    }
}
