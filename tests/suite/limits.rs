//! Tests that work which reaches a limit says so, and that its partial result is correct.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use slidegraph::export::{Export, Format};
use slidegraph::generate::Family;
use slidegraph::{Limits, Search, Stop};

use crate::naive::generated;

/// Returns a search that cancels itself as soon as it has found `states` states.
fn cancelled_at(states: u64) -> Search {
    let flag = Arc::new(AtomicBool::new(false));
    Search::new()
        .cancel_on(flag.clone())
        .on_progress(move |progress| _ = flag.fetch_or(progress.done >= states, Relaxed))
}

/// Returns searches that are certain to stop early on a large board, each with its reason to stop.
fn limited_searches() -> [(Search, Stop); 4] {
    [
        (Search::new().memory(200_000), Stop::Memory),
        (Search::new().memory(0), Stop::Memory),
        (Search::new().time_limit(Duration::ZERO), Stop::Time),
        (cancelled_at(500), Stop::Cancelled),
    ]
}

#[test]
fn a_stopped_count_keeps_its_complete_layers() {
    let board = generated(Family::Dense, 20, 1);
    for (search, stop) in limited_searches() {
        let stats = search.moves(30).stats(&board);
        assert_eq!((stats.stopped, stats.exhausted), (Some(stop), false));
        assert_eq!(
            stats.layers,
            Search::new().moves(stats.layers.len() as u32 - 1).stats(&board).layers
        );
    }
}

#[test]
fn a_stopped_graph_is_the_graph_of_its_complete_layers() {
    let board = generated(Family::Dense, 20, 1);
    for (search, stop) in limited_searches() {
        let graph = search.moves(30).graph(&board);
        assert_eq!(graph.summary().stopped, Some(stop));
        let whole =
            Search::new().moves(graph.summary().states_per_depth.len() as u32 - 1).graph(&board);
        let [graph, whole] = [graph, whole].map(|graph| serde_json::to_value(graph).unwrap());
        assert!(graph["nodes"] == whole["nodes"] && graph["edges"] == whole["edges"]);
    }
}

#[test]
fn a_stopped_solver_gives_a_range_that_contains_the_answer() {
    let board = generated(Family::Dense, 20, 1);
    let answer = Search::new().moves(14).max_tile(&board).unwrap();
    for (search, stop) in limited_searches() {
        let solution = search.moves(14).solve(&board);
        assert_eq!(solution.stopped, Some(stop));
        assert!((solution.replay.max_tile()..=solution.upper_bound).contains(&answer));
        assert!(solution.upper_bound.value() <= board.sum());
    }
    for (search, stop) in limited_searches() {
        let unproven = search.moves(14).max_tile(&board).unwrap_err();
        assert!(
            unproven.stopped == stop && (unproven.at_least..=unproven.at_most).contains(&answer)
        );
    }
}

/// A search must not stop long before its memory is full. The command's tests check the opposite
/// fault: they compare the limit with the memory use that the operating system reports.
#[test]
fn a_search_uses_most_of_its_memory_limit() {
    const LIMIT: u64 = 8 << 20;
    let stats = Search::new().moves(30).memory(LIMIT).stats(&generated(Family::Dense, 20, 1));
    assert!(
        (LIMIT / 100..LIMIT / 50).contains(&stats.distinct_boards),
        "{}",
        stats.distinct_boards
    );
}

#[cfg(feature = "check")]
#[test]
fn a_suite_is_the_same_or_absent_under_a_limit() {
    let suite = |search: Search| search.moves(3).suite(0);
    let whole = suite(Search::new()).unwrap();
    assert!(suite(Search::new().time_limit(Duration::ZERO)).is_err());
    assert!(suite(Search::new().memory(0)).ok().is_none_or(|cases| cases == whole));
}

#[test]
fn a_file_made_in_memory_is_complete_or_an_error_that_names_the_limit() {
    let space = Search::new().moves(6).explore(&generated(Family::Dense, 5, 1));
    let export = || Export::new(Format::Json);
    let mut written = Vec::new();
    export().write(&space, &mut written).unwrap();
    assert_eq!(export().to_bytes(&space).unwrap(), written);

    let half_the_file = written.len() as u64 / 2;
    let error = export().limits(Limits::new().memory(half_the_file)).to_bytes(&space).unwrap_err();
    assert_eq!(Stop::inside(&error), Some(Stop::Memory));
}
