//! Keeps a result of the library alive for Python, so that it can be drawn, saved or tabulated.
//!
//! To add a kind of result, add a variant to [`Kind`], and a line for it to [`restore`].

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;
use slidegraph::export::{Export, Format, Topic, Written};
use slidegraph::{AtomicFile, Board, MovePath, NodeId, Search, Solution, Space, Stats, Stop};

use crate::arrays::{self, OutputBoards};
use crate::columns::{self, NamedColumn};
use crate::errors::{limit_error, option_error, value_error};
use crate::options::Options;

/// A result of the library, which the Python classes `Solution`, `Stats` and `Graph` wrap.
#[pyclass(frozen, module = "slidegraph._native")]
pub struct NativeResult(Kind);

enum Kind {
    Solution(Solution),
    Stats(Stats),
    Graph(Box<Space>),
}

impl From<Solution> for NativeResult {
    fn from(solution: Solution) -> Self {
        Self(Kind::Solution(solution))
    }
}

impl From<Stats> for NativeResult {
    fn from(stats: Stats) -> Self {
        Self(Kind::Stats(stats))
    }
}

impl From<Space> for NativeResult {
    fn from(space: Space) -> Self {
        Self(Kind::Graph(Box::new(space)))
    }
}

/// Rebuilds an unpickled result from the JSON that [`NativeResult::json`] gave.
///
/// The JSON of a graph has only its start and its summary, so the graph is explored again.
#[pyfunction]
pub fn restore(py: Python<'_>, kind: &str, json: &str) -> PyResult<NativeResult> {
    let fields: serde_json::Value = serde_json::from_str(json).map_err(value_error)?;
    match kind {
        "solution" => Ok(from_json::<Solution>(&fields)?.into()),
        "stats" => Ok(from_json::<Stats>(&fields)?.into()),
        "graph" => {
            let start: Board = from_json(&fields["start"])?;
            let summary = from_json(&fields)?;
            let options = Options::new("{}")?;
            let search = Search::new().limits(options.limits()?);
            let space = options.run(py, || search.explore_again(&start, &summary))?;
            if *space.summary() != summary {
                return Err(limit_error(space.summary().stopped.unwrap_or(Stop::Memory)));
            }
            Ok(space.into())
        }
        _ => Err(value_error(format!("this version of slidegraph has no result of kind {kind}"))),
    }
}

fn from_json<T: serde::de::DeserializeOwned>(fields: &serde_json::Value) -> PyResult<T> {
    T::deserialize(fields).map_err(value_error)
}

#[pymethods]
impl NativeResult {
    /// Returns the JSON of the result. For a graph this is only its summary and its start board.
    fn json(&self) -> String {
        let fields = match &self.0 {
            Kind::Solution(solution) => json!(solution),
            Kind::Stats(stats) => json!(stats),
            Kind::Graph(space) => {
                let mut fields = json!(space.summary());
                fields["start"] = json!(space.board(NodeId::new(0)));
                fields
            }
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

    /// Returns the columns of a graph's CSV of nodes or edges.
    fn columns<'py>(&self, py: Python<'py>, options: &str) -> PyResult<Vec<NamedColumn<'py>>> {
        let options = Options::new(options)?;
        let export = self.export(Format::Csv, &options)?;
        let space = self.space()?;
        let columns = options.run(py, || columns::collect(&export, space))??;
        columns.into_iter().map(|(name, column)| column.into_python(py, name)).collect()
    }

    /// Returns the board of every node of a graph.
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<OutputBoards<'py>> {
        let space = self.space()?;
        let shape = (space.summary().rows, space.summary().cols);
        let options = Options::new("{}")?;
        let cells = options.run(py, || {
            let mut cells = arrays::try_with_capacity(space.boards().len() * shape.0 * shape.1)?;
            for (_, board) in space.boards().take_while(|_| !options.is_cancelled()) {
                cells.extend(arrays::cell_values(&board));
            }
            PyResult::Ok(cells)
        })??;
        arrays::to_array(py, cells, shape)
    }
}

impl NativeResult {
    fn topic(&self) -> Topic {
        match self.0 {
            Kind::Solution(_) => Topic::Path,
            Kind::Stats(_) => Topic::Growth,
            Kind::Graph(_) => Topic::Graph,
        }
    }

    fn space(&self) -> PyResult<&Space> {
        match &self.0 {
            Kind::Graph(space) => Ok(space),
            _ => Err(value_error("this result is not a graph")),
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
        if let Kind::Graph(space) = &self.0
            && let Some(start) = space.board(NodeId::new(0))
        {
            export.check_paths(&start, space.summary().moves).map_err(option_error)?;
        }
        Ok(export)
    }

    fn to_bytes(&self, export: &Export) -> io::Result<Vec<u8>> {
        match &self.0 {
            Kind::Solution(solution) => export.to_bytes(solution),
            Kind::Stats(stats) => export.to_bytes(stats),
            Kind::Graph(space) => export.to_bytes(space.as_ref()),
        }
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> io::Result<Written> {
        match &self.0 {
            Kind::Solution(solution) => export.write(solution, out),
            Kind::Stats(stats) => export.write(stats, out),
            Kind::Graph(space) => export.write(space.as_ref(), out),
        }
    }

    /// Writes the file, but treats a picture that a limit made smaller as a failure.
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
