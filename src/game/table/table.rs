//! A table's layers: writing them, and reading them back.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::blocks::{self, BLOCK, ENTRY_BYTES, Entry, Restorer, checksum, values_len};
use super::file::DataFile;
use super::folder::{DATA_FILES, Folder};
use super::journal::{Journal, Record};
use super::manifest::Manifest;
use crate::game::error::{GameError, TableError};
use crate::game::rules::Rules;
use crate::game::settings::{Game, Start};
use crate::game::store::{Leased, Store, Tally};
use crate::game::terms::{Job, Terms};
use crate::kernel::Packed;
use crate::runtime::{Progress, Run, Stage, Work};

/// So many values are read or written at once: a quarter of a megabyte.
const STRETCH: usize = 32 * BLOCK;

pub(in crate::game) struct Table {
    folder: Folder,
    journal: Journal,
    pub(super) boards: DataFile,
    values: DataFile,
    contents: Contents,
    /// The file that ends before the others do.
    short_file: Option<DataFile>,
}

/// What the journal says is whole.
struct Contents {
    tallies: Vec<Tally>,
    /// By layer: where it is in the file of boards, and the checksum of its index.
    extents: Vec<(Range<u64>, u32)>,
    /// Where the values of the last layer begin, then those of the one before, and so on, and then
    /// where they end.
    value_offsets: Vec<u64>,
}

impl Contents {
    fn first_valued(&self) -> usize {
        self.tallies.len() + 1 - self.value_offsets.len()
    }

    /// Where the boards end, and the values.
    fn ends(&self) -> [u64; 2] {
        let boards = self.extents.last().map_or(0, |(extent, _)| extent.end);
        [boards, self.value_offsets[self.value_offsets.len() - 1]]
    }

    /// Where they would with one more record.
    fn ends_after(&self, record: Record) -> [u64; 2] {
        let [boards, values] = self.ends();
        match record {
            Record::Layer { end, .. } => [end, values],
            Record::Values => {
                let count =
                    self.tallies[..self.first_valued()].last().map_or(0, |last| last.afterstates);
                [boards, values + values_len(count as usize) as u64]
            }
        }
    }

    fn apply(&mut self, record: Record) {
        match record {
            Record::Layer { tally, end, index_checksum } => {
                self.extents.push((self.ends()[0]..end, index_checksum));
                self.tallies.push(tally);
            }
            Record::Values if self.first_valued() > 0 => {
                self.value_offsets.push(self.ends_after(record)[1])
            }
            Record::Values => {}
        }
    }
}

impl Table {
    /// The table in `path`, which is made if there is none, and its rules. One that is not finished
    /// is opened for writing, which only its own start may do.
    pub(in crate::game) fn open(
        path: &Path,
        game: &Game,
        job: Job,
        start: &Start,
        run: &Run,
    ) -> Result<(Rules, Self), GameError> {
        let folder = Folder::open_or_make(path, || Manifest::of(game, job, start))?;
        check_rules(&folder, game, job, start)?;
        let rules = folder.manifest.rules(game.backend)?;
        let table = Self::read(folder)?;
        let is_own_start = table.folder.manifest.start == *start;
        if table.is_finished(&rules) && (is_own_start || job == Job::Odds) {
            return Ok((rules, table));
        }
        if !is_own_start {
            return Err(table.refusal(&rules).into());
        }
        table.folder.lock(true)?;
        // Another run may have written while the lock changed hands.
        let table = Self::read(table.folder)?;
        let next_sum = rules.place(table.tallies().len()).number();
        if game.max_sum.is_none_or(|last| next_sum <= last) {
            table.report_resuming(&rules, run);
        }
        Ok((rules, table))
    }

    /// Returns the rules that the table in `path` records, without building or changing the table.
    /// Returns `None` if there is no table in `path`.
    pub(in crate::game) fn recorded_rules(
        path: &Path,
        game: &Game,
        start: &Start,
    ) -> Result<Option<Terms>, GameError> {
        if !Folder::has_manifest(path) {
            return Ok(None);
        }
        let folder = Folder::open(path)?;
        check_rules(&folder, game, Job::Odds, start)?;
        Ok(Some(folder.manifest.terms()))
    }

