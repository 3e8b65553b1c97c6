//! Prints one result for each board of the input, in the order of the input. This module also prints
//! the notes about each result, and chooses the exit status.

use std::io::{self, Write};

use slidegraph::input::{Entry, Input};
use slidegraph::{Board, Search, Stop, Tile, TimeFor};

use crate::outcome::{Error, Outcome, Status};
use crate::session::Session;
use crate::terminal::{Text, message};

/// What a command learned about one board besides the result itself. These facts decide the messages
/// on standard error and the exit status.
#[derive(Default)]
pub struct Finding {
    /// The limit or the interrupt that ended the search of this board early, if any did.
    pub stopped: Option<Stop>,
    /// True if the user asked for a tile (`--target`) or a board (`--to`) that cannot be reached.
    pub is_unreachable: bool,
    /// The notes that are printed to standard error after the result.
    pub notes: Vec<String>,
}

impl From<Option<Stop>> for Finding {
    fn from(stopped: Option<Stop>) -> Self {
        Self { stopped, ..Self::default() }
    }
}

impl Finding {
    /// Returns the finding for a search of `entry` whose largest tile was `tile`.
    ///
    /// The input may state an answer below the board, as in `=> 16`. If the search was complete and
    /// `tile` differs from that answer, the finding gets a note that says so.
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

/// The result of one board, while it waits until the results of all earlier boards are printed.
enum PendingResult<R> {
    /// The text of the result, which was made by the thread that searched the board.
    Formatted(Vec<u8>),
    /// A result whose text is too long to keep in memory. The text is made while it is printed.
    Unformatted(R),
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

/// The settings with which a command prints its results for the boards of `input`.
pub struct Answers<'a> {
    pub session: &'a Session,
    pub input: &'a Input,
    /// If this is true and the input has several boards, each result gets a heading such as
    /// "Board 2 (line 5)".
    pub headings: bool,
    /// Whether the time limit is for all boards together or for each board. If it is for each board, a
    /// board that reaches a limit does not stop the later boards.
    pub time_for: TimeFor,
    /// The advice for a user whose search reached a limit, such as "lower -k".
    pub advice_at_limit: &'a str,
}

impl<'a> Answers<'a> {
    pub fn new(session: &'a Session, input: &'a Input, headings: bool) -> Self {
        Self { session, input, headings, time_for: TimeFor::Batch, advice_at_limit: "lower -k" }
    }

    /// Calls `answer` for each board, and prints each result with `write`, which also receives the
    /// board's index in the input.
    ///
    /// The library shares the boards among the threads. Each thread also formats its own results,
    /// because formatting can take as long as the search of a small board.
    pub fn search<R: Send>(
        &self,
        search: &Search,
        answer: impl Fn(&Search, &Entry) -> (R, Finding) + Sync,
        write: impl Fn(&mut Text, &R, usize) -> io::Result<()> + Sync,
    ) -> Outcome {
        let entries = self.input.entries.iter().enumerate();
        let jobs: Vec<_> = entries.map(|(index, entry)| NumberedEntry { index, entry }).collect();
        let empty_text = Text::in_memory();
        let results = search.batch(&jobs, self.time_for, |search, job| {
            let (result, finding) = answer(search, job.entry);
            let mut text = empty_text.clone();
            match write(&mut text, &result, job.index) {
                Ok(()) => (PendingResult::Formatted(text.into_bytes()), finding),
                Err(_) => (PendingResult::Unformatted(result), finding),
            }
        });
        let results = results.map(|result| result.map_err(|stop| self.stopped(stop)));
        self.print(results, |out, pending, index| match pending {
            PendingResult::Formatted(bytes) => out.write_all(bytes),
            PendingResult::Unformatted(result) => write(out, result, index),
        })
    }

    /// Prints `results`, which has one item for each board of the input. If an item is an error, the
    /// results before it are still printed, and the error is returned.
    pub fn print<R>(
        &self,
        results: impl Iterator<Item = Outcome<(R, Finding)>>,
        write: impl Fn(&mut Text, &R, usize) -> io::Result<()>,
    ) -> Outcome {
        let board_count = self.input.entries.len();
        let mut out = self.session.text();
        let mut status = Status::Done;
        for (index, result) in results.enumerate() {
            let (result, finding) = match result {
                Ok(result) => result,
                Err(error) => {
                    out.flush()?;
                    return Err(with_boards_left(error, board_count - index));
                }
            };
            if self.headings && board_count > 1 {
                self.write_heading(&mut out, index)?;
            }
            write(&mut out, &result, index)?;

            // Flush the result before any message about it, so that the two appear in the right order.
            let has_message = finding.stopped.is_some() || !finding.notes.is_empty();
            if out.is_terminal || has_message {
                out.flush()?;
            }
            finding.notes.iter().for_each(message::note);
            if finding.is_unreachable {
                status = status.max(Status::No);
            }
            if let Some(stop) = finding.stopped {
                let stops_later_boards = self.time_for == TimeFor::Batch || stop == Stop::Cancelled;
                if stops_later_boards {
                    return Err(with_boards_left(self.stopped(stop), board_count - index - 1));
                }
                let remedy = self.session.remedy(stop, self.advice_at_limit);
                message::incomplete(format!("{stop} on board {}; {remedy}", index + 1));
                status = stop.into();
            }
        }
        out.flush()?;
        if let Some(stop) = self.input.stopped {
            let advice = format!("split the input; only its first {board_count} boards were read");
            return Err(self.session.stopped(stop, &advice));
        }
        Ok(status)
    }

    fn write_heading(&self, out: &mut Text, index: usize) -> io::Result<()> {
        if index > 0 {
            writeln!(out)?;
        }
        let heading = format!("Board {} (line {})", index + 1, self.input.entries[index].line);
        writeln!(out, "{}", out.bold(heading))
    }

    fn stopped(&self, stop: Stop) -> Error {
        self.session.stopped(stop, self.advice_at_limit)
    }
}

/// If `error` reports a limit or an interrupt, adds to its message how many boards were not searched.
fn with_boards_left(error: Error, boards_left: usize) -> Error {
    match error {
        Error::Stopped(stop, text) if boards_left > 0 => {
            Error::Stopped(stop, format!("{text} (boards not searched: {boards_left})"))
        }
        error => error,
    }
}
