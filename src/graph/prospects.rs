//! What each move of each kept state leads to, for playing through a view.

use super::part::first_fit;
use super::selection::Selection;
use crate::board::{Board, Move, Tile, Transform};
use crate::runtime::Run;
use crate::space::{Dedup, Depth};

/// A move that changes a board.
pub(crate) struct Prospect {
    /// The state that it leads to, unless that is left out.
    pub(crate) target: Option<usize>,
    pub(crate) transform: Transform,
    /// That state's best tile, if it is known.
    pub(crate) best_tile: Option<Tile>,
    /// A path that has returned has fewer moves left than the state's depth implies. Where that can
    /// happen, these are the fewest moves from there to each larger tile than the start's.
    pub(crate) distances: Vec<u32>,
}

impl Prospect {
    const UNKNOWN: Self = Self {
        target: None,
        transform: Transform::Identity,
        best_tile: None,
        distances: Vec::new(),
    };
}

impl Selection<'_> {
    /// By id and move. A state with no moves left has none.
    pub(crate) fn prospects(&self, run: &Run) -> Vec<[Option<Prospect>; 4]> {
        let summary = self.puzzle.summary();
        let boards = self.part.boards(0..self.node_count()).enumerate();
        let mut prospects: Vec<_> =
            boards.map(|(id, board)| self.prospects_of(id, &board)).collect();
        if summary.dedup != Dedup::Global || summary.horizon() == Depth::All {
            return prospects;
        }
        for rank in self.part.start().max_tile().rank() + 1..=summary.max_tile.rank() {
            let distances = self.puzzle.distances_to(run, Tile::from_rank(rank));
            for (id, prospects) in prospects.iter_mut().enumerate() {
                let state = self.part.original(id);
                for (prospect, arrival) in prospects.iter_mut().zip(self.puzzle.moves(state)) {
                    let Some((prospect, (target, _))) = prospect.as_mut().zip(arrival) else {
                        continue;
                    };
                    match &distances {
                        Some(distances) => prospect.distances.push(distances[target.index()]),
                        // Without them, what follows a returning move would be rated too high.
                        None if self.puzzle.depth(target) <= self.puzzle.depth(state) => {
                            *prospect = Prospect::UNKNOWN
                        }
                        None => {}
                    }
                }
            }
        }
        prospects
    }

    fn prospects_of(&self, id: usize, board: &Board) -> [Option<Prospect>; 4] {
        let state = self.part.original(id);
        let may_move =
            self.puzzle.summary().horizon().left_after(self.puzzle.depth(state) as u32) > 0;
        let moves = self.puzzle.moves(state);
        Move::ALL.map(|direction| match moves[direction as usize] {
            Some((target, transform)) => Some(Prospect {
                target: self.part.number_of(target),
                transform: first_fit(transform, || self.puzzle.reader()(target)),
                best_tile: Some(self.puzzle.tiles(target).1),
                distances: Vec::new(),
            }),
            None => (may_move && board.slide(direction) != *board).then_some(Prospect::UNKNOWN),
        })
    }
}
