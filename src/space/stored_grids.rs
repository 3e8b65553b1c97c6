//! Storing the boards of some layers whole, where that saves enough time.

use std::hash::BuildHasher;

use super::explorer::{Explorer, STATES_PER_JOB};
use super::layers::Layer;
use crate::kernel::Grids;
use crate::runtime::{Block, Stop, Work};

impl<H: BuildHasher + Sync> Explorer<'_, H> {
    /// Boards are stored when rebuilding has come to take several slides each, as it does when the
    /// layers grow slowly and paths share little. That keeps the cost from rising with depth. Small
    /// boards take so little room that every few layers are stored anyway.
    pub(super) fn grids_worth_storing(&self, layer: &Layer) -> Result<Option<Block<u8>>, Stop> {
        /// Storing a board costs about so many slides, in fresh memory.
        const MOST_SLIDES_EACH: usize = 4;
        /// A small board is then at most three slides from a stored one.
        const SMALL_EVERY: u32 = 4;
        /// With fewer moves left, too few boards would be rebuilt from them.
        const FEWEST_MOVES_LEFT: u32 = 4;
        let context = self.context;
        let count = layer.ids.len();
        let last_stored = self.layers.iter().rfind(|layer| layer.grids.is_some());
        let slides = layer.ids.end - last_stored.map_or(0, |layer| layer.ids.end);
        let is_due = slides > MOST_SLIDES_EACH * count
            || (context.shape.is_small() && self.depth().is_multiple_of(SMALL_EVERY));
        // Storing only saves time, so it must leave memory for what cannot be done without.
        let is_worth_it = is_due
            && context.moves.left_after(self.depth()) >= FEWEST_MOVES_LEFT
            && context.run.has_room_for(count.saturating_mul(4 * context.shape.bytes));
        is_worth_it.then(|| self.build_grids(layer)).transpose()
    }

    fn build_grids(&self, layer: &Layer) -> Result<Block<u8>, Stop> {
        /// A slide is quicker than expanding a state, so a job has more of them.
        const STATES: usize = 4 * STATES_PER_JOB;
        let context = self.context;
        let bytes = self.context.shape.bytes;
        let mut grids = Block::zeroed(&context.run, layer.ids.len() * bytes)?;
        let jobs = layer.first_edges.chunks(STATES).zip(grids.chunks_mut(STATES * bytes));
        let tools = || Ok((self.cursor(), Grids::new(context.shape, 1)));
        let work = Work::of(layer.ids.len(), 20 + bytes / 8);
        context.run.share(work, jobs, tools, |(cursor, spare), (edges, grids)| {
            for (&edge, grid) in edges.iter().zip(grids.chunks_exact_mut(bytes)) {
                let (source, direction) = edge.split().expect("the start is in no new layer");
                context.kernel.slide(cursor.grid(source), direction, spare.span_mut(0, 1), grid);
            }
            Ok(())
        })?;
        Ok(grids)
    }
}
