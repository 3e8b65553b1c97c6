//! Checks a sample of the values in an old table against the table's rules.
//!
//! In table formats 1 and 2, the checksums of the `values` file do not depend on the rules. A `values`
//! file that was copied from a table with the same boards but different rules therefore passes its
//! checksums. To notice such a file, this module computes a few values again from the stored values of
//! the next two layers. Tables of format 3 need no such check, because their checksums depend on the
//! rules.

use std::collections::BTreeSet;

use super::error::GameError;
use super::solved::{SolvedGame, ValueSource};
use crate::kernel::Packed;

/// The largest relative difference between a stored and a recomputed value that rounding explains.
/// The two values are sums of the same few dozen terms, added in different orders.
const TOLERANCE: f64 = 1e-12;

impl SolvedGame {
    /// Fails if the game is a table of format 1 or 2 whose sampled values contradict its rules.
    pub(super) fn spot_check(&self) -> Result<(), GameError> {
        let ValueSource::Table(reader) = &self.values else { return Ok(()) };
        if reader.table.detects_foreign_values() {
            return Ok(());
        }
        for layer in sampled_layers(self.layers) {
            for (afterstate, stored) in sampled_entries(reader.middle_block(layer)?) {
                if let Some(expected) = self.recompute(layer, afterstate)?
                    && (stored - expected).abs() > TOLERANCE * expected
                {
                    return Err(reader.table.damaged_values().into());
                }
            }
        }
        Ok(())
    }

    /// Returns the mean value of the states that can follow `afterstate`, which is in `layer`.
    /// Returns `None` if one of those states cannot be rated.
    fn recompute(&self, layer: usize, afterstate: Packed) -> Result<Option<f64>, GameError> {
        let board = self.prepared.packer.unpack(afterstate);
        let mut mean = 0.0;
        for (spawn, _, state, probability) in self.prepared.outcomes(&board) {
            if spawn.is_at_limit {
                mean += probability;
                continue;
            }
            let Some(rating) = self.rate_in(layer + spawn.step, &state)? else { return Ok(None) };
            mean += probability * rating.value;
        }
        Ok(Some(mean))
    }
}

/// Returns the layers that are 0, 1, 3, 7, ... layers away from either end of a table of `count`
/// layers. The last layers matter most, because their values are computed first. If a table received
/// another table's `values` file while it was unfinished, only its last layers have wrong values.
fn sampled_layers(count: usize) -> BTreeSet<usize> {
    let distances = (0..).map(|power| (1 << power) - 1).take_while(|&distance| distance < count);
    distances.flat_map(|distance| [distance, count - 1 - distance]).collect()
}

/// Returns the entries that have the lowest, the median and the highest of the distinct values.
/// Many afterstates are worth exactly 0 or 1 under any rules, so three random ones would say little.
fn sampled_entries(mut entries: Vec<(Packed, f64)>) -> Vec<(Packed, f64)> {
    entries.sort_by(|a, b| a.1.total_cmp(&b.1));
    entries.dedup_by_key(|&mut (_, value)| value);
    match entries.len() {
        0..=3 => entries,
        len => vec![entries[0], entries[len / 2], entries[len - 1]],
    }
}
