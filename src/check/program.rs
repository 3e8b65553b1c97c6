//! Running someone's program once, whatever it does.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{ExitStatus, Stdio};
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
}

/// Ends the program and everything that it started when dropped.
struct Family(Box<dyn ChildWrapper>);

impl Drop for Family {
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
    /// never joined, because a process that escaped its family could hold the pipe for ever.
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
        let mut family = self.spawn()?;
        let started = Instant::now();
        let (open, pipes) = mpsc::channel();
        let stdout = Capture::start(family.0.stdout().take(), open.clone(), |bytes| {
            bytes.len() <= MOST_OUTPUT
        })?;
        let stderr = Capture::start(family.0.stderr().take(), open, |bytes| {
            bytes.drain(..bytes.len().saturating_sub(STDERR_TAIL));
            true
        })?;
        // Any pipe holds the largest board, so this never waits. It fails if the program has exited
        // without reading, which is then judged by what it printed.
        if let Some(mut stdin) = family.0.stdin().take() {
            let _ = stdin.write_all((board.to_judge_format() + "\n").as_bytes());
        }

        let flooded = || stdout.with(|bytes| bytes.len() > MOST_OUTPUT);
        let mut pause = Duration::from_micros(20);
        let ending = loop {
            let closed = pipes.recv_timeout(POLL) == Err(RecvTimeoutError::Disconnected);
            match family.0.inner_mut().try_wait()? {
                Some(status) => break Ending::Exited(status),
                None if flooded() => break Ending::Flooded,
                None if cancelled() => break Ending::Cancelled,
                None if started.elapsed() >= self.timeout => break Ending::TimedOut,
                // A program that has closed its output is almost always about to exit.
                None if closed => {
                    thread::sleep(pause);
                    pause = POLL.min(2 * pause);
                }
                None => {}
            }
        };
        drop(family);
        // Give the readers time for what is still in the pipes.
        let _ = pipes.recv_timeout(50 * POLL);
        let ending = if flooded() { Ending::Flooded } else { ending };
        Ok(Output { ending, stdout: stdout.text(), stderr: stderr.text() })
    }

    fn spawn(&self) -> io::Result<Family> {
        let mut command = CommandWrap::with_new(&self.name, |command| {
            command
                .args(&self.args)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Family)
    }
}
