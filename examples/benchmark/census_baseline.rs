//! A plain census on one thread. It searches from each start in turn, breadth first, with a hash set.

use ahash::AHashSet;

use crate::small_boards::{Cells, SmallBoards, unpack};

/// Returns the most states that any start of this size has, with any number of moves.
pub fn most_states(rows: usize, cols: usize, max_tile: u64) -> usize {
    let boards = SmallBoards::new(rows, cols, true);
    let values_per_cell = u64::from(max_tile.ilog2()) + 1;
    let mut seen = AHashSet::new();
    let mut most = 0;
    for number in 1..values_per_cell.pow(boards.len as u32) {
        // The digits of `number`, in the base `values_per_cell`, are the cells of the start.
        let mut start = [0; 16];
        for (cell, power) in start[..boards.len].iter_mut().zip(0..) {
            *cell = (number / values_per_cell.pow(power) % values_per_cell) as u8;
        }
        // The rotations and reflections of a start have as many states as the start itself, so only
        // the canonical form needs to be searched.
        if unpack(boards.canonical(&start)) == start {
            most = most.max(count_states(&boards, start, &mut seen));
        }
    }
    most
}

/// Counts the states that `start` can reach. The set `seen` is passed in so that its memory is reused.
fn count_states(boards: &SmallBoards, start: Cells, seen: &mut AHashSet<u64>) -> usize {
    seen.clear();
    seen.insert(boards.canonical(&start));
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(parent) = queue.pop_front() {
        for direction in 0..4 {
            let (child, _) = boards.slide(&parent, direction);
            if child != parent && seen.insert(boards.canonical(&child)) {
                queue.push_back(child);
            }
        }
    }
    seen.len()
}
