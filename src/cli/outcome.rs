//! How a command ends.

use std::io;

use slidegraph::Stop;

use crate::terminal::message;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// The target is out of reach, or the checked program failed.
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
}

pub type Outcome<T = Status> = Result<T, Error>;

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Error {
    pub fn report(self) -> Status {
        match self {
            // The reader has all that it wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Done;
            }
            Self::Output(error) => {
                message::error(format!("cannot write the output: {error}; check where it is sent"))
            }
            Self::Message(text) => message::error(text),
        }
        Status::Error
    }
}
