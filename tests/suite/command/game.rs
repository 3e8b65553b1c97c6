//! Tests the commands of the real game: `odds`, `play --spawn` and `stats --spawn`.

use super::*;

#[test]
fn what_makes_no_sense_is_refused_with_advice() {
    let cases = [
        ("odds", LARGE, "at most 16 cells"),
        ("odds --fours 1.5", TINY, "from 0 to 1"),
        ("odds --fours NaN", TINY, "change --fours"),
        ("odds --goal 100", TINY, "a tile such as 512"),
        ("odds --goal survive -k all", TINY, "needs a number of moves"),
        ("odds -k 3 --table t", TINY, "whole game"),
        ("odds --new 2x2 --lock 8", "", "cannot be used with"),
        ("stats --new 2x2", "", "add --spawn"),
        ("odds --lock 4096", TINY, "--lock"),
        ("odds --lock 64", "[[64,64],[2,0]]", "--never-merge"),
        ("odds --never-merge 4", TINY, "a new tile must be able to merge"),
        ("odds --never-merge 64 --goal 64", TINY, "the goal must be smaller"),
        ("play best", TINY, "add --spawn"),
        ("play L --seed 3", TINY, "add --spawn"),
        ("stats --spawn --dedup global", TINY, "cannot be used with"),
        ("stats --spawn -k 3 --max-sum 20", TINY, "only for the whole game"),
        ("export --spawn --format html", TINY, "cannot be written as html"),
    ];
    for (args, input, words) in cases {
        run(args, input).assert_refused(words);
    }
    let hopeless = run("odds --new 4x4", "");
    assert!(
        hopeless.status == 3 && hopeless.stdout.is_empty() && hopeless.stderr.contains("would fit")
    );
}

#[test]
fn solve_says_why_no_move_helps_and_points_to_odds() {
    let why = |args, board| run(args, board).success();
    assert!(why("solve", "[[2,4],[4,2]]").contains("is stuck"));
    assert!(why("solve -k 1", "[[2,2],[4,0]]").contains("needs more moves: -k 2 reaches 8"));
    let played = why("solve", "[[64,8,0,0],[4,2,0,0],[0,0,0,0],[0,0,0,0]]");
    assert!(played.contains("no number of moves") && played.contains("slidegraph odds"));
}

#[test]
fn follow_answers_each_line_before_the_next_and_continues_after_a_bad_line() {
    use std::io::{BufRead, BufReader};
    let mut command = slidegraph("odds --follow -k 1 --format json");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |line: &str| {
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()
    };
    assert_eq!(ask("[[2,2],[4,0]]")["best_moves"], "LR");
    assert!(ask("[[2,3],[4,0]]")["error"].as_str().unwrap().starts_with("line 2: "));
    assert!(ask(&"2 ".repeat(100_000))["error"].is_string());
    assert_eq!(ask("[[8,0],[8,0]]")["value"], 16.0);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn odds_label_a_table_of_boards_and_recommend_nothing_in_a_tie() {
    let labels = run("odds -k 1 --format csv", "[[2,2],[4,0]]\n[[2,4],[4,2]]").success();
    assert_eq!(labels, "board,value,best,U,D,L,R\n1,4.0,L,,0.0,4.0,4.0\n2,0.0,,,,,\n");
    let text = run("odds --goal 32", TINY).success();
    assert!(text.contains("try a larger -k") && !text.contains("Best move"));
    assert!(run("odds --goal 64", TINY).success().contains("no sequence of moves"));
}

#[test]
fn tiles_that_never_merge_leave_an_endgame_winnable() {
    let endgame = run(
        "odds --cells hex --lock 32768 --never-merge 32768 --goal 32 --format json",
        "100000001fff2fff",
    );
    assert!((endgame.json()["value"].as_f64().unwrap() - 0.999_999_467_02).abs() < 1e-11);
}

#[test]
fn a_forbidden_move_is_told_apart_from_one_that_changes_nothing() {
    // Left changes nothing, because the two 64s never merge. Down would move the locked tiles.
    let board = "[[64,64,2],[2,0,0]]";
    let rules = "--lock 64 --never-merge 64";
    let played = run(&format!("play LD --spawn {rules}"), board).success();
    assert!(
        played.contains("left: changes nothing") && played.contains("down: not allowed"),
        "{played}"
    );
    let odds = run(&format!("odds {rules}"), "[[64,64,2],[2,4,0],[0,0,0]]").success();
    assert!(odds.contains("left   changes nothing") && odds.contains("not allowed"), "{odds}");
}

#[test]
fn a_1_in_the_real_game_is_refused_unless_the_user_says_what_the_numbers_are() {
    let board = "[[1,1],[2,0]]";
    for command in ["odds", "play L --spawn", "stats --spawn"] {
        run(command, board).assert_refused("--cells exponents or --cells tiles");
        run(&format!("{command} --cells tiles"), board).success();
    }
    let value = |cells| run(&format!("odds -k 1 --format json --cells {cells}"), board).json();
    assert_eq!(value("tiles")["value"], 2.0);
    assert_eq!(value("exponents")["value"], 4.0);
}

#[test]
fn each_count_of_stats_has_a_label_of_its_own() {
    let detail = run("stats -k 4 --detail", TINY).success();
    let labels = ["paths to this depth", "states without symmetry", "Percentage saved"];
    assert!(labels.iter().all(|label| detail.contains(label)), "{detail}");
    assert!(
        detail.contains("Distinct boards: 4 (the rotations") && detail.contains("States: 12 (")
    );
    let without_symmetry = run("stats -k 4 --symmetry none", TINY).success();
    assert!(!without_symmetry.contains("rotations"), "{without_symmetry}");

    // Each number of a summary ends in the same column as its heading.
    let summary = run("stats -k 4 --summary", TINY).success();
    let (headings, row) = summary.split_once('\n').unwrap();
    for (heading, number) in
        [("distinct boards", " 4"), ("largest tile", " 8"), ("shortest paths", " 4")]
    {
        let end = headings.find(heading).unwrap() + heading.len();
        assert!(row[..end].ends_with(number), "{summary}");
    }
}

#[test]
fn the_help_of_each_command_shows_its_own_description() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let overview = run("--help", "").success();
    let list = overview.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    // A description that is too long for one line continues on a line with a deeper indent.
    let list = list.replace("\n   ", " ");
    for line in list.lines() {
        let (command, description) = line.trim().split_once(' ').unwrap();
        if command != "help" {
            let help = words(&run(&format!("{command} --help"), "").success());
            assert!(help.contains(&words(description)), "{command}: {help}");
        }
    }
    assert!(list.contains("odds") && list.contains("play"));
}

