//! The automatic view, which keeps the few nodes that explain the optimal path best.
//!
//! The view keeps the optimal path, and then adds nodes in this order while there is room:
//!
//! 1. the *alternatives*, which are the other children of each node on the optimal path;
//! 2. the nodes that show a *meeting*, which is a node that two different paths reach;
//! 3. the nodes of other equally short paths, and then the children with the highest values.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use fixedbitset::FixedBitSet;
use petgraph::visit::{Bfs, IntoNeighbors, Visitable, Walker};

use super::layered::{Forward, LayeredGraph};
use super::view::optimal_nodes;
use crate::space::{NodeId, View};

/// How many nodes the view may keep in one layer. A picture with more boards in a layer is taller than
/// a page. The limit is raised if the layers could not otherwise hold the requested total.
const LAYER_NODES: usize = 6;
/// How many layers fit side by side in a picture. A picture with more layers is folded into several
/// rows.
const MOST_LAYERS: usize = 15;
/// The view may show this many layers even if the optimal path passes through fewer layers.
const FEWEST_LAYERS: usize = 6;
/// How many meetings (nodes that two paths reach) the view tries to show.
const MEETINGS: usize = 5;
/// The most nodes that the view adds along one path in order to show a meeting of two paths. The node
/// at which the paths meet is not counted.
const MEETING_DISTANCE: usize = 3;
/// A picture with fewer nodes than this is filled up with ordinary children.
const FEWEST_NODES: usize = 10;

/// Returns the set of nodes to keep, or `None` if the whole graph is small enough.
///
/// With a `count`, the view keeps that many nodes. Without one, the view keeps only instructive
/// nodes, up to [`View::AUTO_NODES`]. Every kept node except the start has a kept parent.
pub(super) fn choose(graph: &dyn LayeredGraph, count: Option<usize>) -> Option<FixedBitSet> {
    let path = graph.optimal_path();
    let layers = 1 + graph.layer(NodeId::new(graph.node_count() - 1));
    let most_nodes = count.unwrap_or(View::AUTO_NODES);
    let most_layers = if count.is_some() { usize::MAX } else { MOST_LAYERS };
    if graph.node_count() <= most_nodes && layers <= most_layers && holds_every_target(graph) {
        return None;
    }
    let mut kept = Forward(graph).visit_map();
    kept.extend(path.iter().map(|node| node.index()));
    // A very long path is drawn in several rows, which leaves no room for other nodes beside it.
    if path.len() > most_layers {
        return Some(kept);
    }
    // The layers after the end of the optimal path teach little. The view shows some of them only if
    // the path is short.
    let path_layers = 1 + graph.layer(path[path.len() - 1]);
    let shown_layers = layers.min(FEWEST_LAYERS.max(path_layers));
    let mut room_in_layer = vec![0; layers];
    room_in_layer[..shown_layers].fill(LAYER_NODES.max(most_nodes / shown_layers));
    for &node in path {
        room_in_layer[graph.layer(node)] -= 1;
    }
    let room = most_nodes.saturating_sub(path.len());
    let mut view = AutoView { graph, kept, room, room_in_layer };

    view.add_alternatives();
    for _ in 0..MEETINGS {
        view.add_meeting();
    }
    if count.is_some() {
        view.add_children(0);
        view.add_nearest();
    } else {
        view.add_children(most_nodes - FEWEST_NODES);
    }
    Some(view.kept)
}

/// Returns true if every transition in `graph` leads to a node that the graph holds.
fn holds_every_target(graph: &dyn LayeredGraph) -> bool {
    let mut transitions = (0..graph.node_count()).flat_map(|id| graph.transitions(NodeId::new(id)));
    transitions.all(|transition| transition.target.is_some())
}

/// An automatic view while its nodes are being chosen.
struct AutoView<'g> {
    graph: &'g dyn LayeredGraph,
    /// The ids of the nodes that have been chosen so far.
    kept: FixedBitSet,
    /// How many more nodes the view may keep in all.
    room: usize,
    /// How many more nodes the view may keep in each layer.
    room_in_layer: Vec<usize>,
}

