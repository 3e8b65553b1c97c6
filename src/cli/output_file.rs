//! Writes an output file, and turns a failure into a message that names the file and a remedy.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use slidegraph::{AtomicFile, ReadOnlyFolder};

use crate::interrupt::survive_file_size_limit;
use crate::outcome::{Error, Outcome};

/// An [`AtomicFile`], together with the name that the user gave it.
pub struct OutputFile {
    name: PathBuf,
    file: AtomicFile,
}

impl OutputFile {
    /// Checks that the file can be written, so that a bad path fails before the work begins.
    pub fn open(name: &Path) -> Outcome<Self> {
        survive_file_size_limit();
        let file = AtomicFile::open(name).map_err(|error| explain(name, &error))?;
        Ok(Self { name: name.to_owned(), file })
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Returns true if the content appears only when it is complete. A pipe or a device, in
    /// contrast, receives the content while it is written.
    pub fn is_staged(&self) -> bool {
        !self.file.is_stream()
    }

    pub fn would_replace(&self) -> bool {
        self.file.would_replace()
    }

    pub fn write<R>(self, content: impl FnOnce(&mut dyn Write) -> io::Result<R>) -> Outcome<R> {
        self.file.write(content).map_err(|error| explain(&self.name, &error))
    }
}

fn explain(name: &Path, error: &io::Error) -> Error {
    let is_folder_read_only = error.get_ref().is_some_and(|cause| cause.is::<ReadOnlyFolder>());
    let remedy = match error.kind() {
        _ if is_folder_read_only => {
            "; to overwrite the file directly, use --format and `> FILE` instead of -o"
        }
        ErrorKind::BrokenPipe => return Error::Output(error.kind().into()),
        ErrorKind::NotFound => "; create its folder first",
        ErrorKind::InvalidFilename => "; give it a shorter name",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "; free some disk space, or ask for a smaller output"
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem | ErrorKind::IsADirectory => {
            "; choose another path"
        }
        _ => "",
    };
    Error::Message(format!("cannot write {}: {error}{remedy}", name.display()))
}
