//! The record of what is whole. A layer counts only once it is in the journal, and it gets there
//! only after its bytes have been synced.

use std::thread::{self, JoinHandle};

use super::blocks::checksum;
use super::file::DataFile;
use crate::game::error::TableError;
use crate::game::store::Tally;

/// Five words, and then two checksums.
const RECORD_BYTES: usize = 48;
/// Syncing takes longer than a small layer does, so it is done for several at once, on the side.
/// So many bytes are about a tenth of a second's work on boards, and less on values.
const SYNC_EVERY: u64 = 1 << 20;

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
    /// The bytes that the waiting records speak of.
    unsynced: u64,
    has_failed: bool,
}

impl Journal {
    /// The journal, with as many of its first records as are whole and `accept` takes. A cut or torn
    /// one only means that the work goes on from further back.
    pub(super) fn read(
        files: [DataFile; 3],
        seed: u32,
        mut accept: impl FnMut(Record) -> bool,
    ) -> Result<Self, TableError> {
        let bytes = files[0].read(0, files[0].len() as usize)?;
        let mut journal = Self {
            files,
            seed,
            count: 0,
            waiting: Vec::new(),
            syncing: None,
            unsynced: 0,
            has_failed: false,
        };
        for bytes in bytes.as_chunks().0 {
            if !Record::from_bytes(bytes, journal.next_seed()).is_some_and(&mut accept) {
                break;
            }
            journal.count += 1;
        }
        Ok(journal)
    }

    /// Whether these `bytes` were written for the manifest with this checksum, if they can tell.
    pub(super) fn fits(bytes: &[u8], seed: u32) -> Option<bool> {
        let records = bytes.as_chunks::<RECORD_BYTES>().0.iter().zip(u64::from(seed)..);
        // A power cut leaves zeros where the end of a record was to go.
        let mut written = records.filter(|(bytes, _)| !bytes.ends_with(&[0; 4])).peekable();
        written.peek()?;
        Some(written.any(|(bytes, seed)| Record::from_bytes(bytes, seed).is_some()))
    }

    /// A record's checksum depends on the manifest and on its place.
    fn next_seed(&self) -> u64 {
        u64::from(self.seed) + self.count as u64
    }

    pub(super) fn len(&self) -> u64 {
        (self.count * RECORD_BYTES) as u64
    }

    /// Adds a record that speaks of so many more `bytes`.
    pub(super) fn push(&mut self, record: Record, bytes: u64) -> Result<(), TableError> {
        self.unsynced += bytes;
        self.waiting.extend(record.to_bytes(self.next_seed()));
        self.count += 1;
        if self.unsynced >= SYNC_EVERY && self.syncing.as_ref().is_none_or(JoinHandle::is_finished)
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
        let [journal, boards, values] = self.files.clone();
        let records = std::mem::take(&mut self.waiting);
        let offset = self.len() - records.len() as u64;
        self.unsynced = 0;
        move || {
            boards.sync()?;
            values.sync()?;
            journal.write(offset, &records)?;
            journal.sync()
        }
    }
}
