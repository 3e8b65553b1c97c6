//! Parting text into lines, and lines from their comments.

use super::cell;

/// Where boards are looked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    Live,
    /// Also in comments that have a line to themselves.
    Commented,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    /// From 1.
    pub(super) number: usize,
    pub(super) text: &'t str,
    pub(super) comment: &'t str,
}

/// The first line and the text after its end, which is LF, CR, CRLF or the CRCRLF of a file that
/// was converted twice.
pub(super) fn split_line(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_at(
        text.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len()),
    );
    let ends = ["\r\r\n", "\r\n", "\r", "\n"];
    (line, ends.iter().find_map(|end| rest.strip_prefix(end)).unwrap_or(rest))
}

/// A no is certain.
pub(super) fn may_have_comments(text: &str) -> bool {
    ['#', '/', '<', '>', '*', '%', '-'].into_iter().any(|start| text.contains(start))
}

const BLOCK_COMMENTS: [(&str, &str); 2] = [("/*", "*/"), ("<!--", "-->")];

#[derive(Clone)]
pub(super) struct Lines<'t> {
    rest: &'t str,
    /// The last line read, and the one before it.
    current: &'t str,
    previous: &'t str,
    number: usize,
    layer: Layer,
    /// What ends the block comment that is open.
    block_end: Option<&'static str>,
    /// What followed a block comment on the last line, and is still to be read.
    tail: Option<&'t str>,
}

impl<'t> Lines<'t> {
    pub(super) fn new(text: &'t str, layer: Layer) -> Self {
        Self {
            rest: text,
            current: "",
            previous: "",
            number: 0,
            layer,
            block_end: None,
            tail: None,
        }
    }

    /// The text before the first comment, and that comment.
    fn part(&mut self, line: &'t str) -> (&'t str, &'t str) {
        if let Some(end) = self.block_end {
            return (&line[..0], self.block(line, end));
        }
        for (at, _) in line.bytes().enumerate().filter(|(_, byte)| b"#/<".contains(byte)) {
            let (text, rest) = line.split_at(at);
            if (rest.starts_with('#') && !is_spreadsheet_error(rest)) || rest.starts_with("//") {
                return (text, rest);
            }
            if let Some((inside, end)) = BLOCK_COMMENTS
                .iter()
                .find_map(|(start, end)| Some((rest.strip_prefix(start)?, end)))
            {
                return (text, self.block(inside, end));
            }
        }
        // These mark a comment or a quotation only at the start of a line.
        let marked =
            ["> ", "* ", "% ", "-- "].into_iter().find(|mark| line.trim_start().starts_with(mark));
        if marked.is_some_and(|mark| !self.is_first_cell(mark, line)) {
            (&line[..0], line)
        } else {
            (line, &line[..0])
        }
    }

    /// Whether the `mark` that starts `line` is more likely an empty cell than a comment: it comes
    /// again, or the line is as wide as a row beside it. Taken for a comment, it would hide its row.
    fn is_first_cell(&self, mark: &str, line: &str) -> bool {
        let mark = mark.trim_end();
        let width = |line: &str| {
            let are_cells = line.split_whitespace().all(|word| word == mark || cell::is_cell(word));
            are_cells.then(|| line.split_whitespace().count())
        };
        let marks = |line: &str| line.split_whitespace().filter(|&word| word == mark).count();
        let mut beside = [self.previous, split_line(self.rest).0].into_iter();
        let is_row = |other: &str| {
            width(other) == width(line)
                && (!other.trim_start().starts_with(mark) || marks(other) > 1)
        };
        width(line).is_some() && (marks(line) > 1 || beside.any(is_row))
    }

    fn block(&mut self, inside: &'t str, end: &'static str) -> &'t str {
        let closed = inside.split_once(end);
        self.block_end = closed.is_none().then_some(end);
        self.tail = closed.map(|(_, tail)| tail).filter(|tail| !tail.trim().is_empty());
        closed.map_or(inside, |(comment, _)| comment)
    }
}

/// Whether `rest` starts with what a spreadsheet saves for a broken cell, such as `#N/A` or
/// `#DIV/0!`. Taken for a comment, it would hide the rest of its row.
fn is_spreadsheet_error(rest: &str) -> bool {
    const LONGEST: usize = 16;
    let is_part = |c: &char| c.is_ascii_uppercase() || "#/0!?".contains(*c);
    let cell = &rest[..rest.chars().take(LONGEST).take_while(is_part).count()];
    cell == "#N/A" || (cell.len() > 3 && cell.ends_with(['!', '?']))
}

fn strip_marks(comment: &str) -> &str {
    let comment = comment.trim_start_matches(' ');
    comment
        .strip_prefix("-- ")
        .unwrap_or_else(|| comment.trim_start_matches(['#', '/', '*', '>', '%', '!']))
}

impl<'t> Iterator for Lines<'t> {
    type Item = Line<'t>;

    fn next(&mut self) -> Option<Line<'t>> {
        let mut line = match self.tail.take() {
            Some(tail) => tail,
            None if self.rest.is_empty() => return None,
            None => {
                let line;
                (line, self.rest) = split_line(self.rest);
                (self.previous, self.current) = (self.current, line);
                self.number += 1;
                line
            }
        };
        loop {
            let (text, comment) = self.part(line);
            let (number, comment) = (self.number, strip_marks(comment));
            if !text.trim().is_empty() {
                return Some(Line { number, text, comment });
            }
            if let Some(tail) = self.tail.take() {
                line = tail;
            } else if self.layer == Layer::Commented && !comment.is_empty() {
                let (text, comment) = Lines::new(comment, Layer::Live).part(comment);
                return Some(Line { number, text, comment: strip_marks(comment) });
            } else {
                return Some(Line { number, text, comment });
            }
        }
    }
}
