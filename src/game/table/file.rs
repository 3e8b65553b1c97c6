//! One of a table's files.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use crate::game::error::TableError;

/// A file that only ever grows at its end. Errors name it.
#[derive(Clone)]
pub(super) struct DataFile {
    /// The path as the user gave it, for messages.
    pub(super) path: PathBuf,
    /// The absolute path, which stays right if the process changes its working directory.
    pub(super) location: PathBuf,
}

impl DataFile {
    pub(super) fn damaged(&self) -> TableError {
        TableError::Damaged(self.path.clone())
    }

    fn failed(&self, error: io::Error) -> TableError {
        TableError::Io(self.path.clone(), error)
    }

    /// A missing file is empty.
    pub(super) fn len(&self) -> u64 {
        fs::metadata(&self.location).map_or(0, |file| file.len())
    }

    pub(super) fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>, TableError> {
        if len == 0 {
            return Ok(Vec::new());
        }
        if offset.saturating_add(len as u64) > self.len() {
            return Err(self.damaged());
        }
        let mut bytes = vec![0; len];
        let read = File::open(&self.location).and_then(|mut file| {
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes))
        });
        read.map(|()| bytes).map_err(|error| self.failed(error))
    }

    fn change(&self, change: impl FnOnce(File) -> io::Result<()>) -> Result<(), TableError> {
        File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&self.location)
            .and_then(change)
            .map_err(|error| self.failed(error))
    }

    pub(super) fn write(&self, offset: u64, bytes: &[u8]) -> Result<(), TableError> {
        self.change(|mut file| {
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes))
        })
    }

    /// Drops whatever follows the first `len` bytes.
    pub(super) fn cut_to(&self, len: u64) -> Result<(), TableError> {
        self.change(|file| file.set_len(len))
    }

    pub(super) fn sync(&self) -> Result<(), TableError> {
        self.change(|file| file.sync_data())
    }
}
