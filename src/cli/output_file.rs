//! A file that is replaced only once its new content is whole.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::interrupt::survive_file_size_limit;
use crate::outcome::{Error, Outcome};

pub struct OutputFile {
    name: PathBuf,
    sink: Sink,
}

enum Sink {
    /// The content goes to a new file beside `target`, which then takes its place.
    Staged { target: PathBuf, existing: Option<Metadata> },
    /// A device, a pipe or an open descriptor, which must not be replaced.
    Through(Box<dyn Write>),
}

impl OutputFile {
    /// Fails now if the file could not be written later.
    pub fn open(name: &Path) -> Outcome<Self> {
        survive_file_size_limit();
        let sink = Sink::open(name).map_err(|error| failed(name, &error))?;
        Ok(Self { name: name.to_owned(), sink })
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Whether nothing shows of the content until it is whole.
    pub fn is_staged(&self) -> bool {
        matches!(self.sink, Sink::Staged { .. })
    }

    pub fn would_replace(&self) -> bool {
        matches!(self.sink, Sink::Staged { existing: Some(_), .. })
    }

    pub fn write<R>(self, content: impl FnOnce(&mut dyn Write) -> io::Result<R>) -> Outcome<R> {
        let written = match self.sink {
            Sink::Staged { target, existing } => replace(&target, existing, content),
            Sink::Through(mut stream) => {
                content(&mut stream).and_then(|result| stream.flush().map(|()| result))
            }
        };
        written.map_err(|error| failed(&self.name, &error))
    }
}

impl Sink {
    fn open(name: &Path) -> io::Result<Self> {
        /// As many as Linux follows.
        const MOST_LINKS: usize = 40;
        // Through a link it is the file that is written, whether or not it is there yet.
        let mut target = name.to_owned();
        for _ in 0..MOST_LINKS {
            if let Some(stream) = descriptor(&target) {
                return stream.map(Self::Through);
            }
            let Ok(next) = fs::read_link(&target) else { break };
            target = folder_of(&target).join(next);
        }
        let existing = match OpenOptions::new().write(true).open(&target) {
            Ok(device) if !device.metadata()?.is_file() => {
                return Ok(Self::Through(Box::new(device)));
            }
            Ok(file) => Some(file.metadata()?),
            Err(error)
                if error.kind() == io::ErrorKind::NotFound
                    && !target.to_string_lossy().ends_with(std::path::is_separator) =>
            {
                None
            }
            Err(error) => return Err(error),
        };
        match stage(&target) {
            Err(error) if existing.is_some() && error.kind() == io::ErrorKind::PermissionDenied => {
                Err(io::Error::other(
                    "its folder is read-only, so it cannot be replaced safely; to write it in place, use --format and `> FILE`",
                ))
            }
            staged => staged.map(|_| Self::Staged { target, existing }),
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The stream, if `path` names a descriptor that is open, as `/dev/stdout` does.
fn descriptor(path: &Path) -> Option<io::Result<Box<dyn Write>>> {
    let folder = fs::canonicalize(folder_of(path)).ok()?;
    if !folder.ends_with("fd") || !(folder.starts_with("/proc") || folder.starts_with("/dev")) {
        return None;
    }
    let is_own = fs::canonicalize("/dev/fd").is_ok_and(|own| own == folder);
    Some(match path.file_name()?.to_str()? {
        "1" if is_own => Ok(Box::new(io::stdout())),
        "2" if is_own => Ok(Box::new(io::stderr())),
        _ => OpenOptions::new().append(true).open(path).map(|file| Box::new(file) as _),
    })
}

/// A new file beside `target`, which goes away unless it is kept. Its mode is the umask's.
fn stage(target: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".slidegraph")
        .make_in(folder_of(target), |path| File::create_new(path))
}

fn replace<R>(
    target: &Path,
    existing: Option<Metadata>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<R>,
) -> io::Result<R> {
    let mut staged = stage(target)?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away. Anyone else gets a file of their own.
            let _ = fchown(staged.as_file(), Some(existing.uid()), Some(existing.gid()));
        }
        staged.as_file().set_permissions(existing.permissions())?;
    }
    let result = content(staged.as_file_mut())?;
    staged.as_file().sync_all()?;
    staged.persist(target)?;
    Ok(result)
}

fn failed(name: &Path, error: &io::Error) -> Error {
    let remedy = match error.kind() {
        io::ErrorKind::BrokenPipe => return Error::Output(error.kind().into()),
        io::ErrorKind::NotFound => "; make its folder first",
        io::ErrorKind::InvalidFilename => "; give it a shorter name",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "; make room, or write less"
        }
        io::ErrorKind::PermissionDenied
        | io::ErrorKind::ReadOnlyFilesystem
        | io::ErrorKind::IsADirectory => "; choose another place",
        _ => "",
    };
    Error::Message(format!("cannot write {}: {error}{remedy}", name.display()))
}
