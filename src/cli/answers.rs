//! Printing the answer for each board of an input, and what has to be said about it.

use std::io::{self, Write};

use slidegraph::input::{Entry, Input};
use slidegraph::{Board, Search, Stop, Tile, TimeFor};

use crate::outcome::{Error, Outcome, Status};
use crate::session::Session;
use crate::terminal::{Text, message};

/// How the search of one board went.
#[derive(Default)]
pub struct Finding {
    pub stopped: Option<Stop>,
    /// Whether the answer to what was asked is no.
    pub negative: bool,
    /// For standard error.
    pub notes: Vec<String>,
}

impl From<Option<Stop>> for Finding {
    fn from(stopped: Option<Stop>) -> Self {
        Self { stopped, ..Self::default() }
    }
}

impl Finding {
    /// Of a search that found `tile`. If it was finished, it is held against a posted answer.
    pub fn of(search: &Search, entry: &Entry, tile: Tile, stopped: Option<Stop>) -> Self {
        let mut finding = Self::from(stopped);
        if stopped.is_none() {
            for posted in entry.posted_answers() {
                if let Some(dispute) = search.dispute(&entry.board, posted, tile) {
                    finding.notes.push(format!("line {}: {dispute}", entry.line));
                }
            }
        }
        finding
    }
}

/// A result, or its text if that is short enough to wait in memory.
enum Rendered<R> {
    Text(Vec<u8>),
    Result(R),
}

/// One board of the input, with its index in the input.
struct NumberedEntry<'a> {
    index: usize,
    entry: &'a Entry,
}

impl AsRef<Board> for NumberedEntry<'_> {
    fn as_ref(&self) -> &Board {
        &self.entry.board
    }
}

pub struct Answers<'a> {
    pub session: &'a Session,
    pub input: &'a Input,
    /// Whether the results of several boards are told apart by headings.
    pub headings: bool,
    /// If each board has the limits afresh, one that reaches them stops no other.
    pub time_for: TimeFor,
    /// How to ask for less.
    pub less: &'a str,
}

impl<'a> Answers<'a> {
    pub fn new(session: &'a Session, input: &'a Input, headings: bool) -> Self {
        Self { session, input, headings, time_for: TimeFor::Batch, less: "lower -k" }
    }

    /// Has the library share the boards among the cores. Each thread also makes its results' text.
    pub fn search<R: Send>(
        &self,
        search: &Search,
        answer: impl Fn(&Search, &Entry) -> (R, Finding) + Sync,
        write: impl Fn(&mut Text, &R, usize) -> io::Result<()> + Sync,
    ) -> Outcome {
        let entries = self.input.entries.iter().enumerate();
        let jobs: Vec<_> = entries.map(|(index, entry)| NumberedEntry { index, entry }).collect();
        let blank = Text::waiting();
        let results = search.batch(&jobs, self.time_for, |search, job| {
            let (result, finding) = answer(search, job.entry);
            let mut text = blank.clone();
            match write(&mut text, &result, job.index) {
                Ok(()) => (Rendered::Text(text.into_bytes()), finding),
                Err(_) => (Rendered::Result(result), finding),
            }
        });
        let results =
            results.map(|result| result.map_err(|stop| self.session.stopped(stop, self.less)));
        self.print(results, |out, rendered, index| match rendered {
            Rendered::Text(bytes) => out.write_all(bytes),
            Rendered::Result(result) => write(out, result, index),
        })
    }

    /// Prints a result for each board. Those before an error still stand.
    pub fn print<R>(
        &self,
        results: impl Iterator<Item = Outcome<(R, Finding)>>,
        write: impl Fn(&mut Text, &R, usize) -> io::Result<()>,
    ) -> Outcome {
        let entries = &self.input.entries;
        let mut out = self.session.text();
        let mut status = Status::Done;
        for (index, result) in results.enumerate() {
            let (result, finding) = match result {
                Ok(result) => result,
                Err(error) => {
                    out.flush()?;
                    return Err(with_boards_left(error, entries.len() - index));
                }
            };
            if self.headings && entries.len() > 1 {
                let heading =
                    out.bold(format!("Board {} (line {})", index + 1, entries[index].line));
                writeln!(out, "{}{heading}", if index == 0 { "" } else { "\n" })?;
            }
            write(&mut out, &result, index)?;
            if out.is_terminal || finding.stopped.is_some() || !finding.notes.is_empty() {
                out.flush()?;
            }
            finding.notes.iter().for_each(message::note);
            status = status.max(if finding.negative { Status::No } else { Status::Done });
            let Some(stop) = finding.stopped else { continue };
            if self.time_for == TimeFor::Batch || stop == Stop::Cancelled {
                return Err(with_boards_left(
                    self.session.stopped(stop, self.less),
                    entries.len() - index - 1,
                ));
            }
            message::incomplete(format!(
                "{stop} on board {}; {}",
                index + 1,
                self.session.remedy(stop, self.less)
            ));
            status = stop.into();
        }
        out.flush()?;
        match self.input.stopped {
            Some(stop) => Err(self.session.stopped(
                stop,
                &format!("split the input, of which {} boards were read", entries.len()),
            )),
            None => Ok(status),
        }
    }
}

fn with_boards_left(error: Error, left: usize) -> Error {
    match error {
        Error::Stopped(stop, text) if left > 0 => {
            Error::Stopped(stop, format!("{text} (boards not searched: {left})"))
        }
        error => error,
    }
}
