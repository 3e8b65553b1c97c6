//! The forward pass, which finds the boards of each layer, from the first layer to the last.
//!
//! A move keeps the sum of the tiles, and a new tile raises the sum by 2 or 4. In a whole game, the
//! states of sum 12 are therefore the afterstates of sum 10 with a new 2, plus the afterstates of
//! sum 8 with a new 4. Making every move from those states gives the afterstates of sum 12.
//!
//! Each layer thus follows from the afterstates of the two layers before it. Only afterstates are
//! stored. The states are dropped as soon as their moves have been made.

use std::ops::AddAssign;

use super::error::GameError;
use super::gather::Gatherer;
use super::prepared::PreparedGame;
use super::store::{Afterstates, LayerStore, LayerTally};
use crate::board::{Board, Tile};
use crate::kernel::{Moved, PACK, Pack, Packed};
use crate::runtime::{Progress, Run, Stage};

/// A thread expands this many boards at a time. Their children then fit in the cache of one core.
pub(super) const BOARDS_PER_JOB: usize = 512;

impl PreparedGame {
    /// Tells the caller's progress function that the search has reached `layer`, and has handled
    /// this number of `boards`.
    pub(super) fn report(
        &self,
        run: &Run,
        stage: Stage,
        layer: usize,
        boards: u64,
        store: &dyn LayerStore,
    ) {
        let place = Some(self.place(layer));
        run.report(|| Progress { place, disk: store.disk_used(), ..Progress::new(stage, boards) });
    }

    /// Returns whether `tallies` covers every layer of the game.
    ///
    /// A new tile advances at most two layers. The game is therefore over after two layers in a row
    /// that have no afterstates, unless the game can also begin in a later layer.
    pub(super) fn is_over(&self, tallies: &[LayerTally]) -> bool {
        // A new game begins with the sum 4, 6 or 8, so in one of the layers 0 to 2.
        let mut last_opening_layer = 2;
        if !self.is_new
            && let Some(last) = self.openings.last()
        {
            last_opening_layer = last.layer.max(last_opening_layer);
        }
        tallies.len() > last_opening_layer
            && tallies[tallies.len() - 2..].iter().all(|tally| tally.afterstates == 0)
    }

    /// Adds layers to `store` until the store has `max_layers` layers or the game is over. Before
    /// each layer, `check` receives the sizes of the layers so far, and may end the search with an
    /// error.
    pub(super) fn explore(
        &self,
        run: &Run,
        store: &mut dyn LayerStore,
        max_layers: usize,
        check: impl Fn(&[LayerTally]) -> Result<(), GameError>,
    ) -> Result<(), GameError> {
        let first_layer = store.tallies().len();
        if first_layer >= max_layers || self.is_over(store.tallies()) {
            return Ok(());
        }
        // `previous[0]` holds the afterstates of the layer before the current layer, and
        // `previous[1]` holds the afterstates of the layer before that.
        let mut previous = Vec::new();
        for layer in (first_layer.saturating_sub(2)..first_layer).rev() {
            previous.push(store.afterstates(run, layer)?);
        }
        let mut states = Gatherer::new(run);
        let mut afterstates = Gatherer::new(run);
        let mut states_found = 0;
        for layer in first_layer..max_layers {
            self.report(run, Stage::Exploring, layer, states_found, store);
            check(store.tallies())?;
            run.check()?;
            self.check_reserved_tile(layer)?;
            let tally = self.find_layer(run, layer, &previous, &mut states, &mut afterstates)?;
            previous.truncate(1);
            previous.insert(0, store.push(run, tally, afterstates.to_list(run)?)?);
            states_found += tally.states;
            if self.is_over(store.tallies()) {
                break;
            }
        }
        Ok(())
    }

