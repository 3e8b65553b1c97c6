//! Places the nodes of a tree without changing their order within any layer.
//!
//! The picture is only as tall as its fullest layer. Within that height, each node is moved as near
//! to its parent and its children as the other nodes of its layer allow.
//!
//! The nodes of the fullest layer have no room to move, so the other layers mostly follow that layer.
//! Before the fullest layer, a node stays near its children. After it, a node stays near its parent.

use petgraph::graph::NodeIndex;

use super::ordering::SlotGraph;

/// How many times the layers are adjusted to their neighbours. The nodes hardly move after that.
const SWEEPS: usize = 12;
/// A node is pulled toward its parent and its children. A neighbour that is nearer to the fullest
/// (tallest) layer pulls this many times as strongly as any other neighbour. The fullest layer has no
/// room to move, so the other layers must follow it.
const STRONG_WEIGHT: i64 = 16;

/// A weighted mean of integers. More values can be added to it.
#[derive(Clone, Copy, Default)]
struct Mean {
    weighted_sum: i64,
    weight: i64,
}

impl Mean {
    fn of(value: i32, weight: i64) -> Self {
        Self { weighted_sum: i64::from(value) * weight, weight }
    }

    fn merged(self, other: Self) -> Self {
        Self {
            weighted_sum: self.weighted_sum + other.weighted_sum,
            weight: self.weight + other.weight,
        }
    }

    fn value(self) -> i32 {
        (self.weighted_sum / self.weight) as i32
    }
}

/// Returns the offset of each slot, which is the vertical position of the slot's centre. `layers`
/// lists the slots of each layer from top to bottom.
pub(super) fn offsets(slots: &SlotGraph, layers: &[Vec<NodeIndex>]) -> Vec<i32> {
    let height_of = |layer: &[NodeIndex]| layer.iter().map(|&slot| slots[slot].height).sum::<i32>();
    let picture_height = layers.iter().map(|layer| height_of(layer)).max().unwrap_or(0);
    let fullest_layer =
        layers.iter().position(|layer| height_of(layer) == picture_height).unwrap_or(0);
    let mut offsets = vec![picture_height / 2; slots.node_count()];
    for _ in 0..SWEEPS {
        for layer in layers.iter().chain(layers.iter().rev()) {
            // First stack the nodes of the layer with no gaps. A node's *shift* is how far below that
            // position it ends up.
            let mut stacked_offsets = Vec::new();
            let mut wanted_shifts = Vec::new();
            let mut stack_height = 0;
            for &slot in layer {
                let stacked = stack_height + slots[slot].height / 2;
                stack_height += slots[slot].height;
                stacked_offsets.push(stacked);
                let wanted = wanted_offset(slots, &offsets, slot, fullest_layer);
                wanted_shifts.push(Mean::of(wanted.value() - stacked, wanted.weight));
            }
            // Two nodes overlap exactly when the upper node is shifted further down than the lower
            // node. So the shifts must not decrease from top to bottom.
            let shifts = nearest_non_decreasing(&wanted_shifts);
            for ((slot, stacked), shift) in layer.iter().zip(stacked_offsets).zip(shifts) {
                offsets[slot.index()] = stacked + shift.clamp(0, picture_height - stack_height);
            }
        }
    }
    offsets
}

/// Returns the vertical position that a node would like to have: the weighted mean of the positions of
/// its parent and its children. A node with neither keeps its position.
fn wanted_offset(
    slots: &SlotGraph,
    offsets: &[i32],
    slot: NodeIndex,
    fullest_layer: usize,
) -> Mean {
    let distance_to_fullest = |slot: NodeIndex| slots[slot].layer.abs_diff(fullest_layer);
    let mut mean = Mean::default();
    for neighbour in slots.neighbors_undirected(slot) {
        let is_nearer = distance_to_fullest(neighbour) < distance_to_fullest(slot);
        let weight = if is_nearer { STRONG_WEIGHT } else { 1 };
        mean = mean.merged(Mean::of(offsets[neighbour.index()], weight));
    }
    if mean.weight == 0 { Mean::of(offsets[slot.index()], 1) } else { mean }
}

/// Returns the non-decreasing sequence that is nearest to `wanted`, by weighted least squares.
///
/// This is the "pool adjacent violators" algorithm. Wherever a value is smaller than the one before,
/// both are replaced by their mean. With equal weights, `[1, 8, 4, 9]` becomes `[1, 6, 6, 9]`.
fn nearest_non_decreasing(wanted: &[Mean]) -> Vec<i32> {
    // Each pool is a run of values that are replaced by their mean. It is stored as (mean, length).
    let mut pools: Vec<(Mean, usize)> = Vec::new();
    for &value in wanted {
        let (mut mean, mut length) = (value, 1);
        while let Some(&(previous_mean, previous_length)) = pools.last()
            && previous_mean.value() > mean.value()
        {
            pools.pop();
            mean = mean.merged(previous_mean);
            length += previous_length;
        }
        pools.push((mean, length));
    }
    pools.into_iter().flat_map(|(mean, length)| std::iter::repeat_n(mean.value(), length)).collect()
}
