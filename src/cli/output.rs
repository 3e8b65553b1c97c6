//! Delivering an export: its format, its file, and what has to be said about it.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use same_file::Handle;
use slidegraph::Stop;
use slidegraph::export::{Export, Format, Subject, Topic, Written};

use crate::outcome::{Error, Outcome, refuse};
use crate::output_file::OutputFile;
use crate::session::Session;
use crate::terminal::message;

/// What a command is asked to write, and where.
pub struct Request<'a> {
    pub topic: Topic,
    /// Standard output, if absent or `-`.
    pub path: Option<&'a Path>,
    pub format: Option<Format>,
    /// The files and folders that the command reads.
    pub inputs: Vec<&'a Path>,
}

/// Where an export goes, and how.
pub struct Output {
    pub format: Format,
    pub export: Export,
    file: Option<OutputFile>,
}

impl Request<'_> {
    /// Fails now if it could not be written later, or not with these `options`.
    pub fn open(self, options: impl FnOnce(Export) -> Export) -> Outcome<Output> {
        let formats = self.topic.formats();
        let path = self.path.filter(|&path| path != Path::new("-"));
        let format = match path {
            Some(path) if self.inputs.iter().any(|input| is_within(path, input)) => {
                return refuse(format!(
                    "{} is part of the input, and would be lost; give -o another name",
                    path.display()
                ));
            }
            Some(path) => Format::for_file(path, self.format, formats).or_else(|error| {
                let other_way = if matches!(self.topic, Topic::Path | Topic::Chart) {
                    "-o draws a picture, and `> FILE` keeps the text"
                } else {
                    "-o and --format must agree"
                };
                refuse(format!("{}: {error} ({other_way})", path.display()))
            })?,
            None => self.format.unwrap_or(formats[0]),
        };
        let export = options(Export::new(format));
        export.check(self.topic)?;
        if path.is_none() && format == Format::Png && io::stdout().is_terminal() {
            return refuse("a PNG is not for a terminal; add -o FILE.png");
        }
        Ok(Output { format, export, file: path.map(OutputFile::open).transpose()? })
    }
}

/// Whether `path` is the file `input` under any name, or lies in the folder `input`.
fn is_within(path: &Path, input: &Path) -> bool {
    let folder = std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned()));
    if folder.is_some_and(|folder| {
        std::path::absolute(input).is_ok_and(|input| input == folder)
            || (input.is_dir() && same_file::is_same_file(input, folder).unwrap_or(false))
    }) {
        return true;
    }
    // Opening a pipe to compare it would block, and writing to one destroys nothing.
    let is_stdin = input == Path::new("-");
    if !path.is_file() || !(is_stdin || input.is_file()) {
        return false;
    }
    let input = if is_stdin { Handle::stdin() } else { Handle::from_path(input) };
    input.is_ok_and(|input| Handle::from_path(path).is_ok_and(|output| output == input))
}

impl Output {
    pub fn is_stdout(&self) -> bool {
        self.file.as_ref().is_none_or(|file| !file.is_staged())
    }

    /// Writes `subject`. An interrupt leaves a file as it was.
    pub fn deliver(self, subject: &impl Subject, session: &Session) -> Outcome<Written> {
        let staged = self.file.as_ref().filter(|file| file.is_staged());
        let consequence = match staged {
            Some(file) if file.would_replace() => {
                format!("{} is left as it was", file.name().display())
            }
            Some(file) => format!("{} was not written", file.name().display()),
            None => "the output is cut short".to_owned(),
        };
        if session.interrupt.is_raised() && staged.is_some_and(OutputFile::would_replace) {
            return Err(Error::stopped(Stop::Cancelled, consequence));
        }
        // The interrupt that ended the search asked for what it had found; the next one is for this.
        session.interrupt.lower(staged.is_none());
        if staged.is_some() {
            session.interrupt.catch_all();
        }

        let export =
            self.export.clone().limits(session.limits_with_time(self.time_to_write(session)));
        let mut cut = None;
        let mut write = |out: &mut dyn Write| {
            let written = export.write(subject, out).and_then(|written| {
                if session.interrupt.is_raised() {
                    Err(io::Error::other(Stop::Cancelled))
                } else {
                    Ok(written)
                }
            });
            cut = written.as_ref().err().and_then(Stop::inside);
            written
        };
        let written = match self.file {
            Some(file) => file.write(write),
            None => write(&mut io::stdout().lock()).map_err(|error| match error.kind() {
                io::ErrorKind::Unsupported => Error::Message(error.to_string()),
                _ => error.into(),
            }),
        };
        session.status_line.clear();
        match cut {
            Some(Stop::Cancelled) => Err(Error::stopped(Stop::Cancelled, consequence)),
            Some(stop) => Err(Error::stopped(
                stop,
                format!("{consequence}; {}", session.remedy(stop, "write less")),
            )),
            None => written.inspect(warn_of_size),
        }
    }

    /// The search leaves time for writing, but a reader may be slow. Rather than lose all that was
    /// found, a stream gets the whole limit once more. Any other output is small.
    fn time_to_write(&self, session: &Session) -> Option<Duration> {
        let grace = session.resources.time_limit?.max(Duration::from_secs(1));
        session
            .time_left()
            .filter(|_| self.export.is_streamed())
            .map(|left| left.saturating_add(grace))
    }

    /// Delivers `subject` as the end of a command, where `less` says how to ask for less.
    pub fn conclude(
        self,
        subject: &impl Subject,
        stopped: Option<Stop>,
        session: &Session,
        less: &str,
    ) -> Outcome {
        let written = self.deliver(subject, session)?;
        session.conclude(stopped.or(written.stopped), less)
    }
}

fn warn_of_size(written: &Written) {
    /// Many viewers stop at 16,384 pixels, and a picture is past reading well before that.
    const MOST_PIXELS: u32 = 10_000;
    if let Some((width, height)) =
        written.size.filter(|&(width, height)| width.max(height) > MOST_PIXELS)
    {
        message::warning(format!(
            "the picture is {width} by {height} pixels, more than many viewers draw; use --nodes dots, or draw fewer states"
        ));
    }
}
