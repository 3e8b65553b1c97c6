//! The course of a check: find, shrink, confirm, explain.

use std::time::{Duration, Instant};

use super::diagnosis::Evidence;
use super::models::Model;
use super::program::{Ending, MOST_OUTPUT};
use super::shrink::{effort, is_easy, simpler};
use super::trials::{Trial, Trials};
use super::{Check, CheckError, Failure, Report, Stage, Tried, Verdict, plan};
use crate::board::Board;
use crate::generate::Generator;
use crate::runtime::Stop;
use crate::space::Search;

/// After a wrong answer, this many random boards are still tried as evidence about its cause.
const EVIDENCE_BOARDS: usize = 60;
/// Shrinking starts from this many of the simplest failures, and has this many runs for each.
const SHRINK_STARTS: usize = 3;
const SHRINK_RUNS: usize = 700;

pub(super) fn run(check: &Check) -> Result<Report, CheckError> {
    let mut investigation = Investigation {
        check,
        trials: Trials::new(check),
        random: Generator::new(check.seed),
        tried: Tried::default(),
        verdict: Verdict::Ok,
    };
    let found = investigation.find();
    let runs = investigation.trials.log.len();
    let concluded = found.and_then(|()| investigation.conclude());
    let Investigation { verdict, tried, .. } = investigation;
    let (failure, stopped) = match concluded {
        Ok(failure) => (failure, None),
        Err(CheckError::Stopped { stopped, .. }) if verdict != Verdict::Ok => {
            let simplest =
                investigation.failures().first().map(|&place| &investigation.trials.log[place]);
            (simplest.map(|trial| investigation.describe(trial, false)), Some(stopped))
        }
        Err(error) => return Err(error),
    };
    Ok(Report {
        verdict,
        runs,
        tried,
        shrink_runs: investigation.trials.log.len() - runs,
        stopped,
        failure,
    })
}

struct Investigation<'c> {
    check: &'c Check,
    trials: Trials<'c>,
    random: Generator,
    tried: Tried,
    /// That of the first failure.
    verdict: Verdict,
}

