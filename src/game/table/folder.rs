//! A table's folder: what may be in it, who is using it, and what it is a table of.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::board::{Board, Tile};
use crate::game::rules::{Job, Rules};
use crate::game::{Goal, Start, TableError};
use crate::space::Symmetry;

const FORMAT: u64 = 1;
pub(super) const MANIFEST: &str = "slidegraph-table.json";
const NEW_MANIFEST: &str = "slidegraph-table.new";
const LOCK: &str = "slidegraph-table.lock";
pub(super) const DATA_FILES: [&str; 3] = ["journal", "boards", "values"];

/// What a table is of. It is written once.
#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u64,
    pub(super) rules: TableRules,
    pub(super) start: Start,
    /// The tile whose code is 1, and the sum of the first layer.
    pub(super) least_tile: Tile,
    pub(super) first_sum: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct TableRules {
    rows: usize,
    cols: usize,
    /// None for a count.
    goal: Option<Goal>,
    /// As text, which reads back to the same bits.
    fours: String,
    pub(super) locked: Board,
    below: Option<Tile>,
    symmetry: Symmetry,
}

impl Manifest {
    fn of(rules: &Rules) -> Self {
        let (game, locked) = (&rules.game, rules.locked.clone());
        let goal = (rules.job == Job::Odds).then_some(game.goal);
        Self {
            format: FORMAT,
            rules: TableRules {
                rows: locked.rows(),
                cols: locked.cols(),
                goal,
                fours: game.fours.to_string(),
                locked,
                below: game.below,
                symmetry: game.symmetry,
            },
            start: rules.start.clone(),
            least_tile: rules.least,
            first_sum: rules.place(0).number(),
        }
    }

    /// In words, the first rule in which this is not like `wanted`.
    fn difference(&self, wanted: &Self) -> Option<String> {
        let named =
            |TableRules { rows, cols, goal, fours, locked, below, symmetry }: &TableRules| {
                [
                    ("the shape", format!("{rows}x{cols}")),
                    (
                        "the goal",
                        goal.map_or("none (it is a count)".to_owned(), |goal| goal.to_string()),
                    ),
                    ("fours", fours.clone()),
                    ("the locked cells", format!("{locked:?}")),
                    ("below", below.map_or("none".to_owned(), |tile| tile.to_string())),
                    ("symmetry", symmetry.to_string()),
                ]
            };
        let ((name, held), (_, asked)) = named(&self.rules)
            .into_iter()
            .zip(named(&wanted.rules))
            .find(|(held, asked)| held != asked)?;
        Some(format!("has {name} {held}, not {asked}"))
    }
}

/// A folder that no other run is writing, for as long as this lives.
pub(super) struct Folder {
    pub(super) path: PathBuf,
    pub(super) manifest: Manifest,
    /// The checksum of the manifest's bytes. The journal's start from it, so it is checked too.
    pub(super) seed: u32,
    lock: File,
}

impl Folder {
    /// Makes the folder and its manifest if they are missing, and changes nothing if it fails.
    pub(super) fn open(path: &Path, rules: &Rules) -> Result<Self, TableError> {
        let failed = |error| TableError::Io(path.to_owned(), error);
        fs::create_dir_all(path).map_err(failed)?;
        let names = fs::read_dir(path).and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()
        });
        let mut names = names.map_err(failed)?;
        names.sort();
        let has_manifest = names.iter().any(|name| name == MANIFEST);
        // A later format may have other files, so its version is what should be reported.
        let held = has_manifest.then(|| read_manifest(path)).transpose()?;
        let own = [MANIFEST, NEW_MANIFEST, LOCK, ".DS_Store"]
            .iter()
            .chain(DATA_FILES.iter().filter(|_| has_manifest));
        if let Some(foreign) = names.iter().find(|&name| !own.clone().any(|own| name == own)) {
            return Err(TableError::Foreign(path.join(foreign)));
        }
        let wanted = Manifest::of(rules);
        let agree = |held: &Manifest| {
            held.difference(&wanted)
                .map_or(Ok(()), |what| Err(TableError::Differs(path.to_owned(), what)))
        };
        held.iter().try_for_each(|(held, _)| agree(held))?;

        let lock = File::open(path.join(LOCK))
            .or_else(|_| File::options().append(true).create(true).open(path.join(LOCK)));
        let lock = lock.map_err(failed)?;
        locked(path, if has_manifest { lock.try_lock_shared() } else { lock.try_lock() })?;
        if !path.join(MANIFEST).exists() {
            write_manifest(path, &wanted).map_err(failed)?;
        }
        // Another run may have made the table since the folder was listed.
        let (manifest, seed) = held.map_or_else(|| read_manifest(path), Ok)?;
        agree(&manifest)?;
        Ok(Self { path: path.to_owned(), manifest, seed, lock })
    }

    /// Keeps other runs from even reading.
    pub(super) fn lock_for_writing(&self) -> Result<(), TableError> {
        locked(
            &self.path,
            self.lock.unlock().map_err(TryLockError::Error).and_then(|()| self.lock.try_lock()),
        )
    }

    pub(super) fn file(&self, name: &str) -> DataFile {
        DataFile(self.path.join(name))
    }

    /// Makes sure that the names of new files last.
    pub(super) fn sync(&self) {
        sync_folder(&self.path);
    }
}

