//! Exact counts of paths. A count can reach 4 to the power of the depth, so it may not fit in 64
//! bits.

use std::fmt;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::runtime::{Block, Run, Stop};

/// A number of paths, of any size. It displays and serialises as a string of decimal digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PathCount(pub(crate) BigUint);

impl PathCount {
    /// Returns the count as a `u64`, or `None` if it is too large.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// Returns the logarithm of the count to base 10, accurate to about 15 digits.
    pub fn log10(&self) -> f64 {
        let dropped = self.0.bits().saturating_sub(64);
        let leading = u64::try_from(&self.0 >> dropped).unwrap_or(u64::MAX);
        libm::log10(leading as f64) + dropped as f64 * std::f64::consts::LOG10_2
    }
}

impl From<u64> for PathCount {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for PathCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<PathCount> for String {
    fn from(count: PathCount) -> Self {
        count.to_string()
    }
}

impl TryFrom<String> for PathCount {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        digits.parse().map(Self).map_err(|_| "expected a count in decimal digits")
    }
}

/// One path count for each state of a layer.
///
/// All counts have the same number of 64-bit words, and share one array. A separate `BigUint` for
/// each state would take several times the memory of the states themselves.
pub(crate) struct PathCounts {
    /// The words of all counts, one count after another. Each count starts with its least
    /// significant word.
    words: Block<u64>,
    /// The number of words in each count.
    width: usize,
}

impl PathCounts {
    /// Creates `len` counts of zero. Each is wide enough to hold 4 to the power of `moves`, which
    /// is the number of all paths of that length.
    pub(crate) fn zeroed(run: &Run, len: usize, moves: usize) -> Result<Self, Stop> {
        let width = 2 * moves / 64 + 1;
        Ok(Self { words: Block::zeroed(run, len * width)?, width })
    }

    /// Creates the counts for depth 0, where one empty path reaches the start.
    pub(crate) fn one() -> Self {
        Self { words: Block::small(&[1]), width: 1 }
    }

    /// Returns the words of one count, with the least significant word first.
    #[inline]
    pub(crate) fn words(&self, index: usize) -> &[u64] {
        &self.words[index * self.width..][..self.width]
    }

    pub(crate) fn is_zero(&self, index: usize) -> bool {
        self.words(index).iter().all(|&word| word == 0)
    }

    /// Adds a number, given as its [`words`](Self::words), to the count at `index`.
    #[inline]
    pub(crate) fn add(&mut self, index: usize, addend: &[u64]) {
        let mut carry = 0;
        for (index, word) in self.words[index * self.width..][..self.width].iter_mut().enumerate() {
            carry += u128::from(*word) + u128::from(addend.get(index).copied().unwrap_or(0));
            *word = carry as u64;
            carry >>= 64;
        }
    }

    pub(crate) fn get(&self, index: usize) -> PathCount {
        let halves = self.words(index).iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        PathCount(BigUint::new(halves.collect()))
    }
}
