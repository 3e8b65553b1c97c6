//! Searches that try the wrong sequences of moves, or that score the boards wrongly.
//!
//! Several functions take an `upper_bound`, which the caller knows that the result cannot exceed.
//! The search stops as soon as it reaches that bound.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use ahash::RandomState;

use crate::board::{Board, Move, Tile};

/// The order in which a program tries the four directions.
pub(in crate::check) type MoveOrder = [Move; 4];

/// Returns all 24 orders of the four directions.
pub(super) fn all_move_orders() -> impl Iterator<Item = MoveOrder> {
    // Each number below 256 encodes a sequence of four moves, with two bits for each move.
    let sequences = (0..256).map(|code| [6, 4, 2, 0].map(|shift| Move::ALL[code >> shift & 3]));
    sequences.filter(|order| Move::ALL.iter().all(|direction| order.contains(direction)))
}

/// Returns the hasher for the tables of the simulated searches. Its fixed seed makes it cheap to
/// create.
pub(super) fn hasher() -> RandomState {
    RandomState::with_seeds(0, 0, 0, 0)
}

/// Returns the highest `score` of any state within `moves` moves of `start`. `step` makes one
/// move, or returns `None` if the simulated program does not try that move.
///
/// The search is breadth-first and expands each state once. Skipping a repeated state is sound,
/// because the state cannot have more moves left than it had the first time.
///
/// The search stops early when it reaches `upper_bound`, so no score may exceed that bound.
pub(super) fn breadth_first<State: Clone + Eq + Hash>(
    start: State,
    moves: u32,
    step: impl Fn(&State, Move) -> Option<State>,
    score: impl Fn(&State) -> Tile,
    upper_bound: Tile,
) -> Tile {
    let mut best = score(&start);
    let mut layer = vec![start];
    let mut visited = HashSet::with_hasher(hasher());
    for depth in 1..=moves {
        for state in std::mem::take(&mut layer) {
            if best >= upper_bound {
                return best;
            }
            for child in Move::ALL.into_iter().filter_map(|direction| step(&state, direction)) {
                best = best.max(score(&child));
                if depth < moves && visited.insert(child.clone()) {
                    layer.push(child);
                }
            }
        }
    }
    best
}

/// Returns the highest `score` of any board within `moves` correct moves of `start`.
pub(super) fn best_score(
    start: &Board,
    moves: u32,
    score: impl Fn(&Board) -> Tile,
    upper_bound: Tile,
) -> Tile {
    let step = |board: &Board, direction| Some(board.slide(direction));
    breadth_first(start.clone(), moves, step, score, upper_bound)
}

/// Returns the highest `score` of any board after exactly `moves` correct moves from `start`.
pub(super) fn best_final_score(
    start: &Board,
    moves: u32,
    score: impl Fn(&Board) -> Tile,
    upper_bound: Tile,
) -> Tile {
    // A state is a board and its depth.
    let step = |(board, depth): &(Board, u32), direction| Some((board.slide(direction), depth + 1));
    let final_score =
        |(board, depth): &(Board, u32)| if *depth == moves { score(board) } else { Tile::EMPTY };
    breadth_first((start.clone(), 0), moves, step, final_score, upper_bound)
}

/// Returns the largest tile within `moves` moves that use none of the `forbidden` directions.
pub(in crate::check) fn max_tile_without(
    start: &Board,
    moves: u32,
    forbidden: &[Move],
    upper_bound: Tile,
) -> Tile {
    let step = |board: &Board, direction| {
        if forbidden.contains(&direction) { None } else { Some(board.slide(direction)) }
    };
    breadth_first(start.clone(), moves, step, Board::max_tile, upper_bound)
}

/// Returns the largest tile within `moves` moves if no move may be made twice in a row.
pub(super) fn without_repeats(start: &Board, moves: u32, upper_bound: Tile) -> Tile {
    // A state is a board and the move that led to it.
    let step = |(board, last_move): &(Board, Option<Move>), direction| {
        let is_repeat = *last_move == Some(direction);
        if is_repeat { None } else { Some((board.slide(direction), Some(direction))) }
    };
    breadth_first((start.clone(), None), moves, step, |(board, _)| board.max_tile(), upper_bound)
}

