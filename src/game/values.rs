//! Valuing the layers, from the last to the first.
//!
//! An afterstate is worth the mean, over the tiles that may appear, of the best move that follows.
//! Making those moves again costs less than storing the states in between would.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::error::GameError;
use super::layers::{BOARDS_PER_JOB, is_afterstate, padded};
use super::rules::{Rules, Spawn};
use super::settings::Goal;
use super::store::{Leased, Store};
use super::value_map::{Request, ValueMap};
use crate::kernel::{BATCH, Moved, Packed};
use crate::runtime::{Run, Stage, Work};

/// What the afterstates of a later layer are worth.
#[derive(Clone, Copy)]
enum Later<'m> {
    Each(&'m ValueMap),
    /// No move is left after them, so they are all worth the same.
    All(f64),
}

/// One thread's buffers.
#[derive(Default)]
struct Buffers {
    states: Vec<Packed>,
    /// Where each afterstate's states begin.
    firsts: Vec<usize>,
    requests: Vec<Request>,
    /// Four for each state.
    options: Vec<f64>,
    merges: Vec<u64>,
}

impl Rules {
    /// What an afterstate is worth if no move may follow it.
    pub(super) fn last_value(&self) -> f64 {
        let wins = self.spawns.iter().filter(|spawn| spawn.is_at_limit);
        if self.terms.goal == Some(Goal::Survive) {
            1.0
        } else {
            wins.fold(0.0, |sum, spawn| sum + spawn.probability)
        }
    }

    /// Values the first `count` layers of `store`, after which one more move may be made. Gives the
    /// maps of the first `kept` layers.
    pub(super) fn evaluate(
        &self,
        run: &Run,
        store: &mut dyn Store,
        count: usize,
        kept: usize,
    ) -> Result<Vec<ValueMap>, GameError> {
        // The maps of the layers after the one being valued, the nearest last.
        let mut maps: Vec<ValueMap> = Vec::new();
        let mut valued = 0;
        let first_valued = store.first_valued().min(count);
        for layer in (0..count.min(first_valued + 2).max(kept.min(count))).rev() {
            self.report(run, Stage::Valuing, layer, valued, store);
            run.check()?;
            let boards = store.afterstates(run, layer)?;
            let values = match store.values(run, layer)? {
                Some(values) => values,
                None => {
                    let later = |step: usize| match maps.len().checked_sub(step) {
                        Some(index) => Later::Each(&maps[index]),
                        None => Later::All(self.last_value()),
                    };
                    let values = self.value_layer(run, &boards, [later(1), later(2)])?;
                    store.push_values(&values)?;
                    values
                }
            };
            let reach = self.spawns.iter().map(|spawn| spawn.step).max().unwrap_or(1);
            let is_spare = maps.len() >= reach && layer + maps.len() >= kept;
            let mut map = if is_spare { maps.remove(0) } else { ValueMap::new(run) };
            map.fill(run, &boards, &values)?;
            maps.push(map);
            valued += boards.len() as u64;
        }
        maps.reverse();
        Ok(maps)
    }

    fn value_layer(
        &self,
        run: &Run,
        boards: &[Packed],
        later: [Later; 2],
    ) -> Result<Leased<f64>, GameError> {
        /// Each has up to 15 outcomes and each of those four moves.
        const BOARDS: usize = BOARDS_PER_JOB / 4;
        let mut values = Leased::zeroed(run, boards.len())?;
        let overflowed = AtomicBool::new(false);
        run.share(
            Work::of(boards.len(), 60),
            boards.chunks(BOARDS).zip(values.items.chunks_mut(BOARDS)),
            || Ok(Buffers::default()),
            |buffers, (boards, values)| {
                for &spawn in &self.spawns {
                    if spawn.is_at_limit {
                        values.iter_mut().for_each(|value| *value += spawn.probability);
                    } else if self.add_outcomes(
                        boards,
                        spawn,
                        later[spawn.step - 1],
                        buffers,
                        values,
                    ) {
                        overflowed.store(true, Relaxed);
                    }
                }
                Ok(())
            },
        )?;
        if overflowed.into_inner() { Err(self.too_large()) } else { Ok(values) }
    }

    /// Adds to each of `values` the share of one kind of new tile. Says whether a tile that matters
    /// overflowed.
    fn add_outcomes(
        &self,
        boards: &[Packed],
        spawn: Spawn,
        later: Later,
        buffers: &mut Buffers,
        values: &mut [f64],
    ) -> bool {
        let Buffers { states, firsts, requests, options, merges } = buffers;
        firsts.resize(boards.len() + 1, 0);
        let count =
            self.spawn(boards, Some(spawn.code), states, |index, first| firsts[index] = first);
        firsts[boards.len()] = count;
        requests.resize(requests.len().max(4 * count + 1), Request::default());
        options.resize(options.len().max(4 * count), 0.0);
        merges.resize(merges.len().max(count + BATCH), 0);

        let (is_looked_up, allowed) = match later {
            Later::Each(_) => (true, 0.0),
            Later::All(value) => (false, value),
        };
        // By whether a move is barred, at the limit, or neither.
        let known = [f64::NEG_INFINITY, 1.0, allowed];
        let mut moved = Moved::BLANK;
        let mut waiting = 0;
        for (first, states) in (0..).step_by(BATCH).zip(states[..count].chunks(BATCH)) {
            self.kernel.make_moves(&padded(states), is_looked_up, &mut moved);
            merges[first..first + BATCH].copy_from_slice(&moved.merges);
            let earlier = waiting;
            for (index, options) in
                options[4 * first..].as_chunks_mut::<4>().0[..states.len()].iter_mut().enumerate()
            {
                for (direction, option) in options.iter_mut().enumerate() {
                    let board = moved.after[direction][index % BATCH];
                    *option = known
                        [usize::from(board != Moved::BARRED) + usize::from(is_afterstate(board))];
                    requests[waiting] = Request { board, place: 4 * (first + index) + direction };
                    waiting += usize::from(is_afterstate(board));
                }
            }
            if let Later::Each(map) = later {
                map.prefetch(&requests[earlier..waiting]);
            }
        }
        if is_looked_up && moved.overflowed {
            return true;
        }
        if let Later::Each(map) = later {
            map.look_up(&mut requests[..waiting], options);
        }

        // The sum of each afterstate's outcomes runs in the order of its cells.
        let larger = |a: f64, b: f64| if a > b { a } else { b };
        let best = |state: usize| {
            let [up, down, left, right] = options.as_chunks::<4>().0[state];
            let [vertical, horizontal] =
                self.scores.as_ref().map_or([0.0; 2], |scores| gains(merges[state], scores));
            larger(larger(larger(up, down) + vertical, larger(left, right) + horizontal), 0.0)
        };
        for (value, states) in values.iter_mut().zip(firsts.windows(2)) {
            let sum = (states[0]..states[1]).fold(0.0, |sum, state| sum + best(state));
            *value += spawn.probability * (sum / (states[1] - states[0]) as f64);
        }
        false
    }
}

/// What a vertical move scores, and what a horizontal one does.
#[inline(always)]
pub(super) fn gains(merges: u64, scores: &[u32; 256]) -> [f64; 2] {
    let bytes = merges.to_le_bytes().map(|byte| scores[usize::from(byte)]);
    [bytes[..4].iter().sum::<u32>(), bytes[4..].iter().sum()].map(f64::from)
}
