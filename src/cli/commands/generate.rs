use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use slidegraph::check::{self, Check, CheckError};
use slidegraph::generate::{Demand, DemandError, Family, Generator};
use slidegraph::{Board, Depth};

use crate::options::{Moves, Resources, Seed, Size, parse_size};
use crate::outcome::{Error, Outcome, Status, refuse};
use crate::session::Session;
use crate::terminal::{Text, grouped, message};

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph gen --size 20 --family dense --seed 7 > board.txt
  slidegraph gen --size 4 --needs-moves 40
  slidegraph gen --suite tests -k 10")]
pub struct Args {
    /// The side of each board, or its rows and columns, from 1 to 32
    #[arg(long, value_name = "N|RxC", value_parser = parse_size, default_value = "4")]
    size: Size,
    /// The kind of board
    #[arg(long, value_name = "F", value_enum, default_value = "mixed")]
    family: Family,
    #[command(flatten)]
    seed: Seed,
    /// How many boards to write
    #[arg(long, value_name = "C", default_value_t = 1)]
    count: u64,
    /// Search for boards whose optimal path at `-k M` has M moves
    #[arg(long, value_name = "M", value_parser = clap::value_parser!(u32).range(..=i64::from(Depth::MAX_PARSED)))]
    needs_moves: Option<u32>,
    /// Write tests for a judge of -k moves into this folder, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["size", "family", "count", "needs_moves"])]
    suite: Option<PathBuf>,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Outcome {
    let session = Session::start(args.resources, &[]);
    match (&args.suite, args.moves.moves) {
        (Some(folder), _) => write_suite(folder, args, &session),
        (None, Some(_)) => {
            refuse("-k is for --suite; for boards that need their moves, use --needs-moves")
        }
        (None, None) => write_boards(args, &session),
    }
}

fn write_boards(args: &Args, session: &Session) -> Outcome {
    let (mut out, mut generator, (rows, cols)) =
        (Text::new(), Generator::new(args.seed.seed), args.size);
    if args.needs_moves.is_none() {
        session.interrupt.lower(true);
    }
    for _ in 0..args.count {
        let found = match args.needs_moves {
            None => generator.rectangle(args.family, rows, cols).map_err(DemandError::from),
            Some(moves) => {
                let line = session.status_line.clone();
                let show = move |tried, most| {
                    line.show(|| {
                        format!(
                            "{} boards tried · the best needs {most} of {moves} moves",
                            grouped(tried)
                        )
                    })
                };
                Demand::new(moves, rows, cols)
                    .family(args.family)
                    .limits(session.limits())
                    .on_progress(show)
                    .find(&mut generator)
            }
        };
        match found {
            // The judge's format has no way to give a rectangle.
            Ok(board) if board.is_square() => writeln!(out, "{}", board.to_judge_format())?,
            Ok(board) => writeln!(out, "{board:?}")?,
            Err(error) => {
                session.status_line.clear();
                out.print()?;
                return Ok(explain(&error, session));
            }
        }
        if out.is_due() {
            session.status_line.clear();
            out.print()?;
        }
    }
    session.status_line.clear();
    out.print()?;
    Ok(Status::Done)
}

fn explain(error: &DemandError, session: &Session) -> Status {
    const LESS: &str = "lower --needs-moves, or try another --size or --seed";
    if let &DemandError::Stopped { stopped, .. } = error {
        message::incomplete(format!("{error}; {}", session.remedy(stopped, LESS)));
        return stopped.into();
    }
    message::incomplete(format!("{error}; {LESS}"));
    Status::No
}

fn write_suite(folder: &Path, args: &Args, session: &Session) -> Outcome {
    let Depth::Moves(moves @ ..=Check::MAX_MOVES) = args.moves.get() else {
        return refuse(format!("a suite is for 0 to {} moves; lower -k", Check::MAX_MOVES));
    };
    let failed = |path: &Path, error: io::Error| {
        Error::Message(format!("cannot write {}: {error}; choose another folder", path.display()))
    };
    fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
    let cases =
        check::suite(moves, args.seed.seed, &session.limits()).map_err(|error| match error {
            CheckError::Stopped { stopped, .. } => Error::stopped(
                stopped,
                format!("no test was written; {}", session.remedy(stopped, "lower -k")),
            ),
            error => Error::Message(error.to_string()),
        })?;
    let files = cases.iter().flat_map(|case| {
        let texts = [("in", Board::to_judge_format(&case.board)), ("out", case.answer.to_string())];
        texts.map(|(extension, text)| {
            (folder.join(&case.name).with_extension(extension), text + "\n")
        })
    });
    // A file that is already right needs no writing, so the same command can be run twice.
    let missing: Vec<_> = files
        .filter(|(path, text)| !fs::read(path).is_ok_and(|old| old == text.as_bytes()))
        .collect();
    if let Some((path, _)) = missing.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return refuse(format!(
            "{} is there already and differs, so nothing was written; choose another folder",
            path.display()
        ));
    }
    for (path, text) in &missing {
        File::create_new(path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(|error| failed(path, error))?;
    }
    message::note(format!(
        "{} tests for {} are in {}",
        cases.len(),
        Depth::Moves(moves),
        folder.display()
    ));
    Ok(Status::Done)
}
