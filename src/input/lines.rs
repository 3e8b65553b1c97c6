//! Turning tokens into lines, as far ahead as the readings look.

use super::brackets::Brackets;
use super::cell::{self, Cells, FEWEST_FLAT};
use super::error::{Fault, Parsed};
use super::line::{Content, Line, Prose, Row};
use super::prose;
use super::rectangle::Options;
use super::source::{Piece, Source};
use super::tokens::{Kind, Token, next_token};

/// The tokens that a line may have outside a literal: enough for 100,000 boards of 4x4.
const MOST_TOKENS: usize = 1 << 21;

/// Which part of the text is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    Live,
    Comments,
}

pub(super) struct Lines<'t> {
    source: Source<'t>,
    layer: Layer,
    options: Options,
    brackets: Brackets<'t>,
    /// The line being split, its pieces that are left with the next last, and its tokens so far.
    text: Option<&'t str>,
    pieces: Vec<Piece<'t>>,
    tokens: Vec<Token<'t>>,
    /// Whether it is part of a literal. Only the tokens after that are then kept.
    is_literal: bool,
    /// Whether the last line was a row between bars.
    is_drawn: bool,
    /// In a table whose rows are numbered: the next number, and the cells that follow it.
    numbering: Option<(u64, usize)>,
    /// The lines that are split, and how many of them have been read.
    ready: Vec<Line<'t>>,
    taken: usize,
    pub(super) has_ended: bool,
    /// Whether some comment has a digit, and so could hold a board.
    pub(super) has_comments: bool,
}

impl<'t> Lines<'t> {
    pub(super) fn new(text: &'t str, layer: Layer, options: Options) -> Self {
        Self {
            source: Source::new(text),
            layer,
            options,
            brackets: Brackets::default(),
            text: None,
            pieces: Vec::new(),
            tokens: Vec::new(),
            is_literal: false,
            is_drawn: false,
            numbering: None,
            ready: Vec::new(),
            taken: 0,
            has_ended: false,
            has_comments: false,
        }
    }

    /// The next lines: at least `count` of them, unless the text ends.
    pub(super) fn ahead(&mut self, count: usize) -> Parsed<'t, &[Line<'t>]> {
        // A line is final once the next is there, which may show it to be a table's header.
        if self.ready.len() - self.taken <= count && !self.has_ended {
            self.ready.drain(..std::mem::take(&mut self.taken));
            while self.ready.len() <= 2 * count && !self.has_ended {
                self.advance()?;
            }
        }
        Ok(&self.ready[self.taken..self.ready.len() - usize::from(!self.has_ended)])
    }

    pub(super) fn skip(&mut self, count: usize) {
        self.taken += count;
    }

    /// Goes on by one step, after which a row of hexadecimal words has a cell for each digit.
    fn advance(&mut self) -> Parsed<'t, ()> {
        let before = self.ready.len();
        self.split_more()?;
        if self.options.cells != Cells::Hex {
            return Ok(());
        }
        for line in self.ready.split_off(before) {
            let contents = match line.content {
                Content::Row(row) => {
                    self.options.hex_rows(&row)?.into_iter().map(Content::Row).collect()
                }
                content => vec![content],
            };
            self.ready.extend(contents.into_iter().map(|content| Line { content, ..line }));
        }
        Ok(())
    }

    /// Goes on to the end of a line, or of a board in brackets.
    fn split_more(&mut self) -> Parsed<'t, ()> {
        let Some(text) = self.text else { return self.begin_line() };
        let number = self.source.number;
        let mut answer = None;
        while let Some(piece) = self.pieces.last_mut() {
            if piece.is_comment != (self.layer == Layer::Comments) {
                if piece.is_comment && piece.text.contains(|c: char| c.is_ascii_digit()) {
                    self.has_comments = true;
                    answer = answer_in(piece.text);
                }
                piece.text = "";
            }
            while let Some(token) = next_token(&mut piece.text) {
                if self.is_literal && token.text == "]" && !self.brackets.is_open() {
                    return Err(Fault::at(token.text, "this closes no bracket"));
                }
                let before = self.ready.len();
                self.brackets.feed(token, number, &mut |line| self.ready.push(line))?;
                if self.tokens.len() == MOST_TOKENS {
                    return Err(Fault::at(token.text, "this line is too long; split it"));
                }
                self.tokens.push(token);
                if self.ready.len() > before {
                    self.is_literal = true;
                    self.tokens.clear();
                    return Ok(());
                }
            }
            self.pieces.pop();
        }
        self.brackets.end_line();
        let tokens = std::mem::take(&mut self.tokens);
        if !self.is_literal && !self.brackets.is_open() {
            self.end_plain_line(text, &tokens);
        } else if let Some((_, after_literal)) = prose::answer(&tokens) {
            answer = Some(after_literal);
        }
        self.tokens = tokens;
        self.ready.extend(answer.map(|answer| Line {
            number,
            place: text,
            content: Content::Answer(answer),
        }));
        self.text = None;
        Ok(())
    }

    fn begin_line(&mut self) -> Parsed<'t, ()> {
        self.text = self.source.next_line(&mut self.pieces);
        self.pieces.reverse();
        self.tokens.clear();
        self.is_literal = self.brackets.is_open();
        self.has_ended = self.text.is_none();
        if self.has_ended { self.brackets.finish() } else { Ok(()) }
    }

    fn push(&mut self, place: &'t str, content: Content<'t>) {
        self.ready.push(Line { number: self.source.number, place, content });
    }

    fn end_plain_line(&mut self, text: &'t str, tokens: &[Token<'t>]) {
        let is_in_table = std::mem::take(&mut self.is_drawn);
        if is_rule(tokens) {
            return self.end_rule(text, is_in_table);
        }
        if let Some((before, answer)) = prose::answer(tokens) {
            if prose::words(before).next().is_some() {
                self.push_row(text, row_of(before));
            }
            return self.push(text, Content::Answer(answer));
        }
        let is_hex = self.options.cells == Cells::Hex
            && prose::words(tokens).all(|word| cell::hex_digits(word).is_some());
        match prose::of(tokens).filter(|_| !is_hex) {
            _ if tokens.is_empty() => self.push(text, Content::Blank),
            Some(prose) => self.push(text, Content::Prose(prose)),
            None => {
                self.is_drawn = tokens.iter().any(|token| token.kind == Kind::Bar);
                self.push_row(text, row_of(tokens));
            }
        }
    }

    /// A rule parts boards, unless it runs between the rows of a drawn table.
    fn end_rule(&mut self, text: &'t str, is_in_table: bool) {
        if !is_in_table {
            self.push(text, Content::Blank);
        } else if text.trim_start().starts_with('|')
            && let Some(header) = self.ready.last_mut()
            && header.row().is_some_and(|row| row.cells.iter().all(|cell| cell.is_empty()))
        {
            // Markdown requires a header, even an empty one.
            header.content = Content::Blank;
        }
    }

    fn push_row(&mut self, text: &'t str, mut row: Row<'t>) {
        let is_numbered = |(number, width): (u64, usize)| {
            row.cells.len() == width + 1 && cell::value(row.cells[0]) == Some(number)
        };
        // pandas numbers the rows from 0, and leaves the header's corner blank.
        if let Some(header) = self.ready.last_mut()
            && let Some(width) = header_width(header).filter(|&width| is_numbered((0, width)))
        {
            header.content = Content::Prose(Prose::default());
            self.numbering = Some((0, width));
        }
        self.numbering = self.numbering.filter(|&numbering| is_numbered(numbering));
        if let Some((number, _)) = &mut self.numbering {
            *number += 1;
            row = Row::new(row.cells.split_off(1));
        }
        self.push(text, Content::Row(row));
    }
}

