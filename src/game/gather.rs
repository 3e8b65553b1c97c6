//! Removes the duplicates from a large stream of packed boards, on all threads.
//!
//! A *candidate* is a board that may be a duplicate. The work has two steps, and neither step needs
//! a hash table that threads share:
//!
//! 1. Each thread produces candidates, and sorts them into lists by the top bits of their hash. The
//!    boards whose hashes have the same top bits form one *shard*. Equal boards have equal hashes,
//!    so they always fall into the same shard.
//! 2. Each shard is given to one thread, which removes the shard's duplicates with a hash table
//!    that is small enough to stay in the CPU's fastest cache.

use std::cell::Cell;
use std::ops::AddAssign;
use std::sync::{Mutex, PoisonError};

use super::store::LeasedVec;
use crate::kernel::{Packed, hash};
use crate::runtime::{Lease, Run, Stop, Work};

/// The number of boards that one shard should receive. The hash table that removes the duplicates
/// of that many boards fits in the CPU's fastest cache.
const CANDIDATES_PER_SHARD: usize = 4096;
/// A thread appends boards to the lists of all shards in turn. With more lists than this, the ends
/// of the lists would not stay in the CPU's cache.
const MAX_SHARDS: usize = 1024;
/// Duplicates are removed in rounds, to limit the memory. One round produces about this many boards,
/// or as many boards as have been kept so far, whichever is more.
const CANDIDATES_PER_ROUND: usize = 1 << 20;

/// The buffers of one thread. They are reused for every layer, to avoid allocations.
#[derive(Default)]
struct GatherBuffers {
    /// The boards that the thread's current job has produced.
    candidates: Vec<Packed>,
    /// The boards that the thread has produced in this round, in one list for each shard.
    shards: Vec<Vec<Packed>>,
    scratch: DedupScratch,
}

/// The working memory of [`keep_distinct`].
#[derive(Default)]
struct DedupScratch {
    /// The slots of the hash table, followed by the list of distinct boards.
    slots_and_output: Vec<Packed>,
    /// The boards that found another board in their slot, and must try the next slot.
    waiting: Vec<Packed>,
}

impl GatherBuffers {
    /// Returns the number of boards that all the buffers together have room for.
    fn capacity(&self) -> usize {
        [&self.candidates, &self.scratch.slots_and_output, &self.scratch.waiting]
            .into_iter()
            .chain(&self.shards)
            .map(Vec::capacity)
            .sum()
    }
}

/// Collects the distinct boards among the children of many boards.
pub(super) struct Gatherer {
    buffers: Vec<GatherBuffers>,
    /// The distinct boards, split by the top bits of their hash. The order within each list depends
    /// on the timing of the threads.
    shards: Vec<Vec<Packed>>,
    /// The average number of children that one board had in the last round, rounded up.
    fan_out: usize,
    lease: Lease,
}

impl Gatherer {
    pub(super) fn new(run: &Run) -> Self {
        Self { buffers: Vec::new(), shards: Vec::new(), fan_out: 16, lease: run.lease() }
    }

    /// Returns the distinct boards that the last call of `gather` found, in several lists.
    pub(super) fn shards(&self) -> &[Vec<Packed>] {
        &self.shards
    }

    /// Returns the number of distinct boards that have been found.
    pub(super) fn len(&self) -> usize {
        self.shards.iter().map(Vec::len).sum()
    }

    /// Copies the distinct boards into one list.
    pub(super) fn to_list(&self, run: &Run) -> Result<LeasedVec<Packed>, Stop> {
        let mut list = LeasedVec::zeroed(run, self.len())?;
        let mut rest = &mut list.items[..];
        let parts = self.shards.iter().map(|shard| (shard, rest.split_off_mut(..shard.len())));
        run.for_each(Work::of(self.len(), 2), parts, |(shard, part)| {
            part.expect("the list has room for every shard").copy_from_slice(shard)
        })?;
        Ok(list)
    }

