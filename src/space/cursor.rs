//! Rebuilding a state's board from its path.

use super::edge::{Edge, StateId};
use super::layers::Layers;
use super::search::Context;
use crate::board::Board;
use crate::kernel::{Grid, Grids};

/// The cache holds a board for each move at so many depths.
const DEPTHS: usize = 16;
/// It holds more of the newest layer, in which most duplicates are found.
const NEWEST: usize = 32;
const SLOTS: usize = 4 * DEPTHS + NEWEST;

/// Rebuilds boards, remembering the last few at each depth. States with near numbers share most of
/// their paths, and so do most duplicates, so a board costs about one slide.
pub(crate) struct Cursor<'a> {
    context: &'a Context,
    layers: &'a Layers,
    /// For each slot, the edge that leads to its board.
    cached: [Edge; SLOTS],
    /// The slots and a spare grid. Allocated on first use, which a short search never comes to.
    cache: Option<Grids>,
    to_replay: Vec<Edge>,
    upright: Vec<u8>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(context: &'a Context, layers: &'a Layers) -> Self {
        Self {
            context,
            layers,
            cached: [Edge::NONE; SLOTS],
            cache: None,
            to_replay: Vec::new(),
            upright: Vec::new(),
        }
    }

    /// The grid of `state`, as its first path reaches it.
    #[inline(always)]
    pub(crate) fn grid(&mut self, state: StateId) -> Grid<'_> {
        self.grid_at(self.layers.depth_of(state), state)
    }

    #[inline(always)]
    pub(super) fn grid_at(&mut self, depth: usize, state: StateId) -> Grid<'_> {
        let edge = self.layers[depth].first_edge(state);
        match self.stored(depth, state) {
            Some(cells) => edge.grid_after(cells),
            None => self.rebuild(depth, edge),
        }
    }

    pub(crate) fn board(&mut self, state: StateId) -> Board {
        let context = self.context;
        let mut upright = std::mem::take(&mut self.upright);
        upright.resize(context.shape.bytes, 0);
        context.kernel.set_upright(self.grid(state), &mut upright);
        self.upright = upright;
        context.shape.read(&self.upright)
    }

    /// The board at the end of `edge`.
    #[inline]
    pub(super) fn follow(&mut self, edge: Edge) -> Grid<'_> {
        match edge.split() {
            Some((source, _)) => self.rebuild(self.layers.depth_of(source) + 1, edge),
            None => self.grid(0),
        }
    }

    #[inline(always)]
    fn stored(&self, depth: usize, state: StateId) -> Option<&'a [u8]> {
        let layer = &self.layers[depth];
        let bytes = self.context.shape.bytes;
        Some(&layer.grids.as_ref()?[(state - layer.ids.start) * bytes..][..bytes])
    }

    #[inline]
    fn slot(&self, depth: usize, edge: Edge) -> usize {
        if depth + 1 == self.layers.len() {
            4 * DEPTHS + edge.index() % NEWEST
        } else {
            4 * (depth % DEPTHS) + edge.index() % 4
        }
    }

    /// Walks back from `edge`, which ends at `depth`, to a board that is at hand, and replays.
    fn rebuild(&mut self, mut depth: usize, mut edge: Edge) -> Grid<'_> {
        let context = self.context;
        let mut stored = None;
        while stored.is_none() && self.cached[self.slot(depth, edge)] != edge {
            self.to_replay.push(edge);
            let (source, _) = edge.split().expect("the start is stored");
            depth -= 1;
            stored = self.stored(depth, source);
            edge = self.layers[depth].first_edge(source);
        }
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
