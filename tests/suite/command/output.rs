use std::fs;
use std::io::Read;

use super::*;

#[test]
fn colour_comes_only_when_it_is_wanted() {
    let is_colored = |variables: &[&str]| {
        finish(slidegraph("solve").envs(variables.iter().map(|name| (name, "1"))), TINY)
            .success()
            .contains('\x1b')
    };
    assert_eq!(
        [
            is_colored(&[]),
            is_colored(&["CLICOLOR_FORCE"]),
            is_colored(&["CLICOLOR_FORCE", "NO_COLOR"])
        ],
        [false, true, false]
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in [
        "export --format json",
        "export --format html",
        "gen --count 1000000",
        "stats -k 5000 --format csv",
    ] {
        let mut child =
            start(&mut slidegraph(args), if args.starts_with("stats") { TINY } else { LARGE });
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(
            Finished::of(child),
            Finished { status: 0, stdout: String::new(), stderr: String::new() }
        );
    }
}

#[test]
fn sequences_do_not_overflow() {
    assert!(
        run("stats -k 64 --format csv", TINY)
            .success()
            .contains("\n64,340282366920938463463374607431768211456,")
    );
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
    for (name, advice) in
        [("a.tex", "includegraphics"), ("a.md", "mermaid"), ("a.pdf", "rsvg-convert")]
    {
        assert!(
            finish(slidegraph("export -o").arg(folder.path().join(name)), TINY)
                .stderr
                .contains(advice)
        );
    }
}

#[test]
fn a_file_that_cannot_be_written_fails_before_the_search() {
    // This search would end with status 3.
    for path in ["no-such-folder/a.dot", "no-such-folder/", "src"] {
        run(&format!("export -k 99 --memory 10M -o {path}"), LARGE).assert_refused("cannot write");
    }
}

#[test]
fn too_many_states_are_trimmed_or_warned_of() {
    let trimmed = run("export", SMALL);
    let count = trimmed
        .stderr
        .strip_prefix("note: ")
        .unwrap()
        .strip_suffix("; --nodes dots for all\n")
        .unwrap();
    assert!(trimmed.stdout.contains(count) && !trimmed.stdout.contains("--"));
    assert!(run("export -k 9", LARGE).stderr.ends_with(" states\n"), "no flag would help");
    assert!(
        run("export -k 4 --view full --format svg", LARGE)
            .stderr
            .contains("pixels, more than many viewers draw; use --nodes dots")
    );
    assert!(
        run("export -k 9 --max-nodes 50000 --format html", LARGE)
            .stderr
            .starts_with("note: 30000 of")
    );
    assert!(
        run("export -k 9 --view full", SMALL.replace("4 4 8 2", "4 64 8 2").as_str())
            .stderr
            .contains("--format html")
    );
    let page = run("export -k 9 --format html", LARGE);
    assert!(
        page.stderr.contains("html holds no more") && page.stdout.contains("the rest are left out")
    );
}