    /// The finished table of odds in `path`, and its rules.
    pub(in crate::game) fn open_finished(
        path: &Path,
        game: &Game,
    ) -> Result<(Rules, Self), GameError> {
        let table = Self::read(Folder::open(path)?)?;
        let rules = table.folder.manifest.rules(game.backend)?;
        if table.is_finished(&rules) && rules.terms.goal.is_some() {
            Ok((rules, table))
        } else {
            Err(table.refusal(&rules).into())
        }
    }

    /// Why this table cannot answer for a start that is not its own.
    fn refusal(&self, rules: &Rules) -> TableError {
        let start = serde_json::to_string(&self.folder.manifest.start).unwrap_or_default();
        let what = match &self.short_file {
            Some(file) if file.path != self.journal_file().path => return file.damaged(),
            _ if rules.terms.goal.is_none() => {
                format!("is a count from the start {start}; use another folder")
            }
            _ => {
                format!("is unfinished by its journal; finish it first, from its own start {start}")
            }
        };
        TableError::Differs(self.folder.path.clone(), what)
    }

    fn journal_file(&self) -> DataFile {
        self.folder.file(DATA_FILES[0])
    }

    /// Takes the records whose bytes are there. No byte is dropped for lack of a record: the work
    /// goes on from the last one, and writes the same bytes again or finds them in place.
    fn read(folder: Folder) -> Result<Self, TableError> {
        let files = DATA_FILES.map(|name| folder.file(name));
        let [journal_file, boards, values] = files.clone();
        let lens = [boards.len(), values.len()];
        let mut contents =
            Contents { tallies: Vec::new(), extents: Vec::new(), value_offsets: vec![0] };
        let mut short_file = None;
        let journal = Journal::read(files, folder.seed, |record| {
            let ends = contents.ends_after(record);
            short_file = (0..2)
                .find(|&file| ends[file] > lens[file])
                .map(|file| [&boards, &values][file].clone());
            short_file.is_none().then(|| contents.apply(record)).is_some()
        })?;
        let short_file = short_file.or((contents.ends() != lens).then_some(journal_file));
        Ok(Self { folder, journal, boards, values, contents, short_file })
    }

    fn report_resuming(&self, rules: &Rules, run: &Run) {
        let layers = self.tallies().len();
        let layer = if rules.is_over(self.tallies()) {
            self.first_valued().saturating_sub(1)
        } else {
            layers
        };
        if layers > 0 || self.short_file.is_some() {
            run.report(|| Progress {
                place: Some(rules.place(layer)),
                disk: self.boards.len() + self.values.len(),
                short_file: self.short_file.as_ref().map(|file| file.path.clone()),
                ..Progress::new(Stage::Resuming, 0)
            });
        }
    }

    fn record(&mut self, record: Record) -> Result<(), GameError> {
        let before = self.disk_used();
        self.contents.apply(record);
        Ok(self.journal.push(record, self.disk_used() - before)?)
    }

    pub(super) fn count(&self, layer: usize) -> usize {
        self.tallies()[layer].afterstates as usize
    }

    pub(super) fn values_offset(&self, layer: usize) -> u64 {
        self.contents.value_offsets[self.tallies().len() - 1 - layer]
    }

    pub(in crate::game) fn is_finished(&self, rules: &Rules) -> bool {
        rules.is_over(self.tallies()) && (rules.terms.goal.is_none() || self.first_valued() == 0)
    }

