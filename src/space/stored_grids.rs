//! Storing the boards of some layers whole, where that saves enough time.

use std::hash::BuildHasher;

use super::explorer::{Explorer, STATES_PER_JOB};
use super::layers::Layer;
use crate::kernel::Grids;
use crate::runtime::{Block, Stop};

impl<H: BuildHasher + Sync> Explorer<'_, H> {
    /// Small boards are cheaper to store than to rebuild. Large ones are stored when rebuilding has
    /// come to take several slides each, as it does when the layers grow slowly and paths share
    /// little. That keeps the cost from rising with depth.
    pub(super) fn grids_worth_storing(&self, layer: &Layer) -> Result<Option<Block<u8>>, Stop> {
        const MOST_SLIDES_EACH: usize = 4;
        const LARGE_BYTES: usize = 32 << 20;
        let (context, count) = (self.context, layer.ids.len());
        let last_stored = self.layers.iter().rfind(|layer| layer.grids.is_some());
        let slides = layer.ids.end - last_stored.map_or(0, |layer| layer.ids.end);
        // Few boards are rebuilt from the last layers, so a large one near the end is not worth its memory.
        let is_large = count.saturating_mul(context.shape.bytes) > LARGE_BYTES;
        let has_successors = context.moves.left_after(self.depth()) > 1 + u32::from(is_large);
        // Storing only saves time, so it must leave memory for what cannot be done without.
        let is_worth_it = has_successors
            && (context.shape.is_small() || slides > MOST_SLIDES_EACH * count)
            && context.run.has_room_for(count.saturating_mul(4 * context.shape.bytes));
        is_worth_it.then(|| self.build_grids(layer)).transpose()
    }

    fn build_grids(&self, layer: &Layer) -> Result<Block<u8>, Stop> {
        const STATES: usize = 4 * STATES_PER_JOB;
        let (context, bytes) = (self.context, self.context.shape.bytes);
        let mut grids = Block::zeroed(&context.run, layer.ids.len() * bytes)?;
        context.run.share(
            layer.first_edges.chunks(STATES).zip(grids.chunks_mut(STATES * bytes)),
            || (self.cursor(), Grids::new(context.shape, 1)),
            |(cursor, spare), (edges, grids)| {
                for (&edge, grid) in edges.iter().zip(grids.chunks_exact_mut(bytes)) {
                    let (source, direction) = edge.split().expect("the start is in no new layer");
                    context.kernel.slide(
                        cursor.grid(source),
                        direction,
                        spare.span_mut(0, 1),
                        grid,
                    );
                }
            },
        )?;
        Ok(grids)
    }

    /// Drops the small boards of a layer that few questions are about any more, unless that would
    /// leave too long a way to rebuild them from.
    pub(super) fn thin_out_grids(&mut self) {
        const RECENT: usize = 2;
        const KEEP_EVERY: usize = 4;
        let depth = self.layers.len().saturating_sub(RECENT + 1);
        if self.context.shape.is_small() && !depth.is_multiple_of(KEEP_EVERY) {
            self.layers[depth].grids = None;
        }
    }
}
