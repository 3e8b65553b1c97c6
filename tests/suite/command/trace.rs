//! Tests of `slidegraph trace` that the transcripts in the manual do not cover.

use super::*;

#[test]
fn options_that_cannot_be_followed_are_refused() {
    let refused = [
        "-k all",
        "-k 1001",
        "--compare --prune none",
        "--compare --format dot",
        "--compare --format svg --nodes dots",
        "--theme dark",
        "--table edges",
        "--format text -o log.txt",
    ];
    for options in refused {
        let finished = run(&format!("trace {options}"), SMALL);
        assert_eq!((finished.status, &*finished.stdout), (2, ""), "{options}");
    }
}

#[test]
fn a_stopped_search_is_never_shown_as_complete() {
    for options in ["", "--format svg", "--compare", "--compare --format svg"] {
        let finished = run(&format!("trace -k 30 --time-limit 20ms {options}"), LARGE);
        let is_marked =
            ["Incomplete", "unfinished"].iter().any(|word| finished.stdout.contains(word));
        assert!(finished.status == 3 && is_marked, "{options}: {finished:?}");
    }
}

#[test]
fn the_extension_chooses_the_format_of_a_comparison() {
    let folder = tempfile::tempdir().unwrap();
    let expected = [("csv", "\nmass_bound,49,"), ("json", r#""calls":49,"#), ("svg", ">49<")];
    for (extension, text) in expected {
        let path = folder.path().join(format!("techniques.{extension}"));
        finish(slidegraph("trace --compare -o").arg(&path), SMALL).success();
        assert!(std::fs::read_to_string(path).unwrap().contains(text), "{extension}");
    }
}
