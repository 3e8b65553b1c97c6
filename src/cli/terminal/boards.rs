//! Boards, side by side where there is room.

use std::io::{self, Write};

use anstyle::Style;
use slidegraph::export::TileColors;
use slidegraph::input::Entry;
use slidegraph::{Board, Position, Replay, Tile};

use super::Text;

const GUTTER: usize = 3;

/// The boards of a path, with the tiles that go into the winning tile marked.
pub fn write_optimal_path(out: &mut Text, replay: &Replay) -> io::Result<()> {
    write_boards(out, replay, &replay.sources())?;
    if replay.max_tile().is_empty() {
        return Ok(());
    }
    writeln!(out, "\n[ ] marks the tiles that end up in the {}.", replay.max_tile())
}

/// Every board of `replay` under its move, with the tiles at `marks` in brackets.
pub fn write_boards(out: &mut Text, replay: &Replay, marks: &[Vec<Position>]) -> io::Result<()> {
    let moves = replay
        .path()
        .iter()
        .zip(1..)
        .map(|(direction, step)| format!("{step}. {}", direction.name()));
    let titles: Vec<_> = std::iter::once("start".to_owned()).chain(moves).collect();
    let (rows, cols) = (replay.last_board().rows(), replay.last_board().cols());
    let digits = replay.max_tile().to_string().len();
    let board_width = cols * (digits + 2);
    let width = titles.iter().map(String::len).fold(board_width, usize::max);
    let abreast = ((out.width + GUTTER) / (width + GUTTER)).max(1);

    let steps: Vec<_> = (0..titles.len()).collect();
    for steps in steps.chunks(abreast) {
        let heading: String =
            steps.iter().map(|&step| format!("{:1$}", titles[step], width + GUTTER)).collect();
        writeln!(out, "\n{}", out.bold(heading.trim_end()))?;
        for row in 0..rows {
            let line_of = |&step: &usize| -> String {
                let cell_at = |position| {
                    cell(
                        out,
                        replay.boards()[step][position],
                        marks[step].contains(&position),
                        digits,
                    )
                };
                (0..cols).map(|col| cell_at((row, col))).collect()
            };
            let line = steps
                .iter()
                .map(line_of)
                .collect::<Vec<_>>()
                .join(&" ".repeat(width - board_width + GUTTER));
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}

/// One board, with the tiles for which `is_marked` in brackets.
pub fn write_board(
    out: &mut Text,
    board: &Board,
    is_marked: impl Fn(Tile) -> bool,
) -> io::Result<()> {
    let digits = board.max_tile().to_string().len();
    for tiles in board.iter_rows() {
        let line: String =
            tiles.iter().map(|&tile| cell(out, tile, is_marked(tile), digits)).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn cell(out: &Text, tile: Tile, marked: bool, digits: usize) -> String {
    let text = match (tile.is_empty(), marked) {
        (true, _) => ". ".to_owned(),
        (false, true) => format!("[{tile}]"),
        (false, false) => format!("{tile} "),
    };
    let colors = TileColors::of(tile);
    let style = Style::new().bg_color(out.color(colors.fill)).fg_color(out.color(colors.ink));
    out.paint(if marked { style.bold() } else { style }, format!("{text:>0$}", digits + 2))
}

/// Says which board the output that follows is about, if there are several.
pub fn write_heading(out: &mut Text, entries: &[Entry], index: usize) -> io::Result<()> {
    if entries.len() == 1 {
        return Ok(());
    }
    let heading = out.bold(format!("Board {} (line {})", index + 1, entries[index].line));
    writeln!(out, "{}{heading}", if index == 0 { "" } else { "\n" })
}
