//! Places boards in layers, and routes the edges so that no edge passes through a board or a label.
//!
//! The comments here describe a picture whose layers are columns that run from left to right. A
//! picture that runs downwards is computed in the same way, and then has its `x` and `y` swapped.
//!
//! ```text
//!  layer 0          layer 1          layer 2
//! +-------+        +-------+        +-------+
//! | board |- L --->| board |- U --->| board |
//! +-------+        +-------+     .->+-------+
//!          \ R --.              /
//!                 '--- lane ---'
//! ```
//!
//! An edge leaves the *front* (right side) of its source, passes its label, and enters the *back*
//! (left side) of its target. An edge bends only in the gaps between layers. In each layer that an
//! edge has to cross, the edge gets a *lane*, which is a thin strip that holds no board.
//!
//! A picture that would be too wide is *folded* into rows. Every second row is turned by 180 degrees,
//! so the layers wind back and forth, and the edges at the end of a row turn without crossing.

use std::ops::Range;

use petgraph::graph::NodeIndex;

use super::ordering::{self, LayoutSlot, SlotGraph};
use super::{EdgeKind, Point, SceneEdge, ScenePlan, text_width, tree_order};
use crate::export::options::Direction;

/// The font size of an edge's label.
pub(in crate::export) const LABEL_FONT: f64 = 11.0;
/// The distance in pixels from a node to the labels of the edges that leave the node.
const LABEL_DISTANCE: f64 = 8.0;
const ARROWHEAD_LENGTH: f64 = 8.0;
/// The least distance in pixels between two nodes of one layer.
const NODE_MARGIN: f64 = 14.0;
const LANE_HEIGHT: i32 = 8;
/// A picture is too wide if its width is more than about this many times its height.
const WIDEST_RATIO: f64 = 4.5;
/// A picture that is too wide is normally folded into several rows. But a picture with branches stays
/// in one row if it has at most this many layers.
const MOST_UNFOLDED_LAYERS: usize = 16;

/// The positions of everything in a picture of boards.
pub(in crate::export) struct BoardsLayout {
    direction: Direction,
    /// The vertical spaces (*slots*) that are reserved in the layers. Slot `i` belongs to node `i`. The
    /// slots after the last node's are *lanes*: empty strips that let an edge pass through a layer.
    slots: SlotGraph,
    /// The vertical position of the centre of each slot.
    offsets: Vec<i32>,
    /// The route of each edge, with the same index as the edge.
    routes: Vec<EdgeRoute>,
    node_size: Point,
    /// The size of the largest label of any edge.
    label_size: Point,
    heading_height: f64,
    /// The width of the space between one layer's labels and the next layer, where edges bend.
    gap: f64,
    /// The vertical position of the top of the highest node or passing edge.
    top: f64,
    /// The vertical position of the bottom of the lowest node or passing edge.
    bottom: f64,
    layers_per_row: usize,
    /// The width of the empty space at the left of the picture. Some edges make a U-turn there, such as
    /// an edge from one row of a folded picture to the next row.
    left_margin: f64,
    pub(in crate::export) size: Point,
    pub(in crate::export) is_folded: bool,
    /// Whether the picture would be too wide if all its layers were in one row.
    pub(in crate::export) is_too_wide: bool,
}

/// The route of one edge: its two nodes, the heights at which it meets them, and its lanes. A *lane* is
/// the empty strip in which the edge passes through a layer.
struct EdgeRoute {
    source: usize,
    lanes: Range<usize>,
    target: usize,
    /// True for a dashed [`EdgeKind::Reference`]. Such an edge has no label, and it leaves its source
    /// on the side that faces the earlier layers.
    is_reference: bool,
    /// How many pixels below the middle of the source the edge starts.
    source_shift: f64,
    /// How many pixels below the middle of the target the edge ends.
    target_shift: f64,
}

/// The finished geometry of one edge.
pub(in crate::export) struct EdgeShape {
    /// The short straight line from the source to the label.
    pub(in crate::export) lead: [Point; 2],
    /// The centre of the label.
    pub(in crate::export) label: Point,
    /// The cubic Bézier curves from the label to the arrowhead. Where the edge passes through a layer,
    /// a straight line joins one curve to the next.
    pub(in crate::export) curves: Vec<[Point; 4]>,
    /// The point of the arrowhead.
    pub(in crate::export) tip: Point,
}

/// A point through which an edge passes horizontally.
#[derive(Clone, Copy)]
struct Waypoint {
    point: Point,
    /// 1 if the edge runs to the right at this point, and -1 if it runs to the left.
    sign: f64,
}

