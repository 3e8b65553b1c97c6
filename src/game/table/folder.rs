//! Creates and locks a table's folder, and checks that the folder holds nothing but a table.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file::DataFile;
use super::journal::Journal;
use super::manifest::{Manifest, NEWEST_FORMAT};
use crate::game::error::{GameError, TableError};

const MANIFEST: &str = "slidegraph-table.json";
/// A new manifest is written under this name and then renamed, so a crash never leaves half of one.
const NEW_MANIFEST: &str = "slidegraph-table.new";
const LOCK: &str = "slidegraph-table.lock";
pub(super) const JOURNAL: &str = "journal";
pub(super) const BOARDS: &str = "boards";
pub(super) const VALUES: &str = "values";
const DATA_FILES: [&str; 3] = [JOURNAL, BOARDS, VALUES];
/// Operating systems create these entries in any folder, so a table ignores them. A table also
/// ignores every name that begins with a dot.
const SYSTEM_FILES: [&str; 6] = [
    "lost+found",
    "Thumbs.db",
    "desktop.ini",
    "$RECYCLE.BIN",
    "System Volume Information",
    "@eaDir",
];

/// The folder of a table. This value holds a file lock, so no other process can write to the table
/// until the value is dropped.
pub(super) struct TableFolder {
    /// The path as the user gave it, for messages.
    pub(super) path: PathBuf,
    /// The absolute path, which stays right if the process changes its working directory.
    location: PathBuf,
    pub(super) manifest: Manifest,
    /// The checksum of the manifest file. The checksums of the journal's records start from this
    /// number, so an altered manifest no longer matches the journal.
    pub(super) seed: u32,
    lock: File,
}

impl TableFolder {
    /// Returns whether a table has been started in the folder at `path`.
    pub(super) fn has_manifest(path: &Path) -> bool {
        path.join(MANIFEST).exists()
    }

    /// Opens an existing table, and locks it for reading. The table's data is not changed.
    pub(super) fn open(path: &Path) -> Result<Self, TableError> {
        // The manifest is read before the other files are checked. A newer format may have files that
        // this release does not know, and the error should then name the newer format.
        let (manifest, seed) = read_manifest(path)?;
        refuse_other_files(path, &DATA_FILES)?;
        let location =
            path.canonicalize().map_err(|error| TableError::Io(path.to_owned(), error))?;
        let folder =
            Self { path: path.to_owned(), location, manifest, seed, lock: open_lock(path)? };
        folder.lock_for_reading()?;
        if journal_matches(path, seed)? == Some(false) {
            return Err(TableError::Mismatched(path.join(MANIFEST)));
        }
        Ok(folder)
    }

    /// Opens the table at `path`. If the table has no manifest yet, the function first creates the
    /// folder, and writes the manifest that `manifest` returns.
    pub(super) fn open_or_create(
        path: &Path,
        manifest: impl FnOnce() -> Result<Manifest, GameError>,
    ) -> Result<Self, GameError> {
        if !Self::has_manifest(path) {
            create_manifest(path, manifest())?;
        }
        Ok(Self::open(path)?)
    }

    /// Takes a shared lock, which lets other processes read the table but not write to it.
    pub(super) fn lock_for_reading(&self) -> Result<(), TableError> {
        self.unlock();
        lock_result(&self.path, self.lock.try_lock_shared())
    }

    /// Takes an exclusive lock, which keeps all other processes out. Also creates any missing files.
    pub(super) fn lock_for_writing(&self) -> Result<(), TableError> {
        self.unlock();
        lock_result(&self.path, self.lock.try_lock())?;
        for name in DATA_FILES {
            self.file(name).sync()?;
        }
        sync_folder(&self.location);
        Ok(())
    }

    fn unlock(&self) {
        // The error is ignored, because Windows reports an error if the file is not locked.
        let _ = self.lock.unlock();
    }

    pub(super) fn file(&self, name: &str) -> DataFile {
        DataFile { path: self.path.join(name), location: self.location.join(name) }
    }
}

/// Writes `manifest` into the folder at `path`, and creates the folder if necessary. If the folder
/// already holds a table whose manifest file is missing, the function fails unless `manifest` describes
/// that table.
fn create_manifest(path: &Path, manifest: Result<Manifest, GameError>) -> Result<(), GameError> {
    let failed = |error| TableError::Io(path.to_owned(), error);
    let lost = || manifest_error(path, TableError::MissingManifest(path.join(MANIFEST)));
    let exists = |name: &&str| path.join(name).exists();
    // A user's own file might happen to be called `values`. Such a file is taken for part of a table
    // only if the lock file is there too, or if all three data files are there.
    let is_table = exists(&LOCK) || DATA_FILES.iter().all(exists);
    let has_data = is_table && DATA_FILES.iter().any(exists);
    let manifest = match manifest {
        Err(_) if has_data => return Err(lost().into()),
        manifest => manifest?,
    };
    fs::create_dir_all(path).map_err(failed)?;
    refuse_other_files(path, if is_table { &DATA_FILES } else { &[] })?;
    let text = if has_data {
        recover_manifest(path, manifest)?.ok_or_else(lost)?
    } else {
        manifest.to_text()
    };
    let lock = open_lock(path)?;
    lock_result(path, lock.try_lock())?;
    // Another process may have created the table before this process got the lock.
    if !TableFolder::has_manifest(path) {
        write_manifest(path, &text).map_err(failed)?;
    }
    Ok(())
}

