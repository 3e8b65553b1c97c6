//! Orders the nodes within each layer so that few edges cross.
//!
//! This is the barycentre method of layered graph drawing. A *sweep* goes through the layers, and
//! sorts each layer by the mean position of each node's neighbours in the previous layer. For
//! example, if the parents of A are at heights 100 and 300, and the only parent of B is at 150, then B
//! goes above A, because 150 is less than 200. The result depends on the starting order, so the
//! method is repeated from several shuffled orders, and the best result is kept.

use petgraph::Direction::{self, Incoming, Outgoing};
use petgraph::graph::{DiGraph, NodeIndex};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// How many times each attempt sweeps forward and back before the layers are shuffled again.
const SWEEPS: usize = 3;
/// The layout tries several random orders of the nodes, and keeps the tidiest. The number of tries is
/// about this constant divided by the number of slots, so a small picture gets many tries.
const SLOTS_OVER_ALL_ATTEMPTS: usize = 6000;
/// Counting the edges that cross takes quadratic time. So crossings are not counted in a layer that has
/// more than this many nodes and passing edges.
const LARGEST_COUNTED_LAYER: usize = 100;

/// A slot is the vertical space that one node takes in its layer. An edge that passes through a layer
/// also takes a slot there.
#[derive(Clone, Copy, Default)]
pub(super) struct LayoutSlot {
    pub(super) layer: usize,
    /// The slot's height in pixels, including its margin.
    pub(super) height: i32,
    pub(super) is_on_straight_path: bool,
}

/// All the slots of a picture. Two slots are joined if an edge of the picture runs between them.
pub(super) type SlotGraph = DiGraph<LayoutSlot, ()>;

/// Orders the nodes and passing edges (the *slots*) of each layer, and returns the vertical position of
/// each slot's centre. The nodes of the highlighted path get the position 0, so that path is straight.
pub(super) fn offsets(slots: &SlotGraph, layer_count: usize) -> Vec<i32> {
    let mut layers = vec![Vec::new(); layer_count];
    for slot in slots.node_indices() {
        layers[slots[slot].layer].push(slot);
    }
    let mut arrangement = Arrangement { slots, layers, offsets: vec![0; slots.node_count()] };
    let mut random = SplitMix64::seed_from_u64(0);
    let mut least_cost = usize::MAX;
    let mut best_offsets = Vec::new();
    for _attempt in 0..SLOTS_OVER_ALL_ATTEMPTS.div_ceil(slots.node_count().max(20)) {
        for _ in 0..SWEEPS {
            (0..layer_count).for_each(|layer| arrangement.sort_layer(layer, Incoming));
            let cost = arrangement.cost();
            if cost < least_cost {
                least_cost = cost;
                best_offsets = arrangement.offsets.clone();
            }
            (0..layer_count).rev().for_each(|layer| arrangement.sort_layer(layer, Outgoing));
        }
        arrangement.shuffle(&mut random);
    }
    best_offsets
}

/// One candidate layout: the order of the nodes and passing edges in each layer, and their vertical
/// positions.
struct Arrangement<'g> {
    slots: &'g SlotGraph,
    /// The slots of each layer, from top to bottom.
    layers: Vec<Vec<NodeIndex>>,
    offsets: Vec<i32>,
}

impl Arrangement<'_> {
    fn neighbour_offsets(&self, slot: NodeIndex, side: Direction) -> impl Iterator<Item = i32> {
        self.slots.neighbors_directed(slot, side).map(|other| self.offsets[other.index()])
    }

    /// Returns the mean vertical position of the slots that are joined to `slot`. `side` selects the
    /// neighbours: `Incoming` for the previous layer, and `Outgoing` for the next. If there are none,
    /// returns the slot's own position.
    fn barycentre(&self, slot: NodeIndex, side: Direction) -> i64 {
        let sum: i64 = self.neighbour_offsets(slot, side).map(i64::from).sum();
        let count = self.neighbour_offsets(slot, side).count() as i64;
        sum.checked_div(count).unwrap_or(self.offsets[slot.index()].into())
    }

    /// Sorts the slots of layer `index` by the mean position of each slot's neighbours on `side`, and
    /// then updates the slots' vertical positions.
    fn sort_layer(&mut self, index: usize, side: Direction) {
        let mut layer = std::mem::take(&mut self.layers[index]);
        layer.sort_by_cached_key(|&slot| self.barycentre(slot, side));
        if layer.len() <= LARGEST_COUNTED_LAYER {
            // Go down the layer and up again, swapping two adjacent slots if fewer edges then cross.
            for lower in (1..layer.len()).chain((1..layer.len()).rev()) {
                let crossings_now = self.crossings(layer[lower - 1], layer[lower], side);
                if self.crossings(layer[lower], layer[lower - 1], side) < crossings_now {
                    layer.swap(lower - 1, lower);
                }
            }
        }
        self.stack(&layer);
        self.layers[index] = layer;
    }

    /// Places the nodes of `layer` below each other with no gaps. The node on the highlighted path gets
    /// the vertical position 0. A layer with no such node is centred on 0.
    fn stack(&mut self, layer: &[NodeIndex]) {
        let mut bottom = 0;
        for &slot in layer {
            self.offsets[slot.index()] = bottom + self.slots[slot].height / 2;
            bottom += self.slots[slot].height;
        }
        let middle = match layer.iter().find(|&&slot| self.slots[slot].is_on_straight_path) {
            Some(slot) => self.offsets[slot.index()],
            None => bottom / 2,
        };
        for slot in layer {
            self.offsets[slot.index()] -= middle;
        }
    }

    fn shuffle(&mut self, random: &mut SplitMix64) {
        for layer in &mut self.layers {
            for index in 1..layer.len() {
                layer.swap(index, (random.next_u64() % (index as u64 + 1)) as usize);
            }
        }
    }

    /// Returns how many edges of the slot `upper` cross edges of the slot `lower`, if `upper` is placed
    /// above `lower`. Only the edges on one side of the layer are counted.
    fn crossings(&self, upper: NodeIndex, lower: NodeIndex, side: Direction) -> usize {
        let crossings_of_edge = |upper_end| {
            self.neighbour_offsets(lower, side).filter(|&lower_end| lower_end < upper_end).count()
        };
        self.neighbour_offsets(upper, side).map(crossings_of_edge).sum()
    }

    /// Returns a measure of how untidy the picture is. Crossing edges count most, then the picture's
    /// height, and then how far the edges rise or fall.
    fn cost(&self) -> usize {
        let mut crossings = 0;
        for layer in self.layers.iter().filter(|layer| layer.len() <= LARGEST_COUNTED_LAYER) {
            for (index, &lower) in layer.iter().enumerate() {
                for &upper in &layer[..index] {
                    crossings += self.crossings(upper, lower, Incoming);
                }
            }
        }
        let top = self.offsets.iter().copied().fold(0, i32::min);
        let bottom = self.offsets.iter().copied().fold(0, i32::max);
        let rises = self.slots.raw_edges().iter().map(|edge| {
            self.offsets[edge.source().index()].abs_diff(self.offsets[edge.target().index()])
        });
        let total_rise: usize = rises.map(|rise| rise as usize).sum();
        let node_height = self.slots[NodeIndex::new(0)].height as usize;
        12 * node_height * crossings + 16 * top.abs_diff(bottom) as usize + total_rise
    }
}
