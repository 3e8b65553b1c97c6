//! The number of start boards for each value of a measure.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

/// The number of start boards for each value of one measure. In JSON it is an object such as
/// `{"1": 18, "2": 24}`, which says that 18 starts have the value 1 and 24 have the value 2.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Histogram(BTreeMap<u64, u64>);

/// A range of values, and the number of start boards whose value is in that range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bin {
    /// The smallest value of the range.
    pub first: u64,
    /// The largest value of the range.
    pub last: u64,
    /// The number of start boards whose value is from `first` to `last`.
    pub starts: u64,
}

impl Histogram {
    /// Lists each value that occurs, in ascending order, with its number of start boards.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().map(|(&value, &starts)| (value, starts))
    }

    /// Returns the smallest value of the measure, or `None` if the histogram has counted no board.
    pub fn smallest(&self) -> Option<u64> {
        self.0.keys().next().copied()
    }

    /// Returns the largest value of the measure, or `None` if the histogram has counted no board.
    pub fn largest(&self) -> Option<u64> {
        self.0.keys().next_back().copied()
    }

    /// Returns the middle one of the [`quartiles`](Self::quartiles).
    pub fn median(&self) -> Option<u64> {
        self.quartiles().map(|[_, median, _]| median)
    }

    /// Returns the three quartiles, or `None` if there are no start boards.
    ///
    /// The first quartile is the smallest value such that at least a quarter of the starts have that
    /// value or less. The second and third are defined in the same way for two and three quarters.
    pub fn quartiles(&self) -> Option<[u64; 3]> {
        let total: u64 = self.0.values().sum();
        let quartile = |quarters: u64| {
            let mut so_far = 0;
            for (value, starts) in self.iter() {
                so_far += starts;
                if 4 * so_far >= quarters * total {
                    return Some(value);
                }
            }
            None
        };
        Some([quartile(1)?, quartile(2)?, quartile(3)?])
    }

    /// Divides the values into ranges of equal width, for drawing. The width is 1, 2 or 5 times a
    /// power of ten. It is the smallest such width that gives at most `most_bins` ranges.
    ///
    /// # Panics
    /// Panics if `most_bins` is 0.
    pub fn bins(&self, most_bins: usize) -> Vec<Bin> {
        let (Some(smallest), Some(largest)) = (self.smallest(), self.largest()) else {
            return Vec::new();
        };
        let mut round_widths = (0..=18).flat_map(|zeros| [1, 2, 5].map(|n| n * 10_u64.pow(zeros)));
        let width = round_widths
            .find(|width| largest / width - smallest / width < most_bins as u64)
            .expect("at least one bin is allowed");
        let bin = |index: u64| {
            let first = smallest.max(index * width);
            let last = largest.min(index * width + (width - 1));
            Bin { first, last, starts: self.0.range(first..=last).map(|(_, starts)| starts).sum() }
        };
        (smallest / width..=largest / width).map(bin).collect()
    }
}

/// Collects pairs of a value and a number of start boards. The numbers of equal values are added.
impl FromIterator<(u64, u64)> for Histogram {
    fn from_iter<I: IntoIterator<Item = (u64, u64)>>(pairs: I) -> Self {
        let mut histogram = BTreeMap::new();
        for (value, starts) in pairs {
            *histogram.entry(value).or_default() += starts;
        }
        Self(histogram)
    }
}

// JSON keys are strings, and serde does not convert them to numbers inside a flattened struct.
impl<'de> Deserialize<'de> for Histogram {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let parse = |(value, starts): (String, u64)| match value.parse() {
            Ok(value) => Ok((value, starts)),
            Err(error) => Err(serde::de::Error::custom(error)),
        };
        BTreeMap::<String, u64>::deserialize(from)?.into_iter().map(parse).collect()
    }
}

/// A bin displays as its range of values, such as `10-19`, or as a single value.
impl fmt::Display for Bin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last {
            write!(f, "{}", self.first)
        } else {
            write!(f, "{}-{}", self.first, self.last)
        }
    }
}
