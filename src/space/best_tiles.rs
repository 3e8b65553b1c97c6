//! The largest tile that each state can reach in the moves that are left.

use super::layers::Layers;
use super::options::{Dedup, Depth};
use crate::board::Tile;
use crate::runtime::{Run, Stop, pieces};

/// About a millisecond of a sweep.
const STATES_PER_CHECK: usize = 1 << 16;

/// The steps that this takes for a state, as measured on 20x20 boards. Moves that return take many
/// sweeps for each tile.
pub(super) fn steps_per_state(dedup: Dedup) -> usize {
    if dedup == Dedup::Global { 150 } else { 10 }
}

/// By state. `layers` hold everything within `moves` of the start.
pub(super) fn of(
    run: &Run,
    layers: &Layers,
    dedup: Dedup,
    moves: Depth,
) -> Result<Vec<Tile>, Stop> {
    let mut best = Vec::with_capacity(layers.state_count());
    for layer in layers.iter() {
        best.extend(layer.max_ranks.iter().map(|&rank| Tile::from_rank(rank)));
    }
    match (dedup, moves) {
        // Every move leads to the next layer, so one sweep back sees all that is left.
        (Dedup::Depth | Dedup::None, _) => _ = sweep(run, layers, &mut best, Tile::max)?,
        // Moves may return, but no way is too long.
        (Dedup::Global, Depth::All) => while sweep(run, layers, &mut best, Tile::max)? {},
        (Dedup::Global, Depth::Moves(_)) => raise_by_distance(run, layers, moves, &mut best)?,
    }
    Ok(best)
}

/// Gives each state, last first, the `better` of its value and each successor's. Says whether any
/// value changed.
fn sweep<T: Copy + PartialEq>(
    run: &Run,
    layers: &Layers,
    values: &mut [T],
    better: impl Fn(T, T) -> T,
) -> Result<bool, Stop> {
    let mut changed = false;
    for layer in layers.iter().rev().filter(|layer| layer.links.is_some()) {
        for from_end in pieces(0..layer.ids.len(), STATES_PER_CHECK) {
            run.check()?;
            for state in from_end.map(|offset| layer.ids.end - 1 - offset) {
                let successors = layer.links(state).into_iter().flatten();
                let value = successors
                    .fold(values[state], |value, link| better(value, values[link.target]));
                changed |= value != std::mem::replace(&mut values[state], value);
            }
        }
    }
    Ok(changed)
}

/// A returning move uses up a move without going deeper, so a tile counts only if the distance to
/// it, over all moves, is within those left. Such a way never leaves the layers, since the first
/// path to the state and then that way make a path within `moves`. Few tiles have to be tried.
fn raise_by_distance(
    run: &Run,
    layers: &Layers,
    moves: Depth,
    best: &mut [Tile],
) -> Result<(), Stop> {
    let largest = best.iter().copied().max().unwrap_or_default();
    for tile in (best[0].rank() + 1..=largest.rank()).map(Tile::from_rank) {
        let distances = distances_to(run, layers, tile)?;
        for (layer, depth) in layers.iter().zip(0..) {
            let left = moves.left_after(depth).min(u32::MAX - 1);
            for state in layer.ids.clone().filter(|&state| distances[state] <= left) {
                best[state] = best[state].max(tile);
            }
        }
    }
    Ok(())
}

/// By state: the fewest moves to a tile at least as large as `tile`, or `u32::MAX`.
pub(super) fn distances_to(run: &Run, layers: &Layers, tile: Tile) -> Result<Vec<u32>, Stop> {
    let own_distance = |&rank: &u8| if rank >= tile.rank() { 0 } else { u32::MAX };
    let mut distances = Vec::with_capacity(layers.state_count());
    for layer in layers.iter() {
        distances.extend(layer.max_ranks.iter().map(own_distance));
    }
    while sweep(run, layers, &mut distances, |own, next| own.min(next.saturating_add(1)))? {}
    Ok(distances)
}
