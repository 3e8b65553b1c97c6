//! Draws a path as one board whose tiles slide and merge, in an endless loop.
//!
//! The animation uses SVG's own `<animate>` elements and needs no script. A viewer that cannot
//! animate shows the start board. All times in this file are in hundredths of a second.

use std::io::{self, Write};

use super::frame;
use crate::board::{Board, MovePath, Tile};
use crate::export::palette::{FRAME, INK, TileColors};
use crate::export::picture::{Caption, PictureStyle, Point, short_label};
use crate::export::sink::Sink;

/// How long each board stands still before its move.
const REST_TIME: usize = 70;
/// How long the tiles take to slide.
const SLIDE_TIME: usize = 30;
const MOVE_TIME: usize = REST_TIME + SLIDE_TIME;
/// How long the last board stands still before the loop starts again.
const LAST_REST_TIME: usize = 220;

/// The moves of a path, with the start board and the board after each move. In the real game, each
/// board also holds the new tile that appeared after the move.
#[derive(Clone, Copy)]
pub(in crate::export) struct BoardSequence<'p> {
    pub(in crate::export) boards: &'p [Board],
    pub(in crate::export) path: &'p MovePath,
    /// The tile that never merges under the game's rules, if there is one.
    pub(in crate::export) never_merge: Option<Tile>,
}

/// The cells through which one tile moves. When two tiles merge, both of their tracks end, and a new
/// track starts for the merged tile.
struct TileTrack {
    tile: Tile,
    /// The number of moves that have been made when the tile appears.
    first_step: usize,
    /// The index of the cell in which the tile appears, and then its cell after each later move.
    cells: Vec<usize>,
    ends_in_merge: bool,
}

/// Follows every tile through the moves of `sequence`.
fn tile_tracks(sequence: BoardSequence) -> Vec<TileTrack> {
    let boards = sequence.boards;
    let mut tracks: Vec<TileTrack> = Vec::new();
    // For each cell, this holds the index of the track of the tile in that cell.
    let mut track_in_cell = vec![None; boards[0].tiles().len()];
    for (step, board) in boards.iter().enumerate() {
        for (cell, &tile) in board.tiles().iter().enumerate() {
            if !tile.is_empty() && track_in_cell[cell].is_none() {
                track_in_cell[cell] = Some(tracks.len());
                let cells = vec![cell];
                tracks.push(TileTrack { tile, first_step: step, cells, ends_in_merge: false });
            }
        }
        let Some(&direction) = sequence.path.get(step) else { break };
        let next_board = &boards[step + 1];
        if next_board == board {
            // The move changed nothing or was not allowed, so every tile stays in its cell.
            for (cell, track) in track_in_cell.iter().enumerate() {
                if let Some(track) = *track {
                    tracks[track].cells.push(cell);
                }
            }
            continue;
        }
        let mut after_move = vec![None; track_in_cell.len()];
        board.slide_traced(direction, sequence.never_merge, |from, to| {
            let index = track_in_cell[from].expect("every tile has a track");
            let track = &mut tracks[index];
            track.cells.push(to);
            track.ends_in_merge = next_board.tiles()[to] != track.tile;
            after_move[to] = if track.ends_in_merge { None } else { Some(index) };
        });
        track_in_cell = after_move;
    }
    tracks
}

