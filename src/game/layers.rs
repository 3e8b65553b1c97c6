//! Finding the layers, from the first to the last.
//!
//! A new tile leads one or two layers on, so each layer follows from the afterstates of the two
//! before it. Nothing else has to be remembered, and states are never stored.

use std::ops::AddAssign;
use std::sync::Arc;

use super::error::GameError;
use super::gather::Gatherer;
use super::rules::Rules;
use super::store::{Leased, Store, Tally};
use crate::kernel::{BATCH, Batch, Moved, Packed};
use crate::runtime::{Progress, Run, Stage, Work};

/// A job's candidates then fit a core's own cache.
pub(super) const BOARDS_PER_JOB: usize = 512;

impl Rules {
    pub(super) fn report(
        &self,
        run: &Run,
        stage: Stage,
        layer: usize,
        boards: u64,
        store: &dyn Store,
    ) {
        let place = Some(self.place(layer));
        run.report(|| Progress { place, disk: store.disk_used(), ..Progress::new(stage, boards) });
    }

    /// Whether no layer comes after these. A new tile leads at most two layers on.
    pub(super) fn is_over(&self, tallies: &[Tally]) -> bool {
        let last_opening =
            self.openings.last().filter(|_| !self.is_new).map_or(0, |opening| opening.layer);
        tallies.len() > last_opening.max(2)
            && tallies[tallies.len() - 2..].iter().all(|tally| tally.afterstates == 0)
    }

    /// Adds layers to `store` until there are `count` or the game is over, and as long as `go_on`.
    pub(super) fn explore(
        &self,
        run: &Run,
        store: &mut dyn Store,
        count: usize,
        go_on: impl Fn(&[Tally]) -> Result<(), GameError>,
    ) -> Result<(), GameError> {
        let first = store.tallies().len();
        let mut found = 0;
        if first >= count || self.is_over(store.tallies()) {
            return Ok(());
        }
        // The last layers, the latest first.
        let mut open = (first.saturating_sub(2)..first)
            .rev()
            .map(|layer| store.afterstates(run, layer))
            .collect::<Result<Vec<_>, _>>()?;
        let mut states = Gatherer::new(run);
        let mut afterstates = Gatherer::new(run);
        for layer in first..count {
            self.report(run, Stage::Exploring, layer, found, store);
            go_on(store.tallies())?;
            run.check()?;
            self.check_size(layer)?;
            let tally = self.find_layer(run, layer, &open, &mut states, &mut afterstates)?;
            open.truncate(1);
            let mut list = Leased::zeroed(run, tally.afterstates as usize)?;
            let mut rest = &mut list.items[..];
            let parts =
                afterstates.shards().iter().map(|shard| (shard, rest.split_off_mut(..shard.len())));
            run.for_each(Work::of(afterstates.len(), 2), parts, |(shard, part)| {
                part.expect("the list has room for every shard").copy_from_slice(shard)
            })?;
            open.insert(0, store.push(run, tally, list)?);
            found += tally.states;
            if self.is_over(store.tallies()) {
                break;
            }
        }
        Ok(())
    }

    fn find_layer(
        &self,
        run: &Run,
        layer: usize,
        open: &[Arc<Leased<Packed>>],
        states: &mut Gatherer,
        afterstates: &mut Gatherer,
    ) -> Result<Tally, GameError> {
        let explored = self.openings_in(layer).filter(|opening| self.is_explored(&opening.board));
        let mut openings: Vec<_> =
            explored.filter_map(|opening| self.canonical_form(&opening.board)).collect();
        // A start with no free tile packs as 0, which cannot be gathered. It is alone in its layer.
        openings.dedup();
        // A job is afterstates and the code of their new tile, or openings and none.
        let mut jobs: Vec<_> =
            openings.chunks(BOARDS_PER_JOB).map(|boards| (boards, None)).collect();
        for spawn in self.spawns.iter().filter(|spawn| !spawn.is_at_limit) {
            let sources = open
                .get(spawn.step - 1)
                .into_iter()
                .flat_map(|sources| sources.chunks(BOARDS_PER_JOB));
            jobs.extend(sources.map(|boards| (boards, Some(spawn.code))));
        }
        let shards = if openings == [0] {
            std::slice::from_ref(&openings)
        } else {
            states.gather(run, &jobs, |boards, code, out, _: &mut u64| {
                let count = self.spawn(boards, *code, out, |_, _| ());
                self.kernel.canonicalise(out[..count.next_multiple_of(BATCH)].as_chunks_mut().0);
                count
            })?;
            states.shards()
        };

        let may_move = self.moves.left_after(layer as u32) > 0;

        let jobs: Vec<_> = shards
            .iter()
            .flat_map(|shard| shard.chunks(BOARDS_PER_JOB))
            .map(|boards| (boards, ()))
            .collect();
        let ends = afterstates.gather(run, &jobs, |boards, (), out, ends| {
            self.make_moves(boards, may_move, out, ends)
        })?;
        if ends.overflowed && may_move {
            return Err(self.too_large());
        }
        Ok(Tally {
            states: shards.iter().map(|shard| shard.len() as u64).sum(),
            afterstates: afterstates.len() as u64,
            dead: ends.dead,
        })
    }

