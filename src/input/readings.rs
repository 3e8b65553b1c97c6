//! The ways in which the next lines could be boards.

use std::ops::Range;

use super::cell::{self, Cells};
use super::error::{Fault, Parsed};
use super::line::{Content, Line, Row};
use super::rectangle::{Options, Size, flat_side, named};
use crate::board::Board;
use crate::remedy::Remedy;

/// One way to read the next lines.
pub(super) struct Reading {
    pub(super) layout: Layout,
    /// Each with its line. There is at least one.
    pub(super) boards: Vec<(usize, Board)>,
    /// How many lines it takes.
    pub(super) len: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// A size, and then the rows or all the cells.
    Sized,
    /// A size, and then a cell on each line.
    Column,
    /// A number of cases, and then the first.
    Counted(u64),
    Nested,
    /// Rows with no size, up to a blank line or a title.
    Paragraph,
    /// The same below a row that numbers the columns.
    Headed,
    /// One of several boards that have nothing between them.
    Stacked,
    /// One of several boards that each take a line.
    Flat,
}

impl Reading {
    pub(super) fn size(&self) -> Size {
        (self.boards[0].1.rows(), self.boards[0].1.cols())
    }

    pub(super) fn describe(&self) -> String {
        let size = named(self.size());
        match self.layout {
            Layout::Sized | Layout::Column => format!("the size of a {size} board"),
            Layout::Counted(_) => format!("a number of cases, the first of them {size}"),
            Layout::Nested | Layout::Paragraph => format!("the first row of one {size} board"),
            Layout::Headed => format!("the header of a {size} board"),
            Layout::Stacked => format!("the first row of several {size} boards"),
            Layout::Flat => format!("a whole {size} board"),
        }
    }
}

/// A reading that was tried: it fits, it has a fault, or the lines do not even resemble it.
pub(super) type Attempt<'t> = Option<Parsed<'t, Reading>>;

/// The next lines, of which the first is a row or a board in brackets.
#[derive(Clone, Copy)]
pub(super) struct Ahead<'a, 't> {
    pub(super) lines: &'a [Line<'t>],
    pub(super) options: Options,
    /// How the last board was read.
    pub(super) last: Option<Layout>,
    /// Whether the last board's last line is just before these.
    pub(super) is_touching: bool,
    /// The width of a title just before these, or 0.
    pub(super) title_width: usize,
}

