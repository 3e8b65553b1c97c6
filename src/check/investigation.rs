//! The steps of a check: build the program, find a failure, shrink it, repeat it and explain it.

use std::path::Path;
use std::time::Duration;

use super::build::SourceFile;
use super::diagnosis::Diagnosis;
use super::error::CheckError;
use super::language::Platform;
use super::plan::Planner;
use super::program::{Ending, MAX_STDOUT_BYTES, Program};
use super::report::{Failure, Hint, Report, Tried, Verdict};
use super::runner::{Execution, Runner};
use super::settings::{Check, Submission};
use super::shrink::{is_easy_to_trace, simpler_boards, tracing_effort};
use super::{child, clues, find, hints, stack_trace};
use crate::generate::obeys_judge;
use crate::runtime::{Instant, Progress, Run, Stage};
use crate::space::Search;

/// How far the default timeout exceeds the judge's time limit. The extra time lets a slow program
/// finish, so that the check can still say whether its answers are right.
const EXTRA_TIME: Duration = Duration::from_secs(4);

impl Check {
    /// Runs the check. If the program is deterministic, the same settings give the same report,
    /// except for the measured time and memory.
    ///
    /// # Errors
    /// Fails if the settings are invalid, if the program cannot be built or started, or if the
    /// check is stopped before it has found a failure.
    pub fn run(&self) -> Result<Report, CheckError> {
        if self.moves > Self::MAX_MOVES {
            return Err(CheckError::TooManyMoves);
        }
        if let Some(index) = self.cases.iter().position(|case| !obeys_judge(case)) {
            return Err(CheckError::UnfairCase(index));
        }
        let run = Run::start(&self.limits);
        let (mut program, source) = self.prepare_program(&run)?;
        program.args.extend(self.args.iter().cloned());
        child::raise_stack_limit();

        let runs = self.runs.unwrap_or(program.platform.default_runs());
        let timeout = self.timeout.unwrap_or(program.platform.time_limit() + EXTRA_TIME);
        let mut planner = Planner::new(self.seed, self.moves, &run);
        let mut runner = Runner::new(program, timeout, self.moves, run);
        let tried = find::find_failure(&mut runner, &mut planner, &self.cases, runs)?;
        let verdict = runner.log.last().map_or(Verdict::Ok, Execution::verdict);
        Investigation { runner, planner, source, verdict, hint: None }.report(tried)
    }

    /// Returns the program to run. If the check is of a source file, builds that file first.
    fn prepare_program(&self, run: &Run) -> Result<(Program, Option<SourceFile>), CheckError> {
        match &self.submission {
            Submission::Program(name) => {
                let platform = Platform::of_program(Path::new(name));
                let name = name.clone();
                Ok((Program { name, args: Vec::new(), platform, scratch_folder: None }, None))
            }
            Submission::Source(path) => {
                let built = SourceFile::build(path, run);
                run.check().map_err(|stopped| CheckError::Stopped { stopped, runs: 0 })?;
                match built {
                    Ok((source, program)) => Ok((program, Some(source))),
                    Err(error) => {
                        Err(CheckError::Build { path: path.clone(), why: error.to_string() })
                    }
                }
            }
        }
    }
}

/// The state of a check after the search for a first failure has ended.
struct Investigation {
    runner: Runner,
    planner: Planner,
    /// The source file, unless the user gave a command to run.
    source: Option<SourceFile>,
    /// The verdict of the first failure, or `Ok` if every answer was right.
    verdict: Verdict,
    /// The hint that fully explains the failure, once one has been found.
    hint: Option<Hint>,
}

impl Investigation {
    fn report(mut self, tried: Tried) -> Result<Report, CheckError> {
        let runs = self.runner.log.len();
        let mut failure = None;
        let mut stopped = None;
        if self.verdict != Verdict::Ok {
            failure = Some(match self.explain() {
                Ok(explained) => explained,
                // A stopped check still reports the simplest failure that it has found so far.
                Err(CheckError::Stopped { stopped: reason, .. }) => {
                    stopped = Some(reason);
                    self.describe(self.simplest_failure(), false)
                }
                Err(error) => return Err(error),
            });
        }
        let mut hints = Vec::from_iter(self.hint);
        hints.extend(hints::judge_objections(&self.runner, self.source.as_ref()));
        Ok(Report {
            verdict: self.verdict,
            runs,
            tried,
            shrink_runs: self.runner.log.len() - runs,
            moves: self.runner.moves,
            hints,
            usage: self.runner.usage(),
            stopped,
            failure,
        })
    }

