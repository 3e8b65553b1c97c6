//! Compares the real game with a naive expectimax search and with published figures.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use serde_json::{Value, from_value};
use slidegraph::export::{Export, Format};
use slidegraph::game::{Game, GameError, Goal, Indifference, Player, Start};
use slidegraph::{Backend, Board, Depth, Move, Place, Stop, Symmetry, Tile, View};

use crate::naive::{Grid, Random, grid, slide};

pub fn tile(value: u64) -> Tile {
    Tile::new(value).unwrap()
}

/// Returns the settings of a game that is played to its end.
pub fn whole() -> Game {
    Game::new().moves(Depth::All)
}

/// Returns the graph of the game from `start`, as the JSON that `export` writes.
fn graph(game: &Game, start: &Start, view: View) -> Value {
    let text = crate::space::written(Export::new(Format::Json), &game.graph(start, view).unwrap());
    serde_json::from_str(&text).unwrap()
}

/// Returns every state that a game can reach from `start`, each with its expected score.
pub fn states(start: &Start) -> Vec<(Board, f64)> {
    let graph = graph(&whole(), start, View::Full);
    let states = graph["nodes"].as_array().unwrap().iter().filter(|node| node["kind"] == "state");
    states
        .map(|node| (from_value(node["board"].clone()).unwrap(), node["value"].as_f64().unwrap()))
        .collect()
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-10 * expected.abs(), "{actual} is not {expected}");
}

/// A plain recursive expectimax search. It shares no search code with the library.
struct Expectimax {
    goal: Goal,
    fours: f64,
    /// The row, the column and the tile of each locked cell.
    locked: Vec<(usize, usize, u64)>,
    /// The values that have been computed, by board and by number of moves left.
    known: HashMap<(Grid, u32), f64>,
}

/// In these tests, this number of moves left means that the game is played to its end.
const NO_LIMIT: u32 = u32::MAX;

/// Returns the row, the column and the tile of each cell of `grid`.
fn cells(grid: &Grid) -> impl Iterator<Item = (usize, usize, u64)> + Clone {
    grid.iter()
        .enumerate()
        .flat_map(|(r, row)| row.iter().enumerate().map(move |(c, &tile)| (r, c, tile)))
}

/// Returns the points that merges would score to build every tile of `grid` from 1s. The points that
/// a move scores are the increase in this number.
fn points(grid: &Grid) -> f64 {
    cells(grid).map(|(.., tile)| tile * u64::from(tile.max(1).ilog2())).sum::<u64>() as f64
}

impl Expectimax {
    fn new(goal: Goal, fours: f64) -> Self {
        Self { goal, fours, locked: Vec::new(), known: HashMap::new() }
    }

    /// Returns each board that a new tile can make from `grid`, with its probability.
    fn spawns(&self, grid: &Grid) -> Vec<(Grid, f64)> {
        let empty_cells: Vec<_> = cells(grid).filter(|&(_, _, tile)| tile == 0).collect();
        let mut outcomes = Vec::new();
        for &(row, col, _) in &empty_cells {
            for (tile, chance) in [(2, 1.0 - self.fours), (4, self.fours)] {
                if chance > 0.0 {
                    let mut child = grid.clone();
                    child[row][col] = tile;
                    outcomes.push((child, chance / empty_cells.len() as f64));
                }
            }
        }
        outcomes
    }

    /// Returns the value of one move when `left` moves are left, or `None` if it is not allowed.
    fn option(&mut self, grid: &Grid, direction: Move, left: u32) -> Option<f64> {
        let after = slide(grid, direction);
        let breaks_lock = self.locked.iter().any(|&(row, col, tile)| after[row][col] != tile);
        if left == 0 || after == *grid || breaks_lock {
            return None;
        }
        let mut value = if self.goal == Goal::Score { points(&after) - points(grid) } else { 0.0 };
        let left = if left == NO_LIMIT { left } else { left - 1 };
        for (child, chance) in self.spawns(&after) {
            value += chance * self.value(&child, left);
        }
        Some(value)
    }

    fn has_goal_tile(&self, grid: &Grid) -> bool {
        let Goal::Tile(goal) = self.goal else { return false };
        cells(grid).any(|cell| cell.2 >= goal.value() && !self.locked.contains(&cell))
    }

