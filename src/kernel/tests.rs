//! One suite that holds every back end against the plain rules.

use super::*;
use crate::board::Transform;
use crate::generate::Generator;

/// Runs `test` on every back end, with boards of every shape and of varied fullness.
fn for_every_kernel(symmetric: bool, mut test: impl FnMut(&dyn Kernel, &Board, &[u8])) {
    let mut random = Generator::new(1);
    let sides = 1..=Board::MAX_SIDE;
    let rectangles = sides.clone().flat_map(|rows| sides.clone().map(move |cols| (rows, cols)));
    let squares = sides.clone().cycle().take(1000).map(|side| (side, side));
    for (rows, cols) in rectangles.chain(squares) {
        let percent = [2, 10, 50, 90, 100][random.below(5)];
        let exponents = [0..=0, 0..=2, 1..=10, 38..=40][random.below(4)].clone();
        let board = Board::from_tiles(cols, random.scatter(rows * cols, percent, exponents));
        for backend in [Backend::Auto, Backend::Portable] {
            let kernel = select(backend, &board, symmetric);
            test(&*kernel, &board, &grid_of(&*kernel, &board));
        }
    }
}

fn grid_of(kernel: &dyn Kernel, board: &Board) -> Vec<u8> {
    let mut grid = vec![0; kernel.shape().bytes];
    kernel.shape().write(board, &mut grid);
    grid
}

fn key_of(kernel: &dyn Kernel, board: &Board) -> Vec<u8> {
    kernel.key(&grid_of(kernel, board)).0[..kernel.key_len()].to_vec()
}

#[test]
fn slides_match_the_definition() {
    for_every_kernel(false, |kernel, board, grid| {
        for direction in Move::ALL {
            let mut out = vec![0xaa; grid.len()];
            kernel.slide(grid, direction, &mut out);
            assert_eq!(out, grid_of(kernel, &board.slide(direction)), "{direction} on {board:?}");
        }
    });
}

#[test]
fn every_pattern_of_gaps_closes() {
    const HEIGHT: usize = 17;
    for first in (0..1 << HEIGHT).step_by(32) {
        let board = Board::from_fn(HEIGHT, 32, |(row, col)| match (first + col) >> row & 1 {
            0 => Tile::EMPTY,
            _ => Tile::power(row as u8),
        });
        for backend in [Backend::Auto, Backend::Portable] {
            let kernel = select(backend, &board, false);
            let mut out = vec![0; kernel.shape().bytes];
            kernel.slide(&grid_of(&*kernel, &board), Move::Up, &mut out);
            assert_eq!(kernel.shape().read(&out), board.slide(Move::Up));
        }
    }
}

#[test]
fn expanding_describes_all_four_moves() {
    for symmetric in [false, true] {
        for_every_kernel(symmetric, |kernel, board, grid| {
            let (mut out, mut children) = (vec![0xaa; 4 * grid.len()], [Child::UNSET; 4]);
            kernel.expand(grid, &mut out, &mut children);
            for ((direction, child), out) in
                Move::ALL.into_iter().zip(children).zip(out.chunks(grid.len()))
            {
                let after = board.slide(direction);
                assert_eq!(child.changed, after != *board);
                if child.changed {
                    assert_eq!(out, grid_of(kernel, &after));
                    assert_eq!(child.max_tile, after.max_tile());
                    assert_eq!(child.key.0[..kernel.key_len()], key_of(kernel, &after));
                }
            }
        });
    }
}

#[test]
fn images_are_one_state_only_under_symmetry() {
    for symmetric in [false, true] {
        for_every_kernel(symmetric, |kernel, board, grid| {
            let images = Transform::ALL.map(|transform| board.transformed(transform));
            let children = Move::ALL.map(|direction| board.slide(direction));
            for other in images.iter().chain(&children).filter(|other| other.cols() == board.cols())
            {
                let same = if symmetric { images.contains(other) } else { other == board };
                assert_eq!(kernel.same_state(grid, &grid_of(kernel, other)), same);
                assert_eq!(key_of(kernel, board) == key_of(kernel, other), same, "{board:?}");
            }
        });
    }
}

#[test]
fn surveys_match_the_mass_bound_after_the_move() {
    let count = |board: &Board| board.tiles().iter().filter(|tile| !tile.is_empty()).count();
    let mut random = Generator::new(2);
    for_every_kernel(false, |kernel, board, grid| {
        let target = Tile::from_rank(board.max_tile().rank() + 1 + random.below(6) as u8);
        let more = random.below(SURVEY_REACH as usize + 1) as u32;
        let mut transpose = vec![0xaa; grid.len()];
        let outlooks = kernel.survey(grid, &mut transpose, target, more);
        for direction in Move::ALL {
            let after = board.slide(direction);
            let merges = count(&after) < count(board);
            let expected = Outlook { merges, promising: after.ceiling(more) >= target };
            assert_eq!(outlooks[usize::from(!direction.is_vertical())], expected, "{board:?}");

            let (before, height, image) = if direction.is_vertical() {
                (grid, board.rows(), after.clone())
            } else {
                (&transpose[..], board.cols(), after.transformed(Transform::Transpose))
            };
            let mut out = vec![0xaa; grid.len()];
            let changed = kernel.slide_columns(before, height, direction.is_toward_end(), &mut out);
            assert_eq!((changed, out), (after != *board, grid_of(kernel, &image)));
        }
    });
}
