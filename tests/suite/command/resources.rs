//! Tests the command's limits on memory, time and threads, and its handling of Ctrl-C.

use super::*;

/// Runs `command` on a search that is far too large for `limit`. Asserts that the command exits with
/// status 3, and that it advises the user to raise this limit.
#[track_caller]
fn run_until_limit(command: &str, limit: &str) -> Finished {
    let finished = run(&format!("{command} -k 40 {limit}"), LARGE);
    let (flag, _) = limit.split_once(' ').unwrap();
    assert!(
        finished.status == 3 && finished.stderr.contains(&format!("raise {flag}")),
        "{}",
        finished.stderr
    );
    finished
}

#[test]
fn at_a_limit_every_command_says_that_it_is_incomplete() {
    for (limit, stop) in [("--memory 8M", "memory"), ("--time-limit 0.05", "time")] {
        // Judge mode prints nothing, because any number that it printed would look like the answer.
        assert_eq!(run_until_limit("--threads 2", limit).stdout, "");
        for command in ["solve", "stats", "export"] {
            assert!(run_until_limit(command, limit).stdout.contains("Incomplete"));
            let json = run_until_limit(&format!("{command} --format json"), limit).json();
            let summary = json.get("graph").unwrap_or(&json);
            assert_eq!((&summary["complete"], &summary["stopped"]), (&false.into(), &stop.into()));
        }
    }
}

#[test]
fn a_timed_export_is_one_valid_document_of_complete_layers() {
    let json = run_until_limit("export --format json --no-boards", "--time-limit 0.4").json();
    assert_eq!(json["graph"]["stopped"], "time");
    let last_depth = json["graph"]["states_per_depth"].as_array().unwrap().len() - 1;
    let counts = run(&format!("stats --format json -k {last_depth}"), LARGE).json();
    assert_eq!(json["nodes"].as_array().unwrap().len(), counts["total_states"]);
}

#[test]
fn a_hard_board_in_a_summary_stops_no_other() {
    let finished =
        run("stats --summary -k all --memory 12M --format csv", &[TINY, LARGE, TINY].concat());
    // The fourth column says whether the search of a board was complete.
    let complete: Vec<_> =
        finished.stdout.lines().map(|row| row.split(',').nth(3).unwrap()).collect();
    assert_eq!((finished.status, complete), (3, vec!["complete", "true", "false", "true"]));
}

#[test]
fn a_batch_keeps_its_order_on_any_number_of_threads() {
    let boards = run("gen --count 1500", "").success()
        + LARGE
        + &run("gen --count 500 --size 3x5", "").success();
    for command in ["", "solve", "stats --summary"] {
        let answers =
            |threads| run(&format!("{command} -k 9 --threads {threads}"), &boards).success();
        assert!(answers(1) == answers(4));
    }
    let alone: String =
        (1..=40).map(|board| run(&format!("--board {board}"), &boards).success()).collect();
    assert!(run("", &boards).success().starts_with(&alone));
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    /// Runs `command` until it reaches a memory limit of `limit_kib`. Asserts that its resident memory
    /// stayed within the limit, and that it did not stop while most of the limit was unused.
    #[track_caller]
    fn assert_stays_within(limit_kib: u64, command: &str) {
        /// The memory, in KiB, that the program's own code takes in a release build. The test adds this
        /// figure in place of the measured size of the code, because tests run a debug build, whose
        /// code is 5 MiB larger.
        const RELEASE_CODE_KIB: u64 = 7 << 10;
        let args = format!("{command} -k 40 --memory {limit_kib}K");
        let mut child = start(&mut slidegraph(&args), LARGE);
        let mut stdout = child.stdout.take().unwrap();
        std::thread::spawn(move || std::io::copy(&mut stdout, &mut std::io::sink()));

        // "VmHWM" is the largest resident size so far, and "RssFile" is the part that holds code.
        let kib = |label| status_field(&child, label)?.parse::<u64>().ok();
        let (mut resident, mut code) = (0, 0);
        while let (Some(resident_now), Some(code_now)) = (kib("VmHWM:"), kib("RssFile:")) {
            resident = resident_now;
            code = code.max(code_now);
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        assert_eq!(Finished::of(child).status, 3);
        let peak_kib = resident.saturating_sub(code) + RELEASE_CODE_KIB;
        assert!((limit_kib / 4..=limit_kib).contains(&peak_kib), "{args}: {peak_kib} KiB");
    }

    /// A search takes its memory in large steps, so it comes close to only some limits. This test
    /// therefore tries many neighbouring limits.
    #[test]
    fn the_resident_size_stays_within_a_limit_that_the_search_just_fills() {
        for limit_kib in (23 << 10..28 << 10).step_by(350) {
            assert_stays_within(limit_kib, "stats --threads 4");
        }
    }

    #[test]
    fn the_resident_size_stays_within_the_limit() {
        let commands = [
            "stats",
            "stats --threads 256",
            "export",
            "export --format csv --no-boards",
            "odds --new 4x4",
            "stats --spawn --new 4x4",
        ];
        for command in commands {
            assert_stays_within(40 << 10, command);
        }
    }

    /// Runs `command` with little address space, and asserts that it ends with advice about `ulimit`.
    #[track_caller]
    fn assert_stops_at_ulimit(command: &str) {
        let script = format!(r#"ulimit -v 120000; "$0" {command} -k 20 >/dev/null"#);
        let finished = shell(&script, std::path::Path::new(ROOT), LARGE);
        assert!(
            finished.status == 3 && finished.stderr.contains("raise ulimit -v"),
            "{finished:?}"
        );
    }

    #[test]
    fn ulimit_v_ends_a_search_with_a_message_and_not_with_a_crash() {
        assert_stops_at_ulimit("stats");
        assert_stops_at_ulimit("stats --threads 16");
        assert_stops_at_ulimit("export --format json --no-boards --memory 9G");
        assert_stops_at_ulimit("export --format svg");
        assert_stops_at_ulimit("odds --new 4x4 --threads 7");
    }

    #[test]
    #[ignore = "slow, because these commands work for seconds before they reach the limit"]
    fn deep_solves_and_large_exports_keep_to_the_memory_limits() {
        assert_stays_within(40 << 10, "solve");
        assert_stays_within(40 << 10, "export --view full --format svg");
        assert_stays_within(40 << 10, "export --view full --format png");
        assert_stays_within(40 << 10, "export --format csv");
        assert_stops_at_ulimit("export --format png");
    }

    #[test]
    fn an_input_that_does_not_fit_in_memory_gets_answers_for_its_first_boards() {
        let here = std::path::Path::new(ROOT);
        for script in [r#"ulimit -v 100000; "$0" -k 1"#, r#""$0" -k 1 --memory 30M"#] {
            let finished = shell(script, here, &"1\n2\n".repeat(1_000_000));
            assert!(
                finished.status == 3 && finished.stderr.contains("split"),
                "{}",
                finished.stderr
            );
            assert!(finished.stdout.starts_with("2\n2\n"));
        }
    }

    #[test]
    fn an_interrupt_keeps_the_finished_work() {
        for command in ["stats", "solve", "export --view path"] {
            let child = start(
                &mut slidegraph(&format!("{command} -k 40 --threads 2 --format json")),
                LARGE,
            );
            // Wait until the process has a second thread, which shows that the search has begun.
            eventually(|| status_field(&child, "Threads:").is_some_and(|threads| threads == "2"));
            signal(&child, "INT");
            let finished = Finished::of(child);
            assert!(
                finished.status == 130
                    && finished.stdout.contains(r#""complete":false,"stopped":"cancelled""#),
                "{finished:?}"
            );
        }
    }
}
