//! Compares the kernel for bundles with the plain rules, on every back end.

use std::collections::HashSet;

use super::*;
use crate::board::Board;
use crate::generate::Generator;
use crate::kernel::tests::both_moves;
use crate::kernel::{Backend, Effect, select, select_bundled};

fn kernel_for(backend: Backend, boards: &[Board], symmetric: bool) -> Box<dyn BundleKernel> {
    let tiles = || boards.iter().flat_map(Board::tiles).copied().filter(|tile| !tile.is_empty());
    let smallest = tiles().min().unwrap();
    let largest = tiles().max().unwrap().doubled();
    let shape = select(backend, &boards[0], symmetric).shape();
    select_bundled(backend, BundleFormat { shape, symmetric, smallest, largest })
}

/// Calls `test` with a kernel and the random boards for one bundle. The calls cover every back end, many
/// sizes of board, and every number of bits in a cell.
fn for_every_kernel(mut test: impl FnMut(&dyn BundleKernel, &[Board], &mut Generator)) {
    let mut random = Generator::new(1);
    let squares = [1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 17, 20, 31, 32].map(|side| (side, side));
    let rectangles = [(1, 8), (32, 1), (2, 5), (7, 4), (8, 9), (3, 32), (20, 6), (13, 18)];
    for (round, (rows, cols)) in squares.into_iter().chain(rectangles).enumerate() {
        let exponents = [0..=2, 38..=40, 1..=10, 0..=20, 0..=40][round % 5].clone();
        let board = |_| {
            let percent = [5, 50, 90, 100][random.below(4)];
            // Boards with one or two tile values have long runs of equal tiles. Boards with the
            // whole range of values use every bit of a cell.
            let least = exponents.start() + random.below(exponents.len() - 1) as u8;
            let exponents =
                [least..=least, least..=least + 1, exponents.clone()][random.below(3)].clone();
            Board::from_tiles(cols, random.scatter(rows * cols, percent, exponents))
        };
        let boards: Vec<_> = (0..if rows * cols > 200 { 40 } else { BUNDLE }).map(board).collect();
        for backend in Backend::each_available() {
            test(&*kernel_for(backend, &boards, true), &boards, &mut random);
        }
    }
}

/// Loads `boards` into a bundle. The unused memory is filled with ones, so that a test fails if the
/// kernel expects that memory to be zero.
fn bundle_of(kernel: &dyn BundleKernel, boards: &[Board]) -> Vec<BoardMask> {
    let shape = kernel.format().shape;
    let mut grids: Vec<_> = boards.iter().flat_map(|board| shape.grid_of(board)).collect();
    grids.resize(grids.len() + shape.bytes, 0xff);
    let mut bundle = vec![!BoardMask::NONE; kernel.bundle_len()];
    kernel.load(&grids, &Vec::from_iter((0..=u8::MAX).take(boards.len())), &mut bundle);
    bundle
}

fn has(mask: BoardMask, index: usize) -> bool {
    mask.0[index / 8] >> (index % 8) & 1 == 1
}

/// Reads one board's number from bit-sliced masks. The first mask holds the lowest bit.
fn number(bits: &[BoardMask], index: usize) -> u32 {
    bits.iter().rev().fold(0, |number, &bit| 2 * number + u32::from(has(bit, index)))
}

/// Reads the board at `index` out of a bundle.
fn board_at(kernel: &dyn BundleKernel, bundle: &Bundle, index: usize) -> Board {
    let format @ BundleFormat { shape, .. } = kernel.format();
    let bits = ((format.largest.rank() - format.rank_offset()).ilog2() as usize + 1).max(3);
    let tiles =
        bundle.chunks(bits).take(shape.rows * shape.cols).map(|cell| match number(cell, index) {
            0 => Tile::EMPTY,
            code => Tile::from_rank(code as u8 + format.rank_offset()),
        });
    Board::from_tiles(shape.cols, tiles.collect())
}

#[test]
fn both_moves_of_an_axis_are_made_and_described() {
    for_every_kernel(|kernel, boards, _| {
        let ranks: Vec<_> = boards.iter().map(|board| board.max_tile().rank()).collect();
        let bundle = bundle_of(kernel, boards);
        let ceilings = Ceilings::new(kernel.format(), &ranks);
        for vertical in [true, false] {
            let mut out = vec![!BoardMask::NONE; 2 * bundle.len()];
            let effects = kernel.slide_both(&bundle, vertical, &ceilings, &mut out);
            for (index, board) in boards.iter().enumerate() {
                let (expected, children) = both_moves(board, vertical);
                let effect = Effect {
                    changed: effects.changed.map(|changed| has(changed, index)),
                    merged: has(effects.merged, index),
                    twins: has(effects.twins, index),
                };
                assert_eq!(effect, expected, "{board:?}");
                assert_eq!(has(effects.doubled, index), children[0].max_tile() > board.max_tile());
                assert!(
                    out.chunks(bundle.len())
                        .map(|child| board_at(kernel, child, index))
                        .eq(children)
                );
            }
        }
    });
}

#[test]
fn each_board_makes_its_own_move() {
    for_every_kernel(|kernel, boards, random| {
        let moves = std::array::from_fn(|_| Move::ALL[random.below(4)]);
        let mut bundle = bundle_of(kernel, boards);
        kernel.slide_each(&mut bundle, &moves);
        for (index, board) in boards.iter().enumerate() {
            assert_eq!(board_at(kernel, &bundle, index), board.slide(moves[index]));
        }
    });
}

