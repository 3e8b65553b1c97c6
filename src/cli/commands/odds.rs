use std::io::{self, Write};
use std::path::PathBuf;

use slidegraph::game::{Goal, Odds, Start};
use slidegraph::{Depth, Tile};

use crate::batch::{Batch, Finding};
use crate::options::game::explain;
use crate::options::{GameRules, Moves, Resources, Source, TextOrJson, parse_tile};
use crate::outcome::Outcome;
use crate::session::Session;
use crate::terminal::{Text, write_board};

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph odds position.txt -k 7
  slidegraph odds --new 3x3 --goal 512
  slidegraph odds endgame.txt --lock 1024 --goal 256 --table tables/256")]
pub struct Args {
    #[command(flatten)]
    moves: Moves,
    /// What to make the most of: `score`, the chance of a tile such as 512, or `survive`
    #[arg(long, value_name = "G", default_value = "score")]
    goal: Goal,
    /// How to write the result
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    rules: GameRules,
    /// Lock the cells that hold at least this tile, and play the others to the end
    #[arg(long, value_name = "TILE", value_parser = parse_tile, conflicts_with = "new", help_heading = crate::options::game::HEADING)]
    lock: Option<Tile>,
    /// Build a table in this folder, go on with it, or look the positions up in it
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, help_heading = crate::options::game::HEADING)]
    table: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Outcome {
    let entries = args.rules.entries(&args.source)?;
    let session = Session::start(args.resources, &entries);
    let game = args
        .rules
        .game(&args.moves, args.lock.is_some(), args.table.as_deref(), &session)
        .goal(args.goal);
    let game = args.lock.into_iter().fold(game, |game, tile| game.lock(tile));
    let less = match (&args.table, args.moves.moves) {
        (Some(_), _) => "run it again to go on",
        (None, Some(Depth::Moves(_))) => "lower -k",
        (None, _) => "give -k a lower number, or use --table DIR",
    };
    let batch = Batch::new(&session, &entries, args.format == TextOrJson::Text);
    Batch { less, together: args.table.is_none(), ..batch }.run(|task, out| {
        let start = args.rules.start(task.entry);
        let odds = game
            .clone()
            .limits(task.limits)
            .odds(&start)
            .map_err(|error| explain(error, &session))?;
        match args.format {
            TextOrJson::Json => out.json(&odds)?,
            TextOrJson::Text => write_text(out, &odds, &start, args.lock)?,
        }
        let note = odds.is_outside_table.then(|| {
            format!("board {} is not in the table, so it was solved without it", task.number)
        });
        Ok(Finding { notes: note.into_iter().collect(), ..odds.stopped.into() })
    })
}

fn write_text(out: &mut Text, odds: &Odds, start: &Start, lock: Option<Tile>) -> io::Result<()> {
    let is_locked = |tile| lock.is_some_and(|lock| tile >= lock);
    match start {
        Start::Position(board) => {
            write_board(out, board, is_locked)?;
            writeln!(
                out,
                "{}",
                if is_locked(board.max_tile()) { "[ ] marks the locked tiles.\n" } else { "" }
            )?;
        }
        Start::New { rows, cols } => writeln!(out, "A new {rows}x{cols} game")?,
        _ => {}
    }
    let Some(value) = odds.value else {
        return odds
            .stopped
            .iter()
            .try_for_each(|stop| writeln!(out, "Incomplete: {stop} before any value was known."));
    };
    if let Some(stop) = odds.stopped {
        writeln!(out, "Incomplete: {stop}. This is exact for {} only.", odds.moves)?;
    }
    let within =
        if odds.moves == Depth::All { String::new() } else { format!(" within {}", odds.moves) };
    let (name, shown): (_, fn(f64) -> String) = match odds.goal {
        Goal::Tile(tile) => (format!("Chance of {tile}{within}"), percent),
        Goal::Survive => (format!("Chance of surviving {}", odds.moves), percent),
        _ => (format!("Expected score{within}"), |score| format!("{score:.9}")),
    };
    let source = if odds.from_table == Some(true) { " (from the table)" } else { "" };
    writeln!(out, "{name}: {}{source}", out.bold(shown(value)))?;
    let Start::Position(board) = start else { return Ok(()) };
    let Some(best) = odds.best else {
        return writeln!(
            out,
            "Best move: none, {}",
            if odds.moves == Depth::Moves(0) {
                "since -k is 0"
            } else {
                "since no move is allowed"
            }
        );
    };
    writeln!(out, "Best move: {}\n", out.bold(best.name()))?;

    let mut ranked: Vec<_> = odds.options.iter().collect();
    ranked.sort_by(|a, b| {
        (*b.0 == best)
            .cmp(&(*a.0 == best))
            .then(b.1.unwrap_or(-1.0).total_cmp(&a.1.unwrap_or(-1.0)))
    });
    let width = ranked
        .iter()
        .filter_map(|(_, value)| value.map(shown))
        .map(|text| text.len())
        .max()
        .unwrap_or(0);
    for (&direction, value) in ranked {
        let barred = if board.slide(direction) == *board {
            "changes nothing"
        } else {
            "moves a locked tile"
        };
        writeln!(
            out,
            "  {:5}  {:>width$}",
            direction.name(),
            value.map_or(barred.to_owned(), shown)
        )?;
    }
    Ok(())
}

/// A chance too small for the decimals is still not shown as none.
fn percent(probability: f64) -> String {
    match 100.0 * probability {
        percent if percent > 0.0 && percent < 1e-6 => format!("{percent:.4e}%"),
        percent => format!("{percent:.10}%"),
    }
}
