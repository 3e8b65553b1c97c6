use std::io::{self, Write};

use slidegraph::{Depth, Search, Solution, Tile};

use crate::args::{SearchArgs, TextOrJson};
use crate::batch::{Batch, Finding};
use crate::outcome::Outcome;
use crate::source::Source;
use crate::terminal::{Stdout, write_optimal_path};

/// Show the largest tile and the moves that reach it, board by board
#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph solve board.txt
  slidegraph solve board.txt -k 10 --target 2048")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    search: SearchArgs,
    /// Find the first path to a tile at least this large; exit with 1 if there is none
    #[arg(long, value_name = "TILE", value_parser = parse_target)]
    target: Option<Tile>,
    /// How to write the result
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

fn parse_target(text: &str) -> Result<Tile, &'static str> {
    let tile = text.parse().ok().and_then(|value| Tile::new(value).ok());
    tile.filter(|tile| !tile.is_empty())
        .ok_or("expected a power of two from 1 to 2^50, such as 2048")
}

pub fn run(args: &Args) -> Outcome {
    let entries = args.source.read()?;
    Batch::new(&entries, &args.search, Search::new()).run(
        args.format == TextOrJson::Text,
        |search, entry| match args.target {
            Some(target) => search.solve_to(&entry.board, target),
            None => search.solve(&entry.board),
        },
        |out, solution| {
            match args.format {
                TextOrJson::Text => {
                    write_text(out, &solution, args.search.depth.moves, args.target)?
                }
                TextOrJson::Json => out.json(&solution)?,
            }
            let tile = solution.replay.max_tile();
            let answer = (tile == solution.upper_bound).then_some(tile);
            Ok(Finding {
                answer,
                stopped: solution.stopped,
                negative: solution.reached == Some(false),
            })
        },
    )
}

fn write_text(
    out: &mut Stdout,
    solution: &Solution,
    moves: Depth,
    target: Option<Tile>,
) -> io::Result<()> {
    let (replay, bound) = (&solution.replay, solution.upper_bound);
    let tile = out.bold(replay.max_tile());
    match (solution.stopped, target) {
        (Some(stop), _) if replay.max_tile() == bound => {
            writeln!(out, "Incomplete: {stop}.")?;
            writeln!(out, "Largest tile within {moves}: {tile}, but there may be a shorter path.")?;
        }
        (Some(stop), _) => {
            writeln!(out, "Incomplete: {stop}.")?;
            writeln!(out, "Best tile found: {tile}. Proven upper bound within {moves}: {bound}.")?;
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
    write_optimal_path(out, replay)
}
