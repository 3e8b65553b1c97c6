//! Delivering an export: its format, its file, and what has to be said about it.

use std::io::{self, Write};
use std::path::Path;

use clap::ValueEnum;
use slidegraph::Stop;
use slidegraph::export::{Export, Format, Nodes, Subject, Written};

use crate::options::Style;
use crate::outcome::{Error, Outcome, Status, refuse};
use crate::output_file::OutputFile;
use crate::session::Session;
use crate::terminal::message;

/// The format that the extension of `path` names, if it is one of ours.
pub fn format_of(path: &Path) -> Option<Format> {
    match extension(path).as_str() {
        "htm" => Some(Format::Html),
        "gv" => Some(Format::Dot),
        "mmd" => Some(Format::Mermaid),
        name => Format::from_str(name, false).ok(),
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// How to get what the extension of `path` names, if that is a format but not one of ours.
pub fn conversion(path: &Path) -> Option<String> {
    let extension = extension(path);
    Some(match extension.as_str() {
        "" | "txt" | "out" => return None,
        "pdf" | "ps" | "eps" => format!("write x.svg, then run `rsvg-convert -f {extension} x.svg -o x.{extension}`"),
        "jpg" | "jpeg" | "gif" | "webp" | "bmp" | "tif" | "tiff" | "avif" => format!("write x.png, then run `magick x.png x.{extension}`"),
        "tex" | "tikz" | "pgf" => "write x.svg, run `rsvg-convert -f pdf x.svg -o x.pdf`, and use \\includegraphics{x.pdf}".to_owned(),
        "md" | "markdown" => "use `--format mermaid`, and put the output in a ```mermaid fence".to_owned(),
        "gml" => "write x.dot, then run `gv2gml x.dot -o x.gml`".to_owned(),
        "parquet" | "xlsx" => format!("write x.csv, then run `duckdb -c \"COPY (FROM 'x.csv') TO 'x.{extension}'\"`"),
        "gz" | "zst" | "xz" | "bz2" | "zip" => "pipe the output to a compressor, as in `--format json | gzip > x.json.gz`".to_owned(),
        _ => "choose one with --format, or end the name in .svg, .png, .dot, .mmd, .html, .json, .csv or .graphml".to_owned(),
    })
}

/// Where an export goes, and how.
pub struct Output {
    pub format: Format,
    pub export: Export,
    nodes: Nodes,
    file: Option<OutputFile>,
}

impl Output {
    /// Fails now if `path`, which is standard output if absent or `-`, could not be written later.
    pub fn open(path: Option<&Path>, format: Format, style: &Style) -> Outcome<Self> {
        let file = path.filter(|&path| path != Path::new("-")).map(OutputFile::open).transpose()?;
        if file.is_none() && format == Format::Png && io::IsTerminal::is_terminal(&io::stdout()) {
            return refuse("a PNG is not for a terminal; add -o FILE.png");
        }
        Ok(Self { format, export: style.export(format), nodes: style.nodes, file })
    }

    /// For a command whose `-o` takes only these formats, of which the first is the default.
    pub fn picture(path: &Path, formats: &[Format], style: &Style) -> Outcome<Self> {
        match (format_of(path), conversion(path)) {
            (Some(format), _) if formats.contains(&format) => Self::open(Some(path), format, style),
            (None, None) => Self::open(Some(path), formats[0], style),
            (None, Some(advice)) if !advice.contains("--format") => {
                refuse(format!("-o cannot write {}; {advice}", path.display()))
            }
            _ => refuse(format!(
                "-o draws a picture here; end the name in .svg or .png, or use `> {}` for text",
                path.display()
            )),
        }
    }

    pub fn is_stdout(&self) -> bool {
        self.file.as_ref().is_none_or(|file| !file.is_staged())
    }

    /// Writes `subject`. An interrupt leaves a file as it was.
    pub fn deliver(self, subject: &impl Subject, session: &Session) -> Outcome<()> {
        let (line, is_streamed) =
            (session.status_line.clone(), self.format.most_states().is_none());
        let export = self
            .export
            .on_progress(move |share| line.show(|| format!("writing · {:.0}%", 100.0 * share)));
        let staged = self.file.as_ref().filter(|file| file.is_staged());
        let consequence = match staged {
            Some(file) if file.would_replace() => {
                format!("{} is left as it was", file.name().display())
            }
            Some(file) => format!("{} was not written", file.name().display()),
            None => "the output is cut short".to_owned(),
        };
        if session.interrupt.is_raised() && staged.is_some_and(OutputFile::would_replace) {
            session.status_line.clear();
            return Err(Error::stopped(Stop::Cancelled, consequence));
        }
        // The interrupt that ended the search asked for what it had found; the next one is for this.
        session.interrupt.lower(staged.is_none());
        let mut cut = None;
        let must_stop = || {
            let is_overdue = is_streamed && session.is_long_overdue();
            session
                .interrupt
                .is_raised()
                .then_some(Stop::Cancelled)
                .or(is_overdue.then_some(Stop::Time))
        };
        let mut write = |out: &mut dyn Write| {
            export.write(subject, Watched { out, must_stop: &must_stop, cut: &mut cut })
        };
        let written = match self.file {
            Some(file) => file.write(write),
            None => write(&mut io::stdout().lock()).map_err(|error| match error.kind() {
                io::ErrorKind::Unsupported => Error::Message(error.to_string()),
                _ => error.into(),
            }),
        };
        session.status_line.clear();
        if let Some(stop) = cut {
            return Err(Error::stopped(stop, consequence));
        }
        warn_of_size(written?, self.format, self.nodes);
        Ok(())
    }

    /// The same as the end of a command, where `less` says how to ask for less.
    pub fn conclude(
        self,
        subject: &impl Subject,
        stopped: Option<Stop>,
        session: &Session,
        less: &str,
    ) -> Outcome {
        self.deliver(subject, session)?;
        stopped
            .map_or(Ok(Status::Done), |stop| Err(Error::stopped(stop, session.remedy(stop, less))))
    }
}

/// A writer that fails once the command must stop.
struct Watched<'a> {
    out: &'a mut dyn Write,
    must_stop: &'a dyn Fn() -> Option<Stop>,
    cut: &'a mut Option<Stop>,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self.cut = self.cut.or_else(self.must_stop);
        self.cut.map_or_else(|| self.out.write(bytes), |stop| Err(io::Error::other(stop)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn warn_of_size(written: Written, format: Format, nodes: Nodes) {
    /// Many viewers stop at 16,384 pixels, and a picture is past reading well before that.
    const MOST_PIXELS: u32 = 10_000;
    /// Mermaid's own defaults.
    const MERMAID_EDGES: usize = 500;
    const MERMAID_BYTES: u64 = 50_000;
    if let Some((width, height)) =
        written.size.filter(|&(width, height)| width.max(height) > MOST_PIXELS)
    {
        let remedy = if nodes == Nodes::Dots {
            "lower -k"
        } else {
            "use --nodes dots, or draw fewer states"
        };
        message::warning(format!(
            "the picture is {width} by {height} pixels, more than many viewers draw; {remedy}"
        ));
    }
    if format == Format::Mermaid && (written.edges > MERMAID_EDGES || written.bytes > MERMAID_BYTES)
    {
        message::warning(format!(
            "Mermaid draws at most {MERMAID_EDGES} edges and {MERMAID_BYTES} characters; draw fewer states, or write an SVG with --nodes dots"
        ));
    }
}
