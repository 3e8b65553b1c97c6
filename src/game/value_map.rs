//! A hash map from the afterstates of one layer to their values, built for many lookups at once.
//!
//! The map uses linear probing, and is at most half full. Its slots are split into a few equal
//! *regions*. Probing wraps around at the end of a region, so each thread can fill one region
//! without locks. For example, with two regions of four slots, a board that hashes to slot 6 tries
//! the slots 6, 7, 4 and 5.

use crate::kernel::{Packed, hash, prefetch};
use crate::runtime::{Lease, Run, Stop, Work};

/// An empty slot holds the board 0. No afterstate is 0, because every afterstate has a tile.
const EMPTY_SLOT: (Packed, f64) = (0, 0.0);

/// A board that is waiting to be inserted into a [`ValueMap`], or to be looked up in one.
#[derive(Clone, Copy, Default)]
pub(super) struct ValueRequest {
    pub(super) board: Packed,
    /// The index in the caller's list of values that the board's value is read from or written to.
    pub(super) index: usize,
}

/// A hash map from the packed afterstates of one layer to their values.
pub(super) struct ValueMap {
    slots: Vec<(Packed, f64)>,
    len: usize,
    layout: SlotLayout,
    lease: Lease,
}

/// Decides which slots of a [`ValueMap`] a board may occupy.
#[derive(Clone, Copy)]
struct SlotLayout {
    /// Shifting a board's hash right by this many bits gives the first slot to try.
    shift: u32,
    /// The number of slots in a region, minus 1. A region is the part of the map that one thread
    /// fills, and its size is a power of two.
    region_mask: usize,
}

impl SlotLayout {
    /// Returns the slot that `board` tries in probe number `pass`, counted from 0.
    #[inline(always)]
    fn slot(self, board: Packed, pass: usize) -> usize {
        let home = (hash(board) >> self.shift) as usize;
        let region_start = home & !self.region_mask;
        region_start | ((home + pass) & self.region_mask)
    }

    fn slot_count(self) -> usize {
        1 << (u64::BITS - self.shift)
    }
}

impl ValueMap {
    pub(super) fn new(run: &Run) -> Self {
        Self {
            slots: vec![EMPTY_SLOT; 2],
            len: 0,
            layout: SlotLayout { shift: 63, region_mask: 1 },
            lease: run.lease(),
        }
    }

    /// Replaces the contents of the map with `boards` and their `values`. The map reuses its memory.
    pub(super) fn fill(
        &mut self,
        run: &Run,
        boards: &[Packed],
        values: &[f64],
    ) -> Result<(), Stop> {
        /// The smallest size of a region, in slots, unless the whole map is smaller. Probing stays
        /// within one region, so a region must never fill up. The map is at most half full, so the
        /// chance that a region of this size fills up is negligible.
        const MIN_REGION_SIZE: usize = 1 << 12;
        /// The thread of each region reads all the boards, so more regions would not be faster.
        const MAX_REGIONS: usize = 8;
        let size = (2 * boards.len()).next_power_of_two().max(2);
        if size > self.slots.len() {
            // The old slots are freed first, so that the old and new slots never coexist.
            self.slots = Vec::new();
            self.lease.resize(size * size_of::<(Packed, f64)>())?;
            self.slots = vec![EMPTY_SLOT; size];
        }
        let regions = run.limits.thread_count().min(MAX_REGIONS).next_power_of_two();
        let region_size = (size / regions).max(MIN_REGION_SIZE).min(size);
        let layout = SlotLayout { shift: u64::BITS - size.ilog2(), region_mask: region_size - 1 };
        self.layout = layout;
        self.len = boards.len();
        run.for_each(
            Work::of(boards.len(), 10),
            self.slots[..size].chunks_mut(region_size).enumerate(),
            |(region, slots)| fill_region(slots, region * region_size, layout, boards, values),
        )
    }

