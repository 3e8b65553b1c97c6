use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use slidegraph::check::CheckError;
use slidegraph::generate::{Demand, DemandError, Family, Generator};
use slidegraph::{Board, Depth};

use crate::options::{Moves, Resources, Seed, Size, parse_size};
use crate::outcome::{Error, Outcome, Status, refuse};
use crate::output_file::OutputFile;
use crate::session::Session;
use crate::terminal::{Text, message};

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
    let mut out = session.text();
    let mut generator = Generator::new(args.seed.get());
    let (rows, cols) = args.size;
    session.interrupt.lower(args.needs_moves.is_none());
    for _ in 0..args.count {
        let found = match args.needs_moves {
            None => generator.rectangle(args.family, rows, cols).map_err(DemandError::from),
            Some(moves) => Demand::new(moves, rows, cols)
                .family(args.family)
                .limits(session.limits())
                .find(&mut generator),
        };
        match found {
            Ok(board) => write_board(&mut out, &board)?,
            Err(error) => return give_up(&mut out, &error, session),
        }
        if args.needs_moves.is_some() {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(Status::Done)
}

/// The judge's format has no way to give a rectangle.
fn write_board(out: &mut Text, board: &Board) -> io::Result<()> {
    if board.is_square() {
        writeln!(out, "{}", board.to_judge_format())
    } else {
        writeln!(out, "{board:?}")
    }
}

/// The best board is still given, under a comment that keeps it from passing for what was asked.
fn give_up(out: &mut Text, error: &DemandError, session: &Session) -> Outcome {
    const LESS: &str = "lower --needs-moves, or try another --size or --seed";
    let DemandError::NotFound { stopped, best, most_moves } = error else {
        return refuse(error.to_string());
    };
    if let Some(best) = best {
        writeln!(out, "# incomplete: this board needs only {}", Depth::Moves(*most_moves))?;
        write_board(out, best)?;
    }
    out.flush()?;
    message::incomplete(format!(
        "{error}; {}",
        stopped.map_or(LESS.to_owned(), |stop| session.remedy(stop, LESS))
    ));
    Ok(stopped.map_or(Status::No, Status::from))
}

fn write_suite(folder: &Path, args: &Args, session: &Session) -> Outcome {
    let cases = session.search(args.moves.search()).suite(args.seed.get());
    session.status_line.clear();
    let cases = cases.map_err(|error| match error {
        CheckError::Stopped { stopped, .. } => Error::stopped(
            stopped,
            format!("no test was written; {}", session.remedy(stopped, "lower -k")),
        ),
        error => Error::Message(format!("{error}; lower -k")),
    })?;
    fs::create_dir_all(folder).or_else(|error| {
        refuse(format!("cannot write {}: {error}; choose another folder", folder.display()))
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
    session.interrupt.catch_all();
    for (path, text) in &missing {
        OutputFile::open(path)?.write(|file| file.write_all(text.as_bytes()))?;
    }
    message::note(format!(
        "{} tests for {} are in {}",
        cases.len(),
        args.moves.get(),
        folder.display()
    ));
    Ok(Status::Done)
}
