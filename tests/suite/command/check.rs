//! Tests of `check` and `gen --suite`, run on the wrong solutions in `tests/programs/solution.rs`.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::json;
use slidegraph::generate::obeys_judge;
use slidegraph::{Board, Search};

use super::*;

/// The path of the compiled test solution. The solution is compiled once, on first use.
pub(super) static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("solution-{}", std::process::id()));
    let source = Path::new(ROOT).join("tests/programs/solution.rs");
    finish(
        Command::new("rustc").args(["-O", "--edition=2024", "--out-dir"]).arg(&folder).arg(source),
        "",
    )
    .success();
    folder.join("solution")
});

/// Returns a `check` command with these `options`, for the test solution that makes `mistake`.
pub(super) fn check(options: &str, mistake: &str) -> Command {
    let mut command = slidegraph(&format!("check {options} --"));
    command.arg(&*SOLUTION).args(mistake.split(' '));
    command
}

/// Runs a check that must fail with `verdict`, and returns its report. Asserts that the reported
/// board is small, is one that the judge could give, and failed again when it was repeated.
#[track_caller]
fn failure(command: &mut Command, verdict: &str) -> Value {
    let finished = finish(command, "");
    let report = finished.json();
    assert_eq!(
        (finished.status, &report["verdict"], &report["reproduced"]),
        (1, &json!(verdict), &json!(true)),
        "{report}"
    );
    let board: Board = serde_json::from_value(report["board"].clone()).unwrap();
    let tiles = board.tiles().iter().filter(|tile| !tile.is_empty()).count();
    assert!(obeys_judge(&board) && board.rows() <= 4 && tiles <= 12, "{report}");
    report
}

/// Asserts that the check finds a true counterexample to `mistake` and names exactly `suspects`.
#[track_caller]
fn assert_named(mistake: &str, suspects: &[&str]) -> Value {
    let report = failure(&mut check("--format json", mistake), "wrong_answer");
    assert_eq!(report["suspects"], json!(suspects), "{mistake}");
    // Slow languages get only 200 runs by default, so the failure must come within that number.
    assert!(report["runs"].as_u64().unwrap() <= 200, "{report}");
    let board: Board = serde_json::from_value(report["board"].clone()).unwrap();
    let replay = Search::new().solve(&board).replay;
    assert_eq!(
        (&report["expected"], &report["path"]),
        (&json!(replay.max_tile()), &json!(replay.path()))
    );
    let again = finish(Command::new(&*SOLUTION).args(mistake.split(' ')), &board.to_judge_format())
        .success();
    assert!(report["actual"] == again.trim() && again.trim() != replay.max_tile().to_string());
    report
}

#[test]
fn a_right_program_passes() {
    // A limit of two moves keeps the default of 600 runs quick.
    let finished = finish(check("-k 2 --format json", "right").env("MOVES", "2"), "");
    assert_eq!(
        (finished.status, &finished.json()["verdict"], &finished.json()["runs"]),
        (0, &json!("ok"), &json!(600))
    );
    let text = finish(&mut check("--runs 30", "right"), "").success();
    assert!(
        text.starts_with("No failure found: your program is right on 30 boards")
            && text.contains("does not prove")
    );
}

#[test]
fn faulty_slides_are_named_with_an_example() {
    let mistakes = [
        ("merges-twice", "merges_twice"),
        ("far-pair", "far_pair_merges"),
        ("gap-blocks", "gap_blocks_merge"),
        ("fixed-pairs", "fixed_pairs"),
        ("one-merge", "one_merge_per_line"),
    ];
    for (mistake, name) in mistakes {
        let example = &assert_named(mistake, &[name])["explanations"][0]["example"];
        assert_ne!(example["right"], example["wrong"]);
    }
}

#[test]
fn a_slide_that_is_faulty_in_one_direction_is_named_with_that_direction() {
    for (mistake, direction, name) in
        [("merges-twice", "up", "merges_twice"), ("gap-blocks", "right", "gap_blocks_merge")]
    {
        let report = assert_named(&format!("{mistake} {direction}"), &[name]);
        let description = report["explanations"][0]["description"].as_str().unwrap();
        assert!(description.starts_with(&format!("when moving {direction},")), "{description}");
    }
}

