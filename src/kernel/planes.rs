//! The [`PackedKernel`], on any back end's 32 lanes.
//!
//! A batch is turned on its side: each cell becomes a *plane*, a vector that holds that cell of all
//! 32 boards. A move is then a few selections among planes, with no table and no branch, and an
//! image of the boards is only another order of the planes.
//!
//! Loops stand where iterator adaptors would read better, as in `columns`.
#![allow(clippy::needless_range_loop)]

use std::marker::PhantomData;

use super::lanes::{Lanes, riffle};
use super::{CellRole, Moved, PACK, Pack, PackedKernel, Packing, TOP_CODE};

/// The nibbles of a word.
const CELLS: usize = 16;
/// A plane for each cell, and one of zeros that stands for any nibble past the last.
type Planes<L> = [L; CELLS + 1];

/// The kernel with the fewest bytes that hold a board.
pub(super) fn fitted<L: Lanes>(packing: &Packing) -> Box<dyn PackedKernel> {
    match packing.free_cells().count() {
        ..=8 => Box::new(PlaneKernel::<L, 4>::new(packing)),
        9..=10 => Box::new(PlaneKernel::<L, 5>::new(packing)),
        11..=12 => Box::new(PlaneKernel::<L, 6>::new(packing)),
        _ => Box::new(PlaneKernel::<L, 8>::new(packing)),
    }
}

struct PlaneKernel<L, const BYTES: usize> {
    slider: PlaneSlider,
    /// For each image, the board itself first: the cell of each nibble.
    images: Vec<[u8; CELLS]>,
    free: Vec<usize>,
    locked: Vec<(usize, u8)>,
    limit: u8,
    lanes: PhantomData<fn() -> L>,
}

#[inline(always)]
fn store<L: Lanes>(bytes: [L; 8], batch: &mut Pack) {
    let vectors = riffle(riffle(riffle(bytes)));
    let mut words = [[0_u8; PACK]; 8];
    for i in 0..8 {
        vectors[i].store(&mut words[i]);
    }
    *batch = zerocopy::transmute!(words);
    if cfg!(target_endian = "big") {
        *batch = batch.map(u64::from_le);
    }
}

/// Slides one line, which starts at the wall, and notes the codes that merge in `merges`. None
/// above `last_merging` does.
#[inline(always)]
fn slide_line<L: Lanes>(line: &mut [L], merges: &mut [L], last_merging: L) {
    let zero = L::splat(0);
    let len = line.len();
    for i in (0..len.saturating_sub(1)).rev() {
        close_up(&mut line[i..], None);
    }
    for i in 0..len.saturating_sub(1) {
        let is_apart = line[i].equals(zero).or(line[i].exceeds(last_merging));
        let merging = line[i].equals(line[i + 1]).unless(is_apart);
        // Each merge takes the first plane that its lane has not used.
        let mut code = line[i].and(merging);
        for merge in &mut merges[..(len / 2).min(i + 1)] {
            let is_unused = merge.equals(zero);
            *merge = merge.or(code.and(is_unused));
            code = code.unless(is_unused);
        }
        // A mask is -1, so subtracting it doubles the tile.
        line[i] = line[i].wrapping_sub(merging);
        close_up(&mut line[i + 1..], Some(merging));
    }
}

/// Drops the first cell of `line` in the lanes of `mask`, or else where it is empty.
#[inline(always)]
fn close_up<L: Lanes>(line: &mut [L], mask: Option<L>) {
    let last = line.len() - 1;
    let mask = match mask {
        Some(mask) => mask,
        None => line[0].equals(L::splat(0)),
    };
    for i in 0..last {
        line[i] = line[i].replace::<0>(line[i + 1], mask);
    }
    line[last] = line[last].unless(mask);
}

/// The part of the kernel that slides the lines. It does not depend on how many bytes a packed board
/// takes, so it is compiled only once for each back end.
struct PlaneSlider {
    rows: usize,
    cols: usize,
    /// The highest code that merges.
    last_merging: u8,
}

