//! A plain solver of the real game. It uses one thread, a byte for each cell, and hash tables of
//! canonical boards. An *afterstate* is a board after a move and before the new tile appears.

use ahash::{AHashMap, AHashSet};

use crate::small_boards::{Cells, SmallBoards, unpack};

/// The exponent of each tile that can appear after a move, and its probability.
const NEW_TILES: [(u8, f64); 2] = [(1, 0.9), (2, 0.1)];
const EMPTY: Cells = [0; 16];

pub struct Game {
    boards: SmallBoards,
    start: Cells,
    /// The cells whose tiles no move may change.
    locked: Vec<usize>,
    /// The exponent of the tile that the player wants to make. If it is `None`, the player wants the
    /// highest score.
    goal: Option<u8>,
    /// The values that are already known, by canonical afterstate and number of moves left.
    values: AHashMap<(u64, u32), f64>,
}

impl Game {
    /// Sets up a game from the position `tiles`, or a new game if `tiles` is empty. A move may not
    /// change a start tile that is at least as large as `lock`.
    pub fn new(rows: usize, cols: usize, tiles: &[u64], lock: u64, goal: Option<u64>) -> Self {
        let locked: Vec<_> = (0..tiles.len()).filter(|&cell| tiles[cell] >= lock).collect();
        let mut start = EMPTY;
        for (cell, tile) in start.iter_mut().zip(tiles) {
            *cell = tile.checked_ilog2().unwrap_or(0) as u8;
        }
        Self {
            boards: SmallBoards::new(rows, cols, locked.is_empty()),
            start,
            locked,
            goal: goal.map(|tile| tile.ilog2() as u8),
            values: AHashMap::new(),
        }
    }

    /// Returns the afterstate of a move and the points that it scores, or `None` if the move is not
    /// allowed.
    fn make_move(&self, cells: &Cells, direction: usize) -> Option<(Cells, f64)> {
        let (after, score) = self.boards.slide(cells, direction);
        let is_allowed =
            after != *cells && self.locked.iter().all(|&cell| after[cell] == cells[cell]);
        is_allowed.then_some((after, score.into()))
    }

    /// Lists each way to add a new tile to `cells`. An item has the new board, the exponent of the new
    /// tile, and the probability of that board.
    fn add_tile(&self, cells: Cells) -> impl Iterator<Item = (Cells, u8, f64)> + use<> {
        let empty = (0..self.boards.len).filter(move |&cell| cells[cell] == 0);
        let count = empty.clone().count() as f64;
        empty.flat_map(move |cell| {
            NEW_TILES.map(|(tile, probability)| {
                let mut state = cells;
                state[cell] = tile;
                (state, tile, probability / count)
            })
        })
    }

    /// Counts the states of a new game, in the order of their sums of tiles.
    pub fn count(&self) -> usize {
        // `layers[i]` holds the states whose tiles add up to the current sum plus 2 * i. A new 2 has the
        // exponent 1, and a new 4 has the exponent 2, so the exponent is also the index of the layer.
        let mut layers = <[AHashSet<u64>; 5]>::default();
        for (one_tile, first, _) in self.add_tile(EMPTY) {
            for (state, second, _) in self.add_tile(one_tile) {
                layers[usize::from(first + second)].insert(self.boards.canonical(&state));
            }
        }
        let mut total = 0;
        while layers.iter().any(|layer| !layer.is_empty()) {
            let states = std::mem::take(&mut layers[0]);
            total += states.len();
            let mut afterstates = AHashSet::new();
            for cells in states.into_iter().map(unpack) {
                for (after, _) in (0..4).filter_map(|direction| self.make_move(&cells, direction)) {
                    if afterstates.insert(self.boards.canonical(&after)) {
                        for (state, tile, _) in self.add_tile(after) {
                            layers[usize::from(tile)].insert(self.boards.canonical(&state));
                        }
                    }
                }
            }
            layers.rotate_left(1);
        }
        total
    }

    /// Returns the value of the start with the best play. If `moves` is `None`, the game is played to
    /// its end.
    pub fn odds(&mut self, moves: Option<u32>) -> f64 {
        if self.start != EMPTY {
            return self.state_value(self.start, moves);
        }
        // A new game begins with two random tiles, and `afterstate_value` adds the second of them.
        self.add_tile(EMPTY)
            .map(|(one_tile, _, probability)| probability * self.afterstate_value(one_tile, moves))
            .sum()
    }

    /// Returns the value of the best move from `state`.
    fn state_value(&mut self, state: Cells, moves: Option<u32>) -> f64 {
        if self.has_goal_tile(&state) {
            return 1.0;
        }
        if moves == Some(0) {
            return 0.0;
        }
        let wants_score = self.goal.is_none();
        let mut best = 0.0_f64;
        for direction in 0..4 {
            let Some((after, score)) = self.make_move(&state, direction) else { continue };
            let mut value = if wants_score { score } else { 0.0 };
            // The tile that appears after the last move cannot change the score.
            if !(wants_score && moves == Some(1)) {
                value += self.afterstate_value(after, moves.map(|moves| moves - 1));
            }
            best = best.max(value);
        }
        best
    }

    /// Returns the mean value of the states that a new tile can make of `after`.
    fn afterstate_value(&mut self, after: Cells, moves: Option<u32>) -> f64 {
        let key = (self.boards.canonical(&after), moves.unwrap_or(0));
        if let Some(&value) = self.values.get(&key) {
            return value;
        }
        let value = self
            .add_tile(after)
            .map(|(state, _, probability)| probability * self.state_value(state, moves))
            .sum();
        self.values.insert(key, value);
        value
    }

    fn has_goal_tile(&self, state: &Cells) -> bool {
        let Some(goal) = self.goal else { return false };
        (0..self.boards.len).any(|cell| state[cell] >= goal && !self.locked.contains(&cell))
    }
}
