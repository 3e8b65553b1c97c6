//! The last few moves of a path, searched depth first.

use crate::board::{Move, Tile};
use crate::kernel::{Grid, Grids, Prospect, SURVEY_REACH};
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

/// A board on the way.
#[derive(Clone, Copy)]
struct Node<'g> {
    grid: Grid<'g>,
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

    pub(super) fn search(&mut self, grid: Grid, moves: u32) -> Option<Vec<Move>> {
        let node = Node { grid, only_shifted: false, sibling: &[] };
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
        let Prospect::Open { columns, rows } =
            self.run.kernel.survey(node.grid.cells, self.target, more)
        else {
            return Some(Vec::new());
        };
        // Leaving out an axis that the survey rules out is sound by the mass bound (see
        // `Board::ceiling`). The grid's columns are the lines of the move that led here; if that
        // merged nothing it left their tiles in order, so another move along them does what it
        // would have done alone, and the path is not a shortest.
        let columns = columns && !node.only_shifted;
        let axes = if node.grid.is_transposed() {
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
        let (spare, scratch) = scratch.split_at_mut(shape.bytes);
        let (children, scratch) = scratch.split_at_mut(2 * shape.bytes);
        let effects = kernel.slide_both(node.grid, vertical, spare, children);
        let (first, second) = children.split_at(shape.bytes);
        let across = vertical == node.grid.is_transposed();
        for (toward_end, cells, sibling) in [(false, first, second), (true, second, first)] {
            let (direction, effect) =
                (Move::along(vertical, toward_end), effects[usize::from(toward_end)]);
            // Sound because the sibling is reached in fewer moves.
            if !effect.changed || (!across && !effect.merged && cells == node.sibling) {
                continue;
            }
            let grid = Grid::after(direction, cells);
            let child = Node { grid, only_shifted: !effect.merged, sibling };
            if let Some(mut path) = self.first_path(child, more - 1, scratch) {
                path.push(direction);
                return Some(path);
            }
        }
        None
    }
}
