//! Tests everyday use of the command: judge mode, the help, and the messages for bad arguments.

use super::*;

#[test]
fn judge_mode_prints_one_number_a_board_and_nothing_else() {
    let finished = run("", "3\n2 2 2\n4 4 4\n8 8 8\n2\n0 0\n0 0\n");
    assert_eq!(finished, Finished { status: 0, stdout: "16\n0\n".into(), stderr: String::new() });
    assert_eq!(run("- -k 0", TINY).success(), "4\n");
}

#[test]
fn one_bad_board_means_no_answers() {
    for command in ["", "solve", "stats", "export", "play L"] {
        run(command, "2\n2 4\n4 8\n2\n2 4\n4 10\n").assert_refused("line 6, column 3: `10`");
    }
}

#[test]
fn bad_usage_says_what_to_do() {
    let cases = [
        ("slove", "did you mean `slidegraph solve`"),
        ("stat board.txt -k 3", "did you mean `slidegraph stats`"),
        ("-k 3 solve", "the command must come first"),
        ("no-such-file.txt", "cannot read no-such-file.txt"),
        ("-k 10001", "from 0 to 10000"),
        ("-k -1", "from 0 to 10000"),
        ("--memory 512", "512M"),
        ("--memory 4096", "4096M"),
        ("--time-limit 2M", "write minutes as 2m"),
        ("stats -k all --dedup none", "never ends; change -k"),
        ("export --keep LULULUR -k 2", "in a graph of 2 moves; use -k "),
        ("export --table edges", "drop --table"),
        ("export --format json --theme dark", "drop --theme"),
        ("stats --nodes dots", "no effect"),
        ("stats --format svg --direction down", "drop --direction"),
        ("solve --no-caption", "no effect"),
        ("examples/solutions/wrong.cpp", "slidegraph check examples/solutions/wrong.cpp"),
        ("solve -o x.png --animate", "drop --animate"),
        ("solve --to examples/boards/small.txt", "same size"),
        ("--time-limit soon", "0.5 or 2m"),
        ("--threads 0", "1..=1024"),
        ("solve --target 1000", "power of two"),
        ("export --view full --max-nodes 9", "drop --max-nodes"),
        ("export --board 2", "from 1 to 1"),
        ("play LXR", "is not a move"),
        ("gen --size 33", "change --size"),
        ("check -k 13 -- a.out", "0..=12"),
        ("check -- ./no-such-program", "cannot run"),
    ];
    for (args, advice) in cases {
        run(args, TINY).assert_refused(advice);
    }
    run("export", &TINY.repeat(2)).assert_refused("--board N");
}

#[test]
fn every_help_is_short_and_opens_with_examples() {
    for command in COMMANDS.into_iter().chain([""]) {
        for flag in ["-h", "--help"] {
            let help = run(&format!("{command} {flag}"), "").success();
            assert!(
                help.starts_with("Examples:\n  slidegraph") && help.lines().count() <= 66,
                "{help}"
            );
            assert!(!help.contains("--kernel"));
        }
    }
    assert!(run("help solve", "").success().contains("--kernel"));
}

#[test]
fn the_input_file_is_listed_under_arguments_in_every_help() {
    for command in COMMANDS {
        let help = run(&format!("{command} --help"), "").success();
        for section in help.split("\n\n").filter(|section| section.contains("\n  [FILE]")) {
            assert!(section.starts_with("Arguments:"), "{command}: {section}");
        }
    }
}

#[test]
fn completions_and_man_pages_cover_every_command() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = run(&format!("completions {shell}"), "").success();
        assert!(
            COMMANDS.iter().all(|command| script.contains(command))
                && script.contains("time-limit")
        );
    }
    assert!(run("man", "").success().contains(".TH slidegraph 1"));
    let folder = tempfile::tempdir().unwrap();
    finish(slidegraph("man").arg(folder.path()), "").success();
    assert!(
        COMMANDS
            .iter()
            .all(|command| folder.path().join(format!("slidegraph-{command}.1")).exists())
    );
}

#[test]
fn an_unreachable_target_gives_status_1() {
    assert_eq!([8, 16].map(|target| run(&format!("solve --target {target}"), TINY).status), [0, 1]);
}

