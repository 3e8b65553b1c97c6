//! A breadth-first search from many start boards at once.
//!
//! Starts with the same tiles often reach the same board at the same depth. The search therefore
//! gives each start of a *group* one bit, and stores with each board the set of starts that have
//! reached it. One visit to a board then serves all those starts.
//!
//! For example, let start 0 lead to the boards A and B, and start 1 to B and C. The layer at depth 1
//! is then A with the set {0}, B with {0, 1} and C with {1}. That is three visits in place of four.
//! A start has as many states as there are sets that contain it.

use super::move_cache::{BoardId, MoveCache, NO_CHILD};
use super::packed::{PackedShape, max_exponent};
use super::tally::Measures;
use crate::runtime::{Lease, Run, Stop};
use crate::space::{Dedup, Search};

/// A set of start boards of one group. Bit `i` stands for the start at index `i`.
type StartSet = u64;

/// The largest number of start boards that are searched at once.
pub(super) const GROUP_LEN: usize = StartSet::BITS as usize;
/// The memory, in bytes, that is counted for each board in the cache. It covers all the arrays of the
/// cache and of the search, and the old copy of an array that is growing.
const BYTES_PER_BOARD: usize = 96;
/// The cache is emptied between two groups if it has more boards than this.
const MOST_BOARDS: u64 = 1 << 21;

/// The start boards that have reached one board.
#[derive(Clone, Copy, Default)]
struct Visits {
    /// The start boards for which this board is already a state.
    earlier: StartSet,
    /// The start boards that reach this board with the move that is being made now.
    arriving: StartSet,
}

/// The search that one thread uses for all its groups of start boards.
pub(super) struct GroupSearch<'a> {
    run: &'a Run,
    moves: u32,
    dedup: Dedup,
    cache: MoveCache<'a>,
    /// The number of boards above which the cache is emptied.
    most_boards: usize,
    /// The visits of each board in the cache, by id.
    visits: Vec<Visits>,
    /// The boards at the current depth.
    layer: Vec<BoardId>,
    /// Item `i` is the set of start boards that reach the board `layer[i]` at the current depth.
    layer_starts: Vec<StartSet>,
    /// The boards that some start board has visited, so that their [`Visits::earlier`] is not empty.
    visited: Vec<BoardId>,
    /// The boards that the current move has reached, so that their [`Visits::arriving`] is not empty.
    reached: Vec<BoardId>,
    lease: Lease,
}

impl<'a> GroupSearch<'a> {
    pub(super) fn new(shape: &'a PackedShape, search: &Search, run: &'a Run) -> Self {
        // Limit the cache to a quarter of the boards that fit in this thread's share of the memory. One
        // factor of 2 is for the arrays, which grow by doubling. The other is because the cache is
        // emptied only between two groups of start boards, and may grow to twice its limit during a
        // group.
        let bytes_per_thread = run.room() / run.limits.thread_count() as u64;
        let affordable_boards = bytes_per_thread / (4 * BYTES_PER_BOARD) as u64;
        Self {
            run,
            moves: search.moves.left_after(0),
            dedup: search.effective_dedup(),
            cache: MoveCache::new(shape, search.symmetry),
            most_boards: affordable_boards.min(MOST_BOARDS) as usize,
            visits: Vec::new(),
            layer: Vec::new(),
            layer_starts: Vec::new(),
            visited: Vec::new(),
            reached: Vec::new(),
            lease: run.lease(),
        }
    }

    /// Empties the cache of moves, which keeps it small and fast.
    pub(super) fn forget_boards(&mut self) {
        self.cache.clear();
    }

    /// Searches from each of the packed `starts`, and returns their measures in the same order.
    ///
    /// There may be at most [`GROUP_LEN`] start boards. They must be different canonical forms, and
    /// must all have the same largest tile. After an error, this search must not be used again.
    pub(super) fn measure(&mut self, starts: &[u64]) -> Result<[Measures; GROUP_LEN], Stop> {
        if self.cache.len() > self.most_boards {
            self.cache.clear();
        }
        self.make_room_for(starts.len())?;
        self.reached.clear();
        for (index, &start) in starts.iter().enumerate() {
            let id = self.cache.id_of(start);
            self.visits[id as usize].arriving = 1 << index;
            self.reached.push(id);
        }

        let start_exponent = usize::from(starts.first().map_or(0, |&start| max_exponent(start)));
        let mut measures = [Measures::default(); GROUP_LEN];
        // For each exponent, this holds the starts that have reached a board with that largest tile.
        let mut have_tile = [0; 16];
        for depth in 0.. {
            let had_tile = have_tile;
            self.form_layer(&mut have_tile);
            // The search is breadth-first, so the first depth at which a start reaches a tile is the
            // length of the shortest path to that tile. A later and larger tile overwrites the result.
            for exponent in start_exponent + 1..have_tile.len() {
                for index in members(have_tile[exponent] & !had_tile[exponent]) {
                    measures[index].path_length = depth;
                    measures[index].doublings = (exponent - start_exponent) as u8;
                }
            }
            if self.layer.is_empty() || depth == self.moves {
                break;
            }
            if self.dedup == Dedup::Depth {
                self.count_and_forget_states(&mut measures);
                self.run.check()?;
            }
            self.follow_moves()?;
        }
        self.count_and_forget_states(&mut measures);
        Ok(measures)
    }

