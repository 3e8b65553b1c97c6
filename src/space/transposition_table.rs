//! The transposition table: a hash set of all the distinct boards that a search has found.
//!
//! The table stores no boards. Each slot is eight bytes, and holds the upper bits of a board's hash
//! (the *tag*) and the earliest known edge that reaches the board. An empty slot is 0. When two
//! tags match, the caller rebuilds both boards from their edges and compares them, so a hash
//! collision never gives a wrong result.
//!
//! # Example
//!
//! Suppose that the table has 64 slots, and that edges take the low 8 bits of a slot. The move left
//! from state 2 is the packed edge 14, and its board has this hash:
//!
//! ```text
//! hash    0xc000_0000_0000_1234
//! tag     0xc000_0000_0000_1200     the hash without its low 8 bits
//! edge    0x0000_0000_0000_000e
//! slot    0xc000_0000_0000_120e     the tag and the edge together
//! ```
//!
//! The hash is three quarters of the way to 2^64, so its *home* is slot 48 of 64. The table probes
//! slots 48, 49, 50 and so on, until one of these cases applies:
//!
//! - The slot is empty. The board is new, and is stored there.
//! - The slot has the same tag and the same board, with an earlier edge such as 9. The board is
//!   known, and the slot stays as it is.
//! - The slot has the same tag and the same board, with a later edge such as 21. Another thread got
//!   there first. Edge 14 replaces edge 21.
//!
//! Threads use the table without locks. Because the earliest edge always ends up in the slot, the
//! result does not depend on which thread is faster.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::packed_edge::PackedEdge;
use crate::board::Transform;
use crate::kernel::prefetch;
use crate::runtime::{Block, Run, Stop, Work, pieces};

/// The percentage of slots that a small table is planned to fill. A low load keeps probes short.
const SMALL_LOAD: u64 = 64;
/// The percentage of slots that a large table is planned to fill. A high load saves memory.
const LARGE_LOAD: u64 = 82;
/// The percentage of full slots at which a table must grow, because probes become too long.
const MAX_LOAD: u64 = 88;
/// A table for at least this number of states counts as large. At that size, saving memory matters
/// more than saving a few probes.
const MANY_STATES: u64 = 1 << 22;
/// The most slots that a table can have, because a home slot is computed from 32 bits of the hash.
const MAX_SLOTS: u64 = 1 << 32;
const SLOT_BYTES: u64 = 8;
/// The number of slots that a thread copies or updates in one job. They take 128 KiB, which fits in
/// one core's cache.
const SLOTS_PER_JOB: usize = 1 << 14;

/// The set of distinct boards that a search has found. This type owns the slots and resizes them.
/// Look-ups go through [`share`](Self::share).
pub(super) struct TranspositionTable {
    slots: Block<u64>,
    /// A mask of the low bits of a slot, which hold the edge. The other bits hold a part of the hash.
    /// The mask has just enough bits for the edges so far, which leaves as many bits as possible for
    /// the hash. Each extra bit of the hash halves the number of false matches.
    edge_mask: u32,
}

/// An estimate of how many states the transposition table will have to hold. It decides how much
/// the table grows.
#[derive(Clone, Copy)]
pub(super) struct SizeForecast {
    /// The expected total number of states after one more layer.
    next_layer: u64,
    /// The number of states to make room for if memory is plentiful. It may include several layers.
    planned: u64,
}

impl SizeForecast {
    /// Makes a forecast for a search that has found `states` so far, `frontier_size` of them in its
    /// last layer. Each further layer is assumed to be `growth_rate` times as large as the one
    /// before.
    pub(super) fn new(
        states: u64,
        frontier_size: usize,
        growth_rate: f64,
        moves_left: u32,
    ) -> Self {
        /// The forecast looks at most this number of layers ahead, because the growth rate varies
        /// too much for a longer one.
        const MOST_LAYERS: u32 = 16;
        /// Each planned size of the table is this many times the size before it. Growing copies the old
        /// table, and all those copies add up to 1/8 + 1/64 + ... = 1/7 of the final size.
        const GROWTH_FACTOR: u64 = 8;
        let total_after = |layers: u32| {
            let sizes =
                std::iter::successors(Some(frontier_size as f64), |size| Some(size * growth_rate));
            states.saturating_add(sizes.skip(1).take(layers as usize).sum::<f64>() as u64)
        };
        // A small table grows in a few large steps. Each planned size is the expected final size
        // divided by a power of `GROWTH_FACTOR`, so that the last step ends exactly at the final size.
        // For example, a table for 64,000 states is planned for 1,000, then 8,000, then 64,000.
        let next_layer = total_after(1);
        let mut planned = total_after(moves_left.min(MOST_LAYERS));
        while planned > GROWTH_FACTOR * next_layer {
            planned /= GROWTH_FACTOR;
        }
        // A large table normally grows only enough for the next layer. When two moves are left, it
        // grows enough for both remaining layers at once. That lowers the peak memory: the old and the
        // new table exist together during the copy, and the old table is smaller now than it would be
        // one layer later.
        let plans_ahead = planned < MANY_STATES || moves_left == 2;
        Self { next_layer, planned: if plans_ahead { planned.max(next_layer) } else { next_layer } }
    }
}

