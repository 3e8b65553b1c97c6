//! The real game, against a naive expectimax and the published figures.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use slidegraph::game::{Game, GameError, Goal, Kind, Place, Start, Step};
use slidegraph::petgraph::visit::EdgeRef;
use slidegraph::{Backend, Board, Depth, Limits, Move, Stop, Symmetry, Tile, View};

use crate::naive::{Grid, Random, grid, slide};

pub fn tile(value: u64) -> Tile {
    Tile::new(value).unwrap()
}

pub fn whole() -> Game {
    Game::new().moves(Depth::All)
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-10 * expected.abs(), "{actual} is not {expected}");
}

/// The game as its rules say it, with none of the library's code.
struct Naive {
    goal: Goal,
    fours: f64,
    locked: Vec<(usize, usize, u64)>,
    known: HashMap<(Grid, u32), f64>,
}

fn cells(grid: &Grid) -> impl Iterator<Item = (usize, usize, u64)> + Clone {
    grid.iter()
        .enumerate()
        .flat_map(|(r, row)| row.iter().enumerate().map(move |(c, &tile)| (r, c, tile)))
}

impl Naive {
    fn new(goal: Goal, fours: f64) -> Self {
        Self { goal, fours, locked: Vec::new(), known: HashMap::new() }
    }

    fn spawns(&self, grid: &Grid) -> Vec<(Grid, f64)> {
        let empty = cells(grid).filter(|cell| cell.2 == 0);
        let outcomes = empty
            .clone()
            .flat_map(|(r, c, _)| [(r, c, 2, 1.0 - self.fours), (r, c, 4, self.fours)]);
        let spawned = |(r, c, tile, chance): (usize, usize, u64, f64)| {
            let mut grid = grid.clone();
            grid[r][c] = tile;
            (grid, chance / empty.clone().count() as f64)
        };
        outcomes.filter(|outcome| outcome.3 > 0.0).map(spawned).collect()
    }

    fn option(&mut self, grid: &Grid, direction: Move, left: u32) -> Option<f64> {
        let after = slide(grid, direction);
        if left == 0
            || after == *grid
            || self.locked.iter().any(|&(r, c, tile)| after[r][c] != tile)
        {
            return None;
        }
        let points = |grid| {
            cells(grid).map(|(.., tile)| tile * u64::from(tile.max(1).ilog2())).sum::<u64>() as f64
        };
        let gain = if self.goal == Goal::Score { points(&after) - points(grid) } else { 0.0 };
        let left = if left == u32::MAX { left } else { left - 1 };
        Some(
            gain + self
                .spawns(&after)
                .iter()
                .map(|(child, chance)| chance * self.value(child, left))
                .sum::<f64>(),
        )
    }

    fn value(&mut self, grid: &Grid, left: u32) -> f64 {
        let is_free = |r, c| !self.locked.iter().any(|lock| (lock.0, lock.1) == (r, c));
        let has =
            |goal: Tile| cells(grid).any(|(r, c, tile)| tile >= goal.value() && is_free(r, c));
        if matches!(self.goal, Goal::Tile(goal) if has(goal))
            || (left == 0 && self.goal == Goal::Survive)
        {
            return 1.0;
        }
        if let Some(&value) = self.known.get(&(grid.clone(), left)) {
            return value;
        }
        let value = Move::ALL
            .into_iter()
            .filter_map(|direction| self.option(grid, direction, left))
            .fold(0.0, f64::max);
        *self.known.entry((grid.clone(), left)).or_insert(value)
    }

