//! Finding the first path to a given board.

use super::solution::Solution;
use crate::board::{Board, MovePath, Tile};
use crate::kernel::Grid;
use crate::runtime::Stop;
use crate::space::{Context, Explorer, Keep, Search, Symmetry};

const RANKS: usize = Tile::RANKS + 1;

impl Search {
    /// The first path from `start` to exactly `goal`, not to an image of it. If there is none, the
    /// path is empty and [`reached`](Solution::reached) is false.
    pub fn route(&self, start: &Board, goal: &Board) -> Solution {
        let context = Context::new(self, start, Symmetry::None);
        let found = search(&context, goal);
        let stopped = found.as_ref().err().copied();
        let path = found.ok().flatten();
        let reached = Some(path.is_some());
        let bound = start.mass_bound(self.moves.left_after(0));
        Solution { reached, stopped, ..Solution::new(start, path.unwrap_or_default(), bound) }
    }
}

fn search(context: &Context, goal: &Board) -> Result<Option<MovePath>, Stop> {
    let start = &context.start;
    if (start.rows(), start.cols()) != (goal.rows(), goal.cols())
        || !(start == goal || goal.rests_on_a_wall())
    {
        return Ok(None);
    }
    let wanted = Masses::of(&context.shape.grid_of(goal));
    let mut explorer = Explorer::new(context, Keep::FirstEdges);
    loop {
        let found = explorer.find(goal);
        let depth = explorer.depth();
        let left = context.moves.left_after(depth);
        if found.is_some() || left == 0 || explorer.is_exhausted() {
            return Ok(found);
        }
        let hopeless = |grid: Grid| !Masses::of(grid.cells).could_become(&wanted, left);
        explorer
            .advance(Some(&hopeless), |states, tile| context.report(depth + 1, states, tile))?;
    }
}

/// For each rank, the sum of a board's tiles of at least that rank.
struct Masses([u64; RANKS]);

impl Masses {
    fn of(ranks: &[u8]) -> Self {
        let mut masses = [0; RANKS];
        ranks.iter().for_each(|&rank| masses[usize::from(rank)] += 1);
        for rank in (0..RANKS - 1).rev() {
            masses[rank] = masses[rank] * Tile::from_rank(rank as u8).value() + masses[rank + 1];
        }
        Self(masses)
    }

    /// A no is certain. Merging keeps the sum and only moves it to higher ranks, so no mass ever
    /// falls. And a tile doubles at most once a move, so what the goal has from some rank up must
    /// already be within `moves` ranks of it.
    fn could_become(&self, goal: &Self, moves: u32) -> bool {
        (0..RANKS).all(|rank| {
            (self.0[rank]..=self.0[rank.saturating_sub(moves as usize)]).contains(&goal.0[rank])
        })
    }
}
