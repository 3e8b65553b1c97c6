//! One suite that holds every back end against the plain rules.

use std::collections::HashSet;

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

fn merges(board: &Board, direction: Move) -> bool {
    let count = |board: &Board| board.tiles().iter().filter(|tile| !tile.is_empty()).count();
    count(&board.slide(direction)) < count(board)
}

#[test]
fn expanding_describes_both_moves_of_an_axis() {
    for symmetric in [false, true] {
        for_every_kernel(symmetric, |kernel, board, grid| {
            for direction in Move::ALL {
                let (mut out, mut axis) = (vec![0xaa; 2 * grid.len()], Axis::BLANK);
                kernel.expand(grid, direction.is_vertical(), &mut out, &mut axis);
                let (after, side) =
                    (board.slide(direction), usize::from(direction.is_toward_end()));
                assert_eq!(
                    (axis.merges, axis.max_tile),
                    (merges(board, direction), after.max_tile())
                );
                assert_eq!(axis.changes[side], after != *board);
                if axis.changes[side] {
                    assert!(kernel.same_state(&out[side * grid.len()..], &grid_of(kernel, &after)));
                    assert_eq!(axis.keys[side].0[..kernel.key_len()], key_of(kernel, &after));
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
                if same {
                    assert_eq!(key_of(kernel, board), key_of(kernel, other), "{board:?}");
                }
            }
        });
    }
}

#[test]
fn keys_tell_nearly_all_reachable_states_apart() {
    for (side, percent) in [(6, 100), (9, 100), (9, 30), (20, 100), (20, 8), (32, 50)] {
        let start = Board::from_tiles(side, Generator::new(5).scatter(side * side, percent, 1..=6));
        let mut boards = vec![start.clone()];
        for _ in 0..5 {
            boards = boards
                .iter()
                .flat_map(|board| Move::ALL.map(|direction| board.slide(direction)))
                .collect();
        }
        let kernel = select(Backend::Auto, &start, true);
        let least_image = |board: &Board| {
            Transform::ALL.map(|t| board.transformed(t).tiles().to_vec()).into_iter().min()
        };
        let states: HashSet<_> = boards.iter().map(least_image).collect();
        let keys: HashSet<_> = boards.iter().map(|board| key_of(&*kernel, board)).collect();
        assert!(
            keys.len() * 100 >= states.len() * 98,
            "{} keys for {} states",
            keys.len(),
            states.len()
        );
    }
}

#[test]
fn a_survey_never_rules_out_what_the_mass_bound_allows() {
    let (mut random, mut needless, mut ruled_out) = (Generator::new(2), 0, 0);
    for_every_kernel(false, |kernel, board, grid| {
        let target = Tile::from_rank(board.max_tile().rank() + 1 + random.below(6) as u8);
        let more = random.below(SURVEY_REACH as usize + 1) as u32;
        assert_eq!(
            kernel.survey(grid, board.max_tile().max(Tile::power(0)), more) == Prospect::Reached,
            board.sum() > 0
        );
        let Prospect::Open { columns, rows } = kernel.survey(grid, target, more) else {
            panic!("{board:?} has no {target}")
        };
        for (promising, direction) in [(columns, Move::Up), (rows, Move::Left)] {
            let allowed = board.slide(direction).ceiling(more) >= target;
            assert!(promising == allowed || (promising && more > 0), "{board:?}");
            needless += usize::from(promising && !allowed);
            ruled_out += usize::from(!promising);
        }
    });
    assert!(needless * 10 < ruled_out, "{needless} needless against {ruled_out} ruled out");
}

#[test]
fn a_transposed_grid_slides_without_being_turned_back() {
    for_every_kernel(false, |kernel, board, grid| {
        let (mut transpose, mut out) = (vec![0xaa; grid.len()], vec![0xaa; grid.len()]);
        kernel.transpose(grid, &mut transpose);
        for direction in [Move::Left, Move::Right] {
            let after = board.slide(direction);
            let effect =
                kernel.slide_columns(&transpose, board.cols(), direction.is_toward_end(), &mut out);
            assert_eq!(
                effect,
                Effect { changed: after != *board, merged: merges(board, direction) }
            );
            assert_eq!(out, grid_of(kernel, &after.transformed(Transform::Transpose)));
        }
    });
}