    /// Fails if merges could make the packer's reserved tile in `layer` or earlier. The four-bit code
    /// of that tile stands for all the tiles that never merge, so a real tile of that size would be
    /// mistaken for one of them.
    fn check_reserved_tile(&self, layer: usize) -> Result<(), GameError> {
        let Some(reserved) = self.packer.reserved_tile() else { return Ok(()) };
        if self.rules.limit().is_some_and(|limit| limit < reserved) {
            return Ok(());
        }
        for opening in &self.openings {
            let small_tiles =
                self.packer.free_tiles(&opening.board).filter(|&tile| tile < reserved);
            let sum: u64 = small_tiles.map(Tile::value).sum();
            let most_added = 4 * (layer + 1).saturating_sub(opening.layer) as u64;
            if sum + most_added >= reserved.value() {
                return Err(self.packer.too_large());
            }
        }
        Ok(())
    }

    /// Returns whether the search makes moves from the board `opening`, on which the game begins. The
    /// search normally makes no moves from a board that has the limit tile (see `Rules::limit`). The
    /// exception is a position that the caller gave when asking for odds, because the caller wants the
    /// values of that position's moves.
    fn expands_opening(&self, opening: &Board) -> bool {
        let wants_rated_moves = self.rules.goal.is_some() && !self.is_new;
        wants_rated_moves || !self.rules.is_at_limit(opening)
    }

    /// Finds the distinct states and afterstates of `layer`, and leaves them in `states` and
    /// `afterstates`. `previous` holds the afterstates of the last two layers, the nearest first.
    fn find_layer(
        &self,
        run: &Run,
        layer: usize,
        previous: &[Afterstates],
        states: &mut Gatherer,
        afterstates: &mut Gatherer,
    ) -> Result<LayerTally, GameError> {
        let mut openings: Vec<_> = self
            .openings_in(layer)
            .filter(|opening| self.expands_opening(&opening.board))
            .filter_map(|opening| self.canonical_form(&opening.board))
            .collect();
        openings.dedup();
        // A packed board leaves out the locked tiles, so a start that has only locked tiles is packed
        // as 0. The hash table that removes duplicates uses 0 for an empty slot, and cannot hold this
        // board. The board is the only one in its layer, so the hash table is simply skipped.
        let state_lists = if openings == [0] {
            std::slice::from_ref(&openings)
        } else {
            self.find_states(run, &openings, previous, states)?;
            states.shards()
        };

        let may_move = self.moves.left_after(layer as u32) > 0;
        let jobs: Vec<_> = state_lists
            .iter()
            .flat_map(|list| list.chunks(BOARDS_PER_JOB))
            .map(|boards| (boards, ()))
            .collect();
        let totals = afterstates.gather(run, &jobs, |boards, (), out, totals| {
            self.make_moves(boards, may_move, out, totals)
        })?;
        if totals.overflowed && may_move {
            return Err(self.packer.too_large());
        }
        Ok(LayerTally {
            states: state_lists.iter().map(|list| list.len() as u64).sum(),
            afterstates: afterstates.len() as u64,
            dead: totals.dead,
        })
    }

    /// Fills `states` with the boards of one layer on which the player is about to move. They are the
    /// boards of the `previous` layers with a new tile added, and any boards on which the game begins
    /// (`openings`).
    fn find_states(
        &self,
        run: &Run,
        openings: &[Packed],
        previous: &[Afterstates],
        states: &mut Gatherer,
    ) -> Result<(), GameError> {
        // Each job holds some boards, and the four-bit code of the tile to add to them. The boards on
        // which the game begins get no new tile.
        let mut jobs: Vec<_> =
            openings.chunks(BOARDS_PER_JOB).map(|boards| (boards, None)).collect();
        for spawn in self.spawns.iter().filter(|spawn| !spawn.is_at_limit) {
            if let Some(sources) = previous.get(spawn.step - 1) {
                jobs.extend(
                    sources.chunks(BOARDS_PER_JOB).map(|boards| (boards, Some(spawn.code))),
                );
            }
        }
        states.gather(run, &jobs, |boards, code, out, _: &mut u64| {
            let count = self.add_new_tiles(boards, *code, out, |_, _| ());
            self.kernel.canonicalise(out[..count.next_multiple_of(PACK)].as_chunks_mut().0);
            count
        })?;
        Ok(())
    }

