//! Goes through a text from top to bottom. This file skips the titles, collects the answers that
//! the text gives, and calls the code in `forms/` wherever a board could start.

use super::answers::BareAnswers;
use super::board_list::BoardList;
use super::entry::Input;
use super::error_kind::SyntaxErrorKind;
use super::fault::{Fault, Halt, Parsed, fail};
use super::forms::{self, BoardStart, PreviousBoard};
use super::lines::{LineCursor, LineKind};
use super::row::TextRow;
use super::{cell, titles};
use crate::runtime::Stop;

/// Reads every board from `cursor` to the end of the text. The result may have no board.
pub(super) fn read_all<'t>(
    cursor: LineCursor<'t>,
    boards: BoardList<'t>,
) -> Result<Input, Box<Fault<'t>>> {
    let answers = BareAnswers::default();
    let mut scan = TextScan { cursor, boards, answers, title: None, previous: None };
    match scan.run() {
        Ok(()) => Ok(scan.boards.into_input(None)),
        Err(Halt::OutOfMemory) => Ok(scan.boards.into_input(Some(Stop::Memory))),
        Err(Halt::Fault(fault)) => Err(fault),
    }
}

struct TextScan<'t> {
    cursor: LineCursor<'t>,
    boards: BoardList<'t>,
    answers: BareAnswers<'t>,
    /// The title on the line before the cursor. A horizontal rule may stand between the two.
    title: Option<&'t str>,
    /// The last board that was read. The field becomes `None` when a title or an answer such as
    /// `=> 16` follows that board.
    previous: Option<PreviousBoard>,
}

impl<'t> TextScan<'t> {
    fn run(&mut self) -> Parsed<'t, ()> {
        if forms::read_whole_text(self.cursor, &mut self.boards)? {
            return Ok(());
        }
        while self.step()? {}
        let board_count = self.boards.len();
        self.answers.assign(&mut self.boards, board_count)?;
        forms::check_totals(&self.boards)
    }

    /// Reads the next board, or the next line that is not part of a board. Returns false at the end
    /// of the text.
    fn step(&mut self) -> Parsed<'t, bool> {
        let start = self.cursor;
        let mut line = self.cursor.next_line()?;
        if matches!(line.kind, LineKind::Brackets) {
            if self.read_brackets(start)? {
                return Ok(true);
            }
            self.cursor = start;
            line = self.cursor.next_line_without_literal()?;
            if let LineKind::Row(row) = &line.kind {
                // The line looks like a row, such as `[2][4]`, but its brackets make no list.
                // Skipping the line could lose a board, so the line is an error.
                self.boards.check_cells(&row.cells)?;
                return fail(line.text, SyntaxErrorKind::UnknownForm);
            }
        }
        match line.kind {
            LineKind::End => return Ok(false),
            LineKind::Blank => {
                self.title = None;
                self.note_gap();
            }
            LineKind::Rule => self.note_gap(),
            LineKind::Title | LineKind::Brackets => {
                if !titles::is_code_fence(line.text) {
                    self.answers.note_title(line.text);
                }
                self.title = Some(line.text);
                self.previous = None;
            }
            LineKind::Answer(value) => {
                self.answers.assign_labelled(value, line.text, &mut self.boards)?;
                self.title = None;
                self.previous = None;
            }
            LineKind::Row(row) => self.read_rows(row, start)?,
        }
        Ok(true)
    }

    /// Records that a line without cells separates the previous board from the next row.
    fn note_gap(&mut self) {
        if let Some(previous) = &mut self.previous {
            previous.is_adjacent = false;
        }
    }

    /// Reads the boards in the brackets that open on the line at `start`. Returns false if the line
    /// is only a line of text with brackets in it.
    fn read_brackets(&mut self, start: LineCursor<'t>) -> Parsed<'t, bool> {
        let boards_before = self.boards.len();
        let end = forms::read_brackets(start, &mut self.boards)?;
        let has_boards = self.boards.len() > boards_before;
        if !has_boards && end.line <= start.line + 1 {
            return Ok(false);
        }
        if has_boards {
            self.answers.assign(&mut self.boards, boards_before)?;
        }
        self.cursor = end;
        self.title = None;
        self.previous = None;
        Ok(true)
    }

    /// Reads the boards that begin with `first_row`. If that row is a single number, it may be read as
    /// an answer instead. `start` is the position before the row, and `self.cursor` is the position
    /// after it.
    fn read_rows(&mut self, first_row: TextRow<'t>, start: LineCursor<'t>) -> Parsed<'t, ()> {
        let title = self.title.take();
        // A row such as `,,,` that follows a complete board is not part of any board. A spreadsheet
        // added that row, so the row is skipped.
        if first_row.is_blank() && self.previous.is_some_and(|previous| previous.is_adjacent) {
            self.cursor.skip_blanks()?;
            self.note_gap();
            return Ok(());
        }
        let lone_number = first_row.lone_word().and_then(|word| Some((word, cell::value(word)?)));
        if let Some((word, value)) = lone_number
            && self.is_announced_answer()?
        {
            return self.add_bare_answer(word, value);
        }

        let board_start =
            BoardStart::new(first_row, start, self.cursor, title, self.previous, &self.boards)?;
        if let Some(paragraph) = &board_start.paragraph
            && paragraph.is_blank()
        {
            self.cursor = paragraph.end;
            return Ok(());
        }
        let boards_before = self.boards.len();
        match forms::read_rows(&board_start, &mut self.boards) {
            Ok((form, end)) => {
                self.answers.assign(&mut self.boards, boards_before)?;
                let shape = self.boards.shape(self.boards.len() - 1);
                self.previous = Some(PreviousBoard { shape, form, is_adjacent: true });
                self.cursor = end;
                Ok(())
            }
            Err(Halt::Fault(fault)) => match lone_number {
                Some((word, value)) if self.may_be_answer(&fault)? => {
                    self.add_bare_answer(word, value)
                }
                _ => Err(Halt::Fault(fault)),
            },
            Err(Halt::OutOfMemory) => Err(Halt::OutOfMemory),
        }
    }

    /// Returns whether the number that was just read is the answer to a heading such as `Output`.
    /// Under such a heading, the lines `1` and `2` are two answers and not a 1x1 board.
    fn is_announced_answer(&self) -> Parsed<'t, bool> {
        if !self.answers.is_answer_due(self.boards.len()) {
            return Ok(false);
        }
        // A number is a board's size, and not an answer, if a row of several cells follows it. For the
        // first number under a heading, that row must be on the very next line. For any later number,
        // blank lines may stand between the two.
        let mut ahead = self.cursor;
        if !self.answers.is_group_empty() {
            ahead.skip_blanks()?;
        }
        Ok(!starts_with_several_cells(ahead)?)
    }

    /// A number stood alone on its line, and reading a board from that line failed with `fault`.
    /// Returns whether the number may instead be the answer for an earlier board.
    fn may_be_answer(&self, fault: &Fault) -> Parsed<'t, bool> {
        let is_board = fault.kind.is_about_shape() || fault.kind == SyntaxErrorKind::TooManyBoards;
        Ok(self.boards.len() > 0 && !is_board && !starts_with_several_cells(self.cursor)?)
    }

    fn add_bare_answer(&mut self, word: &'t str, value: u64) -> Parsed<'t, ()> {
        self.answers.push(word, value, self.boards.len())
    }
}

/// Returns whether the line at `cursor` is a row with more than one word.
fn starts_with_several_cells(mut cursor: LineCursor<'_>) -> Parsed<'_, bool> {
    Ok(cursor.next_row()?.is_some_and(|row| row.words().len() > 1))
}