    /// Returns the value of `grid` under the best play, when `left` moves are left.
    fn value(&mut self, grid: &Grid, left: u32) -> f64 {
        if self.has_goal_tile(grid) || (left == 0 && self.goal == Goal::Survive) {
            return 1.0;
        }
        if let Some(&value) = self.known.get(&(grid.clone(), left)) {
            return value;
        }
        let value = Move::ALL
            .into_iter()
            .filter_map(|direction| self.option(grid, direction, left))
            .fold(0.0, f64::max);
        self.known.insert((grid.clone(), left), value);
        value
    }

    /// Asserts that `game` gives `board` and each of its moves the same value as this search does.
    #[track_caller]
    fn assert_agrees(&mut self, game: Game, board: &Board, left: u32) {
        let game = game.goal(self.goal).fours(self.fours).allow_ones(true);
        let odds = game.odds(&board.clone().into()).unwrap();
        assert_near(odds.value.unwrap(), self.value(&grid(board), left));
        for direction in Move::ALL {
            let (actual, expected) =
                (odds.options[&direction], self.option(&grid(board), direction, left));
            assert_eq!(actual.is_some(), expected.is_some(), "{direction} on {board:?}");
            assert_near(actual.unwrap_or(0.0), expected.unwrap_or(0.0));
        }
        let top = odds.options.values().flatten().copied().reduce(f64::max);
        assert_eq!(odds.best.is_some(), top.is_some());
        assert_near(
            odds.best.and_then(|best| odds.options[&best]).unwrap_or(0.0),
            top.unwrap_or(0.0),
        );
    }
}

/// Returns a random board with few empty cells. Such a board keeps the naive search small, and some
/// of its games end within a few moves.
fn position(random: &mut Random, rows: usize, cols: usize) -> Board {
    let (least, span) = random.pick(&[(1, 2), (1, 4), (1, 12), (0, 4)]);
    let mut cell = || if random.below(8) == 0 { 0 } else { 1 << (least + random.below(span)) };
    Board::new(
        (0..rows).map(|_| (0..cols).map(|_| cell()).collect::<Vec<u64>>()).collect::<Vec<_>>(),
    )
    .unwrap()
}

/// The rows, the columns and the number of moves of the random boards in these tests.
const SHAPES: [(usize, usize, u32); 8] = [
    (2, 2, NO_LIMIT),
    (1, 4, NO_LIMIT),
    (2, 3, 6),
    (4, 2, 3),
    (3, 3, 3),
    (2, 8, 2),
    (4, 4, 2),
    (16, 1, 0),
];

fn depth(left: u32) -> Depth {
    if left == NO_LIMIT { Depth::All } else { left.into() }
}

#[test]
fn odds_match_a_naive_expectimax() {
    let mut random = Random::new(1);
    for (rows, cols, left) in SHAPES.repeat(25) {
        let board = position(&mut random, rows, cols);
        let survive = if left == NO_LIMIT { Goal::Score } else { Goal::Survive };
        let goal = random.pick(&[
            Goal::Score,
            Goal::Score,
            survive,
            Goal::Tile(tile(4)),
            Goal::Tile(tile(2 * board.max_tile().value().max(1))),
        ]);
        let game = Game::new().moves(depth(left)).backend(random.pick(&crate::naive::backends()));
        Expectimax::new(goal, random.pick(&[0.1, 0.5, 0.0, 1.0])).assert_agrees(game, &board, left);
    }
}

#[test]
fn locked_endgames_match_a_naive_expectimax() {
    let mut random = Random::new(2);
    for _ in 0..12 {
        let [a, b, c, d, e] = [(); 5].map(|()| random.pick(&[0, 2, 2, 4, 8]));
        let board = Board::new([
            [32768, 32, 64, 128],
            [256, 512, 1024, 2048],
            [4096, 32, a, b],
            [8192, c, d, e],
        ])
        .unwrap();
        let mut naive = Expectimax::new(
            random.pick(&[Goal::Tile(tile(16)), Goal::Tile(tile(32)), Goal::Score]),
            0.1,
        );
        naive.locked = cells(&grid(&board)).filter(|cell| cell.2 >= 32).collect();
        naive.assert_agrees(whole().lock(tile(32)), &board, NO_LIMIT);
    }
}

