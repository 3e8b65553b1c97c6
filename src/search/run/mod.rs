//! What one search runs on and within: its kernel, threads, memory and time.

mod block;
mod budget;
mod workers;

use std::ops::Range;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Search, Symmetry};
use crate::board::{Board, Tile};
use crate::kernel::{self, Kernel, Shape};
pub(super) use block::Block;
use budget::Budget;
pub(crate) use budget::Lease;
pub(super) use workers::Workers;

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stop {
    /// The next step would have needed more memory than allowed.
    #[error("the memory limit was reached")]
    Memory,
    /// The time limit passed.
    #[error("the time limit was reached")]
    Time,
    /// The flag of [`Search::cancel_on`] was set.
    #[error("the search was interrupted")]
    Cancelled,
    /// The next step would have expanded more than 2^30 states, which is all that can be numbered.
    #[error("the limit of 2^30 expanded states was reached")]
    Capacity,
}

/// How far a search has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The depth being worked on.
    pub depth: u32,
    /// The distinct boards stored so far.
    pub states: u64,
    /// The bytes in use.
    pub memory: u64,
    /// The largest tile found so far.
    pub best: Tile,
    /// The time since the search began.
    pub elapsed: Duration,
}

/// Serialises an `Option<Stop>` as the keys `complete` and, if it is false, `stopped`.
pub(crate) mod completion {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Stop;

    #[derive(Serialize, Deserialize)]
    struct Keys {
        complete: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        stopped: Option<Stop>,
    }

    pub(crate) fn serialize<S: Serializer>(
        stopped: &Option<Stop>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        Keys { complete: stopped.is_none(), stopped: *stopped }.serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Stop>, D::Error> {
        let Keys { complete, stopped } = Keys::deserialize(from)?;
        if complete != stopped.is_none() {
            return Err(serde::de::Error::custom("`complete` and `stopped` disagree"));
        }
        Ok(stopped)
    }
}

pub(crate) struct Run<'s> {
    pub(crate) search: &'s Search,
    pub(crate) start: &'s Board,
    pub(crate) kernel: Box<dyn Kernel>,
    pub(crate) shape: Shape,
    pub(crate) budget: Budget,
    started: Instant,
}

impl<'s> Run<'s> {
    pub(crate) fn new(search: &'s Search, start: &'s Board, symmetry: Symmetry) -> Self {
        let kernel = kernel::select(search.backend, start, symmetry == Symmetry::Full);
        let (shape, budget) = (kernel.shape(), Budget::new(search.memory));
        Self { search, start, kernel, shape, budget, started: Instant::now() }
    }

    /// Fails if the search should stop.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.search.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.search.time_limit.is_some_and(|limit| self.started.elapsed() >= limit) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub(crate) fn report(&self, depth: u32, states: u64, best: Tile) {
        if let Some(observer) = &self.search.observer {
            let (memory, elapsed) = (self.budget.used(), self.started.elapsed());
            observer(&Progress { depth, states, memory, best, elapsed });
        }
    }

    /// Does `jobs`, on all threads if there are enough of them, checking the limits before each.
    /// Each thread works on a state of its own, and these are returned.
    pub(super) fn share<J: Send, S: Send>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, J) + Sync,
    ) -> Result<Vec<S>, Stop> {
        self.search
            .workers
            .run(jobs.len(), jobs, state, |state, job| self.check().map(|()| work(state, job)))
    }
}

/// Cuts `range` into consecutive pieces of at most `size`.
pub(super) fn pieces(
    range: Range<usize>,
    size: usize,
) -> impl ExactSizeIterator<Item = Range<usize>> + Send {
    let end = range.end;
    range.step_by(size).map(move |start| start..end.min(start + size))
}
