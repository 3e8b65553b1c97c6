//! A beam search: quick to find a long path to a large tile, and no proof that none is larger.
//!
//! It only ever adds a path that can be replayed, so unlike the explorer it is free to drop boards
//! on the strength of a score or a hash.

use std::cmp::Reverse;

use super::Witness;
use crate::board::{Move, MovePath, Tile};
use crate::kernel::{Axis, Grid, Grids};
use crate::search::run::Block;
use crate::search::{Run, Stop};

/// The beam gives up after this many moves without a better score.
const PATIENCE: usize = 150;
/// How many recent hashes are kept for each board of the beam's width.
const MEMORY_SPAN: usize = 128;

/// A board's place in the beam before, and the move from it: `4 * place + move`.
type Step = u32;

fn move_of(step: Step) -> Move {
    Move::ALL[step as usize % 4]
}

/// Replaces `best` if a beam of `width` boards finds a larger tile. It stops at `ceiling`.
pub(super) fn improve(
    run: &Run,
    width: usize,
    ceiling: Tile,
    best: &mut Witness,
) -> Result<(), Stop> {
    let bytes = run.shape.bytes;
    let mut beam = Block::<u8>::zeroed(&run.budget, width * bytes)?;
    let mut next = Block::<u8>::zeroed(&run.budget, width * bytes)?;
    let (mut children, mut spare) = (Grids::new(run.shape, 2), Grids::new(run.shape, 1));
    let mut recent = Block::<u64>::zeroed(&run.budget, MEMORY_SPAN * width)?;
    let mut lease = run.budget.lease();
    // A new seed for each width breaks ties differently each time.
    let hasher = ahash::RandomState::with_seeds(width as u64, 0, 0, 0);
    let mut trail: Vec<Vec<Step>> = Vec::new();
    let (mut record, mut record_at) = (0, 0);
    run.shape.write(run.start, &mut beam[..bytes]);

    while best.tile < ceiling
        && run.search.moves.left_after(trail.len() as u32) > 0
        && trail.len() < record_at + PATIENCE
    {
        run.check()?;
        let (mut axis, mut ranked) = (Axis::BLANK, Vec::new());
        let grid = |place: usize| Grid {
            cells: &beam[place * bytes..][..bytes],
            after: trail.last().map(|steps| move_of(steps[place])),
        };
        for pair in 0..2 * trail.last().map_or(1, Vec::len) {
            let (spare, out) = (spare.span_mut(0, 1), children.span_mut(0, 2));
            run.kernel.expand(grid(pair / 2), pair % 2 == 0, spare, out, &mut axis);
            if axis.max_tile > best.tile {
                *best = Witness { tile: axis.max_tile, path: retrace(&trail, 2 * pair as Step) };
            }
            for side in (0..2).filter(|&side| axis.changes[side]) {
                let hash = hasher.hash_one(&axis.keys[side].0[..run.kernel.key_len()]);
                if std::mem::replace(&mut recent[hash as usize % (MEMORY_SPAN * width)], hash)
                    != hash
                {
                    ranked.push((
                        Reverse(score(children.get(side))),
                        hash,
                        (2 * pair + side) as Step,
                    ));
                }
            }
        }
        ranked.sort_unstable();
        ranked.truncate(width);
        let Some(&(Reverse(top_score), ..)) = ranked.first() else { break };
        if top_score > record {
            (record, record_at) = (top_score, trail.len());
        }
        for (out, &(.., step)) in next.chunks_exact_mut(bytes).zip(&ranked) {
            run.kernel.slide(grid(step as usize / 4), move_of(step), spare.span_mut(0, 1), out);
        }
        std::mem::swap(&mut beam, &mut next);
        lease.grow(ranked.len() * size_of::<Step>())?;
        trail.push(ranked.iter().map(|&(.., step)| step).collect());
    }
    Ok(())
}

/// The game's own score, plus a constant: every merge adds the value of the tile that it makes.
fn score(grid: &[u8]) -> u64 {
    grid.iter().map(|&rank| u64::from(rank) << rank).sum()
}

fn retrace(trail: &[Vec<Step>], last: Step) -> MovePath {
    let mut steps = vec![last];
    for beam in trail.iter().rev() {
        steps.push(beam[steps[steps.len() - 1] as usize / 4]);
    }
    steps.into_iter().rev().map(move_of).collect()
}
