//! The settings of a traced search, and the methods that run it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::calls::{Trace, TraceSummary};
use super::recorder::Recorder;
use super::search::search;
use crate::board::Board;
use crate::remedy::{OptionError, Remedy};
use crate::runtime::{Limits, Run, Stop};
use crate::space::{Dedup, Depth, Symmetry};

/// The bound with which a search skips boards that cannot beat the best tile found so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Prune {
    /// No bound, so no call is cut
    None,
    /// The largest tile, doubled once for each move that is left
    Doubling,
    /// The largest T for which the tiles of at least T / 2^(moves left) add up to T or more
    #[default]
    Mass,
}

impl fmt::Display for Prune {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The settings of a depth-first search whose calls are recorded.
///
/// By default the search makes up to five moves and uses every technique. The settings change how
/// many calls the search makes, but never the largest tile that it finds.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tracer {
    pub(super) moves: u32,
    pub(super) dedup: Dedup,
    pub(super) symmetry: Symmetry,
    pub(super) prune: Prune,
    pub(super) idle: bool,
    pub(super) most_stored: usize,
    pub(crate) limits: Limits,
}

impl Tracer {
    /// The most moves that can be traced. The search is recursive, and a deeper recursion could
    /// overflow a thread's stack. A search that would go deeper ends with [`Stop::Capacity`].
    pub const MAX_MOVES: u32 = 1000;

    /// Returns the default settings.
    pub fn new() -> Self {
        Self {
            moves: 5,
            dedup: Dedup::default(),
            symmetry: Symmetry::default(),
            prune: Prune::default(),
            idle: false,
            most_stored: usize::MAX,
            limits: Limits::default(),
        }
    }

    /// Converts a depth that a user asked for into a number for [`moves`](Self::moves).
    ///
    /// # Errors
    /// Fails for [`Depth::All`], and for more than [`MAX_MOVES`](Self::MAX_MOVES) moves.
    pub fn checked_moves(depth: Depth) -> Result<u32, OptionError> {
        match depth {
            Depth::Moves(moves @ ..=Self::MAX_MOVES) => Ok(moves),
            _ => Err(OptionError {
                why: format!("a trace needs a number of moves from 0 to {}", Self::MAX_MOVES),
                remedy: Remedy::change("moves"),
            }),
        }
    }

    /// Sets the most moves that the search makes from the start.
    pub fn moves(self, moves: u32) -> Self {
        Self { moves, ..self }
    }

    /// Sets when a board in the transposition table counts as a hit.
    ///
    /// With [`Dedup::Depth`], the board must have been searched at the same depth. With
    /// [`Dedup::Global`], it may also have been searched at a lesser depth. With [`Dedup::None`],
    /// there is no table.
    pub fn dedup(self, dedup: Dedup) -> Self {
        Self { dedup, ..self }
    }

    /// Sets whether a board shares its entry in the table with its rotations and reflections.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets the bound with which calls are cut.
    pub fn prune(self, prune: Prune) -> Self {
        Self { prune, ..self }
    }

    /// Sets whether the search also makes the moves that change nothing, as a plain brute force does.
    pub fn idle(self, idle: bool) -> Self {
        Self { idle, ..self }
    }

    /// Stores only the first `count` calls in the trace, to save memory. The search still runs to its
    /// end, and the totals count every call. The first call is always stored.
    pub fn store_first(self, count: usize) -> Self {
        Self { most_stored: count.max(1), ..self }
    }

    /// Sets the limits on memory and time. The search runs on the calling thread.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Searches from `start` and records the calls. If a limit is reached, the trace holds the calls
    /// that were made until then, and its summary names the limit.
    pub fn trace(&self, start: &Board) -> Trace {
        self.trace_within(start, usize::MAX, &Run::start(&self.limits))
    }

    /// Searches from `start`, and returns only the totals. This needs less memory than a whole trace.
    pub fn totals(&self, start: &Board) -> TraceSummary {
        self.clone().store_first(1).trace(start).summary
    }

    /// Repeats the search from `start` that `summary` describes, with the settings in `summary`. If a
    /// limit ended that search, the new search ends after the same call.
    pub fn trace_again(&self, start: &Board, summary: &TraceSummary) -> Trace {
        let TraceSummary { moves, dedup, symmetry, prune, idle, .. } = *summary;
        let tracer = Self { moves, dedup, symmetry, prune, idle, ..self.clone() };
        let mut trace = tracer.trace_within(start, summary.calls, &Run::start(&self.limits));
        if trace.summary.stopped == Some(Stop::Capacity) && summary.stopped.is_some() {
            trace.summary.stopped = summary.stopped;
        }
        trace
    }

    pub(super) fn trace_within(&self, start: &Board, most_calls: usize, run: &Run) -> Trace {
        let mut recorder = Recorder::new(start, self, most_calls, run);
        let stopped = search(start, self, &mut recorder).err();
        recorder.finish(stopped)
    }
}

impl Default for Tracer {
    fn default() -> Self {
        Self::new()
    }
}
