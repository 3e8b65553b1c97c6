//! Running the program on boards, in parallel, and keeping what it said.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::program::{Ending, Output};
use super::{Check, CheckError, Stage, Verdict};
use crate::board::{Board, Tile};
use crate::runtime::Stop;
use crate::space::Search;

/// One run of the program.
pub(super) struct Trial {
    pub(super) board: Board,
    pub(super) expected: Tile,
    pub(super) output: Output,
}

impl Trial {
    pub(super) fn verdict(&self) -> Verdict {
        match self.output.ending {
            Ending::TimedOut | Ending::Cancelled => Verdict::Timeout,
            Ending::Exited(status) if !status.success() => Verdict::Crash,
            Ending::Exited(_) if self.output.stdout == self.expected.to_string() => Verdict::Ok,
            Ending::Exited(_) | Ending::Flooded => Verdict::WrongAnswer,
        }
    }
}

pub(super) struct Trials<'c> {
    check: &'c Check,
    /// Gives the true answers.
    pub(super) oracle: Search,
    /// Every run that counts, in an order that does not depend on the threads.
    pub(super) log: Vec<Trial>,
    /// Where each board is in the log.
    places: HashMap<Board, usize, ahash::RandomState>,
    pub(super) stage: Stage,
    /// No run is started after this.
    pub(super) deadline: Option<Instant>,
}

impl<'c> Trials<'c> {
    pub(super) fn new(check: &'c Check) -> Self {
        let (oracle, places) = (check.search.clone().moves(check.moves), HashMap::default());
        Self { check, oracle, log: Vec::new(), places, stage: Stage::Searching, deadline: None }
    }

    pub(super) fn report_progress(&self, unlogged: usize) {
        if let Some(observer) = &self.check.observer {
            observer(self.stage, self.log.len() + unlogged);
        }
    }

    pub(super) fn stopped<T>(&self, stopped: Stop) -> Result<T, CheckError> {
        Err(CheckError::Stopped { stopped, runs: self.log.len() })
    }

    /// Tries those of `boards` that are new, in order, until one trial is `wanted` or `budget` runs
    /// have been made. Returns that one's place in the log.
    pub(super) fn until(
        &mut self,
        boards: &[Board],
        budget: usize,
        wanted: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Option<usize>, CheckError> {
        let mut fresh: Vec<&Board> = Vec::new();
        for board in boards {
            if fresh.len() < budget && !self.places.contains_key(board) && !fresh.contains(&board) {
                fresh.push(board);
            }
        }
        let (first_wanted, finished) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let trials = self.oracle.limits.map(fresh.into_iter().enumerate(), |(index, board)| {
            // Runs after the wanted one are cut short and dropped, as if there were one thread.
            let is_needless = || first_wanted.load(Relaxed) < index;
            let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if is_needless() || is_late || self.oracle.limits.is_cancelled() {
                return Ok(None);
            }
            let trial = self.attempt(board, is_needless);
            if trial.as_ref().map_or(true, |trial| trial.as_ref().is_some_and(&wanted)) {
                first_wanted.fetch_min(index, Relaxed);
            }
            self.report_progress(finished.fetch_add(1, Relaxed) + 1);
            trial
        });
        for trial in trials.into_iter().filter_map(Result::transpose) {
            let trial = trial?;
            let (place, is_wanted) = (self.log.len(), wanted(&trial));
            self.places.insert(trial.board.clone(), place);
            self.log.push(trial);
            if is_wanted {
                return Ok(Some(place));
            }
        }
        if self.oracle.limits.is_cancelled() { self.stopped(Stop::Cancelled) } else { Ok(None) }
    }

    /// Runs the program once, unless the check is cancelled or the run becomes `needless`.
    pub(super) fn attempt(
        &self,
        board: &Board,
        needless: impl Fn() -> bool,
    ) -> Result<Option<Trial>, CheckError> {
        let expected = match self.oracle.max_tile(board) {
            Ok(expected) => expected,
            Err(unproven) if unproven.stopped == Stop::Cancelled => return Ok(None),
            Err(unproven) => return self.stopped(unproven.stopped),
        };
        let program = &self.check.program;
        let output = program.run(board, || self.oracle.limits.is_cancelled() || needless());
        let output =
            output.map_err(|source| CheckError::Run { program: program.name.clone(), source })?;
        Ok((output.ending != Ending::Cancelled).then(|| Trial {
            board: board.clone(),
            expected,
            output,
        }))
    }
}
