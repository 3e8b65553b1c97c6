//! Playing a sequence of moves, and finding out which tiles merged on the way.

use serde::{Deserialize, Serialize};

use super::{Board, MovePath, Position, Tile};

/// A sequence of moves that has been played on a board, together with the board after each move.
///
/// ```
/// use slidegraph::{Board, Replay};
///
/// let replay = Replay::new(Board::new([[2, 2], [4, 0]])?, "LU".parse()?);
/// assert_eq!(replay.max_tile().value(), 8);
/// assert_eq!(replay.sources()[0], [(0, 0), (0, 1), (1, 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredReplay")]
pub struct Replay {
    max_tile: Tile,
    path: MovePath,
    boards: Vec<Board>,
}

impl Replay {
    /// Plays the moves of `path` on the board `start`.
    pub fn new(start: Board, path: MovePath) -> Self {
        let mut boards = vec![start];
        for (step, &direction) in path.iter().enumerate() {
            boards.push(boards[step].slide(direction));
        }
        Self { max_tile: boards[path.len()].max_tile(), path, boards }
    }

    /// Returns the moves that were played.
    pub fn path(&self) -> &MovePath {
        &self.path
    }

    /// Returns the start board, followed by the board after each move.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// Returns the board after the last move.
    pub fn last_board(&self) -> &Board {
        &self.boards[self.path.len()]
    }

    /// Returns the largest tile on the last board.
    pub fn max_tile(&self) -> Tile {
        self.max_tile
    }

    /// Returns, for each board, the positions of the tiles that later merge into the winning tile.
    ///
    /// The winning tile is the largest tile on the last board. If several tiles are equally large,
    /// the first in reading order (row by row) wins. Each list of positions is in reading order
    /// too.
    pub fn sources(&self) -> Vec<Vec<Position>> {
        let mut sources = Vec::new();
        self.trace_back(|is_source| sources.push(self.positions(is_source)));
        sources.reverse();
        sources
    }

    /// Returns the positions of the tiles on the start board that later merge into the winning
    /// tile.
    pub(crate) fn start_sources(&self) -> Vec<Position> {
        self.positions(&self.trace_back(|_| ()))
    }

    /// Follows the winning tile backwards, from the last board to the start.
    ///
    /// For each board, `visit` receives one flag for each cell. A flag is set if that cell's tile
    /// becomes part of the winning tile. The flags of the start board are also returned.
    fn trace_back(&self, mut visit: impl FnMut(&[bool])) -> Vec<bool> {
        let last = self.last_board().tiles();
        let mut is_source = vec![false; last.len()];
        if let Some(winner) = last.iter().position(|&tile| tile == self.max_tile) {
            is_source[winner] = !self.max_tile.is_empty();
        }
        visit(&is_source);
        let mut is_source_after_move = is_source.clone();
        for (board, &direction) in self.boards.iter().zip(self.path.iter()).rev() {
            std::mem::swap(&mut is_source, &mut is_source_after_move);
            is_source.fill(false);
            board.slide_traced(direction, None, |from, to| {
                is_source[from] = is_source_after_move[to]
            });
            visit(&is_source);
        }
        is_source
    }

    /// Converts one flag for each cell into the positions of the cells whose flag is set.
    fn positions(&self, is_chosen: &[bool]) -> Vec<Position> {
        let chosen = (0..is_chosen.len()).filter(|&index| is_chosen[index]);
        chosen.map(|index| self.last_board().position(index)).collect()
    }

    /// Returns, for each board, the positions of the tiles that the previous move made by merging.
    /// The positions are in reading order, and the list for the start board is empty.
    pub fn merges(&self) -> Vec<Vec<Position>> {
        let steps = self.boards.iter().zip(self.path.iter()).map(|(board, &direction)| {
            let mut arrivals = vec![0; board.tiles().len()];
            board.slide_traced(direction, None, |_, to| arrivals[to] += 1);
            (0..arrivals.len())
                .filter(|&to| arrivals[to] == 2)
                .map(|to| board.position(to))
                .collect()
        });
        std::iter::once(Vec::new()).chain(steps).collect()
    }
}

/// A replay as it is read from JSON, before its boards have been checked against its path.
#[derive(Deserialize)]
struct StoredReplay {
    path: MovePath,
    boards: Vec<Board>,
}

impl TryFrom<StoredReplay> for Replay {
    type Error = &'static str;

    fn try_from(StoredReplay { path, boards }: StoredReplay) -> Result<Self, Self::Error> {
        if let Some(start) = boards.first() {
            let replay = Self::new(start.clone(), path);
            if replay.boards == boards {
                return Ok(replay);
            }
        }
        Err("the boards do not follow from the path")
    }
}
