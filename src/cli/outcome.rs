//! Defines the ways in which a command can end: its errors and its exit statuses.

use std::fmt::{self, Display};
use std::io;

use slidegraph::input::{Input, ReadingOptions};
use slidegraph::{OptionError, Remedy, Stop};

use crate::terminal::message;

/// The exit status of the process. If several statuses apply, a command returns the largest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The command did what the user asked.
    Done = 0,
    /// The command worked, but its answer is "no". For example, the tile of `--target` cannot be
    /// reached, or the program that `check` tested is wrong.
    No = 1,
    /// The arguments or the input are wrong, or a file cannot be read or written.
    Error = 2,
    /// A limit, such as `--memory` or `--time-limit`, ended the work early.
    Limit = 3,
    /// Ctrl-C or another signal ended the work early. Shells use the same number for Ctrl-C.
    Interrupted = 130,
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Cancelled { Self::Interrupted } else { Self::Limit }
    }
}

/// The reason why a command could not finish its work.
#[derive(Debug)]
pub enum Error {
    /// Writing to standard output failed.
    Output(io::Error),
    /// The command cannot do what was asked. The text tells the user what is wrong and how to fix it.
    Message(String),
    /// A limit or Ctrl-C ended the work early. The text is the complete message for the user.
    Stopped(Stop, String),
}

/// The result of a command, which is an exit status, or the result of one step of a command.
pub type Outcome<T = Status> = Result<T, Error>;

/// Returns an error with the message `text`, which should say what is wrong and how to fix it.
pub fn refuse<T>(text: impl Into<String>) -> Outcome<T> {
    Err(Error::Message(text.into()))
}

/// Returns the end of an error message, which tells the user which flag to change. For example, a
/// `remedy` that sets the option `never_merge` to 64 becomes "; use --never-merge 64".
pub fn with_flag(remedy: &Remedy) -> String {
    let flag = match remedy.option {
        "moves" => "-k".to_owned(),
        option => format!("--{}", option.replace('_', "-")),
    };
    if remedy.unset {
        return format!("; drop {flag}");
    }
    if remedy.values.is_empty() {
        return format!("; change {flag}");
    }
    let choices: Vec<_> = remedy.values.iter().map(|value| format!("{flag} {value}")).collect();
    format!("; use {}", choices.join(" or "))
}

/// Returns the end of the message for an input that could not be read, such as "; use --cells hex".
/// Each of `readings` is a set of flags that makes the input readable. With none, the result is empty.
pub fn with_readings(readings: &[ReadingOptions]) -> String {
    if readings.is_empty() {
        return String::new();
    }
    let choices: Vec<_> = readings.iter().map(as_flags).collect();
    format!("; use {}", choices.join(" or "))
}

/// Writes `options` as flags, such as `--size 4x4 --cells hex`.
fn as_flags(options: &ReadingOptions) -> String {
    let settings = options.settings().into_iter();
    settings.map(|(name, value)| format!("--{name} {value}")).collect::<Vec<_>>().join(" ")
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<OptionError> for Error {
    fn from(error: OptionError) -> Self {
        Self::Message(format!("{error}{}", with_flag(&error.remedy)))
    }
}

impl Error {
    /// Returns the error for work that ended early. The message names the cause `stop`, and then gives
    /// `details`, such as "raise --memory or lower -k".
    pub fn stopped(stop: Stop, details: impl Display) -> Self {
        Self::Stopped(stop, format!("{stop}; {details}"))
    }

    /// Puts the line number of the board at `index` in front of the message, so that the user knows
    /// which board caused the error. The number is left out if `input` has only one board.
    pub fn about(self, input: &Input, index: usize) -> Self {
        match self {
            Self::Message(text) if input.entries.len() > 1 => {
                Self::Message(format!("line {}: {text}", input.entries[index].line))
            }
            error => error,
        }
    }

    /// Prints the error to standard error, and returns the exit status that belongs to it.
    pub fn report(self) -> Status {
        match self {
            // A program such as `head` closes the pipe when it has read enough. That is not a failure.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Done,
            Self::Stopped(stop, text) => {
                message::incomplete(text);
                stop.into()
            }
            error => {
                message::error(error);
                Status::Error
            }
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Output(error) => {
                write!(
                    f,
                    "cannot write the output: {error}; check the file or the program that receives it"
                )
            }
            Self::Message(text) | Self::Stopped(_, text) => f.write_str(text),
        }
    }
}
