//! Compares the solver and the counts of states with simpler searches.

use std::collections::HashSet;

use slidegraph::generate::Family;
use slidegraph::petgraph::visit::IntoEdgeReferences;
use slidegraph::trace::{CallOutcome, Prune, Tracer};
use slidegraph::{
    Backend, Board, Dedup, Depth, Search, Solution, Stats, Symmetry, Tile, Transform,
};

use crate::naive::{self, Grid, Random, generated, grid, largest};

/// Each setting of symmetry, combined with each kind of deduplication that merges boards.
pub const MODES: [(Symmetry, Dedup); 4] = [
    (Symmetry::Full, Dedup::Depth),
    (Symmetry::Full, Dedup::Global),
    (Symmetry::None, Dedup::Depth),
    (Symmetry::None, Dedup::Global),
];

/// Returns the path and the largest tile of a solution, after checking that its search finished.
fn found(solution: &Solution) -> (String, u64) {
    assert_eq!(solution.stopped, None);
    (solution.replay.path().to_string(), solution.replay.max_tile().value())
}

/// Returns, for each depth, the numbers of states, new states and transitions, and the largest tile.
fn counts(stats: &Stats) -> Vec<[u64; 4]> {
    stats
        .layers
        .iter()
        .map(|layer| [layer.states, layer.new_states, layer.transitions, layer.max_tile.value()])
        .collect()
}

/// Returns the first of `paths` that reaches a tile of at least `tile`, and the tile that it reaches.
fn first_path_to(tile: u64, paths: &[(String, Grid)]) -> (String, u64) {
    let (path, end) = paths.iter().find(|(_, end)| largest(end) >= tile).unwrap();
    (path.clone(), largest(end))
}

#[test]
fn the_solver_matches_trying_every_path() {
    let mut random = Random::new(1);
    for round in 0..120 {
        let (longest_side, moves) = [(4, 6), (7, 5), (4, round % 5), (32, 3)][round as usize % 4];
        let board = random.board_up_to(longest_side);
        let paths = naive::every_path(&grid(&board), moves);
        let best = paths.iter().map(|(_, grid)| largest(grid)).max().unwrap();

        let search = Search::new().moves(moves).backend(random.pick(&naive::backends()));
        assert_eq!(search.max_tile(&board).unwrap().value(), best, "{board:?}");
        assert_eq!(found(&search.solve(&board)), first_path_to(best, &paths), "{board:?}");
        for target in [best / 2, 2 * best] {
            let solution = search.solve_to(&board, Tile::new(target).unwrap());
            assert_eq!(found(&solution), first_path_to(target.min(best), &paths));
            assert_eq!(solution.reached, Some(target <= best));
        }
    }
}

/// `Search::explore` visits every state and prunes nothing. It can therefore check the solver on
/// searches that are too deep for trying every sequence of moves.
#[test]
fn pruning_never_changes_the_path_of_a_deep_search() {
    let mut random = Random::new(2);
    let sizes = [
        (3, Depth::All),
        (4, Depth::All),
        (4, 14.into()),
        (5, 12.into()),
        (7, 9.into()),
        (20, 7.into()),
    ];
    for (longest_side, moves) in sizes.repeat(16) {
        let board = random.board_up_to(longest_side);
        let search = Search::new().moves(moves);
        let space = search.clone().dedup(Dedup::Global).symmetry(Symmetry::None).explore(&board);
        let path = space.summary().path.to_string();
        let tile = space.summary().max_tile;
        assert_eq!(found(&search.solve(&board)), (path, tile.value()), "{board:?} at {moves}");
        assert_eq!(search.max_tile(&board), Ok(tile), "{board:?} at {moves}");
    }
}

