//! Looks up single afterstates in a finished table.
//!
//! A lookup takes two binary searches. The first search finds the right block in the layer's index.
//! The second search finds the board in that block. Indices and blocks are read from the disk when
//! they are first needed, and are then kept in memory.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::blocks::{self, BLOCK_LEN, IndexEntry, block_range, checksum, values_len};
use super::disk_table::DiskTable;
use crate::game::error::TableError;
use crate::kernel::Packed;
use crate::runtime::{Lease, Run};

/// The largest number of blocks that stay in memory. That many blocks take 256 MiB.
const MAX_CACHED_BLOCKS: usize = 1 << 14;

/// A finished table, together with a cache of the parts that have been read from the disk.
pub(in crate::game) struct TableReader {
    pub(in crate::game) table: DiskTable,
    /// For each layer, the index of its blocks, and the offset of its first block in the file.
    indices: Vec<OnceLock<(Vec<IndexEntry>, u64)>>,
    cache: Mutex<BlockCache>,
}

struct BlockCache {
    /// The blocks that have been read, by the number of the layer and the number of the block.
    blocks: HashMap<(usize, usize), DecodedBlock, ahash::RandomState>,
    lease: Lease,
}

/// Up to 1,024 afterstates of one layer, sorted, and their values in the same order.
struct DecodedBlock {
    /// The [`short_key`](blocks::short_key) of each afterstate.
    keys: Vec<u64>,
    values: Vec<f64>,
}

impl DecodedBlock {
    fn value_of(&self, key: u64) -> Option<f64> {
        let index = self.keys.binary_search(&key).ok()?;
        Some(self.values[index])
    }
}

impl TableReader {
    pub(in crate::game) fn new(table: DiskTable, layers: usize, run: &Run) -> Self {
        let cache = Mutex::new(BlockCache { blocks: HashMap::default(), lease: run.lease() });
        Self { table, indices: vec![OnceLock::new(); layers], cache }
    }

    /// Returns the value of the afterstate `board`, or `None` if the table does not hold the board.
    /// The board must be a packed canonical form, and its tiles must add up to the sum of `layer`.
    pub(in crate::game) fn get(
        &self,
        layer: usize,
        board: Packed,
    ) -> Result<Option<f64>, TableError> {
        let Some(cached_index) = self.indices.get(layer) else { return Ok(None) };
        let (index, start) = match cached_index.get() {
            Some(index) => index,
            None => {
                let index = self.table.read_index(layer)?;
                cached_index.get_or_init(|| index)
            }
        };
        let key = blocks::short_key(board);
        let first_later_block = index.partition_point(|entry| entry.first_key <= key);
        let Some(number) = first_later_block.checked_sub(1) else { return Ok(None) };
        if let Some(block) = self.cache().blocks.get(&(layer, number)) {
            return Ok(block.value_of(key));
        }

        let block = self.read_block(layer, index, *start, number)?;
        let value = block.value_of(key);
        self.cache().insert(layer, number, block);
        Ok(value)
    }

    fn cache(&self) -> MutexGuard<'_, BlockCache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the afterstates in the middle block of `layer`, each with its value.
    pub(in crate::game) fn middle_block(
        &self,
        layer: usize,
    ) -> Result<Vec<(Packed, f64)>, TableError> {
        let (index, start) = self.table.read_index(layer)?;
        if index.is_empty() {
            return Ok(Vec::new());
        }
        let block = self.read_block(layer, &index, start, index.len() / 2)?;
        let restorer = self.table.restorer(layer);
        Ok(block.keys.into_iter().map(|key| restorer.board(key)).zip(block.values).collect())
    }

    /// Reads block `number` of `layer`. The layer's blocks begin at the offset `start` in the file.
    fn read_block(
        &self,
        layer: usize,
        index: &[IndexEntry],
        start: u64,
        number: usize,
    ) -> Result<DecodedBlock, TableError> {
        let range = block_range(index, number);
        let bytes = self.table.boards.read(start + range.start as u64, range.len())?;
        if checksum(0, &bytes) != index[number].checksum {
            return Err(self.table.boards.damaged());
        }
        let keys: Vec<_> = blocks::decode_keys(index[number].first_key, &bytes).collect();
        let mut values = vec![0.0; keys.len()];
        let layer_offset = self.table.contents.values_offset(layer);
        self.table
            .read_values(layer_offset + values_len(number * BLOCK_LEN) as u64, &mut values)?;
        Ok(DecodedBlock { keys, values })
    }
}

impl BlockCache {
    /// Adds `block` to the cache. If the cache is full, or the memory limit is reached, the function
    /// empties the cache instead.
    fn insert(&mut self, layer: usize, number: usize, block: DecodedBlock) {
        let bytes = size_of_val(&block.keys[..]) + size_of_val(&block.values[..]);
        if self.blocks.len() < MAX_CACHED_BLOCKS && self.lease.grow(bytes).is_ok() {
            self.blocks.insert((layer, number), block);
        } else {
            self.blocks.clear();
            let _ = self.lease.resize(0);
        }
    }
}
