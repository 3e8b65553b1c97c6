//! Tests everyday use of the command: judge mode, the help, and the messages for bad arguments.

use super::*;

#[test]
fn judge_mode_prints_one_number_a_board_and_nothing_else() {
    let finished = run("", "3\n2 2 2\n4 4 4\n8 8 8\n2\n0 0\n0 0\n");
    assert_eq!(finished, Finished { status: 0, stdout: "16\n0\n".into(), stderr: String::new() });
    assert_eq!(run("- -k 0", TINY).success(), "4\n");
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
fn play_notes_a_move_that_changes_nothing() {
    // The moves are left, left and up, in Korean.
    let finished = run("play 왼왼위 --format board", TINY);
    assert_eq!(
        (&*finished.stdout, &*finished.stderr),
        ("8 0\n0 0\n", "note: board of line 1: move 2 (left) changes nothing\n")
    );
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