impl<'a, 't> Ahead<'a, 't> {
    /// Every reading that is worth trying.
    pub(super) fn attempts(self) -> Vec<Parsed<'t, Reading>> {
        if let Content::Nested(rows) = &self.lines[0].content {
            return vec![self.nested(rows)];
        }
        let continues =
            self.is_touching && matches!(self.last, Some(Layout::Stacked | Layout::Flat));
        let mut attempts = Vec::new();
        if !continues {
            attempts.push(self.sized().map(|sized| self.bounded(sized?)));
            attempts.push(self.counted());
        }
        if !self.is_touching || continues {
            attempts.extend([self.stacked(), self.flat()]);
        }
        if !self.is_touching {
            attempts.extend([
                self.paragraph(false),
                self.paragraph(true),
                self.spaced(),
                self.headed(),
            ]);
        }
        attempts.into_iter().flatten().collect()
    }

    fn from(self, index: usize) -> Self {
        Self { lines: &self.lines[index..], is_touching: false, title_width: 0, ..self }
    }

    fn one(self, layout: Layout, board: Board, len: usize) -> Reading {
        Reading { layout, boards: vec![(self.lines[0].number, board)], len }
    }

    /// The place of the first line from `index` on that is not blank.
    fn next_filled(self, index: usize) -> Option<usize> {
        (index..self.lines.len()).find(|&index| !self.lines[index].is_blank())
    }

    /// The rows up to the first line that is none. A row of blank cells ends them too, unless it
    /// `is_empty_row`.
    fn rows(self, is_empty_row: bool) -> Vec<&'a Row<'t>> {
        let rows =
            self.lines.iter().map_while(if is_empty_row { Line::row } else { Line::filled_row });
        // One too many is enough to refuse them.
        rows.take(Board::MAX_SIDE + 1).collect()
    }

    fn nested(self, rows: &[Row<'t>]) -> Parsed<'t, Reading> {
        let width = rows[0].cells.len();
        match self.options.size {
            Some((height, cols)) if height > 1 && width == height * cols => {
                let board = |row| Ok((self.lines[0].number, self.flat_board(row, (height, cols))?));
                let boards = rows.iter().map(board).collect::<Parsed<_>>()?;
                Ok(Reading { layout: Layout::Nested, boards, len: 1 })
            }
            _ => {
                let board = self.options.board_in(&rows.iter().collect::<Vec<_>>(), 0..width)?;
                Ok(self.one(Layout::Nested, board, 1))
            }
        }
    }

    /// A size, and then its board.
    pub(super) fn sized(self) -> Attempt<'t> {
        let header = self.lines.first()?.filled_row()?;
        let side = |word| {
            cell::value(word).filter(|side| (1..=32).contains(side)).map(|side| side as usize)
        };
        let size = match *header.words() {
            _ if self.options.cells == Cells::Hex => return None,
            [word] if cell::value(word).is_some() && side(word).is_none() => {
                return Some(Err(Fault::at(word, "a size is from 1 to 32")));
            }
            [word] => (side(word)?, side(word)?),
            [rows, cols] => (side(rows)?, side(cols)?),
            // Under a header, the first number is a column's.
            _ if self.title_width == header.cells.len() => return None,
            _ => return self.on_one_line(header.words()),
        };
        Some(self.below_size(size, header))
    }

    /// Sizes and their cells, as `scanf` takes them from one line.
    fn on_one_line(self, mut words: &[&'t str]) -> Attempt<'t> {
        let mut boards = Vec::new();
        while let [size, rest @ ..] = words {
            let side = cell::value(size).filter(|side| (2..=32).contains(side))? as usize;
            let (cells, rest) = rest.split_at_checked(side * side)?;
            boards.push((self.lines[0].number, self.options.board(cells, side).ok()?));
            words = rest;
        }
        Some(Ok(Reading { layout: Layout::Sized, boards, len: 1 }))
    }

    fn below_size(self, (height, cols): Size, header: &Row<'t>) -> Parsed<'t, Reading> {
        let missing = |place: &'t str, found: usize| {
            let size = named((height, cols));
            Fault::at(place, format!("expected row {} of a {size} board here", found + 1))
        };
        let last_word = |row: &Row<'t>| row.cells[row.cells.len() - 1];
        let first = self.next_filled(1).ok_or_else(|| missing(last_word(header), 0))?;
        let first_row = match &self.lines[first].content {
            Content::Row(row) => row,
            Content::Nested(rows)
                if first == 1 && (rows.len(), rows[0].cells.len()) == (height, cols) =>
            {
                return Ok(Reading {
                    len: first + 1,
                    layout: Layout::Sized,
                    ..self.from(first).nested(rows)?
                });
            }
            _ => return Err(missing(self.lines[first].place, 0)),
        };
        if first_row.words().len() == height * cols {
            return Ok(self.one(
                Layout::Sized,
                self.options.board(first_row.words(), cols)?,
                first + 1,
            ));
        }
        // Many numbers in a column are as likely to be answers, unless the boards before were so.
        let may_be_column = matches!(self.last, None | Some(Layout::Column));
        let is_column =
            may_be_column && first_row.cells.len() == 1 && cols > 1 && header.words().len() == 1;
        let (wanted, width) = if is_column { (height * cols, 1) } else { (height, cols) };

        // A row of blank cells is one of the board's, unless there are enough rows without it.
        let candidates = || {
            (1..).zip(&self.lines[1..]).filter(|(_, line)| !matches!(line.content, Content::Blank))
        };
        let is_wide =
            |line: &Line| line.filled_row().is_some_and(|row| row.filled.len() > 1 || width == 1);
        let filled = candidates().filter(|(_, line)| !line.is_blank());
        let skips_blanks = filled.take(wanted).filter(|(_, line)| is_wide(line)).count() == wanted;
        let mut rows = Vec::with_capacity(wanted);
        let mut len = 0;
        for (index, line) in
            candidates().filter(|(_, line)| !(skips_blanks && line.is_blank())).take(wanted)
        {
            rows.push(line.row().ok_or_else(|| missing(line.place, rows.len() * width / cols))?);
            len = index + 1;
        }
        let start =
            if header.cells.len() >= header.filled.start + cols { header.filled.start } else { 0 };
        let start =
            if used_columns(&rows).len() == width { used_columns(&rows).start } else { start };
        if is_column
            && len == first + wanted
            && rows.len() == wanted
            && rows.iter().all(|row| row.cells.len() == 1)
        {
            let words: Vec<_> = rows.iter().map(|row| row.cells[0]).collect();
            return Ok(self.one(Layout::Column, self.options.board(&words, cols)?, len));
        }
        if rows.len() < height {
            Options { size: None, ..self.options }.board_in(&rows, start..start + cols)?;
            return Err(missing(last_word(rows[rows.len() - 1]), rows.len()));
        }
        Ok(self.one(Layout::Sized, self.options.board_in(&rows, start..start + cols)?, len))
    }

    /// `reading`, unless a row after it could belong to its board.
    fn bounded(self, reading: Reading) -> Parsed<'t, Reading> {
        let Some(next) = self.next_filled(reading.len) else { return Ok(reading) };
        let rest = Self { last: Some(reading.layout), ..self.from(next) };
        let Some(row) = rest.lines[0].row().filter(|row| row.filled.len() > 1) else {
            return Ok(reading);
        };
        let is_alone = rest.lines.get(1).and_then(Line::filled_row).is_none();
        let could_belong =
            next == reading.len || (is_alone && row.filled.len() == reading.size().1);
        if could_belong && !matches!(rest.sized(), Some(Ok(_))) {
            let message =
                format!("this row is one more than the {} board has", named(reading.size()));
            return Err(Fault::at(row.words()[0], message));
        }
        Ok(reading)
    }

    /// A number of cases before the first board.
    fn counted(self) -> Attempt<'t> {
        let count = cell::value(self.lines[0].lone_word()?).filter(|_| self.last.is_none())?;
        // A row as wide as the number says is a row of the board that it is the size of.
        let is_row = |&first: &usize| {
            let cells = self.lines[first].row().map_or(&[][..], |row| &row.cells);
            let is_tile = |cell: &&str| self.options.cells.tile(cell, self.options.largest).is_ok();
            cells.len() as u64 == count.max(2) && cells.iter().all(is_tile)
        };
        let first = self.next_filled(1).filter(|first| !is_row(first))?;
        let rest = Self { last: Some(Layout::Counted(count)), ..self.from(first) };
        let case = rest.bounded(rest.sized()?.ok()?).ok()?;
        let is_only = rest.next_filled(case.len).is_none();
        let fits = count > 0 && (count == case.boards.len() as u64 || !is_only);
        fits.then_some(Ok(Reading {
            layout: Layout::Counted(count),
            len: first + case.len,
            ..case
        }))
    }

    /// The rows up to a blank line. A spreadsheet's blank cells at the edges are either padding, or
    /// empty cells if they `are_cells`. Where a 0 is written, they are padding.
    fn paragraph(self, are_cells: bool) -> Attempt<'t> {
        let rows = self.rows(are_cells);
        let first = *rows.first()?;
        let mut columns = if are_cells { 0..first.cells.len() } else { used_columns(&rows) };
        if rows.iter().all(|row| row.filled == (0..row.cells.len())) {
            columns = Some(0..first.cells.len()).filter(|_| !are_cells)?;
        }
        let writes_zero =
            rows.iter().flat_map(|row| &row.cells).any(|cell| cell::value(cell) == Some(0));
        // Blank rows above or below are a board's only where they make it square.
        let has_blank_end = first.filled.is_empty() || rows[rows.len() - 1].filled.is_empty();
        let is_padding =
            has_blank_end && rows.len() != columns.len() && self.options.size.is_none();
        if (are_cells && (writes_zero || is_padding))
            || columns.len() < 2
            || used_columns(&rows).is_empty()
        {
            return None;
        }
        let board = self.options.board_in(&rows, columns.clone());
        Some(board.and_then(|board| self.apart(self.one(Layout::Paragraph, board, rows.len()))))
    }

    /// `reading`, unless a line near it could be one more of its rows. A square is whole as it is.
    fn apart(self, reading: Reading) -> Parsed<'t, Reading> {
        let (height, cols) = reading.size();
        if height == cols || self.options.size.is_some() {
            return Ok(reading);
        }
        let doubt = |place, what: &str| {
            let size = named((height, cols));
            let message =
                format!("this {size} board is next to {what}, which could be a row of it");
            Err(Fault { remedy: Some(Remedy::set("size", size)), ..Fault::at(place, message) })
        };
        let after = self.lines.get(reading.len).map(|line| &line.content);
        if self.title_width == cols
            || matches!(after, Some(Content::Prose(prose)) if prose.width == cols)
        {
            let index = if self.title_width == cols { 0 } else { reading.len };
            return doubt(self.lines[index].place, &format!("a line of {cols} words"));
        }
        if let Some(Content::Nested(_)) = after {
            return doubt(self.lines[reading.len].place, "a bracket");
        }
        let next = self.next_filled(reading.len).map(|next| self.from(next).rows(false));
        match next.as_deref() {
            Some(rows @ [row, ..])
                if row.filled.len() == cols && (height == 1 || rows.len() == 1) =>
            {
                doubt(row.words()[0], "a row that stands apart")
            }
            _ => Ok(reading),
        }
    }

    /// A square with blank lines among its rows.
    fn spaced(self) -> Attempt<'t> {
        let side = self.lines[0].filled_row()?.filled.len();
        let lines = (1..).zip(self.lines).filter(|(_, line)| !line.is_blank());
        let rows = lines
            .map_while(|(len, line)| Some((len, line.row().filter(|row| row.filled.len() > 1)?)));
        let (lens, rows): (Vec<usize>, Vec<_>) = rows.take(side + 1).unzip();
        let len = *lens.last().filter(|&&len| rows.len() == side && len > side)?;
        let follows_another = self.last == Some(Layout::Paragraph) && self.rows(false).len() > 1;
        let board =
            self.options.board_in(&rows, used_columns(&rows)).ok().filter(|_| !follows_another)?;
        Some(Ok(self.one(Layout::Paragraph, board, len)))
    }

    /// The numbers of the columns, and then rows.
    fn headed(self) -> Attempt<'t> {
        let width = self.lines[0].row().filter(|row| row.is_numbering())?.filled.len();
        self.lines.get(1)?.row().filter(|row| row.filled.len() == width)?;
        let below = self.from(1);
        let reading = below.flat().or(below.paragraph(false))?;
        let layout = |reading: &Reading| {
            if reading.layout == Layout::Flat { Layout::Flat } else { Layout::Headed }
        };
        Some(reading.map(|reading| Reading {
            layout: layout(&reading),
            len: reading.len + 1,
            ..reading
        }))
    }

    /// The first of several boards with nothing between them: squares, or else of the given size.
    fn stacked(self) -> Attempt<'t> {
        let first = self.lines[0].filled_row()?;
        let side = first.filled.len();
        let (height, cols) = self.options.size.or((side > 2).then_some((side, side)))?;
        let is_column = first.cells.len() == 1 && cols > 1;
        let len = if is_column { height * cols } else { height };
        let lines =
            self.lines.iter().take(if self.options.size.is_some() { 2 * len } else { usize::MAX });
        let rows: Vec<_> = lines.map_while(Line::filled_row).collect();
        let is_whole = rows.len().is_multiple_of(len);
        if self.options.size.is_none()
            && (rows.len() < 2 * len || !(is_whole || rows.len() > Board::MAX_SIDE))
        {
            return None;
        }
        if !is_whole && self.options.size.is_some() {
            let rest = rows[rows.len() / len * len];
            let message = format!("too few rows are left for a {} board", named((height, cols)));
            return Some(Err(Fault::at(rest.words()[0], message)));
        }
        let board = if is_column {
            let words: Vec<_> = rows[..len].iter().flat_map(|row| row.words()).copied().collect();
            self.options.board(&words, cols)
        } else {
            let start = if first.cells.len() > cols { used_columns(&rows[..len]).start } else { 0 };
            self.options.board_in(&rows[..len], start..start + cols)
        };
        Some(board.map(|board| self.one(Layout::Stacked, board, len)))
    }

    /// A line that holds a whole square, or whole boards of the given size.
    fn flat(self) -> Attempt<'t> {
        let row = self.lines[0].filled_row()?;
        let square = || flat_side(row.cells.len()).map(|side| (side, side));
        let (height, cols) = self.options.size.or_else(square)?;
        if row.cells.len() <= cols || row.filled.len() < 2 {
            return None;
        }
        if row.cells.len() <= height * cols || !row.filled.len().is_multiple_of(height * cols) {
            let board = self.flat_board(row, (height, cols));
            return Some(board.map(|board| self.one(Layout::Flat, board, 1)));
        }
        let board = |words| Ok((self.lines[0].number, self.options.board(words, cols)?));
        let boards: Parsed<_> = row.words().chunks(height * cols).map(board).collect();
        Some(boards.map(|boards| Reading { layout: Layout::Flat, boards, len: 1 }))
    }

    fn flat_board(self, row: &Row<'t>, (height, cols): Size) -> Parsed<'t, Board> {
        if row.cells.len() != height * cols {
            return Err(self.options.misfit(row, height * cols));
        }
        self.options.board(&row.cells, cols)
    }
}

/// The columns in which some row has more than padding.
fn used_columns(rows: &[&Row]) -> Range<usize> {
    let spans = rows.iter().map(|row| row.filled.clone()).filter(|span| !span.is_empty());
    spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0)
}
