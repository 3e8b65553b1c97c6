//! Tries boards until the program fails on one. Cheap boards that often expose a bug come first.

use super::error::CheckError;
use super::plan::{self, Planner};
use super::report::Tried;
use super::runner::Runner;
use crate::board::{Board, Transform};

/// The number of small random boards to try before the boards for the simulated bugs, which are slower
/// to generate. Most wrong programs already fail on one of the random boards.
const EARLY_RANDOM_BOARDS: usize = 32;
/// After the early random boards, further random boards are generated in groups of this size.
const RANDOM_BOARDS_PER_ROUND: usize = 100;

/// Tries the user's `cases` and then up to `runs` generated boards, and stops at the first failure.
/// A failure is then the last entry of the runner's log. Returns how many boards of each kind were
/// tried.
pub(super) fn find_failure(
    runner: &mut Runner,
    planner: &mut Planner,
    cases: &[Board],
    runs: usize,
) -> Result<Tried, CheckError> {
    let moves = runner.moves;
    let mut tried = Tried::default();
    let mut finder = Finder { runner, max_log_length: cases.len() };
    tried.cases += finder.try_boards(|| cases.to_vec())?;
    finder.max_log_length = finder.runner.log.len().saturating_add(runs);

    let (small_edge_cases, large_edge_cases): (Vec<_>, Vec<_>) =
        planner.edge_cases().into_iter().partition(plan::is_small);
    tried.edge_cases += finder.try_boards(|| small_edge_cases)?;
    tried.distinguishing += finder.try_boards(|| planner.depth_boards(moves))?;
    tried.random += finder.try_boards(|| planner.hard_random_boards(EARLY_RANDOM_BOARDS, false))?;
    tried.distinguishing +=
        finder.try_boards(|| planner.boards_for_mistakes(Transform::Identity))?;
    tried.distinguishing += finder.try_boards(|| planner.boards_for_ordered_bugs())?;
    tried.edge_cases += finder.try_boards(|| large_edge_cases)?;
    tried.random +=
        finder.try_boards(|| planner.hard_random_boards(RANDOM_BOARDS_PER_ROUND, true))?;
    tried.distinguishing +=
        finder.try_boards(|| planner.boards_for_mistakes(Transform::Transpose))?;
    while finder.runs_left() > 0 {
        tried.random +=
            finder.try_boards(|| planner.hard_random_boards(RANDOM_BOARDS_PER_ROUND, true))?;
    }
    Ok(tried)
}

/// Runs the program on boards until it fails or the allowed number of runs is used up.
struct Finder<'r> {
    runner: &'r mut Runner,
    /// The length of the runner's log at which no runs are left.
    max_log_length: usize,
}

impl Finder<'_> {
    /// Returns how many more boards may be tried. After a failure, the result is 0.
    fn runs_left(&self) -> usize {
        let log = &self.runner.log;
        let has_failed = log.last().is_some_and(|run| !run.is_right());
        if has_failed { 0 } else { self.max_log_length - log.len() }
    }

    /// Tries the boards that `generate` returns, and returns the number of runs made. Generating
    /// boards takes time, so `generate` is not called if no runs are left.
    fn try_boards(&mut self, generate: impl FnOnce() -> Vec<Board>) -> Result<usize, CheckError> {
        if self.runs_left() == 0 {
            return Ok(0);
        }
        let runs_before = self.runner.log.len();
        self.runner.run_until(&generate(), self.runs_left(), |run| !run.is_right())?;
        Ok(self.runner.log.len() - runs_before)
    }
}
