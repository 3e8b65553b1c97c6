//! Writes a file so that a failed write leaves the old file as it was.
//!
//! The content first goes to a temporary file in the same folder. When the content is complete, the
//! temporary file is renamed over the target, which the operating system does in one step.

use std::fmt;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file that is created or replaced only when its new content is complete.
///
/// A symbolic link is followed, and a replaced file keeps its permissions. A device, a pipe or a
/// path such as `/dev/stdout` cannot be replaced, so the content is written to it directly.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("notes.txt");
/// slidegraph::AtomicFile::open(&path)?.write(|file| file.write_all(b"complete"))?;
/// assert_eq!(std::fs::read(&path)?, b"complete");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct AtomicFile(Destination);

enum Destination {
    /// An ordinary file. `existing` describes the file that will be replaced, if there is one.
    File { target: PathBuf, existing: Option<Metadata> },
    /// A device, a pipe or an open file descriptor.
    Stream(Box<dyn Write + Send>),
}

/// Says that a file is writable, but that no temporary file can be created in its folder.
/// [`AtomicFile::open`] returns this error inside an [`io::Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its folder is read-only, so it cannot be replaced safely")]
pub struct ReadOnlyFolder;

impl AtomicFile {
    /// Checks that `path` can be written, without changing it. Call this function before long work,
    /// so that the user learns about a bad path early.
    ///
    /// # Errors
    /// Fails if the file cannot be written, or if no new file can be created in its folder.
    pub fn open(path: &Path) -> io::Result<Self> {
        /// Limits a chain of symbolic links, which may be a loop. Linux has the same limit.
        const MAX_LINKS: usize = 40;
        // Links are followed one at a time, because the file at the end may not exist yet.
        let mut target = path.to_owned();
        for _ in 0..MAX_LINKS {
            if let Some(stream) = open_descriptor(&target)? {
                return Ok(Self(Destination::Stream(stream)));
            }
            let Ok(next) = fs::read_link(&target) else { break };
            target = folder_of(&target).join(next);
        }

        let names_a_folder = target.to_string_lossy().ends_with(std::path::is_separator);
        let existing = match OpenOptions::new().write(true).open(&target) {
            Ok(device) if !device.metadata()?.is_file() => {
                return Ok(Self(Destination::Stream(Box::new(device))));
            }
            Ok(file) => Some(file.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !names_a_folder => None,
            Err(error) => return Err(error),
        };

        // This temporary file only tests the folder, and is deleted again at once.
        match temporary_file_beside(&target) {
            Ok(_) => Ok(Self(Destination::File { target, existing })),
            Err(error) if existing.is_some() && error.kind() == io::ErrorKind::PermissionDenied => {
                Err(io::Error::new(error.kind(), ReadOnlyFolder))
            }
            Err(error) => Err(error),
        }
    }

    /// Returns true for a device or a pipe, whose reader sees the content while it is written.
    pub fn is_stream(&self) -> bool {
        matches!(self.0, Destination::Stream(_))
    }

    /// Returns true if [`write`](Self::write) will replace a file that already exists.
    pub fn would_replace(&self) -> bool {
        matches!(self.0, Destination::File { existing: Some(_), .. })
    }

    /// Calls `content` to write the file, and returns the result of `content`.
    ///
    /// # Errors
    /// Fails if `content` fails or the file cannot be stored. An existing file is then unchanged.
    pub fn write<R>(self, content: impl FnOnce(&mut dyn Write) -> io::Result<R>) -> io::Result<R> {
        match self.0 {
            Destination::File { target, existing } => {
                let mut temporary = temporary_file_beside(&target)?;
                if let Some(existing) = existing {
                    copy_owner_and_permissions(&existing, temporary.as_file())?;
                }
                let result = content(temporary.as_file_mut())?;
                temporary.as_file().sync_all()?;
                temporary.persist(target)?;
                Ok(result)
            }
            Destination::Stream(mut stream) => {
                let result = content(&mut stream)?;
                stream.flush()?;
                Ok(result)
            }
        }
    }
}

impl fmt::Debug for AtomicFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AtomicFile").field("is_stream", &self.is_stream()).finish_non_exhaustive()
    }
}

/// Returns the folder that contains `path`, which is `.` for a bare file name.
fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if folder != Path::new("") => folder,
        _ => Path::new("."),
    }
}

/// Opens `path` as a stream if it names an open file descriptor, as `/dev/fd/1` does. Returns `None`
/// for any other path.
fn open_descriptor(path: &Path) -> io::Result<Option<Box<dyn Write + Send>>> {
    let (Ok(folder), Some(number)) = (fs::canonicalize(folder_of(path)), path.file_name()) else {
        return Ok(None);
    };
    let is_system_folder = folder.starts_with("/proc") || folder.starts_with("/dev");
    if !(is_system_folder && folder.ends_with("fd")) {
        return Ok(None);
    }
    let is_of_this_process = fs::canonicalize("/dev/fd").is_ok_and(|own| own == folder);
    Ok(Some(match number.to_str() {
        Some("1") if is_of_this_process => Box::new(io::stdout()),
        Some("2") if is_of_this_process => Box::new(io::stderr()),
        _ => Box::new(OpenOptions::new().append(true).open(path)?),
    }))
}

/// Creates a temporary file in the folder of `target`. The file gets the permissions of any new
/// file, and not the private permissions that `tempfile` gives by default.
fn temporary_file_beside(target: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".slidegraph")
        .make_in(folder_of(target), |path| File::create_new(path))
}

fn copy_owner_and_permissions(from: &Metadata, to: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may change a file's owner. For other users the call fails, and the new file
        // belongs to the user who wrote it.
        let _ = fchown(to, Some(from.uid()), Some(from.gid()));
    }
    to.set_permissions(from.permissions())
}