    /// Asks the CPU to load the slots of `requests` into its cache before they are needed. A small
    /// map is in the cache already, so nothing is done for a small map.
    #[inline]
    pub(super) fn prefetch(&self, requests: &[ValueRequest]) {
        /// This many slots take 512 KiB, which fits in the cache of one core.
        const CACHED_SLOTS: usize = 1 << 15;
        if self.layout.slot_count() > CACHED_SLOTS {
            for request in requests {
                prefetch(&self.slots[self.layout.slot(request.board, 0)]);
            }
        }
    }

    /// Writes the value of each requested board to `values[request.index]`. The map must hold every
    /// requested board. The function overwrites `requests`.
    pub(super) fn look_up(&self, requests: &mut [ValueRequest], values: &mut [f64]) {
        probe_in_passes(requests, |ValueRequest { board, index }, pass| {
            let (occupant, value) = self.slots[self.layout.slot(board, pass)];
            assert!(occupant != 0, "every afterstate was explored");
            // Write the value without testing whether the slot holds the right board. If it holds
            // another board, a later pass finds the right slot and overwrites `values[index]`.
            values[index] = value;
            occupant == board
        });
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Returns every board in the map with its value, sorted by board.
    pub(super) fn entries(&self) -> Vec<(Packed, f64)> {
        let slots = &self.slots[..self.layout.slot_count()];
        let mut entries = Vec::with_capacity(self.len);
        entries.extend(slots.iter().filter(|&&(board, _)| board != 0));
        entries.sort_unstable_by_key(|&(board, _): &(Packed, f64)| board);
        entries
    }

    /// Returns the value of `board`, or `None` if the map does not hold the board.
    pub(super) fn get(&self, board: Packed) -> Option<f64> {
        let mut pass = 0;
        loop {
            match self.slots[self.layout.slot(board, pass)] {
                (0, _) => return None,
                (occupant, value) if occupant == board => return Some(value),
                _ => pass += 1,
            }
        }
    }
}

/// Clears `slots`, and then inserts the `boards` that hash into those slots. The slots are one
/// thread's part of a map, and that part begins at the index `region_start` of the map.
fn fill_region(
    slots: &mut [(Packed, f64)],
    region_start: usize,
    layout: SlotLayout,
    boards: &[Packed],
    values: &[f64],
) {
    /// The slots of this many boards are prefetched together, and then the boards are inserted.
    const CHUNK: usize = 1 << 10;
    slots.fill(EMPTY_SLOT);
    let mut requests = [ValueRequest::default(); CHUNK + 1];
    for (first, chunk) in (0..).step_by(CHUNK).zip(boards.chunks(CHUNK)) {
        let mut count = 0;
        for (index, &board) in (first..).zip(chunk) {
            requests[count] = ValueRequest { board, index };
            let is_in_region = layout.slot(board, 0) & !layout.region_mask == region_start;
            count += usize::from(is_in_region);
        }
        for request in &requests[..count] {
            prefetch(&slots[layout.slot(request.board, 0) & layout.region_mask]);
        }
        probe_in_passes(&mut requests[..count], |ValueRequest { board, index }, pass| {
            let slot = &mut slots[layout.slot(board, pass) & layout.region_mask];
            *slot = std::hint::select_unpredictable(slot.0 == 0, (board, values[index]), *slot);
            slot.0 == board
        });
    }
}

/// Calls `try_slot(request, 0)` for every request, then `try_slot(request, 1)` for the requests that
/// returned false, and so on until every request has returned true. A separate probing loop for each
/// request would end after an unpredictable number of steps, which is slower.
#[inline(always)]
fn probe_in_passes(
    mut requests: &mut [ValueRequest],
    mut try_slot: impl FnMut(ValueRequest, usize) -> bool,
) {
    let mut pass = 0;
    while !requests.is_empty() {
        let mut waiting = 0;
        for index in 0..requests.len() {
            let request = requests[index];
            requests[waiting] = request;
            waiting += usize::from(!try_slot(request, pass));
        }
        requests = &mut requests[..waiting];
        pass += 1;
    }
}