impl Waypoint {
    fn reversed(self) -> Self {
        Self { sign: -self.sign, ..self }
    }
}

/// The place where an edge meets its source or its target. `spread_edge_ends` sorts these ends to give
/// each one its own height on the node's side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct EdgeEnd {
    node: usize,
    /// The vertical position at which the edge reaches the neighbouring layer. The ends on one side of
    /// a node are sorted by this position, so that their edges do not cross.
    neighbour_offset: i32,
    edge: usize,
    is_source: bool,
}

impl BoardsLayout {
    pub(in crate::export) fn new(
        plan: &ScenePlan,
        edges: &[SceneEdge],
        direction: Direction,
    ) -> Self {
        let node_size = plan.look.node_size.facing(direction);
        let label_width = widest(edges.iter().map(|edge| &edge.label), LABEL_FONT) + 5.0;
        let label_size = Point::new(label_width, 13.0).facing(direction);
        let heading_height = match widest(plan.layers.iter().map(|layer| &layer.heading), 12.0) {
            0.0 => 0.0,
            width => Point::new(width + 12.0, 22.0).facing(direction).y,
        };

        let mut slots = node_slots(plan, edges, node_size.y, label_size.y);
        let routes: Vec<_> = edges.iter().map(|edge| add_lanes(&mut slots, edge)).collect();
        let offsets = if plan.keeps_order {
            tree_order::offsets(&slots, &layers_in_tree_order(plan, &routes))
        } else {
            ordering::offsets(&slots, plan.layers.len())
        };
        let (mut top, mut bottom) = (0.0_f64, 0.0_f64);
        for (slot, &offset) in slots.node_weights().zip(&offsets) {
            top = top.min((offset - slot.height / 2).into());
            bottom = bottom.max((offset + slot.height / 2).into());
        }
        let mut layout = Self {
            direction,
            slots,
            offsets,
            routes,
            node_size,
            label_size,
            heading_height,
            gap: 0.0,
            top,
            bottom,
            layers_per_row: plan.layers.len(),
            left_margin: 0.0,
            size: Point::default(),
            is_folded: false,
            is_too_wide: false,
        };
        layout.arrange_rows(plan);
        layout.spread_edge_ends(edges);
        layout
    }

    /// Chooses the gap between layers and the number of rows, and computes the picture's size.
    fn arrange_rows(&mut self, plan: &ScenePlan) {
        let layer_count = plan.layers.len();
        let row_height = self.row_height();
        let is_single_path = self.slots.node_count() == layer_count;
        // Taller layers need a wider gap between them, because their edges are steeper. In a tree
        // (`keeps_order`) the edges never cross, so the gap grows more slowly with the height. But a
        // tree's gap starts wider, because even a small tree needs room for its dashed edges.
        let wanted_gap =
            if plan.keeps_order { 56.0 + row_height / 90.0 } else { row_height / 11.0 };
        self.gap = if is_single_path { 24.0 } else { wanted_gap.clamp(36.0, 800.0).round() };
        let unfolded_width = layer_count as f64 * self.layer_distance();
        self.is_too_wide = unfolded_width > WIDEST_RATIO * (row_height + 90.0);
        self.is_folded = self.is_too_wide && (is_single_path || layer_count > MOST_UNFOLDED_LAYERS);
        if self.is_folded {
            let wanted_ratio = if self.direction == Direction::Right { 1.6 } else { 0.9 };
            let rows = (unfolded_width / (wanted_ratio * row_height)).sqrt().round().max(2.0);
            self.layers_per_row = layer_count.div_ceil(rows as usize);
        }
        let rows = layer_count.div_ceil(self.layers_per_row);

        let turn_height = if is_single_path { row_height } else { 2.0 * row_height };
        let labels_width = LABEL_DISTANCE + self.label_size.x;
        let margin_for_turns = labels_width + turn_reach(turn_height) * 0.75 + 4.0;
        let has_loops = self.routes.iter().any(|route| self.may_loop_outside_layers(route));
        let plain_margin = if has_loops { labels_width + self.gap } else { 2.0 };
        // A folded picture runs like a snake. The edges from the first row to the second make a U-turn
        // on the right, and the edges from the second row to the third make one on the left.
        let right_margin = if rows > 1 { margin_for_turns } else { plain_margin };
        self.left_margin = if rows > 2 { margin_for_turns } else { plain_margin };
        let first_to_last = (self.layers_per_row - 1) as f64 * self.layer_distance();
        let width = self.left_margin + first_to_last + self.node_size.x + right_margin;
        self.size = Point::new(width, rows as f64 * row_height).facing(self.direction);
    }

