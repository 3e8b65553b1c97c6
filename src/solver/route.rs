//! Finds the first path from one board to another given board. The *first* path is the shortest, with
//! ties broken by the move order U, D, L, R.
//!
//! The explorer searches breadth first until the goal appears in its transposition table. A board
//! is not expanded if its tiles can no longer merge into the tiles of the goal.

use super::solution::Solution;
use crate::board::{Board, MovePath, Tile};
use crate::kernel::Grid;
use crate::runtime::Stop;
use crate::space::{Context, Explorer, Recording, Search, Symmetry};

/// The length of [`Masses`]: one item for each rank of tile, and a last item that is always 0.
const RANKS: usize = Tile::RANKS + 1;

/// Implements [`Search::route`].
pub(crate) fn route(search: &Search, start: &Board, goal: &Board) -> Solution {
    let context = Context::new(search, start, Symmetry::None);
    let (path, stopped) = match find_path(&context, goal) {
        Ok(path) => (path, None),
        Err(stop) => (None, Some(stop)),
    };
    let reached = Some(path.is_some());
    let bound = start.mass_bound(search.moves.left_after(0));
    Solution { reached, stopped, ..Solution::new(start, path.unwrap_or_default(), bound) }
}

/// Returns the first path to `goal`, or `None` if no path within the move limit reaches it. The *first*
/// path is the shortest, with ties broken by the move order U, D, L, R.
fn find_path(context: &Context, goal: &Board) -> Result<Option<MovePath>, Stop> {
    let start = &context.start;
    let has_same_shape = (start.rows(), start.cols()) == (goal.rows(), goal.cols());
    // Every move pushes all tiles against a wall. A goal whose tiles do not rest against a wall can
    // therefore be reached only if it is the start board itself.
    let could_be_reached = start == goal || goal.rests_on_a_wall();
    if !has_same_shape || !could_be_reached {
        return Ok(None);
    }
    let goal_masses = Masses::of(&context.shape.grid_of(goal));
    let mut explorer = Explorer::new(context, Recording::FirstEdges);
    loop {
        let found = explorer.find(goal);
        let depth = explorer.depth();
        let moves_left = context.moves.left_after(depth);
        if found.is_some() || moves_left == 0 || explorer.is_exhausted() {
            return Ok(found);
        }
        let hopeless = |grid: Grid| !Masses::of(grid.cells).could_become(&goal_masses, moves_left);
        explorer
            .advance(Some(&hopeless), |states, tile| context.report(depth + 1, states, tile))?;
    }
}

/// For each rank, the sum of a board's tiles that have at least that rank. For example, on the row
/// `8 4 2 2` the tiles from 2 up add up to 16, those from 4 up to 12, and those from 8 up to 8.
struct Masses([u64; RANKS]);

impl Masses {
    /// Computes the masses of a board from the ranks of its cells.
    fn of(ranks: &[u8]) -> Self {
        let mut masses = [0; RANKS];
        // The array first counts the tiles of each rank. The second loop turns the counts into
        // sums.
        for &rank in ranks {
            masses[usize::from(rank)] += 1;
        }
        for rank in (0..RANKS - 1).rev() {
            masses[rank] = masses[rank] * Tile::from_rank(rank as u8).value() + masses[rank + 1];
        }
        Self(masses)
    }

    /// Returns false if this board certainly cannot become the goal within `moves` moves. A result
    /// of true proves nothing.
    ///
    /// A board's *mass* at rank `r` is the sum of its tiles that have rank `r` or higher. Two
    /// conditions must hold for every `r`. First, this board's mass at `r` must not exceed the goal's,
    /// because merging only moves mass to higher ranks. Second, this board's mass at `r - moves` must
    /// be at least the goal's mass at `r`, because a tile rises by at most one rank in each move.
    fn could_become(&self, goal: &Self, moves: u32) -> bool {
        (0..RANKS).all(|rank| {
            (self.0[rank]..=self.0[rank.saturating_sub(moves as usize)]).contains(&goal.0[rank])
        })
    }
}
