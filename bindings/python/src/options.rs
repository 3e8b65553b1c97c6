//! Parses the keywords of a call, and runs its work so that Ctrl-C can stop it.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::Value;
use slidegraph::{Limits, parse_memory};

use crate::errors::{memory_error, value_error};

/// The keywords of one call. A keyword that the user did not give is absent.
#[derive(Default)]
pub struct Options {
    /// A JSON object that maps each keyword to its value.
    keywords: Value,
    /// [`run`](Self::run) sets this flag when the user presses Ctrl-C, and the library then stops.
    cancelled: Arc<AtomicBool>,
}

impl Options {
    pub fn new(json: &str) -> PyResult<Self> {
        let keywords = serde_json::from_str(json).map_err(value_error)?;
        Ok(Self { keywords, cancelled: Arc::default() })
    }

    /// Returns the value of a keyword that must be present.
    pub fn require<T: DeserializeOwned>(&self, name: &str) -> PyResult<T> {
        T::deserialize(&self.keywords[name])
            .map_err(|error| value_error(format!("{name}: {error}")))
    }

    /// Returns the value of a keyword, or `None` if the keyword is absent.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> PyResult<Option<T>> {
        self.require(name)
    }

    /// Parses a keyword that may be a word or a number, such as `moves`, as the command parses its
    /// flag. Returns `None` if the keyword is absent.
    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        let text = match &self.keywords[name] {
            Value::Null => return Ok(None),
            Value::String(word) => word.clone(),
            number => number.to_string(),
        };
        text.parse().map(Some).map_err(|error| value_error(format!("{name}={text}: {error}")))
    }

    /// Passes the value of a keyword to the builder method `set`, if the keyword is present.
    pub fn apply<B, T: DeserializeOwned>(
        &self,
        builder: B,
        name: &str,
        set: impl FnOnce(B, T) -> B,
    ) -> PyResult<B> {
        Ok(match self.get(name)? {
            Some(value) => set(builder, value),
            None => builder,
        })
    }

    /// Returns the limits that the keywords `threads`, `memory` and `time_limit` ask for.
    pub fn limits(&self) -> PyResult<Limits> {
        let mut limits = Limits::new().cancel_on(self.cancelled.clone());
        limits = self.apply(limits, "threads", Limits::threads)?;
        if let Some(text) = self.keywords["memory"].as_str() {
            let bytes = parse_memory(text)
                .map_err(|error| value_error(format!("memory={text:?}: {error}")))?;
            limits = limits.memory(bytes);
        } else {
            limits = self.apply(limits, "memory", Limits::memory)?;
        }
        if let Some(seconds) = self.get("time_limit")? {
            let limit = Duration::try_from_secs_f64(seconds)
                .map_err(|error| value_error(format!("time_limit: {error}")))?;
            limits = limits.time_limit(limit);
        }
        Ok(limits)
    }

    /// Returns true once the user has pressed Ctrl-C during [`run`](Self::run).
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Runs `work` on a new thread, while the calling thread releases the GIL and watches for Ctrl-C.
    /// Python handles signals only on its main thread, so that thread must not do the work itself.
    ///
    /// Ctrl-C stops `work` only if it uses [`limits`](Self::limits) or tests
    /// [`is_cancelled`](Self::is_cancelled).
    pub fn run<R: Send>(&self, py: Python<'_>, work: impl FnOnce() -> R + Send) -> PyResult<R> {
        /// The time between two checks for Ctrl-C. A user does not notice a delay this short.
        const CHECK_INTERVAL: Duration = Duration::from_millis(50);
        py.detach(|| {
            thread::scope(|scope| {
                // Nothing is sent on this channel. The worker drops the sender when it ends, even by
                // a panic, and that wakes the calling thread.
                let (sender, receiver) = mpsc::channel::<()>();
                let worker = thread::Builder::new()
                    .spawn_scoped(scope, move || {
                        let _sender = sender;
                        work()
                    })
                    .map_err(|error| memory_error(format!("cannot start a thread: {error}")))?;
                while receiver.recv_timeout(CHECK_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout)
                {
                    if let Err(interrupt) = Python::attach(|py| py.check_signals()) {
                        self.cancelled.store(true, Relaxed);
                        return Err(interrupt);
                    }
                }
                Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }
}
