//! Walking the states of a board that fits a word.
//!
//! Its layers are narrow, and would leave the explorer's bundles nearly empty. A walk that
//! turns out larger is given up, and the explorer starts afresh.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::options::{Dedup, Symmetry};
use super::search::Search;
use crate::board::{Board, Move, MovePath, Tile};
use crate::kernel::{self, Brood, PARENTS, Word, Words, hash, holds};
use crate::runtime::Run;

/// So many are walked in a few milliseconds. With one more brood, their ids fit 16 bits.
const MOST_STATES: usize = 60_000;
/// A table of this size is cleared in no time, and holds most walks.
const FIRST_SLOTS: usize = 2048;
/// The id in an empty slot. Its state is given each key that is sought, so one test ends a probe.
const NOBODY: usize = 0;
const START: usize = 1;

/// What a walk is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Every state is wanted, as the search tells them apart.
    Counts,
    /// A first path never returns to a board or to its image, and no tile exceeds the mass bound.
    /// So each state is walked once, and only until that bound is reached.
    LargestTile,
}

#[derive(Clone, Copy)]
struct State {
    /// As its first path reaches it.
    board: Word,
    key: Word,
    /// `u64::MAX` stands for that many or more.
    paths: u64,
    /// The last step of that path.
    parent: u16,
    last: Move,
}

/// A finished walk.
pub(crate) struct SmallWalk {
    states: Vec<State>,
    /// A power of two of them. Each has the id of the latest state with some key.
    slots: Vec<u16>,
    /// The first state with the largest tile.
    winner: usize,
    pub(crate) max_tile: Tile,
    /// The shortest paths to that tile.
    pub(crate) path_count: u64,
    pub(crate) distinct_boards: u64,
    pub(crate) depth: u32,
}

impl SmallWalk {
    /// There is none if the board or its states do not fit, or a limit is reached.
    pub(crate) fn new(search: &Search, start: &Board, purpose: Purpose, run: &Run) -> Option<Self> {
        let counts = purpose == Purpose::Counts;
        let dedup = if counts { search.effective_dedup() } else { Dedup::Global };
        if dedup == Dedup::None || !Words::fits(start) {
            return None;
        }
        let moves = search.moves.left_after(0);
        let bound = start.mass_bound(moves);
        let (words, board) = Words::of(start, bound, !counts || search.symmetry == Symmetry::Full)?;
        let breed = kernel::select_words(search.backend);
        let mut walk = Self::at(words, board, start.max_tile());
        let mut lease = run.lease();

        let mut layer = START..START + 1;
        while walk.depth < moves && (counts || walk.max_tile < bound) {
            run.check().ok()?;
            let first_kept = if dedup == Dedup::Depth { layer.end } else { START };
            for first in layer.clone().step_by(PARENTS) {
                // No move changes the empty boards that fill up the last ones.
                let mut parents = [0; PARENTS];
                for (parent, state) in parents.iter_mut().zip(&walk.states[first..layer.end]) {
                    *parent = state.board;
                }
                walk.add(&breed(words, parents), first, first_kept, layer.end);
                if walk.states.len() > MOST_STATES {
                    return None;
                }
                if 4 * walk.states.len() > walk.slots.len() {
                    // The states may grow fourfold before this is done again, and a list grows by doubling.
                    lease.resize(2 * walk.slots.len() * size_of::<State>()).ok()?;
                    walk.make_table(4 * walk.slots.len());
                }
            }
            layer = layer.end..walk.states.len();
            if layer.is_empty() {
                break;
            }
            walk.depth += 1;
            walk.look_for_larger_tile(layer.clone(), words);
        }
        Some(walk).filter(|walk| walk.path_count < u64::MAX)
    }

    fn at(words: Words, board: Word, max_tile: Tile) -> Self {
        let mut key = board;
        words.make_keys(std::slice::from_mut(&mut key));
        let mut states = Vec::with_capacity(FIRST_SLOTS / 4);
        states.resize(START + 1, State { board, key, paths: 1, parent: 0, last: Move::Up });
        let mut walk = Self {
            states,
            slots: Vec::new(),
            winner: START,
            max_tile,
            path_count: 1,
            distinct_boards: 1,
            depth: 0,
        };
        walk.make_table(FIRST_SLOTS);
        walk
    }

    /// Adds the `brood` of the states from `first_parent` on to the layer that begins at `first_child`.
    /// A child is new unless a state from `first_kept` on has its key.
    ///
    /// That is as likely as not, so each is written as if it were new, and no branch depends on it.
    fn add(&mut self, brood: &Brood, first_parent: usize, first_kept: usize, first_child: usize) {
        let mut waiting = brood.changed;
        while waiting != 0 {
            let bit = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            let index = bit / 4;
            let last = Move::ALL[bit % 4];
            let board = brood.boards[last as usize][index];
            let key = brood.keys[last as usize][index];
            let parent = first_parent + index;

            let slot = self.slot_of(key);
            let known = usize::from(self.slots[slot]);
            let is_new = known < first_kept;
            let next_id = self.states.len();
            let id = select_unpredictable(is_new, next_id, known);
            self.slots[slot] = id as u16;
            self.distinct_boards += u64::from(known == NOBODY);
            self.states.push(State { board, key, paths: 0, parent: parent as u16, last });
            self.states.truncate(next_id + usize::from(is_new));

            let paths = select_unpredictable(id >= first_child, self.states[parent].paths, 0);
            self.states[id].paths = self.states[id].paths.saturating_add(paths);
        }
    }

    fn make_table(&mut self, len: usize) {
        self.slots = vec![NOBODY as u16; len];
        for id in START..self.states.len() {
            let slot = self.slot_of(self.states[id].key);
            self.slots[slot] = id as u16;
        }
    }

    /// The slot that has `key`, or else the empty one for it.
    #[inline(always)]
    fn slot_of(&mut self, key: Word) -> usize {
        self.states[NOBODY].key = key;
        let mut slot = (hash(key) >> (u64::BITS - self.slots.len().ilog2())) as usize;
        while self.states[usize::from(self.slots[slot])].key != key {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    /// One move at most doubles the largest tile.
    fn look_for_larger_tile(&mut self, layer: Range<usize>, words: Words) {
        let Some(larger) = words.filled_with(self.max_tile.doubled()) else { return };
        let mut winners = layer.filter(|&id| holds(self.states[id].board, larger));
        let Some(first) = winners.next() else { return };
        let paths = |id: usize| self.states[id].paths;
        self.path_count = winners.map(paths).fold(paths(first), u64::saturating_add);
        self.winner = first;
        self.max_tile = self.max_tile.doubled();
    }

    pub(crate) fn total_states(&self) -> u64 {
        (self.states.len() - START) as u64
    }

    /// The first path to the largest tile.
    pub(crate) fn path(&self) -> MovePath {
        let ids =
            std::iter::successors(Some(self.winner), |&id| Some(self.states[id].parent.into()));
        let backwards: Vec<_> =
            ids.take_while(|&id| id > START).map(|id| self.states[id].last).collect();
        backwards.into_iter().rev().collect()
    }
}
