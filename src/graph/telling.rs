//! Choosing the states that teach most about the optimal path.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use fixedbitset::FixedBitSet;
use petgraph::visit::{Bfs, Walker};

use super::source::Source;
use super::view::{Traversable, on_optimal_path, on_shortest_paths};
use crate::board::Tile;
use crate::space::{NodeId, View};

/// A readable picture has at most so many states to a depth, and so many depths.
const LAYER_NODES: usize = 6;
const DEPTHS: usize = 15;
/// So many places where paths meet are sought out, each at most so many moves from a kept state.
const MEETINGS: usize = 5;
const MEETING_DISTANCE: usize = 3;
/// States that tell nothing are added only until there are so many in all.
const FEWEST_NODES: usize = 10;

/// How many states to choose.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    /// As many as tell something, up to [`View::AUTO_NODES`].
    Readable,
    Exactly(usize),
}

/// Why a state is worth showing, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    /// It follows from a state that is shown.
    Successor,
    /// It is on another shortest path to the largest tile.
    EquallyGood,
}

/// The states to keep, unless that is all. Every kept state but the start has a kept parent.
pub(super) fn choose(
    source: &dyn Source,
    graph: impl Traversable,
    wanted: Wanted,
) -> Option<FixedBitSet> {
    let (path, depths) = (&source.summary().path_nodes, source.summary().states_per_depth.len());
    let (max_nodes, most_depths) = match wanted {
        Wanted::Readable => (View::AUTO_NODES, DEPTHS),
        Wanted::Exactly(nodes) => (nodes, usize::MAX),
    };
    if source.state_count() <= max_nodes && depths <= most_depths {
        return None;
    }
    let kept = on_optimal_path(source, graph);
    // A very long path is drawn folded, which leaves no room beside it.
    if path.len() > most_depths {
        return Some(kept);
    }
    // What comes after the largest tile tells little, unless there is little else to show.
    let shown_depths = depths.min(path.len().max(6));
    let mut room_at_depth = vec![0; depths];
    room_at_depth[..shown_depths].fill(LAYER_NODES.max(max_nodes / shown_depths));
    room_at_depth[..path.len()].iter_mut().for_each(|room| *room -= 1);
    let mut choice =
        Choice { source, graph, kept, room: max_nodes.saturating_sub(path.len()), room_at_depth };

    choice.add_alternatives();
    for _ in 0..MEETINGS {
        choice.add_meeting();
    }
    choice.add_successors(if wanted == Wanted::Readable { max_nodes - FEWEST_NODES } else { 0 });
    if wanted != Wanted::Readable {
        let nearest = Bfs::new(graph, NodeId::new(0)).iter(graph);
        let others: Vec<_> = nearest
            .map(NodeId::index)
            .filter(|&state| !choice.kept[state])
            .take(choice.room)
            .collect();
        choice.kept.extend(others);
    }
    Some(choice.kept)
}

struct Choice<'g, G> {
    source: &'g dyn Source,
    graph: G,
    kept: FixedBitSet,
    room: usize,
    room_at_depth: Vec<usize>,
}

impl<G: Traversable> Choice<'_, G> {
    fn depth(&self, state: NodeId) -> usize {
        self.source.facts(state).depth as usize
    }

    /// Each once and in order, so that the choice does not depend on how the graph is stored.
    fn children(&self, state: NodeId) -> Vec<NodeId> {
        let mut children: Vec<_> = self.graph.neighbors(state).collect();
        children.sort();
        children.dedup();
        children
    }

    /// Whether there is room for `states`, which are not kept yet.
    fn fits(&self, states: &[NodeId]) -> bool {
        let at = |depth| states.iter().filter(|&&state| self.depth(state) == depth).count();
        let mut depths = states.iter().map(|&state| self.depth(state));
        states.len() <= self.room && depths.all(|depth| at(depth) <= self.room_at_depth[depth])
    }

    /// Keeps `state` if it is new and fits, and says whether it did.
    fn add(&mut self, state: NodeId) -> bool {
        let (depth, added) = (self.depth(state), !self.kept[state.index()] && self.fits(&[state]));
        if added {
            self.kept.insert(state.index());
            self.room -= 1;
            self.room_at_depth[depth] -= 1;
        }
        added
    }

    /// Adds the states beside each move of the optimal path. Every move gets its first
    /// before any gets a second.
    fn add_alternatives(&mut self) {
        let path = &self.source.summary().path_nodes;
        let ranked = |step: &[NodeId]| {
            let mut others = self.children(step[0]);
            others.retain(|&other| other != step[1]);
            others.sort_by_key(|&other| Reverse(self.source.facts(other).best_tile));
            others
        };
        let alternatives: Vec<_> = path.windows(2).map(ranked).collect();
        for turn in 0..3 {
            alternatives
                .iter()
                .filter_map(|others| others.get(turn))
                .for_each(|&other| _ = self.add(other));
        }
    }

    /// Adds the fewest states that give some state a new second parent.
    fn add_meeting(&mut self) {
        // For each state near the kept ones, the states that have to be added to show it.
        let mut ways: BTreeMap<NodeId, Vec<NodeId>> =
            self.kept.ones().map(|state| (NodeId::new(state), Vec::new())).collect();
        let (mut cheapest, mut next) = (None::<Vec<NodeId>>, NodeId::new(0));
        // Children have higher numbers, so going in order reaches each state after its parents.
        while let Some((&parent, way)) = ways.range(next..).next() {
            let way = way.clone();
            next = NodeId::new(parent.index() + 1);
            for child in self.children(parent).into_iter().filter(|_| way.len() <= MEETING_DISTANCE)
            {
                let through_parent = || way.iter().copied().chain([child]).collect();
                let Some(known) = ways.get_mut(&child) else {
                    ways.insert(child, through_parent());
                    continue;
                };
                let mut both = [&way[..], known].concat();
                if way.len() + 1 < known.len() {
                    *known = through_parent();
                }
                both.sort();
                both.dedup();
                let is_cheaper =
                    cheapest.as_ref().is_none_or(|cheapest| both.len() < cheapest.len());
                if !both.is_empty() && is_cheaper && self.fits(&both) {
                    cheapest = Some(both);
                }
            }
        }
        cheapest.into_iter().flatten().for_each(|state| _ = self.add(state));
    }

    /// Adds the states of other shortest paths, then those with the best prospects. For these it
    /// leaves `spared` of the room unused.
    fn add_successors(&mut self, spared: usize) {
        let (source, equally_good) = (self.source, on_shortest_paths(self.source, self.graph));
        let offer = |state: NodeId| -> (Interest, Tile, Reverse<NodeId>) {
            let interest = if equally_good[state.index()] {
                Interest::EquallyGood
            } else {
                Interest::Successor
            };
            (interest, source.facts(state).best_tile, Reverse(state))
        };
        let graph = self.graph;
        let mut offers: BinaryHeap<_> = self
            .kept
            .ones()
            .flat_map(|state| graph.neighbors(NodeId::new(state)))
            .map(offer)
            .collect();
        while let Some((interest, _, Reverse(state))) = offers.pop()
            && self.room > if interest == Interest::Successor { spared } else { 0 }
        {
            if self.add(state) {
                offers.extend(graph.neighbors(state).map(offer));
            }
        }
    }
}
