//! Telling rows from titles, and finding the answers that people post.

use super::cell;
use super::line::Prose;
use super::tokens::{Kind, Token};

/// Words that announce an answer, and those that may also be followed by a sample's number.
const ANSWER_WORDS: [&str; 10] =
    ["ans", "answer", "expected", "result", "correct", "out", "답", "정답", "결과", "기댓값"];
const HEADING_WORDS: [&str; 2] = ["output", "출력"];

pub(super) fn words<'a, 't>(tokens: &'a [Token<'t>]) -> impl Iterator<Item = &'t str> + 'a {
    tokens.iter().filter(|token| token.kind == Kind::Word).map(|token| token.text)
}

fn is_among(known: &[&str], word: &str) -> bool {
    // Korean marks the subject of a sentence with an ending.
    let stem = word.trim_end_matches(['은', '는']);
    known.iter().any(|known| known.eq_ignore_ascii_case(stem))
}

pub(super) fn announces_answer(word: &str) -> bool {
    is_among(&ANSWER_WORDS, word) || is_among(&HEADING_WORDS, word)
}

/// The number in `=> 16`, `ans: 16` or `답 16 (note)`, and the tokens before its announcement.
pub(super) fn answer<'a, 't>(tokens: &'a [Token<'t>]) -> Option<(&'a [Token<'t>], u64)> {
    let is_label = |token: &Token| match token.kind {
        Kind::Word => !cell::is_cell(token.text),
        kind => kind == Kind::Pointer,
    };
    let (before, rest) = tokens.split_at(tokens.iter().position(is_label)?);
    let is_number = |token: &Token| cell::value(token.text).is_some();
    let (label, rest) = rest.split_at(rest.iter().position(is_number)?);
    let is_pointed = label.last().is_some_and(|token| token.kind == Kind::Pointer);
    let is_announced = match words(label).filter(|word| !["is", ">"].contains(word)).last() {
        None => is_pointed && label[0].text != ":",
        Some(word) => {
            is_among(&ANSWER_WORDS, word) || (is_pointed && is_among(&HEADING_WORDS, word))
        }
    };
    let is_alone = words(rest).nth(1).is_none_or(|next| cell::value(next).is_none());
    (is_announced && is_alone).then_some((before, cell::value(rest[0].text)?))
}

/// What a line is, unless it is a row. A row with a typing mistake is still mostly cells.
pub(super) fn of(tokens: &[Token]) -> Option<Prose> {
    let count = words(tokens).count();
    let cells = words(tokens).filter(|word| cell::is_cell(word)).count();
    let is_name = |word: &str| {
        let letters = word.chars().filter(|c| c.is_alphabetic()).count();
        (letters > 1 && !word.starts_with(|c: char| c.is_ascii_digit()))
            || word.contains('\u{fffd}')
    };
    let is_row = match tokens {
        // `1.`, `2)` and `[3]` number a list.
        [number] if number.text.len() > 1 && number.text.ends_with('.') => {
            cell::is_mark(number.text)
        }
        [_, Token { kind: Kind::Close, .. }] | [_, _, Token { kind: Kind::Close, .. }] => false,
        _ if (count, cells) == (2, 1) => {
            !words(tokens).any(|word| is_name(word) && !cell::is_cell(word))
                && tokens.iter().all(|token| token.kind != Kind::Pointer)
        }
        // Long runs of dashes decorate titles.
        _ => {
            let decorations = words(tokens).filter(|word| word.starts_with("---")).count();
            2 * cells.saturating_sub(decorations) > count || cells == count
        }
    };
    if is_row {
        return None;
    }
    let width = match tokens {
        // Something unknown may stand between the cells, as in `2x0x2`.
        [word] => word.text.split(|c: char| !c.is_ascii_digit()).filter(|n| !n.is_empty()).count(),
        _ => count,
    };
    Some(Prose { width, heads_answers: words(tokens).any(announces_answer) })
}
