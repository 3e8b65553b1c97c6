//! Lines that are not rows: answers, titles, and rows with a typing mistake.

use super::error::{Parsed, fault};
use super::{Reader, cell};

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
        .find(|word| !["", "is", "복사", "copy", "Copy"].contains(word))?;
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

/// What the tokens of a line are. So many are enough to judge it by.
#[derive(Default)]
struct Census {
    tokens: usize,
    words: usize,
    tiles: usize,
    marks: usize,
}

impl Census {
    const MOST: usize = 4096;

    fn of(text: &str) -> Self {
        let mut census = Self { words: usize::from(assigns(text)), ..Self::default() };
        for token in tokens(text).take(Self::MOST).map(unwrapped) {
            // Long dashes beside a word are decoration.
            let is_mark = cell::is_mark(token) && !token.starts_with("--");
            census.tokens += 1;
            census.words += usize::from(!is_mark && is_word(token));
            census.marks += usize::from(is_mark);
            census.tiles +=
                usize::from(cell::value(token).is_some() && Reader::new().as_tile(token).is_some());
        }
        census
    }
}

/// In `n = 3`, even one letter is a word.
fn assigns(text: &str) -> bool {
    text.split_once('=').is_some_and(|(name, _)| name.trim().parse().is_ok_and(char::is_alphabetic))
}

/// A line of text that is not certain to be a mistyped row.
#[derive(Clone, Copy)]
pub(super) struct Prose<'t> {
    pub(super) text: &'t str,
    /// Whether it is certainly no row.
    is_label: bool,
}

impl<'t> Prose<'t> {
    pub(super) fn label(text: &'t str) -> Self {
        Self { text, is_label: true }
    }

    /// `text`, if it has nothing but letters and spaces and does not start with a cell. Most prose
    /// is like that, and needs no closer look unless it touches a board.
    pub(super) fn plain(text: &'t str) -> Option<Self> {
        let text = text.trim_ascii();
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ');
        let first = &text[..text.bytes().position(|byte| byte == b' ').unwrap_or(text.len())];
        (is_plain && !first.is_empty() && !cell::is_mark(first))
            .then_some(Self { text, is_label: false })
    }

    /// Fails if `text` has more of a row about it than of a title.
    pub(super) fn parse(text: &'t str) -> Parsed<'t, Self> {
        let Census { tokens: count, words, tiles, marks } = Census::of(text);
        let first = tokens(text).next().unwrap_or(text);
        let has_digit = text.contains(|c: char| c.is_ascii_digit());
        let mistyped = match (words, count) {
            (_, 1) if first.starts_with("0x") => cell::hex_advice(first).is_some(),
            (0, 1) => !is_label(first),
            (0, _) => {
                has_digit || (marks > 0 && text.contains(char::is_alphabetic) && 2 * marks >= count)
            }
            _ => tiles > words.max(if assigns(text) || is_word(first) { 2 } else { 0 }),
        };
        if mistyped { mistake(text) } else { Ok(Self { text: text.trim(), is_label: false }) }
    }

    /// How many cells it would have as a row, if it could be one.
    pub(super) fn cells(self) -> Option<usize> {
        let Census { tokens, words, tiles, marks } = Census::of(self.text);
        let could_be_row =
            tiles + marks > 0 || (words == 0 && self.text.contains(char::is_alphabetic));
        (could_be_row && !self.is_label).then_some(tokens)
    }

    /// Whether it starts as a row would.
    pub(super) fn starts_with_cell(self) -> bool {
        !self.is_label && tokens(self.text).next().is_some_and(cell::is_cell)
    }

    /// Whether it says that an answer follows, as `Output:` does.
    pub(super) fn announces_answer(self) -> bool {
        answer_word(self.text).is_some() || ARROWS.contains(&self.text)
    }
}

fn unwrapped(token: &str) -> &str {
    token.trim_matches(['[', ']', '{', '}', '(', ')'])
}

/// Blames the first thing in `text` that keeps it from being a row.
pub(super) fn mistake<T>(text: &str) -> Parsed<'_, T> {
    let culprit = tokens(text).find(|token| Reader::new().as_tile(token).is_none());
    match culprit {
        Some(token) => {
            Reader::new().not_a_tile(token, " (if this line is not a row, start it with #)")
        }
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
