//! Encodes the boards and values of a layer in blocks. Each block can be read and checked alone.
//!
//! All boards of a layer have the same sum of tiles, so the first free cell of a board follows from
//! the other cells. A *short key* is a packed canonical form without that first cell. The short keys
//! of a layer are sorted, and a block stores the difference from each short key to the next.
//!
//! For example, the boards `0x1121`, `0x1211` and `0x2111` have the short keys `0x112`, `0x121` and
//! `0x211`. The layer's index stores `0x112`. The block stores the differences 15 and 240, as the
//! bytes `0f` and `f0 01`.

use std::ops::Range;

use crate::kernel::Packed;

/// The number of boards or values in a block. The last block of a layer may have fewer.
pub(super) const BLOCK_LEN: usize = 1024;
/// The number of bytes that an [`IndexEntry`] takes on disk.
pub(super) const INDEX_ENTRY_BYTES: usize = 20;
const CHECKSUM_BYTES: usize = 4;

/// Returns the packed `board` without its lowest four bits, which hold its first cell that is not
/// locked. That cell need not be stored, because all boards of a layer have the same sum of tiles.
pub(super) fn short_key(board: Packed) -> u64 {
    board >> 4
}

/// Describes one block of boards. Each layer begins with an index that has one entry for each block.
#[derive(Clone, Copy)]
pub(super) struct IndexEntry {
    /// The [`short_key`] of the first board in the block.
    pub(super) first_key: u64,
    /// The offset at which the block ends, in bytes from the end of the layer's index.
    pub(super) end: u64,
    pub(super) checksum: u32,
}

impl IndexEntry {
    pub(super) fn to_bytes(self) -> impl Iterator<Item = u8> {
        self.first_key
            .to_le_bytes()
            .into_iter()
            .chain(self.end.to_le_bytes())
            .chain(self.checksum.to_le_bytes())
    }

    pub(super) fn from_bytes(bytes: &[u8; INDEX_ENTRY_BYTES]) -> Self {
        Self {
            first_key: u64::from_le_bytes(std::array::from_fn(|i| bytes[i])),
            end: u64::from_le_bytes(std::array::from_fn(|i| bytes[8 + i])),
            checksum: u32::from_le_bytes(std::array::from_fn(|i| bytes[16 + i])),
        }
    }
}

/// Returns the range of bytes that block number `block` takes. A layer's blocks follow its index in the
/// file, and offset 0 is the first byte after that index.
pub(super) fn block_range(index: &[IndexEntry], block: usize) -> Range<usize> {
    let start = if block == 0 { 0 } else { index[block - 1].end };
    start as usize..index[block].end as usize
}

/// Encodes a block of sorted `boards` as the differences between their short keys. Each difference
/// is written in LEB128: seven bits in each byte, lowest bits first, with the top bit set on every
/// byte except the last.
pub(super) fn encode_boards(boards: &[Packed]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(2 * boards.len());
    for pair in boards.windows(2) {
        let mut difference = short_key(pair[1]) - short_key(pair[0]);
        while difference >= 0x80 {
            bytes.push(difference as u8 | 0x80);
            difference >>= 7;
        }
        bytes.push(difference as u8);
    }
    bytes
}

/// Returns the short keys of a block that [`encode_boards`] wrote, beginning with `first_key`.
pub(super) fn decode_keys(first_key: u64, bytes: &[u8]) -> impl Iterator<Item = u64> {
    let differences = bytes.split_inclusive(|byte| byte & 0x80 == 0).map(|digits| {
        digits.iter().rev().fold(0, |number: u64, digit| number << 7 | u64::from(digit & 0x7f))
    });
    std::iter::once(0).chain(differences).scan(first_key, |key, difference| {
        *key = key.wrapping_add(difference);
        Some(*key)
    })
}

/// Turns a [`short_key`] back into a packed board. The tile in the missing first cell is the layer's
/// sum minus the tiles in all the other cells.
pub(super) struct FirstCellRestorer {
    /// For each byte of a packed board, the sum of its two tiles, in multiples of the smallest tile.
    byte_sums: [u32; 256],
    /// The sum of the free tiles on each board of the layer, in multiples of the smallest tile.
    layer_sum: u32,
}

impl FirstCellRestorer {
    pub(super) fn new(layer_sum: u32) -> Self {
        // The codes 0, 1, 2, 3, ... stand for 0, 1, 2, 4, ... times the smallest tile.
        let multiple = |code: usize| (1 << code) >> 1;
        let byte_sums = std::array::from_fn(|byte| multiple(byte % 16) + multiple(byte / 16));
        Self { byte_sums, layer_sum }
    }

    #[inline]
    pub(super) fn board(&self, key: u64) -> Packed {
        let other_cells: u32 =
            key.to_le_bytes().into_iter().map(|byte| self.byte_sums[usize::from(byte)]).sum();
        let first_cell = self.layer_sum.wrapping_sub(other_cells);
        let code = u32::BITS - first_cell.leading_zeros();
        key << 4 | Packed::from(code) & 15
    }
}

/// Returns the number of bytes that `count` values take on disk, including their checksums.
pub(super) fn values_len(count: usize) -> usize {
    8 * count + CHECKSUM_BYTES * count.div_ceil(BLOCK_LEN)
}

/// Returns each block of `values` followed by its checksum. A block's checksum starts from `seed`
/// plus the block's offset in the returned bytes.
pub(super) fn encode_values(values: &[f64], seed: u64) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(values_len(values.len()));
    for block in values.chunks(BLOCK_LEN) {
        let start = bytes.len();
        bytes.extend(block.iter().flat_map(|value| value.to_le_bytes()));
        let checksum = checksum(seed + start as u64, &bytes[start..]);
        bytes.extend(checksum.to_le_bytes());
    }
    bytes
}

/// Fills `values` from the `bytes` that [`encode_values`] wrote with the same `seed`. Returns false
/// if a checksum does not match.
pub(super) fn decode_values(bytes: &[u8], mut seed: u64, values: &mut [f64]) -> bool {
    for (block, values) in bytes.chunks(values_len(BLOCK_LEN)).zip(values.chunks_mut(BLOCK_LEN)) {
        let (words, stored_checksum) = block.as_chunks();
        if stored_checksum != checksum(seed, words.as_flattened()).to_le_bytes() {
            return false;
        }
        for (value, &word) in values.iter_mut().zip(words) {
            *value = f64::from_le_bytes(word);
        }
        seed += block.len() as u64;
    }
    true
}

/// Returns the CRC-32 of `bytes`, with the low 32 bits of `seed` as the initial value.
pub(super) fn checksum(seed: u64, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed as u32);
    hasher.update(bytes);
    hasher.finalize()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_in_the_module_comment_encodes_and_decodes() {
        let boards = [0x1121, 0x1211, 0x2111];
        let bytes = encode_boards(&boards);
        assert_eq!(bytes, [0x0f, 0xf0, 0x01]);
        let restorer = FirstCellRestorer::new(5);
        assert!(decode_keys(0x112, &bytes).map(|key| restorer.board(key)).eq(boards));
    }
}
