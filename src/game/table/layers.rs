//! Writes complete layers to a table's files, and reads them back.

use std::sync::Arc;

use super::blocks::{
    self, BLOCK_LEN, FirstCellRestorer, INDEX_ENTRY_BYTES, IndexEntry, block_range, checksum,
    values_len,
};
use super::disk_table::DiskTable;
use super::journal::JournalRecord;
use crate::game::error::{GameError, TableError};
use crate::game::store::{Afterstates, LayerStore, LayerTally, LeasedVec};
use crate::kernel::Packed;
use crate::runtime::{Run, Work};

/// The number of values that one system call reads or writes. They take about 256 KiB.
const VALUES_PER_CALL: usize = 32 * BLOCK_LEN;

impl DiskTable {
    fn afterstate_count(&self, layer: usize) -> usize {
        self.tallies()[layer].afterstates as usize
    }

    /// Adds `record` to the journal. The data that the record describes must have been written.
    fn record(&mut self, record: JournalRecord) -> Result<(), GameError> {
        let bytes_before = self.disk_used();
        self.contents.apply(record);
        Ok(self.journal.push(record, self.disk_used() - bytes_before)?)
    }

    /// Returns the index of the blocks of `layer`, and the offset of the layer's first block in the
    /// file `boards`.
    pub(super) fn read_index(&self, layer: usize) -> Result<(Vec<IndexEntry>, u64), TableError> {
        let (range, index_checksum) = &self.contents.board_ranges[layer];
        let block_count = self.afterstate_count(layer).div_ceil(BLOCK_LEN);
        let bytes = self.boards.read(range.start, block_count * INDEX_ENTRY_BYTES)?;
        if checksum(0, &bytes) != *index_checksum {
            return Err(self.boards.damaged());
        }
        let index = bytes.as_chunks().0.iter().map(IndexEntry::from_bytes).collect();
        Ok((index, range.start + bytes.len() as u64))
    }

    /// Returns whether the `values` file of another table would fail this table's checksums.
    pub(in crate::game) fn detects_foreign_values(&self) -> bool {
        self.folder.manifest.seeds_value_checksums()
    }

    /// Returns the error that names this table's `values` file as damaged.
    pub(in crate::game) fn damaged_values(&self) -> TableError {
        self.values.damaged()
    }

    /// Returns the initial value for the checksum of the block at `offset` in the file `values`. The
    /// value depends on the offset, so a block that was moved fails its checksum. From table format 3
    /// on, the value also depends on the manifest, so a block from another table fails too.
    fn values_seed(&self, offset: u64) -> u64 {
        if self.detects_foreign_values() { offset + u64::from(self.folder.seed) } else { offset }
    }

    pub(super) fn restorer(&self, layer: usize) -> FirstCellRestorer {
        FirstCellRestorer::new(self.folder.manifest.free_sum(layer))
    }

    /// Fills `values` from the file `values`, and verifies the checksums. The range that is read
    /// must begin at the start of a block, at `offset`, and must end at the end of a block.
    pub(super) fn read_values(
        &self,
        mut offset: u64,
        values: &mut [f64],
    ) -> Result<(), TableError> {
        for values in values.chunks_mut(VALUES_PER_CALL) {
            let bytes = self.values.read(offset, values_len(values.len()))?;
            if !blocks::decode_values(&bytes, self.values_seed(offset), values) {
                return Err(self.values.damaged());
            }
            offset += bytes.len() as u64;
        }
        Ok(())
    }

    /// Reads all afterstates of `layer`, in sorted order.
    pub(in crate::game) fn read_boards(
        &self,
        run: &Run,
        layer: usize,
    ) -> Result<LeasedVec<Packed>, GameError> {
        let mut boards = LeasedVec::zeroed(run, self.afterstate_count(layer))?;
        let (index, start) = self.read_index(layer)?;
        let len = index.last().map_or(0, |last| last.end as usize);
        let _lease = run.lease_of(len)?;
        let bytes = self.boards.read(start, len)?;
        let restorer = self.restorer(layer);
        let work = Work::of(boards.len(), 8);
        let jobs = boards.items.chunks_mut(BLOCK_LEN).enumerate();
        let checksums_match = run.limits.map(work, jobs, |(block, boards)| {
            let bytes = &bytes[block_range(&index, block)];
            let keys = blocks::decode_keys(index[block].first_key, bytes);
            for (board, key) in boards.iter_mut().zip(keys) {
                *board = restorer.board(key);
            }
            checksum(0, bytes) == index[block].checksum
        });
        if checksums_match.contains(&false) {
            return Err(self.boards.damaged().into());
        }
        Ok(boards)
    }

