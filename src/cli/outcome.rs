//! How a command ends.

use std::fmt::{self, Display};
use std::io;

use slidegraph::input::{Input, ReadingOptions};
use slidegraph::{OptionError, Remedy, Stop};

use crate::terminal::message;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// The target is out of reach, the checked program failed, or no such board was found.
    No = 1,
    Error = 2,
    Limit = 3,
    Interrupted = 130,
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Cancelled { Self::Interrupted } else { Self::Limit }
    }
}

#[derive(Debug)]
pub enum Error {
    /// Writing to standard output failed.
    Output(io::Error),
    /// What is wrong, and what to do about it.
    Message(String),
    /// A limit or an interrupt came before a result could be delivered, as this says.
    Stopped(Stop, String),
}

pub type Outcome<T = Status> = Result<T, Error>;

/// Fails with what is wrong, and what to do about it.
pub fn refuse<T>(text: impl Into<String>) -> Outcome<T> {
    Err(Error::Message(text.into()))
}

/// The end of a message: the library's remedy, in terms of flags.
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

/// Returns the end of a message about a refused text: the flags with which the text can be read.
/// The result is empty if there are no such flags.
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
    /// `stop`, and what follows from it.
    pub fn stopped(stop: Stop, sequel: impl Display) -> Self {
        Self::Stopped(stop, format!("{stop}; {sequel}"))
    }

    /// Says which board of `input` it is about, if there are several.
    pub fn about(self, input: &Input, index: usize) -> Self {
        match self {
            Self::Message(text) if input.entries.len() > 1 => {
                Self::Message(format!("line {}: {text}", input.entries[index].line))
            }
            error => error,
        }
    }

    pub fn report(self) -> Status {
        match self {
            // The reader has all that it wanted.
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
                write!(f, "cannot write the output: {error}; check where it is sent")
            }
            Self::Message(text) | Self::Stopped(_, text) => f.write_str(text),
        }
    }
}
