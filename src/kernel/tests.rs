//! Compares the kernels for single boards, words and packs with the plain rules, on every back end.
//! The kernel for bundles has its own tests in `bundles/tests.rs`.

use std::collections::HashMap;
use std::io::Write;
use std::sync::Once;

use super::*;
use crate::board::Transform;
use crate::generate::Generator;

impl Backend {
    /// Returns every back end that this CPU can run, for a test to loop over. The first call also
    /// prints which back ends are tested and which are not.
    pub(crate) fn each_available() -> impl Iterator<Item = Self> + Clone {
        static REPORT: Once = Once::new();
        let (available, missing): (Vec<_>, Vec<_>) = [Self::Portable, Self::Avx2, Self::Avx512]
            .into_iter()
            .partition(|backend| backend.is_available());
        REPORT.call_once(|| {
            let report = format!(
                "\nKernel back ends tested: {available:?}. \
                 Not tested, because this CPU lacks them: {missing:?}.\n"
            );
            // The test harness hides the output of `eprintln!`, but not a direct write to stderr.
            std::io::stderr().write_all(report.as_bytes()).expect("stderr is writable");
        });
        available.into_iter()
    }
}

/// Calls `test` with a kernel, a random board and that board's grid. The calls cover every back end,
/// every height and width, and boards from nearly empty to full.
fn for_every_kernel(symmetric: bool, mut test: impl FnMut(&dyn Kernel, &Board, &[u8])) {
    let mut random = Generator::new(1);
    let mut sizes = Vec::new();
    for side in (1..=Board::MAX_SIDE).cycle().take(2 * Board::MAX_SIDE) {
        let other_side = 1 + random.below(side);
        sizes.extend([(side, side), (side, other_side), (other_side, side)]);
    }
    for (rows, cols) in sizes {
        let percent = [2, 10, 50, 90, 100][random.below(5)];
        let exponents = [0..=0, 0..=2, 1..=10, 38..=40][random.below(4)].clone();
        let board = Board::from_tiles(cols, random.scatter(rows * cols, percent, exponents));
        for backend in Backend::each_available() {
            let kernel = select(backend, &board, symmetric);
            test(&*kernel, &board, &grid_of(&*kernel, &board));
        }
    }
}

fn grid_of(kernel: &dyn Kernel, board: &Board) -> Vec<u8> {
    kernel.shape().grid_of(board)
}

/// Returns the cells of `board` as the kernel stores them after a move: unchanged after a vertical move,
/// and transposed after a horizontal move.
fn stored_cells(kernel: &dyn Kernel, board: &Board, vertical: bool) -> Vec<u8> {
    let transform = if vertical { Transform::Identity } else { Transform::Transpose };
    grid_of(kernel, &board.transformed(transform))
}

