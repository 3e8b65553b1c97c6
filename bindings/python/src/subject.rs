//! A result that can be written, and for a graph, taken as columns.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;
use slidegraph::export::{Export, Format, Topic};
use slidegraph::{MovePath, NodeId, Solution, Space, Stats, Stop};

use crate::arrays::{self, BoardsOut};
use crate::columns::Column;
use crate::options::{Options, invalid, limited, misfit, stopped};

pub enum Content {
    Solution(Solution),
    Stats(Stats),
    Space(Box<Space>),
}

#[pyclass(frozen, module = "slidegraph._native")]
pub struct Subject(pub Content);

impl Subject {
    fn topic(&self) -> Topic {
        match self.0 {
            Content::Solution(_) => Topic::Path,
            Content::Stats(_) => Topic::Growth,
            Content::Space(_) => Topic::Graph,
        }
    }

    fn space(&self) -> PyResult<&Space> {
        let Content::Space(space) = &self.0 else {
            return Err(invalid("this is not a graph", None));
        };
        Ok(space)
    }

    fn export(&self, options: &Options) -> PyResult<Export> {
        let formats = self.topic().formats();
        let asked = options.get("format")?;
        let format = match options.get::<PathBuf>("name")? {
            Some(name) => {
                Format::for_file(&name, asked, formats).map_err(|error| invalid(error, None))?
            }
            None => asked.unwrap_or(formats[0]),
        };
        let mut export = limited!(Export::new(format), options);
        export = options.apply(export, "view", Export::view)?;
        export = options.apply(export, "max_nodes", Export::max_nodes)?;
        export = options.apply(export, "keep", |export, paths: Vec<MovePath>| {
            paths.into_iter().fold(export, Export::keep)
        })?;
        export = options.apply(export, "edges", Export::edges)?;
        export = options.apply(export, "table", Export::table)?;
        export = options.apply(export, "theme", Export::theme)?;
        export = options.apply(export, "direction", Export::direction)?;
        export = options.apply(export, "nodes", Export::nodes)?;
        export = options.apply(export, "animate", Export::animate)?;
        export = options.apply(export, "no_caption", |export, is_left_out: bool| {
            export.caption(!is_left_out)
        })?;
        export = options
            .apply(export, "no_boards", |export, is_left_out: bool| export.boards(!is_left_out))?;
        export.check(self.topic()).map_err(misfit)?;
        if let Content::Space(space) = &self.0
            && let Some(start) = space.board(NodeId::new(0))
        {
            export.check_paths(&start, space.summary().moves).map_err(misfit)?;
        }
        Ok(export)
    }
}

/// Does `work` with the `subject` that a [`Content`] holds.
macro_rules! with_subject {
    ($content:expr, |$subject:ident| $work:expr) => {
        match $content {
            Content::Solution($subject) => $work,
            Content::Stats($subject) => $work,
            Content::Space(space) => {
                let $subject = &**space;
                $work
            }
        }
    };
}

fn failed(error: io::Error) -> PyErr {
    Stop::inside(&error).map_or_else(|| error.into(), stopped)
}

#[pymethods]
impl Subject {
    /// The JSON of the result, or of a graph's summary.
    fn json(&self) -> String {
        match &self.0 {
            Content::Solution(solution) => json!(solution),
            Content::Stats(stats) => json!(stats),
            Content::Space(space) => json!(space.summary()),
        }
        .to_string()
    }

    fn render<'py>(&self, py: Python<'py>, options: &str) -> PyResult<Bound<'py, PyBytes>> {
        let options = Options::new(options)?;
        let export = self.export(&options)?;
        let bytes =
            options.run(py, || with_subject!(&self.0, |subject| export.to_bytes(subject)))?;
        Ok(PyBytes::new(py, &bytes.map_err(failed)?))
    }

    /// Writes a file that is not there yet, in the format of the option `name`.
    fn write_new(&self, py: Python<'_>, path: PathBuf, options: &str) -> PyResult<()> {
        let options = Options::new(options)?;
        let export = self.export(&options)?;
        options.run(py, || {
            let file = File::create_new(path)?;
            let written = with_subject!(&self.0, |subject| export.write(subject, &file));
            match written.map_err(failed)?.stopped {
                Some(stop) => Err(stopped(stop)),
                None => Ok(file.sync_all()?),
            }
        })?
    }

    /// Each column's name, its array, and for words that recur, the words that the array numbers.
    fn columns<'py>(&self, py: Python<'py>, options: &str) -> PyResult<Vec<NamedColumn<'py>>> {
        let options = Options::new(options)?;
        let export = self.export(&options)?;
        let space = self.space()?;
        let (names, columns) = options.run(py, || Column::all(&export, space))??;
        let named = |(name, column): (_, Column)| {
            column.into_array(py).map(|(array, words)| (name, array, words))
        };
        names.into_iter().zip(columns).map(named).collect()
    }

    fn boards<'py>(&self, py: Python<'py>) -> PyResult<BoardsOut<'py>> {
        let space = self.space()?;
        let shape = (space.summary().rows, space.summary().cols);
        let tiles =
            py.detach(|| arrays::tiles(space.boards().map(|(_, board)| board), shape.0 * shape.1))?;
        arrays::shaped(py, tiles, shape)
    }
}

type NamedColumn<'py> = (&'static str, Bound<'py, PyAny>, Option<Vec<String>>);
