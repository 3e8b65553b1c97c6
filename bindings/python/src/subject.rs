//! A result that can be written, and for a graph, taken as columns.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;
use slidegraph::export::{Export, Format, Topic, Written};
use slidegraph::{MovePath, Solution, Space, Stats};

use crate::arrays::{self, BoardsOut};
use crate::columns::Column;
use crate::options::{Options, invalid, limited, stopped};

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
        export.check(self.topic()).map_err(|error| invalid(&error, Some(&error.remedy)))?;
        Ok(export)
    }

    fn write(&self, export: &Export, out: impl Write) -> PyResult<Written> {
        let written = match &self.0 {
            Content::Solution(solution) => export.write(solution, out),
            Content::Stats(stats) => export.write(stats, out),
            Content::Space(space) => export.write(&**space, out),
        };
        let written = written.map_err(|error: io::Error| {
            match error.get_ref().and_then(|inner| inner.downcast_ref()) {
                Some(&stop) => stopped(stop),
                None => error.into(),
            }
        })?;
        written.stopped.map_or(Ok(written), |stop| Err(stopped(stop)))
    }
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
        let mut bytes = Memory(Vec::new());
        options.run(py, || self.write(&export, &mut bytes))??;
        Ok(PyBytes::new(py, &bytes.0))
    }

    /// Writes a file that is not there yet, in the format of the option `name`.
    fn write_new(&self, py: Python<'_>, path: PathBuf, options: &str) -> PyResult<()> {
        let options = Options::new(options)?;
        let export = self.export(&options)?;
        options.run(py, || {
            let file = File::create_new(path)?;
            self.write(&export, &file)?;
            Ok(file.sync_all()?)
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

/// Bytes whose growth can fail, where that of a `Vec` would abort.
struct Memory(Vec<u8>);

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