/// The solver uses dives (depth-first searches of the last moves) only when the move limit is above
/// ten and a layer has at least 400 states. The boards in this test meet both conditions.
#[test]
fn dives_never_change_the_path_or_the_number_of_paths() {
    let boards = [
        (Family::Dense, 7, 14),
        (Family::Low, 6, 11),
        (Family::Half, 10, 12),
        (Family::Dense, 6, 13),
    ];
    for (seed, (family, side, moves)) in (0..).zip(boards.repeat(2)) {
        let board = generated(family, side, seed);
        let search = Search::new().moves(moves);
        // `study` visits every state and prunes nothing.
        let expected = search.clone().dedup(Dedup::Global).symmetry(Symmetry::None).study(&board);
        assert_eq!(search.max_tile(&board), Ok(expected.max_tile), "{board:?}");

        let solution = search.solve_all(&board, 3);
        assert_eq!(found(&solution), (expected.path.to_string(), expected.max_tile.value()));
        let all = solution.all.unwrap();
        assert_eq!(all.path_count, expected.path_count, "{board:?}");
        assert_eq!(all.paths[0], expected.path, "{board:?}");
    }
}

/// The row `1 1 2 4 8 ...` needs a merge in every move to make its largest tile. If the solver's
/// upper bound were even slightly too low, the solver would prune the optimal path on these boards.
#[test]
fn the_bound_keeps_a_path_on_which_every_move_must_merge() {
    let mut random = Random::new(3);
    for _ in 0..8 {
        let mut rows = [naive::ladder(11), vec![0; 12], vec![0; 12]];
        rows[1][random.below(12)] = 1 << random.below(3);
        rows[2][random.below(12)] = 1 << random.below(3);
        let board = Board::new(rows).unwrap();
        for moves in [9, 10, 11] {
            let search = Search::new().moves(moves);
            assert_eq!(search.solve(&board).replay.path(), &search.study(&board).path, "{board:?}");
        }
    }
}

#[test]
fn reaching_the_sum_of_the_tiles_proves_an_endless_search() {
    for family in [Family::Low, Family::Half, Family::Dense] {
        let board = generated(family, 20, 1);
        let search = Search::new().moves(Depth::All).memory(256 << 20);
        assert_eq!(
            search.max_tile(&board).map(Tile::value),
            Ok(1 << board.sum().ilog2()),
            "{family}"
        );
    }
}

/// Returns the same numbers as [`counts`], computed from the calls of the plain depth-first search
/// in `slidegraph::trace`.
fn traced_counts(start: &Board, moves: u32, symmetry: Symmetry, dedup: Dedup) -> Vec<[u64; 4]> {
    // With these settings, each state of each depth gets exactly one call that is not a table hit.
    let tracer = Tracer::new().moves(moves).symmetry(symmetry).dedup(Dedup::Depth);
    let trace = tracer.prune(Prune::None).trace(start);
    let mut calls: Vec<_> = trace.calls().enumerate().collect();
    calls.sort_by_key(|(_, call)| call.depth);

    let mut layers = vec![[0; 4]; moves as usize + 1];
    let mut boards_seen = HashSet::new();
    let mut calls_that_are_states = HashSet::new();
    for (id, call) in calls {
        let [states, new_states, transitions, max_tile] = &mut layers[call.depth as usize];
        if call.parent.is_some_and(|parent| calls_that_are_states.contains(&parent)) {
            *transitions += 1;
        }
        if matches!(call.outcome, CallOutcome::Hit { .. }) {
            continue;
        }
        let board =
            if symmetry == Symmetry::Full { call.board.canonical() } else { call.board.clone() };
        let is_new = boards_seen.insert(board);
        if is_new || dedup == Dedup::Depth {
            calls_that_are_states.insert(id);
            *states += 1;
            *new_states += u64::from(is_new);
            *max_tile = call.board.max_tile().value().max(*max_tile);
        }
    }
    layers.retain(|&[states, ..]| states > 0);
    layers
}

