//! Decides which known mistake a program makes, by comparing its answers with simulated bugs.
//!
//! On most boards, a buggy program still prints the right answer, so mere agreement with a
//! simulated bug proves little. A mistake is named only if one of its simulated bugs passes two
//! tests:
//!
//! 1. The bug gives exactly the program's answer on every board that has been tried.
//! 2. The bug has predicted wrong answers. New boards are chosen on which the bug is wrong, and
//!    the program must print those same wrong answers.

use super::bugs::SimulatedBug;
use super::error::CheckError;
use super::plan::Planner;
use super::runner::Runner;
use super::shrink::{is_easy_to_trace, tracing_effort};
use crate::board::{Board, Transform};
use crate::runtime::Work;

/// To test one simulated bug, the planner looks for this many new boards that expose the bug.
const BOARDS_PER_TEST: usize = 8;
/// The number of wrong answers on new boards that a simulated bug must predict. Some of the new
/// boards may be duplicates or make the program crash, so this is less than [`BOARDS_PER_TEST`].
const REQUIRED_PREDICTIONS: usize = 4;
/// The maximum number of simulated bugs that one update tests. A failed test also rules out most
/// similar bugs, so two or three tests are usually enough.
const MAX_TESTS: usize = 12;

/// The simulated bugs that could still be the program's bug.
pub(super) struct Diagnosis {
    /// The bugs that agree with every answer so far.
    candidates: Vec<SimulatedBug>,
    /// The bugs that have predicted enough wrong answers. A later answer can still rule one out.
    confirmed: Vec<SimulatedBug>,
}

impl Diagnosis {
    pub(super) fn new() -> Self {
        let mut candidates = SimulatedBug::all();
        candidates.retain(|bug| bug.mistake().is_some());
        Self { candidates, confirmed: Vec::new() }
    }

    /// Rules out the bugs that disagree with the runner's log, and tests the remaining mistakes on
    /// new boards. The log must hold at least one wrong answer.
    pub(super) fn update(
        &mut self,
        runner: &mut Runner,
        planner: &mut Planner,
    ) -> Result<(), CheckError> {
        self.rule_out(runner);
        for _ in 0..MAX_TESTS {
            let Some(bug) = self.next_to_test() else { break };
            let first_new_run = runner.log.len();
            runner.run_all(&test_boards(planner, bug))?;
            self.rule_out(runner);
            // These runs used new boards on which the simulated bug is wrong. If the bug has not been
            // ruled out, the program gave the same wrong answers, so each run counts as a correct
            // prediction.
            let new_runs = runner.log[first_new_run..].iter();
            let wrong_answers = new_runs.filter(|run| run.has_answered() && !run.is_right());
            if wrong_answers.count() >= REQUIRED_PREDICTIONS {
                self.confirmed.push(bug);
            } else {
                self.candidates.retain(|&candidate| candidate != bug);
            }
        }
        runner.check_limits()
    }

    /// Returns the simulated bugs that probably describe the program. Each of them has predicted wrong
    /// answers on new boards, and agrees with every answer so far. No two of them are versions of the
    /// same [`Mistake`](super::Mistake).
    pub(super) fn suspects(&self) -> Vec<SimulatedBug> {
        self.candidates.iter().copied().filter(|bug| self.confirmed.contains(bug)).collect()
    }

    /// Returns the next simulated bug to test. A bug is skipped if another version of the same mistake
    /// has already been confirmed.
    fn next_to_test(&self) -> Option<SimulatedBug> {
        let named: Vec<_> = self.suspects().iter().map(|bug| bug.mistake()).collect();
        self.candidates.iter().copied().find(|bug| !named.contains(&bug.mistake()))
    }

    /// Removes each candidate that disagrees with any answer of the program.
    fn rule_out(&mut self, runner: &Runner) {
        let mut answers: Vec<_> = runner.log.iter().filter(|run| run.has_answered()).collect();
        // Wrong answers on small boards come first, because they rule out most bugs cheaply.
        answers.sort_by_key(|run| {
            (!is_easy_to_trace(&run.board), run.is_right(), tracing_effort(&run.board))
        });
        let agrees_always = |&bug: &SimulatedBug| {
            answers.iter().all(|run| {
                runner.check_limits().is_ok()
                    && run.printed(bug.answer(
                        &run.board,
                        runner.moves,
                        run.expected,
                        &runner.solver,
                    ))
            })
        };
        let agreements =
            runner.run.limits.map(Work::WORTH_STARTING, self.candidates.iter(), agrees_always);
        let mut agreements = agreements.into_iter();
        self.candidates.retain(|_| agreements.next() == Some(true));
    }
}

/// Returns new random boards on which `bug` gives a wrong answer. The rotations and reflections of
/// the first board are added, because they show which directions the program's bug affects.
fn test_boards(planner: &mut Planner, bug: SimulatedBug) -> Vec<Board> {
    let found =
        planner.map_seeded([bug; BOARDS_PER_TEST].into_iter(), Planner::any_distinguishing_board);
    let mut boards: Vec<_> = found.into_iter().flatten().collect();
    if let Some(first) = boards.first() {
        boards.extend(Transform::ALL.map(|transform| first.transformed(transform)));
    }
    boards
}