/// How many columns `line` names, if it is a header with a blank corner.
fn header_width(line: &Line) -> Option<usize> {
    if !line.place.starts_with([' ', ',', ';', '\t', '|', '"']) {
        return None;
    }
    match &line.content {
        Content::Prose(prose) => Some(prose.width).filter(|&width| width >= FEWEST_FLAT),
        Content::Row(row) if row.cells.get(2) == Some(&"1") || row.cells.get(1) == Some(&"1") => {
            let names = Row::padded(row.cells.clone());
            names.is_numbering().then_some(names.filled.len())
        }
        _ => None,
    }
}

fn answer_in(mut comment: &str) -> Option<u64> {
    let tokens: Vec<_> =
        std::iter::from_fn(|| next_token(&mut comment)).take(MOST_TOKENS).collect();
    prose::answer(&tokens).filter(|(before, _)| before.is_empty()).map(|(_, answer)| answer)
}

/// Whether a line only draws: `-----`, `+---+---+` or `|:-:|--:|`.
fn is_rule(tokens: &[Token]) -> bool {
    let draws = |token: &Token| token.text.bytes().all(|byte| b"-+=|:".contains(&byte));
    let is_long = |token: &Token| token.text.len() > 2 || [":", "="].contains(&token.text);
    let is_joined = tokens.len() == 1 || tokens.iter().any(|token| token.kind != Kind::Word);
    tokens.iter().all(draws) && tokens.iter().any(is_long) && is_joined
}

/// The cells of a row. Between bars or separators there may be blank ones, unless only spaces part
/// some of the others.
fn row_of<'t>(tokens: &[Token<'t>]) -> Row<'t> {
    let is_drawn = tokens.iter().any(|token| token.kind == Kind::Bar);
    let divider = if is_drawn { Kind::Bar } else { Kind::Separator };
    let fields = || tokens.split_inclusive(|token| token.kind == divider);
    if fields().any(|field| prose::words(field).nth(1).is_some()) {
        return Row::new(prose::words(tokens).collect());
    }
    let cell = |field: &[Token<'t>]| prose::words(field).next().unwrap_or(&field[0].text[..0]);
    let mut cells: Vec<_> = fields().map(cell).collect();
    if is_drawn {
        let has_left_edge = tokens[0].kind == Kind::Bar && cells.len() > 1;
        return Row::new(cells.split_off(usize::from(has_left_edge)));
    }
    if let Some(last) = tokens.last().filter(|last| last.kind == divider) {
        cells.push(&last.text[last.text.len()..]);
    }
    Row::padded(cells)
}
