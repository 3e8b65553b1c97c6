//! Writes the odds of one start as text, JSON or CSV.

use std::io::{self, Write};

use slidegraph::game::{Goal, Indifference, Odds, Start};
use slidegraph::input::printable;
use slidegraph::{Board, Depth, Move};

use super::OddsFormat;
use crate::terminal::{Text, write_board};

/// Writes the `odds` of `start`, which is the board at `index` in the input.
pub(super) fn write(
    out: &mut Text,
    format: OddsFormat,
    odds: &Odds,
    start: &Start,
    index: usize,
) -> io::Result<()> {
    match format {
        OddsFormat::Text => write_text(out, odds, start),
        OddsFormat::Json => out.json(odds),
        OddsFormat::Csv => write_csv(out, Some(odds), index),
    }
}

/// Writes a placeholder for a line that has no answer, so that each input line has one result.
pub(super) fn write_error(
    out: &mut Text,
    format: OddsFormat,
    error: &str,
    index: usize,
) -> io::Result<()> {
    match format {
        OddsFormat::Text => writeln!(out, "No answer: {}", printable(error)),
        OddsFormat::Json => out.json(&serde_json::json!({ "error": error })),
        OddsFormat::Csv => write_csv(out, None, index),
    }
}

/// Writes one CSV row. The row has only the board's number if there are no `odds`. The same holds if
/// the search was stopped, because the CSV has no column that marks a result as incomplete.
fn write_csv(out: &mut Text, odds: Option<&Odds>, index: usize) -> io::Result<()> {
    if index == 0 {
        writeln!(out, "board,value,best,U,D,L,R")?;
    }
    let odds = match odds {
        Some(odds) if odds.stopped.is_none() => odds,
        _ => return writeln!(out, "{},,,,,,", index + 1),
    };
    let cell = |value: Option<f64>| value.map(|value| format!("{value:?}")).unwrap_or_default();
    let options = Move::ALL.map(|direction| cell(odds.options.get(&direction).copied().flatten()));
    let best = odds.best.map(|best| best.to_string()).unwrap_or_default();
    writeln!(out, "{},{},{best},{}", index + 1, cell(odds.value), options.join(","))
}

fn write_text(out: &mut Text, odds: &Odds, start: &Start) -> io::Result<()> {
    write_start(out, start, odds.locked.as_ref())?;
    let value = match (odds.value, odds.stopped) {
        (Some(value), _) => value,
        (None, Some(stop)) => {
            return writeln!(out, "Incomplete: {stop} before any value was known.");
        }
        (None, None) => return Ok(()),
    };
    if let Some(stop) = odds.stopped {
        writeln!(
            out,
            "Incomplete: {stop}. The values below are exact, but they look only {} ahead.",
            odds.moves
        )?;
    }
    let within =
        if odds.moves == Depth::All { String::new() } else { format!(" within {}", odds.moves) };
    let label = match odds.goal {
        Goal::Tile(tile) => format!("Chance of {tile}{within}"),
        Goal::Survive => format!("Chance of surviving {}", odds.moves),
        _ => format!("Expected score{within}"),
    };
    let source = if odds.from_table == Some(true) { " (from the table)" } else { "" };
    writeln!(out, "{label}: {}{source}", out.bold(odds.goal.format(value)))?;

    let Start::Position(board) = start else { return Ok(()) };
    match odds.indifference {
        Some(indifference) => {
            let reason = why_no_move_is_better(indifference, odds, board);
            writeln!(out, "No move is recommended, because {reason}.")
        }
        None => write_ranked_moves(out, odds),
    }
}

/// Draws the start's board with brackets around its `locked` tiles, or names the size of a new game.
fn write_start(out: &mut Text, start: &Start, locked: Option<&Board>) -> io::Result<()> {
    match start {
        Start::Position(board) => {
            write_board(out, board, |cell| locked.is_some_and(|locked| !locked[cell].is_empty()))?;
            if locked.is_some() {
                writeln!(out, "[ ] marks the locked tiles.")?;
            }
            writeln!(out)
        }
        Start::New { rows, cols } => writeln!(out, "A new {rows}x{cols} game"),
        _ => Ok(()),
    }
}

fn why_no_move_is_better(indifference: Indifference, odds: &Odds, board: &Board) -> &'static str {
    let more_moves_may_help =
        odds.moves != Depth::All && odds.goal.fewest_moves_from(board).is_some();
    match indifference {
        Indifference::Met => "the board already has the goal tile",
        _ if odds.moves == Depth::Moves(0) => "-k is 0",
        Indifference::NoMove => "no move is allowed",
        Indifference::OutOfReach if more_moves_may_help => {
            "the goal needs more moves; try a larger -k"
        }
        Indifference::OutOfReach => "no sequence of moves reaches the goal",
        Indifference::Tie => "all allowed moves are equally good",
    }
}

/// Names the best moves, and then lists the value of each move, from the best to the worst.
fn write_ranked_moves(out: &mut Text, odds: &Odds) -> io::Result<()> {
    let names: Vec<_> = odds.best_moves.iter().map(|best| out.bold(best.name())).collect();
    writeln!(out, "Best move: {}\n", names.join(" or "))?;

    // The values of equally good moves may differ in their last bits. All best moves get the same
    // rank, so that they stay in the order up, down, left, right.
    let rank = |direction: Move, value: Option<f64>| {
        if odds.best_moves.contains(&direction) { f64::INFINITY } else { value.unwrap_or(-1.0) }
    };
    let mut ranked: Vec<_> =
        odds.options.iter().map(|(&direction, &value)| (direction, value)).collect();
    ranked.sort_by(|a, b| rank(b.0, b.1).total_cmp(&rank(a.0, a.1)));
    let values = odds.options.values().flatten();
    let width = values.map(|&value| odds.goal.format(value).len()).max().unwrap_or(0);
    for (direction, value) in ranked {
        let text = match value {
            Some(value) => odds.goal.format(value),
            None if odds.forbidden_moves.contains(&direction) => "not allowed".to_owned(),
            None => "changes nothing".to_owned(),
        };
        writeln!(out, "  {:5}  {text:>width$}", direction.name())?;
    }
    Ok(())
}
