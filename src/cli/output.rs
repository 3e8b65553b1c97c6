//! Writes a graph, a picture or a chart to the file of `-o`, or to standard output.
//!
//! A command calls [`Request::open`] before its search, so that a bad file name or format fails at once.
//! After the search, the command calls [`Output::deliver`] to write the result.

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

/// Describes the output that the user asked for with `-o` and `--format`.
pub struct Request<'a> {
    /// The kind of result, such as a graph or a chart. Each kind has its own list of formats.
    pub topic: Topic,
    /// The file to write. `None` and `-` both mean standard output.
    pub path: Option<&'a Path>,
    /// The value of `--format`. Without it, the extension of `path` decides the format.
    pub format: Option<Format>,
    /// The files and folders that the command reads. The output must not overwrite any of them.
    pub inputs: Vec<&'a Path>,
}

/// An output that has passed all checks, and is ready for a result to be written to it.
pub struct Output {
    pub format: Format,
    /// The library's writer, with the user's options applied.
    pub export: Export,
    /// The file to write, or `None` for standard output.
    file: Option<OutputFile>,
}

impl Request<'_> {
    /// Chooses the format, and checks that the output can be written. The function `options` applies
    /// the user's flags, such as `--theme`. A flag that does not suit the format is an error.
    pub fn open(self, options: impl FnOnce(Export) -> Export) -> Outcome<Output> {
        let path = self.path.filter(|&path| path != Path::new("-"));
        let format = match path {
            Some(path) => {
                self.refuse_to_overwrite_input(path)?;
                self.format_of_file(path)?
            }
            None => self.format.unwrap_or(self.topic.formats()[0]),
        };
        let export = options(Export::new(format));
        export.check(self.topic)?;
        if path.is_none() && format == Format::Png && io::stdout().is_terminal() {
            return refuse("a terminal cannot show a PNG picture; add -o FILE.png");
        }
        Ok(Output { format, export, file: path.map(OutputFile::open).transpose()? })
    }

    fn refuse_to_overwrite_input(&self, path: &Path) -> Outcome<()> {
        if self.inputs.iter().any(|input| is_in_folder(path, input) || is_same_file(path, input)) {
            return refuse(format!(
                "{} is part of the input, and would be lost; give -o another name",
                path.display()
            ));
        }
        Ok(())
    }

    /// Returns the format for the file at `path`. Fails if the file's extension contradicts `--format`,
    /// or belongs to a format in which this kind of result cannot be written.
    fn format_of_file(&self, path: &Path) -> Outcome<Format> {
        let hint = if matches!(self.topic, Topic::Path | Topic::Chart) {
            "-o saves a picture; to save the text, use `> FILE`"
        } else {
            "the extension of -o must match --format"
        };
        Format::for_file(path, self.format, self.topic.formats())
            .or_else(|error| refuse(format!("{}: {error} ({hint})", path.display())))
    }
}

/// Returns true if `path` is directly inside `folder`. The folder does not have to exist yet.
fn is_in_folder(path: &Path, folder: &Path) -> bool {
    let Ok(path) = std::path::absolute(path) else { return false };
    let Some(parent) = path.parent() else { return false };
    if std::path::absolute(folder).is_ok_and(|folder| folder == parent) {
        return true;
    }
    // Two different paths can name the same folder, for example through a symbolic link.
    folder.is_dir() && same_file::is_same_file(folder, parent).unwrap_or(false)
}

/// Returns true if `output` and `input` are the same file, even under different names. An `input` of
/// `-` stands for the file from which standard input is redirected.
fn is_same_file(output: &Path, input: &Path) -> bool {
    // Compare only regular files. Opening a named pipe could block, and writing to a pipe destroys
    // no data.
    let is_stdin = input == Path::new("-");
    if !output.is_file() || !(is_stdin || input.is_file()) {
        return false;
    }
    let input = if is_stdin { Handle::stdin() } else { Handle::from_path(input) };
    match (input, Handle::from_path(output)) {
        (Ok(input), Ok(output)) => input == output,
        _ => false,
    }
}

impl Output {
    /// Returns true if the output goes to standard output, or to a pipe or a device that may be
    /// standard output. The command must then print nothing else there.
    pub fn is_stdout(&self) -> bool {
        self.staged_file().is_none()
    }

