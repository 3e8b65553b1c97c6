//! The `check` command, which tests a solution and prints the report.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use slidegraph::Board;
use slidegraph::check::{Check, CheckError, Lang, Passage};
use slidegraph::generate::obeys_judge;

use crate::options::{Optional, Reading, Resources, Seed, TextOrJson, Threads, parse_time};
use crate::outcome::{Error, Outcome, Status, refuse};
use crate::session::{Limited, Session};
use crate::terminal::{Text, message, write_panels, write_prose};

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph check main.cpp
  slidegraph check Main.java -k 10 --lang ko
  slidegraph check -- ./a.out")]
pub struct Args {
    /// A source file to build as the judge does: C, C++, Python, Java, Kotlin, Rust, Go or JavaScript
    #[arg(value_name = "SOURCE", required_unless_present = "command", value_hint = clap::ValueHint::FilePath)]
    words: Vec<OsString>,
    /// The most moves to make: 0 to 12
    #[arg(short = 'k', long, value_name = "K", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Check::MAX_MOVES)))]
    moves: u32,
    /// How many boards to try [default: 600, or 200 for Java, Kotlin, Python and JavaScript]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    #[command(flatten)]
    seed: Seed,
    /// How long one run may take, such as 10, 0.5 or 2m [default: the judge's limit and 4 s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    timeout: Option<Duration>,
    /// Boards of your own, to try first
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    cases: Option<PathBuf>,
    /// How to write the result
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
    /// The language of the text [default: that of the locale]
    #[arg(long, value_enum)]
    lang: Option<Lang>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    threads: Threads,
    /// A program and its arguments, to run as it is
    #[arg(value_name = "PROGRAM", last = true)]
    command: Vec<OsString>,
}

impl Args {
    /// Converts the arguments into the settings of a check.
    fn check(&self) -> Outcome<Check> {
        let words: Vec<_> = self.words.iter().chain(&self.command).collect();
        let is_source = self.words.first().is_some_and(|word| Check::is_source(word.as_ref()));
        let check = match words[..] {
            [source] if is_source => Check::of_source(source),
            _ if is_source => {
                return refuse("a source is checked alone, and takes no arguments; give one file");
            }
            _ => Check::new(words[0]).args(&words[1..]),
        };
        let cases =
            self.cases.as_deref().map(|path| read_cases(path, &self.reading)).transpose()?;
        Ok(check
            .moves(self.moves)
            .seed(self.seed.get())
            .with(self.runs.map(NonZeroUsize::get), Check::runs)
            .with(self.timeout, Check::timeout)
            .with(cases, Check::cases))
    }

    fn lang(&self) -> Lang {
        self.lang.unwrap_or_else(|| Lang::of_locale(&sys_locale::get_locale().unwrap_or_default()))
    }
}

pub fn run(args: &Args) -> Outcome {
    let check = args.check()?;
    let session = Session::start(Resources { threads: args.threads, ..Resources::default() }, &[]);
    session.interrupt.catch_all();
    let result = check.limits(session.limits()).run();
    session.status_line.clear();
    session.interrupt.lower(true);
    let report = result.map_err(|error| match error {
        CheckError::Stopped { stopped, .. } => {
            Error::Stopped(stopped, format!("{error}; let it run longer or lower --runs"))
        }
        CheckError::Run { .. } => Error::Message(format!(
            "{error}; give a source file (main.cpp), or after `--` the path of a program (./a.out)"
        )),
        error => Error::Message(error.to_string()),
    })?;

    let mut out = session.text();
    match args.format {
        TextOrJson::Json => out.json(&report)?,
        TextOrJson::Text => write_passages(&mut out, &report.passages(args.lang()))?,
    }
    out.flush()?;
    match report.stopped {
        Some(stop) => {
            Err(Error::stopped(stop, "let it run longer for a smaller board and a likely cause"))
        }
        None => Ok(if report.failure.is_some() { Status::No } else { Status::Done }),
    }
}

fn write_passages(out: &mut Text, passages: &[Passage]) -> io::Result<()> {
    for (index, passage) in passages.iter().enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        match passage {
            Passage::Prose(text) => {
                write!(out, "{gap}")?;
                write_prose(out, text)?;
            }
            Passage::Verbatim(lines) => writeln!(out, "{gap}{lines}")?,
            Passage::Boards(panels) => write_panels(out, panels)?,
        }
    }
    Ok(())
}

/// Reads the boards of `--cases`. A board that breaks the judge's rules for input is skipped with a
/// warning, because a correct solution does not have to handle such a board.
fn read_cases(path: &Path, reading: &Reading) -> Outcome<Vec<Board>> {
    let entries = reading.read(reading.reader(), path)?.entries;
    let (fair, unfair): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| obeys_judge(&entry.board));
    for entry in unfair {
        let rules = "square, a side of 1 to 20, tiles from 2 to 1024, at least one";
        message::warning(format!(
            "line {}: skipped, since the judge's boards are {rules}",
            entry.line
        ));
    }
    Ok(fair.into_iter().map(|entry| entry.board).collect())
}