#[test]
fn every_pattern_of_gaps_closes() {
    const LEN: usize = 17;
    let line =
        |gaps: usize| {
            Board::from_fn(1, LEN, |(_, i)| {
                if gaps >> i & 1 == 0 { Tile::power(i as u8) } else { Tile::EMPTY }
            })
        };
    let kernel = kernel_for(Backend::Auto, &[line(0)], false);
    for first in (0..1 << LEN).step_by(BUNDLE) {
        let boards: Vec<_> = (first..first + BUNDLE).map(line).collect();
        let mut bundle = bundle_of(&*kernel, &boards);
        kernel.slide_each(&mut bundle, &[Move::Left; BUNDLE]);
        for (index, board) in boards.iter().enumerate() {
            assert_eq!(board_at(&*kernel, &bundle, index), board.slide(Move::Left));
        }
    }
}

#[test]
fn the_surplus_is_that_of_the_mass_bound() {
    let surplus_of = |board: &Board, target: Tile, moves: u32| {
        let counts = |tile: &&Tile| u128::from(tile.value()) << moves >= target.value().into();
        let mass: u64 = board.tiles().iter().filter(counts).map(|tile| tile.value()).sum();
        assert_eq!(mass >= target.value(), board.mass_bound(moves) >= target);
        ((i128::from(mass) - i128::from(target.value())) << moves) / i128::from(target.value())
    };
    let read = |surplus: &Surplus, index| {
        let unused = u32::BITS - surplus.0.len() as u32;
        i128::from((number(&surplus.0, index) << unused) as i32 >> unused)
    };
    for_every_kernel(|kernel, boards, random| {
        let bundle = bundle_of(kernel, boards);
        let target = kernel.format().largest;
        for moves in [1, 2 + random.below(8) as u32, Surplus::MOST_MOVES] {
            let surplus = kernel.surplus(&bundle, target, moves);
            let unit = target.rank().saturating_sub(moves as u8);
            let after = kernel.surplus_after(&bundle, unit, &surplus);
            for (index, board) in boards.iter().enumerate() {
                assert_eq!(read(&surplus, index), surplus_of(board, target, moves), "{board:?}");
                for (after, direction) in after.iter().zip([Move::Down, Move::Left]) {
                    let expected = surplus_of(&board.slide(direction), target, moves - 1);
                    assert_eq!(
                        (read(after, index), has(after.negative(), index)),
                        (expected, expected < 0)
                    );
                }
            }
        }
    });
}

#[test]
fn boards_are_copied_in_any_portions() {
    for_every_kernel(|kernel, boards, random| {
        let mut bundle = bundle_of(kernel, boards);
        let [mut transposed, mut queue] = [(); 2].map(|()| vec![!BoardMask::NONE; bundle.len()]);
        kernel.transpose(&bundle, &mut transposed);
        let mut copied = Vec::new();
        while copied.len() < BUNDLE {
            let count = random.below(14).min(BUNDLE - copied.len());
            let indices: Vec<_> = (0..count).map(|_| random.below(boards.len()) as u8).collect();
            kernel.copy(&transposed, &indices, copied.len(), &mut queue);
            copied.extend(indices);
        }
        kernel.transpose_back(&queue, &mut bundle);
        for (index, &source) in copied.iter().enumerate() {
            assert_eq!(board_at(kernel, &bundle, index), boards[usize::from(source)]);
        }
    });
}

fn hashes_of(kernel: &dyn BundleKernel, boards: &[Board]) -> Vec<u64> {
    let hashes = boards.chunks(BUNDLE).flat_map(|boards| {
        let mut hashes = [0; BUNDLE];
        kernel.canonical_hashes(&bundle_of(kernel, boards), &mut hashes);
        hashes.into_iter().take(boards.len())
    });
    hashes.collect()
}

#[test]
fn a_board_has_the_same_hash_as_its_canonical_form() {
    for_every_kernel(|kernel, boards, _| {
        let hashes = hashes_of(kernel, boards);
        // The hash must not depend on the back end, or on the number of bits in a cell.
        let wider =
            select_bundled(Backend::Auto, BundleFormat { largest: Tile::MAX, ..kernel.format() });
        let canonical: Vec<_> = boards.iter().map(Board::canonical).collect();
        assert_eq!(hashes_of(&*wider, &canonical), hashes);
    });
}

#[test]
fn nearly_all_different_canonical_forms_have_different_hashes() {
    for (side, percent) in [(6, 100), (9, 100), (9, 30), (20, 100), (20, 8), (32, 50)] {
        let start = Board::from_tiles(side, Generator::new(5).scatter(side * side, percent, 1..=6));
        let mut boards = vec![start];
        let moves = if side < 20 { 5 } else { 4 };
        for _ in 0..moves {
            boards =
                boards.iter().flat_map(|board| Move::ALL.map(|next| board.slide(next))).collect();
        }
        for symmetric in [true, false] {
            let state_of =
                |board: &Board| if symmetric { board.canonical() } else { board.clone() };
            let states = boards.iter().map(state_of).collect::<HashSet<_>>().len();
            let hashes = hashes_of(&*kernel_for(Backend::Auto, &boards, symmetric), &boards);
            let hashes = hashes.into_iter().collect::<HashSet<_>>().len();
            assert!(hashes * 100 >= states * 98, "{hashes} hashes for {states} states");
        }
    }
}
