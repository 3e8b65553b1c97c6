//! Rates the four moves of a position by looking up their afterstates in a solved game.

use super::error::GameError;
use super::explore::is_afterstate;
use super::goal::Goal;
use super::solved::{SolvedGame, ValueSource};
use super::value_map::ValueRequest;
use crate::board::{Board, Move, Transform};
use crate::kernel::{Moved, PACK, Packed, TOP_CODE};
use crate::runtime::Work;

/// The value of a position, and the value of each move from that position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The value of the position if the player always makes the best move.
    pub value: f64,
    /// The value of each move, in the order of [`Move::ALL`]. A move that is not allowed has `None`.
    pub options: [Option<f64>; 4],
    /// Whether the position already has the goal tile.
    pub is_won: bool,
}

impl Rating {
    /// Returns the moves that have the highest value. Values that differ by a relative amount of
    /// 1e-12 or less count as equal.
    pub fn best_moves(self) -> impl Iterator<Item = Move> {
        /// Two equally good moves may differ in their last bits, because their values are sums of
        /// the same terms in different orders.
        const TOLERANCE: f64 = 1e-12;
        let highest = self.options.into_iter().flatten().fold(0.0, f64::max);
        let is_best = move |value: f64| highest - value <= TOLERANCE * highest;
        Move::ALL
            .into_iter()
            .filter(move |&direction| self.options[direction as usize].is_some_and(is_best))
    }
}

/// A position that has been packed so that its moves can be looked up.
#[derive(Clone, Copy)]
struct PackedPosition {
    board: Packed,
    layer: usize,
    /// Whether the position already has the goal tile.
    is_won: bool,
}

impl SolvedGame {
    /// Returns the rating of each position, or `None` for a position that the game does not contain.
    /// A position may be a rotation or reflection of a position of the game. The work uses all
    /// threads.
    ///
    /// # Errors
    /// Fails if the table is damaged.
    pub fn rate(&self, positions: &[Board]) -> Result<Vec<Option<Rating>>, GameError> {
        /// A thread takes this many positions at a time, so that handing out the work costs little.
        const POSITIONS_PER_JOB: usize = 16 * PACK;
        let work = Work::of(positions.len(), 200);
        let jobs = self.run.limits.map(work, positions.chunks(POSITIONS_PER_JOB), |positions| {
            let mut ratings = Vec::with_capacity(positions.len());
            for pack in positions.chunks(PACK) {
                self.rate_in_any_orientation(pack, &mut ratings)?;
            }
            Ok::<_, GameError>(ratings)
        });
        let mut ratings = Vec::with_capacity(positions.len());
        for job in jobs {
            ratings.extend(job?);
        }
        Ok(ratings)
    }

    /// Appends the ratings of up to 32 `positions` to `ratings`. Each position is first looked up as
    /// it is given. If the game lacks that board, its rotations and reflections are tried.
    fn rate_in_any_orientation(
        &self,
        positions: &[Board],
        ratings: &mut Vec<Option<Rating>>,
    ) -> Result<(), GameError> {
        let mut pack = [None; PACK];
        for (packed, position) in pack.iter_mut().zip(positions) {
            let has_shape = (position.rows(), position.cols()) == self.shape();
            if has_shape && self.rules().keeps_locks(position) {
                *packed = self.pack_position(position, None);
            }
        }
        for (position, rating) in positions.iter().zip(self.rate_pack(&pack[..positions.len()])?) {
            ratings.push(if rating.is_some() { rating } else { self.rate_transformed(position)? });
        }
        Ok(())
    }

    /// Rates `position` through the first of its rotations and reflections that the game contains.
    /// The moves in the result refer to `position` as it is given.
    fn rate_transformed(&self, position: &Board) -> Result<Option<Rating>, GameError> {
        for transform in self.rules().orientations(position) {
            if transform == Transform::Identity {
                continue;
            }
            let packed = self.pack_position(&position.transformed(transform), None);
            if let Some(rating) = self.rate_pack(&[packed])?[0] {
                let options =
                    Move::ALL.map(|direction| rating.options[transform.turn(direction) as usize]);
                return Ok(Some(Rating { options, ..rating }));
            }
        }
        Ok(None)
    }

