//! Tests of the puzzle's graph: its edges, its views, and the files that it is written to.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Value, json};
use slidegraph::export::{Export, Format, GraphTable, Nodes};
use slidegraph::generate::Family;
use slidegraph::petgraph::algo::{has_path_connecting, toposort};
use slidegraph::petgraph::graph::NodeIndex;
use slidegraph::petgraph::visit::EdgeRef;
use slidegraph::{
    Board, Dedup, Depth, Edges, Limits, Move, Search, StateGraph, Symmetry, Transform, View,
};

use crate::naive::{self, Random, generated, grid};
use crate::search::MODES;
use crate::space::written;

/// Returns seeded boards of many sizes, each with a search and with the graph that the search finds.
fn samples() -> impl Iterator<Item = (Search, Board, StateGraph)> {
    let mut random = Random::new(1);
    (0..96).map(move |round| {
        let ((most, moves), (symmetry, dedup)) =
            ([(3, 9), (5, 6), (20, 3)][round % 3], MODES[round % 4]);
        let (search, board) =
            (Search::new().moves(moves).symmetry(symmetry).dedup(dedup), random.board_up_to(most));
        let graph = search.graph(&board);
        (search, board, graph)
    })
}

pub fn exported(graph: &StateGraph, format: Format) -> String {
    let mut bytes = Vec::new();
    graph.export(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn every_exported_edge_replays() {
    let mut transforms = HashSet::new();
    for (_, start, graph) in samples() {
        let json: Value = serde_json::from_str(&exported(&graph, Format::Json)).unwrap();
        let node = |id: &Value| &json["nodes"][id.as_u64().unwrap() as usize];
        let board =
            |id: &Value| serde_json::from_value::<Board>(node(id)["board"].clone()).unwrap();
        let mut reached = HashSet::new();
        for edge in json["edges"].as_array().unwrap() {
            let (source, target) = (board(&edge["source"]), board(&edge["target"]));
            let slid =
                naive::slide(&grid(&source), serde_json::from_value(edge["move"].clone()).unwrap());
            let slid: Board = serde_json::from_value(json!(slid)).unwrap();
            let first_fit = Transform::ALL
                .into_iter()
                .find(|&transform| slid.transformed(transform) == target)
                .unwrap();
            assert_eq!(edge["transform"], json!(first_fit));
            assert!(slid != source && target.sum() == start.sum());
            assert_eq!(
                node(&edge["target"])["depth"],
                node(&edge["source"])["depth"].as_u64().unwrap() + 1
            );
            if reached.insert(&edge["target"]) {
                assert_eq!(
                    (first_fit, &edge["target"]),
                    (Transform::Identity, &json!(reached.len())),
                    "numbered by first path"
                );
            }
            transforms.insert(first_fit);
        }
    }
    assert_eq!(transforms.len(), 8);
}

#[test]
fn the_graph_agrees_with_the_counter_and_the_solver() {
    for (search, board, graph) in samples() {
        let (stats, summary, dag) = (search.stats(&board), graph.summary(), graph.dag());
        assert!(
            stats
                .layers
                .iter()
                .map(|layer| layer.states as usize)
                .eq(summary.states_per_depth.iter().copied())
        );
        if summary.dedup == Dedup::Depth {
            assert_eq!(
                stats.layers.iter().map(|layer| layer.transitions).sum::<u64>(),
                dag.edge_count() as u64
            );
        }
        let replay = search.solve(&board).replay;
        assert_eq!(&summary.path, replay.path());
        assert!(summary.path_nodes.iter().map(|&node| &dag[node].board).eq(replay.boards()));
        for node in toposort(dag, None).unwrap() {
            let left = match summary.moves {
                Depth::Moves(moves) => moves - dag[node].depth,
                Depth::All => unreachable!(),
            };
            let best = Search::new().moves(left).max_tile(&dag[node].board).unwrap();
            assert_eq!(
                (dag[node].best_tile, dag[node].on_path),
                (best, summary.path_nodes.contains(&node))
            );
        }
    }
}

#[test]
fn the_optimal_view_keeps_the_boards_of_every_shortest_path() {
    let mut random = Random::new(2);
    for _ in 0..40 {
        let board = random.board_up_to(4);
        let graph = Search::new().symmetry(Symmetry::None).graph(&board).view(View::Optimal);
        let (paths, summary) = (naive::every_path(&grid(&board), 5), graph.summary());
        let shortest = paths.iter().filter(|(path, end)| {
            path.len() == summary.path.len() && naive::largest(end) == summary.max_tile.value()
        });
        let on_the_way =
            shortest.flat_map(|(goal, _)| paths.iter().filter(|(path, _)| goal.starts_with(path)));
        let expected: HashSet<_> = on_the_way.map(|(_, grid)| grid.clone()).collect();
        assert_eq!(
            graph.dag().node_weights().map(|state| grid(&state.board)).collect::<HashSet<_>>(),
            expected
        );
    }
}

#[test]
fn every_view_keeps_the_path_and_counts_what_it_leaves_out() {
    for (_, _, full) in samples() {
        let views = [View::Path, View::Optimal, View::Auto].map(|view| full.clone().view(view));
        assert_eq!(views[0].dag().node_count(), full.summary().path.len() + 1);
        assert!(views[2].dag().node_count() <= View::AUTO_NODES);
        for view in
            views.into_iter().chain([full.clone().auto_view(1), full.clone().auto_view(100)])
        {
            let (dag, summary) = (view.dag(), view.summary());
            assert_eq!(summary.total_states, full.dag().node_count());
            assert!(
                summary.path_nodes.iter().map(|&node| &dag[node].board).eq(full
                    .summary()
                    .path_nodes
                    .iter()
                    .map(|&node| &full.dag()[node].board))
            );
            for node in dag.node_indices() {
                assert!(has_path_connecting(dag, NodeIndex::new(0), node, None));
                let same = |other: &NodeIndex| {
                    (full.dag()[*other].depth, &full.dag()[*other].board)
                        == (dag[node].depth, &dag[node].board)
                };
                let original = full.dag().node_indices().find(same).unwrap();
                assert_eq!(
                    dag.edges(node).count() + usize::from(dag[node].omitted_moves),
                    full.dag().edges(original).count()
                );
            }
        }
    }
}

#[test]
fn the_auto_view_shows_every_alternative_to_a_short_path() {
    let graph = Search::new().graph(&generated(Family::Dense, 20, 1)).view(View::Auto);
    let (last, steps) = graph.summary().path_nodes.split_last().unwrap();
    assert!(graph.is_trimmed() && graph.dag()[*last].depth >= 3);
    assert!(steps.iter().all(|&step| graph.dag()[step].omitted_moves == 0));
}

#[test]
fn a_stored_graph_opens_whole_and_a_damaged_one_is_refused() {
    let stored = include_str!("../data/graph-schema-1.json");
    let graph: StateGraph = serde_json::from_str(stored).unwrap();
    // The stored file has no attribute `already_found`. Everything else must be written unchanged.
    let rewritten = exported(&graph, Format::Json);
    assert_eq!(
        rewritten.replace(r#","already_found":true"#, "").replace(r#","already_found":false"#, ""),
        stored
    );
    let damages = [
        ("/graph/schema", 2),
        ("/graph/rows", 9),
        ("/graph/path_nodes/1", 99),
        ("/nodes/1/id", 7),
        ("/nodes/1/depth", 5),
        ("/edges/0/target", 99),
        ("/edges/0/target", 0),
    ];
    for (place, value) in damages {
        let mut json: Value = serde_json::from_str(stored).unwrap();
        *json.pointer_mut(place).unwrap() = value.into();
        assert!(serde_json::from_value::<StateGraph>(json).is_err(), "{place}");
    }
}

#[test]
fn graphml_declares_every_key_and_has_every_edge() {
    for (_, _, graph) in samples().take(12).chain([(
        Search::new(),
        generated(Family::Low, 3, 1),
        Search::new().memory(0).graph(&generated(Family::Low, 3, 1)),
    )]) {
        let text = exported(&graph, Format::Graphml);
        let xml = roxmltree::Document::parse(&text).unwrap();
        let values = |tag, attribute| {
            xml.descendants()
                .filter(|node| node.has_tag_name(tag))
                .map(|node| node.attribute(attribute).unwrap())
                .collect::<Vec<_>>()
        };
        let keys = values("key", "id");
        assert!(values("data", "key").iter().all(|key| keys.contains(key)));
        assert_eq!(values("node", "id").len(), graph.dag().node_count());
        assert_eq!(
            values("edge", "target"),
            graph
                .dag()
                .edge_references()
                .map(|edge| edge.target().index().to_string())
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn an_svg_has_a_straight_path_and_no_state_on_another() {
    for (_, _, graph) in samples() {
        let graph = graph.view(View::Auto);
        let text = exported(&graph, Format::Svg);
        let xml = roxmltree::Document::parse(&text).unwrap();
        let of_class = |class: &'static str| {
            xml.descendants().filter(move |node| {
                node.attribute("class").is_some_and(|classes| classes.starts_with(class))
            })
        };
        let places: HashSet<_> = of_class("node").map(|node| node.attribute("transform")).collect();
        assert_eq!(
            (places.len(), of_class("edge").count()),
            (graph.dag().node_count(), graph.dag().edge_count())
        );
        let heights: HashSet<_> = of_class("node optimal")
            .map(|node| node.attribute("transform").unwrap().split(' ').nth(1))
            .collect();
        let is_bare_path =
            graph.dag().node_weights().enumerate().all(|(id, state)| state.depth as usize == id);
        assert!(heights.len() == 1 || is_bare_path, "only a bare path is folded");
        assert!(!text.contains("--"), "a figure names no flag");
    }
}

#[test]
fn two_moves_can_join_the_same_two_states() {
    let graph = Search::new().moves(1).graph(&Board::new([[2, 2]]).unwrap());
    let edges: Vec<_> =
        graph.dag().edge_weights().map(|edge| (edge.direction, edge.transform)).collect();
    assert_eq!(
        edges,
        [(Move::Left, Transform::Identity), (Move::Right, Transform::FlipHorizontal)]
    );
}

#[test]
fn csv_has_the_keys_of_the_json_and_says_if_it_is_incomplete() {
    let board = Board::new([[2, 2]]).unwrap();
    let csv = |search: Search, table| {
        written(Export::new(Format::Csv).table(table), &search.moves(1).explore(&board))
    };
    assert_eq!(
        csv(Search::new(), GraphTable::Nodes),
        "id,depth,path,board,max_tile,best_tile,on_path,omitted_moves\n0,0,,\"[[2,2]]\",2,4,true,0\n1,1,L,\"[[4,0]]\",4,4,true,0\n"
    );
    assert_eq!(
        csv(Search::new(), GraphTable::Edges),
        "source,target,move,transform,on_path,already_found\n0,1,L,identity,true,false\n0,1,R,flip_horizontal,false,true\n"
    );
    let stopped = Search::new().limits(Limits::new().time_limit(Duration::ZERO));
    assert!(
        csv(stopped, GraphTable::Nodes)
            .ends_with("omitted_moves,complete\n0,0,,\"[[2,2]]\",2,2,true,0,false\n")
    );
}

#[test]
fn every_edge_but_the_first_to_a_state_is_marked_as_already_found() {
    for (search, board, _) in samples().take(24) {
        let space = search.explore(&board);
        for view in [View::Full, View::Auto, View::Optimal] {
            let graph = space.view(view).edges(Edges::All).to_graph();
            let mut found = HashSet::from([NodeIndex::new(0)]);
            for edge in graph.dag().edge_references() {
                assert_eq!(edge.weight().already_found, !found.insert(edge.target()));
            }
        }
        let graph = space.view(View::Auto).to_graph();
        let marked = graph.dag().edge_weights().filter(|edge| edge.already_found).count();
        for format in [Format::Dot, Format::Svg] {
            let picture = written(Export::new(format), &graph);
            assert_eq!(picture.matches("already-found").count(), marked);
            assert_eq!(picture.contains("already found"), marked > 0, "the legend");
        }
        let dots = written(Export::new(Format::Svg).nodes(Nodes::Dots), &graph);
        assert_eq!(dots.contains("already found"), marked > 0);
    }
}
