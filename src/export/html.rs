//! Writes the puzzle's graph as one web page that needs no other file.
//!
//! The page's markup, style and scripts are the files in `page/`. The scripts know no rule of the
//! game. This file gives them every move, transform and colour as data, which `page/model.js`
//! describes.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::palette::{INK, scale};
use super::picture::{BoardLook, short_label, tiles_between};
use super::sink::Sink;
use crate::board::{Board, Move, Position, SEPARATORS, Tile, Transform};
use crate::graph::{MoveTarget, Selection};

/// The page's markup. Each `@@name@@` in the markup is replaced when the page is written.
const TEMPLATE: &str = include_str!("page/index.html");
const STYLE: &str = concat!(include_str!("page/theme.css"), include_str!("page/style.css"));
/// The page's scripts. They are joined in this order into one `<script>`, so they share one scope.
const SCRIPTS: [&str; 11] = [
    include_str!("page/model.js"),
    include_str!("page/address.js"),
    include_str!("page/elements.js"),
    include_str!("page/words.js"),
    include_str!("page/host.js"),
    include_str!("page/boards.js"),
    include_str!("page/neighbourhood.js"),
    include_str!("page/overview.js"),
    include_str!("page/overview-painter.js"),
    include_str!("page/gestures.js"),
    include_str!("page/main.js"),
];

pub(super) fn write(
    selection: &Selection,
    title: &str,
    subtitle: &str,
    out: &mut Sink,
) -> io::Result<()> {
    let is_trimmed = selection.node_count() < selection.summary().total_states;
    // After the split, the pieces alternate between markup and the name of a placeholder.
    for (index, piece) in TEMPLATE.split("@@").enumerate() {
        match piece {
            markup if index % 2 == 0 => out.write_all(markup.as_bytes())?,
            "title" => write!(out, "{title}")?,
            "subtitle" if is_trimmed => write!(out, "{subtitle}; the rest are left out")?,
            "subtitle" => write!(out, "{subtitle}")?,
            "style" => write!(out, "{STYLE}")?,
            "data" => write_data(selection, out)?,
            "script" => write!(out, "{}", SCRIPTS.concat())?,
            _ => unreachable!("the page has no placeholder named {piece}"),
        }
    }
    Ok(())
}

/// Writes the JSON object from which the page's scripts read the graph.
fn write_data(selection: &Selection, out: &mut Sink) -> io::Result<()> {
    #[derive(Serialize)]
    struct PageData<S> {
        #[serde(flatten)]
        settings: Json,
        states: S,
    }
    let subgraph = &selection.subgraph;
    let move_targets = selection.move_targets(&out.run);
    let state_row = |(id, board): (usize, Board)| {
        let facts = subgraph.facts(id);
        let moves = move_targets[id].each_ref().map(|target| target.as_ref().map(move_row));
        let id_in_whole_graph = subgraph.original(id).index();
        (
            facts.place.number(),
            cell_letters(&board),
            facts.best_tile.rank(),
            moves,
            id_in_whole_graph,
        )
    };
    let states = LazyArray(|| subgraph.boards(0..subgraph.node_count()).enumerate().map(state_row));
    Ok(serde_json::to_writer(out, &PageData { settings: page_settings(selection), states })?)
}

/// Encodes a board with one letter for each cell. An empty cell is `A`, and a tile of rank `n` is
/// the `n`th ASCII character after `A`.
fn cell_letters(board: &Board) -> String {
    board.tiles().iter().map(|tile| char::from(b'A' + tile.rank())).collect()
}

/// Encodes the result of one move as the array that `page/model.js` describes as `Edge`. The array
/// starts with the id of the state that the move reaches, or -1 if the page leaves that state out.
fn move_row(target: &MoveTarget) -> Vec<Json> {
    let id = target.id.map_or(-1, |id| id as i64);
    let mut row =
        vec![json!(id), json!(target.transform as u8), json!(target.best_tile.map(Tile::rank))];
    row.extend(target.distances.iter().map(|&moves| json!(moves)));
    row
}

