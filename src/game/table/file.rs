//! Reads and writes one file of a table, and names that file in every error.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use crate::game::error::TableError;

/// One of the files `journal`, `boards` and `values`. Each operation opens the file again, so several
/// threads can use the same `DataFile` without sharing a file position.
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

    /// Returns the length of the file in bytes, or 0 if the file is missing.
    pub(super) fn len(&self) -> u64 {
        fs::metadata(&self.location).map_or(0, |file| file.len())
    }

    pub(super) fn read_all(&self) -> Result<Vec<u8>, TableError> {
        self.read(0, self.len() as usize)
    }

    /// Reads `len` bytes from `offset` on. A file that is too short is reported as damaged.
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

    /// Opens the file for writing, creates the file if it is missing, and passes it to `change`.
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

    /// Removes every byte after the first `len` bytes.
    pub(super) fn truncate(&self, len: u64) -> Result<(), TableError> {
        self.change(|file| file.set_len(len))
    }

    /// Waits until the file's data is on the disk.
    pub(super) fn sync(&self) -> Result<(), TableError> {
        self.change(|file| file.sync_data())
    }
}