#[test]
fn a_wrong_answer_in_the_input_gets_a_note_with_the_move_limits_that_would_give_it() {
    let note = |args, answer| run(args, &format!("[[2,2,4,8]]\n=> {answer}")).stderr;
    assert_eq!(note("", 16), "");
    assert!(
        note("", 8).ends_with("wrong for 5 moves, where it is 16; it is right for 0 to 2 moves\n")
    );
    assert!(note("stats -k 2", 16).ends_with("it is right for 3 to 11 moves\n"));
    for answer in [0, 4, 12, 32] {
        assert!(note("solve", answer).ends_with("where it is 16\n"), "{answer}");
    }
}

#[test]
fn each_of_two_posted_answers_is_checked() {
    // The Korean labels mean "output" and "correct answer". The true answer is 16.
    let notes = run("", "[[2,2,4,8]]\n출력 : 8\n정답 : 32").stderr;
    assert!(notes.contains("answer 8 is wrong") && notes.contains("answer 32 is wrong"), "{notes}");
}

#[test]
fn a_table_with_further_columns_needs_its_columns_named() {
    let table = "step,a,b,c,d,move\n7,2,2,4,0,left\n9,0,0,2,2,up\n";
    run("--size 2x2", table).assert_refused("has 6 cells; expected 4; use --columns 2-5");
    assert_eq!(run("--columns 2-5", table).success(), "8\n4\n");
    run("--columns 2-6", table).assert_refused("change --columns or --size");
    run("--columns 0-3", table).assert_refused("counted from 1");
}

#[test]
fn an_exported_graph_is_solved_with_its_stored_number_of_moves() {
    for flags in ["", "--no-boards"] {
        let graph = run(&format!("export -k 1 --format json {flags}"), TINY).success();
        assert_eq!(run("", &graph).success(), "4\n");
        assert_eq!(run("-k 2", &graph).success(), "8\n");
        assert!(run("solve", &graph).success().contains("within 1 move"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_text_in_another_encoding_stops_at_the_limit_of_address_space() {
    let folder = tempfile::tempdir().unwrap();
    // The file has 43 MB of boards with Korean titles, in the CP949 encoding of Korean Windows.
    let title = "반례 ".repeat(200);
    let text = format!("{title}\n{TINY}");
    let bytes = encoding_rs::EUC_KR.encode(&text).0.repeat(43_000);
    std::fs::write(folder.path().join("boards.txt"), bytes).unwrap();
    let finished = shell(r#"ulimit -v 150000; exec "$0" -k 0 boards.txt"#, folder.path(), "");
    assert!(finished.status == 3 && finished.stderr.contains("ulimit"), "{}", finished.stderr);
    assert!(finished.stdout.starts_with("4\n4\n"));
}

#[test]
fn play_notes_a_move_that_changes_nothing() {
    // The moves are left, left and up, in Korean.
    let finished = run("play 왼왼위 --format board", TINY);
    assert_eq!(
        (&*finished.stdout, &*finished.stderr),
        ("8 0\n0 0\n", "note: board of line 1: move 2 (left) changes nothing\n")
    );
}

#[test]
fn generated_boards_are_read_back() {
    let boards = run("gen --size 3 --count 50 --seed 9", "").success();
    assert_eq!(run("solve --format json", &boards).success().lines().count(), 50);
    assert_ne!(boards, run("gen --size 3 --count 50", "").success());
}

#[test]
fn no_message_repeats_an_escape_code_from_the_arguments() {
    // This text would set the title of a terminal window, and reverse the direction of later text.
    let code = "\x1b]0;x\x07\u{202e}";
    for args in [
        &["-k", code][..],
        &[&format!("--{code}")],
        &["play", code],
        &[code],
        &["solve", "--format", code],
    ] {
        let finished = finish(slidegraph("").args(args), TINY);
        assert!(finished.status == 2 && finished.stderr.contains("]0;x"), "{finished:?}");
        assert!(!finished.stderr.contains(['\x1b', '\x07', '\u{202e}']));
    }
}

#[test]
fn a_note_says_that_k_all_overrides_dedup_depth() {
    assert!(run("stats -k all --dedup depth", TINY).stderr.contains("uses --dedup global"));
    assert_eq!(run("stats -k all", TINY).stderr, "");
}
