//! Trying boards until one fails, those that tell most for their time first.

use super::error::CheckError;
use super::plan::{self, Planner};
use super::report::Tried;
use super::runner::Runner;
use crate::board::Board;

/// The tiny and the demanding boards come first. Most mistakes fail on one of the next few dozen,
/// which need no thought about any model.
const EARLY_RANDOM: usize = 32;
/// Boards are made so many at a time.
const BATCH: usize = 100;

/// Tries the `cases` and then up to `runs` boards, and counts them in `tried`.
pub(super) fn find(
    runner: &mut Runner,
    planner: &mut Planner,
    cases: &[Board],
    runs: usize,
    tried: &mut Tried,
) -> Result<(), CheckError> {
    let mut finder = Finder { runner, most: cases.len() };
    finder.try_boards(&mut tried.cases, || cases.to_vec())?;
    finder.most = finder.runner.log.len().saturating_add(runs);

    let (small, large): (Vec<_>, Vec<_>) =
        planner.edge_cases().into_iter().partition(plan::is_small);
    finder.try_boards(&mut tried.edge_cases, || small)?;
    let moves = finder.runner.moves;
    finder.try_boards(&mut tried.distinguishing, || planner.depth_boards(moves))?;
    finder.try_boards(&mut tried.random, || planner.hard_random_boards(EARLY_RANDOM, false))?;
    finder.try_boards(&mut tried.distinguishing, || planner.distinguishing_boards(false))?;
    finder.try_boards(&mut tried.edge_cases, || large)?;
    finder.try_boards(&mut tried.random, || planner.hard_random_boards(BATCH, true))?;
    finder.try_boards(&mut tried.distinguishing, || planner.distinguishing_boards(true))?;
    while finder.runs_left() > 0 {
        finder.try_boards(&mut tried.random, || planner.hard_random_boards(BATCH, true))?;
    }
    Ok(())
}

struct Finder<'t> {
    runner: &'t mut Runner,
    /// The length of the log at which to give up.
    most: usize,
}

impl Finder<'_> {
    fn runs_left(&self) -> usize {
        let log = &self.runner.log;
        if log.last().is_none_or(|execution| execution.is_right()) {
            self.most - log.len()
        } else {
            0
        }
    }

    /// The boards are made only if some will be tried.
    fn try_boards(
        &mut self,
        count: &mut usize,
        boards: impl FnOnce() -> Vec<Board>,
    ) -> Result<(), CheckError> {
        if self.runs_left() == 0 {
            return Ok(());
        }
        let before = self.runner.log.len();
        let outcome =
            self.runner.run_until(&boards(), self.runs_left(), |execution| !execution.is_right());
        *count += self.runner.log.len() - before;
        outcome.map(drop)
    }
}
