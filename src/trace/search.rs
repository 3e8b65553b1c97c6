//! The textbook solution of the puzzle: a depth-first search with a transposition table and a bound.
//!
//! Without those two techniques, the search tries every sequence of moves:
//!
//! ```text
//! visit(board, depth):
//!     best = max(best, largest tile of board)
//!     if depth < moves:
//!         for each direction: visit(slide(board, direction), depth + 1)
//! ```
//!
//! Both techniques skip calls that cannot raise `best`, so they never change the answer.

use ahash::AHashMap;

use super::calls::{Call, CallOutcome};
use super::recorder::Recorder;
use super::tracer::{Prune, Tracer};
use crate::board::{Board, Move, Tile};
use crate::runtime::Stop;
use crate::space::{Dedup, Symmetry};

/// Searches from `start`, and passes each call to `recorder`. Fails if a limit is reached.
pub(super) fn search(
    start: &Board,
    settings: &Tracer,
    recorder: &mut Recorder,
) -> Result<(), Stop> {
    let table = AHashMap::new();
    DepthFirstSearch { settings, recorder, table, best: Tile::EMPTY }.visit(start, 0, None, None)
}

struct DepthFirstSearch<'s> {
    settings: &'s Tracer,
    recorder: &'s mut Recorder,
    /// The transposition table. It maps each state that has been searched to the call that did so.
    table: AHashMap<StateKey, EarlierCall>,
    /// The largest tile on any board that has been visited so far.
    best: Tile,
}

/// What identifies a state in the transposition table.
#[derive(PartialEq, Eq, Hash)]
struct StateKey {
    /// The board. If symmetry is used, this is the board's canonical form.
    board: Board,
    /// The depth, or `None` if a board has one entry for all depths.
    depth: Option<u32>,
}

struct EarlierCall {
    id: usize,
    depth: u32,
}

impl DepthFirstSearch<'_> {
    /// Makes one call on `board`, which the call `parent` reached by sliding in `direction`.
    fn visit(
        &mut self,
        board: &Board,
        depth: u32,
        parent: Option<usize>,
        direction: Option<Move>,
    ) -> Result<(), Stop> {
        let id = self.recorder.begin_call(depth, self.table.len())?;
        self.best = self.best.max(board.max_tile());

        let moves_left = self.settings.moves - depth;
        let outcome = if let Some(same_as) = self.look_up_or_store(board, depth, id) {
            CallOutcome::Hit { same_as }
        } else if moves_left == 0 {
            CallOutcome::Leaf
        } else if let Some(bound) = self.bound(board, moves_left)
            && bound <= self.best
        {
            CallOutcome::Cut { bound }
        } else {
            CallOutcome::Expanded
        };
        let best = self.best;
        let call =
            Call { depth, parent, direction, board: board.clone(), best, outcome, on_path: false };
        self.recorder.record(call);

        if outcome == CallOutcome::Expanded {
            for direction in Move::ALL {
                let child = board.slide(direction);
                // A move that changes nothing only wastes a move, so it can be skipped.
                if child != *board || self.settings.idle {
                    self.visit(&child, depth + 1, Some(id), Some(direction))?;
                }
            }
        }
        Ok(())
    }

    /// Returns the id of an earlier call that makes the call `id` unnecessary. If there is no such
    /// call, stores the call `id` in the transposition table and returns `None`.
    fn look_up_or_store(&mut self, board: &Board, depth: u32, id: usize) -> Option<usize> {
        let key_depth = match self.settings.dedup {
            Dedup::None => return None,
            Dedup::Depth => Some(depth),
            Dedup::Global => None,
        };
        // A board and its rotations and reflections can reach the same tiles, so they share an entry.
        let key_board = match self.settings.symmetry {
            Symmetry::Full => board.canonical(),
            Symmetry::None => board.clone(),
        };
        let key = StateKey { board: key_board, depth: key_depth };

        // An earlier call covers this call only if it had at least as many moves left. If the earlier
        // call was deeper, it may have run out of moves too soon, so the board is searched again.
        if let Some(earlier) = self.table.get(&key)
            && earlier.depth <= depth
        {
            return Some(earlier.id);
        }
        self.table.insert(key, EarlierCall { id, depth });
        None
    }

    /// Returns a tile that `board` cannot exceed in `moves_left` moves, or `None` if pruning is off.
    fn bound(&self, board: &Board, moves_left: u32) -> Option<Tile> {
        match self.settings.prune {
            Prune::None => None,
            Prune::Doubling => Some(doubling_bound(board, moves_left)),
            Prune::Mass => Some(board.mass_bound(moves_left)),
        }
    }
}

/// Returns the board's largest tile, doubled once for each move that is left. No larger tile is
/// possible, because a tile takes part in at most one merge in each move.
fn doubling_bound(board: &Board, moves_left: u32) -> Tile {
    let mut bound = board.max_tile();
    for _ in 0..moves_left {
        if !bound.is_empty() && bound <= Tile::MAX {
            bound = bound.doubled();
        }
    }
    bound
}