#[test]
fn each_command_accepts_every_picture_flag_that_its_help_lists() {
    let flags = ["--theme dark", "--direction down", "--nodes dots", "--no-caption", "--animate"];
    let folder = tempfile::tempdir().unwrap();
    for command in ["stats", "solve", "play L", "export"] {
        let help = run(&format!("{command} --help"), "").success();
        assert!(help.contains("--theme"), "{help}");
        for flag in flags {
            if help.contains(flag.split(' ').next().unwrap()) {
                let mut drawing = slidegraph(&format!("{command} {flag} -o picture.svg"));
                finish(drawing.current_dir(folder.path()), TINY).success();
            }
        }
    }
}

#[cfg(unix)]
mod tables {
    use super::*;
    use crate::tables::contents;

    const BUILD: &str = "odds --new 2x4 --goal 128 --format json --table";

    /// Builds a table in one run. Returns the value that the command prints, and the table's folder.
    fn build_in_one_run() -> (Value, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        (finish(slidegraph(BUILD).arg(folder.path()), "").json()["value"].clone(), folder)
    }

    #[test]
    fn a_run_killed_at_any_moment_goes_on_to_the_same_table() {
        let ((value, whole), folder) = (build_in_one_run(), tempfile::tempdir().unwrap());
        let size = |folder: &std::path::Path| {
            ["boards", "values"]
                .iter()
                .map(|name| folder.join(name).metadata().map_or(0, |file| file.len()))
                .sum::<u64>()
        };

        // Kill the command twelve times, each time after it has written a larger part of the table.
        for twelfths in 0..12 {
            let mut child = start(slidegraph(BUILD).arg(folder.path()), "");
            eventually(|| size(folder.path()) >= size(whole.path()) * twelfths / 12);
            child.kill().unwrap();
            child.wait().unwrap();
        }
        assert_eq!(finish(slidegraph(BUILD).arg(folder.path()), "").json()["value"], value);
        assert!(contents(folder.path()) == contents(whole.path()));
    }

    /// The test simulates a full disk with `ulimit -f`, which makes a write fail at a given file size.
    #[test]
    fn a_full_disk_loses_nothing() {
        let ((value, whole), folder) = (build_in_one_run(), tempfile::tempdir().unwrap());
        for (blocks, file) in [(200, "boards"), (4000, "values")] {
            let full =
                shell(&format!(r#"ulimit -f {blocks}; exec "$0" {BUILD} ."#), folder.path(), "");
            full.assert_refused(&format!("cannot use ./{file}"));
        }
        let finished = finish(slidegraph(BUILD).arg(folder.path()), "");
        assert!(finished.json()["value"] == value && finished.stderr.contains("going on from"));
        assert!(contents(folder.path()) == contents(whole.path()));

        // The table must also be compact: at most ten bytes for each board that it stores.
        let counts = run("stats --spawn --new 2x4 --below 128 --format json", "").json();
        let table_bytes: usize = contents(whole.path()).values().map(Vec::len).sum();
        assert!(table_bytes as u64 <= 10 * counts["total_afterstates"].as_u64().unwrap());
    }
}
