//! The transposition table: exact, lock-free, and eight bytes a slot.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use super::edge::Edge;
use crate::board::Transform;
use crate::kernel::prefetch;
use crate::runtime::{Block, Run, Stop, Work, pieces};

/// The share of slots, in percent, that a small and a large new table are meant to fill, and that
/// none exceeds.
const SMALL_LOAD: u64 = 64;
const LARGE_LOAD: u64 = 82;
const MAX_LOAD: u64 = 88;
/// From so many states on, memory matters more than a few more probes.
const MANY_STATES: u64 = 1 << 22;
const SLOT_BYTES: u64 = 8;
/// These take 128 KiB, which a core's own cache holds.
const SLOTS_PER_JOB: usize = 1 << 14;

/// The set of states seen. A slot is 0, or the top bits of a state's hash (its *tag*) above the
/// first edge known to reach it. A matching tag proves nothing: the boards are then compared.
///
/// Slots are probed linearly from a place that rises with the tag, so growing the table needs no
/// board and runs through memory in order.
pub(super) struct Table {
    slots: Block<u64>,
    /// The bits of a slot that hold its edge. They are no more than the edges so far need, since
    /// each one left to the tag halves the comparisons that are made in vain.
    edge_mask: u32,
}

/// Guesses at how many states there will be.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    /// With the next layer.
    next: u64,
    /// With as many more as it is worth making room for at once.
    soon: u64,
}

impl Expected {
    /// There are `states`, with `newest` in the last layer, and the layers go on growing as it did.
    pub(super) fn new(states: u64, newest: usize, growth: f64, moves_left: u32) -> Self {
        /// Growth is too uneven to guess further ahead.
        const MOST_LAYERS: u32 = 16;
        /// Growing eightfold each time copies a seventh of the last size in all.
        const STEP: u64 = 8;
        let after = |layers: u32| {
            let sizes = std::iter::successors(Some(newest as f64), |size| Some(size * growth));
            states.saturating_add(sizes.skip(1).take(layers as usize).sum::<f64>() as u64)
        };
        // A small table had better be copied seldom, in steps that end at its last size.
        let next = after(1);
        let mut soon = after(moves_left.min(MOST_LAYERS));
        while soon > STEP * next {
            soon /= STEP;
        }
        // A large one is given its last size only a layer early. That lowers the peak, which is
        // when the old table and the new are both there.
        Self {
            next,
            soon: if soon < MANY_STATES || moves_left == 2 { soon.max(next) } else { next },
        }
    }
}

/// The table, open to many threads.
#[derive(Clone, Copy)]
pub(super) struct OpenTable<'t> {
    slots: &'t [AtomicU64],
    edge_mask: u32,
}

/// What became of an edge that was offered to the table.
pub(super) enum Entry {
    /// Its state is new.
    New,
    /// This earlier edge reaches the same state, and this transform turns the board into its.
    Known(Edge, Transform),
    /// The same for a later edge, which another thread had stored first, and which gave way.
    Displaced(Edge, Transform),
}

impl Table {
    pub(super) fn new() -> Self {
        Self { slots: Block::small(&[0; 64]), edge_mask: u8::MAX.into() }
    }

