//! Choosing the nodes that teach most about the best path.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use fixedbitset::FixedBitSet;
use petgraph::visit::{Bfs, IntoNeighbors, Visitable, Walker};

use super::layered::{Forward, Layered};
use crate::space::{NodeId, View};

/// A readable picture has at most so many states to a depth, and so many depths.
const LAYER_NODES: usize = 6;
const DEPTHS: usize = 15;
/// So many places where paths meet are sought out, each at most so many moves from a kept state.
const MEETINGS: usize = 5;
const MEETING_DISTANCE: usize = 3;
/// States that tell nothing are added only until there are so many in all.
const FEWEST_NODES: usize = 10;

/// Why a state is worth showing, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    /// It follows from a state that is shown.
    Successor,
    /// It is on another shortest path to the largest tile.
    EquallyGood,
}

/// The nodes to keep, unless that is all: `count` of them, or else as many as tell something. Every
/// kept node but the first has a kept parent, and the target of its best move.
pub(super) fn choose(
    graph: &dyn Layered,
    count: Option<usize>,
    best_play: impl FnOnce() -> FixedBitSet,
) -> Option<FixedBitSet> {
    /// A short path leaves room to show so many layers.
    const FEWEST_LAYERS: usize = 6;
    let path = graph.best_path();
    let layers = 1 + graph.layer(NodeId::new(graph.node_count() - 1));
    let max_nodes = count.unwrap_or(View::AUTO_NODES);
    let most_layers = if count.is_some() { usize::MAX } else { DEPTHS };
    let is_whole = |node| graph.links(NodeId::new(node)).iter().all(|link| link.target.is_some());
    if graph.node_count() <= max_nodes
        && layers <= most_layers
        && (0..graph.node_count()).all(is_whole)
    {
        return None;
    }
    let mut kept = Forward(graph).visit_map();
    kept.extend(path.iter().map(|node| node.index()));
    // A very long path is drawn folded, which leaves no room beside it.
    if path.len() > most_layers {
        return Some(kept);
    }
    // What comes after the best path tells little, unless there is little else to show.
    let shown_layers = layers.min(FEWEST_LAYERS.max(1 + graph.layer(path[path.len() - 1])));
    let mut room_in_layer = vec![0; layers];
    room_in_layer[..shown_layers].fill(LAYER_NODES.max(max_nodes / shown_layers));
    for &node in path {
        room_in_layer[graph.layer(node)] -= 1;
    }
    let mut choice =
        Choice { graph, kept, room: max_nodes.saturating_sub(path.len()), room_in_layer };

    choice.add_alternatives();
    for _ in 0..MEETINGS {
        choice.add_meeting();
    }
    choice.add_successors(&best_play(), if count.is_none() { max_nodes - FEWEST_NODES } else { 0 });
    if count.is_some() {
        // The rest are the nearest, wherever they are.
        choice.room_in_layer.fill(usize::MAX);
        let mut nearest = Bfs::new(Forward(graph), path[0]).iter(Forward(graph));
        while choice.room > 0
            && let Some(node) = nearest.next()
        {
            choice.add(node);
        }
    }
    Some(choice.kept)
}

struct Choice<'g> {
    graph: &'g dyn Layered,
    kept: FixedBitSet,
    room: usize,
    room_in_layer: Vec<usize>,
}

impl Choice<'_> {
    fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        Forward(self.graph).neighbors(node)
    }

    /// Values are never negative, so their bits are in their order.
    fn value(&self, node: NodeId) -> u64 {
        self.graph.facts(node).value.to_bits()
    }

    /// Whether there is room for `nodes`, which are not kept yet.
    fn fits(&self, nodes: &[NodeId]) -> bool {
        let layers = || nodes.iter().map(|&node| self.graph.layer(node));
        let has_room =
            |layer| layers().filter(|&other| other == layer).count() <= self.room_in_layer[layer];
        nodes.len() <= self.room && layers().all(has_room)
    }

    /// Keeps `node` and the target of its best move, if it is new and they fit. Says whether it did.
    fn add(&mut self, node: NodeId) -> bool {
        let best = self.graph.links(node).into_iter().find(|link| link.step.is_best_move());
        let mut nodes = vec![node];
        nodes.extend(best.and_then(|link| link.target).filter(|target| !self.kept[target.index()]));
        let is_added = !self.kept[node.index()] && self.fits(&nodes);
        for node in nodes.into_iter().filter(|_| is_added) {
            self.kept.insert(node.index());
            self.room -= 1;
            self.room_in_layer[self.graph.layer(node)] -= 1;
        }
        is_added
    }

    /// Adds the nodes beside each step of the best path: the best other moves, or the likeliest other
    /// tiles. Every step gets its first before any gets a second.
    fn add_alternatives(&mut self) {
        /// A state has no more other moves, and more tiles would crowd the picture.
        const MOST_EACH: usize = 3;
        let ranked = |step: &[NodeId]| {
            let links = self.graph.links(step[0]);
            let likelihood = |node| {
                let chances = links
                    .iter()
                    .filter(|link| link.target == Some(node) && link.step.direction().is_none());
                (chances.map(|link| link.step.probability()).sum::<f64>() * 1e9) as u64
            };
            let mut others: Vec<_> =
                self.children(step[0]).filter(|&other| other != step[1]).collect();
            others.sort_by_key(|&other| Reverse((likelihood(other), self.value(other))));
            others
        };
        let alternatives: Vec<_> = self.graph.best_path().windows(2).map(ranked).collect();
        for turn in 0..MOST_EACH {
            for &other in alternatives.iter().filter_map(|others| others.get(turn)) {
                self.add(other);
            }
        }
    }

    /// Adds the fewest states that give some state a new second parent.
    fn add_meeting(&mut self) {
        // For each state near the kept ones, the states that have to be added to show it.
        let mut ways: BTreeMap<NodeId, Vec<NodeId>> =
            self.kept.ones().map(|state| (NodeId::new(state), Vec::new())).collect();
        let mut cheapest = None::<Vec<NodeId>>;
        let mut next = NodeId::new(0);
        // Children have higher numbers, so going in order reaches each state after its parents.
        while let Some((&parent, way)) = ways.range(next..).next() {
            let way = way.clone();
            next = NodeId::new(parent.index() + 1);
            for child in self.children(parent).filter(|_| way.len() <= MEETING_DISTANCE) {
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
    fn add_successors(&mut self, best_play: &FixedBitSet, spared: usize) {
        let offer = |choice: &Self, node: NodeId| {
            let interest =
                if best_play[node.index()] { Interest::EquallyGood } else { Interest::Successor };
            (interest, choice.value(node), Reverse(node))
        };
        let next_to_kept = self.kept.ones().flat_map(|node| self.children(NodeId::new(node)));
        let mut offers: BinaryHeap<_> = next_to_kept.map(|node| offer(self, node)).collect();
        while let Some((interest, _, Reverse(node))) = offers.pop()
            && self.room > if interest == Interest::Successor { spared } else { 0 }
        {
            if self.add(node) {
                offers.extend(self.children(node).map(|child| offer(self, child)));
            }
        }
    }
}
