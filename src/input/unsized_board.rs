//! Boards whose size has to be seen from their rows.

use super::error::{Parsed, fault};
use super::row::{self, Row, counted};
use super::scanner::Scanner;
use crate::board::Board;

/// Enough rows for the largest board with as much padding again.
const LOOKAHEAD: usize = 2 * Board::MAX_SIDE + 2;

/// The adjacent rows from `start` on, up to a line that can only be a size or a whole board.
pub(super) fn paragraph<'t>(scanner: &mut Scanner<'t>, start: usize) -> Parsed<'t, Vec<Row<'t>>> {
    let mut rows = Vec::new();
    while rows.len() < LOOKAHEAD
        && let Some(row) = scanner.row(start + rows.len())?
        && (row.delimited || (2..=LOOKAHEAD).contains(&row.cells.len()))
    {
        rows.push(row.clone());
    }
    Ok(rows)
}

/// Takes the rows of the board that starts with `head`, the next item. They may all be blank.
pub(super) fn take_rows<'t>(scanner: &mut Scanner<'t>, head: &Row<'t>) -> Parsed<'t, Vec<Row<'t>>> {
    let mut rows = paragraph(scanner, 0)?;
    if rows.is_empty() {
        rows.push(head.clone());
    }
    // Where blank cells are not tiles, a row of them is a gap.
    if rows.iter().any(|row| row.spells_empties() || !row.delimited) {
        rows.truncate(rows.iter().position(Row::is_blank).unwrap_or(rows.len()).max(1));
    }
    let mut taken = rows.len();
    if !head.is_blank() {
        taken = join_paragraphs(scanner, &mut rows)?;
    }
    scanner.skip(taken);
    Ok(rows)
}

/// Adds the rows after gaps, if that makes a square of them. Returns how many items `rows` span.
fn join_paragraphs<'t>(scanner: &mut Scanner<'t>, rows: &mut Vec<Row<'t>>) -> Parsed<'t, usize> {
    let (width, line) = (rows[0].cells.len(), rows[0].line);
    let (mut joined, mut end, mut shortest) = (rows.clone(), rows.len(), rows.len());
    while joined.len() < width.min(Board::MAX_SIDE) {
        let start = scanner.past_gap(end)?;
        let more = paragraph(scanner, start)?;
        if start == end
            || more.is_empty()
            || more.iter().any(|row| row.cells.len() != width || row.is_blank())
        {
            break;
        }
        (end, shortest) = (start + more.len(), shortest.min(more.len()));
        joined.extend(more);
    }
    if joined.len() != width || joined.len() == rows.len() {
        return Ok(rows.len());
    }
    if shortest > 1 {
        scanner.note(
            line,
            "read as a board that ends at the next blank line, \
             though the rows after it would make it square",
        );
        return Ok(rows.len());
    }
    scanner.note(
        line,
        format!(
            "read as one {width}x{width} board, though blank lines part its rows; \
             give separate boards a title each"
        ),
    );
    *rows = joined;
    Ok(end)
}

/// The board that `rows` make, of which at least one is not blank.
pub(super) fn read<'t>(scanner: &mut Scanner<'t>, rows: &[Row<'t>]) -> Parsed<'t, Board> {
    let written = || rows.iter().filter(|row| !row.is_blank());
    let width = written().map(|row| row.cells.len()).min().unwrap_or(0);
    if written().any(|row| row.filled().len() > width) {
        return ragged(&written().collect::<Vec<_>>());
    }
    let in_use = |col: &usize| written().any(|row| !row.cells[*col].is_empty());
    let span = |first: Option<usize>, last: Option<usize>| {
        first.unwrap_or(0)..last.map_or(0, |last| last + 1)
    };
    let used_rows = span(
        rows.iter().position(|row| !row.is_blank()),
        rows.iter().rposition(|row| !row.is_blank()),
    );
    let used_cols = span((0..width).find(in_use), (0..width).rfind(in_use));

    // Blank edges are padding, or they are empty cells.
    let (rows, cols): (_, Vec<usize>) = if rows.iter().any(Row::spells_empties) {
        let cols: Vec<_> = used_cols.filter(in_use).collect();
        if cols.len() < width && cols.len() != used_rows.len() {
            let message = format!(
                "blank columns were read as padding; if they are empty cells, add --size {}x{width}",
                used_rows.len()
            );
            scanner.note(rows[0].line, message);
        }
        (&rows[used_rows], cols)
    } else {
        let padded = (rows.len() != width && used_rows.len() == used_cols.len())
            || rows.len().max(width) > Board::MAX_SIDE;
        let has_blank_row = rows.iter().any(Row::is_blank);
        if has_blank_row || used_cols.len() < width {
            let reading = if padded { "padding" } else { "empty cells" };
            scanner.note(
                rows[0].line,
                format!(
                    "blank rows or columns were read as {reading}; \
                     to be sure, write 0 for each empty cell"
                ),
            );
        }
        if padded { (&rows[used_rows], used_cols.collect()) } else { (rows, (0..width).collect()) }
    };
    if let Some(row) = rows.get(Board::MAX_SIDE) {
        return fault(
            row.cells[0],
            "one row too many: a board has at most 32; put a blank line between boards, or add --size",
        );
    }
    if let (Some(&col), Some(row)) = (cols.get(Board::MAX_SIDE), written().next()) {
        return fault(
            row.cells[col],
            "one cell too many: a row has at most 32; for a flat list, add --size",
        );
    }
    let cells = rows
        .iter()
        .flat_map(|row| cols.iter().map(|&col| row.cells.get(col).copied().unwrap_or_default()));
    row::board(scanner.reader, cols.len(), cells)
}

/// Blames the first row whose length is not the commonest.
fn ragged<'t, T>(rows: &[&Row<'t>]) -> Parsed<'t, T> {
    rows.iter()
        .flat_map(|row| &row.cells)
        .try_for_each(|cell| rows[0].reader.tile(cell).map(drop))?;
    let alike =
        |row: &&&Row| rows.iter().filter(|other| other.cells.len() == row.cells.len()).count();
    let usual = rows.iter().rev().max_by_key(alike).unwrap_or(&rows[0]);
    let odd = rows.iter().find(|row| row.cells.len() != usual.cells.len()).unwrap_or(usual);
    let (found, width) = (counted(odd.cells.len(), "cell"), usual.cells.len());
    fault(
        odd.mismatch(width),
        format!("this row has {found}; expected {width}, as on line {}", usual.line),
    )
}
