//! Tests of `solve_all`, `route`, `study` and `detailed_stats`, and of the search for boards that
//! need many moves.

use std::collections::BTreeMap;

use slidegraph::generate::{Demand, DemandError, Family, Generator};
use slidegraph::{
    Backend, Board, Dedup, Depth, Move, Replay, Search, Stats, Stop, Study, Symmetry, Tile,
    Transform,
};

use crate::naive::{self, Grid, Random, generated, grid, largest};
use crate::search::MODES;

/// Returns the largest tile that any of `paths` reaches, and the shortest paths that reach that
/// tile. `paths` must be sorted by length.
fn best_of<'p>(paths: impl Iterator<Item = &'p (String, Grid)>) -> (u64, Vec<String>) {
    let mut best_tile = 0;
    let mut shortest: Vec<String> = Vec::new();
    for (path, end) in paths {
        let tile = largest(end);
        if shortest.is_empty() || tile > best_tile {
            best_tile = tile;
            shortest = vec![path.clone()];
        } else if tile == best_tile && path.len() == shortest[0].len() {
            shortest.push(path.clone());
        }
    }
    (best_tile, shortest)
}

#[test]
fn all_shortest_paths_are_counted_and_listed_in_order() {
    let mut random = Random::new(1);
    for round in 0..36 {
        let (longest_side, moves) = [(4, 6), (4, round % 4), (9, 5)][round as usize % 3];
        let board = random.board_up_to(longest_side);
        let paths = naive::every_path(&grid(&board), moves);
        let (_, shortest) = best_of(paths.iter());

        let all = Search::new().moves(moves).solve_all(&board, 50).all.unwrap();
        assert_eq!(all.path_count.to_u64(), Some(shortest.len() as u64), "{board:?}");
        let listed: Vec<_> = all.paths.iter().map(ToString::to_string).collect();
        assert_eq!(listed, shortest[..shortest.len().min(50)], "{board:?}");

        for (direction, first_move) in Move::ALL.map(|key| (key, all.first_moves[&key])) {
            if moves == 0 || board.slide(direction) == board {
                assert_eq!(first_move, None);
                continue;
            }
            let letter = direction.to_string();
            let (tile, shortest) =
                best_of(paths.iter().filter(|(path, _)| path.starts_with(&letter)));
            let first_move = first_move.unwrap();
            assert_eq!(first_move.max_tile.value(), tile);
            assert_eq!(first_move.moves as usize, shortest[0].len());
        }
    }
}

/// `Search::study` visits every state and prunes nothing. It can therefore check the solver on
/// searches that are too deep for trying every sequence of moves.
#[test]
fn a_study_agrees_with_the_solver_and_the_count() {
    let mut random = Random::new(2);
    for round in 0..36 {
        let (longest_side, moves) = [(4, Depth::All), (5, 12.into()), (20, 6.into())][round % 3];
        let (symmetry, dedup) = MODES[round % 4];
        let board = random.board_up_to(longest_side);
        let search = Search::new().moves(moves).symmetry(symmetry).dedup(dedup);
        let study = search.study(&board);

        let all = search.solve_all(&board, 9).all.unwrap();
        assert_eq!((&study.path, &study.path_count), (&all.paths[0], &all.path_count), "{board:?}");
        for path in all.paths {
            assert_eq!(Replay::new(board.clone(), path).max_tile(), study.max_tile);
        }
        assert_same_totals(&study, &search.stats(&board), &board);
    }
}

fn assert_same_totals(study: &Study, stats: &Stats, board: &Board) {
    assert_eq!(study.total_states, stats.total_states, "{board:?}");
    assert_eq!(study.distinct_boards, stats.distinct_boards, "{board:?}");
    assert_eq!(study.depth as usize + 1, stats.layers.len(), "{board:?}");
}

