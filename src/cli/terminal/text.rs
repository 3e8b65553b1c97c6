//! Text for standard output.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Color, RgbColor, Style};
use serde::Serialize;
use slidegraph::export::Rgb;

/// Text that waits to be printed, coloured only where colour is wanted. Any thread can write one.
#[derive(Clone)]
pub struct Text {
    bytes: Vec<u8>,
    /// The columns to fill. A pipe gets a fixed number, so that its bytes are the same everywhere.
    pub width: usize,
    is_terminal: bool,
    choice: ColorChoice,
    true_color: bool,
}

impl Text {
    pub fn new() -> Self {
        let stdout = io::stdout();
        let (is_terminal, choice) = (stdout.is_terminal(), AutoStream::choice(&stdout));
        let size = is_terminal.then(terminal_size::terminal_size).flatten();
        let true_color =
            std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        Self {
            bytes: Vec::new(),
            width: size.map_or(80, |(width, _)| width.0.into()),
            is_terminal,
            choice,
            true_color,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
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
        serde_json::to_writer(&mut self.bytes, &Versioned { schema: slidegraph::SCHEMA, value })?;
        writeln!(self.bytes)
    }

    /// Sends what has been written to standard output.
    pub fn print(&mut self) -> io::Result<()> {
        let (bytes, mut stdout) = (std::mem::take(&mut self.bytes), io::stdout().lock());
        if self.is_colored() {
            return AutoStream::new(stdout, self.choice).write_all(&bytes);
        }
        stdout.write_all(&bytes).and_then(|()| stdout.flush())
    }

    /// Whether someone is watching, or much is waiting.
    pub fn is_due(&self) -> bool {
        self.is_terminal || self.bytes.len() >= 1 << 13
    }
}

impl Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
