//! The standard input of the program under test.

use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use crate::board::Board;

/// A temporary file that holds one board in the judge's format.
///
/// The judge gives a program a regular file, and many solutions rely on that. They measure the
/// input with `fstat` or `fseek`, or map it with `mmap`. All of these fail on a pipe.
pub(super) struct InputFile {
    file: File,
    /// The file's access time before the program ran, if the system reports access times.
    accessed_before: Option<SystemTime>,
}

impl InputFile {
    pub(super) fn new(board: &Board) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        file.write_all((board.to_judge_format() + "\n").as_bytes())?;
        file.rewind()?;
        // Set the access time to yesterday, so that a read by the program visibly changes it. If the
        // file system cannot set the time, `was_read` still has the file position to go by.
        let yesterday = SystemTime::now() - Duration::from_secs(24 * 60 * 60);
        let _ = file.set_times(FileTimes::new().set_accessed(yesterday));
        let accessed_before = file.metadata()?.accessed().ok();
        Ok(Self { file, accessed_before })
    }

    /// Returns a handle to use as the program's standard input. The handle shares its file position
    /// with `self.file`.
    pub(super) fn as_stdin(&self) -> io::Result<Stdio> {
        Ok(self.file.try_clone()?.into())
    }

    /// Whether there is any sign that the program read the file.
    ///
    /// An ordinary read moves the file position. Mapping the file or opening `/dev/stdin` changes
    /// only the access time. Some file systems keep no access times, so `false` is not a proof.
    pub(super) fn was_read(mut self) -> io::Result<bool> {
        let has_moved = self.file.stream_position()? > 0;
        Ok(has_moved || self.file.metadata()?.accessed().ok() != self.accessed_before)
    }
}
