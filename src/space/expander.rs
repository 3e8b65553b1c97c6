//! One thread's share of a layer: slide, canonicalise, hash, deduplicate.

use std::hash::{BuildHasher, Hasher};

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::Context;
use super::cursor::Cursor;
use super::edge::{Edge, StateId, Target};
use super::explorer::{Growth, Prune};
use super::layers::{Layer, Layers};
use super::table::{Entry, OpenTable};
use crate::board::{Move, Tile, Transform};
use crate::kernel::{Axis, Grids, Kernel, Key};

/// States are slid in groups of so many. A group's children are looked up once the next group has
/// been slid, which gives the table's cache lines time to arrive.
const GROUP: usize = 4;
/// The children of two groups.
const CHILDREN: usize = 2 * 4 * GROUP;

#[inline(always)]
pub(super) fn hash_key(hasher: &impl BuildHasher, key: &Key, len: usize) -> u64 {
    let mut hasher = hasher.build_hasher();
    hasher.write(&key.0[..len]);
    hasher.finish()
}

/// What a state's moves did, in one byte.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub(super) struct ChildSummary(u8);

impl ChildSummary {
    /// A bit for each move that is the first to reach its state.
    const FIRSTS: u8 = 0x0f;
    /// A bit for each axis that doubles the largest tile.
    const DOUBLES: u8 = 0x10;
    /// A bit for each axis that [leaves no merges](Axis::leaves_no_merges).
    const NO_MERGES: u8 = 0x40;

    #[inline]
    fn record(&mut self, vertical: bool, axis: &Axis, max_tile: Tile) {
        let doubles = Self::DOUBLES * u8::from(axis.max_tile > max_tile);
        self.0 |=
            (doubles | (Self::NO_MERGES * u8::from(axis.leaves_no_merges))) << u8::from(vertical);
    }

    #[inline]
    pub(super) fn firsts(self) -> u8 {
        self.0 & Self::FIRSTS
    }

    #[inline]
    pub(super) fn toggle_first(&mut self, direction: Move) {
        self.0 ^= 1 << direction as u8;
    }

    #[inline]
    pub(super) fn doubles(self, direction: Move) -> bool {
        self.0 & Self::DOUBLES << u8::from(direction.is_vertical()) != 0
    }

    #[inline]
    fn leaves_no_merges(self, direction: Move) -> bool {
        self.0 & Self::NO_MERGES << u8::from(direction.is_vertical()) != 0
    }
}

/// An edge that another thread stored as the first to its state, and that had to give way.
#[derive(Clone, Copy)]
pub(super) struct Displaced {
    pub(super) edge: Edge,
    pub(super) earlier: Edge,
    /// From the board after `edge` to the board after `earlier`.
    pub(super) transform: Transform,
}

/// What all threads share.
pub(super) struct Shared<'a, H> {
    pub(super) hasher: &'a H,
    pub(super) table: OpenTable<'a>,
    /// The layer being expanded.
    pub(super) layer: &'a Layer,
    /// The layer before it and what its moves did, if there is one.
    pub(super) parents: Option<(&'a Layer, &'a [ChildSummary])>,
    pub(super) prune: Option<Prune<'a>>,
}

/// Consecutive states to expand, and where to write what their moves do.
pub(super) struct Job<'a> {
    pub(super) first: StateId,
    pub(super) summaries: &'a mut [ChildSummary],
    /// The states' links, if they are kept. Until the next layer is numbered, the target of an edge
    /// that is not a first is an earlier edge to the same state.
    pub(super) links: Option<JobLinks<'a>>,
}

/// For each state and move: a target, and a transform's bits.
type JobLinks<'a> = (&'a mut [[Target; 4]], &'a mut [[u8; 4]]);

impl Job<'_> {
    #[inline]
    fn offset(&self, edge: Edge) -> usize {
        edge.index() / 4 - 1 - self.first
    }

    #[inline]
    fn link(&mut self, edge: Edge, earlier: Edge, transform: Transform) {
        let (offset, direction) = (self.offset(edge), edge.direction() as usize);
        if let Some((targets, transforms)) = &mut self.links {
            targets[offset][direction] = Target(earlier.0);
            transforms[offset][direction] = transform as u8;
        }
    }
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
    pub(super) displaced: Vec<Displaced>,
}