    /// Does `work` on a table that is not finished, and however that ends, makes the whole layers
    /// count. Once it is finished, others may read it.
    pub(in crate::game) fn build(
        &mut self,
        rules: &Rules,
        work: impl FnOnce(&mut Self) -> Result<(), GameError>,
    ) -> Result<(), GameError> {
        if self.is_finished(rules) {
            return Ok(());
        }
        let outcome = work(self);
        self.journal.flush()?;
        if self.is_finished(rules) {
            let [boards, values] = self.contents.ends();
            for (name, end) in DATA_FILES.into_iter().zip([self.journal.len(), boards, values]) {
                self.folder.file(name).cut_to(end)?;
            }
            self.folder.lock(false)?;
        }
        outcome
    }

    /// A layer's index, and where its blocks begin.
    pub(super) fn index(&self, layer: usize) -> Result<(Vec<Entry>, u64), TableError> {
        let (extent, index_checksum) = &self.contents.extents[layer];
        let bytes =
            self.boards.read(extent.start, self.count(layer).div_ceil(BLOCK) * ENTRY_BYTES)?;
        if checksum(0, &bytes) != *index_checksum {
            return Err(self.boards.damaged());
        }
        let index = bytes.as_chunks().0.iter().map(Entry::from_bytes).collect();
        Ok((index, extent.start + bytes.len() as u64))
    }

    /// Returns whether the `values` file of another table would fail this table's checksums.
    pub(in crate::game) fn detects_foreign_values(&self) -> bool {
        self.folder.manifest.seeds_value_checksums()
    }

    /// Returns the error that names this table's `values` file as damaged.
    pub(in crate::game) fn damaged_values(&self) -> TableError {
        self.values.damaged()
    }

    /// Returns the number from which the checksum of the block of values at `offset` starts. The
    /// offset exposes a block in the wrong place, and the manifest exposes a block of another table.
    fn values_seed(&self, offset: u64) -> u64 {
        if self.detects_foreign_values() { offset + u64::from(self.folder.seed) } else { offset }
    }

    pub(super) fn restorer(&self, layer: usize) -> Restorer {
        Restorer::new(self.folder.manifest.free_sum(layer))
    }

    /// Reads whole blocks of values.
    pub(super) fn read_values(&self, offset: u64, values: &mut [f64]) -> Result<(), TableError> {
        for (offset, values) in
            (offset..).step_by(values_len(STRETCH)).zip(values.chunks_mut(STRETCH))
        {
            let bytes = self.values.read(offset, values_len(values.len()))?;
            if !blocks::decode_values(&bytes, self.values_seed(offset), values) {
                return Err(self.values.damaged());
            }
        }
        Ok(())
    }

    pub(in crate::game) fn read_boards(
        &self,
        run: &Run,
        layer: usize,
    ) -> Result<Leased<Packed>, GameError> {
        let mut boards = Leased::zeroed(run, self.count(layer))?;
        let (index, start) = self.index(layer)?;
        let len = index.last().map_or(0, |last| last.end as usize);
        let _lease = run.lease_of(len)?;
        let bytes = self.boards.read(start, len)?;
        let restorer = self.restorer(layer);
        let decode = |(block, boards): (usize, &mut [Packed])| {
            let bytes = &bytes[extent_of(&index, block)];
            for (board, key) in boards.iter_mut().zip(blocks::decode(index[block].first, bytes)) {
                *board = restorer.board(key);
            }
            checksum(0, bytes) == index[block].checksum
        };
        let work = Work::of(boards.len(), 8);
        if run.limits.map(work, boards.items.chunks_mut(BLOCK).enumerate(), decode).contains(&false)
        {
            return Err(self.boards.damaged().into());
        }
        Ok(boards)
    }

    pub(in crate::game) fn read_layer_values(
        &self,
        run: &Run,
        layer: usize,
    ) -> Result<Leased<f64>, GameError> {
        let mut values = Leased::zeroed(run, self.count(layer))?;
        self.read_values(self.values_offset(layer), &mut values.items)?;
        Ok(values)
    }
}

