//! Where each move of each kept state leads. The HTML page uses this to let a reader play moves.

use super::selection::Selection;
use super::subgraph::first_equivalent;
use crate::board::{Board, Move, Tile, Transform};
use crate::runtime::Run;
use crate::space::{Dedup, Depth};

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
    /// the same or an earlier depth. A reader who has made such a move has fewer moves left than the
    /// state's depth implies, so `best_tile` may be too high.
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
        let summary = self.puzzle.summary();
        let boards = self.subgraph.boards(0..self.node_count()).enumerate();
        let mut targets: Vec<_> = boards.map(|(id, board)| self.targets_of(id, &board)).collect();
        let returning_costs_moves =
            summary.dedup == Dedup::Global && summary.horizon() != Depth::All;
        if returning_costs_moves {
            for rank in self.subgraph.start().max_tile().rank() + 1..=summary.max_tile.rank() {
                let distances = self.puzzle.distances_to(run, Tile::from_rank(rank));
                self.add_distances(&mut targets, distances.as_deref());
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

    /// Appends one number to the `distances` list of each move's target. The caller calls this function
    /// once for each tile that the list covers, from the smallest tile to the largest.
    ///
    /// The argument `distances` gives, for each state of the whole graph, the fewest moves that make
    /// the tile. If those numbers could not be computed, the argument is `None`. Nothing is appended
    /// then, and each move that returns to the same or an earlier depth gets the target `UNKNOWN`.
    fn add_distances(&self, all_targets: &mut [MoveTargets], distances: Option<&[u32]>) {
        for (id, targets) in all_targets.iter_mut().enumerate() {
            let state = self.subgraph.original(id);
            for (target, arrival) in targets.iter_mut().zip(self.puzzle.moves(state)) {
                let (Some(target), Some((reached, _))) = (target, arrival) else { continue };
                if let Some(distances) = distances {
                    target.distances.push(distances[reached.index()]);
                } else if self.puzzle.depth(reached) <= self.puzzle.depth(state) {
                    // This move returns to the same or an earlier depth. The best tile of `reached`
                    // assumes more moves than the player now has left, so the page must not show that
                    // tile.
                    *target = MoveTarget::UNKNOWN;
                }
            }
        }
    }
}
