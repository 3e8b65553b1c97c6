//! Ctrl-C, and the other signals that ask a program to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::{consts, flag};

use crate::outcome::Status;

#[cfg(unix)]
const SIGNALS: [i32; 3] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [consts::SIGINT, consts::SIGTERM];

/// Turns a signal into a flag, so that a search can end with what it has.
pub struct Interrupt {
    pub raised: Arc<AtomicBool>,
    fatal: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn catch() -> Self {
        let interrupt = Self { raised: Arc::default(), fatal: Arc::default() };
        for signal in SIGNALS {
            // Where a handler cannot be set, the signal simply ends the program as it would have.
            let _ = flag::register_conditional_shutdown(
                signal,
                Status::Interrupted as i32,
                interrupt.fatal.clone(),
            );
            let _ = flag::register(signal, interrupt.raised.clone());
        }
        interrupt
    }

    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
    }

    /// From here on there is nothing to save, so a signal ends the program at once.
    pub fn make_fatal(&self) {
        self.fatal.store(true, Ordering::Relaxed);
    }
}
