//! A line of progress.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use slidegraph::{Progress, Stage, grouped};

use super::message;

/// Work that ends sooner needs no sign of life.
const QUIET_FOR: Duration = Duration::from_millis(500);

/// Appears on standard error, if that is a terminal, once the work has taken a noticeable time.
pub struct StatusLine {
    visible: bool,
    state: Mutex<(Instant, Option<ProgressBar>)>,
}

impl StatusLine {
    pub fn new() -> Self {
        Self { visible: io::stderr().is_terminal(), state: Mutex::new((Instant::now(), None)) }
    }

    fn state(&self) -> MutexGuard<'_, (Instant, Option<ProgressBar>)> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn show(&self, progress: &Progress) {
        if progress.stage == Stage::Resuming {
            self.clear();
            return message::note(describe(progress));
        }
        if !self.visible || progress.stage == Stage::Counted {
            return;
        }
        let (since, bar) = &mut *self.state();
        if since.elapsed() >= QUIET_FOR {
            let start = || {
                let style =
                    ProgressStyle::with_template("{spinner} {wide_msg}").expect("a valid template");
                let bar = ProgressBar::new_spinner().with_style(style);
                bar.enable_steady_tick(Duration::from_millis(100));
                bar
            };
            bar.get_or_insert_with(start).set_message(describe(progress));
        }
    }

    /// Removes the line, to make way for output.
    pub fn clear(&self) {
        let (since, bar) = &mut *self.state();
        if let Some(bar) = bar.take() {
            bar.finish_and_clear();
        }
        // Results that scroll by are progress enough.
        if self.visible && io::stdout().is_terminal() {
            *since = Instant::now();
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.clear();
    }
}

fn describe(progress: &Progress) -> String {
    let done = grouped(progress.done);
    let total = progress.total.map(|total| format!(" of {}", grouped(total))).unwrap_or_default();
    let place = progress.place.map(|place| place.to_string()).unwrap_or_default();
    let mut parts = match progress.stage {
        Stage::Resuming => {
            let short = progress
                .short_file
                .as_ref()
                .map(|file| format!("{} is missing or ends early; ", file.display()));
            return format!(
                "{}the table has {}; going on from {place}",
                short.unwrap_or_default(),
                HumanBytes(progress.disk)
            );
        }
        Stage::Playing => return format!("move {done}"),
        Stage::Answering => return format!("board {done}{total}"),
        Stage::Writing => return format!("writing node {done}{total}"),
        Stage::Trying if progress.place.is_some() => {
            return format!("{done} boards tried · the best reaches {place}");
        }
        Stage::Trying => return format!("trying board {done}{total}"),
        Stage::Shrinking => return format!("shrinking a failure: run {done}"),
        Stage::Explaining => return "looking for the cause".to_owned(),
        Stage::Valuing => vec![format!("valuing {place}")],
        _ => vec![place],
    };
    let rate = progress.done as f64 / progress.elapsed.as_secs_f64().max(1e-6) / 1e6;
    parts.extend([
        format!("{done} states"),
        format!("{rate:.1}M/s"),
        HumanBytes(progress.memory).to_string(),
    ]);
    parts.extend((progress.disk > 0).then(|| format!("{} on disk", HumanBytes(progress.disk))));
    parts.extend(progress.best.map(|best| format!("best {best}")));
    parts.join(" · ")
}
