//! Tests how the command writes output files. Above all, no failure may damage a file that exists.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::*;

fn count_files(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_failed_write_leaves_the_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    fs::write(&path, "precious").unwrap();
    // `ulimit -f` limits the size of a file, so the write fails as it would on a full disk.
    let script = r#"ulimit -f 8; exec "$0" export -o "$1""#;
    finish(Command::new("sh").args(["-c", script, BINARY]).arg(&path), LARGE)
        .assert_refused("cannot write");
    assert_eq!(fs::read_to_string(path).unwrap(), "precious");
    assert_eq!(count_files(folder.path()), 1, "the temporary file must be removed");
}

#[test]
fn a_link_or_a_device_receives_the_output_and_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    finish(slidegraph("export -o").arg(&link), TINY).success();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(file).unwrap(), run("export -o /dev/stdout", TINY).success());
}

#[test]
fn output_to_an_open_file_descriptor_is_appended() {
    let folder = tempfile::tempdir().unwrap();
    let dot = run("export", TINY).success();
    for output in
        ["-o /dev/stdout >> log", "-o /dev/fd/1 >> log", "-o /dev/fd/7 7>> log", "-o link >> log"]
    {
        shell(
            &format!(r#"ln -sf /dev/stdout link; echo kept > log; "$0" export {output}"#),
            folder.path(),
            TINY,
        )
        .success();
        assert_eq!(
            fs::read_to_string(folder.path().join("log")).unwrap(),
            format!("kept\n{dot}"),
            "{output}"
        );
    }
}

#[test]
fn a_new_file_gets_its_permissions_from_the_umask_and_an_old_file_keeps_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let mode =
        |name: &str| fs::metadata(folder.path().join(name)).unwrap().permissions().mode() & 0o777;
    let long_name = "n".repeat(250);
    // Each case has a shell command that prepares the folder, the output's name, and its permissions.
    let cases = [
        ("ln -s gone.svg l.svg", "l.svg", 0o640),
        ("touch old; chmod 604 old", "old", 0o604),
        ("true", &long_name, 0o640),
    ];
    for (preparation, name, expected) in cases {
        let script = format!(r#"umask 027; {preparation}; "$0" export -o {name}"#);
        shell(&script, folder.path(), TINY).success();
        assert_eq!(mode(name), expected);
    }
    assert!(folder.path().join("l.svg").is_symlink() && mode("gone.svg") == 0o640);
}

#[test]
fn a_read_only_folder_is_named_as_the_cause() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;
    let folder = tempfile::tempdir().unwrap();
    shell(r#"cp "$0" slidegraph; echo kept > old; chmod 666 old; chmod 555 ."#, folder.path(), "")
        .success();
    let mut command = Command::new(folder.path().join("slidegraph"));
    // The root user can write to a read-only folder. If the tests run as root, run the command as the
    // unprivileged user `nobody`, whose id is 65534.
    if fs::metadata(folder.path()).unwrap().uid() == 0 {
        command.uid(65534);
    }
    finish(command.args(["export", "-o", "old"]).current_dir(folder.path()), TINY)
        .assert_refused("its folder is read-only");
    assert_eq!(shell("chmod 755 .; cat old", folder.path(), "").success(), "kept\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_during_the_search_or_the_writing_leaves_the_old_file_unchanged() {
    for (is_during_writing, signal_name) in
        [(false, "INT"), (false, "TERM"), (true, "INT"), (true, "HUP")]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.graphml");
        fs::write(&path, "precious").unwrap();
        // A search of 11 moves is quick but has a large output. A search of 40 moves does not finish.
        let moves = if is_during_writing { "11" } else { "40" };
        // If the tests run under `nohup`, the command would ignore SIGHUP. `--default-signal` undoes that.
        let mut command = Command::new("env");
        command.args(["--default-signal", BINARY, "export", "-k", moves, "--threads=2", "-o"]);
        let child = start(command.arg(&path), LARGE);

        // The search has begun when the process has a second thread.
        eventually(|| status_field(&child, "Threads:").is_some_and(|threads| threads != "1"));
        if is_during_writing {
            // The writing has begun when a temporary file appears beside the old file.
            eventually(|| count_files(folder.path()) == 2);
        }
        signal(&child, signal_name);
        let finished = Finished::of(child);
        assert!(
            finished.status == 130 && finished.stderr.contains("old.graphml was not changed"),
            "{finished:?}"
        );
        assert_eq!(fs::read_to_string(path).unwrap(), "precious");
        assert_eq!(count_files(folder.path()), 1, "the temporary file must be removed");
    }
}

#[test]
fn a_suite_never_overwrites_another_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("02-edge.out"), "mine").unwrap();
    finish(slidegraph("gen -k 0 --suite").arg(folder.path()), "")
        .assert_refused("02-edge.out is there already");
    assert_eq!(count_files(folder.path()), 1);
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("b.svg"), TINY).unwrap();
    shell("ln b.svg hard.svg; ln -s b.svg soft.svg", folder.path(), "").success();
    for command in ["export", "solve", "stats", "play L", "export --spawn"] {
        for files in
            ["b.svg -o b.svg", "-o ./b.svg < b.svg", "b.svg -o hard.svg", "soft.svg -o b.svg"]
        {
            shell(&format!(r#""$0" {command} {files}"#), folder.path(), "")
                .assert_refused("would be lost");
        }
    }
    shell(r#""$0" solve --to b.svg -o b.svg"#, folder.path(), TINY).assert_refused("would be lost");
    shell(r#""$0" stats --spawn --table t -o t/g.svg"#, folder.path(), TINY)
        .assert_refused("would be lost");
    assert_eq!(fs::read_to_string(folder.path().join("b.svg")).unwrap(), TINY);
}

#[test]
fn no_format_is_written_under_the_extension_of_another() {
    let folder = tempfile::tempdir().unwrap();
    for args in [
        "export -o p.pdf",
        "export -o p.txt",
        "export --format json -o x.png",
        "export --format svg -o x.pdf",
        "solve --format json -o r.txt",
        "stats --format svg -o x.png",
        "play L -o x.json",
    ] {
        finish(slidegraph(args).current_dir(folder.path()), TINY)
            .assert_refused("cannot be written as");
    }
    assert_eq!(count_files(folder.path()), 0);
}

#[test]
fn a_suite_on_a_full_disk_leaves_no_part_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    shell(r#"ulimit -f 0; "$0" gen -k 0 --suite ."#, folder.path(), "")
        .assert_refused("cannot write");
    assert_eq!(count_files(folder.path()), 0);
}
