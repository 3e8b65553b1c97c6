//! The list of simulated bugs, and the answer that each bug gives.

use super::searches::{self, GreedyGoal, MoveOrder};
use super::shortcuts::Shortcut;
use super::slides::SlideBug;
use super::stale_flags::{self, FlagOwner};
use crate::board::{Board, Move, Tile};
use crate::space::Search;

/// The directions in which a program's slide is wrong. Many solutions have separate code for each
/// direction, so a bug often affects only one or two directions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum Directions {
    All,
    /// Up and down if `vertical` is set, or else left and right.
    Axis {
        vertical: bool,
    },
    /// Down and right if `toward_end` is set, or else up and left.
    Side {
        toward_end: bool,
    },
    Only(Move),
}

impl Directions {
    /// Returns every set of directions. The larger sets come first.
    fn all_sets() -> Vec<Self> {
        let mut sets = vec![Self::All];
        for choice in [false, true] {
            sets.extend([Self::Axis { vertical: choice }, Self::Side { toward_end: choice }]);
        }
        sets.extend(Move::ALL.map(Self::Only));
        sets
    }

    pub(super) fn contains(self, direction: Move) -> bool {
        match self {
            Self::All => true,
            Self::Axis { vertical } => direction.is_vertical() == vertical,
            Self::Side { toward_end } => direction.is_toward_end() == toward_end,
            Self::Only(only) => direction == only,
        }
    }
}

/// The part of the board that a loop misses when it stops one index too early.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum LastLine {
    RowAndColumn,
    Row,
    Column,
}

impl LastLine {
    /// Returns `board` with its last row, its last column or both emptied, as `self` says.
    fn cleared_from(self, board: &Board) -> Board {
        let last = board.rows() - 1;
        Board::from_fn(board.rows(), board.cols(), |(row, col)| {
            let is_missed = match self {
                Self::RowAndColumn => row == last || col == last,
                Self::Row => row == last,
                Self::Column => col == last,
            };
            if is_missed { Tile::EMPTY } else { board[(row, col)] }
        })
    }
}

/// One exact way in which a solution can be wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum SimulatedBug {
    /// The function that makes a move has the given bug, but only in the given directions.
    Slide(SlideBug, Directions),
    /// The "already merged" flags are not reset. Each branch of the search has its own flags.
    StaleFlags(FlagOwner),
    /// The result of each move is lost, so the answer is the largest start tile.
    MovesHaveNoEffect,
    /// The search never tries the given direction.
    SkipsDirection(Move),
    /// The loop that looks for the largest tile misses the last row or column. If `only_at_end` is
    /// set, that loop runs only after the last move.
    OverlooksLastLine {
        line: LastLine,
        only_at_end: bool,
    },
    /// The last row or column of the input is not read.
    DropsLastLine(LastLine),
    TooFewMoves,
    TooManyMoves,
    /// The search never makes the same move twice in a row.
    NeverRepeatsMove,
    /// The search skips every move that merges nothing.
    SkipsMovesWithoutMerge,
    /// Only a tile that a merge made can be the answer. If `handles_one_cell` is set, the program
    /// has a special case that is right for the 1x1 board, as many solutions do.
    CountsOnlyMerges {
        handles_one_cell: bool,
    },
    /// The program looks for the largest tile only after a move that changed the board. If
    /// `handles_one_cell` is set, the program has a special case that is right for the 1x1 board.
    CountsOnlyMovedBoards {
        handles_one_cell: bool,
    },
    /// The answer never exceeds 1024.
    CapsAt1024,
    /// The search has the given bug, and tries the four directions in the given order.
    Ordered(OrderedBug, MoveOrder),
}

/// A bug whose answer depends on the order in which the program tries the four directions. The
/// order is the programmer's free choice, so each such bug is simulated in all 24 orders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum OrderedBug {
    /// The search follows only the move that is best for `goal`. If `must_change` is set, the
    /// search ignores moves that leave the board unchanged.
    Greedy { goal: GreedyGoal, must_change: bool },
    /// The search changes one shared board and does not undo its moves. If `shared_backup` is set,
    /// the search restores the board from a single backup, which deeper calls overwrite.
    BoardNotRestored { shared_backup: bool },
    /// One global array of "already merged" flags is never reset. If `must_change` is set, the
    /// search does not continue after a move that leaves the board unchanged.
    GlobalStaleFlags { must_change: bool },
    /// The search skips branches that could hold the answer.
    Shortcut(Shortcut),
}

