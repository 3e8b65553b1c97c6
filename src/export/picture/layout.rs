//! Placing states: a column for each depth, the optimal path on one straight line.

use std::ops::{Add, Mul};

use petgraph::Direction::{self, Incoming, Outgoing};
use petgraph::graph::NodeIndex;

use super::Picture;
use crate::board::Transform;
use crate::graph::Dag;

/// A picture is made at most about this many times as wide as it is tall.
const WIDEST: f64 = 4.5;
/// About how much height the caption adds.
const CAPTION_HEIGHT: f64 = 90.0;
const SWEEPS: usize = 6;
/// Layers up to this size are also improved by trying every swap of neighbours.
const SWAPPED_LAYER: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::export) struct Point {
    pub(in crate::export) x: f64,
    pub(in crate::export) y: f64,
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// The grid on which states are placed.
pub(in crate::export) struct Layout {
    node: Point,
    /// From one column and row to the next.
    pub(in crate::export) pitch: Point,
    /// The nodes at each depth.
    pub(in crate::export) layers: Vec<Vec<NodeIndex>>,
    /// For a bare path too long for one line: after how many states it turns back.
    pub(in crate::export) fold: Option<usize>,
    /// Whether rows were moved apart to keep the picture from being a thin strip.
    pub(in crate::export) stretched: bool,
}

impl Layout {
    pub(in crate::export) fn new(picture: &Picture) -> Self {
        let (dag, node) = (picture.graph.dag(), picture.node_size());
        let nodes: Vec<_> = dag.node_indices().collect();
        let layers: Vec<_> =
            nodes.chunk_by(|&a, &b| dag[a].depth == dag[b].depth).map(<[_]>::to_vec).collect();
        let rows = layers.iter().map(Vec::len).max().unwrap_or(1) as f64;
        let turned = dag.edge_weights().any(|edge| edge.transform != Transform::Identity);
        // Taller layers make steeper edges, which need more room.
        let gap = if rows == 1.0 { 50.0 } else { (rows * node.y / 8.0).clamp(80.0, 800.0) };
        let mut pitch = node + Point { x: if turned { gap.max(120.0) } else { gap }, y: 16.0 };

        let least_height = layers.len() as f64 * pitch.x / WIDEST - CAPTION_HEIGHT;
        let too_wide = rows * pitch.y < least_height;
        let fold = (too_wide && rows == 1.0).then(|| {
            pitch.y = node.y + 40.0;
            (2.0 * layers.len() as f64 * pitch.y / pitch.x).sqrt().ceil().max(3.0) as usize
        });
        let stretched = too_wide && fold.is_none();
        if stretched {
            pitch.y = (least_height - node.y) / (rows - 1.0);
        }
        Self { node, pitch, layers, fold, stretched }
    }

    /// The centre of each node. The picture's top left corner is at zero.
    pub(in crate::export) fn centres(&self, dag: &Dag) -> Vec<Point> {
        let rows = if self.fold.is_none() { arrange(dag, self.layers.clone()) } else { Vec::new() };
        let top = rows.iter().copied().fold(0.0, f64::min);
        let place = |node: NodeIndex| {
            let depth = dag[node].depth as usize;
            match self.fold {
                None => (depth, rows[node.index()] - top),
                Some(fold) if (depth / fold).is_multiple_of(2) => {
                    (depth % fold, (depth / fold) as f64)
                }
                Some(fold) => (fold - 1 - depth % fold, (depth / fold) as f64),
            }
        };
        let centre = |(column, row)| {
            Point { x: column as f64 * self.pitch.x, y: row * self.pitch.y } + self.node * 0.5
        };
        dag.node_indices().map(place).map(centre).collect()
    }
}

/// Each node's row, the optimal path being in row 0. Sweeps to and fro move every node toward its
/// neighbours, and the arrangement with the fewest crossings is kept.
fn arrange(dag: &Dag, mut layers: Vec<Vec<NodeIndex>>) -> Vec<f64> {
    let mut rows = vec![0.0; dag.node_count()];
    let (mut best, mut fewest) = (Vec::new(), usize::MAX);
    for sweep in 0..SWEEPS {
        if sweep > 0 {
            layers
                .iter_mut()
                .rev()
                .skip(1)
                .for_each(|layer| settle(dag, layer, Outgoing, &mut rows));
        }
        layers.iter_mut().for_each(|layer| settle(dag, layer, Incoming, &mut rows));
        let small = layers.iter().filter(|layer| layer.len() <= SWAPPED_LAYER);
        let crossings = small.map(|layer| layer_crossings(dag, layer, &rows)).sum();
        if crossings <= fewest {
            (best, fewest) = (rows.clone(), crossings);
        }
    }
    best
}

/// Orders and places one layer by its neighbours on one side.
fn settle(dag: &Dag, layer: &mut [NodeIndex], side: Direction, rows: &mut [f64]) {
    for &node in &*layer {
        let (sum, count) = dag
            .neighbors_directed(node, side)
            .fold((0.0, 0.0), |(sum, count), other| (sum + rows[other.index()], count + 1.0));
        if count > 0.0 {
            rows[node.index()] = sum / count;
        }
    }
    layer.sort_by(|a, b| rows[a.index()].total_cmp(&rows[b.index()]));
    centre_path_among_equals(dag, layer, rows);
    if layer.len() <= SWAPPED_LAYER {
        for i in (1..layer.len()).chain((1..layer.len()).rev()) {
            let (upper, lower) = (layer[i - 1], layer[i]);
            if crossings(dag, lower, upper, side, rows) < crossings(dag, upper, lower, side, rows) {
                layer.swap(i - 1, i);
            }
        }
    }
    spread(dag, layer, rows);
}

/// Lets the alternatives to a move of the path fall on both sides of it.
fn centre_path_among_equals(dag: &Dag, layer: &mut [NodeIndex], rows: &[f64]) {
    let middle = layer.len() / 2;
    let Some(mut at) = layer.iter().position(|&node| dag[node].on_path) else { return };
    while at != middle {
        let next = if at < middle { at + 1 } else { at - 1 };
        if rows[layer[next].index()] != rows[layer[at].index()] {
            break;
        }
        layer.swap(at, next);
        at = next;
    }
}

/// How many edges on one side cross if `upper` is above `lower`.
fn crossings(
    dag: &Dag,
    upper: NodeIndex,
    lower: NodeIndex,
    side: Direction,
    rows: &[f64],
) -> usize {
    let ends = |node| dag.neighbors_directed(node, side).map(|other| rows[other.index()]);
    ends(upper).map(|high| ends(lower).filter(|&low| low < high).count()).sum()
}

fn layer_crossings(dag: &Dag, layer: &[NodeIndex], rows: &[f64]) -> usize {
    let pairs = layer
        .iter()
        .enumerate()
        .flat_map(|(i, &upper)| layer[i + 1..].iter().map(move |&lower| (upper, lower)));
    pairs.map(|(upper, lower)| crossings(dag, upper, lower, Incoming, rows)).sum()
}

/// Moves a layer's nodes as little as possible to be in order and a row apart: neighbours that
/// collide form a run, which sits where its members want to be on average.
fn spread(dag: &Dag, layer: &[NodeIndex], rows: &mut [f64]) {
    struct Run {
        len: usize,
        /// The sum of where each member wants the layer's first node to be.
        wanted: f64,
        /// Where that must be, if the run holds the path.
        pinned: Option<f64>,
    }
    let origin = |run: &Run| run.pinned.unwrap_or(run.wanted / run.len as f64);
    let mut runs: Vec<Run> = Vec::new();
    for (i, &node) in layer.iter().enumerate() {
        let mut run = Run {
            len: 1,
            wanted: rows[node.index()] - i as f64,
            pinned: dag[node].on_path.then_some(-(i as f64)),
        };
        while let Some(above) = runs.pop_if(|above| origin(above) > origin(&run)) {
            run = Run {
                len: run.len + above.len,
                wanted: run.wanted + above.wanted,
                pinned: run.pinned.or(above.pinned),
            };
        }
        runs.push(run);
    }
    // Whole rows keep the boards lined up from one depth to the next.
    let origins = runs.iter().flat_map(|run| std::iter::repeat_n(origin(run).round(), run.len));
    for (i, (node, origin)) in layer.iter().zip(origins).enumerate() {
        rows[node.index()] = origin + i as f64;
    }
}
