//! Looking boards up in a finished table.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::blocks::{self, BLOCK, Entry, checksum, values_len};
use super::table::{Table, extent_of};
use crate::game::error::TableError;
use crate::kernel::Packed;
use crate::runtime::{Lease, Run};

/// The positions of one game lie close together, so a few blocks serve most of them. These take
/// 256 MiB.
const MOST_BLOCKS: usize = 1 << 14;

/// A finished table, with what has been read of it.
pub(in crate::game) struct OpenTable {
    pub(in crate::game) table: Table,
    /// By layer: its index, and where its blocks begin.
    indices: Vec<OnceLock<(Vec<Entry>, u64)>>,
    cache: Mutex<Cache>,
}

struct Cache {
    /// By layer and block.
    blocks: HashMap<(usize, usize), Block, ahash::RandomState>,
    lease: Lease,
}

struct Block {
    keys: Vec<u64>,
    values: Vec<f64>,
}

impl OpenTable {
    pub(in crate::game) fn new(table: Table, layers: usize, run: &Run) -> Self {
        let cache = Mutex::new(Cache { blocks: HashMap::default(), lease: run.lease() });
        Self { table, indices: vec![OnceLock::new(); layers], cache }
    }

    /// The value of an afterstate whose tiles add up to the sum of `layer`, if the table holds it.
    pub(in crate::game) fn get(
        &self,
        layer: usize,
        board: Packed,
    ) -> Result<Option<f64>, TableError> {
        let Some(index) = self.indices.get(layer) else { return Ok(None) };
        let (index, start) = match index.get() {
            Some(index) => index,
            None => self.table.index(layer).map(|read| index.get_or_init(|| read))?,
        };
        let key = blocks::key(board);
        let Some(number) = index.partition_point(|entry| entry.first <= key).checked_sub(1) else {
            return Ok(None);
        };
        let find =
            |block: &Block| block.keys.binary_search(&key).ok().map(|place| block.values[place]);
        let cache = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(block) = cache().blocks.get(&(layer, number)) {
            return Ok(find(block));
        }

        let block = self.read_block(layer, index, *start, number)?;
        let value = find(&block);
        cache().keep((layer, number), block);
        Ok(value)
    }

    /// Returns the afterstates in the middle block of `layer`, each with its value.
    pub(in crate::game) fn middle_block(
        &self,
        layer: usize,
    ) -> Result<Vec<(Packed, f64)>, TableError> {
        let (index, start) = self.table.index(layer)?;
        if index.is_empty() {
            return Ok(Vec::new());
        }
        let block = self.read_block(layer, &index, start, index.len() / 2)?;
        let restorer = self.table.restorer(layer);
        Ok(block.keys.into_iter().map(|key| restorer.board(key)).zip(block.values).collect())
    }

    fn read_block(
        &self,
        layer: usize,
        index: &[Entry],
        start: u64,
        number: usize,
    ) -> Result<Block, TableError> {
        let extent = extent_of(index, number);
        let bytes = self.table.boards.read(start + extent.start as u64, extent.len())?;
        if checksum(0, &bytes) != index[number].checksum {
            return Err(self.table.boards.damaged());
        }
        let keys: Vec<_> = blocks::decode(index[number].first, &bytes).collect();
        let mut values = vec![0.0; keys.len()];
        let offset = self.table.values_offset(layer) + values_len(number * BLOCK) as u64;
        self.table.read_values(offset, &mut values)?;
        Ok(Block { keys, values })
    }
}

impl Cache {
    /// A cache that is full begins again.
    fn keep(&mut self, place: (usize, usize), block: Block) {
        let bytes = size_of_val(&block.keys[..]) + size_of_val(&block.values[..]);
        if self.blocks.len() < MOST_BLOCKS && self.lease.grow(bytes).is_ok() {
            self.blocks.insert(place, block);
        } else {
            self.blocks.clear();
            let _ = self.lease.resize(0);
        }
    }
}
