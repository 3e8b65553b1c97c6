//! Goes through a text line by line, and says what kind of line each one is.

use super::cell::{self, Cells};
use super::error_kind::SyntaxErrorKind;
use super::fault::{Halt, Parsed, fail};
use super::row::{Separator, TextRow};
use super::{MAX_WORDS, answers, titles};

/// One line of the text.
pub(super) struct TextLine<'t> {
    pub(super) text: &'t str,
    pub(super) kind: LineKind<'t>,
}

pub(super) enum LineKind<'t> {
    /// The text has no more lines.
    End,
    Blank,
    /// A horizontal rule such as `-----`, which separates boards as a blank line does.
    Rule,
    Title,
    /// An answer with a label, such as `=> 16`.
    Answer(u64),
    Row(TextRow<'t>),
    /// A line with an opening bracket, which may start a nested list or a record.
    Brackets,
}

/// A position in the text. A form looks ahead by advancing a copy of the cursor.
#[derive(Clone, Copy)]
pub(super) struct LineCursor<'t> {
    /// The text after the position.
    pub(super) rest: &'t str,
    /// The number of the line on which `rest` starts, counted from 1.
    pub(super) line: usize,
    cells: Cells,
    /// Whether the text lacks its end, because the end did not fit in memory.
    pub(super) is_cut: bool,
    /// Whether the previous line was a row with `|` between its cells.
    follows_bar_row: bool,
    /// Whether the previous line was a horizontal rule.
    follows_rule: bool,
    /// The row numbers to expect, while the cursor is inside a table with numbered rows.
    numbering: Option<RowNumbering>,
}

#[derive(Clone, Copy)]
struct RowNumbering {
    /// The number that the next row must start with.
    next: u64,
    /// How many cells follow the number in each row.
    width: usize,
}

impl<'t> LineCursor<'t> {
    pub(super) fn new(text: &'t str, cells: Cells, is_cut: bool) -> Self {
        // `is_cut` means that the end of the text did not fit in memory. The last line may then be
        // incomplete, so that line is dropped.
        let rest = if is_cut { &text[..text.rfind(['\n', '\r']).unwrap_or(0)] } else { text };
        Self {
            rest,
            line: 1,
            cells,
            is_cut,
            follows_bar_row: false,
            follows_rule: false,
            numbering: None,
        }
    }

    /// Returns a cursor for a table whose rows start with their numbers, counting up from `first`.
    /// The cursor checks and removes the number of each row. `width` cells must follow the number.
    pub(super) fn with_row_numbers(self, first: u64, width: usize) -> Self {
        Self { numbering: Some(RowNumbering { next: first, width }), ..self }
    }

    /// Returns a cursor at `rest`, which is a later part of the text and starts on line `line`.
    pub(super) fn moved_to(self, rest: &'t str, line: usize) -> Self {
        Self { rest, line, follows_bar_row: false, follows_rule: false, numbering: None, ..self }
    }

    /// Returns the next line without classifying it, or `None` at the end of the text.
    pub(super) fn next_text(&mut self) -> Parsed<'t, Option<&'t str>> {
        if self.rest.is_empty() {
            return if self.is_cut { Err(Halt::OutOfMemory) } else { Ok(None) };
        }
        let (text, rest) = split_line(self.rest);
        self.rest = rest;
        self.line += 1;
        Ok(Some(text))
    }

    /// Returns the next line and advances past it.
    pub(super) fn next_line(&mut self) -> Parsed<'t, TextLine<'t>> {
        self.advance(true)
    }

    /// Returns the next line, and treats its brackets as ordinary characters. The caller has
    /// already found that the brackets hold no board.
    pub(super) fn next_line_without_literal(&mut self) -> Parsed<'t, TextLine<'t>> {
        self.advance(false)
    }

    /// Returns the next line without advancing.
    pub(super) fn peek(mut self) -> Parsed<'t, TextLine<'t>> {
        self.next_line()
    }

    /// Advances past the next line and returns it, but only if that line is a row.
    pub(super) fn next_row(&mut self) -> Parsed<'t, Option<TextRow<'t>>> {
        let mut ahead = *self;
        let LineKind::Row(row) = ahead.next_line()?.kind else { return Ok(None) };
        *self = ahead;
        Ok(Some(row))
    }

