//! The record of what is whole. A layer counts only once it is in the journal, and it gets there
//! only after its bytes have been synced.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::blocks::checksum;
use super::folder::{DATA_FILES, DataFile, Folder};
use crate::game::TableError;
use crate::game::layers::Tally;

/// Five words, and then two checksums.
const RECORD_BYTES: usize = 48;
/// Syncing takes longer than a small layer does, so it is done for several at once, on the side.
const SYNC_EVERY: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub(super) enum Record {
    /// The next layer has been added to the file of boards, which now ends here.
    Layer { tally: Tally, end: u64, index_checksum: u32 },
    /// The last layer that had no values has them.
    Values,
}

impl Record {
    fn to_bytes(self, seed: u64) -> Vec<u8> {
        let (words, index_checksum) = match self {
            Self::Layer { tally, end, index_checksum } => {
                ([1, tally.states, tally.afterstates, tally.dead, end], index_checksum)
            }
            Self::Values => ([2, 0, 0, 0, 0], 0),
        };
        let mut bytes: Vec<_> = words
            .into_iter()
            .flat_map(u64::to_le_bytes)
            .chain(index_checksum.to_le_bytes())
            .collect();
        bytes.extend(checksum(seed, &bytes).to_le_bytes());
        bytes
    }

    fn from_bytes(bytes: &[u8; RECORD_BYTES], seed: u64) -> Option<Self> {
        let [kind, states, afterstates, dead, end, checksums] =
            std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word]));
        match kind {
            _ if checksum(seed, &bytes[..RECORD_BYTES - 4]) != (checksums >> 32) as u32 => None,
            1 => Some(Self::Layer {
                tally: Tally { states, afterstates, dead },
                end,
                index_checksum: checksums as u32,
            }),
            2 => Some(Self::Values),
            _ => None,
        }
    }
}

pub(super) struct Journal {
    /// Itself, and the files that it speaks of.
    files: [DataFile; 3],
    seed: u32,
    /// How many records there are, and the bytes of the last few, which wait to be written.
    count: usize,
    waiting: Vec<u8>,
    syncing: Option<JoinHandle<Result<(), TableError>>>,
    synced_at: Instant,
    has_failed: bool,
}

impl Journal {
    /// The journal and its records. A last one that is not whole was being written when a run ended.
    pub(super) fn read(folder: &Folder) -> Result<(Self, Vec<Record>), TableError> {
        let files = DATA_FILES.map(|name| folder.file(name));
        let bytes = files[0].read(0, files[0].len() as usize)?;
        let mut journal = Self {
            files,
            seed: folder.seed,
            count: 0,
            waiting: Vec::new(),
            syncing: None,
            synced_at: Instant::now(),
            has_failed: false,
        };
        let mut records = Vec::new();
        // A power cut can leave zeros where the last records were to go.
        let whole = bytes.as_chunks::<RECORD_BYTES>().0;
        for bytes in &whole[..whole
            .iter()
            .rposition(|record| *record != [0; RECORD_BYTES])
            .map_or(0, |last| last + 1)]
        {
            records.push(
                Record::from_bytes(bytes, journal.next_seed())
                    .ok_or_else(|| journal.files[0].damaged())?,
            );
            journal.count += 1;
        }
        Ok((journal, records))
    }

    /// A record's checksum depends on the manifest and on its place.
    fn next_seed(&self) -> u64 {
        u64::from(self.seed) + self.count as u64
    }

    pub(super) fn len(&self) -> u64 {
        (self.count * RECORD_BYTES) as u64
    }

    pub(super) fn push(&mut self, record: Record) -> Result<(), TableError> {
        self.waiting.extend(record.to_bytes(self.next_seed()));
        self.count += 1;
        if self.synced_at.elapsed() >= SYNC_EVERY
            && self.syncing.as_ref().is_none_or(JoinHandle::is_finished)
        {
            self.wait()?;
            let commit = self.commit();
            match thread::Builder::new().spawn(commit.clone()) {
                Ok(thread) => self.syncing = Some(thread),
                Err(_) => commit().inspect_err(|_| self.has_failed = true)?,
            }
        }
        Ok(())
    }

    /// Makes everything so far count. After a failure nothing more can, as it would follow a gap.
    pub(super) fn flush(&mut self) -> Result<(), TableError> {
        self.wait()?;
        if self.waiting.is_empty() || self.has_failed { Ok(()) } else { self.commit()() }
    }

    fn wait(&mut self) -> Result<(), TableError> {
        let outcome = self
            .syncing
            .take()
            .map_or(Ok(()), |thread| thread.join().expect("syncing does not panic"));
        outcome.inspect_err(|_| self.has_failed = true)
    }

    fn commit(&mut self) -> impl FnOnce() -> Result<(), TableError> + Clone + use<> {
        let ([journal, boards, values], records) =
            (self.files.clone(), std::mem::take(&mut self.waiting));
        let offset = self.len() - records.len() as u64;
        self.synced_at = Instant::now();
        move || {
            boards.sync()?;
            values.sync()?;
            journal.write(offset, &records)?;
            journal.sync()
        }
    }
}
