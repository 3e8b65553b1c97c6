//! Every best path, routes, details, studies and demanding boards, against trying every path.

use std::collections::BTreeMap;

use slidegraph::generate::{Demand, DemandError, Family, Generator};
use slidegraph::{Board, Dedup, Depth, Move, Replay, Search, Stats, Stop, Symmetry, Transform};

use crate::naive::{self, Grid, Random, generated, grid, largest};
use crate::search::MODES;

/// The largest tile of these paths, and the shortest of them that reach it.
fn best_of<'p>(paths: impl Iterator<Item = &'p (String, Grid)> + Clone) -> (u64, Vec<String>) {
    let tile = paths.clone().map(|(_, end)| largest(end)).max().unwrap();
    let winners: Vec<_> =
        paths.filter(|(_, end)| largest(end) == tile).map(|(path, _)| path.clone()).collect();
    (tile, winners.iter().filter(|path| path.len() == winners[0].len()).cloned().collect())
}

#[test]
fn all_shortest_paths_are_counted_and_listed_in_order() {
    let mut random = Random::new(1);
    for round in 0..60 {
        let (board, moves) =
            (random.board_up_to([4, 4, 9][round % 3]), [7, round as u32 % 4, 5][round % 3]);
        let paths = naive::every_path(&grid(&board), moves);
        let (shortest, all) = (
            best_of(paths.iter()).1,
            Search::new().moves(moves).solve_all(&board, 50).all.unwrap(),
        );
        assert_eq!(all.path_count.to_u64(), Some(shortest.len() as u64), "{board:?}");
        assert!(
            all.paths.iter().map(ToString::to_string).eq(shortest.into_iter().take(50)),
            "{board:?}"
        );
        for direction in Move::ALL {
            let opening = paths.iter().filter(|(path, _)| path.starts_with(&direction.to_string()));
            let expected = (moves > 0 && board.slide(direction) != board)
                .then(|| best_of(opening))
                .map(|(tile, paths)| (tile, paths[0].len() as u32));
            assert_eq!(
                all.first_moves[&direction].map(|best| (best.max_tile.value(), best.moves)),
                expected
            );
        }
    }
}

/// A study prunes nothing, and goes deeper than trying every path can.
#[test]
fn a_study_agrees_with_the_solver_and_the_count() {
    let mut random = Random::new(2);
    for round in 0..80 {
        let (most, moves) = [(4, Depth::All), (5, 13.into()), (20, 7.into())][round % 3];
        let (board, (symmetry, dedup)) = (random.board_up_to(most), MODES[round % 4]);
        let search = Search::new().moves(moves).symmetry(symmetry).dedup(dedup);
        let (study, solution, stats) =
            (search.study(&board), search.solve_all(&board, 9), search.stats(&board));
        let all = solution.all.unwrap();
        assert_eq!((&study.path, &study.path_count), (&all.paths[0], &all.path_count), "{board:?}");
        assert!(
            all.paths
                .iter()
                .all(|path| Replay::new(board.clone(), path.clone()).max_tile() == study.max_tile)
        );
        assert_eq!(
            (study.total_states, study.distinct_boards, study.depth as usize + 1),
            (stats.total_states, stats.distinct_boards, stats.layers.len())
        );
    }
}

#[test]
fn a_route_is_the_first_path_to_exactly_that_board() {
    let (mut random, mut reached) = (Random::new(3), 0);
    for _ in 0..40 {
        let start = random.board_up_to(5);
        let paths = naive::every_path(&grid(&start), 6);
        for _ in 0..6 {
            let end: Board =
                serde_json::from_value(serde_json::json!(paths[random.below(paths.len())].1))
                    .unwrap();
            let (goal, moves) =
                (end.transformed(random.pick(&Transform::ALL[..2])), random.pick(&[3, 6]));
            let first = paths
                .iter()
                .find(|(path, end)| path.len() <= moves && *end == grid(&goal))
                .map(|(path, _)| path.clone());
            let route = Search::new().moves(moves as u32).route(&start, &goal);
            assert_eq!(
                (route.reached, route.replay.path().to_string()),
                (Some(first.is_some()), first.clone().unwrap_or_default())
            );
            reached += usize::from(first.is_some());
        }
    }
    assert!((60..220).contains(&reached));
}

#[test]
fn no_route_leads_to_a_board_of_another_shape() {
    let start = Board::new([[2, 2, 0], [0, 0, 0]]).unwrap();
    let goals = [
        Board::new([[4, 0], [0, 0], [0, 0]]),
        Board::new([[4, 0, 0, 0, 0, 0]]),
        Board::new([[4]]),
        Board::new([[4, 0, 0, 0], [0; 4], [0; 4]]),
    ];
    for goal in goals {
        assert_eq!(Search::new().route(&start, &goal.unwrap()).reached, Some(false));
    }
}

