//! A path as one board whose tiles slide and merge, in a loop. It needs no script, and a viewer
//! that does not animate shows the start.

use std::io::{self, Write};

use super::frame;
use crate::board::{Board, MovePath, Tile};
use crate::export::out::Out;
use crate::export::palette::{FRAME, INK, TileColors};
use crate::export::picture::{Caption, Point, Style, short_label};

/// In hundredths of a second: a board rests and then slides. The last one rests longer.
const REST: usize = 70;
const SLIDE: usize = 30;
const LAST_REST: usize = 220;

/// The boards of a path. A tile that no move brings is one that appeared.
#[derive(Clone, Copy)]
pub(in crate::export) struct Film<'p> {
    pub(in crate::export) boards: &'p [Board],
    pub(in crate::export) path: &'p MovePath,
    pub(in crate::export) never_merge: Option<Tile>,
}

/// A tile from the start, or the merge that made it, to the end or the merge that takes it.
struct Life {
    tile: Tile,
    /// The number of moves made when it appears.
    born: usize,
    /// Its cell then and after each further move.
    cells: Vec<usize>,
    is_merged: bool,
}

fn lives(film: Film) -> Vec<Life> {
    let boards = film.boards;
    let mut lives: Vec<Life> = Vec::new();
    // By cell: which life is there.
    let mut living = vec![None; boards[0].tiles().len()];
    for (step, board) in boards.iter().enumerate() {
        for (cell, &tile) in board.tiles().iter().enumerate().filter(|(_, tile)| !tile.is_empty()) {
            living[cell].get_or_insert_with(|| {
                lives.push(Life { tile, born: step, cells: vec![cell], is_merged: false });
                lives.len() - 1
            });
        }
        let Some(&direction) = film.path.get(step) else { break };
        // A move that is not allowed changes nothing.
        if boards[step + 1] == *board {
            living
                .iter()
                .enumerate()
                .filter_map(|(cell, life)| Some((cell, (*life)?)))
                .for_each(|(cell, life)| lives[life].cells.push(cell));
            continue;
        }
        let mut next = vec![None; living.len()];
        board.slide_traced(direction, film.never_merge, |from, to| {
            let index = living[from].expect("a tile has a life");
            lives[index].cells.push(to);
            lives[index].is_merged = boards[step + 1].tiles()[to] != lives[index].tile;
            next[to] = Some(index).filter(|_| !lives[index].is_merged);
        });
        living = next;
    }
    lives
}

struct Stage<'b> {
    board: &'b Board,
    cell: usize,
    gap: usize,
    /// The length of the loop.
    duration: usize,
}

pub(in crate::export) fn write(
    film: Film,
    caption: &Caption,
    style: Style,
    out: &mut Out,
) -> io::Result<()> {
    let board = &film.boards[0];
    let moves = film.path.len();
    let cell = (560 / board.rows().max(board.cols())).clamp(24, 80);
    let stage = Stage { board, cell, gap: cell / 9, duration: moves * (REST + SLIDE) + LAST_REST };
    let size =
        stage.corner(board.tiles().len() - 1) + Point::new(1.0, 1.0) * (cell + stage.gap) as f64;

    frame::write(caption, Point::new(size.x.max(150.0), size.y + 28.0), style, out, |out| {
        writeln!(out, r#"<rect width="{}" height="{}" rx="6" fill="{FRAME}"/>"#, size.x, size.y)?;
        for index in 0..board.tiles().len() {
            writeln!(
                out,
                r#"<g transform="translate({})">{}</g>"#,
                stage.corner(index),
                stage.face(Tile::EMPTY)
            )?;
        }
        for life in lives(film) {
            stage.write_life(&life, out)?;
        }
        for step in 0..=moves {
            let text = step.checked_sub(1).map_or("start".to_owned(), |last| {
                format!("{step} of {moves}: {}", film.path[last].name())
            });
            let from = (step * (REST + SLIDE)).saturating_sub(SLIDE);
            let (hidden, timing) =
                stage.shown(from, (step < moves).then_some(step * (REST + SLIDE) + REST));
            writeln!(
                out,
                r#"<text y="{}" text-anchor="start" font-size="15"{hidden}>{text}{timing}</text>"#,
                size.y + 22.0
            )?;
        }
        Ok(())
    })
}

impl Stage<'_> {
    fn corner(&self, index: usize) -> Point {
        let (row, col) = self.board.position(index);
        let pitch = self.cell + self.gap;
        Point::new((self.gap + col * pitch) as f64, (self.gap + row * pitch) as f64)
    }

    fn face(&self, tile: Tile) -> String {
        let side = self.cell;
        let middle = self.cell / 2;
        let label = short_label(tile);
        let square = format!(
            r#"<rect width="{side}" height="{side}" rx="3" fill="{}"/>"#,
            TileColors::of(tile).fill
        );
        if tile.is_empty() {
            return square;
        }
        let size = side * [46, 46, 39, 31][label.chars().count() - 1] / 100;
        format!(
            r#"{square}<text x="{middle}" y="{middle}" dy=".35em" font-size="{size}" font-weight="bold" fill="{INK}">{label}</text>"#
        )
    }

    /// The attributes of an animation through these times and values.
    fn timeline(&self, frames: &[(usize, String)]) -> String {
        let times: Vec<_> = frames
            .iter()
            .map(|&(time, _)| format!("{:.6}", time as f64 / self.duration as f64))
            .collect();
        let values: Vec<_> = frames.iter().map(|(_, value)| value.as_str()).collect();
        format!(
            r#"dur="{}ms" repeatCount="indefinite" keyTimes="{}" values="{}""#,
            10 * self.duration,
            times.join(";"),
            values.join(";")
        )
    }

    /// An attribute and an element that show their parent only between these times.
    fn shown(&self, from: usize, until: Option<usize>) -> (&'static str, String) {
        let frames =
            [(from > 0).then_some((0, "0")), Some((from, "1")), until.map(|until| (until, "0"))];
        let frames: Vec<_> =
            frames.into_iter().flatten().map(|(time, value)| (time, value.to_owned())).collect();
        let element = format!(
            r#"<animate attributeName="opacity" calcMode="discrete" {}/>"#,
            self.timeline(&frames)
        );
        (
            if from > 0 { r#" opacity="0""# } else { "" },
            if frames.len() > 1 { element } else { String::new() },
        )
    }

    fn write_life(&self, life: &Life, out: &mut Out) -> io::Result<()> {
        let place = |cell| self.corner(cell).to_string();
        let first = life.cells[0];
        let last = life.cells[life.cells.len() - 1];
        let mut frames = vec![(0, place(first))];
        for (step, pair) in
            (life.born..).zip(life.cells.windows(2)).filter(|(_, pair)| pair[0] != pair[1])
        {
            let leaves = step * (REST + SLIDE) + REST;
            frames.extend([(leaves, place(pair[0])), (leaves + SLIDE, place(pair[1]))]);
        }
        frames.push((self.duration, place(last)));
        let died = life.is_merged.then_some((life.born + life.cells.len() - 1) * (REST + SLIDE));
        let (hidden, timing) = self.shown(life.born * (REST + SLIDE), died);
        write!(
            out,
            r#"<g class="tile" transform="translate({})"{hidden}>{}{timing}"#,
            place(first),
            self.face(life.tile)
        )?;
        if frames.len() > 2 {
            write!(
                out,
                r#"<animateTransform attributeName="transform" type="translate" {}/>"#,
                self.timeline(&frames)
            )?;
        }
        writeln!(out, "</g>")
    }
}
