//! Classifying lines, a few ahead of where boards are being put together.

use std::collections::VecDeque;

use super::error::Parsed;
use super::found::Found;
use super::lines::{Line, Lines};
use super::literal::Cursor;
use super::prose::{self, Prose};
use super::row::Row;
use super::{Cells, Entry, Note, Reader, frame};

pub(super) enum Item<'t> {
    /// One or more lines that are empty or only a comment.
    Gap,
    Row(Row<'t>),
    /// The boards of a literal, which starts at this place.
    Literal(Vec<Entry>, &'t str),
    Answer(u64),
    Prose(Prose<'t>),
    /// A rule or a fence. It parts boards, but is no title.
    Rule,
}

pub(super) struct Scanner<'t> {
    lines: Lines<'t>,
    pub(super) reader: Reader,
    /// Whether the last line was a rule.
    after_rule: bool,
    /// Whether it was a row with bars.
    after_bars: bool,
    /// What followed a literal on its line.
    after_literal: Option<Line<'t>>,
    ahead: VecDeque<Item<'t>>,
    /// How many comments since the last row were themselves rows.
    commented_rows: usize,
    pub(super) notes: Vec<Note>,
}

impl<'t> Scanner<'t> {
    pub(super) fn new(lines: Lines<'t>, reader: Reader) -> Self {
        Self {
            lines,
            reader,
            after_rule: false,
            after_bars: false,
            after_literal: None,
            ahead: VecDeque::new(),
            commented_rows: 0,
            notes: Vec::new(),
        }
    }

    pub(super) fn note(&mut self, line: usize, message: impl Into<String>) {
        /// More would only repeat themselves.
        const MOST_NOTES: usize = 1000;
        if self.notes.len() < MOST_NOTES {
            self.notes.push(Note { line, message: message.into() });
        }
    }

    /// The item `index` places ahead.
    pub(super) fn peek(&mut self, index: usize) -> Parsed<'t, Option<&Item<'t>>> {
        // A gap is not whole until what follows it has been seen.
        while self.ahead.len() <= index + usize::from(matches!(self.ahead.back(), Some(Item::Gap)))
            && self.scan()?
        {}
        Ok(self.ahead.get(index))
    }

    pub(super) fn row(&mut self, index: usize) -> Parsed<'t, Option<&Row<'t>>> {
        Ok(match self.peek(index)? {
            Some(Item::Row(row)) => Some(row),
            _ => None,
        })
    }

    /// `index`, or the place after it if it is a gap.
    pub(super) fn past_gap(&mut self, index: usize) -> Parsed<'t, usize> {
        Ok(index + usize::from(matches!(self.peek(index)?, Some(Item::Gap))))
    }

    pub(super) fn next(&mut self) -> Parsed<'t, Option<Item<'t>>> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// Makes one gap of the rows of blank cells, and the gaps, that come next.
    pub(super) fn close_blank_rows(&mut self) -> Parsed<'t, ()> {
        let mut found = false;
        while matches!(self.peek(0)?, Some(Item::Gap)) || self.row(0)?.is_some_and(Row::is_blank) {
            self.skip(1);
            found = true;
        }
        if found {
            self.ahead.push_front(Item::Gap);
        }
        Ok(())
    }

    /// Drops items that have been peeked at.
    pub(super) fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    /// Classifies one more line, if there is one.
    fn scan(&mut self) -> Parsed<'t, bool> {
        let after_literal = self.after_literal.take();
        let Some(line) = after_literal.or_else(|| self.lines.next()) else { return Ok(false) };
        if line.text.is_empty() && line.comment.is_empty() && after_literal.is_none() {
            (self.after_rule, self.after_bars) = (false, false);
            self.push_gap();
            return Ok(true);
        }
        if after_literal.is_none() && self.scan_frame(line) {
            return Ok(true);
        }
        let may_be_plain =
            after_literal.is_none() && line.comment.is_empty() && self.reader.cells != Cells::Hex;
        if let Some(prose) = Prose::plain(line.text).filter(|_| may_be_plain) {
            self.ahead.push_back(Item::Prose(prose));
            return Ok(true);
        }
        let mut cursor = Cursor { line, lines: self.lines.clone(), reader: self.reader };
        if let Some(before) = cursor.find_literal() {
            prose::check_beside_literal(before)?;
            let (mut boards, place) = (Found::new(), &cursor.line.text[..1]);
            cursor.read_literal(&mut boards)?;
            self.ahead.push_back(Item::Literal(boards.entries, place));
            (self.after_literal, self.lines) = (Some(cursor.line), cursor.lines);
            return Ok(true);
        }
        if let Some(row) =
            Row::parse(line.number, line.text, self.reader)?.filter(|_| after_literal.is_none())
        {
            self.push_row(row);
        } else if let Some(answer) = prose::answer(line.text) {
            self.ahead.push_back(Item::Answer(answer));
        } else if after_literal.is_some() {
            prose::check_beside_literal(line.text)?;
        } else if line.text.trim().is_empty() {
            self.scan_gap(line);
        } else if let Some((before, answer)) = prose::trailing_answer(line.text)
            && let Some(row) = Row::parse(line.number, before, self.reader)?
        {
            self.push_row(row);
            self.ahead.push_back(Item::Answer(answer));
        } else {
            self.ahead.push_back(Item::Prose(Prose::parse(line.text)?));
        }
        // After a board that is commented out, an answer in a comment belongs to that one.
        if let Some(answer) = prose::answer(line.comment).filter(|_| self.commented_rows < 2) {
            self.ahead.push_back(Item::Answer(answer));
        }
        Ok(true)
    }

    /// Takes `line` if it is part of a frame, and says whether it did.
    fn scan_frame(&mut self, line: Line<'t>) -> bool {
        let (is_rule, has_bars) = (frame::is_rule(line.text), line.text.contains('|'));
        let next = || self.lines.clone().next().map_or("", |next| next.text);
        let is_inner_rule =
            is_rule && self.after_bars && next().contains('|') && !frame::is_rule(next());
        // A Markdown table must have a header, and a board leaves it blank.
        let is_blank_header = has_bars
            && !(self.after_rule || self.after_bars)
            && line.text.bytes().all(|byte| b"| ".contains(&byte))
            && frame::is_rule(next());
        (self.after_rule, self.after_bars) = (is_rule, has_bars && !is_rule);
        if is_rule && !is_inner_rule {
            self.ahead.push_back(Item::Rule);
        }
        is_rule || is_blank_header
    }

    fn push_row(&mut self, row: Row<'t>) {
        self.commented_rows = 0;
        // `1.` is a number in a row of numpy's, but alone it numbers a list.
        let numbers_a_list =
            matches!(row.cells[..], [cell] if cell.len() > 1 && cell.ends_with('.'));
        self.ahead.push_back(if numbers_a_list {
            Item::Prose(Prose::label(row.cells[0]))
        } else {
            Item::Row(row)
        });
    }

    fn scan_gap(&mut self, line: Line<'t>) {
        if Row::parse(line.number, line.comment, self.reader)
            .is_ok_and(|row| row.is_some_and(|row| !row.is_blank()))
        {
            self.commented_rows += 1;
            if self.commented_rows == 2 {
                self.note(
                    line.number,
                    "a board in comments was skipped, since there are others; \
                     uncomment it to have it read",
                );
            }
        }
        // A Markdown heading looks like a comment.
        let heading = Prose::label(line.comment.trim());
        if heading.announces_answer()
            && prose::answer(line.comment).is_none()
            && self.commented_rows < 2
        {
            self.ahead.push_back(Item::Prose(heading));
        }
        self.push_gap();
    }

    fn push_gap(&mut self) {
        if !matches!(self.ahead.back(), Some(Item::Gap)) {
            self.ahead.push_back(Item::Gap);
        }
    }
}
