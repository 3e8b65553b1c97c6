//! `slidegraph gen` writes random boards, boards with special properties, or tests for a judge.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use slidegraph::check::CheckError;
use slidegraph::generate::{Demand, DemandError, Family, Generator, most_states};
use slidegraph::{Board, Depth};

use crate::options::{Moves, Resources, Seed, Size, States, parse_size};
use crate::outcome::{Error, Outcome, Status, refuse};
use crate::output_file::OutputFile;
use crate::session::Session;
use crate::terminal::{Text, grouped, message};

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph gen --size 20 --family dense --seed 7 > board.txt
  slidegraph gen --size 4 --needs-moves 40
  slidegraph gen --size 4 --most-states -k 10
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
    /// Search for boards that have as many states as possible within -k moves
    #[arg(long, conflicts_with = "needs_moves")]
    most_states: bool,
    #[command(flatten)]
    states: States,
    /// Write tests for a judge of -k moves into this folder, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["size", "family", "count", "needs_moves", "most_states"])]
    suite: Option<PathBuf>,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Outcome {
    let session = Session::start(args.resources, &[]);
    if args.most_states {
        return write_boards_with_most_states(args, &session);
    }
    if args.states.symmetry.is_some() || args.states.dedup.is_some() {
        return refuse("--symmetry and --dedup have an effect only with --most-states");
    }
    if let Some(folder) = &args.suite {
        return write_suite(folder, args, &session);
    }
    if args.moves.moves.is_some() {
        return refuse(
            "-k is for --suite and --most-states; for boards that need their moves, use --needs-moves",
        );
    }
    match args.needs_moves {
        Some(moves) => write_boards_that_need(moves, args, &session),
        None => write_random_boards(args, &session),
    }
}

fn write_random_boards(args: &Args, session: &Session) -> Outcome {
    let mut out = session.text();
    let mut generator = Generator::new(args.seed.get());
    let (rows, cols) = args.size;
    // The loop below never checks for Ctrl-C, so let Ctrl-C end the process directly.
    session.interrupt.lower(true);
    for _ in 0..args.count {
        let board = generator.rectangle(args.family, rows, cols);
        write_board(&mut out, &board.or_else(|error| refuse(error.to_string()))?)?;
    }
    out.flush()?;
    Ok(Status::Done)
}

fn write_boards_that_need(moves: u32, args: &Args, session: &Session) -> Outcome {
    let mut out = session.text();
    let mut generator = Generator::new(args.seed.get());
    let (rows, cols) = args.size;
    for _ in 0..args.count {
        let demand = Demand::new(moves, rows, cols).family(args.family).limits(session.limits());
        match demand.find(&mut generator) {
            Ok(board) => write_board(&mut out, &board)?,
            Err(error) => return give_up(&mut out, &error, session),
        }
        out.flush()?;
    }
    Ok(Status::Done)
}

fn write_boards_with_most_states(args: &Args, session: &Session) -> Outcome {
    let mut out = session.text();
    let mut generator = Generator::new(args.seed.get());
    let (rows, cols) = args.size;
    let search = args.states.search(&args.moves)?;
    for _ in 0..args.count {
        let search = session.search(search.clone());
        let found = most_states(&search, &mut generator, args.family, rows, cols)
            .or_else(|error| refuse(error.to_string()))?;
        if let Some(board) = &found.board {
            if found.stopped.is_some() {
                writeln!(out, "# incomplete: the search for this board was stopped early")?;
            }
            write_board(&mut out, board)?;
            out.flush()?;
            let verdict = if found.is_maximum {
                "no board can have more"
            } else {
                "it is the best that was found, and another board may have more"
            };
            let noun = if found.states == 1 { "state" } else { "states" };
            message::note(format!("this board has {} {noun}; {verdict}", grouped(found.states)));
        }
        if let Some(stop) = found.stopped {
            return Err(session.stopped(stop, "lower -k"));
        }
    }
    Ok(Status::Done)
}

/// Writes a square board in the judge's format. Any other board is written as nested brackets, because
/// the judge's format cannot give its shape.
pub fn write_board(out: &mut Text, board: &Board) -> io::Result<()> {
    if board.is_square() {
        writeln!(out, "{}", board.to_judge_format())
    } else {
        writeln!(out, "{board:?}")
    }
}

/// Ends the command after `--needs-moves` has failed. The best board that was found is still written,
/// below a line such as "# incomplete: this board needs only 3 moves".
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
    // A file that already has the right content is skipped, so the same command can be run twice.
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
