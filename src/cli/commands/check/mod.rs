mod report;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use slidegraph::check::{Build, Check, CheckError, Stage};
use slidegraph::generate::obeys_judge;
use slidegraph::{Board, Stop};

use crate::options::{Reading, Resources, Seed, TextOrJson, Threads, parse_time};
use crate::outcome::{Error, Outcome, Status};
use crate::session::Session;
use crate::terminal::{Text, message};
use report::{write_failure, write_pass};

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph check main.cpp
  slidegraph check -k 10 Main.java
  slidegraph check -- ./a.out")]
pub struct Args {
    /// The most moves to make: 0 to 12
    #[arg(short = 'k', long, value_name = "K", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Check::MAX_MOVES)))]
    moves: u32,
    /// How many boards to try; shrinking a failure takes more runs
    #[arg(long, value_name = "N")]
    #[arg(default_value_t = NonZeroUsize::new(Check::DEFAULT_RUNS).expect("not zero"))]
    runs: NonZeroUsize,
    #[command(flatten)]
    seed: Seed,
    /// How long one run may take, such as 10, 0.5 or 2m
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "5")]
    timeout: Duration,
    /// Boards of your own, to try first
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    cases: Option<PathBuf>,
    /// How to write the result
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    threads: Threads,
    /// A source file to build (C, C++, Python, Java, Kotlin, Rust, Go, JavaScript), or after `--` a
    /// program and its arguments
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    #[arg(value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> Outcome {
    let cases = args
        .cases
        .as_deref()
        .map(|path| read_cases(path, &args.reading))
        .transpose()?
        .unwrap_or_default();
    let session = Session::start(Resources::default(), &[]);
    let Session { interrupt, status_line, .. } = &session;
    interrupt.catch_all();
    let build = build(&args.command, &session)?;
    let check = build
        .as_ref()
        .map_or_else(|| Check::new(&args.command[0]).args(&args.command[1..]), Build::check);
    let (line, planned) = (status_line.clone(), args.runs.get().saturating_add(cases.len()));
    let result = check
        .moves(args.moves)
        .runs(args.runs.get())
        .seed(args.seed.seed)
        .timeout(args.timeout)
        .cases(cases)
        .threads(args.threads.count())
        .cancel_on(interrupt.raised.clone())
        .on_progress(move |stage, runs| {
            line.show(|| match stage {
                Stage::Searching => format!("trying boards: {runs} of {planned}"),
                Stage::Shrinking => format!("shrinking a failure: run {runs}"),
                _ => "comparing with the known mistakes".to_owned(),
            });
        })
        .run();
    status_line.clear();
    drop(build);
    interrupt.lower(true);
    let report = match result {
        Ok(report) => report,
        Err(error @ CheckError::Stopped { stopped, .. }) => {
            message::incomplete(format!("{error}; let it run longer or lower --runs"));
            return Ok(stopped.into());
        }
        Err(error) => {
            let advice =
                "give a source file (main.cpp), or after `--` the path of a program (./a.out)";
            return Err(Error::Message(format!("{error}; {advice}")));
        }
    };
    let mut out = Text::new();
    match (args.format, &report.failure) {
        (TextOrJson::Json, _) => out.json(&report)?,
        (TextOrJson::Text, None) => write_pass(&mut out, &report, args.moves)?,
        (TextOrJson::Text, Some(failure)) => write_failure(&mut out, &report, failure, args.moves)?,
    }
    out.print()?;
    if let Some(stop) = report.stopped {
        message::incomplete(format!(
            "{stop}; let it run longer for a smaller board and a likely cause"
        ));
    }
    Ok(report
        .stopped
        .map_or(if report.failure.is_some() { Status::No } else { Status::Done }, Status::from))
}

/// The program built from `command`, if that is one source file. After `--` it never is.
fn build(command: &[OsString], session: &Session) -> Outcome<Option<Build>> {
    let source = Path::new(&command[0]);
    if command.len() > 1 || !Build::knows(source) || std::env::args_os().any(|word| word == "--") {
        return Ok(None);
    }
    Build::new(source, &session.limits()).map(Some).map_err(|error| {
        match session.interrupt.is_raised() {
            true => Error::stopped(Stop::Cancelled, "nothing was checked".to_owned()),
            false => Error::Message(format!("cannot build {}: {error}", source.display())),
        }
    })
}

/// A failure on a board that the judge would never give proves nothing, so those are passed over.
fn read_cases(path: &Path, reading: &Reading) -> Outcome<Vec<Board>> {
    let mut entries = reading.read(path)?;
    entries.retain(|entry| {
        let obeys = obeys_judge(&entry.board);
        if !obeys {
            let rules = "square, a side of 1 to 20, tiles from 2 to 1024, at least one";
            message::warning(format!(
                "line {}: skipped, since the judge's boards are {rules}",
                entry.line
            ));
        }
        obeys
    });
    Ok(entries.into_iter().map(|entry| entry.board).collect())
}
