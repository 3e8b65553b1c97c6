//! Boards that state their size.

use super::error::{Parsed, fault, shown};
use super::row::{self, Row, counted};
use super::scanner::{Item, Scanner};
use super::{cell, prose, unsized_board};
use crate::board::Board;

/// What a size line says.
pub(super) struct Size<'t> {
    rows: usize,
    cols: usize,
    place: &'t str,
    line: usize,
}

pub(super) fn side(cell: &str) -> Option<usize> {
    cell::value(cell)?.try_into().ok().filter(|side| (1..=Board::MAX_SIDE).contains(side))
}

/// The size that `head`, the next item, gives, if it is a size line: `N`, or `rows columns`.
pub(super) fn size_line<'t>(
    scanner: &mut Scanner<'t>,
    head: &Row<'t>,
) -> Parsed<'t, Option<Size<'t>>> {
    let size = |rows, cols, place| Some(Size { rows, cols, place, line: head.line });
    if let [place] = head.cells[..] {
        let Some(side) = side(place) else {
            let advice = "expected a size from 1 to 32 (write an answer as `=> 16`, \
                          and a single column as [[2],[4]])";
            let other = cell::hex_advice(place).unwrap_or_default();
            return fault(
                place,
                format!("`{}` alone on a line is a board's size; {advice}{other}", shown(place)),
            );
        };
        if let Some(other) = cell::hex_advice(place).filter(|_| place.starts_with('0')) {
            scanner
                .note(head.line, format!("`{}` was read as a board's size{other}", shown(place)));
        }
        return Ok(size(side, side, place));
    }
    let (rows, cols, place) = match (head.lone_cell(), head.filled()) {
        (Some(place), _) => (side(place), side(place), place),
        (_, &[rows, cols]) => (side(rows), side(cols), rows),
        _ => return Ok(None),
    };
    let (Some(rows), Some(cols)) = (rows, cols) else { return Ok(None) };

    // The line could also be a first row, so what follows has to decide.
    let start = scanner.past_gap(1)?;
    let below = unsized_board::paragraph(scanner, start)?;
    let fits = |row: &Row| {
        row.cells.len() >= cols && row.cells.iter().filter(|cell| !cell.is_empty()).count() <= cols
    };
    let ends = below.get(rows).is_none_or(|next| next.is_blank() || next.lone_cell().is_some());
    let followed_by_board = below.len() >= rows && below[..rows].iter().all(fits) && ends;
    let is_row_too = head.is_tiles()
        && start == 1
        && below.first().is_some_and(|next| next.cells.len() == head.cells.len());
    let is_size = if head.lone_cell().is_some() {
        let square_as_it_is = is_row_too && below.len() + 1 == head.cells.len();
        !head.is_tiles()
            || below.iter().any(Row::spells_empties)
            || (followed_by_board && !square_as_it_is && head.filled().len() == 1)
    } else {
        (!head.is_tiles() && below.first().is_some_and(fits))
            || (followed_by_board && !is_row_too && cols != 2)
    };
    if followed_by_board
        && is_row_too
        && !below.iter().any(|row| head.lone_cell().is_some() && row.spells_empties())
    {
        let reading = if is_size {
            "the board's size, though it could be its first row"
        } else {
            "a row, though it could be the board's size"
        };
        scanner.note(
            head.line,
            format!("read as {reading}; a board in brackets can be read only one way"),
        );
    }
    Ok(size(rows, cols, place).filter(|_| is_size))
}

/// Whether the rows of blank cells that come next are padding above what may be a size line.
pub(super) fn follows_blank_rows<'t>(scanner: &mut Scanner<'t>) -> Parsed<'t, bool> {
    let rows = unsized_board::paragraph(scanner, 0)?;
    let first = rows.iter().find(|row| !row.is_blank());
    Ok(first.is_some_and(|first| first.filled().len() == 1 && first.cells.len() != rows.len()))
}

