//! Finding the distinct boards among many candidates, on all threads and with no shared table.
//!
//! Each thread partitions its candidates into shards by their hash. Each shard then goes to one thread,
//! which deduplicates it in a table small enough to stay in the fastest cache.

use std::cell::Cell;
use std::ops::AddAssign;
use std::sync::{Mutex, PoisonError};

use crate::kernel::{Packed, hash};
use crate::runtime::{Lease, Run, Stop, Work};

/// A shard's table then fits the fastest cache.
const CANDIDATES_PER_SHARD: usize = 4096;
/// The ends of more would not stay in the cache while candidates are added to them.
const MOST_SHARDS: usize = 1024;
/// Candidates are deduplicated whenever there are so many, or as many as the boards found so far.
const CANDIDATES_PER_ROUND: usize = 1 << 20;

/// One thread's buffers, which are kept from layer to layer.
#[derive(Default)]
struct Buffers {
    candidates: Vec<Packed>,
    shards: Vec<Vec<Packed>>,
    slots: Vec<Packed>,
    waiting: Vec<Packed>,
}

impl Buffers {
    fn capacity(&self) -> usize {
        [&self.candidates, &self.slots, &self.waiting]
            .into_iter()
            .chain(&self.shards)
            .map(Vec::capacity)
            .sum()
    }
}

pub(super) struct Gatherer {
    buffers: Vec<Buffers>,
    /// The distinct boards, in an order that depends on the threads.
    shards: Vec<Vec<Packed>>,
    /// How many candidates each source has lately given.
    fan_out: usize,
    lease: Lease,
}

impl Gatherer {
    pub(super) fn new(run: &Run) -> Self {
        Self { buffers: Vec::new(), shards: Vec::new(), fan_out: 16, lease: run.lease() }
    }

    pub(super) fn shards(&self) -> &[Vec<Packed>] {
        &self.shards
    }

    pub(super) fn len(&self) -> usize {
        self.shards.iter().map(Vec::len).sum()
    }

    /// Finds the distinct boards that `produce` makes of `jobs`, and adds up what it returns. It
    /// is given a job and a buffer, writes candidates to the front of that, and says how many. None
    /// may be 0.
    pub(super) fn gather<J: Sync, T: AddAssign + Default + Send>(
        &mut self,
        run: &Run,
        jobs: &[(&[Packed], J)],
        produce: impl Fn(&[Packed], &J, &mut Vec<Packed>, &mut T) -> usize + Sync,
    ) -> Result<T, Stop> {
        let sources: usize = jobs.iter().map(|(boards, _)| boards.len()).sum();
        let bits = (sources * self.fan_out / CANDIDATES_PER_SHARD)
            .next_power_of_two()
            .min(MOST_SHARDS)
            .ilog2();
        self.shards.resize(1 << bits, Vec::new());
        self.shards.iter_mut().for_each(Vec::clear);
        let mut total = T::default();
        let mut jobs = jobs;
        while !jobs.is_empty() {
            let room = CANDIDATES_PER_ROUND.max(self.len()) / self.fan_out;
            let sizes = jobs.iter().scan(0, |before, (boards, _)| {
                Some(std::mem::replace(before, *before + boards.len()))
            });
            let round;
            (round, jobs) = jobs.split_at(sizes.take_while(|&before| before < room).count());
            let sources: usize = round.iter().map(|(boards, _)| boards.len()).sum();
            // Lists grow by doubling, and some of the candidates will be kept too.
            let held = self
                .buffers
                .iter()
                .map(Buffers::capacity)
                .sum::<usize>()
                .max(2 * sources * self.fan_out);
            let kept = self
                .shards
                .iter()
                .map(Vec::capacity)
                .sum::<usize>()
                .max(self.len() + sources * self.fan_out);
            self.lease.resize((held + kept) * size_of::<Packed>())?;

            let idle = Mutex::new(std::mem::take(&mut self.buffers));
            let take =
                || idle.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
            let work = Work::of(sources, 4 * self.fan_out);
            let state = || Ok((take(), T::default()));
            let shares =
                run.share(work, round.iter(), state, |(buffers, tally), (boards, job)| {
                    let count = produce(boards, job, &mut buffers.candidates, tally);
                    buffers.shards.resize(1 << bits, Vec::new());
                    partition(&buffers.candidates[..count], &mut buffers.shards);
                    Ok(())
                })?;
            self.buffers = idle.into_inner().unwrap_or_else(PoisonError::into_inner);
            for (buffers, tally) in shares {
                self.buffers.push(buffers);
                total += tally;
            }
            self.fan_out = 1 + self.deduplicate(run, bits)? / sources.max(1);
        }
        Ok(total)
    }

