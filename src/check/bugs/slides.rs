//! Wrong ways to slide and merge the tiles of a line. A line is one row or one column.

use super::searches::breadth_first;
use super::simulated_bug::Directions;
use crate::board::{Board, Move, Tile};
use crate::check::mistake::LineExample;

/// A bug in the function that makes one move. The examples show a row that moves left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum SlideBug {
    /// A merged tile merges again with the next tile, so `2 2 4` becomes `8`.
    MergesOnward,
    /// A merged tile merges again with either neighbour, so `4 2 2` also becomes `8`.
    MergesBothWays,
    /// Merging starts at the far end of the line, so `2 2 2` becomes `2 4`.
    FarPairMerges,
    /// Tiles merge only if they touch before the move, so `2 0 2` becomes `2 2`.
    GapBlocksMerge,
    /// Counting from the wall, only tiles 1 and 2 are compared, then tiles 3 and 4, and so on. So
    /// `4 2 2` stays as it is.
    FixedPairs,
    /// Merging stops after the first pair, so `2 2 4 4` becomes `4 4 4`.
    OneMergePerLine,
    /// The last line of the board does not move.
    LastLineStays,
    /// The last line of the board is not copied to the new board.
    LastLineVanishes,
    /// The last cell of each line does not move.
    LastCellStays,
    /// Neither the last row nor the last column moves.
    LastRowAndColumnStay,
}

impl SlideBug {
    pub(super) const ALL: [Self; 10] = [
        Self::MergesOnward,
        Self::MergesBothWays,
        Self::FarPairMerges,
        Self::GapBlocksMerge,
        Self::FixedPairs,
        Self::OneMergePerLine,
        Self::LastLineStays,
        Self::LastLineVanishes,
        Self::LastCellStays,
        Self::LastRowAndColumnStay,
    ];

    /// Whether the bug is in how tiles merge. The other bugs are in the bounds of a loop.
    pub(super) fn is_in_merging(self) -> bool {
        !matches!(
            self,
            Self::LastLineStays
                | Self::LastLineVanishes
                | Self::LastCellStays
                | Self::LastRowAndColumnStay
        )
    }

    /// Returns the answer of a program whose slide has this bug in `directions`.
    pub(super) fn answer(self, start: &Board, moves: u32, directions: Directions) -> Tile {
        let step = |board: &Board, direction| {
            let is_affected = directions.contains(direction);
            Some(if is_affected { self.slide(board, direction) } else { board.slide(direction) })
        };
        // No slide bug raises the sum of the tiles, so no tile can exceed the bound that the sum gives.
        breadth_first(start.clone(), moves, step, Board::max_tile, start.mass_bound(u32::MAX))
    }

    /// Makes one move with this bug.
    fn slide(self, board: &Board, direction: Move) -> Board {
        let last = board.rows() - 1;
        let mut tiles = board.tiles().to_vec();
        let mut line = Vec::with_capacity(board.rows());
        for (line_number, cells) in board.lines(direction).enumerate() {
            let is_last_line = line_number == last;
            let takes_part = |&cell: &usize| {
                let (row, col) = board.position(cell);
                let is_last_cell = if direction.is_vertical() { row == last } else { col == last };
                match self {
                    Self::LastLineStays => !is_last_line,
                    Self::LastCellStays => !is_last_cell,
                    Self::LastRowAndColumnStay => !is_last_line && !is_last_cell,
                    _ => true,
                }
            };
            let cells = cells.filter(takes_part);
            line.clear();
            line.extend(cells.clone().map(|cell| board.tiles()[cell]));
            self.merge(&mut line);
            if self == Self::LastLineVanishes && is_last_line {
                line.clear();
            }
            for (position, cell) in cells.enumerate() {
                tiles[cell] = line.get(position).copied().unwrap_or(Tile::EMPTY);
            }
        }
        Board::from_tiles(board.cols(), tiles)
    }

    /// Merges the tiles of `line` with this bug, and removes the empty cells. The first cell of
    /// `line` is the one at the wall.
    fn merge(self, line: &mut Vec<Tile>) {
        if self != Self::GapBlocksMerge {
            line.retain(|tile| !tile.is_empty());
        }
        if self == Self::FarPairMerges {
            line.reverse();
        }
        let mut index = 0;
        while index + 1 < line.len() {
            if line[index].is_empty() || line[index] != line[index + 1] {
                index += if self == Self::FixedPairs { 2 } else { 1 };
                continue;
            }
            line[index] = line.remove(index + 1).doubled();
            index = match self {
                Self::MergesOnward => index,
                Self::MergesBothWays => index.saturating_sub(1),
                Self::OneMergePerLine => break,
                _ => index + 1,
            };
        }
        if self == Self::FarPairMerges {
            line.reverse();
        }
        line.retain(|tile| !tile.is_empty());
    }

    /// Returns a short line that this bug slides wrongly in `direction`, for the report.
    pub(super) fn example(self, direction: Move) -> LineExample {
        let (two, four) = (Tile::power(1), Tile::power(2));
        let mut before = match self {
            Self::MergesOnward => vec![two, two, four],
            Self::MergesBothWays | Self::FixedPairs => vec![four, two, two],
            Self::GapBlocksMerge => vec![two, Tile::EMPTY, two],
            Self::OneMergePerLine => vec![two, two, four, four],
            _ => vec![two, two, two],
        };
        if direction.is_toward_end() {
            before.reverse();
        }
        // Build a square board in which every row (or column) is the example line. Some bugs affect
        // only the board's last line, so their result is read there. The result of any other bug is
        // read from the first line.
        let side = before.len();
        let board = Board::from_fn(side, side, |(row, col)| {
            before[if direction.is_vertical() { row } else { col }]
        });
        let is_in_last_line = matches!(self, Self::LastLineStays | Self::LastLineVanishes);
        let line = if is_in_last_line { side - 1 } else { 0 };
        let line_of = |board: Board| {
            let cell = |index| if direction.is_vertical() { (index, line) } else { (line, index) };
            (0..side).map(|index| board[cell(index)]).collect()
        };
        LineExample {
            direction,
            before,
            right: line_of(board.slide(direction)),
            wrong: line_of(self.slide(&board, direction)),
        }
    }
}
