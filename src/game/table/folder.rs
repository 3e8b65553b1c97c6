//! A table's folder: what may be in it, and who is using it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file::DataFile;
use super::journal::Journal;
use super::manifest::{Manifest, NEWEST_FORMAT};
use crate::game::error::{GameError, TableError};

const MANIFEST: &str = "slidegraph-table.json";
const NEW_MANIFEST: &str = "slidegraph-table.new";
const LOCK: &str = "slidegraph-table.lock";
pub(super) const DATA_FILES: [&str; 3] = ["journal", "boards", "values"];
/// What systems drop into any folder, besides names that begin with a dot.
const DROPPINGS: [&str; 6] = [
    "lost+found",
    "Thumbs.db",
    "desktop.ini",
    "$RECYCLE.BIN",
    "System Volume Information",
    "@eaDir",
];

/// A folder that no other run is writing, for as long as this lives.
pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// The absolute path, which stays right if the process changes its working directory.
    location: PathBuf,
    pub(super) manifest: Manifest,
    /// The checksum of the manifest's bytes. The journal's start from it, so it is checked too.
    pub(super) seed: u32,
    lock: File,
}

impl Folder {
    /// Returns whether a table has been started in the folder at `path`.
    pub(super) fn has_manifest(path: &Path) -> bool {
        path.join(MANIFEST).exists()
    }

    /// The folder of a table that is there. Nothing in it is changed.
    pub(super) fn open(path: &Path) -> Result<Self, TableError> {
        // A later format may have other files, so its version is what should be reported.
        let (manifest, seed) = read_manifest(path)?;
        refuse_other_files(path, &DATA_FILES)?;
        let location =
            path.canonicalize().map_err(|error| TableError::Io(path.to_owned(), error))?;
        let folder =
            Self { path: path.to_owned(), location, manifest, seed, lock: open_lock(path)? };
        folder.lock(false)?;
        if journal_fits(path, seed)? == Some(false) {
            return Err(TableError::Mismatched(path.join(MANIFEST)));
        }
        Ok(folder)
    }

    /// The same, after writing the `manifest` if there is none.
    pub(super) fn open_or_make(
        path: &Path,
        manifest: impl FnOnce() -> Result<Manifest, GameError>,
    ) -> Result<Self, GameError> {
        let failed = |error| TableError::Io(path.to_owned(), error);
        if !Self::has_manifest(path) {
            // Without a manifest, data files are a table's only if its lock file is there too.
            let is_table =
                path.join(LOCK).exists() || DATA_FILES.iter().all(|name| path.join(name).exists());
            let has_data = is_table && DATA_FILES.iter().any(|name| path.join(name).exists());
            let lost = || manifest_error(path, TableError::MissingManifest(path.join(MANIFEST)));
            let manifest =
                manifest().map_err(|error| if has_data { lost().into() } else { error })?;
            fs::create_dir_all(path).map_err(failed)?;
            refuse_other_files(path, if is_table { &DATA_FILES } else { &[] })?;
            let text = if has_data {
                recover_manifest(path, manifest)?.ok_or_else(lost)?
            } else {
                manifest.to_text()
            };
            let lock = open_lock(path)?;
            locked(path, lock.try_lock())?;
            // Another run may have made the table in the meantime.
            if !Self::has_manifest(path) {
                write_manifest(path, &text).map_err(failed)?;
            }
        }
        Ok(Self::open(path)?)
    }

    /// Readers share the lock, and a writer has it alone.
    pub(super) fn lock(&self, is_writer: bool) -> Result<(), TableError> {
        // Windows fails this if nothing is locked yet.
        let _ = self.lock.unlock();
        locked(
            &self.path,
            if is_writer { self.lock.try_lock() } else { self.lock.try_lock_shared() },
        )?;
        if is_writer {
            for name in DATA_FILES {
                self.file(name).sync()?;
            }
            sync_folder(&self.location);
        }
        Ok(())
    }

    pub(super) fn file(&self, name: &str) -> DataFile {
        DataFile { path: self.path.join(name), location: self.location.join(name) }
    }
}

