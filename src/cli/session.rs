//! One run of a command: its limits, its clock, its interrupt and its line of progress.

use std::sync::Arc;
use std::time::{Duration, Instant};

use slidegraph::check::Check;
use slidegraph::export::Export;
use slidegraph::game::{Game, GameError};
use slidegraph::generate::Demand;
use slidegraph::input::Entry;
use slidegraph::{Limits, MemoryBound, Search, Stop};

use crate::interrupt::Interrupt;
use crate::options::Resources;
use crate::outcome::{Error, Outcome, Status, with_flag};
use crate::terminal::{StatusLine, Text};

pub struct Session {
    pub resources: Resources,
    /// What the library may use of `--memory`.
    memory: Option<u64>,
    started: Instant,
    pub status_line: Arc<StatusLine>,
    pub interrupt: Interrupt,
}

// TEMPORARY: work.within(&session) -> work.limits(session.limits()), and
// work.within_time(&session, time) -> work.limits(session.limits_with_time(time))
#[allow(dead_code)]
pub trait Limited: Sized {
    fn within_time(self, session: &Session, time: Option<Duration>) -> Self;

    fn within(self, session: &Session) -> Self {
        self.within_time(session, session.time_left())
    }
}

macro_rules! impl_limited {
    ($($work:ty),*) => {$(
        impl Limited for $work {
            fn within_time(self, session: &Session, time: Option<Duration>) -> Self {
                self.limits(session.limits_with_time(time))
            }
        }
    )*};
}
impl_limited!(Search, Game, Export, Demand, Check);

impl Session {
    /// The `entries` are held in memory all the while.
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

    /// Gives `search` the kernel and the limits that the user chose.
    pub fn search(&self, search: Search) -> Search {
        search.backend(self.resources.kernel).limits(self.limits())
    }

    /// Standard output, which the line of progress makes way for.
    pub fn text(&self) -> Text {
        Text::below(self.status_line.clone())
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.resources.time_limit.map(|limit| limit.saturating_sub(self.started.elapsed()))
    }

    /// How to get further than `stop` allowed, where `less` says how to ask for less.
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

    pub fn stopped(&self, stop: Stop, less: &str) -> Error {
        Error::stopped(stop, self.remedy(stop, less))
    }

    /// The end of a command whose result is out, whole unless it was `stopped`.
    pub fn conclude(&self, stopped: Option<Stop>, less: &str) -> Outcome {
        stopped.map_or(Ok(Status::Done), |stop| Err(self.stopped(stop, less)))
    }

    /// `error` with the way out, in terms of flags.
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
