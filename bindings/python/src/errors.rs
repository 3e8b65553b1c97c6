//! Converts the library's errors to Python exceptions.

use std::fmt::Display;

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use slidegraph::{OptionError, Remedy, Stop};

pyo3::import_exception!(slidegraph._calls, LimitError);

/// Returns the name that the JSON gives to `stop`, such as `time` or `memory`.
pub fn stop_name(stop: Stop) -> String {
    serde_json::json!(stop).as_str().unwrap_or_default().to_owned()
}

/// Returns a `LimitError` for work that was stopped before it had any partial result.
pub fn limit_error(stop: Stop) -> PyErr {
    LimitError::new_err(stop_name(stop))
}

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Returns a `ValueError` whose message ends by naming the keyword that the user should change.
pub fn value_error_with_remedy(error: impl Display, remedy: &Remedy) -> PyErr {
    value_error(format!("{error}; {remedy}"))
}

pub fn option_error(error: OptionError) -> PyErr {
    value_error_with_remedy(&error, &error.remedy)
}

pub fn memory_error(error: impl Display) -> PyErr {
    PyMemoryError::new_err(error.to_string())
}
