//! Searching each board of an input in turn, within the limits of one run.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::HumanBytes;
use slidegraph::input::Entry;
use slidegraph::{Depth, Progress, Search, Stop, Tile};

use crate::args::SearchArgs;
use crate::interrupt::Interrupt;
use crate::outcome::{Outcome, Status};
use crate::posted;
use crate::terminal::{StatusLine, Stdout, grouped, message, write_heading};

/// What the process needs besides its search: code, stacks and buffers.
const PROCESS_BYTES: u64 = 6 << 20;

/// How the search of one board went.
pub struct Finding {
    /// The largest tile, if the search established it.
    pub answer: Option<Tile>,
    pub stopped: Option<Stop>,
    /// Whether the answer to what was asked is no.
    pub negative: bool,
}

impl Finding {
    pub fn new(max_tile: Tile, stopped: Option<Stop>) -> Self {
        Self { answer: stopped.is_none().then_some(max_tile), stopped, negative: false }
    }
}

pub struct Batch<'e> {
    entries: &'e [Entry],
    search: Search,
    moves: Depth,
    time_limit: Option<Duration>,
    started: Instant,
    status_line: Arc<StatusLine>,
    pub interrupt: Interrupt,
}

impl<'e> Batch<'e> {
    /// `search` holds whatever settings `args` does not.
    pub fn new(entries: &'e [Entry], args: &SearchArgs, search: Search) -> Self {
        let (interrupt, status_line) = (Interrupt::catch(), Arc::new(StatusLine::new()));
        let line = status_line.clone();
        let mut search = search
            .moves(args.depth.moves)
            .threads(args.threads.count())
            .backend(args.kernel)
            .cancel_on(interrupt.raised.clone())
            .on_progress(move |progress| line.show(|| describe(progress)));
        if let Some(limit) = args.memory {
            let boards: usize = entries
                .iter()
                .map(|entry| size_of::<Entry>() + entry.board.tiles().len() + 32)
                .sum();
            // Under a limit too small for the process itself, small searches should still work.
            search =
                search.memory(limit.saturating_sub(PROCESS_BYTES + boards as u64).max(limit / 16));
        }
        Self {
            entries,
            search,
            moves: args.depth.moves,
            time_limit: args.time_limit,
            started: Instant::now(),
            status_line,
            interrupt,
        }
    }

    /// The search, with what remains of the time.
    fn search(&self) -> Search {
        match self.time_limit {
            Some(limit) => {
                self.search.clone().time_limit(limit.saturating_sub(self.started.elapsed()))
            }
            None => self.search.clone(),
        }
    }

    /// Searches each board with `find` and has `show` write the result, until a limit is reached.
    /// With `headings`, the results of several boards are told apart.
    pub fn run<R>(
        &self,
        headings: bool,
        find: impl Fn(&Search, &Entry) -> R,
        mut show: impl FnMut(&mut Stdout, R) -> Outcome<Finding>,
    ) -> Outcome {
        let (mut out, mut status) = (Stdout::new(), Status::Done);
        for (index, entry) in self.entries.iter().enumerate() {
            let result = find(&self.search(), entry);
            self.status_line.clear();
            if headings {
                write_heading(&mut out, self.entries, index)?;
            }
            let finding = show(&mut out, result)?;
            if let Some(note) = finding
                .answer
                .and_then(|answer| posted::dispute(entry, answer, self.moves, &self.search()))
            {
                self.status_line.clear();
                out.flush()?;
                message::note(note);
            }
            let left = self.entries.len() - index - 1;
            if let Some(stop) =
                finding.stopped.or_else(|| self.stop_between_boards().filter(|_| left > 0))
            {
                out.flush()?;
                explain(stop, left);
                return Ok(stop.into());
            }
            status = status.max(if finding.negative { Status::No } else { Status::Done });
            out.flush_if_watched()?;
        }
        out.flush()?;
        Ok(status)
    }

    /// Some boards are answered without a search, which would then never look at its limits.
    fn stop_between_boards(&self) -> Option<Stop> {
        let late = self.time_limit.is_some_and(|limit| self.started.elapsed() >= limit);
        self.interrupt.is_raised().then_some(Stop::Cancelled).or(late.then_some(Stop::Time))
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

fn explain(stop: Stop, boards_left: usize) {
    let remedy = match stop {
        Stop::Memory => "raise --memory or lower -k",
        Stop::Time => "raise --time-limit or lower -k",
        Stop::Cancelled => "let it run longer or lower -k",
        _ => "lower -k",
    };
    let left = if boards_left == 0 {
        String::new()
    } else {
        format!(" (boards not searched: {boards_left})")
    };
    message::incomplete(format!("{stop}{left}; {remedy}"));
}
