//! Putting classified lines together as boards, and refusing what lies too close to one.

use super::error::{Parsed, fault};
use super::lines::Lines;
use super::prose::{self, Prose};
use super::row::Row;
use super::scanner::{Item, Scanner};
use super::{Entry, Input, cell, literal, sized, unsized_board};
use crate::board::Board;

pub(super) fn boards(lines: Lines<'_>) -> Parsed<'_, Input> {
    let mut assembler =
        Assembler { scanner: Scanner::new(lines), entries: Vec::new(), title: None };
    while assembler.step()? {}
    let Assembler { scanner: Scanner { mut notes, .. }, entries, .. } = assembler;
    notes.sort_by_key(|note| note.line);
    Ok(Input { entries, notes })
}

struct Assembler<'t> {
    scanner: Scanner<'t>,
    entries: Vec<Entry>,
    /// The last line that was not a gap, if it was prose.
    title: Option<Prose<'t>>,
}

impl<'t> Assembler<'t> {
    /// Consumes at least one item, if there is one.
    fn step(&mut self) -> Parsed<'t, bool> {
        if let Some(head) = self.scanner.row(0)?.cloned() {
            self.read_rows(&head)?;
            return Ok(true);
        }
        match self.scanner.next()? {
            None => return Ok(false),
            Some(Item::Gap | Item::Row(_)) => {}
            Some(Item::Prose(text)) => self.title = Some(text),
            Some(Item::Answer(answer)) => self.post(answer),
            Some(Item::Literal(entries, place)) => {
                self.title = None;
                for Entry { board, line, .. } in entries {
                    literal::push(&mut self.entries, board, line, place)?;
                }
                self.refuse_extra_row()?;
            }
        }
        Ok(true)
    }

    fn post(&mut self, answer: u64) {
        self.title = None;
        if let Some(entry) = self.entries.last_mut() {
            entry.posted_answer = Some(answer);
        }
    }

    fn push(&mut self, board: Board, head: &Row<'t>) -> Parsed<'t, ()> {
        self.title = None;
        literal::push(&mut self.entries, board, head.line, head.cells[0])
    }

    fn read_rows(&mut self, head: &Row<'t>) -> Parsed<'t, ()> {
        if let Some(answer) = self.announced_answer(head)? {
            self.scanner.skip(1);
            self.post(answer);
            return Ok(());
        }
        if head.is_blank() && sized::follows_blank_rows(&mut self.scanner)? {
            return self.scanner.close_blank_rows();
        }
        if let Some(size) = sized::size_line(&mut self.scanner, head)? {
            self.scanner.skip(1);
            let Some(board) = sized::read(&mut self.scanner, &size)? else { return Ok(()) };
            self.push(board, head)?;
            self.refuse_extra_row()?;
            return self.refuse_mistyped_row_below();
        }
        let rows = if is_surely_one_line(head) {
            self.scanner.skip(1);
            vec![head.clone()]
        } else {
            unsized_board::take_rows(&mut self.scanner, head)?
        };
        if rows.iter().all(Row::is_blank) {
            return Ok(());
        }
        if rows.len() == 1
            && let Some(boards) = sized::one_line(head)?
        {
            if head.is_tiles() {
                self.scanner.note(
                    head.line,
                    "read as a size and its tiles, though it could be one row; \
                     write a single row as [[2,4]]",
                );
            }
            return boards.into_iter().try_for_each(|board| self.push(board, head));
        }
        let board = unsized_board::read(&mut self.scanner, &rows)?;
        if !board.is_square() {
            self.check_rectangle(&board, &rows)?;
        }
        self.push(board, head)?;
        self.refuse_extra_row()?;
        self.refuse_mistyped_row_below()
    }

    /// The number under a heading such as `Output`, unless rows follow that make it a size.
    fn announced_answer(&mut self, head: &Row<'t>) -> Parsed<'t, Option<u64>> {
        if self.entries.is_empty() || !self.title.is_some_and(|title| title.announces_answer) {
            return Ok(None);
        }
        let has_rows =
            self.scanner.row(1)?.is_some_and(|next| next.lone_cell().is_none() && !next.is_blank());
        Ok(head.lone_cell().and_then(cell::value).filter(|_| !has_rows))
    }

    /// Being square vouches for a board without a size. A rectangle could be what is left of one.
    fn check_rectangle(&mut self, board: &Board, rows: &[Row<'t>]) -> Parsed<'t, ()> {
        if let Some(title) = self.title.filter(|title| title.cells == Some(board.cols()))
            && (title.starts_with_cell || board.rows() + 1 == board.cols())
        {
            return prose::mistake(title.text);
        }
        if let Some(next) = self.scanner.row(0)?.filter(|next| next.cells.len() == 1) {
            let message = format!(
                "this row has 1 cell; expected {} (put a blank line before a new board)",
                board.cols()
            );
            return fault(next.mismatch(board.cols()), message);
        }
        if rows.iter().all(|row| sized::one_line(row).is_ok_and(|boards| boards.is_some())) {
            self.scanner.note(
                rows[0].line,
                "read as the rows of one board, though each line could be a size and its tiles",
            );
        }
        Ok(())
    }

    fn last_shape(&self) -> (usize, usize, usize) {
        self.entries
            .last()
            .map_or((0, 0, 0), |entry| (entry.board.rows(), entry.board.cols(), entry.line))
    }

    /// A row right after a board, or alone after a gap, could be part of that board or a new one.
    fn refuse_extra_row(&mut self) -> Parsed<'t, ()> {
        let (rows, cols, line) = self.last_shape();
        if self.scanner.row(0)?.is_some_and(Row::is_blank) {
            self.scanner.close_blank_rows()?;
        }
        let start = self.scanner.past_gap(0)?;
        let Some(row) =
            self.scanner.row(start)?.filter(|row| row.cells.len() > 1 && !row.is_blank()).cloned()
        else {
            return Ok(());
        };
        let is_padded_size = row.lone_cell().is_some() && row.filled().len() == 1;
        let is_alone = unsized_board::paragraph(&mut self.scanner, start)?.len() <= 1;
        let starts_board = (is_padded_size && !is_alone) || is_surely_one_line(&row);
        if !starts_board && (start == 0 || (is_alone && row.cells.len() == cols)) {
            let message = format!(
                "this could be one more row of the {rows}x{cols} board of line {line}, or a new board; \
                 correct the size, or part the boards with a title or brackets"
            );
            return fault(row.cells[0], message);
        }
        Ok(())
    }

    /// A line right under a board that is as wide as its rows must be the title of another.
    fn refuse_mistyped_row_below(&mut self) -> Parsed<'t, ()> {
        let (rows, cols, _) = self.last_shape();
        let start = self.scanner.past_gap(0)?;
        let Some(&Item::Prose(text)) = self.scanner.peek(start)? else { return Ok(()) };
        if text.cells != Some(cols) || text.announces_answer {
            return Ok(());
        }
        let next = self.scanner.past_gap(start + 1)?;
        let has_board = matches!(self.scanner.peek(next)?, Some(Item::Row(_) | Item::Literal(..)));
        let is_title = has_board && !text.starts_with_cell;
        let suspect = if start == 0 { !is_title || rows < cols } else { !is_title && rows < cols };
        if suspect { prose::mistake(text.text) } else { Ok(()) }
    }
}

/// Whether `row` starts with a size and cannot be a row of a board.
fn is_surely_one_line(row: &Row) -> bool {
    !row.delimited && !row.is_tiles() && sized::one_line(row).is_ok_and(|boards| boards.is_some())
}
