//! Tests of `Space`, which holds all states of a board, and of its views and exports.

use std::collections::HashSet;

use serde_json::Value;
use slidegraph::export::{Export, Format, Subject};
use slidegraph::generate::Family;
use slidegraph::petgraph::Direction::Incoming;
use slidegraph::petgraph::algo::{dijkstra, toposort};
use slidegraph::petgraph::visit::{
    EdgeRef, IntoEdgeReferences, IntoNeighborsDirected, NodeIndexable,
};
use slidegraph::trace::{Prune, Tracer};
use slidegraph::{
    Board, Dedup, Depth, Edges, Move, MovePath, NodeId, Replay, Search, StateGraph, Stop, Symmetry,
    Transform, View,
};

use crate::naive::{Random, generated};
use crate::search::MODES;

/// Returns the text that `export` writes for `subject`.
pub fn written(export: Export, subject: &impl Subject) -> String {
    let mut bytes = Vec::new();
    export.write(subject, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Returns 60 random boards, each with a search. The searches cover each setting of symmetry and
/// each kind of deduplication that merges boards.
fn samples(seed: u64) -> impl Iterator<Item = (Search, Board)> {
    let mut random = Random::new(seed);
    (0..60).map(move |round| {
        let (most, moves) =
            [(3, Depth::All), (4, 8.into()), (3, 11.into()), (5, 5.into()), (12, 3.into())]
                [round % 5];
        let (symmetry, dedup) = MODES[round % 4];
        (Search::new().moves(moves).symmetry(symmetry).dedup(dedup), random.board_up_to(most))
    })
}

#[test]
fn each_best_tile_is_what_the_solver_gives() {
    // Under `Dedup::Global`, some states of this board reach their best tile only through a move
    // that returns to an earlier depth.
    let with_returning_moves =
        (Search::new().moves(Depth::All), Board::new([[2, 2, 4, 8], [0, 0, 0, 16]]).unwrap());
    for (search, start) in samples(1).chain([with_returning_moves]) {
        let space = search.explore(&start);
        for (state, board) in space.boards() {
            let left = match space.summary().moves {
                Depth::Moves(moves) => Depth::Moves(moves - space.depth(state).unwrap()),
                Depth::All => Depth::All,
            };
            assert_eq!(
                Search::new().moves(left).max_tile(&board),
                Ok(space.best_tile(state).unwrap()),
                "{board:?} from {start:?}"
            );
            assert_eq!(Replay::new(start.clone(), space.first_path(state)).last_board(), &board);
        }
    }
}

#[test]
fn a_space_is_explored_again_from_its_summary_even_if_it_was_stopped() {
    let large = generated(Family::Dense, 10, 1);
    let stopped = [Depth::Moves(30), Depth::All]
        .map(|moves| (Search::new().moves(moves).memory(100 << 10), large.clone()));
    for (search, start) in samples(7).take(10).chain(stopped) {
        let space = search.explore(&start);
        assert_eq!(space.summary().stopped.is_some(), start == large);
        let again = Search::new().explore_again(&start, space.summary());
        assert!(
            written(Export::new(Format::Json), &again.view(View::Full))
                == written(Export::new(Format::Json), &space.view(View::Full))
        );
    }
}

#[test]
fn with_all_edges_every_move_that_is_left_has_one() {
    let mut returning = 0;
    for (search, start) in samples(2) {
        let graph = search.explore(&start).view(View::Full).edges(Edges::All).to_graph();
        let dag = graph.dag();
        for node in dag.node_indices() {
            let has_no_moves_left = graph.summary().moves == Depth::Moves(dag[node].depth);
            if has_no_moves_left {
                continue;
            }
            let board = &dag[node].board;
            assert_eq!(
                dag.edges(node).count(),
                Move::ALL.iter().filter(|&&direction| board.slide(direction) != *board).count()
            );
            for edge in dag.edges(node) {
                let (after, target) = (board.slide(edge.weight().direction), &dag[edge.target()]);
                assert_eq!(
                    Transform::ALL.into_iter().find(|&t| after.transformed(t) == target.board),
                    Some(edge.weight().transform)
                );
                returning += usize::from(target.depth <= dag[node].depth);
            }
        }
    }
    assert!(returning > 100);
}

#[test]
fn the_tree_has_a_state_for_each_path_with_no_idle_move() {
    let mut random = Random::new(3);
    for _ in 0..30 {
        let start = random.board_up_to(4);
        // The traced search is depth first, but states are numbered by depth. A stable sort keeps
        // the calls of each depth in the order of their paths.
        let trace = Tracer::new().moves(4).dedup(Dedup::None).prune(Prune::None).trace(&start);
        let mut expected: Vec<_> = trace.calls().collect();
        expected.sort_by_key(|call| call.depth);

        let search = Search::new().moves(4).dedup(Dedup::None);
        let space = search.explore(&start);
        assert_eq!(space.boards().len(), expected.len());
        for ((state, board), call) in space.boards().zip(&expected) {
            let path = space.first_path(state);
            assert_eq!((&board, path.last().copied()), (&call.board, call.direction));
            assert_eq!(Replay::new(start.clone(), path).last_board(), &board);
        }
        assert_eq!(search.stats(&start).total_states, expected.len() as u64);
    }
    let stats =
        Search::new().moves(99).dedup(Dedup::None).stats(&Board::new([[2, 0], [0, 0]]).unwrap());
    assert_eq!((stats.stopped, stats.total_states), (Some(Stop::Capacity), (1 << 53) - 1));
}

#[test]
fn petgraph_sees_the_space_as_it_sees_its_graph() {
    for (search, start) in samples(4) {
        let (space, graph) = (search.explore(&start), search.graph(&start));
        let edges = graph
            .dag()
            .edge_references()
            .map(|edge| (edge.source(), edge.target(), edge.weight().direction));
        assert!(
            space
                .edge_references()
                .map(|edge| (edge.source(), edge.target(), *edge.weight()))
                .eq(edges)
        );
        let distances = dijkstra(&space, NodeId::new(0), None, |_| 1);
        for state in toposort(&space, None).unwrap() {
            assert_eq!(distances[&state], space.depth(state).unwrap());
            assert_eq!(space.from_index(space.to_index(state)), state);
            let parents: HashSet<_> = space.neighbors_directed(state, Incoming).collect();
            assert_eq!(parents, graph.dag().neighbors_directed(state, Incoming).collect());
        }
        for view in [View::Auto, View::Optimal, View::Path] {
            assert_eq!(
                written(Export::new(Format::Json), &space.view(view)),
                written(Export::new(Format::Json), &graph.clone().view(view))
            );
        }
    }
}

#[test]
fn a_kept_path_is_followed_as_it_is_played() {
    let mut random = Random::new(5);
    for (search, start) in samples(5) {
        let path: MovePath = (0..3).map(|_| random.pick(&Move::ALL)).collect();
        let (space, played) = (search.explore(&start), Replay::new(start, path.clone()));
        let kept = space.view(View::Path).keep(&path).to_graph();
        let is_same = |a: &Board, b: &Board| match space.summary().symmetry {
            Symmetry::Full => a.canonical() == b.canonical(),
            _ => a == b,
        };
        assert!(
            played
                .boards()
                .iter()
                .all(|board| kept.dag().node_weights().any(|state| is_same(board, &state.board)))
        );
        assert!(kept.dag().node_weights().all(|state| state.on_path
            || played.boards().iter().any(|board| is_same(board, &state.board))));
    }
}

#[test]
fn a_number_of_nodes_is_kept_exactly_and_the_default_shows_paths_meeting() {
    for board in [generated(Family::Low, 4, 1), generated(Family::Dense, 20, 1)] {
        let space = Search::new().moves(7).explore(&board);
        assert_eq!(
            [9, 30, 60, 200].map(|nodes| space.auto_view(nodes).node_count()),
            [9, 30, 60, 200]
        );
        let dag = space.view(View::Auto).to_graph().into_dag();
        let meetings = dag.node_indices().filter(|&node| {
            dag.neighbors_directed(node, Incoming).collect::<HashSet<_>>().len() > 1
        });
        assert!(meetings.count() >= 2);
    }
}

#[test]
fn streamed_json_equals_the_graph_and_has_one_line_for_each_node_and_edge() {
    let large = (Search::new().moves(6), generated(Family::Mirrored, 10, 1));
    for (search, start) in samples(6).take(20).chain([large]) {
        let space = search.explore(&start);
        let selection = space.view(View::Full).edges(Edges::All);
        let (graph, text) = (selection.to_graph(), written(Export::new(Format::Json), &selection));
        let expected = serde_json::to_value(&graph).unwrap();
        assert!(serde_json::from_str::<Value>(&text).unwrap() == expected);
        assert_eq!(text.lines().count(), 5 + graph.dag().node_count() + graph.dag().edge_count());
        let bare = written(Export::new(Format::Json).boards(false), &selection);
        assert!(!bare.contains("\"board\""));
        assert!(
            serde_json::to_value(serde_json::from_str::<StateGraph>(&bare).unwrap()).unwrap()
                == expected
        );
    }
}
