//! Counting paths exactly, however many there are.

use std::fmt;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::runtime::{Block, Run, Stop};

/// A number of paths, of any size. It displays and serialises as a string of decimal digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PathCount(pub(crate) BigUint);

impl PathCount {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// Its logarithm to base 10, to about 15 digits.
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

/// A count for each state of a layer. They are packed at one width, since a big number each would
/// take several times the memory of the states themselves.
pub(crate) struct PathCounts {
    /// Each count's words, least significant first.
    words: Block<u64>,
    width: usize,
}

impl PathCounts {
    /// Zeros, each with room for all the paths of so many `moves`.
    pub(crate) fn zeroed(run: &Run, len: usize, moves: usize) -> Result<Self, Stop> {
        let width = 2 * moves / 64 + 1;
        Ok(Self { words: Block::zeroed(run, len * width)?, width })
    }

    /// The one path to the start.
    pub(crate) fn one() -> Self {
        Self { words: Block::small(&[1]), width: 1 }
    }

    #[inline]
    pub(crate) fn words(&self, index: usize) -> &[u64] {
        &self.words[index * self.width..][..self.width]
    }

    pub(crate) fn is_zero(&self, index: usize) -> bool {
        self.words(index).iter().all(|&word| word == 0)
    }

    #[inline]
    pub(crate) fn add(&mut self, index: usize, addend: &[u64]) {
        let mut carry = 0;
        for (place, word) in self.words[index * self.width..][..self.width].iter_mut().enumerate() {
            carry += u128::from(*word) + u128::from(addend.get(place).copied().unwrap_or(0));
            *word = carry as u64;
            carry >>= 64;
        }
    }

    pub(crate) fn get(&self, index: usize) -> PathCount {
        let halves = self.words(index).iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        PathCount(BigUint::new(halves.collect()))
    }
}