    /// Reads the values of all afterstates of `layer`, in the sorted order of the afterstates.
    pub(in crate::game) fn read_layer_values(
        &self,
        run: &Run,
        layer: usize,
    ) -> Result<LeasedVec<f64>, GameError> {
        let mut values = LeasedVec::zeroed(run, self.afterstate_count(layer))?;
        self.read_values(self.contents.values_offset(layer), &mut values.items)?;
        Ok(values)
    }
}

/// Sorts `boards` on all threads. The list is split at its median, repeatedly, until each thread has
/// a part. Sorting each part then sorts the whole list.
fn sort_in_parallel(run: &Run, boards: &mut [Packed]) -> Result<(), GameError> {
    /// One thread sorts fewer boards than this in less time than a second thread needs to wake up.
    const WORTH_SPLITTING: usize = 1 << 13;
    let work = Work::of(boards.len(), 15);
    let mut parts = vec![boards];
    while parts.len() < run.limits.thread_count() && parts[0].len() >= WORTH_SPLITTING {
        for part in std::mem::take(&mut parts) {
            let middle = part.len() / 2;
            part.select_nth_unstable(middle);
            let (smaller, larger) = part.split_at_mut(middle);
            parts.extend([smaller, larger]);
        }
    }
    Ok(run.for_each(work, parts.into_iter(), <[_]>::sort_unstable)?)
}

impl LayerStore for DiskTable {
    fn tallies(&self) -> &[LayerTally] {
        &self.contents.tallies
    }

    fn push(
        &mut self,
        run: &Run,
        tally: LayerTally,
        mut afterstates: LeasedVec<Packed>,
    ) -> Result<Afterstates, GameError> {
        sort_in_parallel(run, &mut afterstates.items)?;
        // An encoded board takes about two bytes, and this function holds two copies of those bytes.
        let _lease = run.lease_of(4 * afterstates.len())?;
        let work = Work::of(afterstates.len(), 3);
        let encoded_blocks =
            run.limits.map(work, afterstates.chunks(BLOCK_LEN), blocks::encode_boards);

        let mut bytes = Vec::new();
        let mut end = 0;
        for (boards, encoded) in afterstates.chunks(BLOCK_LEN).zip(&encoded_blocks) {
            end += encoded.len() as u64;
            let first_key = blocks::short_key(boards[0]);
            bytes.extend(IndexEntry { first_key, end, checksum: checksum(0, encoded) }.to_bytes());
        }
        let index_checksum = checksum(0, &bytes);
        for encoded in encoded_blocks {
            bytes.extend(encoded);
        }

        let start = self.contents.lengths().boards;
        self.boards.write(start, &bytes)?;
        self.record(JournalRecord::Layer {
            tally,
            end: start + bytes.len() as u64,
            index_checksum,
        })?;
        Ok(Arc::new(afterstates))
    }

    fn afterstates(&mut self, run: &Run, layer: usize) -> Result<Afterstates, GameError> {
        self.read_boards(run, layer).map(Arc::new)
    }

    fn values(&mut self, run: &Run, layer: usize) -> Result<Option<LeasedVec<f64>>, GameError> {
        if layer >= self.first_valued() {
            return self.read_layer_values(run, layer).map(Some);
        }
        // The file may hold values whose journal record was lost. If their checksums match, the
        // values are recorded again and need not be recomputed.
        let is_in_file =
            self.contents.lengths_after(JournalRecord::Values).values <= self.values.len();
        if is_in_file && let Ok(values) = self.read_layer_values(run, layer) {
            self.record(JournalRecord::Values)?;
            return Ok(Some(values));
        }
        Ok(None)
    }

    fn first_valued(&self) -> usize {
        self.contents.first_valued()
    }

    fn push_values(&mut self, values: &[f64]) -> Result<(), GameError> {
        let mut offset = self.contents.lengths().values;
        for values in values.chunks(VALUES_PER_CALL) {
            let bytes = blocks::encode_values(values, self.values_seed(offset));
            self.values.write(offset, &bytes)?;
            offset += bytes.len() as u64;
        }
        self.record(JournalRecord::Values)
    }

    fn disk_used(&self) -> u64 {
        let lengths = self.contents.lengths();
        lengths.boards + lengths.values
    }
}
