//! Wrong ways to slide.

use crate::board::{Board, Move, Tile};
use crate::check::mistake::LineExample;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::check) enum SlideBug {
    /// A merged tile stays open to the next that arrives: 2 2 4 gives 8.
    MergesOnward,
    /// It also merges with the one before it: 4 2 2 gives 8.
    MergesBothWays,
    FarPair,
    GapBlocks,
    /// Tiles pair up from the wall, equal or not: 4 2 2 stays as it is.
    FixedPairs,
    /// The last row, or column, does not move.
    LastLineStays,
    /// It is not copied to the new board.
    LastLineVanishes,
    /// The last cell of each line does not move.
    LastCellStays,
    /// Neither the last row nor the last column moves.
    RimStays,
}

impl SlideBug {
    pub(super) fn slide(self, board: &Board, direction: Move) -> Board {
        let last = board.rows() - 1;
        let mut tiles = board.tiles().to_vec();
        let lines = board.lines(direction);
        let last_line = lines.len() - 1;
        let mut slid = Vec::with_capacity(board.rows());
        for (number, line) in lines.enumerate() {
            let moves = |&index: &usize| {
                let (row, col) = board.position(index);
                let is_last_cell = if direction.is_vertical() { row == last } else { col == last };
                match self {
                    Self::LastLineStays => number != last_line,
                    Self::LastCellStays => !is_last_cell,
                    Self::RimStays => number != last_line && !is_last_cell,
                    _ => true,
                }
            };
            let cells = line.filter(moves);
            slid.clear();
            slid.extend(cells.clone().map(|index| board.tiles()[index]));
            self.merge(&mut slid);
            if self == Self::LastLineVanishes && number == last_line {
                slid.clear();
            }
            let mut slid = slid.iter().copied();
            cells.for_each(|index| tiles[index] = slid.next().unwrap_or_default());
        }
        Board::from_tiles(board.cols(), tiles)
    }

    /// Leaves the tiles that a line has after the move. It starts at the wall.
    fn merge(self, line: &mut Vec<Tile>) {
        if self != Self::GapBlocks {
            line.retain(|tile| !tile.is_empty());
        }
        if self == Self::FarPair {
            line.reverse();
        }
        let mut at = 0;
        while at + 1 < line.len() {
            if line[at].is_empty() || line[at] != line[at + 1] {
                at += if self == Self::FixedPairs { 2 } else { 1 };
                continue;
            }
            line[at] = line.remove(at + 1).doubled();
            at = match self {
                Self::MergesOnward => at,
                Self::MergesBothWays => at.saturating_sub(1),
                _ => at + 1,
            };
        }
        if self == Self::FarPair {
            line.reverse();
        }
        line.retain(|tile| !tile.is_empty());
    }

    /// The simplest line that this flaw slides wrongly.
    pub(super) fn example(self, direction: Move) -> LineExample {
        let mut ranks = match self {
            Self::MergesOnward => [2, 2, 3],
            Self::MergesBothWays | Self::FixedPairs => [3, 2, 2],
            Self::GapBlocks => [2, 0, 2],
            _ => [2, 2, 2],
        };
        if direction.is_toward_end() {
            ranks.reverse();
        }
        let line = if matches!(self, Self::LastLineStays | Self::LastLineVanishes) { 2 } else { 0 };
        let place = |cell| if direction.is_vertical() { (cell, line) } else { (line, cell) };
        let rank_at =
            |position| (0..3).find(|&cell| place(cell) == position).map_or(0, |cell| ranks[cell]);
        let board = Board::from_fn(3, 3, |position| Tile::from_rank(rank_at(position)));
        let line_of = |board: &Board| (0..3).map(|cell| board[place(cell)]).collect();
        let right = board.slide(direction);
        let wrong = self.slide(&board, direction);
        LineExample {
            direction,
            before: line_of(&board),
            right: line_of(&right),
            wrong: line_of(&wrong),
        }
    }
}
