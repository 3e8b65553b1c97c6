//! Running someone's program once, whatever it does.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::board::Board;

/// A program that prints more than this is ended.
pub(super) const MOST_OUTPUT: usize = 64 << 10;
const STDERR_TAIL: usize = 2 << 10;
/// How often the clock, the cancel flag and the program are looked at.
const POLL: Duration = Duration::from_millis(10);

#[derive(Clone, Debug)]
pub(super) struct Program {
    pub(super) name: OsString,
    pub(super) args: Vec<OsString>,
    pub(super) timeout: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    Cancelled,
}

#[derive(Clone)]
pub(super) struct Output {
    pub(super) ending: Ending,
    pub(super) stdout: String,
    pub(super) stderr: String,
    /// Whether it took any of its input.
    pub(super) has_read: bool,
}

/// Ends the program and everything that it started when dropped.
struct ProcessGroup(Box<dyn ChildWrapper>);

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // These fail if all have ended already, which is the aim.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().wait();
    }
}

/// What has come through a pipe so far.
#[derive(Clone, Default)]
struct Capture(Arc<Mutex<Vec<u8>>>);

impl Capture {
    /// Reads `pipe` on a thread, for as long as `go_on` says, and then drops `open`. The thread is
    /// never joined, because a process that escaped its group could hold the pipe for ever.
    fn start(
        pipe: Option<impl Read + Send + 'static>,
        open: Sender<()>,
        go_on: fn(&mut Vec<u8>) -> bool,
    ) -> io::Result<Self> {
        let (capture, mut pipe) = (Self::default(), pipe.ok_or(io::ErrorKind::BrokenPipe)?);
        let shared = capture.clone();
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 4096];
            loop {
                match pipe.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Ok(count @ 1..)
                        if shared.with(|bytes| {
                            bytes.write_all(&chunk[..count]).is_ok() && go_on(bytes)
                        }) => {}
                    _ => break drop(open),
                }
            }
        })?;
        Ok(capture)
    }

    fn with<R>(&self, action: impl FnOnce(&mut Vec<u8>) -> R) -> R {
        action(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn text(&self) -> String {
        self.with(|bytes| String::from_utf8_lossy(bytes).trim().to_owned())
    }
}

impl Program {
    /// Gives the program `board` in the judge's format.
    pub(super) fn run(&self, board: &Board, cancelled: impl Fn() -> bool) -> io::Result<Output> {
        // Any pipe holds the largest board, so this never waits. What the program leaves in the
        // pipe shows whether it read at all.
        let (input, (mut unread, mut writer)) = (board.to_judge_format() + "\n", io::pipe()?);
        writer.write_all(input.as_bytes())?;
        drop(writer);
        let mut command = Command::new(&self.name);
        command.args(&self.args).stdin(unread.try_clone()?);
        let output = capture(command, self.timeout, cancelled)?;
        Ok(Output {
            has_read: io::copy(&mut unread, &mut io::sink())? < input.len() as u64,
            ..output
        })
    }
}

/// Runs `command` until it ends, floods its output, runs out of time or is cancelled.
pub(super) fn capture(
    command: Command,
    timeout: Duration,
    cancelled: impl Fn() -> bool,
) -> io::Result<Output> {
    let mut group = spawn(command)?;
    let started = Instant::now();
    let (open, pipes) = mpsc::channel();
    let stdout =
        Capture::start(group.0.stdout().take(), open.clone(), |bytes| bytes.len() <= MOST_OUTPUT)?;
    let stderr = Capture::start(group.0.stderr().take(), open, |bytes| {
        bytes.drain(..bytes.len().saturating_sub(STDERR_TAIL));
        true
    })?;

    let flooded = || stdout.with(|bytes| bytes.len() > MOST_OUTPUT);
    let mut pause = Duration::from_micros(20);
    let ending = loop {
        let closed = pipes.recv_timeout(POLL) == Err(RecvTimeoutError::Disconnected);
        match group.0.inner_mut().try_wait()? {
            Some(status) => break Ending::Exited(status),
            None if flooded() => break Ending::Flooded,
            None if cancelled() => break Ending::Cancelled,
            None if started.elapsed() >= timeout => break Ending::TimedOut,
            // A program that has closed its output is almost always about to exit.
            None if closed => {
                thread::sleep(pause);
                pause = POLL.min(2 * pause);
            }
            None => {}
        }
    };
    drop(group);
    // Give the readers time for what is still in the pipes.
    let _ = pipes.recv_timeout(50 * POLL);
    let ending = if flooded() { Ending::Flooded } else { ending };
    Ok(Output { ending, stdout: stdout.text(), stderr: stderr.text(), has_read: false })
}

fn spawn(mut command: Command) -> io::Result<ProcessGroup> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn().map(ProcessGroup)
}
