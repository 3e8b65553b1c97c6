//! A hill climb over boards: it changes a board a little at a time, and keeps each change that does
//! not lower the board's score. The caller decides what the score is.

use super::generator::{Family, Generator, JUDGE_EXPONENTS, check_size};
use crate::board::{Board, BoardError, Tile};

/// The number of boards that are tried in one step of a climb.
pub(super) const BOARDS_PER_STEP: usize = 16;
/// A climb starts again from new random boards after this many steps in a row without a gain.
const PATIENCE: usize = 150;

/// A board with its score. A higher score is better.
#[derive(Clone)]
pub(super) struct ScoredBoard {
    pub(super) score: u64,
    pub(super) board: Board,
}

/// The state of a hill climb. For each step, the caller takes [`candidates`](Self::candidates),
/// scores them, and passes them to [`accept`](Self::accept).
pub(super) struct Climb<'a> {
    random: &'a mut Generator,
    /// The kind of random board from which the climb starts.
    family: Family,
    rows: usize,
    cols: usize,
    /// Whether half of the changes write a cascade of tiles (see [`add_cascade`]).
    pub(super) adds_cascades: bool,
    /// The board that the next step changes. `None` means that the next step tries new random boards.
    current: Option<ScoredBoard>,
    /// The number of steps since the score of `current` last rose.
    steps_without_gain: usize,
    /// The board with the highest score so far, over all restarts.
    pub(super) best: Option<ScoredBoard>,
}

impl<'a> Climb<'a> {
    /// Prepares a climb among boards of this size. Fails if no board has this size.
    pub(super) fn new(
        random: &'a mut Generator,
        family: Family,
        rows: usize,
        cols: usize,
    ) -> Result<Self, BoardError> {
        check_size(rows, cols)?;
        Ok(Self {
            random,
            family,
            rows,
            cols,
            adds_cascades: false,
            current: None,
            steps_without_gain: 0,
            best: None,
        })
    }

    /// Returns the boards to try in the next step.
    pub(super) fn candidates(&mut self) -> Vec<Board> {
        let candidate = |_| match self.current.as_ref() {
            Some(current) if self.adds_cascades && self.random.below(2) == 0 => {
                add_cascade(&current.board, self.random)
            }
            Some(current) => change(&current.board, self.random),
            None => self.random.draw(self.family, self.rows, self.cols),
        };
        (0..BOARDS_PER_STEP).map(candidate).collect()
    }

    /// Ends a step by moving to the best of the `candidates`, unless they all score lower than the
    /// current board. Moving to a board with an equal score lets the climb cross a plateau.
    pub(super) fn accept(&mut self, candidates: Vec<ScoredBoard>) {
        let score_before = score_of(&self.current);
        self.current =
            self.current.take().into_iter().chain(candidates).max_by_key(|each| each.score);
        if score_of(&self.current) > score_of(&self.best) {
            self.best = self.current.clone();
        }
        if score_of(&self.current) > score_before {
            self.steps_without_gain = 0;
        } else {
            self.steps_without_gain += 1;
        }
        if self.steps_without_gain > PATIENCE {
            self.current = None;
        }
    }

    /// Returns the highest score so far, or 0 if no board has been scored.
    pub(super) fn best_score(&self) -> u64 {
        score_of(&self.best).unwrap_or(0)
    }
}

fn score_of(board: &Option<ScoredBoard>) -> Option<u64> {
    board.as_ref().map(|board| board.score)
}

/// Returns `board` with one or two random edits. An edit swaps two cells, empties a cell, or puts a
/// random tile in a cell. If the edits would leave no tile, the board is returned unchanged.
fn change(board: &Board, random: &mut Generator) -> Board {
    let mut tiles = board.tiles().to_vec();
    let edits = 1 + random.below(2);
    for _ in 0..edits {
        let cell = random.below(tiles.len());
        let other_cell = random.below(tiles.len());
        match random.below(8) {
            0..=3 => tiles.swap(cell, other_cell),
            4 => tiles[cell] = Tile::EMPTY,
            _ => tiles[cell] = random.tile(JUDGE_EXPONENTS),
        }
    }
    let changed = Board::from_tiles(board.cols(), tiles);
    if changed.sum() > 0 { changed } else { board.clone() }
}

/// Returns `board` with a cascade written along a random row or column. A *cascade* is a run of tiles
/// such as 2 2 4 8 16. It merges once in each of several moves in one direction, so each of those moves
/// gives a new board. Edits of single cells almost never build such a run.
fn add_cascade(board: &Board, random: &mut Generator) -> Board {
    let mut tiles = board.tiles().to_vec();
    let first_cell = random.below(tiles.len());
    let step = if random.below(2) == 0 { 1 } else { board.cols() };
    // A cascade has 2 to 8 tiles and starts with at most 16, so its last tile is at most 1024.
    let length = 2 + random.below(7);
    let mut tile = random.tile(1..=4);
    for (index, cell) in tiles[first_cell..].iter_mut().step_by(step).take(length).enumerate() {
        if index >= 2 {
            tile = tile.doubled();
        }
        *cell = tile;
    }
    Board::from_tiles(board.cols(), tiles)
}
