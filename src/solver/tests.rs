//! Compares the searches that prune with the plain search in `trace/`, which here tries every path.

use super::collector::{PathCollector, PathsWanted};
use super::dive_plan::DivePlan;
use super::dive_round::dive_from_frontier;
use super::short;
use crate::board::{Board, Move, Tile, Transform};
use crate::generate::Generator;
use crate::kernel::Backend;
use crate::space::{Context, Dedup, Explorer, Recording, Search, Symmetry};
use crate::trace::{Prune, Trace, Tracer};

/// Returns every shortest path to `target` that `trace` contains, in the order `U < D < L < R`.
fn shortest_paths_to(target: Tile, trace: &Trace) -> Vec<Vec<Move>> {
    // A call that makes the target always has `best >= target`. That test is cheaper than finding the
    // board's largest tile, so it comes first.
    let winners: Vec<_> = trace
        .calls()
        .filter(|call| call.best >= target && call.board.max_tile() == target)
        .collect();
    let fewest_moves = winners.iter().map(|call| call.depth).min();
    let mut paths = Vec::new();
    for mut call in winners {
        if Some(call.depth) == fewest_moves {
            let mut path = Vec::new();
            while let (Some(parent), Some(direction)) = (call.parent, call.direction) {
                path.insert(0, direction);
                call = trace.call(parent).unwrap();
            }
            paths.push(path);
        }
    }
    paths
}

/// Returns random boards of several shapes and densities. Their tiles span different ranges, so
/// that the kernels are tested with each number of bits for a cell.
fn varied_boards(random: &mut Generator) -> Vec<Board> {
    let mut boards = Vec::new();
    for round in 0..24 {
        let (rows, cols) = [(4, 4), (3, 7), (6, 6), (9, 5), (10, 10), (2, 17)][round % 6];
        let exponents = [0..=1, 1..=3, 5..=9, 18..=21][(round + round / 12) % 4].clone();
        let mut tiles = random.scatter(rows * cols, [60, 100][round / 6 % 2], exponents);
        tiles[0] = Tile::power([0, 1, 3][random.below(3)]);
        boards.push(Board::from_tiles(cols, tiles));
    }
    // With three equal tiles in a row, left and right merge different pairs. On this board, `LR`
    // therefore gives another result than `R`. A search must not skip `LR`, although the `R` in it
    // merges nothing.
    let three = Board::new([[64, 64, 64, 0], [2, 4, 128, 8], [4, 2, 4, 2]]).unwrap();
    boards.extend(Transform::ALL.map(|transform| three.transformed(transform)));
    // Some boards get empty margins, to test that a dive loses no path when it crops them.
    let with_margins = |board: &Board| {
        Board::from_fn(board.rows() + 5, board.cols() + 9, |(row, col)| {
            board.get((row.wrapping_sub(2), col.wrapping_sub(7))).unwrap_or_default()
        })
    };
    boards.extend(boards.iter().step_by(5).map(with_margins).collect::<Vec<_>>());
    boards
}

/// Calls `test` with many boards and target tiles, and with all shortest paths of up to `moves`
/// moves to each target. Some of the targets are out of reach, and have no paths.
fn for_varied_searches(moves: u32, mut test: impl FnMut(&Context, Tile, Vec<Vec<Move>>)) {
    let mut random = Generator::new(8);
    let mut reached = 0;
    let mut missed = 0;
    let search = Search::new().threads(3);
    for board in varied_boards(&mut random) {
        let backend = Backend::each_available().cycle().nth(random.below(6)).unwrap();
        let context = Context::new(&search.clone().backend(backend), &board, Symmetry::None);
        let trace = Tracer::new().moves(moves).dedup(Dedup::None).prune(Prune::None).trace(&board);
        for doublings in 1..=4 {
            let target = Tile::from_rank(board.max_tile().rank() + doublings);
            let paths = shortest_paths_to(target, &trace);
            if paths.is_empty() {
                missed += 1;
            } else {
                reached += 1;
            }
            test(&context, target, paths);
        }
    }
    assert!(reached > 20 && missed > 20, "{reached} were reached, and {missed} missed");
}

fn reaches(context: &Context, path: &[Move], target: Tile) -> bool {
    path.iter().fold(context.start.clone(), |board, &next| board.slide(next)).max_tile() == target
}

#[test]
fn a_short_search_finds_the_first_path() {
    for_varied_searches(6, |context, target, expected| {
        // When a path exists, the search gets more moves than it needs, and must still return the
        // shortest path.
        let longest = if expected.is_empty() { 6 } else { short::MAX_MOVES };
        let search = |wanted| {
            let collector = PathCollector::new(wanted, 1..=longest);
            short::search(context, target, longest, &collector).unwrap();
            collector.into_paths().pop().map(|ending| ending.moves().collect::<Vec<_>>())
        };
        assert_eq!(search(PathsWanted::First).as_ref(), expected.first(), "{:?}", context.start);
        let any = search(PathsWanted::Any).map(|path| reaches(context, &path, target));
        assert_eq!(any, expected.first().map(|_| true));
    });
}

#[test]
fn dives_find_the_first_path_and_every_shortest() {
    for_varied_searches(7, |context, target, expected| {
        let search = |wanted, depth, length| {
            let mut explorer = Explorer::new(context, Recording::FirstEdges);
            (0..depth).for_each(|_| _ = explorer.advance(None, |_, _| {}).unwrap());
            let states = explorer.number_frontier().unwrap().len();
            let moves = length - depth;
            // This high estimate makes the jobs small, so that several threads take part even in a
            // small search.
            let plan = DivePlan { states, moves, boards_per_state: 2000.0 };
            let collector = PathCollector::new(wanted, 1..=moves);
            dive_from_frontier(context, &explorer, target, plan, &collector, || {}).unwrap();
            let paths = collector
                .into_paths()
                .into_iter()
                .map(|found| found.complete_path(explorer.layers()).to_vec());
            paths.collect::<Vec<Vec<_>>>()
        };
        let length = expected.first().map_or(7, Vec::len) as u32;
        for depth in [0, length / 2, length - 1] {
            let first = search(PathsWanted::First, depth, 7);
            assert_eq!(first.first(), expected.first(), "{:?}", context.start);
            let any = search(PathsWanted::Any, depth, 7);
            assert!(
                any.len() == first.len() && any.iter().all(|path| reaches(context, path, target))
            );
        }
        assert_eq!(search(PathsWanted::Every, 0, length), expected, "{:?}", context.start);
    });
}
