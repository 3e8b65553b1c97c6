//! Putting classified lines together as boards, and refusing what lies too close to one.

use super::error::{Parsed, fault};
use super::found::Found;
use super::lines::Lines;
use super::prose::{self, Prose};
use super::row::Row;
use super::scanner::{Item, Scanner};
use super::{Cells, Entry, Input, Note, Reader, cell, frame, given_size, sized, unsized_board};
use crate::board::{Board, Tile};

pub(super) fn boards<'t>(lines: &Lines<'t>, reader: Reader) -> Parsed<'t, Input> {
    let plain = Assembler::new(lines, reader).finish();
    // A first number that makes no sense as a size may count the cases. A 1 above a size makes
    // sense, but as a board of one cell that nobody meant.
    let is_doubtful =
        |input: &Input| matches!(&input.entries[..], [first, _] if first.board.tiles().len() == 1);
    if plain.as_ref().is_ok_and(|input| !is_doubtful(input)) {
        return plain;
    }
    Assembler::new(lines, reader).finish_counted().map_or(plain, Ok)
}

struct Assembler<'t> {
    scanner: Scanner<'t>,
    size: Option<(usize, usize)>,
    found: Found,
    /// The last line that was not a gap or a rule, if it was prose.
    title: Option<Prose<'t>>,
}

impl<'t> Assembler<'t> {
    fn new(lines: &Lines<'t>, reader: Reader) -> Self {
        let scanner = Scanner::new(lines.clone(), reader);
        Self { scanner, size: reader.size, found: Found::new(), title: None }
    }

