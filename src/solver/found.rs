//! The best paths that the threads of one sweep have found.

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::trail::Trail;
use crate::board::Move;
use crate::space::StateId;

/// A path from a state of the explorer to the target. They order by length, then as paths do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hit {
    pub(super) len: u32,
    pub(super) trail: Trail,
}

impl Hit {
    pub(super) fn moves(self) -> impl Iterator<Item = Move> {
        self.trail.moves(self.len)
    }
}

/// Which paths a search has to find.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    /// One, of any length.
    Any,
    /// The first of the shortest.
    First,
    /// All, and they are known to be of one length.
    Every,
}

pub(super) struct Found {
    pub(super) wanted: Wanted,
    /// No path is shorter, and no longer one is of interest.
    lengths: RangeInclusive<u32>,
    hits: Mutex<Vec<Hit>>,
}

impl Found {
    pub(super) fn new(wanted: Wanted, lengths: RangeInclusive<u32>) -> Self {
        Self { wanted, lengths, hits: Mutex::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Hit>> {
        self.hits.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&self, hit: Hit) {
        match &mut *self.lock() {
            hits if self.wanted == Wanted::Every || hits.is_empty() => hits.push(hit),
            hits => hits[0] = hits[0].min(hit),
        }
    }

    /// The most moves that a path from `state` or a later one can have, and still be wanted.
    pub(super) fn most_moves(&self, state: StateId) -> Option<u32> {
        let most = match (self.lock().first(), self.wanted) {
            (None, _) | (_, Wanted::Every) => *self.lengths.end(),
            (Some(hit), Wanted::First) => hit.len - u32::from(hit.trail.state() < state),
            (Some(_), Wanted::Any) => return None,
        };
        self.lengths.contains(&most).then_some(most)
    }

    pub(super) fn bytes(&self) -> usize {
        self.lock().capacity() * size_of::<Hit>()
    }

    /// In order.
    pub(super) fn into_hits(self) -> Vec<Hit> {
        let mut hits = std::mem::take(&mut *self.lock());
        hits.sort_unstable();
        hits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_state_wins_a_tie_in_whatever_order_states_come() {
        let lengths = [4, 3, 4, 2, 3, 2, 2, 5];
        for start in 0..lengths.len() {
            let found = Found::new(Wanted::First, 1..=4);
            for state in (start..lengths.len()).chain(0..start) {
                if found.most_moves(state).is_some_and(|most| lengths[state] <= most) {
                    found.add(Hit { len: lengths[state], trail: Trail::at(state) });
                }
            }
            assert_eq!(found.into_hits(), [Hit { len: 2, trail: Trail::at(3) }]);
        }
    }
}
