//! Opens exported files in Graphviz, networkx and browsers, to check that those programs accept them.

use slidegraph::generate::Family;

use super::*;
use crate::naive::{Random, generated, ladder};

/// Returns boards of many shapes as text, each with the move limit (`-k`) for its picture.
fn boards_to_draw() -> Vec<(String, &'static str)> {
    let squares = [(1, 1), (2, 2), (3, 3), (4, 4), (8, 8), (20, 20), (32, 32)];
    let rectangles = [(2, 5), (1, 8), (8, 1), (1, 32), (32, 1), (2, 32)];
    let mut random = Random::new(1);
    let mut boards = Vec::new();
    for (rows, cols) in squares.into_iter().chain(rectangles) {
        let moves = if rows * cols > 16 { "5" } else { "12" };
        for _ in 0..3 {
            boards.push((format!("{:?}", random.board(rows, cols)), moves));
        }
    }
    for seed in 0..12 {
        boards.push((generated(Family::Dense, 4, seed).to_judge_format(), "all"));
    }
    // A ladder is a row such as 2 2 4 8 16. Each move makes only one merge, so its optimal path is long
    // and has few alternatives.
    for length in [7, 13, 31] {
        boards.push((format!("[{:?}]", ladder(length)), "all"));
    }
    boards
}

/// Parses the coordinates of a point or a box, which Graphviz writes as a string such as "12.5,40".
fn coordinates(text: &Value) -> Vec<f64> {
    text.as_str().unwrap().split(',').map(|number| number.parse().unwrap()).collect()
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_lays_out_any_default_picture_cleanly() {
    for (board, moves) in boards_to_draw() {
        let dot = run(&format!("export -k {moves}"), &board).success();
        let finished = finish(Command::new("dot").arg("-Tjson0"), &dot);
        assert_eq!((finished.status, &*finished.stderr), (0, ""), "{board}");
        let layout = finished.json();

        // Neither side of the picture may be more than six times as long as the other side.
        let bounding_box = coordinates(&layout["bb"]);
        let (width, height) = (bounding_box[2], bounding_box[3]);
        assert!((1.0 / 6.0..=6.0).contains(&(width / height)), "{width} by {height} for {board}");

        let nodes = layout["objects"].as_array().unwrap();
        let path_nodes = nodes.iter().filter(|node| node["class"] == "optimal");
        let path_ys: Vec<_> = path_nodes.map(|node| coordinates(&node["pos"])[1]).collect();
        let solution = run(&format!("solve -k {moves} --format json"), &board).json();
        assert_eq!(path_ys.len(), solution["boards"].as_array().unwrap().len());

        // The optimal path must be a horizontal line, unless the DOT file fixes the positions itself.
        let has_fixed_positions = dot.contains("neato");
        let is_horizontal = path_ys.iter().all(|y| (y - path_ys[0]).abs() < 2.0);
        assert!(has_fixed_positions || is_horizontal, "{path_ys:?} for {board}");
    }
}

#[test]
#[ignore = "needs Python with networkx and pydot"]
fn networkx_loads_the_json_the_graphml_and_the_dot_as_one_dag() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["graph.json", "graph.graphml", "graph.dot"].map(|name| folder.path().join(name));
    for path in &paths {
        finish(slidegraph("export --view full -o").arg(path), SMALL).success();
    }
    // The script fails unless the three files hold the same graph. It prints the number of nodes.
    let script = format!("{ROOT}/tests/programs/same_graph.py");
    let nodes = finish(Command::new("python3").arg(script).args(paths), "").success();
    assert_eq!(nodes.trim(), run("stats --format json", SMALL).json()["total_states"].to_string());
}

#[test]
#[ignore = "needs Chromium, Firefox, and `npm ci` in tests/page"]
fn the_page_and_the_figures_work_in_a_browser() {
    let mut node = Command::new("node");
    node.args(["--test", "--test-concurrency=1", "--test-reporter=tap"])
        .args(["page.test.js", "figures.test.js"])
        .current_dir(format!("{ROOT}/tests/page"))
        .env("SLIDEGRAPH", BINARY);
    let finished = finish(&mut node, "");
    // Node also succeeds if it finds no tests, so check the number of tests that passed.
    let passed = finished.stdout.lines().find_map(|line| line.strip_prefix("# pass "));
    let passed: usize = passed.map_or(0, |number| number.parse().unwrap());
    assert!(finished.status == 0 && passed >= 20, "{}{}", finished.stdout, finished.stderr);
}