/// Fails if the settings of `game` make no sense, or contradict the rules of the table in `folder`.
fn check_rules(folder: &Folder, game: &Game, job: Job, start: &Start) -> Result<(), GameError> {
    game.check(job, start)?;
    match folder.manifest.difference(game, job, start) {
        Some(what) => {
            let text = what + "; drop that option, or use another folder";
            Err(TableError::Differs(folder.path.clone(), text).into())
        }
        None => Ok(()),
    }
}

/// Where a block is, from the end of its index.
pub(super) fn extent_of(index: &[Entry], block: usize) -> Range<usize> {
    block.checked_sub(1).map_or(0, |before| index[before].end as usize)..index[block].end as usize
}

/// Sorts on all threads, by first splitting at medians.
fn sort(run: &Run, boards: &mut [Packed]) -> Result<(), GameError> {
    /// Fewer are sorted before another thread has woken.
    const WORTH_SPLITTING: usize = 1 << 13;
    let work = Work::of(boards.len(), 15);
    let mut parts = vec![boards];
    while parts.len() < run.limits.thread_count() && parts[0].len() >= WORTH_SPLITTING {
        parts = parts
            .into_iter()
            .flat_map(|part| {
                part.select_nth_unstable(part.len() / 2);
                <[_; 2]>::from(part.split_at_mut(part.len() / 2))
            })
            .collect();
    }
    Ok(run.for_each(work, parts.into_iter(), <[_]>::sort_unstable)?)
}

impl Store for Table {
    fn tallies(&self) -> &[Tally] {
        &self.contents.tallies
    }

    fn push(
        &mut self,
        run: &Run,
        tally: Tally,
        mut afterstates: Leased<Packed>,
    ) -> Result<Arc<Leased<Packed>>, GameError> {
        sort(run, &mut afterstates.items)?;
        // The encoded blocks are held twice, at about two bytes a board.
        let _lease = run.lease_of(4 * afterstates.len())?;
        let encoded = run.limits.map(
            Work::of(afterstates.len(), 3),
            afterstates.chunks(BLOCK),
            blocks::encode,
        );
        let mut bytes = Vec::new();
        let mut end = 0;
        for (block, encoded) in afterstates.chunks(BLOCK).zip(&encoded) {
            end += encoded.len() as u64;
            bytes.extend(
                Entry { first: blocks::key(block[0]), end, checksum: checksum(0, encoded) }
                    .to_bytes(),
            );
        }
        let index_checksum = checksum(0, &bytes);
        let start = self.contents.ends()[0];
        encoded.into_iter().for_each(|encoded| bytes.extend(encoded));
        self.boards.write(start, &bytes)?;
        self.record(Record::Layer { tally, end: start + bytes.len() as u64, index_checksum })?;
        Ok(Arc::new(afterstates))
    }

    fn afterstates(&mut self, run: &Run, layer: usize) -> Result<Arc<Leased<Packed>>, GameError> {
        self.read_boards(run, layer).map(Arc::new)
    }

    fn values(&mut self, run: &Run, layer: usize) -> Result<Option<Leased<f64>>, GameError> {
        if layer >= self.first_valued() {
            return self.read_layer_values(run, layer).map(Some);
        }
        // Values that the journal has lost are still whole if their checksums hold.
        let is_in_file = self.contents.ends_after(Record::Values)[1] <= self.values.len();
        let found = is_in_file.then(|| self.read_layer_values(run, layer).ok()).flatten();
        if found.is_some() {
            self.record(Record::Values)?;
        }
        Ok(found)
    }

    fn first_valued(&self) -> usize {
        self.contents.first_valued()
    }

    fn push_values(&mut self, values: &[f64]) -> Result<(), GameError> {
        let offsets = (self.contents.ends()[1]..).step_by(values_len(STRETCH));
        for (offset, values) in offsets.zip(values.chunks(STRETCH)) {
            self.values.write(offset, &blocks::encode_values(values, self.values_seed(offset)))?;
        }
        self.record(Record::Values)
    }

    fn disk_used(&self) -> u64 {
        self.contents.ends().iter().sum()
    }
}
