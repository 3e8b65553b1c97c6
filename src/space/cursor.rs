//! Rebuilds the board of a state from the moves that lead to it.
//!
//! A state stores only its parent and its last move. To get the board, a cursor follows parents
//! back until it finds a board that is cached or stored, and then replays the moves from there.
//!
//! For example, after the board of the path `LUR` has been rebuilt, the cache holds the boards of
//! `L`, `LU` and `LUR`. The board of `LUD` then takes only one slide. States with nearby ids share
//! most of their paths, so on average a board costs about one slide.

use super::layers::StateLayers;
use super::packed_edge::{PackedEdge, StateId};
use super::search::Context;
use crate::board::Board;
use crate::kernel::{Grid, Grids};

/// The number of depths for which boards are cached. Each depth has four slots, one for each move.
/// Depth 16 reuses the slots of depth 0, and so on.
const CACHED_DEPTHS: usize = 16;
/// The number of extra cache slots for boards of the deepest layer. Those boards are needed most often:
/// to check whether two new children are duplicates, the search rebuilds both from their parents, which
/// are usually in that layer.
const DEEPEST_LAYER_SLOTS: usize = 32;
const SLOTS: usize = 4 * CACHED_DEPTHS + DEEPEST_LAYER_SLOTS;

/// Rebuilds the boards of states, and caches the last few boards at each depth.
pub(crate) struct BoardCursor<'a> {
    context: &'a Context,
    layers: &'a StateLayers,
    /// For each cache slot, the edge that leads to the board in that slot.
    cached: [PackedEdge; SLOTS],
    /// The cached boards, followed by one grid of working space. They are allocated on first use,
    /// because a very short search never needs them.
    cache: Option<Grids>,
    /// A stack of the edges between a known board and the board that is being rebuilt.
    to_replay: Vec<PackedEdge>,
    /// A buffer for the cells of a [`Board`] that is being built. A move left or right leaves a grid
    /// transposed (rows and columns swapped), and the swap is undone in this buffer.
    upright: Vec<u8>,
}

impl<'a> BoardCursor<'a> {
    pub(super) fn new(context: &'a Context, layers: &'a StateLayers) -> Self {
        Self {
            context,
            layers,
            cached: [PackedEdge::NONE; SLOTS],
            cache: None,
            to_replay: Vec::new(),
            upright: Vec::new(),
        }
    }

    /// Returns the cells of the board of `state`, as its first path reaches it. The *first* path is the
    /// shortest, with ties broken by the move order U, D, L, R.
    #[inline(always)]
    pub(crate) fn grid(&mut self, state: StateId) -> Grid<'_> {
        self.grid_at(self.layers.depth_of(state), state)
    }

    /// Does the same as [`grid`](Self::grid), for a caller that already knows the depth of `state`.
    #[inline(always)]
    pub(super) fn grid_at(&mut self, depth: usize, state: StateId) -> Grid<'_> {
        let edge = self.layers[depth].first_edge(state);
        match self.stored(depth, state) {
            Some(cells) => edge.grid_after(cells),
            None => self.rebuild(depth, edge),
        }
    }

    /// Returns the board of `state`, as its first path reaches it. The *first* path is the shortest,
    /// with ties broken by the move order U, D, L, R.
    pub(crate) fn board(&mut self, state: StateId) -> Board {
        let context = self.context;
        let mut upright = std::mem::take(&mut self.upright);
        upright.resize(context.shape.bytes, 0);
        context.kernel.set_upright(self.grid(state), &mut upright);
        self.upright = upright;
        context.shape.read(&self.upright)
    }

    /// Returns the cells of the board that results from making the move of `edge` on its source
    /// state.
    #[inline]
    pub(super) fn follow(&mut self, edge: PackedEdge) -> Grid<'_> {
        match edge.split() {
            Some((source, _)) => self.rebuild(self.layers.depth_of(source) + 1, edge),
            None => self.grid(0),
        }
    }

    /// Returns the cells of `state` if its layer stores its boards.
    #[inline(always)]
    fn stored(&self, depth: usize, state: StateId) -> Option<&'a [u8]> {
        let layer = &self.layers[depth];
        let bytes = self.context.shape.bytes;
        Some(&layer.grids.as_ref()?[(state - layer.ids.start) * bytes..][..bytes])
    }

    /// Returns the cache slot for the board at the end of `edge`, which ends at `depth`.
    #[inline]
    fn slot(&self, depth: usize, edge: PackedEdge) -> usize {
        if depth + 1 == self.layers.len() {
            4 * CACHED_DEPTHS + edge.index() % DEEPEST_LAYER_SLOTS
        } else {
            4 * (depth % CACHED_DEPTHS) + edge.index() % 4
        }
    }

    /// Rebuilds the board at the end of `edge`, which ends at `depth`.
    fn rebuild(&mut self, mut depth: usize, mut edge: PackedEdge) -> Grid<'_> {
        let context = self.context;
        // Walk back toward the start until a board is found in the cache or in a layer that stores
        // its boards.
        let mut stored = None;
        while stored.is_none() && self.cached[self.slot(depth, edge)] != edge {
            self.to_replay.push(edge);
            let (source, _) = edge.split().expect("the start is stored");
            depth -= 1;
            stored = self.stored(depth, source);
            edge = self.layers[depth].first_edge(source);
        }
        // Replay the moves from that board, and cache each board on the way.
        let mut from = self.slot(depth, edge);
        while let Some(next) = self.to_replay.pop() {
            depth += 1;
            let to = self.slot(depth, next);
            let [cached, spare, out] = self.cache().disjoint([from, SLOTS, to]);
            let grid = edge.grid_after(stored.take().unwrap_or(cached));
            context.kernel.slide(grid, next.direction(), spare, out);
            self.cached[to] = next;
            from = to;
            edge = next;
        }
        edge.grid_after(self.cache().get(from))
    }

    #[inline]
    fn cache(&mut self) -> &mut Grids {
        self.cache.get_or_insert_with(|| Grids::new(self.context.shape, SLOTS + 1))
    }
}