    /// Writes the children of `boards` to the front of `out`, and returns the number of children.
    /// A board has one child for each empty cell, with a tile of the given `code` in that cell. If
    /// `code` is `None`, the boards are copied unchanged.
    ///
    /// For each board, `on_board` receives the board's index and the index of its first child. `out`
    /// is left long enough that the caller can round the count up to a multiple of [`PACK`].
    #[inline(always)]
    pub(super) fn add_new_tiles(
        &self,
        boards: &[Packed],
        code: Option<u8>,
        out: &mut Vec<Packed>,
        mut on_board: impl FnMut(usize, usize),
    ) -> usize {
        /// Children are written in groups of this size. Most afterstates have at most four empty
        /// cells, so one group is usually enough.
        const GROUP: usize = 4;
        out.resize(out.len().max(16 * boards.len() + PACK), 0);
        let Some(code) = code.map(Packed::from) else {
            out[..boards.len()].copy_from_slice(boards);
            return boards.len();
        };
        let mut count = 0;
        for (index, &board) in boards.iter().enumerate() {
            on_board(index, count);
            // `empty` marks each empty cell by setting the lowest of the cell's four bits. For example,
            // the four-cell board 0x2001 gives 0x0110.
            let pairs = board | board >> 1;
            let mut empty = !(pairs | pairs >> 2) & self.low_bits;
            // The multiplication adds up the marks, which leaves the number of empty cells in the top
            // four bits of the product. The number fits there, because an afterstate has at least one
            // tile and so at most 15 empty cells.
            let end = count + (empty.wrapping_mul(0x1111_1111_1111_1111) >> 60) as usize;
            // The last group may write a few extra boards, which the next children overwrite. That
            // costs less than a loop of exact length, whose end the CPU would often mispredict.
            loop {
                for child in &mut out[count..count + GROUP] {
                    let lowest_empty = empty & empty.wrapping_neg();
                    *child = board | (lowest_empty * code);
                    empty &= empty.wrapping_sub(1);
                }
                count += GROUP;
                if empty == 0 {
                    break;
                }
            }
            count = end;
        }
        count
    }

    /// Writes the afterstates of `states` to the front of `out`, and returns their number. If
    /// `may_move` is false, the function only counts the dead states, and returns 0.
    fn make_moves(
        &self,
        states: &[Packed],
        may_move: bool,
        out: &mut Vec<Packed>,
        totals: &mut MoveTotals,
    ) -> usize {
        out.resize(out.len().max(4 * states.len() + 1), 0);
        let mut moved = Moved::BLANK;
        let mut count = 0;
        for states in states.chunks(PACK) {
            self.kernel.make_moves(&padded(states), may_move, &mut moved);
            for index in 0..states.len() {
                let after = moved.after.each_ref().map(|after| after[index]);
                let any_move = after.into_iter().fold(0, |any, board| any | board);
                totals.dead += u64::from(any_move == Moved::BARRED);
                // Every result is written, but `count` advances only past real afterstates. This
                // avoids a branch that the CPU could not predict.
                for board in after {
                    out[count] = board;
                    count += usize::from(is_afterstate(board));
                }
            }
        }
        totals.overflowed |= moved.overflowed;
        if may_move { count } else { 0 }
    }
}

/// Returns whether the kernel's result for a move is a real board. The kernel gives special values
/// for a move that is not allowed, and for a move that reaches the goal tile.
#[inline(always)]
pub(super) fn is_afterstate(board: Packed) -> bool {
    board != Moved::BARRED && board != Moved::AT_LIMIT
}

/// Pads `boards` with copies of the first board, to the 32 boards that a kernel takes. A copy cannot
/// cause a tile overflow that the real boards do not cause.
#[inline(always)]
pub(super) fn padded(boards: &[Packed]) -> Pack {
    boards
        .try_into()
        .unwrap_or_else(|_| std::array::from_fn(|index| *boards.get(index).unwrap_or(&boards[0])))
}

/// What was noticed while the moves of a layer were made.
#[derive(Default)]
struct MoveTotals {
    /// The number of states that allow no move.
    dead: u64,
    /// Whether a merge made a tile that is too large for four bits.
    overflowed: bool,
}

impl AddAssign for MoveTotals {
    fn add_assign(&mut self, other: Self) {
        self.dead += other.dead;
        self.overflowed |= other.overflowed;
    }
}
