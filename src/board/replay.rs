use serde::{Deserialize, Serialize};

use super::{Board, MovePath, Position, Tile};

/// Moves played on a board, and every board on the way.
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
    /// Plays `path` from `start`.
    pub fn new(start: Board, path: MovePath) -> Self {
        let mut boards = vec![start];
        for (step, &direction) in path.iter().enumerate() {
            boards.push(boards[step].slide(direction));
        }
        Self { max_tile: boards[path.len()].max_tile(), path, boards }
    }

    /// The moves.
    pub fn path(&self) -> &MovePath {
        &self.path
    }

    /// The start, then the board after each move.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// The board after the last move.
    pub fn last_board(&self) -> &Board {
        &self.boards[self.path.len()]
    }

    /// The largest tile of the last board.
    pub fn max_tile(&self) -> Tile {
        self.max_tile
    }

    /// For each board, the tiles that end up inside the winning tile, which is the first largest
    /// tile of the last board. Positions are in reading order.
    pub fn sources(&self) -> Vec<Vec<Position>> {
        let last = self.last_board();
        let winner =
            last.tiles().iter().position(|&tile| !tile.is_empty() && tile == self.max_tile);
        let mut later: Vec<Position> =
            winner.map(|index| last.position(index)).into_iter().collect();
        let mut sources = vec![later.clone()];
        for (board, &direction) in self.boards.iter().zip(self.path.iter()).rev() {
            let mut earlier = Vec::new();
            board.slide_traced(direction, None, |from, to| {
                if later.binary_search(&board.position(to)).is_ok() {
                    earlier.push(board.position(from));
                }
            });
            earlier.sort_unstable();
            sources.push(earlier.clone());
            later = earlier;
        }
        sources.reverse();
        sources
    }

    /// For each board, the tiles that the move before it made by merging, in reading order.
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

#[derive(Deserialize)]
struct StoredReplay {
    path: MovePath,
    boards: Vec<Board>,
}

impl TryFrom<StoredReplay> for Replay {
    type Error = &'static str;

    fn try_from(StoredReplay { path, boards }: StoredReplay) -> Result<Self, Self::Error> {
        let replay = boards.first().map(|start| Self::new(start.clone(), path));
        replay
            .filter(|replay| replay.boards == boards)
            .ok_or("the boards do not follow from the path")
    }
}