/// This bug arises when a program always merges a line from its start, and only afterwards moves
/// the tiles to the other end.
#[test]
fn a_slide_that_is_faulty_toward_two_walls_is_named() {
    let report = assert_named("far-pair right,down", &["far_pair_merges"]);
    assert!(
        report["explanations"][0]["description"]
            .as_str()
            .unwrap()
            .starts_with("when moving down or right,")
    );
}

#[test]
fn mistakes_outside_the_merging_of_a_line_are_named() {
    let mistakes = [
        ("skips up", "skips_direction"),
        ("last-line", "skips_last_line"),
        ("too-few", "too_few_moves"),
        ("too-many", "too_many_moves"),
        ("greedy", "greedy"),
        ("no-repeat", "never_repeats_move"),
        ("no-restore", "board_not_restored"),
        ("ignores-start", "ignores_start_tiles"),
        ("capped", "caps_at_1024"),
        ("ignores-start-from-2", "ignores_start_tiles"),
        ("stale-flags", "merge_flags_not_reset"),
        ("no-effect", "moves_have_no_effect"),
    ];
    for (mistake, name) in mistakes {
        assert_named(mistake, &[name]);
    }
}

#[test]
fn mistakes_that_depend_on_the_order_of_directions_are_named_in_any_order() {
    let mistakes = [
        ("greedy", "DULR", "greedy"),
        ("no-restore", "RUDL", "board_not_restored"),
        ("stale-flags", "UDRL", "merge_flags_not_reset"),
    ];
    for (mistake, order, name) in mistakes {
        let report = failure(check("--format json", mistake).env("ORDER", order), "wrong_answer");
        assert_eq!(report["suspects"], json!([name]), "{mistake}");
    }
}

#[test]
fn unknown_mistakes_are_shrunk_and_not_guessed_at() {
    for mistake in ["byte", "shy-of-16", "halves-from-3", "ignores-start-but-one"] {
        assert_eq!(assert_named(mistake, &[]).get("close"), None, "{mistake}");
    }
}

/// Returns the text of a check's report on one line, so that line wrapping splits no phrase.
fn report_text(options: &str, mistake: &str) -> String {
    finish(&mut check(options, mistake), "").stdout.replace('\n', " ")
}

#[test]
fn an_unsound_shortcut_gets_advice_on_the_search_and_is_not_blamed_on_the_slide() {
    for mistake in ["visited", "best-at-depth", "merges-only"] {
        let text = report_text("--runs 200", mistake);
        assert!(text.contains("turn off the visited set and all pruning"), "{mistake}: {text}");
        assert!(!text.contains("Likely mistake") && !text.contains("Compare the code"), "{text}");
    }
}

#[test]
fn the_advice_on_the_search_points_to_the_manual_and_to_a_trace_command_that_works() {
    let text = finish(&mut check("", "visited"), "").stdout;
    assert!(text.contains("docs/search.md"), "{text}");
    let command = text.lines().find(|line| line.contains("slidegraph trace")).unwrap().trim();
    let (board, args) =
        command.strip_prefix("echo ").unwrap().split_once(" | slidegraph ").unwrap();
    let trace = run(&format!("{args} --format json"), board).json();
    assert!(text.contains(&format!("Expected: {}\n", trace["graph"]["max_tile"])), "{text}");
}

#[test]
fn moves_are_replayed_only_if_the_slide_may_be_at_fault() {
    for (mistake, replays_moves, advises_on_search) in [
        ("gap-blocks", true, false),
        ("too-few", false, true),
        ("too-many", false, false),
        ("ignores-start", false, false),
        ("prints-board", false, false),
    ] {
        let text = report_text("", mistake);
        assert_eq!(text.contains("slidegraph play"), replays_moves, "{text}");
        assert_eq!(text.contains("Test the search"), advises_on_search, "{text}");
    }
}

#[test]
fn standard_input_is_a_file_that_can_be_measured() {
    finish(&mut check("--runs 10", "measures-input"), "").success();
}

