//! Finds the answers that people post with their boards, and assigns each answer to its board.
//!
//! A *labelled* answer has a word or an arrow before it, as in `ans: 16` or `=> 16`. A *bare* answer
//! is a number alone on its line, often under a heading such as `Output`.

use super::board_list::{BoardList, MOST_ANSWERS};
use super::cell::{self, Cells};
use super::error_kind::SyntaxErrorKind;
use super::fault::{Parsed, fail};
use super::lines::offset_in;
use super::titles::{is_bracket, loose_words};
use crate::board::Tile;

/// A number after one of these words is an answer.
const ANSWER_WORDS: [&str; 10] =
    ["ans", "answer", "expected", "result", "correct", "out", "답", "정답", "결과", "기댓값"];
/// A number after one of these words is an answer only after a colon or an arrow. In a heading such
/// as `Output 1`, the number is the number of the sample.
const HEADING_WORDS: [&str; 2] = ["output", "출력"];

fn is_among(known_words: &[&str], word: &str) -> bool {
    // Korean adds one of these endings to the subject of a sentence.
    let stem = word.trim_end_matches(['은', '는']);
    known_words.iter().any(|known| known.eq_ignore_ascii_case(stem))
}

/// Returns whether `word` announces an answer, as `expected` and `Output` do.
pub(super) fn announces_answer(word: &str) -> bool {
    is_among(&ANSWER_WORDS, word) || is_among(&HEADING_WORDS, word)
}

/// Finds a labelled answer in `line`. Returns the offset at which the label starts, and the answer.
/// Only the cells of a row may come before the label, as in `4 8 => 16`.
pub(super) fn find_labelled(line: &str, cells: Cells) -> Option<(usize, u64)> {
    let first_name = loose_words(line).find(|word| !cell::looks_like_cell(word, cells));
    let label_starts =
        [first_name.map(|name| offset_in(line, name)), line.find([':', '=']), line.find("->")];
    let start = label_starts.into_iter().flatten().min()?;
    if line[..start].contains(is_bracket) {
        return None;
    }
    let mut words = loose_words(&line[start..]);
    let number = words.find(|word| cell::value(word).is_some())?;
    let label = &line[start..offset_in(line, number)];
    let is_followed_by_number = words.next().and_then(cell::value).is_some();
    if !is_answer_label(label) || is_followed_by_number {
        return None;
    }
    Some((start, cell::value(number)?))
}

/// Returns whether `label`, the text before a number, says that the number is an answer.
fn is_answer_label(label: &str) -> bool {
    let ends_with_pointer =
        label.trim_end_matches([' ', '\t', '*', '`', '"']).ends_with([':', '=', '>']);
    let is_filler = |word: &str| word == "is" || cell::is_empty_sign(word);
    match loose_words(label).filter(|word| !is_filler(word)).last() {
        Some(word) => {
            is_among(&ANSWER_WORDS, word) || (ends_with_pointer && is_among(&HEADING_WORDS, word))
        }
        None => ends_with_pointer && !label.starts_with(':'),
    }
}

/// Returns whether `line` holds a labelled answer and no cells before it.
pub(super) fn is_answer_line(line: &str) -> bool {
    find_labelled(line, Cells::Tiles).is_some_and(|(start, _)| line[..start].trim().is_empty())
}

/// The answers that were written as a number alone on a line, since the last board.
///
/// These answers are collected first, because their count decides which boards they belong to. For
/// example, three answers under one heading belong to the last three boards.
#[derive(Default)]
pub(super) struct BareAnswers<'t> {
    waiting: Vec<BareAnswer<'t>>,
    /// The number of titles that have been read. Answers with no title between them form a group.
    title_count: usize,
    /// The number of answers that have been read since the last title, and not yet given to a board.
    group_len: usize,
    /// Whether the last title announces answers, and no board has come since that title.
    is_under_heading: bool,
    /// The number of boards that come before the last answer that was assigned. The boards after those
    /// are still waiting for an answer.
    answered_boards: usize,
}

