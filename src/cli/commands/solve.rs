//! The command `solve`, which finds the largest tile and shows the moves that lead to it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use slidegraph::input::Entry;
use slidegraph::{AllPaths, Board, Depth, MovePath, Search, Solution, Standstill, Tile};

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
    /// Find a shortest path to a tile at least this large; exit with status 1 if there is none
    #[arg(long, value_name = "TILE", value_parser = parse_tile, group = "question")]
    target: Option<Tile>,
    /// Find a shortest path to the board in this file; exit with status 1 if there is none
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, group = "question")]
    to: Option<PathBuf>,
    /// Also count and list the shortest paths, and show the best result after each first move
    #[arg(long, group = "question")]
    all: bool,
    /// With --all, list at most this many paths
    #[arg(long, value_name = "N", default_value_t = 20, requires = "all")]
    max_paths: usize,
    /// The format of the output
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
    let mut input_paths = vec![args.source.path()];
    input_paths.extend(args.to.as_deref());
    let picture = args.picture.open(input_paths)?;
    let input = args.source.read(args.resources)?;
    let input = if picture.is_some() { only(input)? } else { input };
    let goal = args.to.as_deref().map(|path| read_goal(args, path, &input.entries)).transpose()?;
    let session = Session::start(args.resources, &input.entries);
    let moves = args.moves.or_stored(&input);
    let search = session.search(moves.search());
    let solve = |search: &Search, entry: &Entry| solve_board(args, goal.as_ref(), search, entry);
    let write = |out: &mut Text, solution: &Solution, _| match (args.format, &goal) {
        (TextOrJson::Json, _) => out.json(solution),
        (TextOrJson::Text, Some(goal)) => write_route(out, solution, goal, moves.get()),
        (TextOrJson::Text, None) => write_solution(out, solution, args.target, moves.get()),
    };

    let answers = Answers::new(&session, &input, args.format == TextOrJson::Text);
    let Some(picture) = picture else { return answers.search(&search, solve, write) };
    let (solution, finding) = solve(&search, &input.entries[0]);
    if picture.is_stdout() {
        let status = picture.conclude(&solution, solution.stopped, &session, "lower -k")?;
        return Ok(if finding.is_unreachable { Status::No } else { status });
    }
    picture.deliver(&solution, &session)?;
    answers.print(std::iter::once(Ok((solution, finding))), write)
}

/// Runs the search that the flags ask for on one board. `goal` is the board of `--to`, if given.
fn solve_board(
    args: &Args,
    goal: Option<&Board>,
    search: &Search,
    entry: &Entry,
) -> (Solution, Finding) {
    let solution = if let Some(target) = args.target {
        search.solve_to(&entry.board, target)
    } else if let Some(goal) = goal {
        search.route(&entry.board, goal)
    } else if args.all {
        search.solve_all(&entry.board, args.max_paths)
    } else {
        search.solve(&entry.board)
    };
    // The input may state the largest tile of this board. Check that claim only if the search has
    // proved that no tile larger than `tile` is possible.
    let tile = solution.replay.max_tile();
    let mut finding = if tile == solution.upper_bound {
        Finding::of(search, entry, tile, None)
    } else {
        Finding::default()
    };
    finding.stopped = solution.stopped;
    finding.is_unreachable = solution.reached == Some(false);
    (solution, finding)
}

/// Reads the board of `--to` from `path`. Fails unless that board has the shape of all the `starts`.
fn read_goal(args: &Args, path: &Path, starts: &[Entry]) -> Outcome<Board> {
    if path == Path::new("-") && args.source.path() == path {
        return refuse(
            "the start board and --to cannot both come from standard input; put one of them in a file",
        );
    }
    let reading = &args.source.reading;
    let mut entries = reading.read(reading.reader().merged_tiles(), path)?.entries;
    if entries.len() != 1 {
        let name = path.display();
        return refuse(format!("{name} has several boards; --to needs a file with only one board"));
    }
    let goal = entries.remove(0).board;
    for start in starts {
        if shape(&start.board) != shape(&goal) {
            return refuse(format!(
                "the board of --to is {}, but the start board on line {} is {}; both must have the same size",
                shape(&goal),
                start.line,
                shape(&start.board)
            ));
        }
    }
    Ok(goal)
}

fn shape(board: &Board) -> String {
    format!("{}x{}", board.rows(), board.cols())
}

/// Writes the result of `--to`: the path to the board `goal`, or the reason why there is no path.
fn write_route(out: &mut Text, solution: &Solution, goal: &Board, moves: Depth) -> io::Result<()> {
    if let Some(stop) = solution.stopped {
        return writeln!(out, "Incomplete: {stop} before any path to the board was found.");
    }
    let replay = &solution.replay;
    let (start_sum, goal_sum) = (replay.last_board().sum(), goal.sum());
    if start_sum != goal_sum {
        return writeln!(
            out,
            "The board cannot be reached. Its tiles add up to {goal_sum}, but the start board's tiles add up to {start_sum}, and no move changes the sum."
        );
    }
    if solution.reached == Some(false) {
        return writeln!(out, "The board cannot be reached within {moves}.");
    }
    if replay.path().is_empty() {
        return writeln!(out, "Path: no move is needed, because the two boards are equal");
    }
    writeln!(out, "Path to the board: {}", describe_path(out, replay.path()))?;
    write_optimal_path(out, replay)
}

