//! Shows the progress of long work in one line on standard error.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, HumanDuration, ProgressBar, ProgressStyle};
use slidegraph::{Progress, Stage, grouped};

use super::message;

/// The status line appears only after the command has printed nothing for this long.
const QUIET_TIME: Duration = Duration::from_millis(500);

/// A line with a spinner that says how far the work has come. It is shown only on a terminal.
pub struct StatusLine {
    is_on_terminal: bool,
    state: Mutex<LineState>,
}

struct LineState {
    /// The time at which the command started, or last printed a result to the terminal.
    quiet_since: Instant,
    /// The spinner, while the line is shown.
    spinner: Option<ProgressBar>,
}

impl StatusLine {
    pub fn new() -> Self {
        let state = LineState { quiet_since: Instant::now(), spinner: None };
        Self { is_on_terminal: io::stderr().is_terminal(), state: Mutex::new(state) }
    }

    fn state(&self) -> MutexGuard<'_, LineState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Updates the status line. If `progress` says that work on a saved table is resumed, a note is
    /// printed instead. Unlike the status line, that note stays on the screen.
    pub fn show(&self, progress: &Progress) {
        if progress.stage == Stage::Resuming {
            self.clear();
            return message::note(describe_resumed_table(progress));
        }
        if !self.is_on_terminal || progress.stage == Stage::Counted {
            return;
        }
        let mut state = self.state();
        if state.quiet_since.elapsed() >= QUIET_TIME {
            state.spinner.get_or_insert_with(start_spinner).set_message(describe(progress));
        }
    }

    /// Removes the line from the terminal, so that other output does not mix with it.
    pub fn clear(&self) {
        let mut state = self.state();
        if let Some(spinner) = state.spinner.take() {
            spinner.finish_and_clear();
        }
        // While results keep appearing on the terminal, the user can see that the work goes on. So
        // each result restarts the wait before the status line is shown again.
        if self.is_on_terminal && io::stdout().is_terminal() {
            state.quiet_since = Instant::now();
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.clear();
    }
}

fn start_spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("a valid template");
    let spinner = ProgressBar::new_spinner().with_style(style);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// Returns the text of the status line.
fn describe(progress: &Progress) -> String {
    let done = grouped(progress.done);
    let total = progress.total.map(|total| format!(" of {}", grouped(total))).unwrap_or_default();
    let place = describe_place(progress);
    match progress.stage {
        Stage::Playing => format!("move {done}"),
        Stage::Answering => format!("board {done}{total}"),
        Stage::Surveying => describe_census(progress),
        Stage::Writing => format!("writing node {done}{total}"),
        Stage::Trying if progress.place.is_some() => {
            format!("{done} boards tried · the best reaches {place}")
        }
        Stage::Trying => format!("trying board {done}{total}"),
        Stage::Shrinking => format!("looking for a smaller board: run {done}"),
        Stage::Explaining => "looking for the cause".to_owned(),
        Stage::Valuing => format!("valuing {place} · {}", describe_search(progress)),
        _ => format!("{place} · {}", describe_search(progress)),
    }
}

fn describe_place(progress: &Progress) -> String {
    progress.place.map(|place| place.to_string()).unwrap_or_default()
}

/// Says how many states a search has found, how fast it is, and how much memory it uses.
fn describe_search(progress: &Progress) -> String {
    let millions_per_second = progress.done as f64 / progress.elapsed.as_secs_f64().max(1e-6) / 1e6;
    let mut parts = vec![
        format!("{} states", grouped(progress.done)),
        format!("{millions_per_second:.1}M/s"),
        HumanBytes(progress.memory).to_string(),
    ];
    if progress.disk > 0 {
        parts.push(format!("{} on disk", HumanBytes(progress.disk)));
    }
    if let Some(best) = progress.best {
        parts.push(format!("best {best}"));
    }
    parts.join(" · ")
}

/// Says what share of a census is done, and how long the rest would take at the same speed.
fn describe_census(progress: &Progress) -> String {
    let share = progress.done as f64 / progress.total.unwrap_or(u64::MAX) as f64;
    let text = format!("{:.1}% of the census is done", 100.0 * share);
    // Before any work is done, the estimate is infinite, and so it is left out.
    match Duration::try_from_secs_f64(progress.elapsed.as_secs_f64() * (1.0 - share) / share) {
        Ok(left) => format!("{text} · about {} left", HumanDuration(left)),
        Err(_) => text,
    }
}

/// Says how much of a table is on the disk already, and from which layer the work continues.
fn describe_resumed_table(progress: &Progress) -> String {
    let damage = match &progress.short_file {
        Some(file) => format!("{} is missing or ends early; ", file.display()),
        None => String::new(),
    };
    let place = describe_place(progress);
    format!("{damage}the table has {}; going on from {place}", HumanBytes(progress.disk))
}
