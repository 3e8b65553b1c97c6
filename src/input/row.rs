//! A line that holds nothing but cells.

use super::error::{Parsed, fault};
use super::frame::{self, Unbarred};
use super::{Cells, Reader, cell};
use crate::board::{Board, Tile};

/// The most cells on a line: with spaces, enough for a batch of boards; else for any padding.
pub(super) const MOST_SPACED: usize = 1 << 21;
const MOST_DELIMITED: usize = 1 << 14;

#[derive(Clone)]
pub(super) struct Row<'t> {
    pub(super) line: usize,
    /// Slices of the text; never none. A blank one is an empty tile, or padding.
    pub(super) cells: Vec<&'t str>,
    /// Whether tabs, commas or semicolons part the cells, so that some can be blank.
    pub(super) delimited: bool,
    pub(super) reader: Reader,
}

impl<'t> Row<'t> {
    /// The row that `text` is, if it is one.
    pub(super) fn parse(line: usize, text: &'t str, reader: Reader) -> Parsed<'t, Option<Self>> {
        let row = |cells: Option<Vec<_>>, delimited| {
            cells.filter(|cells| !cells.is_empty()).map(|cells| Self {
                line,
                cells,
                delimited,
                reader,
            })
        };
        let is_cell = |text: &str| cell::is_cell(text) || reader.as_tile(text).is_some();
        let text = match frame::unbar(frame::unbracket(text)) {
            Unbarred::Text(text) => text,
            Unbarred::Cells(cells) => {
                return Ok(row(gather(cells.into_iter(), is_cell, MOST_DELIMITED)?, true));
            }
        };
        if reader.cells == Cells::Hex {
            let words = text.split([' ', '\t', ',']).map(cell::bare);
            let runs = words
                .map(|word| word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word));
            return Ok(row(
                gather(runs.flat_map(|run| run.matches(|_| true)), is_cell, MOST_SPACED)?,
                false,
            ));
        }
        if let Some(delimiter) =
            ['\t', ';', ','].into_iter().find(|&delimiter| text.contains(delimiter))
        {
            let mut quoted = false;
            let fields = text.split(|c| {
                quoted ^= c == '"';
                c == delimiter && !quoted
            });
            if let Some(cells) = gather(fields.map(cell::bare), is_cell, MOST_DELIMITED)? {
                return Ok(row(Some(cells), true));
            }
        }
        // Among cells parted by spaces, a tab is one more space and a last comma is punctuation.
        let words = text.trim_matches([' ', '\t', ',', ';', '"']).split([' ', '\t']);
        let words = words.map(|word| cell::bare(word.strip_suffix(',').unwrap_or(word)));
        Ok(row(gather(words.filter(|word| !word.is_empty()), is_cell, MOST_SPACED)?, false))
    }

    /// The cells up to the last that is not blank.
    pub(super) fn filled(&self) -> &[&'t str] {
        &self.cells
            [..self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)]
    }

    pub(super) fn is_blank(&self) -> bool {
        self.filled().is_empty()
    }

    /// The one cell that is not blank, if there is just one.
    pub(super) fn lone_cell(&self) -> Option<&'t str> {
        let mut cells = self.cells.iter().filter(|cell| !cell.is_empty());
        cells.next().copied().filter(|_| cells.next().is_none())
    }

    /// Whether an empty tile is written out. Where one is, blank cells are taken for padding.
    pub(super) fn spells_empties(&self) -> bool {
        self.cells
            .iter()
            .any(|cell| !cell.is_empty() && self.reader.as_tile(cell) == Some(Tile::EMPTY))
    }

    /// Whether the cells could be one row of a board.
    pub(super) fn is_tiles(&self) -> bool {
        self.cells.len() <= Board::MAX_SIDE
            && self.cells.iter().all(|cell| self.reader.as_tile(cell).is_some())
    }

    /// Where to point at if this row should have had `width` cells.
    pub(super) fn mismatch(&self, width: usize) -> &'t str {
        let last = self.cells[self.cells.len() - 1];
        self.cells.iter().skip(width).find(|cell| !cell.is_empty()).unwrap_or(&&last[last.len()..])
    }
}

fn gather<'t>(
    fields: impl Iterator<Item = &'t str>,
    is_cell: impl Fn(&str) -> bool,
    most: usize,
) -> Parsed<'t, Option<Vec<&'t str>>> {
    let mut cells = Vec::new();
    for field in fields {
        if !is_cell(field) {
            return Ok(None);
        }
        if cells.len() == most {
            return fault(
                field,
                format!("more than {most} cells on one line; a row has at most 32"),
            );
        }
        cells.push(field);
    }
    Ok(Some(cells))
}

/// The board whose cells these are, in reading order.
pub(super) fn board<'t>(
    reader: Reader,
    cols: usize,
    cells: impl IntoIterator<Item = &'t str>,
) -> Parsed<'t, Board> {
    Ok(Board::from_tiles(
        cols,
        cells.into_iter().map(|cell| reader.tile(cell)).collect::<Result<_, _>>()?,
    ))
}

/// `1 cell`, `2 cells`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