/// Formats `path` together with its length, as in "LU (2 moves)".
fn describe_path(out: &Text, path: &MovePath) -> String {
    format!("{} ({})", out.bold(path), Depth::Moves(path.len() as u32))
}

/// Writes the largest tile, the path to that tile, and the board after each move of the path.
fn write_solution(
    out: &mut Text,
    solution: &Solution,
    target: Option<Tile>,
    moves: Depth,
) -> io::Result<()> {
    let replay = &solution.replay;
    write_largest_tile(out, solution, target, moves)?;
    if replay.path().is_empty() {
        writeln!(out, "Path: no move is needed, because the start board already has this tile")?;
        let wanted_larger_tile = solution.reached != Some(true);
        if wanted_larger_tile && solution.stopped.is_none() {
            write_why_no_larger_tile(out, replay.last_board(), moves)?;
        }
    } else {
        writeln!(out, "Path: {}", describe_path(out, replay.path()))?;
    }
    write_optimal_path(out, replay)?;
    if let Some(all) = &solution.all {
        write_shortest_paths(out, all)?;
        write_first_moves(out, all)?;
    }
    Ok(())
}

/// Writes the largest tile that the search found. If the search was stopped early, the text also says
/// what remains unknown.
fn write_largest_tile(
    out: &mut Text,
    solution: &Solution,
    target: Option<Tile>,
    moves: Depth,
) -> io::Result<()> {
    let tile = out.bold(solution.replay.max_tile());
    if let Some(stop) = solution.stopped {
        writeln!(out, "Incomplete: {stop}.")?;
        let bound = solution.upper_bound;
        if solution.replay.max_tile() == bound {
            return writeln!(
                out,
                "Largest tile within {moves}: {tile}, but there may be a shorter path."
            );
        }
        return writeln!(
            out,
            "Largest tile found so far: {tile}. No tile larger than {bound} is possible within {moves}."
        );
    }
    match target {
        Some(target) if solution.reached == Some(true) => {
            writeln!(out, "Target {target} reached: {tile}")
        }
        Some(target) => {
            writeln!(out, "Target {target} cannot be reached. Largest tile within {moves}: {tile}")
        }
        None => writeln!(out, "Largest tile within {moves}: {tile}"),
    }
}

/// Explains why no path within the move limit makes a larger tile than the board `start` already has.
fn write_why_no_larger_tile(out: &mut Text, start: &Board, moves: Depth) -> io::Result<()> {
    match Search::new().moves(moves).standstill(start) {
        Standstill::Stuck => return writeln!(out, "The board is stuck: no move changes it."),
        Standstill::Final => {
            writeln!(out, "The tiles can move, but no number of moves makes a larger tile.")?
        }
        Standstill::OutOfMoves(Some(needed)) => {
            let larger_tile = 2 * start.max_tile().value();
            writeln!(out, "A larger tile needs more moves: -k {needed} reaches {larger_tile}.")?
        }
        Standstill::OutOfMoves(None) => {
            writeln!(out, "The tiles can move, so a higher -k may reach a larger tile.")?
        }
    }
    // A 4x4 board often comes from a real game, and its user may not know that `solve` adds no tiles.
    if (start.rows(), start.cols()) == (4, 4) {
        writeln!(
            out,
            "For the real game, in which a tile appears after each move, use `slidegraph odds`."
        )?;
    }
    Ok(())
}

/// Writes the number of shortest paths, and then lists the paths, several on each line. The list has
/// only the first `--max-paths` paths.
fn write_shortest_paths(out: &mut Text, all: &AllPaths) -> io::Result<()> {
    const INDENT: &str = "  ";
    let listed = all.paths.len();
    write!(out, "\nShortest paths: {}", out.bold(&all.path_count))?;
    if listed > 0 && all.path_count > (listed as u64).into() {
        write!(out, " (the list shows only the first {listed})")?;
    }
    writeln!(out)?;

    let path_length = all.paths.first().map_or(0, |path| path.len());
    if path_length == 0 {
        return Ok(());
    }
    let paths_per_line = (out.width / (INDENT.len() + path_length)).max(1);
    for paths in all.paths.chunks(paths_per_line) {
        for path in paths {
            write!(out, "{INDENT}{path}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Writes a table with a row for each first move. The row gives the largest tile that a path with this
/// first move can reach, and the number of moves that this tile needs.
fn write_first_moves(out: &mut Text, all: &AllPaths) -> io::Result<()> {
    let mut rows = Vec::new();
    for (direction, best) in &all.first_moves {
        let (tile, moves) = match best {
            Some(best) => (best.max_tile.to_string(), best.moves.to_string()),
            None => ("-".to_owned(), "-".to_owned()),
        };
        rows.push(vec![direction.name().to_owned(), tile, moves]);
    }
    writeln!(out)?;
    write_table(out, &["first move", "largest tile", "moves needed"], &rows, None)
}
