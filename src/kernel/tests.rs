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
    kernel.shape().grid_of(board)
}

fn key_of(kernel: &dyn Kernel, board: &Board) -> Vec<u8> {
    kernel.key(&grid_of(kernel, board)).0[..kernel.key_len()].to_vec()
}

/// The grid of `board` as a move along this axis leaves it.
fn lines_of(kernel: &dyn Kernel, board: &Board, vertical: bool) -> Vec<u8> {
    let transform = if vertical { Transform::Identity } else { Transform::Transpose };
    grid_of(kernel, &board.transformed(transform))
}

#[test]
fn slides_match_the_definition() {
    for_every_kernel(false, |kernel, board, _| {
        before_and_after_each_move(kernel, board, |board, grid| {
            assert_eq!(kernel.shape().read(grid), *board);
            for direction in Move::ALL {
                let [mut spare, mut out] = [(); 2].map(|()| vec![0xaa; grid.cells.len()]);
                kernel.slide(grid, direction, &mut spare, &mut out);
                let expected = lines_of(kernel, &board.slide(direction), direction.is_vertical());
                assert_eq!(out, expected, "{direction} on {board:?}");
            }
        });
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
            kernel.slide(Grid::upright(&grid_of(&*kernel, &board)), Move::Up, &mut [], &mut out);
            assert_eq!(kernel.shape().read(Grid::upright(&out)), board.slide(Move::Up));
        }
    }
}

fn tile_count(board: &Board) -> usize {
    board.tiles().iter().filter(|tile| !tile.is_empty()).count()
}

/// Runs `test` on `board` as it is, and on what each move leaves of it.
fn before_and_after_each_move(kernel: &dyn Kernel, board: &Board, test: impl Fn(&Board, Grid)) {
    test(board, Grid::upright(&grid_of(kernel, board)));
    for last in Move::ALL {
        let board = board.slide(last);
        test(&board, Grid::after(last, &lines_of(kernel, &board, last.is_vertical())));
    }
}

#[test]
fn both_moves_of_an_axis_are_made_and_described() {
    for symmetric in [false, true] {
        for_every_kernel(symmetric, |kernel, board, _| {
            before_and_after_each_move(kernel, board, |board, grid| {
                assert_axis(kernel, board, grid, true);
                assert_axis(kernel, board, grid, false);
            });
        });
    }
}

fn assert_axis(kernel: &dyn Kernel, board: &Board, grid: Grid, vertical: bool) {
    let bytes = kernel.shape().bytes;
    let (mut spare, mut axis) = (vec![0xaa; bytes], Axis::BLANK);
    let (mut expanded, mut slid) = (vec![0xaa; 2 * bytes], vec![0xaa; 2 * bytes]);
    kernel.expand(grid, vertical, &mut spare, &mut expanded, &mut axis);
    let effects = kernel.slide_both(grid, vertical, &mut spare, &mut slid);
    assert_eq!(expanded, slid);
    for (side, cells) in slid.chunks(bytes).enumerate() {
        let after = board.slide(Move::along(vertical, side == 1));
        let (changed, merged) = (after != *board, tile_count(&after) < tile_count(board));
        assert_eq!(cells, lines_of(kernel, &after, vertical), "{board:?}");
        assert_eq!(effects[side], Effect { changed, merged });
        assert_eq!((axis.changes[side], axis.max_tile), (changed, after.max_tile()));
        assert!(axis.leaves_no_merges || merged);
        if axis.leaves_no_merges {
            let opposite = Move::along(vertical, side == 0);
            assert_eq!(after.slide(opposite), board.slide(opposite), "{board:?}");
        }
        assert!(!changed || axis.keys[side].0[..kernel.key_len()] == key_of(kernel, &after));
    }
}

#[test]
fn images_are_one_state_only_under_symmetry() {
    for symmetric in [false, true] {
        for_every_kernel(symmetric, |kernel, board, _| {
            let images = Transform::ALL.map(|transform| board.transformed(transform));
            let children = Move::ALL.map(|direction| board.slide(direction));
            for other in images.iter().chain(&children).filter(|other| other.cols() == board.cols())
            {
                let same = if symmetric { images.contains(other) } else { other == board };
                for (a, b) in
                    [(Move::Up, Move::Up), (Move::Up, Move::Left), (Move::Left, Move::Left)]
                {
                    let cells = [(board, a), (other, b)]
                        .map(|(board, last)| lines_of(kernel, board, last.is_vertical()));
                    let found = kernel
                        .transform_between(Grid::after(a, &cells[0]), Grid::after(b, &cells[1]));
                    assert_eq!(
                        found.map(|found| board.transformed(found)),
                        same.then(|| other.clone())
                    );
                }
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
fn no_axis_is_ruled_out_that_the_mass_bound_allows() {
    let (mut random, mut needless, mut ruled_out) = (Generator::new(2), 0, 0);
    for_every_kernel(false, |kernel, board, grid| {
        let target = Tile::from_rank(board.max_tile().rank() + 1 + random.below(6) as u8);
        let more = random.below(BOUND_MOVES as usize + 1) as u32;
        assert_eq!(
            kernel.axes_within_bound(grid, board.max_tile().max(Tile::power(0)), more)
                == Reach::Reached,
            board.sum() > 0
        );
        let Reach::Open { columns, rows } = kernel.axes_within_bound(grid, target, more) else {
            panic!("{board:?} has no {target}")
        };
        for (promising, direction) in [(columns, Move::Up), (rows, Move::Left)] {
            let allowed = board.slide(direction).mass_bound(more) >= target;
            assert!(promising == allowed || (promising && more > 0), "{board:?}");
            needless += usize::from(promising && !allowed);
            ruled_out += usize::from(!promising);
        }
    });
    assert!(needless * 10 < ruled_out, "{needless} needless against {ruled_out} ruled out");
}
