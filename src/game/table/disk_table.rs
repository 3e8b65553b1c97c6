//! Opens a table on disk, decides whether a call may use it, and finishes it safely.

use std::path::Path;

use super::contents::{FileLengths, TableContents};
use super::file::DataFile;
use super::folder::{BOARDS, JOURNAL, TableFolder, VALUES};
use super::journal::Journal;
use super::manifest::Manifest;
use crate::game::error::{GameError, TableError};
use crate::game::prepared::PreparedGame;
use crate::game::rules::Rules;
use crate::game::settings::{Game, GameTask, Start};
use crate::game::store::LayerStore;
use crate::runtime::{Progress, Run, Stage};

/// An open folder that stores the layers of one whole game. The table may still be unfinished.
pub(in crate::game) struct DiskTable {
    pub(super) folder: TableFolder,
    pub(super) journal: Journal,
    pub(super) boards: DataFile,
    pub(super) values: DataFile,
    pub(super) contents: TableContents,
    /// The name of the file, if any, that holds fewer layers than the table's other files do.
    short_file: Option<&'static str>,
}

impl DiskTable {
    /// Opens the table in `path`, or creates an empty table there. Also returns the game that the
    /// table records. An unfinished table is locked for writing, and `start` must then be the start
    /// that the table was created with.
    pub(in crate::game) fn open(
        path: &Path,
        game: &Game,
        task: GameTask,
        start: &Start,
        run: &Run,
    ) -> Result<(PreparedGame, Self), GameError> {
        let folder = TableFolder::open_or_create(path, || Manifest::of(game, task, start))?;
        check_rules(&folder, game, task, start)?;
        let prepared = folder.manifest.prepare(game.backend)?;
        let table = Self::read(folder)?;
        let is_own_start = table.folder.manifest.start == *start;
        if table.is_finished(&prepared) && (is_own_start || task == GameTask::Odds) {
            return Ok((prepared, table));
        }
        if !is_own_start {
            return Err(table.refusal(&prepared).into());
        }
        table.folder.lock_for_writing()?;
        // To change from a read lock to a write lock, this process released its lock for a moment.
        // Another process may have written to the table in that time, so the table's state is read
        // again.
        let table = Self::read(table.folder)?;
        let next_sum = prepared.place(table.tallies().len()).number();
        if game.max_sum.is_none_or(|max_sum| next_sum <= max_sum) {
            table.report_resuming(&prepared, run);
        }
        Ok((prepared, table))
    }

    /// Returns the rules that the table in `path` records, without building or changing the table.
    /// Returns `None` if there is no table in `path`.
    pub(in crate::game) fn recorded_rules(
        path: &Path,
        game: &Game,
        start: &Start,
    ) -> Result<Option<Rules>, GameError> {
        if !TableFolder::has_manifest(path) {
            return Ok(None);
        }
        let folder = TableFolder::open(path)?;
        check_rules(&folder, game, GameTask::Odds, start)?;
        Ok(Some(folder.manifest.rules()))
    }

    /// Opens the table in `path` for reading, and also returns the game that the table records.
    /// Fails unless the table is finished and has values.
    pub(in crate::game) fn open_finished(
        path: &Path,
        game: &Game,
    ) -> Result<(PreparedGame, Self), GameError> {
        let table = Self::read(TableFolder::open(path)?)?;
        let prepared = table.folder.manifest.prepare(game.backend)?;
        if table.is_finished(&prepared) && prepared.rules.goal.is_some() {
            Ok((prepared, table))
        } else {
            Err(table.refusal(&prepared).into())
        }
    }

