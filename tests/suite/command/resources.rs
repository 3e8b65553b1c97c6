//! Tests the command's limits on memory, time and threads, and its handling of Ctrl-C.

use super::*;

#[test]
fn at_a_limit_every_command_says_that_it_is_incomplete() {
    for (limit, stop) in [("--memory 8M", "memory"), ("--time-limit 0.05", "time")] {
        let limited = |command: &str| {
            let finished = run(&format!("{command} -k 40 {limit}"), LARGE);
            assert!(
                finished.status == 3 && finished.stderr.contains(&format!("raise --{stop}")),
                "{}",
                finished.stderr
            );
            finished
        };
        assert_eq!(limited("--threads 2").stdout, "");
        for command in ["solve", "stats", "export"] {
            assert!(limited(command).stdout.contains("Incomplete"));
            let json = limited(&format!("{command} --format json")).json();
            let json = json.get("graph").unwrap_or(&json);
            assert_eq!((&json["complete"], &json["stopped"]), (&false.into(), &stop.into()));
        }
    }
}

#[test]
fn a_timed_export_is_one_valid_document_of_complete_layers() {
    let finished = run("export -k 40 --time-limit 0.4 --format json --no-boards", LARGE);
    let json = finished.json();
    let layers = run(
        &format!(
            "stats --format json -k {}",
            json["graph"]["states_per_depth"].as_array().unwrap().len() - 1
        ),
        LARGE,
    );
    assert_eq!((finished.status, &json["graph"]["stopped"]), (3, &"time".into()));
    assert_eq!(json["nodes"].as_array().unwrap().len(), layers.json()["total_states"]);
}

#[test]
fn a_hard_board_in_a_summary_stops_no_other() {
    let finished =
        run("stats --summary -k all --memory 12M --format csv", &[TINY, LARGE, TINY].concat());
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

    #[test]
    fn the_resident_size_stays_within_the_limit() {
        let commands = [
            "stats",
            "stats --threads 256",
            "solve",
            "export",
            "export --view full --format svg",
            "export --format csv --no-boards",
            "export --view full --format png",
            "export --format csv",
            "odds --new 4x4",
            "stats --spawn --new 4x4",
        ];
        for command in commands {
            let mut child = start(&mut slidegraph(&format!("{command} -k 40 --memory 40M")), LARGE);
            let mut stdout = child.stdout.take().unwrap();
            std::thread::spawn(move || std::io::copy(&mut stdout, &mut std::io::sink()));
            let mut peak_kib = 0;
            while let Some(kib) = status_field(&child, "VmHWM:") {
                peak_kib = kib.parse().unwrap();
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            assert_eq!(Finished::of(child).status, 3);
            assert!((10 << 10..=40 << 10).contains(&peak_kib), "{command}: {peak_kib} KiB");
        }
    }

    #[test]
    fn a_limit_of_address_space_ends_a_search_as_any_other_does() {
        let here = std::path::Path::new(ROOT);
        for command in [
            "stats",
            "export --format json --no-boards --memory 9G",
            "export --format svg",
            "export --format png",
            "stats --threads 16",
            "odds --new 4x4 --threads 7",
        ] {
            let finished = shell(
                &format!(r#"ulimit -v 120000; "$0" {command} -k 20 >/dev/null"#),
                here,
                LARGE,
            );
            assert!(
                finished.status == 3 && finished.stderr.contains("raise ulimit -v"),
                "{finished:?}"
            );
        }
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