struct BareAnswer<'t> {
    word: &'t str,
    value: u64,
    /// The number of titles in the text before this answer. Answers with the same number are under the
    /// same title.
    group: usize,
    is_under_heading: bool,
}

impl<'t> BareAnswers<'t> {
    pub(super) fn note_title(&mut self, title: &str) {
        self.title_count += 1;
        self.group_len = 0;
        self.is_under_heading = loose_words(title).any(announces_answer);
    }

    /// Returns true if a heading such as `Output` came earlier in the text, and more answers are
    /// expected under it. One answer is expected for each board that has none yet, and always at least
    /// one.
    pub(super) fn is_answer_due(&self, board_count: usize) -> bool {
        let unanswered = board_count - self.answered_boards;
        self.is_under_heading && board_count > 0 && self.group_len < unanswered.max(1)
    }

    /// Returns true if no line that holds only a number has been read as an answer since the last
    /// title.
    pub(super) fn is_group_empty(&self) -> bool {
        self.group_len == 0
    }

    /// Adds the bare answer `value`, which the text spells as `word`.
    pub(super) fn push(&mut self, word: &'t str, value: u64, board_count: usize) -> Parsed<'t, ()> {
        if self.waiting.len() >= board_count + MOST_ANSWERS {
            return fail(self.waiting[0].word, SyntaxErrorKind::LoneNumber);
        }
        let is_under_heading = self.is_under_heading;
        self.waiting.push(BareAnswer { word, value, group: self.title_count, is_under_heading });
        self.group_len += 1;
        Ok(())
    }

    /// Stores the collected answers in their boards. Only the first `board_count` boards come
    /// before the answers in the text, so only those boards can get one.
    pub(super) fn assign(
        &mut self,
        boards: &mut BoardList<'t>,
        board_count: usize,
    ) -> Parsed<'t, ()> {
        self.is_under_heading = false;
        if self.waiting.is_empty() {
            return Ok(());
        }
        if self.waiting.len() <= board_count - self.answered_boards {
            assign_in_order(&self.waiting, boards, board_count)?;
        } else {
            // There are more answers than boards, so the text answers the same boards several
            // times. For example, the right answer is under `Expected`, and a wrong one is under
            // `Output`.
            for group in self.waiting.chunk_by(|first, second| first.group == second.group) {
                assign_in_order(group, boards, board_count)?;
            }
        }
        self.waiting.clear();
        self.group_len = 0;
        self.answered_boards = board_count;
        Ok(())
    }

    /// Gives the labelled answer `value`, which stands at `place`, to the last board.
    pub(super) fn assign_labelled(
        &mut self,
        value: u64,
        place: &'t str,
        boards: &mut BoardList<'t>,
    ) -> Parsed<'t, ()> {
        self.assign(boards, boards.len())?;
        self.answered_boards = boards.len();
        match boards.len().checked_sub(1) {
            Some(last) => boards.add_answer(last, value, place),
            None => Ok(()),
        }
    }
}

/// Gives one of `answers` to each board, in order, so that the last answer goes to the board at index
/// `board_count - 1`. For example, if `board_count` is 5, two answers go to the boards at 3 and 4.
fn assign_in_order<'t>(
    answers: &[BareAnswer<'t>],
    boards: &mut BoardList<'t>,
    board_count: usize,
) -> Parsed<'t, ()> {
    let Some(first_board) = board_count.checked_sub(answers.len()) else {
        return fail(answers[board_count].word, SyntaxErrorKind::LoneNumber);
    };
    for (index, answer) in (first_board..).zip(answers) {
        // A lone number with no heading such as `Output` may be an answer, or the size line of a board
        // whose rows are missing. It is taken as an answer only if the board could have that answer.
        let is_possible =
            Tile::new(answer.value).is_ok_and(|tile| tile >= boards.board(index).max_tile());
        if !answer.is_under_heading && !is_possible {
            return fail(answer.word, SyntaxErrorKind::LoneNumber);
        }
        boards.add_answer(index, answer.value, answer.word)?;
    }
    Ok(())
}
