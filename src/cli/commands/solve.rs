use std::io::{self, Write};
use std::path::{Path, PathBuf};

use slidegraph::input::Entry;
use slidegraph::{AllPaths, Board, Depth, Search, Solution, Standstill, Tile};

use super::path_picture::PathPicture;
use crate::answers::{Answers, Finding};
use crate::options::{Moves, Resources, Source, TextOrJson, only, parse_tile};
use crate::outcome::{Outcome, Status, refuse};
use crate::session::Session;
use crate::terminal::{Text, write_optimal_path, write_table};

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph solve board.txt -k 10 --target 2048
  slidegraph solve board.txt --all
  slidegraph solve board.txt -o path.svg --animate")]
pub struct Args {
    #[command(flatten)]
    moves: Moves,
    /// Find the first path to a tile at least this large; exit with 1 if there is none
    #[arg(long, value_name = "TILE", value_parser = parse_tile, group = "question")]
    target: Option<Tile>,
    /// Find the first path to exactly this board; exit with 1 if there is none
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, group = "question")]
    to: Option<PathBuf>,
    /// Also count and list the shortest paths, and rate each first move
    #[arg(long, group = "question")]
    all: bool,
    /// How many paths --all lists
    #[arg(long, value_name = "N", default_value_t = 20, requires = "all")]
    max_paths: usize,
    /// How to write the result
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    picture: PathPicture,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Outcome {
    let output =
        args.picture.open(args.to.as_deref().into_iter().chain([args.source.path()]).collect())?;
    let input = args.source.read(args.resources)?;
    let input = if output.is_some() { only(input)? } else { input };
    let goal = args.to.as_deref().map(|path| read_goal(args, path, &input.entries)).transpose()?;
    let session = Session::start(args.resources, &input.entries);
    let moves = args.moves.or_stored(&input);
    let search = session.search(moves.search());
    let solve = |search: &Search, entry: &Entry| {
        let solution = match (args.target, &goal) {
            (Some(target), _) => search.solve_to(&entry.board, target),
            (_, Some(goal)) => search.route(&entry.board, goal),
            _ if args.all => search.solve_all(&entry.board, args.max_paths),
            _ => search.solve(&entry.board),
        };
        let tile = solution.replay.max_tile();
        let finding = if tile == solution.upper_bound {
            Finding::of(search, entry, tile, None)
        } else {
            Finding::default()
        };
        let finding = Finding {
            stopped: solution.stopped,
            negative: solution.reached == Some(false),
            ..finding
        };
        (solution, finding)
    };
    let write = |out: &mut Text, solution: &Solution, _| match (args.format, &goal) {
        (TextOrJson::Json, _) => out.json(solution),
        (TextOrJson::Text, Some(goal)) => write_route(out, solution, goal, moves.get()),
        (TextOrJson::Text, None) => write_text(out, solution, args.target, moves.get()),
    };

    let answers = Answers::new(&session, &input, args.format == TextOrJson::Text);
    let Some(output) = output else { return answers.search(&search, solve, write) };
    let (solution, finding) = solve(&search, &input.entries[0]);
    if output.is_stdout() {
        let status = output.conclude(&solution, solution.stopped, &session, "lower -k")?;
        return Ok(if finding.negative { Status::No } else { status });
    }
    output.deliver(&solution, &session)?;
    answers.print(std::iter::once(Ok((solution, finding))), write)
}

fn read_goal(args: &Args, path: &Path, entries: &[Entry]) -> Outcome<Board> {
    if path == Path::new("-") && args.source.path() == path {
        return refuse("the start and --to cannot both be standard input; name a file for one");
    }
    let reading = &args.source.reading;
    let Ok([goal]) =
        <[Entry; 1]>::try_from(reading.read(reading.reader().merged_tiles(), path)?.entries)
    else {
        return refuse(format!("{} has several boards; --to takes a file of one", path.display()));
    };
    let shape = |board: &Board| format!("{}x{}", board.rows(), board.cols());
    match entries.iter().find(|entry| shape(&entry.board) != shape(&goal.board)) {
        Some(start) => refuse(format!(
            "the board of --to is {}, but that of line {} is {}; give both the same size",
            shape(&goal.board),
            start.line,
            shape(&start.board)
        )),
        None => Ok(goal.board),
    }
}