#[test]
fn counts_match_sets_of_whole_boards() {
    let mut random = Random::new(3);
    for (rows, cols, left) in SHAPES[2..].repeat(5) {
        let (board, naive) = (
            position(&mut random, rows, cols),
            Expectimax::new(Goal::Score, random.pick(&[0.1, 0.0, 1.0])),
        );
        let counts = Game::new()
            .moves(left)
            .fours(naive.fours)
            .symmetry(Symmetry::None)
            .allow_ones(true)
            .count(&board.clone().into())
            .unwrap();
        let mut states = BTreeSet::from([grid(&board)]);
        for (layer, made) in counts.layers.iter().zip(0..) {
            let moved = |state: &Grid| {
                Move::ALL
                    .map(|direction| slide(state, direction))
                    .into_iter()
                    .filter(|after| after != state)
                    .collect::<Vec<_>>()
            };
            let after: BTreeSet<_> =
                states.iter().filter(|_| made < left).flat_map(moved).collect();
            let dead = states.iter().filter(|state| moved(state).is_empty()).count();
            assert_eq!(
                (layer.place, [layer.states, layer.afterstates, layer.dead]),
                (
                    Place::Depth(made.into()),
                    [states.len(), after.len(), dead].map(|count| count as u64)
                )
            );
            states = after
                .iter()
                .flat_map(|after| naive.spawns(after))
                .map(|(child, _)| child)
                .collect();
        }
        assert!(states.is_empty());
    }
}

#[test]
fn the_published_figures_come_out() {
    let figures = [
        (2, 110, 67, 66.964149457, 32, 0.082887289072),
        (3, 21_752, 14_883, 480.258271776, 128, 0.056992160496),
    ];
    for (cols, states, afterstates, score, goal, chance) in figures {
        let start = Start::New { rows: 2, cols };
        let counts = whole().count(&start).unwrap();
        assert_eq!((counts.total_states, counts.total_afterstates), (states, afterstates));
        assert_near(whole().odds(&start).unwrap().value.unwrap(), score);
        assert_near(
            whole().goal(Goal::Tile(tile(goal))).odds(&start).unwrap().value.unwrap(),
            chance,
        );
    }
    let below_8 = whole().below(tile(8)).count(&Start::New { rows: 4, cols: 4 }).unwrap();
    assert_eq!((below_8.total_states, below_8.total_afterstates), (84_660, 7_932));
    let layers = whole().max_sum(40).count(&Start::New { rows: 4, cols: 3 }).unwrap().layers;
    assert_eq!(
        [0, 1, 2, 3, layers.len() - 1].map(|layer| layers[layer].states),
        [22, 72, 172, 366, 148_006]
    );
}

#[test]
fn threads_and_kernels_give_the_same_bits() {
    let start =
        Board::new([[256, 128, 64, 32], [2, 4, 8, 16], [0, 2, 0, 4], [0, 0, 2, 8]]).unwrap().into();
    let results = |moves: u32, threads, backend| {
        let game = Game::new().moves(moves).threads(threads).backend(backend);
        (game.odds(&start).unwrap(), game.count(&start).unwrap())
    };
    let expected = results(4, 1, Backend::Portable);
    for backend in crate::naive::backends() {
        assert_eq!(results(4, 5, backend), expected);
    }

    // Duplicates are removed in rounds of about a million boards, so this search needs several rounds.
    let expected = results(6, 1, Backend::default());
    assert!(expected.1.total_states > 1_000_000);
    assert_eq!(results(6, 5, Backend::default()), expected);
}

#[test]
fn stopped_odds_are_exact_for_fewer_moves() {
    let start =
        Board::new([[256, 128, 64, 32], [2, 4, 8, 16], [0, 2, 0, 4], [0, 0, 2, 8]]).unwrap().into();
    let flag = Arc::new(AtomicBool::new(false));
    let cancelling = Game::new()
        .cancel_on(flag.clone())
        .on_progress(move |progress| flag.store(progress.done > 50_000, Relaxed));
    for (game, stop) in [(cancelling, Stop::Cancelled), (Game::new().memory(4 << 20), Stop::Memory)]
    {
        let odds = game.moves(30).odds(&start).unwrap();
        assert!(
            odds.stopped == Some(stop) && matches!(odds.moves, Depth::Moves(4..10)),
            "{odds:?}"
        );
        assert_eq!(odds.options, Game::new().moves(odds.moves).odds(&start).unwrap().options);
    }
    let unfinished = whole().memory(1 << 20).odds(&Start::New { rows: 3, cols: 3 }).unwrap();
    assert_eq!((unfinished.stopped, unfinished.value), (Some(Stop::Memory), None));
}