/// Reading `/dev/stdin` does not move the position of the input file that `check` holds.
#[cfg(target_os = "linux")]
#[test]
fn a_crash_after_reading_dev_stdin_is_not_blamed_on_ignoring_the_input() {
    let report = failure(&mut check("--format json", "reopens-input"), "crash");
    assert_eq!(report["hints"], json!([]));
}

#[test]
fn clues_are_boards_on_which_the_program_is_right_and_point_to_the_fault() {
    for direction in ["up", "right"] {
        let mistake = format!("shy-of-16 {direction}");
        let report = assert_named(&mistake, &[]);
        let clues = report["clues"].as_array().unwrap();
        assert_eq!(
            (&clues[0]["name"], &clues[1]["name"]),
            (&json!("orientation"), &json!("tile_size"))
        );
        let directions = clues[0]["directions"].as_array().unwrap();
        assert!(
            directions.len() <= 2 && directions.contains(&json!(direction[..1].to_uppercase())),
            "{report}"
        );
        for clue in clues {
            let board: Board = serde_json::from_value(clue["board"].clone()).unwrap();
            let answer =
                finish(Command::new(&*SOLUTION).args(mistake.split(' ')), &board.to_judge_format())
                    .json();
            assert!(
                answer == clue["answer"]
                    && answer == json!(Search::new().max_tile(&board).unwrap())
            );
        }
    }
}

#[test]
fn a_wrong_answer_ends_with_a_command_that_works_in_the_language_of_the_locale() {
    let english = finish(&mut check("", "shy-of-16"), "").stdout;
    let korean = finish(check("", "shy-of-16").env("LANGUAGE", "ko_KR"), "").stdout;
    assert!(english.is_ascii() && korean.starts_with("틀렸습니다"));
    assert_eq!(finish(&mut check("--lang ko", "shy-of-16"), "").stdout, korean);
    let last = english.lines().last().unwrap().trim();
    let (board, args) = last.strip_prefix("echo ").unwrap().split_once(" | slidegraph ").unwrap();
    assert!(run(args, board).success().contains("16+16=32") && korean.trim_end().ends_with(last));
}

#[test]
fn a_right_program_that_is_too_slow_for_the_judge_is_told_so() {
    let report = finish(&mut check("--runs 1 --timeout 60 --format json", "spins"), "").json();
    assert_eq!((&report["verdict"], &report["hints"]), (&json!("ok"), &json!(["too_slow"])));
}

#[test]
fn a_run_that_did_not_finish_is_not_called_too_slow() {
    let options = "--runs 1 --timeout 60 --format json";
    let report = finish(&mut check(options, "spins-then-crashes"), "").json();
    assert_eq!((&report["verdict"], &report["hints"]), (&json!("crash"), &json!([])));
}

#[cfg(unix)]
#[test]
fn a_right_program_that_takes_too_much_memory_is_told_so() {
    let report =
        finish(&mut check("--runs 1 --timeout 60 --format json", "takes-600-mb"), "").json();
    assert_eq!(report["verdict"], "ok");
    assert!(report["hints"].as_array().unwrap().contains(&json!("too_much_memory")), "{report}");
}

#[test]
fn problems_with_input_and_output_get_hints_and_no_guess() {
    let cases = [
        ("", "debugs", "5", "extra_output"),
        ("", "signs-off", "5", "extra_output"),
        ("", "prints-fraction", "5", "extra_output"),
        ("", "never-reads", "5", "ignores_input"),
        ("", "opens-file", "5", "ignores_input"),
        ("", "silent", "5", "no_output"),
        ("", "right", "10", "other_depth"),
        ("-k 4", "right", "5", "other_depth"),
        ("-k 10 --runs 60", "right", "5", "other_depth"),
    ];
    for (options, mistake, moves, hint) in cases {
        let report =
            finish(check(&format!("{options} --format json"), mistake).env("MOVES", moves), "")
                .json();
        assert_eq!(report["hints"], json!([hint]), "{mistake}");
    }
    let by_chance = finish(&mut check("--format json", "prints-board"), "").json();
    assert_eq!(by_chance["hints"], json!([]));
    assert!(
        report_text("", "fails-at-once").starts_with("Crash: your program fails before it reads")
    );
    assert!(!report_text("", "crashes").contains("slidegraph play"));
}

