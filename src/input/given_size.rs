//! Cells taken so many at a time, however they are laid out.

use super::error::{Parsed, fault};
use super::frame;
use super::row::{self, Row, counted};
use super::scanner::Scanner;
use super::unsized_board;
use crate::board::Board;

/// Takes rows, of which the next item is one, until they make whole boards of this size.
pub(super) fn read<'t>(
    scanner: &mut Scanner<'t>,
    (rows, cols): (usize, usize),
) -> Parsed<'t, Vec<Board>> {
    let mut table = unsized_board::paragraph(scanner, 0)?;
    let (lines, corner) = (table.len(), table.first().map(|row| row.cells.len()));
    frame::strip_numbering(&mut table);
    if table.len() == rows
        && (lines > rows || corner > Some(cols))
        && table.iter().all(|row| row.cells.len() == cols)
    {
        scanner.skip(lines);
        return Ok(vec![row::board(
            scanner.reader,
            cols,
            table.into_iter().flat_map(|row| row.cells),
        )?]);
    }

    let (mut cells, mut first_width) = (Vec::new(), None);
    while cells.is_empty() || !cells.len().is_multiple_of(rows * cols) {
        let start = scanner.past_gap(0)?;
        let Some(row) = scanner.row(start)?.filter(|_| cells.len() < row::MOST_SPACED) else {
            let (left, size) = (cells.len() % (rows * cols), rows * cols);
            let message = format!(
                "only {} from here on; a board of the size {rows}x{cols} has {size}",
                counted(left, "cell")
            );
            return fault(cells[cells.len() - left], message);
        };
        let own = without_padding(row, cols);
        // Where the rows are the board's, a slip would shift every later cell.
        if *first_width.get_or_insert(own.len()) == cols && own.len() != cols {
            let found = counted(own.len(), "cell");
            return fault(
                row.mismatch(cols),
                format!("this row has {found}; expected {cols}, for the size {rows}x{cols}"),
            );
        }
        cells.extend(own);
        scanner.skip(start + 1);
    }
    cells
        .chunks(rows * cols)
        .map(|cells| row::board(scanner.reader, cols, cells.iter().copied()))
        .collect()
}

/// Blank cells at the end count only as far as they fill a row of the board.
fn without_padding<'r, 't>(row: &'r Row<'t>, cols: usize) -> &'r [&'t str] {
    let filled = row.filled().len().max(1);
    row.cells.get(..filled.next_multiple_of(cols)).unwrap_or(&row.cells[..filled])
}

/// `board` as the boards of this size that it is a stack or a flat list of, if it is.
pub(super) fn recut(board: Board, (rows, cols): (usize, usize)) -> Vec<Board> {
    if !(board.cols() == rows * cols || (board.cols() == cols && board.rows().is_multiple_of(rows)))
    {
        return vec![board];
    }
    board.tiles().chunks(rows * cols).map(|tiles| Board::from_tiles(cols, tiles.to_vec())).collect()
}

/// The side of the squares that a rectangle could be a stack or a flat list of.
pub(super) fn hidden_side(rows: usize, cols: usize) -> Option<usize> {
    let side = cols.isqrt();
    let is_stack = rows > cols && cols > 1 && rows.is_multiple_of(cols);
    let is_flat = rows != cols && side > 2 && side * side == cols;
    if is_stack { Some(cols) } else { is_flat.then_some(side) }
}
