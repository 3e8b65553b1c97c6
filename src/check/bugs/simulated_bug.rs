//! The ways to be wrong, and the answers that they give.

use super::searches::{self, Appeal, Memory};
use super::slides::SlideBug;
use crate::board::{Board, Move, Tile};
use crate::space::Search;

/// Which moves a flawed slide is used for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum Scope {
    All,
    Axis {
        vertical: bool,
    },
    /// Down and right, or up and left.
    Side {
        toward_end: bool,
    },
    Only(Move),
}

impl Scope {
    pub(super) fn covers(self, direction: Move) -> bool {
        match self {
            Self::All => true,
            Self::Axis { vertical } => direction.is_vertical() == vertical,
            Self::Side { toward_end } => direction.is_toward_end() == toward_end,
            Self::Only(only) => direction == only,
        }
    }
}

/// One precise way to be wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum SimulatedBug {
    Slide(SlideBug, Scope),
    Skips(Move),
    /// The last row or column is not looked at for the largest tile, at any depth or at the last.
    Overlooks {
        row: bool,
        col: bool,
        only_at_end: bool,
    },
    /// The last row or column is not read at all.
    Drops {
        row: bool,
        col: bool,
    },
    TooFewMoves,
    TooManyMoves,
    Greedy {
        order: [Move; 4],
        appeal: Appeal,
        must_change: bool,
    },
    NeverRepeats,
    Unrestored {
        order: [Move; 4],
        shared_backup: bool,
    },
    /// Only tiles made by a merge count. Many solutions handle a board of `one_cell` apart.
    CountsOnlyMerges {
        one_cell: bool,
    },
    /// Only boards that a move has changed count.
    CountsOnlyMoved {
        one_cell: bool,
    },
    Capped,
}

const EITHER: [bool; 2] = [false, true];
const RIMS: [(bool, bool); 3] = [(true, true), (true, false), (false, true)];

fn orders() -> impl Iterator<Item = [Move; 4]> {
    let sequences = (0..256).map(|code| [6, 4, 2, 0].map(|shift| Move::ALL[code >> shift & 3]));
    sequences.filter(|order| Move::ALL.iter().all(|direction| order.contains(direction)))
}

impl SimulatedBug {
    /// Every model, the likelier forms of a mistake first.
    pub(in crate::check) fn all() -> Vec<Self> {
        use SlideBug::*;
        let pairs = EITHER.into_iter().flat_map(|either| {
            [Scope::Axis { vertical: either }, Scope::Side { toward_end: either }]
        });
        let scopes = [Scope::All].into_iter().chain(pairs);
        let slide_bugs = [
            MergesOnward,
            MergesBothWays,
            FarPair,
            GapBlocks,
            FixedPairs,
            LastLineStays,
            LastLineVanishes,
            LastCellStays,
            RimStays,
        ];
        let slides = scopes
            .chain(Move::ALL.map(Scope::Only))
            .flat_map(|scope| slide_bugs.map(|slide_bug| Self::Slide(slide_bug, scope)));
        let mut bugs: Vec<_> = slides.chain(Move::ALL.map(Self::Skips)).collect();
        for (row, col) in RIMS {
            bugs.extend(EITHER.map(|only_at_end| Self::Overlooks { row, col, only_at_end }));
            bugs.push(Self::Drops { row, col });
        }
        bugs.extend([Self::TooFewMoves, Self::TooManyMoves, Self::NeverRepeats]);
        for one_cell in EITHER {
            bugs.extend([Self::CountsOnlyMerges { one_cell }, Self::CountsOnlyMoved { one_cell }]);
        }
        bugs.push(Self::Capped);
        for order in orders() {
            for appeal in [Appeal::LargestTile, Appeal::MostMerges, Appeal::HighestScore] {
                bugs.extend(EITHER.map(|must_change| Self::Greedy { order, appeal, must_change }));
            }
            bugs.extend(EITHER.map(|shared_backup| Self::Unrestored { order, shared_backup }));
        }
        bugs
    }

