//! The real game's commands.

use super::*;

#[test]
fn what_makes_no_sense_is_refused_with_the_way_out() {
    let cases = [
        ("odds", LARGE, "at most 16 cells"),
        ("odds --fours 1.5", TINY, "from 0 to 1"),
        ("odds --fours NaN", TINY, "change --fours"),
        ("odds --goal 100", TINY, "a tile such as 512"),
        ("odds --goal survive -k all", TINY, "needs a number of moves"),
        ("odds -k 3 --table t", TINY, "whole game"),
        ("odds --new 2x2 --lock 8", "", "cannot be used with"),
        ("stats --new 2x2", "", "add --spawn"),
        ("stats --spawn --dedup global", TINY, "cannot be used with"),
        ("stats --spawn -k 3 --max-sum 20", TINY, "layers are sums only"),
        ("export --spawn --format html", TINY, "no page"),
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
    assert!(why("solve -k 1", "[[2,2],[4,0]]").contains("only out of moves: -k 2 reaches 8"));
    let played = why("solve", "[[64,8,0,0],[4,2,0,0],[0,0,0,0],[0,0,0,0]]");
    assert!(played.contains("no number of moves") && played.contains("slidegraph odds"));
}

#[cfg(unix)]
mod tables {
    use super::*;
    use crate::tables::contents;

    const BUILD: &str = "odds --new 2x4 --goal 128 --format json --table";

    fn unbroken(build: &str) -> (Value, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        (finish(slidegraph(build).arg(folder.path()), "").json()["value"].clone(), folder)
    }

    #[test]
    fn a_run_killed_at_any_moment_goes_on_to_the_same_table() {
        // It must outlast several of the journal's syncs, or no run would have one to go on from.
        let build = &BUILD.replace("--goal 128", "--goal 256");
        let ((value, whole), folder) = (unbroken(build), tempfile::tempdir().unwrap());
        let size = |folder: &std::path::Path| {
            ["boards", "values"]
                .iter()
                .map(|name| folder.join(name).metadata().map_or(0, |file| file.len()))
                .sum::<u64>()
        };
        let mut resumed = 0;
        for twelfths in 0..12 {
            let mut child = start(slidegraph(build).arg(folder.path()), "");
            // A run first cuts off what the last one left unfinished.
            std::thread::sleep(std::time::Duration::from_millis(2 * twelfths));
            eventually(|| size(folder.path()) >= size(whole.path()) * twelfths / 12);
            child.kill().unwrap();
            resumed += usize::from(
                String::from_utf8(child.wait_with_output().unwrap().stderr)
                    .unwrap()
                    .contains("going on from sum"),
            );
        }
        assert_eq!(finish(slidegraph(build).arg(folder.path()), "").json()["value"], value);
        assert!(resumed > 0 && contents(folder.path()) == contents(whole.path()));
    }

    /// A limit on the size of files fails a write as a full disk does.
    #[test]
    fn a_full_disk_loses_nothing() {
        let ((value, whole), folder) = (unbroken(BUILD), tempfile::tempdir().unwrap());
        for (blocks, file) in [(200, "boards"), (4000, "values")] {
            let full = shell(
                &format!(r#"trap "" XFSZ; ulimit -f {blocks}; exec "$0" {BUILD} ."#),
                folder.path(),
                "",
            );
            full.assert_refused(&format!("cannot use ./{file}"));
        }
        let finished = finish(slidegraph(BUILD).arg(folder.path()), "");
        assert!(finished.json()["value"] == value && finished.stderr.contains("going on from"));
        assert!(contents(folder.path()) == contents(whole.path()));
        let afterstates = run("stats --spawn --new 2x4 --below 128 --format json", "").json()["total_afterstates"].as_u64().unwrap();
        assert!(
            contents(whole.path()).values().map(Vec::len).sum::<usize>() as u64 <= 10 * afterstates
        );
    }
}