/// A handle through which many threads can search and fill the transposition table at once. The
/// table cannot grow while a handle exists.
#[derive(Clone, Copy)]
pub(super) struct SharedTranspositionTable<'t> {
    slots: &'t [AtomicU64],
    edge_mask: u32,
}

/// The result of inserting an edge into the transposition table. `Known` and `Displaced` hold the edge
/// that the table already had for the same state. Their transform turns the board after the inserted
/// edge into the board after that edge.
pub(super) enum Insertion {
    /// The edge reaches a new state, and has been stored.
    New,
    /// The table already had this earlier edge to the same state, and has not changed.
    Known(PackedEdge, Transform),
    /// The table had this later edge to the same state. The inserted edge has replaced it.
    Displaced(PackedEdge, Transform),
}

impl TranspositionTable {
    pub(super) fn new() -> Self {
        Self { slots: Block::small(&[0; 64]), edge_mask: u8::MAX.into() }
    }

    /// Returns a handle for look-ups and insertions, which can be copied to many threads.
    pub(super) fn share(&mut self) -> SharedTranspositionTable<'_> {
        SharedTranspositionTable { slots: self.slots.atomics(), edge_mask: self.edge_mask }
    }

    /// Makes every slot able to store `largest_edge`.
    ///
    /// A slot is one integer, with bits of a board's hash in its upper part and an edge in its lower
    /// part. A larger edge needs more bits, so this function takes the lowest hash bits away from every
    /// slot.
    pub(super) fn widen_edge_bits(
        &mut self,
        run: &Run,
        largest_edge: PackedEdge,
    ) -> Result<(), Stop> {
        let extra_bits = u32::MAX >> largest_edge.0.leading_zeros() & !self.edge_mask;
        if extra_bits == 0 {
            return Ok(());
        }
        self.edge_mask |= extra_bits;
        run.for_each(Work::of(self.slots.len(), 1), self.slots.chunks_mut(SLOTS_PER_JOB), |slots| {
            for slot in slots {
                *slot &= !u64::from(extra_bits);
            }
        })
    }

    /// Grows the table if necessary, so that it can hold `required_states`. If memory allows, the
    /// table also gets room for the states in the forecast.
    pub(super) fn reserve(
        &mut self,
        run: &Run,
        required_states: u64,
        forecast: SizeForecast,
    ) -> Result<(), Stop> {
        // All sizes in this function are numbers of slots.
        let current_size = self.slots.len() as u64;
        let required_size = required_states * 100 / MAX_LOAD + 1;
        let tight_size = required_size.max(forecast.next_layer * 100 / MAX_LOAD);
        if tight_size <= current_size {
            return Ok(());
        }
        let memory_is_plentiful = usize::try_from(forecast.planned.saturating_mul(4 * SLOT_BYTES))
            .is_ok_and(|bytes| run.has_room_for(bytes));
        let states = if memory_is_plentiful { forecast.planned } else { forecast.next_layer };
        let load =
            if memory_is_plentiful && states < MANY_STATES { SMALL_LOAD } else { LARGE_LOAD };
        let preferred_size =
            tight_size.max(states * 100 / load).max(current_size + current_size / 2);
        // The table grows by at least a quarter, because smaller steps would copy it too often.
        let fallback_size = tight_size.max(current_size + current_size / 4);

        for size in [preferred_size, fallback_size] {
            if size <= MAX_SLOTS
                && let Ok(size) = usize::try_from(size)
                && let Ok(slots) = Block::zeroed(run, size)
            {
                return self.move_into(run, slots);
            }
        }
        if required_size <= current_size { Ok(()) } else { Err(Stop::Memory) }
    }

    /// Copies every full slot into the larger array `slots`, which then replaces the current array.
    ///
    /// No board has to be hashed again, because the hash bits that a slot stores are enough to
    /// compute its new index. Larger hashes have larger indices, so both arrays are accessed almost
    /// in order.
    fn move_into(&mut self, run: &Run, slots: Block<u64>) -> Result<(), Stop> {
        let mut grown = Self { slots, edge_mask: self.edge_mask };
        let old = &*self.slots;
        let new = grown.share();
        run.for_each(Work::of(old.len(), 8), pieces(0..old.len(), SLOTS_PER_JOB), |range| {
            // The full slots are first gathered without a branch, because the CPU cannot predict
            // which slots are empty.
            for chunk in old[range].chunks(64) {
                let mut full = [0; 64];
                let mut count = 0;
                for &slot in chunk {
                    full[count % 64] = slot;
                    count += usize::from(slot != 0);
                }
                for &slot in &full[..count] {
                    new.reinsert(slot);
                }
            }
        })?;
        *self = grown;
        Ok(())
    }
}

