//! Wrong ways to search.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ahash::RandomState;

use crate::board::{Board, Move, Tile};

fn map<K, V>() -> HashMap<K, V, RandomState> {
    HashMap::with_hasher(RandomState::with_seeds(0, 0, 0, 0))
}

/// What besides its board decides the worth of a place in a search.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Memory {
    Nothing,
    LastMove,
    Depth,
}

/// The best `value` of a board, given with its depth, over every sequence of `moves` moves that
/// `step` allows, given a board, the move before and the next. No value may exceed `bound`, so
/// reaching it ends the search. A place that recurs has fewer moves left, so it is passed over.
pub(super) fn best_of_every_path(
    start: &Board,
    moves: u32,
    memory: Memory,
    step: impl Fn(&Board, Option<Move>, Move) -> Option<Board>,
    value: impl Fn(&Board, u32) -> Tile,
    bound: Tile,
) -> Tile {
    let mut layer = vec![(start.clone(), None)];
    let mut best = value(start, 0);
    let mut seen = map();
    for depth in 1..=moves {
        if memory == Memory::Depth {
            seen.clear();
        }
        for (board, before) in std::mem::take(&mut layer) {
            if best >= bound {
                return best;
            }
            for direction in Move::ALL {
                let Some(child) = step(&board, before, direction) else { continue };
                best = best.max(value(&child, depth));
                let place = (child, (memory == Memory::LastMove).then_some(direction));
                if depth < moves
                    && let Entry::Vacant(entry) = seen.entry(place)
                {
                    layer.push(entry.key().clone());
                    entry.insert(());
                }
            }
        }
    }
    best
}

/// The largest tile within so many `moves`, none of them `barred`. It is at most `bound`.
pub(in crate::check) fn max_tile_without(
    start: &Board,
    moves: u32,
    barred: &[Move],
    bound: Tile,
) -> Tile {
    let step = |board: &Board, _, direction| {
        (!barred.contains(&direction)).then(|| board.slide(direction))
    };
    best_of_every_path(start, moves, Memory::Nothing, step, |board, _| board.max_tile(), bound)
}

/// What a greedy solution takes for a good move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum Appeal {
    LargestTile,
    MostMerges,
    HighestScore,
}

/// Makes the most appealing move each time, the earliest in `order` among equals.
pub(super) fn greedy(
    start: &Board,
    moves: u32,
    order: [Move; 4],
    appeal: Appeal,
    must_change: bool,
) -> Tile {
    let rate = |board: &Board| match appeal {
        Appeal::LargestTile => board.max_tile().value(),
        Appeal::MostMerges => board.tiles().iter().filter(|tile| tile.is_empty()).count() as u64,
        Appeal::HighestScore => board.points(),
    };
    let mut board = start.clone();
    for _ in 0..moves {
        let children = order.into_iter().rev().map(|direction| board.slide(direction));
        let best = children.filter(|child| !must_change || *child != board).max_by_key(rate);
        board = best.unwrap_or(board);
    }
    board.max_tile()
}

/// A depth-first search on one shared board. With `shared_backup` the board is saved and restored,
/// but in a single array, which deeper calls overwrite.
pub(super) fn unrestored(start: &Board, moves: u32, order: [Move; 4], shared_backup: bool) -> Tile {
    Unrestored { order, shared_backup, known: map() }.call(start.clone(), moves).1
}

struct Unrestored {
    order: [Move; 4],
    shared_backup: bool,
    known: HashMap<(Board, u32), (Board, Tile), RandomState>,
}

impl Unrestored {
    /// The board that a call leaves behind, and the largest tile that it sees.
    fn call(&mut self, board: Board, moves: u32) -> (Board, Tile) {
        let mut shared = board.clone();
        let mut best = board.max_tile();
        let key = (board, moves);
        if moves == 0 {
            return (shared, best);
        }
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        for direction in self.order {
            let (left, seen) = self.call(shared.slide(direction), moves - 1);
            best = best.max(seen);
            // Only the deepest calls find their own backup intact.
            if !(self.shared_backup && moves == 1) {
                shared = left;
            }
        }
        self.known.insert(key, (shared.clone(), best));
        (shared, best)
    }
}
