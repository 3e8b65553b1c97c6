//! One thread's share of a layer: slide, canonicalise, hash, deduplicate.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::cursor::Cursor;
use super::exits::{Expanded, Outlook};
use super::history::{Edge, StateId};
use super::table::{Entry, OpenTable};
use super::{Growth, Hopeless};
use crate::board::Move;
use crate::kernel::{Axis, Grids, Kernel, Key};
use crate::search::Run;

/// States are slid in groups of so many. A group's children are looked up once the next group has
/// been slid, which gives the table's cache lines time to arrive.
const GROUP: usize = 4;
/// The children of two groups.
const CHILDREN: usize = 2 * 4 * GROUP;

pub(super) fn hash_key(hasher: &impl BuildHasher, key: &Key, len: usize) -> u64 {
    let mut hasher = hasher.build_hasher();
    hasher.write(&key.0[..len]);
    hasher.finish()
}

/// The links of the layer being expanded, open to many threads. Each edge's link is an edge that
/// reaches the same state and is no later.
#[derive(Clone, Copy)]
pub(super) struct OpenLinks<'a> {
    pub(super) first: Edge,
    pub(super) links: &'a [AtomicU32],
}

impl OpenLinks<'_> {
    #[inline]
    fn set(&self, edge: Edge, link: Edge) {
        self.links[edge.index() - self.first.index()].store(link.0, Relaxed);
    }

    /// Points the links at these offsets straight at the first edge of their states.
    pub(super) fn shorten(&self, offsets: Range<usize>) {
        let follow =
            |edge: u32| Some(self.links[edge.checked_sub(self.first.0)? as usize].load(Relaxed));
        for link in &self.links[offsets] {
            let mut edge = link.load(Relaxed);
            while let Some(earlier) = follow(edge).filter(|&earlier| earlier != edge) {
                edge = earlier;
                link.store(edge, Relaxed);
            }
        }
    }
}

/// What all threads share.
pub(super) struct Shared<'a, H> {
    pub(super) hasher: &'a H,
    pub(super) table: OpenTable<'a>,
    pub(super) links: OpenLinks<'a>,
    /// The layer before the one being expanded, if there is one.
    pub(super) parents: Option<Expanded<'a>>,
    pub(super) hopeless: Option<Hopeless<'a>>,
}

/// A transition that waits to be looked up.
struct Pending {
    hash: u64,
    edge: Edge,
}

pub(super) struct Expander<'a> {
    kernel: &'a dyn Kernel,
    key_len: usize,
    cursor: Cursor<'a>,
    /// The latest children, each at the number of its edge modulo [`CHILDREN`].
    children: Grids,
    /// Their keys, one axis for two children.
    axes: [Axis; CHILDREN / 2],
    spare: Grids,
    pending: Vec<Pending>,
    pub(super) growth: Growth,
    /// Whether a link may lead to an edge that gave way later.
    pub(super) displaced: bool,
}

impl<'a> Expander<'a> {
    pub(super) fn new(run: &'a Run, cursor: Cursor<'a>) -> Self {
        Self {
            kernel: &*run.kernel,
            key_len: run.kernel.key_len(),
            cursor,
            children: Grids::new(run.shape, CHILDREN),
            axes: [Axis::BLANK; CHILDREN / 2],
            spare: Grids::new(run.shape, 1),
            pending: Vec::with_capacity(CHILDREN),
            growth: Growth::default(),
            displaced: false,
        }
    }

    /// Expands the states from `first` on, which have these `origins`, and fills in their outlooks.
    pub(super) fn expand(
        &mut self,
        shared: &Shared<impl BuildHasher>,
        first: StateId,
        origins: &[Edge],
        outlooks: &mut [Outlook],
    ) {
        let groups = origins.chunks(GROUP).zip(outlooks.chunks_mut(GROUP));
        for (first, (origins, outlooks)) in (first..).step_by(GROUP).zip(groups) {
            let waiting = self.pending.len();
            for (state, (&origin, outlook)) in (first..).zip(origins.iter().zip(outlooks)) {
                *outlook = self.slide(shared, state, origin);
            }
            self.look_up(shared, waiting);
            // In a loop of their own, the hashes and the cache misses overlap.
            for Pending { hash, edge } in &mut self.pending {
                let slot = edge.index() % CHILDREN;
                *hash = hash_key(shared.hasher, &self.axes[slot / 2].keys[slot % 2], self.key_len);
                shared.table.prefetch(*hash);
            }
        }
        self.look_up(shared, self.pending.len());
    }

    /// Makes the moves of one state.
    #[inline]
    fn slide(
        &mut self,
        shared: &Shared<impl BuildHasher>,
        state: StateId,
        origin: Edge,
    ) -> Outlook {
        let (grid, mut outlook) = (self.cursor.grid(state), Outlook::default());
        if shared.hopeless.is_some_and(|hopeless| hopeless(grid)) {
            return outlook;
        }
        let way_back = shared.parents.and_then(|parents| parents.way_back(origin));
        let mut transitions = 0;
        for vertical in [true, false] {
            if let Some((direction, link)) =
                way_back.filter(|(direction, _)| direction.is_vertical() == vertical)
            {
                shared.links.set(Edge::new(state, direction), link);
                transitions += 1;
                continue;
            }
            let slot = Edge::new(state, Move::along(vertical, false)).index() % CHILDREN;
            let axis = &mut self.axes[slot / 2];
            self.kernel.expand(
                grid,
                vertical,
                self.spare.span_mut(0, 1),
                self.children.span_mut(slot, 2),
                axis,
            );
            outlook.record(vertical, axis);
            for side in (0..2).filter(|&side| axis.changes[side]) {
                let edge = Edge::new(state, Move::along(vertical, side == 1));
                self.pending.push(Pending { hash: 0, edge });
                transitions += 1;
            }
        }
        self.growth.transitions += transitions;
        if transitions == 0 { Outlook::default() } else { outlook }
    }

    /// Looks up the first `count` transitions that are pending.
    fn look_up(&mut self, shared: &Shared<impl BuildHasher>, count: usize) {
        let Some(&Pending { edge: first, .. }) = self.pending.first() else { return };
        let child = |edge: Edge| edge.lays_out(self.children.get(edge.index() % CHILDREN));
        for Pending { hash, edge } in self.pending.drain(..count) {
            // This must come first: once the edge is in the table, another thread may relink it.
            shared.links.set(edge, edge);
            let entry = shared.table.insert(hash, edge, |other| {
                // An earlier edge of this group, which is the commonest duplicate, needs no slide.
                let other = if (first..edge).contains(&other) {
                    child(other)
                } else {
                    self.cursor.follow(other)
                };
                self.kernel.same_state(child(edge), other)
            });
            match entry {
                Entry::New => {
                    let max_tile = self.axes[edge.index() % CHILDREN / 2].max_tile;
                    self.growth.states += 1;
                    self.growth.max_tile = self.growth.max_tile.max(max_tile);
                }
                Entry::Known(earlier) => shared.links.set(edge, earlier),
                Entry::Displaced(later) => {
                    shared.links.set(later, edge);
                    self.displaced = true;
                }
            }
        }
    }
}
