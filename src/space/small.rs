//! Walking the states of a board that fits a word.
//!
//! Its layers are narrow, and would leave the explorer's bundles nearly empty. A walk that
//! turns out larger is given up, and the explorer starts afresh.

use std::ops::Range;

use super::options::{Dedup, Symmetry};
use crate::board::{Board, Move, MovePath, Tile};
use crate::kernel::{Word, Words, hash, holds};
use crate::runtime::Run;

/// So many are walked in a few milliseconds. With a layer's last children, their ids fit 16 bits.
const MOST_STATES: usize = 60_000;
/// A table of this size is cleared in no time, and holds most walks.
const FIRST_SLOTS: usize = 2048;

#[derive(Clone, Copy)]
struct State {
    /// As its first path reaches it.
    board: Word,
    key: Word,
    paths: u64,
    /// The last step of that path.
    parent: u16,
    last: Move,
}

/// A finished walk.
pub(crate) struct SmallWalk {
    states: Vec<State>,
    /// The first state with the largest tile.
    winner: usize,
    pub(crate) max_tile: Tile,
    /// The shortest paths to that tile.
    pub(crate) path_count: u64,
    pub(crate) distinct_boards: u64,
    pub(crate) depth: u32,
}

impl SmallWalk {
    /// Walks so many `moves`, with nothing pruned. No tile exceeds the mass bound, so a walk for the
    /// largest alone `ends_at_bound`. There is none if the board or its states do not fit, or a limit
    /// is reached.
    pub(crate) fn new(
        start: &Board,
        moves: u32,
        symmetry: Symmetry,
        dedup: Dedup,
        ends_at_bound: bool,
        run: &Run,
    ) -> Option<Self> {
        if dedup == Dedup::None || !Words::fits(start) {
            return None;
        }
        let bound = start.mass_bound(moves);
        let enough = if ends_at_bound { bound } else { Tile::MAX };
        let (words, board) = Words::of(start, bound)?;
        let key = |board| if symmetry == Symmetry::Full { words.canonical(board) } else { board };
        let mut states = Vec::with_capacity(FIRST_SLOTS / 4);
        states.push(State { board, key: key(board), paths: 1, parent: 0, last: Move::Up });
        let mut walk = Self {
            states,
            winner: 0,
            max_tile: start.max_tile(),
            path_count: 1,
            distinct_boards: 1,
            depth: 0,
        };
        let mut slots = walk.table(FIRST_SLOTS);
        let mut lease = run.lease();

        let mut layer = 0..1;
        while walk.depth < moves && walk.max_tile < enough {
            run.check().ok()?;
            for parent in layer.clone() {
                let State { board, paths, .. } = walk.states[parent];
                let children = words.moved(board);
                let keys = children.map(key);
                for last in Move::ALL.into_iter().filter(|&last| children[last as usize] != board) {
                    let key = keys[last as usize];
                    let slot = walk.slot_of(key, &slots);
                    let known = usize::from(slots[slot]);
                    if known > layer.end {
                        let twin = &mut walk.states[known - 1];
                        twin.paths = twin.paths.checked_add(paths)?;
                    } else if known == 0 || dedup == Dedup::Depth {
                        walk.states.push(State {
                            board: children[last as usize],
                            key,
                            paths,
                            parent: parent as u16,
                            last,
                        });
                        slots[slot] = walk.states.len() as u16;
                        walk.distinct_boards += u64::from(known == 0);
                    }
                }
                if walk.states.len() > MOST_STATES {
                    return None;
                }
                if 4 * walk.states.len() > slots.len() {
                    // The states may grow fourfold before this is done again, and a list grows by doubling.
                    lease.resize(2 * slots.len() * size_of::<State>()).ok()?;
                    slots = walk.table(4 * slots.len());
                }
            }
            layer = layer.end..walk.states.len();
            if layer.is_empty() {
                break;
            }
            walk.depth += 1;
            walk.look_for_larger_tile(layer.clone(), words)?;
        }
        Some(walk)
    }

    /// So many slots, a power of two. Each has one more than the id of the latest state with some key.
    fn table(&self, len: usize) -> Vec<u16> {
        let mut slots = vec![0; len];
        for (state, number) in self.states.iter().zip(1..) {
            let slot = self.slot_of(state.key, &slots);
            slots[slot] = number;
        }
        slots
    }

    #[inline(always)]
    fn slot_of(&self, key: Word, slots: &[u16]) -> usize {
        let mut slot = (hash(key) >> (u64::BITS - slots.len().ilog2())) as usize;
        while slots[slot] != 0 && self.states[usize::from(slots[slot]) - 1].key != key {
            slot = (slot + 1) & (slots.len() - 1);
        }
        slot
    }

    /// One move at most doubles the largest tile.
    fn look_for_larger_tile(&mut self, layer: Range<usize>, words: Words) -> Option<()> {
        let Some(larger) = words.filled_with(self.max_tile.doubled()) else { return Some(()) };
        let mut winners = layer.filter(|&id| holds(self.states[id].board, larger));
        let Some(first) = winners.next() else { return Some(()) };
        self.path_count = winners
            .try_fold(self.states[first].paths, |sum, id| sum.checked_add(self.states[id].paths))?;
        self.winner = first;
        self.max_tile = self.max_tile.doubled();
        Some(())
    }

    pub(crate) fn total_states(&self) -> u64 {
        self.states.len() as u64
    }

    /// The first path to the largest tile.
    pub(crate) fn path(&self) -> MovePath {
        let ids =
            std::iter::successors(Some(self.winner), |&id| Some(self.states[id].parent.into()));
        let backwards: Vec<_> =
            ids.take_while(|&id| id > 0).map(|id| self.states[id].last).collect();
        backwards.into_iter().rev().collect()
    }
}
