//! The mass bound, for all of a bundle's boards at once.

use super::{BoardMask, SlicedNumber};
use crate::kernel::lanes::Lanes;

/// For each board: by how much the tiles that can still go into a target outweigh it.
///
/// With m moves left those are the tiles of at least target / 2^m, and that tile is the *unit*. If
/// the surplus is negative, the target is out of reach: see `Board::mass_bound`.
#[derive(Clone, Copy)]
pub(crate) struct Surplus(pub(crate) [BoardMask; Self::DIGITS]);

impl Surplus {
    /// The most moves that may be left.
    pub(crate) const MOST_MOVES: u32 = 16;
    /// Each of up to 2^10 tiles is at most half the target, and one more digit is the sign.
    const DIGITS: usize = 10 + Self::MOST_MOVES as usize + 1;
    pub(crate) const NONE: Self = Self([BoardMask::NONE; Self::DIGITS]);

    pub(crate) fn negative(&self) -> BoardMask {
        self.0[Self::DIGITS - 1]
    }
}

type Units<L> = SlicedNumber<L, { Surplus::DIGITS }>;

/// `target` is a code. With no move left it is one unit, and nothing weighs against it. Each move
/// more halves the unit, and lets one more value count.
pub(super) fn surplus<L: Lanes, const BITS: usize>(
    cells: &[[BoardMask; BITS]],
    target: u8,
    moves: u8,
) -> Surplus {
    L::enter(
        #[inline(always)]
        || {
            let mut units = Units::<L>::splat(-1);
            for left in 1..=moves {
                units = units.plus(units);
                if left < target {
                    let unit = SlicedNumber::<L, BITS>::splat((target - left).into());
                    for stretch in cells.chunks(31) {
                        let mut count = SlicedNumber::<L, 5>::empty();
                        for cell in stretch {
                            count = count.raised(
                                SlicedNumber::load(cell).differs(unit).xor(L::splat(u8::MAX)),
                            );
                        }
                        units = units.plus(count);
                    }
                }
            }
            let mut surplus = Surplus::NONE;
            units.store(0, &mut surplus.0);
            surplus
        },
    )
}

/// A move keeps all that counts but the unit tiles that it leaves unmerged, and doubles the unit.
/// `unit` is a code, or 0 if there can be no such tile.
pub(super) fn surplus_after<L: Lanes, const BITS: usize, const LONGEST: usize>(
    cells: &[[BoardMask; BITS]],
    cols: usize,
    unit: u8,
    surplus: &Surplus,
) -> [Surplus; 2] {
    L::enter(
        #[inline(always)]
        || {
            let lost = match unit {
                0 => [SlicedNumber::empty(); 2],
                _ => unmerged::<L, BITS, LONGEST>(cells, cols, SlicedNumber::splat(unit.into())),
            };
            subtract_and_halve(surplus, &lost)
        },
    )
}

fn subtract_and_halve<L: Lanes>(
    surplus: &Surplus,
    lost: &[SlicedNumber<L, 10>; 2],
) -> [Surplus; 2] {
    L::enter(
        #[inline(always)]
        || {
            let ones = Units::<L>::splat(-1);
            let mut after = [Surplus::NONE; 2];
            for axis in 0..2 {
                // Adding to the complement subtracts.
                Units::load(&surplus.0)
                    .xor(ones)
                    .plus(lost[axis])
                    .xor(ones)
                    .store(0, &mut after[axis].0);
                // The lowest digit, which halving drops, is 0: no odd unit is left.
                after[axis].0.copy_within(1.., 0);
            }
            after
        },
    )
}

/// How many tiles equal to `unit` a vertical move leaves unmerged, and a horizontal one: one for
/// each run of them whose length is odd.
#[inline(always)]
fn unmerged<L: Lanes, const BITS: usize, const LONGEST: usize>(
    cells: &[[BoardMask; BITS]],
    cols: usize,
    unit: SlicedNumber<L, BITS>,
) -> [SlicedNumber<L, 10>; 2] {
    let mut in_columns = SlicedNumber::empty();
    let mut in_rows = SlicedNumber::empty();
    let mut columns = [Runs::<L>::none(); LONGEST];
    let columns = &mut columns[..cols];
    // Runs cannot end in neighbouring cells of a line, so it is enough to count at every other.
    for (row, cells) in cells.chunks_exact(cols).enumerate() {
        let mut runs = Runs::none();
        let mut count = SlicedNumber::<L, 5>::empty();
        for (col, (cell, column)) in cells.iter().zip(&mut *columns).enumerate() {
            let cell = SlicedNumber::<L, BITS>::load(cell);
            let occupied = cell.occupied();
            let is_other = occupied.and(cell.differs(unit));
            runs.pass(occupied, is_other);
            column.pass(occupied, is_other);
            if col % 2 == 0 {
                count = count.raised(std::mem::replace(&mut runs.ended, L::splat(0)));
            }
        }
        in_rows = in_rows.plus(count.raised(runs.ended.or(runs.odd)));
        if row % 2 == 0 {
            let mut count = SlicedNumber::<L, 6>::empty();
            for column in &mut *columns {
                count = count.raised(std::mem::replace(&mut column.ended, L::splat(0)));
            }
            in_columns = in_columns.plus(count);
        }
    }
    for column in columns {
        in_columns = in_columns.raised(column.ended.or(column.odd));
    }
    [in_columns, in_rows]
}

/// The runs of unit tiles in a line, gaps aside.
#[derive(Clone, Copy)]
struct Runs<L> {
    /// Where one is under way, and its length is odd so far.
    odd: L,
    /// Where an odd one has ended, and has not been counted.
    ended: L,
}

impl<L: Lanes> Runs<L> {
    #[inline(always)]
    fn none() -> Self {
        Self { odd: L::splat(0), ended: L::splat(0) }
    }

    #[inline(always)]
    fn pass(&mut self, occupied: L, is_other: L) {
        self.ended = self.ended.or(self.odd.and(is_other));
        self.odd = self.odd.xor(occupied).unless(is_other);
    }
}
