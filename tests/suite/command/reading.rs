//! Tests of how the command reads its input.

use super::*;

#[test]
fn one_bad_board_means_no_answers() {
    for command in ["", "solve", "stats", "export", "play L"] {
        run(command, "2\n2 4\n4 8\n2\n2 4\n4 10\n").assert_refused("line 6, column 3: `10`");
    }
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

#[test]
fn generated_boards_are_read_back() {
    let boards = run("gen --size 3 --count 50 --seed 9", "").success();
    assert_eq!(run("solve --format json", &boards).success().lines().count(), 50);
    assert_ne!(boards, run("gen --size 3 --count 50", "").success());
}

#[test]
fn every_command_uses_the_stored_options_of_an_exported_graph() {
    for options in ["-k 2 --symmetry none --dedup global", "-k 3 --dedup none"] {
        let graph = run(&format!("export --format json {options}"), SMALL).success();
        for command in ["export --format json", "export --format svg", "stats", "trace"] {
            let from_graph = run(command, &graph).success();
            assert_eq!(from_graph, run(&format!("{command} {options}"), SMALL).success());
            assert_ne!(from_graph, run(command, SMALL).success(), "{command}");
        }
    }
}

#[test]
fn a_flag_replaces_only_its_own_stored_option() {
    let graph = run("export --format json -k 2 --symmetry none --dedup none", TINY).success();
    for (flags, all_options) in [
        ("--symmetry full", "-k 2 --symmetry full --dedup none"),
        ("-k 3", "-k 3 --symmetry none --dedup none"),
        ("-k all", "-k all --symmetry none"),
    ] {
        let expected = run(&format!("stats {all_options}"), TINY).success();
        assert_eq!(run(&format!("stats {flags}"), &graph).success(), expected);
    }
}

/// Decoding turns each byte of a CP949 title into three bytes. The reader must count those bytes
/// before it takes the memory, because a failed allocation ends the process.
#[cfg(target_os = "linux")]
#[test]
fn a_large_text_in_another_encoding_stops_at_the_limit_of_ulimit() {
    let folder = tempfile::tempdir().unwrap();
    let title = "반례".repeat(250);
    let text = format!("{title}\n{TINY}");
    let bytes = encoding_rs::EUC_KR.encode(&text).0.repeat(2_000);
    std::fs::write(folder.path().join("boards.txt"), bytes).unwrap();
    // Unlike `ulimit -v`, `ulimit -d` does not count the program's code. The limit can therefore
    // be small, whatever the size of the program is, and a small file is enough to reach it.
    let finished = shell(r#"ulimit -d 5000; exec "$0" -k 0 boards.txt"#, folder.path(), "");
    assert!(finished.status == 3 && finished.stderr.contains("ulimit"), "{}", finished.stderr);
    assert!(finished.stdout.starts_with("4\n4\n"));
}
