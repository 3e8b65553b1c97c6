//! Keeps a result of the library alive for Python, so that it can be drawn, saved or tabulated.
//!
//! To add a kind of result, add a variant to [`ResultKind`] and a line to [`restore`].

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;
use slidegraph::census::CensusReport;
use slidegraph::export::{Export, Format, Topic, Written};
use slidegraph::trace::{Comparison, Trace, Tracer};
use slidegraph::{AtomicFile, Board, MovePath, NodeId, Search, Solution, Space, Stats, Stop};

use crate::arrays::{self, OutputBoards};
use crate::columns::{self, NamedColumn};
use crate::errors::{limit_error, option_error, value_error};
use crate::options::Options;

/// A result of the library. The Python classes in `_results.py` wrap this class.
#[pyclass(frozen, module = "slidegraph._native")]
pub struct NativeResult(pub ResultKind);

pub enum ResultKind {
    Solution(Solution),
    Stats(Stats),
    Graph(Box<Space>),
    Trace(Trace),
    Comparison(Comparison),
    Census(Box<CensusReport>),
}

/// Rebuilds an unpickled result from the JSON that [`NativeResult::json`] gave.
///
/// The JSON of a graph or a trace has only the start and a summary, so their search is run again.
#[pyfunction]
pub fn restore(py: Python<'_>, kind: &str, json: &str) -> PyResult<NativeResult> {
    let fields: serde_json::Value = serde_json::from_str(json).map_err(value_error)?;
    Ok(NativeResult(match kind {
        "solution" => ResultKind::Solution(from_json(&fields)?),
        "stats" => ResultKind::Stats(from_json(&fields)?),
        "graph" => ResultKind::Graph(Box::new(explore_again(py, &fields)?)),
        "trace" => ResultKind::Trace(trace_again(py, &fields)?),
        "comparison" => ResultKind::Comparison(from_json(&fields)?),
        "census" => ResultKind::Census(from_json(&fields)?),
        _ => return Err(value_error(format!("this version of slidegraph has no {kind} result"))),
    }))
}

/// Builds the graph that `fields` describes. Fails if a limit stops the search too early.
fn explore_again(py: Python<'_>, fields: &serde_json::Value) -> PyResult<Space> {
    let start: Board = from_json(&fields["start"])?;
    let summary = from_json(fields)?;
    let options = Options::default();
    let search = Search::new().limits(options.limits()?);
    let space = options.run(py, || search.explore_again(&start, &summary))?;
    if *space.summary() != summary {
        return Err(limit_error(space.summary().stopped.unwrap_or(Stop::Memory)));
    }
    Ok(space)
}

/// Builds the trace that `fields` describes. Fails if a limit stops the search too early.
fn trace_again(py: Python<'_>, fields: &serde_json::Value) -> PyResult<Trace> {
    let start: Board = from_json(&fields["start"])?;
    let summary = from_json(fields)?;
    let options = Options::default();
    let tracer = Tracer::new().limits(options.limits()?);
    let trace = options.run(py, || tracer.trace_again(&start, &summary))?;
    if *trace.summary() != summary {
        return Err(limit_error(trace.summary().stopped.unwrap_or(Stop::Memory)));
    }
    Ok(trace)
}

fn from_json<T: serde::de::DeserializeOwned>(fields: &serde_json::Value) -> PyResult<T> {
    T::deserialize(fields).map_err(value_error)
}

#[pymethods]
impl NativeResult {
    /// Returns the JSON of the result. For a graph or a trace, the JSON has only the summary and the
    /// start board.
    fn json(&self) -> String {
        let fields = match &self.0 {
            ResultKind::Solution(solution) => json!(solution),
            ResultKind::Stats(stats) => json!(stats),
            ResultKind::Graph(space) => {
                let mut fields = json!(space.summary());
                fields["start"] = json!(space.board(NodeId::new(0)));
                fields
            }
            ResultKind::Trace(trace) => {
                let mut fields = json!(trace.summary());
                fields["start"] = json!(trace.call(0).map(|call| &call.board));
                fields
            }
            ResultKind::Comparison(comparison) => json!(comparison),
            ResultKind::Census(report) => json!(report),
        };
        fields.to_string()
    }