#[test]
fn a_route_is_the_first_path_to_exactly_that_board() {
    let mut random = Random::new(3);
    let mut reached = 0;
    let mut missed = 0;
    for _ in 0..24 {
        let start = random.board_up_to(5);
        let paths = naive::every_path(&grid(&start), 5);
        for _ in 0..8 {
            // The goal is the end of a random path. Half of the goals are then reflected, which
            // often puts them out of reach. The goal is built through JSON, because `Board::new`
            // refuses the tiles above 2^40 that merging can make.
            let (_, end) = &paths[random.below(paths.len())];
            let end: Board = serde_json::from_value(serde_json::json!(end)).unwrap();
            let goal =
                end.transformed(random.pick(&[Transform::Identity, Transform::FlipHorizontal]));
            let moves = random.pick(&[3, 5]);

            let goal_grid = grid(&goal);
            let first = paths.iter().find(|(path, end)| path.len() <= moves && *end == goal_grid);
            let route = Search::new().moves(moves as u32).route(&start, &goal);
            let outcome = (route.reached, route.replay.path().to_string());
            if let Some((path, _)) = first {
                assert_eq!(outcome, (Some(true), path.clone()));
                reached += 1;
            } else {
                assert_eq!(outcome, (Some(false), String::new()));
                missed += 1;
            }
        }
    }
    assert!(reached > 40 && missed > 20, "{reached} were reached, and {missed} missed");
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
    let modes = MODES.into_iter().chain([(Symmetry::Full, Dedup::None)]);
    for (symmetry, dedup) in modes.cycle().take(60) {
        let board = random.board_up_to(4);
        let search = Search::new().moves(6).symmetry(symmetry).dedup(dedup);
        let stats = search.detailed_stats(&board);
        let dag = search.graph(&board).into_dag();
        let without_symmetry = search.symmetry(Symmetry::None).stats(&board);

        let mut paths_to_state = vec![0; dag.node_count()];
        paths_to_state[0] = 1;
        for edge in dag.raw_edges() {
            paths_to_state[edge.target().index()] += paths_to_state[edge.source().index()];
        }
        for (layer, plain_layer) in stats.layers.iter().zip(without_symmetry.layers) {
            let mut by_max_tile = BTreeMap::new();
            let mut paths = 0;
            let mut stuck = 0;
            for (state, state_paths) in dag.node_weights().zip(&paths_to_state) {
                if state.depth == layer.depth {
                    *by_max_tile.entry(state.max_tile).or_insert(0) += 1;
                    paths += state_paths;
                    stuck += u64::from(state.board.is_stuck());
                }
            }
            let detail = layer.detail.clone().unwrap();
            assert_eq!(
                (detail.paths, detail.boards, detail.stuck, detail.by_max_tile),
                (paths.into(), plain_layer.states, stuck, by_max_tile)
            );
        }
        let json = serde_json::to_string(&stats).unwrap();
        assert_eq!(serde_json::from_str::<Stats>(&json).unwrap(), stats);
    }
}

#[test]
fn path_counts_can_exceed_128_bits() {
    let stats = Search::new().moves(200).detailed_stats(&Board::new([[2, 0], [0, 0]]).unwrap());
    assert_eq!(
        stats.layers[200].detail.as_ref().unwrap().paths.to_string(),
        num_bigint::BigUint::from(2_u8).pow(200).to_string()
    );
}

#[test]
fn a_demanding_board_needs_every_move_on_any_number_of_threads() {
    for (moves, rows, cols) in [(0, 1, 1), (5, 20, 20), (9, 2, 5), (20, 4, 4)] {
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
    let board = generated(Family::Low, 14, 0);
    let solve =
        |backend| Search::new().moves(Depth::All).memory(512 << 10).backend(backend).solve(&board);
    let solution = solve(Backend::Auto);
    assert_eq!(
        (solution.stopped, solution.replay.max_tile()),
        (Some(Stop::Memory), solution.upper_bound)
    );
    assert!(solution.replay.path().len() <= 24, "{}", solution.replay.path());
    assert_eq!(solve(Backend::Portable), solution);
}

#[test]
fn a_small_board_gets_what_the_explorer_gives() {
    let mut random = Random::new(9);
    for _ in 0..200 {
        let board = random.board_up_to(4);
        let moves = random.pick(&[0.into(), 3.into(), 9.into(), 16.into(), Depth::All]);
        let search = Search::new()
            .moves(moves)
            .backend(random.pick(&naive::backends()))
            .symmetry(random.pick(&[Symmetry::Full, Symmetry::None]))
            .dedup(random.pick(&[Dedup::Depth, Dedup::Global]));
        assert_small_board_search_is_exact(&search, &board);
    }
}

#[test]
fn a_small_board_stays_exact_when_its_counts_are_large() {
    // The special search for small boards gives up above 60,000 states.
    let search = Search::new().moves(50);
    let board = generated(Family::Low, 4, 2);
    assert!(search.study(&board).total_states > 60_000);
    assert_small_board_search_is_exact(&search, &board);

    // After 100 moves, the number of paths to a state does not fit in 64 bits.
    let search = Search::new().moves(100);
    assert_small_board_search_is_exact(&search, &Board::new([[2, 2, 0], [4, 0, 1]]).unwrap());
}

/// `solve` and `study` use a special search for boards of up to 4x4. This function compares their
/// results with `solve_to`, `solve_all` and `stats`, which always use the general search.
fn assert_small_board_search_is_exact(search: &Search, board: &Board) {
    let mut expected = search.solve_to(board, Tile::MAX);
    expected.reached = None;
    assert_eq!(search.solve(board), expected, "{board:?}");

    let study = search.study(board);
    assert_same_totals(&study, &search.stats(board), board);
    assert_eq!(&study.path, expected.replay.path(), "{board:?}");
    assert_eq!(study.path_count, search.solve_all(board, 0).all.unwrap().path_count, "{board:?}");
}
