//! Layers on disk. `docs/tables.md` describes the format.

mod blocks;
mod folder;
mod journal;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::layers::{Held, Store, Tally};
use super::rules::{Job, Rules};
use super::{GameError, TableError};
use crate::board::Tile;
use crate::kernel::Packed;
use crate::runtime::Run;
use blocks::{BLOCK, ENTRY_BYTES, Entry, Restorer, checksum, values_len};
use folder::{DATA_FILES, DataFile, Folder};
use journal::{Journal, Record};

/// So many blocks are encoded or decoded as one job.
const BLOCKS_PER_JOB: usize = 2;
/// So many values are read or written at once.
const STRETCH: usize = 32 * BLOCK;

pub(super) struct Table {
    folder: Folder,
    journal: Journal,
    boards: DataFile,
    values: DataFile,
    tallies: Vec<Tally>,
    /// By layer: where it is in the file of boards, and the checksum of its index.
    extents: Vec<(Range<u64>, u32)>,
    /// Where the values of the last layer begin, then those of the one before, and so on, and then
    /// where they end.
    value_offsets: Vec<u64>,
    /// Whether the boards asked about are packed as the table's are.
    is_packed_alike: bool,
}

impl Table {
    /// A table that is not finished is opened for writing, which only its own start may do.
    pub(super) fn open(path: &Path, rules: &Rules) -> Result<Self, TableError> {
        let table = Self::read(Folder::open(path, rules)?, rules)?;
        let is_own_start = table.folder.manifest.start == rules.start;
        if table.is_finished(rules) && (is_own_start || rules.job == Job::Odds) {
            return Ok(table);
        }
        if !is_own_start {
            let start = serde_json::to_string(&table.folder.manifest.start).unwrap_or_default();
            let state = if rules.job == Job::Odds {
                "is unfinished by its journal, and goes on only"
            } else {
                "counts"
            };
            return Err(TableError::Differs(
                path.to_owned(),
                format!("{state} from another start, {start}"),
            ));
        }
        table.folder.lock_for_writing()?;
        // Another run may have written while the lock changed hands.
        let table = Self::read(table.folder, rules)?;
        let ends = [table.journal.len(), table.boards_end(), table.values_end()];
        DATA_FILES
            .into_iter()
            .zip(ends)
            .try_for_each(|(name, end)| table.folder.file(name).cut_to(end))?;
        table.folder.sync();
        Ok(table)
    }

    fn read(folder: Folder, rules: &Rules) -> Result<Self, TableError> {
        let ((journal, records), [_, boards, values]) =
            (Journal::read(&folder)?, DATA_FILES.map(|name| folder.file(name)));
        let is_packed_alike = folder.manifest.least_tile == rules.least;
        let mut table = Self {
            folder,
            journal,
            boards,
            values,
            tallies: Vec::new(),
            extents: Vec::new(),
            value_offsets: vec![0],
            is_packed_alike,
        };
        records.into_iter().for_each(|record| table.apply(record));
        let files = [(&table.boards, table.boards_end()), (&table.values, table.values_end())];
        if let Some((cut, _)) = files.into_iter().find(|(file, end)| file.len() < *end) {
            return Err(cut.damaged());
        }
        Ok(table)
    }

    fn apply(&mut self, record: Record) {
        match (record, self.first_valued().checked_sub(1)) {
            (Record::Layer { tally, end, index_checksum }, _) => {
                self.extents.push((self.boards_end()..end, index_checksum));
                self.tallies.push(tally);
            }
            (Record::Values, Some(layer)) => {
                self.value_offsets.push(self.values_end() + values_len(self.count(layer)) as u64);
            }
            (Record::Values, None) => {}
        }
    }

    fn record(&mut self, record: Record) -> Result<(), GameError> {
        self.apply(record);
        Ok(self.journal.push(record)?)
    }

    fn boards_end(&self) -> u64 {
        self.extents.last().map_or(0, |(extent, _)| extent.end)
    }

    fn values_end(&self) -> u64 {
        self.value_offsets[self.value_offsets.len() - 1]
    }

    fn count(&self, layer: usize) -> usize {
        self.tallies[layer].afterstates as usize
    }

    fn values_offset(&self, layer: usize) -> u64 {
        self.value_offsets[self.tallies.len() - 1 - layer]
    }

    pub(super) fn is_finished(&self, rules: &Rules) -> bool {
        rules.is_over(&self.tallies) && (rules.job == Job::Count || self.first_valued() == 0)
    }

