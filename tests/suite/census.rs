//! Compares the census with a plain enumeration that searches every start by itself.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use slidegraph::census::{Census, CensusError, CensusReport, Histogram, Measure};
use slidegraph::generate::{Family, Generator, most_states, obeys_judge};
use slidegraph::{Board, Dedup, Depth, Limits, Search, Stop, Symmetry, Tile};

fn tile(value: u64) -> Tile {
    Tile::new(value).unwrap()
}

/// Lists every board of this size whose tiles are from 2 to `max_tile`, except the empty board.
fn every_start(rows: usize, cols: usize, max_tile: u64) -> Vec<Board> {
    let values = u64::from(max_tile.ilog2()) + 1;
    let board = |number: u64| {
        let exponents = (0..rows * cols).map(|cell| number / values.pow(cell as u32) % values);
        let tiles: Vec<u64> = exponents.map(|exponent| (1 << exponent) & !1).collect();
        Board::new(tiles.chunks(cols)).unwrap()
    };
    (1..values.pow((rows * cols) as u32)).map(board).collect()
}

/// Returns the number of states, the length of the optimal path and the number of doublings.
fn measures(search: &Search, board: &Board) -> [u64; 3] {
    let study = search.study(board);
    let doublings = (study.max_tile.value() / board.max_tile().value()).ilog2();
    [study.total_states, study.path.len() as u64, doublings.into()]
}

#[track_caller]
fn assert_describes(report: &CensusReport, search: &Search, starts: &[Board]) {
    let all: Vec<_> = starts.iter().map(|board| measures(search, board)).collect();
    assert_eq!((report.starts, report.stopped), (starts.len() as u64, None));
    for (index, measure) in Measure::ALL.into_iter().enumerate() {
        let expected: Histogram = all.iter().map(|each| (each[index], 1)).collect();
        assert_eq!(report.histogram(measure), &expected, "{:?} {search:?}", report.census);
    }
    let most = report.most_states.as_ref().unwrap();
    assert_eq!(Some(most.states), report.by_states.largest());
    assert_eq!(search.stats(&most.board).total_states, most.states);
    let longest = report.longest_path.as_ref().unwrap();
    assert_eq!(Some(longest.path.len() as u64), report.by_path_length.largest());
    assert_eq!(search.solve(&longest.board).replay.path(), &longest.path);
    assert!(starts.contains(&most.board) && starts.contains(&longest.board));
}

#[test]
fn a_whole_census_equals_a_search_of_every_start() {
    let searches = [
        Search::new().moves(Depth::All),
        Search::new().moves(Depth::All).symmetry(Symmetry::None),
        Search::new().moves(4),
        Search::new().moves(3).symmetry(Symmetry::None),
        Search::new().moves(2).dedup(Dedup::Global),
        Search::new().moves(0),
    ];
    for (rows, cols, max_tile) in
        [(1, 1, 8), (1, 5, 16), (2, 2, 64), (3, 2, 8), (3, 3, 2), (2, 5, 2)]
    {
        let starts = every_start(rows, cols, max_tile);
        for search in &searches {
            let report = Census::whole(rows, cols, tile(max_tile)).run(search).unwrap();
            assert_describes(&report, search, &starts);
        }
    }
}

#[test]
fn a_census_of_trees_equals_a_search_of_every_start() {
    let search = Search::new().moves(3).dedup(Dedup::None);
    for (rows, cols, max_tile) in [(2, 2, 16), (1, 3, 64)] {
        let report = Census::whole(rows, cols, tile(max_tile)).run(&search).unwrap();
        assert_describes(&report, &search, &every_start(rows, cols, max_tile));
    }
}

#[test]
fn a_sample_counts_the_boards_of_the_generator() {
    let search = Search::new().moves(3);
    for (rows, cols) in [(3, 3), (2, 6), (7, 7)] {
        let mut generator = Generator::new(5);
        let starts: Vec<_> =
            (0..40).map(|_| generator.rectangle(Family::Mixed, rows, cols).unwrap()).collect();
        let report = Census::sample(rows, cols, 40, Family::Mixed, 5).run(&search).unwrap();
        assert_describes(&report, &search, &starts);
        assert!(report.sampled && report.describe_starts().contains("sample"));
        let json = serde_json::to_string(&report).unwrap();
        assert_eq!(serde_json::from_str::<CensusReport>(&json).unwrap(), report);
    }
}