fn sync_folder(path: &Path) {
    // Not every system can open or sync a folder; those that cannot keep names without it.
    let _ = File::open(path).and_then(|folder| folder.sync_all());
}

fn locked(folder: &Path, attempt: Result<(), TryLockError>) -> Result<(), TableError> {
    attempt.map_err(|error| match error {
        TryLockError::WouldBlock => TableError::Busy(folder.to_owned()),
        TryLockError::Error(error) => TableError::Io(folder.join(LOCK), error),
    })
}

fn read_manifest(folder: &Path) -> Result<(Manifest, u32), TableError> {
    let path = folder.join(MANIFEST);
    let bytes = fs::read(&path).map_err(|error| TableError::Io(path.clone(), error))?;
    let format = serde_json::from_slice::<serde_json::Value>(&bytes)
        .ok()
        .and_then(|json| json["format"].as_u64());
    match (format, serde_json::from_slice(&bytes)) {
        (Some(FORMAT), Ok(manifest)) => Ok((manifest, crc32fast::hash(&bytes))),
        (Some(format), _) if format > FORMAT => Err(TableError::Newer(folder.to_owned(), format)),
        _ => Err(TableError::Damaged(path)),
    }
}

fn write_manifest(folder: &Path, manifest: &Manifest) -> io::Result<()> {
    let mut file = File::create(folder.join(NEW_MANIFEST))?;
    file.write_all((serde_json::to_string(manifest)? + "\n").as_bytes())?;
    file.sync_all()?;
    fs::rename(folder.join(NEW_MANIFEST), folder.join(MANIFEST))?;
    sync_folder(folder);
    Ok(())
}

/// A file that only ever grows at its end. Errors name it.
#[derive(Clone)]
pub(super) struct DataFile(PathBuf);

impl DataFile {
    pub(super) fn damaged(&self) -> TableError {
        TableError::Damaged(self.0.clone())
    }

    fn failed(&self, error: io::Error) -> TableError {
        TableError::Io(self.0.clone(), error)
    }

    /// A missing file is empty.
    pub(super) fn len(&self) -> u64 {
        fs::metadata(&self.0).map_or(0, |file| file.len())
    }

    pub(super) fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>, TableError> {
        if len == 0 {
            return Ok(Vec::new());
        }
        if offset.saturating_add(len as u64) > self.len() {
            return Err(self.damaged());
        }
        let mut bytes = vec![0; len];
        let read = File::open(&self.0).and_then(|mut file| {
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes))
        });
        read.map(|()| bytes).map_err(|error| self.failed(error))
    }

    fn change(&self, change: impl FnOnce(File) -> io::Result<()>) -> Result<(), TableError> {
        File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&self.0)
            .and_then(change)
            .map_err(|error| self.failed(error))
    }

    pub(super) fn write(&self, offset: u64, bytes: &[u8]) -> Result<(), TableError> {
        self.change(|mut file| {
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes))
        })
    }

    /// Drops what an unfinished run left after the first `len` bytes.
    pub(super) fn cut_to(&self, len: u64) -> Result<(), TableError> {
        self.change(|file| file.set_len(len))
    }

    pub(super) fn sync(&self) -> Result<(), TableError> {
        self.change(|file| file.sync_data())
    }
}
