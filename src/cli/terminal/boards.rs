//! Boards, side by side where there is room.

use std::io::{self, Write};

use anstyle::Style;
use slidegraph::check::Panel;
use slidegraph::export::TileColors;
use slidegraph::{Board, MovePath, Position, Replay, Tile};
use unicode_width::UnicodeWidthStr;

use super::text::Text;

/// The columns between two boards.
const GUTTER: usize = 3;

/// The boards of a path, with the tiles that go into the winning tile marked.
pub fn write_optimal_path(out: &mut Text, replay: &Replay) -> io::Result<()> {
    write_path(out, replay.path(), replay.boards(), replay.sources())?;
    if replay.max_tile().is_empty() {
        return Ok(());
    }
    writeln!(out, "\n[ ] marks the tiles that end up in the {}.", replay.max_tile())
}

/// The start, and each later board under its move, with the tiles at `marks` in brackets.
pub fn write_path(
    out: &mut Text,
    path: &MovePath,
    boards: &[Board],
    marks: Vec<Vec<Position>>,
) -> io::Result<()> {
    let moves =
        path.iter().zip(1..).map(|(direction, step)| format!("{step}. {}", direction.name()));
    let titles = std::iter::once("start".to_owned()).chain(moves);
    let panels = titles.zip(boards).zip(marks).map(|((title, board), marks)| Panel {
        title,
        board: board.clone(),
        marks,
    });
    write_panels(out, &panels.collect::<Vec<_>>())
}

/// Boards of one shape.
pub fn write_panels(out: &mut Text, panels: &[Panel]) -> io::Result<()> {
    let Some(largest) =
        panels.iter().map(|panel| &panel.board).max_by_key(|board| board.max_tile())
    else {
        return Ok(());
    };
    let digits = largest.max_tile().to_string().len();
    let board_width = largest.cols() * (digits + 2);
    let width =
        panels.iter().map(|panel| panel.title.width()).fold(board_width, usize::max) + GUTTER;
    let abreast = ((out.width + GUTTER) / width).max(1);

    for panels in panels.chunks(abreast) {
        let heading: String = panels
            .iter()
            .map(|panel| panel.title.clone() + &" ".repeat(width - panel.title.width()))
            .collect();
        writeln!(out, "\n{}", out.bold(heading.trim_end()))?;
        for row in 0..largest.rows() {
            let row_of = |panel: &Panel| {
                line(out, &panel.board, row, digits, |cell| panel.marks.contains(&cell))
            };
            let rows: Vec<_> = panels.iter().map(row_of).collect();
            writeln!(out, "{}", rows.join(&" ".repeat(width - board_width)).trim_end())?;
        }
    }
    Ok(())
}

/// One board, with the tiles whose cell `is_marked` in brackets.
pub fn write_board(
    out: &mut Text,
    board: &Board,
    is_marked: impl Fn(Position) -> bool,
) -> io::Result<()> {
    let digits = board.max_tile().to_string().len();
    (0..board.rows()).try_for_each(|row| {
        writeln!(out, "{}", line(out, board, row, digits, &is_marked).trim_end())
    })
}

fn line(
    out: &Text,
    board: &Board,
    row: usize,
    digits: usize,
    is_marked: impl Fn(Position) -> bool,
) -> String {
    (0..board.cols())
        .map(|col| cell(out, board[(row, col)], is_marked((row, col)), digits))
        .collect()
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
