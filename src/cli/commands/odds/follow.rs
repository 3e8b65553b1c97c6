//! `odds --follow`, which answers each line of the input before it reads the next line.

use std::io::{self, BufRead, Read, Write};

use slidegraph::game::{Game, Start};
use slidegraph::input::ReadError;

use super::{Args, output, table_note};
use crate::outcome::{Error, Outcome, Status, with_readings};
use crate::session::Session;
use crate::terminal::message;

/// Answers one line after another, until the input ends. The time limit applies to each line
/// separately. A bad line gets an error, and the command continues with the next line.
pub(super) fn run(args: &Args, game: Game) -> Outcome {
    let session = Session::start(args.resources, &[]);
    let mut adviser = game.limits(session.limits_with_time(args.resources.time_limit)).adviser();
    let mut lines = args.source.open()?;
    let mut out = session.text();
    let mut status = Status::Done;
    let mut index = 0;
    for line_number in 1.. {
        // While the command waits for input, it has no result to save. Ctrl-C may end it at once.
        session.interrupt.lower(true);
        let line = next_line(&mut lines)
            .map_err(|error| Error::Message(format!("cannot read line {line_number}: {error}")))?;
        let Some(line) = line else { break };
        if line.trim_ascii().is_empty() {
            continue;
        }
        session.interrupt.lower(false);
        let answer = parse_position(args, &line).and_then(|start| {
            let odds = adviser.odds(&start).map_err(|error| session.explain(error))?;
            Ok((odds, start))
        });
        match answer {
            Ok((odds, start)) => {
                output::write(&mut out, args.format, &odds, &start, index)?;
                out.flush()?;
                if let Some(note) = table_note(&odds, index) {
                    message::note(note);
                }
                if let Some(stop) = odds.stopped {
                    status = status.max(session.stopped(stop, args.advice_at_limit()).report());
                }
            }
            Err(error) => {
                let text = format!("line {line_number}: {error}");
                output::write_error(&mut out, args.format, &text, index)?;
                out.flush()?;
                message::error(text);
                status = status.max(Status::Error);
            }
        }
        if session.interrupt.is_raised() {
            return Ok(Status::Interrupted);
        }
        index += 1;
    }
    Ok(status)
}

/// Reads the next line, or returns `None` at the end of the input. A line that is far too long for a
/// board is skipped, so that it cannot fill the memory. The text "too long" takes its place, which
/// the caller then reports as a bad board.
fn next_line(lines: &mut dyn BufRead) -> io::Result<Option<Vec<u8>>> {
    /// The most bytes in a line. This is several times as many as the largest possible board needs.
    const MAX_LINE_BYTES: u64 = 64 << 10;
    let mut line = Vec::new();
    let length = lines.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64;
    if length == 0 {
        return Ok(None);
    }
    if length == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        lines.skip_until(b'\n')?;
        return Ok(Some(b"too long".to_vec()));
    }
    Ok(Some(line))
}

/// Parses a line that must hold exactly one board.
fn parse_position(args: &Args, line: &[u8]) -> Outcome<Start> {
    let input = args.source.reading.reader().read(line).map_err(|error| match error {
        ReadError::Syntax(error) => {
            let remedy = with_readings(&error.readings);
            Error::Message(format!("{}{remedy}", error.message))
        }
        error => Error::Message(error.to_string()),
    })?;
    match &input.entries[..] {
        [entry] => Ok(entry.board.clone().into()),
        entries => Err(Error::Message(format!(
            "the line has {} boards; put one board on each line",
            entries.len()
        ))),
    }
}
