//! A file that is replaced only once its new content is whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::outcome::{Error, Outcome};

pub struct OutputFile {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Staged(AtomicWriteFile),
    /// A device or a pipe, which has no content to lose and must not be replaced.
    Direct(File),
}

impl OutputFile {
    /// Fails now if the file could not be written later.
    pub fn open(path: &Path) -> Outcome<Self> {
        let sink = Sink::open(path).map_err(|error| failed(path, &error))?;
        Ok(Self { path: path.to_owned(), sink })
    }

    pub fn write(self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
        let written = match self.sink {
            Sink::Staged(mut file) => content(&mut file).and_then(|()| file.commit()),
            Sink::Direct(mut file) => content(&mut file),
        };
        written.map_err(|error| failed(&self.path, &error))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        match OpenOptions::new().write(true).open(path) {
            Ok(existing) if !existing.metadata()?.is_file() => Ok(Self::Direct(existing)),
            // Through a link it is the file that is replaced, not the link.
            Ok(_) => AtomicWriteFile::open(fs::canonicalize(path)?).map(Self::Staged),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
                if names_folder {
                    Err(error)
                } else {
                    AtomicWriteFile::open(path).map(Self::Staged)
                }
            }
            Err(error) => Err(error),
        }
    }
}

fn failed(path: &Path, error: &io::Error) -> Error {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return Error::Output(error.kind().into());
    }
    Error::Message(format!(
        "cannot write {}: {error}; check that its folder exists, is writable and has room",
        path.display()
    ))
}
