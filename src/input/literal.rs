//! Nested arrays, as JSON, Python, numpy, C, Java and Rust write them.

use super::error::{Parsed, fault};
use super::found::Found;
use super::lines::{Line, Lines};
use super::row::counted;
use super::{Reader, cell};
use crate::board::{Board, Tile};

const MAX_NESTING: usize = 8;
const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
/// What a language may put before an inner bracket.
const CONSTRUCTORS: [&str; 3] = ["vec!", "new int[]", "new long[]"];

/// A place in the text, from which reading goes on across lines.
#[derive(Clone)]
pub(super) struct Cursor<'t> {
    /// What is left of the current line.
    pub(super) line: Line<'t>,
    pub(super) lines: Lines<'t>,
    pub(super) reader: Reader,
}

/// What a pair of brackets held.
enum Nested {
    Row(Vec<Tile>),
    /// Boards, which have been stored.
    Boards,
}

impl<'t> Cursor<'t> {
    /// Goes to the next literal on this line, and returns the text before it.
    pub(super) fn find_literal(&mut self) -> Option<&'t str> {
        let text = self.line.text;
        let (at, _) = text.match_indices(OPENERS).find(|&(at, bracket)| {
            let is_call = bracket == "(" && text[..at].ends_with(char::is_alphanumeric);
            !is_call
                && Self { line: Line { text: &text[at..], ..self.line }, ..self.clone() }
                    .at_literal()
        })?;
        self.line.text = &text[at..];
        Some(&text[..at])
    }

    /// Whether two or more brackets open here.
    fn at_literal(mut self) -> bool {
        let mut depth = 0;
        while depth <= MAX_NESTING && self.peek().is_some_and(|c| OPENERS.contains(&c)) {
            self.take(1);
            depth += 1;
        }
        depth >= 2
    }

    /// The next character that matters.
    fn peek(&mut self) -> Option<char> {
        loop {
            let text = self.line.text.trim_start();
            let constructor =
                CONSTRUCTORS.iter().find_map(|constructor| text.strip_prefix(constructor));
            self.line.text = constructor.map_or(text, str::trim_start);
            match self.line.text.chars().next() {
                None => self.line = self.lines.next()?,
                next => return next,
            }
        }
    }

    fn take(&mut self, bytes: usize) -> &'t str {
        let taken;
        (taken, self.line.text) = self.line.text.split_at(bytes);
        taken
    }

    /// Reads the literal that starts here: a board, or a list of boards.
    pub(super) fn read_literal(&mut self, boards: &mut Found) -> Parsed<'t, ()> {
        self.nested(1, boards).map(drop)
    }

    fn nested(&mut self, depth: usize, boards: &mut Found) -> Parsed<'t, Nested> {
        let (line, opener) = (self.line.number, self.take(1));
        if depth > MAX_NESTING {
            return fault(
                opener,
                format!("brackets nest more than {MAX_NESTING} deep; a board needs two levels"),
            );
        }
        let closer = CLOSERS[OPENERS.iter().position(|&c| opener.starts_with(c)).unwrap_or(0)];
        let (mut cells, mut rows, mut has_boards) = (Vec::new(), Vec::<Vec<Tile>>::new(), false);
        let mut after_item = false;
        loop {
            let Some(next) = self.peek() else {
                return fault(opener, format!("this bracket is never closed; expected `{closer}`"));
            };
            let place = &self.line.text[..next.len_utf8()];
            match next {
                _ if next == closer => break,
                ',' if after_item => _ = self.take(1),
                ',' | ';' | ']' | '}' | ')' => {
                    return fault(
                        place,
                        format!("unexpected `{next}`; expected a tile, a row or `{closer}`"),
                    );
                }
                '[' | '{' | '(' => match self.nested(depth + 1, boards)? {
                    Nested::Boards => has_boards = true,
                    Nested::Row(row)
                        if rows.first().is_some_and(|first| first.len() != row.len()) =>
                    {
                        let found = counted(row.len(), "cell");
                        return fault(
                            place,
                            format!(
                                "this row has {found}; expected {}, as in the first row",
                                rows[0].len()
                            ),
                        );
                    }
                    Nested::Row(row) => rows.push(row),
                },
                _ => {
                    let ends = |c: char| {
                        c.is_whitespace()
                            || ",;".contains(c)
                            || OPENERS.contains(&c)
                            || CLOSERS.contains(&c)
                    };
                    let length = self.line.text.find(ends).unwrap_or(self.line.text.len());
                    let token = self.take(length);
                    // A lone quote is half of `" "`, which would otherwise count as two cells.
                    cells.push(self.reader.tile(if token.len() == 1 {
                        token
                    } else {
                        cell::bare(token)
                    })?);
                }
            }
            after_item = next != ',';
            if usize::from(!cells.is_empty())
                + usize::from(!rows.is_empty())
                + usize::from(has_boards)
                > 1
            {
                return fault(
                    place,
                    "this is not nested like what comes before it; check that the brackets pair up",
                );
            }
            if cells.len().max(rows.len()) > Board::MAX_SIDE {
                return fault(
                    place,
                    "one too many: a board has at most 32 rows of at most 32 cells",
                );
            }
        }
        self.take(1);
        if let Some(first) = rows.first() {
            boards.push(Board::from_tiles(first.len(), rows.concat()), line, opener)?;
        } else if !cells.is_empty() {
            return Ok(Nested::Row(cells));
        } else if !has_boards {
            return fault(opener, "these brackets are empty; expected at least one tile");
        }
        Ok(Nested::Boards)
    }
}