#[test]
fn every_faulty_solution_fails_the_suite_and_the_right_one_passes() {
    let folder = tempfile::tempdir().unwrap();
    finish(slidegraph("gen --suite").arg(folder.path()), "").success();
    let files = crate::tables::contents(folder.path());
    let mut names: Vec<_> = files.keys().filter_map(|name| name.strip_suffix(".in")).collect();
    // Small boards for known mistakes come first, so that a wrong solution fails after few runs.
    names.sort_by_key(|name| (name.ends_with("edge"), name.ends_with("hard")));
    let passes_in_order = |mistake: &str, order: &str| {
        names.iter().all(|name| {
            let input = str::from_utf8(&files[&format!("{name}.in")]).unwrap();
            let mut solution = Command::new(&*SOLUTION);
            solution.args(mistake.split(' ')).env("ORDER", order);
            finish(&mut solution, input).stdout.as_bytes() == files[&format!("{name}.out")]
        })
    };
    let passes = |mistake: &str| passes_in_order(mistake, "LURD");
    assert!(files.len() == 120 && passes("right"));
    let slides =
        ["merges-twice", "far-pair", "gap-blocks", "fixed-pairs", "one-merge", "skips"].into_iter();
    let one_way = slides.flat_map(|slide| {
        ["up", "down", "left", "right"].map(|direction| format!("{slide} {direction}"))
    });
    let others = "last-line too-few too-many greedy no-repeat no-restore ignores-start ignores-start-from-2 capped byte shy-of-16 halves-from-3 no-effect merges-only";
    for mistake in one_way.chain(others.split(' ').map(String::from)) {
        assert!(!passes(&mistake), "{mistake}");
    }
    for order in ["UDLR", "LRUD", "URDL", "RDLU", "DLRU", "LUDR"] {
        for mistake in ["visited", "bound", "best-at-depth", "stale-flags"] {
            assert!(!passes_in_order(mistake, order), "{mistake} in the order {order}");
        }
    }
}

#[test]
fn the_library_checks_a_program_too() {
    use slidegraph::check::{Check, CheckError, Mistake, Verdict};
    let check = |mistake| Check::new(&*SOLUTION).args([mistake]);
    let report = check("greedy").run().unwrap();
    assert_eq!(
        (report.verdict, report.failure.unwrap().suspects),
        (Verdict::WrongAnswer, vec![Mistake::Greedy])
    );
    assert_eq!(check("right").runs(5).run().unwrap().runs, 5);
    assert!(matches!(check("right").moves(13).run(), Err(CheckError::TooManyMoves)));
    assert!(matches!(
        check("right").cases([Board::new([[2, 2]]).unwrap()]).run(),
        Err(CheckError::UnfairCase(0))
    ));
}

#[cfg(target_os = "linux")]
#[test]
fn the_program_may_use_every_core_that_the_command_may() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let script = r#"grep Cpus_allowed: /proc/self/status >> "$1"; exec "$0" right"#;
    finish(
        slidegraph("check --runs 12 --threads 2 -- sh -c")
            .arg(script)
            .arg(&*SOLUTION)
            .arg(file.path()),
        "",
    )
    .success();
    let (masks, own) = (
        std::fs::read_to_string(file.path()).unwrap(),
        std::fs::read_to_string("/proc/thread-self/status").unwrap(),
    );
    assert!(
        masks.lines().count() == 12
            && masks.lines().all(|mask| own.lines().any(|line| line == mask)),
        "{masks}"
    );
}

#[test]
fn the_number_of_moves_is_the_one_asked_for() {
    let report = failure(check("-k 3 --format json", "too-few").env("MOVES", "3"), "wrong_answer");
    assert_eq!(
        (report["path"].as_str().unwrap().len(), &report["suspects"]),
        (3, &json!(["too_few_moves"]))
    );
}

#[test]
fn the_report_does_not_depend_on_the_threads() {
    let report =
        |threads| finish(&mut check(&format!("--runs 60 --threads {threads}"), "shy-of-16"), "");
    assert_eq!(report(1), report(5));
}

