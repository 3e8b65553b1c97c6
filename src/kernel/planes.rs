//! Moves and canonicalises 32 boards of the real game at once. This file implements [`PackedKernel`].
//!
//! The kernel first transposes the 32 packed boards into *planes*. A plane is a vector that holds one
//! cell of all 32 boards, with one board in each byte. Here are three boards with two cells each:
//!
//! ```text
//! packed boards     0x21  0x03  0x11
//! plane of cell 0      1     3     1
//! plane of cell 1      2     0     1
//! ```
//!
//! A move then compares and blends whole planes, so it needs no lookup table and no branch that depends
//! on a board. A rotation or reflection only reads the planes in a different order, so it is cheap to
//! try them all and keep the smallest. `board/canonical.rs` lists the other ways to canonicalise.

#![allow(clippy::needless_range_loop, reason = "the vector code avoids iterator adaptors")]

use std::marker::PhantomData;

use super::lanes::{Lanes, riffle};
use super::{CellRole, Moved, PACK, Pack, PackedKernel, Packing, TOP_CODE};

/// The largest number of cells that a board of the real game can have.
const CELLS: usize = 16;

/// The cells of 32 boards. Vector `i` holds cell `i` of every board, with one board in each byte. The
/// extra vector at the end is always zero, and it supplies the unused bits of a packed board.
type Planes<L> = [L; CELLS + 1];

/// Thirty-two 64-bit words. Vector `i` holds byte `i` of every word, starting from the lowest byte.
type WordBytes<L> = [L; 8];

/// The merges of one move on 32 boards. Each board has one byte in each vector. A byte that is not 0
/// stands for one merge, and holds the code of the two tiles that merge.
type Merges<L> = [L; 8];

/// Creates a kernel that processes only as many bytes of each packed board as the free cells need.
pub(super) fn new_kernel<L: Lanes>(packing: &Packing) -> Box<dyn PackedKernel> {
    match packing.free_cells().count() {
        ..=8 => Box::new(PlaneKernel::<L, 4>::new(packing)),
        9..=10 => Box::new(PlaneKernel::<L, 5>::new(packing)),
        11..=12 => Box::new(PlaneKernel::<L, 6>::new(packing)),
        _ => Box::new(PlaneKernel::<L, 8>::new(packing)),
    }
}

/// The real game's kernel for packed boards that use at most `BYTES` bytes of their word.
struct PlaneKernel<L, const BYTES: usize> {
    slider: PlaneSlider,
    /// The orders in which to pack a board's cells, one for each rotation and reflection, starting with
    /// the identity. `order[i]` is the index of the cell that goes into nibble `i` of the word. It is
    /// `CELLS` if that nibble is unused.
    cell_orders: Vec<[u8; CELLS]>,
    /// The indices of the cells that moves may change.
    free: Vec<usize>,
    /// The index and the tile code of each cell that no move may change.
    locked: Vec<(usize, u8)>,
    /// The code of the tile at which the search stops, or 64 if the search has no such tile.
    limit: u8,
    lanes: PhantomData<fn() -> L>,
}

impl<L: Lanes, const BYTES: usize> PackedKernel for PlaneKernel<L, BYTES> {
    fn canonicalise(&self, packs: &mut [Pack]) {
        if self.cell_orders.len() == 1 {
            return;
        }
        L::with_cpu_features(
            #[inline(always)]
            || {
                let mut planes = [L::splat(0); CELLS + 1];
                for pack in packs {
                    self.unpack(pack, &mut planes);
                    store_words(Self::smallest_packing(&planes, &self.cell_orders), pack);
                }
            },
        );
    }

    fn make_moves(&self, states: &Pack, canonicalise: bool, moved: &mut Moved) {
        let orders = if canonicalise { &self.cell_orders } else { &self.cell_orders[..1] };
        L::with_cpu_features(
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
                    // Opposite moves merge the same tile values, so one list of merges serves both.
                    let mut merges = [zero; 8];
                    for direction in 2 * axis..2 * axis + 2 {
                        let changes =
                            self.slider.slide(direction, &before, &mut after, &mut merges);
                        self.record_move(direction, changes, &mut after, orders, moved);
                    }
                    for i in 0..4 {
                        merge_bytes[4 * axis + i] =
                            merges[2 * i].or(merges[2 * i + 1].to_high_nibble());
                    }
                }
                store_words(merge_bytes, &mut moved.merges);
            },
        );
    }
}

