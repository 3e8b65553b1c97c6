//! Rebuilding a state's board from its path.

use super::history::{Edge, History, StateId};
use crate::board::Move;
use crate::kernel::Grids;
use crate::search::Run;

/// How many depths, and how many states at each, the cache holds.
const DEPTHS: usize = 16;
const WAYS: usize = 4;

/// Rebuilds boards, remembering the last few at each depth. States with near numbers share most of
/// their paths, and so do most duplicates, so a board usually costs one slide.
pub(crate) struct Cursor<'a> {
    run: &'a Run<'a>,
    history: &'a History<'a>,
    cached: [Option<StateId>; DEPTHS * WAYS],
    /// Allocated on first use, which a search of a few moves never comes to.
    cache: Option<Grids>,
    to_replay: Vec<(StateId, Move)>,
}

fn slot(depth: usize, state: StateId) -> usize {
    depth % DEPTHS * WAYS + state % WAYS
}

impl<'a> Cursor<'a> {
    pub(super) fn new(run: &'a Run<'a>, history: &'a History<'a>) -> Self {
        Self { run, history, cached: [None; DEPTHS * WAYS], cache: None, to_replay: Vec::new() }
    }

    #[inline]
    fn stored(&self, depth: usize, state: StateId) -> Option<&'a [u8]> {
        let (layer, bytes) = (&self.history.layers[depth], self.run.shape.bytes);
        Some(&layer.grids.as_ref()?[(state - layer.ids.start) * bytes..][..bytes])
    }

    /// The board of `state`, as its first path reaches it.
    #[inline]
    pub(crate) fn grid(&mut self, state: StateId) -> &[u8] {
        let depth = self.history.depth_of(state);
        self.stored(depth, state).unwrap_or_else(|| self.rebuild(depth, state))
    }

    fn rebuild(&mut self, mut depth: usize, mut state: StateId) -> &[u8] {
        let mut stored = None;
        while stored.is_none() && self.cached[slot(depth, state)] != Some(state) {
            let (parent, direction) =
                self.history.parent(depth, state).expect("the start is stored");
            self.to_replay.push((state, direction));
            (depth, state) = (depth - 1, parent);
            stored = self.stored(depth, state);
        }
        let cache = self.cache.get_or_insert_with(|| Grids::new(self.run.shape, DEPTHS * WAYS));
        while let Some((child, direction)) = self.to_replay.pop() {
            let (cached, out) = cache.pair(slot(depth, state), slot(depth + 1, child));
            self.run.kernel.slide(stored.take().unwrap_or(cached), direction, out);
            (depth, state) = (depth + 1, child);
            self.cached[slot(depth, state)] = Some(state);
        }
        cache.get(slot(depth, state))
    }

    /// Writes the board at the end of `edge`.
    #[inline]
    pub(super) fn follow(&mut self, edge: Edge, out: &mut [u8]) {
        let run = self.run;
        match edge.split() {
            Some((source, direction)) => run.kernel.slide(self.grid(source), direction, out),
            None => run.shape.write(run.start, out),
        }
    }
}
