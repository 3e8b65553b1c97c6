//! A line of progress.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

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

    pub fn show(&self, text: impl FnOnce() -> String) {
        if !self.visible {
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
            bar.get_or_insert_with(start).set_message(text());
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