pub(in crate::export) fn write(
    sequence: BoardSequence,
    caption: &Caption,
    style: PictureStyle,
    out: &mut Sink,
) -> io::Result<()> {
    let start = &sequence.boards[0];
    let cell = (560 / start.rows().max(start.cols())).clamp(24, 80);
    let duration = sequence.path.len() * MOVE_TIME + LAST_REST_TIME;
    let board = AnimatedBoard { start, cell, gap: cell / 9, duration };
    let cell_distance = (cell + board.gap) as f64;
    let size = board.corner(start.tiles().len() - 1) + Point::new(cell_distance, cell_distance);

    frame::write(caption, Point::new(size.x.max(150.0), size.y + 28.0), style, out, |out| {
        writeln!(out, r#"<rect width="{}" height="{}" rx="6" fill="{FRAME}"/>"#, size.x, size.y)?;
        let empty_cell = board.tile_svg(Tile::EMPTY);
        for index in 0..start.tiles().len() {
            writeln!(out, r#"<g transform="translate({})">{empty_cell}</g>"#, board.corner(index))?;
        }
        for track in tile_tracks(sequence) {
            board.write_track(&track, out)?;
        }
        board.write_move_names(sequence.path, size.y + 22.0, out)
    })
}

/// The sizes and the timing of an animation.
struct AnimatedBoard<'b> {
    start: &'b Board,
    /// The side of a cell, in pixels.
    cell: usize,
    /// The space between two cells, in pixels.
    gap: usize,
    /// The time that one loop takes.
    duration: usize,
}

/// The SVG that makes an element visible only during one part of the loop.
struct Visibility {
    /// An attribute that hides the element at first, or nothing if the element starts visible.
    attribute: &'static str,
    /// A child element that switches the opacity, or nothing if the element is always visible.
    animation: String,
}

impl AnimatedBoard<'_> {
    /// Returns the top left corner of the cell with this `index`.
    fn corner(&self, index: usize) -> Point {
        let (row, col) = self.start.position(index);
        let cell_distance = self.cell + self.gap;
        Point::new((self.gap + col * cell_distance) as f64, (self.gap + row * cell_distance) as f64)
    }

    /// Returns the SVG of a tile's square and number.
    fn tile_svg(&self, tile: Tile) -> String {
        /// The font size for a label of one to four characters, in percent of the cell's side.
        const PERCENT_BY_LENGTH: [usize; 4] = [46, 46, 39, 31];
        let side = self.cell;
        let fill = TileColors::of(tile).fill;
        let square = format!(r#"<rect width="{side}" height="{side}" rx="3" fill="{fill}"/>"#);
        if tile.is_empty() {
            return square;
        }
        let label = short_label(tile);
        let size = side * PERCENT_BY_LENGTH[label.chars().count() - 1] / 100;
        let middle = side / 2;
        format!(
            r#"{square}<text x="{middle}" y="{middle}" dy=".35em" font-size="{size}" font-weight="bold" fill="{INK}">{label}</text>"#
        )
    }

    /// Returns the timing and the values of an SVG animation element, as attributes. Each of
    /// `keyframes` is a time in the loop, and the value that the animated attribute has at that time.
    fn timeline(&self, keyframes: &[(usize, String)]) -> String {
        let share_of_loop = |time: usize| format!("{:.6}", time as f64 / self.duration as f64);
        let times: Vec<_> = keyframes.iter().map(|&(time, _)| share_of_loop(time)).collect();
        let values: Vec<_> = keyframes.iter().map(|(_, value)| value.as_str()).collect();
        format!(
            r#"dur="{}ms" repeatCount="indefinite" keyTimes="{}" values="{}""#,
            10 * self.duration,
            times.join(";"),
            values.join(";")
        )
    }

    /// Returns the SVG that shows an element from the time `from` to the time `until`. If `until` is
    /// `None`, the element stays visible to the end of the loop.
    fn visibility(&self, from: usize, until: Option<usize>) -> Visibility {
        let mut opacities = Vec::new();
        if from > 0 {
            opacities.push((0, "0".to_owned()));
        }
        opacities.push((from, "1".to_owned()));
        if let Some(until) = until {
            opacities.push((until, "0".to_owned()));
        }
        let mut animation = String::new();
        if opacities.len() > 1 {
            let timeline = self.timeline(&opacities);
            animation =
                format!(r#"<animate attributeName="opacity" calcMode="discrete" {timeline}/>"#);
        }
        Visibility { attribute: if from > 0 { r#" opacity="0""# } else { "" }, animation }
    }

    fn write_track(&self, track: &TileTrack, out: &mut Sink) -> io::Result<()> {
        let position = |cell| self.corner(cell).to_string();
        let first_position = position(track.cells[0]);
        let mut positions = vec![(0, first_position.clone())];
        for (step, pair) in (track.first_step..).zip(track.cells.windows(2)) {
            if pair[0] != pair[1] {
                let departure = step * MOVE_TIME + REST_TIME;
                positions.push((departure, position(pair[0])));
                positions.push((departure + SLIDE_TIME, position(pair[1])));
            }
        }
        let ever_moves = positions.len() > 1;
        positions.push((self.duration, position(track.cells[track.cells.len() - 1])));

        let last_step = track.first_step + track.cells.len() - 1;
        let until = if track.ends_in_merge { Some(last_step * MOVE_TIME) } else { None };
        let Visibility { attribute, animation } =
            self.visibility(track.first_step * MOVE_TIME, until);
        let tile = self.tile_svg(track.tile);
        write!(
            out,
            r#"<g class="tile" transform="translate({first_position})"{attribute}>{tile}{animation}"#
        )?;
        if ever_moves {
            let timeline = self.timeline(&positions);
            write!(
                out,
                r#"<animateTransform attributeName="transform" type="translate" {timeline}/>"#
            )?;
        }
        writeln!(out, "</g>")
    }

    /// Writes the line of text at the height `y`, which names each move while that move is shown.
    fn write_move_names(&self, path: &MovePath, y: f64, out: &mut Sink) -> io::Result<()> {
        let moves = path.len();
        for step in 0..=moves {
            let text = match step {
                0 => "start".to_owned(),
                _ => format!("{step} of {moves}: {}", path[step - 1].name()),
            };
            let from = (step * MOVE_TIME).saturating_sub(SLIDE_TIME);
            let until = if step < moves { Some(step * MOVE_TIME + REST_TIME) } else { None };
            let Visibility { attribute, animation } = self.visibility(from, until);
            writeln!(
                out,
                r#"<text y="{y}" text-anchor="start" font-size="15"{attribute}>{text}{animation}</text>"#
            )?;
        }
        Ok(())
    }
}
