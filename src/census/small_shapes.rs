//! Takes the whole census of a shape that has at most 16 cells, on all cores.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::arrangements;
use super::classes::{TileClass, board_of};
use super::group_search::{GROUP_LEN, GroupSearch};
pub(super) use super::packed::MOST_CELLS;
use super::packed::{PackedShape, pack, unpack};
use super::tally::Tally;
use crate::runtime::{Progress, Run, Stage, Stop, Work};
use crate::space::Search;

/// The arrangements are divided into about this many jobs, unless that makes a job too long.
const JOBS: u64 = 256;
/// The largest number of arrangements in one job.
const LONGEST_JOB: u64 = 1 << 24;

/// Some consecutive arrangements of one class, which one thread searches.
struct Job<'a> {
    class: &'a TileClass,
    arrangements: Range<u64>,
}

/// Adds every start board of the given classes to `tally`. If a limit is reached, the tally keeps the
/// boards that were searched until then.
///
/// Four bits for each cell are enough, because no tile above 2^15 can occur. Only the smallest set of
/// each class is searched, and a smallest set of `n` tiles adds up to less than 2^(n + 1). That covers
/// up to 15 cells. A census of 16 cells is refused unless its tiles are at most 256, and those add up
/// to at most 2^12.
pub(super) fn count(
    search: &Search,
    run: &Run,
    (rows, cols): (usize, usize),
    classes: &[TileClass],
    tally: &mut Tally,
) -> Result<(), Stop> {
    let total: u64 = classes.iter().map(|class| class.arrangements).sum();
    let job_len = total.div_ceil(JOBS).min(LONGEST_JOB);
    let mut jobs = Vec::new();
    for class in classes {
        for first in (0..class.arrangements).step_by(job_len as usize) {
            jobs.push(Job { class, arrangements: first..class.arrangements.min(first + job_len) });
        }
    }

    let shape = PackedShape::new(rows, cols);
    let shared = Shared { shape: &shape, cols, run, done: AtomicU64::new(0), total };
    let tally = Mutex::new(tally);
    // Each thread has a pair: its own search, which caches the boards that it has met, and `last_sum`.
    // Every cached board has the same sum of tiles, and `last_sum` is that sum.
    let new_search = || Ok((GroupSearch::new(&shape, search, run), 0));
    let do_job = |(search, last_sum): &mut (GroupSearch, u64), job: Job| {
        // A move keeps the sum of the tiles, so boards with another sum will not be met again.
        if *last_sum != job.class.sum {
            *last_sum = job.class.sum;
            search.forget_boards();
        }
        let mut job_tally = Tally::default();
        let outcome = shared.search_arrangements(job, search, &mut job_tally);
        tally.lock().unwrap_or_else(PoisonError::into_inner).merge(job_tally);
        outcome
    };
    const STEPS_PER_ARRANGEMENT: u64 = 50;
    run.share(Work(total * STEPS_PER_ARRANGEMENT), jobs.into_iter(), new_search, do_job).map(drop)
}

/// What all the threads of a census share.
struct Shared<'a> {
    shape: &'a PackedShape,
    cols: usize,
    run: &'a Run,
    /// The number of arrangements that all threads together have finished.
    done: AtomicU64,
    /// The number of arrangements of all classes.
    total: u64,
}

impl Shared<'_> {
    /// Searches each arrangement of `job` that is a canonical form, and adds it to `tally`.
    ///
    /// The other arrangements are skipped. Each of them is a rotation or reflection of a canonical
    /// form of the same class. It has the same measures, and is counted together with that form.
    fn search_arrangements(
        &self,
        job: Job,
        search: &mut GroupSearch,
        tally: &mut Tally,
    ) -> Result<(), Stop> {
        let mut exponents = arrangements::nth(&job.class.exponents, job.arrangements.start);
        let cells = exponents.len();
        let mut remaining = job.arrangements.end - job.arrangements.start;
        while remaining > 0 {
            // Collect a group of canonical forms, each with the number of boards that it stands for.
            let (mut starts, mut weights) = ([0; GROUP_LEN], [0; GROUP_LEN]);
            let mut group_len = 0;
            let mut examined = 0;
            while group_len < GROUP_LEN && examined < remaining {
                let start = pack(&exponents);
                if let Some(boards) = self.shape.boards_represented(start) {
                    (starts[group_len], weights[group_len]) = (start, boards);
                    group_len += 1;
                }
                arrangements::advance(&mut exponents);
                examined += 1;
            }
            remaining -= examined;

            let measures = search.measure(&starts[..group_len])?;
            for index in 0..group_len {
                let board = || board_of(&unpack(starts[index], cells), self.cols);
                tally.add(measures[index], weights[index] * job.class.tile_sets, board);
            }
            let done = self.done.fetch_add(examined, Relaxed) + examined;
            let total = Some(self.total);
            self.run.report(|| Progress { total, ..Progress::new(Stage::Surveying, done) });
            self.run.check()?;
        }
        Ok(())
    }
}