    /// Returns the log indices of the runs that have the same verdict as the first failure. The
    /// simplest board comes first.
    fn failures(&self) -> Vec<usize> {
        let log = &self.runner.log;
        let mut indices: Vec<_> =
            (0..log.len()).filter(|&index| log[index].verdict() == self.verdict).collect();
        indices.sort_by_key(|&index| tracing_effort(&log[index].board));
        indices
    }

    /// Returns the log index of the failing run that has the simplest board.
    fn simplest_failure(&self) -> usize {
        self.failures()[0]
    }

    /// Shrinks the failure to a small board, and looks for its cause.
    fn explain(&mut self) -> Result<Failure, CheckError> {
        let first = self.simplest_failure();
        self.runner.stage = Stage::Shrinking;
        let source = self.source.as_ref();
        self.hint = hints::explain_failure(&mut self.runner, &mut self.planner, first, source)?;

        // If a hint explains the failure, a smaller board would tell the user nothing more.
        let mut diagnosis = None;
        if self.hint.is_none() {
            // The diagnosis runs before shrinking, because its test boards are small and so make
            // good starting points.
            if self.runner.log[first].number().is_some() {
                diagnosis.insert(Diagnosis::new()).update(&mut self.runner, &mut self.planner)?;
            }
            self.shrink()?;
        }
        let (index, reproduced) = self.reproduce()?;
        let mut failure = self.describe(index, reproduced);

        self.runner.stage = Stage::Explaining;
        self.runner.run.report(|| Progress::new(Stage::Explaining, self.runner.log.len() as u64));
        if self.verdict == Verdict::WrongAnswer {
            failure.clues = clues::gather(&mut self.runner, &failure.board, &failure.path)?;
            failure.trace = clues::moves_to_compare(&failure, self.runner.moves);
        }
        if let Some(mut diagnosis) = diagnosis {
            // The program has run on more boards since the diagnosis, so check that the suspected bugs
            // still agree with all its answers.
            diagnosis.update(&mut self.runner, &mut self.planner)?;
            failure.explanations =
                diagnosis.suspects().iter().filter_map(|bug| bug.explain()).collect();
            failure.suspects = failure.explanations.iter().map(|found| found.mistake).collect();
        }
        if self.hint.is_none() && failure.suspects.is_empty() && failure.source_line.is_none() {
            self.debug(&mut failure)?;
        }
        self.runner.check_limits()?;
        Ok(failure)
    }

    /// Runs a debugging version of the program on the failing board. If that version crashes, adds
    /// the faulty source line to `failure`.
    fn debug(&mut self, failure: &mut Failure) -> Result<(), CheckError> {
        /// The factor by which the timeout grows for the debugging version, which runs several times
        /// slower. A program that timed out gets no extra time, because it may never end.
        const SLOWDOWN: u32 = 6;
        if self.verdict != Verdict::Timeout {
            self.runner.timeout = self.runner.timeout.saturating_mul(SLOWDOWN);
        }
        if let Some(source) = &self.source
            && let Some(program) = source.build_for_debugging(self.verdict, &self.runner.run)
            && let Some(execution) = self.runner.execute(&program, &failure.board, || false)?
            && execution.verdict() == Verdict::Crash
        {
            let stderr = &execution.output.stderr;
            let is_stack_overflow = stack_trace::is_stack_overflow(stderr);
            // If the program timed out, report the crash only if it is a stack overflow, which means
            // endless recursion. Any other error that the debugging build finds may have nothing to do
            // with the timeout.
            if is_stack_overflow || self.verdict != Verdict::Timeout {
                failure.source_line = source.line_to_blame(stderr);
                failure.stack_overflow |= is_stack_overflow;
            }
        }
        Ok(())
    }

    /// Looks for simpler boards on which the program fails in the same way.
    fn shrink(&mut self) -> Result<(), CheckError> {
        let max_runs = self.runner.program.platform.default_runs();
        if self.verdict == Verdict::Timeout {
            let allowed = time_for_shrinking(self.runner.timeout);
            self.runner.deadline = Instant::now().checked_add(allowed);
            return self.shrink_from(self.simplest_failure(), max_runs);
        }
        self.shrink_from(self.simplest_failure(), max_runs)?;
        // Shrinking can get stuck on a large board. In that case, look for a new failure among
        // small random boards, and shrink that failure.
        for side in [3, 4, 4] {
            if is_easy_to_trace(&self.runner.log[self.simplest_failure()].board) {
                break;
            }
            let boards: Vec<_> =
                (0..max_runs / 3).map(|_| self.planner.mergeable_board(side)).collect();
            let fails_alike = |run: &Execution| run.verdict() == self.verdict;
            if let Some(index) = self.runner.run_until(&boards, boards.len(), fails_alike)? {
                self.shrink_from(index, max_runs)?;
            }
        }
        Ok(())
    }

