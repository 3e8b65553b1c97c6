//! Counts and lists the different orders of a list that may have repeated values.
//!
//! The orders, called *arrangements*, are listed in dictionary order. For example, the list 0 1 1 has
//! the three arrangements 0 1 1, 1 0 1 and 1 1 0.

/// Returns the number of arrangements of a `sorted` list. The count must fit in 53 bits.
pub(super) fn count(sorted: &[u8]) -> u64 {
    let mut count = 1;
    let mut placed = 0;
    for equal_values in sorted.chunk_by(|a, b| a == b) {
        for copy in 1..=equal_values.len() as u64 {
            placed += 1;
            count = count * placed / copy;
        }
    }
    count
}

/// Returns the arrangement of a `sorted` list that has this `index` in dictionary order.
pub(super) fn nth(sorted: &[u8], mut index: u64) -> Vec<u8> {
    let mut values = sorted.to_vec();
    for position in 0..values.len() {
        // Try each remaining value at this position, from small to large. `with_current` arrangements
        // have the current value here. If `index` lies beyond them, skip them and try the next value.
        loop {
            let (current, rest) = values[position..].split_at_mut(1);
            let with_current = count(rest);
            if index < with_current {
                break;
            }
            index -= with_current;
            let next_larger = rest.partition_point(|&value| value <= current[0]);
            std::mem::swap(&mut current[0], &mut rest[next_larger]);
        }
    }
    values
}

/// Changes `values` to the next arrangement in dictionary order. The last arrangement is not changed.
#[inline]
pub(super) fn advance(values: &mut [u8]) {
    // The pivot is the last value that is smaller than the value after it. The code swaps the pivot with
    // the smallest larger value to its right, and then sorts the rest. So 1 3 2 2 becomes 2 1 2 3.
    let Some(pivot) = values.windows(2).rposition(|pair| pair[0] < pair[1]) else { return };
    let mut next_larger = values.len() - 1;
    while values[next_larger] <= values[pivot] {
        next_larger -= 1;
    }
    values.swap(pivot, next_larger);
    values[pivot + 1..].reverse();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_and_indexing_give_the_same_ascending_arrangements() {
        let sorted = [0, 0, 1, 2, 2, 2, 5];
        assert_eq!(count(&sorted), 420);
        let mut values = sorted;
        for index in 1..420 {
            let previous = values;
            advance(&mut values);
            assert!(previous < values);
            assert_eq!(nth(&sorted, index), values);
        }
    }
}