    /// The models to find telling boards for. Turning those boards covers the other directions and
    /// orders, and what tells a flaw in one direction nearly always tells it in all.
    pub(in crate::check) fn representatives() -> impl Iterator<Item = Self> {
        Self::all().into_iter().filter(|bug| match *bug {
            Self::Slide(
                SlideBug::MergesOnward
                | SlideBug::MergesBothWays
                | SlideBug::FarPair
                | SlideBug::GapBlocks
                | SlideBug::FixedPairs,
                Scope::All,
            ) => true,
            Self::Slide(
                SlideBug::LastLineStays | SlideBug::LastCellStays,
                Scope::Only(Move::Right),
            ) => true,
            Self::Slide(_, scope) => scope == Scope::Only(Move::Left),
            Self::Skips(direction) => direction == Move::Left,
            Self::Overlooks { row, col, .. } | Self::Drops { row, col } => row && !col,
            Self::Greedy { order, appeal, must_change } => {
                order == Move::ALL && appeal == Appeal::HighestScore && must_change
            }
            Self::Unrestored { order, .. } => order == Move::ALL,
            Self::CountsOnlyMerges { one_cell } | Self::CountsOnlyMoved { one_cell } => !one_cell,
            _ => true,
        })
    }

    /// What a solution with this mistake prints where `expected` is the true answer. `oracle` gives
    /// that for other boards and numbers of moves.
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
        let largest = |board: &Board, _| board.max_tile();
        let without = |board: &Board, row: bool, col: bool| {
            let last = board.rows() - 1;
            Board::from_fn(board.rows(), board.cols(), |(r, c)| {
                if (row && r == last) || (col && c == last) { Tile::EMPTY } else { board[(r, c)] }
            })
        };
        match self {
            // No flaw adds to the sum of the tiles.
            Self::Slide(..) => self.best(board, moves, board.mass_bound(u32::MAX), largest),
            Self::Skips(direction) => {
                searches::max_tile_without(board, moves, &[direction], expected)
            }
            Self::NeverRepeats => self.best(board, moves, expected, largest),
            Self::Overlooks { row, col, only_at_end } => {
                self.best(board, moves, expected, |board, depth| {
                    if only_at_end && depth < moves {
                        Tile::EMPTY
                    } else {
                        without(board, row, col).max_tile()
                    }
                })
            }
            Self::Drops { row, col } => solve(&without(board, row, col), moves),
            Self::TooFewMoves => solve(board, moves.saturating_sub(1)),
            Self::TooManyMoves => solve(board, moves + 1),
            Self::Greedy { order, appeal, must_change } => {
                searches::greedy(board, moves, order, appeal, must_change)
            }
            Self::Unrestored { order, shared_backup } => {
                searches::unrestored(board, moves, order, shared_backup)
            }
            Self::CountsOnlyMerges { one_cell: true }
            | Self::CountsOnlyMoved { one_cell: true }
                if board.rows() == 1 =>
            {
                expected
            }
            Self::CountsOnlyMerges { .. } if expected > board.max_tile() => expected,
            Self::CountsOnlyMerges { .. } => {
                self.best(board, moves, expected, |later, _| largest_made(board, later))
            }
            Self::CountsOnlyMoved { .. } if moves == 0 || board.is_stuck() => Tile::EMPTY,
            Self::CountsOnlyMoved { .. } => expected,
            Self::Capped => expected.min(Tile::power(10)),
        }
    }

    /// The best `value` of any board, given with its depth, that this model's moves reach. It is
    /// known not to exceed `bound`.
    fn best(
        self,
        start: &Board,
        moves: u32,
        bound: Tile,
        value: impl Fn(&Board, u32) -> Tile,
    ) -> Tile {
        let step = |board: &Board, before, direction| match self {
            Self::Slide(slide_bug, scope) if scope.covers(direction) => {
                Some(slide_bug.slide(board, direction))
            }
            Self::NeverRepeats if before == Some(direction) => None,
            _ => Some(board.slide(direction)),
        };
        let memory = match self {
            Self::NeverRepeats => Memory::LastMove,
            Self::Overlooks { only_at_end: true, .. } => Memory::Depth,
            _ => Memory::Nothing,
        };
        searches::best_of_every_path(start, moves, memory, step, value, bound)
    }
}

/// The largest tile that a merge has made on the way from `start` to `later`: the largest value
/// of which there are now more.
fn largest_made(start: &Board, later: &Board) -> Tile {
    let mut surplus = [0_i32; Tile::MAX.rank() as usize + 1];
    later.tiles().iter().for_each(|tile| surplus[usize::from(tile.rank())] += 1);
    start.tiles().iter().for_each(|tile| surplus[usize::from(tile.rank())] -= 1);
    Tile::from_rank(surplus.iter().rposition(|&count| count > 0).unwrap_or(0) as u8)
}
