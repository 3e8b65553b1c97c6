//! The graph of the real game.

use std::io;
use std::ops::Range;

use petgraph::visit::EdgeRef;
use serde::Serialize;

use super::Sealed;
use crate::export::palette::scale;
use crate::export::picture::{
    Arrow, Caption, Card, CardLook, Outline, Pen, Sample, Scene, legend_of, sign_of,
};
use crate::export::records::{Column, Records, Value};
use crate::export::{Export, Format, Nodes, Out, Table, unsupported};
use crate::game::{GameGraph, Goal, Kind, Link, Node, Step};
use crate::runtime::{Stop, completion};
use crate::schema::SCHEMA;
use crate::space::{Depth, NodeId, Symmetry, View};

/// As dots, values are coloured in so many equal steps up to the greatest.
const SHADES: usize = 5;

impl Sealed for GameGraph {
    fn write(&self, export: &Export, out: &mut Out) -> io::Result<()> {
        if export.format == Format::Html {
            return Err(unsupported("there is no page for the real game; use SVG, or JSON"));
        }
        let top = self.dag.node_weights().map(|node| node.value).fold(f64::MIN_POSITIVE, f64::max);
        export.write_graph(&Valued { graph: self, top }, out)
    }
}

struct Valued<'g> {
    graph: &'g GameGraph,
    /// The greatest value.
    top: f64,
}

impl Valued<'_> {
    fn node(&self, id: usize) -> &Node {
        &self.graph.dag[NodeId::new(id)]
    }

    /// The edges from a node, in order, with their targets.
    fn links(&self, id: usize) -> Vec<(usize, Link)> {
        let edges = self
            .graph
            .dag
            .edges(NodeId::new(id))
            .map(|edge| (edge.target().index(), *edge.weight()));
        edges.collect::<Vec<_>>().into_iter().rev().collect()
    }

    /// A value in a few characters.
    fn short(&self, value: f64) -> String {
        match self.graph.goal {
            Goal::Score => format!("{value:.0$}", usize::from(value < 1000.0)),
            _ => percent(value, 1),
        }
    }
}

/// Neither a chance nor a risk is rounded to none.
fn percent(probability: f64, decimals: usize) -> String {
    let (percent, least) = (100.0 * probability, if decimals == 0 { 1.0 } else { 0.1 });
    match percent {
        0.0 => "0%".to_owned(),
        99.999_999_999.. => "100%".to_owned(),
        _ if percent < least / 2.0 => "≈0%".to_owned(),
        _ if percent > 100.0 - least / 2.0 => "≈100%".to_owned(),
        _ => format!("{percent:.decimals$}%"),
    }
}

impl Records for Valued<'_> {
    fn summary(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Summary {
            schema: u32,
            rows: usize,
            cols: usize,
            moves: Depth,
            goal: Goal,
            fours: f64,
            symmetry: Symmetry,
            view: View,
            #[serde(flatten, with = "completion")]
            stopped: Option<Stop>,
            value: f64,
        }
        let (GameGraph { moves, goal, fours, symmetry, view, stopped, value, .. }, board) =
            (self.graph, &self.node(0).board);
        Summary {
            schema: SCHEMA,
            rows: board.rows(),
            cols: board.cols(),
            moves: *moves,
            goal: *goal,
            fours: *fours,
            symmetry: *symmetry,
            view: *view,
            stopped: *stopped,
            value: *value,
        }
    }

    fn node_count(&self) -> usize {
        self.graph.dag.node_count()
    }

    fn columns(&self, table: Table) -> Vec<Column> {
        match table {
            Table::Nodes => vec![
                ("id", "long"),
                ("kind", "string"),
                (self.node(0).place.name(), "long"),
                ("board", "string"),
                ("value", "double"),
                ("on_path", "boolean"),
            ],
            Table::Edges => vec![
                ("source", "long"),
                ("target", "long"),
                ("transform", "string"),
                ("move", "string"),
                ("on_path", "boolean"),
                ("tile", "long"),
                ("cell", "string"),
                ("probability", "double"),
            ],
        }
    }

    fn rows(&self, table: Table, nodes: Range<usize>, mut visit: impl FnMut(&[Value])) {
        use Value::{Absent, Count, Flag, Real, Word};
        for id in nodes {
            if table == Table::Nodes {
                let Node { kind, place, board, value, on_path } = self.node(id);
                visit(&[
                    Count(id as u64),
                    Word(name_of(*kind)),
                    Count(place.number()),
                    Value::Board(board),
                    Real(*value),
                    Flag(*on_path),
                ]);
                continue;
            }
            for (target, Link { step, transform }) in self.links(id) {
                let [a, b, c, d, e] = match step {
                    Step::Move { direction, is_best } => {
                        [Word(direction.letter()), Flag(is_best), Absent, Absent, Absent]
                    }
                    Step::Spawn { tile, cell, probability } => {
                        [Absent, Absent, Count(tile.value()), Value::Cell(cell), Real(probability)]
                    }
                };
                visit(&[
                    Count(id as u64),
                    Count(target as u64),
                    Word(transform.name()),
                    a,
                    b,
                    c,
                    d,
                    e,
                ]);
            }
        }
    }
}

