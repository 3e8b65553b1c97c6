//! The tests that run the `slidegraph` command as a separate process.
//!
//! This file holds the shared helpers, so read it first. Most tests call [`run`] with the arguments and
//! the standard input, and then examine the [`Finished`] value that it returns. A test that needs
//! another program, such as Graphviz, is marked `#[ignore]`; `cargo test -- --ignored` runs those.

mod census;
mod check;
mod docs;
#[cfg(unix)]
mod files;
mod game;
mod output;
mod reading;
#[cfg(unix)]
mod resources;
mod schemas;
mod sources;
mod trace;
mod usage;
mod viewers;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_slidegraph");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const COMMANDS: [&str; 11] = [
    "solve",
    "stats",
    "census",
    "export",
    "trace",
    "play",
    "gen",
    "check",
    "odds",
    "completions",
    "man",
];
/// A 2x2 board with the tiles 2, 2 and 4. The moves `LU` merge them into an 8.
const TINY: &str = include_str!("../../../examples/boards/tiny.txt");
/// A 4x4 board that has a few hundred states within five moves.
const SMALL: &str = include_str!("../../../examples/boards/small.txt");
/// A 20x20 board. With many moves, its search reaches any time limit or memory limit.
const LARGE: &str = include_str!("../../../examples/boards/large.txt");

/// The exit status and the output of a process that has ended.
#[derive(Debug, PartialEq)]
struct Finished {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Finished {
    /// Waits until `child` ends, and collects its output.
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("not killed by a signal"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Asserts that the exit status is 0, and returns the standard output.
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// Asserts that the command failed with status 2 and no result, and that its message has `words`.
    #[track_caller]
    fn assert_refused(&self, words: &str) {
        assert!(
            self.status == 2 && self.stdout.is_empty() && self.stderr.contains(words),
            "{self:?}"
        );
    }
}

/// Prepares to run `slidegraph` in the project's folder, with English messages. `args` is split into
/// words in the same way as a shell splits a command line.
fn slidegraph(args: &str) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(shlex::split(args).unwrap())
        .current_dir(ROOT)
        .env("LANGUAGE", "en")
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR_FORCE");
    command
}

/// Starts `command`, and sends `input` to its standard input. This function does not wait for the end.
fn start(command: &mut Command, input: &str) -> Child {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    // Write on another thread, because a long input blocks until the command reads it. Ignore errors,
    // because a command that refuses its arguments ends without reading.
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    child
}

/// Runs `command` to its end, with `input` as its standard input.
fn finish(command: &mut Command, input: &str) -> Finished {
    Finished::of(start(command, input))
}

/// Runs `slidegraph` with the arguments `args`, and with `input` as its standard input.
fn run(args: &str, input: &str) -> Finished {
    finish(&mut slidegraph(args), input)
}

/// Runs a shell script in `folder`. In the script, `$0` is the path of the `slidegraph` program.
#[cfg(unix)]
fn shell(script: &str, folder: &std::path::Path, input: &str) -> Finished {
    finish(Command::new("sh").args(["-c", script, BINARY]).current_dir(folder), input)
}

/// Sends the signal with this `name`, such as "INT", to `child`.
#[cfg(unix)]
fn signal(child: &Child, name: &str) {
    let script = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// Returns the value that `/proc/PID/status` gives for `child` after the label `name`, such as
/// "Threads:". Returns `None` if the label is absent, as "VmHWM:" is after the process has ended.
#[cfg(target_os = "linux")]
fn status_field(child: &Child, name: &str) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let rest_of_line = status.lines().find_map(|line| line.strip_prefix(name))?;
    Some(rest_of_line.split_whitespace().next()?.to_owned())
}

/// Waits until `condition` returns true. Panics if that takes more than 30 seconds.
#[cfg(unix)]
#[track_caller]
fn eventually(condition: impl Fn() -> bool) {
    for _ in 0..3000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("the condition did not become true within 30 seconds");
}
