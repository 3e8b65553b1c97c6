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

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    /// A field of the process's status, or `None` once it has ended.
    fn status_field(child: &Child, name: &str) -> Option<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
        Some(
            status
                .lines()
                .find_map(|line| line.strip_prefix(name))?
                .split_whitespace()
                .next()?
                .to_owned(),
        )
    }

    #[test]
    fn the_resident_size_stays_within_a_tenth_of_the_limit() {
        for command in ["stats", "export", "export --view full --format svg"] {
            let mut child = start(&mut slidegraph(&format!("{command} -k 40 --memory 40M")), LARGE);
            let mut stdout = child.stdout.take().unwrap();
            std::thread::spawn(move || std::io::copy(&mut stdout, &mut std::io::sink()));
            let mut peak_kib = 0;
            while let Some(kib) = status_field(&child, "VmHWM:") {
                peak_kib = kib.parse().unwrap();
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            assert_eq!(Finished::of(child).status, 3);
            assert!((10 << 10..=44 << 10).contains(&peak_kib), "{command}: {peak_kib} KiB");
        }
    }

    #[test]
    fn an_interrupt_keeps_the_finished_work() {
        for command in ["stats", "solve", "export --view path"] {
            let child = start(
                &mut slidegraph(&format!("{command} -k 40 --threads 2 --format json")),
                LARGE,
            );
            // A second thread shows that the search is under way.
            eventually(|| status_field(&child, "Threads:").is_some_and(|threads| threads == "2"));
            interrupt(&child);
            let finished = Finished::of(child);
            assert!(
                finished.status == 130
                    && finished.stdout.contains(r#""complete":false,"stopped":"cancelled""#),
                "{finished:?}"
            );
        }
    }
}
