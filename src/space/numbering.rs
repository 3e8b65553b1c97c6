//! Turns the result of an expansion into the next layer.
//!
//! While threads expand a layer, the new boards cannot have ids, because an id depends on how many
//! new boards all earlier edges have found. Each state only marks which of its moves are *first
//! edges*, that is, the earliest edges to a new board. Afterwards this file takes two steps:
//!
//! 1. [`number_children`] goes through the first edges in order, and gives each the next id.
//! 2. [`resolve_links`] gives every other move its target. During the expansion, such a move
//!    recorded an earlier edge to the same board, so it now copies the target of that edge.
//!
//! For example, suppose that `D` and `L` are the first edges from the start, and that `R` gives a
//! reflection of the board after `L`. Step 1 creates state 1 for `D` and state 2 for `L`. The move
//! `R` had recorded the edge `L`, so step 2 links it to state 2.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use super::child_summary::ChildSummary;
use super::expander::DisplacedEdge;
use super::explorer::{Expansion, Explorer, STATES_PER_JOB};
use super::layers::{LayerLinks, MoveLink, StateLayer, StateLayers};
use super::packed_edge::{PackedEdge, PackedTarget, StateId};
use crate::board::{Move, Transform};
use crate::runtime::{Run, Stop, Work, pieces};

/// The number of states that one thread handles in one job while ids are assigned. Assigning ids
/// slides no boards, so these jobs are larger than the jobs that expand states.
const STATES_PER_LIGHT_JOB: usize = 16 * STATES_PER_JOB;
/// The estimated cost of numbering one state, in the units of [`Work`].
const LIGHT_STEPS: usize = 8;

impl<H: BuildHasher + Sync> Explorer<'_, H> {
    /// Stores the deepest boards found so far as a layer, unless that has been done already.
    /// Returns the ids of that layer.
    pub(crate) fn number_frontier(&mut self) -> Result<Range<StateId>, Stop> {
        let run = &self.context.run;
        let depth = self.depth() as usize;
        let is_numbered = self.layers.len() > depth;
        if !is_numbered && let Some(expansion) = &mut self.expansion {
            let mut layer =
                number_children(run, &self.layers[depth - 1], expansion, self.frontier_size)?;
            let links = match expansion.links.take() {
                Some(links) => Some(resolve_links(run, &self.layers, &layer, expansion, links)?),
                None => None,
            };
            layer.grids = self.grids_worth_storing(&layer)?;
            self.layers[depth - 1].links = links;
            self.layers.0.push(layer);
        }
        Ok(self.layers[depth].ids.clone())
    }
}

/// Builds the layer after `parents`. The new layer has `count` states: one for each move that
/// `expansion` has marked as the earliest edge to a new board. The states are in the order of those
/// edges.
fn number_children(
    run: &Run,
    parents: &StateLayer,
    expansion: &mut Expansion,
    count: usize,
) -> Result<StateLayer, Stop> {
    // Each edge in `displaced` was marked as the earliest edge to a new board, but another thread
    // then found an earlier edge to that board. The wrong marks are removed here.
    for DisplacedEdge { edge, .. } in &expansion.displaced {
        let (source, direction) = edge.split().expect("the start is never displaced");
        expansion.summaries[source - parents.ids.start].toggle_first(direction);
    }
    let mut layer = StateLayer::zeroed(run, parents.ids.end..parents.ids.end + count)?;
    let mut edges = &mut layer.first_edges[..];
    let mut ranks = &mut layer.max_ranks[..];
    // Each job counts the new children of its states, and takes that many items of the new layer's
    // arrays to fill in.
    let summary_chunks = expansion.summaries.chunks(STATES_PER_LIGHT_JOB);
    let jobs = pieces(parents.ids.clone(), STATES_PER_LIGHT_JOB).zip(summary_chunks).map(
        |(sources, summaries)| {
            let children: u32 = summaries.iter().map(|summary| summary.firsts().count_ones()).sum();
            let edges = edges.split_off_mut(..children as usize).expect("the counts add up");
            let ranks = ranks.split_off_mut(..children as usize).expect("the counts add up");
            (sources, summaries, edges, ranks)
        },
    );
    let work = Work::of(parents.ids.len(), LIGHT_STEPS);
    run.for_each(work, jobs, |(sources, summaries, edges, ranks)| {
        let mut next = 0;
        for (source, summary) in sources.zip(summaries) {
            let rank = parents.max_tile(source).rank();
            for direction in Move::ALL {
                // Every edge is written, but `next` advances only if the edge leads to a new state.
                // That is faster than a branch which the CPU cannot predict.
                let Some(edge) = edges.get_mut(next) else { return };
                *edge = PackedEdge::new(source, direction);
                ranks[next] = rank + u8::from(summary.doubles(direction));
                next += usize::from(summary.firsts() >> direction as u8 & 1);
            }
        }
    })?;
    Ok(layer)
}

