use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use slidegraph::check::{Check, CheckError, Explanation, Failure, Report, Stage, Tried, Verdict};
use slidegraph::generate::obeys_judge;
use slidegraph::{Board, Depth, Move, Replay, Tile};

use crate::args::{Seed, TextOrJson, Threads, parse_time};
use crate::interrupt::Interrupt;
use crate::outcome::{Error, Outcome, Status};
use crate::source;
use crate::terminal::message::{self, harmless};
use crate::terminal::{StatusLine, Stdout, write_optimal_path};

/// Find a small board on which your solution is wrong, and say why
#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph check -- ./a.out
  slidegraph check -k 10 -- java Main")]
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
    threads: Threads,
    /// The program and its arguments, which are run without a shell
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    #[arg(value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> Outcome {
    let cases = args.cases.as_deref().map(read_cases).transpose()?.unwrap_or_default();
    let (interrupt, status_line) = (Interrupt::catch(), Arc::new(StatusLine::new()));
    interrupt.catch_hangup();
    let (line, planned) = (status_line.clone(), args.runs.get().saturating_add(cases.len()));
    let result = Check::new(&args.command[0])
        .args(&args.command[1..])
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
    interrupt.make_fatal();
    let report = match result {
        Ok(report) => report,
        Err(error @ CheckError::Stopped { stopped, .. }) => {
            message::incomplete(format!("{error}; let it run longer or lower --runs"));
            return Ok(stopped.into());
        }
        Err(error) => {
            let advice = "give the path of a compiled program (./a.out), \
                          or an interpreter and a script (python3 main.py)";
            return Err(Error::Message(format!("{error}; {advice}")));
        }
    };
    let mut out = Stdout::new();
    match (args.format, &report.failure) {
        (TextOrJson::Json, _) => out.json(&report)?,
        (TextOrJson::Text, None) => write_pass(&mut out, &report, args)?,
        (TextOrJson::Text, Some(failure)) => write_failure(&mut out, &report, failure, args)?,
    }
    out.flush()?;
    if let Some(stop) = report.stopped {
        message::incomplete(format!(
            "{stop}; let it run longer for a smaller board and a likely cause"
        ));
    }
    Ok(report
        .stopped
        .map_or(if report.failure.is_some() { Status::No } else { Status::Done }, Status::from))
}

/// A failure on a board that the judge would never give proves nothing, so those are passed over.
fn read_cases(path: &Path) -> Outcome<Vec<Board>> {
    let mut entries = source::read(path)?;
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

fn write_pass(out: &mut Stdout, report: &Report, args: &Args) -> io::Result<()> {
    let Tried { cases, edge_cases, telling, random, .. } = report.tried;
    writeln!(
        out,
        "{} on {} boards at {}:",
        out.bold("No failure found"),
        report.runs,
        Depth::Moves(args.moves)
    )?;
    let kinds = [
        (cases, "of your own"),
        (edge_cases, "edge cases"),
        (telling, "that expose known mistakes"),
        (random, "random"),
    ];
    for (count, kind) in kinds.into_iter().filter(|&(count, _)| count > 0) {
        writeln!(out, "{count:6} {kind}")?;
    }
    writeln!(
        out,
        "That does not prove the program right. For other boards, change --seed or raise --runs."
    )
}

fn write_failure(
    out: &mut Stdout,
    report: &Report,
    failure: &Failure,
    args: &Args,
) -> io::Result<()> {
    let verdict = match report.verdict {
        Verdict::Crash => "Crash",
        Verdict::Timeout => "Timeout",
        _ => "Wrong answer",
    };
    writeln!(out, "{} on this board, at {}:\n", out.bold(verdict), Depth::Moves(args.moves))?;
    writeln!(out, "{}\n", failure.board.to_judge_format())?;
    writeln!(out, "Expected: {}", failure.expected)?;
    match failure.actual.as_str() {
        "" => writeln!(out, "Actual:   nothing")?,
        number if number.parse::<i64>().is_ok() => writeln!(out, "Actual:   {number}")?,
        text => writeln!(out, "Actual:   {text:?}, but the judge wants the number alone")?,
    }
    if let Some(ending) = &failure.ending {
        writeln!(out, "Ending:   {ending}")?;
    }
    if !failure.stderr.is_empty() {
        const LINES: usize = 8;
        let stderr = harmless(&failure.stderr);
        writeln!(out, "\nThe end of its standard error:")?;
        stderr
            .lines()
            .skip(stderr.lines().count().saturating_sub(LINES))
            .try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    if failure.path.is_empty() {
        writeln!(out, "\nNo move improves on the start.")?;
    } else if report.verdict == Verdict::WrongAnswer {
        writeln!(out, "\nThe answer is reached by {}:", out.bold(&failure.path))?;
        write_optimal_path(out, &Replay::new(failure.board.clone(), failure.path.clone()))?;
    } else {
        writeln!(out, "\nThe answer is reached by {}.", out.bold(&failure.path))?;
    }
    if report.stopped.is_some() {
        return writeln!(
            out,
            "\nIncomplete: the board may not be the smallest, and no cause was looked for."
        );
    }
    if !failure.reproduced {
        writeln!(
            out,
            "\nIt did not fail when run again. Look for uninitialised memory, \
             randomness or a tight --timeout."
        )?;
    }
    match report.verdict {
        Verdict::Timeout => writeln!(out, "\nIf the program is only slow, raise --timeout."),
        Verdict::WrongAnswer if failure.explanations.is_empty() => {
            writeln!(
                out,
                "\nNo known mistake gives the same answers. \
                 To test one move at a time, compare with"
            )?;
            writeln!(out, "`slidegraph play MOVES --format board`.")
        }
        _ => failure
            .explanations
            .iter()
            .try_for_each(|explanation| write_explanation(out, explanation, report)),
    }
}

fn write_explanation(
    out: &mut Stdout,
    explanation: &Explanation,
    report: &Report,
) -> io::Result<()> {
    writeln!(out, "\n{} {}.", out.bold("Likely mistake:"), explanation.description)?;
    let boards = report.runs + report.shrink_runs;
    writeln!(
        out,
        "Rules with that mistake ({}) agree with every answer of its {boards} runs.",
        explanation.mistake
    )?;
    let Some(example) = &explanation.example else { return Ok(()) };
    let spelt = |tiles: &[Tile]| tiles.iter().map(Tile::to_string).collect::<Vec<_>>().join(" ");
    let line = if matches!(example.direction, Move::Left | Move::Right) {
        "A row"
    } else {
        "A column, from the top,"
    };
    writeln!(out, "\n{line} moved {}:", example.direction.name())?;
    writeln!(out, "  before    correct   yours")?;
    writeln!(
        out,
        "  {:10}{:10}{}",
        spelt(&example.before),
        spelt(&example.right),
        spelt(&example.wrong)
    )
}
