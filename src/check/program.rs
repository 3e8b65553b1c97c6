//! Running someone's program once, whatever it does.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::child::Child;
use super::input_file::InputFile;
use super::language::Platform;
use crate::board::Board;
use crate::runtime::Instant;

/// A program that prints more than this is ended.
pub(super) const MAX_STDOUT_BYTES: usize = 64 << 10;
/// So much is kept of each end of standard error. Languages differ in which end has the cause.
const STDERR_END: usize = 8 << 10;
/// How often the clock, the cancel flag and the program are looked at.
const POLL: Duration = Duration::from_millis(10);

#[derive(Clone, Debug)]
pub(super) struct Program {
    pub(super) name: OsString,
    pub(super) args: Vec<OsString>,
    pub(super) platform: Platform,
    /// Where each run gets an empty folder, if it is not to run in the current one.
    pub(super) scratch_folder: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
    Cancelled,
}

#[derive(Clone)]
pub(super) struct RunOutput {
    pub(super) ending: Ending,
    pub(super) stdout: String,
    pub(super) stderr: String,
    /// Whether it took any of its input.
    pub(super) has_read_input: bool,
    pub(super) cpu_time: Duration,
    pub(super) peak_memory: Option<u64>,
}

/// What has come through a pipe so far.
#[derive(Clone, Default)]
struct Capture(Arc<Mutex<Vec<u8>>>);

impl Capture {
    /// Reads `pipe` on a thread, for as long as `go_on` says, and then drops `open`. The thread is
    /// never joined, because a process that escaped its group could hold the pipe for ever.
    fn start(
        mut pipe: PipeReader,
        open: Sender<()>,
        go_on: fn(&mut Vec<u8>) -> bool,
    ) -> io::Result<Self> {
        let capture = Self::default();
        let shared = capture.clone();
        thread::Builder::new().spawn(move || {
            let _open = open;
            let mut chunk = [0; 4096];
            loop {
                let count = match pipe.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => return,
                    Ok(count) => count,
                };
                let mut bytes = shared.bytes();
                bytes.extend(&chunk[..count]);
                if !go_on(&mut bytes) {
                    return;
                }
            }
        })?;
        Ok(capture)
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes()).trim().to_owned()
    }
}

impl Program {
    /// Gives the program `board` in the judge's format.
    pub(super) fn run(
        &self,
        board: &Board,
        timeout: Duration,
        cancelled: impl Fn() -> bool,
    ) -> io::Result<RunOutput> {
        let input = InputFile::new(board)?;
        let mut command = Command::new(&self.name);
        command.args(&self.args).stdin(input.as_stdin()?);
        let folder = self.scratch_folder.as_ref().map(tempfile::tempdir_in).transpose()?;
        if let Some(folder) = &folder {
            // A leak is no fault on the judge, and an assertion should name its line too.
            command.current_dir(folder).env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
        }
        let output = run_and_capture(command, timeout, cancelled)?;
        Ok(RunOutput { has_read_input: input.was_read()?, ..output })
    }
}

/// Runs `command` until it ends, floods its output, runs out of time or is cancelled.
pub(super) fn run_and_capture(
    mut command: Command,
    timeout: Duration,
    cancelled: impl Fn() -> bool,
) -> io::Result<RunOutput> {
    let (open, pipes) = mpsc::channel();
    let (reader, writer) = io::pipe()?;
    command.stdout(writer);
    let stdout = Capture::start(reader, open.clone(), |bytes| bytes.len() <= MAX_STDOUT_BYTES)?;
    let (reader, writer) = io::pipe()?;
    command.stderr(writer);
    let stderr = Capture::start(reader, open, |bytes| {
        if bytes.len() > 2 * STDERR_END {
            bytes.drain(STDERR_END..bytes.len() - STDERR_END);
        }
        true
    })?;

    let started = Instant::now();
    let mut child = Child::spawn(command)?;
    let is_flooded = || stdout.bytes().len() > MAX_STDOUT_BYTES;
    let mut pause = Duration::from_micros(20);
    let cut_short = loop {
        let is_closed = pipes.recv_timeout(POLL) == Err(RecvTimeoutError::Disconnected);
        // If the child cannot be asked, ending it gives the error.
        if child.has_exited().unwrap_or(true) || is_flooded() {
            break None;
        } else if cancelled() {
            break Some(Ending::Cancelled);
        } else if started.elapsed() >= timeout {
            break Some(Ending::TimedOut);
        } else if is_closed {
            // A program that has closed its output is almost always about to exit.
            thread::sleep(pause);
            pause = POLL.min(2 * pause);
        }
    };
    let ended = child.end()?;
    let cpu_time = ended.cpu_time.unwrap_or_else(|| started.elapsed());
    // Give the readers time for what is still in the pipes.
    let _ = pipes.recv_timeout(50 * POLL);
    let ending = if is_flooded() {
        Ending::TooMuchOutput
    } else {
        cut_short.unwrap_or(Ending::Exited(ended.status))
    };
    Ok(RunOutput {
        ending,
        stdout: stdout.text(),
        stderr: stderr.text(),
        has_read_input: false,
        cpu_time,
        peak_memory: ended.peak_memory,
    })
}
