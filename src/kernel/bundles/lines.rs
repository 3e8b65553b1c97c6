//! The bit-sliced slide, which moves the same line of 256 boards at once.
//!
//! A *line* is a column for a vertical move, and a row for a horizontal move. The *wall* is the end of
//! the line that the tiles move toward. All boards must run the same instructions, so the slide cannot
//! copy each tile straight to its destination. It works in three steps instead.
//!
//! 1. Merge the tiles without moving them. Of two tiles that merge, the tile nearer to the wall is
//!    doubled and the other tile is removed.
//! 2. For each cell, count the *gaps*, which are the empty cells between that cell and the wall. A tile
//!    must move by exactly that many cells.
//! 3. Move the tiles in *hops* of 1, 2, 4, 8 and 16 cells. A tile takes a hop if the matching bit of
//!    its gap count is set.
//!
//! In this example the wall is on the left. The 8 has three gaps, so it hops by 1 and then by 2.
//!
//! ```text
//! start        . 2 2 . 8 . 4
//! merged       . 4 . . 8 . 4
//! gap counts   0 1 1 2 3 3 4
//! hop by 1     4 . . 8 . . 4
//! hop by 2     4 8 . . . . 4
//! hop by 4     4 8 4 . . . .
//! ```
//!
//! The gap counts stay where they are, and each tile reads the count of the cell that it has reached.
//! That is safe for the following reason. A tile with the count `g` that has moved `d` cells so far has
//! passed at most `d` gaps, so its new cell has a count between `g - d` and `g`. The hops so far have
//! used the low bits of `g`, so `g - d` is `g` with those bits cleared. Every count in that range
//! therefore has the same high bits as `g`, and the remaining hops read only those high bits. In the
//! example, the 8 moves from the count 3 to the count 2, and both counts ask for a hop by 2.

use super::{BoardMask, Ceilings, Effects, SlicedNumber};
use crate::kernel::lanes::LineVector;
use crate::kernel::{GridShape, prefetch};

/// Tells which cells of a board make up each line. A line is a column for a vertical move, and a row
/// for a horizontal move.
#[derive(Clone, Copy)]
pub(super) struct LineLayout {
    line_count: usize,
    line_len: usize,
    /// The difference in cell index between the first cells of two neighbouring lines.
    line_step: usize,
    /// The difference in cell index between two neighbouring cells of one line.
    cell_step: usize,
}

impl LineLayout {
    #[inline(always)]
    pub(super) fn new(GridShape { rows, cols, .. }: GridShape, vertical: bool) -> Self {
        if vertical {
            Self { line_count: cols, line_len: rows, line_step: 1, cell_step: cols }
        } else {
            Self { line_count: rows, line_len: cols, line_step: cols, cell_step: 1 }
        }
    }

    /// Returns two cell indices: that of cell `i` in `line`, and that of cell `i` in the following
    /// line. AVX-512 needs both, because it slides two lines at once. If `line` is the last line, the
    /// two indices are equal.
    #[inline(always)]
    fn cell_indices(self, line: usize, i: usize) -> [usize; 2] {
        let next_line = (line + 1).min(self.line_count - 1);
        let offset = i * self.cell_step;
        [line * self.line_step + offset, next_line * self.line_step + offset]
    }

    #[inline(always)]
    fn load<V: LineVector, const BITS: usize>(
        self,
        line: usize,
        i: usize,
        cells: &[[BoardMask; BITS]],
    ) -> SlicedNumber<V, BITS> {
        let indices = self.cell_indices(line, i);
        SlicedNumber::join([&cells[indices[0]], &cells[indices[V::LINES - 1]]])
    }

    #[inline(always)]
    fn store<V: LineVector, const BITS: usize>(
        self,
        line: usize,
        i: usize,
        cell: SlicedNumber<V, BITS>,
        cells: &mut [[BoardMask; BITS]],
    ) {
        for half in 0..V::LINES {
            cell.store(half, &mut cells[self.cell_indices(line, i)[half]]);
        }
    }
}

/// Slides the rows or the columns of a bundle one after another, and holds the working memory for the
/// current line.
///
/// Each cell has `BITS` bits. A line has at most `MAX_LEN` cells, and a count of its empty cells has
/// `GAP_BITS` bits.
pub(super) struct LineSlider<V, const BITS: usize, const MAX_LEN: usize, const GAP_BITS: usize> {
    layout: LineLayout,
    /// The cells of the current line before the move.
    cells: [SlicedNumber<V, BITS>; MAX_LEN],
    /// For each cell of the line, a mask of the boards that have a tile in that cell.
    occupied: [V; MAX_LEN],
    /// For each cell of the line, a mask of the boards on which the cell's tile equals the previous
    /// tile in the line, ignoring empty cells. [`pair_with_next`](Self::pair_with_next) changes the
    /// masks so that they compare with the next tile.
    paired: [V; MAX_LEN],
    /// The cells of the line after the move. Index 0 is the end that the tiles moved toward.
    slid: [SlicedNumber<V, BITS>; MAX_LEN],
    /// `gaps[i]` counts the empty cells before index `i` of `slid`, when the tiles have merged but
    /// have not yet moved.
    gaps: [SlicedNumber<V, GAP_BITS>; MAX_LEN],
}

