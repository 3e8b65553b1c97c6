//! Choosing the states that teach most about the optimal path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::Direction::Incoming;
use petgraph::graph::NodeIndex;

use super::{Dag, StateGraph};
use crate::board::Tile;

/// A readable picture has about this many states to a depth, and this many depths. Both rise with
/// the number of nodes asked for.
const LAYER_NODES: usize = 5;
const DEPTHS: usize = 15;
/// So many of the nodes asked for are left out sooner than spent on states that tell nothing.
const NOT_FOR_FILLING: usize = 20;

/// Why a state is worth showing, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    /// It follows from a state that is shown.
    Successor,
    /// It is on another shortest path to the largest tile.
    EquallyGood,
    /// Different orders of moves meet in it, or through it.
    Meeting,
    /// It is one move off the optimal path. Every step gets its first before any gets a second.
    Alternative { turn: Reverse<usize> },
}

/// By node: whether to keep it. Every kept state but the start has a kept parent.
pub(super) fn most_telling(graph: &StateGraph, max_nodes: usize) -> Vec<bool> {
    let (dag, path) = (&graph.dag, &graph.summary.path_nodes);
    let depths = graph.summary.states_per_depth.len();
    let most_depths = DEPTHS.max(max_nodes / 2);
    if dag.node_count() <= max_nodes && depths <= most_depths {
        return vec![true; dag.node_count()];
    }
    let mut choice = Choice {
        dag,
        keep: dag.node_weights().map(|state| state.on_path).collect(),
        equally_good: graph.on_shortest_paths(),
        offers: BinaryHeap::new(),
    };
    // A very long path is drawn folded, which leaves no room beside it.
    if path.len() > most_depths {
        return choice.keep;
    }
    for &node in path {
        choice.offer_alternatives(node);
    }

    // What comes after the largest tile tells little, unless there is little else to show.
    let mut room_at_depth =
        vec![LAYER_NODES.max(max_nodes / 6); path.len().max(max_nodes / 10 + 1)];
    room_at_depth.iter_mut().take(path.len()).for_each(|room| *room -= 1);
    let mut room = max_nodes.saturating_sub(path.len());
    while let Some((interest, _, Reverse(node))) = choice.offers.pop()
        && room > if interest == Interest::Successor { NOT_FOR_FILLING } else { 0 }
    {
        let layer_room = room_at_depth.get_mut(dag[node].depth as usize).filter(|room| **room > 0);
        if let Some(layer_room) = layer_room.filter(|_| !choice.keep[node.index()]) {
            *layer_room -= 1;
            room -= 1;
            choice.keep[node.index()] = true;
            dag.neighbors(node).for_each(|child| choice.offer(child, choice.interest(child)));
        }
    }
    choice.keep
}

struct Choice<'g> {
    dag: &'g Dag,
    keep: Vec<bool>,
    equally_good: Vec<bool>,
    /// A state is offered again whenever another of its parents is kept.
    offers: BinaryHeap<(Interest, Tile, Reverse<NodeIndex>)>,
}

impl Choice<'_> {
    fn offer(&mut self, node: NodeIndex, interest: Interest) {
        self.offers.push((interest, self.dag[node].best_tile, Reverse(node)));
    }

    fn offer_alternatives(&mut self, step: NodeIndex) {
        let mut children: Vec<_> =
            self.dag.neighbors(step).filter(|&child| !self.dag[child].on_path).collect();
        children.sort_by_key(|&child| (Reverse(self.dag[child].best_tile), child));
        children.dedup();
        for (turn, child) in children.into_iter().enumerate() {
            self.offer(child, Interest::Alternative { turn: Reverse(turn) });
        }
    }

    fn interest(&self, node: NodeIndex) -> Interest {
        let kept = |node: &NodeIndex| self.keep[node.index()];
        let mut parents = self.dag.neighbors_directed(node, Incoming).filter(kept);
        let first_parent = parents.next();
        if parents.any(|parent| Some(parent) != first_parent)
            || self.dag.neighbors(node).any(|child| kept(&child))
        {
            Interest::Meeting
        } else if self.equally_good[node.index()] {
            Interest::EquallyGood
        } else {
            Interest::Successor
        }
    }
}