    #[track_caller]
    fn assert_agrees(&mut self, game: Game, board: &Board, left: u32) {
        let odds = game.goal(self.goal).fours(self.fours).odds(&board.clone().into()).unwrap();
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

/// A crowded board, so that the naive search can follow it and some futures die.
fn position(random: &mut Random, rows: usize, cols: usize) -> Board {
    let (least, span) = random.pick(&[(1, 2), (1, 4), (1, 12), (0, 4)]);
    let mut cell = || if random.below(8) == 0 { 0 } else { 1 << (least + random.below(span)) };
    Board::new(
        (0..rows).map(|_| (0..cols).map(|_| cell()).collect::<Vec<u64>>()).collect::<Vec<_>>(),
    )
    .unwrap()
}

const SHAPES: [(usize, usize, u32); 8] = [
    (2, 2, u32::MAX),
    (1, 4, u32::MAX),
    (2, 3, 6),
    (4, 2, 3),
    (3, 3, 3),
    (2, 8, 2),
    (4, 4, 2),
    (16, 1, 0),
];

fn depth(left: u32) -> Depth {
    if left == u32::MAX { Depth::All } else { left.into() }
}

#[test]
fn odds_match_a_naive_expectimax() {
    let mut random = Random::new(1);
    for (rows, cols, left) in SHAPES.repeat(25) {
        let board = position(&mut random, rows, cols);
        let survive = if left == u32::MAX { Goal::Score } else { Goal::Survive };
        let goal = random.pick(&[
            Goal::Score,
            Goal::Score,
            survive,
            Goal::Tile(tile(4)),
            Goal::Tile(tile(2 * board.max_tile().value().max(1))),
        ]);
        let game = Game::new()
            .moves(depth(left))
            .backend(random.pick(&[Backend::Auto, Backend::Portable]));
        Naive::new(goal, random.pick(&[0.1, 0.5, 0.0, 1.0])).assert_agrees(game, &board, left);
    }
}

#[test]
fn locked_endgames_match_it_too() {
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
        let mut naive = Naive::new(
            random.pick(&[Goal::Tile(tile(16)), Goal::Tile(tile(32)), Goal::Score]),
            0.1,
        );
        naive.locked = cells(&grid(&board)).filter(|cell| cell.2 >= 32).collect();
        naive.assert_agrees(whole().lock(tile(32)), &board, u32::MAX);
    }
}

#[test]
fn counts_match_sets_of_whole_boards() {
    let mut random = Random::new(3);
    for (rows, cols, left) in SHAPES[2..].repeat(5) {
        let (board, naive) = (
            position(&mut random, rows, cols),
            Naive::new(Goal::Score, random.pick(&[0.1, 0.0, 1.0])),
        );
        let counts = Game::new()
            .moves(left)
            .fours(naive.fours)
            .symmetry(Symmetry::None)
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
    let results = |threads, backend| {
        let game = Game::new().moves(6).limits(Limits::new().threads(threads)).backend(backend);
        (game.odds(&start).unwrap(), game.count(&start).unwrap())
    };
    let expected = results(1, Backend::Portable);
    assert!(expected.1.total_states > 1_000_000, "enough to be gathered in several rounds");
    assert_eq!(results(5, Backend::Auto), expected);
}

#[test]
fn stopped_odds_are_exact_for_fewer_moves() {
    let start =
        Board::new([[256, 128, 64, 32], [2, 4, 8, 16], [0, 2, 0, 4], [0, 0, 2, 8]]).unwrap().into();
    let flag = Arc::new(AtomicBool::new(false));
    let cancelling = Game::new()
        .limits(Limits::new().cancel_on(flag.clone()))
        .on_progress(move |progress| flag.store(progress.boards > 50_000, Relaxed));
    for (game, stop) in [
        (cancelling, Stop::Cancelled),
        (Game::new().limits(Limits::new().memory(4 << 20)), Stop::Memory),
    ] {
        let odds = game.moves(30).odds(&start).unwrap();
        assert!(
            odds.stopped == Some(stop) && matches!(odds.moves, Depth::Moves(4..10)),
            "{odds:?}"
        );
        assert_eq!(odds.options, Game::new().moves(odds.moves).odds(&start).unwrap().options);
    }
    let unfinished = whole()
        .limits(Limits::new().memory(1 << 20))
        .odds(&Start::New { rows: 3, cols: 3 })
        .unwrap();
    assert_eq!((unfinished.stopped, unfinished.value), (Some(Stop::Memory), None));
}

#[test]
fn a_tile_that_outgrows_its_cell_is_exact_or_refused() {
    let board = Board::new([[16384, 16384, 32768, 2]]).unwrap();
    Naive::new(Goal::Score, 0.1).assert_agrees(Game::new().moves(2), &board, 2);
    Naive::new(Goal::Tile(tile(65536)), 0.1).assert_agrees(whole(), &board, u32::MAX);
    assert!(matches!(whole().odds(&board.clone().into()), Err(GameError::TooLarge(_))));
    assert!(matches!(whole().count(&board.into()), Err(GameError::TooLarge(_))));
    assert!(matches!(
        Game::new().odds(&Board::new([[65536, 2]]).unwrap().into()),
        Err(GameError::TooLarge(_))
    ));
}

#[test]
fn every_edge_of_the_graph_replays_and_every_value_is_right() {
    let mut random = Random::new(4);
    for (rows, cols, left) in SHAPES.repeat(3) {
        let board = position(&mut random, rows, cols);
        let goal =
            random.pick(&[Goal::Score, Goal::Tile(tile(2 * board.max_tile().value().max(1)))]);
        let (game, start, mut naive) =
            (Game::new().moves(depth(left)).goal(goal), board.into(), Naive::new(goal, 0.1));
        let (dag, counts) =
            (game.graph(&start, View::Full).unwrap().dag, game.count(&start).unwrap());
        assert_eq!(dag.node_count() as u64, counts.total_states + counts.total_afterstates);
        for (id, node) in dag.node_indices().map(|id| (id, &dag[id])) {
            let mut mean = 0.0;
            for edge in dag.edges(id) {
                let mut next = grid(&node.board);
                match edge.weight().step {
                    Step::Move { direction, .. } => next = slide(&next, direction),
                    Step::Spawn { tile, cell, probability } => {
                        next[cell.0][cell.1] = tile.value();
                        mean += probability * dag[edge.target()].value;
                    }
                    _ => unreachable!(),
                }
                assert_eq!(
                    Board::new(next).unwrap().transformed(edge.weight().transform),
                    dag[edge.target()].board
                );
            }
            let left = if let Place::Depth(made) = node.place { left - made as u32 } else { left };
            assert_near(
                node.value,
                if node.kind == Kind::State { naive.value(&grid(&node.board), left) } else { mean },
            );
        }
        let optimal = game.graph(&start, View::Optimal).unwrap().dag;
        assert_eq!(optimal.node_count(), dag.node_weights().filter(|node| node.on_path).count());
        assert!(game.graph(&start, View::Auto).unwrap().dag.node_count() <= 36);
    }
}
