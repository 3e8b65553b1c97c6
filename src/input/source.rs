//! The text's lines, parted from their comments.

use std::borrow::Cow;

/// Replaces the look-alikes that editors and web pages bring, one character for one, so that
/// columns stay true.
pub(super) fn normalise(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() }
}

fn plain(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;
    match c {
        _ if c.is_ascii() => c,
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '！'..='～' => char::from((c as u32 - FULL_WIDTH_OFFSET) as u8),
        '‐'..='―' | '−' | '─' | '━' | '═' => '-',
        '‘' | '’' | '“' | '”' => '"',
        '→' | '⇒' | '➡' => '=',
        '·' => '.',
        '│' | '┃' | '║' => '|',
        // The corners and joints of a drawn grid.
        '┄'..='╿' => '+',
        // Marks of no width.
        '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The first line of `text`, and the text after its end.
pub(super) fn split_line(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
    let (line, rest) = text.split_at(end.unwrap_or(text.len()));
    // Converting a file twice gives each line two carriage returns.
    let endings = ["\n", "\r\n", "\r\r\n", "\r"];
    (line, endings.iter().find_map(|ending| rest.strip_prefix(ending)).unwrap_or(rest))
}

/// How comments open, and how they close if not with their line.
const COMMENTS: [(&str, Option<&str>); 4] =
    [("//", None), ("#", None), ("/*", Some("*/")), ("<!--", Some("-->"))];
/// What a spreadsheet shows in a cell that went wrong. These open no comment.
const CELL_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
/// Signs that quote a paragraph when each of its lines begins with one.
const MARGINS: [&str; 4] = [">", "*", "%", "--"];

/// A part of a line that is either all comment or none.
#[derive(Clone, Copy)]
pub(super) struct Piece<'t> {
    pub(super) text: &'t str,
    pub(super) is_comment: bool,
}

#[derive(Clone)]
pub(super) struct Source<'t> {
    rest: &'t str,
    /// The number of the last line, from 1.
    pub(super) number: usize,
    /// What will close the comment that is open.
    closer: Option<&'static str>,
    /// The margin of this paragraph, which may be empty, once that is known.
    margin: Option<&'static str>,
}

impl<'t> Source<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self { rest: text, number: 0, closer: None, margin: None }
    }

    /// Gives the next line, and replaces `pieces` with its parts.
    pub(super) fn next_line(&mut self, pieces: &mut Vec<Piece<'t>>) -> Option<&'t str> {
        if self.rest.is_empty() {
            return None;
        }
        let margin = *self.margin.get_or_insert_with(|| margin_of(self.rest));
        let (line, rest) = split_line(self.rest);
        self.rest = rest;
        self.number += 1;
        if line.trim().is_empty() {
            self.margin = None;
        }
        pieces.clear();
        self.split(strip_margin(line, margin), pieces);
        Some(line)
    }

    fn split(&mut self, mut line: &'t str, pieces: &mut Vec<Piece<'t>>) {
        loop {
            if let Some(closer) = self.closer {
                let (inside, after) = line.split_once(closer).unzip();
                let text = strip_margin(inside.unwrap_or(line), "*");
                pieces.push(Piece { text, is_comment: true });
                let Some(after) = after else { return };
                line = after;
                self.closer = None;
            }
            let Some((at, opener, closer)) = first_comment(line) else {
                return pieces.push(Piece { text: line, is_comment: false });
            };
            pieces.push(Piece { text: &line[..at], is_comment: false });
            line = &line[at + opener.len()..];
            self.closer = closer;
            if closer.is_none() {
                return pieces
                    .push(Piece { text: line.trim_start_matches(['#', '/']), is_comment: true });
            }
        }
    }
}

fn first_comment(line: &str) -> Option<(usize, &'static str, Option<&'static str>)> {
    let signs = line.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'/' | b'#' | b'<'));
    signs.into_iter().find_map(|(at, _)| {
        let rest = &line[at..];
        let (opener, closer) = COMMENTS.into_iter().find(|(opener, _)| rest.starts_with(opener))?;
        let is_cell = CELL_ERRORS.iter().any(|error| rest.starts_with(error));
        (!is_cell).then_some((at, opener, closer))
    })
}

fn strip_margin<'t>(line: &'t str, margin: &str) -> &'t str {
    if margin.is_empty() { line } else { line.trim_start().strip_prefix(margin).unwrap_or(line) }
}

/// The sign that begins every line of the first paragraph of `text`.
fn margin_of(text: &str) -> &'static str {
    let first_word = split_line(text).0.split_whitespace().next();
    let Some(margin) = MARGINS.into_iter().find(|&margin| first_word == Some(margin)) else {
        return "";
    };
    let lines = std::iter::successors(Some(split_line(text)), |(_, rest)| Some(split_line(rest)));
    let mut lines = lines.map(|(line, _)| line.trim()).take_while(|line| !line.is_empty());
    // Two dashes also stand for an empty cell. They are a margin only before a size.
    let could_be_cell =
        margin == "--" && lines.clone().all(|line| line.split_whitespace().count() != 2);
    if !could_be_cell && lines.all(|line| line.starts_with(margin)) { margin } else { "" }
}
