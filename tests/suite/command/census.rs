//! Tests of `slidegraph census` and `slidegraph gen --most-states`.

use super::*;

#[test]
fn the_record_boards_in_the_text_can_be_pasted_into_solve() {
    for size in ["2", "2x3"] {
        let args = format!("census --size {size} --max-tile 8 -k all");
        let report = run(&format!("{args} --format json"), "").json();
        let text = run(&args, "").success();
        let (_, last_section) = text.split_once("Longest optimal path").unwrap();
        let (_, board) = last_section.split_once('\n').unwrap();
        assert_eq!(
            run("solve -k all --format json", board).json()["path"],
            report["longest_path"]["path"]
        );
    }
}

#[test]
fn every_format_says_that_a_sample_is_a_sample() {
    let output =
        |format| run(&format!("census --size 5 --sample 9 -k 2 --format {format}"), "").success();
    assert!(output("text").starts_with("A random sample of 9 starts"));
    assert!(output("svg").contains("A random sample of 9 starts"));
    assert!(output("json").contains(r#""sampled":true"#));
    assert!(output("csv").lines().skip(1).all(|row| row.ends_with(",true,true")));
}

#[test]
fn a_census_that_reaches_a_limit_is_marked_incomplete_in_every_format() {
    let marks = [("text", "Incomplete"), ("svg", "Incomplete"), ("json", r#""complete":false"#)];
    for (format, mark) in marks {
        let finished = run(&format!("census --size 3 --memory 1K --format {format}"), "");
        assert!(finished.status == 3 && finished.stdout.contains(mark), "{finished:?}");
    }
}

#[test]
fn impossible_requests_are_refused_with_advice() {
    for (args, words) in [
        ("census --size 4", "--sample"),
        ("census --size 20 --max-tile 2", "--max-tile"),
        ("census --size 2 --max-tile 1", "from 2"),
        ("census --size 2 --sample 0", "from 1"),
        ("census --size 2 --seed 1", "--sample"),
        ("census --size 2 -k all --dedup none", "-k"),
        ("census --size 2 --theme dark", "--theme"),
        ("gen --dedup global", "--most-states"),
    ] {
        run(args, "").assert_refused(words);
    }
}

#[test]
fn gen_reports_the_number_of_states_of_the_board_that_it_writes() {
    let found = run("gen --size 6 --most-states -k 3", "");
    assert!(found.stderr.contains("85 states; no board can have more"), "{found:?}");
    assert_eq!(run("stats -k 3 --format json", &found.success()).json()["total_states"], 85);
}
