//! Tests of the traced depth-first search, and of its tables and pictures.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Value, json};
use slidegraph::export::{Cap, Direction, Export, Format, GraphTable, Nodes};
use slidegraph::generate::Family;
use slidegraph::trace::{CallOutcome, Prune, Tracer};
use slidegraph::{Board, Dedup, Depth, Limits, Replay, Stop, Symmetry};

use crate::naive::{self, Random, generated, grid};
use crate::space::written;

fn tiny() -> Board {
    Board::new([[2, 2], [4, 0]]).unwrap()
}

fn small() -> Board {
    Board::new([[2, 2, 2, 4], [8, 8, 8, 8], [4, 4, 8, 2], [8, 8, 2, 4]]).unwrap()
}

fn brute_force() -> Tracer {
    Tracer::new().dedup(Dedup::None).prune(Prune::None).idle(true)
}

/// Returns a tracer for every combination of the techniques.
fn every_tracer() -> Vec<Tracer> {
    let mut tracers = Vec::new();
    for dedup in [Dedup::None, Dedup::Depth, Dedup::Global] {
        for prune in [Prune::None, Prune::Doubling, Prune::Mass] {
            for symmetry in [Symmetry::Full, Symmetry::None] {
                let tracer = Tracer::new().dedup(dedup).prune(prune).symmetry(symmetry);
                tracers.extend([tracer.clone().idle(true), tracer]);
            }
        }
    }
    tracers
}

#[test]
fn no_technique_changes_the_answer() {
    let mut random = Random::new(1);
    for round in 0..30 {
        let (board, moves) = (random.board_up_to(4), round % 5);
        let ends = naive::every_path(&grid(&board), moves);
        let answer = ends.iter().map(|(_, end)| naive::largest(end)).max().unwrap();
        for tracer in every_tracer() {
            let summary = tracer.moves(moves).totals(&board);
            assert_eq!(summary.max_tile.value(), answer, "{summary:?} on {board:?}");
            assert_eq!(Replay::new(board.clone(), summary.path).max_tile().value(), answer);
        }
    }
}

#[test]
fn every_outcome_is_justified() {
    let mut random = Random::new(2);
    for tracer in every_tracer() {
        let trace = tracer.moves(3).trace(&random.board_up_to(3));
        for (id, call) in trace.calls().enumerate() {
            match call.outcome {
                CallOutcome::Hit { same_as } => {
                    let earlier = trace.call(same_as).unwrap();
                    assert!(same_as < id && earlier.depth <= call.depth);
                    assert_eq!(
                        naive::canonical(&grid(&earlier.board)),
                        naive::canonical(&grid(&call.board))
                    );
                }
                CallOutcome::Cut { bound } => {
                    let ends = naive::every_path(&grid(&call.board), 3 - call.depth);
                    assert!(ends.iter().all(|(_, end)| naive::largest(end) <= bound.value()));
                    assert!(bound <= call.best);
                }
                CallOutcome::Leaf => assert_eq!(call.depth, 3),
                CallOutcome::Expanded => assert!(call.depth < 3),
            }
        }
        let on_path = trace.calls().filter(|call| call.on_path).filter_map(|call| call.direction);
        assert!(on_path.eq(trace.summary().path.iter().copied()));
    }
}

#[test]
fn each_technique_saves_the_known_number_of_calls() {
    let comparison = Tracer::new().compare(&small());
    let calls: Vec<_> = comparison.techniques.iter().map(|technique| technique.calls).collect();
    assert_eq!(calls, [1365, 582, 473, 469, 271, 49]);
    assert!(written(Export::new(Format::Svg), &comparison).contains(">1,365<"));
}

#[test]
fn a_limit_leaves_the_first_calls_and_says_so() {
    let whole = brute_force().trace(&small());
    let limits = [
        (Limits::new().memory(20_000), Stop::Memory),
        (Limits::new().memory(0), Stop::Memory),
        (Limits::new().time_limit(Duration::ZERO), Stop::Time),
    ];
    for (limits, stop) in limits {
        let trace = brute_force().limits(limits.clone()).trace(&small());
        let summary = trace.summary();
        assert!(summary.stopped == Some(stop) && (1..200).contains(&summary.calls));
        let boards = whole.calls().take(summary.calls).map(|call| &call.board);
        assert!(boards.eq(trace.calls().map(|call| &call.board)));
        assert_eq!(Tracer::new().trace_again(&small(), summary).summary(), summary);
        assert!(written(Export::new(Format::Svg), &trace).contains("Incomplete"));
        assert_eq!(Tracer::new().limits(limits).compare(&small()).stopped, Some(stop));
    }
}

#[test]
fn the_deepest_search_fits_a_small_stack_and_a_deeper_one_is_refused() {
    let search = || {
        let tracer = Tracer::new().prune(Prune::None);
        [Tracer::MAX_MOVES, u32::MAX]
            .map(|moves| tracer.clone().moves(moves).totals(&tiny()).stopped)
    };
    let thread = std::thread::Builder::new().stack_size(768 << 10).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap(), [None, Some(Stop::Capacity)]);
    for depth in [Depth::All, Depth::Moves(Tracer::MAX_MOVES + 1)] {
        assert!(Tracer::checked_moves(depth).is_err());
    }
}

