use std::collections::HashMap;

use slidegraph::generate::Family;
use slidegraph::{
    Backend, Board, Dedup, Depth, Move, Search, Solution, Stats, Symmetry, Tile, Transform,
};

use crate::naive::{self, Random, generated, grid, largest};

pub const MODES: [(Symmetry, Dedup); 4] = [
    (Symmetry::Full, Dedup::Depth),
    (Symmetry::Full, Dedup::Global),
    (Symmetry::None, Dedup::Depth),
    (Symmetry::None, Dedup::Global),
];

fn found(solution: &Solution) -> (String, u64) {
    assert_eq!(solution.stopped, None);
    (solution.replay.path().to_string(), solution.replay.max_tile().value())
}

fn counts(stats: &Stats) -> Vec<[u64; 4]> {
    stats
        .layers
        .iter()
        .map(|layer| [layer.states, layer.new_states, layer.transitions, layer.max_tile.value()])
        .collect()
}

#[test]
fn the_solver_matches_trying_every_path() {
    let mut random = Random::new(1);
    for round in 0..240 {
        let (most, moves) = [(4, 6), (7, 5), (4, round % 5), (32, 3)][round as usize % 4];
        let board = random.board_up_to(most);
        let paths = naive::every_path(&grid(&board), moves);
        let best = paths.iter().map(|(_, grid)| largest(grid)).max().unwrap();
        let first_to = |tile| {
            paths
                .iter()
                .map(|(path, grid)| (path.clone(), largest(grid)))
                .find(|end| end.1 >= tile)
                .unwrap()
        };

        let search = Search::new().moves(moves).backend(random.pick(&crate::naive::backends()));
        assert_eq!(search.max_tile(&board).unwrap().value(), best, "{board:?}");
        assert_eq!(found(&search.solve(&board)), first_to(best), "{board:?}");
        for target in [best / 2, 2 * best] {
            let solution = search.solve_to(&board, Tile::new(target).unwrap());
            assert_eq!(
                (found(&solution), solution.reached),
                (first_to(target.min(best)), Some(target <= best))
            );
        }
    }
}

/// The graph prunes nothing, and goes deeper than trying every path can.
#[test]
fn pruning_never_changes_the_path_of_a_deep_search() {
    let mut random = Random::new(2);
    for round in 0..300 {
        let (most, moves) = [
            (3, Depth::All),
            (4, Depth::All),
            (4, 14.into()),
            (5, 12.into()),
            (7, 9.into()),
            (20, 7.into()),
        ][round % 6];
        let (board, search) = (random.board_up_to(most), Search::new().moves(moves));
        let graph = search.clone().dedup(Dedup::Global).symmetry(Symmetry::None).graph(&board);
        let (path, tile) = (graph.summary().path.to_string(), graph.summary().max_tile);
        assert_eq!(found(&search.solve(&board)), (path, tile.value()), "{board:?} at {moves}");
        assert_eq!(search.max_tile(&board), Ok(tile), "{board:?} at {moves}");
    }
}

/// These layers are large enough for the probes, and the moves too many for a short search.
#[test]
fn probes_never_change_the_path_or_the_number_of_paths() {
    let boards = [
        (Family::Dense, 7, 14),
        (Family::Low, 6, 12),
        (Family::Half, 10, 12),
        (Family::High, 8, 11),
    ];
    for (seed, (family, side, moves)) in (0..).zip(boards.repeat(3)) {
        let (board, search) = (generated(family, side, seed), Search::new().moves(moves));
        let space = search.clone().dedup(Dedup::Global).symmetry(Symmetry::None).explore(&board);
        let (path, tile) = (&space.summary().path, space.summary().max_tile);
        let solution = search.solve_all(&board, 3);
        assert_eq!(found(&solution), (path.to_string(), tile.value()), "{board:?}");
        assert_eq!(search.max_tile(&board), Ok(tile), "{board:?}");

        let all = solution.all.unwrap();
        let mut ways = HashMap::from([(board.clone(), 1)]);
        for _ in 0..path.len() {
            for (board, count) in std::mem::take(&mut ways) {
                for direction in Move::ALL {
                    *ways.entry(board.slide(direction)).or_default() += count;
                }
            }
        }
        ways.retain(|board, _| board.max_tile() == tile);
        assert_eq!(all.path_count.to_u64(), Some(ways.values().sum()), "{board:?}");
        assert_eq!(&all.paths[0], path);
    }
}

