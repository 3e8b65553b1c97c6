//! Standard output.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Color, RgbColor, Style};
use serde::Serialize;
use slidegraph::export::Rgb;

/// Buffered, and coloured only where colour is wanted.
pub struct Stdout {
    writer: BufWriter<Box<dyn Write>>,
    is_terminal: bool,
    colored: bool,
    true_color: bool,
}

impl Stdout {
    pub fn new() -> Self {
        let stdout = io::stdout();
        let (is_terminal, choice) = (stdout.is_terminal(), AutoStream::choice(&stdout));
        let colored = choice != ColorChoice::Never;
        let writer: Box<dyn Write> =
            if colored { Box::new(AutoStream::new(stdout, choice)) } else { Box::new(stdout) };
        let true_color =
            std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        Self { writer: BufWriter::new(writer), is_terminal, colored, true_color }
    }

    /// The columns to fill. A pipe gets a fixed number, so that its bytes are the same everywhere.
    pub fn width(&self) -> usize {
        let size = self.is_terminal.then(terminal_size::terminal_size).flatten();
        size.map_or(80, |(width, _)| width.0.into())
    }

    pub fn paint(&self, style: Style, text: impl Display) -> String {
        if self.colored { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    pub fn bold(&self, text: impl Display) -> String {
        self.paint(Style::new().bold(), text)
    }

    /// The nearest colour that the terminal has, if it is to have any.
    pub fn color(&self, Rgb(red, green, blue): Rgb) -> Option<Color> {
        let exact = RgbColor(red, green, blue);
        self.colored.then(|| {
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
        serde_json::to_writer(&mut self.writer, &Versioned { schema: slidegraph::SCHEMA, value })?;
        writeln!(self.writer)
    }

    pub fn flush_if_watched(&mut self) -> io::Result<()> {
        if self.is_terminal { self.flush() } else { Ok(()) }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
