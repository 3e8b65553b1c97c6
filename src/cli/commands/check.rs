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
use crate::session::Session;
use crate::terminal::{Text, message, write_panels, write_prose};

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph check main.cpp
  slidegraph check Main.java -k 10 --lang ko
  slidegraph check -- ./a.out")]
pub struct Args {
    /// The source file of your solution, in C, C++, Python, Java, Kotlin, Rust, Go or JavaScript
    #[arg(value_name = "SOURCE", required_unless_present = "command", value_hint = clap::ValueHint::FilePath)]
    words: Vec<OsString>,
    /// The move limit that your solution uses, from 0 to 12
    #[arg(short = 'k', long, value_name = "K", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Check::MAX_MOVES)))]
    moves: u32,
    /// How many boards to try [default: 600, or 200 for Java, Kotlin, Python and JavaScript]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    #[command(flatten)]
    seed: Seed,
    /// Stop your program if one run takes longer than this, such as 10, 0.5 or 2m [default: the
    /// judge's time limit plus 4 seconds]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    timeout: Option<Duration>,
    /// A file of your own boards, which are tried before the generated boards
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    cases: Option<PathBuf>,
    /// The format of the report
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
    /// The language of the report [default: your system's language]
    #[arg(long, value_enum)]
    lang: Option<Lang>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    threads: Threads,
    /// A command that runs your solution, with its arguments. Use this instead of a source file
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
                return refuse("give only one source file, with no arguments after it");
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
            Error::Stopped(stopped, format!("{error}; let the check run longer, or use a smaller --runs"))
        }
        CheckError::Run { .. } => Error::Message(format!(
            "{error}; give a source file such as main.cpp, or write `--` and then the path of a program, such as `-- ./a.out`"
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
        Some(stop) => Err(Error::stopped(
            stop,
            "let the check finish to get a smaller board and the likely cause",
        )),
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
        let rules = "The judge's boards are square, are at most 20x20, and have at least one tile. \
            Every tile is between 2 and 1024";
        message::warning(format!(
            "line {}: skipped this board, because the judge would never give it. {rules}",
            entry.line
        ));
    }
    Ok(fair.into_iter().map(|entry| entry.board).collect())
}
