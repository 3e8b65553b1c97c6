//! Finding boards in the literals of JSON, Python, numpy, C, Java and Rust.
//!
//! A list of cells is a row, and a list of rows is a board. Anything else in brackets, such as a
//! call or a record, only holds what is inside it.

use super::cell;
use super::error::{Fault, Parsed};
use super::line::{Content, Line, Row};
use super::prose::announces_answer;
use super::tokens::{Kind, Token};

/// More than any board needs, in a record in a list in a call.
const DEEPEST: usize = 8;
/// A shorter list in a record is a size or a place, and no board.
const FEWEST_IN_RECORD: usize = 4;

/// A bracket that is open, and what it holds so far.
#[derive(Default)]
struct Frame<'t> {
    open: &'t str,
    line: usize,
    /// The name that leads to it, and whether a colon or an equals sign follows that.
    name: &'t str,
    is_assigned: bool,
    /// Whether it touches its name, as in `np.int64(2)` or `board[4]`.
    is_applied: bool,
    is_record: bool,
    /// Whether it stands where an item of the list around it would.
    is_item: bool,
    /// The first list in it that is neither a row nor a board.
    bad_row: Option<&'t str>,
    /// Each with its line.
    cells: Vec<(&'t str, usize)>,
    rows: Vec<(&'t str, Row<'t>)>,
    /// Its first word that is neither a cell nor a name.
    stray: Option<&'t str>,
}

#[derive(Default)]
pub(super) struct Brackets<'t> {
    frames: Vec<Frame<'t>>,
    last: Option<Token<'t>>,
    before_last: Option<Token<'t>>,
    /// Whether this line has had a word that is no cell.
    has_words: bool,
    /// Whether a board has been found since the last answer.
    has_found: bool,
}

impl<'t> Brackets<'t> {
    pub(super) fn is_open(&self) -> bool {
        !self.frames.is_empty()
    }

    /// Takes the next token, and tells `found` of each row, board or answer that it completes.
    pub(super) fn feed(
        &mut self,
        token: Token<'t>,
        line: usize,
        found: &mut impl FnMut(Line<'t>),
    ) -> Parsed<'t, ()> {
        let last = self.last.replace(token);
        let before_last = std::mem::replace(&mut self.before_last, last);
        let last_kind = last.map(|last| last.kind);
        let name = if last_kind == Some(Kind::Pointer) { before_last } else { last };
        let name = name.filter(|name| name.kind == Kind::Word).map_or("", |name| name.text);
        self.has_words |= token.kind == Kind::Word && !cell::is_cell(token.text);
        match (token.kind, self.frames.last_mut()) {
            (Kind::Open, parent) => {
                if let Some(parent) = parent {
                    // The words before a bracket name its type, as in `new int[]{2, 4}`.
                    parent.stray = None;
                }
                if self.frames.len() == DEEPEST {
                    return Err(Fault::at(token.text, "the brackets are nested too deeply"));
                }
                let is_named = name.ends_with(char::is_alphanumeric) && !cell::is_cell(name);
                self.frames.push(Frame {
                    open: token.text,
                    line,
                    name,
                    is_assigned: last_kind == Some(Kind::Pointer),
                    is_applied: is_named
                        && last.is_some_and(|last| last.text == name && last.touches(token)),
                    is_item: matches!(last_kind, Some(Kind::Open | Kind::Separator)),
                    ..Frame::default()
                });
            }
            (Kind::Close, Some(_)) => self.close(token.text, found)?,
            (Kind::Pointer, Some(frame)) => frame.is_record = true,
            (Kind::Separator, Some(frame))
                if token.text == "," && last.is_some_and(|last| last.text == ",") =>
            {
                frame.stray.get_or_insert(token.text);
            }
            (Kind::Word, Some(frame)) if last_kind == Some(Kind::Pointer) => {
                // The original game saves each tile as a record.
                if name == "value" {
                    frame.cells.push((token.text, line));
                }
                let answer = cell::value(token.text).filter(|_| announces_answer(name));
                if let Some(answer) = answer.filter(|_| std::mem::take(&mut self.has_found)) {
                    found(Line {
                        number: line,
                        place: token.text,
                        content: Content::Answer(answer),
                    });
                }
            }
            (Kind::Word, Some(frame)) if cell::is_cell(token.text) => {
                frame.cells.push((token.text, line));
            }
            (Kind::Word, Some(frame)) => _ = frame.stray.get_or_insert(token.text),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, closer: &'t str, found: &mut impl FnMut(Line<'t>)) -> Parsed<'t, ()> {
        let Some(frame) = self.frames.pop() else { return Ok(()) };
        let is_in_game = self.frames.last().is_some_and(|parent| parent.name == "grid");
        let is_in_record = self.frames.last().is_some_and(|parent| parent.is_record);
        let mut list =
            self.frames.last_mut().filter(|parent| !parent.is_record && !parent.is_applied);
        let is_no_row =
            frame.is_item && frame.rows.is_empty() && (frame.is_record || frame.cells.is_empty());
        if let Some(list) = list.as_mut().filter(|list| is_no_row && list.open == frame.open) {
            list.bad_row.get_or_insert(frame.open);
        }
        if frame.is_record || (frame.is_applied && frame.cells.len() < 2 && frame.rows.is_empty()) {
            if let (Some(list), &[cell]) = (list, &frame.cells[..])
                && frame.open != "["
            {
                list.cells.push(cell);
            }
            return Ok(());
        }
        let is_data = !frame.rows.is_empty() || (list.is_some() && !frame.cells.is_empty());
        if is_data {
            frame.check(closer)?;
        }
        if !frame.rows.is_empty() {
            let mut rows: Vec<_> = frame.rows.into_iter().map(|(_, row)| row).collect();
            if is_in_game && frame.name == "cells" {
                rows = transposed(&rows)
                    .ok_or(Fault::at(frame.open, "the columns differ in length"))?;
            }
            self.has_found = true;
            found(Line { number: frame.line, place: frame.open, content: Content::Nested(rows) });
        } else if let Some(list) = list.filter(|_| is_data) {
            list.rows.push((frame.open, Row::new(frame.cells.iter().map(|cell| cell.0).collect())));
        } else {
            let fewest = if is_in_record { FEWEST_IN_RECORD } else { 2 };
            let is_meant = !self.has_words || frame.is_applied || frame.is_assigned;
            let is_in_sentence = self.has_words && frame.open == "(";
            let is_meant = (is_meant || self.is_open()) && !is_in_sentence;
            if frame.stray.is_none() && frame.cells.len() >= fewest && is_meant {
                self.has_found = true;
                frame.flat_rows().for_each(found);
            }
        }
        Ok(())
    }

    /// Brackets that hold only words are a sentence's, and end with their line.
    pub(super) fn end_line(&mut self) {
        let is_prose =
            |frame: &Frame| frame.stray.is_some() && !frame.is_record && frame.rows.is_empty();
        if self.frames.first().is_some_and(is_prose) {
            self.frames.clear();
        }
        self.has_words = false;
    }

    pub(super) fn finish(&self) -> Parsed<'t, ()> {
        let unclosed = self.frames.iter().find(|frame| frame.cells.len() + frame.rows.len() > 0);
        unclosed.map_or(Ok(()), |frame| Err(Fault::at(frame.open, "this bracket is never closed")))
    }
}

