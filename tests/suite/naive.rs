//! The rules of the puzzle, written in the most obvious way and without the library's code. The
//! tests compare the library with these functions. This file also makes the tests' random boards.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use slidegraph::{Board, Move};

/// A board as rows of tile values, with 0 for an empty cell.
pub type Grid = Vec<Vec<u64>>;

pub fn grid(board: &Board) -> Grid {
    board.iter_rows().map(|row| row.iter().map(|tile| tile.value()).collect()).collect()
}

pub fn largest(grid: &Grid) -> u64 {
    *grid.iter().flatten().max().unwrap()
}

/// Returns `grid` rotated by a quarter turn clockwise.
fn turned(grid: &Grid) -> Grid {
    (0..grid[0].len()).map(|col| grid.iter().rev().map(|row| row[col]).collect()).collect()
}

/// Returns the board after one move. The board is rotated until the move points left, each row is
/// slid to the left, and the board is rotated back.
pub fn slide(grid: &Grid, direction: Move) -> Grid {
    let turns = match direction {
        Move::Left => 0,
        Move::Down => 1,
        Move::Right => 2,
        Move::Up => 3,
    };
    let mut grid = grid.clone();
    for _ in 0..turns {
        grid = turned(&grid);
    }
    for row in &mut grid {
        slide_left(row);
    }
    for _ in 0..(4 - turns) % 4 {
        grid = turned(&grid);
    }
    grid
}

fn slide_left(row: &mut [u64]) {
    let nonempty: Vec<u64> = row.iter().copied().filter(|&tile| tile > 0).collect();
    let mut tiles = nonempty.into_iter().peekable();
    for cell in row {
        *cell = tiles.next().unwrap_or(0);
        if let Some(equal_tile) = tiles.next_if_eq(cell) {
            *cell += equal_tile;
        }
    }
}

/// Lists every sequence of up to `moves` moves, with the board at its end. Shorter sequences come
/// first, and sequences of equal length are in the order `U < D < L < R`.
pub fn every_path(start: &Grid, moves: u32) -> Vec<(String, Grid)> {
    let mut paths = vec![(String::new(), start.clone())];
    let mut next = 0;
    while paths[next].0.len() < moves as usize {
        let (path, grid) = &paths[next];
        let children =
            Move::ALL.map(|direction| (format!("{path}{direction}"), slide(grid, direction)));
        paths.extend(children);
        next += 1;
    }
    paths
}

/// Returns the smallest rotation or reflection of `grid` that has the same shape.
pub fn canonical(grid: &Grid) -> Grid {
    let mut smallest = grid.clone();
    for mut candidate in [grid.clone(), grid.iter().rev().cloned().collect()] {
        for _ in 0..4 {
            candidate = turned(&candidate);
            if candidate.len() == grid.len() && candidate < smallest {
                smallest = candidate.clone();
            }
        }
    }
    smallest
}

/// A seeded source of random numbers and boards, so that every run of a test is the same.
pub struct Random(SplitMix64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    /// Returns a board of this size. The share of filled cells and the range of the tiles differ
    /// from one board to the next.
    pub fn board(&mut self, rows: usize, cols: usize) -> Board {
        let percent_filled = self.pick(&[15, 50, 80, 100]);
        let exponents = self.pick(&[0..3, 1..3, 1..5, 1..11, 1..21, 37..41]);
        let mut grid = vec![vec![0; cols]; rows];
        for cell in grid.iter_mut().flatten() {
            if self.below(100) < percent_filled {
                *cell = 1 << (exponents.start + self.below(exponents.len()));
            }
        }
        Board::new(grid).unwrap()
    }

    /// Returns a board with at most `most` rows and `most` columns. Most of the boards are square.
    pub fn board_up_to(&mut self, most: usize) -> Board {
        let rows = 1 + self.below(most);
        let cols = if self.below(3) == 0 { 1 + self.below(most) } else { rows };
        self.board(rows, cols)
    }
}

/// Returns the row `1 1 2 4 8 ...`, which has `rungs + 1` tiles. Each horizontal move merges exactly
/// one pair of its tiles.
pub fn ladder(rungs: u32) -> Vec<u64> {
    [1].into_iter().chain((0..rungs).map(|rung| 1 << rung)).collect()
}

/// Returns the square board that the library's generator makes first from `seed`.
pub fn generated(family: slidegraph::generate::Family, side: usize, seed: u64) -> Board {
    slidegraph::generate::Generator::new(seed).board(family, side).unwrap()
}

/// Lists the back ends that this CPU can run. `Backend::Auto` is left out, because it only selects
/// one of the others.
pub fn backends() -> Vec<slidegraph::Backend> {
    use slidegraph::Backend::*;
    [Portable, Avx2, Avx512].into_iter().filter(|backend| backend.is_available()).collect()
}
