//! From the cells of a reading to its boards.

use std::ops::Range;

use super::cell::{self, Cells, FEWEST_FLAT};
use super::error::{Fault, Parsed};
use super::line::Row;
use crate::board::{Board, Tile};
use crate::remedy::Remedy;

/// Rows and columns.
pub(super) type Size = (usize, usize);

/// What a text cannot say for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Options {
    pub(super) size: Option<Size>,
    pub(super) cells: Cells,
    pub(super) largest: Tile,
}

pub(super) fn named((rows, cols): Size) -> String {
    format!("{rows}x{cols}")
}

/// The side of the square that so many cells on one line could be.
pub(super) fn flat_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells && cells >= FEWEST_FLAT)
}

impl Options {
    /// The board of `words`, which are in reading order.
    pub(super) fn board<'t>(self, words: &[&'t str], cols: usize) -> Parsed<'t, Board> {
        let size = (words.len() / cols, cols);
        if size.0.max(size.1) > Board::MAX_SIDE {
            let place = words[if cols > Board::MAX_SIDE { 1 } else { cols } * Board::MAX_SIDE];
            let fault = Fault::at(place, "a board has at most 32 rows and 32 columns");
            return Err(Fault { remedy: Some(Remedy::change("size")), ..fault });
        }
        let mut tiles = Vec::with_capacity(words.len());
        for word in words {
            tiles.push(self.cells.tile(word, self.largest)?);
        }
        if let Some(wanted) = self.size.filter(|&wanted| wanted != size) {
            let message = format!("this board is {}, not {}", named(size), named(wanted));
            return Err(Fault {
                remedy: Some(Remedy::change("size")),
                ..Fault::at(words[0], message)
            });
        }
        let board = Board::from_tiles(cols, tiles);
        if board.sum() > Tile::MAX.value() {
            return Err(Fault::at(words[0], "the tiles of a board add up to at most 2^50"));
        }
        Ok(board)
    }

    /// The board that these `columns` of `rows` hold. Any other cell must be blank.
    pub(super) fn board_in<'t>(
        self,
        rows: &[&Row<'t>],
        columns: Range<usize>,
    ) -> Parsed<'t, Board> {
        let mut words = Vec::with_capacity(rows.len() * columns.len());
        for row in rows {
            let is_outside = !row.filled.is_empty()
                && (row.filled.start < columns.start || row.filled.end > columns.end);
            match row.cells.get(columns.clone()).filter(|_| !is_outside) {
                Some(cells) => words.extend(cells),
                None => return Err(self.misfit(row, columns.len())),
            }
        }
        self.board(&words, columns.len())
    }

    /// Why `row` is not one of `cols` cells. A word that is no tile is the likelier cause.
    pub(super) fn misfit<'t>(self, row: &Row<'t>, cols: usize) -> Fault<'t> {
        let words = if row.filled.is_empty() { &row.cells } else { row.words() };
        if let Some(fault) = words.iter().find_map(|word| self.cells.tile(word, self.largest).err())
        {
            return fault;
        }
        let last = words[words.len() - 1];
        let place = words.get(cols).copied().unwrap_or(&last[last.len()..]);
        let noun = if words.len() == 1 { "cell" } else { "cells" };
        Fault::at(place, format!("this row has {} {noun}; expected {cols}", words.len()))
    }

    /// The rows of single digits that a row of hexadecimal words stands for. A long word, or one
    /// with `0x`, is a row of its own.
    pub(super) fn hex_rows<'t>(self, row: &Row<'t>) -> Parsed<'t, Vec<Row<'t>>> {
        let mut rows: Vec<Vec<&str>> = Vec::new();
        for &word in row.words() {
            let digits = cell::hex_digits(word).unwrap_or(word);
            let has_prefix = digits.len() < word.len();
            if rows.is_empty() || has_prefix || digits.len() >= FEWEST_FLAT {
                rows.push(Vec::new());
            }
            let last = rows.len() - 1;
            if has_prefix {
                rows[last].extend(std::iter::repeat_n(&word[..1], self.lost_zeros(word, digits)?));
            }
            if cell::hex_digits(word).is_some() {
                rows[last].extend(digits.split_inclusive(|_| true));
            } else {
                rows[last].push(word);
            }
        }
        Ok(rows.into_iter().map(Row::new).collect())
    }

    /// How many leading zeros were dropped when a board was printed as the number `word`.
    fn lost_zeros<'t>(self, word: &'t str, digits: &str) -> Parsed<'t, usize> {
        /// Those of a 4x4 board in 64 bits.
        const WORD_DIGITS: usize = 16;
        let is_padded = digits.len() > 1 && digits.starts_with('0');
        match self.size {
            Some((_, cols)) if is_padded || digits.len() == cols => Ok(0),
            Some((rows, cols)) => Ok((rows * cols).saturating_sub(digits.len())),
            None if digits.len() >= WORD_DIGITS => Ok(0),
            None => {
                let message = format!(
                    "this is either {} cells, or a larger board without its leading zeros",
                    digits.len()
                );
                Err(Fault { remedy: Some(Remedy::set("size", "4x4")), ..Fault::at(word, message) })
            }
        }
    }
}
