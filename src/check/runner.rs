//! Running the program on boards, in parallel, and keeping what it said.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::error::CheckError;
use super::language::JUDGE_MEMORY;
use super::program::{Ending, Program, RunOutput};
use super::report::{Usage, Verdict};
use crate::board::{Board, Tile};
use crate::runtime::{Instant, Progress, Run, Stage, Stop, Work};
use crate::space::Search;

/// One run of the program.
pub(super) struct Execution {
    pub(super) board: Board,
    pub(super) expected: Tile,
    pub(super) output: RunOutput,
}

impl Execution {
    pub(super) fn verdict(&self) -> Verdict {
        match self.output.ending {
            Ending::TimedOut | Ending::Cancelled => Verdict::Timeout,
            Ending::Exited(status) if !status.success() => Verdict::Crash,
            Ending::Exited(_) if self.printed(self.expected) => Verdict::Ok,
            Ending::Exited(_) | Ending::TooMuchOutput => Verdict::WrongAnswer,
        }
    }

    pub(super) fn is_right(&self) -> bool {
        self.verdict() == Verdict::Ok
    }

    /// Whether it ended normally, with a right or a wrong answer.
    pub(super) fn has_answered(&self) -> bool {
        matches!(self.output.ending, Ending::Exited(status) if status.success())
    }

    pub(super) fn printed(&self, tile: Tile) -> bool {
        self.output.stdout == tile.to_string()
    }

    pub(super) fn number(&self) -> Option<i64> {
        self.output.stdout.parse().ok().filter(|_| self.has_answered())
    }
}

pub(super) struct Runner {
    pub(super) program: Program,
    pub(super) timeout: Duration,
    pub(super) moves: u32,
    /// Gives the true answers.
    pub(super) solver: Search,
    pub(super) run: Run,
    /// Every run that counts, in an order that does not depend on the threads.
    pub(super) log: Vec<Execution>,
    /// Where each board is in the log.
    indices: HashMap<Board, usize, ahash::RandomState>,
    pub(super) stage: Stage,
    /// No run is started after this.
    pub(super) deadline: Option<Instant>,
}

impl Runner {
    pub(super) fn new(program: Program, timeout: Duration, moves: u32, run: Run) -> Self {
        let mut solver = Search::new().moves(moves);
        solver.limits = run.limits.quiet();
        let indices = HashMap::default();
        Self {
            program,
            timeout,
            moves,
            solver,
            run,
            log: Vec::new(),
            indices,
            stage: Stage::Trying,
            deadline: None,
        }
    }

    pub(super) fn logged(&self, board: &Board) -> Option<&Execution> {
        self.indices.get(board).map(|&index| &self.log[index])
    }

    /// Fails if a limit has been reached.
    pub(super) fn check_limits(&self) -> Result<(), CheckError> {
        self.run.check().map_err(|stop| self.stopped(stop))
    }

    fn stopped(&self, stopped: Stop) -> CheckError {
        CheckError::Stopped { stopped, runs: self.log.len() }
    }

    /// Tries those of `boards` that are new, until a run times out.
    pub(super) fn run_all(&mut self, boards: &[Board]) -> Result<(), CheckError> {
        self.run_until(boards, boards.len(), |run| run.verdict() == Verdict::Timeout).map(drop)
    }

    /// Tries those of `boards` that are new, in order, until one trial is `wanted` or `budget` runs
    /// have been made. Returns that one's place in the log.
    pub(super) fn run_until(
        &mut self,
        boards: &[Board],
        budget: usize,
        wanted: impl Fn(&Execution) -> bool + Sync,
    ) -> Result<Option<usize>, CheckError> {
        let mut fresh: Vec<&Board> = Vec::new();
        for board in boards {
            if fresh.len() < budget && self.logged(board).is_none() && !fresh.contains(&board) {
                fresh.push(board);
            }
        }
        let first_wanted = AtomicUsize::new(usize::MAX);
        let finished = AtomicUsize::new(self.log.len());
        let runner = self.run.limits.map(
            Work::WORTH_STARTING,
            fresh.into_iter().enumerate(),
            |(index, board)| {
                // Runs after the wanted one are cut short and dropped, as if there were one thread.
                let is_needless = || first_wanted.load(Relaxed) < index;
                let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
                if is_needless() || is_late || self.run.check().is_err() {
                    return Ok(None);
                }
                let execution = self.execute(&self.program, board, is_needless);
                if execution
                    .as_ref()
                    .map_or(true, |execution| execution.as_ref().is_some_and(&wanted))
                {
                    first_wanted.fetch_min(index, Relaxed);
                }
                self.run.report(|| {
                    Progress::new(self.stage, finished.fetch_add(1, Relaxed) as u64 + 1)
                });
                execution
            },
        );
        for execution in runner.into_iter().filter_map(Result::transpose) {
            let execution = execution?;
            let index = self.log.len();
            self.indices.insert(execution.board.clone(), index);
            self.log.push(execution);
            if wanted(&self.log[index]) {
                return Ok(Some(index));
            }
        }
        self.check_limits().map(|()| None)
    }

    /// Runs `program` once, unless the check is stopped or the run becomes `needless`.
    pub(super) fn execute(
        &self,
        program: &Program,
        board: &Board,
        needless: impl Fn() -> bool,
    ) -> Result<Option<Execution>, CheckError> {
        let expected =
            self.solver.max_tile(board).map_err(|unproven| self.stopped(unproven.stopped))?;
        let output = program.run(board, self.timeout, || self.run.check().is_err() || needless());
        let output =
            output.map_err(|source| CheckError::Run { program: program.name.clone(), source })?;
        Ok((output.ending != Ending::Cancelled).then(|| Execution {
            board: board.clone(),
            expected,
            output,
        }))
    }

    /// Whether the log shows no sign that the program ever reads its standard input.
    pub(super) fn seems_never_to_read(&self) -> bool {
        // Some ways of reading leave no trace on the input file. A program that was right about
        // two different answers has certainly read its input.
        let mut right_answers =
            self.log.iter().filter(|run| run.is_right()).map(|run| run.expected);
        let first_answer = right_answers.next();
        let has_two_answers = right_answers.any(|answer| Some(answer) != first_answer);
        !has_two_answers && self.log.iter().all(|run| !run.output.has_read_input)
    }

    /// Returns the highest CPU time and memory among the runs that exited normally. A run that
    /// crashed or was killed did not finish, so its figures do not say what the program needs.
    pub(super) fn usage(&self) -> Option<Usage> {
        let finished = self.log.iter().filter(|run| run.has_answered());
        let slowest = finished.clone().max_by_key(|run| run.output.cpu_time)?;
        Some(Usage {
            cpu_ms: slowest.output.cpu_time.as_millis() as u64,
            board: slowest.board.clone(),
            limit_ms: self.program.platform.time_limit().as_millis() as u64,
            peak_memory: finished.filter_map(|run| run.output.peak_memory).max(),
            memory_limit: JUDGE_MEMORY,
        })
    }
}
