//! A layer as bytes, in blocks that can each be found, read and checked alone.
//!
//! The layer's sum settles a board's first free cell, so a *key* is the packed board without it.
//! Sorted keys lie close together, and are stored as the differences between them.

use crate::kernel::Packed;

/// The boards in a block, as the format fixes it.
pub(super) const BLOCK: usize = 1024;
/// A block's entry in its layer's index: its first key, where it ends, and its checksum.
pub(super) const ENTRY_BYTES: usize = 20;
const CHECKSUM_BYTES: usize = 4;

pub(super) fn key(board: Packed) -> u64 {
    board >> 4
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) first: u64,
    /// From the end of the index.
    pub(super) end: u64,
    pub(super) checksum: u32,
}

impl Entry {
    pub(super) fn to_bytes(self) -> impl Iterator<Item = u8> {
        self.first
            .to_le_bytes()
            .into_iter()
            .chain(self.end.to_le_bytes())
            .chain(self.checksum.to_le_bytes())
    }

    pub(super) fn from_bytes(bytes: &[u8; ENTRY_BYTES]) -> Self {
        let word = |at: usize| u64::from_le_bytes(std::array::from_fn(|i| bytes[at + i]));
        Self { first: word(0), end: word(8), checksum: (word(12) >> 32) as u32 }
    }
}

/// The differences from each of `boards` to the next, seven bits a byte, least significant first.
pub(super) fn encode(boards: &[Packed]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(2 * boards.len());
    for pair in boards.windows(2) {
        let mut difference = key(pair[1]) - key(pair[0]);
        while difference >= 0x80 {
            bytes.push(difference as u8 | 0x80);
            difference >>= 7;
        }
        bytes.push(difference as u8);
    }
    bytes
}

/// The keys of a block.
pub(super) fn decode(first: u64, bytes: &[u8]) -> impl Iterator<Item = u64> {
    let differences = bytes.split_inclusive(|byte| byte & 0x80 == 0).map(|digits| {
        digits.iter().rev().fold(0, |number: u64, digit| number << 7 | u64::from(digit & 0x7f))
    });
    std::iter::once(0).chain(differences).scan(first, |key, difference| {
        *key = key.wrapping_add(difference);
        Some(*key)
    })
}

/// Restores the cell that keys leave out.
pub(super) struct Restorer {
    /// The sum of the two tiles of each byte, in units of the tile whose code is 1.
    sums: [u32; 256],
    sum: u32,
}

impl Restorer {
    /// The free tiles of each board add up to `sum` of those units.
    pub(super) fn new(sum: u32) -> Self {
        let units = |code: usize| (1 << code) >> 1;
        Self { sums: std::array::from_fn(|byte| units(byte % 16) + units(byte / 16)), sum }
    }

    #[inline]
    pub(super) fn board(&self, key: u64) -> Packed {
        let others: u32 =
            key.to_le_bytes().into_iter().map(|byte| self.sums[usize::from(byte)]).sum();
        key << 4 | Packed::from(u32::BITS - self.sum.wrapping_sub(others).leading_zeros()) & 15
    }
}

/// How many bytes so many values take.
pub(super) fn values_len(count: usize) -> usize {
    8 * count + CHECKSUM_BYTES * count.div_ceil(BLOCK)
}

/// Returns each block of `values` followed by its checksum. A block's checksum starts from `seed`
/// plus the block's offset in the returned bytes.
pub(super) fn encode_values(values: &[f64], seed: u64) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(values_len(values.len()));
    for block in values.chunks(BLOCK) {
        let start = bytes.len();
        bytes.extend(block.iter().flat_map(|value| value.to_le_bytes()));
        let checksum = checksum(seed + start as u64, &bytes[start..]);
        bytes.extend(checksum.to_le_bytes());
    }
    bytes
}

/// Writes the `values` of whole blocks, and says whether those are intact.
pub(super) fn decode_values(bytes: &[u8], seed: u64, values: &mut [f64]) -> bool {
    let blocks = bytes.chunks(values_len(BLOCK)).zip((seed..).step_by(values_len(BLOCK)));
    blocks.zip(values.chunks_mut(BLOCK)).all(|((block, seed), values)| {
        let (words, stored) = block.as_chunks();
        values.iter_mut().zip(words).for_each(|(value, &word)| *value = f64::from_le_bytes(word));
        stored == checksum(seed, words.as_flattened()).to_le_bytes()
    })
}

pub(super) fn checksum(seed: u64, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed as u32);
    hasher.update(bytes);
    hasher.finalize()
}
