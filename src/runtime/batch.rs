//! Answers a batch, which is a list of many input boards, and returns the results in order.
//!
//! The caller estimates the largest number of states that each board can have. A *large* board is
//! answered alone, with all the threads and all the memory. Consecutive *small* boards are answered
//! together in a *round*, in which each thread takes one board at a time. Every board is answered
//! at most once.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use super::limits::Limits;
use super::progress::{Progress, Stage};
use super::run::Run;
use super::stop::Stop;
use super::system::Work;

/// A board whose estimate has more states than this is large. The layers of a large board are big
/// enough to keep all the threads busy.
const MOST_STATES_OF_SMALL_BOARD: u64 = 1 << 23;
/// The estimates of the boards in one round add up to at most this many states. No result appears
/// until its round ends, and this limit keeps the wait to a few seconds at worst.
const MOST_STATES_OF_ROUND: u64 = 1 << 27;
/// A board joins a round only if one thread's share of the memory has this many bytes for each of the
/// board's estimated states. Counting states takes 50 to 100 bytes a state, and few boards come near
/// their estimate.
const BYTES_PER_STATE: u64 = 128;
/// The bytes that a small board needs for its buffers and workspace, on top of those for its states.
const BYTES_PER_BOARD: u64 = 4 << 20;
/// The work of finding one state on a small board, in the steps that [`Work`] counts.
const STEPS_PER_STATE: u64 = 60;
/// The memory, in bytes, that is assumed for a result that waits for the end of its round.
const BYTES_PER_RESULT: u64 = 256 << 10;
/// The largest number of boards in a round. With this many, waking the threads costs little even if
/// each board takes only a microsecond.
const LONGEST_ROUND: u64 = 1024;

/// Chooses whether the time limit of a batch covers all of its boards or each board separately.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeFor {
    /// All the boards together must be answered within the time limit.
    #[default]
    Batch,
    /// Each board gets the whole time limit, so that a hard board does not stop the later boards.
    EachBoard,
}

/// The iterator over the results of a batch.
struct BatchResults<R, E, F> {
    /// The run of the whole batch. With [`TimeFor::EachBoard`], this run has no time limit, and
    /// `time_per_board` applies instead.
    run: Run,
    /// The time limit of each board, with [`TimeFor::EachBoard`].
    time_per_board: Option<Duration>,
    /// Estimates the largest number of states of the board at an index.
    most_states: E,
    /// Answers the board at an index within the given limits.
    answer: F,
    /// The indices of the boards that have not been started.
    unanswered: Range<usize>,
    /// The results of the last round that have not been returned yet.
    ready: VecDeque<Result<R, Stop>>,
}

impl Limits {
    /// Returns `answer(limits, index)` for each index below `count`, in order.
    ///
    /// `most_states(index)` estimates the largest number of states of that board. If the time runs
    /// out or the work is cancelled between two boards, the last item is an error.
    pub(crate) fn answer_batch<R, E, F>(
        &self,
        count: usize,
        time_for: TimeFor,
        most_states: E,
        answer: F,
    ) -> impl Iterator<Item = Result<R, Stop>> + use<R, E, F>
    where
        R: Send,
        E: Fn(usize) -> u64,
        F: Fn(Limits, usize) -> R + Sync,
    {
        let (time_for_batch, time_per_board) = match time_for {
            TimeFor::Batch => (self.time, None),
            TimeFor::EachBoard => (None, self.time),
        };
        BatchResults {
            run: Run::start(&Self { time: time_for_batch, ..self.clone() }),
            time_per_board,
            most_states,
            answer,
            unanswered: 0..count,
            ready: VecDeque::new(),
        }
    }
}

impl<R, E, F> Iterator for BatchResults<R, E, F>
where
    R: Send,
    E: Fn(usize) -> u64,
    F: Fn(Limits, usize) -> R + Sync,
{
    type Item = Result<R, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() && !self.unanswered.is_empty() {
            self.answer_next_round();
        }
        let result = self.ready.pop_front()?;
        if result.is_err() {
            self.ready.clear();
            self.unanswered = 0..0;
        }
        Some(result)
    }
}

