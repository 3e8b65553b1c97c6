//! The course of a check: build, find, shrink, confirm, explain.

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

impl Check {
    /// Runs the check. For a program that always behaves the same, so does this.
    ///
    /// # Errors
    /// If the settings are impossible, the program cannot be built or run, or the check is stopped
    /// before it has found anything.
    pub fn run(&self) -> Result<Report, CheckError> {
        /// A program that is too slow for the judge should still be heard out.
        const GRACE: Duration = Duration::from_secs(4);
        if self.moves > Self::MAX_MOVES {
            return Err(CheckError::TooManyMoves);
        }
        if let Some(index) = self.cases.iter().position(|case| !obeys_judge(case)) {
            return Err(CheckError::UnfairCase(index));
        }
        let run = Run::start(&self.limits);
        let (mut program, source) = self.prepare(&run)?;
        program.args.extend(self.args.iter().cloned());
        child::raise_stack_limit();

        let runs = self.runs.unwrap_or(program.platform.default_runs());
        let timeout = self.timeout.unwrap_or(program.platform.time_limit() + GRACE);
        let mut planner = Planner::new(self.seed, self.moves, &run);
        let mut runner = Runner::new(program, timeout, self.moves, run);
        let tried = find::find_failure(&mut runner, &mut planner, &self.cases, runs)?;
        let verdict = runner.log.last().map_or(Verdict::Ok, Execution::verdict);
        Investigation { runner, planner, source, verdict, hints: Vec::new() }.report(tried)
    }

    fn prepare(&self, run: &Run) -> Result<(Program, Option<SourceFile>), CheckError> {
        match &self.submission {
            Submission::Program(name) => {
                let platform = Platform::of_program(Path::new(name));
                Ok((
                    Program {
                        name: name.clone(),
                        args: Vec::new(),
                        platform,
                        scratch_folder: None,
                    },
                    None,
                ))
            }
            Submission::Source(path) => {
                let built =
                    SourceFile::build(path, run).map(|(source, program)| (program, Some(source)));
                run.check().map_err(|stopped| CheckError::Stopped { stopped, runs: 0 })?;
                built.map_err(|error| CheckError::Build {
                    path: path.clone(),
                    why: error.to_string(),
                })
            }
        }
    }
}

struct Investigation {
    runner: Runner,
    planner: Planner,
    source: Option<SourceFile>,
    /// That of the first failure.
    verdict: Verdict,
    hints: Vec<Hint>,
}

impl Investigation {
    fn report(mut self, tried: Tried) -> Result<Report, CheckError> {
        let runs = self.runner.log.len();
        let (failure, stopped) =
            match (self.verdict != Verdict::Ok).then(|| self.explain()).transpose() {
                Ok(failure) => (failure, None),
                Err(CheckError::Stopped { stopped, .. }) => {
                    (Some(self.describe(self.failures()[0], false)), Some(stopped))
                }
                Err(error) => return Err(error),
            };
        self.hints.extend(hints::judge_objections(&self.runner, self.source.as_ref()));
        Ok(Report {
            verdict: self.verdict,
            runs,
            tried,
            shrink_runs: self.runner.log.len() - runs,
            moves: self.runner.moves,
            hints: self.hints,
            usage: self.runner.usage(),
            stopped,
            failure,
        })
    }

    /// The places in the log of the failures that are like the first, simplest first.
    fn failures(&self) -> Vec<usize> {
        let log = &self.runner.log;
        let mut indices: Vec<_> =
            (0..log.len()).filter(|&index| log[index].verdict() == self.verdict).collect();
        indices.sort_by_key(|&index| tracing_effort(&log[index].board));
        indices
    }

    fn explain(&mut self) -> Result<Failure, CheckError> {
        let first = self.failures()[0];
        self.runner.stage = Stage::Shrinking;
        self.hints = Vec::from_iter(hints::explain_failure(
            &mut self.runner,
            &mut self.planner,
            first,
            self.source.as_ref(),
        )?);
        // No board is to blame if the set-up is.
        let is_board_to_blame = self.hints.is_empty();
        let has_rules_to_name = is_board_to_blame && self.runner.log[first].number().is_some();
        let mut diagnosis = None;
        if has_rules_to_name {
            diagnosis.insert(Diagnosis::new()).update(&mut self.runner, &mut self.planner)?;
        }
        if is_board_to_blame {
            self.shrink()?;
        }
        let (index, reproduced) = self.confirm()?;
        let mut failure = self.describe(index, reproduced);

        self.runner.stage = Stage::Explaining;
        self.runner.run.report(|| Progress::new(Stage::Explaining, self.runner.log.len() as u64));
        if self.verdict == Verdict::WrongAnswer {
            failure.clues = clues::gather(&mut self.runner, &failure.board, &failure.path)?;
            failure.trace = clues::moves_to_compare(&failure, self.runner.moves);
        }
        if let Some(mut diagnosis) = diagnosis {
            // The runs for shrinking and for clues may have ruled out a suspect.
            diagnosis.update(&mut self.runner, &mut self.planner)?;
            failure.explanations =
                diagnosis.suspects().iter().filter_map(|bug| bug.explain()).collect();
            failure.suspects = failure.explanations.iter().map(|found| found.mistake).collect();
        }
        if self.hints.is_empty() && failure.suspects.is_empty() && failure.source_line.is_none() {
            self.debug(&mut failure)?;
        }
        self.runner.check_limits()?;
        Ok(failure)
    }

