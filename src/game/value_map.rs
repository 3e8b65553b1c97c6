//! The values of one layer's afterstates, to be looked up by the million.

use crate::kernel::{Packed, hash, prefetch};
use crate::runtime::{Lease, Run, Stop, Work};

/// A board that waits for its slot, and where its value comes from or goes.
#[derive(Clone, Copy, Default)]
pub(super) struct Request {
    pub(super) board: Packed,
    pub(super) place: usize,
}

/// A table at most half full, probed in passes as in `gather`. A probe stays within its region, so
/// that each thread can fill one by itself.
pub(super) struct ValueMap {
    slots: Vec<(Packed, f64)>,
    len: usize,
    shape: Shape,
    lease: Lease,
}

#[derive(Clone, Copy)]
struct Shape {
    shift: u32,
    /// One less than the slots of a region.
    region_mask: usize,
}

impl Shape {
    #[inline(always)]
    fn slot(self, board: Packed, pass: usize) -> usize {
        let home = (hash(board) >> self.shift) as usize;
        home & !self.region_mask | (home + pass) & self.region_mask
    }
}

impl ValueMap {
    pub(super) fn new(run: &Run) -> Self {
        Self {
            slots: vec![(0, 0.0); 2],
            len: 0,
            shape: Shape { shift: 63, region_mask: 1 },
            lease: run.lease(),
        }
    }

    /// Replaces what the map holds.
    pub(super) fn fill(
        &mut self,
        run: &Run,
        boards: &[Packed],
        values: &[f64],
    ) -> Result<(), Stop> {
        /// In regions at least this large, chance never fills one.
        const LEAST_REGION: usize = 1 << 12;
        const STRETCH: usize = 1 << 10;
        let size = (2 * boards.len()).next_power_of_two().max(2);
        if size > self.slots.len() {
            self.slots = Vec::new();
            self.lease.resize(size * size_of::<(Packed, f64)>())?;
            self.slots = vec![(0, 0.0); size];
        }
        let region = (size / run.limits.thread_count().min(8).next_power_of_two())
            .max(LEAST_REGION)
            .min(size);
        let shape = Shape { shift: u64::BITS - size.ilog2(), region_mask: region - 1 };
        self.shape = shape;
        self.len = boards.len();
        run.for_each(
            Work::of(boards.len(), 10),
            self.slots[..size].chunks_mut(region).enumerate(),
            |(index, slots)| {
                slots.fill((0, 0.0));
                let mut requests = [Request::default(); STRETCH + 1];
                for (first, stretch) in (0..).step_by(STRETCH).zip(boards.chunks(STRETCH)) {
                    let mut waiting = 0;
                    for (place, &board) in (first..).zip(stretch) {
                        requests[waiting] = Request { board, place };
                        waiting += usize::from(
                            shape.slot(board, 0) & !shape.region_mask == index * region,
                        );
                    }
                    for request in &requests[..waiting] {
                        prefetch(&slots[shape.slot(request.board, 0) & shape.region_mask]);
                    }
                    in_passes(&mut requests[..waiting], |Request { board, place }, pass| {
                        let slot = &mut slots[shape.slot(board, pass) & shape.region_mask];
                        *slot = std::hint::select_unpredictable(
                            slot.0 == 0,
                            (board, values[place]),
                            *slot,
                        );
                        slot.0 == board
                    });
                }
            },
        )
    }

    /// Asks for the slots of `requests` ahead of time, if the map is too large for the nearer caches.
    #[inline]
    pub(super) fn prefetch(&self, requests: &[Request]) {
        /// These take 512 KiB, which a core's own cache holds.
        const CACHED_SLOTS: u32 = 1 << 15;
        if u64::BITS - self.shape.shift > CACHED_SLOTS.ilog2() {
            requests
                .iter()
                .for_each(|request| prefetch(&self.slots[self.shape.slot(request.board, 0)]));
        }
    }

    /// Writes the value of each board, which the map must hold, to its place in `values`.
    pub(super) fn look_up(&self, requests: &mut [Request], values: &mut [f64]) {
        in_passes(requests, |Request { board, place }, pass| {
            let (held, value) = self.slots[self.shape.slot(board, pass)];
            assert!(held != 0, "every afterstate was explored");
            values[place] = value;
            held == board
        });
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// What the map holds, in the order of the boards.
    pub(super) fn entries(&self) -> Vec<(Packed, f64)> {
        let slots = &self.slots[..1 << (u64::BITS - self.shape.shift)];
        let mut entries = Vec::with_capacity(self.len);
        entries.extend(slots.iter().filter(|&&(board, _)| board != 0));
        entries.sort_unstable_by_key(|&(board, _): &(Packed, f64)| board);
        entries
    }

    pub(super) fn get(&self, board: Packed) -> Option<f64> {
        let slots = (0..).map(|pass| self.slots[self.shape.slot(board, pass)]);
        slots
            .take_while(|&(held, _)| held != 0)
            .find(|&(held, _)| held == board)
            .map(|(_, value)| value)
    }
}

/// Tries each request in pass 0, 1, 2 and so on until `is_served`.
#[inline(always)]
fn in_passes(mut requests: &mut [Request], mut is_served: impl FnMut(Request, usize) -> bool) {
    let mut pass = 0;
    while !requests.is_empty() {
        let mut waiting = 0;
        for index in 0..requests.len() {
            let request = requests[index];
            requests[waiting] = request;
            waiting += usize::from(!is_served(request, pass));
        }
        requests = &mut requests[..waiting];
        pass += 1;
    }
}