    /// Returns true if the edge may have to make a U-turn outside the picture's first or last layer.
    /// The picture then needs a margin there.
    fn may_loop_outside_layers(&self, route: &EdgeRoute) -> bool {
        if route.is_reference { self.slot(route.target).layer == 0 } else { self.returns(route) }
    }

    /// Gives each edge its own height on the sides of its two nodes. The edges on one side are sorted
    /// by where they lead, so that they do not cross beside the node.
    fn spread_edge_ends(&mut self, edges: &[SceneEdge]) {
        let mut at_fronts = Vec::new();
        let mut at_backs = Vec::new();
        for (edge, route) in self.routes.iter().enumerate() {
            let after_source = route.lanes.clone().next().unwrap_or(route.target);
            let before_target = route.lanes.clone().next_back().unwrap_or(route.source);
            let end = |node, neighbour: usize, is_source| EdgeEnd {
                node,
                neighbour_offset: self.offsets[neighbour],
                edge,
                is_source,
            };
            let source_side = if route.is_reference { &mut at_backs } else { &mut at_fronts };
            source_side.push(end(route.source, after_source, true));
            at_backs.push(end(route.target, before_target, false));
        }
        for (mut ends, is_front) in [(at_fronts, true), (at_backs, false)] {
            ends.sort_unstable();
            for side in ends.chunk_by(|a, b| a.node == b.node) {
                self.spread_side(side, is_front, edges);
            }
        }
    }

    /// Spreads out the ends of the edges that meet one side of one node. An edge of the highlighted
    /// path stays in the middle of that side.
    fn spread_side(&mut self, side: &[EdgeEnd], is_front: bool, edges: &[SceneEdge]) {
        let last = (side.len() - 1) as f64;
        let is_straight = |end: &EdgeEnd| {
            edges[end.edge].is_highlighted() && self.slot(end.node).is_on_straight_path
        };
        let middle = side.iter().position(is_straight).map_or(last / 2.0, |index| index as f64);
        let spacing = if is_front {
            self.label_size.y
        } else {
            ((self.node_size.y / 2.0 - 5.0) / middle.max(last - middle).max(1.0)).min(12.0)
        };
        for (index, end) in side.iter().enumerate() {
            let route = &mut self.routes[end.edge];
            let shift =
                if end.is_source { &mut route.source_shift } else { &mut route.target_shift };
            *shift = (index as f64 - middle) * spacing;
        }
    }

    pub(in crate::export) fn centre(&self, node: usize) -> Point {
        self.point_at_slot(node, 0.0, 0.0)
    }

    /// Returns the centre of a layer's heading.
    pub(in crate::export) fn heading(&self, layer: usize) -> Point {
        let [a, b] = [self.top, self.bottom].map(|offset| self.waypoint(layer, 0.0, offset).point);
        // Every second row of a folded picture is drawn upside down, so either of the two points may be
        // the higher one.
        Point::new(a.x, a.y.min(b.y) - self.heading_height / 2.0).facing(self.direction)
    }

    pub(in crate::export) fn edge_shape(&self, edge: usize) -> EdgeShape {
        let route = &self.routes[edge];
        let EdgeRoute { source, target, source_shift, target_shift, .. } = *route;
        // Each value below is a horizontal distance from the middle of a layer. The *front* of a node
        // is the side that faces the next layer.
        let node_front = self.node_size.x / 2.0;
        let node_back = -node_front;
        let after_labels = node_front + LABEL_DISTANCE + self.label_size.x;
        let before_arrowheads = node_back - ARROWHEAD_LENGTH;

        let (lead, first_waypoint) = if route.is_reference {
            let lead =
                [node_back, before_arrowheads].map(|x| self.point_at_slot(source, x, source_shift));
            (lead, self.waypoint_at_slot(source, before_arrowheads, source_shift).reversed())
        } else {
            // The labels of a node's edges are stacked, and the stack may be taller than the node. The
            // start of each edge is clamped, so that the edge still touches the node.
            let most_shift = self.node_size.y / 2.0 - 5.0;
            let lead = [
                self.point_at_slot(source, node_front, source_shift.clamp(-most_shift, most_shift)),
                self.point_at_slot(source, node_front + LABEL_DISTANCE, source_shift),
            ];
            (lead, self.waypoint_at_slot(source, after_labels, source_shift))
        };
        let mut waypoints = vec![first_waypoint];
        for lane in route.lanes.clone() {
            let back = self.waypoint_at_slot(lane, before_arrowheads, 0.0);
            let front = self.waypoint_at_slot(lane, after_labels, 0.0);
            if self.returns(route) {
                waypoints.extend([front.reversed(), back.reversed()]);
            } else {
                waypoints.extend([back, front]);
            }
        }
        waypoints.push(self.waypoint_at_slot(target, before_arrowheads, target_shift));
        let curves = waypoints.as_chunks().0.iter().map(|&[from, to]| self.curve(from, to));
        EdgeShape {
            lead,
            label: self.point_at_slot(source, after_labels - self.label_size.x / 2.0, source_shift),
            curves: curves.collect(),
            tip: self.point_at_slot(target, node_back, target_shift),
        }
    }

