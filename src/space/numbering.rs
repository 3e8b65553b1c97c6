//! Numbering the explorer's newest layer, and pointing the links of the one before at the numbers.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use super::children::ChildSummary;
use super::edge::{Edge, StateId, Target};
use super::expander::Displaced;
use super::explorer::{Expansion, Explorer, STATES_PER_JOB};
use super::layers::{Layer, Layers, Link, Links};
use crate::board::{Move, Transform};
use crate::runtime::{Run, Stop, Work, pieces};

/// Work that slides nothing comes in larger jobs.
const STATES_PER_LIGHT_JOB: usize = 16 * STATES_PER_JOB;
/// What such work takes for a state.
const LIGHT_STEPS: usize = 8;

impl<H: BuildHasher + Sync> Explorer<'_, H> {
    /// The states of the newest layer, numbered and made ready for a [`Cursor`](super::cursor::Cursor).
    pub(crate) fn frontier(&mut self) -> Result<Range<StateId>, Stop> {
        let run = &self.context.run;
        let depth = self.depth() as usize;
        if let Some(expansion) = self.expansion.as_mut().filter(|_| self.layers.len() == depth) {
            let mut layer = number(run, &self.layers[depth - 1], expansion, self.newest)?;
            let links = expansion
                .links
                .take()
                .map(|links| resolve(run, &self.layers, &layer, expansion, links));
            let links = links.transpose()?;
            layer.grids = self.grids_worth_storing(&layer)?;
            self.layers[depth - 1].links = links;
            self.layers.0.push(layer);
        }
        Ok(self.layers[depth].ids.clone())
    }
}

/// The layer of the `count` states that the first edges from `parents` reach, in order.
fn number(
    run: &Run,
    parents: &Layer,
    expansion: &mut Expansion,
    count: usize,
) -> Result<Layer, Stop> {
    for Displaced { edge, .. } in &expansion.displaced {
        let (source, direction) = edge.split().expect("the start never gives way");
        expansion.summaries[source - parents.ids.start].toggle_first(direction);
    }
    let mut layer = Layer::blank(run, parents.ids.end..parents.ids.end + count)?;
    let mut edges = &mut layer.first_edges[..];
    let mut ranks = &mut layer.max_ranks[..];
    let stretches = expansion.summaries.chunks(STATES_PER_LIGHT_JOB);
    let jobs = pieces(parents.ids.clone(), STATES_PER_LIGHT_JOB).zip(stretches).map(
        |(sources, summaries)| {
            let count = ..summaries.iter().map(|summary| summary.firsts().count_ones()).sum::<u32>()
                as usize;
            let parts = edges.split_off_mut(count).zip(ranks.split_off_mut(count));
            (sources, summaries, parts.expect("the counts add up"))
        },
    );
    run.for_each(
        Work::of(parents.ids.len(), LIGHT_STEPS),
        jobs,
        |(sources, summaries, (edges, ranks))| {
            let mut next = 0;
            for (source, summary) in sources.zip(summaries) {
                let rank = parents.max_tile(source).rank();
                for direction in Move::ALL {
                    // Writing every edge and keeping some is faster than branching on each.
                    let Some(edge) = edges.get_mut(next) else { return };
                    *edge = Edge::new(source, direction);
                    ranks[next] = rank + u8::from(summary.doubles(direction));
                    next += usize::from(summary.firsts() >> direction as u8 & 1);
                }
            }
        },
    )?;
    Ok(layer)
}