    /// Adds the candidates to the shards, and says how many there were.
    fn deduplicate(&mut self, run: &Run, bits: u32) -> Result<usize, Stop> {
        let (partitioned, tables): (Vec<_>, Vec<_>) = self
            .buffers
            .iter_mut()
            .map(|Buffers { shards, slots, waiting, .. }| (&*shards, (slots, waiting)))
            .unzip();
        let count = partitioned.iter().copied().flatten().map(Vec::len).sum();
        let tables = Mutex::new(tables);
        let take = || {
            Ok((
                tables.lock().unwrap_or_else(PoisonError::into_inner).pop(),
                Vec::new(),
                Vec::new(),
            ))
        };
        run.share(
            Work::of(count, 3),
            self.shards.iter_mut().enumerate(),
            take,
            |(table, own_slots, own_waiting), (index, shard)| {
                let (slots, waiting) = table
                    .as_mut()
                    .map_or((own_slots, own_waiting), |(slots, waiting)| (slots, waiting));
                let parts =
                    partitioned.iter().filter_map(|shards| shards.get(index)).chain([&*shard]);
                let distinct = keep_distinct(parts, waiting, slots, bits);
                shard.clear();
                shard.reserve_exact(distinct.len());
                shard.extend_from_slice(distinct);
                Ok(())
            },
        )?;
        drop(tables);
        self.buffers.iter_mut().flat_map(|buffers| &mut buffers.shards).for_each(Vec::clear);
        Ok(count)
    }
}

/// Adds each board to the shard that the top bits of its hash choose, of a power of two.
fn partition(boards: &[Packed], shards: &mut [Vec<Packed>]) {
    let shift = u64::BITS - shards.len().max(2).ilog2();
    let mask = shards.len() - 1;
    for &board in boards {
        shards[(hash(board) >> shift) as usize & mask].push(board);
    }
}

/// The distinct boards of `parts`, whose hashes share their top `bits`.
///
/// This is linear probing without a branch to mispredict. Each pass tries one slot for every board,
/// and those that found another board there wait for the next pass and the next slot.
fn keep_distinct<'p, 'r>(
    parts: impl Iterator<Item = &'p Vec<Packed>> + Clone,
    waiting: &mut Vec<Packed>,
    room: &'r mut Vec<Packed>,
    bits: u32,
) -> &'r [Packed] {
    let count: usize = parts.clone().map(Vec::len).sum();
    let size = (count + count / 4).next_power_of_two().max(2);
    room.resize(room.len().max(2 * size), 0);
    waiting.resize(waiting.len().max(size), 0);
    // With one length and one mask for all three, no index needs a check.
    let (slots, distinct) = room.split_at_mut(size);
    let distinct = &mut distinct[..size];
    let waiting = Cell::from_mut(&mut waiting[..size]).as_slice_of_cells();
    slots.fill(0);
    let mask = size - 1;
    let shift = u64::BITS - size.ilog2() - bits;
    let mut found = 0;
    let mut try_slot = |board: Packed, pass: usize, left: usize| {
        let slot = &mut slots[((hash(board) >> shift) as usize + pass) & mask];
        let is_new = *slot == 0;
        let held = std::hint::select_unpredictable(is_new, board, *slot);
        *slot = held;
        distinct[found & mask] = board;
        found += usize::from(is_new);
        waiting[left & mask].set(board);
        left + usize::from(held != board)
    };
    let mut left = parts.flatten().fold(0, |left, &board| try_slot(board, 0, left));
    let mut pass = 0;
    while left > 0 {
        pass += 1;
        left = waiting[..left].iter().fold(0, |left, board| try_slot(board.get(), pass, left));
    }
    &distinct[..found]
}