    /// Starts at the failure at `index` of the log, and repeatedly steps to a simpler board that
    /// also fails. Makes at most `max_runs` runs. Once the board is easy to trace by hand, more
    /// shrinking gains little, so only a tenth of `max_runs` further runs are allowed.
    fn shrink_from(&mut self, mut index: usize, max_runs: usize) -> Result<(), CheckError> {
        let mut max_log_length = self.runner.log.len() + max_runs;
        loop {
            let board = &self.runner.log[index].board;
            if is_easy_to_trace(board) {
                max_log_length = max_log_length.min(self.runner.log.len() + max_runs / 10);
            }
            let runs_left = max_log_length - self.runner.log.len();
            let fails_alike = |run: &Execution| run.verdict() == self.verdict;
            match self.runner.run_until(&simpler_boards(board), runs_left, fails_alike)? {
                Some(simpler) => index = simpler,
                None => return Ok(()),
            }
        }
    }

    /// Runs the simplest failing boards again, until one fails a second time. Returns that board's
    /// log index and `true`. If none fails again, returns the simplest failure and `false`.
    fn reproduce(&self) -> Result<(usize, bool), CheckError> {
        /// The number of failing boards to run again. If five do not fail again, the program
        /// probably fails at random.
        const MAX_BOARDS: usize = 5;
        for index in self.failures().into_iter().take(MAX_BOARDS) {
            let board = &self.runner.log[index].board;
            let again = self.runner.execute(&self.runner.program, board, || false)?;
            self.runner.check_limits()?;
            if again.is_some_and(|again| again.verdict() == self.verdict) {
                return Ok((index, true));
            }
        }
        Ok((self.simplest_failure(), false))
    }

    /// Describes the failing run at `index` of the log. The clues and the suspects are left empty.
    fn describe(&self, index: usize, reproduced: bool) -> Failure {
        /// The number of characters that the report keeps from the start of standard output.
        const STDOUT_CHARS: usize = 200;
        /// The number of characters that the report keeps from the end of standard error.
        const STDERR_CHARS: usize = 2000;
        let execution = &self.runner.log[index];
        let output = &execution.output;
        // The runner's solver may have been cancelled, so a new search finds the optimal path.
        let solution = Search::new().moves(self.runner.moves).solve(&execution.board);
        let stderr = match &self.source {
            Some(source) => source.with_original_path(&output.stderr),
            None => output.stderr.clone(),
        };
        let has_crashed = self.verdict == Verdict::Crash;
        let source_line = match &self.source {
            Some(source) if has_crashed => source.line_to_blame(&output.stderr),
            _ => None,
        };
        Failure {
            board: execution.board.clone(),
            expected: execution.expected,
            path: solution.replay.path().clone(),
            trace: solution.replay.path().clone(),
            actual: output.stdout.chars().take(STDOUT_CHARS).collect(),
            stderr: stderr
                .chars()
                .skip(stderr.chars().count().saturating_sub(STDERR_CHARS))
                .collect(),
            ending: self.describe_ending(output.ending),
            reproduced,
            suspects: Vec::new(),
            explanations: Vec::new(),
            clues: Vec::new(),
            miss: clues::classify_wrong_number(execution),
            source_line,
            stack_overflow: has_crashed && stack_trace::is_stack_overflow(&output.stderr),
            never_read: self.runner.seems_never_to_read(),
        }
    }

    /// Says how a run ended. Returns `None` if the program exited with status 0.
    fn describe_ending(&self, ending: Ending) -> Option<String> {
        match ending {
            Ending::Exited(status) if status.success() => None,
            Ending::Exited(status) => Some(status.to_string()),
            Ending::TooMuchOutput => {
                Some(format!("killed after printing {} KiB of output", MAX_STDOUT_BYTES >> 10))
            }
            Ending::TimedOut | Ending::Cancelled => {
                Some(format!("still running after {:?}", self.runner.timeout))
            }
        }
    }
}

/// Returns how long to look for a smaller board that also times out. Each such board costs a whole
/// `timeout`. The result is 20 times `timeout` or 20 seconds, whichever is less, but never less than
/// twice `timeout`.
fn time_for_shrinking(timeout: Duration) -> Duration {
    timeout.saturating_mul(20).min(Duration::from_secs(20)).max(timeout.saturating_mul(2))
}
