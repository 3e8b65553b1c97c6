//! The definition of a move.

use super::{Board, Move, Tile};

impl Board {
    /// Returns the board after one move.
    ///
    /// Every tile slides as far as it can in `direction`. Two equal tiles that meet merge into one
    /// tile of twice the value. A tile merges at most once in a move. When three equal tiles meet,
    /// the two nearest the wall merge. For example, a move to the left turns `2 2 2 4` into
    /// `4 2 4 0`.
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

    /// Returns true if none of the four moves changes the board.
    pub fn is_stuck(&self) -> bool {
        Move::ALL.into_iter().all(|direction| self.slide(direction) == *self)
    }

    /// Returns true if there is a wall that all tiles are pushed against, so that no empty cell lies
    /// between a tile and that wall. This holds after every move. If it does not hold, the board cannot
    /// be the result of a move.
    pub(crate) fn rests_on_a_wall(&self) -> bool {
        Move::ALL.into_iter().any(|direction| {
            self.lines(direction)
                .all(|line| line.map(|index| self.tiles()[index].is_empty()).is_sorted())
        })
    }

    /// Makes a move like [`slide`](Self::slide), and reports where each tile goes.
    ///
    /// `trace` is called once for each tile, with the tile's index in [`tiles`](Self::tiles) before
    /// and after the move. If `never_merge` is given, tiles of that value or more slide but do not
    /// merge.
    pub(crate) fn slide_traced(
        &self,
        direction: Move,
        never_merge: Option<Tile>,
        mut trace: impl FnMut(usize, usize),
    ) -> Self {
        let mut after = vec![Tile::EMPTY; self.tiles().len()];
        for line in self.lines(direction) {
            let mut free_cells = line.clone();
            // `merge_cell` is the cell where the previous tile of this line landed. It is `None` if
            // that tile cannot merge any more.
            let mut merge_cell = None;
            for from in line {
                let tile = self.tiles()[from];
                if tile.is_empty() {
                    continue;
                }
                if let Some(to) = merge_cell
                    && after[to] == tile
                {
                    after[to] = tile.doubled();
                    merge_cell = None;
                    trace(from, to);
                } else if let Some(to) = free_cells.next() {
                    after[to] = tile;
                    let can_merge = never_merge.is_none_or(|large| tile < large);
                    merge_cell = if can_merge { Some(to) } else { None };
                    trace(from, to);
                }
            }
        }
        Self::from_tiles(self.cols(), after)
    }

    /// Lists the rows (for a horizontal move) or the columns (for a vertical move). Each one is a
    /// sequence of indices into [`tiles`](Self::tiles) that starts at the wall toward which the
    /// tiles slide.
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
}
