//! Splits one line of text into the words of its cells.

use std::ops::Range;

use super::board_list::BoardList;
use super::cell::{self, Cells, FEWEST_CELLS_IN_FLAT_BOARD};
use super::error_kind::SyntaxErrorKind;
use super::fault::{Parsed, fail};
use super::{MAX_WORDS, titles};

/// The sign between the cells of a row. A row has one separator. Any other sign stays inside its
/// word, and makes that word a bad cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Separator {
    /// Any run of spaces and tabs. A row with this separator cannot have a blank cell.
    Space,
    Tab,
    Comma,
    Semicolon,
    Bar,
    /// The row is a list in brackets, such as `[2, 4]` or `[2 4]`.
    List,
}

/// A line of text that has been split into words, one word for each cell.
#[derive(Clone, Debug)]
pub(super) struct TextRow<'t> {
    /// The number of the line, counted from 1.
    pub(super) line: usize,
    pub(super) text: &'t str,
    pub(super) separator: Separator,
    /// The words, without quotes and surrounding spaces. A blank cell has an empty word.
    pub(super) cells: Vec<&'t str>,
    /// Whether the text marks where the row starts and ends, as `| 2 |   |` does. Blank cells at
    /// the ends of a row without such marks may be a spreadsheet's padding.
    pub(super) is_framed: bool,
}

impl<'t> TextRow<'t> {
    /// Finds the separator of `text`, which is on line `line`, and splits the text there.
    pub(super) fn split(text: &'t str, line: usize) -> Self {
        // Source code may put one `,` or `;` at the end of a row, as in `2 4 8;`. That sign is not the
        // separator.
        if let Some(body) = text.trim_ascii_end().strip_suffix([',', ';'])
            && !body.contains([',', ';', '|', '\t', '"'])
            && body.trim_ascii().contains(' ')
        {
            return Self::split_at(body, line, Separator::Space);
        }
        Self::split_at(text, line, separator_of(text))
    }

    /// Splits `text`, which is on line `line`, at each `separator`.
    pub(super) fn split_at(text: &'t str, line: usize, separator: Separator) -> Self {
        let mut is_framed = false;
        let cells = match separator {
            Separator::Space | Separator::List => split_at_spaces(text),
            Separator::Tab => split_fields(text, b'\t'),
            Separator::Comma => split_fields(text, b','),
            Separator::Semicolon => split_fields(text, b';'),
            Separator::Bar => match between_bars(text) {
                Some(inner) => {
                    is_framed = true;
                    let has_only_outer_bars = !inner.contains('|') && !inner.trim().is_empty();
                    if has_only_outer_bars {
                        split_at_spaces(inner)
                    } else {
                        split_fields(inner, b'|')
                    }
                }
                None => split_fields(text, b'|'),
            },
        };
        Self { line, text, separator, cells, is_framed }
    }

    /// Splits a line that is one flat list of at least two cells, such as `[2, 4, 0],`. Returns
    /// `None` for any other line.
    pub(super) fn split_list(text: &'t str, line: usize, cells: Cells) -> Option<Self> {
        let list = text.trim_ascii().trim_end_matches([',', ';']);
        let inner = match list.as_bytes() {
            [b'[', .., b']'] | [b'{', .., b'}'] | [b'(', .., b')'] => &list[1..list.len() - 1],
            _ => return None,
        };
        // Parentheses may occur only in cells such as `np.int64(2)`.
        let has_numpy_cells = inner.trim_ascii_start().starts_with("np.");
        let is_other_sign = |byte| match byte {
            b'[' | b']' | b'{' | b'}' | b':' | b'=' | b';' | b'|' => true,
            b'(' | b')' => !has_numpy_cells,
            _ => false,
        };
        if inner.bytes().any(is_other_sign) {
            return None;
        }
        let inner = inner.trim_ascii_end();
        let inner = inner.strip_suffix(',').unwrap_or(inner);
        let separator = if inner.contains(',') { Separator::Comma } else { Separator::Space };
        let row = Self::split_at(inner, line, separator);
        let is_row = row.cells.len() > 1
            && !row.cells.contains(&"")
            && titles::are_mostly_cells(&row.cells, cells);
        is_row.then_some(Self { text, separator: Separator::List, is_framed: true, ..row })
    }

