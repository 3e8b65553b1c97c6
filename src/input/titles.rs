//! Decides whether a line is a title, a horizontal rule or a row.
//!
//! The reader skips a title, but it must never skip a row that has a typing mistake. A line
//! therefore counts as a row if most of its words look like cells, even if some words are wrong.

use super::cell::{self, Cells};
use super::row::TextRow;

/// Splits a line of any text into words at all spaces and punctuation. These words serve only to
/// classify the line. The cells of a row come from [`TextRow`], which is stricter.
pub(super) fn loose_words(text: &str) -> impl Iterator<Item = &str> {
    let is_boundary = |character: char| {
        matches!(character, ' ' | '\t' | ',' | ';' | '|' | ':' | '=' | '>' | '*' | '"' | '\'' | '`')
            || is_bracket(character)
    };
    text.split(is_boundary).filter(|word| !word.is_empty())
}

pub(super) fn is_bracket(character: char) -> bool {
    matches!(character, '[' | ']' | '{' | '}' | '(' | ')')
}

/// Returns whether more than half of `words` look like cells. In a pair of words, one cell is
/// enough unless the other word is a name: `4 l6` is a row, but `Case 4` is not.
pub(super) fn are_mostly_cells(words: &[&str], cells: Cells) -> bool {
    let cell_count = words.iter().filter(|word| cell::looks_like_cell(word, cells)).count();
    if words.len() == 2 && cell_count == 1 {
        return !words.iter().any(|word| is_name(word) && !cell::looks_like_cell(word, cells));
    }
    2 * cell_count > words.len()
}

/// Returns whether `word` is a word of some language, and not a mistyped number.
fn is_name(word: &str) -> bool {
    let letters = word.chars().filter(|character| character.is_alphabetic()).count();
    let starts_with_digit = word.starts_with(|character: char| character.is_ascii_digit());
    let is_in_other_encoding = word.contains(char::REPLACEMENT_CHARACTER);
    (letters > 1 && !starts_with_digit) || is_in_other_encoding
}

/// Returns whether the line `text` is a title and not a row.
pub(super) fn is_title(text: &str, cells: Cells) -> bool {
    /// The first words of a line are enough to classify the line.
    const MOST_WORDS_EXAMINED: usize = 256;
    let mut words: Vec<_> = loose_words(text).take(MOST_WORDS_EXAMINED).collect();
    let has_label_sign = text.contains([':', '=']) || text.contains(is_bracket);
    match words[..] {
        // A line with no words is a row of blank cells if it has separators, as `,,,` does. With a `:`,
        // a `=` or a bracket, it is a title.
        [] => has_label_sign || !text.contains([',', ';', '|', '\t']),
        // `1.`, `2)` and `[3]` are the numbers of items in a list.
        [word] if has_label_sign || is_number_with_full_stop(word, text) => true,
        // `| l6 |    |` is a row with a mistyped tile, but `| Board |    |` is a header.
        [word] if text.contains('|') && !is_name(word) => false,
        _ if words.iter().all(|word| cell::looks_like_cell(word, cells)) => false,
        [_, _] if has_label_sign => true,
        _ => {
            // Long runs of dashes decorate a title, as in `--- Case 1 ---`.
            words.retain(|word| !word.starts_with("---"));
            !are_mostly_cells(&words, cells)
        }
    }
}

/// Returns whether the line `text` holds only `word`, and `word` is like `1.`.
fn is_number_with_full_stop(word: &str, text: &str) -> bool {
    word.ends_with('.') && !cell::is_empty_sign(word) && text.trim_ascii() == word
}

/// Returns whether the line `text` only draws a horizontal rule: `-----`, `+---+---+` or `|:-:|--:|`.
pub(super) fn is_rule(text: &str) -> bool {
    let text = text.trim_ascii();
    if !text.bytes().all(|byte| matches!(byte, b'-' | b'+' | b'=' | b'|' | b':' | b' ')) {
        return false;
    }
    // Dashes also stand for empty cells, so `- - -` and `| -- | -- |` are rows.
    let has_long_dashes = text.contains("---") && (text.contains('|') || !text.contains(' '));
    has_long_dashes || text.contains(['+', '=', ':'])
}

/// Returns whether the title `text` opens or closes a block of code in Markdown.
pub(super) fn is_code_fence(text: &str) -> bool {
    let text = text.trim_ascii_start();
    text.starts_with("```") || text.starts_with("~~~")
}

/// Returns whether the title `text` has `width` cells next to each other. For example,
/// `my board is 2 0 4` has three such cells, which could be the first row of a board.
pub(super) fn contains_row(text: &str, width: usize, cells: Cells) -> bool {
    let mut run = 0;
    for word in loose_words(text) {
        run = if cell::looks_like_cell(word, cells) { run + 1 } else { 0 };
        if run == width {
            return true;
        }
    }
    false
}

/// Returns how many cells the title `text` would have if it were a mistyped row.
pub(super) fn width_as_row(text: &str, cells: Cells) -> usize {
    match TextRow::split(text, 0).cells[..] {
        [word] if cells == Cells::Hex => word.chars().count(),
        // An unknown sign may stand between the numbers, as in `2x0x2`.
        [word] => {
            let numbers = word.split(|character: char| !character.is_ascii_digit());
            numbers.filter(|number| !number.is_empty()).count()
        }
        ref words => words.len(),
    }
}