    /// Returns the bytes that a file in the format of the keyword `format` would have.
    fn render<'py>(&self, py: Python<'py>, options: &str) -> PyResult<Bound<'py, PyBytes>> {
        let options = Options::new(options)?;
        let export = self.export(options.require("format")?, &options)?;
        let bytes = options.run(py, || self.to_bytes(&export))?.map_err(write_error)?;
        PyBytes::new_with(py, bytes.len(), |buffer| {
            buffer.copy_from_slice(&bytes);
            Ok(())
        })
    }

    /// Writes the result to a file. After an error, a limit or Ctrl-C, an existing file is unchanged.
    fn save(&self, py: Python<'_>, path: PathBuf, options: &str) -> PyResult<()> {
        let options = Options::new(options)?;
        let format = Format::for_file(&path, options.get("format")?, self.topic().formats())
            .map_err(value_error)?;
        let export = self.export(format, &options)?;
        options.run(py, || self.write_file(&export, &path))?.map_err(|error| {
            if Stop::inside(&error).is_some() {
                return write_error(error);
            }
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())).into()
        })
    }

    /// Returns the columns of the CSV of nodes or edges, for a graph or a trace.
    fn columns<'py>(&self, py: Python<'py>, options: &str) -> PyResult<Vec<NamedColumn<'py>>> {
        let options = Options::new(options)?;
        let export = self.export(Format::Csv, &options)?;
        let columns = options.run(py, || match &self.0 {
            ResultKind::Graph(space) => columns::collect(&export, space.as_ref()),
            ResultKind::Trace(trace) => columns::collect(&export, trace),
            _ => Err(value_error("this result has no nodes")),
        })??;
        columns.into_iter().map(|(name, column)| column.into_python(py, name)).collect()
    }

    /// Returns the board of every node of a graph, or of every call of a trace.
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<OutputBoards<'py>> {
        match &self.0 {
            ResultKind::Graph(space) => {
                let shape = (space.summary().rows, space.summary().cols);
                arrays::collect_boards(py, shape, || space.boards().map(|(_, board)| board))
            }
            ResultKind::Trace(trace) => {
                let shape = (trace.summary().rows, trace.summary().cols);
                arrays::collect_boards(py, shape, || trace.calls().map(|call| call.board.clone()))
            }
            _ => Err(value_error("this result has no nodes")),
        }
    }

    /// Returns the sentence that explains the outcome of the call `id`. Returns `None` if this result
    /// is not a trace, or if the trace has no such call.
    fn reason(&self, id: usize) -> Option<String> {
        match &self.0 {
            ResultKind::Trace(trace) if trace.call(id).is_some() => Some(trace.reason(id)),
            _ => None,
        }
    }
}

impl NativeResult {
    fn topic(&self) -> Topic {
        match self.0 {
            ResultKind::Solution(_) => Topic::Path,
            ResultKind::Stats(_) => Topic::Chart,
            ResultKind::Comparison(_) | ResultKind::Census(_) => Topic::Report,
            ResultKind::Graph(_) => Topic::Graph,
            ResultKind::Trace(_) => Topic::Trace,
        }
    }

    /// Builds the export that the keywords ask for, and checks that it suits this result.
    fn export(&self, format: Format, options: &Options) -> PyResult<Export> {
        let mut export = Export::new(format).limits(options.limits()?);
        export = options.apply(export, "view", Export::view)?;
        export = options.apply(export, "max_nodes", Export::max_nodes)?;
        export = options.apply(export, "edges", Export::edges)?;
        export = options.apply(export, "table", Export::table)?;
        export = options.apply(export, "theme", Export::theme)?;
        export = options.apply(export, "direction", Export::direction)?;
        export = options.apply(export, "nodes", Export::nodes)?;
        export = options.apply(export, "animate", Export::animate)?;
        for path in options.get::<Vec<MovePath>>("keep")?.unwrap_or_default() {
            export = export.keep(path);
        }
        if options.get("no_caption")? == Some(true) {
            export = export.caption(false);
        }
        if options.get("no_boards")? == Some(true) {
            export = export.boards(false);
        }
        export.check(self.topic()).map_err(option_error)?;
        if let ResultKind::Graph(space) = &self.0
            && let Some(start) = space.board(NodeId::new(0))
        {
            export.check_paths(&start, space.summary().moves).map_err(option_error)?;
        }
        Ok(export)
    }

    fn to_bytes(&self, export: &Export) -> io::Result<Vec<u8>> {
        match &self.0 {
            ResultKind::Solution(solution) => export.to_bytes(solution),
            ResultKind::Stats(stats) => export.to_bytes(stats),
            ResultKind::Graph(space) => export.to_bytes(space.as_ref()),
            ResultKind::Trace(trace) => export.to_bytes(trace),
            ResultKind::Comparison(comparison) => export.to_bytes(comparison),
            ResultKind::Census(report) => export.to_bytes(report.as_ref()),
        }
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> io::Result<Written> {
        match &self.0 {
            ResultKind::Solution(solution) => export.write(solution, out),
            ResultKind::Stats(stats) => export.write(stats, out),
            ResultKind::Graph(space) => export.write(space.as_ref(), out),
            ResultKind::Trace(trace) => export.write(trace, out),
            ResultKind::Comparison(comparison) => export.write(comparison, out),
            ResultKind::Census(report) => export.write(report.as_ref(), out),
        }
    }

    /// Writes the file at `path`. Fails if a limit made the picture smaller than was asked for.
    fn write_file(&self, export: &Export, path: &Path) -> io::Result<()> {
        AtomicFile::open(path)?.write(|file| match self.write(export, file)?.stopped {
            Some(stop) => Err(io::Error::other(stop)),
            None => Ok(()),
        })
    }
}

/// Converts an error of an export to `LimitError` if a limit caused it, and otherwise to `OSError`.
fn write_error(error: io::Error) -> PyErr {
    match Stop::inside(&error) {
        Some(stop) => limit_error(stop),
        None => error.into(),
    }
}