    /// Returns the rating of a state of `layer`, or `None` if the game does not contain the state.
    pub(super) fn rate_in(&self, layer: usize, state: &Board) -> Result<Option<Rating>, GameError> {
        Ok(self.rate_pack(&[self.pack_position(state, Some(layer))])?[0])
    }

    /// Packs `board`. If `layer` is `None`, the sum of the tiles decides the board's layer. Returns
    /// `None` if a tile cannot be packed, or if no layer has the board's sum.
    fn pack_position(&self, board: &Board, layer: Option<usize>) -> Option<PackedPosition> {
        let (packed, sum) = self.prepared.packer.pack(board)?;
        let layer = layer.or_else(|| self.prepared.layer_of(sum))?;
        Some(PackedPosition { board: packed, layer, is_won: self.rules().is_at_limit(board) })
    }

    /// Rates up to 32 positions with one call of the kernel.
    fn rate_pack(
        &self,
        positions: &[Option<PackedPosition>],
    ) -> Result<[Option<Rating>; PACK], GameError> {
        let present = positions
            .iter()
            .enumerate()
            .filter_map(|(index, position)| position.map(|position| (index, position)));
        let mut states = [0; PACK];
        for (index, position) in present.clone() {
            states[index] = position.board;
        }
        let mut moved = Moved::BLANK;
        self.prepared.kernel.make_moves(&states, true, &mut moved);
        let afterstates_of = |index: usize| moved.after.each_ref().map(|after| after[index]);

        if let ValueSource::Memory(maps) = &self.values {
            for (index, position) in present.clone() {
                if let Some(map) = maps.get(position.layer) {
                    map.prefetch(&afterstates_of(index).map(|board| ValueRequest { board, index }));
                }
            }
        }
        let mut ratings = [None; PACK];
        for (index, position) in present {
            ratings[index] = self.rating(position, afterstates_of(index), moved.merges[index])?;
        }
        Ok(ratings)
    }

    /// Rates one position, given the `afterstates` and `merges` that the kernel reports for its four
    /// moves. Returns `None` if the game does not contain one of the afterstates.
    fn rating(
        &self,
        position: PackedPosition,
        afterstates: [Packed; 4],
        merges: u64,
    ) -> Result<Option<Rating>, GameError> {
        let moves_left = self.moves.left_after(position.layer as u32);
        let points = self.prepared.points(merges);
        let mut options = [None; 4];
        for direction in Move::ALL {
            let board = afterstates[direction as usize];
            if moves_left == 0 || board == Moved::BARRED {
                continue;
            }
            let later_value = if !is_afterstate(board) {
                // The move makes the goal tile.
                Some(1.0)
            } else if moves_left > 1 && overflows(merges, direction) {
                None
            } else {
                self.afterstate_value(position.layer, board)?
            };
            let Some(later_value) = later_value else { return Ok(None) };
            options[direction as usize] = Some(later_value + points[direction.axis()]);
        }
        let has_survived = moves_left == 0 && self.goal() == Goal::Survive;
        let value = if position.is_won || has_survived {
            1.0
        } else {
            options.into_iter().flatten().fold(0.0, f64::max)
        };
        Ok(Some(Rating { value, options, is_won: position.is_won }))
    }
}

/// Returns whether a move merges two tiles into a tile that is too large for four bits. `merges` has
/// the four-bit code of each merging pair: 32 bits for vertical moves, then 32 for horizontal moves.
fn overflows(merges: u64, direction: Move) -> bool {
    let codes = (merges >> (32 * direction.axis())) as u32;
    (0..8).any(|nibble| (codes >> (4 * nibble)) as u8 & TOP_CODE == TOP_CODE)
}