#[test]
fn own_cases_come_first() {
    let finished = finish(
        &mut check("--cases - --runs 1 --format json", "shy-of-16"),
        "[[2,2,4]]\n[[16,16],[0,0]]",
    );
    assert_eq!(
        (&finished.json()["tried"]["cases"], &finished.json()["expected"]),
        (&json!(1), &json!(32))
    );
    assert!(finished.stderr.contains("line 1: skipped"));
}

#[test]
fn a_crash_is_reported_with_its_status_and_last_words() {
    let report = failure(&mut check("--format json", "crashes"), "crash");
    assert!(
        report["ending"].as_str().unwrap().ends_with('7')
            && report["stderr"].as_str().unwrap().ends_with("index 3 out of range")
    );
    assert_eq!(report["board"].as_array().unwrap().len(), 3);
}

#[test]
fn output_that_is_not_one_number_is_a_wrong_answer() {
    assert!(
        failure(&mut check("--format json", "floods"), "wrong_answer")["ending"]
            .as_str()
            .unwrap()
            .contains("KiB of output")
    );
    assert_eq!(
        failure(&mut check("--runs 20 --format json", "never-reads"), "wrong_answer")["actual"],
        "2"
    );
    let text = report_text("", "chatty");
    assert!(text.contains("wants the number alone") && !text.contains('\x1b'));
}

#[test]
fn a_hang_is_a_timeout_and_its_board_is_shrunk() {
    // The board has a single tile, so only a few simpler boards time out and the test stays quick.
    let board = "5  2 0 0 0 0  0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  0 0 0 0 0";
    let options = "--cases - --timeout 0.5";
    let finished = finish(&mut check(&format!("{options} --format json"), "hangs"), board);
    let report = finished.json();
    assert_eq!(
        (finished.status, &report["verdict"], &report["reproduced"], &report["hints"]),
        (1, &json!("timeout"), &json!(true), &json!([]))
    );
    assert_eq!(report["board"], json!([[2, 0, 0], [0, 0, 0], [0, 0, 0]]));
    let text = finish(&mut check(options, "hangs"), &report["board"].to_string()).stdout;
    assert!(text.starts_with("Timeout") && !text.contains("slidegraph play"), "{text}");
}

#[test]
fn a_slow_program_is_not_run_hundreds_of_times_to_shrink_a_timeout() {
    // The test solution times out only on a 20x20 board, so the check is given such a board.
    let board = Board::new([[2; 20]; 20]).unwrap().to_judge_format();
    let options = "--cases - --timeout 0.2 --threads 1 --format json";
    let report = finish(&mut check(options, "slow"), &board).json();
    assert_eq!(report["verdict"], "timeout");
    // Shrinking may last 20 timeouts, which is 4 s, and each run of this program takes 50 ms or more.
    assert!(report["shrink_runs"].as_u64().unwrap() <= 81, "{report}");
}

#[test]
fn a_failure_that_does_not_recur_is_called_that() {
    let folder = tempfile::tempdir().unwrap();
    let report =
        finish(check("--runs 5 --format json", "fails-once").arg(folder.path().join("ran")), "")
            .json();
    assert_eq!(
        (&report["verdict"], &report["reproduced"]),
        (&json!("wrong_answer"), &json!(false))
    );
}

#[cfg(unix)]
#[test]
fn no_process_is_left_behind() {
    for (options, mistake, sent, status) in [
        ("--timeout 0.5", "hangs-with-child", None, 1),
        ("--runs 4", "leaves-child", None, 0),
        ("--timeout 50", "hangs-with-child", Some("INT"), 130),
        ("--timeout 50", "hangs-with-child", Some("QUIT"), 130),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let ids = || std::fs::read_to_string(file.path()).unwrap();
        let child = start(check(options, mistake).arg(file.path()), "");
        eventually(|| !ids().is_empty());
        if let Some(name) = sent {
            signal(&child, name);
        }
        assert_eq!(Finished::of(child).status, status);
        let is_gone = |id: &str| match std::fs::read_to_string(format!("/proc/{id}/stat")) {
            // A killed process stays in `/proc` with the state Z until its parent waits for it.
            Ok(stat) => stat.contains(") Z "),
            Err(_) => {
                finish(Command::new("sh").args(["-c", &format!("kill -0 {id}")]), "").status != 0
            }
        };
        eventually(|| ids().lines().all(is_gone));
    }
}
