//! A group is the text between a pair of brackets. This file decides what a complete group is.

use super::flat_list::FlatList;
use crate::input::board_list::BoardList;
use crate::input::cell::{self, FEWEST_CELLS_IN_FLAT_BOARD};
use crate::input::error_kind::SyntaxErrorKind;
use crate::input::fault::{Parsed, fail};
use crate::input::forms::saved_game;
use crate::input::{Shape, titles};

/// The meaning of the text between one pair of brackets. The parser adds this value as an item to
/// the brackets around that pair.
pub(super) enum GroupValue<'t> {
    /// A single cell with its type, such as `np.int64(2)`.
    Cell(&'t str),
    /// A record with the key `value`, which is how the original game saves a tile.
    SavedTile,
    List(FlatList<'t>),
    /// A board, or anything that contains boards. The boards are already in the board list.
    Boards,
    /// An index or an array size after a name, such as `[4]` in `board[4]`.
    Subscript,
    /// Anything else, such as a remark in parentheses.
    Other,
}

/// The items that have been found so far between a pair of brackets.
#[derive(Default)]
pub(super) struct Group<'t> {
    /// The opening bracket. The parser also makes a `Group` for the whole line outside all
    /// brackets, and that group has an empty text here.
    pub(super) open: &'t str,
    pub(super) line: usize,
    /// The key whose value is this group, such as `cells` in `"cells": [...]`.
    pub(super) own_key: Option<&'t str>,
    /// Whether a name comes before the opening bracket, as in `array(` or `vec![`.
    pub(super) has_name: bool,
    /// Whether the opening bracket is a `[` that touches a name, as in `board[`.
    pub(super) may_be_subscript: bool,
    /// The number of boards that had been read before the opening bracket.
    pub(super) boards_before: usize,

    /// The words that are items of the group. Keys and their values are not included.
    pub(super) words: Vec<&'t str>,
    pub(super) has_saved_tiles: bool,
    /// The flat lists that are items of the group.
    pub(super) rows: Vec<FlatList<'t>>,
    /// The flat lists that are values of keys. Outside all brackets, a flat list that follows any word
    /// is stored here too, as in `mask [1, 0]`.
    pub(super) named_lists: Vec<FlatList<'t>>,
    /// The opening bracket of the first item that is neither a cell, a list nor a board.
    pub(super) other_item: Option<&'t str>,
    /// The first `:` or `=`. A group that has such a sign is a record.
    pub(super) key_sign: Option<&'t str>,
    pub(super) has_value_key: bool,
    /// The shape of the first board that is the value of a key.
    pub(super) named_shape: Option<Shape>,
    /// The value of a key such as `answer`, and the word that spells the value.
    pub(super) answer: Option<(u64, &'t str)>,

    pub(super) has_comma: bool,
    /// The first word that follows another item with no comma between the two.
    pub(super) word_without_comma: Option<&'t str>,
    /// The first sign that a list may not have: a `;`, a `|`, or a comma with no item before it.
    pub(super) bad_sign: Option<&'t str>,
}

impl<'t> Group<'t> {
    /// Decides what the group is, and adds its boards. `text` runs from the opening bracket to the
    /// closing bracket.
    pub(super) fn finish(
        mut self,
        text: &'t str,
        boards: &mut BoardList<'t>,
    ) -> Parsed<'t, GroupValue<'t>> {
        let has_boards = boards.len() > self.boards_before;
        let is_call = self.has_name && self.open == "(";
        let has_only_words = self.rows.is_empty() && self.other_item.is_none() && !has_boards;
        if self.may_be_subscript && has_only_words && self.words.len() <= 1 {
            return Ok(GroupValue::Subscript);
        }
        // A call with one argument, such as `np.int64(2)` or `array([2, 4])`, stands for that argument.
        // The call merely gives it a type.
        if is_call && has_only_words && self.words.len() == 1 && self.has_cell(boards) {
            return Ok(GroupValue::Cell(self.words[0]));
        }
        if is_call && self.rows.len() == 1 && !self.has_cell(boards) && !has_boards {
            return Ok(GroupValue::List(self.rows.remove(0)));
        }

        if !self.rows.is_empty() {
            self.push_nested_board(text, boards)?;
            return Ok(GroupValue::Boards);
        }
        if self.key_sign.is_some() || has_boards {
            return self.finish_record(text, boards);
        }
        // In Rust, `[u64; 4]` is a type.
        let is_type = self.bad_sign == Some(";") && !self.starts_with_cell(boards);
        if is_type || !(self.has_cell(boards) || self.has_saved_tiles) {
            return Ok(GroupValue::Other);
        }
        let mixed_separator = if self.has_comma { self.word_without_comma } else { None };
        Ok(GroupValue::List(FlatList {
            text,
            line: self.line,
            intruder: self.bad_sign.or(self.other_item).or(mixed_separator),
            words: self.words,
            has_saved_tiles: self.has_saved_tiles,
        }))
    }

    pub(super) fn has_cell(&self, boards: &BoardList) -> bool {
        self.words.iter().any(|word| cell::looks_like_cell(word, boards.options.cells))
    }

    fn starts_with_cell(&self, boards: &BoardList) -> bool {
        self.words.first().is_some_and(|word| cell::looks_like_cell(word, boards.options.cells))
    }

    /// Adds the board whose rows are the items of this group. The group may hold nothing else.
    fn push_nested_board(&self, text: &'t str, boards: &mut BoardList<'t>) -> Parsed<'t, ()> {
        let intruders =
            [self.words.first().copied(), self.other_item, self.key_sign, self.bad_sign];
        if let Some(place) = intruders.into_iter().flatten().min_by_key(|place| place.as_ptr()) {
            return fail(place, SyntaxErrorKind::UnexpectedInList);
        }
        if boards.len() > self.boards_before {
            // The list mixes flat lists such as `[2, 4, 0, 8]` with nested boards, which is an error.
            // If the user gave a size, the first flat list may be a whole board of the wrong length.
            // That mistake is reported first, because it is more specific.
            if let Some((height, width)) = boards.options.size {
                self.rows[0].check_length(height * width)?;
            }
            return fail(self.rows[0].opening_bracket(), SyntaxErrorKind::UnexpectedInList);
        }
        if self.rows.iter().any(|row| row.has_saved_tiles) {
            return saved_game::read(text, self.own_key, self.line, boards);
        }
        let width = self.rows[0].words.len();
        let mut words = Vec::with_capacity(self.rows.len() * width);
        for row in &self.rows {
            row.check()?;
            row.check_length(width)?;
            words.extend_from_slice(&row.words);
        }
        boards.push(&words, width, self.line)
    }

    /// Handles the closing bracket of a record such as `{"board": ...}`, or of a list of boards.
    fn finish_record(
        self,
        text: &'t str,
        boards: &mut BoardList<'t>,
    ) -> Parsed<'t, GroupValue<'t>> {
        self.check_nothing_is_dropped(text, boards)?;
        if boards.len() == self.boards_before {
            self.push_named_lists(boards)?;
        }
        let board_count = boards.len() - self.boards_before;
        if let (1, Some((answer, place))) = (board_count, self.answer) {
            boards.add_answer(self.boards_before, answer, place)?;
        }
        Ok(match board_count {
            0 if self.has_value_key && self.open == "{" => GroupValue::SavedTile,
            0 => GroupValue::Other,
            _ => GroupValue::Boards,
        })
    }

    /// Fails if the parser is about to skip an item that could be a board. This can happen in a record
    /// or in a list of boards, where the parser keeps the boards and skips all other items.
    fn check_nothing_is_dropped(&self, text: &'t str, boards: &BoardList) -> Parsed<'t, ()> {
        /// A 2x2 board has this many cells.
        const FEWEST_CELLS: usize = 4;
        if self.open == "[" && self.key_sign.is_none() && self.other_item == Some("[") {
            return fail(self.other_item.unwrap_or(self.open), SyntaxErrorKind::UnexpectedInList);
        }
        // Loose numbers on lines of their own are probably a board that was pasted in by accident.
        let cells = boards.options.cells;
        let mut loose_cells = self.words.iter().filter(|word| cell::looks_like_cell(word, cells));
        match loose_cells.next() {
            Some(first)
                if loose_cells.count() + 1 >= FEWEST_CELLS && text.contains(['\n', '\r']) =>
            {
                fail(first, SyntaxErrorKind::UnexpectedInList)
            }
            _ => Ok(()),
        }
    }

    /// Handles a record, such as a JSON object, that has no nested board. Each flat list in the record
    /// that is long enough to be a board is added. Short lists, such as coordinates, are skipped.
    fn push_named_lists(&self, boards: &mut BoardList<'t>) -> Parsed<'t, ()> {
        let options = boards.options;
        let lists = || {
            let lists = self.named_lists.iter();
            lists.filter(move |list| titles::are_mostly_cells(&list.words, options.cells))
        };
        let cell_count = options.size.map(|(height, width)| height * width);
        let has_list_of_size = lists().any(|list| Some(list.words.len()) == cell_count);
        for list in lists() {
            let is_board = if has_list_of_size {
                Some(list.words.len()) == cell_count
            } else {
                list.words.len() >= FEWEST_CELLS_IN_FLAT_BOARD
            };
            if is_board {
                list.push_boards(boards)?;
            }
        }
        Ok(())
    }

    /// Finishes the group that stands for a whole line, outside all brackets. Adds the boards that the
    /// line writes as flat lists, such as `[2, 4, 0, 8]`.
    pub(super) fn finish_line(self, boards: &mut BoardList<'t>) -> Parsed<'t, ()> {
        let options = boards.options;
        let cell_count = options.size.map(|(height, width)| height * width);
        let could_be_board = |list: &&FlatList| {
            let count = list.words.len();
            // A few numbers in parentheses are part of a sentence, as in `Start at (0, 1)`.
            let is_remark = list.opening_bracket() == "("
                && count < FEWEST_CELLS_IN_FLAT_BOARD
                && Some(count) != cell_count
                && !list.text.contains(['\n', '\r']);
            count > 1 && !is_remark && titles::are_mostly_cells(&list.words, options.cells)
        };
        if boards.len() > self.boards_before {
            // The line already gave a board. A flat list with a name, such as `mask=[1, 0]`, is then
            // other data and is skipped. A flat list without a name is an error if it could be a board.
            return match self.rows.iter().find(could_be_board) {
                Some(row) => fail(row.opening_bracket(), SyntaxErrorKind::UnexpectedInList),
                None => Ok(()),
            };
        }
        let lists = || self.rows.iter().chain(&self.named_lists).filter(could_be_board);
        let has_list_of_size = lists().any(|list| Some(list.words.len()) == cell_count);
        for list in self.rows.iter().filter(could_be_board) {
            list.push_boards(boards)?;
        }
        for list in self.named_lists.iter().filter(could_be_board) {
            if !has_list_of_size || Some(list.words.len()) == cell_count {
                list.push_boards(boards)?;
            }
        }
        Ok(())
    }
}