impl PlaneSlider {
    fn new(packing: &Packing) -> Self {
        Self {
            rows: packing.cells.len() / packing.cols,
            cols: packing.cols,
            // Only locked tiles have higher codes, and a move that merged those would be barred.
            last_merging: packing
                .never_merge
                .map_or(TOP_CODE, |code| code.saturating_sub(1).min(TOP_CODE)),
        }
    }

    fn slide<L: Lanes>(
        &self,
        direction: usize,
        before: &Planes<L>,
        after: &mut Planes<L>,
        merges: &mut [L; 8],
    ) -> L {
        L::enter(
            #[inline(always)]
            || {
                // With a constant length, a line stays in registers.
                match if direction < 2 { self.rows } else { self.cols } {
                    2 => self.slide_lines(2, direction, before, after, merges),
                    3 => self.slide_lines(3, direction, before, after, merges),
                    4 => self.slide_lines(4, direction, before, after, merges),
                    len => self.slide_lines(len, direction, before, after, merges),
                }
            },
        )
    }

    /// Slides every line of `len` cells, and gives a plane that is not 0 where anything changed.
    #[inline(always)]
    fn slide_lines<L: Lanes>(
        &self,
        len: usize,
        direction: usize,
        before: &Planes<L>,
        after: &mut Planes<L>,
        merges: &mut [L; 8],
    ) -> L {
        let is_vertical = direction < 2;
        let is_toward_end = direction % 2 == 1;
        let (lines, across, along) =
            if is_vertical { (self.cols, 1, self.cols) } else { (self.rows, self.cols, 1) };
        let (wall, along) =
            if is_toward_end { ((len - 1) * along, along.wrapping_neg()) } else { (0, along) };
        let mut changed = L::splat(0);
        let mut line = [L::splat(0); CELLS];
        for index in 0..lines {
            let first = wall + index * across;
            for i in 0..len {
                line[i] = before[first.wrapping_add(along.wrapping_mul(i)) % CELLS];
            }
            let mut made = [L::splat(0); 8];
            slide_line(&mut line[..len], &mut made, L::splat(self.last_merging));
            for i in 0..len {
                let cell = first.wrapping_add(along.wrapping_mul(i)) % CELLS;
                changed = changed.or(line[i].xor(before[cell]));
                after[cell] = line[i];
            }
            for i in 0..len / 2 {
                merges[(index * (len / 2) + i) % 8] = made[i];
            }
        }
        changed
    }
}

impl<L: Lanes, const BYTES: usize> PlaneKernel<L, BYTES> {
    fn new(packing: &Packing) -> Self {
        let free: Vec<_> = packing.free_cells().collect();
        let cells = |image: &Vec<usize>| {
            std::array::from_fn(|nibble| image.get(nibble).map_or(CELLS, |&from| free[from]) as u8)
        };
        let images =
            [&(0..free.len()).collect()].into_iter().chain(&packing.images).map(cells).collect();
        let locked = packing.cells.iter().enumerate().filter_map(|(cell, role)| match *role {
            CellRole::Locked(code) => Some((cell, code)),
            CellRole::Free => None,
        });
        Self {
            slider: PlaneSlider::new(packing),
            images,
            locked: locked.collect(),
            free,
            limit: packing.limit.map_or(u8::MAX, |limit| limit.max(1)).min(64),
            lanes: PhantomData,
        }
    }

    #[inline(always)]
    fn unpack(&self, batch: &Pack, planes: &mut Planes<L>) {
        let words: [[u8; PACK]; 8] = if cfg!(target_endian = "big") {
            zerocopy::transmute!(batch.map(u64::to_le))
        } else {
            zerocopy::transmute!(*batch)
        };
        let mut vectors = [L::splat(0); 8];
        for i in 0..8 {
            vectors[i] = L::load(&words[i]);
        }
        let bytes = riffle(riffle(riffle(riffle(vectors))));
        let cells = &self.images[0];
        for i in 0..BYTES {
            planes[usize::from(cells[2 * i]).min(CELLS)] = bytes[i].and(L::splat(0x0f));
            planes[usize::from(cells[2 * i + 1]).min(CELLS)] = bytes[i].high_nibble();
        }
    }