    /// Writes each of `boards` with a tile of this `code` in each empty cell, or as it is if there
    /// is none, and says how many that makes. Whole batches may be read from `out`. `mark` is told
    /// the index of each of `boards`, and where its own begin.
    #[inline(always)]
    pub(super) fn spawn(
        &self,
        boards: &[Packed],
        code: Option<u8>,
        out: &mut Vec<Packed>,
        mut mark: impl FnMut(usize, usize),
    ) -> usize {
        /// Most afterstates have no more gaps than this.
        const AT_ONCE: usize = 4;
        out.resize(out.len().max(16 * boards.len() + BATCH), 0);
        let Some(code) = code.map(Packed::from) else {
            out[..boards.len()].copy_from_slice(boards);
            return boards.len();
        };
        let mut count = 0;
        for (index, &board) in boards.iter().enumerate() {
            mark(index, count);
            let pairs = board | board >> 1;
            let mut empty = !(pairs | pairs >> 2) & self.low_bits;
            // The product adds the nibbles up in the top one. An afterstate has at most 15 gaps.
            let end = count + (empty.wrapping_mul(0x1111_1111_1111_1111) >> 60) as usize;
            // Writing a few too many is cheaper than a loop whose end is mispredicted.
            loop {
                for spawned in &mut out[count..count + AT_ONCE] {
                    *spawned = board | ((empty & empty.wrapping_neg()) * code);
                    empty &= empty.wrapping_sub(1);
                }
                count += AT_ONCE;
                if empty == 0 {
                    break;
                }
            }
            count = end;
        }
        count
    }

    /// Writes the afterstates of `states` if they `may_move`, and says how many there are.
    fn make_moves(
        &self,
        states: &[Packed],
        may_move: bool,
        out: &mut Vec<Packed>,
        ends: &mut Ends,
    ) -> usize {
        out.resize(out.len().max(4 * states.len() + 1), 0);
        let mut moved = Moved::BLANK;
        let mut count = 0;
        for states in states.chunks(BATCH) {
            self.kernel.make_moves(&padded(states), may_move, &mut moved);
            for index in 0..states.len() {
                let after = moved.after.each_ref().map(|after| after[index]);
                let any_move = after.into_iter().fold(0, |any, board| any | board);
                ends.dead += u64::from(any_move == Moved::BARRED);
                for board in after {
                    out[count] = board;
                    count += usize::from(is_afterstate(board));
                }
            }
        }
        ends.overflowed |= moved.overflowed;
        if may_move { count } else { 0 }
    }
}

/// Whether what a move gave is a board, and neither of the signs for none.
#[inline(always)]
pub(super) fn is_afterstate(board: Packed) -> bool {
    board != Moved::BARRED && board != Moved::AT_LIMIT
}

/// Up to a batch of `boards`. The first fills the rest, so that nothing happens there but what
/// happens anyway.
#[inline(always)]
pub(super) fn padded(boards: &[Packed]) -> Batch {
    boards
        .try_into()
        .unwrap_or_else(|_| std::array::from_fn(|index| *boards.get(index).unwrap_or(&boards[0])))
}

/// What moves did besides making afterstates.
#[derive(Default)]
struct Ends {
    dead: u64,
    overflowed: bool,
}

impl AddAssign for Ends {
    fn add_assign(&mut self, other: Self) {
        self.dead += other.dead;
        self.overflowed |= other.overflowed;
    }
}