impl<L: Lanes, const BYTES: usize> PlaneKernel<L, BYTES> {
    fn new(packing: &Packing) -> Self {
        let free: Vec<_> = packing.free_cells().collect();
        let identity = (0..free.len()).collect();
        let mut cell_orders = Vec::new();
        for sources in [&identity].into_iter().chain(&packing.symmetries) {
            let mut order = [CELLS as u8; CELLS];
            for (cell, &source) in order.iter_mut().zip(sources) {
                *cell = free[source] as u8;
            }
            cell_orders.push(order);
        }
        let mut locked = Vec::new();
        for (cell, &role) in packing.cells.iter().enumerate() {
            if let CellRole::Locked(code) = role {
                locked.push((cell, code));
            }
        }
        let limit = packing.limit.unwrap_or(u8::MAX).clamp(1, 64);
        Self {
            slider: PlaneSlider::new(packing),
            cell_orders,
            free,
            locked,
            limit,
            lanes: PhantomData,
        }
    }

    /// Unpacks 32 boards, so that `planes[cell]` holds that cell of every board. The vectors of the
    /// locked cells are not written.
    #[inline(always)]
    fn unpack(&self, pack: &Pack, planes: &mut Planes<L>) {
        let bytes = load_words::<L>(pack);
        let cells = &self.cell_orders[0];
        for i in 0..BYTES {
            planes[usize::from(cells[2 * i]).min(CELLS)] = bytes[i].and(L::splat(0x0f));
            planes[usize::from(cells[2 * i + 1]).min(CELLS)] = bytes[i].high_nibble();
        }
    }

    /// Packs 32 boards with four bits for each cell. `order` lists the cells, starting with the cell
    /// that goes into the lowest bits.
    #[inline(always)]
    fn pack(planes: &Planes<L>, order: &[u8; CELLS]) -> WordBytes<L> {
        let mut bytes = [L::splat(0); 8];
        for i in 0..BYTES {
            let low = usize::from(order[2 * i]);
            let high = usize::from(order[2 * i + 1]);
            bytes[i] = planes[low.min(CELLS)].or(planes[high.min(CELLS)].to_high_nibble());
        }
        bytes
    }

    /// Packs each board once for each of the cell `orders`, and returns the smallest word. If `orders`
    /// lists all the rotations and reflections, that word is the board's canonical form.
    #[inline(always)]
    fn smallest_packing(planes: &Planes<L>, orders: &[[u8; CELLS]]) -> WordBytes<L> {
        let mut smallest = Self::pack(planes, &orders[0]);
        for order in &orders[1..] {
            let candidate = Self::pack(planes, order);
            // Compare the words from the lowest byte to the highest. If two bytes differ, they decide
            // the result. If they are equal, the result from the lower bytes is kept.
            let mut is_less = L::splat(0);
            for i in 0..BYTES {
                let is_at_most = candidate[i].max(smallest[i]).equals(smallest[i]);
                is_less = is_at_most.and_not(candidate[i].equals(smallest[i]).and_not(is_less));
            }
            for i in 0..BYTES {
                smallest[i] = smallest[i].blend::<0>(candidate[i], is_less);
            }
        }
        smallest
    }