/// Returns all of the page's data except the states.
fn page_settings(selection: &Selection) -> Json {
    let summary = selection.summary();
    let replay = selection.replay();
    let start = &replay.boards()[0];
    let keyed_tiles = tiles_in_color_key(selection, start);
    let look = match &keyed_tiles {
        None => BoardLook::numbered(start, &[]),
        Some(tiles) => BoardLook::colored(start, &[], tiles.iter().copied()),
    };
    let tiles = tiles_between(Tile::EMPTY, summary.max_tile).map(|tile| tile_look(tile, &look));
    let marks = replay.sources().into_iter().map(|cells| cell_indices(cells, start));
    json!({
        "rows": start.rows(),
        "cols": start.cols(),
        "horizon": summary.horizon(),
        "complete": summary.stopped.is_none(),
        "counts": summary.states_per_depth,
        "path": summary.path.iter().map(|&direction| direction as u8).collect::<Vec<_>>(),
        "marks": marks.collect::<Vec<_>>(),
        "moves": Move::ALL.map(|direction| json!({
            "letter": direction.letter(),
            "spellings": direction.spellings().collect::<Vec<_>>(),
        })),
        "separators": SEPARATORS,
        "transforms": transform_tables(start),
        "tiles": tiles.collect::<Vec<_>>(),
        "keyed": keyed_tiles.into_iter().flatten().map(Tile::rank).collect::<Vec<_>>(),
        "shades": dot_colors(selection),
    })
}

/// Returns the tiles that get a colour when the boards are too large for numbers. There are few
/// colours, so only tiles that occur get one. Returns `None` if the boards show numbers.
fn tiles_in_color_key(selection: &Selection, start: &Board) -> Option<Vec<Tile>> {
    /// On a board with a longer side than this, the numbers on the page would be too small to read.
    const LONGEST_NUMBERED_SIDE: usize = 8;
    if start.rows().max(start.cols()) <= LONGEST_NUMBERED_SIDE {
        return None;
    }
    let mut occurs = [false; Tile::RANKS];
    for board in selection.subgraph.boards(0..selection.node_count()) {
        for tile in board.tiles() {
            occurs[usize::from(tile.rank())] = true;
        }
    }
    let tiles = tiles_between(start.min_tile(), selection.summary().max_tile);
    Some(tiles.filter(|tile| occurs[usize::from(tile.rank())]).collect())
}

fn tile_look(tile: Tile, look: &BoardLook) -> Json {
    let label = if tile.is_empty() { String::new() } else { short_label(tile) };
    let fill = look.fill(tile);
    let ink = if look.is_numbered() { INK } else { fill.contrasting() };
    json!({"label": label, "fill": fill.to_string(), "ink": ink.to_string()})
}

/// Returns the colours of the dots in the page's overview. A dot's colour stands for the largest tile
/// that can still be made from its state, so there is one colour for each such tile.
fn dot_colors(selection: &Selection) -> Vec<Json> {
    let best_tiles: BTreeSet<_> =
        (0..selection.node_count()).map(|id| selection.subgraph.facts(id).best_tile).collect();
    let colors = best_tiles.iter().zip(scale(best_tiles.len())).map(|(tile, fill)| {
        json!({"rank": tile.rank(), "fill": fill.to_string(), "ink": fill.contrasting().to_string()})
    });
    colors.collect()
}

/// Converts positions on `board` to the indices of their cells in reading order.
fn cell_indices(positions: impl IntoIterator<Item = Position>, board: &Board) -> Vec<usize> {
    positions.into_iter().map(|(row, col)| row * board.cols() + col).collect()
}

/// Describes each rotation and reflection that keeps the shape of `board`. A description says what
/// the transform does to the cells and to the moves, and how it combines with other transforms.
fn transform_tables(board: &Board) -> Vec<Json> {
    let (rows, cols) = (board.rows(), board.cols());
    let describe = |transform: &Transform| {
        let sources =
            (0..rows * cols).map(|index| transform.source(board.position(index), rows, cols));
        json!({
            "sources": cell_indices(sources, board),
            "moves": Move::ALL.map(|direction| transform.turn(direction) as u8),
            "then": Transform::ALL.map(|next| transform.then(next) as u8),
            "inverse": transform.inverse() as u8,
        })
    };
    board.shape_preserving_transforms().iter().map(describe).collect()
}

/// Serialises as an array of the items of the iterator that the function returns. The items are
/// written one at a time, so they are never all in memory.
struct LazyArray<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for LazyArray<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
