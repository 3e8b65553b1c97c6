//! The flags that say which file holds the boards and how to read that file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use slidegraph::check::Check;
use slidegraph::input::{Cells, Input, MAX_BYTES, ReadError, Reader};

use super::resources::Resources;
use super::values::{Optional, Size, parse_size};
use crate::outcome::{Error, Outcome, refuse, with_readings};
use crate::terminal::message;

#[derive(clap::Args)]
pub struct Source {
    /// The file with one or more boards; leave it out or give `-` to read standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    /// Use only the N-th board of the input; the first board is 1
    #[arg(long, value_name = "N", help_heading = "Input")]
    board: Option<NonZeroUsize>,
}

#[derive(clap::Args)]
pub struct Reading {
    /// The rows and columns of every board, such as 4x4, if the input does not show them
    #[arg(long, value_name = "RxC", value_parser = parse_size, help_heading = "Input")]
    size: Option<Size>,
    /// What the numbers in the input stand for [default: tiles]
    #[arg(long, value_enum, value_name = "KIND", help_heading = "Input")]
    cells: Option<Cells>,
    /// Read a table with one board on each line, from these columns, such as 3-18
    #[arg(long, value_name = "FIRST-LAST", value_parser = parse_columns, help_heading = "Input")]
    columns: Option<RangeInclusive<usize>>,
}

impl Source {
    pub fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new("-"))
    }

    pub fn read(&self, resources: Resources) -> Outcome<Input> {
        // The reader may use two thirds of the memory limit. The other third stays free for the
        // searches and their results.
        let memory = resources.memory_besides(0).map(|bytes| bytes - bytes / 3);
        let mut input =
            self.reading.read(self.reading.reader().with(memory, Reader::memory), self.path())?;
        let Some(number) = self.board.map(NonZeroUsize::get) else { return Ok(input) };
        let count = input.entries.len();
        match input.stopped.take() {
            _ if number <= count => input.entries = vec![input.entries.swap_remove(number - 1)],
            Some(stop) => return Err(Error::stopped(stop, "raise --memory or split the input")),
            None => {
                return refuse(format!(
                    "there is no board {number}; give --board a number from 1 to {count}"
                ));
            }
        }
        Ok(input)
    }

    /// Opens the file or standard input, for a command that reads one line at a time.
    pub fn open(&self) -> Outcome<Box<dyn BufRead>> {
        if self.path() == Path::new("-") {
            return Ok(Box::new(io::stdin().lock()));
        }
        let file = File::open(self.path()).map_err(|error| explain(error.into(), self.path()))?;
        Ok(Box::new(BufReader::new(file)))
    }
}

/// Returns `input` if it holds exactly one board. Otherwise returns an error that tells the user to
/// choose a board with `--board`.
pub fn only(input: Input) -> Outcome<Input> {
    if input.entries.len() == 1 && input.stopped.is_none() {
        return Ok(input);
    }
    refuse(format!(
        "the input has {} boards and this takes one; choose it with --board N",
        input.entries.len()
    ))
}

impl Reading {
    /// Returns whether the user gave `--cells`.
    pub fn has_cells(&self) -> bool {
        self.cells.is_some()
    }

    pub fn reader(&self) -> Reader {
        Reader::new()
            .with(self.cells, Reader::cells)
            .with(self.columns.clone(), Reader::columns)
            .with(self.size, |reader, (rows, cols)| reader.size(rows, cols))
    }

    /// Reads every board from the file at `path`. The path `-` means standard input.
    pub fn read(&self, reader: Reader, path: &Path) -> Outcome<Input> {
        let input =
            if path == Path::new("-") { read_stdin(reader) } else { read_file(reader, path) };
        input.map_err(|error| explain(error, path))
    }
}

/// Parses the value of `--columns`, such as `3-18`.
fn parse_columns(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected the first and the last column, counted from 1, such as 3-18"),
    }
}

fn explain(error: ReadError, path: &Path) -> Error {
    let name = if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    };
    Error::Message(match error {
        ReadError::Stopped(stop) => {
            return Error::stopped(
                stop,
                format!("raise --memory, or split {name} into several files"),
            );
        }
        ReadError::Io(error) => {
            format!("cannot read {name}: {error}; check the path, or see `slidegraph --help`")
        }
        ReadError::Columns => format!("{error}; change --columns or --size"),
        _ if Check::is_source(path) => {
            format!("{name} is a program, not a board; to test it, run `slidegraph check {name}`")
        }
        ReadError::Syntax(error) => {
            let remedy = with_readings(&error.readings);
            format!(
                "{name}: line {}, column {}: {}{remedy}\n{}",
                error.line, error.column, error.message, error.excerpt
            )
        }
        error => format!("{name}: {error}"),
    })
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
