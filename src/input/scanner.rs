//! Classifying lines, a few ahead of where boards are being put together.

use std::collections::VecDeque;

use super::error::Parsed;
use super::lines::{Line, Lines};
use super::literal::Cursor;
use super::prose::{self, Prose};
use super::row::Row;
use super::{Entry, Note};

pub(super) enum Item<'t> {
    /// One or more lines that are empty or only a comment.
    Gap,
    Row(Row<'t>),
    /// The boards of a literal, which starts at this place.
    Literal(Vec<Entry>, &'t str),
    Answer(u64),
    Prose(Prose<'t>),
}

pub(super) struct Scanner<'t> {
    lines: Lines<'t>,
    /// What followed a literal on its line.
    after_literal: Option<Line<'t>>,
    ahead: VecDeque<Item<'t>>,
    /// How many comments since the last row were themselves rows.
    commented_rows: usize,
    pub(super) notes: Vec<Note>,
}

impl<'t> Scanner<'t> {
    pub(super) fn new(lines: Lines<'t>) -> Self {
        Self {
            lines,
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
            self.push_gap();
            return Ok(true);
        }
        let mut cursor = Cursor { line, lines: self.lines.clone() };
        if let Some(before) = cursor.find_literal() {
            prose::check_beside_literal(before)?;
            let (mut boards, place) = (Vec::new(), &cursor.line.text[..1]);
            cursor.read_literal(&mut boards)?;
            self.ahead.push_back(Item::Literal(boards, place));
            (self.after_literal, self.lines) = (Some(cursor.line), cursor.lines);
            return Ok(true);
        }
        if let Some(row) = Row::parse(line.number, line.text)?.filter(|_| after_literal.is_none()) {
            self.push_row(row);
        } else if let Some(answer) = prose::answer(line.text) {
            self.ahead.push_back(Item::Answer(answer));
        } else if after_literal.is_some() {
            prose::check_beside_literal(line.text)?;
        } else if line.text.trim().is_empty() {
            self.scan_gap(line);
        } else if let Some((before, answer)) = prose::trailing_answer(line.text)
            && let Some(row) = Row::parse(line.number, before)?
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
        if Row::parse(line.number, line.comment)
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
        self.push_gap();
    }

    fn push_gap(&mut self) {
        if !matches!(self.ahead.back(), Some(Item::Gap)) {
            self.ahead.push_back(Item::Gap);
        }
    }
}
