//! Runs the program under test on many boards in parallel, and keeps a log of the results.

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

/// One run of the program on one board.
pub(super) struct Execution {
    pub(super) board: Board,
    /// The right answer for the board.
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

    /// Whether the program exited with status 0. Its answer may be right or wrong.
    pub(super) fn has_answered(&self) -> bool {
        matches!(self.output.ending, Ending::Exited(status) if status.success())
    }

    /// Whether the program printed the value of `tile` and nothing else.
    pub(super) fn printed(&self, tile: Tile) -> bool {
        self.output.stdout == tile.to_string()
    }

    /// Returns the program's answer, if the program exited normally and printed a single integer.
    pub(super) fn number(&self) -> Option<i64> {
        if self.has_answered() { self.output.stdout.parse().ok() } else { None }
    }
}

/// The program under test, and the log of its runs. A board enters the log at most once.
pub(super) struct Runner {
    pub(super) program: Program,
    /// The wall-clock time after which one run is killed.
    pub(super) timeout: Duration,
    /// The move limit that the program is supposed to use.
    pub(super) moves: u32,
    /// The search that computes the right answers.
    pub(super) solver: Search,
    /// The limits and the progress reporting of the whole check.
    pub(super) run: Run,
    /// The finished runs. Their order does not depend on the number of threads.
    pub(super) log: Vec<Execution>,
    /// The index in `log` of each board that has been tried.
    log_index: HashMap<Board, usize, ahash::RandomState>,
    /// The stage of the check that progress reports show.
    pub(super) stage: Stage,
    /// If set, the time after which [`Self::run_until`] starts no new run.
    pub(super) deadline: Option<Instant>,
}

impl Runner {
    pub(super) fn new(program: Program, timeout: Duration, moves: u32, run: Run) -> Self {
        let mut solver = Search::new().moves(moves);
        solver.limits = run.limits.quiet();
        Self {
            program,
            timeout,
            moves,
            solver,
            run,
            log: Vec::new(),
            log_index: HashMap::default(),
            stage: Stage::Trying,
            deadline: None,
        }
    }

    /// Returns the logged run on `board`, if that board has been tried.
    pub(super) fn logged(&self, board: &Board) -> Option<&Execution> {
        self.log_index.get(board).map(|&index| &self.log[index])
    }

    /// Returns an error if the check has been cancelled or has reached a limit.
    pub(super) fn check_limits(&self) -> Result<(), CheckError> {
        self.run.check().map_err(|stop| self.stopped(stop))
    }

    fn stopped(&self, stopped: Stop) -> CheckError {
        CheckError::Stopped { stopped, runs: self.log.len() }
    }

    /// Runs the program on each of `boards` that has not been tried. Stops early at a timeout,
    /// because further timeouts would take long.
    pub(super) fn run_all(&mut self, boards: &[Board]) -> Result<(), CheckError> {
        self.run_until(boards, boards.len(), |run| run.verdict() == Verdict::Timeout)?;
        Ok(())
    }

    /// Runs the program on each of `boards` that has not been tried, in order, until a run
    /// satisfies `is_wanted` or `max_runs` runs have been made. Returns the log index of the wanted
    /// run.
    ///
    /// The runs happen in parallel. Runs that come after the wanted run are killed and never
    /// logged, so the log is the same for any number of threads.
    pub(super) fn run_until(
        &mut self,
        boards: &[Board],
        max_runs: usize,
        is_wanted: impl Fn(&Execution) -> bool + Sync,
    ) -> Result<Option<usize>, CheckError> {
        let new_boards = self.untried(boards, max_runs);
        // The position in `new_boards` of the earliest run that was wanted or could not start.
        let stop_position = AtomicUsize::new(usize::MAX);
        let finished_runs = AtomicUsize::new(self.log.len());
        let run_one = |(position, board)| {
            let is_needless = || stop_position.load(Relaxed) < position;
            if is_needless() || self.is_out_of_time() {
                return Ok(None);
            }
            let result = self.execute(&self.program, board, is_needless);
            let stops_here = match &result {
                Ok(execution) => execution.as_ref().is_some_and(&is_wanted),
                Err(_) => true,
            };
            if stops_here {
                stop_position.fetch_min(position, Relaxed);
            }
            let done = finished_runs.fetch_add(1, Relaxed) + 1;
            self.run.report(|| Progress::new(self.stage, done as u64));
            result
        };
        let results =
            self.run.limits.map(Work::WORTH_STARTING, new_boards.into_iter().enumerate(), run_one);
        for result in results {
            let Some(execution) = result? else { continue };
            let index = self.log.len();
            self.log_index.insert(execution.board.clone(), index);
            self.log.push(execution);
            if is_wanted(&self.log[index]) {
                return Ok(Some(index));
            }
        }
        self.check_limits()?;
        Ok(None)
    }

    /// Returns the first `max_count` distinct boards in `boards` that are not in the log.
    fn untried<'b>(&self, boards: &'b [Board], max_count: usize) -> Vec<&'b Board> {
        let mut untried = Vec::new();
        for board in boards {
            if untried.len() < max_count
                && self.logged(board).is_none()
                && !untried.contains(&board)
            {
                untried.push(board);
            }
        }
        untried
    }

    fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.run.check().is_err()
    }

    /// Runs `program` once on `board`, without logging the run. Returns `None` if the run was
    /// killed because the check was stopped or because `is_needless` returned true.
    pub(super) fn execute(
        &self,
        program: &Program,
        board: &Board,
        is_needless: impl Fn() -> bool,
    ) -> Result<Option<Execution>, CheckError> {
        let expected =
            self.solver.max_tile(board).map_err(|unproven| self.stopped(unproven.stopped))?;
        let output = program
            .run(board, self.timeout, || self.run.check().is_err() || is_needless())
            .map_err(|source| CheckError::Run { program: program.name.clone(), source })?;
        if output.ending == Ending::Cancelled {
            return Ok(None);
        }
        Ok(Some(Execution { board: board.clone(), expected, output }))
    }

    /// Whether the log shows no sign that the program ever reads its standard input.
    pub(super) fn seems_never_to_read(&self) -> bool {
        // Some ways of reading leave no trace on the input file, so the answers are examined too. A
        // program that was right on two boards with different answers has certainly read its input.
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
