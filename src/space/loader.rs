//! Rebuilds the boards of up to 256 consecutive states, and loads them into one bundle.
//!
//! A bundle stores 256 boards so that one operation moves them all. Rebuilding each board
//! separately would be slow, but consecutive states have few different ancestors. The loader
//! therefore rebuilds only the ancestors separately, and makes the remaining moves on the whole
//! bundle.
//!
//! For example, 256 states at depth 10 may have 120 parents and 55 grandparents. The loader
//! rebuilds the 55 grandparents, and copies the right one into each of the 256 positions. It then
//! slides the bundle twice, with a separate move for each position.

use std::ops::Range;

use super::cursor::BoardCursor;
use super::layers::StateLayers;
use super::packed_edge::StateId;
use super::search::Context;
use crate::board::Move;
use crate::kernel::{BUNDLE, Bundle, BundleKernel};

/// The loader goes back from the states to their parents, grandparents and so on. It stops when at most
/// this number of different ancestors remain. Rebuilding 96 boards separately takes about as long as
/// one more move of the whole bundle.
const FEW_ANCESTORS: usize = 96;

/// Loads the boards of consecutive states into a bundle. Each thread has its own loader.
pub(super) struct BundleLoader<'a> {
    context: &'a Context,
    layers: &'a StateLayers,
    cursor: BoardCursor<'a>,
    /// A buffer for the cells of the rebuilt ancestors.
    grids: Vec<u8>,
    /// A stack of the moves that lead from the ancestors to the states. Each item has one move for
    /// each position in the bundle.
    to_replay: Vec<[Move; BUNDLE]>,
}

impl<'a> BundleLoader<'a> {
    pub(super) fn new(context: &'a Context, layers: &'a StateLayers) -> Self {
        let cursor = BoardCursor::new(context, layers);
        Self { context, layers, cursor, grids: Vec::new(), to_replay: Vec::new() }
    }

    /// Writes the boards of `states` to the bundle `out`. The states must belong to one layer, and
    /// there must be at most [`BUNDLE`] of them.
    pub(super) fn load(
        &mut self,
        kernel: &dyn BundleKernel,
        states: Range<StateId>,
        out: &mut Bundle,
    ) {
        // `ancestors[..ancestor_count]` lists the different ancestors at `depth`, and
        // `ancestor_of[i]` is the index in that list of the i-th state's ancestor. At first, each
        // state is its own ancestor.
        let mut ancestors: [_; BUNDLE] = std::array::from_fn(|index| states.start + index);
        let mut ancestor_of: [_; BUNDLE] = std::array::from_fn(|index| index as u8);
        let mut ancestor_count = states.len();
        let mut depth = self.layers.depth_of(states.start);
        while ancestor_count > FEW_ANCESTORS && self.layers[depth].grids.is_none() {
            // Replace the ancestors with their parents. States are in the order of their paths, so
            // the children of one parent are next to each other.
            let layer = &self.layers[depth];
            let edges = &*layer.first_edges;
            let mut parent_and_move = [(0, Move::Up); BUNDLE];
            let mut parent_count = 0;
            let mut previous_parent = StateId::MAX;
            for i in 0..ancestor_count {
                let edge = edges[ancestors[i] - layer.ids.start];
                let (parent, direction) = edge.split().expect("the start's grid is stored");
                parent_count += usize::from(parent != previous_parent);
                previous_parent = parent;
                ancestors[parent_count - 1] = parent;
                parent_and_move[i] = ((parent_count - 1) as u8, direction);
            }
            self.to_replay.push(ancestor_of.map(|i| parent_and_move[usize::from(i)].1));
            ancestor_of = ancestor_of.map(|i| parent_and_move[usize::from(i)].0);
            ancestor_count = parent_count;
            depth -= 1;
        }

        // The kernel reads past the last grid, so the buffer has room for one more.
        let bytes = self.context.shape.bytes;
        self.grids.resize(self.grids.len().max((ancestor_count + 1) * bytes), 0);
        for (&state, cells) in
            ancestors[..ancestor_count].iter().zip(self.grids.chunks_exact_mut(bytes))
        {
            self.context.kernel.set_upright(self.cursor.grid_at(depth, state), cells);
        }
        kernel.load(&self.grids, &ancestor_of[..states.len()], out);
        while let Some(moves) = self.to_replay.pop() {
            kernel.slide_each(out, &moves);
        }
    }
}
