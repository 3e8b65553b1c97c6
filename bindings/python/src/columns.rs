//! Collects the rows of a graph's CSV into one numpy array for each column.

use std::collections::TryReserveError;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use slidegraph::export::{Export, Subject, Value};

use crate::arrays::try_with_capacity;
use crate::errors::{limit_error, memory_error};

/// A column as Python receives it: its name, its array, and a list of words. The list is present
/// only if the array holds indices into it.
pub type NamedColumn<'py> = (&'static str, Bound<'py, PyAny>, Option<Vec<String>>);

/// The values of one column.
pub enum Column {
    Integers(Vec<i64>),
    /// A column of integers in which some rows have no value. Such a row holds NaN, as it would if
    /// pandas had read the CSV. The integers are below 2^53, so a float holds them exactly.
    Floats(Vec<f64>),
    Booleans(Vec<bool>),
    /// A column with only a few different words, such as the moves. Each row is an index into `words`.
    Categories {
        indices: Vec<u8>,
        words: Vec<String>,
    },
    /// A column of ASCII strings, which are stored one after another in `text`. `ends` has the offset
    /// at which each row's string ends.
    Strings {
        text: Vec<u8>,
        ends: Vec<usize>,
    },
}

/// Returns the name and the values of each column of the CSV that `export` would write for `graph`.
pub fn collect(export: &Export, graph: &impl Subject) -> PyResult<Vec<(&'static str, Column)>> {
    let mut columns = Vec::new();
    let mut pushed = Ok(());
    let names = export.rows(graph, |row| {
        if columns.is_empty() {
            columns.extend(row.iter().map(Column::for_first_value));
        }
        if pushed.is_ok() {
            pushed =
                columns.iter_mut().zip(row).try_for_each(|(column, &value)| column.push(value));
        }
    });
    pushed.map_err(memory_error)?;
    let names = names.map_err(limit_error)?;
    // A table with no rows has no values to tell the types by, so its columns are empty integers.
    columns.resize_with(names.len(), || Column::Integers(Vec::new()));
    Ok(names.into_iter().zip(columns).collect())
}

impl Column {
    /// Returns an empty column of the type that suits the column's first value.
    fn for_first_value(value: &Value) -> Self {
        match value {
            Value::Count(_) | Value::Null => Self::Integers(Vec::new()),
            Value::Flag(_) => Self::Booleans(Vec::new()),
            // A column that begins with an empty word holds paths, because the first node is the start
            // and its path is empty. Paths are all different, so that column is stored as `Strings`.
            Value::Word(word) if !word.is_empty() => {
                Self::Categories { indices: Vec::new(), words: Vec::new() }
            }
            _ => Self::Strings { text: Vec::new(), ends: Vec::new() },
        }
    }

    fn push(&mut self, value: Value) -> Result<(), TryReserveError> {
        /// The text of any board or path has fewer bytes than this.
        const LONGEST_STRING: usize = 32 << 10;
        if let (Self::Integers(integers), Value::Null) = (&*self, value) {
            let mut floats = Vec::new();
            floats.try_reserve(integers.len())?;
            floats.extend(integers.iter().map(|&integer| integer as f64));
            *self = Self::Floats(floats);
        }
        match (self, value) {
            (Self::Floats(floats), Value::Count(count)) => try_push(floats, count as f64),
            (Self::Floats(floats), Value::Null) => try_push(floats, f64::NAN),
            (Self::Integers(integers), Value::Count(count)) => try_push(integers, count as i64),
            (Self::Booleans(booleans), Value::Flag(flag)) => try_push(booleans, flag),
            (Self::Categories { indices, words }, Value::Word(word)) => {
                let index = words.iter().position(|known| known == word).unwrap_or(words.len());
                if index == words.len() {
                    words.push(word.to_owned());
                }
                try_push(indices, index as u8)
            }
            (Self::Strings { text, ends }, value) => {
                text.try_reserve(LONGEST_STRING)?;
                value.push_to(text);
                try_push(ends, text.len())
            }
            _ => unreachable!("all values of a column have the same type"),
        }
    }

    pub fn into_python<'py>(
        self,
        py: Python<'py>,
        name: &'static str,
    ) -> PyResult<NamedColumn<'py>> {
        Ok(match self {
            Self::Integers(integers) => (name, PyArray1::from_vec(py, integers).into_any(), None),
            Self::Floats(floats) => (name, PyArray1::from_vec(py, floats).into_any(), None),
            Self::Booleans(booleans) => (name, PyArray1::from_vec(py, booleans).into_any(), None),
            Self::Categories { indices, words } => {
                (name, PyArray1::from_vec(py, indices).into_any(), Some(words))
            }
            Self::Strings { text, ends } => (name, code_points(py, &text, &ends)?, None),
        })
    }
}

/// Pushes `item`, but returns an error where `Vec::push` would abort for lack of memory.
fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<(), TryReserveError> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}

/// Returns a two-dimensional array with one row of 32-bit code points for each string, padded with
/// zeros. numpy stores its own strings in this layout, so Python can view the array as strings.
fn code_points<'py>(py: Python<'py>, text: &[u8], ends: &[usize]) -> PyResult<Bound<'py, PyAny>> {
    let starts = std::iter::once(&0).chain(ends);
    let strings = starts.zip(ends).map(|(&start, &end)| &text[start..end]);
    let width = strings.clone().map(<[u8]>::len).fold(1, usize::max);
    let mut points: Vec<u32> = try_with_capacity(width * ends.len())?;
    for string in strings {
        points.extend(string.iter().map(|&byte| u32::from(byte)));
        points.extend(std::iter::repeat_n(0, width - string.len()));
    }
    Ok(PyArray1::from_vec(py, points).reshape([ends.len(), width])?.into_any())
}