    /// Returns the error that explains why positions cannot be looked up in this table: a file is
    /// damaged, the table has only counts, or the table is unfinished.
    fn refusal(&self, prepared: &PreparedGame) -> TableError {
        if let Some(name @ (BOARDS | VALUES)) = self.short_file {
            return self.folder.file(name).damaged();
        }
        let start = serde_json::to_string(&self.folder.manifest.start).unwrap_or_default();
        let reason = if prepared.rules.goal.is_none() {
            format!("holds only a count of the states from the start {start}; use another folder")
        } else {
            format!(
                "is unfinished; to finish it, repeat the command that built it, which had the start {start}"
            )
        };
        TableError::Differs(self.folder.path.clone(), reason)
    }

    /// Replays the journal in `folder`, up to the first record whose data is missing from the files.
    ///
    /// The files `boards` and `values` may hold more data than the replayed records describe. That data
    /// is left in place. When the work continues, it either writes the same bytes again or finds them
    /// intact.
    fn read(folder: TableFolder) -> Result<Self, TableError> {
        let boards = folder.file(BOARDS);
        let values = folder.file(VALUES);
        let actual = FileLengths { boards: boards.len(), values: values.len() };
        let mut contents = TableContents::empty();
        let mut short_file = None;
        let data_files = [boards.clone(), values.clone()];
        let journal = Journal::read(folder.file(JOURNAL), data_files, folder.seed, |record| {
            let needed = contents.lengths_after(record);
            if needed.boards > actual.boards {
                short_file = Some(BOARDS);
            } else if needed.values > actual.values {
                short_file = Some(VALUES);
            } else {
                contents.apply(record);
            }
            short_file.is_none()
        })?;
        if short_file.is_none() && contents.lengths() != actual {
            short_file = Some(JOURNAL);
        }
        Ok(Self { folder, journal, boards, values, contents, short_file })
    }

    /// Tells the caller's progress function from which layer the work continues. Nothing is reported
    /// for a table that has just been created.
    fn report_resuming(&self, prepared: &PreparedGame, run: &Run) {
        if self.tallies().is_empty() && self.short_file.is_none() {
            return;
        }
        let layer = if prepared.is_over(self.tallies()) {
            self.first_valued().saturating_sub(1)
        } else {
            self.tallies().len()
        };
        run.report(|| Progress {
            place: Some(prepared.place(layer)),
            disk: self.boards.len() + self.values.len(),
            short_file: self.short_file.map(|name| self.folder.file(name).path),
            ..Progress::new(Stage::Resuming, 0)
        });
    }

    /// Returns whether the table has every layer of the game and, unless it is a count, every value.
    pub(in crate::game) fn is_finished(&self, prepared: &PreparedGame) -> bool {
        let needs_values = prepared.rules.goal.is_some() && self.first_valued() > 0;
        prepared.is_over(self.tallies()) && !needs_values
    }

    /// Calls `work` to add layers, unless the table is finished. Even if `work` fails, the layers
    /// that it completed are recorded in the journal. If the table is then finished, other processes
    /// may read it.
    pub(in crate::game) fn build(
        &mut self,
        prepared: &PreparedGame,
        work: impl FnOnce(&mut Self) -> Result<(), GameError>,
    ) -> Result<(), GameError> {
        if self.is_finished(prepared) {
            return Ok(());
        }
        let result = work(self);
        self.journal.flush()?;
        if self.is_finished(prepared) {
            // An earlier process that crashed may have left extra bytes at the end of a file.
            let lengths = self.contents.lengths();
            self.folder.file(JOURNAL).truncate(self.journal.len())?;
            self.boards.truncate(lengths.boards)?;
            self.values.truncate(lengths.values)?;
            self.folder.lock_for_reading()?;
        }
        result
    }
}

/// Fails if the settings of `game` make no sense, or contradict the rules of the table in `folder`.
fn check_rules(
    folder: &TableFolder,
    game: &Game,
    task: GameTask,
    start: &Start,
) -> Result<(), GameError> {
    game.check(task, start)?;
    match folder.manifest.difference(game, task, start) {
        Some(difference) => {
            let text = difference + "; drop that option, or use another folder";
            Err(TableError::Differs(folder.path.clone(), text).into())
        }
        None => Ok(()),
    }
}