#[test]
fn counts_match_a_plain_search() {
    let mut random = Random::new(4);
    for round in 0..100 {
        let (longest_side, moves) = [(3, 20), (4, 9), (8, 5), (32, 3), (12, 4)][round % 5];
        let (symmetry, dedup) = MODES[round % 4];
        let board = random.board_up_to(longest_side);
        let search = Search::new().moves(moves).symmetry(symmetry).dedup(dedup);
        let stats = search.backend(random.pick(&naive::backends())).stats(&board);

        let expected = traced_counts(&board, moves, symmetry, dedup);
        assert_eq!(counts(&stats), expected, "{board:?} {symmetry} {dedup}");
        assert_eq!(stats.total_states, expected.iter().map(|[states, ..]| states).sum::<u64>());
        let has_new_states_at_the_limit =
            expected.get(moves as usize).is_some_and(|&[_, new_states, ..]| new_states > 0);
        assert_eq!(stats.exhausted, !has_new_states_at_the_limit);
    }
}

/// These large boards have only a few tiles. Their layers grow slowly, so the search can go deep, and
/// many of their boards are rotations or reflections of each other.
#[test]
fn deep_counts_on_large_boards_match_too() {
    let mut random = Random::new(5);
    for (symmetry, dedup) in MODES.repeat(2) {
        let side = random.pick(&[9, 17]);
        let mut rows = vec![vec![0; side]; side];
        for _ in 0..8 {
            rows[random.below(side)][random.below(side)] = 2 << random.below(6);
        }
        let board = Board::new(rows).unwrap();
        let stats = Search::new().moves(18).symmetry(symmetry).dedup(dedup).stats(&board);
        assert_eq!(counts(&stats), traced_counts(&board, 18, symmetry, dedup));
    }
}

#[test]
fn a_rotated_or_reflected_start_gives_the_same_counts() {
    let mut random = Random::new(6);
    for (symmetry, dedup) in MODES.repeat(3) {
        let board = random.board_up_to(20);
        let search = Search::new().symmetry(symmetry).dedup(dedup);
        let expected = search.stats(&board).layers;
        for transform in Transform::ALL {
            assert_eq!(search.stats(&board.transformed(transform)).layers, expected);
        }
    }
}

#[test]
fn threads_and_kernels_change_nothing() {
    for (board, moves) in
        [(generated(Family::Low, 6, 1), 9), (generated(Family::Mirrored, 20, 1), 7)]
    {
        let results = |search: Search| {
            // The solver runs first, because it starts the threads. The two smaller searches would
            // not start threads, but they use threads that are already running.
            let solution = search.clone().moves(11).solve(&board);
            let search = search.moves(moves);
            let edges: Vec<_> = search.explore(&board).edge_references().collect();
            (search.stats(&board), edges, solution)
        };
        let expected = results(Search::new().threads(1));
        assert!(expected.0.distinct_boards > 8_000);
        assert!(results(Search::new().threads(7)) == expected);
        assert!(results(Search::new().threads(2).backend(Backend::Portable)) == expected);
    }
}

#[test]
fn no_depth_overflows_the_stack() {
    let board = Board::new([[2, 0], [0, 4]]).unwrap();
    let search = Search::new().moves(Depth::MAX_PARSED);
    assert_eq!(search.stats(&board).layers.len(), 10_001);
    assert_eq!(search.graph(&board).summary().states_per_depth.len(), 10_001);
    assert_eq!(found(&search.solve(&board)), (String::new(), 4));
}

#[test]
fn results_survive_serde() {
    let board = generated(Family::Low, 3, 1);
    let search = Search::new().moves(Depth::All);
    for search in [search.clone(), search.memory(1)] {
        let (solution, stats) = (search.solve(&board), search.stats(&board));
        assert_eq!(
            serde_json::from_value::<Solution>(serde_json::to_value(&solution).unwrap()).unwrap(),
            solution
        );
        assert_eq!(
            serde_json::from_value::<Stats>(serde_json::to_value(&stats).unwrap()).unwrap(),
            stats
        );
    }
}