#[test]
fn the_data_formats_hold_every_call() {
    let trace = Tracer::new().moves(2).trace(&tiny());
    let tree: Value = serde_json::from_str(&written(Export::new(Format::Json), &trace)).unwrap();
    let hit = json!({
        "id": 4, "depth": 2, "board": [[0, 0], [8, 0]], "outcome": "hit",
        "same_as": 3, "bound": null, "best": 8, "on_path": false,
    });
    assert_eq!((&tree["multigraph"], &tree["nodes"][4]), (&json!(false), &hit));
    assert_eq!(tree["edges"][3], json!({"source": 2, "target": 4, "move": "D", "on_path": false}));

    let csv = |table| written(Export::new(Format::Csv).table(table), &trace);
    assert!(csv(GraphTable::Nodes).contains("\n4,2,\"[[0,0],[8,0]]\",hit,3,,8,false\n"));
    assert_eq!(csv(GraphTable::Edges).lines().count(), 7);
    let graphml = written(Export::new(Format::Graphml), &trace);
    assert_eq!(graphml.matches(r#"<data key="node_same_as">"#).count(), trace.summary().hits);
}

#[test]
fn a_picture_names_each_call_and_joins_each_hit_to_the_call_it_repeats() {
    for dedup in [Dedup::Depth, Dedup::Global] {
        let trace = Tracer::new().moves(3).prune(Prune::None).dedup(dedup).trace(&small());
        // By default a picture of boards stops after 60 calls, so this test asks for all the calls.
        let as_boards =
            |format| Export::new(format).nodes(Nodes::Boards).max_nodes(trace.summary().calls);
        let dot = written(as_boards(Format::Dot), &trace);
        assert!(trace.summary().hits > 0);
        for (id, call) in trace.calls().enumerate() {
            let line = dot.lines().find(|line| line.starts_with(&format!("  n{id} ["))).unwrap();
            assert!(line.contains(&format!("{} call-{id}\"", call.outcome.name())));
            if let CallOutcome::Hit { same_as } = call.outcome {
                assert!(dot.contains(&format!("  n{id} -> n{same_as} [")));
            }
        }
        for direction in [Direction::Right, Direction::Down] {
            let svg = written(as_boards(Format::Svg).direction(direction), &trace);
            let xml = roxmltree::Document::parse(&svg).unwrap();
            let nodes = xml.descendants().filter(|node| node.has_attribute("id"));
            let positions: HashSet<_> = nodes.map(|node| node.attribute("transform")).collect();
            assert_eq!(positions.len(), trace.summary().calls);
            assert_eq!(svg.matches("edge reference").count(), trace.summary().hits);
        }
    }
}

#[test]
fn a_large_trace_is_drawn_as_dots_and_a_larger_one_is_trimmed() {
    let svg = |trace| written(Export::new(Format::Svg), trace);
    let (medium, large) = (
        brute_force().trace(&small()),
        brute_force().moves(6).trace(&generated(Family::Dense, 3, 1)),
    );
    assert_eq!(svg(&medium).matches("<circle id=").count(), 1365);
    assert!(
        !svg(&medium).contains("showing") && svg(&large).contains("showing the first 2,000 calls")
    );

    let export = Export::new(Format::Mermaid).max_nodes(1000);
    let flowchart = export.write(&large, std::io::sink()).unwrap();
    assert!(flowchart.cap == Some(Cap::Format) && flowchart.nodes <= 500);
}

#[test]
fn graphviz_gets_a_curve_and_a_legend_for_the_hits_among_dots() {
    let trace = Tracer::new().prune(Prune::Doubling).trace(&small());
    let dot = written(Export::new(Format::Dot), &trace);
    assert!(dot.contains("layout=nop2") && dot.contains("hit: repeats an earlier call"));
    let hits: Vec<_> = dot.lines().filter(|line| line.contains(r#"class="reference"#)).collect();
    assert_eq!(hits.len(), trace.summary().hits);
    for line in hits {
        let points = line.split('"').skip_while(|part| !part.ends_with("pos=")).nth(1).unwrap();
        let x: Vec<f64> = points
            .split(' ')
            .map(|point| point.split(',').next().unwrap().parse().unwrap())
            .collect();
        // The curve must leave the column of dots, or the dots would hide the curve.
        assert!(x[1] < x[0] && x[2] < x[3], "{line}");
    }
}

#[test]
fn the_boards_of_a_trace_stand_near_their_children_in_a_narrow_picture() {
    let trace = Tracer::new().trace(&small());
    let svg = written(Export::new(Format::Svg), &trace);
    let xml = roxmltree::Document::parse(&svg).unwrap();
    let y_of = |id: usize| -> f64 {
        let node = xml.descendants().find(|node| node.attribute("id") == Some(&format!("n{id}")));
        let transform = node.unwrap().attribute("transform").unwrap();
        transform.split([' ', ')']).nth(1).unwrap().parse().unwrap()
    };
    // Depth 3 is the fullest layer, and calls 11 and 12 are neighbours in that layer.
    let board_height = y_of(12) - y_of(11);
    for (id, call) in trace.calls().enumerate().filter(|(_, call)| call.depth == 3) {
        assert!((y_of(id) - y_of(call.parent.unwrap())).abs() < 4.0 * board_height, "call {id}");
    }
    let width: u32 = xml.root_element().attribute("width").unwrap().parse().unwrap();
    assert!(width < 1400, "{width}");
}
