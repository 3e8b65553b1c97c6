//! Writes a paragraph, with line breaks that make it fit the width of the terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::text::Text;

/// No line is wider than this many columns, even on a wide terminal. Longer lines are hard to read.
const MAX_LINE_WIDTH: usize = 100;

/// Writes the paragraph `text`. If its first line starts with a label, such as "Wrong answer: ", the
/// label is written in bold.
pub fn write_prose(out: &mut Text, text: &str) -> io::Result<()> {
    let mut lines = wrap(text, out.width.min(MAX_LINE_WIDTH));
    if let Some((label, rest)) = lines[0].split_once(": ") {
        lines[0] = format!("{} {rest}", out.bold(format!("{label}:")));
    }
    writeln!(out, "{}", lines.join("\n"))
}

/// Breaks `text` at spaces into lines of at most `width` columns. A word that is longer than `width`
/// gets a line of its own. The result always has at least one line.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in text.split(' ') {
        if !line.is_empty() {
            let word_fits = line.width() + " ".len() + word.width() <= width;
            if word_fits {
                line.push(' ');
            } else {
                lines.push(std::mem::take(&mut line));
            }
        }
        line.push_str(word);
    }
    lines.push(line);
    lines
}
