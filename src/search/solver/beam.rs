//! A beam search: quick to find a long path to a large tile, and no proof that none is larger.
//!
//! It only ever adds a path that can be replayed, so unlike the explorer it is free to drop boards
//! on the strength of a score or a hash.

use std::cmp::Reverse;

use super::Witness;
use crate::board::{Move, MovePath, Tile};
use crate::kernel::Child;
use crate::search::run::Block;
use crate::search::{Run, Stop};

/// The beam gives up after this many moves without a better score.
const PATIENCE: usize = 150;
/// How many recent hashes are kept for each board of the beam's width.
const MEMORY_SPAN: usize = 128;

/// A board's place in the beam before, and the move from it: `4 * place + move`.
type Step = u32;

/// Replaces `best` if a beam of `width` boards finds a larger tile. It stops at `ceiling`.
pub(super) fn improve(
    run: &Run,
    width: usize,
    ceiling: Tile,
    best: &mut Witness,
) -> Result<(), Stop> {
    let bytes = run.shape.bytes;
    let mut beam = Block::<u8>::zeroed(&run.budget, width * bytes)?;
    let mut candidates = Block::<u8>::zeroed(&run.budget, 4 * width * bytes)?;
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
        let (mut children, mut ranked) = ([Child::UNSET; 4], Vec::new());
        let boards = beam.chunks_exact(bytes).take(trail.last().map_or(1, Vec::len));
        for (place, (grid, out)) in boards.zip(candidates.chunks_exact_mut(4 * bytes)).enumerate() {
            run.kernel.expand(grid, out, &mut children);
            let steps = (4 * place as Step..).zip(&children).zip(out.chunks_exact(bytes));
            for ((step, child), grid) in steps.filter(|((_, child), _)| child.changed) {
                if child.max_tile > best.tile {
                    *best = Witness { tile: child.max_tile, path: retrace(&trail, step) };
                }
                let hash = hasher.hash_one(&child.key.0[..run.kernel.key_len()]);
                if std::mem::replace(&mut recent[hash as usize % (MEMORY_SPAN * width)], hash)
                    != hash
                {
                    ranked.push((Reverse(score(grid)), hash, step));
                }
            }
        }
        ranked.sort_unstable();
        ranked.truncate(width);
        let Some(&(Reverse(top_score), ..)) = ranked.first() else { break };
        if top_score > record {
            (record, record_at) = (top_score, trail.len());
        }
        for (grid, &(.., step)) in beam.chunks_exact_mut(bytes).zip(&ranked) {
            grid.copy_from_slice(&candidates[step as usize * bytes..][..bytes]);
        }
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
    steps.into_iter().rev().map(|step| Move::ALL[step as usize % 4]).collect()
}
