//! Placing states: a column for each depth, the optimal path on one straight line.

use std::ops::{Add, Mul};

use petgraph::graph::NodeIndex;

use super::{Picture, ordering};
use crate::board::Transform;
use crate::graph::Dag;

/// A picture is made at most about this many times as wide as it is tall.
const WIDEST: f64 = 4.5;
/// About how much height the caption adds.
const CAPTION_HEIGHT: f64 = 90.0;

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
        let rows =
            if self.fold.is_none() { ordering::rows(dag, self.layers.clone()) } else { Vec::new() };
        let top = rows.iter().copied().min().unwrap_or(0);
        let place = |node: NodeIndex| {
            let depth = dag[node].depth as usize;
            match self.fold {
                None => (depth, f64::from(rows[node.index()] - top)),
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