    /// Packs the boards `after` a move and writes them to `moved`. A board is replaced by a special
    /// value if the move is not allowed on it, or if the move makes the tile at which the search stops.
    ///
    /// `changes` must be 0 for exactly those boards that the move did not change.
    #[inline(always)]
    fn record_move(
        &self,
        direction: usize,
        changes: L,
        after: &mut Planes<L>,
        orders: &[[u8; CELLS]],
        moved: &mut Moved,
    ) {
        let zero = L::splat(0);
        let mut is_allowed = changes.equals(zero).not();
        for &(cell, code) in &self.locked {
            is_allowed = is_allowed.and(after[cell % CELLS].equals(L::splat(code)));
        }
        let mut largest = zero;
        for &cell in &self.free {
            largest = largest.max(after[cell % CELLS]);
        }
        let is_too_large = largest.greater_than(L::splat(TOP_CODE));
        if self.slider.last_merging < TOP_CODE {
            // Tiles that never merge do not count as reaching the limit, so find the largest tile
            // again without them.
            largest = zero;
            for &cell in &self.free {
                let code = after[cell % CELLS];
                let never_merges = code.greater_than(L::splat(self.slider.last_merging));
                largest = largest.max(code.and_not(never_merges));
            }
        }
        let is_at_limit = largest.greater_than(L::splat(self.limit - 1));
        if is_too_large.any() {
            moved.overflowed |= is_too_large.and(is_allowed).and_not(is_at_limit).any();
            // Cut every cell down to four bits. Packing would otherwise shift a fifth bit into the
            // next byte of the vector, which belongs to a different board.
            for &cell in &self.free {
                after[cell] = after[cell].and(L::splat(0x0f));
            }
        }
        let mut bytes = Self::smallest_packing(after, orders);
        // Replace the packed board with a special value where necessary. A move that makes the tile at
        // which the search stops gets all bits set (`Moved::AT_LIMIT`). A move that is not allowed gets
        // 0 (`Moved::BARRED`).
        for byte in &mut bytes {
            *byte = byte.or(is_at_limit).and(is_allowed);
        }
        store_words(bytes, &mut moved.after[direction]);
    }
}

/// Transposes 32 words into eight vectors, so that vector `i` holds byte `i` of every word.
///
/// The words do not keep their order within a vector, but [`store_words`] restores that order.
#[inline(always)]
fn load_words<L: Lanes>(pack: &Pack) -> WordBytes<L> {
    let bytes: [[u8; PACK]; 8] = if cfg!(target_endian = "big") {
        zerocopy::transmute!(pack.map(u64::to_le))
    } else {
        zerocopy::transmute!(*pack)
    };
    let mut vectors = [L::splat(0); 8];
    for i in 0..8 {
        vectors[i] = L::load(&bytes[i]);
    }
    riffle(riffle(riffle(riffle(vectors))))
}

/// Undoes [`load_words`]. Shuffling eight vectors seven times with `riffle` restores their original
/// order. `load_words` has done four of those shuffles, so this function does the other three.
#[inline(always)]
fn store_words<L: Lanes>(word_bytes: WordBytes<L>, pack: &mut Pack) {
    let vectors = riffle(riffle(riffle(word_bytes)));
    let mut bytes = [[0_u8; PACK]; 8];
    for i in 0..8 {
        vectors[i].store(&mut bytes[i]);
    }
    *pack = zerocopy::transmute!(bytes);
    if cfg!(target_endian = "big") {
        *pack = pack.map(u64::from_le);
    }
}

/// Slides 32 unpacked boards at once. This code does not depend on the size of a packed board. It is
/// kept apart from [`PlaneKernel`] so that it is compiled only once for each back end.
struct PlaneSlider {
    rows: usize,
    cols: usize,
    /// The code of the largest tile that may merge with an equal tile.
    last_merging: u8,
}

impl PlaneSlider {
    fn new(packing: &Packing) -> Self {
        // Only locked tiles can have a code above `TOP_CODE`, and locked tiles must not merge.
        let last_merging = packing.never_merge.unwrap_or(u8::MAX).saturating_sub(1).min(TOP_CODE);
        Self { rows: packing.cells.len() / packing.cols, cols: packing.cols, last_merging }
    }