    /// Returns the four control points of a cubic Bézier curve that is horizontal at both ends.
    fn curve(&self, from: Waypoint, to: Waypoint) -> [Point; 4] {
        let (start, end) = (from.point, to.point);
        let (first_x, second_x) = if from.sign == to.sign {
            let reach = from.sign * (end.x - start.x).abs() * 0.55;
            (start.x + reach, end.x - reach)
        } else {
            // The edge makes a U-turn. The two inner control points lie further out than both `start`
            // and `end`, so that the curve does not touch the nodes.
            let row_of = |point: Point| (point.y / self.row_height()).floor();
            let mut reach = turn_reach(end.y - start.y);
            if row_of(start) == row_of(end) {
                reach = reach.min(self.gap - ARROWHEAD_LENGTH);
            }
            let x = if from.sign > 0.0 {
                start.x.max(end.x) + reach
            } else {
                start.x.min(end.x) - reach
            };
            (x, x)
        };
        [start, Point::new(first_x, start.y), Point::new(second_x, end.y), end]
            .map(|point| point.facing(self.direction))
    }

    /// Returns a point that an edge passes. The point lies `ahead` pixels from the middle of `layer`
    /// toward the next layer, and has the vertical position `offset`.
    fn waypoint(&self, layer: usize, ahead: f64, offset: f64) -> Waypoint {
        let row = layer / self.layers_per_row;
        let index_in_row = layer % self.layers_per_row;
        let (sign, column, y_in_row) = if row.is_multiple_of(2) {
            (1.0, index_in_row, offset - self.top)
        } else {
            (-1.0, self.layers_per_row - 1 - index_in_row, self.bottom - offset)
        };
        let middle =
            self.left_margin + self.node_size.x / 2.0 + column as f64 * self.layer_distance();
        let y = row as f64 * self.row_height() + self.heading_height + y_in_row;
        Waypoint { point: Point::new(middle + sign * ahead, y), sign }
    }

    /// Returns a point that an edge passes. From the centre of `slot`, which is a node or a lane, the
    /// point lies `ahead` pixels toward the next layer and `below` pixels lower.
    fn waypoint_at_slot(&self, slot: usize, ahead: f64, below: f64) -> Waypoint {
        self.waypoint(self.slot(slot).layer, ahead, f64::from(self.offsets[slot]) + below)
    }

    /// Returns the position of [`waypoint_at_slot`](Self::waypoint_at_slot) in the finished picture.
    fn point_at_slot(&self, slot: usize, ahead: f64, below: f64) -> Point {
        self.waypoint_at_slot(slot, ahead, below).point.facing(self.direction)
    }

    fn slot(&self, index: usize) -> LayoutSlot {
        self.slots[NodeIndex::new(index)]
    }

    /// Returns true if the edge leads to its own layer or to an earlier layer.
    fn returns(&self, route: &EdgeRoute) -> bool {
        self.slot(route.target).layer <= self.slot(route.source).layer
    }

    /// Returns the horizontal distance between the middles of two neighbouring layers.
    fn layer_distance(&self) -> f64 {
        self.node_size.x + LABEL_DISTANCE + self.label_size.x + self.gap
    }

    fn row_height(&self) -> f64 {
        self.bottom - self.top + self.heading_height
    }
}

fn widest<'t>(texts: impl Iterator<Item = &'t String>, font_size: f64) -> f64 {
    texts.map(|text| text_width(text, font_size)).fold(0.0, f64::max)
}

/// Returns how far the control points of a U-turn stand out, if the turn spans `height` pixels.
fn turn_reach(height: f64) -> f64 {
    12.0 + height.abs() * 0.22
}