    /// Builds the next layer from the boards that the last move reached. Such a board is a new state
    /// for each start board that reaches it for the first time. Those start boards are also added to
    /// `have_tile[e]`, where `e` is the exponent of the new state's largest tile.
    #[inline(never)]
    fn form_layer(&mut self, have_tile: &mut [StartSet; 16]) {
        // The CPU cannot predict which boards are new, so the loop has no branch on that. It writes
        // every board to the end of each list, and then keeps the board only if it belongs there.
        let mut layer_len = 0;
        let mut visited_len = self.visited.len();
        self.layer.resize(self.reached.len(), NO_CHILD);
        self.layer_starts.resize(self.reached.len(), 0);
        self.visited.resize(visited_len + self.reached.len(), NO_CHILD);
        let (layer, layer_starts) = (&mut self.layer[..], &mut self.layer_starts[..]);
        let (visits, visited) = (&mut self.visits[..], &mut self.visited[..]);
        for &id in &self.reached {
            let Visits { earlier, arriving } = visits[id as usize];
            let new_starts = arriving & !earlier;
            visits[id as usize] = Visits { earlier: earlier | arriving, arriving: 0 };
            have_tile[usize::from(self.cache.max_exponent(id) % 16)] |= new_starts;
            layer[layer_len] = id;
            layer_starts[layer_len] = new_starts;
            layer_len += usize::from(new_starts != 0);
            visited[visited_len] = id;
            visited_len += usize::from(earlier == 0);
        }
        self.layer.truncate(layer_len);
        self.visited.truncate(visited_len);
    }

    /// Makes one move from every board of the layer. Each start board that has reached a board then
    /// also reaches the children of that board. The children are listed in `reached`.
    #[inline(never)]
    fn follow_moves(&mut self) -> Result<(), Stop> {
        self.make_room_for(4 * self.layer.len())?;
        self.cache.expand(&self.layer);
        // A child is added to the list `reached` only when the first start arrives at it. The
        // placeholder `NO_CHILD` is marked as already reached, so it is never added.
        self.visits[NO_CHILD as usize].arriving = StartSet::MAX;
        let mut reached_len = 0;
        self.reached.resize(4 * self.layer.len(), NO_CHILD);
        let (visits, reached) = (&mut self.visits[..], &mut self.reached[..]);
        for (&id, &starts) in self.layer.iter().zip(&self.layer_starts) {
            for child in self.cache.children(id) {
                let arriving = &mut visits[child as usize].arriving;
                reached[reached_len] = child;
                reached_len += usize::from(*arriving == 0);
                *arriving |= starts;
            }
        }
        self.reached.truncate(reached_len);
        Ok(())
    }

    /// Adds to the state count of each start board the number of boards that it has visited. Then marks
    /// every board as unvisited again.
    #[inline(never)]
    fn count_and_forget_states(&mut self, measures: &mut [Measures; GROUP_LEN]) {
        const LOW_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        // Each start has a counter of one byte, so that one addition serves eight starts. Byte `b` of
        // `counters[c]` counts for start `8 * b + c`. A byte can count at most 255 boards.
        for boards in self.visited.chunks(255) {
            let mut counters = [0; 8];
            for &id in boards {
                let starts = std::mem::take(&mut self.visits[id as usize].earlier);
                for (bit, counter) in counters.iter_mut().enumerate() {
                    *counter += starts >> bit & LOW_BIT_OF_EACH_BYTE;
                }
            }
            for (index, measures) in measures.iter_mut().enumerate() {
                measures.states += u64::from(counters[index % 8].to_le_bytes()[index / 8]);
            }
        }
        self.visited.clear();
    }

    /// Makes sure that the memory budget and `visits` have room for `count` more boards.
    fn make_room_for(&mut self, count: usize) -> Result<(), Stop> {
        let needed = self.cache.len() + count;
        if needed > self.visits.len() {
            let capacity = needed.next_power_of_two();
            self.lease.resize(capacity * BYTES_PER_BOARD)?;
            self.visits.resize(capacity, Visits::default());
        }
        Ok(())
    }
}

/// Lists the indices of the start boards in a set.
fn members(mut set: StartSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}