    /// Calls `produce` for each job, and keeps the distinct boards among those that it produces.
    ///
    /// A job is a slice of parent boards with some extra data. `produce` writes the children of the
    /// parents to the front of a buffer, and returns their number. No child may be 0. `produce` may
    /// also update a total of type `T`. This function returns the sum of all threads' totals.
    pub(super) fn gather<J: Sync, T: AddAssign + Default + Send>(
        &mut self,
        run: &Run,
        mut jobs: &[(&[Packed], J)],
        produce: impl Fn(&[Packed], &J, &mut Vec<Packed>, &mut T) -> usize + Sync,
    ) -> Result<T, Stop> {
        let expected_children = count_parents(jobs) * self.fan_out;
        let shard_count =
            (expected_children / CANDIDATES_PER_SHARD).next_power_of_two().min(MAX_SHARDS);
        self.shards.resize(shard_count, Vec::new());
        self.shards.iter_mut().for_each(Vec::clear);
        let mut total = T::default();
        while !jobs.is_empty() {
            let (round, later_jobs) = jobs.split_at(self.jobs_in_next_round(jobs));
            jobs = later_jobs;
            let parents = count_parents(round);
            self.lease_memory_for(parents * self.fan_out)?;

            let unused_buffers = Mutex::new(std::mem::take(&mut self.buffers));
            let threads = run.share(
                Work::of(parents, 4 * self.fan_out),
                round.iter(),
                || Ok((pop(&unused_buffers).unwrap_or_default(), T::default())),
                |(buffers, thread_total), (boards, job)| {
                    let count = produce(boards, job, &mut buffers.candidates, thread_total);
                    buffers.shards.resize(shard_count, Vec::new());
                    partition(&buffers.candidates[..count], &mut buffers.shards);
                    Ok(())
                },
            )?;
            self.buffers = unused_buffers.into_inner().unwrap_or_else(PoisonError::into_inner);
            for (buffers, thread_total) in threads {
                self.buffers.push(buffers);
                total += thread_total;
            }
            let children = self.deduplicate(run)?;
            self.fan_out = 1 + children / parents.max(1);
        }
        Ok(total)
    }

    /// Returns how many jobs from the front of `jobs` make up the next round. Duplicates are removed
    /// after each round.
    fn jobs_in_next_round<J>(&self, jobs: &[(&[Packed], J)]) -> usize {
        let max_parents = CANDIDATES_PER_ROUND.max(self.len()) / self.fan_out;
        let mut parents = 0;
        let mut count = 0;
        while count < jobs.len() && parents < max_parents {
            parents += jobs[count].0.len();
            count += 1;
        }
        count
    }

    /// Counts the memory that the next round needs against the memory limit. `children` is the number
    /// of boards that the round is expected to produce.
    fn lease_memory_for(&mut self, children: usize) -> Result<(), Stop> {
        // A vector grows by doubling, so the buffers may have room for twice the children.
        let buffer_capacity: usize = self.buffers.iter().map(GatherBuffers::capacity).sum();
        let in_buffers = buffer_capacity.max(2 * children);
        // In the worst case, every child is a new board and is kept.
        let shard_capacity: usize = self.shards.iter().map(Vec::capacity).sum();
        let in_shards = shard_capacity.max(self.len() + children);
        self.lease.resize((in_buffers + in_shards) * size_of::<Packed>())
    }

    /// Moves the boards from the threads' buffers into `self.shards`, and drops the duplicates.
    /// Returns the number of boards that the buffers held, including duplicates.
    fn deduplicate(&mut self, run: &Run) -> Result<usize, Stop> {
        let shard_bits = self.shards.len().ilog2();
        let (shards_by_thread, scratches): (Vec<_>, Vec<_>) = self
            .buffers
            .iter_mut()
            .map(|GatherBuffers { shards, scratch, .. }| (&*shards, scratch))
            .unzip();
        let count = shards_by_thread.iter().copied().flatten().map(Vec::len).sum();
        let unused_scratches = Mutex::new(scratches);
        run.share(
            Work::of(count, 3),
            self.shards.iter_mut().enumerate(),
            // Each thread needs a `DedupScratch`, and normally borrows one from `self.buffers`. More
            // threads may remove duplicates than have produced boards, so there may be none left to
            // borrow. Each thread therefore also gets its own spare.
            || Ok((pop(&unused_scratches), DedupScratch::default())),
            |(reused, spare), (index, shard)| {
                let scratch = reused.as_deref_mut().unwrap_or(spare);
                let new_boards = shards_by_thread.iter().filter_map(|shards| shards.get(index));
                let distinct = keep_distinct(new_boards.chain([&*shard]), shard_bits, scratch);
                shard.clear();
                shard.reserve_exact(distinct.len());
                shard.extend_from_slice(distinct);
                Ok(())
            },
        )?;
        drop(unused_scratches);
        self.buffers.iter_mut().flat_map(|buffers| &mut buffers.shards).for_each(Vec::clear);
        Ok(count)
    }
}

