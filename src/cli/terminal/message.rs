//! Lines for standard error.

use std::fmt::Display;
use std::io::Write;

use anstyle::AnsiColor;
use slidegraph::input::printable;

pub fn error(text: impl Display) {
    say(AnsiColor::Red, "error", text);
}

pub fn warning(text: impl Display) {
    say(AnsiColor::Yellow, "warning", text);
}

pub fn incomplete(text: impl Display) {
    say(AnsiColor::Yellow, "incomplete", text);
}

pub fn note(text: impl Display) {
    say(AnsiColor::Cyan, "note", text);
}

fn say(color: AnsiColor, label: &str, text: impl Display) {
    let style = color.on_default().bold();
    let line = format!("{style}{label}:{style:#} {}\n", printable(&text.to_string()));
    // If standard error is gone, there is nowhere left to say so.
    let _ = anstream::stderr().write_all(line.as_bytes());
}
