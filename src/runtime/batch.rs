//! Answering many boards, in order.
//!
//! A large board gets all the threads. Small ones are shared among them instead: each is tried
//! within a small amount of work, and one that needs more is answered again on its own.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::budget::Trial;
use super::limits::Limits;
use super::progress::{Progress, Stage};
use super::run::Run;
use super::stop::Stop;
use super::system::Work;

/// The states that a trial has the work for fit this.
const TRIAL_MEMORY: u64 = 4 << 20;
/// A round's results wait in memory. One that fitted a trial takes up to so many bytes.
const RESULT_BYTES: u64 = 256 << 10;
/// Enough that waking the threads for a round costs little, even if each board takes a microsecond.
const LONGEST_ROUND: u64 = 1024;
/// A trial then adds at most a sixteenth to the time of the boards between.
const LONGEST_BACK_OFF: usize = 15;

/// What a batch's time limit is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeFor {
    /// All of the boards together.
    #[default]
    Batch,
    /// Each board afresh, so that a hard one does not hold up the rest.
    EachBoard,
}

struct Batch<R, F> {
    run: Run,
    /// Gives the result for an index, within the limits.
    answer: F,
    left: Range<usize>,
    /// What came of trying the next boards: a result, unless the board needs more.
    tried: VecDeque<Option<R>>,
    round: usize,
    /// How many boards get all the threads without a trial, and how many will after the next one fails.
    untried: usize,
    back_off: usize,
    /// What a board of the last round took.
    work_each: u64,
}

impl Limits {
    /// The results of `answer` for each index up to `count`. They end with an error if the time
    /// runs out or the work is cancelled between two of them.
    pub(crate) fn batch<R: Send, F: Fn(Limits, usize) -> R + Sync>(
        &self,
        count: usize,
        time_for: TimeFor,
        answer: F,
    ) -> impl Iterator<Item = Result<R, Stop>> + use<R, F> {
        let time = self.time.filter(|_| time_for == TimeFor::Batch);
        let run = Run::start(&Self { time, ..self.clone() });
        let each = self.time;
        let answer = move |limits: Limits, index| {
            let time = if time_for == TimeFor::EachBoard { each } else { limits.time };
            answer(Limits { time, ..limits }, index)
        };
        Batch {
            run,
            answer,
            left: 0..count,
            tried: VecDeque::new(),
            round: 0,
            untried: 0,
            back_off: 0,
            work_each: 0,
        }
    }
}

impl<R: Send, F: Fn(Limits, usize) -> R + Sync> Iterator for Batch<R, F> {
    type Item = Result<R, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.tried.is_empty() && self.untried > 0 {
            self.untried -= 1;
        } else if self.tried.is_empty() && self.left.len() > 1 && self.run.check().is_ok() {
            self.try_round();
        }
        let index = self.left.next()?;
        if let Some(result) = self.tried.pop_front().flatten() {
            return Some(Ok(result));
        }
        // The first board is answered in any case, so that there is a finished part to show.
        if let Some(stop) = self.run.check().err().filter(|_| index > 0) {
            self.left = 0..0;
            return Some(Err(stop));
        }
        Some(Ok((self.answer)(self.run.limits_left(), index)))
    }
}

impl<R: Send, F: Fn(Limits, usize) -> R + Sync> Batch<R, F> {
    /// Tries four times as many boards as last time, or two after one that needed more.
    fn try_round(&mut self) {
        let limits = &self.run.limits;
        let memory = limits.memory.unwrap_or(u64::MAX);
        let longest = (memory / RESULT_BYTES).clamp(1, LONGEST_ROUND) as usize;
        self.round = (4 * self.round).max(2).min(longest).min(self.left.len());
        self.run.report(|| Progress::of(Stage::Answering, self.left.start, self.left.end));

        let is_over = AtomicBool::new(false);
        let spent = AtomicU64::new(0);
        // Limits of its own keep each thread's bookkeeping off the others' cache lines.
        let own_limits = || {
            let memory = Some(TRIAL_MEMORY.min(memory / (2 * limits.thread_count()) as u64));
            let mut own = Limits { memory, cancel: limits.cancel.clone(), ..Limits::default() };
            own = own.threads(1);
            own.time = self.run.limits_left().time;
            (own, Arc::new(Trial::default()))
        };
        let attempt = |(limits, trial): &mut (Limits, Arc<Trial>), index| {
            if is_over.load(Relaxed) {
                return None;
            }
            let result =
                (self.answer)(Limits { trial: Some(trial.clone()), ..limits.clone() }, index);
            let Some(work) = trial.finish() else {
                is_over.store(true, Relaxed);
                return None;
            };
            spent.fetch_add(work.0, Relaxed);
            Some(result)
        };
        let indices = self.left.start..self.left.start + self.round;
        let work = Work(self.work_each * self.left.len() as u64);
        self.tried = limits.map_with(work, indices, own_limits, attempt).into();
        self.work_each = spent.into_inner() / self.round as u64;
        // Trials are wasted on a run of large boards, so they get rarer.
        let is_wasted = self.tried[0].is_none();
        self.back_off = if is_wasted { (2 * self.back_off + 1).min(LONGEST_BACK_OFF) } else { 0 };
        self.untried = self.back_off;
        if is_over.into_inner() {
            self.round = 0;
            let last_result = self.tried.iter().rposition(Option::is_some);
            self.tried.truncate(last_result.map_or(1, |last| last + 2));
        }
    }
}