    /// The bytes of the least of the first `images`.
    #[inline(always)]
    fn canonical_form(&self, planes: &Planes<L>, images: usize) -> [L; 8] {
        let mut least = Self::bytes_of(planes, &self.images[0]);
        for cells in &self.images[1..images] {
            let image = Self::bytes_of(planes, cells);
            let mut is_less = L::splat(0);
            // Each byte overrules the less significant ones, unless it is a tie.
            for i in 0..BYTES {
                let at_most = image[i].max(least[i]).equals(least[i]);
                is_less = at_most.unless(image[i].equals(least[i]).unless(is_less));
            }
            for i in 0..BYTES {
                least[i] = least[i].replace::<0>(image[i], is_less);
            }
        }
        least
    }

    #[inline(always)]
    fn bytes_of(planes: &Planes<L>, cells: &[u8; CELLS]) -> [L; 8] {
        let mut bytes = [L::splat(0); 8];
        for i in 0..BYTES {
            let low = usize::from(cells[2 * i]);
            let high = usize::from(cells[2 * i + 1]);
            bytes[i] = planes[low.min(CELLS)].or(planes[high.min(CELLS)].to_high_nibble());
        }
        bytes
    }

    #[inline(always)]
    fn make_move(
        &self,
        direction: usize,
        before: &Planes<L>,
        after: &mut Planes<L>,
        merges: &mut [L; 8],
        images: usize,
        moved: &mut Moved,
    ) {
        let zero = L::splat(0);
        let changed = self.slider.slide(direction, before, after, merges);
        let mut is_allowed = zero.equals(zero).unless(changed.equals(zero));
        let mut top = zero;
        for &(cell, code) in &self.locked {
            is_allowed = is_allowed.and(after[cell % CELLS].equals(L::splat(code)));
        }
        for &cell in &self.free {
            top = top.max(after[cell % CELLS]);
        }
        let is_too_large = top.exceeds(L::splat(TOP_CODE));
        if self.slider.last_merging < TOP_CODE {
            top = zero;
            for &cell in &self.free {
                let code = after[cell % CELLS];
                top = top.max(code.unless(code.exceeds(L::splat(self.slider.last_merging))));
            }
        }
        let at_limit = top.exceeds(L::splat(self.limit - 1));
        if is_too_large.any() {
            moved.overflowed |= is_too_large.and(is_allowed).unless(at_limit).any();
            // A fifth bit would spill into the next lane.
            for &cell in &self.free {
                after[cell] = after[cell].and(L::splat(0x0f));
            }
        }
        let mut bytes = self.canonical_form(after, images);
        for byte in &mut bytes {
            *byte = byte.or(at_limit).and(is_allowed);
        }
        store(bytes, &mut moved.after[direction]);
    }
}

impl<L: Lanes, const BYTES: usize> PackedKernel for PlaneKernel<L, BYTES> {
    fn canonicalise(&self, batches: &mut [Pack]) {
        if self.images.len() == 1 {
            return;
        }
        L::enter(
            #[inline(always)]
            || {
                let mut planes = [L::splat(0); CELLS + 1];
                for batch in batches {
                    self.unpack(batch, &mut planes);
                    store(self.canonical_form(&planes, self.images.len()), batch);
                }
            },
        );
    }

    fn make_moves(&self, states: &Pack, wanted: bool, moved: &mut Moved) {
        L::enter(
            #[inline(always)]
            || {
                let zero = L::splat(0);
                let mut before = [zero; CELLS + 1];
                let mut after = [zero; CELLS + 1];
                let mut merge_bytes = [zero; 8];
                self.unpack(states, &mut before);
                for &(cell, code) in &self.locked {
                    before[cell] = L::splat(code);
                }
                for axis in 0..2 {
                    // Both moves of an axis merge the same values.
                    let mut merges = [zero; 8];
                    for direction in 2 * axis..2 * axis + 2 {
                        self.make_move(
                            direction,
                            &before,
                            &mut after,
                            &mut merges,
                            if wanted { self.images.len() } else { 1 },
                            moved,
                        );
                    }
                    for i in 0..4 {
                        merge_bytes[4 * axis + i] =
                            merges[2 * i].or(merges[2 * i + 1].to_high_nibble());
                    }
                }
                store(merge_bytes, &mut moved.merges);
            },
        );
    }
}