/// Returns the largest tile within `moves` moves if every move must merge at least one pair.
pub(super) fn with_merges_only(start: &Board, moves: u32, upper_bound: Tile) -> Tile {
    let step = |board: &Board, direction| {
        let child = board.slide(direction);
        if empty_cells(&child) > empty_cells(board) { Some(child) } else { None }
    };
    breadth_first(start.clone(), moves, step, Board::max_tile, upper_bound)
}

/// Returns the number of empty cells on `board`. Each merge adds one empty cell.
pub(in crate::check) fn empty_cells(board: &Board) -> usize {
    board.tiles().iter().filter(|tile| tile.is_empty()).count()
}

/// What a greedy solution tries to maximise with each move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum GreedyGoal {
    LargestTile,
    MostMerges,
    HighestScore,
}

impl GreedyGoal {
    pub(super) const ALL: [Self; 3] = [Self::LargestTile, Self::MostMerges, Self::HighestScore];

    fn rate(self, board: &Board) -> u64 {
        match self {
            Self::LargestTile => board.max_tile().value(),
            Self::MostMerges => empty_cells(board) as u64,
            Self::HighestScore => board.points(),
        }
    }
}

/// Makes the move that is best for `goal` each time, and returns the largest tile at the end. A
/// tie goes to the move that comes first in `order`. If `must_change` is set, a move that leaves
/// the board unchanged is never chosen.
pub(super) fn greedy(
    start: &Board,
    moves: u32,
    order: MoveOrder,
    goal: GreedyGoal,
    must_change: bool,
) -> Tile {
    let mut board = start.clone();
    for _ in 0..moves {
        // `max_by_key` returns the last of several equal items, so the order is reversed.
        let children = order.into_iter().rev().map(|direction| board.slide(direction));
        let allowed = children.filter(|child| !must_change || *child != board);
        board = allowed.max_by_key(|child| goal.rate(child)).unwrap_or(board);
    }
    board.max_tile()
}

/// Returns the answer of a depth-first search that changes one shared board and does not undo its
/// moves. If `shared_backup` is set, the search does save and restore the board, but every call
/// uses the same backup array.
pub(super) fn without_restoring(
    start: &Board,
    moves: u32,
    order: MoveOrder,
    shared_backup: bool,
) -> Tile {
    let mut search =
        SharedBoardSearch { order, shared_backup, memo: HashMap::with_hasher(hasher()) };
    let (_, largest) = search.visit(start.clone(), moves);
    largest
}

/// The state of the depth-first search that [`without_restoring`] simulates.
struct SharedBoardSearch {
    order: MoveOrder,
    shared_backup: bool,
    /// The result of [`Self::visit`] for each board and number of moves left.
    memo: HashMap<(Board, u32), (Board, Tile), RandomState>,
}

impl SharedBoardSearch {
    /// Simulates one recursive call. Returns the shared board as the call leaves it, and the
    /// largest tile that the call sees.
    fn visit(&mut self, board: Board, moves_left: u32) -> (Board, Tile) {
        let mut shared = board.clone();
        let mut best = board.max_tile();
        if moves_left == 0 {
            return (shared, best);
        }
        let arguments = (board, moves_left);
        if let Some(result) = self.memo.get(&arguments) {
            return result.clone();
        }
        // With `shared_backup`, all recursive calls share one backup of the board, and deeper calls
        // overwrite it. When only one move is left, no deeper call does so, and the board is restored
        // correctly.
        let restores_correctly = self.shared_backup && moves_left == 1;
        for direction in self.order {
            let (left_behind, largest) = self.visit(shared.slide(direction), moves_left - 1);
            best = best.max(largest);
            if !restores_correctly {
                shared = left_behind;
            }
        }
        self.memo.insert(arguments, (shared.clone(), best));
        (shared, best)
    }
}
