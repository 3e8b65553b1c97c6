//! Where each move of each kept state leads. The HTML page uses this to let a reader play moves.

use super::selection::Selection;
use super::subgraph::first_equivalent;
use crate::board::{Board, Move, Tile, Transform};
use crate::runtime::Run;
use crate::space::{Dedup, Depth, NodeId};

/// The result of a move that changes a board.
pub(crate) struct MoveTarget {
    /// The id of the state that the move leads to, or `None` if the view leaves that state out.
    pub(crate) id: Option<usize>,
    /// The rotation or reflection that turns the board after the move into that state's board.
    pub(crate) transform: Transform,
    /// The largest tile that the state can reach, or `None` if the graph does not tell.
    pub(crate) best_tile: Option<Tile>,
    /// The fewest moves from the state to each tile that is larger than the start's largest tile. For
    /// example, if the start's largest tile is 8, the list holds the moves to 16, then to 32, and so
    /// on.
    ///
    /// This list is filled only under `Dedup::Global` with a move limit. There, a move can return to
    /// the same or an earlier depth. A user who makes such a move on the HTML page has fewer moves left
    /// than the state's depth implies, so `best_tile` may be too high. The page finds the true best
    /// tile by comparing this list with the moves that are left.
    pub(crate) distances: Vec<u32>,
}

impl MoveTarget {
    /// The result of a move that changes the board, when the graph knows nothing more about it.
    const UNKNOWN: Self =
        Self { id: None, transform: Transform::Identity, best_tile: None, distances: Vec::new() };
}

/// The results of the moves U, D, L and R of one state. An entry is `None` if the move changes
/// nothing, or if the state has no moves left.
type MoveTargets = [Option<MoveTarget>; 4];

impl Selection<'_> {
    /// Returns the results of the four moves of each kept state, indexed by the state's id.
    pub(crate) fn move_targets(&self, run: &Run) -> Vec<MoveTargets> {
        self.move_targets_with(|tile| self.puzzle.distances_to(run, tile))
    }

    /// Implements `move_targets`. For each state of the whole graph, `distances_to` gives the fewest
    /// moves that make a tile. It returns `None` if it cannot compute those numbers.
    fn move_targets_with(
        &self,
        distances_to: impl Fn(Tile) -> Option<Vec<u32>>,
    ) -> Vec<MoveTargets> {
        let summary = self.puzzle.summary();
        let boards = self.subgraph.boards(0..self.node_count()).enumerate();
        let mut targets: Vec<_> = boards.map(|(id, board)| self.targets_of(id, &board)).collect();
        let returning_costs_moves =
            summary.dedup == Dedup::Global && summary.horizon() != Depth::All;
        if returning_costs_moves {
            for rank in self.subgraph.start().max_tile().rank() + 1..=summary.max_tile.rank() {
                let Some(distances) = distances_to(Tile::from_rank(rank)) else {
                    self.do_without_distances(&mut targets);
                    break;
                };
                self.for_each_move(&mut targets, |_, reached, target| {
                    target.distances.push(distances[reached.index()]);
                });
            }
        }
        targets
    }

    fn targets_of(&self, id: usize, board: &Board) -> MoveTargets {
        let state = self.subgraph.original(id);
        let moves_left =
            self.puzzle.summary().horizon().left_after(self.puzzle.depth(state) as u32);
        let moves = self.puzzle.moves(state);
        Move::ALL.map(|direction| match moves[direction as usize] {
            Some((target, transform)) => Some(MoveTarget {
                id: self.subgraph.id_of(target),
                transform: first_equivalent(transform, || self.puzzle.reader()(target)),
                best_tile: Some(self.puzzle.tiles(target).1),
                distances: Vec::new(),
            }),
            None if moves_left > 0 && board.slide(direction) != *board => Some(MoveTarget::UNKNOWN),
            None => None,
        })
    }

    /// Makes `targets` safe to show when the distances to some tile are missing.
    fn do_without_distances(&self, targets: &mut [MoveTargets]) {
        self.for_each_move(targets, |state, reached, target| {
            if self.puzzle.depth(reached) > self.puzzle.depth(state) {
                // The page would take a partial list for a whole one, and show too low a best tile.
                target.distances.clear();
            } else {
                // This move returns to the same or an earlier depth. The best tile of `reached`
                // assumes more moves than the player now has left, so the page must not show that
                // tile.
                *target = MoveTarget::UNKNOWN;
            }
        });
    }

    /// Calls `visit` for each move of a kept state that has an edge in the whole graph. The arguments
    /// are the state, the state that the move reaches, and the move's entry in `all_targets`.
    fn for_each_move(
        &self,
        all_targets: &mut [MoveTargets],
        mut visit: impl FnMut(NodeId, NodeId, &mut MoveTarget),
    ) {
        for (id, targets) in all_targets.iter_mut().enumerate() {
            let state = self.subgraph.original(id);
            for (target, arrival) in targets.iter_mut().zip(self.puzzle.moves(state)) {
                if let (Some(target), Some((reached, _))) = (target, arrival) {
                    visit(state, reached, target);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::runtime::Limits;
    use crate::space::{Search, View};

    #[test]
    fn a_stop_between_two_tiles_leaves_no_partial_distances() {
        let board = Board::new([[8, 8, 0], [8, 8, 0], [0, 2, 0]]).unwrap();
        let space = Search::new().moves(5).dedup(Dedup::Global).explore(&board);
        let selection = space.view(View::Full);
        let run = Run::start(&Limits::default());
        let list_lengths = |targets: Vec<MoveTargets>| -> BTreeSet<usize> {
            targets.iter().flatten().flatten().map(|target| target.distances.len()).collect()
        };
        assert_eq!(list_lengths(selection.move_targets(&run)), BTreeSet::from([2]));

        let stopped_after_first_tile = selection.move_targets_with(|tile| {
            if tile.value() == 16 { selection.puzzle.distances_to(&run, tile) } else { None }
        });
        assert_eq!(list_lengths(stopped_after_first_tile), BTreeSet::from([0]));
    }
}
