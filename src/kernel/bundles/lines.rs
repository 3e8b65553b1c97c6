//! Sliding the lines of a bundle.

use super::{BoardMask, Ceilings, Effects, SlicedNumber};
use crate::kernel::lanes::LineVector;
use crate::kernel::{GridShape, prefetch};

/// Which cells make up the columns, or the rows.
#[derive(Clone, Copy)]
pub(super) struct LineLayout {
    count: usize,
    len: usize,
    across: usize,
    along: usize,
}

impl LineLayout {
    #[inline(always)]
    pub(super) fn new(GridShape { rows, cols, .. }: GridShape, vertical: bool) -> Self {
        let (count, len, across, along) =
            if vertical { (cols, rows, 1, cols) } else { (rows, cols, cols, 1) };
        Self { count, len, across, along }
    }

    /// SlicedNumber `i` of `line` and of the next. The last line stands in for one that is missing.
    #[inline(always)]
    fn cells(self, line: usize, i: usize) -> [usize; 2] {
        let next = (line + 1).min(self.count - 1);
        [line * self.across + i * self.along, next * self.across + i * self.along]
    }

    #[inline(always)]
    fn load<L: LineVector, const BITS: usize>(
        self,
        line: usize,
        i: usize,
        cells: &[[BoardMask; BITS]],
    ) -> SlicedNumber<L, BITS> {
        let places = self.cells(line, i);
        SlicedNumber::join([&cells[places[0]], &cells[places[L::LINES - 1]]])
    }

    #[inline(always)]
    fn store<L: LineVector, const BITS: usize>(
        self,
        line: usize,
        i: usize,
        cell: SlicedNumber<L, BITS>,
        cells: &mut [[BoardMask; BITS]],
    ) {
        for abreast in 0..L::LINES {
            cell.store(abreast, &mut cells[self.cells(line, i)[abreast]]);
        }
    }
}

/// One line of every board, or two abreast, and room to slide it.
pub(super) struct LineSlider<L, const BITS: usize, const LONGEST: usize, const DIGITS: usize> {
    lines: LineLayout,
    cells: [SlicedNumber<L, BITS>; LONGEST],
    occupied: [L; LONGEST],
    /// Where a tile equals the tile before it, or after [`pair_with_next`](Self::pair_with_next)
    /// the tile after it.
    paired: [L; LONGEST],
    /// After a slide: the cells, from the wall on.
    slid: [SlicedNumber<L, BITS>; LONGEST],
    /// For each of those, the number of gaps between it and the wall.
    gaps: [SlicedNumber<L, DIGITS>; LONGEST],
}