impl SharedTranspositionTable<'_> {
    /// Lists the slots in the order of linear probing: from the home of `hash` to the end of the
    /// table, and then from the beginning.
    #[inline]
    fn probe(&self, hash: u64) -> impl Iterator<Item = &AtomicU64> {
        let (before, after) = self.slots.split_at(self.home(hash));
        after.iter().chain(before)
    }

    /// Returns the index of the first slot to try for `hash`. The index is the top 32 bits of the
    /// hash, scaled to the length of the table.
    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// Asks the CPU to start loading the slots that a look-up of `hash` will read.
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        // A second address is prefetched because a probe often continues into the next cache line.
        let home = self.home(hash);
        prefetch(&self.slots[home]);
        prefetch(&self.slots[(home + 4).min(self.slots.len() - 1)]);
    }

    /// Stores the contents of a slot from a smaller table. Its board cannot be in this table yet,
    /// so no boards are compared.
    fn reinsert(&self, contents: u64) {
        let claim = |slot: &AtomicU64| slot.compare_exchange(0, contents, Relaxed, Relaxed).is_ok();
        // The home slot is written without being read first. Reading a fresh page of memory and
        // then writing to it would cause two page faults in place of one.
        let is_stored = claim(&self.slots[self.home(contents)])
            || self.probe(contents).any(|slot| slot.load(Relaxed) == 0 && claim(slot));
        assert!(is_stored, "the table has room for every state");
    }

    /// Returns the *tag* of a hash or of a slot: its upper bits, without the low bits in which a
    /// slot stores an edge. Two boards are compared only if their tags are equal.
    #[inline]
    fn tag(&self, hash_or_slot: u64) -> u64 {
        hash_or_slot & !u64::from(self.edge_mask)
    }

    #[inline]
    fn edge_in(&self, slot: u64) -> PackedEdge {
        PackedEdge(slot as u32 & self.edge_mask)
    }

    /// Returns the stored edge that reaches the board with this `hash`, if there is one.
    /// `is_same_board` is called for each stored edge whose tag matches, and must compare the
    /// boards.
    pub(super) fn find(
        &self,
        hash: u64,
        mut is_same_board: impl FnMut(&PackedEdge) -> bool,
    ) -> Option<PackedEdge> {
        for slot in self.probe(hash) {
            let stored = slot.load(Acquire);
            if stored == 0 {
                break;
            }
            if self.tag(stored) == self.tag(hash) && is_same_board(&self.edge_in(stored)) {
                return Some(self.edge_in(stored));
            }
        }
        None
    }

    /// Inserts `edge`, whose board has this `hash`, unless the table has an earlier edge to the
    /// same state.
    ///
    /// `compare` is called for each stored edge whose tag matches. If both edges reach the same
    /// state, it must return the transform that turns the board after `edge` into the board after
    /// the stored edge. Otherwise it must return `None`.
    #[inline]
    pub(super) fn insert(
        &self,
        hash: u64,
        edge: PackedEdge,
        mut compare: impl FnMut(PackedEdge) -> Option<Transform>,
    ) -> Insertion {
        let contents = self.tag(hash) | u64::from(edge.0);
        for slot in self.probe(hash) {
            let mut stored = slot.load(Acquire);
            loop {
                let insertion = if stored == 0 {
                    Insertion::New
                } else if self.tag(stored) == self.tag(hash)
                    && let Some(transform) = compare(self.edge_in(stored))
                {
                    // This slot already holds the same board, reached by another edge. The earlier of
                    // the two edges must be kept. Both values have equal high bits and an edge in their
                    // low bits, so the smaller value has the earlier edge.
                    if stored < contents {
                        return Insertion::Known(self.edge_in(stored), transform);
                    }
                    Insertion::Displaced(self.edge_in(stored), transform)
                } else {
                    // This slot belongs to a different state and always will, so try the next slot.
                    break;
                };
                match slot.compare_exchange(stored, contents, AcqRel, Acquire) {
                    Ok(_) => return insertion,
                    // Another thread has just written to this slot, so examine the slot again.
                    Err(changed) => stored = changed,
                }
            }
        }
        unreachable!("the table has room for every state")
    }
}