impl OrderedBug {
    fn all() -> Vec<Self> {
        let mut bugs = Vec::from(Shortcut::ALL.map(Self::Shortcut));
        for choice in [false, true] {
            bugs.push(Self::BoardNotRestored { shared_backup: choice });
            bugs.push(Self::GlobalStaleFlags { must_change: choice });
            bugs.extend(GreedyGoal::ALL.map(|goal| Self::Greedy { goal, must_change: choice }));
        }
        bugs
    }

    fn answer(self, board: &Board, moves: u32, order: MoveOrder) -> Tile {
        match self {
            Self::Greedy { goal, must_change } => {
                searches::greedy(board, moves, order, goal, must_change)
            }
            Self::BoardNotRestored { shared_backup } => {
                searches::without_restoring(board, moves, order, shared_backup)
            }
            Self::GlobalStaleFlags { must_change } => {
                stale_flags::answer_with_global_flags(board, moves, order, must_change)
            }
            Self::Shortcut(shortcut) => shortcut.answer(board, moves, order),
        }
    }
}

impl SimulatedBug {
    /// Returns every simulated bug. The more likely versions of each mistake come first.
    pub(in crate::check) fn all() -> Vec<Self> {
        let mut bugs = Vec::new();
        for directions in Directions::all_sets() {
            bugs.extend(SlideBug::ALL.map(|bug| Self::Slide(bug, directions)));
        }
        bugs.extend(FlagOwner::ALL.map(Self::StaleFlags));
        bugs.extend(Move::ALL.map(Self::SkipsDirection));
        for line in [LastLine::RowAndColumn, LastLine::Row, LastLine::Column] {
            bugs.push(Self::OverlooksLastLine { line, only_at_end: false });
            bugs.push(Self::OverlooksLastLine { line, only_at_end: true });
            bugs.push(Self::DropsLastLine(line));
        }
        for handles_one_cell in [false, true] {
            bugs.push(Self::CountsOnlyMerges { handles_one_cell });
            bugs.push(Self::CountsOnlyMovedBoards { handles_one_cell });
        }
        bugs.extend([
            Self::MovesHaveNoEffect,
            Self::TooFewMoves,
            Self::TooManyMoves,
            Self::NeverRepeatsMove,
            Self::SkipsMovesWithoutMerge,
            Self::CapsAt1024,
        ]);
        for bug in OrderedBug::all() {
            bugs.extend(searches::all_move_orders().map(|order| Self::Ordered(bug, order)));
        }
        bugs
    }

    /// Whether the check must search for a small board on which this bug gives a wrong answer.
    ///
    /// The result is false if the check already has a board that exposes the bug. That board may be an
    /// edge case such as 1x1, a board from `Planner::boards_for_ordered_bugs`, or a rotation of another
    /// bug's board. For example, the board for a bug in moving left, once rotated, exposes the same bug
    /// in moving up.
    pub(in crate::check) fn needs_own_board(self) -> bool {
        match self {
            Self::Slide(bug, Directions::All) => bug.is_in_merging(),
            Self::Slide(bug, Directions::Only(Move::Right)) => {
                matches!(bug, SlideBug::LastLineStays | SlideBug::LastCellStays)
            }
            Self::Slide(_, directions) => directions == Directions::Only(Move::Left),
            Self::SkipsDirection(direction) => direction == Move::Left,
            Self::OverlooksLastLine { line, .. } | Self::DropsLastLine(line) => {
                line == LastLine::Row
            }
            Self::Ordered(OrderedBug::BoardNotRestored { .. }, order) => order == Move::ALL,
            Self::StaleFlags(owner) => owner != FlagOwner::Tile,
            Self::TooFewMoves | Self::TooManyMoves | Self::NeverRepeatsMove => true,
            Self::Ordered(..)
            | Self::MovesHaveNoEffect
            | Self::SkipsMovesWithoutMerge
            | Self::CountsOnlyMerges { .. }
            | Self::CountsOnlyMovedBoards { .. }
            | Self::CapsAt1024 => false,
        }
    }