    /// Returns the output file if it is an ordinary file. Such a file is *staged*: the content goes
    /// to a temporary file, which gets the real name only when it is complete.
    fn staged_file(&self) -> Option<&OutputFile> {
        self.file.as_ref().filter(|file| file.is_staged())
    }

    /// Writes `subject` to the output. An existing file is never replaced after Ctrl-C, whether the
    /// user pressed it during the search or during the writing.
    pub fn deliver(self, subject: &impl Subject, session: &Session) -> Outcome<Written> {
        let consequence = self.consequence_of_stopping();
        let would_replace = self.staged_file().is_some_and(OutputFile::would_replace);
        if session.interrupt.is_raised() && would_replace {
            return Err(Error::stopped(Stop::Cancelled, consequence));
        }
        // If Ctrl-C ended the search, the partial result should still be written. So clear the flag,
        // and let only a second Ctrl-C stop the writing.
        let has_temporary_file = self.staged_file().is_some();
        session.interrupt.lower(!has_temporary_file);
        if has_temporary_file {
            session.interrupt.catch_all();
        }

        let limits = session.limits_with_time(self.time_to_write(session));
        let export = self.export.limits(limits);
        let mut stopped = None;
        let mut write = |out: &mut dyn Write| {
            let mut written = export.write(subject, out);
            // Fail even if Ctrl-C came after the last byte, so that an old file is not replaced.
            if written.is_ok() && session.interrupt.is_raised() {
                written = Err(io::Error::other(Stop::Cancelled));
            }
            stopped = written.as_ref().err().and_then(Stop::inside);
            written
        };
        let written = match self.file {
            Some(file) => file.write(write),
            None => write(&mut io::stdout().lock()).map_err(explain_stdout_error),
        };
        session.status_line.clear();
        match stopped {
            Some(Stop::Cancelled) => Err(Error::stopped(Stop::Cancelled, consequence)),
            Some(stop) => {
                let remedy = session.remedy(stop, "ask for a smaller output");
                Err(Error::stopped(stop, format!("{consequence}; {remedy}")))
            }
            None => written.inspect(warn_if_picture_is_too_large),
        }
    }

    /// Returns the part of a message that tells the user what became of an unfinished output.
    fn consequence_of_stopping(&self) -> String {
        match self.staged_file() {
            Some(file) if file.would_replace() => {
                format!("{} was not changed", file.name().display())
            }
            Some(file) => format!("{} was not written", file.name().display()),
            None => "the end of the output is missing".to_owned(),
        }
    }

    /// Returns the time limit for writing the output, or `None` if there is no limit.
    ///
    /// The search ends early enough to leave time for writing, but the program that reads the output
    /// may be slow. So the writing gets the time that is left plus the whole `--time-limit` again.
    fn time_to_write(&self, session: &Session) -> Option<Duration> {
        // Only a whole graph needs a time limit, because it can take long to write. Every other output
        // has a limited size.
        if !self.export.is_streamed() {
            return None;
        }
        let extra_time = session.resources.time_limit?.max(Duration::from_secs(1));
        Some(session.time_left()?.saturating_add(extra_time))
    }

    /// Writes `subject`, and returns the outcome of the whole command.
    ///
    /// `stopped` is the limit that ended the search early, if any did. The message about a limit
    /// includes `advice_at_limit`, such as "lower -k".
    pub fn conclude(
        self,
        subject: &impl Subject,
        stopped: Option<Stop>,
        session: &Session,
        advice_at_limit: &str,
    ) -> Outcome {
        let written = self.deliver(subject, session)?;
        session.conclude(stopped.or(written.stopped), advice_at_limit)
    }
}

/// Converts an error that occurred while a result was written to standard output.
fn explain_stdout_error(error: io::Error) -> Error {
    // The library uses this kind of error for a result that does not fit the format. Its message
    // already explains the problem, and standard output is not at fault.
    if error.kind() == io::ErrorKind::Unsupported {
        return Error::Message(error.to_string());
    }
    Error::Output(error)
}

fn warn_if_picture_is_too_large(written: &Written) {
    /// A picture gets a warning if a side has more pixels than this. Many image viewers refuse a side
    /// of more than 16,384 pixels, and a picture becomes hard to read well before that size.
    const MAX_PIXELS: u32 = 10_000;
    if let Some((width, height)) = written.size
        && width.max(height) > MAX_PIXELS
    {
        message::warning(format!(
            "the picture is {width} by {height} pixels, which is too large for many image viewers; use --nodes dots, or draw fewer states"
        ));
    }
}
