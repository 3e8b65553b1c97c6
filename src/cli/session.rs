//! Holds what one run of a command needs throughout: its limits, its clock, the Ctrl-C flag, and the
//! status line that shows progress.

use std::sync::Arc;
use std::time::{Duration, Instant};

use slidegraph::game::GameError;
use slidegraph::input::Entry;
use slidegraph::{Limits, MemoryBound, Search, Stop};

use crate::interrupt::Interrupt;
use crate::options::Resources;
use crate::outcome::{Error, Outcome, Status, with_flag};
use crate::terminal::{StatusLine, Text};

pub struct Session {
    pub resources: Resources,
    /// The bytes of `--memory` that are left for the library, after the process itself and its input.
    memory: Option<u64>,
    started: Instant,
    pub status_line: Arc<StatusLine>,
    pub interrupt: Interrupt,
}

impl Session {
    /// Starts the clock and begins to catch Ctrl-C. The input boards in `entries` stay in memory until
    /// the command ends, so their size is subtracted from the memory limit.
    pub fn start(resources: Resources, entries: &[Entry]) -> Self {
        let held: usize = entries.iter().map(Entry::memory_used).sum();
        Self {
            resources,
            memory: resources.memory_besides(held as u64),
            started: Instant::now(),
            status_line: Arc::new(StatusLine::new()),
            interrupt: Interrupt::catch(),
        }
    }

    /// Returns the limits for the next piece of work, which gets the time that the command has left.
    pub fn limits(&self) -> Limits {
        self.limits_with_time(self.time_left())
    }

    /// Returns the limits for work that has its own time limit, or no time limit if `time` is `None`.
    pub fn limits_with_time(&self, time: Option<Duration>) -> Limits {
        let status_line = self.status_line.clone();
        let mut limits = Limits::new()
            .threads(self.resources.threads.count())
            .cancel_on(self.interrupt.raised.clone())
            .on_progress(move |progress| status_line.show(progress));
        if let Some(bytes) = self.memory {
            limits = limits.memory(bytes);
        }
        if let Some(time) = time {
            limits = limits.time_limit(time);
        }
        limits
    }

    /// Gives `search` the backend of `--kernel`, and the limits that the user chose.
    pub fn search(&self, search: Search) -> Search {
        search.backend(self.resources.kernel).limits(self.limits())
    }

    /// Returns a writer for standard output. The writer clears the status line before it prints.
    pub fn text(&self) -> Text {
        Text::for_stdout(self.status_line.clone())
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.resources.time_limit.map(|limit| limit.saturating_sub(self.started.elapsed()))
    }

    /// Returns advice for a user whose command reached a limit, such as "raise --memory or lower -k".
    /// `less` is the second half of the advice, which says how to ask for less work.
    pub fn remedy(&self, stop: Stop, less: &str) -> String {
        let more = match stop {
            Stop::Memory => match MemoryBound::now(self.memory) {
                MemoryBound::AddressSpace => "raise ulimit -v or -d",
                MemoryBound::ControlGroup => "raise the memory limit of the container, unit or job",
                _ => "raise --memory",
            },
            Stop::Time => "raise --time-limit",
            Stop::Cancelled => "let it run longer",
            _ => return less.to_owned(),
        };
        format!("{more} or {less}")
    }

    /// Returns the error for a command that reached a limit, with advice from [`remedy`](Self::remedy).
    pub fn stopped(&self, stop: Stop, less: &str) -> Error {
        Error::stopped(stop, self.remedy(stop, less))
    }

    /// Returns the outcome of a command that has printed its result. The outcome is an error if a limit
    /// `stopped` the work, because the printed result is then incomplete.
    pub fn conclude(&self, stopped: Option<Stop>, less: &str) -> Outcome {
        stopped.map_or(Ok(Status::Done), |stop| Err(self.stopped(stop, less)))
    }

    /// Converts an error of the real game to a message that also names the flag to change.
    pub fn explain(&self, error: GameError) -> Error {
        let remedy = error.remedy().as_ref().map(with_flag).unwrap_or_default();
        match error {
            GameError::OutOfReach { .. } => {
                Error::Stopped(Stop::Memory, format!("{error}{remedy}"))
            }
            GameError::Stopped(stop) => self.stopped(stop, "give -k a lower number"),
            _ => Error::Message(format!("{error}{remedy}")),
        }
    }
}
