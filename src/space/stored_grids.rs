//! Decides which layers store their boards, and builds those boards.
//!
//! A board is normally rebuilt by replaying moves from an ancestor. When layers grow quickly, many
//! states share each ancestor, and a board costs about one slide. When layers grow slowly, paths
//! share little, and the cost would rise with the depth. Storing all boards of a layer now and then
//! keeps the replays short.

use std::hash::BuildHasher;

use super::explorer::{Explorer, STATES_PER_JOB};
use super::layers::StateLayer;
use crate::kernel::Grids;
use crate::runtime::{Block, Stop, Work};

impl<H: BuildHasher + Sync> Explorer<'_, H> {
    /// Returns the boards of the new `layer` if storing them is worth the memory, and `None`
    /// otherwise.
    pub(super) fn grids_worth_storing(
        &self,
        layer: &StateLayer,
    ) -> Result<Option<Block<u8>>, Stop> {
        /// Boards are stored when rebuilding one takes more slides than this on average. Writing a
        /// board to fresh memory costs about as much as four slides.
        const MOST_SLIDES_EACH: usize = 4;
        /// Boards of up to 8x8 take little memory, so they are stored at every fourth depth.
        /// Rebuilding such a board then takes at most three slides.
        const SMALL_EVERY: u32 = 4;
        /// Boards are not stored when fewer moves than this are left, because too few later boards
        /// would be rebuilt from them.
        const FEWEST_MOVES_LEFT: u32 = 4;
        let context = self.context;
        let count = layer.ids.len();
        let last_stored = self.layers.iter().rfind(|layer| layer.grids.is_some());
        // Estimate how many slides it takes to rebuild every board of this layer from the last layer
        // that stores its boards. Each state between the two layers takes at most one slide.
        let slides = layer.ids.end - last_stored.map_or(0, |layer| layer.ids.end);
        let is_due = slides > MOST_SLIDES_EACH * count
            || (context.shape.is_small() && self.depth().is_multiple_of(SMALL_EVERY));
        // Stored boards only save time. They may take at most a quarter of the remaining memory, so
        // that the rest is left for data that the search cannot do without.
        let is_worth_it = is_due
            && context.moves.left_after(self.depth()) >= FEWEST_MOVES_LEFT
            && context.run.has_room_for(count.saturating_mul(4 * context.shape.bytes));
        if is_worth_it { Ok(Some(self.build_grids(layer)?)) } else { Ok(None) }
    }

    /// Builds the board of every state in `layer` by sliding its parent's board.
    fn build_grids(&self, layer: &StateLayer) -> Result<Block<u8>, Stop> {
        /// The number of boards that one job builds. One slide is quicker than expanding a state,
        /// so these jobs are larger than the explorer's.
        const STATES: usize = 4 * STATES_PER_JOB;
        let context = self.context;
        let bytes = self.context.shape.bytes;
        let mut grids = Block::zeroed(&context.run, layer.ids.len() * bytes)?;
        let jobs = layer.first_edges.chunks(STATES).zip(grids.chunks_mut(STATES * bytes));
        let new_buffers = || Ok((self.cursor(), Grids::new(context.shape, 1)));
        let work = Work::of(layer.ids.len(), 20 + bytes / 8);
        context.run.share(work, jobs, new_buffers, |(cursor, spare), (edges, grids)| {
            for (&edge, grid) in edges.iter().zip(grids.chunks_exact_mut(bytes)) {
                let (source, direction) = edge.split().expect("the start is in no new layer");
                context.kernel.slide(cursor.grid(source), direction, spare.span_mut(0, 1), grid);
            }
            Ok(())
        })?;
        Ok(grids)
    }
}