    /// Makes each hexadecimal digit a cell of its own, so that `00a1` becomes four cells. The row stays
    /// as it is if a word starts with `0x`. A row of several words also stays as it is if the words
    /// differ in length, or if each is long enough to be a whole board.
    pub(super) fn split_hex_digits(&mut self) {
        let words = &self.cells[self.filled_range()];
        let Some(first) = words.first() else { return };
        let are_digit_groups = words.len() == 1
            || (first.len() < FEWEST_CELLS_IN_FLAT_BOARD
                && words.iter().all(|word| word.len() == first.len()));
        let has_prefix = words.iter().any(|word| cell::has_hex_prefix(word));
        if are_digit_groups && !has_prefix && first.len() > 1 {
            let digits = words.iter().flat_map(|word| word.split_inclusive(|_| true));
            self.cells = digits.take(MAX_WORDS + 1).collect();
        }
    }

    /// Returns the columns from the first word that is not blank to the last. The range is empty
    /// if all words are blank.
    pub(super) fn written_range(&self) -> Range<usize> {
        let is_written = |word: &&str| !word.is_empty();
        match (self.cells.iter().position(is_written), self.cells.iter().rposition(is_written)) {
            (Some(first), Some(last)) => first..last + 1,
            _ => 0..0,
        }
    }

    /// Returns whether anything is written in the row's cells.
    pub(super) fn has_words(&self) -> bool {
        !self.written_range().is_empty()
    }

    /// Returns the columns that certainly belong to the board. Blank cells at both ends are left
    /// out, because a spreadsheet may have added them, unless bars or brackets enclose the row.
    pub(super) fn filled_range(&self) -> Range<usize> {
        if self.is_framed { 0..self.cells.len() } else { self.written_range() }
    }

    /// Returns the words of the row without the blank padding at both ends.
    pub(super) fn words(&self) -> &[&'t str] {
        &self.cells[self.filled_range()]
    }

    /// Returns whether the row has only separators, as `,,,` does. A row that bars enclose, such as
    /// `|   |   |`, is not blank: it is a row of empty cells.
    pub(super) fn is_blank(&self) -> bool {
        self.filled_range().is_empty()
    }

    /// Returns the row's word, if the row has exactly one word besides padding.
    pub(super) fn lone_word(&self) -> Option<&'t str> {
        if let &[word] = self.words() { Some(word) } else { None }
    }

    /// Returns whether the row writes out an empty cell as `0`, `.` or the like.
    pub(super) fn writes_zero(&self) -> bool {
        self.cells.iter().any(|word| cell::is_written_zero(word))
    }

    /// Returns whether the row is 0, 1, 2 and so on, as in the header that pandas writes.
    pub(super) fn is_column_numbers(&self) -> bool {
        let words = &self.cells[self.written_range()];
        words.len() > 1 && words.iter().zip(0..).all(|(word, number)| word.parse() == Ok(number))
    }

    /// Returns the empty slice at the end of the row's last word, where a missing cell would stand.
    pub(super) fn end(&self) -> &'t str {
        let last = self.cells.last().unwrap_or(&self.text);
        &last[last.len()..]
    }

    /// Fails unless this row has the same separator as `first`, the first row of its board. Spaces
    /// and single tabs count as the same separator, because they look the same.
    pub(super) fn check_separator(&self, first: &Self) -> Parsed<'t, ()> {
        let is_white_space = |row: &Self| {
            row.separator == Separator::Space
                || (row.separator == Separator::Tab && !row.words().contains(&""))
        };
        if self.separator == first.separator || (is_white_space(self) && is_white_space(first)) {
            Ok(())
        } else {
            fail(self.text, SyntaxErrorKind::MixedSeparators)
        }
    }

    /// Returns the words in `columns`. Fails if the row is too short, or has a word outside `columns`.
    pub(super) fn cells_in(
        &self,
        columns: Range<usize>,
        boards: &BoardList<'t>,
    ) -> Parsed<'t, &[&'t str]> {
        let filled = self.filled_range();
        let is_inside =
            filled.is_empty() || (columns.start <= filled.start && filled.end <= columns.end);
        if is_inside && columns.end <= self.cells.len() {
            return Ok(&self.cells[columns]);
        }
        // A bad word such as `2,4` often explains the wrong length, so report that word first.
        boards.check_cells(&self.cells)?;
        self.fail_with_length(columns.len())
    }

    /// Returns the error that says that this row does not have `expected` cells.
    pub(super) fn fail_with_length<T>(&self, expected: usize) -> Parsed<'t, T> {
        let place = self.cells.get(expected).copied().unwrap_or(self.end());
        fail(place, SyntaxErrorKind::RowLength { found: self.cells.len(), expected })
    }
}

