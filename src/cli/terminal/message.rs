//! Prints messages to standard error. Each message starts with a label, such as `error:` or `note:`.

use std::fmt::Display;
use std::io::Write;

use anstyle::AnsiColor;
use slidegraph::input::printable;

pub fn error(text: impl Display) {
    print(AnsiColor::Red, "error", text);
}

pub fn warning(text: impl Display) {
    print(AnsiColor::Yellow, "warning", text);
}

/// Tells the user that the work ended early, so that the printed result is not the whole answer.
pub fn incomplete(text: impl Display) {
    print(AnsiColor::Yellow, "incomplete", text);
}

pub fn note(text: impl Display) {
    print(AnsiColor::Cyan, "note", text);
}

/// Prints `text` after a coloured `label`. The text may quote the user's input, so its control
/// characters are made printable first.
fn print(color: AnsiColor, label: &str, text: impl Display) {
    let style = color.on_default().bold();
    let line = format!("{style}{label}:{style:#} {}\n", printable(&text.to_string()));
    // Ignore a failure to write, because such a failure could be reported only on standard error.
    let _ = anstream::stderr().write_all(line.as_bytes());
}
