//! Catches Ctrl-C and the other signals that ask a program to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::{consts, flag};

use crate::outcome::Status;

/// Turns a signal into a flag, so that a search can stop and still print what it has found.
pub struct Interrupt {
    /// The signal handler sets this flag, and the library's work watches it.
    pub raised: Arc<AtomicBool>,
    /// While this flag is true, a signal ends the program immediately.
    fatal: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn catch() -> Self {
        let interrupt = Self { raised: Arc::default(), fatal: Arc::default() };
        interrupt.catch_signal(consts::SIGINT);
        interrupt.catch_signal(consts::SIGTERM);
        interrupt
    }

    /// Also catches SIGQUIT (Ctrl-\\) and SIGHUP (the terminal was closed). Call this method before work
    /// that would leave temporary files or child processes behind if it were killed.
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
        // Errors are ignored. Without a handler, the signal ends the program in the usual way.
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

    /// Clears the flag `raised` after a signal has been handled.
    ///
    /// If `is_fatal` is true, the next signal ends the program immediately. Pass true only when there
    /// is no result to save and nothing to clean up.
    pub fn lower(&self, is_fatal: bool) {
        self.raised.store(false, Ordering::Relaxed);
        self.fatal.store(is_fatal, Ordering::Relaxed);
    }
}

/// Catches SIGXFSZ, so that a write beyond the file size limit (`ulimit -f`) returns an ordinary
/// error. By default that signal ends the program.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}

/// Returns true if the program was started with `signal` ignored, as `nohup` does for SIGHUP. The
/// answer comes from `/proc`, so it is always false on systems other than Linux.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