#[test]
fn a_tile_that_outgrows_its_cell_is_exact_or_refused() {
    let board = Board::new([[16384, 16384, 32768, 2]]).unwrap();
    Expectimax::new(Goal::Score, 0.1).assert_agrees(Game::new().moves(2), &board, 2);
    Expectimax::new(Goal::Tile(tile(65536)), 0.1).assert_agrees(whole(), &board, NO_LIMIT);
    assert!(matches!(whole().odds(&board.clone().into()), Err(GameError::TooLarge(_))));
    assert!(matches!(whole().count(&board.into()), Err(GameError::TooLarge(_))));
    assert!(matches!(
        Game::new().odds(&Board::new([[65536, 2]]).unwrap().into()),
        Err(GameError::TooLarge(_))
    ));
}

#[test]
fn a_graph_ends_with_its_moves_where_a_tile_outgrows_its_cell() {
    let start = Board::new([[16384, 16384, 32768, 2]]).unwrap().into();
    let full = graph(&Game::new().moves(2), &start, View::Full);
    let nodes = full["nodes"].as_array().unwrap();
    assert!(nodes.iter().any(|node| node["depth"] == 2 && node["board"][0][0] == 65536));
    assert!(nodes.iter().all(|node| node["omitted"].as_u64().unwrap_or(0) == 0), "{full}");
    for edge in full["edges"].as_array().unwrap() {
        assert_ne!(nodes[edge["source"].as_u64().unwrap() as usize]["depth"], 2);
    }
}

#[test]
fn every_edge_of_the_graph_replays_and_every_value_is_right() {
    let mut random = Random::new(4);
    for (rows, cols, left) in SHAPES.repeat(3) {
        let board = position(&mut random, rows, cols);
        let goal =
            random.pick(&[Goal::Score, Goal::Tile(tile(2 * board.max_tile().value().max(1)))]);
        let (game, start, mut naive) = (
            Game::new().moves(depth(left)).goal(goal).allow_ones(true),
            board.into(),
            Expectimax::new(goal, 0.1),
        );
        let full = graph(&game, &start, View::Full);
        let nodes = full["nodes"].as_array().unwrap();
        let counts = game.count(&start).unwrap();
        assert_eq!(nodes.len() as u64, counts.total_states + counts.total_afterstates);
        let board = |node: &Value| from_value::<Grid>(node["board"].clone()).unwrap();
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let mut means = vec![0.0; nodes.len()];
        for edge in full["edges"].as_array().unwrap() {
            let target = &nodes[number(&edge["target"])];
            let mut next = board(&nodes[number(&edge["source"])]);
            if let Some(probability) = edge["probability"].as_f64() {
                next[number(&edge["cell"][0])][number(&edge["cell"][1])] =
                    edge["tile"].as_u64().unwrap();
                means[number(&edge["source"])] += probability * target["value"].as_f64().unwrap();
            } else {
                next = slide(&next, from_value(edge["move"].clone()).unwrap());
            }
            let turned = Board::new(next)
                .unwrap()
                .transformed(from_value(edge["transform"].clone()).unwrap());
            assert_eq!(grid(&turned), board(target));
        }
        for (node, mean) in nodes.iter().zip(means) {
            let left = left - node["depth"].as_u64().unwrap_or(0) as u32;
            let expected =
                if node["kind"] == "state" { naive.value(&board(node), left) } else { mean };
            assert_near(node["value"].as_f64().unwrap(), expected);
        }
        let count = |view| graph(&game, &start, view)["nodes"].as_array().unwrap().len();
        assert_eq!(
            count(View::Optimal),
            nodes.iter().filter(|node| node["on_path"] == true).count()
        );
        assert!(count(View::Auto) <= 36);
    }
}

