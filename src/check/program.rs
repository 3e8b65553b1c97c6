//! Runs a program once and captures its output. The program may crash, hang or print without end.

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

/// The number of bytes that a program may print on standard output before it is killed.
pub(super) const MAX_STDOUT_BYTES: usize = 64 << 10;
/// The number of bytes kept from the start of standard error, and also from its end. Some languages
/// print the cause of a crash first, and others print the cause last.
const STDERR_KEPT_BYTES: usize = 8 << 10;
/// The time between two tests of whether the program has exited, timed out or been cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A command that can be started without a shell.
#[derive(Clone, Debug)]
pub(super) struct Program {
    pub(super) name: OsString,
    pub(super) args: Vec<OsString>,
    pub(super) platform: Platform,
    /// If set, each run works in a new empty folder inside `scratch_folder`. Otherwise the program
    /// runs in the current directory.
    pub(super) scratch_folder: Option<PathBuf>,
}

/// How a run ended. In every case except `Exited`, the check killed the program.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
    Cancelled,
}

/// The output and the resource use of one run. White space is trimmed from both output streams.
#[derive(Clone)]
pub(super) struct RunOutput {
    pub(super) ending: Ending,
    pub(super) stdout: String,
    pub(super) stderr: String,
    /// Whether there is any sign that the program read its standard input.
    pub(super) has_read_input: bool,
    pub(super) cpu_time: Duration,
    /// The peak resident memory in bytes, if the system reports it.
    pub(super) peak_memory: Option<u64>,
}

/// The bytes that a background thread has read from a pipe so far.
#[derive(Clone, Default)]
struct PipeCapture(Arc<Mutex<Vec<u8>>>);

impl PipeCapture {
    /// Starts a thread that reads `pipe` until the pipe closes or `keep_reading` returns false. The
    /// thread then drops `still_reading`, which tells the caller that the thread has finished.
    ///
    /// The thread is never joined. A process that has left the program's process group cannot be
    /// killed, and could keep the pipe open for ever.
    fn start(
        mut pipe: PipeReader,
        still_reading: Sender<()>,
        keep_reading: fn(&mut Vec<u8>) -> bool,
    ) -> io::Result<Self> {
        let capture = Self::default();
        let shared = capture.clone();
        thread::Builder::new().spawn(move || {
            let _still_reading = still_reading;
            let mut chunk = [0; 4096];
            loop {
                let count = match pipe.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => return,
                    Ok(count) => count,
                };
                let mut bytes = shared.bytes();
                bytes.extend(&chunk[..count]);
                if !keep_reading(&mut bytes) {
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
    /// Runs the program once, with `board` in the judge's format as its standard input.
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
            // These options affect only a build with sanitizers. The judge accepts memory leaks, so
            // leak detection is off. `handle_abort` makes a failed assertion print a stack trace.
            command.current_dir(folder).env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
        }
        let output = run_and_capture(command, timeout, cancelled)?;
        Ok(RunOutput { has_read_input: input.was_read()?, ..output })
    }
}

/// Runs `command` and returns its output. The process is killed if it prints too much, if `timeout`
/// expires, or if `cancelled` returns true.
pub(super) fn run_and_capture(
    mut command: Command,
    timeout: Duration,
    cancelled: impl Fn() -> bool,
) -> io::Result<RunOutput> {
    // Nothing is ever sent on this channel. The channel disconnects when both pipes have been read.
    let (still_reading, readers) = mpsc::channel();
    let (reader, writer) = io::pipe()?;
    command.stdout(writer);
    let stdout =
        PipeCapture::start(reader, still_reading.clone(), |bytes| bytes.len() <= MAX_STDOUT_BYTES)?;
    let (reader, writer) = io::pipe()?;
    command.stderr(writer);
    let stderr = PipeCapture::start(reader, still_reading, |bytes| {
        if bytes.len() > 2 * STDERR_KEPT_BYTES {
            bytes.drain(STDERR_KEPT_BYTES..bytes.len() - STDERR_KEPT_BYTES);
        }
        true
    })?;

    let started = Instant::now();
    let mut child = Child::spawn(command)?;
    let has_printed_too_much = || stdout.bytes().len() > MAX_STDOUT_BYTES;
    let mut pause = Duration::from_micros(20);
    let cut_short = loop {
        let is_closed = readers.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Disconnected);
        // If `has_exited` fails, the loop ends, and `child.end()` below reports the error.
        if child.has_exited().unwrap_or(true) || has_printed_too_much() {
            break None;
        } else if cancelled() {
            break Some(Ending::Cancelled);
        } else if started.elapsed() >= timeout {
            break Some(Ending::TimedOut);
        } else if is_closed {
            // The pipes are closed, so `recv_timeout` no longer waits, and the loop must sleep instead.
            // The program is almost always about to exit, so the first pauses are very short.
            thread::sleep(pause);
            pause = POLL_INTERVAL.min(2 * pause);
        }
    };
    let ended = child.end()?;
    let cpu_time = ended.cpu_time.unwrap_or_else(|| started.elapsed());
    // Wait up to half a second for the reading threads to empty the pipes.
    let _ = readers.recv_timeout(50 * POLL_INTERVAL);
    let ending = if has_printed_too_much() {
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
