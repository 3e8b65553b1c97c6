//! The game and its searches, done the slow and obvious way with none of the library's code, and
//! the random boards to compare on.

use std::collections::BTreeSet;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use slidegraph::{Board, Move};

pub type Grid = Vec<Vec<u64>>;

pub fn grid(board: &Board) -> Grid {
    board.iter_rows().map(|row| row.iter().map(|tile| tile.value()).collect()).collect()
}

pub fn largest(grid: &Grid) -> u64 {
    *grid.iter().flatten().max().unwrap()
}

fn turned(grid: &Grid) -> Grid {
    (0..grid[0].len()).map(|col| grid.iter().rev().map(|row| row[col]).collect()).collect()
}

pub fn slide(grid: &Grid, direction: Move) -> Grid {
    let turns = [3, 1, 0, 2][direction as usize];
    let mut grid = (0..turns).fold(grid.clone(), |grid, _| turned(&grid));
    for row in &mut grid {
        let mut tiles = row.clone().into_iter().filter(|&tile| tile > 0).peekable();
        row.fill_with(|| {
            tiles.next().map_or(0, |tile| tile + tiles.next_if_eq(&tile).unwrap_or(0))
        });
    }
    (turns..4).fold(grid, |grid, _| turned(&grid))
}

/// For each length up to `moves`, where every one of the 4^length paths ends, in order.
pub fn every_path(start: &Grid, moves: u32) -> Vec<(String, Grid)> {
    let mut paths = vec![(String::new(), start.clone())];
    for index in 0..(4_usize.pow(moves) - 1) / 3 {
        let (path, grid) = paths[index].clone();
        paths.extend(
            Move::ALL.map(|direction| (format!("{path}{direction}"), slide(&grid, direction))),
        );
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

/// For each depth: states, new states, transitions, and the largest tile.
pub fn layers(start: &Grid, moves: u32, symmetric: bool, global: bool) -> Vec<[u64; 4]> {
    let state = |grid: Grid| if symmetric { canonical(&grid) } else { grid };
    let mut layer = BTreeSet::from([state(start.clone())]);
    let (mut seen, mut layers) = (layer.clone(), vec![[1, 1, 0, largest(start)]]);
    for _ in 0..moves {
        let children = layer.iter().flat_map(|grid| {
            Move::ALL
                .map(|direction| slide(grid, direction))
                .into_iter()
                .filter(move |child| child != grid)
        });
        let children: Vec<_> = children.map(state).collect();
        layer =
            children.iter().filter(|&child| !(global && seen.contains(child))).cloned().collect();
        let Some(top) = layer.iter().map(largest).max() else { break };
        let new = layer.iter().filter(|&grid| seen.insert(grid.clone())).count();
        layers.push([layer.len() as u64, new as u64, children.len() as u64, top]);
    }
    layers
}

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

    pub fn board(&mut self, rows: usize, cols: usize) -> Board {
        let percent = self.pick(&[15, 50, 80, 100]);
        let (least, span) = self.pick(&[(0, 3), (1, 2), (1, 4), (1, 10), (1, 20), (37, 4)]);
        let mut cell =
            || if self.below(100) < percent { 1 << (least + self.below(span)) } else { 0 };
        Board::new(
            (0..rows).map(|_| (0..cols).map(|_| cell()).collect::<Vec<u64>>()).collect::<Vec<_>>(),
        )
        .unwrap()
    }

    /// A board with sides up to `most`, more often square than not.
    pub fn board_up_to(&mut self, most: usize) -> Board {
        let rows = 1 + self.below(most);
        let cols = if self.below(3) == 0 { 1 + self.below(most) } else { rows };
        self.board(rows, cols)
    }
}

/// The row 1 1 2 4 8 ..., which merges just once a move.
pub fn ladder(rungs: u32) -> Vec<u64> {
    [1].into_iter().chain((0..rungs).map(|rung| 1 << rung)).collect()
}

pub fn generated(family: slidegraph::generate::Family, side: usize, seed: u64) -> Board {
    slidegraph::generate::Generator::new(seed).board(family, side).unwrap()
}

/// Every back end that this CPU can run, each by its own name.
pub fn backends() -> Vec<slidegraph::Backend> {
    use slidegraph::Backend::*;
    [Portable, Avx2, Avx512].into_iter().filter(|backend| backend.is_available()).collect()
}
