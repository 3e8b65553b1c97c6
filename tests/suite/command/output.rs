//! Tests what the command writes: its use of colour, its choice of format, and very large results.

use std::fs;
use std::io::Read;

use super::*;

#[test]
fn a_pipe_gets_colour_only_if_the_environment_asks_for_it() {
    let is_colored = |variables: &[&str]| {
        let mut command = slidegraph("solve");
        command.envs(variables.iter().map(|name| (name, "1")));
        finish(&mut command, TINY).success().contains('\x1b')
    };
    assert!(!is_colored(&[]));
    assert!(is_colored(&["CLICOLOR_FORCE"]));
    assert!(!is_colored(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let commands_with_long_output = [
        ("export --format json", LARGE),
        ("export --format html", LARGE),
        ("gen --count 1000000", ""),
        ("stats -k 5000 --format csv", TINY),
    ];
    for (args, input) in commands_with_long_output {
        let mut child = start(&mut slidegraph(args), input);
        // Read one byte and then close the pipe, as `head -c 1` would.
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(
            Finished::of(child),
            Finished { status: 0, stdout: String::new(), stderr: String::new() }
        );
    }
}

#[test]
fn the_number_of_move_sequences_does_not_overflow() {
    // There are 4^64 sequences of 64 moves, and that number does not fit in 128 bits.
    let csv = run("stats -k 64 --format csv", TINY).success();
    assert!(csv.contains("\n64,340282366920938463463374607431768211456,"));
}

#[test]
fn the_format_comes_from_the_flag_or_else_the_extension() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("a.json", "", "{"),
        ("a.SVG", "", "<svg"),
        ("a.graphml", "", "<?xml"),
        ("a.html", "", "<!doctype"),
        ("a.mmd", "", "---"),
        ("a.csv", "", "id,"),
        ("a", "", "digraph"),
        ("a.txt", "--format dot", "digraph"),
    ];
    for (name, flag, opening) in cases {
        let path = folder.path().join(name);
        assert_eq!(finish(slidegraph(&format!("export {flag} -o")).arg(&path), TINY).success(), "");
        assert!(fs::read_to_string(path).unwrap().starts_with(opening), "{name}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 8);
}

#[test]
fn an_unsupported_extension_gets_advice_on_what_to_use_instead() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [("a.tex", "includegraphics"), ("a.md", "mermaid"), ("a.pdf", "rsvg-convert")];
    for (name, advice) in cases {
        finish(slidegraph("export -o").arg(folder.path().join(name)), TINY).assert_refused(advice);
    }
}

#[test]
fn a_file_that_cannot_be_written_fails_before_the_search() {
    // If the search ran first, it would reach the memory limit, and the status would be 3 and not 2.
    for path in ["no-such-folder/a.dot", "no-such-folder/", "src"] {
        run(&format!("export -k 99 --memory 10M -o {path}"), LARGE).assert_refused("cannot write");
    }
}

#[test]
fn a_picture_that_leaves_out_states_says_so() {
    // The picture's caption must give the same count as the note, but must not name a flag.
    let trimmed = run("export", SMALL);
    let note = trimmed.stderr.strip_prefix("note: the output has ").unwrap();
    let count = note.strip_suffix("; to draw all of them, add --nodes dots\n").unwrap();
    assert!(trimmed.stdout.contains(count) && !trimmed.stdout.contains("--"));

    let note = run("export -k 9", LARGE).stderr;
    assert!(note.ends_with(" states\n"), "no flag could show all states, so none may be advised");
}

#[test]
fn a_page_that_leaves_out_states_says_so() {
    let note = run("export -k 9 --max-nodes 50000 --format html", LARGE).stderr;
    assert!(note.starts_with("note: the output has 30000 of"), "{note}");
    let page = run("export -k 9 --format html", LARGE);
    assert!(page.stderr.contains("html holds no more"), "{}", page.stderr);
    assert!(page.stdout.contains("the rest are left out"));
}

#[test]
fn a_picture_that_is_too_large_gets_a_warning() {
    let warning = run("export -k 4 --view full --format svg", LARGE).stderr;
    assert!(warning.contains("too large for many image viewers; use --nodes dots"), "{warning}");

    let board_with_more_states = SMALL.replace("4 4 8 2", "4 64 8 2");
    let warning = run("export -k 9 --view full", &board_with_more_states).stderr;
    assert!(warning.contains("--format html"), "{warning}");
}
