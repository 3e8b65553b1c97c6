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
use crate::board::{Move, Tile};
use crate::kernel::{Axis, Grids, Kernel, Key};
use crate::search::Run;

/// How many states are slid before their children are looked up, which gives the table's cache
/// lines time to arrive.
const GROUP: usize = 8;

pub(super) fn hash(hasher: &impl BuildHasher, key: &Key, len: usize) -> u64 {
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
    grid: usize,
    max_tile: Tile,
}

pub(super) struct Expander<'a> {
    kernel: &'a dyn Kernel,
    key_len: usize,
    cursor: Cursor<'a>,
    /// The children of one group, then room for a board to compare them with.
    grids: Grids,
    pending: Vec<Pending>,
    pub(super) growth: Growth,
    /// Whether a link may lead to an edge that gave way later.
    pub(super) displaced: bool,
}

impl<'a> Expander<'a> {
    pub(super) fn new(run: &'a Run, cursor: Cursor<'a>) -> Self {
        let (grids, pending) =
            (Grids::new(run.shape, 4 * GROUP + 1), Vec::with_capacity(4 * GROUP));
        Self {
            kernel: &*run.kernel,
            key_len: run.kernel.key_len(),
            cursor,
            grids,
            pending,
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
        let mut axis = Axis::BLANK;
        for (index, (&origin, outlook)) in origins.iter().zip(outlooks).enumerate() {
            *outlook = self.slide(shared, first + index, origin, 4 * (index % GROUP), &mut axis);
            if index % GROUP == GROUP - 1 {
                self.look_up_group(shared);
            }
        }
        self.look_up_group(shared);
    }

    /// Makes the moves of one state, into the grids from `slot` on.
    #[inline]
    fn slide(
        &mut self,
        shared: &Shared<impl BuildHasher>,
        state: StateId,
        origin: Edge,
        slot: usize,
        axis: &mut Axis,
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
            let slot = slot + Move::along(vertical, false) as usize;
            self.kernel.expand(grid, vertical, self.grids.span_mut(slot, 2), axis);
            outlook.record(vertical, axis);
            for side in (0..2).filter(|&side| axis.changes[side]) {
                let hash = hash(shared.hasher, &axis.keys[side], self.key_len);
                shared.table.prefetch(hash);
                let edge = Edge::new(state, Move::along(vertical, side == 1));
                self.pending.push(Pending {
                    hash,
                    edge,
                    grid: slot + side,
                    max_tile: axis.max_tile,
                });
                transitions += 1;
            }
        }
        self.growth.transitions += transitions;
        if transitions == 0 { Outlook::default() } else { outlook }
    }

    fn look_up_group(&mut self, shared: &Shared<impl BuildHasher>) {
        for Pending { hash, edge, grid, max_tile } in self.pending.drain(..) {
            // This must come first: once the edge is in the table, another thread may relink it.
            shared.links.set(edge, edge);
            let entry = shared.table.insert(hash, edge, |other| {
                let (child, rebuilt) = self.grids.pair(grid, 4 * GROUP);
                self.cursor.follow(other, rebuilt);
                self.kernel.same_state(child, rebuilt)
            });
            match entry {
                Entry::New => {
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