/// Reserves vertical space (a *slot*) for each node. The space is tall enough for the node and for the
/// labels of its edges.
fn node_slots(
    plan: &ScenePlan,
    edges: &[SceneEdge],
    node_height: f64,
    label_height: f64,
) -> SlotGraph {
    let mut label_counts = vec![0_u32; plan.node_count()];
    for edge in edges.iter().filter(|edge| edge.kind != EdgeKind::Reference) {
        label_counts[edge.source] += 1;
    }
    let mut slots = SlotGraph::new();
    for (layer, scene_layer) in plan.layers.iter().enumerate() {
        for id in scene_layer.nodes.clone() {
            let is_on_straight_path = !plan.keeps_order && plan.is_on_straight_path(id);
            let mut labels = label_counts[id];
            if is_on_straight_path {
                // The label of the highlighted edge stays level with the middle of the node. In the
                // worst case the other labels are all above it or all below it, so both sides need room
                // for all of them.
                labels = (2 * labels).saturating_sub(1);
            }
            let height = (node_height + NODE_MARGIN).max(f64::from(labels) * label_height + 4.0);
            slots.add_node(LayoutSlot { layer, height: height.ceil() as i32, is_on_straight_path });
        }
    }
    slots
}

/// Reserves an empty strip (a *lane*) for `edge` in each layer that the edge passes through, and
/// returns the edge's route.
fn add_lanes(slots: &mut SlotGraph, edge: &SceneEdge) -> EdgeRoute {
    let [source, target] = [edge.source, edge.target].map(NodeIndex::new);
    let (source_layer, target_layer) = (slots[source].layer, slots[target].layer);
    let is_reference = edge.kind == EdgeKind::Reference;
    let crossed_layers: Vec<_> = if is_reference {
        (target_layer..source_layer).rev().collect()
    } else if target_layer > source_layer {
        (source_layer + 1..target_layer).collect()
    } else {
        // This edge leads to its own layer or an earlier one. Like any move, it leaves the right side
        // of its source and enters the left side of its target. So on its way back it must also pass
        // through the layers of its source and its target.
        (target_layer..=source_layer).rev().collect()
    };
    let first_lane = slots.node_count();
    let lane_in = |layer| LayoutSlot { layer, height: LANE_HEIGHT, is_on_straight_path: false };
    let lanes: Vec<_> =
        crossed_layers.into_iter().map(|layer| slots.add_node(lane_in(layer))).collect();

    if is_reference {
        // The edge's lanes are linked to each other, so that they line up. They are not linked to the
        // source or the target, because a reference must not affect where the nodes are placed.
        slots.extend_with_edges(lanes.windows(2).map(|pair| (pair[1], pair[0])));
    } else if target_layer > source_layer {
        let chain = [&[source], &lanes[..], &[target]].concat();
        slots.extend_with_edges(chain.windows(2).map(|pair| (pair[0], pair[1])));
    } else {
        // The edge's first lane is linked to the source and its last lane to the target, so that the
        // layout puts those lanes near those nodes.
        slots.extend_with_edges([(source, lanes[0]), (target, lanes[lanes.len() - 1])]);
        slots.extend_with_edges(lanes.windows(2).map(|pair| (pair[1], pair[0])));
    }
    EdgeRoute {
        source: edge.source,
        lanes: first_lane..slots.node_count(),
        target: edge.target,
        is_reference,
        source_shift: 0.0,
        target_shift: 0.0,
    }
}

/// Returns the slots of each layer of a tree, from top to bottom. The nodes keep their order. In each
/// layer that a dashed edge crosses, the edge's lane lies just above the ancestor of the edge's source.
/// The edge therefore runs along the tree's branches.
fn layers_in_tree_order(plan: &ScenePlan, routes: &[EdgeRoute]) -> Vec<Vec<NodeIndex>> {
    let mut parents = vec![0; plan.node_count()];
    for route in routes.iter().filter(|route| !route.is_reference) {
        parents[route.target] = route.source;
    }
    let mut lanes_above = vec![Vec::new(); plan.node_count()];
    for route in routes {
        let mut ancestor = route.source;
        for lane in route.lanes.clone() {
            ancestor = parents[ancestor];
            lanes_above[ancestor].push(lane);
        }
    }
    let slots_of =
        |node: usize| lanes_above[node].iter().copied().chain([node]).map(NodeIndex::new);
    plan.layers.iter().map(|layer| layer.nodes.clone().flat_map(slots_of).collect()).collect()
}