impl<V: LineVector, const BITS: usize, const MAX_LEN: usize, const GAP_BITS: usize>
    LineSlider<V, BITS, MAX_LEN, GAP_BITS>
{
    #[inline(always)]
    pub(super) fn new(layout: LineLayout) -> Self {
        let cells = [SlicedNumber::zero(); MAX_LEN];
        let no_boards = [V::splat(0); MAX_LEN];
        let gaps = [SlicedNumber::zero(); MAX_LEN];
        Self { layout, cells, occupied: no_boards, paired: no_boards, slid: cells, gaps }
    }

    /// Slides every line of `cells` in both directions. The boards after the move up or left go to
    /// `toward_start`, and the boards after the move down or right go to `toward_end`.
    #[inline(always)]
    pub(super) fn slide_both(
        &mut self,
        cells: &[[BoardMask; BITS]],
        ceilings: &Ceilings,
        [toward_start, toward_end]: [&mut [[BoardMask; BITS]]; 2],
    ) -> Effects {
        let layout = self.layout;
        let len = self.len();
        let is_large_column = layout.cell_step > 1 && MAX_LEN > 8;
        let mut patterns = LinePatterns::none();
        for line in (0..layout.line_count).step_by(V::LINES) {
            let mut previous_tile = SlicedNumber::zero();
            for i in 0..len {
                self.set_cell(i, layout.load(line, i, cells), &mut previous_tile);
                // The cells of a large board's column are too far apart in memory for the CPU's own
                // prefetcher. So prefetch the next column's input and this column's output.
                if is_large_column {
                    for half in 0..V::LINES {
                        let here = layout.cell_indices(line, i)[half];
                        let next = (here + V::LINES).min(cells.len() - 1);
                        for cell in [&cells[next], &toward_start[here], &toward_end[here]] {
                            prefetch(&cell[0]);
                            prefetch(&cell[2]);
                        }
                    }
                }
            }
            self.find_patterns(ceilings, &mut patterns);
            self.slide::<true>();
            for i in 0..len {
                layout.store(line, len - 1 - i, self.slid[i], toward_end);
            }
            self.pair_with_next();
            self.slide::<false>();
            for i in 0..len {
                layout.store(line, i, self.slid[i], toward_start);
            }
        }
        patterns.effects()
    }

    /// Slides the boards in the mask `moving`, and leaves the other boards unchanged. A board moves
    /// down or right if it is in the mask `toward_end`, and otherwise up or left.
    #[inline(always)]
    pub(super) fn slide_some(
        &mut self,
        moving: BoardMask,
        toward_end: BoardMask,
        cells: &mut [[BoardMask; BITS]],
    ) {
        let layout = self.layout;
        let len = self.len();
        let moving: V = moving.to_line_vector();
        let toward_end: V = toward_end.to_line_vector();
        for line in (0..layout.line_count).step_by(V::LINES) {
            // The boards move in two opposite directions, but all of them must run the same
            // instructions. So the line is reversed on the boards that move up or left. One slide down
            // or right then serves all boards.
            let mut previous_tile = SlicedNumber::zero();
            for i in 0..len {
                let reversed = layout.load(line, len - 1 - i, cells);
                let unreversed = layout.load(line, i, cells);
                self.set_cell(i, reversed.replace_on(toward_end, unreversed), &mut previous_tile);
            }
            self.slide::<true>();
            for i in 0..len {
                let slid = self.slid[i].replace_on(toward_end, self.slid[len - 1 - i]);
                layout.store(line, i, layout.load(line, i, cells).replace_on(moving, slid), cells);
            }
        }
    }

    /// Returns the number of cells in a line. The `min` never changes the result, but it lets the
    /// compiler remove bounds checks.
    #[inline(always)]
    fn len(&self) -> usize {
        self.layout.line_len.min(MAX_LEN)
    }

    /// Stores cell `i` of the current line. Call this for the cells in order, and pass the same
    /// `previous_tile` each time. That variable tracks the last tile seen on each board.
    #[inline(always)]
    fn set_cell(
        &mut self,
        i: usize,
        cell: SlicedNumber<V, BITS>,
        previous_tile: &mut SlicedNumber<V, BITS>,
    ) {
        let occupied = cell.nonzero();
        self.cells[i] = cell;
        self.occupied[i] = occupied;
        self.paired[i] = occupied.and_not(cell.differs(*previous_tile));
        *previous_tile = cell.xor(previous_tile.clear_on(occupied));
    }

    /// Looks for empty cells and equal tiles in the current line, and adds the boards that have them
    /// to `found`.
    #[inline(always)]
    fn find_patterns(&self, ceilings: &Ceilings, found: &mut LinePatterns<V>) {
        let ceiling = SlicedNumber::<V, BITS>::load(&ceilings.0);
        let mut previous_was_paired = V::splat(0);
        for i in 1..self.len() {
            let tile_before = self.occupied[i - 1];
            let tile_here = self.occupied[i];
            let paired = self.paired[i];
            let ceiling_pair = paired.and_not(self.cells[i].differs(ceiling));
            found.gap_before_tile = found.gap_before_tile.or(tile_here.and_not(tile_before));
            found.gap_after_tile = found.gap_after_tile.or(tile_before.and_not(tile_here));
            found.pair = found.pair.or(paired);
            found.ceiling_pair = found.ceiling_pair.or(ceiling_pair);
            found.triple = found.triple.or(paired.and(previous_was_paired));
            previous_was_paired = paired.or(previous_was_paired.and_not(tile_here));
        }
    }

    /// Changes `self.paired` from "this tile equals the previous tile" to "this tile equals the next
    /// tile". To do so, it moves each mark back to the previous tile in the line.
    #[inline(always)]
    fn pair_with_next(&mut self) {
        let mut mark_of_next_tile = V::splat(0);
        for i in (0..self.len()).rev() {
            let own_mark = self.paired[i];
            self.paired[i] = mark_of_next_tile.and(self.occupied[i]);
            mark_of_next_tile = own_mark.or(mark_of_next_tile.and_not(self.occupied[i]));
        }
    }

    /// Slides the current line and writes the result to `self.slid`. The top of this file explains
    /// the method with an example.
    ///
    /// A slide toward the end needs `self.paired` as `set_cell` wrote it. Before a slide toward the
    /// start, call `pair_with_next`.
    #[inline(always)]
    fn slide<const TOWARD_END: bool>(&mut self) {
        let len = self.len();
        // `absorbing` is a mask of the boards on which the previous tile was doubled by a merge. On
        // those boards the next tile is the other half of the merge, so it is removed.
        let mut absorbing = V::splat(0);
        let mut gaps = SlicedNumber::<V, GAP_BITS>::zero();
        let mut staying = SlicedNumber::zero();
        for i in 0..len {
            let from = if TOWARD_END { len - 1 - i } else { i };
            let kept = self.occupied[from].and_not(absorbing);
            let merges = self.paired[from].and_not(absorbing);
            absorbing = merges.or(absorbing.and_not(self.occupied[from]));
            let cell = self.cells[from].keep_on(kept).increment_on(merges);
            // Each tile must move by as many cells as there are empty cells before it. If that number
            // is odd, the tile moves by one cell here, and `hop` moves it the rest of the way. Doing
            // this step here saves a pass over the line.
            let hopping = cell.keep_on(gaps.0[0]);
            self.slid[i.saturating_sub(1)] = staying.xor(hopping);
            staying = cell.xor(hopping);
            self.gaps[i] = gaps;
            gaps = gaps.increment_on(kept.not());
        }
        self.slid[len - 1] = staying;
        for bit in 1..GAP_BITS {
            self.hop(bit);
        }
    }

    /// Moves some tiles `2^bit` cells toward index 0 of `self.slid`. `self.gaps` has a count of empty
    /// cells for each position. A tile moves if the count at its current position has this `bit` set.
    #[inline(always)]
    fn hop(&mut self, bit: usize) {
        let len = self.len();
        let distance = 1 << bit;
        // A tile moves from each cell to the cell that is `distance` places before it. So the cells are
        // visited in the order `first`, `first + distance`, `first + 2 * distance` and so on. Each cell
        // is then loaded once and stored once.
        for first in 0..len.saturating_sub(distance).min(distance) {
            let mut to = first;
            let mut staying = self.slid[first];
            while to + distance < len {
                let cell = self.slid[to + distance];
                let hopping = cell.keep_on(self.gaps[to + distance].0[bit]);
                self.slid[to] = staying.xor(hopping);
                to += distance;
                staying = cell.xor(hopping);
            }
            self.slid[to] = staying;
        }
    }
}

