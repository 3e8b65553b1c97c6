//! One self-contained page. Its markup, style and script are the files in `page/`.
//!
//! The script knows no rule of the game. Moves, transforms, spellings and colours all come to it as
//! tables, which `page/model.js` describes.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::drawn::{Drawn, Of};
use super::out::{Out, unsupported};
use super::palette::{INK, Rgb, scale};
use super::picture::{CardLook, short_label, tiles_between};
use super::wording::{subtitle, title};
use crate::board::{Board, Move, SEPARATORS, Tile, Transform};
use crate::graph::{Prospect, Selection};

/// These share one scope in the page, in this order.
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

pub(super) fn write(graph: &Drawn, out: &mut Out) -> io::Result<()> {
    let Of::Puzzle { summary, selection } = &graph.of else {
        return Err(unsupported("there is no page for the real game; use SVG, or JSON"));
    };
    for (index, piece) in include_str!("page/index.html").split("@@").enumerate() {
        match piece {
            _ if index % 2 == 0 => out.write_all(piece.as_bytes())?,
            "title" => out.write_all(title(graph).as_bytes())?,
            "subtitle" => {
                let rest = if selection.node_count() < summary.total_states {
                    "; the rest are left out"
                } else {
                    ""
                };
                write!(out, "{}{rest}", subtitle(graph))?;
            }
            "style" => out.write_all(
                concat!(include_str!("page/theme.css"), include_str!("page/style.css")).as_bytes(),
            )?,
            "data" => write_data(selection, out)?,
            "script" => SCRIPTS.iter().try_for_each(|script| out.write_all(script.as_bytes()))?,
            _ => unreachable!("the page has no slot named {piece}"),
        }
    }
    Ok(())
}

fn write_data(selection: &Selection, out: &mut Out) -> io::Result<()> {
    #[derive(Serialize)]
    struct PageData<S> {
        #[serde(flatten)]
        tables: Value,
        states: S,
    }
    let prospects = selection.prospects(&out.run);
    let link = |prospect: &Option<Prospect>| {
        let Prospect { target, transform, best_tile, distances } = prospect.as_ref()?;
        let head = [
            json!(target.map_or(-1, |id| id as i64)),
            json!(*transform as u8),
            json!(best_tile.map(Tile::rank)),
        ];
        Some(
            head.into_iter().chain(distances.iter().map(|&moves| moves.into())).collect::<Vec<_>>(),
        )
    };
    let state = |(id, board): (usize, Board)| {
        // A letter a cell: `A` for none, then on through the ASCII table by rank.
        let cells: String =
            board.tiles().iter().map(|tile| char::from(b'A' + tile.rank())).collect();
        let facts = selection.part.facts(id);
        (facts.place.number(), cells, facts.best_tile.rank(), prospects[id].each_ref().map(link))
    };
    let states =
        Streamed(|| selection.part.boards(0..selection.node_count()).enumerate().map(state));
    Ok(serde_json::to_writer(out, &PageData { tables: tables(selection), states })?)
}

fn tables(selection: &Selection) -> Value {
    /// On a larger board, a card's digits are too small to read.
    const MOST_NUMBERED_SIDE: usize = 8;
    let summary = selection.summary();
    let replay = selection.replay();
    let start = &replay.boards()[0];
    let (keyed, look): (Vec<_>, _) = if start.rows().max(start.cols()) <= MOST_NUMBERED_SIDE {
        (Vec::new(), CardLook::numbered(start, ""))
    } else {
        // There are few colours, so only the tiles that occur get one.
        let mut occurs = [false; Tile::RANKS];
        for board in selection.part.boards(0..selection.node_count()) {
            board.tiles().iter().for_each(|tile| occurs[usize::from(tile.rank())] = true);
        }
        let tiles = || {
            tiles_between(start.min_tile(), summary.max_tile)
                .filter(|tile| occurs[usize::from(tile.rank())])
        };
        (tiles().map(Tile::rank).collect(), CardLook::colored(start, "", tiles()))
    };
    let tile = |tile: Tile| {
        let label = if tile.is_empty() { String::new() } else { short_label(tile) };
        let fill = look.fill(tile);
        let ink = if look.is_numbered() { INK } else { fill.contrasting() };
        json!({"label": label, "fill": fill.to_string(), "ink": ink.to_string()})
    };
    let best: BTreeSet<_> =
        (0..selection.node_count()).map(|id| selection.part.facts(id).best_tile).collect();
    let shade = |(tile, fill): (&Tile, Rgb)| {
        let ink = fill.contrasting();
        json!({"rank": tile.rank(), "fill": fill.to_string(), "ink": ink.to_string()})
    };
    let cells = |marks: &Vec<(usize, usize)>| {
        marks.iter().map(|(row, col)| row * start.cols() + col).collect::<Vec<_>>()
    };
    json!({
        "rows": start.rows(),
        "cols": start.cols(),
        "horizon": summary.horizon(),
        "complete": summary.stopped.is_none(),
        "counts": summary.states_per_depth,
        "path": summary.path.iter().map(|&direction| direction as u8).collect::<Vec<_>>(),
        "marks": replay.sources().iter().map(cells).collect::<Vec<_>>(),
        "moves": Move::ALL.map(|direction| json!({
            "letter": direction.letter(),
            "spellings": direction.spellings().collect::<Vec<_>>(),
        })),
        "separators": SEPARATORS,
        "transforms": transforms(start),
        "tiles": tiles_between(Tile::EMPTY, summary.max_tile).map(tile).collect::<Vec<_>>(),
        "keyed": keyed,
        "shades": best.iter().zip(scale(best.len())).map(shade).collect::<Vec<_>>(),
    })
}

/// What each transform that keeps the shape of `board` does to cells, moves and other transforms.
fn transforms(board: &Board) -> Vec<Value> {
    let rows = board.rows();
    let cols = board.cols();
    let describe = |transform: &Transform| {
        let sources =
            (0..rows * cols).map(|index| transform.source(board.position(index), rows, cols));
        json!({
            "sources": sources.map(|(row, col)| row * cols + col).collect::<Vec<_>>(),
            "moves": Move::ALL.map(|direction| transform.turn(direction) as u8),
            "then": Transform::ALL.map(|next| transform.then(next) as u8),
            "inverse": transform.inverse() as u8,
        })
    };
    Transform::ALL[..if board.is_square() { 8 } else { 4 }].iter().map(describe).collect()
}

/// Serialises what a function yields as a sequence, without collecting it.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