#[test]
fn details_match_the_states_of_the_graph() {
    let mut random = Random::new(4);
    for (symmetry, dedup) in
        MODES.into_iter().chain([(Symmetry::Full, Dedup::None)]).cycle().take(60)
    {
        let (board, search) =
            (random.board_up_to(4), Search::new().moves(6).symmetry(symmetry).dedup(dedup));
        let (stats, dag) = (search.detailed_stats(&board), search.graph(&board).into_dag());
        let unturned = search.symmetry(Symmetry::None).stats(&board);
        let mut paths = vec![0; dag.node_count()];
        paths[0] = 1;
        dag.raw_edges()
            .iter()
            .for_each(|edge| paths[edge.target().index()] += paths[edge.source().index()]);
        for (layer, plain) in stats.layers.iter().zip(unturned.layers) {
            let (mut by_max_tile, mut sum, mut stuck) = (BTreeMap::new(), 0, 0);
            for (state, paths) in
                dag.node_weights().zip(&paths).filter(|(state, _)| state.depth == layer.depth)
            {
                *by_max_tile.entry(state.max_tile).or_insert(0) += 1;
                (sum, stuck) = (sum + paths, stuck + u64::from(state.board.is_stuck()));
            }
            let detail = layer.detail.clone().unwrap();
            assert_eq!(
                (detail.paths, detail.boards, detail.stuck, detail.by_max_tile),
                (sum.into(), plain.states, stuck, by_max_tile)
            );
        }
        assert_eq!(
            serde_json::from_str::<Stats>(&serde_json::to_string(&stats).unwrap()).unwrap(),
            stats
        );
    }
}

#[test]
fn path_counts_outgrow_any_word() {
    let stats = Search::new().moves(200).detailed_stats(&Board::new([[2, 0], [0, 0]]).unwrap());
    assert_eq!(
        stats.layers[200].detail.as_ref().unwrap().paths.to_string(),
        num_bigint::BigUint::from(2_u8).pow(200).to_string()
    );
}

#[test]
fn a_demanding_board_needs_every_move_on_any_number_of_threads() {
    for (moves, rows, cols) in [(0, 1, 1), (5, 20, 20), (9, 2, 5), (30, 4, 4)] {
        let find = |threads| {
            Demand::new(moves, rows, cols).threads(threads).find(&mut Generator::new(1)).unwrap()
        };
        let board = find(1);
        assert_eq!(
            (
                board.rows(),
                board.cols(),
                Search::new().moves(moves).solve(&board).replay.path().len() as u32
            ),
            (rows, cols, moves)
        );
        assert_eq!(find(3), board);
    }
    assert!(matches!(
        Demand::new(2, 1, 2).find(&mut Generator::new(1)),
        Err(DemandError::NotFound { most_moves: 1, stopped: None, best: Some(_) })
    ));
    let hurried = Demand::new(99, 4, 4).time_limit(std::time::Duration::ZERO);
    assert!(matches!(
        hurried.find(&mut Generator::new(1)),
        Err(DemandError::NotFound { stopped: Some(Stop::Time), .. })
    ));
}

#[test]
fn a_stopped_solve_prints_a_short_path_and_the_same_on_every_kernel() {
    let board = generated(Family::Low, 20, 0);
    let path =
        |backend| Search::new().moves(Depth::All).memory(2 << 20).backend(backend).solve(&board);
    let solution = path(slidegraph::Backend::Auto);
    assert_eq!(
        (solution.stopped, solution.replay.max_tile()),
        (Some(Stop::Memory), solution.upper_bound)
    );
    assert!(solution.replay.path().len() <= 24, "{}", solution.replay.path());
    assert_eq!(path(slidegraph::Backend::Portable), solution);
}

/// A board of up to 4x4 is walked as a word, unless a target or details are asked for.
#[test]
fn a_small_board_gets_what_the_explorer_gives() {
    let mut random = Random::new(9);
    for _ in 0..1500 {
        let board = random.board_up_to(4);
        let moves = random.pick(&[
            Depth::Moves(0),
            Depth::Moves(3),
            Depth::Moves(9),
            Depth::Moves(40),
            // More paths than a word can count.
            Depth::Moves(100),
            Depth::All,
        ]);
        let search = Search::new()
            .moves(moves)
            .backend(random.pick(&naive::backends()))
            .symmetry(random.pick(&[Symmetry::Full, Symmetry::None]))
            .dedup(random.pick(&[Dedup::Depth, Dedup::Global]));
        let mut explored = search.solve_to(&board, slidegraph::Tile::MAX);
        explored.reached = None;
        assert_eq!(search.solve(&board), explored, "{board:?}");
        let study = search.study(&board);
        let stats = search.detailed_stats(&board);
        assert_eq!(
            (study.total_states, study.distinct_boards),
            (stats.total_states, stats.distinct_boards),
            "{board:?}"
        );
        assert_eq!(
            (&study.path, study.depth as usize + 1),
            (explored.replay.path(), stats.layers.len())
        );
        assert_eq!(study.path_count, search.solve_all(&board, 0).all.unwrap().path_count);
    }
}
