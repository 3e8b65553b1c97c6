//! Opens exported files in Graphviz, networkx and browsers, to check that those programs accept them.

use slidegraph::generate::Family;

use super::*;
use crate::naive::{Random, generated, ladder};

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_lays_out_any_default_picture_cleanly() {
    let mut random = Random::new(1);
    let shapes = [
        (1, 1),
        (2, 2),
        (3, 3),
        (4, 4),
        (2, 5),
        (1, 8),
        (8, 1),
        (1, 32),
        (32, 1),
        (2, 32),
        (8, 8),
        (20, 20),
        (32, 32),
    ];
    let mut cases: Vec<_> = shapes
        .repeat(3)
        .into_iter()
        .map(|(rows, cols)| {
            (format!("{:?}", random.board(rows, cols)), if rows * cols > 16 { "5" } else { "12" })
        })
        .collect();
    cases.extend((0..12).map(|seed| (generated(Family::Dense, 4, seed).to_judge_format(), "all")));
    // A ladder is a row such as 2 2 4 8 16. Each move makes only one merge, so its optimal path is long
    // and has few alternatives.
    cases.extend([7, 13, 31].map(|rungs| (format!("[{:?}]", ladder(rungs)), "all")));
    for (board, moves) in cases {
        let dot = run(&format!("export -k {moves}"), &board).success();
        let finished = finish(Command::new("dot").arg("-Tjson0"), &dot);
        assert_eq!((finished.status, &*finished.stderr), (0, ""), "{board}");
        let layout = finished.json();
        let numbers = |text: &Value| {
            text.as_str()
                .unwrap()
                .split(',')
                .map(|number| number.parse().unwrap())
                .collect::<Vec<f64>>()
        };
        let corner = numbers(&layout["bb"]);
        assert!((1.0 / 6.0..=6.0).contains(&(corner[2] / corner[3])), "{corner:?} for {board}");
        let path = layout["objects"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|object| object["class"] == "optimal");
        let heights: Vec<_> = path.map(|node| numbers(&node["pos"])[1]).collect();
        let solution = run(&format!("solve -k {moves} --format json"), &board).json();
        assert_eq!(heights.len(), solution["boards"].as_array().unwrap().len());
        assert!(
            dot.contains("neato") || heights.iter().all(|height| (height - heights[0]).abs() < 2.0),
            "{heights:?} for {board}"
        );
    }
}

#[test]
#[ignore = "needs Python with networkx and pydot"]
fn networkx_loads_the_json_the_graphml_and_the_dot_as_one_dag() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["graph.json", "graph.graphml", "graph.dot"].map(|name| folder.path().join(name));
    paths.iter().for_each(|path| {
        _ = finish(slidegraph("export --view full -o").arg(path), SMALL).success()
    });
    let states = finish(
        Command::new("python3").arg(format!("{ROOT}/tests/programs/same_graph.py")).args(paths),
        "",
    )
    .success();
    assert_eq!(states.trim(), run("stats --format json", SMALL).json()["total_states"].to_string());
}

#[test]
#[ignore = "needs Chromium, Firefox, and `npm ci` in tests/page"]
fn the_page_and_the_figures_work_in_a_browser() {
    let finished = finish(
        Command::new("node")
            .args([
                "--test",
                "--test-concurrency=1",
                "--test-reporter=tap",
                "page.test.js",
                "figures.test.js",
            ])
            .current_dir(format!("{ROOT}/tests/page"))
            .env("SLIDEGRAPH", BINARY),
        "",
    );
    let passed = finished
        .stdout
        .lines()
        .find_map(|line| line.strip_prefix("# pass ")?.parse::<usize>().ok());
    assert!(finished.status == 0 && passed >= Some(20), "{}{}", finished.stdout, finished.stderr);
}
