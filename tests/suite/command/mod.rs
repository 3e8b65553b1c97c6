//! The tests that run the `slidegraph` command.

mod census;
mod check;
mod docs;
#[cfg(unix)]
mod files;
mod game;
mod output;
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
const TINY: &str = include_str!("../../../examples/boards/tiny.txt");
const SMALL: &str = include_str!("../../../examples/boards/small.txt");
const LARGE: &str = include_str!("../../../examples/boards/large.txt");

#[derive(Debug, PartialEq)]
struct Finished {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Finished {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("not killed by a signal"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Standard output, if all went well.
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    #[track_caller]
    fn assert_refused(&self, words: &str) {
        assert!(
            self.status == 2 && self.stdout.is_empty() && self.stderr.contains(words),
            "{self:?}"
        );
    }
}

/// The command with these arguments, which are split as a shell would.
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

fn start(command: &mut Command, input: &str) -> Child {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    // A command that refuses its arguments reads nothing.
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    child
}

fn finish(command: &mut Command, input: &str) -> Finished {
    Finished::of(start(command, input))
}

fn run(args: &str, input: &str) -> Finished {
    finish(&mut slidegraph(args), input)
}

/// Runs a shell script, in which `$0` is the command.
#[cfg(unix)]
fn shell(script: &str, folder: &std::path::Path, input: &str) -> Finished {
    finish(Command::new("sh").args(["-c", script, BINARY]).current_dir(folder), input)
}

#[cfg(unix)]
fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

/// A field of the process's status, or `None` once it has ended.
#[cfg(target_os = "linux")]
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

/// Waits, for as long as a very slow machine could need, until `holds`.
#[cfg(unix)]
#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    for _ in 0..3000 {
        if holds() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never happened");
}
