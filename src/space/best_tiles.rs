//! Computes each state's *best tile*: the largest tile that the state can reach in the moves that
//! are left.
//!
//! The basic step is a *sweep*, which visits the states from the last to the first, and updates
//! each state's value from the values of its children.

use super::layers::StateLayers;
use super::options::{Dedup, Depth};
use crate::board::Tile;
use crate::runtime::{Run, Stop, pieces};

/// The number of states that are visited between two checks of the time limit. Visiting them takes
/// about a millisecond.
const STATES_PER_CHECK: usize = 1 << 16;

/// Returns the estimated cost of computing one state's best tile, in the units of
/// [`Work`](crate::runtime::Work). The numbers were measured on 20x20 boards. [`Dedup::Global`]
/// costs more, because moves that return to an earlier layer make many sweeps necessary.
pub(super) fn steps_per_state(dedup: Dedup) -> usize {
    if dedup == Dedup::Global { 150 } else { 10 }
}

/// Returns, for each state, the largest tile that the state can reach in the moves that are left.
/// The result is indexed by state id. `layers` must hold all states that are within `moves` of the
/// start.
pub(super) fn of(
    run: &Run,
    layers: &StateLayers,
    dedup: Dedup,
    moves: Depth,
) -> Result<Vec<Tile>, Stop> {
    let mut best = Vec::with_capacity(layers.state_count());
    for layer in layers.iter() {
        best.extend(layer.max_ranks.iter().map(|&rank| Tile::from_rank(rank)));
    }
    match (dedup, moves) {
        // Every move leads to the next layer, so a state's children are finished before the state
        // itself. One sweep is enough.
        (Dedup::Depth | Dedup::None, _) => _ = sweep(run, layers, &mut best, Tile::max)?,
        // A move may return to an earlier layer, so sweeps are repeated until no value changes.
        // Without a move limit, the length of a path does not matter.
        (Dedup::Global, Depth::All) => while sweep(run, layers, &mut best, Tile::max)? {},
        (Dedup::Global, Depth::Moves(_)) => raise_by_distance(run, layers, moves, &mut best)?,
    }
    Ok(best)
}

/// Visits the states from the last to the first. Each state's value is combined with the value of
/// each of its children, using `better`. Returns true if any value changed.
fn sweep<T: Copy + PartialEq>(
    run: &Run,
    layers: &StateLayers,
    values: &mut [T],
    better: impl Fn(T, T) -> T,
) -> Result<bool, Stop> {
    let mut changed = false;
    for layer in layers.iter().rev().filter(|layer| layer.links.is_some()) {
        for from_end in pieces(0..layer.ids.len(), STATES_PER_CHECK) {
            run.check()?;
            for state in from_end.map(|offset| layer.ids.end - 1 - offset) {
                let children = layer.links(state).into_iter().flatten();
                let value =
                    children.fold(values[state], |value, link| better(value, values[link.target]));
                changed |= value != std::mem::replace(&mut values[state], value);
            }
        }
    }
    Ok(changed)
}

/// Computes the best tiles under [`Dedup::Global`] with a move limit. `best` must start with each
/// state's own largest tile.
///
/// For each tile, this function computes every state's distance to that tile, and compares the distance
/// with the moves that the state has left. Only the few tiles above the start's largest tile have to be
/// tried. Distances are needed because a move that returns to an earlier layer uses up a move without
/// going deeper, so the depth does not tell how many moves a path has made.
///
/// No path that fits in a state's remaining moves leaves `layers`. The shortest path to the state,
/// followed by such a path, has at most `moves` moves in total, and `layers` holds every state within
/// `moves` of the start.
fn raise_by_distance(
    run: &Run,
    layers: &StateLayers,
    moves: Depth,
    best: &mut [Tile],
) -> Result<(), Stop> {
    let largest = best.iter().copied().max().unwrap_or_default();
    for tile in (best[0].rank() + 1..=largest.rank()).map(Tile::from_rank) {
        let distances = distances_to(run, layers, tile)?;
        for (layer, depth) in layers.iter().zip(0..) {
            // A state that cannot reach the tile has the distance `u32::MAX`. The number of moves that
            // are left must stay below that value, or the state would count as able to reach the tile.
            let left = moves.left_after(depth).min(u32::MAX - 1);
            for state in layer.ids.clone().filter(|&state| distances[state] <= left) {
                best[state] = best[state].max(tile);
            }
        }
    }
    Ok(())
}

/// Returns, for each state, the fewest moves that lead to a tile of at least `tile`. The distance
/// is `u32::MAX` if no such tile can be reached within the layers.
pub(super) fn distances_to(run: &Run, layers: &StateLayers, tile: Tile) -> Result<Vec<u32>, Stop> {
    let own_distance = |&rank: &u8| if rank >= tile.rank() { 0 } else { u32::MAX };
    let mut distances = Vec::with_capacity(layers.state_count());
    for layer in layers.iter() {
        distances.extend(layer.max_ranks.iter().map(own_distance));
    }
    while sweep(run, layers, &mut distances, |own, next| own.min(next.saturating_add(1)))? {}
    Ok(distances)
}
