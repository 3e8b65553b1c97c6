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
        let mut sources = Vec::new();
        self.trace_back(|is_source| sources.push(self.positions(is_source)));
        sources.reverse();
        sources
    }

    /// The first of the [`sources`](Self::sources).
    pub(crate) fn start_sources(&self) -> Vec<Position> {
        self.positions(&self.trace_back(|_| ()))
    }

    /// Which cells of the start end up inside the winning tile. `visit` is told the same of every
    /// board, from the last.
    fn trace_back(&self, mut visit: impl FnMut(&[bool])) -> Vec<bool> {
        let last = self.last_board().tiles();
        let mut is_source = vec![false; last.len()];
        if let Some(winner) = last.iter().position(|&tile| tile == self.max_tile) {
            is_source[winner] = !self.max_tile.is_empty();
        }
        visit(&is_source);
        let mut later = is_source.clone();
        for (board, &direction) in self.boards.iter().zip(self.path.iter()).rev() {
            std::mem::swap(&mut is_source, &mut later);
            is_source.fill(false);
            board.slide_traced(direction, None, |from, to| is_source[from] = later[to]);
            visit(&is_source);
        }
        is_source
    }

    fn positions(&self, is_chosen: &[bool]) -> Vec<Position> {
        let chosen = (0..is_chosen.len()).filter(|&index| is_chosen[index]);
        chosen.map(|index| self.last_board().position(index)).collect()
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