/// Chooses the separator of a line from the signs that stand outside double quotes.
fn separator_of(text: &str) -> Separator {
    let (mut has_comma, mut has_semicolon, mut has_tab) = (false, false, false);
    let mut is_in_quotes = false;
    for byte in text.bytes() {
        match byte {
            b'"' => is_in_quotes = !is_in_quotes,
            _ if is_in_quotes => {}
            b'|' => return Separator::Bar,
            b';' => has_semicolon = true,
            b',' => has_comma = true,
            b'\t' => has_tab = true,
            _ => {}
        }
    }
    if has_semicolon {
        Separator::Semicolon
    } else if has_comma && !commas_only_group_digits(text) {
        Separator::Comma
    } else if has_tab && !text.split('\t').any(has_several_numbers) {
        Separator::Tab
    } else {
        Separator::Space
    }
}

/// Returns whether every comma in `text` is inside a tile value such as `1,024`.
fn commas_only_group_digits(text: &str) -> bool {
    // This quick test settles nearly every line of a CSV file.
    let after_first_comma = text.bytes().skip_while(|&byte| byte != b',').skip(1);
    if after_first_comma.take_while(u8::is_ascii_digit).count() != 3 {
        return false;
    }
    let mut words_with_commas = text.split_ascii_whitespace().filter(|word| word.contains(','));
    words_with_commas.all(|word| cell::value(word).is_some_and(u64::is_power_of_two))
}

/// Returns whether `field`, a piece of a line between tabs, holds several cells with spaces between
/// them, such as `2 4 8`. If so, the line's tabs only indent or align the cells.
fn has_several_numbers(field: &str) -> bool {
    field.trim_ascii().contains(' ')
        && field.split_ascii_whitespace().all(|word| cell::looks_like_cell(word, Cells::Tiles))
}

fn between_bars(text: &str) -> Option<&str> {
    text.trim_ascii().strip_prefix('|')?.strip_suffix('|')
}

fn split_at_spaces(text: &str) -> Vec<&str> {
    let mut words = Vec::with_capacity(usual_word_count(text));
    for word in text.split_ascii_whitespace().take(MAX_WORDS + 1) {
        let word = unquoted(word);
        // A word that was only a quotation mark is now empty. It must not become a blank cell.
        if !word.is_empty() {
            words.push(word);
        }
    }
    words
}

/// Splits `text` at each `separator` that is outside double quotes, as CSV does.
fn split_fields(text: &str, separator: u8) -> Vec<&str> {
    let mut fields = Vec::with_capacity(usual_word_count(text));
    let mut start = 0;
    let mut is_in_quotes = false;
    for (offset, byte) in text.bytes().enumerate() {
        if byte == b'"' {
            is_in_quotes = !is_in_quotes;
        } else if byte == separator && !is_in_quotes && fields.len() < MAX_WORDS {
            fields.push(unquoted(&text[start..offset]));
            start = offset + 1;
        }
    }
    fields.push(unquoted(&text[start..]));
    fields
}

/// Returns a capacity for the words of `text` that avoids growing the list for an ordinary row.
fn usual_word_count(text: &str) -> usize {
    (text.len() / 2 + 1).min(32)
}

/// Removes the spaces, the quotes and the Markdown marks for bold or code around a word.
#[inline]
fn unquoted(field: &str) -> &str {
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    if is_digit(field.as_bytes().first()) && is_digit(field.as_bytes().last()) {
        return field;
    }
    let word = field.trim_ascii().trim_matches(['"', '\'', '`']);
    let inside_bold = word.strip_prefix("**").and_then(|word| word.strip_suffix("**"));
    inside_bold.unwrap_or(word).trim_ascii()
}
