//! Collects the paths that the threads of one search find, and tells the threads which paths are
//! still worth looking for.

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::packed_path::PackedPath;
use crate::board::{Move, MovePath};
use crate::space::{StateId, StateLayers};

/// A path from one of the explorer's states to the target tile. Found paths are compared by length,
/// then by the id of that state, and then by their moves. This gives the same order as comparing the
/// complete paths from the start board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FoundPath {
    /// The number of moves after the explorer's state.
    pub(super) len: u32,
    pub(super) path: PackedPath,
}

impl FoundPath {
    pub(super) fn moves(self) -> impl Iterator<Item = Move> {
        self.path.moves(self.len)
    }

    /// Returns the complete path from the start board, which has two parts. The first part leads to the
    /// explorer's state at which this path begins. It is looked up in `layers`, and is the shortest
    /// path to that state, with ties broken by `U < D < L < R`. The second part is the moves of this
    /// path.
    pub(super) fn complete_path(self, layers: &StateLayers) -> MovePath {
        layers.first_path(self.path.state()).iter().copied().chain(self.moves()).collect()
    }
}

/// Which paths a search has to find.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PathsWanted {
    /// Any one path to the target, however long.
    Any,
    /// The shortest path to the target, with ties broken by `U < D < L < R`.
    First,
    /// Every path to the target. The caller must already know the length of the shortest path, and must
    /// search only for paths of that length.
    Every,
}

/// The paths to the target that have been found so far. All threads of a search share one
/// collector.
pub(super) struct PathCollector {
    pub(super) wanted: PathsWanted,
    /// The path lengths to look for. Shorter paths are known not to exist, and longer paths are not
    /// wanted.
    lengths: RangeInclusive<u32>,
    /// The best path so far, or all paths so far under [`PathsWanted::Every`].
    paths: Mutex<Vec<FoundPath>>,
}

impl PathCollector {
    pub(super) fn new(wanted: PathsWanted, lengths: RangeInclusive<u32>) -> Self {
        Self { wanted, lengths, paths: Mutex::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<FoundPath>> {
        self.paths.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Records a path. Unless every path is wanted, the collector keeps only one path: the smallest in
    /// the order of `FoundPath`, which puts shorter paths first.
    pub(super) fn add(&self, path: FoundPath) {
        let mut paths = self.lock();
        if self.wanted == PathsWanted::Every || paths.is_empty() {
            paths.push(path);
        } else {
            paths[0] = paths[0].min(path);
        }
    }

    /// Returns the most moves that a new path may have and still be worth finding, if that path begins
    /// at `state` or at a state with a higher id. Returns `None` if no such path is worth finding.
    ///
    /// For example, suppose that `PathsWanted::First` applies, and a path of 5 moves from state 7 is
    /// known. Between equally long paths, the lower state id wins. So states up to 7 can still win with
    /// 5 moves, but later states need 4 moves or fewer.
    pub(super) fn most_moves(&self, state: StateId) -> Option<u32> {
        let most = match (self.lock().first(), self.wanted) {
            (None, _) | (_, PathsWanted::Every) => *self.lengths.end(),
            (Some(best), PathsWanted::First) if best.path.state() < state => best.len - 1,
            (Some(best), PathsWanted::First) => best.len,
            (Some(_), PathsWanted::Any) => return None,
        };
        if self.lengths.contains(&most) { Some(most) } else { None }
    }

    /// Returns the memory that the collected paths take.
    pub(super) fn bytes(&self) -> usize {
        self.lock().capacity() * size_of::<FoundPath>()
    }

    /// Returns the collected paths, sorted with the earliest first.
    pub(super) fn into_paths(self) -> Vec<FoundPath> {
        let mut paths = std::mem::take(&mut *self.lock());
        paths.sort_unstable();
        paths
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_state_wins_a_tie_in_whatever_order_states_come() {
        let lengths = [4, 3, 4, 2, 3, 2, 2, 5];
        for start in 0..lengths.len() {
            let collector = PathCollector::new(PathsWanted::First, 1..=4);
            for state in (start..lengths.len()).chain(0..start) {
                if collector.most_moves(state).is_some_and(|most| lengths[state] <= most) {
                    collector.add(FoundPath { len: lengths[state], path: PackedPath::at(state) });
                }
            }
            assert_eq!(collector.into_paths(), [FoundPath { len: 2, path: PackedPath::at(3) }]);
        }
    }
}
