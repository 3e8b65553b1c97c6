//! The graph of the puzzle's states.

use std::io;
use std::ops::Range;

use serde::Serialize;

use super::Sealed;
use crate::board::{Board, Position, Tile};
use crate::export::palette::{SCALE_STEPS, scale};
use crate::export::picture::{
    Arrow, Caption, Card, CardLook, Outline, Pen, Sample, Scene, legend_of, short_label, sign_of,
    tiles_between,
};
use crate::export::records::{Column, Records, Value};
use crate::export::{Export, Format, Nodes, Out, Table, html};
use crate::graph::{Facts, Selection, StateGraph};
use crate::runtime::Limits;
use crate::schema::SCHEMA;
use crate::space::{Dedup, NodeId, Summary, Symmetry};

/// A picture's legend and key describe at most this many of its first states.
const MOST_DESCRIBED: usize = 30_000;

impl Sealed for Selection<'_> {
    fn write(&self, export: &Export, out: &mut Out) -> io::Result<()> {
        if export.format == Format::Html {
            return html::write(self, out);
        }
        let (summary, replay) = (self.summary(), self.replay());
        let least_best = self.start().max_tile();
        let (boards, paths) = (export.boards, !export.boards || export.format == Format::Csv);
        export.write_graph(
            &States {
                selection: self,
                summary,
                marks: replay.sources(),
                least_best,
                boards,
                paths,
            },
            out,
        )
    }

    fn limits(&self) -> Limits {
        self.limits()
    }
}

impl Sealed for StateGraph {
    fn write(&self, export: &Export, out: &mut Out) -> io::Result<()> {
        self.whole().write(export, out)
    }
}

struct States<'s> {
    selection: &'s Selection<'s>,
    summary: Summary,
    /// For each step of the optimal path, the tiles that go into the winning tile.
    marks: Vec<Vec<Position>>,
    /// No state's best tile is smaller.
    least_best: Tile,
    /// Whether a node's record has its board, and whether its first path.
    boards: bool,
    paths: bool,
}

impl Records for States<'_> {
    fn summary(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Graph<'s> {
            schema: u32,
            #[serde(flatten)]
            summary: &'s Summary,
            #[serde(skip_serializing_if = "Option::is_none")]
            start: Option<Board>,
        }
        Graph {
            schema: SCHEMA,
            summary: &self.summary,
            start: (!self.boards).then(|| self.selection.start()),
        }
    }

    fn node_count(&self) -> usize {
        self.selection.node_count()
    }

    fn columns(&self, table: Table) -> Vec<Column> {
        if table == Table::Edges {
            return vec![
                ("source", "long"),
                ("target", "long"),
                ("move", "string"),
                ("transform", "string"),
                ("on_path", "boolean"),
            ];
        }
        let mut columns = vec![("id", "long"), ("depth", "int")];
        columns.extend(self.paths.then_some(("path", "string")));
        columns.extend(self.boards.then_some(("board", "string")));
        columns.extend([
            ("max_tile", "long"),
            ("best_tile", "long"),
            ("on_path", "boolean"),
            ("omitted_moves", "int"),
        ]);
        columns
    }

    fn rows(&self, table: Table, nodes: Range<usize>, mut visit: impl FnMut(&[Value])) {
        let number = |id: NodeId| Value::Count(id.index() as u64);
        if table == Table::Edges {
            for (source, target, edge) in self.selection.edges_from(nodes) {
                let (direction, transform) =
                    (Value::Word(edge.direction.letter()), Value::Word(edge.transform.name()));
                visit(&[
                    number(source),
                    number(target),
                    direction,
                    transform,
                    Value::Flag(edge.on_path),
                ]);
            }
            return;
        }
        let mut boards = self.selection.boards(if self.boards { nodes.clone() } else { 0..0 });
        for id in nodes.map(NodeId::new) {
            let (Facts { depth, max_tile, best_tile, omitted_moves }, on_path) =
                self.selection.node(id);
            let (path, board) =
                (self.paths.then(|| self.selection.first_path(id).to_string()), boards.next());
            let mut row = Vec::with_capacity(8);
            row.extend([number(id), Value::Count(depth.into())]);
            row.extend(path.as_deref().map(Value::Word));
            row.extend(board.as_ref().map(|(_, board)| Value::Board(board)));
            row.extend([Value::Count(max_tile.value()), Value::Count(best_tile.value())]);
            row.extend([Value::Flag(on_path), Value::Count(omitted_moves.into())]);
            visit(&row);
        }
    }
}