/// Reads the board after a size line. `None` means that a literal of that size comes next.
pub(super) fn read<'t>(scanner: &mut Scanner<'t>, size: &Size<'t>) -> Parsed<'t, Option<Board>> {
    let Size { rows, cols, line, .. } = *size;
    let start = scanner.past_gap(0)?;
    if let Some(Item::Literal(entries, place)) = scanner.peek(start)? {
        let fits =
            entries.iter().all(|entry| (entry.board.rows(), entry.board.cols()) == (rows, cols));
        return if fits {
            Ok(None)
        } else {
            fault(place, format!("expected a {rows}x{cols} board, as line {line} says"))
        };
    }
    let nearby = unsized_board::paragraph(scanner, start)?;
    let blanks_are_cells = !nearby.iter().take(rows + 1).any(Row::spells_empties)
        && nearby.iter().take(rows).all(|row| row.delimited);

    // As `scanf` would, take all the tiles from one line, or one from each line.
    let first_width = scanner.row(start)?.filter(|row| !row.delimited).map(|row| row.cells.len());
    let mut width = first_width.filter(|&width| width == rows * cols).unwrap_or(cols);
    if first_width == Some(1) && cols > 1 && is_one_a_line(scanner, rows * cols)? {
        width = 1;
        if rows * cols < Board::MAX_SIDE && rows.is_power_of_two() {
            scanner.note(
                line,
                "read as a size and one tile a line, though it could be one column; \
                 write a column as [[2],[4]]",
            );
        }
    }

    let mut cells = Vec::new();
    while cells.len() < rows * cols {
        match scanner.next()? {
            Some(Item::Gap) => {}
            Some(Item::Row(row))
                if row.is_blank() && !(blanks_are_cells && row.cells.len() >= width) => {}
            Some(Item::Row(row)) => cells.extend(fitted(&row, width, line)?),
            Some(Item::Prose(text)) if text.cells().is_some() => return prose::mistake(text.text),
            _ if cells.is_empty() => {
                let advice = "(if it is an answer, write `=>` before it)";
                return fault(
                    size.place,
                    format!(
                        "expected {} after this size, but found none {advice}",
                        counted(rows, "row")
                    ),
                );
            }
            _ => {
                let found = cells.len() / cols;
                return fault(
                    size.place,
                    format!(
                        "expected {} after this size, but found only {found}",
                        counted(rows, "row")
                    ),
                );
            }
        }
    }
    row::board(scanner.reader, cols, cells).map(Some)
}

pub(super) fn is_one_a_line<'t>(scanner: &mut Scanner<'t>, count: usize) -> Parsed<'t, bool> {
    let mut index = 0;
    for _ in 0..count {
        index = scanner.past_gap(index)? + 1;
        if scanner.row(index - 1)?.is_none_or(|row| row.cells.len() != 1) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The `width` cells of a row, without its padding.
fn fitted<'t>(row: &Row<'t>, width: usize, size_line: usize) -> Parsed<'t, Vec<&'t str>> {
    let written: Vec<_> = row.cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
    if written.len() == width {
        return Ok(written);
    }
    if row.cells.len() >= width && row.filled().len() <= width {
        return Ok(row.cells[..width].to_vec());
    }
    // A slip such as `2.4` for `2 4` also makes a row short, and is the better thing to point at.
    written.iter().try_for_each(|cell| row.reader.tile(cell).map(drop))?;
    let found =
        counted(if row.cells.len() < width { row.cells.len() } else { row.filled().len() }, "cell");
    fault(
        row.mismatch(width),
        format!("this row has {found}; expected {width}, as the size on line {size_line} says"),
    )
}

/// The boards of a line that holds sizes and tiles as `scanf` would read them, if it does.
pub(super) fn one_line<'t>(row: &Row<'t>) -> Parsed<'t, Option<Vec<Board>>> {
    let (mut rest, mut boards) = (&row.cells[..], Vec::new());
    while let Some((&place, after)) = rest.split_first() {
        let Some(side) = side(place).filter(|_| !row.delimited) else { return Ok(None) };
        let Some((cells, after)) = after.split_at_checked(side * side) else {
            if row.cells.len() <= Board::MAX_SIDE && row.reader.as_tile(row.cells[0]).is_some() {
                return Ok(None);
            }
            let found = after.len();
            let advice = "a row has at most 32 cells, each 0 or a power of two, and a flat list needs --size";
            return fault(
                place,
                format!(
                    "as a size, `{place}` needs {} tiles after it, not {found}; {advice}",
                    side * side
                ),
            );
        };
        boards.push((side, cells));
        rest = after;
    }
    // Several boards on a line are too unlikely to prefer to a row.
    if boards.len() > 1 && row.is_tiles() {
        return Ok(None);
    }
    boards
        .into_iter()
        .map(|(side, cells)| row::board(row.reader, side, cells.iter().copied()))
        .collect::<Result<_, _>>()
        .map(Some)
}
