//! Writes replayed moves and played games as text.

use std::collections::BTreeMap;
use std::io::{self, Write};

use slidegraph::game::Played;
use slidegraph::{Board, Position, Replay};

use crate::terminal::{Text, write_path};

/// Writes only the rows of `board`. An empty line separates each board from the board before it.
pub(super) fn write_rows(out: &mut Text, board: &Board, index: usize) -> io::Result<()> {
    if index > 0 {
        writeln!(out)?;
    }
    writeln!(out, "{board}")
}

/// Writes a game with new tiles: its totals, the moves that had no effect, and every board.
pub(super) fn write_game(out: &mut Text, played: &Played) -> io::Result<()> {
    if let Some(stop) = played.stopped {
        writeln!(out, "Incomplete: {stop} before the game was over.")?;
    }
    writeln!(
        out,
        "Moves: {}. Score: {}. Largest tile: {}.",
        played.path.len(),
        out.bold(played.score),
        out.bold(played.max_tile)
    )?;
    for (step, direction) in played.path.iter().enumerate() {
        if played.spawns[step].is_some() {
            continue;
        }
        let reason = if played.forbidden[step] {
            "not allowed, because it would change a locked tile"
        } else {
            "changes nothing, so no tile appears"
        };
        writeln!(out, "{}. {}: {}", step + 1, direction.name(), out.bold(reason))?;
    }
    write_path(out, &played.path, &played.boards, played.new_tiles())?;
    writeln!(out, "\n[ ] marks the tile that appeared after the move.")
}

/// Returns whether the move at index `step` of `replay` leaves the board unchanged.
pub(super) fn changes_nothing(replay: &Replay, step: usize) -> bool {
    replay.boards()[step] == replay.boards()[step + 1]
}

/// Writes a replay with no new tiles: the merges of each move, and then every board.
pub(super) fn write_replay(out: &mut Text, replay: &Replay) -> io::Result<()> {
    let merges = replay.merges();
    for (step, direction) in replay.path().iter().enumerate() {
        let effect = if changes_nothing(replay, step) {
            out.bold("changes nothing")
        } else {
            describe_merges(&replay.boards()[step + 1], &merges[step + 1])
        };
        writeln!(out, "{}. {}: {effect}", step + 1, direction.name())?;
    }
    writeln!(out, "Largest tile: {}", out.bold(replay.max_tile()))?;
    let has_merges = merges.iter().any(|cells| !cells.is_empty());
    write_path(out, replay.path(), replay.boards(), merges)?;
    if has_merges {
        writeln!(out, "\n[ ] marks a tile that the move made by merging.")?;
    }
    Ok(())
}

/// Describes the merges that made the tiles in `cells` of `board`, as in "2+2=4 (2 times), 8+8=16".
fn describe_merges(board: &Board, cells: &[Position]) -> String {
    if cells.is_empty() {
        return "no merge".to_owned();
    }
    let mut counts = BTreeMap::new();
    for &cell in cells {
        *counts.entry(board[cell].value()).or_insert(0) += 1;
    }
    let mut sums = Vec::new();
    for (value, count) in counts {
        let times = if count > 1 { format!(" ({count} times)") } else { String::new() };
        sums.push(format!("{0}+{0}={value}{times}", value / 2));
    }
    sums.join(", ")
}