#[test]
fn a_solved_game_gives_each_position_what_solving_it_alone_does() {
    let start = Start::New { rows: 1, cols: 5 };
    let solved = whole().solve(&start).unwrap();
    let boards: Vec<_> = states(&start).into_iter().map(|(board, _)| board).collect();
    let starts: Vec<Start> = boards.iter().cloned().map(Start::from).collect();
    let game = whole();
    for ((board, rating), together) in
        boards.iter().zip(solved.rate(&boards).unwrap()).zip(game.odds_of_each(&starts))
    {
        let alone = whole().odds(&board.clone().into()).unwrap();
        assert_eq!(Some(rating.unwrap().value), alone.value);
        assert_eq!(solved.odds(board).unwrap().unwrap().options, alone.options);
        assert_eq!(together.unwrap().options, alone.options);
    }
    let afterstates: usize = solved.layers().map(|layer| layer.unwrap().afterstates().len()).sum();
    assert_eq!(afterstates as u64, whole().count(&start).unwrap().total_afterstates);
}

#[test]
fn an_afterstate_is_worth_the_mean_of_the_states_that_follow_it() {
    let solved = whole().solve(&Start::New { rows: 2, cols: 2 }).unwrap();
    let mut naive = Expectimax::new(Goal::Score, 0.1);
    for layer in solved.layers().map(Result::unwrap) {
        assert_eq!(layer.values().len(), layer.afterstates().len());
        for (afterstate, &value) in layer.afterstates().zip(layer.values()) {
            let states = naive.spawns(&grid(&afterstate));
            let shares = states.iter().map(|(state, chance)| chance * naive.value(state, NO_LIMIT));
            assert_near(value, shares.sum());
        }
    }
}

#[test]
fn many_positions_are_held_only_as_far_as_the_memory_limit_allows() {
    let boards = states(&Start::New { rows: 2, cols: 2 });
    let items: Vec<_> = boards.iter().cycle().take(20_000).collect();
    let taken = AtomicUsize::new(0);
    let game = whole().memory(2 << 20);
    let results = game.odds_of_each_by(&items, |(board, _)| {
        taken.fetch_add(1, Relaxed);
        board.clone().into()
    });
    let mut answered = 0;
    for (odds, (_, value)) in results.zip(&items) {
        assert_eq!(odds.unwrap().value, Some(*value));
        assert!(taken.load(Relaxed) - answered < 2000);
        answered += 1;
    }
    assert_eq!(answered, items.len());
}

#[test]
fn odds_that_were_solved_together_are_still_given_after_a_cancellation() {
    let cancel = Arc::new(AtomicBool::new(false));
    let game = whole().cancel_on(cancel.clone());
    let starts = [[[2, 2], [0, 0]], [[4, 2], [0, 0]]].map(|rows| Board::new(rows).unwrap().into());
    let mut each = game.odds_of_each(&starts);
    each.next().unwrap().unwrap();
    cancel.store(true, Relaxed);
    let second = each.next().unwrap().unwrap();
    assert_eq!((second.value, second.stopped), (whole().odds(&starts[1]).unwrap().value, None));
}

#[test]
fn no_move_is_recommended_where_none_is_better() {
    let why = |goal, rows: [[u64; 2]; 2]| {
        Game::new()
            .goal(Goal::Tile(tile(goal)))
            .odds(&Board::new(rows).unwrap().into())
            .unwrap()
            .indifference
    };
    assert_eq!(why(2048, [[2, 2], [0, 0]]), Some(Indifference::OutOfReach));
    assert_eq!(why(4, [[4, 2], [0, 0]]), Some(Indifference::Met));
    assert_eq!(why(8, [[4, 2], [2, 4]]), Some(Indifference::NoMove));
    assert_eq!(why(16, [[8, 4], [4, 0]]), Some(Indifference::Tie));
    assert_eq!(why(16, [[8, 4], [2, 2]]), None);
}

#[test]
fn a_start_with_a_1_is_refused_unless_ones_are_allowed() {
    let start = Board::new([[2, 0], [1, 1]]).unwrap().into();
    let errors = |game: Game| {
        [
            game.odds(&start).err(),
            game.count(&start).err(),
            game.solve(&start).err(),
            game.graph(&start, View::Full).err(),
            game.play(&start, &Player::Best, 0).err(),
        ]
    };
    for error in errors(Game::new()) {
        let error = error.unwrap();
        assert!(matches!(error, GameError::TileOfOne { position: (1, 0), .. }), "{error}");
        assert_eq!(error.remedy().unwrap().values, ["exponents", "tiles"]);
    }
    assert!(errors(Game::new().allow_ones(true)).iter().all(Option::is_none));

    // No tile has the exponent 64, so the error must not advise reading the numbers as exponents.
    let error = Game::new().odds(&Board::new([[1, 64]]).unwrap().into()).unwrap_err();
    assert_eq!(error.remedy().unwrap().values, ["tiles"]);
}