    /// Runs a debugging version of the program on the failing board. If that version crashes, adds
    /// the faulty source line to `failure`.
    fn debug(&self, failure: &mut Failure) -> Result<(), CheckError> {
        if let Some(source) = &self.source
            && let Some(program) = source.build_for_debugging(self.verdict, &self.runner.run)
            && let Some(execution) = self.runner.execute(&program, &failure.board, || false)?
            && execution.verdict() == Verdict::Crash
        {
            let stderr = &execution.output.stderr;
            let is_stack_overflow = stack_trace::is_stack_overflow(stderr);
            // Among the errors that the debugging version finds, only endless recursion is sure to
            // explain a timeout.
            if is_stack_overflow || self.verdict != Verdict::Timeout {
                failure.source_line = source.line_to_blame(stderr);
                failure.stack_overflow |= is_stack_overflow;
            }
        }
        Ok(())
    }

    fn shrink(&mut self) -> Result<(), CheckError> {
        /// A timeout is shrunk for so long, or for so many timeouts if that is less.
        const MOST_WAIT: Duration = Duration::from_secs(20);
        const MOST_TIMEOUTS: u32 = 20;
        let runs = self.runner.program.platform.default_runs();
        if self.verdict == Verdict::Timeout {
            let timeout = self.runner.timeout;
            let allowed =
                timeout.saturating_mul(MOST_TIMEOUTS).min(MOST_WAIT).max(timeout.saturating_mul(2));
            self.runner.deadline = Instant::now().checked_add(allowed);
            return self.shrink_from(self.failures()[0], runs);
        }
        self.shrink_from(self.failures()[0], runs)?;
        // Removing things from one failure can stall, where a fresh small one would not.
        for side in [3, 4, 4] {
            if is_easy_to_trace(&self.runner.log[self.failures()[0]].board) {
                break;
            }
            let boards: Vec<_> =
                (0..runs / 3).map(|_| self.planner.mergeable_board(side)).collect();
            let verdict = self.verdict;
            if let Some(index) = self
                .runner
                .run_until(&boards, boards.len(), |execution| execution.verdict() == verdict)?
            {
                self.shrink_from(index, runs)?;
            }
        }
        Ok(())
    }

    /// Steps to simpler failures within so many `runs`. Once the board is easy to trace, little more
    /// is gained, so a tenth as many are spent.
    fn shrink_from(&mut self, mut index: usize, runs: usize) -> Result<(), CheckError> {
        let verdict = self.verdict;
        let mut limit = self.runner.log.len() + runs;
        loop {
            let board = &self.runner.log[index].board;
            if is_easy_to_trace(board) {
                limit = limit.min(self.runner.log.len() + runs / 10);
            }
            let budget = limit - self.runner.log.len();
            match self.runner.run_until(&simpler_boards(board), budget, |execution| {
                execution.verdict() == verdict
            })? {
                Some(next) => index = next,
                None => return Ok(()),
            }
        }
    }

    /// The simplest failure that happens again, or else the simplest.
    fn confirm(&self) -> Result<(usize, bool), CheckError> {
        /// A program that has failed at random is unlikely to do so again.
        const MOST_TRIES: usize = 5;
        let failures = self.failures();
        for &index in failures.iter().take(MOST_TRIES) {
            let again =
                self.runner
                    .execute(&self.runner.program, &self.runner.log[index].board, || false)?;
            self.runner.check_limits()?;
            if again.is_some_and(|again| again.verdict() == self.verdict) {
                return Ok((index, true));
            }
        }
        Ok((failures[0], false))
    }

    fn describe(&self, index: usize, reproduced: bool) -> Failure {
        /// The characters of each stream that fill a few lines of a report.
        const MOST_STDOUT: usize = 200;
        const MOST_STDERR: usize = 2000;
        let execution = &self.runner.log[index];
        let output = &execution.output;
        let ending = match output.ending {
            Ending::Exited(status) => (!status.success()).then(|| status.to_string()),
            Ending::TooMuchOutput => {
                Some(format!("ended after {} KiB of output", MAX_STDOUT_BYTES >> 10))
            }
            Ending::TimedOut | Ending::Cancelled => {
                Some(format!("still running after {:?}", self.runner.timeout))
            }
        };
        // A search of its own, since the check's may have been cancelled.
        let path =
            Search::new().moves(self.runner.moves).solve(&execution.board).replay.path().clone();
        let miss = clues::classify_wrong_number(execution);
        let source = self.source.as_ref();
        let stderr = source
            .map_or(output.stderr.clone(), |source| source.with_original_path(&output.stderr));
        Failure {
            board: execution.board.clone(),
            expected: execution.expected,
            trace: path.clone(),
            path,
            actual: output.stdout.chars().take(MOST_STDOUT).collect(),
            stderr: stderr
                .chars()
                .skip(stderr.chars().count().saturating_sub(MOST_STDERR))
                .collect(),
            ending,
            reproduced,
            suspects: Vec::new(),
            explanations: Vec::new(),
            clues: Vec::new(),
            miss,
            source_line: source
                .filter(|_| self.verdict == Verdict::Crash)
                .and_then(|source| source.line_to_blame(&output.stderr)),
            stack_overflow: self.verdict == Verdict::Crash
                && stack_trace::is_stack_overflow(&output.stderr),
            never_read: self.runner.seems_never_to_read(),
        }
    }
}
