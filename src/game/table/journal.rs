//! The journal, which lists the layers that a table holds completely.
//!
//! A layer is part of the table only once the journal has a record for it. To *commit* a record, the
//! table first syncs the layer's data to the disk, and only then writes the record. So after a crash
//! or a power cut, every record in the journal describes data that is really on the disk.

use std::thread::{self, JoinHandle};

use super::blocks::checksum;
use super::file::DataFile;
use crate::game::error::TableError;
use crate::game::store::LayerTally;

/// A journal record consists of five 8-byte numbers and two 4-byte checksums.
const RECORD_BYTES: usize = 48;
/// The first number of a record says which kind of record it is.
const LAYER_KIND: u64 = 1;
const VALUES_KIND: u64 = 2;
/// Syncing a file takes longer than computing a small layer. The journal therefore waits until this
/// many bytes of layers have been written, and then syncs them together on a background thread.
const BYTES_PER_COMMIT: u64 = 1 << 20;

/// One finished step in the building of a table.
#[derive(Clone, Copy)]
pub(super) enum JournalRecord {
    /// The next layer was appended to the file `boards`, and ends at the offset `end`.
    Layer { tally: LayerTally, end: u64, index_checksum: u32 },
    /// The values of one more layer were appended to the file `values`. Values are stored from the
    /// last layer to the first, so the record need not name the layer.
    Values,
}

impl JournalRecord {
    fn to_bytes(self, seed: u64) -> Vec<u8> {
        let (words, index_checksum) = match self {
            Self::Layer { tally, end, index_checksum } => {
                ([LAYER_KIND, tally.states, tally.afterstates, tally.dead, end], index_checksum)
            }
            Self::Values => ([VALUES_KIND, 0, 0, 0, 0], 0),
        };
        let mut bytes: Vec<_> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        bytes.extend(index_checksum.to_le_bytes());
        bytes.extend(checksum(seed, &bytes).to_le_bytes());
        bytes
    }

    /// Decodes a record. Returns `None` if the record's checksum does not match.
    fn from_bytes(bytes: &[u8; RECORD_BYTES], seed: u64) -> Option<Self> {
        let [kind, states, afterstates, dead, end, checksums] =
            std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word]));
        let index_checksum = checksums as u32;
        let record_checksum = (checksums >> 32) as u32;
        if checksum(seed, &bytes[..RECORD_BYTES - 4]) != record_checksum {
            return None;
        }
        let tally = LayerTally { states, afterstates, dead };
        match kind {
            LAYER_KIND => Some(Self::Layer { tally, end, index_checksum }),
            VALUES_KIND => Some(Self::Values),
            _ => None,
        }
    }
}

/// The open journal of a table, to which records can be appended.
pub(super) struct Journal {
    file: DataFile,
    /// The files `boards` and `values`, which must be synced before a record is written.
    data_files: [DataFile; 2],
    /// The checksum of the table's manifest.
    seed: u32,
    /// The number of records, including the records that have not been written yet.
    count: usize,
    /// The bytes of the records that have not been written yet.
    pending_records: Vec<u8>,
    /// The number of bytes that were added to the data files since the journal was last written.
    pending_data_bytes: u64,
    /// The background thread, if any, that is syncing the data and writing earlier records.
    commit_thread: Option<JoinHandle<Result<(), TableError>>>,
    /// Whether some records could not be written. Later records would then follow a gap.
    has_failed: bool,
}

impl Journal {
    /// Reads the journal in `file`, and passes each record to `accept`. Reading stops at the first
    /// record that is damaged, or for which `accept` returns false. That is not an error: the table
    /// then continues its work from an earlier layer.
    pub(super) fn read(
        file: DataFile,
        data_files: [DataFile; 2],
        seed: u32,
        mut accept: impl FnMut(JournalRecord) -> bool,
    ) -> Result<Self, TableError> {
        let bytes = file.read_all()?;
        let mut journal = Self {
            file,
            data_files,
            seed,
            count: 0,
            pending_records: Vec::new(),
            pending_data_bytes: 0,
            commit_thread: None,
            has_failed: false,
        };
        for bytes in bytes.as_chunks().0 {
            match JournalRecord::from_bytes(bytes, journal.next_seed()) {
                Some(record) if accept(record) => journal.count += 1,
                _ => break,
            }
        }
        Ok(journal)
    }

    /// Returns whether the journal in `bytes` was written for the manifest whose checksum is `seed`.
    /// Returns `None` if the journal has no record from which to tell.
    pub(super) fn matches_manifest(bytes: &[u8], seed: u32) -> Option<bool> {
        let mut verdict = None;
        for (record, seed) in bytes.as_chunks::<RECORD_BYTES>().0.iter().zip(u64::from(seed)..) {
            // A power cut can leave zeros in place of a record's checksum. Such a record says nothing
            // about the manifest.
            if record.ends_with(&[0; 4]) {
                continue;
            }
            if JournalRecord::from_bytes(record, seed).is_some() {
                return Some(true);
            }
            verdict = Some(false);
        }
        verdict
    }

    /// Returns the initial value for the next record's checksum. The value depends on the manifest and
    /// on the record's number, so a record from another table or another position fails its checksum.
    fn next_seed(&self) -> u64 {
        u64::from(self.seed) + self.count as u64
    }

    /// Returns the length in bytes that the journal has once all its records are written.
    pub(super) fn len(&self) -> u64 {
        (self.count * RECORD_BYTES) as u64
    }

    /// Adds a record that describes `data_bytes` new bytes in the files `boards` and `values`. The
    /// record may stay in memory until a later call, or until [`flush`](Self::flush).
    pub(super) fn push(
        &mut self,
        record: JournalRecord,
        data_bytes: u64,
    ) -> Result<(), TableError> {
        self.pending_data_bytes += data_bytes;
        self.pending_records.extend(record.to_bytes(self.next_seed()));
        self.count += 1;
        let is_thread_free = self.commit_thread.as_ref().is_none_or(JoinHandle::is_finished);
        if self.pending_data_bytes >= BYTES_PER_COMMIT && is_thread_free {
            self.wait_for_thread()?;
            let commit = self.take_pending();
            match thread::Builder::new().spawn(commit.clone()) {
                Ok(thread) => self.commit_thread = Some(thread),
                // The system refused another thread, so this thread does the work.
                Err(_) => commit().inspect_err(|_| self.has_failed = true)?,
            }
        }
        Ok(())
    }

    /// Writes all remaining records, and waits until they are on the disk. If earlier records could
    /// not be written, nothing more is written, because the journal must have no gap.
    pub(super) fn flush(&mut self) -> Result<(), TableError> {
        self.wait_for_thread()?;
        if self.pending_records.is_empty() || self.has_failed {
            return Ok(());
        }
        let commit = self.take_pending();
        commit()
    }

    fn wait_for_thread(&mut self) -> Result<(), TableError> {
        let Some(thread) = self.commit_thread.take() else { return Ok(()) };
        let result = thread.join().expect("syncing does not panic");
        self.has_failed |= result.is_err();
        result
    }

    /// Takes the records that have not been written yet. Returns a function that syncs the data files
    /// and then appends those records to the journal.
    fn take_pending(&mut self) -> impl FnOnce() -> Result<(), TableError> + Clone + use<> {
        let journal = self.file.clone();
        let [boards, values] = self.data_files.clone();
        let records = std::mem::take(&mut self.pending_records);
        let offset = self.len() - records.len() as u64;
        self.pending_data_bytes = 0;
        move || {
            boards.sync()?;
            values.sync()?;
            journal.write(offset, &records)?;
            journal.sync()
        }
    }
}