fn name_of(kind: Kind) -> &'static str {
    if kind == Kind::State { "state" } else { "afterstate" }
}

impl Scene for Valued<'_> {
    fn outline(&self, nodes: Nodes) -> Outline {
        let (graph, board) = (self.graph, &self.node(0).board);
        let mut layers: Vec<(String, Range<usize>)> = Vec::new();
        for (id, node) in graph.dag.node_weights().enumerate() {
            match layers.last_mut() {
                Some((_, ids))
                    if (self.node(ids.start).place, self.node(ids.start).kind)
                        == (node.place, node.kind) =>
                {
                    ids.end += 1
                }
                _ => layers.push((
                    if node.kind == Kind::State { node.place.to_string() } else { String::new() },
                    id..id + 1,
                )),
            }
        }
        let (name, within) = (
            match graph.goal {
                Goal::Tile(tile) => format!("chance of {tile}"),
                Goal::Survive => "chance of surviving".to_owned(),
                _ => "expected score".to_owned(),
            },
            if graph.moves == Depth::All {
                String::new()
            } else {
                format!(" within {}", graph.moves)
            },
        );
        let line = |sample, meaning: &str| (sample, meaning.to_owned());
        let shades = scale(SHADES);
        let (legend, key) = match nodes {
            Nodes::Boards => {
                let mut legend = vec![
                    line(Sample::Line(Pen::Path, 3.0), "best play"),
                    line(Sample::Chance, "a tile appears"),
                    line(Sample::Text("%"), "on an arrow: how likely that is"),
                    line(Sample::Text("="), &format!("{name} from there on")),
                ];
                legend.extend(legend_of(
                    graph
                        .dag
                        .edge_weights()
                        .filter(|link| matches!(link.step, Step::Move { .. }))
                        .map(|link| link.transform),
                ));
                (legend, None)
            }
            Nodes::Dots => {
                let steps = (1..=SHADES)
                    .map(|step| format!("≤{}", self.short(self.top * step as f64 / SHADES as f64)));
                let legend = vec![
                    line(Sample::Line(Pen::Ink, 2.0), "best play"),
                    line(Sample::Text("○"), "a tile appears"),
                    line(
                        Sample::Line(Pen::Meeting, 1.5),
                        "a step to a board that another has reached",
                    ),
                ];
                (legend, Some(("value", shades.iter().copied().zip(steps).collect())))
            }
        };
        let states = graph.dag.node_weights().filter(|node| node.kind == Kind::State).count();
        let (incomplete, symmetry) = (
            if graph.stopped.is_some() { "Incomplete: the" } else { "The" },
            if graph.symmetry == Symmetry::Full { ", up to symmetry" } else { "" },
        );
        let caption = Caption {
            title: format!("{incomplete} best {name}{within} is {}", self.short(graph.value)),
            subtitle: format!(
                "{}×{} game{symmetry} · {states} states and {} afterstates shown",
                board.rows(),
                board.cols(),
                graph.dag.node_count() - states
            ),
            legend,
            key,
        };
        Outline {
            caption,
            layers,
            spine: Vec::new(),
            look: CardLook::numbered(board, "= 888.8%"),
            shades,
        }
    }

    fn cards(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = Card> + '_> {
        Box::new(ids.map(|id| self.node(id)).map(|node| Card {
            board: node.board.clone(),
            footer: format!("= {}", self.short(node.value)),
            is_heavy: node.on_path,
            is_chance: node.kind == Kind::Afterstate,
            marks: Vec::new(),
            shade: ((node.value / self.top * SHADES as f64).ceil() as usize).clamp(1, SHADES) - 1,
            data: vec![
                ("kind", name_of(node.kind).to_owned()),
                (node.place.name(), node.place.number().to_string()),
                ("value", node.value.to_string()),
            ],
        }))
    }

    /// The outcomes that lead to one state are one arrow.
    fn arrows(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = Arrow> + '_> {
        Box::new(ids.flat_map(|source| {
            let (mut arrows, mut chances): (Vec<Arrow>, Vec<(usize, f64)>) = Default::default();
            for (target, Link { step, transform }) in self.links(source) {
                match (step, chances.iter_mut().find(|(other, _)| *other == target)) {
                    (Step::Move { direction, is_best }, _) => arrows.push(Arrow {
                        source,
                        target,
                        label: format!("{direction}{}", sign_of(transform).0),
                        is_heavy: is_best && self.node(source).on_path,
                        data: vec![("move", direction.letter()), ("transform", transform.name())],
                    }),
                    (Step::Spawn { probability, .. }, Some((_, sum))) => *sum += probability,
                    (Step::Spawn { probability, .. }, None) => chances.push((target, probability)),
                }
            }
            let chances = chances.into_iter().map(move |(target, chance)| Arrow {
                source,
                target,
                label: percent(chance, 0),
                is_heavy: false,
                data: Vec::new(),
            });
            arrows.into_iter().chain(chances)
        }))
    }
}
