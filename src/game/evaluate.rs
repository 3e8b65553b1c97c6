//! The backward pass, which computes the value of each afterstate, from the last layer to the first.
//!
//! The value of a state is the value of its best move. The value of a move is the points that the
//! move scores, plus the value of its afterstate. The value of an afterstate is the weighted mean of
//! the states that a new tile can make from it.
//!
//! For example, take an afterstate with two empty cells. A new 2 gives states that are worth 10 and
//! 20, and a new 4 gives states that are worth 0 and 8. If one new tile in ten is a 4, then the
//! afterstate is worth 0.9 * (10 + 20) / 2 + 0.1 * (0 + 8) / 2 = 13.9.
//!
//! The forward pass does not store states, so this pass adds the new tiles and makes the moves
//! again. That costs less than storing the states would.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::error::GameError;
use super::explore::{BOARDS_PER_JOB, is_afterstate, padded};
use super::goal::Goal;
use super::prepared::{PreparedGame, Spawn};
use super::store::{LayerStore, LeasedVec};
use super::value_map::{ValueMap, ValueRequest};
use crate::kernel::{Moved, PACK, Packed};
use crate::runtime::{Run, Stage, Work};

/// The values of the afterstates in a layer that comes after the layer being evaluated.
#[derive(Clone, Copy)]
enum LaterValues<'m> {
    /// The map holds the value of each afterstate.
    InMap(&'m ValueMap),
    /// Every afterstate has this value, because the player has no moves left after that layer.
    AllEqual(f64),
}

/// The buffers that one thread reuses while it evaluates a layer.
#[derive(Default)]
struct EvaluationBuffers {
    /// The states that a new tile makes from the afterstates being evaluated.
    states: Vec<Packed>,
    /// For each afterstate, the index in `states` of its first state. One more entry marks the end.
    first_states: Vec<usize>,
    /// The boards whose values must be looked up in a later layer.
    requests: Vec<ValueRequest>,
    /// For each state, the values of the afterstates of its four moves.
    move_values: Vec<f64>,
    /// For each state, a packed number from which [`points`](PreparedGame::points) computes the score
    /// of each move.
    merges: Vec<u64>,
}

impl PreparedGame {
    /// Returns the value that every afterstate has once the player has made the last allowed move. The
    /// value is 1 if the goal is to survive, and 0 if the goal is the score. For a goal tile, it is the
    /// probability that the new tile is itself at least that large.
    pub(super) fn last_value(&self) -> f64 {
        if self.rules.goal == Some(Goal::Survive) {
            return 1.0;
        }
        let winning_spawns = self.spawns.iter().filter(|spawn| spawn.is_at_limit);
        winning_spawns.fold(0.0, |sum, spawn| sum + spawn.probability)
    }

    /// Computes the values of the first `layers` layers of `store`. The values assume that the game
    /// ends one move after those layers. Returns the values of at least the first `kept_layers` layers,
    /// with one map for each layer.
    pub(super) fn evaluate(
        &self,
        run: &Run,
        store: &mut dyn LayerStore,
        layers: usize,
        kept_layers: usize,
    ) -> Result<Vec<ValueMap>, GameError> {
        // The loop below computes the values from layer `end - 1` back to layer 0. If an earlier run
        // was interrupted, the table already has the values from layer `first_valued()` on. The layer
        // before that one depends on the two layers that follow it, so the loop begins by reading the
        // values of those two layers back from the disk.
        let end = (store.first_valued() + 2).max(kept_layers).min(layers);
        let longest_step = self.spawns.iter().map(|spawn| spawn.step).max().unwrap_or(1);
        // `maps` holds the values of the layers after the current layer. The nearest layer is last.
        let mut maps: Vec<ValueMap> = Vec::new();
        let mut boards_done = 0;
        for layer in (0..end).rev() {
            self.report(run, Stage::Valuing, layer, boards_done, store);
            run.check()?;
            let boards = store.afterstates(run, layer)?;
            let values = match store.values(run, layer)? {
                Some(values) => values,
                None => {
                    let later = [1, 2].map(|step| self.later_values(&maps, step));
                    let values = self.evaluate_layer(run, &boards, later)?;
                    store.push_values(&values)?;
                    values
                }
            };
            // A layer needs the values of only the next one or two layers. The map of the layer that is
            // farthest ahead can therefore be reused for the current layer, unless the caller has asked
            // to keep it.
            let farthest_layer = layer + maps.len();
            let can_reuse = maps.len() >= longest_step && farthest_layer >= kept_layers;
            let mut map = if can_reuse { maps.remove(0) } else { ValueMap::new(run) };
            map.fill(run, &boards, &values)?;
            maps.push(map);
            boards_done += boards.len() as u64;
        }
        maps.reverse();
        Ok(maps)
    }