#[test]
fn slides_match_the_definition() {
    for_every_kernel(false, |kernel, board, _| {
        before_and_after_each_move(kernel, board, |board, grid| {
            let mut upright = vec![0xaa; grid.cells.len()];
            kernel.set_upright(grid, &mut upright);
            assert_eq!(kernel.shape().read(&upright), *board);
            for direction in Move::ALL {
                let [mut spare, mut out] = [(); 2].map(|()| vec![0xaa; grid.cells.len()]);
                kernel.slide(grid, direction, &mut spare, &mut out);
                let expected =
                    stored_cells(kernel, &board.slide(direction), direction.is_vertical());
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
        let expected = board.slide(Move::Up);
        for backend in Backend::each_available() {
            let kernel = select(backend, &board, false);
            let mut out = vec![0; kernel.shape().bytes];
            kernel.slide(Grid::upright(&grid_of(&*kernel, &board)), Move::Up, &mut [], &mut out);
            assert_eq!(kernel.shape().read(&out), expected);
        }
    }
}

fn tile_count(board: &Board) -> usize {
    board.tiles().iter().filter(|tile| !tile.is_empty()).count()
}

/// Calls `test` on `board` and on the result of each of the four moves. The horizontal moves make sure
/// that transposed grids are tested too.
fn before_and_after_each_move(kernel: &dyn Kernel, board: &Board, test: impl Fn(&Board, Grid)) {
    test(board, Grid::upright(&grid_of(kernel, board)));
    for last in Move::ALL {
        let board = board.slide(last);
        test(&board, Grid::after(last, &stored_cells(kernel, &board, last.is_vertical())));
    }
}

#[test]
fn both_moves_of_an_axis_are_made_and_described() {
    for_every_kernel(false, |kernel, board, _| {
        before_and_after_each_move(kernel, board, |board, grid| {
            for (vertical, must_merge) in [(true, false), (false, false), (true, true)] {
                let [mut spare, mut out] = [1, 2].map(|grids| vec![0xaa; grids * grid.cells.len()]);
                let effect = kernel.slide_both(grid, vertical, must_merge, &mut spare, &mut out);
                let (expected, children) = both_moves(board, vertical);
                if must_merge && !expected.merged {
                    assert_eq!(effect, Effect { changed: [false; 2], ..expected });
                } else {
                    assert_eq!(effect, expected, "{board:?}");
                    assert_eq!(
                        out,
                        children.map(|child| stored_cells(kernel, &child, vertical)).concat()
                    );
                }
            }
        });
    });
}

/// Makes two opposite moves, such as left and right, with the plain rules. Returns the results that a
/// kernel must give.
///
/// If no line has three equal tiles in a row, ignoring empty cells, the two resulting boards are
/// [`Twins`]. The function then also asserts that repeating either move gives the same board from both
/// twins.
pub(super) fn both_moves(board: &Board, vertical: bool) -> (Effect, [Board; 2]) {
    let moves = [false, true].map(|toward_end| Move::along(vertical, toward_end));
    let children = moves.map(|direction| board.slide(direction));
    let lines =
        board.transformed(if vertical { Transform::Transpose } else { Transform::Identity });
    let twins = lines.iter_rows().all(|line| {
        let tiles: Vec<_> = line.iter().filter(|tile| !tile.is_empty()).collect();
        tiles.chunk_by(|a, b| a == b).all(|run| run.len() < 3)
    });
    assert!(!twins || moves.iter().all(|&next| children[0].slide(next) == children[1].slide(next)));
    let changed = children.each_ref().map(|child| child != board);
    (Effect { changed, merged: tile_count(&children[0]) < tile_count(board), twins }, children)
}

#[test]
fn two_grids_are_one_state_exactly_when_their_canonical_forms_are_equal() {
    for symmetric in [false, true] {
        for_every_kernel(symmetric, |kernel, board, _| {
            let transformed = Transform::ALL.map(|transform| board.transformed(transform));
            let canonical = board.canonical();
            let children = Move::ALL.map(|direction| board.slide(direction));
            for other in
                transformed.iter().chain(&children).filter(|other| other.cols() == board.cols())
            {
                let same = if symmetric { other.canonical() == canonical } else { other == board };
                for (a, b) in
                    [(Move::Up, Move::Up), (Move::Up, Move::Left), (Move::Left, Move::Left)]
                {
                    let cells = [(board, a), (other, b)]
                        .map(|(board, last)| stored_cells(kernel, board, last.is_vertical()));
                    let found = kernel
                        .transform_between(Grid::after(a, &cells[0]), Grid::after(b, &cells[1]));
                    assert_eq!(
                        found.map(|found| board.transformed(found)),
                        same.then(|| other.clone())
                    );
                }
            }
        });
    }
}

#[test]
fn no_axis_is_ruled_out_that_the_mass_bound_allows() {
    let mut random = Generator::new(2);
    let mut needless = 0;
    let mut ruled_out = 0;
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
    // The kernel may allow an axis that the exact bound rules out, but it must do so only rarely.
    assert!(needless * 10 < ruled_out, "{needless} needless against {ruled_out} ruled out");
}

/// Returns the word that holds `board`, in a search whose smallest tile is 2.
fn word_of(board: &Board) -> Word {
    let mut word = 0;
    for (row, tiles) in board.iter_rows().enumerate() {
        for (col, tile) in tiles.iter().enumerate() {
            word |= u64::from(tile.rank().saturating_sub(1)) << (16 * row + 4 * col);
        }
    }
    word
}

/// Checks the canonical forms that a kernel computed. Each item is a board and its canonical form, packed
/// into a word. Two words must be equal exactly when [`Board::canonical`] is equal for their boards.
fn assert_agrees_with_plain_canonical(results: &[(Board, u64)]) {
    let mut word_of_form = HashMap::new();
    let mut form_of_word = HashMap::new();
    for (board, word) in results {
        let form = board.canonical();
        assert_eq!(*word_of_form.entry(form.clone()).or_insert(word), word, "{board:?}");
        assert_eq!(*form_of_word.entry(word).or_insert(form.clone()), form, "{board:?}");
    }
}

/// Returns 32 random boards of this size, and every rotation and reflection of them that has the same
/// size. Half of the random boards have only a few tile values, so that they are often nearly symmetric.
fn boards_with_their_symmetries(rows: usize, cols: usize) -> Vec<Board> {
    let mut random = Generator::new(3);
    let mut boards = Vec::new();
    for round in 0..32 {
        let exponents = if round % 2 == 0 { 1..=2 } else { 1..=14 };
        let board = Board::from_tiles(cols, random.scatter(rows * cols, 70, exponents));
        let transforms = board.shape_preserving_transforms();
        boards.extend(transforms.iter().map(|&transform| board.transformed(transform)));
    }
    boards
}

#[test]
fn words_are_moved_and_canonicalised_as_plain_boards_are() {
    for (rows, cols) in (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))) {
        let twos = Board::from_fn(rows, cols, |_| Tile::power(1));
        let (format, word) = WordFormat::of(&twos, Tile::power(15), true).unwrap();
        assert_eq!(word, word_of(&twos));
        let boards = boards_with_their_symmetries(rows, cols);
        for backend in Backend::each_available() {
            let mut results = Vec::new();
            for parents in boards.as_chunks::<PARENTS>().0 {
                let children = select_words(backend)(format, parents.each_ref().map(word_of));
                for (index, parent) in parents.iter().enumerate() {
                    for (number, direction) in Move::ALL.into_iter().enumerate() {
                        let child = parent.slide(direction);
                        let is_changed = children.changed >> (4 * index + number) & 1 == 1;
                        assert_eq!(children.boards[number][index], word_of(&child), "{parent:?}");
                        assert_eq!(is_changed, child != *parent, "{parent:?}");
                        results.push((child, children.keys[number][index]));
                    }
                }
            }
            assert_agrees_with_plain_canonical(&results);
        }
    }
}

#[test]
fn packs_are_canonicalised_as_plain_boards_are() {
    let packed = |board: &Board| {
        let codes = board.tiles().iter().map(|tile| u64::from(tile.rank().saturating_sub(1)));
        codes.rev().fold(0, |word, code| word << 4 | code)
    };
    for (rows, cols) in [(2, 2), (2, 4), (3, 3), (5, 2), (3, 4), (4, 4), (1, 16)] {
        let boards = boards_with_their_symmetries(rows, cols);
        let mut symmetries = Vec::new();
        for transform in &boards[0].shape_preserving_transforms()[1..] {
            let sources =
                (0..rows * cols).map(|i| transform.source((i / cols, i % cols), rows, cols));
            symmetries.push(sources.map(|(row, col)| row * cols + col).collect());
        }
        let cells = vec![CellRole::Free; rows * cols];
        let packing = Packing { cols, cells, symmetries, limit: None, never_merge: None };
        for backend in Backend::each_available() {
            let mut words: Vec<_> = boards.iter().map(packed).collect();
            select_packed(backend, &packing).canonicalise(words.as_chunks_mut().0);
            assert_agrees_with_plain_canonical(&Vec::from_iter(boards.iter().cloned().zip(words)));
        }
    }
}