/// Turns the earlier edges that `links` hold into the states that those reach. The links are those
/// of the last of `layers`, and `children` is the layer after it.
fn resolve(
    run: &Run,
    layers: &Layers,
    children: &Layer,
    expansion: &mut Expansion,
    mut links: Links,
) -> Result<Links, Stop> {
    let parents = layers[layers.len() - 1].ids.clone();
    let open = OpenLinks {
        layers,
        first: Edge::new(parents.start, Move::Up),
        targets: links.targets.atomics(),
        transforms: links.transforms.atomics(),
    };
    let work = Work::of(parents.len(), LIGHT_STEPS);
    run.for_each(work, pieces(children.ids.clone(), STATES_PER_LIGHT_JOB), |states| {
        for target in states {
            open.set(children.first_edge(target), Link { target, transform: Transform::Identity });
        }
    })?;
    // In this order the earlier edge is always done. It is then safe for any thread to read, as are
    // the firsts, and no link points at any other edge of this layer.
    expansion.displaced.sort_unstable_by_key(|displaced| displaced.edge);
    for &Displaced { edge, earlier, transform } in &expansion.displaced {
        open.follow(edge, earlier, transform);
    }
    let summaries: &[ChildSummary] = &expansion.summaries;
    let displaced = &expansion.displaced;
    run.for_each(work, pieces(parents.clone(), STATES_PER_LIGHT_JOB), |sources| {
        let before =
            |state| displaced.partition_point(|done| done.edge < Edge::new(state, Move::Up));
        let done = &displaced[before(sources.start)..before(sources.end)];
        for source in sources {
            let mut others = !summaries[source - parents.start].firsts() & 0xf;
            while others != 0 {
                let edge = Edge::new(source, Move::ALL[others.trailing_zeros() as usize]);
                others &= others - 1;
                let (earlier, transform) = open.get(edge);
                if earlier != Edge::NONE.0
                    && done.binary_search_by_key(&edge, |done| done.edge).is_err()
                {
                    open.follow(edge, Edge(earlier), transform);
                }
            }
        }
    })?;
    Ok(links)
}

/// The links being resolved, open to many threads.
struct OpenLinks<'a> {
    layers: &'a Layers,
    first: Edge,
    targets: &'a [AtomicU32],
    transforms: &'a [AtomicU8],
}

impl OpenLinks<'_> {
    #[inline]
    fn get(&self, edge: Edge) -> (u32, Transform) {
        let offset = edge.index() - self.first.index();
        (
            self.targets[offset].load(Relaxed),
            Transform::from_bits(self.transforms[offset].load(Relaxed)),
        )
    }

    #[inline]
    fn set(&self, edge: Edge, link: Link) {
        let offset = edge.index() - self.first.index();
        self.targets[offset].store(Target::new(link.target).0, Relaxed);
        self.transforms[offset].store(link.transform as u8, Relaxed);
    }

    /// Gives `edge` the target of `earlier`, whose board `transform` turns its own into.
    #[inline]
    fn follow(&self, edge: Edge, earlier: Edge, transform: Transform) {
        let unmoved = |target| Link { target, transform: Transform::Identity };
        let link = match earlier.split() {
            None => unmoved(0),
            Some(_) if earlier >= self.first => {
                let (target, transform) = self.get(earlier);
                Link { target: Target(target).state().expect("it was resolved"), transform }
            }
            // A foreseen edge may stand for a move that changed nothing.
            Some((source, direction)) => {
                self.layers.of(source).links(source)[direction as usize].unwrap_or(unmoved(source))
            }
        };
        self.set(edge, Link { transform: transform.then(link.transform), ..link });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Tile};

    /// Only an edge that gives way twice has two transforms to put together.
    #[test]
    fn a_link_through_an_earlier_edge_makes_its_own_transform_first() {
        let board = Board::new([[2, 4], [8, 16]]).unwrap();
        let targets = <[_; 4]>::default();
        let transforms = <[_; 4]>::default();
        let [earlier, edge] = [Move::Up, Move::Left].map(|direction| Edge::new(0, direction));
        let layers = &Layers(vec![Layer::start(Tile::EMPTY, &[])]);
        let open = OpenLinks { layers, first: earlier, targets: &targets, transforms: &transforms };
        open.set(earlier, Link { target: 1, transform: Transform::Transpose });
        open.follow(edge, earlier, Transform::FlipVertical);
        let expected = board.transformed(Transform::FlipVertical).transformed(Transform::Transpose);
        assert_eq!(board.transformed(open.get(edge).1), expected);
    }
}
