//! Ctrl-C, and the other signals that ask a program to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::{consts, flag};

use crate::outcome::Status;

/// Turns a signal into a flag, so that a search can end with what it has.
pub struct Interrupt {
    pub raised: Arc<AtomicBool>,
    fatal: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn catch() -> Self {
        let interrupt = Self { raised: Arc::default(), fatal: Arc::default() };
        interrupt.catch_signal(consts::SIGINT);
        interrupt.catch_signal(consts::SIGTERM);
        interrupt
    }

    /// Also catches Ctrl-\ and the closing of the terminal. That overrides `nohup`, so it is only for a command
    /// that would otherwise leave processes behind.
    pub fn catch_all(&self) {
        #[cfg(unix)]
        [consts::SIGHUP, consts::SIGQUIT].into_iter().for_each(|signal| self.catch_signal(signal));
    }

    fn catch_signal(&self, signal: i32) {
        // Where a handler cannot be set, the signal simply ends the program as it would have.
        let _ = flag::register_conditional_shutdown(
            signal,
            Status::Interrupted as i32,
            self.fatal.clone(),
        );
        let _ = flag::register(signal, self.raised.clone());
    }

    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
    }

    /// Forgets a signal that has been acted on. If the next `is_fatal`, it ends the program at once,
    /// as it may where there is nothing to save or to clear away.
    pub fn lower(&self, is_fatal: bool) {
        self.raised.store(false, Ordering::Relaxed);
        self.fatal.store(is_fatal, Ordering::Relaxed);
    }
}