/// The patterns of tiles that decide what a move does. Each field is a mask of the boards that have
/// the pattern in at least one line.
struct LinePatterns<V> {
    /// An empty cell comes just before a tile, so a move up or left changes the board.
    gap_before_tile: V,
    /// An empty cell comes just after a tile, so a move down or right changes the board.
    gap_after_tile: V,
    /// Two consecutive tiles are equal, ignoring empty cells, so a move merges them.
    pair: V,
    /// Two consecutive tiles, ignoring empty cells, both equal the board's entry in [`Ceilings`]
    /// (usually its largest tile). A move then makes a tile larger than that entry.
    ceiling_pair: V,
    /// Three consecutive tiles are equal, ignoring empty cells.
    triple: V,
}

impl<V: LineVector> LinePatterns<V> {
    #[inline(always)]
    fn none() -> Self {
        let no = V::splat(0);
        Self { gap_before_tile: no, gap_after_tile: no, pair: no, ceiling_pair: no, triple: no }
    }

    #[inline(always)]
    fn effects(self) -> Effects {
        Effects {
            changed: [
                BoardMask::from_line_vector(self.gap_before_tile.or(self.pair)),
                BoardMask::from_line_vector(self.gap_after_tile.or(self.pair)),
            ],
            merged: BoardMask::from_line_vector(self.pair),
            doubled: BoardMask::from_line_vector(self.ceiling_pair),
            twins: !BoardMask::from_line_vector(self.triple),
        }
    }
}
