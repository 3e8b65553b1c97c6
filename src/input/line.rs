//! What a line of the text holds.

use std::ops::Range;

pub(super) struct Line<'t> {
    /// From 1.
    pub(super) number: usize,
    /// The line, or the bracket with which its content opens.
    pub(super) place: &'t str,
    pub(super) content: Content<'t>,
}

pub(super) enum Content<'t> {
    Blank,
    Row(Row<'t>),
    /// The rows of a board in nested brackets, which state its shape.
    Nested(Vec<Row<'t>>),
    Prose(Prose),
    Answer(u64),
}

/// A title, or any other text.
#[derive(Clone, Copy, Default)]
pub(super) struct Prose {
    /// How many cells it would have as a row.
    pub(super) width: usize,
    /// Whether it announces answers, as `Output` does.
    pub(super) heads_answers: bool,
}

#[derive(Clone)]
pub(super) struct Row<'t> {
    pub(super) cells: Vec<&'t str>,
    /// The cells that are more than a spreadsheet's blanks at either end.
    pub(super) filled: Range<usize>,
}

impl<'t> Row<'t> {
    /// A row whose blank cells, if it has any, are meant.
    pub(super) fn new(cells: Vec<&'t str>) -> Self {
        Self { filled: 0..cells.len(), cells }
    }

    /// A row whose blank cells at the ends may only be padding.
    pub(super) fn padded(cells: Vec<&'t str>) -> Self {
        let start = cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let end = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        Self { filled: start..end, cells }
    }

    pub(super) fn words(&self) -> &[&'t str] {
        &self.cells[self.filled.clone()]
    }

    /// Whether it counts from 0, as the header that pandas prints does.
    pub(super) fn is_numbering(&self) -> bool {
        let counts = self.words().iter().zip(0..).all(|(word, number)| word.parse() == Ok(number));
        counts && self.words().len() > 1
    }
}

impl<'t> Line<'t> {
    pub(super) fn row(&self) -> Option<&Row<'t>> {
        if let Content::Row(row) = &self.content { Some(row) } else { None }
    }

    /// The row, unless all its cells are blank.
    pub(super) fn filled_row(&self) -> Option<&Row<'t>> {
        self.row().filter(|row| !row.filled.is_empty())
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self.content, Content::Blank)
            || self.row().is_some_and(|row| row.filled.is_empty())
    }

    /// Its only word, if it is a row of one.
    pub(super) fn lone_word(&self) -> Option<&'t str> {
        if let &[word] = self.row()?.words() { Some(word) } else { None }
    }
}