    /// Makes one move on 32 boards. `direction` is 0 for up, 1 for down, 2 for left and 3 for right.
    /// Returns a vector whose byte is 0 for each board that did not change.
    fn slide<L: Lanes>(
        &self,
        direction: usize,
        before: &Planes<L>,
        after: &mut Planes<L>,
        merges: &mut Merges<L>,
    ) -> L {
        L::with_cpu_features(
            #[inline(always)]
            || {
                // Each common length has its own copy of the code. When the length is a constant,
                // the compiler keeps a whole row or column in registers.
                let line_len = if direction < 2 { self.rows } else { self.cols };
                match line_len {
                    2 => self.slide_lines(2, direction, before, after, merges),
                    3 => self.slide_lines(3, direction, before, after, merges),
                    4 => self.slide_lines(4, direction, before, after, merges),
                    _ => self.slide_lines(line_len, direction, before, after, merges),
                }
            },
        )
    }

    /// Does the work of [`slide`](Self::slide) when each row or column to slide has `len` cells.
    #[inline(always)]
    fn slide_lines<L: Lanes>(
        &self,
        len: usize,
        direction: usize,
        before: &Planes<L>,
        after: &mut Planes<L>,
        merges: &mut Merges<L>,
    ) -> L {
        let is_vertical = direction < 2;
        let is_toward_end = direction % 2 == 1;
        let (line_count, line_step, cell_step) =
            if is_vertical { (self.cols, 1, self.cols) } else { (self.rows, self.cols, 1) };
        // Each line is read from the end that its tiles move toward. A move down or right therefore
        // starts at the last cell of the line and takes negative steps.
        let (first_cell, step) = if is_toward_end {
            ((len - 1) * cell_step, cell_step.wrapping_neg())
        } else {
            (0, cell_step)
        };
        let mut changes = L::splat(0);
        let mut line = [L::splat(0); CELLS];
        for index in 0..line_count {
            let first = first_cell + index * line_step;
            for i in 0..len {
                // The `% CELLS` never changes the index, but it removes a bounds check.
                line[i] = before[first.wrapping_add(step.wrapping_mul(i)) % CELLS];
            }
            let mut line_merges = [L::splat(0); 8];
            slide_line(&mut line[..len], &mut line_merges, L::splat(self.last_merging));
            for i in 0..len {
                let cell = first.wrapping_add(step.wrapping_mul(i)) % CELLS;
                changes = changes.or(line[i].xor(before[cell]));
                after[cell] = line[i];
            }
            for i in 0..len / 2 {
                merges[(index * (len / 2) + i) % 8] = line_merges[i];
            }
        }
        changes
    }
}

/// Slides one row or column of 32 boards toward index 0. For each merge, `merges` receives the code
/// that the two tiles had before they merged. Tiles with a code above `last_merging` do not merge.
#[inline(always)]
fn slide_line<L: Lanes>(line: &mut [L], merges: &mut Merges<L>, last_merging: L) {
    let zero = L::splat(0);
    let len = line.len();
    for i in (0..len.saturating_sub(1)).rev() {
        let is_empty = line[i].equals(zero);
        remove_first_cell(&mut line[i..], is_empty);
    }
    for i in 0..len.saturating_sub(1) {
        let cannot_merge = line[i].equals(zero).or(line[i].greater_than(last_merging));
        let merging = line[i].equals(line[i + 1]).and_not(cannot_merge);
        // For each board, write the code of the two merging tiles to the first entry of `merges` that
        // is still 0.
        let mut code = line[i].and(merging);
        for merge in &mut merges[..(len / 2).min(i + 1)] {
            let is_unused = merge.equals(zero);
            *merge = merge.or(code.and(is_unused));
            code = code.and_not(is_unused);
        }
        // `merging` is 0xff, or -1, where tiles merge. Subtracting it adds 1 to the tile's code, which
        // doubles the tile.
        line[i] = line[i].wrapping_sub(merging);
        remove_first_cell(&mut line[i + 1..], merging);
    }
}

/// On the boards that `mask` selects, removes the first cell of `line` and moves the other cells
/// forward by one. The last cell becomes empty.
#[inline(always)]
fn remove_first_cell<L: Lanes>(line: &mut [L], mask: L) {
    let last = line.len() - 1;
    for i in 0..last {
        line[i] = line[i].blend::<0>(line[i + 1], mask);
    }
    line[last] = line[last].and_not(mask);
}