    /// Returns the values of the layer that is `step` layers after the current layer. `maps` holds
    /// the values of the later layers, with the nearest layer last.
    fn later_values<'m>(&self, maps: &'m [ValueMap], step: usize) -> LaterValues<'m> {
        match maps.len().checked_sub(step) {
            Some(index) => LaterValues::InMap(&maps[index]),
            None => LaterValues::AllEqual(self.last_value()),
        }
    }

    /// Returns the value of each afterstate in `boards`. `later` holds the values of the next layer
    /// and of the layer after that.
    fn evaluate_layer(
        &self,
        run: &Run,
        boards: &[Packed],
        later: [LaterValues; 2],
    ) -> Result<LeasedVec<f64>, GameError> {
        /// For each board, this pass adds the new tiles and then makes four moves from each result.
        /// That is about four times the work of the pass that finds the boards, so each job takes a
        /// quarter as many boards.
        const AFTERSTATES_PER_JOB: usize = BOARDS_PER_JOB / 4;
        let mut values = LeasedVec::zeroed(run, boards.len())?;
        let overflowed = AtomicBool::new(false);
        run.share(
            Work::of(boards.len(), 60),
            boards.chunks(AFTERSTATES_PER_JOB).zip(values.items.chunks_mut(AFTERSTATES_PER_JOB)),
            || Ok(EvaluationBuffers::default()),
            |buffers, (boards, values)| {
                for &spawn in &self.spawns {
                    if spawn.is_at_limit {
                        // The new tile is itself the goal tile, so each outcome is worth 1.
                        values.iter_mut().for_each(|value| *value += spawn.probability);
                    } else if self.rate_moves(boards, spawn, later[spawn.step - 1], buffers) {
                        self.add_mean_of_best_moves(spawn, buffers, values);
                    } else {
                        overflowed.store(true, Relaxed);
                    }
                }
                Ok(())
            },
        )?;
        if overflowed.into_inner() { Err(self.packer.too_large()) } else { Ok(values) }
    }

    /// Adds the tile of `spawn` to each empty cell of `boards`, and makes the four moves from each
    /// resulting state. The values and merges of those moves are left in `buffers`. Returns false if
    /// a move makes a tile that is too large to be packed, so that its value cannot be looked up.
    fn rate_moves(
        &self,
        boards: &[Packed],
        spawn: Spawn,
        later: LaterValues,
        buffers: &mut EvaluationBuffers,
    ) -> bool {
        let EvaluationBuffers { states, first_states, requests, move_values, merges } = buffers;
        first_states.resize(boards.len() + 1, 0);
        let state_count = self.add_new_tiles(boards, Some(spawn.code), states, |index, first| {
            first_states[index] = first
        });
        first_states[boards.len()] = state_count;
        requests.resize(requests.len().max(4 * state_count + 1), ValueRequest::default());
        move_values.resize(move_values.len().max(4 * state_count), 0.0);
        merges.resize(merges.len().max(state_count + PACK), 0);

        let (needs_lookup, ordinary_value) = match later {
            LaterValues::InMap(_) => (true, 0.0),
            LaterValues::AllEqual(value) => (false, value),
        };
        // Entry 0 is the value of a move that is not allowed, entry 1 of a move that reaches the goal
        // tile, and entry 2 of any other move. Indexing this array avoids unpredictable branches.
        let value_by_kind = [f64::NEG_INFINITY, 1.0, ordinary_value];
        let mut moved = Moved::BLANK;
        let mut request_count = 0;
        for (first, pack) in (0..).step_by(PACK).zip(states[..state_count].chunks(PACK)) {
            self.kernel.make_moves(&padded(pack), needs_lookup, &mut moved);
            merges[first..first + PACK].copy_from_slice(&moved.merges);
            let first_request = request_count;
            let values_by_state =
                &mut move_values[4 * first..].as_chunks_mut::<4>().0[..pack.len()];
            for (state, values) in values_by_state.iter_mut().enumerate() {
                for (direction, value) in values.iter_mut().enumerate() {
                    let board = moved.after[direction][state % PACK];
                    let is_ordinary = usize::from(is_afterstate(board));
                    *value = value_by_kind[usize::from(board != Moved::BARRED) + is_ordinary];
                    requests[request_count] =
                        ValueRequest { board, index: 4 * (first + state) + direction };
                    request_count += is_ordinary;
                }
            }
            if let LaterValues::InMap(map) = later {
                map.prefetch(&requests[first_request..request_count]);
            }
        }
        if let LaterValues::InMap(map) = later {
            if moved.overflowed {
                return false;
            }
            map.look_up(&mut requests[..request_count], move_values);
        }
        true
    }

    /// Adds the contribution of one kind of new tile to the `values` of some afterstates. The
    /// contribution is the tile's probability times the mean value of the states that the tile can
    /// make. `buffers` must hold the values of the moves from those states.
    fn add_mean_of_best_moves(
        &self,
        spawn: Spawn,
        buffers: &EvaluationBuffers,
        values: &mut [f64],
    ) {
        let move_values = buffers.move_values.as_chunks::<4>().0;
        let merges = &buffers.merges[..];
        for (value, bounds) in values.iter_mut().zip(buffers.first_states.windows(2)) {
            // The states are always added in the order of their cells, so every run rounds alike.
            let mut sum = 0.0;
            for state in bounds[0]..bounds[1] {
                let [up, down, left, right] = move_values[state];
                let [vertical, horizontal] = self.points(merges[state]);
                let best = larger(larger(up, down) + vertical, larger(left, right) + horizontal);
                // A state that allows no move is worth 0.
                sum += larger(best, 0.0);
            }
            *value += spawn.probability * (sum / (bounds[1] - bounds[0]) as f64);
        }
    }

    /// Returns the points that a vertical move scores, and the points that a horizontal move scores,
    /// given the `merges` that the kernel reports for a state. Opposite moves always score the same.
    /// Both numbers are 0 if the goal is not the score.
    #[inline(always)]
    pub(super) fn points(&self, merges: u64) -> [f64; 2] {
        let Some(scores) = &self.scores else { return [0.0; 2] };
        let points = merges.to_le_bytes().map(|byte| scores[usize::from(byte)]);
        [points[..4].iter().sum::<u32>(), points[4..].iter().sum()].map(f64::from)
    }
}

/// Returns the larger number. This is faster than `f64::max`, which must also handle NaN.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