impl<'t> Frame<'t> {
    /// Fails unless this is a proper list, of cells or of rows.
    fn check(&self, closer: &'t str) -> Parsed<'t, ()> {
        if !["[]", "{}", "()"]
            .iter()
            .any(|pair| pair.starts_with(self.open) && pair.ends_with(closer))
        {
            return Err(Fault::at(closer, format!("this does not close `{}`", self.open)));
        }
        if let Some(row) = self.bad_row {
            return Err(Fault::at(row, "expected a row of cells"));
        }
        match (self.stray, self.cells.first(), self.rows.first()) {
            (Some(","), ..) => Err(Fault::at(self.stray.unwrap_or(closer), "a cell is missing")),
            (Some(word), ..) => Err(Fault::at(word, "expected a cell or a row")),
            (_, Some(_), Some((row, _))) => Err(Fault::at(row, "a list has both cells and rows")),
            _ => Ok(()),
        }
    }

    /// A flat list is one row, unless its lines make a square.
    fn flat_rows(&self) -> impl Iterator<Item = Line<'t>> {
        let side = self.cells.len().isqrt();
        let lines = || self.cells.chunk_by(|a, b| a.1 == b.1);
        let is_square = lines().count() == side && lines().all(|line| line.len() == side);
        self.cells.chunks(if is_square { side } else { self.cells.len() }).map(|cells| {
            let row = Row::new(cells.iter().map(|cell| cell.0).collect());
            Line { number: cells[0].1, place: cells[0].0, content: Content::Row(row) }
        })
    }
}

/// The original game lists its cells column by column.
fn transposed<'t>(columns: &[Row<'t>]) -> Option<Vec<Row<'t>>> {
    let height = columns[0].cells.len();
    let row = |row: usize| Row::new(columns.iter().map(|column| column.cells[row]).collect());
    columns
        .iter()
        .all(|column| column.cells.len() == height)
        .then(|| (0..height).map(row).collect())
}
