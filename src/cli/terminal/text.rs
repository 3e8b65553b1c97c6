//! Text for standard output.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Color, RgbColor, Style};
use serde::Serialize;
use slidegraph::export::Rgb;

use super::status_line::StatusLine;

/// So much is printed at a time, and no more than this waits on another thread.
const BUFFER_BYTES: usize = 32 << 10;

/// Text for standard output, coloured only where colour is wanted. It must be flushed.
#[derive(Clone)]
pub struct Text {
    bytes: Vec<u8>,
    /// The columns to fill. A pipe gets a fixed number, so that its bytes are the same everywhere.
    pub width: usize,
    pub is_terminal: bool,
    /// The line that is cleared before printing. Without one, the text waits and is not printed.
    status_line: Option<Arc<StatusLine>>,
    choice: ColorChoice,
    true_color: bool,
}

impl Text {
    pub fn below(status_line: Arc<StatusLine>) -> Self {
        Self { status_line: Some(status_line), ..Self::waiting() }
    }

    /// Text that any thread can write, to be printed in its turn. Writing much of it fails.
    pub fn waiting() -> Self {
        let stdout = io::stdout();
        let is_terminal = stdout.is_terminal();
        let choice = AutoStream::choice(&stdout);
        let size = is_terminal.then(terminal_size::terminal_size).flatten();
        let true_color =
            std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        Self {
            bytes: Vec::new(),
            width: size.map_or(80, |(width, _)| width.0.into()),
            is_terminal,
            status_line: None,
            choice,
            true_color,
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    fn is_colored(&self) -> bool {
        self.choice != ColorChoice::Never
    }

    pub fn paint(&self, style: Style, text: impl Display) -> String {
        if self.is_colored() { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    pub fn bold(&self, text: impl Display) -> String {
        self.paint(Style::new().bold(), text)
    }

    /// The nearest colour that the terminal has, if it is to have any.
    pub fn color(&self, Rgb(red, green, blue): Rgb) -> Option<Color> {
        let exact = RgbColor(red, green, blue);
        self.is_colored().then(|| {
            if self.true_color { exact.into() } else { anstyle_lossy::rgb_to_xterm(exact).into() }
        })
    }

    /// Writes `value` on one line, with the schema's version as its first key.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct Versioned<T> {
            schema: u32,
            #[serde(flatten)]
            value: T,
        }
        serde_json::to_writer(&mut *self, &Versioned { schema: slidegraph::SCHEMA, value })?;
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
        self.status_line.as_ref().ok_or(io::ErrorKind::WouldBlock)?.clear();
        let mut stdout = io::stdout().lock();
        if self.is_colored() {
            AutoStream::new(&mut stdout, self.choice).write_all(&self.bytes)?;
        } else {
            stdout.write_all(&self.bytes)?;
        }
        self.bytes.clear();
        stdout.flush()
    }
}