fn refuse_other_files(path: &Path, data_files: &[&str]) -> Result<(), TableError> {
    let failed = |error| TableError::Io(path.to_owned(), error);
    let mut others = Vec::new();
    for entry in fs::read_dir(path).map_err(failed)? {
        let name = entry.map_err(failed)?.file_name();
        let mut known = [MANIFEST, NEW_MANIFEST, LOCK].iter().chain(data_files).chain(&DROPPINGS);
        if !name.as_encoded_bytes().starts_with(b".")
            && !known.any(|known| name.eq_ignore_ascii_case(known))
        {
            others.push(name);
        }
    }
    others.into_iter().min().map_or(Ok(()), |name| Err(TableError::Foreign(path.join(name))))
}

/// Returns the text of the lost manifest, if that manifest was `candidate` in any format. The
/// journal's checksums depend on the manifest's text, so they show whether the text is right.
fn recover_manifest(folder: &Path, candidate: Manifest) -> Result<Option<String>, TableError> {
    for text in [candidate.to_text(), candidate.in_old_format().to_text()] {
        if journal_fits(folder, crc32fast::hash(text.as_bytes()))? == Some(true) {
            return Ok(Some(text));
        }
    }
    Ok(None)
}

/// Returns `error`, which is about a missing or damaged manifest, unless the journal is lost too.
/// Without a journal the manifest cannot be recovered, so the user needs different advice.
fn manifest_error(folder: &Path, error: TableError) -> TableError {
    let has_data = DATA_FILES.iter().any(|name| folder.join(name).exists());
    let has_no_record = matches!(journal_fits(folder, 0), Ok(None));
    if has_data && has_no_record { TableError::UnknownRules(folder.to_owned()) } else { error }
}

fn journal_fits(path: &Path, seed: u32) -> Result<Option<bool>, TableError> {
    let path = path.join(DATA_FILES[0]);
    let journal = DataFile { location: path.clone(), path };
    Ok(Journal::fits(&journal.read(0, journal.len() as usize)?, seed))
}

/// Windows and NFS lock a file only as far as it is open for reading and for writing. A table that
/// may not be written can still be read.
fn open_lock(folder: &Path) -> Result<File, TableError> {
    let path = folder.join(LOCK);
    let writable = File::options().read(true).write(true).create(true).truncate(false).open(&path);
    writable
        .or_else(|error| File::open(&path).or(Err(error)))
        .map_err(|error| TableError::Io(path, error))
}

fn locked(folder: &Path, attempt: Result<(), TryLockError>) -> Result<(), TableError> {
    attempt.map_err(|error| match error {
        TryLockError::WouldBlock => TableError::Busy(folder.to_owned()),
        TryLockError::Error(error) => TableError::Io(folder.join(LOCK), error),
    })
}

/// Makes sure that the names of new files last.
fn sync_folder(path: &Path) {
    // Not every system can open or sync a folder; those that cannot keep names without it.
    let _ = File::open(path).and_then(|folder| folder.sync_all());
}

fn read_manifest(folder: &Path) -> Result<(Manifest, u32), TableError> {
    let path = folder.join(MANIFEST);
    let mut bytes = fs::read(&path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound if folder.join(LOCK).exists() => {
            manifest_error(folder, TableError::Damaged(path.clone()))
        }
        io::ErrorKind::NotFound => {
            TableError::Io(folder.to_owned(), io::Error::other("it holds no table"))
        }
        _ => TableError::Io(path.clone(), error),
    })?;
    // Copying a folder through git or FTP may change its line ends.
    bytes.retain(|&byte| byte != b'\r');
    let json = serde_json::from_slice::<serde_json::Value>(&bytes).unwrap_or_default();
    match (json["format"].as_u64(), serde_json::from_slice::<Manifest>(&bytes)) {
        (Some(1..=NEWEST_FORMAT), Ok(manifest)) if manifest.is_sound() => {
            Ok((manifest, crc32fast::hash(&bytes)))
        }
        (Some(format), _) if format > NEWEST_FORMAT => {
            Err(TableError::Newer(folder.to_owned(), format))
        }
        _ => Err(manifest_error(folder, TableError::Damaged(path))),
    }
}

fn write_manifest(folder: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create(folder.join(NEW_MANIFEST))?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    fs::rename(folder.join(NEW_MANIFEST), folder.join(MANIFEST))?;
    sync_folder(folder);
    Ok(())
}
