//! Where boards come from.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use slidegraph::input::{Cells, Entry, Input, MAX_BYTES, ReadError, Reader};

use super::{Size, parse_size};
use crate::outcome::{Error, Outcome, refuse};
use crate::terminal::message;

#[derive(clap::Args)]
pub struct Source {
    /// The board, or several, in nearly any form; absent or `-` for standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    /// Take only this board of the input, from 1
    #[arg(long, value_name = "N", help_heading = "Input")]
    board: Option<NonZeroUsize>,
}

#[derive(clap::Args)]
pub struct Reading {
    /// Take cells that have no size line so many at a time, such as 4x4
    #[arg(long, value_name = "RxC", value_parser = parse_size, help_heading = "Input")]
    size: Option<Size>,
    /// What the numbers are
    #[arg(long, value_enum, default_value_t, value_name = "KIND", help_heading = "Input")]
    cells: Cells,
}

impl Source {
    pub fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new("-"))
    }

    pub fn read(&self) -> Outcome<Vec<Entry>> {
        let mut entries = self.reading.read(self.path())?;
        match (self.board.map(NonZeroUsize::get), entries.len()) {
            (None, _) => Ok(entries),
            (Some(number), count) if number <= count => Ok(vec![entries.swap_remove(number - 1)]),
            (Some(number), count) => refuse(format!(
                "there is no board {number}; give --board a number from 1 to {count}"
            )),
        }
    }

    pub fn read_one(&self) -> Outcome<Entry> {
        only(self.read()?)
    }
}

/// For a result that can be of only one board.
pub fn only(entries: Vec<Entry>) -> Outcome<Entry> {
    <[Entry; 1]>::try_from(entries).map(|[entry]| entry).or_else(|entries| {
        refuse(format!(
            "the input has {} boards and this takes one; choose it with --board N",
            entries.len()
        ))
    })
}

impl Reading {
    /// Every board in the file. Notes on how it was read go to standard error.
    pub fn read(&self, path: &Path) -> Outcome<Vec<Entry>> {
        self.read_with(Reader::new(), path)
    }

    pub fn read_with(&self, reader: Reader, path: &Path) -> Outcome<Vec<Entry>> {
        let reader = self
            .size
            .into_iter()
            .fold(reader.cells(self.cells), |reader, (rows, cols)| reader.size(rows, cols));
        let (name, result) = if path == Path::new("-") {
            ("standard input".to_owned(), read_stdin(reader))
        } else {
            (path.display().to_string(), read_file(reader, path))
        };
        let input = result.map_err(|error| match error {
            ReadError::Io(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                format!("there is no memory to read {name}; split it into several files")
            }
            ReadError::Io(error) => {
                format!("cannot read {name}: {error}; check the path, or see `slidegraph --help`")
            }
            ReadError::Syntax(error) => {
                let remedy =
                    error.remedy.as_ref().map(crate::outcome::with_flag).unwrap_or_default();
                format!(
                    "{name}: line {}, column {}: {}{remedy}\n{}",
                    error.line, error.column, error.message, error.excerpt
                )
            }
            error => format!("{name}: {error}"),
        });
        let input = input.map_err(Error::Message)?;
        Ok(input.entries)
    }
}

fn read_stdin(reader: Reader) -> Result<Input, ReadError> {
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        message::note(format!("type or paste a board, then press {end}"));
    }
    reader.read(io::stdin().lock())
}

fn read_file(reader: Reader, path: &Path) -> Result<Input, ReadError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    reader.read(file)
}