impl AutoView<'_> {
    fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        Forward(self.graph).neighbors(node)
    }

    /// Returns an integer that can be used to sort nodes by their values. No value is negative, and
    /// floats that are not negative sort in the same order as their bits.
    fn value_key(&self, node: NodeId) -> u64 {
        self.graph.facts(node).value.to_bits()
    }

    /// Returns true if the view has room for all of `nodes`, in total and in each layer.
    fn has_room_for(&self, nodes: &[NodeId]) -> bool {
        let layers: Vec<_> = nodes.iter().map(|&node| self.graph.layer(node)).collect();
        let needed_in = |layer| layers.iter().filter(|&&other| other == layer).count();
        nodes.len() <= self.room
            && layers.iter().all(|&layer| needed_in(layer) <= self.room_in_layer[layer])
    }

    /// Keeps `node` together with the result of its best move, if it has a best move. Returns false,
    /// and keeps nothing, if `node` is already kept or the view has no room.
    fn add(&mut self, node: NodeId) -> bool {
        let mut nodes = vec![node];
        let transitions = self.graph.transitions(node);
        if let Some(best) = transitions.iter().find(|next| next.action.is_best_move())
            && let Some(target) = best.target
            && !self.kept[target.index()]
        {
            nodes.push(target);
        }
        if self.kept[node.index()] || !self.has_room_for(&nodes) {
            return false;
        }
        for node in nodes {
            self.kept.insert(node.index());
            self.room -= 1;
            self.room_in_layer[self.graph.layer(node)] -= 1;
        }
        true
    }

    /// Adds the other children of each node on the optimal path. Every node of the path gets its
    /// first alternative before any node gets a second one.
    fn add_alternatives(&mut self) {
        /// The most alternatives that are added for one node of the path. Three are enough for a
        /// state's other moves. In the real game, a node can have more children, one for each possible
        /// new tile, but showing them all would crowd the picture.
        const MOST_FOR_A_NODE: usize = 3;
        let steps = self.graph.optimal_path().windows(2);
        let alternatives: Vec<_> = steps.map(|step| self.alternatives(step[0], step[1])).collect();
        for rank in 0..MOST_FOR_A_NODE {
            for &child in alternatives.iter().filter_map(|children| children.get(rank)) {
                self.add(child);
            }
        }
    }

    /// Returns the children of `parent` other than `chosen`. The likeliest child comes first, and
    /// equally likely children are ordered by falling value.
    fn alternatives(&self, parent: NodeId, chosen: NodeId) -> Vec<NodeId> {
        let transitions = self.graph.transitions(parent);
        let billionths = |child| {
            let spawns = transitions
                .iter()
                .filter(|next| next.target == Some(child) && next.action.direction().is_none());
            (spawns.map(|spawn| spawn.action.probability()).sum::<f64>() * 1e9) as u64
        };
        let mut others: Vec<_> = self.children(parent).filter(|&child| child != chosen).collect();
        others.sort_by_key(|&child| Reverse((billionths(child), self.value_key(child))));
        others
    }

    /// Adds the smallest set of nodes that shows one more meeting of two paths.
    ///
    /// For example, let A and B be kept, and let both have the child C. Adding C alone then shows a
    /// meeting. If B instead reaches C only through another node D, both C and D must be added.
    fn add_meeting(&mut self) {
        // A node can be shown only together with a path that leads to it. This map gives the nodes of
        // that path which are not kept yet. For a kept node, the list is empty.
        let mut needed_for: BTreeMap<NodeId, Vec<NodeId>> =
            self.kept.ones().map(|id| (NodeId::new(id), Vec::new())).collect();
        let mut smallest = None::<Vec<NodeId>>;
        let mut next = NodeId::new(0);
        // A child's id is higher than its parents' ids, so this loop visits the parents first.
        while let Some((&parent, for_parent)) = needed_for.range(next..).next() {
            let for_parent = for_parent.clone();
            next = NodeId::new(parent.index() + 1);
            if for_parent.len() > MEETING_DISTANCE {
                continue;
            }
            for child in self.children(parent) {
                let through_parent = [&for_parent[..], &[child]].concat();
                let Some(for_child) = needed_for.get_mut(&child) else {
                    needed_for.insert(child, through_parent);
                    continue;
                };
                // Another path already reaches `child`, so the two paths meet there.
                let mut for_both = [&for_parent[..], for_child].concat();
                for_both.sort();
                for_both.dedup();
                if through_parent.len() < for_child.len() {
                    *for_child = through_parent;
                }
                let is_smaller = smallest.as_ref().is_none_or(|set| for_both.len() < set.len());
                if !for_both.is_empty() && is_smaller && self.has_room_for(&for_both) {
                    smallest = Some(for_both);
                }
            }
        }
        for node in smallest.unwrap_or_default() {
            self.add(node);
        }
    }

    /// Adds children of the nodes that are already kept. Children that [`View::Optimal`] would keep
    /// come first, and may fill the view. The other children are added from the highest value to the
    /// lowest, until the view has room for only `spare_room` more nodes.
    fn add_children(&mut self, spare_room: usize) {
        let optimal = optimal_nodes(self.graph);
        let priority = |view: &Self, node: NodeId| {
            (optimal[node.index()], view.value_key(node), Reverse(node))
        };
        let children = self.kept.ones().flat_map(|id| self.children(NodeId::new(id)));
        let mut queue: BinaryHeap<_> = children.map(|child| priority(self, child)).collect();
        while let Some((is_optimal, _, Reverse(node))) = queue.pop() {
            let reserved = if is_optimal { 0 } else { spare_room };
            if self.room <= reserved {
                break;
            }
            if self.add(node) {
                queue.extend(self.children(node).map(|child| priority(self, child)));
            }
        }
    }

    /// Fills the remaining room with the nodes nearest to the start, however full their layers are.
    fn add_nearest(&mut self) {
        self.room_in_layer.fill(usize::MAX);
        let forward = Forward(self.graph);
        for node in Bfs::new(forward, self.graph.optimal_path()[0]).iter(forward) {
            if self.room == 0 {
                break;
            }
            self.add(node);
        }
    }
}
