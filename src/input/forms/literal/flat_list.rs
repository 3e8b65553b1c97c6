//! A flat list is a list of cells with no lists inside it, such as `[2, 4, 0, 8]`. Inside another
//! list, a flat list is a row. Elsewhere it may be a whole board.

use crate::board::Board;
use crate::input::board_list::BoardList;
use crate::input::cell;
use crate::input::error_kind::{ShapeDoubt, SyntaxErrorKind};
use crate::input::fault::{Parsed, fail};
use crate::input::forms::{ambiguity, flat, hex_codes, rectangle};
use crate::input::lines::offset_in;

pub(super) struct FlatList<'t> {
    /// The text from the opening bracket to the closing bracket.
    pub(super) text: &'t str,
    /// The line of the opening bracket.
    pub(super) line: usize,
    pub(super) words: Vec<&'t str>,
    /// The first sign or item that a list of cells may not have.
    pub(super) intruder: Option<&'t str>,
    /// Whether some item is a tile of a saved game, such as `{"value":2}`.
    pub(super) has_saved_tiles: bool,
}

impl<'t> FlatList<'t> {
    pub(super) fn opening_bracket(&self) -> &'t str {
        &self.text[..1]
    }

    /// Fails if the list holds anything other than words with one kind of separator.
    pub(super) fn check(&self) -> Parsed<'t, ()> {
        match self.intruder {
            Some(place) => fail(place, SyntaxErrorKind::UnexpectedInList),
            None => Ok(()),
        }
    }

    /// Fails unless the list has `expected` words.
    pub(super) fn check_length(&self, expected: usize) -> Parsed<'t, ()> {
        if self.words.len() == expected {
            return Ok(());
        }
        let closing_bracket = &self.text[self.text.len() - 1..];
        let place = self.words.get(expected).copied().unwrap_or(closing_bracket);
        fail(place, SyntaxErrorKind::RowLength { found: self.words.len(), expected })
    }

    /// Adds the boards that the list holds. A flat list does not state its shape, so the user must
    /// give the size, unless the list is laid out as a square with one row on each line.
    pub(super) fn push_boards(&self, boards: &mut BoardList<'t>) -> Parsed<'t, ()> {
        self.check()?;
        if hex_codes::starts_with_code(&self.words, boards) {
            return hex_codes::push_codes(&self.words, self.line, boards);
        }
        let count = self.words.len();
        let width = match boards.options.size {
            Some((height, width)) => {
                if !count.is_multiple_of(height * width) {
                    self.check_length(height * width)?;
                }
                for words in self.words.chunks(height * width) {
                    boards.push(words, width, self.line)?;
                }
                return Ok(());
            }
            None => count.isqrt(),
        };
        if self.has_square_layout() {
            return boards.push(&self.words, width, self.line);
        }
        let kind = match cell::side_of_flat_board(count) {
            Some(side) if count > Board::MAX_SIDE => {
                ambiguity(&[(flat::FORM.meaning, (side, side))])
            }
            Some(side) => ambiguity(&[
                (rectangle::FORM.meaning, (1, count)),
                (flat::FORM.meaning, (side, side)),
            ]),
            None => {
                SyntaxErrorKind::UnclearShape { shape: (1, count), doubt: ShapeDoubt::FlatList }
            }
        };
        fail(self.opening_bracket(), kind)
    }

    /// Returns whether the list has N lines with N words on each line, for some N above 1.
    fn has_square_layout(&self) -> bool {
        let is_on_same_line = |first: &&str, second: &&str| {
            let between = &self.text[offset_in(self.text, first)..offset_in(self.text, second)];
            !between.contains(['\n', '\r'])
        };
        let side = self.words.len().isqrt();
        side > 1
            && side * side == self.words.len()
            && self.words.chunk_by(is_on_same_line).all(|line| line.len() == side)
    }
}
