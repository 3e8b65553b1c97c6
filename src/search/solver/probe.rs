//! The last few moves of a path, searched depth first.

use crate::board::{Move, Tile};
use crate::kernel::{Grids, Prospect, SURVEY_REACH};
use crate::search::Run;

/// Searches, letter by letter, for a path of at most a given length to a tile. It may pass over a
/// path to which there is a shorter one, so what it finds is the first only if it is a shortest.
pub(super) struct Probe<'r> {
    descent: Descent<'r>,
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
    /// What the opposite move gave instead.
    sibling: &'g [u8],
}

/// For each move: a transpose and two children.
const GRIDS_PER_MOVE: usize = 3;

impl<'r> Probe<'r> {
    /// A probe for paths of up to `longest` moves.
    pub(super) fn new(run: &'r Run<'r>, target: Tile, longest: u32) -> Self {
        assert!(longest <= SURVEY_REACH + 1);
        Self {
            descent: Descent { run, target },
            scratch: Grids::new(run.shape, GRIDS_PER_MOVE * longest as usize),
        }
    }

    pub(super) fn search(&mut self, grid: &[u8], moves: u32) -> Option<Vec<Move>> {
        let node = Node { grid, transposed: false, only_shifted: false, sibling: &[] };
        let scratch = self.scratch.span_mut(0, GRIDS_PER_MOVE * moves as usize);
        let mut path = self.descent.first_path(node, moves - 1, scratch)?;
        path.reverse();
        Some(path)
    }
}

impl Descent<'_> {
    /// A path from `node` with one move and at most `more` after it, last move first.
    #[inline]
    fn first_path(&self, node: Node, more: u32, scratch: &mut [u8]) -> Option<Vec<Move>> {
        let Prospect::Open { columns, rows } = self.run.kernel.survey(node.grid, self.target, more)
        else {
            return Some(Vec::new());
        };
        // Leaving out an axis that the survey rules out is sound by the mass bound (see
        // `Board::ceiling`). The grid's columns are the lines of the move that led here; if that
        // merged nothing it left their tiles in order, so another move along them does what it
        // would have done alone, and the path is not a shortest.
        let columns = columns && !node.only_shifted;
        let axes = if node.transposed {
            [(true, rows), (false, columns)]
        } else {
            [(true, columns), (false, rows)]
        };
        axes.into_iter().filter(|&(_, open)| open).find_map(|(vertical, _)| match more {
            0 => Some(vec![Move::along(vertical, false)]),
            _ => self.along(vertical, node, more, scratch),
        })
    }

    /// The same, for paths that start along one axis.
    fn along(
        &self,
        vertical: bool,
        node: Node,
        more: u32,
        scratch: &mut [u8],
    ) -> Option<Vec<Move>> {
        let (kernel, shape) = (&self.run.kernel, self.run.shape);
        let (transpose, scratch) = scratch.split_at_mut(shape.bytes);
        let (first, scratch) = scratch.split_at_mut(shape.bytes);
        let (second, scratch) = scratch.split_at_mut(shape.bytes);
        let across = vertical == node.transposed;
        if across {
            kernel.transpose(node.grid, transpose);
        }
        let lines = if across { &*transpose } else { node.grid };
        let height = if vertical { shape.rows } else { shape.cols };
        let effects = [
            kernel.slide_columns(lines, height, false, first),
            kernel.slide_columns(lines, height, true, second),
        ];
        for (toward_end, grid, sibling) in [(false, &*first, &*second), (true, second, first)] {
            let effect = effects[usize::from(toward_end)];
            // Sound because the sibling is reached in fewer moves.
            if !effect.changed || (!across && !effect.merged && grid == node.sibling) {
                continue;
            }
            let child = Node { grid, transposed: !vertical, only_shifted: !effect.merged, sibling };
            if let Some(mut path) = self.first_path(child, more - 1, scratch) {
                path.push(Move::along(vertical, toward_end));
                return Some(path);
            }
        }
        None
    }
}
