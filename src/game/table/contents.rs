//! Tracks which layers a table holds, and where their bytes are in the table's files.

use std::ops::Range;

use super::blocks::values_len;
use super::journal::JournalRecord;
use crate::game::store::LayerTally;

/// The layers that a table holds completely. This is rebuilt by replaying the table's journal.
pub(super) struct TableContents {
    pub(super) tallies: Vec<LayerTally>,
    /// For each layer, its range of bytes in the file `boards`, and the checksum of its index.
    pub(super) board_ranges: Vec<(Range<u64>, u32)>,
    /// Offsets in the file `values`, which stores the last layer first. Entry `i` is where the values
    /// of the `i`-th layer from the end begin. The final entry is where the stored values end.
    value_offsets: Vec<u64>,
}

/// The lengths of a table's files `boards` and `values`, in bytes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct FileLengths {
    pub(super) boards: u64,
    pub(super) values: u64,
}

impl TableContents {
    pub(super) fn empty() -> Self {
        Self { tallies: Vec::new(), board_ranges: Vec::new(), value_offsets: vec![0] }
    }

    /// Returns the index of the first layer whose values are stored. If no values are stored, the
    /// result is the number of layers.
    pub(super) fn first_valued(&self) -> usize {
        let valued_layers = self.value_offsets.len() - 1;
        self.tallies.len() - valued_layers
    }

    /// Returns the offset in the file `values` at which the values of `layer` begin.
    pub(super) fn values_offset(&self, layer: usize) -> u64 {
        self.value_offsets[self.tallies.len() - 1 - layer]
    }

    /// Returns the lengths that the files must have to hold the layers that are recorded so far.
    pub(super) fn lengths(&self) -> FileLengths {
        FileLengths {
            boards: self.board_ranges.last().map_or(0, |(range, _)| range.end),
            values: self.value_offsets[self.value_offsets.len() - 1],
        }
    }

    /// Returns the lengths that the files must have once `record` is added to the journal.
    pub(super) fn lengths_after(&self, record: JournalRecord) -> FileLengths {
        let mut lengths = self.lengths();
        match record {
            JournalRecord::Layer { end, .. } => lengths.boards = end,
            JournalRecord::Values => {
                if let Some(layer) = self.tallies[..self.first_valued()].last() {
                    lengths.values += values_len(layer.afterstates as usize) as u64;
                }
            }
        }
        lengths
    }

    /// Adds the layer, or the layer's values, that `record` describes.
    pub(super) fn apply(&mut self, record: JournalRecord) {
        match record {
            JournalRecord::Layer { tally, end, index_checksum } => {
                self.board_ranges.push((self.lengths().boards..end, index_checksum));
                self.tallies.push(tally);
            }
            JournalRecord::Values => {
                if self.first_valued() > 0 {
                    self.value_offsets.push(self.lengths_after(record).values);
                }
            }
        }
    }
}