fn count_parents<J>(jobs: &[(&[Packed], J)]) -> usize {
    jobs.iter().map(|(boards, _)| boards.len()).sum()
}

fn pop<T>(list: &Mutex<Vec<T>>) -> Option<T> {
    list.lock().unwrap_or_else(PoisonError::into_inner).pop()
}

/// Appends each board to the list in `shards` whose index is the top bits of the board's hash. The
/// number of lists must be a power of two.
fn partition(boards: &[Packed], shards: &mut [Vec<Packed>]) {
    let shift = u64::BITS - shards.len().max(2).ilog2();
    let mask = shards.len() - 1;
    for &board in boards {
        shards[(hash(board) >> shift) as usize & mask].push(board);
    }
}

/// Returns the distinct boards in `lists`. The hashes of all the boards must have the same top
/// `shard_bits` bits. The bits below those choose a board's slot in a hash table.
///
/// The function uses linear probing, arranged in passes so that it has no unpredictable branch.
/// Each pass tries one slot for each board. For example, let the input be A, B, A, where A and B
/// both hash to slot 5. In pass 0, the first A takes slot 5, B finds the slot taken and waits, and
/// the second A finds itself and is dropped. In pass 1, B takes slot 6.
fn keep_distinct<'l, 's>(
    lists: impl Iterator<Item = &'l Vec<Packed>> + Clone,
    shard_bits: u32,
    scratch: &'s mut DedupScratch,
) -> &'s [Packed] {
    let DedupScratch { slots_and_output, waiting } = scratch;
    let count: usize = lists.clone().map(Vec::len).sum();
    let size = (count + count / 4).next_power_of_two().max(2);
    slots_and_output.resize(slots_and_output.len().max(2 * size), 0);
    waiting.resize(waiting.len().max(size), 0);
    // The three slices have the same length, and every index is masked with that length minus 1.
    // The compiler can therefore remove all bounds checks.
    let (slots, distinct) = slots_and_output.split_at_mut(size);
    let distinct = &mut distinct[..size];
    let waiting = Cell::from_mut(&mut waiting[..size]).as_slice_of_cells();
    slots.fill(0);
    let mask = size - 1;
    let shift = u64::BITS - size.ilog2() - shard_bits;
    let mut distinct_count = 0;
    // This closure tries one slot for `board`, and returns the new number of waiting boards. It always
    // writes the board to the end of both `distinct` and `waiting`, but increases a list's count only
    // if the board belongs in that list.
    let mut try_slot = |board: Packed, pass: usize, waiting_count: usize| {
        let slot = &mut slots[((hash(board) >> shift) as usize + pass) & mask];
        let is_new = *slot == 0;
        let occupant = std::hint::select_unpredictable(is_new, board, *slot);
        *slot = occupant;
        distinct[distinct_count & mask] = board;
        distinct_count += usize::from(is_new);
        waiting[waiting_count & mask].set(board);
        waiting_count + usize::from(occupant != board)
    };
    // These are plain loops because the compiler does not always inline `fold` over nested lists. It
    // then keeps the counters in memory, which slows a whole count by a quarter.
    let mut waiting_count = 0;
    for list in lists {
        for &board in list {
            waiting_count = try_slot(board, 0, waiting_count);
        }
    }
    let mut pass = 0;
    while waiting_count > 0 {
        pass += 1;
        let to_retry = &waiting[..waiting_count];
        waiting_count = 0;
        for board in to_retry {
            waiting_count = try_slot(board.get(), pass, waiting_count);
        }
    }
    &distinct[..distinct_count]
}