    /// Advances past blank lines, horizontal rules and rows such as `,,,`.
    pub(super) fn skip_blanks(&mut self) -> Parsed<'t, ()> {
        loop {
            let mut ahead = *self;
            match ahead.next_line()?.kind {
                LineKind::Blank | LineKind::Rule => *self = ahead,
                LineKind::Row(row) if row.is_blank() => *self = ahead,
                _ => return Ok(()),
            }
        }
    }

    fn advance(&mut self, may_start_literal: bool) -> Parsed<'t, TextLine<'t>> {
        let before = *self;
        let Some(text) = self.next_text()? else {
            return Ok(TextLine { text: self.rest, kind: LineKind::End });
        };
        let mut kind = self.classify(text, before, may_start_literal);
        self.follows_rule = matches!(kind, LineKind::Rule);
        self.follows_bar_row = false;
        match &mut kind {
            LineKind::Row(row) if is_empty_markdown_header(row, before, self.rest) => {
                kind = LineKind::Blank;
            }
            LineKind::Row(row) => {
                self.follows_bar_row = row.separator == Separator::Bar;
                self.prepare_row(row)?;
            }
            // A rule between two rows of a drawn grid is part of the grid, so it is skipped.
            LineKind::Rule if before.follows_bar_row && starts_with_bar_row(self.rest) => {
                return self.next_line();
            }
            _ => self.numbering = None,
        }
        Ok(TextLine { text, kind })
    }

    /// Returns the kind of the line `text`. `before` is the cursor at the start of that line.
    fn classify(&mut self, text: &'t str, before: Self, may_start_literal: bool) -> LineKind<'t> {
        let is_digit_or_separator =
            |byte: u8| matches!(byte, b'0'..=b'9' | b' ' | b'\t' | b',' | b';');
        if text.trim_ascii().is_empty() && !text.contains('\t') {
            return LineKind::Blank;
        }
        // Most lines of a large input have only digits and separators, and need no further tests.
        if text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ')) {
            return LineKind::Row(TextRow::split_at(text, before.line, Separator::Space));
        }
        if text.bytes().all(is_digit_or_separator) {
            return LineKind::Row(TextRow::split(text, before.line));
        }
        if may_start_literal && let Some(kind) = self.classify_brackets(text, before.line) {
            return kind;
        }
        if titles::is_rule(text) {
            return LineKind::Rule;
        }
        if let Some((start, answer)) = answers::find_labelled(text, self.cells) {
            if titles::loose_words(&text[..start]).next().is_none() {
                return LineKind::Answer(answer);
            }
            // The line has cells and then an answer, as in `4 8 => 16`. This call returns the
            // cells, and moves the cursor back so that the next call returns the answer.
            (self.rest, self.line) = (&before.rest[start..], before.line);
            return LineKind::Row(TextRow::split(text[..start].trim_ascii_end(), before.line));
        }
        if titles::is_title(text, self.cells) {
            return LineKind::Title;
        }
        LineKind::Row(TextRow::split(text, before.line))
    }

    /// Returns the kind of the line `text`, if the brackets in the line decide its kind.
    fn classify_brackets(&self, text: &'t str, line: usize) -> Option<LineKind<'t>> {
        let first_bracket = text.bytes().position(|byte| matches!(byte, b'[' | b'{' | b'('))?;
        if let Some(row) = TextRow::split_list(text, line, self.cells) {
            return Some(LineKind::Row(row));
        }
        // A line whose only brackets are parentheses need not be a list. It may be an answer with a
        // remark, or a row of cells such as `np.int64(2)`.
        if !text.contains('[') && !text.contains('{') {
            if answers::find_labelled(&text[..first_bracket], self.cells).is_some() {
                return None;
            }
            let row = TextRow::split(text, line);
            if row.cells.iter().all(|word| cell::looks_like_cell(word, self.cells)) {
                return Some(LineKind::Row(row));
            }
        }
        Some(LineKind::Brackets)
    }

    /// Changes `row` so that it has one word for each cell. If the table has row numbers, the first
    /// word is removed. If the cells are hexadecimal, a word such as `0012` is split into its digits.
    fn prepare_row(&mut self, row: &mut TextRow<'t>) -> Parsed<'t, ()> {
        if row.is_blank() {
            self.numbering = None;
        }
        if let Some(RowNumbering { next, width }) = self.numbering {
            if cell::value(row.cells[0]) != Some(next) {
                return fail(row.cells[0], SyntaxErrorKind::RowNumber { expected: next });
            }
            if row.cells.len() <= width || row.written_range().end > width + 1 {
                return row.fail_with_length(width + 1);
            }
            row.cells.truncate(width + 1);
            row.cells.remove(0);
            row.is_framed = true;
            self.numbering = Some(RowNumbering { next: next + 1, width });
        }
        if self.cells == Cells::Hex {
            row.split_hex_digits();
        }
        match row.cells.get(MAX_WORDS) {
            Some(word) => fail(word, SyntaxErrorKind::LineTooLong),
            None => Ok(()),
        }
    }
}

fn starts_with_bar_row(text: &str) -> bool {
    let (line, _) = split_line(text);
    line.contains('|') && !titles::is_rule(line)
}

/// Returns whether `row` is the empty header that Markdown requires above a table. `before` is the
/// cursor at the start of the row, and `rest` is the text after the row.
///
/// A Markdown table has exactly one rule, which is under its header. A drawn grid with an empty
/// first row has a rule above that row, or a rule under every row.
fn is_empty_markdown_header(row: &TextRow, before: LineCursor, rest: &str) -> bool {
    let is_first_line = !before.follows_bar_row && !before.follows_rule;
    if row.separator != Separator::Bar || !is_first_line || row.has_words() {
        return false;
    }
    let (second_line, rest) = split_line(rest);
    let (_, rest) = split_line(rest);
    let (fourth_line, _) = split_line(rest);
    let is_table_rule = |line: &str| line.trim_ascii().starts_with('|') && titles::is_rule(line);
    is_table_rule(second_line) && !is_table_rule(fourth_line)
}

/// Returns the first line of `text`, and the text after that line's end.
pub(super) fn split_line(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
    let (line, rest) = text.split_at(end.unwrap_or(text.len()));
    let ending_len = match rest.as_bytes() {
        [] => 0,
        // A file that was converted to Windows line ends twice has two carriage returns.
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        _ => 1,
    };
    (line, &rest[ending_len..])
}

/// Returns the line of `text` that has the number `number`, counted from 1.
pub(super) fn nth_line(mut text: &str, number: usize) -> &str {
    for _ in 1..number {
        text = split_line(text).1;
    }
    split_line(text).0
}

/// Returns the offset in bytes at which `part` starts in `text`. `part` must be a slice of `text`.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
