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

    /// Also catches Ctrl-\ and the closing of the terminal, for work that would otherwise leave
    /// files or processes behind.
    pub fn catch_all(&self) {
        #[cfg(unix)]
        {
            self.catch_signal(consts::SIGQUIT);
            if !is_ignored(consts::SIGHUP) {
                self.catch_signal(consts::SIGHUP);
            }
        }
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

/// Makes a write past `ulimit -f` fail like any other, where it would end the program.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}

/// Whether the program was started so as to ignore `signal`, as by `nohup`. Only Linux tells.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
