//! Ordering what each layer holds so that few edges cross.

use petgraph::Direction::{self, Incoming, Outgoing};
use petgraph::graph::{DiGraph, NodeIndex};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Each attempt sorts the layers forward and back so often before it is shuffled.
const SWEEPS: usize = 3;
/// Small graphs are arranged many times over from shuffled starts: about this many slots in all.
const SLOTS_OVER_ALL_ATTEMPTS: usize = 6000;
/// Crossings are counted pair by pair, so only in layers up to this size.
const COUNTED_LAYER: usize = 100;

/// Room in a layer: for a card, or for an edge that passes through.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub(super) layer: usize,
    /// In pixels across the layer, margin included.
    pub(super) thickness: i32,
    pub(super) is_on_spine: bool,
}

/// Slots, joined where an edge runs from one to the other.
pub(super) type Slots = DiGraph<Slot, ()>;

/// How far across its layer the middle of each slot is, the spine being at 0.
pub(super) fn offsets(slots: &Slots, layer_count: usize) -> Vec<i32> {
    let mut layers = vec![Vec::new(); layer_count];
    slots.node_indices().for_each(|slot| layers[slots[slot].layer].push(slot));
    let mut order = Order { slots, layers, offsets: vec![0; slots.node_count()] };
    let mut random = SplitMix64::seed_from_u64(0);
    let mut best = (usize::MAX, Vec::new());
    for _ in 0..SLOTS_OVER_ALL_ATTEMPTS.div_ceil(slots.node_count().max(20)) {
        for _ in 0..SWEEPS {
            (0..layer_count).for_each(|layer| order.arrange(layer, Incoming));
            let cost = order.cost();
            if cost < best.0 {
                best = (cost, order.offsets.clone());
            }
            (0..layer_count).rev().for_each(|layer| order.arrange(layer, Outgoing));
        }
        for layer in &mut order.layers {
            for i in 1..layer.len() {
                layer.swap(i, (random.next_u64() % (i as u64 + 1)) as usize);
            }
        }
    }
    best.1
}

struct Order<'g> {
    slots: &'g Slots,
    layers: Vec<Vec<NodeIndex>>,
    offsets: Vec<i32>,
}

impl Order<'_> {
    fn neighbours(&self, slot: NodeIndex, side: Direction) -> impl Iterator<Item = i32> {
        self.slots.neighbors_directed(slot, side).map(|other| self.offsets[other.index()])
    }

    /// Sorts a layer by where its neighbours on one side are, and packs it around the spine.
    fn arrange(&mut self, index: usize, side: Direction) {
        let mut layer = std::mem::take(&mut self.layers[index]);
        layer.sort_by_cached_key(|&slot| {
            let sum: i64 = self.neighbours(slot, side).map(i64::from).sum();
            let mean = sum.checked_div(self.neighbours(slot, side).count() as i64);
            mean.unwrap_or(self.offsets[slot.index()].into())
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
        let mut end = 0;
        for slot in &layer {
            self.offsets[slot.index()] = end + self.slots[*slot].thickness / 2;
            end += self.slots[*slot].thickness;
        }
        let spine = layer.iter().find(|&&slot| self.slots[slot].is_on_spine);
        let middle = spine.map_or(end / 2, |slot| self.offsets[slot.index()]);
        layer.iter().for_each(|slot| self.offsets[slot.index()] -= middle);
        self.layers[index] = layer;
    }

    /// How many edges on one side cross if `upper` is above `lower`.
    fn crossings(&self, upper: NodeIndex, lower: NodeIndex, side: Direction) -> usize {
        let above = |high| self.neighbours(lower, side).filter(|&low| low < high).count();
        self.neighbours(upper, side).map(above).sum()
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
            self.offsets.iter().fold((0, 0), |(top, bottom), &at| (at.min(top), at.max(bottom)));
        let rises = self.slots.raw_edges().iter().map(|edge| {
            self.offsets[edge.source().index()].abs_diff(self.offsets[edge.target().index()])
                as usize
        });
        let card = self.slots.node_weights().map(|slot| slot.thickness).next().unwrap_or(0);
        12 * card as usize * crossings + 16 * top.abs_diff(bottom) as usize + rises.sum::<usize>()
    }
}