impl Scene for States<'_> {
    fn outline(&self, nodes: Nodes) -> Outline {
        let (selection, summary, start) = (self.selection, &self.summary, self.selection.start());
        let described = 0..selection.node_count().min(MOST_DESCRIBED);
        let facts = || described.clone().map(|id| selection.node(NodeId::new(id)).0);
        let is_trimmed = facts().any(|facts| facts.omitted_moves > 0);
        let least_tile =
            start.tiles().iter().copied().filter(|tile| !tile.is_empty()).min().unwrap_or_default();
        let footer = format!("best 8888{}", if is_trimmed { " · +4" } else { "" });
        let look = CardLook::fitting(&start, &footer, tiles_between(least_tile, summary.max_tile));

        let least_shown = facts().map(|facts| facts.best_tile).min().unwrap_or_default();
        let shown: Vec<_> = tiles_between(least_shown, summary.max_tile).collect();
        let colors = scale(shown.len());
        let unseen = std::iter::repeat_n(
            colors[0],
            usize::from(least_shown.rank() - self.least_best.rank().min(least_shown.rank())),
        );
        let shades = unseen.chain(colors.iter().copied()).collect();

        let line = |sample, meaning: &str| (sample, meaning.to_owned());
        let (legend, key) = match nodes {
            Nodes::Boards => {
                let mut legend = vec![line(Sample::Line(Pen::Path, 3.0), "optimal path")];
                legend.extend(
                    (!summary.max_tile.is_empty())
                        .then(|| line(Sample::Mark, "goes into the winning tile")),
                );
                legend.push(line(Sample::Text("best"), "largest tile still in reach"));
                legend.extend(
                    is_trimmed.then(|| line(Sample::Text("+n"), "moves to states left out")),
                );
                legend.extend(legend_of(
                    selection.edges_from(described.clone()).map(|(.., edge)| edge.transform),
                ));
                (legend, look.key())
            }
            Nodes::Dots => {
                let mut legend = vec![line(Sample::Line(Pen::Ink, 3.0), "optimal path")];
                let meeting = line(
                    Sample::Line(Pen::Meeting, 1.5),
                    "a move to a state that another path has reached",
                );
                legend.extend((summary.dedup != Dedup::None).then_some(meeting));
                let swatches = colors.into_iter().zip(shown.iter().map(|&tile| short_label(tile)));
                (
                    legend,
                    Some((
                        "best tile in reach",
                        swatches.skip(shown.len().saturating_sub(SCALE_STEPS)).collect(),
                    )),
                )
            }
        };
        Outline {
            caption: Caption {
                title: title(summary),
                subtitle: subtitle(summary, selection.node_count()),
                legend,
                key,
            },
            layers: selection
                .layers()
                .into_iter()
                .enumerate()
                .map(|(depth, ids)| (format!("depth {depth}"), ids))
                .collect(),
            spine: summary.path_nodes.iter().map(|id| id.index()).collect(),
            look,
            shades,
        }
    }

    fn cards(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = Card> + '_> {
        Box::new(self.selection.boards(ids).map(|(id, board)| {
            let (Facts { depth, max_tile, best_tile, omitted_moves }, on_path) =
                self.selection.node(id);
            let omitted =
                if omitted_moves == 0 { String::new() } else { format!(" · +{omitted_moves}") };
            let best_tile = best_tile.min(self.summary.max_tile);
            Card {
                board,
                footer: format!("best {}{omitted}", short_label(best_tile)),
                is_heavy: on_path,
                is_chance: false,
                marks: self
                    .marks
                    .get(depth as usize)
                    .filter(|_| on_path)
                    .cloned()
                    .unwrap_or_default(),
                shade: best_tile.rank().saturating_sub(self.least_best.rank()).into(),
                data: vec![
                    ("depth", depth.to_string()),
                    ("max_tile", max_tile.to_string()),
                    ("best_tile", best_tile.to_string()),
                ],
            }
        }))
    }

    fn arrows(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = Arrow> + '_> {
        Box::new(self.selection.edges_from(ids).map(|(source, target, edge)| Arrow {
            source: source.index(),
            target: target.index(),
            label: format!("{}{}", edge.direction, sign_of(edge.transform).0),
            is_heavy: edge.on_path,
            data: vec![("move", edge.direction.letter()), ("transform", edge.transform.name())],
        }))
    }
}

/// What was found.
pub(in crate::export) fn title(summary: &Summary) -> String {
    let found = match summary.stopped {
        Some(_) => {
            format!(
                "Incomplete: largest tile {} within the first {}",
                summary.max_tile,
                summary.horizon()
            )
        }
        None => format!("Largest tile {} within {}", summary.max_tile, summary.moves),
    };
    found + &super::path::by(&summary.path)
}

/// What is shown.
pub(in crate::export) fn subtitle(summary: &Summary, shown: usize) -> String {
    let noun =
        if summary.dedup == Dedup::None { "paths, each a state of its own" } else { "states" };
    let states = match summary.total_states {
        1 => "1 state".to_owned(),
        total if shown == total => format!("all {total} {noun}"),
        total => format!("{shown} of {total} {noun}"),
    };
    let is_symmetric = summary.symmetry == Symmetry::Full && summary.dedup != Dedup::None;
    format!(
        "{}×{} board{} · {states}",
        summary.rows,
        summary.cols,
        if is_symmetric { ", up to symmetry" } else { "" }
    )
}