    /// Whether the two bugs are equal, or are `Ordered` bugs that become equal when the board is
    /// rotated or reflected. For example, reflecting the board in its main diagonal turns the order of
    /// moves U, D, L, R into L, R, U, D.
    pub(in crate::check) fn is_symmetric_to(self, other: Self) -> bool {
        // Write each order of moves as its axes, so that U, D, L, R becomes vertical, vertical,
        // horizontal, horizontal. Two orders are rotations or reflections of each other exactly when
        // the axis changes at the same positions in both.
        let axis_pattern =
            |order: MoveOrder| order.map(|next| next.is_vertical() == order[0].is_vertical());
        match (self, other) {
            (Self::Ordered(bug, order), Self::Ordered(other_bug, other_order)) => {
                bug == other_bug && axis_pattern(order) == axis_pattern(other_order)
            }
            _ => self == other,
        }
    }

    /// Returns what a program with this bug prints for `board` with a limit of `moves` moves.
    /// `expected` is the right answer, and `solver` computes right answers for other boards.
    pub(in crate::check) fn answer(
        self,
        board: &Board,
        moves: u32,
        expected: Tile,
        solver: &Search,
    ) -> Tile {
        let solve = |board: &Board, moves: u32| {
            solver.clone().moves(moves).max_tile(board).unwrap_or_else(|unproven| unproven.at_least)
        };
        match self {
            Self::Slide(bug, directions) => bug.answer(board, moves, directions),
            Self::StaleFlags(owner) => stale_flags::answer(board, moves, owner),
            Self::MovesHaveNoEffect => board.max_tile(),
            Self::SkipsDirection(direction) => {
                searches::max_tile_without(board, moves, &[direction], expected)
            }
            Self::OverlooksLastLine { line, only_at_end } => {
                let largest_seen = |later: &Board| line.cleared_from(later).max_tile();
                if only_at_end {
                    searches::best_final_score(board, moves, largest_seen, expected)
                } else {
                    searches::best_score(board, moves, largest_seen, expected)
                }
            }
            Self::DropsLastLine(line) => solve(&line.cleared_from(board), moves),
            Self::TooFewMoves => solve(board, moves.saturating_sub(1)),
            Self::TooManyMoves => solve(board, moves + 1),
            Self::NeverRepeatsMove => searches::without_repeats(board, moves, expected),
            Self::SkipsMovesWithoutMerge => searches::with_merges_only(board, moves, expected),
            Self::CountsOnlyMerges { handles_one_cell: true }
            | Self::CountsOnlyMovedBoards { handles_one_cell: true }
                if board.rows() == 1 =>
            {
                expected
            }
            // This bug sees only the tiles that merges make. If the right answer is larger than every
            // start tile, a merge made that tile, so the bug does not miss it.
            Self::CountsOnlyMerges { .. } if expected > board.max_tile() => expected,
            Self::CountsOnlyMerges { .. } => {
                let largest_seen = |later: &Board| largest_merged_tile(board, later);
                searches::best_score(board, moves, largest_seen, expected)
            }
            Self::CountsOnlyMovedBoards { .. } if moves == 0 || board.is_stuck() => Tile::EMPTY,
            Self::CountsOnlyMovedBoards { .. } => expected,
            Self::CapsAt1024 => expected.min(Tile::power(10)),
            Self::Ordered(bug, order) => bug.answer(board, moves, order),
        }
    }
}

/// Returns the largest tile that a merge made on the way from `start` to `later`. That tile is the
/// largest value that occurs more often in `later` than in `start`.
fn largest_merged_tile(start: &Board, later: &Board) -> Tile {
    let mut gained = [0_i32; Tile::MAX.rank() as usize + 1];
    for (before, after) in start.tiles().iter().zip(later.tiles()) {
        gained[usize::from(before.rank())] -= 1;
        gained[usize::from(after.rank())] += 1;
    }
    Tile::from_rank(gained.iter().rposition(|&count| count > 0).unwrap_or(0) as u8)
}
