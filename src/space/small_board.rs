//! A simple breadth-first search for boards of up to 4x4, which fit in one 64-bit word.
//!
//! The explorer moves 256 boards at a time, but a small board often has only a few states in each
//! layer, so most of that work would be wasted. This search moves eight boards at a time, and
//! stores every board in full. If it finds too many states, it gives up, and the caller starts
//! again with the explorer.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::options::{Dedup, Symmetry};
use super::search::Search;
use crate::board::{Board, Move, MovePath, Tile};
use crate::kernel::{self, PARENTS, Word, WordChildren, WordFormat, contains_tile, hash};
use crate::runtime::Run;

/// The search gives up when it has more states than this. Finding that many takes only a few
/// milliseconds. The limit is a little below 2^16, because it is checked only after the children of
/// eight states have been added, and their ids must still fit in 16 bits.
const MOST_STATES: usize = 60_000;
/// The initial number of slots in the transposition table. A table of this size is very quick to
/// clear, and is large enough for most searches.
const FIRST_SLOTS: usize = 2048;
/// The id that an empty slot of the hash table holds.
///
/// This id belongs to a dummy state, which makes look-ups faster. Before each look-up, the search
/// copies the wanted board into the dummy state. One comparison then stops the loop at the wanted board
/// or at an empty slot.
const SENTINEL: usize = 0;
/// The id of the start state.
const START: usize = 1;

/// What the caller needs from the search of a small board.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SmallBoardGoal {
    /// The number of states, under the caller's settings for symmetry and deduplication.
    Counts,
    /// Only the largest tile and the optimal path.
    ///
    /// The optimal path never returns to an earlier board, or to a rotation or reflection of one.
    /// The search therefore visits each distinct board once. It ends early if it makes the tile of
    /// the [mass bound](Board::mass_bound), because no larger tile is possible.
    LargestTile,
}

/// One state that the search has found.
#[derive(Clone, Copy)]
struct SmallState {
    /// The board, in the orientation in which its first path reaches it. The *first* path is the
    /// shortest, with ties broken by the move order U, D, L, R.
    board: Word,
    /// The canonical form of the board, or the board itself if symmetry is off.
    canonical: Word,
    /// The number of paths that reach this state. The count stops at `u64::MAX`.
    paths: u64,
    /// The id of the state from which the search first reached this state.
    parent: u16,
    /// The move by which the search first reached this state.
    last_move: Move,
}

/// The states and the results of the search of one small board.
pub(crate) struct SmallBoardSearch {
    /// All states, indexed by id. Ids increase with depth.
    states: Vec<SmallState>,
    /// The transposition table, whose length is a power of two. Each slot holds the id of a state, or
    /// [`SENTINEL`] if the slot is empty. If several states have the same canonical form, the table
    /// holds only the one that was added last.
    slots: Vec<u16>,
    /// The id of the first state that has the largest tile.
    winner: usize,
    /// The largest tile on any board found.
    pub(crate) max_tile: Tile,
    /// The number of shortest paths to `max_tile`.
    pub(crate) path_count: u64,
    /// The number of states when a board that occurs at several depths is counted only once.
    pub(crate) distinct_boards: u64,
    /// The depth of the deepest layer that has a state.
    pub(crate) depth: u32,
}

impl SmallBoardSearch {
    /// Searches from `start` and returns the results.
    ///
    /// Returns `None` if the caller must use the explorer instead. That happens under
    /// [`Dedup::None`], when the board or its tiles do not fit in a word, when there are too many
    /// states or paths, and when a limit is reached.
    pub(crate) fn new(
        search: &Search,
        start: &Board,
        goal: SmallBoardGoal,
        run: &Run,
    ) -> Option<Self> {
        let (dedup, symmetry) = match goal {
            SmallBoardGoal::Counts => (search.effective_dedup(), search.symmetry),
            SmallBoardGoal::LargestTile => (Dedup::Global, Symmetry::Full),
        };
        if dedup == Dedup::None || !WordFormat::fits(start) {
            return None;
        }
        let moves = search.moves.left_after(0);
        let bound = start.mass_bound(moves);
        let (words, board) = WordFormat::of(start, bound, symmetry == Symmetry::Full)?;
        let expand = kernel::select_words(search.backend);
        let mut small = Self::with_start(words, board, start.max_tile());
        let mut lease = run.lease();

        let mut layer = START..START + 1;
        while small.depth < moves && (goal == SmallBoardGoal::Counts || small.max_tile < bound) {
            run.check().ok()?;
            let dedup_from = if dedup == Dedup::Depth { layer.end } else { START };
            for first_parent in layer.clone().step_by(PARENTS) {
                // The last group of a layer is filled up with empty boards, which have no children.
                let mut parents = [0; PARENTS];
                for (parent, state) in
                    parents.iter_mut().zip(&small.states[first_parent..layer.end])
                {
                    *parent = state.board;
                }
                small.add_children(&expand(words, parents), first_parent, dedup_from, layer.end);
                if small.states.len() > MOST_STATES {
                    return None;
                }
                // The table grows fourfold whenever it is a quarter full.
                if 4 * small.states.len() > small.slots.len() {
                    // Reserve memory for all the states that the search can have before the table grows
                    // again. The new table is a quarter full at `small.slots.len()` states, which is
                    // the length of the old table. The factor 2 is there because a `Vec` may allocate
                    // twice what it holds.
                    lease.resize(2 * small.slots.len() * size_of::<SmallState>()).ok()?;
                    small.rebuild_table(4 * small.slots.len());
                }
            }
            layer = layer.end..small.states.len();
            if layer.is_empty() {
                break;
            }
            small.depth += 1;
            small.look_for_larger_tile(layer.clone(), words);
        }
        let path_count_is_exact = small.path_count < u64::MAX;
        if path_count_is_exact { Some(small) } else { None }
    }

