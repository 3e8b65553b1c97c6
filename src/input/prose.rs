//! Lines that are not rows: answers, titles, and rows with a typing mistake.

use super::cell;
use super::error::{Parsed, fault};

const ARROWS: [&str; 6] = ["=>", "->", "→", "⇒", "➡", "="];
/// Words that announce an answer.
const ANSWER_WORDS: [&str; 12] = [
    "ans",
    "answer",
    "expected",
    "result",
    "correct",
    "out",
    "output",
    "답",
    "정답",
    "결과",
    "기댓값",
    "출력",
];

/// The last word of `label` that says something, if it announces an answer.
fn answer_word(label: &str) -> Option<&'static str> {
    let words = label.rsplit(|c: char| !c.is_alphabetic());
    let word = words
        .map(|word| word.trim_end_matches(['은', '는']))
        .find(|word| !["", "is"].contains(word))?;
    ANSWER_WORDS.into_iter().find(|known| known.eq_ignore_ascii_case(word))
}

/// The number in `=> 16`, `ans: 16` or `답 16 (note)`.
pub(super) fn answer(text: &str) -> Option<u64> {
    let (label, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let (digits, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let label = label.trim_end_matches([' ', '\t', ',', '"', '*', '`']);
    let arrow = ARROWS.iter().any(|arrow| {
        label.ends_with(arrow) && (*arrow != "=" || !label.contains(char::is_alphabetic))
    });
    // Without punctuation, `Output 1` numbers a heading.
    let announced = answer_word(label).is_some_and(|word| {
        !["output", "출력"].contains(&word) || !label.ends_with(char::is_alphabetic)
    });
    let alone = tokens(after).next().and_then(cell::value).is_none();
    digits.parse().ok().filter(|_| (arrow || announced) && alone)
}

/// `8 16 8` and 16, from `8 16 8 => 16`.
pub(super) fn trailing_answer(text: &str) -> Option<(&str, u64)> {
    let arrow = ARROWS.iter().filter_map(|arrow| text.find(arrow));
    let (before, rest) = text.split_at(arrow.chain(text.find(char::is_alphabetic)).min()?);
    Some((before.trim_end_matches([' ', '(']), answer(rest)?))
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let tokens = text.split([' ', '\t', ',', ';', '|']).map(cell::bare);
    tokens.filter(|token| !token.is_empty())
}

/// Whether `token` is language, as against a number with a slip in it, such as `l6` or `1O24`.
fn is_word(token: &str) -> bool {
    let is_syllable = |c: char| matches!(c, '가'..='힣' | '぀'..='ヿ' | '一'..='鿿');
    let mut letters = token.split(|c: char| !c.is_alphabetic());
    token.contains(is_syllable)
        || letters.any(|run| run.chars().count() > 1 && !run.chars().all(|c| "lIiOo".contains(c)))
}

/// Whether a line of this one token numbers or dates what follows: `1)`, `[2]`, `4x4`, `2026-01-31`.
fn is_label(token: &str) -> bool {
    let numbers: Vec<_> = token
        .split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .take(4)
        .collect();
    match numbers[..] {
        [] | [_] => true,
        [_, _] => token.contains(['x', 'X', '×', '*']),
        [year, _, _] => year.len() == 4 && !token.contains(char::is_alphabetic),
        _ => false,
    }
}

/// A line of text that is not certain to be a mistyped row.
#[derive(Clone, Copy)]
pub(super) struct Prose<'t> {
    pub(super) text: &'t str,
    /// How many cells it would have as a row, if it could be one.
    pub(super) cells: Option<usize>,
    /// Whether it starts as a row would.
    pub(super) starts_with_cell: bool,
    /// Whether it says that an answer follows, as `Output:` does.
    pub(super) announces_answer: bool,
}

impl<'t> Prose<'t> {
    pub(super) fn label(text: &'t str) -> Self {
        Self { text, cells: None, starts_with_cell: false, announces_answer: false }
    }

    /// Fails if `text` has more of a row about it than of a title.
    pub(super) fn parse(text: &'t str) -> Parsed<'t, Self> {
        // In `n = 3`, even one letter is a word.
        let assigns = text
            .split_once('=')
            .is_some_and(|(name, _)| name.trim().parse().is_ok_and(char::is_alphabetic));
        let (mut count, mut words, mut numbers, mut marks) = (0, usize::from(assigns), 0, 0);
        for token in tokens(text).map(unwrapped) {
            count += 1;
            words += usize::from(is_word(token));
            marks += usize::from(cell::is_mark(token));
            numbers += usize::from(cell::value(token).is_some() && cell::as_tile(token).is_some());
        }
        let first = tokens(text).next().unwrap_or(text);
        let has_digit = text.contains(|c: char| c.is_ascii_digit());
        let mistyped = match (words, count) {
            (0, 1) => !is_label(first),
            (0, _) => {
                has_digit || (marks > 0 && text.contains(char::is_alphabetic) && 2 * marks >= count)
            }
            _ => numbers > words.max(if assigns || is_word(first) { 2 } else { 0 }),
        };
        if mistyped {
            return mistake(text);
        }
        let could_be_row =
            numbers + marks > 0 || (words == 0 && text.contains(char::is_alphabetic));
        Ok(Self {
            text: text.trim(),
            cells: could_be_row.then_some(count),
            starts_with_cell: cell::is_cell(first),
            announces_answer: answer_word(text).is_some() || ARROWS.contains(&text.trim()),
        })
    }
}

fn unwrapped(token: &str) -> &str {
    token.trim_matches(['[', ']', '{', '}', '(', ')'])
}

/// Blames the first thing in `text` that keeps it from being a row.
pub(super) fn mistake<T>(text: &str) -> Parsed<'_, T> {
    let culprit = tokens(text).find(|token| cell::as_tile(token).is_none());
    match culprit {
        Some(token) => cell::not_a_tile(token, " (if this line is not a row, start it with #)"),
        None => fault(text.trim(), "this row mixes separators; use one kind between all its cells"),
    }
}

/// Fails if the text before or after a literal holds what may be a part of it.
pub(super) fn check_beside_literal(text: &str) -> Parsed<'_, ()> {
    let numbers =
        text.contains(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic);
    if numbers && (text.contains([',', '[', '{']) || !is_label(text)) {
        return fault(
            text.trim(),
            "numbers outside the board's brackets; check that the brackets pair up",
        );
    }
    Ok(())
}