impl<L: LineVector, const BITS: usize, const LONGEST: usize, const DIGITS: usize>
    LineSlider<L, BITS, LONGEST, DIGITS>
{
    #[inline(always)]
    pub(super) fn new(lines: LineLayout) -> Self {
        let cells = [SlicedNumber::empty(); LONGEST];
        let none = [L::splat(0); LONGEST];
        let gaps = [SlicedNumber::empty(); LONGEST];
        Self { lines, cells, occupied: none, paired: none, slid: cells, gaps }
    }

    #[inline(always)]
    pub(super) fn slide_both(
        &mut self,
        cells: &[[BoardMask; BITS]],
        ceilings: &Ceilings,
        [toward_start, toward_end]: [&mut [[BoardMask; BITS]]; 2],
    ) -> Effects {
        let lines = self.lines;
        let len = self.len();
        let mut seen = Seen::nothing();
        for line in (0..lines.count).step_by(L::LINES) {
            let mut last = SlicedNumber::empty();
            for i in 0..len {
                self.take(i, lines.load(line, i, cells), &mut last);
                // A column's cells are too far apart for the CPU to see them coming.
                if lines.along > 1 && LONGEST > 8 {
                    for abreast in 0..L::LINES {
                        let here = lines.cells(line, i)[abreast];
                        let next = (here + L::LINES).min(cells.len() - 1);
                        for cell in [&cells[next], &toward_start[here], &toward_end[here]] {
                            prefetch(&cell[0]);
                            prefetch(&cell[2]);
                        }
                    }
                }
            }
            self.look_for_patterns(ceilings, &mut seen);
            self.slide::<true>();
            for i in 0..len {
                lines.store(line, len - 1 - i, self.slid[i], toward_end);
            }
            self.pair_with_next();
            self.slide::<false>();
            for i in 0..len {
                lines.store(line, i, self.slid[i], toward_start);
            }
        }
        let Seen { gap_before_tile, gap_after_tile, pair, ceiling_pair, three } = seen;
        Effects {
            changed: [
                BoardMask::in_either(gap_before_tile.or(pair)),
                BoardMask::in_either(gap_after_tile.or(pair)),
            ],
            merged: BoardMask::in_either(pair),
            doubled: BoardMask::in_either(ceiling_pair),
            twins: !BoardMask::in_either(three),
        }
    }

    /// Slides the `moving` boards, each toward the start unless it is one of `toward_end`.
    #[inline(always)]
    pub(super) fn slide_some(
        &mut self,
        moving: BoardMask,
        toward_end: BoardMask,
        cells: &mut [[BoardMask; BITS]],
    ) {
        let lines = self.lines;
        let len = self.len();
        let moving: L = moving.abreast();
        let toward_end: L = toward_end.abreast();
        for line in (0..lines.count).step_by(L::LINES) {
            // A move toward the start is the other move, seen from the other end.
            let mut last = SlicedNumber::empty();
            for i in 0..len {
                let opposite = lines.load(line, len - 1 - i, cells);
                let own = lines.load(line, i, cells);
                self.take(i, opposite.replace(own, toward_end), &mut last);
            }
            self.slide::<true>();
            for i in 0..len {
                let slid = self.slid[i].replace(self.slid[len - 1 - i], toward_end);
                lines.store(line, i, lines.load(line, i, cells).replace(slid, moving), cells);
            }
        }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.lines.len.min(LONGEST)
    }

    /// Takes in the cells in order. `last` is the tile before.
    #[inline(always)]
    fn take(&mut self, i: usize, cell: SlicedNumber<L, BITS>, last: &mut SlicedNumber<L, BITS>) {
        let occupied = cell.occupied();
        self.cells[i] = cell;
        self.occupied[i] = occupied;
        self.paired[i] = occupied.unless(cell.differs(*last));
        *last = cell.xor(last.unless(occupied));
    }

    #[inline(always)]
    fn look_for_patterns(&self, ceilings: &Ceilings, seen: &mut Seen<L>) {
        let ceiling = SlicedNumber::<L, BITS>::load(&ceilings.0);
        let mut after_pair = L::splat(0);
        for i in 1..self.len() {
            let before = self.occupied[i - 1];
            let here = self.occupied[i];
            let paired = self.paired[i];
            seen.gap_before_tile = seen.gap_before_tile.or(here.unless(before));
            seen.gap_after_tile = seen.gap_after_tile.or(before.unless(here));
            seen.pair = seen.pair.or(paired);
            seen.ceiling_pair = seen.ceiling_pair.or(paired.unless(self.cells[i].differs(ceiling)));
            seen.three = seen.three.or(paired.and(after_pair));
            after_pair = paired.or(after_pair.unless(here));
        }
    }

    /// Hands each mark of a pair back to its earlier tile.
    #[inline(always)]
    fn pair_with_next(&mut self) {
        let mut handed = L::splat(0);
        for i in (0..self.len()).rev() {
            let own = std::mem::replace(&mut self.paired[i], handed.and(self.occupied[i]));
            handed = own.or(handed.unless(self.occupied[i]));
        }
    }

    /// Tiles first merge where they lie, from the wall on. Then each moves by the number of gaps
    /// between it and the wall, one binary digit at a time. The numbers need not travel with the
    /// tiles: a tile that has made the low digits of its journey has passed too few gaps for the
    /// high digits of the number at its new place to differ.
    #[inline(always)]
    fn slide<const TOWARD_END: bool>(&mut self) {
        let len = self.len();
        let mut absorbing = L::splat(0);
        let mut gaps = SlicedNumber::<L, DIGITS>::empty();
        let mut staying = SlicedNumber::empty();
        for i in 0..len {
            let from = if TOWARD_END { len - 1 - i } else { i };
            let kept = self.occupied[from].unless(absorbing);
            let merges = self.paired[from].unless(absorbing);
            absorbing = merges.or(absorbing.unless(self.occupied[from]));
            // The shortest hop is made at once, while the cell is still in registers.
            let cell = self.cells[from].only(kept).raised(merges);
            let hopping = cell.only(gaps.0[0]);
            self.slid[i.saturating_sub(1)] = staying.xor(hopping);
            staying = cell.xor(hopping);
            self.gaps[i] = gaps;
            gaps = gaps.raised(kept.xor(L::splat(u8::MAX)));
        }
        self.slid[len - 1] = staying;
        for digit in 1..DIGITS {
            let hop = 1 << digit;
            for first in 0..len.saturating_sub(hop).min(hop) {
                let mut to = first;
                let mut staying = self.slid[first];
                while to + hop < len {
                    let cell = self.slid[to + hop];
                    let hopping = cell.only(self.gaps[to + hop].0[digit]);
                    self.slid[to] = staying.xor(hopping);
                    to += hop;
                    staying = cell.xor(hopping);
                }
                self.slid[to] = staying;
            }
        }
    }
}

/// The boards on which some line has each of these patterns.
struct Seen<L> {
    gap_before_tile: L,
    gap_after_tile: L,
    /// Equal tiles running, gaps aside.
    pair: L,
    ceiling_pair: L,
    three: L,
}

impl<L: LineVector> Seen<L> {
    #[inline(always)]
    fn nothing() -> Self {
        let no = L::splat(0);
        Self { gap_before_tile: no, gap_after_tile: no, pair: no, ceiling_pair: no, three: no }
    }
}
