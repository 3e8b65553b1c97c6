//! Answering each board of an input, in order.
//!
//! A large board gets all the threads. Small ones are shared among them instead: each is tried
//! within a small limit, and one that does not fit is answered again on its own.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use slidegraph::input::Entry;
use slidegraph::{Limits, Stop};

use crate::outcome::{Outcome, Status};
use crate::session::Session;
use crate::terminal::{Text, grouped, message, write_heading};

const TRIAL_TIME: Duration = Duration::from_millis(20);
const TRIAL_MEMORY: u64 = 4 << 20;
/// A round has at most so many boards, and about so much output.
const ROUND_BOARDS: usize = 2048;
const ROUND_BYTES: usize = 1 << 20;

/// How the search of one board went.
#[derive(Default)]
pub struct Finding {
    pub stopped: Option<Stop>,
    /// Whether the answer to what was asked is no.
    pub negative: bool,
    /// For standard error.
    pub notes: Vec<String>,
}

impl From<Option<Stop>> for Finding {
    fn from(stopped: Option<Stop>) -> Self {
        Self { stopped, ..Self::default() }
    }
}

/// One board to answer.
pub struct Task<'e> {
    /// Its place in the input, from 1.
    pub number: usize,
    pub entry: &'e Entry,
    pub limits: Limits,
}

pub struct Batch<'a> {
    pub session: &'a Session,
    pub entries: &'a [Entry],
    /// Whether the results of several boards are told apart by headings.
    pub headings: bool,
    /// Whether each board has the limits afresh, so that one which reaches them stops no other.
    pub limits_each: bool,
    /// Whether the boards may be answered at the same time.
    pub together: bool,
    /// How to ask for less.
    pub less: &'a str,
}

impl<'a> Batch<'a> {
    pub fn new(session: &'a Session, entries: &'a [Entry], headings: bool) -> Self {
        Self { session, entries, headings, limits_each: false, together: true, less: "lower -k" }
    }

    /// Has `answer` search each board and write its result.
    pub fn run(&self, answer: impl Fn(Task, &mut Text) -> Outcome<Finding> + Sync) -> Outcome {
        let (session, blank, mut status) = (self.session, Text::new(), Status::Done);
        let answer = |index: usize, limits| {
            let mut text = blank.clone();
            if self.headings {
                write_heading(&mut text, self.entries, index)?;
            }
            let finding =
                answer(Task { number: index + 1, entry: &self.entries[index], limits }, &mut text)?;
            Ok((finding, text))
        };
        let (mut out, mut next, mut round) = (blank.clone(), 0, 1);
        while next < self.entries.len() {
            let (indices, started) = (next..self.entries.len().min(next + round), Instant::now());
            let mut bytes = 0;
            for (index, tried) in indices.clone().zip(self.try_together(indices.clone(), &answer)) {
                let is_tried = tried.is_some();
                let limits = || {
                    if self.limits_each { session.fresh_limits.clone() } else { session.limits() }
                };
                // The answers before an error still stand.
                let (finding, text) =
                    tried.map_or_else(|| answer(index, limits()), Ok).inspect_err(|_| {
                        session.status_line.clear();
                        let _ = out.print();
                    })?;
                bytes += text.bytes().len();
                out.write_all(text.bytes())?;
                status = status.max(if finding.negative { Status::No } else { Status::Done });
                let (left, stopped) = (self.entries.len() - index - 1, finding.stopped);
                if !self.report(finding, index, &mut out)? {
                    return Ok(stopped.map_or(Status::Done, Status::from));
                }
                status = status.max(stopped.map_or(Status::Done, Status::from));
                // Some boards are answered without a search, which would then never look at its limits.
                if let Some(stop) = self
                    .stop_between_boards()
                    .filter(|_| left > 0 && (!is_tried || index + 1 == indices.end))
                {
                    self.report(Some(stop).into(), index, &mut out)?;
                    return Ok(stop.into());
                }
            }
            let were_small = started.elapsed() < TRIAL_TIME / 2 * indices.len() as u32;
            round = if were_small && self.together {
                (4 * round).min(ROUND_BOARDS).min(1 + ROUND_BYTES * indices.len() / (bytes + 1))
            } else {
                1
            };
            next = indices.end;
            if next < self.entries.len() {
                let progress = || {
                    format!(
                        "board {} of {}",
                        grouped(next as u64),
                        grouped(self.entries.len() as u64)
                    )
                };
                session.status_line.show(progress);
            }
        }
        session.status_line.clear();
        out.print()?;
        Ok(status)
    }

    /// The answers that fit the small limit. The first that does not ends the trial.
    fn try_together(
        &self,
        indices: std::ops::Range<usize>,
        answer: &(impl Fn(usize, Limits) -> Outcome<(Finding, Text)> + Sync),
    ) -> Vec<Option<(Finding, Text)>> {
        const BOARDS_PER_JOB: usize = 8;
        let (session, is_over) = (self.session, AtomicBool::new(indices.len() == 1));
        let has_room = session.resources.memory.is_none_or(|memory| memory > 8 * TRIAL_MEMORY);
        let time = session.resources.time_limit.map_or(TRIAL_TIME, |limit| limit.min(TRIAL_TIME));
        let attempt = |index, limits: &Limits| {
            let may_try =
                has_room && !is_over.load(Relaxed) && self.stop_between_boards().is_none();
            let tried = may_try.then(|| answer(index, limits.clone()).ok()).flatten();
            let tried = tried.filter(|(finding, _)| finding.stopped.is_none());
            if tried.is_none() {
                is_over.store(true, Relaxed);
            }
            tried
        };
        let per_job = BOARDS_PER_JOB.min(indices.len().div_ceil(64));
        let done = session.fresh_limits.map(indices.clone().step_by(per_job), |first| {
            // Limits of its own keep each thread's bookkeeping off the others' cache lines.
            let limits = Limits::new().threads(1).memory(TRIAL_MEMORY).time_limit(time);
            (first..indices.end.min(first + per_job))
                .map(|index| attempt(index, &limits))
                .collect::<Vec<_>>()
        });
        done.into_iter().flatten().collect()
    }

    /// Prints what is due of `out`, and then what has to be said of a board. Says whether to go on.
    fn report(&self, finding: Finding, index: usize, out: &mut Text) -> Outcome<bool> {
        let has_message = finding.stopped.is_some() || !finding.notes.is_empty();
        if has_message || out.is_due() {
            self.session.status_line.clear();
            out.print()?;
        }
        finding.notes.iter().for_each(message::note);
        let Some(stop) = finding.stopped else { return Ok(true) };
        let goes_on = self.limits_each && stop != Stop::Cancelled;
        let which = match self.entries.len() - index - 1 {
            _ if goes_on => format!(" on board {}", index + 1),
            0 => String::new(),
            left => format!(" (boards not searched: {left})"),
        };
        message::incomplete(format!("{stop}{which}; {}", self.session.remedy(stop, self.less)));
        Ok(goes_on)
    }

    fn stop_between_boards(&self) -> Option<Stop> {
        let is_late = !self.limits_each && self.session.is_late();
        self.session
            .interrupt
            .is_raised()
            .then_some(Stop::Cancelled)
            .or(is_late.then_some(Stop::Time))
    }
}