    /// Creates a search that has found only the start `board`.
    fn with_start(words: WordFormat, board: Word, max_tile: Tile) -> Self {
        let mut canonical = board;
        words.canonicalise(std::slice::from_mut(&mut canonical));
        let mut states = Vec::with_capacity(FIRST_SLOTS / 4);
        states.resize(
            START + 1,
            SmallState { board, canonical, paths: 1, parent: 0, last_move: Move::Up },
        );
        let mut small = Self {
            states,
            slots: Vec::new(),
            winner: START,
            max_tile,
            path_count: 1,
            distinct_boards: 1,
            depth: 0,
        };
        small.rebuild_table(FIRST_SLOTS);
        small
    }

    /// Adds the `children` of up to eight consecutive states, the first of which is `first_parent`.
    ///
    /// A child is a duplicate if a state with an id of at least `dedup_from` has the same canonical
    /// form. `layer_start` is the id at which the children's layer begins.
    fn add_children(
        &mut self,
        children: &WordChildren,
        first_parent: usize,
        dedup_from: usize,
        layer_start: usize,
    ) {
        let mut remaining = children.changed;
        while remaining != 0 {
            let bit = remaining.trailing_zeros() as usize;
            remaining &= remaining - 1;
            let index = bit / 4;
            let last_move = Move::ALL[bit % 4];
            let board = children.boards[last_move as usize][index];
            let canonical = children.keys[last_move as usize][index];
            let parent = first_parent + index;

            // About half of the children are new, so the CPU cannot predict a branch on `is_new`.
            // Every child is therefore pushed, and a duplicate is removed again by `truncate`.
            let slot = self.slot_of(canonical);
            let known = usize::from(self.slots[slot]);
            let is_new = known < dedup_from;
            let next_id = self.states.len();
            let id = select_unpredictable(is_new, next_id, known);
            self.slots[slot] = id as u16;
            self.distinct_boards += u64::from(known == SENTINEL);
            self.states.push(SmallState {
                board,
                canonical,
                paths: 0,
                parent: parent as u16,
                last_move,
            });
            self.states.truncate(next_id + usize::from(is_new));

            // A move that returns to an earlier layer is not an edge, so it adds no paths.
            let paths = select_unpredictable(id >= layer_start, self.states[parent].paths, 0);
            self.states[id].paths = self.states[id].paths.saturating_add(paths);
        }
    }

    /// Replaces the transposition table with one of `len` slots, and inserts every state again.
    fn rebuild_table(&mut self, len: usize) {
        self.slots = vec![SENTINEL as u16; len];
        for id in START..self.states.len() {
            let slot = self.slot_of(self.states[id].canonical);
            self.slots[slot] = id as u16;
        }
    }

    /// Returns the slot whose state has this canonical form. If there is none, returns the empty
    /// slot in which such a state belongs.
    #[inline(always)]
    fn slot_of(&mut self, canonical: Word) -> usize {
        self.states[SENTINEL].canonical = canonical;
        let mut slot = (hash(canonical) >> (u64::BITS - self.slots.len().ilog2())) as usize;
        while self.states[usize::from(self.slots[slot])].canonical != canonical {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    /// Updates the largest tile, the winning state and the number of shortest paths, if a state of
    /// the new `layer` has a larger tile. One move can at most double the largest tile, so only
    /// that value is sought.
    fn look_for_larger_tile(&mut self, layer: Range<usize>, words: WordFormat) {
        let Some(larger) = words.filled_with(self.max_tile.doubled()) else { return };
        let mut winners = layer.filter(|&id| contains_tile(self.states[id].board, larger));
        let Some(first) = winners.next() else { return };
        let paths = |id: usize| self.states[id].paths;
        self.path_count = winners.map(paths).fold(paths(first), u64::saturating_add);
        self.winner = first;
        self.max_tile = self.max_tile.doubled();
    }

    pub(crate) fn total_states(&self) -> u64 {
        (self.states.len() - START) as u64
    }

    /// Returns the optimal path, which is the first path to the largest tile. The *first* path is the
    /// shortest, with ties broken by the move order U, D, L, R.
    pub(crate) fn path(&self) -> MovePath {
        let mut backwards = Vec::new();
        let mut id = self.winner;
        while id != START {
            backwards.push(self.states[id].last_move);
            id = self.states[id].parent.into();
        }
        backwards.into_iter().rev().collect()
    }
}