/// Here every move must merge, so the mass bound is as tight as it can be.
#[test]
fn a_ladder_of_tiles_is_climbed_only_with_moves_enough() {
    let mut random = Random::new(3);
    for _ in 0..20 {
        let mut rows = [naive::ladder(11), vec![0; 12], vec![0; 12]];
        rows[1][random.below(12)] = 1 << random.below(3);
        rows[2][random.below(12)] = 1 << random.below(3);
        let board = Board::new(rows).unwrap();
        for moves in [9, 10, 11] {
            let search = Search::new().moves(moves);
            assert_eq!(
                search.solve(&board).replay.path(),
                &search.graph(&board).summary().path,
                "{board:?}"
            );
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

#[test]
fn counts_match_a_set_of_whole_boards() {
    let mut random = Random::new(4);
    for round in 0..240 {
        let (most, moves) = [(3, 20), (4, 9), (8, 5), (32, 3), (12, 4)][round % 5];
        let (board, (symmetry, dedup)) = (random.board_up_to(most), MODES[round % 4]);
        let backend = random.pick(&crate::naive::backends());
        let stats = Search::new()
            .moves(moves)
            .symmetry(symmetry)
            .dedup(dedup)
            .backend(backend)
            .stats(&board);
        let expected =
            naive::layers(&grid(&board), moves, symmetry == Symmetry::Full, dedup == Dedup::Global);
        assert_eq!(counts(&stats), expected, "{board:?} {symmetry} {dedup}");
        assert_eq!(stats.total_states, expected.iter().map(|layer| layer[0]).sum::<u64>());
        assert_eq!(
            stats.exhausted,
            expected.len() <= moves as usize || expected[moves as usize][1] == 0
        );
    }
}

/// Few tiles on a large board: its layers grow slowly, and many states are images of each other.
#[test]
fn deep_counts_on_large_boards_match_too() {
    let mut random = Random::new(5);
    for (symmetry, dedup) in MODES.repeat(3) {
        let side = random.pick(&[9, 17]);
        let mut rows = vec![vec![0; side]; side];
        (0..8).for_each(|_| rows[random.below(side)][random.below(side)] = 2 << random.below(6));
        let stats = Search::new()
            .moves(22)
            .symmetry(symmetry)
            .dedup(dedup)
            .stats(&Board::new(&rows).unwrap());
        assert_eq!(
            counts(&stats),
            naive::layers(&rows, 22, symmetry == Symmetry::Full, dedup == Dedup::Global)
        );
    }
}

#[test]
fn a_turned_or_mirrored_start_gives_the_same_counts() {
    let mut random = Random::new(6);
    for (symmetry, dedup) in MODES.repeat(8) {
        let (board, search) =
            (random.board_up_to(20), Search::new().symmetry(symmetry).dedup(dedup));
        for transform in Transform::ALL {
            assert_eq!(
                search.stats(&board.transformed(transform)).layers,
                search.stats(&board).layers
            );
        }
    }
}

#[test]
fn threads_and_kernels_change_nothing() {
    for (board, moves) in
        [(generated(Family::Low, 6, 1), 13), (generated(Family::Mirrored, 20, 1), 9)]
    {
        let results = |search: Search| {
            let search = search.moves(moves);
            let graph = search.graph(&board);
            let edges: Vec<_> = graph
                .dag()
                .raw_edges()
                .iter()
                .map(|edge| (edge.source(), edge.target(), edge.weight))
                .collect();
            (search.stats(&board), edges, search.moves(moves + 3).solve(&board))
        };
        let expected = results(Search::new().threads(1));
        assert!(expected.0.distinct_boards > 20_000);
        assert!(results(Search::new().threads(7)) == expected);
        assert!(results(Search::new().threads(2).backend(Backend::Portable)) == expected);
    }
}

#[test]
fn no_depth_overflows_the_stack() {
    let (board, search) =
        (Board::new([[2, 0], [0, 4]]).unwrap(), Search::new().moves(Depth::MAX_PARSED));
    assert_eq!(search.stats(&board).layers.len(), 10_001);
    assert_eq!(search.graph(&board).summary().states_per_depth.len(), 10_001);
    assert_eq!(found(&search.solve(&board)), (String::new(), 4));
}

#[test]
fn results_survive_serde() {
    let (board, search) = (generated(Family::Low, 3, 1), Search::new().moves(Depth::All));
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
