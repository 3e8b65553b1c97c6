//! Separates the comments of a text from the rest, so that the forms never see a comment.
//!
//! The functions here replace the unwanted part of the text with spaces, byte for byte. Every word
//! therefore keeps its line and its offset. In this example, `_` stands for a space:
//!
//! ```text
//! text      2 4 # top
//! outside   2 4______
//! inside    ______top
//! ```

use std::ops::Range;

use super::answers;
use super::lines::{offset_in, split_line};

/// Each pair holds the sign that opens a comment and the sign that closes it. A comment with no
/// closing sign ends with its line.
const COMMENT_SIGNS: [(&str, Option<&str>); 4] =
    [("//", None), ("#", None), ("/*", Some("*/")), ("<!--", Some("-->"))];

/// A spreadsheet shows these words in a cell whose formula failed. They are bad cells and not comments.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// A quote mark is a sign that starts every line of a quoted passage, as `>` does in an email.
const QUOTE_MARKS: [&str; 4] = [">", "*", "%", "--"];

/// Says whether a text has comments, and whether they could hold a board.
#[derive(Default)]
pub(super) struct CommentSurvey {
    /// Whether the text has any comment or quote mark.
    pub(super) has_any: bool,
    /// Whether some comment has a digit, and so could hold a board.
    pub(super) has_digits: bool,
}

/// A piece of a comment. A piece never spans several lines.
enum CommentPart<'t> {
    /// A quote mark, or a sign that opens or closes a comment.
    Sign(&'t str),
    /// The text inside a comment.
    Body(&'t str),
}

/// Finds out whether `text` has comments, without copying the text.
pub(super) fn survey(text: &str) -> CommentSurvey {
    let mut found = CommentSurvey::default();
    if ['#', '/', '<', '>', '*', '%', '-'].iter().any(|&sign| text.contains(sign)) {
        for_each_part(text, &mut |part| {
            found.has_any = true;
            if let CommentPart::Body(body) = part {
                found.has_digits |= body.bytes().any(|byte| byte.is_ascii_digit());
            }
        });
    }
    found
}

/// Returns `text` with its comments replaced by spaces. A comment that only gives an answer, such
/// as `// expected 16`, keeps its words, because the answer belongs to the board before it.
pub(super) fn outside(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for_each_part(text, &mut |part| match part {
        CommentPart::Body(body) if answers::is_answer_line(body) => {}
        CommentPart::Body(part) | CommentPart::Sign(part) => bytes[range_in(text, part)].fill(b' '),
    });
    String::from_utf8(bytes).expect("only whole characters were replaced")
}

/// Returns `text` with everything except the words of its comments replaced by spaces.
pub(super) fn inside(text: &str) -> String {
    let blank = |byte| if matches!(byte, b'\n' | b'\r') { byte } else { b' ' };
    let mut bytes: Vec<u8> = text.bytes().map(blank).collect();
    for_each_part(text, &mut |part| {
        if let CommentPart::Body(body) = part {
            bytes[range_in(text, body)].copy_from_slice(body.as_bytes());
        }
    });
    String::from_utf8(bytes).expect("only whole characters were copied")
}

fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = offset_in(text, part);
    start..start + part.len()
}

/// Calls `visit` with each quote mark, comment sign and comment body in `text`, in order.
fn for_each_part<'t>(text: &'t str, visit: &mut dyn FnMut(CommentPart<'t>)) {
    let mut rest = text;
    let mut awaited_closer = None;
    let mut quote_mark = None;
    let mut starts_passage = true;
    while !rest.is_empty() {
        if starts_passage {
            quote_mark = quote_mark_of_passage(rest);
        }
        let (mut line, after_line) = split_line(rest);
        rest = after_line;
        starts_passage = line.trim_ascii().is_empty();
        if let Some(mark) = quote_mark {
            line = skip_quote_mark(line, mark, visit);
        }
        awaited_closer = visit_line(line, awaited_closer, visit);
    }
}

/// Visits the comments of one line. If the line starts inside a block comment, `awaited_closer` is
/// the sign that will close that comment. Returns the sign that is awaited at the end of the line.
fn visit_line<'t>(
    mut line: &'t str,
    mut awaited_closer: Option<&'static str>,
    visit: &mut dyn FnMut(CommentPart<'t>),
) -> Option<&'static str> {
    loop {
        if let Some(closer) = awaited_closer {
            let end = line.find(closer);
            let body = skip_quote_mark(&line[..end.unwrap_or(line.len())], "*", visit);
            visit(CommentPart::Body(body));
            let Some(end) = end else { return awaited_closer };
            visit(CommentPart::Sign(&line[end..end + closer.len()]));
            line = &line[end + closer.len()..];
        }
        let (start, opener, closer) = find_comment(line)?;
        let mut body = &line[start + opener.len()..];
        if closer.is_none() {
            // A Markdown heading or a documentation comment repeats the opening sign.
            body = body.trim_start_matches(['#', '/']);
            body = body.strip_prefix('\t').unwrap_or(body);
        }
        visit(CommentPart::Sign(&line[start..line.len() - body.len()]));
        if closer.is_none() {
            visit(CommentPart::Body(body));
            return None;
        }
        line = body;
        awaited_closer = closer;
    }
}

/// Returns the offset, the opening sign and the closing sign of the first comment in `line`. A sign
/// inside a quoted string, as in `"#fff"`, opens no comment.
fn find_comment(line: &str) -> Option<(usize, &'static str, Option<&'static str>)> {
    let may_open_comment_or_string = |byte: &u8| matches!(byte, b'/' | b'#' | b'<' | b'"');
    let mut offset = 0;
    loop {
        offset += line.as_bytes()[offset..].iter().position(may_open_comment_or_string)?;
        let rest = &line[offset..];
        if let Some(string) = rest.strip_prefix('"') {
            if let Some(length) = string.find('"') {
                offset += length + 1;
            }
        } else if !SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error))
            && let Some((opener, closer)) =
                COMMENT_SIGNS.into_iter().find(|(opener, _)| rest.starts_with(opener))
        {
            return Some((offset, opener, closer));
        }
        offset += 1;
    }
}

/// If `line` starts with `mark`, visits the mark. Returns the rest of the line.
fn skip_quote_mark<'t>(
    line: &'t str,
    mark: &str,
    visit: &mut dyn FnMut(CommentPart<'t>),
) -> &'t str {
    let Some(rest) = line.trim_ascii_start().strip_prefix(mark) else { return line };
    visit(CommentPart::Sign(&line[..line.len() - rest.len()]));
    rest
}

/// Returns the quote mark that starts every line of `text` up to the first blank line.
fn quote_mark_of_passage(text: &str) -> Option<&'static str> {
    let first_word = split_line(text).0.split_ascii_whitespace().next()?;
    let mark = QUOTE_MARKS.into_iter().find(|&mark| mark == first_word)?;
    let lines = std::iter::successors(Some(split_line(text)), |(_, rest)| Some(split_line(rest)));
    let mut lines = lines.map(|(line, _)| line.trim_ascii()).take_while(|line| !line.is_empty());
    // `--` at the start of every line may be an SQL comment sign, or a column of empty cells. It is
    // taken as a comment sign only if some line looks like a commented size, such as `-- 4`. That means
    // that the line has exactly one word after the dashes.
    if mark == "--" && lines.clone().all(|line| line.split_ascii_whitespace().count() != 2) {
        return None;
    }
    lines.all(|line| line.starts_with(mark)).then_some(mark)
}