/// Fails if the folder at `path` holds a file that is not part of a table. Of the files `journal`,
/// `boards` and `values`, only those in `data_files` are accepted.
fn refuse_other_files(path: &Path, data_files: &[&str]) -> Result<(), TableError> {
    let failed = |error| TableError::Io(path.to_owned(), error);
    let mut others = Vec::new();
    for entry in fs::read_dir(path).map_err(failed)? {
        let name = entry.map_err(failed)?.file_name();
        let mut known =
            [MANIFEST, NEW_MANIFEST, LOCK].iter().chain(data_files).chain(&SYSTEM_FILES);
        if !name.as_encoded_bytes().starts_with(b".")
            && !known.any(|known| name.eq_ignore_ascii_case(known))
        {
            others.push(name);
        }
    }
    match others.into_iter().min() {
        Some(name) => Err(TableError::Foreign(path.join(name))),
        None => Ok(()),
    }
}

/// Rebuilds the text of a manifest file that has been lost. The function formats `candidate` in the
/// newest table format and in the old one, and returns the text that matches the journal's checksums.
/// Returns `None` if neither text matches.
fn recover_manifest(folder: &Path, candidate: Manifest) -> Result<Option<String>, TableError> {
    for text in [candidate.to_text(), candidate.in_old_format().to_text()] {
        if journal_matches(folder, crc32fast::hash(text.as_bytes()))? == Some(true) {
            return Ok(Some(text));
        }
    }
    Ok(None)
}

/// Chooses the error to report for a missing or damaged manifest. That is normally `error`. If the
/// table's journal is lost too, the result is `TableError::UnknownRules`: without a journal the
/// manifest cannot be recovered, so the user needs different advice.
fn manifest_error(folder: &Path, error: TableError) -> TableError {
    let has_data = DATA_FILES.iter().any(|name| folder.join(name).exists());
    let has_no_record = matches!(journal_matches(folder, 0), Ok(None));
    if has_data && has_no_record { TableError::UnknownRules(folder.to_owned()) } else { error }
}

/// Returns whether the journal in the folder at `path` was written for the manifest whose checksum is
/// `seed`. Returns `None` if the journal is missing or has no record.
fn journal_matches(path: &Path, seed: u32) -> Result<Option<bool>, TableError> {
    let path = path.join(JOURNAL);
    let journal = DataFile { location: path.clone(), path };
    Ok(Journal::matches_manifest(&journal.read_all()?, seed))
}

/// Opens the lock file for reading and writing, because Windows and NFS need that to grant both kinds
/// of lock. If the folder is read-only, the file is opened only for reading, so that the table can
/// still be looked up.
fn open_lock(folder: &Path) -> Result<File, TableError> {
    let path = folder.join(LOCK);
    let writable = File::options().read(true).write(true).create(true).truncate(false).open(&path);
    writable
        .or_else(|error| File::open(&path).or(Err(error)))
        .map_err(|error| TableError::Io(path, error))
}

/// Converts the result of an attempt to lock the table in `folder` into a table's error.
fn lock_result(folder: &Path, attempt: Result<(), TryLockError>) -> Result<(), TableError> {
    attempt.map_err(|error| match error {
        TryLockError::WouldBlock => TableError::Busy(folder.to_owned()),
        TryLockError::Error(error) => TableError::Io(folder.join(LOCK), error),
    })
}

/// Syncs the folder itself, so that newly created files still exist after a power cut.
fn sync_folder(path: &Path) {
    // Errors are ignored, because some systems cannot open or sync a folder. Those systems store new
    // file names without a sync.
    let _ = File::open(path).and_then(|folder| folder.sync_all());
}

/// Returns the manifest of the table in `folder`, and the checksum of the manifest's file.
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
    // Git and FTP may turn the file's line ending into CRLF, which must not change the checksum.
    bytes.retain(|&byte| byte != b'\r');
    let json = serde_json::from_slice::<serde_json::Value>(&bytes).unwrap_or_default();
    match (json["format"].as_u64(), serde_json::from_slice::<Manifest>(&bytes)) {
        (Some(1..=NEWEST_FORMAT), Ok(manifest)) if manifest.is_valid() => {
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
