//! A graph's table as one array for each column.

use std::collections::TryReserveError;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use slidegraph::Space;
use slidegraph::export::{Export, Value};

use crate::arrays::with_room;
use crate::options::stopped;

pub enum Column {
    Counts(Vec<i64>),
    Flags(Vec<bool>),
    /// Words that recur, such as moves, by their place among `words`.
    Coded {
        codes: Vec<u8>,
        words: Vec<String>,
    },
    /// Text in ASCII, and where each row's ends.
    Texts {
        text: Vec<u8>,
        ends: Vec<usize>,
    },
}

impl Column {
    pub fn all(export: &Export, space: &Space) -> PyResult<(Vec<&'static str>, Vec<Self>)> {
        let mut columns = Vec::new();
        let mut room = Ok(());
        let names = export.rows(space, |row| {
            if columns.is_empty() {
                columns.extend(row.iter().map(Self::like));
            }
            if room.is_ok() {
                room =
                    columns.iter_mut().zip(row).try_for_each(|(column, &value)| column.push(value));
            }
        });
        room.map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        let names = names.map_err(stopped)?;
        columns.resize_with(names.len(), || Self::Counts(Vec::new()));
        Ok((names, columns))
    }

    /// An empty column for values like that of the first row. The start's path is the only word
    /// that is empty.
    fn like(first: &Value) -> Self {
        match first {
            Value::Count(_) => Self::Counts(Vec::new()),
            Value::Flag(_) => Self::Flags(Vec::new()),
            Value::Word(word) if !word.is_empty() => {
                Self::Coded { codes: Vec::new(), words: Vec::new() }
            }
            _ => Self::Texts { text: Vec::new(), ends: Vec::new() },
        }
    }

    fn push(&mut self, value: Value) -> Result<(), TryReserveError> {
        /// More than the text of any board or path.
        const LONGEST_TEXT: usize = 32 << 10;
        fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), TryReserveError> {
            items.try_reserve(1).map(|()| items.push(item))
        }
        match (self, value) {
            (Self::Counts(counts), Value::Count(count)) => push(counts, count as i64),
            (Self::Flags(flags), Value::Flag(flag)) => push(flags, flag),
            (Self::Coded { codes, words }, Value::Word(word)) => {
                let code = words.iter().position(|known| known == word).unwrap_or(words.len());
                words.extend((code == words.len()).then(|| word.to_owned()));
                push(codes, code as u8)
            }
            (Self::Texts { text, ends }, value) => {
                text.try_reserve(LONGEST_TEXT)?;
                value.push_to(text);
                push(ends, text.len())
            }
            _ => unreachable!("a column's values are of one kind"),
        }
    }

    /// Texts become rows of code points, padded as numpy's strings are.
    pub fn into_array(self, py: Python<'_>) -> PyResult<(Bound<'_, PyAny>, Option<Vec<String>>)> {
        Ok(match self {
            Self::Counts(counts) => (PyArray1::from_vec(py, counts).into_any(), None),
            Self::Flags(flags) => (PyArray1::from_vec(py, flags).into_any(), None),
            Self::Coded { codes, words } => (PyArray1::from_vec(py, codes).into_any(), Some(words)),
            Self::Texts { text, ends } => {
                let spans =
                    || std::iter::once(&0).chain(&ends).zip(&ends).map(|(&start, &end)| start..end);
                let width = spans().map(|span| span.len()).fold(1, usize::max);
                let mut points: Vec<u32> = with_room(width * ends.len())?;
                for span in spans() {
                    let end = points.len() + width;
                    points.extend(text[span].iter().map(|&byte| u32::from(byte)));
                    points.resize(end, 0);
                }
                (PyArray1::from_vec(py, points).reshape([ends.len(), width])?.into_any(), None)
            }
        })
    }
}