    pub(super) fn open(&mut self) -> OpenTable<'_> {
        OpenTable { slots: self.slots.atomics(), edge_mask: self.edge_mask }
    }

    /// Takes enough bits from the tags to store edges up to `last`.
    pub(super) fn widen_edge_bits(&mut self, run: &Run, last: Edge) -> Result<(), Stop> {
        let taken = u32::MAX >> last.0.leading_zeros() & !self.edge_mask;
        if taken != 0 {
            self.edge_mask |= taken;
            let clear =
                |slots: &mut [u64]| slots.iter_mut().for_each(|slot| *slot &= !u64::from(taken));
            run.for_each(
                Work::of(self.slots.len(), 1),
                self.slots.chunks_mut(SLOTS_PER_JOB),
                clear,
            )?;
        }
        Ok(())
    }

    /// Makes room for `certain` states, and for those that are expected if memory allows.
    pub(super) fn reserve(
        &mut self,
        run: &Run,
        certain: u64,
        expected: Expected,
    ) -> Result<(), Stop> {
        let len = self.slots.len() as u64;
        let needed = certain * 100 / MAX_LOAD + 1;
        let tight = needed.max(expected.next * 100 / MAX_LOAD);
        if tight <= len {
            return Ok(());
        }
        let has_plenty = usize::try_from(expected.soon.saturating_mul(4 * SLOT_BYTES))
            .is_ok_and(|bytes| run.has_room_for(bytes));
        let states = if has_plenty { expected.soon } else { expected.next };
        let load = if has_plenty && states < MANY_STATES { SMALL_LOAD } else { LARGE_LOAD };
        let roomy = tight.max(states * 100 / load).max(len + len / 2);
        // Growing by less than a quarter would copy the table too often to be of use.
        let mut sizes =
            [roomy, tight.max(len + len / 4)].into_iter().filter(|&size| size <= 1 << 32);
        let slots = sizes.find_map(|size| Block::zeroed(run, size.try_into().ok()?).ok());
        let Some(slots) = slots else {
            return if needed <= len { Ok(()) } else { Err(Stop::Memory) };
        };
        let mut grown = Self { slots, edge_mask: self.edge_mask };
        let old = &*self.slots;
        let new = grown.open();
        let copy = |range| {
            let old: &[u64] = &old[range];
            // Picking out the full slots without a branch saves a misprediction for most of them.
            for stretch in old.chunks(64) {
                let mut full = [0; 64];
                let mut count = 0;
                for &slot in stretch {
                    full[count % 64] = slot;
                    count += usize::from(slot != 0);
                }
                full[..count].iter().for_each(|&slot| new.restore(slot));
            }
        };
        run.for_each(Work::of(old.len(), 8), pieces(0..old.len(), SLOTS_PER_JOB), copy)?;
        *self = grown;
        Ok(())
    }
}

impl OpenTable<'_> {
    /// Every slot, in the order in which `hash` tries them.
    #[inline]
    fn probe(&self, hash: u64) -> impl Iterator<Item = &AtomicU64> {
        let (before, after) = self.slots.split_at(self.home(hash));
        after.iter().chain(before)
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        // A probe often runs on into the next cache line.
        let home = self.home(hash);
        prefetch(&self.slots[home]);
        prefetch(&self.slots[(home + 4).min(self.slots.len() - 1)]);
    }

    /// Stores an entry that is known to be absent.
    fn restore(&self, entry: u64) {
        let claim = |slot: &AtomicU64| slot.compare_exchange(0, entry, Relaxed, Relaxed).is_ok();
        // A write to the first slot, unlike a read, makes the system map a fresh page just once.
        let stored = claim(&self.slots[self.home(entry)])
            || self.probe(entry).any(|slot| slot.load(Relaxed) == 0 && claim(slot));
        assert!(stored, "the table was reserved");
    }

    #[inline]
    fn tag(&self, word: u64) -> u64 {
        word & !u64::from(self.edge_mask)
    }

    #[inline]
    fn edge_in(&self, slot: u64) -> Edge {
        Edge(slot as u32 & self.edge_mask)
    }

    /// The first edge to the state that has this `hash` and that `is_it` accepts.
    pub(super) fn find(&self, hash: u64, is_it: impl FnMut(&Edge) -> bool) -> Option<Edge> {
        let held = self.probe(hash).map(|slot| slot.load(Acquire)).take_while(|&held| held != 0);
        held.filter(|&held| self.tag(held) == self.tag(hash))
            .map(|held| self.edge_in(held))
            .find(is_it)
    }

    /// Offers `edge`, whose state has this `hash`. If another edge reaches that state too, `compare`
    /// gives the transform to its board. In whatever order edges come, the table ends up with the
    /// first of each state.
    #[inline]
    pub(super) fn insert(
        &self,
        hash: u64,
        edge: Edge,
        mut compare: impl FnMut(Edge) -> Option<Transform>,
    ) -> Entry {
        let entry = self.tag(hash) | u64::from(edge.0);
        for slot in self.probe(hash) {
            let mut held = slot.load(Acquire);
            loop {
                let outcome = if held == 0 {
                    Entry::New
                } else if self.tag(held) == self.tag(hash)
                    && let Some(transform) = compare(self.edge_in(held))
                {
                    if held < entry {
                        return Entry::Known(self.edge_in(held), transform);
                    }
                    Entry::Displaced(self.edge_in(held), transform)
                } else {
                    break;
                };
                // A full slot never changes its state, only to an earlier edge.
                match slot.compare_exchange(held, entry, AcqRel, Acquire) {
                    Ok(_) => return outcome,
                    Err(other) => held = other,
                }
            }
        }
        unreachable!("the table was reserved")
    }
}
