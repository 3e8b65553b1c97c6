//! The keywords of a call, and doing its work within their limits.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::Value;
use slidegraph::{Depth, OptionError, Remedy, Stop};

pyo3::create_exception!(slidegraph._native, Stopped, PyException, "A limit left no result.");

pub fn stopped(stop: Stop) -> PyErr {
    Stopped::new_err(serde_json::json!(stop).as_str().unwrap_or_default().to_owned())
}

/// A `ValueError` that ends with the keyword to change, if there is one.
pub fn invalid(error: impl Display, remedy: Option<&Remedy>) -> PyErr {
    PyValueError::new_err(remedy.map_or(error.to_string(), |remedy| format!("{error}; {remedy}")))
}

pub fn misfit(error: OptionError) -> PyErr {
    invalid(&error, Some(&error.remedy))
}

pub struct Options {
    keywords: Value,
    /// Set by Ctrl-C.
    pub cancelled: Arc<AtomicBool>,
}

/// Gives any work of the library's the limits among these options.
macro_rules! limited {
    ($work:expr, $options:expr) => {{
        let work = $work.cancel_on($options.cancelled.clone());
        let work = $options.apply(work, "threads", |work, threads| work.threads(threads))?;
        let work = $options.apply(work, "memory", |work, bytes| work.memory(bytes))?;
        match $options.time_limit()? {
            Some(limit) => work.time_limit(limit),
            None => work,
        }
    }};
}
pub(crate) use limited;

impl Options {
    pub fn new(json: &str) -> PyResult<Self> {
        let keywords = serde_json::from_str(json).map_err(|error| invalid(error, None))?;
        Ok(Self { keywords, cancelled: Arc::default() })
    }

    pub fn get<T: DeserializeOwned>(&self, name: &str) -> PyResult<Option<T>> {
        let value = self.keywords[name].clone();
        serde_json::from_value(value).map_err(|error| invalid(format!("{name}: {error}"), None))
    }

    /// An option that the library reads from text, whether it is given as a word or a number.
    pub fn parsed<T: std::str::FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        let text = match &self.keywords[name] {
            Value::Null => return Ok(None),
            Value::String(word) => word.clone(),
            number => number.to_string(),
        };
        text.parse().map(Some).map_err(|error| invalid(format!("{name}={text}: {error}"), None))
    }

    pub fn moves(&self) -> PyResult<Depth> {
        Ok(self.parsed("moves")?.unwrap_or(Depth::All))
    }

    pub fn time_limit(&self) -> PyResult<Option<Duration>> {
        let limit = self.get("time_limit")?.map(Duration::try_from_secs_f64).transpose();
        limit.map_err(|error| invalid(format!("time_limit: {error}"), None))
    }

    /// Has `set` give `builder` the option, if that is there.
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

    /// Does `work` without the GIL, on another thread, since only this one can hear Ctrl-C.
    pub fn run<R: Send>(&self, py: Python<'_>, work: impl FnOnce() -> R + Send) -> PyResult<R> {
        const LISTEN_EVERY: Duration = Duration::from_millis(50);
        py.detach(|| {
            thread::scope(|scope| {
                let (working, ended) = mpsc::channel::<()>();
                let worker = thread::Builder::new().spawn_scoped(scope, move || {
                    let _working = working;
                    work()
                })?;
                while ended.recv_timeout(LISTEN_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
                    Python::attach(|py| py.check_signals())
                        .inspect_err(|_| self.cancelled.store(true, Relaxed))?;
                }
                Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }
}
