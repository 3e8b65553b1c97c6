//! Sentences, wrapped to the terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::text::Text;

/// What comes before a colon on the first line is in bold.
pub fn write_prose(out: &mut Text, text: &str) -> io::Result<()> {
    /// Longer lines are hard to read.
    const WIDEST: usize = 100;
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.is_empty() => line.push_str(word),
            Some(line) if line.width() + word.width() < out.width.min(WIDEST) => {
                line.extend([" ", word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    if let Some((heading, rest)) = lines[0].split_once(": ") {
        lines[0] = format!("{} {rest}", out.bold(format!("{heading}:")));
    }
    writeln!(out, "{}", lines.join("\n"))
}