impl Investigation<'_> {
    fn find(&mut self) -> Result<(), CheckError> {
        const BATCH: usize = 200;
        let check = self.check;
        self.try_boards(&check.cases, check.cases.len(), |tried| &mut tried.cases)?;
        let edge_cases = plan::edge_cases(&mut self.random);
        self.try_boards(&edge_cases, self.runs_left(), |tried| &mut tried.edge_cases)?;
        for mirrored in [false, true] {
            if self.runs_left() > 0 && (!mirrored || self.verdict == Verdict::Ok) {
                let boards = self.telling_boards(mirrored);
                self.try_boards(&boards, self.runs_left(), |tried| &mut tried.telling)?;
            }
        }
        while self.runs_left() > 0
            && (self.verdict == Verdict::Ok || self.tried.random < EVIDENCE_BOARDS)
        {
            let evidence_wanted = EVIDENCE_BOARDS.saturating_sub(self.tried.random);
            let count = if evidence_wanted > 0 { evidence_wanted } else { BATCH };
            let boards: Vec<_> =
                (0..count).map(|_| plan::varied(&mut self.random, check.moves)).collect();
            self.try_boards(&boards, self.runs_left(), |tried| &mut tried.random)?;
        }
        Ok(())
    }

    /// Only a wrong number is worth more evidence: nothing else has a cause that can be named.
    fn runs_left(&self) -> usize {
        let last_is_number = self.trials.log.last().is_none_or(is_number);
        if last_is_number {
            self.check.runs - (self.trials.log.len() - self.tried.cases)
        } else {
            0
        }
    }

    fn try_boards(
        &mut self,
        boards: &[Board],
        budget: usize,
        count: fn(&mut Tried) -> &mut usize,
    ) -> Result<(), CheckError> {
        let before = self.trials.log.len();
        let outcome = self.trials.until(boards, budget, |trial| !is_number(trial));
        *count(&mut self.tried) += self.trials.log.len() - before;
        let mut verdicts = self.trials.log[before..].iter().map(Trial::verdict);
        if self.verdict == Verdict::Ok {
            self.verdict = verdicts.find(|&verdict| verdict != Verdict::Ok).unwrap_or(Verdict::Ok);
        }
        outcome.map(drop)
    }

    fn telling_boards(&mut self, mirrored: bool) -> Vec<Board> {
        let jobs: Vec<_> = Model::representatives()
            .map(|model| (model, self.random.below(1 << 30) as u64))
            .collect();
        let (oracle, moves) = (&self.trials.oracle, self.check.moves);
        let telling = |(model, seed)| plan::telling(model, mirrored, seed, moves, oracle);
        oracle.limits.map(jobs.into_iter(), telling).concat()
    }

    /// The places in the log of the failures that are like the first, simplest first.
    fn failures(&self) -> Vec<usize> {
        let log = &self.trials.log;
        let mut places: Vec<_> =
            (0..log.len()).filter(|&place| log[place].verdict() == self.verdict).collect();
        places.sort_by_key(|&place| effort(&log[place].board));
        places
    }

    fn conclude(&mut self) -> Result<Option<Failure>, CheckError> {
        if self.verdict == Verdict::Ok {
            return Ok(None);
        }
        self.trials.stage = Stage::Shrinking;
        // No board is to blame if the program has read none.
        if self.trials.log[self.failures()[0]].output.has_read {
            self.shrink()?;
        }
        let (place, reproduced) = self.confirm()?;
        self.trials.stage = Stage::Explaining;
        self.trials.report_progress(0);
        let (trial, oracle) = (&self.trials.log[place], &self.trials.oracle);
        let (mut failure, evidence) = (
            self.describe(trial, reproduced),
            Evidence::new(&self.trials.log, self.check.moves, oracle),
        );
        failure.hints = evidence.hints(&self.check.program, trial);
        if self.verdict == Verdict::WrongAnswer {
            let suspects = evidence.suspects();
            failure.suspects = suspects.iter().map(|model| model.mistake()).collect();
            failure.explanations = suspects.iter().map(|model| model.explain()).collect();
            if suspects.is_empty() && failure.hints.is_empty() {
                failure.close = evidence.close();
            }
        }
        if oracle.limits.is_cancelled() {
            self.trials.stopped(Stop::Cancelled)
        } else {
            Ok(Some(failure))
        }
    }

    fn shrink(&mut self) -> Result<(), CheckError> {
        const HUNT_RUNS: usize = 300;
        if self.verdict == Verdict::Timeout {
            // Each step costs a whole timeout, and with a slow program so can each try.
            let timeout = self.check.program.timeout;
            let allowed = timeout
                .saturating_mul(20)
                .min(Duration::from_secs(20))
                .max(timeout.saturating_mul(2));
            self.trials.deadline = Instant::now().checked_add(allowed);
            return self.shrink_from(self.failures()[0]);
        }
        for start in self.failures().into_iter().take(SHRINK_STARTS) {
            self.shrink_from(start)?;
        }
        // Removing things from one failure can stall, where a fresh small one would not.
        let limit = self.trials.log.len() + SHRINK_RUNS;
        for side in [3, 4, 4] {
            if is_easy(&self.trials.log[self.failures()[0]].board) || self.trials.log.len() >= limit
            {
                break;
            }
            let boards: Vec<_> =
                (0..HUNT_RUNS).map(|_| plan::small(&mut self.random, side)).collect();
            let verdict = self.verdict;
            if let Some(place) =
                self.trials.until(&boards, HUNT_RUNS, |trial| trial.verdict() == verdict)?
            {
                self.shrink_from(place)?;
            }
        }
        Ok(())
    }

    fn shrink_from(&mut self, mut place: usize) -> Result<(), CheckError> {
        let (limit, verdict) = (self.trials.log.len() + SHRINK_RUNS, self.verdict);
        loop {
            let boards = simpler(&self.trials.log[place].board);
            let budget = limit - self.trials.log.len();
            match self.trials.until(&boards, budget, |trial| trial.verdict() == verdict)? {
                Some(next) => place = next,
                None => return Ok(()),
            }
        }
    }

    /// The simplest failure that happens again, or else the simplest.
    fn confirm(&self) -> Result<(usize, bool), CheckError> {
        const MOST_TRIES: usize = 5;
        let failures = self.failures();
        for &place in failures.iter().take(MOST_TRIES) {
            match self.trials.attempt(&self.trials.log[place].board, || false)? {
                Some(again) if again.verdict() == self.verdict => return Ok((place, true)),
                Some(_) => {}
                None => return self.trials.stopped(Stop::Cancelled),
            }
        }
        Ok((failures[0], false))
    }

    fn describe(&self, trial: &Trial, reproduced: bool) -> Failure {
        const MOST_SHOWN: usize = 200;
        let ending = match trial.output.ending {
            Ending::Exited(status) => (!status.success()).then(|| status.to_string()),
            Ending::Flooded => Some(format!("ended after {} KiB of output", MOST_OUTPUT >> 10)),
            Ending::TimedOut | Ending::Cancelled => {
                Some(format!("still running after {:?}", self.check.program.timeout))
            }
        };
        // A search of its own, since the check's may have been cancelled.
        let solution = Search::new().moves(self.check.moves).solve(&trial.board);
        Failure {
            board: trial.board.clone(),
            expected: trial.expected,
            path: solution.replay.path().clone(),
            actual: trial.output.stdout.chars().take(MOST_SHOWN).collect(),
            stderr: trial.output.stderr.clone(),
            ending,
            reproduced,
            suspects: Vec::new(),
            explanations: Vec::new(),
            close: Vec::new(),
            hints: Vec::new(),
            never_read: !trial.output.has_read,
        }
    }
}

/// Whether the program ended normally with a number, right or wrong.
fn is_number(trial: &Trial) -> bool {
    matches!(trial.output.ending, Ending::Exited(status) if status.success())
        && trial.output.stdout.parse::<i64>().is_ok()
}