impl<'a> Expander<'a> {
    pub(super) fn new(context: &'a Context, layers: &'a Layers) -> Self {
        Self {
            kernel: &*context.kernel,
            key_len: context.kernel.key_len(),
            cursor: Cursor::new(context, layers),
            children: Grids::new(context.shape, CHILDREN),
            axes: [Axis::BLANK; CHILDREN / 2],
            spare: Grids::new(context.shape, 1),
            pending: Vec::with_capacity(CHILDREN),
            growth: Growth::default(),
            displaced: Vec::new(),
        }
    }

    pub(super) fn expand(&mut self, shared: &Shared<impl BuildHasher>, mut job: Job) {
        let end = job.first + job.summaries.len();
        for first in (job.first..end).step_by(GROUP) {
            let waiting = self.pending.len();
            for state in first..end.min(first + GROUP) {
                self.slide(shared, state, &mut job);
            }
            self.look_up(shared, waiting, &mut job);
            // In a loop of their own, the hashes and the cache misses overlap.
            for Pending { hash, edge } in &mut self.pending {
                let slot = edge.index() % CHILDREN;
                *hash = hash_key(shared.hasher, &self.axes[slot / 2].keys[slot % 2], self.key_len);
                shared.table.prefetch(*hash);
            }
        }
        self.look_up(shared, self.pending.len(), &mut job);
    }

    /// Makes the moves of one state.
    #[inline]
    fn slide(&mut self, shared: &Shared<impl BuildHasher>, state: StateId, job: &mut Job) {
        let grid = self.cursor.grid(state);
        if shared.prune.is_some_and(|prune| prune(grid)) {
            return;
        }
        let foreseen = shared.foreseen(state);
        let mut summary = ChildSummary::default();
        for vertical in [true, false] {
            if let Some(opposite) =
                foreseen.filter(|edge| edge.direction().is_vertical() == vertical)
            {
                job.link(Edge::new(state, opposite.direction()), opposite, Transform::Identity);
                self.growth.transitions += 1;
                continue;
            }
            let slot = Edge::new(state, Move::along(vertical, false)).index() % CHILDREN;
            let axis = &mut self.axes[slot / 2];
            let (spare, out) = (self.spare.span_mut(0, 1), self.children.span_mut(slot, 2));
            self.kernel.expand(grid, vertical, spare, out, axis);
            summary.record(vertical, axis, shared.layer.max_tile(state));
            for side in (0..2).filter(|&side| axis.changes[side]) {
                let edge = Edge::new(state, Move::along(vertical, side == 1));
                self.pending.push(Pending { hash: 0, edge });
                self.growth.transitions += 1;
            }
        }
        job.summaries[state - job.first] = summary;
    }

    /// Looks up the first `count` transitions that are pending.
    fn look_up(&mut self, shared: &Shared<impl BuildHasher>, count: usize, job: &mut Job) {
        let Some(&Pending { edge: first, .. }) = self.pending.first() else { return };
        let child = |edge: Edge| edge.grid_after(self.children.get(edge.index() % CHILDREN));
        for Pending { hash, edge } in self.pending.drain(..count) {
            let entry = shared.table.insert(hash, edge, |other| {
                // An earlier edge of this group, which is the commonest duplicate, needs no slide.
                let other = if (first..edge).contains(&other) {
                    child(other)
                } else {
                    self.cursor.follow(other)
                };
                self.kernel.transform_between(child(edge), other)
            });
            match entry {
                Entry::New => {
                    let max_tile = self.axes[edge.index() % CHILDREN / 2].max_tile;
                    self.growth.states += 1;
                    self.growth.max_tile = self.growth.max_tile.max(max_tile);
                }
                Entry::Known(earlier, transform) => {
                    job.link(edge, earlier, transform);
                    continue;
                }
                Entry::Displaced(later, transform) => {
                    let transform = transform.inverse();
                    self.displaced.push(Displaced { edge: later, earlier: edge, transform });
                }
            }
            job.summaries[job.offset(edge)].toggle_first(edge.direction());
        }
    }
}

impl<H> Shared<'_, H> {
    /// If the move to `state` [left no merges](Axis::leaves_no_merges) on its axis: the opposite
    /// edge of its parent.
    ///
    /// With nothing to merge, the same move again changes nothing. The opposite one does change the
    /// board, since some line has both tiles and room, and it ends where it would have ended from
    /// the parent. Most duplicates arise this way, and these need no slide and no look-up.
    #[inline]
    fn foreseen(&self, state: StateId) -> Option<Edge> {
        let ((parents, summaries), (parent, direction)) =
            (self.parents?, self.layer.first_edge(state).split()?);
        let summary = summaries[parent - parents.ids.start];
        summary.leaves_no_merges(direction).then(|| Edge::new(parent, direction.opposite()))
    }
}
