//! Putting the boards of consecutive states in a bundle.

use std::ops::Range;

use super::cursor::Cursor;
use super::edge::StateId;
use super::layers::Layers;
use super::search::Context;
use crate::board::Move;
use crate::kernel::{BUNDLE, Bundle, BundleKernel};

/// Rebuilding so many boards one by one takes about as long as a move of a whole bundle.
const FEW_ANCESTORS: usize = 96;

/// Goes back to where the states have few ancestors, rebuilds those one by one, and replays the
/// rest of the way in the bundle.
pub(super) struct Loader<'a> {
    context: &'a Context,
    layers: &'a Layers,
    cursor: Cursor<'a>,
    grids: Vec<u8>,
    to_replay: Vec<[Move; BUNDLE]>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(context: &'a Context, layers: &'a Layers) -> Self {
        let cursor = Cursor::new(context, layers);
        Self { context, layers, cursor, grids: Vec::new(), to_replay: Vec::new() }
    }

    /// The `states` are of one layer, and no more than fit.
    pub(super) fn load(
        &mut self,
        kernel: &dyn BundleKernel,
        states: Range<StateId>,
        out: &mut Bundle,
    ) {
        // The distinct ancestors at `depth`, and which of them each state has. States are in the order
        // of their paths, so those with one ancestor are neighbours.
        let mut ancestors: [_; BUNDLE] = std::array::from_fn(|place| states.start + place);
        let mut sources: [_; BUNDLE] = std::array::from_fn(|place| place as u8);
        let mut depth = self.layers.depth_of(states.start);
        let mut distinct = states.len();
        while distinct > FEW_ANCESTORS && self.layers[depth].grids.is_none() {
            let layer = &self.layers[depth];
            let edges = &*layer.first_edges;
            let mut steps = [(0, Move::Up); BUNDLE];
            let mut parents = 0;
            let mut last = StateId::MAX;
            for i in 0..distinct {
                let edge = edges[ancestors[i] - layer.ids.start];
                let (parent, direction) = edge.split().expect("the start is stored");
                parents += usize::from(std::mem::replace(&mut last, parent) != parent);
                ancestors[parents - 1] = parent;
                steps[i] = ((parents - 1) as u8, direction);
            }
            self.to_replay.push(sources.map(|source| steps[usize::from(source)].1));
            sources = sources.map(|source| steps[usize::from(source)].0);
            depth -= 1;
            distinct = parents;
        }

        let bytes = self.context.shape.bytes;
        self.grids.resize(self.grids.len().max((distinct + 1) * bytes), 0);
        for (&state, cells) in ancestors[..distinct].iter().zip(self.grids.chunks_exact_mut(bytes))
        {
            self.context.kernel.set_upright(self.cursor.grid_at(depth, state), cells);
        }
        kernel.load(&self.grids, &sources[..states.len()], out);
        while let Some(moves) = self.to_replay.pop() {
            kernel.slide_each(out, &moves);
        }
    }
}
