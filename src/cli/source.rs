//! Where boards come from.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use slidegraph::input::{self, Entry, MAX_BYTES, ReadError};

use crate::outcome::{Error, Outcome};
use crate::terminal::message;

#[derive(clap::Args)]
pub struct Source {
    /// The board, or several, in nearly any form; absent or `-` for standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
}

impl Source {
    pub fn read(&self) -> Outcome<Vec<Entry>> {
        read(self.file.as_deref().unwrap_or(Path::new("-")))
    }
}

/// Every board in the file. Notes on how it was read go to standard error.
pub fn read(path: &Path) -> Outcome<Vec<Entry>> {
    const MOST_NOTES: usize = 10;
    let (name, result) = if path == Path::new("-") {
        ("standard input".to_owned(), read_stdin())
    } else {
        (path.display().to_string(), read_file(path))
    };
    let input = result.map_err(|error| match error {
        ReadError::Io(error) => {
            format!("cannot read {name}: {error}; check the path, or see `slidegraph --help`")
        }
        error => format!("{name}: {error}"),
    });
    let input = input.map_err(Error::Message)?;
    input.notes.iter().take(MOST_NOTES).for_each(message::note);
    if input.notes.len() > MOST_NOTES {
        message::note("there are more notes on how the input was read, which are not shown");
    }
    Ok(input.entries)
}

fn read_stdin() -> Result<input::Input, ReadError> {
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        message::note(format!("type or paste a board, then press {end}"));
    }
    input::read(io::stdin().lock())
}

fn read_file(path: &Path) -> Result<input::Input, ReadError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    input::read(file)
}
