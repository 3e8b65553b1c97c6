//! Places the nodes of a tree without changing their order within any layer.
//!
//! The picture is only as tall as its fullest layer. Within that height, each node is moved as near
//! to its parent and its children as the other nodes of its layer allow.

use petgraph::graph::NodeIndex;

use super::ordering::SlotGraph;

/// How many times the layers are adjusted to their neighbours. The nodes hardly move after that.
const SWEEPS: usize = 12;

/// Returns the offset of each slot, which is the vertical position of the slot's centre. `layers`
/// lists the slots of each layer from top to bottom.
pub(super) fn offsets(slots: &SlotGraph, layers: &[Vec<NodeIndex>]) -> Vec<i32> {
    let height_of = |layer: &[NodeIndex]| layer.iter().map(|&slot| slots[slot].height).sum::<i32>();
    let picture_height = layers.iter().map(|layer| height_of(layer)).max().unwrap_or(0);
    let mut offsets = vec![picture_height / 2; slots.node_count()];
    for _ in 0..SWEEPS {
        for layer in layers.iter().chain(layers.iter().rev()) {
            // A slot's shift is its distance below the place that it has in a stack with no gaps.
            let mut stacked_offsets = Vec::new();
            let mut wanted_shifts = Vec::new();
            let mut stack_height = 0;
            for &slot in layer {
                let stacked = stack_height + slots[slot].height / 2;
                stack_height += slots[slot].height;
                stacked_offsets.push(stacked);
                wanted_shifts.push(mean_neighbour_offset(slots, &offsets, slot) - stacked);
            }
            // Two slots overlap exactly when the upper one has the larger shift.
            let shifts = nearest_non_decreasing(&wanted_shifts);
            for ((slot, stacked), shift) in layer.iter().zip(stacked_offsets).zip(shifts) {
                offsets[slot.index()] = stacked + shift.clamp(0, picture_height - stack_height);
            }
        }
    }
    offsets
}

/// Returns the mean offset of the neighbours of `slot`, or its own offset if it has no neighbour.
fn mean_neighbour_offset(slots: &SlotGraph, offsets: &[i32], slot: NodeIndex) -> i32 {
    let neighbours = slots.neighbors_undirected(slot);
    let count = neighbours.clone().count() as i64;
    let sum: i64 = neighbours.map(|other| i64::from(offsets[other.index()])).sum();
    if count == 0 { offsets[slot.index()] } else { (sum / count) as i32 }
}

/// Returns the non-decreasing sequence that is nearest to `wanted`, in the sense of least squares.
///
/// This is the "pool adjacent violators" algorithm. Wherever the values fall, the values concerned
/// are replaced by their mean. For example, `[1, 8, 4, 9]` becomes `[1, 6, 6, 9]`.
fn nearest_non_decreasing(wanted: &[i32]) -> Vec<i32> {
    // Each pool is a run of values that are replaced by their mean. It is stored as (sum, length).
    let mut pools: Vec<(i64, i64)> = Vec::new();
    for &value in wanted {
        let (mut sum, mut length) = (i64::from(value), 1);
        while let Some(&(previous_sum, previous_length)) = pools.last()
            && previous_sum / previous_length > sum / length
        {
            pools.pop();
            sum += previous_sum;
            length += previous_length;
        }
        pools.push((sum, length));
    }
    let means =
        |(sum, length): (i64, i64)| std::iter::repeat_n((sum / length) as i32, length as usize);
    pools.into_iter().flat_map(means).collect()
}