#[test]
fn threads_and_memory_do_not_change_the_report() {
    let census = Census::whole(3, 3, tile(8));
    let run = |limits| census.run(&Search::new().moves(Depth::All).limits(limits)).unwrap();
    let report = run(Limits::new().threads(1));
    assert_eq!(report.starts, 4_u64.pow(9) - 1);
    assert_eq!(run(Limits::new().threads(4)), report);
    // With so little memory, the cache of moves is emptied again and again.
    assert_eq!(run(Limits::new().threads(1).memory(1 << 20)), report);
    assert_eq!(run(Limits::new().memory(100)).stopped, Some(Stop::Memory));
}

#[test]
fn an_interrupted_census_keeps_the_starts_that_it_counted() {
    for census in [Census::whole(3, 3, tile(1024)), Census::sample(4, 4, 1 << 40, Family::Low, 0)] {
        let flag = Arc::new(AtomicBool::new(false));
        let limits = Limits::new().cancel_on(flag.clone());
        let limits = limits.on_progress(move |progress| flag.store(progress.done > 500, Relaxed));
        let report = census.run(&Search::new().limits(limits.threads(1))).unwrap();
        assert_eq!(report.stopped, Some(Stop::Cancelled));
        assert!(report.starts > 0 && report.longest_path.is_some());
        assert_eq!(report.by_states.iter().map(|(_, starts)| starts).sum::<u64>(), report.starts);
        assert!(report.describe_starts().starts_with("Incomplete"));
    }
}

#[test]
fn a_hopeless_census_is_refused_with_its_size() {
    let refusal = |rows, cols, max_tile, moves| {
        Census::whole(rows, cols, tile(max_tile)).run(&Search::new().moves(moves)).unwrap_err()
    };
    assert!(refusal(4, 4, 1024, 5).to_string().contains("4.6 × 10^16 starts"));
    for (rows, cols, max_tile, moves) in
        [(32, 32, 2, 5), (4, 4, 128, 0), (7, 7, 2, 5), (2, 5, 1024, 3000)]
    {
        assert!(matches!(refusal(rows, cols, max_tile, moves), CensusError::TooLarge { .. }));
    }
    assert_eq!(refusal(2, 2, 1, 5), CensusError::MaxTile);
    assert!(matches!(refusal(0, 2, 2, 5), CensusError::Size(_)));
}

#[test]
fn quartiles_and_bins_follow_the_counts() {
    let histogram: Histogram = [(1, 18), (2, 24), (3, 18), (4, 20)].into_iter().collect();
    assert_eq!(histogram.quartiles(), Some([2, 2, 3]));
    let bins = histogram.bins(3).into_iter().map(|bin| format!("{bin}: {}", bin.starts));
    assert_eq!(bins.collect::<Vec<_>>(), ["1: 18", "2-3: 42", "4: 20"]);
    assert_eq!((Histogram::default().median(), Histogram::default().bins(3)), (None, vec![]));
}

#[test]
fn the_climb_finds_a_board_on_which_every_sequence_of_moves_differs() {
    let climb = |threads| {
        let search = Search::new().moves(4).limits(Limits::new().threads(threads));
        most_states(&search, &mut Generator::new(3), Family::Mixed, 12, 12).unwrap()
    };
    let found = climb(1);
    let board = found.board.as_ref().unwrap();
    assert!(found.is_maximum && obeys_judge(board));
    assert_eq!((found.states, Search::new().moves(4).stats(board).total_states), (341, 341));
    assert_eq!(climb(3), found);
}

#[test]
fn the_climb_reaches_the_ceiling_of_states_on_the_judges_largest_board() {
    // With seed 811, a climb that edits only single cells ends at 1,361 states.
    for seed in [0, 811] {
        let mut random = Generator::new(seed);
        let found = most_states(&Search::new(), &mut random, Family::Mixed, 20, 20).unwrap();
        assert_eq!((found.states, found.is_maximum), (1365, true), "seed {seed}");
    }
}