    fn finish(mut self) -> Parsed<'t, Input> {
        while self.step()? {}
        let mut notes = self.scanner.notes;
        notes.sort_by_key(|note| note.line);
        Ok(Input { entries: self.found.entries, notes })
    }

    /// The boards after the first row, if that is their number.
    fn finish_counted(mut self) -> Option<Input> {
        let head =
            std::iter::from_fn(|| self.scanner.next().ok()?).find_map(|item| match item {
                Item::Row(row) => Some(Some(row)),
                Item::Literal(..) => Some(None),
                _ => None,
            })??;
        let count = cell::value(head.lone_cell()?)?;
        let mut input =
            self.finish().ok().filter(|input| count > 0 && input.entries.len() as u64 == count)?;
        input.notes.insert(
            0,
            Note { line: head.line, message: "read as the number of boards".to_owned() },
        );
        Some(input)
    }

    /// Consumes at least one item, if there is one.
    fn step(&mut self) -> Parsed<'t, bool> {
        if let Some(head) = self.scanner.row(0)?.cloned() {
            self.read_rows(&head)?;
            return Ok(true);
        }
        match self.scanner.next()? {
            None => return Ok(false),
            Some(Item::Gap | Item::Rule | Item::Row(_)) => {}
            Some(Item::Prose(text)) => self.title = Some(text),
            Some(Item::Answer(answer)) => self.post(&[answer]),
            Some(Item::Literal(entries, place)) => {
                self.title = None;
                for Entry { board, line, .. } in entries {
                    let Some(size) = self.size else {
                        self.found.push(board, line, place)?;
                        continue;
                    };
                    given_size::recut(board, size)
                        .into_iter()
                        .try_for_each(|board| self.found.push(board, line, place))?;
                }
                self.refuse_extra_row()?;
            }
        }
        Ok(true)
    }

    /// Gives `answers` to as many of the last boards.
    fn post(&mut self, answers: &[u64]) {
        self.title = None;
        for (entry, &answer) in self.found.entries.iter_mut().rev().zip(answers.iter().rev()) {
            entry.posted_answer = Some(answer);
        }
    }

    fn push(&mut self, board: Board, head: &Row<'t>) -> Parsed<'t, ()> {
        self.title = None;
        self.found.push(board, head.line, head.cells[0])
    }

    fn read_rows(&mut self, head: &Row<'t>) -> Parsed<'t, ()> {
        if self.read_answers(head)? {
            return Ok(());
        }
        if let Some(size) = self.size_for(head)? {
            return given_size::read(&mut self.scanner, size)?
                .into_iter()
                .try_for_each(|board| self.push(board, head));
        }
        let has_sizes = head.reader.cells != Cells::Hex;
        if head.is_blank() && sized::follows_blank_rows(&mut self.scanner)? {
            return self.scanner.close_blank_rows();
        }
        if has_sizes && let Some(size) = sized::size_line(&mut self.scanner, head)? {
            self.scanner.skip(1);
            let Some(board) = sized::read(&mut self.scanner, &size)? else { return Ok(()) };
            self.push(board, head)?;
            self.refuse_extra_row()?;
            return self.refuse_mistyped_row_below();
        }
        let mut rows = if has_sizes && is_surely_one_line(head) {
            self.scanner.skip(1);
            vec![head.clone()]
        } else {
            unsized_board::take_rows(&mut self.scanner, head)?
        };
        if rows.iter().all(Row::is_blank) {
            return Ok(());
        }
        if has_sizes
            && rows.len() == 1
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
        if frame::strip_numbering(&mut rows) {
            let message = "read as tiles, though the first row or column could be a table's numbering; if it is, delete it";
            self.scanner.note(head.line, message);
        }
        let board = unsized_board::read(&mut self.scanner, &rows)?;
        if !board.is_square() {
            self.check_rectangle(&board, &rows)?;
        }
        self.push(board, head)?;
        self.refuse_extra_row()?;
        self.refuse_mistyped_row_below()
    }

    /// The size by which to take the cells from `head` on: the one given, unless they state their
    /// own, or that of the square which a line of hexadecimal digits holds.
    fn size_for(&mut self, head: &Row<'t>) -> Parsed<'t, Option<(usize, usize)>> {
        if head.reader.cells == Cells::Hex {
            let rows = unsized_board::paragraph(&mut self.scanner, 0)?.len();
            let side = given_size::hidden_side(
                if head.cells.len() == 16 { 1 } else { rows },
                head.cells.len(),
            );
            let side =
                side.filter(|&side| side * side == head.cells.len() && side <= Board::MAX_SIDE);
            return Ok(self.size.or(side.map(|side| (side, side))));
        }
        let Some((_, cols)) = self.size else { return Ok(None) };
        let start = self.scanner.past_gap(1)?;
        let below = self.scanner.row(start)?.map(|row| row.cells.len());
        let states_size = match head.cells[..] {
            [_] => below.is_none_or(|width| width > 1) && cols > 1,
            [_, width] => {
                cols != 2
                    && below.is_some_and(|below| below != 2 && sized::side(width) == Some(below))
            }
            _ => is_surely_one_line(head),
        };
        Ok(self.size.filter(|_| !states_size))
    }

    /// Takes the numbers, alone on their lines, that answer the boards before them, and says whether
    /// there were any. A heading such as `Output` may have one for each board; with no heading, only
    /// a tile that the last board could make is taken.
    fn read_answers(&mut self, head: &Row<'t>) -> Parsed<'t, bool> {
        let Some(last) = self.found.entries.last().filter(|_| head.lone_cell().is_some()) else {
            return Ok(false);
        };
        let is_announced = self.title.is_some_and(Prose::announces_answer);
        let in_reach = last.board.max_tile().value().max(2)..=2 * last.board.sum();
        let may_be_bare =
            self.title.is_none() && last.posted_answer.is_none() && self.size.is_none();
        let open = self
            .found
            .entries
            .iter()
            .rev()
            .take_while(|entry| is_announced && entry.posted_answer.is_none());
        let (most, mut answers) = (open.count().max(1), Vec::new());
        while answers.len() < most
            && let Some(number) =
                self.scanner.row(0)?.and_then(Row::lone_cell).and_then(cell::value)
            && (is_announced
                || (may_be_bare && in_reach.contains(&number) && Tile::new(number).is_ok()))
            && !self.is_size_of_what_follows(number)?
        {
            self.scanner.skip(1);
            answers.push(number);
        }
        if !is_announced && answers.first().is_some_and(|&answer| answer <= Board::MAX_SIDE as u64)
        {
            self.scanner.note(
                head.line,
                "read as the answer to the board above, since no rows of that size follow",
            );
        }
        if !answers.is_empty() {
            self.post(&answers);
        }
        Ok(!answers.is_empty())
    }

    /// Whether the next item, which is `number` alone, has a board under it.
    fn is_size_of_what_follows(&mut self, number: u64) -> Parsed<'t, bool> {
        let (side, start) =
            (number.min(Board::MAX_SIDE as u64 + 1) as usize, self.scanner.past_gap(1)?);
        let is_announced = self.title.is_some_and(Prose::announces_answer);
        Ok(side <= Board::MAX_SIDE
            && match self.scanner.peek(start)? {
                Some(Item::Row(row)) if row.lone_cell().is_none() => {
                    (start == 1 && !row.is_blank())
                        || (!is_announced && [side, side * side].contains(&row.cells.len()))
                }
                Some(Item::Row(_)) => {
                    !is_announced && sized::is_one_a_line(&mut self.scanner, side * side + 1)?
                }
                Some(Item::Literal(entries, _)) => {
                    !is_announced && entries.iter().all(|entry| entry.board.rows() == side)
                }
                _ => false,
            })
    }

    /// Being square vouches for a board without a size. A rectangle could be what is left of one.
    fn check_rectangle(&mut self, board: &Board, rows: &[Row<'t>]) -> Parsed<'t, ()> {
        if let Some(title) = self.title.filter(|title| title.cells() == Some(board.cols()))
            && (title.starts_with_cell() || board.rows() + 1 == board.cols())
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
        if let Some(side) = given_size::hidden_side(board.rows(), board.cols()) {
            let (height, width) = (board.rows(), board.cols());
            let message = format!(
                "read as one {height}x{width} board; to read it as {side}x{side}, add --size {side}x{side}"
            );
            self.scanner.note(rows[0].line, message);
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
        self.found
            .entries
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
        if !starts_board
            && self.size.is_none()
            && (start == 0 || (is_alone && row.cells.len() == cols))
        {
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
        if text.cells() != Some(cols) || text.announces_answer() {
            return Ok(());
        }
        let next = self.scanner.past_gap(start + 1)?;
        let has_board = matches!(self.scanner.peek(next)?, Some(Item::Row(_) | Item::Literal(..)));
        let is_title = has_board && !text.starts_with_cell();
        let suspect = if start == 0 { !is_title || rows < cols } else { !is_title && rows < cols };
        if suspect { prose::mistake(text.text) } else { Ok(()) }
    }
}

/// Whether `row` starts with a size and cannot be a row of a board.
fn is_surely_one_line(row: &Row) -> bool {
    !row.delimited && !row.is_tiles() && sized::one_line(row).is_ok_and(|boards| boards.is_some())
}
