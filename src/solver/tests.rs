//! The pruned searches against trying every path.

use super::found::{Found, Wanted};
use super::lookahead::Lookahead;
use super::short;
use super::sweep::sweep;
use crate::board::{Board, Move, Tile, Transform};
use crate::generate::Generator;
use crate::kernel::Backend;
use crate::space::{Context, Explorer, Keep, Search, Symmetry};

/// Every shortest path of up to `moves` moves to `target`, in order.
fn shortest_paths(start: &Board, target: Tile, moves: u32) -> Vec<Vec<Move>> {
    let mut ends = vec![(Vec::new(), start.clone())];
    for _ in 0..moves {
        let children = ends.iter().flat_map(|(path, board): &(Vec<_>, Board)| {
            Move::ALL.map(|last| ([path, &[last][..]].concat(), board.slide(last)))
        });
        ends = children.collect();
        if ends.iter().any(|(_, board)| board.max_tile() >= target) {
            break;
        }
    }
    ends.into_iter().filter(|(_, board)| board.max_tile() >= target).map(|(path, _)| path).collect()
}

/// Runs `test` on boards that need each number of bits a cell, with targets in reach and out of it.
fn for_varied_searches(moves: u32, mut test: impl FnMut(&Context, Tile, Vec<Vec<Move>>)) {
    let mut random = Generator::new(8);
    let mut reached = 0;
    let mut missed = 0;
    let scattered = |round: usize| {
        let (rows, cols) = [(4, 4), (3, 7), (6, 6), (9, 5), (10, 10), (2, 17)][round % 6];
        let exponents = [0..=1, 1..=3, 5..=9, 18..=21][random.below(4)].clone();
        let mut tiles = random.scatter(rows * cols, [60, 100][round / 6 % 2], exponents);
        tiles[0] = Tile::power([0, 1, 3][random.below(3)]);
        Board::from_tiles(cols, tiles)
    };
    // Three equal tiles leave no twins: here `LR`, whose second move merges nothing, is not `R`.
    let three = Board::new([[64, 64, 64, 0], [2, 4, 128, 8], [4, 2, 4, 2]]).unwrap();
    let images = Transform::ALL.map(|transform| three.transformed(transform));
    let mut boards: Vec<_> = (0..48).map(scattered).chain(images).collect();
    // Probes crop these, and so miss the moves that only shift all tiles alike.
    let with_margins = |board: &Board| {
        Board::from_fn(board.rows() + 5, board.cols() + 9, |(row, col)| {
            board.get((row.wrapping_sub(2), col.wrapping_sub(7))).unwrap_or_default()
        })
    };
    boards.extend(boards.iter().step_by(5).map(with_margins).collect::<Vec<_>>());
    for board in boards {
        let backend = Backend::each_available().cycle().nth(random.below(6)).unwrap();
        let context =
            Context::new(&Search::new().backend(backend).threads(3), &board, Symmetry::None);
        for doublings in 1..=4 {
            let target = Tile::from_rank(board.max_tile().rank() + doublings);
            let paths = shortest_paths(&board, target, moves);
            *if paths.is_empty() { &mut missed } else { &mut reached } += 1;
            test(&context, target, paths);
        }
    }
    assert!(reached > 30 && missed > 30, "{reached} were reached, and {missed} missed");
}

fn reaches(context: &Context, path: &[Move], target: Tile) -> bool {
    path.iter().fold(context.start.clone(), |board, &next| board.slide(next)).max_tile() == target
}

#[test]
fn a_short_search_finds_the_first_path() {
    for_varied_searches(6, |context, target, expected| {
        // Allowing more moves than are needed must change nothing.
        let longest = if expected.is_empty() { 6 } else { short::LONGEST };
        let search = |wanted| {
            let found = Found::new(wanted, 1..=longest);
            short::search(context, target, longest, &found).unwrap();
            found.into_hits().pop().map(|hit| hit.moves().collect::<Vec<_>>())
        };
        assert_eq!(search(Wanted::First).as_ref(), expected.first(), "{:?}", context.start);
        let any = search(Wanted::Any).map(|path| reaches(context, &path, target));
        assert_eq!(any, expected.first().map(|_| true));
    });
}

#[test]
fn probes_find_the_first_path_and_every_shortest() {
    for_varied_searches(7, |context, target, expected| {
        let search = |wanted, depth, length| {
            let mut explorer = Explorer::new(context, Keep::FirstEdges);
            (0..depth).for_each(|_| _ = explorer.advance(None, |_, _| {}).unwrap());
            let states = explorer.frontier().unwrap().len();
            let moves = length - depth;
            // So many boards each make a job of every few states.
            let lookahead = Lookahead { states, moves, boards_each: 2000.0 };
            let found = Found::new(wanted, 1..=moves);
            sweep(context, &explorer, target, lookahead, &found, || {}).unwrap();
            let paths = found.into_hits().into_iter().map(|hit| {
                let opening = explorer.layers().first_path(hit.trail.state());
                opening.iter().copied().chain(hit.moves()).collect()
            });
            paths.collect::<Vec<Vec<_>>>()
        };
        let length = expected.first().map_or(7, Vec::len) as u32;
        for depth in [0, length / 2, length - 1] {
            let first = search(Wanted::First, depth, 7);
            assert_eq!(first.first(), expected.first(), "{:?}", context.start);
            let any = search(Wanted::Any, depth, 7);
            assert!(
                any.len() == first.len() && any.iter().all(|path| reaches(context, path, target))
            );
        }
        assert_eq!(search(Wanted::Every, 0, length), expected, "{:?}", context.start);
    });
}
