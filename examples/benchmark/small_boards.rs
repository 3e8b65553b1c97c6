//! The plain rules for boards of up to 16 cells. The baselines of the census and of the real game
//! both use them.

/// The cells of a board in reading order. A cell holds the exponent of its tile, or 0 if it is empty.
pub type Cells = [u8; 16];

/// The moves and the symmetries of one size of board.
pub struct SmallBoards {
    /// The number of cells of a board.
    pub len: usize,
    /// For each move, the lines of the board. Each line lists its cells, starting at the wall toward
    /// which the tiles slide.
    lines: [Vec<Vec<usize>>; 4],
    /// For each rotation and reflection, the order in which it reads the cells.
    symmetries: Vec<Vec<usize>>,
}

impl SmallBoards {
    /// If `is_symmetric` is true, a board has the same canonical form as its rotations and reflections.
    pub fn new(rows: usize, cols: usize, is_symmetric: bool) -> Self {
        let left: Vec<Vec<_>> = (0..rows).map(|row| (row * cols..).take(cols).collect()).collect();
        let up: Vec<Vec<_>> =
            (0..cols).map(|col| (col..).step_by(cols).take(rows).collect()).collect();
        let (right, down) = (each_reversed(&left), each_reversed(&up));
        let lines = [left, right, up, down];

        let mut symmetries = Vec::new();
        if is_symmetric {
            // Reading the lines of a move forwards or backwards gives a rotation or a reflection. The
            // lines of a vertical move give a board of the same size only if the board is square.
            for lines in lines.iter().filter(|lines| lines.len() == rows) {
                symmetries.push(lines.concat());
                symmetries.push(lines.iter().rev().flatten().copied().collect());
            }
        } else {
            symmetries.push((0..rows * cols).collect());
        }
        Self { len: rows * cols, lines, symmetries }
    }

    /// Returns the canonical form of a board, packed in a word with four bits for each cell.
    pub fn canonical(&self, cells: &Cells) -> u64 {
        let pack = |order: &Vec<usize>| {
            order.iter().rev().fold(0, |word, &cell| word << 4 | u64::from(cells[cell]))
        };
        self.symmetries.iter().map(pack).min().unwrap_or(0)
    }

    /// Makes a move, and returns the new board and the points that its merges score.
    pub fn slide(&self, cells: &Cells, direction: usize) -> (Cells, u32) {
        let mut after = [0; 16];
        let mut score = 0;
        for line in &self.lines[direction] {
            let mut filled = 0;
            let mut mergeable = 0;
            for tile in line.iter().map(|&cell| cells[cell]).filter(|&tile| tile != 0) {
                if tile == mergeable {
                    after[line[filled - 1]] = tile + 1;
                    mergeable = 0;
                    score += 2 << tile;
                } else {
                    after[line[filled]] = tile;
                    mergeable = tile;
                    filled += 1;
                }
            }
        }
        (after, score)
    }
}

/// Returns the cells of a board that [`SmallBoards::canonical`] packed in a word.
pub fn unpack(word: u64) -> Cells {
    std::array::from_fn(|cell| (word >> (4 * cell)) as u8 & 15)
}

fn each_reversed(lines: &[Vec<usize>]) -> Vec<Vec<usize>> {
    lines.iter().map(|line| line.iter().rev().copied().collect()).collect()
}