impl<R, E, F> BatchResults<R, E, F>
where
    R: Send,
    E: Fn(usize) -> u64,
    F: Fn(Limits, usize) -> R + Sync,
{
    /// Answers the next round of small boards. If fewer than two boards can form a round, answers only
    /// the next board.
    fn answer_next_round(&mut self) {
        let Self { run, time_per_board, answer, .. } = &*self;
        let answer_within = |limits: &Limits, index| {
            // The first board is always answered, so that the user has a partial result to see.
            if index > 0 {
                run.check()?;
            }
            let time = time_per_board.or(run.time_left());
            Ok(answer(Limits { time, ..limits.clone() }, index))
        };

        let first = self.unanswered.start;
        let round = first..first + self.count_next_small_boards();
        let results = if round.len() < 2 {
            vec![answer_within(&run.limits, first)]
        } else {
            run.report(|| Progress::of(Stage::Answering, first, self.unanswered.end));
            let states: u64 = round.clone().map(&self.most_states).sum();
            let memory = self.memory_per_thread();
            // Each thread has its own `Limits`, so that threads do not write to shared counters.
            let limits_of_thread = || Limits {
                cancel: run.limits.cancel.clone(),
                ..Limits::new().threads(1).memory(memory)
            };
            let work = Work(states * STEPS_PER_STATE);
            run.limits
                .map_with(work, round, limits_of_thread, |own, index| answer_within(own, index))
        };
        self.unanswered.start += results.len();
        self.ready = results.into();
    }

    /// Counts the boards that can form the next round. The count is 0 if the next board is large.
    fn count_next_small_boards(&self) -> usize {
        // A single board needs no round. This test also spares a short run the cost of asking the
        // system for its free memory.
        if self.unanswered.len() < 2 {
            return 0;
        }
        let memory = self.memory_per_thread();
        let affordable_states = memory.saturating_sub(BYTES_PER_BOARD) / BYTES_PER_STATE;
        let most_states = affordable_states.min(MOST_STATES_OF_SMALL_BOARD);

        // Rounds start short and grow, so that the first results appear quickly. The first round has at
        // most two boards. A later round has at most three times as many boards as have been answered.
        let growing_length = (3 * self.unanswered.start).max(2);
        let affordable_length = (memory / BYTES_PER_RESULT).min(LONGEST_ROUND) as usize;
        let candidates = self.unanswered.clone().take(growing_length.min(affordable_length));
        let mut count = 0;
        let mut states_of_round = 0;
        for states in candidates.map(&self.most_states) {
            if states > most_states || states_of_round + states > MOST_STATES_OF_ROUND {
                break;
            }
            count += 1;
            states_of_round += states;
        }
        count
    }

    /// Returns the memory limit, in bytes, of each thread while several boards are answered in
    /// parallel. The memory is divided into equal shares: one for each thread, and one for the finished
    /// results.
    fn memory_per_thread(&self) -> u64 {
        self.run.room() / (self.run.limits.thread_count() as u64 + 1)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[test]
    fn each_board_is_answered_once_in_order_and_a_large_board_gets_all_the_memory() {
        const MEMORY: u64 = 64 << 20;
        let is_large = |index| index % 100 == 50;
        let most_states = |index| if is_large(index) { u64::MAX } else { 1000 };
        let calls = AtomicUsize::new(0);
        let answer = |limits: Limits, index| {
            calls.fetch_add(1, Relaxed);
            (index, limits.memory)
        };
        let limits = Limits::new().threads(4).memory(MEMORY);
        let results: Vec<_> =
            limits.answer_batch(1000, TimeFor::Batch, most_states, answer).flatten().collect();

        assert!(results.iter().map(|&(index, _)| index).eq(0..1000));
        assert_eq!(calls.into_inner(), 1000);
        assert_eq!((results[950].1, results[975].1), (Some(MEMORY), Some(MEMORY / 5)));
    }

    /// The two boards wait for each other. The wait ends only if two threads answer them.
    #[test]
    fn small_boards_are_answered_by_two_threads_at_the_same_time() {
        let started = AtomicUsize::new(0);
        let meets_the_other_board = |_, _| {
            started.fetch_add(1, Relaxed);
            let give_up = std::time::Instant::now() + Duration::from_secs(60);
            while started.load(Relaxed) < 2 && std::time::Instant::now() < give_up {
                std::thread::yield_now();
            }
            started.load(Relaxed) == 2
        };
        let limits = Limits::new().threads(2).memory(256 << 20);
        let results = limits.answer_batch(2, TimeFor::Batch, |_| 100_000, meets_the_other_board);
        assert_eq!(results.collect::<Vec<_>>(), [Ok(true), Ok(true)]);
    }

    #[test]
    fn a_cancelled_batch_ends_with_one_error() {
        for states in [1, u64::MAX] {
            let flag = Arc::new(AtomicBool::new(false));
            let limits = Limits::new().threads(1).cancel_on(flag.clone());
            let answer = |_, index| {
                flag.store(index == 3, Relaxed);
                index
            };
            let results: Vec<_> =
                limits.answer_batch(100, TimeFor::Batch, |_| states, answer).collect();
            assert_eq!(results, [Ok(0), Ok(1), Ok(2), Ok(3), Err(Stop::Cancelled)]);
        }
    }
}
