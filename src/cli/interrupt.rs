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

    /// Also catches the closing of the terminal. That overrides `nohup`, so it is only for a command
    /// that would otherwise leave processes behind.
    pub fn catch_hangup(&self) {
        #[cfg(unix)]
        self.catch_signal(consts::SIGHUP);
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

    /// From here on there is nothing to save, so a signal ends the program at once.
    pub fn make_fatal(&self) {
        self.fatal.store(true, Ordering::Relaxed);
    }
}
