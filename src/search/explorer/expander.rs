//! One thread's share of a layer: slide, canonicalise, hash, deduplicate.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::cursor::Cursor;
use super::history::{Edge, StateId};
use super::table::{Entry, OpenTable};
use super::{Growth, Hopeless};
use crate::board::{Move, Tile};
use crate::kernel::{Child, Grids, Kernel, Key};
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
            cursor,
            grids,
            pending,
            growth: Growth::default(),
            displaced: false,
        }
    }

    /// Expands the states from `first` on, one for each of `reach`, which is given the rank of the
    /// largest tile among the state's children.
    pub(super) fn expand(
        &mut self,
        shared: &Shared<impl BuildHasher>,
        first: StateId,
        reach: &mut [u8],
    ) {
        for (state, reach) in (first..).step_by(GROUP).zip(reach.chunks_mut(GROUP)) {
            self.slide_group(shared, state, reach);
            self.look_up_group(shared);
        }
    }

    fn slide_group(&mut self, shared: &Shared<impl BuildHasher>, first: StateId, reach: &mut [u8]) {
        let (mut children, key_len) = ([Child::UNSET; 4], self.kernel.key_len());
        for (member, reach) in reach.iter_mut().enumerate() {
            let grid = self.cursor.grid(first + member);
            if shared.hopeless.is_some_and(|hopeless| hopeless(grid)) {
                continue;
            }
            self.kernel.expand(grid, self.grids.span_mut(4 * member, 4), &mut children);
            for (direction, child) in
                Move::ALL.into_iter().zip(&children).filter(|(_, child)| child.changed)
            {
                let hash = hash(shared.hasher, &child.key, key_len);
                shared.table.prefetch(hash);
                *reach = child.max_tile.rank().max(*reach);
                let (edge, grid) =
                    (Edge::new(first + member, direction), 4 * member + direction as usize);
                self.pending.push(Pending { hash, edge, grid, max_tile: child.max_tile });
            }
        }
    }

    fn look_up_group(&mut self, shared: &Shared<impl BuildHasher>) {
        self.growth.transitions += self.pending.len() as u64;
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
