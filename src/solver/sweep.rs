//! Keeping the first of the shortest paths that many threads find from a layer's states.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::board::Move;
use crate::space::StateId;

pub(super) struct Sweep {
    /// No path is shorter than this.
    fewest: u32,
    /// The [`rank`] of the best path so far; it only ever falls.
    to_beat: AtomicU64,
    best: Mutex<Option<(StateId, Vec<Move>)>>,
}

/// Orders paths by length, then by the state that they start from.
fn rank(moves: u32, state: StateId) -> u64 {
    u64::from(moves) << 32 | state as u64
}

impl Sweep {
    pub(super) fn new(moves: RangeInclusive<u32>) -> Self {
        Self {
            fewest: *moves.start(),
            to_beat: rank(moves.end() + 1, 0).into(),
            best: Mutex::new(None),
        }
    }

    /// Has `search` look for a path of at most so many moves from `state`, for as long as that
    /// could beat the best.
    pub(super) fn visit(&self, state: StateId, mut search: impl FnMut(u32) -> Option<Vec<Move>>) {
        loop {
            let to_beat = self.to_beat.load(Relaxed);
            let moves = (to_beat >> 32) as u32;
            let moves = moves - u32::from(rank(moves, state) >= to_beat);
            let Some(path) = (moves >= self.fewest).then(|| search(moves)).flatten() else {
                return;
            };
            let found = rank(path.len() as u32, state);
            let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
            if found < self.to_beat.fetch_min(found, Relaxed) {
                *best = Some((state, path));
            }
        }
    }

    pub(super) fn into_first(self) -> Option<(StateId, Vec<Move>)> {
        self.best.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_state_wins_a_tie_in_whatever_order_states_come() {
        let lengths = [4, 3, 4, 2, 3, 2, 2, 5];
        for start in 0..lengths.len() {
            let sweep = Sweep::new(1..=4);
            for state in (start..lengths.len()).chain(0..start) {
                let length = lengths[state];
                sweep
                    .visit(state, |most| (length <= most as usize).then(|| vec![Move::Up; length]));
            }
            assert_eq!(sweep.into_first(), Some((3, vec![Move::Up; 2])));
        }
    }
}
