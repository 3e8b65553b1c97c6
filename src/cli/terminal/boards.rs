//! Draws boards as text. Several boards are drawn side by side if the terminal is wide enough.
//!
//! An empty cell is drawn as a dot. A *marked* tile is drawn in brackets, such as `[4]`.

use std::io::{self, Write};

use anstyle::Style;
use slidegraph::check::Panel;
use slidegraph::export::TileColors;
use slidegraph::{Board, MovePath, Position, Replay, Tile};
use unicode_width::UnicodeWidthStr;

use super::text::Text;

/// The number of spaces between two boards that are drawn side by side.
const GAP: usize = 3;

/// Draws every board of `replay`, and marks the tiles that finally merge into the largest tile.
pub fn write_optimal_path(out: &mut Text, replay: &Replay) -> io::Result<()> {
    write_path(out, replay.path(), replay.boards(), replay.sources())?;
    if replay.max_tile().is_empty() {
        return Ok(());
    }
    writeln!(out, "\n[ ] marks the tiles that end up in the {}.", replay.max_tile())
}

/// Draws the start board and the board after each move of `path`, under titles such as "1. left".
/// For each board, `marks` lists the cells whose tiles are drawn in brackets.
pub fn write_path(
    out: &mut Text,
    path: &MovePath,
    boards: &[Board],
    marks: Vec<Vec<Position>>,
) -> io::Result<()> {
    let mut panels = Vec::new();
    for (step, (board, marks)) in boards.iter().zip(marks).enumerate() {
        let title = match step {
            0 => "start".to_owned(),
            _ => format!("{step}. {}", path[step - 1].name()),
        };
        panels.push(Panel { title, board: board.clone(), marks });
    }
    write_panels(out, &panels)
}

/// Draws `panels`, each of which is a board with a title. All the boards must have the same shape.
pub fn write_panels(out: &mut Text, panels: &[Panel]) -> io::Result<()> {
    let Some(first) = panels.first() else { return Ok(()) };
    let cell_width = panels.iter().map(|panel| cell_width(&panel.board)).max().unwrap_or(0);
    let title_width = panels.iter().map(|panel| panel.title.width()).max().unwrap_or(0);
    let board_width = first.board.cols() * cell_width;
    let panel_width = board_width.max(title_width) + GAP;
    // The last panel of a line needs no gap after it.
    let panels_per_line = ((out.width + GAP) / panel_width).max(1);
    let padding = " ".repeat(panel_width - board_width);

    for side_by_side in panels.chunks(panels_per_line) {
        let mut titles = String::new();
        for panel in side_by_side {
            titles += &panel.title;
            titles += &" ".repeat(panel_width - panel.title.width());
        }
        writeln!(out, "\n{}", out.bold(titles.trim_end()))?;
        for row in 0..first.board.rows() {
            let mut line = String::new();
            for panel in side_by_side {
                let is_marked = |cell| panel.marks.contains(&cell);
                line += &format_row(out, &panel.board, row, cell_width, is_marked);
                line += &padding;
            }
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}

/// Draws one board with no title. A tile is drawn in brackets if `is_marked` is true for its cell.
pub fn write_board(
    out: &mut Text,
    board: &Board,
    is_marked: impl Fn(Position) -> bool,
) -> io::Result<()> {
    let cell_width = cell_width(board);
    for row in 0..board.rows() {
        writeln!(out, "{}", format_row(out, board, row, cell_width, &is_marked).trim_end())?;
    }
    Ok(())
}

/// Returns the number of columns that a cell needs in order to show the largest tile in brackets.
fn cell_width(board: &Board) -> usize {
    board.max_tile().to_string().len() + "[]".len()
}

fn format_row(
    out: &Text,
    board: &Board,
    row: usize,
    cell_width: usize,
    is_marked: impl Fn(Position) -> bool,
) -> String {
    (0..board.cols())
        .map(|col| format_cell(out, board[(row, col)], is_marked((row, col)), cell_width))
        .collect()
}

/// Formats `tile` in the colours of the 2048 game, aligned to the right in a cell of `width` columns.
fn format_cell(out: &Text, tile: Tile, is_marked: bool, width: usize) -> String {
    let text = if tile.is_empty() {
        ". ".to_owned()
    } else if is_marked {
        format!("[{tile}]")
    } else {
        format!("{tile} ")
    };
    let colors = TileColors::of(tile);
    let style = Style::new().bg_color(out.color(colors.fill)).fg_color(out.color(colors.ink));
    out.paint(if is_marked { style.bold() } else { style }, format!("{text:>width$}"))
}
