//! One run of a command: its limits, its clock, its interrupt and its line of progress.

use std::sync::Arc;
use std::time::Instant;

use indicatif::HumanBytes;
use slidegraph::input::Entry;
use slidegraph::{Limits, MemoryBound, Progress, Search, Stop};

use crate::interrupt::Interrupt;
use crate::options::Resources;
use crate::terminal::{StatusLine, grouped};

/// What the process needs besides its search: code, stacks and buffers.
const PROCESS_BYTES: u64 = 7 << 20;

pub struct Session {
    pub resources: Resources,
    /// With the whole of the time.
    pub fresh_limits: Limits,
    started: Instant,
    pub status_line: Arc<StatusLine>,
    pub interrupt: Interrupt,
}

impl Session {
    /// The `entries` are held in memory all the while.
    pub fn start(resources: Resources, entries: &[Entry]) -> Self {
        let interrupt = Interrupt::catch();
        let mut limits =
            Limits::new().threads(resources.threads.count()).cancel_on(interrupt.raised.clone());
        if let Some(limit) = resources.memory {
            let boards: usize = entries
                .iter()
                .map(|entry| size_of::<Entry>() + entry.board.tiles().len() + 32)
                .sum();
            // Under a limit too small for the process itself, small searches should still work.
            limits =
                limits.memory(limit.saturating_sub(PROCESS_BYTES + boards as u64).max(limit / 16));
        }
        let fresh_limits = resources.time_limit.into_iter().fold(limits, Limits::time_limit);
        Self {
            resources,
            fresh_limits,
            started: Instant::now(),
            status_line: Arc::new(StatusLine::new()),
            interrupt,
        }
    }

    /// The limits, with what remains of the time.
    pub fn limits(&self) -> Limits {
        let left =
            self.resources.time_limit.map(|limit| limit.saturating_sub(self.started.elapsed()));
        left.into_iter().fold(self.fresh_limits.clone(), Limits::time_limit)
    }

    /// `search` within the limits, and showing its progress.
    pub fn watch(&self, search: Search) -> Search {
        let line = self.status_line.clone();
        let search = search.backend(self.resources.kernel).limits(self.limits());
        search.on_progress(move |progress| line.show(|| describe(progress)))
    }

    /// Whether the time limit has passed.
    pub fn is_late(&self) -> bool {
        self.resources.time_limit.is_some_and(|limit| self.started.elapsed() >= limit)
    }

    /// Whether it has passed by as much again, and by a second.
    pub fn is_long_overdue(&self) -> bool {
        let overdue = |limit| self.started.elapsed().saturating_sub(limit);
        self.resources
            .time_limit
            .is_some_and(|limit| overdue(limit) > limit && overdue(limit).as_secs() > 0)
    }

    /// How to get further than `stop` allowed, where `less` says how to ask for less.
    pub fn remedy(&self, stop: Stop, less: &str) -> String {
        let more = match stop {
            Stop::Memory => match self.fresh_limits.memory_allowed().1 {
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
}

fn describe(progress: &Progress) -> String {
    let Progress { depth, states, memory, best, elapsed, .. } = *progress;
    let rate = states as f64 / elapsed.as_secs_f64().max(1e-6) / 1e6;
    format!(
        "depth {depth} · {} states · {rate:.1}M/s · {} · best {best}",
        grouped(states),
        HumanBytes(memory)
    )
}
