//! Making the newest layer ready to be expanded: naming its states, and storing their boards.

use std::hash::BuildHasher;
use std::ops::Range;

use super::history::{Edge, Layer, StateId};
use super::{Explorer, STATES_PER_JOB, STATES_PER_LIGHT_JOB};
use crate::board::Move;
use crate::kernel::Grids;
use crate::search::Stop;
use crate::search::run::Block;

impl<'r, H: BuildHasher + Sync> Explorer<'r, H> {
    /// The states of the newest layer, made ready for a [`Cursor`](super::Cursor).
    pub(in crate::search) fn frontier(&mut self) -> Result<Range<StateId>, Stop> {
        if self.history.layers.len() == self.exits.len() {
            let ids = self.history.len()..self.history.len() + self.newest;
            if ids.end > Edge::MAX_SOURCES {
                return Err(Stop::Capacity);
            }
            let origins = self.name_newest()?;
            let grids = self.worth_storing(&ids).then(|| self.build_grids(&origins)).transpose()?;
            self.history.layers.push(Layer { ids, origins, grids });
            if self.has_small_grids() {
                self.history.thin_out();
            }
        }
        Ok(self.history.len() - self.newest..self.history.len())
    }

    /// The edges that are first to reach their states, in order.
    fn name_newest(&self) -> Result<Block<'r, Edge>, Stop> {
        const EDGES_PER_JOB: usize = 4 * STATES_PER_LIGHT_JOB;
        let depth = self.exits.len() - 1;
        let first = Edge::new(self.history.layers[depth].ids.start, Move::Up);
        let stretches = self.exits[depth].links.chunks(EDGES_PER_JOB).enumerate();
        let stretches = stretches
            .map(|(job, links)| (first.0 + (job * EDGES_PER_JOB) as u32..).map(Edge).zip(links));

        let mut counts = vec![0; stretches.len()];
        self.run.share(
            stretches.clone().zip(&mut counts),
            || (),
            |(), (stretch, count)| {
                *count = stretch.filter(|&(edge, &link)| edge == link).count();
            },
        )?;
        let mut origins = Block::zeroed(&self.run.budget, self.newest)?;
        let mut rest = &mut origins[..];
        let parts =
            counts.iter().map(|&count| rest.split_off_mut(..count).expect("the counts add up"));
        self.run.share(
            stretches.zip(parts),
            || (),
            |(), (stretch, part)| {
                let mut next = 0;
                for (edge, &link) in stretch {
                    // Writing every edge and keeping some is faster than branching on each.
                    let Some(origin) = part.get_mut(next) else { break };
                    *origin = edge;
                    next += usize::from(edge == link);
                }
            },
        )?;
        Ok(origins)
    }

    fn has_small_grids(&self) -> bool {
        self.run.shape.bytes <= 64
    }

    /// Small boards are cheaper to store than to rebuild. Large ones are stored when rebuilding has
    /// come to take several slides each, as it does when the layers grow slowly and paths share
    /// little. That keeps the cost from rising with depth.
    fn worth_storing(&self, ids: &Range<StateId>) -> bool {
        const MOST_SLIDES_EACH: usize = 4;
        let last_stored = self.history.layers.iter().rfind(|layer| layer.grids.is_some());
        let slides = ids.end - last_stored.map_or(0, |layer| layer.ids.end);
        let has_successor = self.run.search.moves.left_after(self.depth()) > 1;
        // Storing only saves time, so it must leave memory for what cannot be done without.
        has_successor
            && (self.has_small_grids() || slides > MOST_SLIDES_EACH * ids.len())
            && self.run.budget.allows(ids.len().saturating_mul(4 * self.run.shape.bytes))
    }

    fn build_grids(&self, origins: &[Edge]) -> Result<Block<'r, u8>, Stop> {
        const STATES: usize = 4 * STATES_PER_JOB;
        let bytes = self.run.shape.bytes;
        let mut grids = Block::zeroed(&self.run.budget, origins.len() * bytes)?;
        let jobs = origins.chunks(STATES).zip(grids.chunks_mut(STATES * bytes));
        self.run.share(
            jobs,
            || (self.cursor(), Grids::new(self.run.shape, 1)),
            |(cursor, spare), (origins, grids)| {
                for (&origin, grid) in origins.iter().zip(grids.chunks_exact_mut(bytes)) {
                    let (source, direction) = origin.split().expect("the start is in no new layer");
                    self.run.kernel.slide(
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
}