fn write_route(out: &mut Text, solution: &Solution, goal: &Board, moves: Depth) -> io::Result<()> {
    let replay = &solution.replay;
    let sum = replay.last_board().sum();
    match (solution.stopped, replay.path().len() as u32) {
        (Some(stop), _) => {
            writeln!(out, "Incomplete: {stop} before any path to the board was found.")
        }
        _ if sum != goal.sum() => writeln!(
            out,
            "The board is out of reach: its tiles add up to {} and the start's to {sum}, which no move changes.",
            goal.sum()
        ),
        _ if solution.reached == Some(false) => {
            writeln!(out, "The board is out of reach within {moves}.")
        }
        (None, 0) => writeln!(out, "Path: none, the start is that board"),
        (None, length) => {
            writeln!(
                out,
                "Path to the board: {} ({})",
                out.bold(replay.path()),
                Depth::Moves(length)
            )?;
            write_optimal_path(out, replay)
        }
    }
}

fn write_text(
    out: &mut Text,
    solution: &Solution,
    target: Option<Tile>,
    moves: Depth,
) -> io::Result<()> {
    let replay = &solution.replay;
    let bound = solution.upper_bound;
    let tile = out.bold(replay.max_tile());
    if let Some(stop) = solution.stopped {
        writeln!(out, "Incomplete: {stop}.")?;
    }
    match (solution.stopped, target) {
        (Some(_), _) if replay.max_tile() == bound => {
            writeln!(out, "Largest tile within {moves}: {tile}, but there may be a shorter path.")?;
        }
        (Some(_), _) => {
            writeln!(out, "Best tile found: {tile}. Proven upper bound within {moves}: {bound}.")?
        }
        (None, Some(target)) if solution.reached == Some(true) => {
            writeln!(out, "Target {target} reached: {tile}")?
        }
        (None, Some(target)) => {
            writeln!(out, "Target {target} is out of reach. Largest tile within {moves}: {tile}")?
        }
        (None, None) => writeln!(out, "Largest tile within {moves}: {tile}")?,
    }
    match replay.path().len() as u32 {
        0 => writeln!(out, "Path: none, the start already has it")?,
        length => writeln!(out, "Path: {} ({})", out.bold(replay.path()), Depth::Moves(length))?,
    }
    if replay.path().is_empty() && solution.stopped.is_none() && solution.reached != Some(true) {
        write_why_none(out, replay.last_board(), moves)?;
    }
    write_optimal_path(out, replay)?;
    solution.all.iter().try_for_each(|all| write_all(out, all))
}

/// Says why no move improves on `start`.
fn write_why_none(out: &mut Text, start: &Board, moves: Depth) -> io::Result<()> {
    match Search::new().moves(moves).standstill(start) {
        Standstill::Stuck => return writeln!(out, "The board is stuck: no move changes it."),
        Standstill::Final => {
            writeln!(out, "The board is not stuck, but no number of moves makes a larger tile.")?
        }
        Standstill::OutOfMoves(Some(more)) => writeln!(
            out,
            "The board is only out of moves: -k {more} reaches {}.",
            2 * start.max_tile().value()
        )?,
        Standstill::OutOfMoves(None) => {
            writeln!(out, "The board is not stuck, only out of moves; a higher -k may reach more.")?
        }
    }
    if (start.rows(), start.cols()) == (4, 4) {
        writeln!(
            out,
            "For the real game, in which a tile appears after each move, use `slidegraph odds`."
        )?;
    }
    Ok(())
}

fn write_all(out: &mut Text, all: &AllPaths) -> io::Result<()> {
    let is_cut = all.path_count > (all.paths.len() as u64).into() && !all.paths.is_empty();
    let listed = if is_cut {
        format!(", of which the first {} are", all.paths.len())
    } else {
        String::new()
    };
    writeln!(out, "\nShortest paths: {}{listed}", out.bold(&all.path_count))?;
    let length = all.paths.first().map_or(0, |path| path.len());
    for paths in all.paths.chunks((out.width / (length + 2)).max(1)).filter(|_| length > 0) {
        writeln!(out, "{}", paths.iter().map(|path| format!("  {path}")).collect::<String>())?;
    }
    let rows = all.first_moves.iter().map(|(direction, outcome)| {
        let cells = outcome.map_or(["-".into(), "-".into()], |best| {
            [best.max_tile.to_string(), best.moves.to_string()]
        });
        [direction.name().to_owned()].into_iter().chain(cells).collect()
    });
    writeln!(out)?;
    write_table(out, &["first move", "largest tile", "moves"], &rows.collect::<Vec<_>>(), None)
}
