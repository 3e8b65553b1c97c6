//! The definition of a move.

use super::{Board, Move, Tile};

impl Board {
    /// The board after one move.
    ///
    /// Every tile slides as far as it goes. Two equal tiles that meet merge; a tile merges at most
    /// once a move; of three equal tiles, the pair nearest the wall merges.
    #[must_use]
    pub fn slide(&self, direction: Move) -> Self {
        self.slide_traced(direction, None, |_, _| {})
    }

    /// Returns the board after one move, and the score of that move. The score is the sum of the
    /// tiles that the move makes by merging.
    ///
    /// ```
    /// use slidegraph::{Board, Move};
    ///
    /// let (after, score) = Board::new([[2, 2, 4, 4]])?.slide_and_score(Move::Left);
    /// assert_eq!((after.to_string().as_str(), score), ("4 8 0 0", 12));
    /// # Ok::<(), slidegraph::BoardError>(())
    /// ```
    #[must_use]
    pub fn slide_and_score(&self, direction: Move) -> (Self, u64) {
        let after = self.slide(direction);
        let score = after.points() - self.points();
        (after, score)
    }

    /// Whether no move changes the board.
    pub fn is_stuck(&self) -> bool {
        Move::ALL.into_iter().all(|direction| self.slide(direction) == *self)
    }

    /// Whether the tiles lie against some wall with no gaps, as they do after any move.
    pub(crate) fn rests_on_a_wall(&self) -> bool {
        Move::ALL.into_iter().any(|direction| {
            self.lines(direction)
                .all(|line| line.map(|index| self.tiles()[index].is_empty()).is_sorted())
        })
    }

    /// Slides, and tells `trace` each tile's index before and after. Tiles from `never_merge` up
    /// only slide.
    pub(crate) fn slide_traced(
        &self,
        direction: Move,
        never_merge: Option<Tile>,
        mut trace: impl FnMut(usize, usize),
    ) -> Self {
        let mut after = vec![Tile::EMPTY; self.tiles().len()];
        for line in self.lines(direction) {
            let mut free = line.clone();
            // The cell of the last tile to land, for as long as that tile may still merge.
            let mut open = None;
            for from in line {
                let tile = self.tiles()[from];
                if tile.is_empty() {
                    continue;
                }
                if let Some(to) = open.take().filter(|&to| after[to] == tile) {
                    after[to] = tile.doubled();
                    trace(from, to);
                } else if let Some(to) = free.next() {
                    after[to] = tile;
                    open = Some(to).filter(|_| never_merge.is_none_or(|large| tile < large));
                    trace(from, to);
                }
            }
        }
        Self::from_tiles(self.cols(), after)
    }

    /// The indices of each row or column, starting at the wall that `direction` moves to.
    pub(crate) fn lines(
        &self,
        direction: Move,
    ) -> impl ExactSizeIterator<Item = impl Iterator<Item = usize> + Clone + use<>> + use<> {
        let rows = self.rows();
        let cols = self.cols();
        let (lines, length) = if direction.is_vertical() { (cols, rows) } else { (rows, cols) };
        (0..lines).map(move |line| {
            (0..length).map(move |step| match direction {
                Move::Up => step * cols + line,
                Move::Down => (rows - 1 - step) * cols + line,
                Move::Left => line * cols + step,
                Move::Right => line * cols + (cols - 1 - step),
            })
        })
    }

    /// A tile that no sequence of at most `moves` moves can exceed.
    ///
    /// This is the mass bound. A tile doubles at most once a move, so a tile T is made only from
    /// tiles of at least T / 2^moves, and since merging keeps the sum, those add up to T or more.
    pub(crate) fn mass_bound(&self, moves: u32) -> Tile {
        let mut mass_of_rank = [0; Tile::RANKS];
        for tile in self.tiles() {
            mass_of_rank[usize::from(tile.rank())] += tile.value();
        }
        let mut bound = self.max_tile();
        loop {
            let next = bound.doubled();
            let least = usize::from(next.rank()).saturating_sub(moves as usize);
            if mass_of_rank.iter().skip(least).sum::<u64>() < next.value() {
                return bound;
            }
            bound = next;
        }
    }
}
