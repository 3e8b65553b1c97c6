//! Depth-first searches that skip branches which could hold the answer.
//!
//! These bugs are used only to choose boards. The report never names them, because real programs
//! combine such shortcuts in too many ways for a simulation to predict their answers.

use std::collections::HashSet;

use ahash::RandomState;

use super::searches::{MoveOrder, hasher};
use crate::board::{Board, Tile};

/// An unsound way to make a depth-first search faster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum Shortcut {
    /// The search skips a board that it has seen before, even if more moves are left this time. If
    /// `stores_leaves` is set, boards that have no moves left also enter the visited set.
    VisitedSetIgnoresDepth { stores_leaves: bool },
    /// The search prunes a board if its largest tile, doubled once for each move left, would not beat
    /// the best answer. The bug is that the search counts one doubling too few.
    BoundOffByOne,
    /// The search prunes a board if an earlier board at the same depth had a larger tile.
    BestTileAtEachDepth,
}

impl Shortcut {
    pub(super) const ALL: [Self; 4] = [
        Self::VisitedSetIgnoresDepth { stores_leaves: false },
        Self::VisitedSetIgnoresDepth { stores_leaves: true },
        Self::BoundOffByOne,
        Self::BestTileAtEachDepth,
    ];

    /// Returns the answer of a search that takes this shortcut and tries the moves in `order`.
    pub(super) fn answer(self, start: &Board, moves: u32, order: MoveOrder) -> Tile {
        let mut search = ShortcutSearch {
            shortcut: self,
            order,
            best: Tile::EMPTY,
            best_by_moves_left: vec![Tile::EMPTY; moves as usize + 1],
            visited: HashSet::with_hasher(hasher()),
        };
        search.visit(start, moves);
        search.best
    }
}

/// The state of a depth-first search that takes one unsound shortcut.
struct ShortcutSearch {
    shortcut: Shortcut,
    order: MoveOrder,
    /// The largest tile that the search has recorded so far.
    best: Tile,
    /// The largest tile seen so far at each depth, indexed by the number of moves left.
    best_by_moves_left: Vec<Tile>,
    /// The boards visited so far, each with its number of moves left. The visited set that ignores
    /// the depth stores 0 in place of that number.
    visited: HashSet<(Board, u32), RandomState>,
}

impl ShortcutSearch {
    fn visit(&mut self, board: &Board, moves_left: u32) {
        // A program with `BoundOffByOne` updates its answer only when no moves are left. To get that
        // far on every path, the program also makes the moves that change nothing. A version that
        // updated its answer at every board would be the same as a program that makes one move too few.
        let scores_leaves_only = self.shortcut == Shortcut::BoundOffByOne;
        if moves_left == 0 || !scores_leaves_only {
            self.best = self.best.max(board.max_tile());
        }
        if self.skips(board, moves_left) || moves_left == 0 {
            return;
        }
        for direction in self.order {
            let child = board.slide(direction);
            if child != *board || scores_leaves_only {
                self.visit(&child, moves_left - 1);
            }
        }
    }

    /// Records the visit to `board`, and returns whether the search skips the board's children.
    fn skips(&mut self, board: &Board, moves_left: u32) -> bool {
        let largest = board.max_tile();
        let is_pruned = match self.shortcut {
            Shortcut::VisitedSetIgnoresDepth { stores_leaves } => {
                let is_stored = stores_leaves || moves_left > 0;
                return is_stored && !self.visited.insert((board.clone(), 0));
            }
            Shortcut::BoundOffByOne => {
                largest.value() << moves_left.saturating_sub(1) <= self.best.value()
            }
            Shortcut::BestTileAtEachDepth => {
                let best_here = &mut self.best_by_moves_left[moves_left as usize];
                *best_here = largest.max(*best_here);
                largest < *best_here
            }
        };
        // The simulation also skips a call that has the same board and the same moves left as an
        // earlier call. This is not part of the bug, and only saves time. The pruning gets stricter as
        // the search goes on, so the repeated call could not reach any new board.
        is_pruned || moves_left == 0 || !self.visited.insert((board.clone(), moves_left))
    }
}