    /// Does `work` on the table, and however that ends, makes the whole layers count.
    pub(super) fn build(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), GameError>,
    ) -> Result<(), GameError> {
        let outcome = work(self);
        self.journal.flush().map_err(GameError::from).and(outcome)
    }

    /// A layer's index, and where its blocks begin.
    fn index(&self, layer: usize) -> Result<(Vec<Entry>, u64), TableError> {
        let (extent, index_checksum) = &self.extents[layer];
        let bytes =
            self.boards.read(extent.start, self.count(layer).div_ceil(BLOCK) * ENTRY_BYTES)?;
        if checksum(0, &bytes) != *index_checksum {
            return Err(self.boards.damaged());
        }
        Ok((
            bytes.as_chunks().0.iter().map(Entry::from_bytes).collect(),
            extent.start + bytes.len() as u64,
        ))
    }

    /// The value of an afterstate whose tiles add up to `sum`, if the table holds it. This reads one
    /// index, one block of boards and one of values.
    pub(super) fn look_up(&self, sum: u64, board: Packed) -> Result<Option<f64>, TableError> {
        let rise = sum
            .checked_sub(self.folder.manifest.first_sum)
            .filter(|rise| rise % 2 == 0 && self.is_packed_alike);
        let Some(layer) = rise
            .and_then(|rise| usize::try_from(rise / 2).ok())
            .filter(|&layer| layer < self.tallies.len())
        else {
            return Ok(None);
        };
        let ((index, blocks_start), key) = (self.index(layer)?, blocks::key(board));
        let Some(block) = index.partition_point(|entry| entry.first <= key).checked_sub(1) else {
            return Ok(None);
        };
        let (entry, extent) = (index[block], extent_of(&index, block));
        let bytes = self.boards.read(blocks_start + extent.start as u64, extent.len())?;
        if checksum(0, &bytes) != entry.checksum {
            return Err(self.boards.damaged());
        }
        let Some(place) = blocks::decode(entry.first, &bytes).position(|other| other == key) else {
            return Ok(None);
        };
        let mut values = vec![0.0; BLOCK.min(self.count(layer) - block * BLOCK)];
        self.read_values(
            self.values_offset(layer) + values_len(block * BLOCK) as u64,
            &mut values,
        )?;
        Ok(values.get(place).copied())
    }

    fn read_values(&self, offset: u64, values: &mut [f64]) -> Result<(), TableError> {
        let bytes = self.values.read(offset, values_len(values.len()))?;
        blocks::decode_values(&bytes, offset, values)
            .then_some(())
            .ok_or_else(|| self.values.damaged())
    }

    /// What the free tiles of a layer's boards add up to, in units of the least tile.
    fn free_sum(&self, layer: usize) -> u32 {
        let manifest = &self.folder.manifest;
        let sum =
            (manifest.first_sum + 2 * layer as u64).saturating_sub(manifest.rules.locked.sum());
        (sum / manifest.least_tile.max(Tile::power(0)).value()) as u32
    }
}

/// Where a block is, from the end of its index.
fn extent_of(index: &[Entry], block: usize) -> Range<usize> {
    block.checked_sub(1).map_or(0, |before| index[before].end as usize)..index[block].end as usize
}

/// Sorts on all threads, by first splitting at medians.
fn sort(run: &Run, boards: &mut [Packed]) -> Result<(), GameError> {
    const WORTH_SPLITTING: usize = 1 << 13;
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
    Ok(run.for_each_at_once(parts.into_iter(), <[_]>::sort_unstable)?)
}

impl Store for Table {
    fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    fn push(
        &mut self,
        run: &Run,
        tally: Tally,
        mut afterstates: Held<Packed>,
    ) -> Result<Arc<Held<Packed>>, GameError> {
        sort(run, &mut afterstates.items)?;
        let mut lease = run.lease();
        lease.grow(4 * afterstates.len())?;
        let encoded = run.limits.map(afterstates.chunks(BLOCK), blocks::encode);
        let (mut bytes, mut end) = (Vec::new(), 0);
        for (block, encoded) in afterstates.chunks(BLOCK).zip(&encoded) {
            end += encoded.len() as u64;
            bytes.extend(
                Entry { first: blocks::key(block[0]), end, checksum: checksum(0, encoded) }
                    .to_bytes(),
            );
        }
        let (index_checksum, start) = (checksum(0, &bytes), self.boards_end());
        encoded.into_iter().for_each(|encoded| bytes.extend(encoded));
        self.boards.write(start, &bytes)?;
        self.record(Record::Layer { tally, end: start + bytes.len() as u64, index_checksum })?;
        Ok(Arc::new(afterstates))
    }

    fn afterstates(&mut self, run: &Run, layer: usize) -> Result<Arc<Held<Packed>>, GameError> {
        let (mut boards, (index, start)) =
            (Held::zeroed(run, self.count(layer))?, self.index(layer)?);
        let bytes = self.boards.read(start, index.last().map_or(0, |last| last.end as usize))?;
        let restorer = Restorer::new(self.free_sum(layer));
        let are_intact = run.share(
            boards.items.chunks_mut(BLOCKS_PER_JOB * BLOCK).enumerate(),
            || true,
            |is_intact, (job, boards)| {
                for (block, boards) in (job * BLOCKS_PER_JOB..).zip(boards.chunks_mut(BLOCK)) {
                    let bytes = &bytes[extent_of(&index, block)];
                    *is_intact &= checksum(0, bytes) == index[block].checksum;
                    boards
                        .iter_mut()
                        .zip(blocks::decode(index[block].first, bytes))
                        .for_each(|(board, key)| *board = restorer.board(key));
                }
            },
        )?;
        if are_intact.contains(&false) {
            Err(self.boards.damaged().into())
        } else {
            Ok(Arc::new(boards))
        }
    }

    fn values(&mut self, run: &Run, layer: usize) -> Result<Option<Held<f64>>, GameError> {
        if layer < self.first_valued() {
            return Ok(None);
        }
        let mut values = Held::zeroed(run, self.count(layer))?;
        let offsets = (self.values_offset(layer)..).step_by(values_len(STRETCH));
        offsets
            .zip(values.items.chunks_mut(STRETCH))
            .try_for_each(|(offset, values)| self.read_values(offset, values))?;
        Ok(Some(values))
    }

    fn first_valued(&self) -> usize {
        self.tallies.len() + 1 - self.value_offsets.len()
    }

    fn push_values(&mut self, values: &[f64]) -> Result<(), GameError> {
        for (offset, values) in
            (self.values_end()..).step_by(values_len(STRETCH)).zip(values.chunks(STRETCH))
        {
            self.values.write(offset, &blocks::encode_values(values, offset))?;
        }
        self.record(Record::Values)
    }

    fn disk_used(&self) -> u64 {
        self.journal.len() + self.boards_end() + self.values_end()
    }
}
