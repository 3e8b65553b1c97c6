//! The last few moves of a path, searched depth first.

use crate::board::{Move, Tile};
use crate::kernel::{Grids, Prospect, SURVEY_REACH};
use crate::search::Run;

/// Searches, letter by letter, for a path of at most a given length to a tile. It may pass over a
/// path to which there is a shorter one, so what it finds is the first only if it is a shortest.
pub(super) struct Probe<'r> {
    descent: Descent<'r>,
    moves: u32,
    /// For each move, a transpose and a child.
    scratch: Grids,
}

struct Descent<'r> {
    run: &'r Run<'r>,
    target: Tile,
}

/// A board on the way. After a horizontal move its grid is left transposed.
#[derive(Clone, Copy)]
struct Node<'g> {
    grid: &'g [u8],
    transposed: bool,
    /// Whether the move that led here merged nothing.
    only_shifted: bool,
}

impl<'r> Probe<'r> {
    pub(super) fn new(run: &'r Run<'r>, target: Tile, moves: u32) -> Self {
        assert!((1..=SURVEY_REACH + 1).contains(&moves));
        Self {
            descent: Descent { run, target },
            moves,
            scratch: Grids::new(run.shape, 2 * moves as usize),
        }
    }

    pub(super) fn search(&mut self, grid: &[u8]) -> Option<Vec<Move>> {
        let node = Node { grid, transposed: false, only_shifted: false };
        let scratch = self.scratch.span_mut(0, 2 * self.moves as usize);
        let mut path = self.descent.first_path(node, self.moves - 1, scratch)?;
        path.reverse();
        Some(path)
    }
}

impl Descent<'_> {
    /// A path from `node` with one move and at most `more` after it, last move first.
    fn first_path(&self, node: Node, more: u32, scratch: &mut [u8]) -> Option<Vec<Move>> {
        let (kernel, shape) = (&self.run.kernel, self.run.shape);
        let (transpose, scratch) = scratch.split_at_mut(shape.bytes);
        let (child, scratch) = scratch.split_at_mut(shape.bytes);
        let Prospect::Open { columns, rows } = kernel.survey(node.grid, self.target, more) else {
            return Some(Vec::new());
        };
        for vertical in [true, false] {
            // The grid's own columns are the lines of the move that led here.
            let across = vertical == node.transposed;
            // Sound by the mass bound: see `Board::ceiling`.
            if !(if across { rows } else { columns }) {
                continue;
            }
            // Sound because a move that merged nothing left its lines' tiles in the same order, so
            // another along them does what it would have done alone: the path is not a shortest.
            if node.only_shifted && !across {
                continue;
            }
            if more == 0 {
                return Some(vec![Move::along(vertical, false)]);
            }
            if across {
                kernel.transpose(node.grid, transpose);
            }
            let lines = if across { &*transpose } else { node.grid };
            let height = if vertical { shape.rows } else { shape.cols };
            for toward_end in [false, true] {
                let effect = kernel.slide_columns(lines, height, toward_end, child);
                if !effect.changed {
                    continue;
                }
                let next =
                    Node { grid: child, transposed: !vertical, only_shifted: !effect.merged };
                if let Some(mut path) = self.first_path(next, more - 1, scratch) {
                    path.push(Move::along(vertical, toward_end));
                    return Some(path);
                }
            }
        }
        None
    }
}