#[test]
fn the_default_is_five_moves_unless_the_start_or_a_rule_implies_the_whole_game() {
    let position = Board::new([[16, 2], [0, 0]]).unwrap().into();
    let new = Start::New { rows: 2, cols: 2 };
    let moves = |game: Game, start| game.odds(start).unwrap().moves;
    assert_eq!(moves(Game::new(), &position), Depth::Moves(5));
    assert_eq!(moves(Game::new(), &new), Depth::All);
    assert_eq!(moves(Game::new().lock(tile(16)), &position), Depth::All);
    assert_eq!(moves(Game::new().never_merge(tile(16)), &position), Depth::All);
    assert_eq!(moves(Game::new().moves(3), &new), Depth::Moves(3));
    assert_eq!(Game::new().max_sum(30).count(&position).unwrap().moves, Depth::All);

    // An adviser keeps the whole game that it solved, but must not use it for a five-move question.
    let mut adviser = Game::new().adviser();
    adviser.odds(&new).unwrap();
    assert_eq!(adviser.odds(&position).unwrap(), Game::new().odds(&position).unwrap());
    let play = |game: Game| game.play(&new, &Player::Best, 1).unwrap();
    assert_eq!(play(Game::new()), play(whole()));
}

#[test]
fn no_play_reaches_a_tile_in_fewer_moves_than_the_lower_bound() {
    let mut random = Random::new(5);
    for (rows, cols) in [(2, 2), (1, 3), (1, 1)].repeat(20) {
        let board = position(&mut random, rows, cols);
        let goal = Goal::Tile(tile(4 << random.below(6)));
        let too_few = match goal.fewest_moves_from(&board) {
            None => NO_LIMIT,
            Some(0) => continue,
            Some(fewest) => fewest as u32 - 1,
        };
        assert_eq!(
            Expectimax::new(goal, 0.5).value(&grid(&board), too_few),
            0.0,
            "{goal}: {board:?}"
        );
    }
    let board = Board::new([[2, 2], [4, 0]]).unwrap();
    let fewest = [4, 8, 32, 64].map(|goal| Goal::Tile(tile(goal)).fewest_moves_from(&board));
    assert_eq!(fewest, [Some(0), Some(1), Some(6), None]);
}

#[test]
fn a_chance_is_never_rounded_to_none_or_all() {
    let shown = [0.0, 1e-9, 0.5, 0.999_999_467, 1.0].map(|chance| Goal::Survive.format(chance));
    assert_eq!(shown, ["0.0000%", "1.00e-7%", "50.0000%", "99.999947%", "100.0000%"]);
}

/// Plays this number of 2x3 `games` with the best moves. Returns the distance from their mean score
/// to the exact expected score, in standard errors.
fn deviation_of_best_play(games: u64) -> f64 {
    let start = Start::New { rows: 2, cols: 3 };
    let mut adviser = whole().adviser();
    let scores: Vec<_> = (0..games)
        .map(|seed| adviser.play(&start, &Player::Best, seed).unwrap().score as f64)
        .collect();
    let mean = scores.iter().sum::<f64>() / games as f64;
    let variance =
        scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (games - 1) as f64;
    let error = (variance / games as f64).sqrt();
    println!("mean {mean}, standard error {error}");
    (mean - 480.258_271_776) / error
}

#[test]
fn the_best_play_scores_what_is_expected() {
    assert!(deviation_of_best_play(500).abs() < 3.0);
}

#[test]
#[ignore = "takes long without optimisation"]
fn the_best_play_scores_what_is_expected_over_ten_thousand_games() {
    assert!(deviation_of_best_play(10_000).abs() < 3.0);
}

#[test]
#[ignore = "takes long without optimisation"]
fn a_3x3_game_has_its_published_counts() {
    let counts = whole().count(&Start::New { rows: 3, cols: 3 }).unwrap();
    assert_eq!((counts.total_states, counts.total_afterstates), (48_713_519, 31_431_374));
}
