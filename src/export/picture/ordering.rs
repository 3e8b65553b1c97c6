//! Ordering the states of each depth so that few edges cross.

use petgraph::Direction::{self, Incoming, Outgoing};
use petgraph::graph::NodeIndex;

use crate::generate::Generator;
use crate::graph::Dag;

const SWEEPS: usize = 3;
/// Small graphs are arranged many times over from shuffled starts: about this many nodes in all.
const NODES_OVER_ALL_ATTEMPTS: usize = 3000;
/// Crossings are counted pair by pair, so only in layers up to this size.
const COUNTED_LAYER: usize = 200;

/// Each node's row, the optimal path being in row 0.
pub(super) fn rows(dag: &Dag, layers: Vec<Vec<NodeIndex>>) -> Vec<i32> {
    let mut order = Order { dag, layers, rows: vec![0; dag.node_count()] };
    let (mut random, mut best) = (Generator::new(0), (usize::MAX, Vec::new()));
    for _ in 0..NODES_OVER_ALL_ATTEMPTS.div_ceil(dag.node_count()) {
        for _ in 0..SWEEPS {
            (0..order.layers.len()).for_each(|depth| order.settle(depth, Incoming));
            let cost = order.cost();
            if cost < best.0 {
                best = (cost, order.rows.clone());
            }
            (0..order.layers.len()).rev().for_each(|depth| order.settle(depth, Outgoing));
        }
        for layer in &mut order.layers {
            for i in 1..layer.len() {
                layer.swap(i, random.below(i + 1));
            }
        }
    }
    best.1
}

struct Order<'g> {
    dag: &'g Dag,
    layers: Vec<Vec<NodeIndex>>,
    rows: Vec<i32>,
}

impl Order<'_> {
    fn neighbour_rows(&self, node: NodeIndex, side: Direction) -> impl Iterator<Item = i32> {
        self.dag.neighbors_directed(node, side).map(|other| self.rows[other.index()])
    }

    /// Sorts a layer by where its neighbours on one side are, and packs it around the path.
    fn settle(&mut self, depth: usize, side: Direction) {
        let mut layer = std::mem::take(&mut self.layers[depth]);
        layer.sort_by_cached_key(|&node| {
            let (sum, count) = self
                .neighbour_rows(node, side)
                .fold((0, 0), |(sum, count), row| (sum + i64::from(row), count + 1));
            // The mean, in 60ths of a row.
            (60 * sum).checked_div(count).unwrap_or(60 * i64::from(self.rows[node.index()]))
        });
        if layer.len() <= COUNTED_LAYER {
            for i in (1..layer.len()).chain((1..layer.len()).rev()) {
                if self.crossings(layer[i], layer[i - 1], side)
                    < self.crossings(layer[i - 1], layer[i], side)
                {
                    layer.swap(i - 1, i);
                }
            }
        }
        let middle =
            layer.iter().position(|&node| self.dag[node].on_path).unwrap_or(layer.len() / 2);
        for (row, node) in (-(middle as i32)..).zip(&layer) {
            self.rows[node.index()] = row;
        }
        self.layers[depth] = layer;
    }

    /// How many edges on one side cross if `upper` is above `lower`.
    fn crossings(&self, upper: NodeIndex, lower: NodeIndex, side: Direction) -> usize {
        self.neighbour_rows(upper, side)
            .map(|high| self.neighbour_rows(lower, side).filter(|&low| low < high).count())
            .sum()
    }

    /// Crossings count most, then the picture's height, then the steepness of its edges.
    fn cost(&self) -> usize {
        let counted = self.layers.iter().filter(|layer| layer.len() <= COUNTED_LAYER);
        let pairs = counted.flat_map(|layer| {
            (0..layer.len()).flat_map(move |i| (0..i).map(move |j| (layer[j], layer[i])))
        });
        let crossings: usize =
            pairs.map(|(upper, lower)| self.crossings(upper, lower, Incoming)).sum();
        let (top, bottom) =
            self.rows.iter().fold((0, 0), |(top, bottom), &row| (row.min(top), row.max(bottom)));
        let rises = self.dag.raw_edges().iter().map(|edge| {
            self.rows[edge.source().index()].abs_diff(self.rows[edge.target().index()])
        });
        16 * crossings
            + 12 * top.abs_diff(bottom) as usize
            + rises.map(|rise| rise as usize).sum::<usize>()
    }
}
