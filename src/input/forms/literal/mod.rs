//! Nested lists as JSON, Python, numpy, C, Java and Rust write them.
//!
//! ```text
//! step 3 obs=array([[2, 4],
//!                   [4, 8]]) reward=4.0
//! ```
//!
//! The grammar has three rules, and `[]`, `{}` and `()` are all brackets:
//!
//! - A list of cells is a row. Its separator is either a comma or white space.
//! - A list of rows is a board. The list may hold nothing but rows of equal length.
//! - Any other brackets, such as a record or a call, are just a wrapper. The boards inside are read.
//!
//! The parser here is recursive: it collects the items between each pair of brackets in a
//! [`Group`]. `group.rs` then applies the rules. The parser adds each board as soon as its bracket
//! closes, so a list of a million boards is never held as a tree. One parser serves all these
//! languages, because a JSON parser would accept only the first of them.

mod flat_list;
mod group;
mod tokens;

use flat_list::FlatList;
use group::{Group, GroupValue};
use tokens::{Token, TokenKind, Tokens};

use super::graph;
use crate::board::Board;
use crate::input::board_list::BoardList;
use crate::input::error_kind::{ShapeDoubt, SyntaxErrorKind};
use crate::input::fault::{Halt, Parsed, fail};
use crate::input::lines::{LineCursor, offset_in};
use crate::input::{MAX_WORDS, answers, cell};

/// The deepest nesting of brackets. A saved game needs 6 levels.
const MAX_DEPTH: usize = 8;

/// Reads the line at `cursor`, and adds to `boards` each board that is written there in brackets. A
/// list may continue on later lines, so the function reads on until a line ends with no list open.
/// Returns the position at the start of the next line.
pub(super) fn read<'t>(
    cursor: LineCursor<'t>,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, LineCursor<'t>> {
    let mut line = Group { boards_before: boards.len(), ..Group::default() };
    let tokens = Tokens { rest: cursor.rest, line: cursor.line };
    let mut parser = LiteralParser { text: cursor.rest, is_cut: cursor.is_cut, tokens, boards };
    parser.read_items(&mut line, 0)?;
    let mut tokens = parser.tokens;
    let answer = line.answer;
    let boards_before = line.boards_before;
    line.finish_line(boards)?;
    if let Some((answer, place)) = answer
        && boards.len() > boards_before
    {
        boards.add_answer(boards.len() - 1, answer, place)?;
    }
    tokens.skip_line_end();
    Ok(cursor.moved_to(tokens.rest, tokens.line))
}

struct LiteralParser<'b, 't> {
    /// The text from the start of the first line.
    text: &'t str,
    /// Whether the text lacks its end, because the end did not fit in memory.
    is_cut: bool,
    tokens: Tokens<'t>,
    boards: &'b mut BoardList<'t>,
}

/// What the parser remembers about the list item that it is reading, such as `"board": [2, 4]`. A
/// comma ends the item.
#[derive(Default)]
struct ItemState<'t> {
    /// The key before the item, such as `board` in `"board": [...]`.
    key: Option<&'t str>,
    /// The previous token, if that token can be a key or the name before a bracket.
    name: Option<Token<'t>>,
    /// True if the previous token has been stored as the last of the group's `words`. If that token
    /// turns out to be a key or a name, it must be removed from there again.
    is_name_in_words: bool,
    /// Whether the item has had a word or a bracket.
    has_content: bool,
    /// Whether the previous token is the bracket that closes a list or a board.
    follows_list: bool,
}

