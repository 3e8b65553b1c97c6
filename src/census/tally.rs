//! Adds up the measures of many start boards, and remembers the ones that set the records.
//!
//! A tally does not depend on the order in which the starts are added. A census therefore gives the
//! same report for any number of threads.

use std::cmp::Reverse;
use std::collections::HashMap;

use ahash::RandomState;

use super::HASHER;
use super::histogram::Histogram;
use super::plan::{Census, Starts};
use super::report::{CensusReport, LongestPath, MostStates};
use crate::board::{Board, Tile};
use crate::runtime::Stop;
use crate::space::Search;

/// The three measures of one start board.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Measures {
    /// The total number of states at all depths.
    pub(super) states: u64,
    /// The number of moves in the optimal path.
    pub(super) path_length: u32,
    /// How many times the optimal path doubles the start board's largest tile.
    pub(super) doublings: u8,
}

/// The measures of the start boards that have been searched so far.
pub(super) struct Tally {
    /// The number of start boards for each combination of the three measures.
    starts: HashMap<Measures, u64, RandomState>,
    most_states: RecordHolder,
    longest_path: RecordHolder,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            starts: HashMap::with_hasher(HASHER),
            most_states: RecordHolder::default(),
            longest_path: RecordHolder::default(),
        }
    }
}

impl Tally {
    /// Counts a number of start boards, given by `starts`, that all have these `measures`. The function
    /// `board` returns one of them. It is called only if that board may hold the record for the most
    /// states or for the longest path.
    #[inline]
    pub(super) fn add(&mut self, measures: Measures, starts: u64, board: impl Fn() -> Board) {
        *self.starts.entry(measures).or_default() += starts;
        self.most_states.offer(measures.states, &board);
        self.longest_path.offer(measures.path_length.into(), &board);
    }

    /// Adds all the start boards of another tally to this one.
    pub(super) fn merge(&mut self, other: Self) {
        for (measures, starts) in other.starts {
            *self.starts.entry(measures).or_default() += starts;
        }
        self.most_states.merge(other.most_states);
        self.longest_path.merge(other.longest_path);
    }

    /// Turns the tally into a report. `stopped` is the limit that ended the census early, if any did.
    pub(super) fn into_report(
        self,
        census: Census,
        search: &Search,
        mut stopped: Option<Stop>,
    ) -> CensusReport {
        let mut longest_path = None;
        if let Some(board) = self.longest_path.board {
            // The tally keeps only the length of the path, so the board is solved once more. This is
            // quick, and it must work even after the time limit or an interrupt.
            let mut limits = search.limits.quiet();
            limits.cancel = None;
            let solution = search.clone().limits(limits).solve(&board);
            match solution.stopped {
                None => {
                    longest_path = Some(LongestPath { path: solution.replay.path().clone(), board })
                }
                Some(stop) => stopped = stopped.or(Some(stop)),
            }
        }
        let states = self.most_states.value;
        let histogram_by = |measure: fn(&Measures) -> u64| -> Histogram {
            self.starts.iter().map(|(measures, &starts)| (measure(measures), starts)).collect()
        };
        CensusReport {
            census,
            moves: search.moves,
            symmetry: search.symmetry,
            dedup: search.effective_dedup(),
            stopped,
            sampled: matches!(census.starts, Starts::Sample { .. }),
            starts: self.starts.values().sum(),
            by_states: histogram_by(|measures| measures.states),
            by_path_length: histogram_by(|measures| measures.path_length.into()),
            by_doublings: histogram_by(|measures| measures.doublings.into()),
            most_states: self.most_states.board.map(|board| MostStates { states, board }),
            longest_path,
        }
    }
}

/// The largest value of one measure so far, and a start board that has this value.
#[derive(Default)]
struct RecordHolder {
    value: u64,
    board: Option<Board>,
}

impl RecordHolder {
    /// Makes `board` the holder of the record if its `value` is larger than the record, or if it
    /// equals the record and the board wins the tie.
    #[inline]
    fn offer(&mut self, value: u64, board: impl FnOnce() -> Board) {
        if value < self.value {
            return;
        }
        let board = board();
        let loses = |holder: &Board| rank(self.value, holder) < rank(value, &board);
        if self.board.as_ref().is_none_or(loses) {
            *self = Self { value, board: Some(board) };
        }
    }

    fn merge(&mut self, other: Self) {
        if let Some(board) = other.board {
            self.offer(other.value, || board);
        }
    }
}

/// Orders the candidates for a record. Among start boards with the same value, the one with the
/// smallest sum of tiles wins, because it is the easiest to read. The tiles in reading order decide any
/// other tie.
fn rank(value: u64, board: &Board) -> (u64, Reverse<u64>, &[Tile]) {
    (value, Reverse(board.sum()), board.tiles())
}
