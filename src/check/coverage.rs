//! Chooses a few boards that together expose every simulated bug in a list.
//!
//! This is a greedy set cover. It takes the first bug that is not yet exposed and finds several
//! boards for that bug. It then keeps the board that exposes the most other bugs as well.

use std::cmp::Reverse;

use super::bugs::SimulatedBug;
use super::plan::Planner;
use crate::board::{Board, Transform};
use crate::runtime::Work;

/// The simulated bugs that none of the chosen boards exposes yet.
pub(super) struct Coverage {
    unexposed: Vec<SimulatedBug>,
}

impl Coverage {
    pub(super) fn new(bugs: Vec<SimulatedBug>) -> Self {
        Self { unexposed: bugs }
    }

    /// Records that `board` has been chosen, so the bugs that it exposes need no other board.
    pub(super) fn record(&mut self, planner: &Planner, board: &Board) {
        let exposed = planner.bugs_exposed_by(board, &self.unexposed);
        self.unexposed.retain(|bug| !exposed.contains(bug));
    }

    /// Chooses a board for the next unexposed bug, records the board, and returns the bug and the
    /// board. Returns `None` when no bug is left that a board can expose.
    pub(super) fn next_board(&mut self, planner: &mut Planner) -> Option<(SimulatedBug, Board)> {
        while let Some(&bug) = self.unexposed.first() {
            if let Some(board) = self.best_board_for(planner, bug) {
                self.record(planner, &board);
                return Some((bug, board));
            }
            // No board was found that exposes this bug within the move limit. A rotated or reflected
            // version of the bug would fare no better, so drop those versions too.
            self.unexposed.retain(|other| !other.is_symmetric_to(bug));
        }
        None
    }

    /// Finds boards that expose `bug`, and returns the one that exposes the most remaining bugs.
    fn best_board_for(&self, planner: &mut Planner, bug: SimulatedBug) -> Option<Board> {
        /// The number of boards to search for. Each is then compared in all eight orientations.
        const SEARCHES: usize = 4;
        let found =
            planner.map_seeded([bug; SEARCHES].into_iter(), Planner::any_distinguishing_board);
        let mut boards = Vec::new();
        for board in found.iter().flatten() {
            boards.extend(Transform::ALL.map(|transform| board.transformed(transform)));
        }
        let exposed = planner.solver.limits.map(Work::WORTH_STARTING, boards.iter(), |board| {
            planner.bugs_exposed_by(board, &self.unexposed)
        });
        let choices = boards.into_iter().zip(exposed).filter(|(_, bugs)| bugs.contains(&bug));
        choices.min_by_key(|(_, bugs)| Reverse(bugs.len())).map(|(board, _)| board)
    }
}