/// Completes the `links` of the deepest layer in `layers`, so that each link holds the id of its
/// target. `children` is the layer that has just been numbered.
fn resolve_links(
    run: &Run,
    layers: &StateLayers,
    children: &StateLayer,
    expansion: &mut Expansion,
    mut links: LayerLinks,
) -> Result<LayerLinks, Stop> {
    let parents = layers[layers.len() - 1].ids.clone();
    let shared = SharedLinks {
        layers,
        first_edge: PackedEdge::new(parents.start, Move::Up),
        targets: links.targets.atomics(),
        transforms: links.transforms.atomics(),
    };
    let work = Work::of(parents.len(), LIGHT_STEPS);
    // Pass 1: each new state becomes the target of the edge that first reached it.
    run.for_each(work, pieces(children.ids.clone(), STATES_PER_LIGHT_JOB), |states| {
        for target in states {
            shared.set(
                children.first_edge(target),
                MoveLink { target, transform: Transform::Identity },
            );
        }
    })?;
    // Pass 2 handles the displaced edges. Such an edge seemed to find a new board, until another thread
    // found an earlier edge to the same board. Each displaced edge copies the target of its earlier
    // edge. That edge may have been displaced too, so one thread handles the displaced edges from the
    // earliest to the latest.
    expansion.displaced.sort_unstable_by_key(|displaced| displaced.edge);
    for &DisplacedEdge { edge, earlier, transform } in &expansion.displaced {
        shared.copy_target(edge, earlier, transform);
    }
    // Pass 3: each remaining move leads to a board that was already known. The move recorded an
    // earlier edge to that board, and now copies the target of that edge. Passes 1 and 2 have set
    // the targets of all such earlier edges in this layer, so no thread reads a target that is
    // still changing.
    let summaries: &[ChildSummary] = &expansion.summaries;
    run.for_each(work, pieces(parents.clone(), STATES_PER_LIGHT_JOB), |sources| {
        let displaced = displaced_from(&expansion.displaced, &sources);
        for source in sources {
            let mut other_moves = !summaries[source - parents.start].firsts() & 0xf;
            while other_moves != 0 {
                let edge =
                    PackedEdge::new(source, Move::ALL[other_moves.trailing_zeros() as usize]);
                other_moves &= other_moves - 1;
                let (earlier, transform) = shared.get(edge);
                let changes_board = earlier != PackedEdge::NONE.0;
                if changes_board
                    && displaced.binary_search_by_key(&edge, |other| other.edge).is_err()
                {
                    shared.copy_target(edge, PackedEdge(earlier), transform);
                }
            }
        }
    })?;
    Ok(links)
}

/// Returns the part of the sorted list `displaced` whose edges start at one of `sources`.
fn displaced_from<'d>(
    displaced: &'d [DisplacedEdge],
    sources: &Range<StateId>,
) -> &'d [DisplacedEdge] {
    let [start, end] = [sources.start, sources.end].map(|state| {
        displaced.partition_point(|other| other.edge < PackedEdge::new(state, Move::Up))
    });
    &displaced[start..end]
}

/// The links of one layer as atomic values, so that many threads can resolve them at once.
struct SharedLinks<'a> {
    layers: &'a StateLayers,
    /// The lowest edge that starts in this layer. Its link is at index 0 of `targets` and
    /// `transforms`.
    first_edge: PackedEdge,
    targets: &'a [AtomicU32],
    transforms: &'a [AtomicU8],
}

impl SharedLinks<'_> {
    /// Returns the number and the transform that are stored for `edge`. Before the link is resolved,
    /// the number is a `PackedEdge`: an earlier edge to the same board, or `NONE` if none was recorded.
    /// Afterwards the number is a `PackedTarget`, which gives the id of the target state.
    #[inline]
    fn get(&self, edge: PackedEdge) -> (u32, Transform) {
        let offset = edge.index() - self.first_edge.index();
        (
            self.targets[offset].load(Relaxed),
            Transform::from_bits(self.transforms[offset].load(Relaxed)),
        )
    }

    #[inline]
    fn set(&self, edge: PackedEdge, link: MoveLink) {
        let offset = edge.index() - self.first_edge.index();
        self.targets[offset].store(PackedTarget::new(link.target).0, Relaxed);
        self.transforms[offset].store(link.transform as u8, Relaxed);
    }

    /// Links `edge` to the same state as the edge `earlier`, which must already be resolved.
    /// `transform` turns the board after `edge` into the board after `earlier`.
    #[inline]
    fn copy_target(&self, edge: PackedEdge, earlier: PackedEdge, transform: Transform) {
        let untransformed = |target| MoveLink { target, transform: Transform::Identity };
        let link = match earlier.split() {
            // `earlier` is the placeholder edge of the start state. So the move returns to the start
            // state, whose id is 0.
            None => untransformed(0),
            Some(_) if earlier >= self.first_edge => {
                let (target, transform) = self.get(earlier);
                MoveLink {
                    target: PackedTarget(target).state().expect("the earlier edge is resolved"),
                    transform,
                }
            }
            // The move `earlier` starts in a previous layer, which already stores the targets of its
            // moves. If that layer has no target for the move, the move changed nothing, so its target
            // is the state that it starts from.
            Some((source, direction)) => self.layers.of(source).links(source)[direction as usize]
                .unwrap_or(untransformed(source)),
        };
        self.set(edge, MoveLink { transform: transform.then(link.transform), ..link });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Tile};

    /// A move may reach a reflection of the board of an earlier move, and that board may itself be a
    /// reflection of the stored state. The two reflections must then be combined in the right order.
    /// Real searches rarely meet this case, so the test builds it directly.
    #[test]
    fn a_link_through_an_earlier_edge_makes_its_own_transform_first() {
        let board = Board::new([[2, 4], [8, 16]]).unwrap();
        let targets = <[_; 4]>::default();
        let transforms = <[_; 4]>::default();
        let [earlier, edge] = [Move::Up, Move::Left].map(|direction| PackedEdge::new(0, direction));
        let layers = &StateLayers(vec![StateLayer::start(Tile::EMPTY, &[])]);
        let shared =
            SharedLinks { layers, first_edge: earlier, targets: &targets, transforms: &transforms };
        shared.set(earlier, MoveLink { target: 1, transform: Transform::Transpose });
        shared.copy_target(edge, earlier, Transform::FlipVertical);
        let expected = board.transformed(Transform::FlipVertical).transformed(Transform::Transpose);
        assert_eq!(board.transformed(shared.get(edge).1), expected);
    }
}
