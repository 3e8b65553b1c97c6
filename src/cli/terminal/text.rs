//! Defines the buffered writer through which the commands print their results to standard output.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Color, RgbColor, Style};
use serde::Serialize;
use slidegraph::export::Rgb;

use super::status_line::StatusLine;

/// A [`Text`] prints its buffer as soon as the buffer holds this many bytes.
const BUFFER_BYTES: usize = 32 << 10;
/// The width, in columns, that is assumed for a file or a pipe. The width is fixed so that the
/// output is the same on every machine.
const DEFAULT_WIDTH: usize = 80;

/// A buffered writer for standard output, which knows the terminal's width and whether to use colour.
///
/// Call `flush` after the last write. Dropping a `Text` does not print the rest of its buffer.
#[derive(Clone)]
pub struct Text {
    bytes: Vec<u8>,
    /// The number of columns that a line of output may use.
    pub width: usize,
    /// True if standard output is a terminal, and false if it is a file or a pipe.
    pub is_terminal: bool,
    destination: TextDestination,
    /// Whether to use colour. The choice depends on the terminal and on variables such as `NO_COLOR`.
    color_choice: ColorChoice,
    /// True if the terminal can show any RGB colour, and false if it has a palette of 256 colours.
    has_true_color: bool,
}

#[derive(Clone)]
enum TextDestination {
    /// The text is printed. The status line is erased first, so that the two do not mix.
    Stdout(Arc<StatusLine>),
    /// The text stays in the buffer until the caller takes it with [`Text::into_bytes`].
    Memory,
}

impl Text {
    /// Returns a writer that prints to standard output, and erases `status_line` before it prints.
    pub fn for_stdout(status_line: Arc<StatusLine>) -> Self {
        Self { destination: TextDestination::Stdout(status_line), ..Self::in_memory() }
    }

    /// Returns a writer that formats text for standard output, but keeps the text in memory. A thread
    /// uses it to prepare a result before the earlier results have been printed.
    ///
    /// A write fails once the text has reached [`BUFFER_BYTES`].
    pub fn in_memory() -> Self {
        let stdout = io::stdout();
        let is_terminal = stdout.is_terminal();
        let size = if is_terminal { terminal_size::terminal_size() } else { None };
        let has_true_color =
            std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        Self {
            bytes: Vec::new(),
            width: size.map_or(DEFAULT_WIDTH, |(width, _)| width.0.into()),
            is_terminal,
            destination: TextDestination::Memory,
            color_choice: AutoStream::choice(&stdout),
            has_true_color,
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    fn is_colored(&self) -> bool {
        self.color_choice != ColorChoice::Never
    }

    /// Returns `text` with the escape codes for `style`, or unchanged if the output has no colour.
    pub fn paint(&self, style: Style, text: impl Display) -> String {
        if self.is_colored() { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    pub fn bold(&self, text: impl Display) -> String {
        self.paint(Style::new().bold(), text)
    }

    /// Returns the terminal's nearest colour to the given one, or `None` if the output has no colour.
    pub fn color(&self, Rgb(red, green, blue): Rgb) -> Option<Color> {
        if !self.is_colored() {
            return None;
        }
        let exact = RgbColor(red, green, blue);
        if self.has_true_color {
            Some(exact.into())
        } else {
            Some(anstyle_lossy::rgb_to_xterm(exact).into())
        }
    }

    /// Writes `value` as one line of JSON. The first key is `schema`, which is the format's version.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct JsonLine<T> {
            schema: u32,
            #[serde(flatten)]
            value: T,
        }
        serde_json::to_writer(&mut *self, &JsonLine { schema: slidegraph::SCHEMA, value })?;
        writeln!(self)
    }
}

impl Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> io::Result<()> {
        match &self.destination {
            TextDestination::Stdout(status_line) => status_line.clear(),
            TextDestination::Memory => return Err(io::ErrorKind::WouldBlock.into()),
        }
        let mut stdout = io::stdout().lock();
        if self.is_colored() {
            AutoStream::new(&mut stdout, self.color_choice).write_all(&self.bytes)?;
        } else {
            stdout.write_all(&self.bytes)?;
        }
        self.bytes.clear();
        stdout.flush()
    }
}