impl<'t> LiteralParser<'_, 't> {
    /// Reads items into `group` until its closing bracket, and returns that bracket. `depth` is the
    /// number of brackets that are open. Outside all brackets there is no closing bracket, so the
    /// function then reads to the end of the line and returns `None`.
    fn read_items(&mut self, group: &mut Group<'t>, depth: usize) -> Parsed<'t, Option<Token<'t>>> {
        let mut item = ItemState::default();
        let mut has_had_brackets = false;
        loop {
            let token = self.tokens.next_token(depth > 0);
            match token.kind {
                TokenKind::Word => self.add_word(token, group, &mut item)?,
                TokenKind::Comma => {
                    if !item.has_content {
                        group.bad_sign.get_or_insert(token.text);
                    }
                    group.has_comma = true;
                    item = ItemState::default();
                }
                TokenKind::OtherSign => {
                    group.bad_sign.get_or_insert(token.text);
                    item = ItemState::default();
                }
                TokenKind::KeySign => start_value(token, group, &mut item)?,
                TokenKind::Open => {
                    has_had_brackets = true;
                    self.read_inner_group(token, group, &mut item, depth)?;
                }
                TokenKind::Close if depth > 0 => {
                    return match (group.open, token.text) {
                        ("[", "]") | ("{", "}") | ("(", ")") => Ok(Some(token)),
                        _ => fail(token.text, SyntaxErrorKind::UnmatchedBracket),
                    };
                }
                // A title may have a lone `)`, as in `1) First case`.
                TokenKind::Close if token.text == ")" || !has_had_brackets => {}
                TokenKind::Close => return fail(token.text, SyntaxErrorKind::UnmatchedBracket),
                TokenKind::TextEnd if self.is_cut => return Err(Halt::OutOfMemory),
                TokenKind::LineEnd | TokenKind::TextEnd
                    if depth == 0 || (depth == 1 && self.is_remark(group)) =>
                {
                    return Ok(None);
                }
                TokenKind::TextEnd => return fail(group.open, SyntaxErrorKind::UnclosedBracket),
                TokenKind::LineEnd => {
                    self.tokens.skip_line_end();
                    // A key may have its value on the next line, so a key without a value is kept.
                    let key = if item.has_content { None } else { item.key };
                    item = ItemState { key, has_content: item.has_content, ..ItemState::default() };
                }
            }
        }
    }

    /// Returns whether the unclosed `group` is a remark in a sentence, such as `(see below`, and holds
    /// no data. Such a remark needs no closing bracket, and ends with its line.
    fn is_remark(&self, group: &Group) -> bool {
        let has_data = !group.rows.is_empty() || self.boards.len() > group.boards_before;
        let cells = self.boards.options.cells;
        let starts_with_name =
            group.words.first().is_some_and(|word| !cell::looks_like_cell(word, cells));
        starts_with_name && !has_data && group.key_sign.is_none()
    }

    fn add_word(
        &mut self,
        word: Token<'t>,
        group: &mut Group<'t>,
        item: &mut ItemState<'t>,
    ) -> Parsed<'t, ()> {
        // Refuse `[[2, 4]] * 2` and `array([[2, 4]]).T`. The operation repeats or transposes the list,
        // so the real board differs from the one in the brackets.
        let is_repetition = word.text.starts_with('*') && word.text != "**";
        if std::mem::take(&mut item.follows_list) && (is_repetition || word.text == ".T") {
            return fail(word.text, SyntaxErrorKind::UnexpectedInList);
        }
        match item.key {
            Some(key) => {
                let is_arrow = matches!(key, "=" | "=>" | "->");
                if !item.has_content
                    && (is_arrow || answers::announces_answer(key))
                    && let Some(answer) = cell::value(word.text)
                {
                    group.answer = Some((answer, word.text));
                }
            }
            None if group.words.len() == MAX_WORDS => {
                return fail(word.text, SyntaxErrorKind::LineTooLong);
            }
            None => {
                if item.has_content {
                    group.word_without_comma.get_or_insert(word.text);
                }
                group.words.push(word.text);
            }
        }
        item.name = Some(word);
        item.is_name_in_words = item.key.is_none();
        item.has_content = true;
        Ok(())
    }

    /// Reads the group that the bracket `open` starts, and adds its value to `outer` as an item.
    fn read_inner_group(
        &mut self,
        open: Token<'t>,
        outer: &mut Group<'t>,
        item: &mut ItemState<'t>,
        outer_depth: usize,
    ) -> Parsed<'t, ()> {
        if outer_depth == MAX_DEPTH {
            return fail(open.text, SyntaxErrorKind::NestedTooDeeply);
        }
        let cells = self.boards.options.cells;
        let name = item.name.take().filter(|name| !cell::looks_like_cell(name.text, cells));
        if name.is_some() && item.is_name_in_words {
            // The words before the bracket name a type, as in `new int[]{2, 4}`. They are not items of
            // the outer list, so they are removed from it.
            outer.words.pop();
            outer.words.pop_if(|word| *word == "new");
        }
        let touches_name = name.is_some_and(|name| name.touches(open) && !name.text.ends_with('!'));
        let mut group = Group {
            open: open.text,
            line: self.tokens.line,
            own_key: item.key.or(if outer.has_name { outer.own_key } else { None }),
            has_name: name.is_some(),
            may_be_subscript: open.text == "[" && touches_name,
            boards_before: self.boards.len(),
            words: Vec::with_capacity(4),
            ..Group::default()
        };
        let boards_before = group.boards_before;
        let Some(close) = self.read_items(&mut group, outer_depth + 1)? else { return Ok(()) };
        let text = &self.text[offset_in(self.text, open.text)..=offset_in(self.text, close.text)];
        let value = group.finish(text, self.boards)?;

        let key = item.key;
        let follows_list = matches!(value, GroupValue::List(_) | GroupValue::Boards);
        *item = ItemState { has_content: true, follows_list, ..ItemState::default() };
        let has_label = key.is_some() || name.is_some() || !outer.words.is_empty();
        match value {
            // The brackets are an index, as in `board[4]`. They belong to the name before them, so
            // the parser goes on as if it had just read that name.
            GroupValue::Subscript => (item.key, item.name) = (key, Some(close)),
            GroupValue::Boards if key.is_some() => {
                self.check_same_shape(outer, boards_before, open.text)?;
            }
            GroupValue::Boards => {}
            GroupValue::List(list) if outer_depth == 0 && !has_label => {
                keep(list, &mut outer.rows)?
            }
            GroupValue::List(list) if outer_depth == 0 || key.is_some() => {
                keep(list, &mut outer.named_lists)?;
            }
            GroupValue::List(list) => self.add_row(list, outer)?,
            _ if key.is_some() => {}
            GroupValue::Cell(word) => outer.words.push(word),
            GroupValue::SavedTile => {
                outer.words.push(open.text);
                outer.has_saved_tiles = true;
            }
            GroupValue::Other => {
                outer.other_item.get_or_insert(open.text);
            }
        }
        Ok(())
    }

    /// Adds the flat list `row` as an item of `group`.
    fn add_row(&mut self, row: FlatList<'t>, group: &mut Group<'t>) -> Parsed<'t, ()> {
        // In the JSON of a solution, `sources` lists pairs of coordinates, which look like a board.
        if group.own_key == Some("sources") {
            return Ok(());
        }
        let is_whole_board = |(height, width)| height > 1 && row.words.len() == height * width;
        if self.boards.options.size.is_some_and(is_whole_board) && !row.has_saved_tiles {
            return row.push_boards(self.boards);
        }
        if group.rows.len() == Board::MAX_SIDE {
            let kind = match cell::side_of_flat_board(row.words.len()) {
                Some(side) => super::ambiguity(&[(super::flat::FORM.meaning, (side, side))]),
                None => SyntaxErrorKind::BoardTooLarge,
            };
            return fail(row.opening_bracket(), kind);
        }
        keep(row, &mut group.rows)
    }

    /// Refuses a record such as `{"grid": [[2,2],[4,0]], "moves": [[0,1],[1,1],[2,1]]}`. Its nested lists
    /// have different shapes, so one of them is probably not a board. Different shapes are allowed if
    /// both are square. `board` is the index of the later list, and `place` is its opening bracket.
    fn check_same_shape(&self, record: &mut Group, board: usize, place: &'t str) -> Parsed<'t, ()> {
        let shape = self.boards.shape(board);
        let first_shape = *record.named_shape.get_or_insert(shape);
        let are_squares = shape.0 == shape.1 && first_shape.0 == first_shape.1;
        if shape == first_shape || are_squares {
            return Ok(());
        }
        fail(place, SyntaxErrorKind::UnclearShape { shape, doubt: ShapeDoubt::OtherListInRecord })
    }
}

/// Handles the `:` or `=` after a key. The word before the sign becomes the key of the item.
fn start_value<'t>(
    sign: Token<'t>,
    group: &mut Group<'t>,
    item: &mut ItemState<'t>,
) -> Parsed<'t, ()> {
    if item.is_name_in_words {
        group.words.pop();
    }
    // In `[[2, 4]] => 4`, no word stands before the arrow. The arrow itself then serves as the key.
    let key = item.name.map_or(sign.text, |name| name.text);
    if key == "multigraph" {
        return fail(key, graph::not_alone());
    }
    group.key_sign.get_or_insert(sign.text);
    group.has_value_key |= key == "value";
    *item = ItemState { key: Some(key), ..ItemState::default() };
    Ok(())
}

/// Adds `list` to `lists`. Fails if the lists would hold too many words, which limits the memory
/// that one pair of brackets can take.
fn keep<'t>(list: FlatList<'t>, lists: &mut Vec<FlatList<'t>>) -> Parsed<'t, ()> {
    if (lists.len() + 1) * list.words.len() > MAX_WORDS {
        return fail(list.opening_bracket(), SyntaxErrorKind::LineTooLong);
    }
    lists.push(list);
    Ok(())
}
