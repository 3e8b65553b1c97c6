//! The real game, solved plainly: one thread, a byte a cell, and hash tables of packed boards.

use ahash::{AHashMap, AHashSet};

/// Each cell is its tile's exponent, or 0.
type Cells = [u8; 16];
/// The exponent of each new tile, and its probability.
const NEW_TILES: [(u8, f64); 2] = [(1, 0.9), (2, 0.1)];

pub struct Game {
    start: Cells,
    len: usize,
    /// By move: the cells of each line, from the wall.
    lines: [Vec<Vec<usize>>; 4],
    /// The orders in which the cells can be read to give the same state.
    images: Vec<Vec<usize>>,
    locked: Vec<usize>,
    /// The exponent to reach; without one, the score counts.
    goal: Option<u8>,
    values: AHashMap<(u64, u32), f64>,
}

impl Game {
    /// A start of no tiles is a new game. Tiles of at least `lock` may not move.
    pub fn new(rows: usize, cols: usize, tiles: &[u64], lock: u64, goal: Option<u64>) -> Self {
        let across: Vec<Vec<_>> =
            (0..rows).map(|row| (row * cols..).take(cols).collect()).collect();
        let down: Vec<Vec<_>> =
            (0..cols).map(|col| (col..).step_by(cols).take(rows).collect()).collect();
        let reversed = |lines: &[Vec<usize>]| {
            lines.iter().map(|line| line.iter().rev().copied().collect()).collect()
        };
        let lines = [reversed(&across), across, reversed(&down), down];
        let locked: Vec<_> = (0..tiles.len()).filter(|&cell| tiles[cell] >= lock).collect();
        let mut images = vec![(0..rows * cols).collect()];
        if locked.is_empty() {
            let readings = lines.iter().filter(|lines| lines.len() == rows);
            images = readings
                .flat_map(|lines| [lines.concat(), lines.iter().rev().flatten().copied().collect()])
                .collect();
        }
        let start = std::array::from_fn(|cell| {
            tiles.get(cell).and_then(|tile| tile.checked_ilog2()).unwrap_or(0) as u8
        });
        let goal = goal.map(|tile| tile.ilog2() as u8);
        Self { start, len: rows * cols, lines, images, locked, goal, values: AHashMap::new() }
    }

    fn key(&self, cells: &Cells) -> u64 {
        let pack = |order: &Vec<usize>| {
            order.iter().fold(0, |key, &cell| key << 4 | u64::from(cells[cell]))
        };
        self.images.iter().map(pack).min().unwrap_or(0)
    }

    /// The afterstate and the score of a move, if it is allowed.
    fn slide(&self, cells: &Cells, direction: usize) -> Option<(Cells, f64)> {
        let mut after = [0; 16];
        let mut score = 0_u32;
        for line in &self.lines[direction] {
            let mut landed = 0;
            let mut waiting = 0;
            for tile in line.iter().map(|&cell| cells[cell]).filter(|&tile| tile != 0) {
                if tile == waiting {
                    after[line[landed - 1]] = tile + 1;
                    waiting = 0;
                    score += 2 << tile;
                } else {
                    after[line[landed]] = tile;
                    waiting = tile;
                    landed += 1;
                }
            }
        }
        let is_allowed =
            after != *cells && self.locked.iter().all(|&cell| after[cell] == cells[cell]);
        is_allowed.then_some((after, score.into()))
    }

    /// Each board that a new tile can give, with that tile's exponent and the board's probability.
    fn outcomes(&self, cells: Cells) -> impl Iterator<Item = (Cells, u8, f64)> + use<> {
        let empty = (0..self.len).filter(move |&cell| cells[cell] == 0);
        let count = empty.clone().count() as f64;
        empty.flat_map(move |cell| {
            NEW_TILES.map(|(tile, probability)| {
                let mut state = cells;
                state[cell] = tile;
                (state, tile, probability / count)
            })
        })
    }

    /// The states of a new game, layer by layer.
    pub fn count(&self) -> usize {
        let mut open = <[AHashSet<u64>; 5]>::default();
        let mut total = 0;
        for (first, one, _) in self.outcomes([0; 16]) {
            for (state, other, _) in self.outcomes(first) {
                open[usize::from(one + other)].insert(self.key(&state));
            }
        }
        while open.iter().any(|layer| !layer.is_empty()) {
            let states = std::mem::take(&mut open[0]);
            let mut afterstates = AHashSet::new();
            total += states.len();
            for key in states {
                let mut cells = [0; 16];
                cells[..self.len]
                    .iter_mut()
                    .zip(0..)
                    .for_each(|(cell, place)| *cell = (key >> (4 * place)) as u8 & 15);
                for (after, _) in (0..4).filter_map(|direction| self.slide(&cells, direction)) {
                    if afterstates.insert(self.key(&after)) {
                        self.outcomes(after).for_each(|(state, tile, _)| {
                            _ = open[usize::from(tile)].insert(self.key(&state))
                        });
                    }
                }
            }
            open.rotate_left(1);
        }
        total
    }

    /// The value of the start, with so many moves or with no end.
    pub fn odds(&mut self, moves: Option<u32>) -> f64 {
        if self.start != [0; 16] {
            return self.best(&self.start.clone(), moves);
        }
        self.outcomes(self.start)
            .map(|(first, _, probability)| probability * self.mean(first, moves))
            .sum()
    }

    fn best(&mut self, state: &Cells, moves: Option<u32>) -> f64 {
        let is_won =
            |goal| (0..self.len).any(|cell| state[cell] >= goal && !self.locked.contains(&cell));
        if self.goal.is_some_and(is_won) {
            return 1.0;
        }
        let mut best = 0.0_f64;
        for direction in (0..4).filter(|_| moves != Some(0)) {
            if let Some((after, score)) = self.slide(state, direction) {
                let gain = if self.goal.is_some() { 0.0 } else { score };
                let is_last = moves == Some(1) && self.goal.is_none();
                best = best.max(
                    gain + if is_last {
                        0.0
                    } else {
                        self.mean(after, moves.map(|moves| moves - 1))
                    },
                );
            }
        }
        best
    }

    fn mean(&mut self, after: Cells, moves: Option<u32>) -> f64 {
        let key = (self.key(&after), moves.unwrap_or(0));
        if let Some(&value) = self.values.get(&key) {
            return value;
        }
        let value = self
            .outcomes(after)
            .map(|(state, _, probability)| probability * self.best(&state, moves))
            .sum();
        self.values.insert(key, value);
        value
    }
}
