//! A beam search: quick to find a long path to a large tile, and no proof that none is larger.
//!
//! It only ever adds a path that can be replayed, so unlike the explorer it is free to drop boards
//! on the strength of a score or a hash.

use std::cmp::Reverse;

use super::witness::Witness;
use crate::board::{Move, MovePath, Tile};
use crate::kernel::{Grid, Grids};
use crate::runtime::{Block, Stop};
use crate::space::Context;

/// The beam gives up after this many moves without a better score.
const PATIENCE: usize = 150;
/// How many recent hashes are kept for each board of the beam's width.
const MEMORY_SPAN: usize = 128;

/// A board's place in the beam before, and the move from it: `4 * place + move`.
type Step = u32;

fn move_of(step: Step) -> Move {
    Move::ALL[step as usize % 4]
}

/// Replaces `best` if a beam of `width` boards finds a larger tile, or as large a one sooner. No tile
/// is larger than `bound`.
pub(super) fn improve(
    context: &Context,
    width: usize,
    bound: Tile,
    best: &mut Witness,
) -> Result<(), Stop> {
    let bytes = context.shape.bytes;
    let mut beam = Block::<u8>::zeroed(&context.run, width * bytes)?;
    let mut next = Block::<u8>::zeroed(&context.run, width * bytes)?;
    let mut scratch = Grids::new(context.shape, 3);
    let mut recent = Block::<u64>::zeroed(&context.run, MEMORY_SPAN * width)?;
    let mut lease = context.run.lease();
    let mut trail: Vec<Vec<Step>> = Vec::new();
    let mut record = 0;
    let mut record_at = 0;
    beam[..bytes].copy_from_slice(&context.shape.grid_of(&context.start));

    while (best.tile < bound || trail.len() + 1 < best.path.len())
        && context.moves.left_after(trail.len() as u32) > 0
        && trail.len() < record_at + PATIENCE
    {
        context.run.check()?;
        let mut ranked = Vec::new();
        let grid = |place: usize| Grid {
            cells: &beam[place * bytes..][..bytes],
            after: trail.last().map(|steps| move_of(steps[place])),
        };
        for pair in 0..2 * trail.last().map_or(1, Vec::len) {
            let (spare, children) = scratch.span_mut(0, 3).split_at_mut(bytes);
            let effect =
                context.kernel.slide_both(grid(pair / 2), pair % 2 == 0, false, spare, children);
            let tile = Tile::from_rank(children[..bytes].iter().copied().fold(0, u8::max));
            if best.is_beaten_by(tile, trail.len() + 1) {
                *best = Witness { tile, path: retrace(&trail, 2 * pair as Step) };
            }
            // Both moves merge the same values.
            let score = score(&children[..bytes]);
            for (side, child) in
                children.chunks(bytes).enumerate().filter(|&(side, _)| effect.changed[side])
            {
                let hash = fingerprint(child);
                let slot = (hash % (MEMORY_SPAN * width) as u64) as usize;
                if std::mem::replace(&mut recent[slot], hash) != hash {
                    ranked.push((Reverse(score), (2 * pair + side) as Step));
                }
            }
        }
        ranked.sort_unstable();
        ranked.truncate(width);
        let Some(&(Reverse(top_score), ..)) = ranked.first() else { break };
        if top_score > record {
            record = top_score;
            record_at = trail.len();
        }
        // The beam is kept in the order of its paths, so that among equal scores the first wins.
        ranked.sort_unstable_by_key(|&(_, step)| step);
        for (out, &(.., step)) in next.chunks_exact_mut(bytes).zip(&ranked) {
            context.kernel.slide(
                grid(step as usize / 4),
                move_of(step),
                scratch.span_mut(0, 1),
                out,
            );
        }
        std::mem::swap(&mut beam, &mut next);
        lease.grow(ranked.len() * size_of::<Step>())?;
        trail.push(ranked.iter().map(|&(.., step)| step).collect());
    }
    Ok(())
}

/// A hash that, unlike the table's, is the same on every CPU and in every version, since the path
/// that a stopped search prints depends on it.
fn fingerprint(grid: &[u8]) -> u64 {
    grid.as_chunks().0.iter().fold(0, |hash: u64, &word| {
        let mixed = (hash ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 29
    })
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
