//! Describes the real game's graph to the writers: as tables of nodes and edges for the data formats,
//! and as a scene for the pictures.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

use super::wording::{omitted_suffix, transform_legend, transform_sign};
use super::{MOST_NODES_FOR_LEGEND, Sealed};
use crate::export::options::{GraphTable, Nodes};
use crate::export::palette::{Paint, scale};
use crate::export::picture::{
    BoardLook, Caption, ColorKey, EdgeKind, LegendEntry, LegendSymbol, Scene, SceneEdge,
    SceneLayer, SceneNode, ScenePlan,
};
use crate::export::records::{Column, Records, versioned_json};
use crate::export::settings::Export;
use crate::export::sink::Sink;
use crate::export::value::Value;
use crate::game::{GameGraph, GameSummary, Goal};
use crate::graph::{Action, NodeFacts, Subgraph};
use crate::space::{Depth, Symmetry};

/// A picture of dots divides the range from 0 to the greatest value of a node into this many equal
/// steps, and gives each step a colour.
const VALUE_SHADES: usize = 5;

impl Sealed for GameGraph {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        let records = GameRecords::fitted(self, export, out);
        export.write_graph(&records, || GameScene::new(&records, export.style().nodes), out)
    }

    fn records(&self, export: &Export, out: &mut Sink) -> Option<Box<dyn Records + '_>> {
        Some(Box::new(GameRecords::fitted(self, export, out)))
    }

    fn memory_used(&self) -> u64 {
        self.memory_used()
    }
}

struct GameRecords<'g> {
    subgraph: Subgraph<'g>,
    summary: GameSummary,
}

impl<'g> GameRecords<'g> {
    /// Selects the nodes of `graph`, trimmed to fit the format, and notes any trimming in `out`.
    fn fitted(graph: &'g GameGraph, export: &Export, out: &mut Sink) -> Self {
        let mut summary = graph.summary().clone();
        // The graph holds only the nodes of the view that it was built for, so that view is used.
        let mut export = export.clone();
        if summary.view != export.chosen_view() {
            export = export.view(summary.view);
        }
        let (subgraph, cap) = export.fit(graph, &out.run);
        out.written.cap = cap;
        summary.view = subgraph.view;
        Self { subgraph, summary }
    }
}

impl Records for GameRecords<'_> {
    fn summary(&self) -> serde_json::Result<String> {
        versioned_json(&self.summary)
    }

    fn is_complete(&self) -> bool {
        self.summary.stopped.is_none()
    }

    fn is_multigraph(&self) -> bool {
        true
    }

    fn node_count(&self) -> usize {
        self.subgraph.node_count()
    }

    fn columns(&self, table: GraphTable) -> Vec<Column> {
        match table {
            GraphTable::Nodes => vec![
                Column::long("id"),
                Column::string("kind"),
                Column::long(self.subgraph.facts(0).place.name()),
                Column::string("board"),
                Column::double("value"),
                Column::boolean("on_path"),
            ],
            GraphTable::Edges => vec![
                Column::long("source"),
                Column::long("target"),
                Column::string("transform"),
                Column::string("move"),
                Column::boolean("on_path"),
                Column::long("tile"),
                Column::string("cell"),
                Column::double("probability"),
            ],
        }
    }

    fn visit_nodes(&self, ids: Range<usize>, visit: &mut dyn FnMut(&[Value])) {
        for (id, board) in ids.clone().zip(self.subgraph.boards(ids)) {
            let facts = self.subgraph.facts(id);
            visit(&[
                Value::Count(id as u64),
                Value::Word(kind_name(&facts)),
                Value::Count(facts.place.number()),
                Value::Board(&board),
                Value::Real(facts.value),
                Value::Flag(facts.on_path),
            ]);
        }
    }

    fn visit_edges(&self, ids: Range<usize>, visit: &mut dyn FnMut(&[Value])) {
        use Value::{Absent, Cell, Count, Flag, Real, Word};
        let cols = self.summary.cols;
        for edge in self.subgraph.edges_from(ids) {
            let source = Count(edge.source as u64);
            let target = Count(edge.target as u64);
            let transform = Word(edge.transform.name());
            visit(&match edge.action {
                Action::Move { direction, is_best, .. } => {
                    let letter = Word(direction.letter());
                    [source, target, transform, letter, Flag(is_best), Absent, Absent, Absent]
                }
                Action::Spawn { tile, cell, probability } => {
                    let tile = Count(tile.value());
                    let cell = Cell((usize::from(cell) / cols, usize::from(cell) % cols));
                    [source, target, transform, Absent, Absent, tile, cell, Real(probability)]
                }
            });
        }
    }
}

struct GameScene<'g> {
    subgraph: &'g Subgraph<'g>,
    summary: &'g GameSummary,
    /// The ids of the nodes that are examined to decide what the legend lists. A huge graph is not
    /// examined completely.
    legend_nodes: Range<usize>,
    /// The greatest value of any node in `legend_nodes`. It is never 0, as values are divided by it.
    greatest_value: f64,
    /// Whether any node in `legend_nodes` has an edge to a node that is left out.
    is_trimmed: bool,
    /// The edges whose target an earlier edge has already found, apart from highlighted edges. An entry
    /// is (the source's id, the edge's index among that source's edges). The set is filled only for a
    /// picture of dots. Most states follow from several afterstates, so marking these edges would
    /// clutter a picture of boards.
    repeated_edges: BTreeSet<(usize, usize)>,
}

impl<'g> GameScene<'g> {
    fn new(GameRecords { subgraph, summary }: &'g GameRecords<'g>, nodes: Nodes) -> Self {
        let legend_nodes = 0..subgraph.node_count().min(MOST_NODES_FOR_LEGEND);
        let mut greatest_value = f64::MIN_POSITIVE;
        let mut is_trimmed = false;
        for id in legend_nodes.clone() {
            let facts = subgraph.facts(id);
            greatest_value = greatest_value.max(facts.value);
            is_trimmed |= facts.omitted > 0;
        }
        let repeated_edges = BTreeSet::new();
        let mut scene =
            Self { subgraph, summary, legend_nodes, greatest_value, is_trimmed, repeated_edges };
        if nodes == Nodes::Dots {
            scene.repeated_edges = scene.find_repeated_edges();
        }
        scene
    }

    fn find_repeated_edges(&self) -> BTreeSet<(usize, usize)> {
        let mut found = BTreeSet::new();
        let mut repeated = BTreeSet::new();
        for source in self.legend_nodes.clone() {
            for (index, edge) in self.edges_from(source).iter().enumerate() {
                let is_first = found.insert(edge.target);
                if !is_first && !edge.is_highlighted() {
                    repeated.insert((source, index));
                }
            }
        }
        repeated
    }

    fn title(&self) -> String {
        let GameSummary { goal, moves, value, stopped, .. } = *self.summary;
        let opening = if stopped.is_some() { "Incomplete: the" } else { "The" };
        let within = if moves == Depth::All { String::new() } else { format!(" within {moves}") };
        format!("{opening} best {}{within} is {}", value_name(goal), short_value(goal, value))
    }

    fn subtitle(&self) -> String {
        let GameSummary { rows, cols, symmetry, .. } = *self.summary;
        let layers = self.subgraph.layers().into_iter();
        let state_layers = layers.filter(|ids| !self.subgraph.facts(ids.start).is_afterstate);
        let states: usize = state_layers.map(|ids| ids.len()).sum();
        let afterstates = self.subgraph.node_count() - states;
        let symmetry = if symmetry == Symmetry::Full { ", up to symmetry" } else { "" };
        format!(
            "{rows}×{cols} game{symmetry} · {states} states and {afterstates} afterstates shown"
        )
    }

    fn legend_for_boards(&self) -> Vec<LegendEntry> {
        let value_meaning = format!("{} from there on", value_name(self.summary.goal));
        let mut legend = vec![
            LegendEntry::new(LegendSymbol::Line(Paint::Path, 3.0), "best play"),
            LegendEntry::new(LegendSymbol::RoundFrame, "a tile appears"),
            LegendEntry::new(LegendSymbol::Text("L 8"), "a move, and its points"),
            LegendEntry::new(LegendSymbol::Text("%"), "how likely a new tile is"),
            LegendEntry::new(LegendSymbol::Text("="), &value_meaning),
        ];
        if self.is_trimmed {
            legend.push(LegendEntry::new(LegendSymbol::Text("+n"), "moves or new tiles left out"));
        }
        legend.extend(transform_legend(self.subgraph.edges_from(self.legend_nodes.clone())));
        legend
    }

    fn legend_for_dots(&self) -> Vec<LegendEntry> {
        let mut legend = vec![
            LegendEntry::new(LegendSymbol::Line(Paint::Ink, 3.0), "best play"),
            LegendEntry::new(LegendSymbol::Text("○"), "a tile appears"),
        ];
        if !self.repeated_edges.is_empty() {
            let symbol = LegendSymbol::Line(Paint::Repeat, 1.5);
            legend.push(LegendEntry::new(symbol, "to a board that was already found"));
        }
        legend
    }

    /// Returns the key to the colours of dots. Each colour is labelled with the greatest value that
    /// gets that colour.
    fn value_key(&self) -> ColorKey {
        let labels = (1..=VALUE_SHADES).map(|step| {
            let upper_bound = self.greatest_value * step as f64 / VALUE_SHADES as f64;
            format!("≤{}", short_value(self.summary.goal, upper_bound))
        });
        ColorKey::of_scale("value", labels.collect())
    }

    /// Returns the edges that leave `source`. All the new tiles that lead to the same state become
    /// one edge, which is labelled with the sum of their probabilities.
    fn edges_from(&self, source: usize) -> Vec<SceneEdge> {
        let mut edges = Vec::new();
        let mut spawns: Vec<(usize, f64)> = Vec::new();
        for edge in self.subgraph.edges_from(source..source + 1) {
            match edge.action {
                Action::Move { direction, is_best, points } => {
                    let is_highlighted = is_best && self.subgraph.facts(source).on_path;
                    let kind = if is_highlighted { EdgeKind::Highlighted } else { EdgeKind::Plain };
                    let points = if points == 0 { String::new() } else { format!(" {points}") };
                    let label = format!("{direction}{}{points}", transform_sign(edge.transform));
                    let data =
                        vec![("move", direction.letter()), ("transform", edge.transform.name())];
                    edges.push(SceneEdge {
                        data,
                        ..SceneEdge::new(source, edge.target, kind, label)
                    });
                }
                Action::Spawn { probability, .. } => {
                    match spawns.iter_mut().find(|(target, _)| *target == edge.target) {
                        Some((_, sum)) => *sum += probability,
                        None => spawns.push((edge.target, probability)),
                    }
                }
            }
        }
        for (target, probability) in spawns {
            edges.push(SceneEdge::new(source, target, EdgeKind::Plain, percent(probability, 0)));
        }
        for &(_, index) in self.repeated_edges.range((source, 0)..(source + 1, 0)) {
            edges[index].kind = EdgeKind::AlreadyFound;
        }
        edges
    }
}

impl Scene for GameScene<'_> {
    fn plan(&self, nodes: Nodes) -> ScenePlan {
        let widest_footer = if self.is_trimmed { "= 888.8% · +4" } else { "= 888.8%" };
        let (legend, key) = match nodes {
            Nodes::Boards => (self.legend_for_boards(), None),
            Nodes::Dots => (self.legend_for_dots(), Some(self.value_key())),
        };
        let layers = self.subgraph.layers().into_iter().map(|ids| {
            let facts = self.subgraph.facts(ids.start);
            let heading = if facts.is_afterstate { String::new() } else { facts.place.to_string() };
            SceneLayer { heading, nodes: ids }
        });
        // Only a trimmed picture of boards draws one path as a straight line. In a picture with every
        // node, the best moves take a different path after each possible new tile, so no single path
        // stands out.
        let has_straight_path = self.is_trimmed && nodes == Nodes::Boards;
        ScenePlan {
            caption: Caption { title: self.title(), subtitle: self.subtitle(), legend, key },
            layers: layers.collect(),
            straight_path: if has_straight_path {
                self.subgraph.optimal_path()
            } else {
                Vec::new()
            },
            keeps_order: false,
            look: BoardLook::numbered(&self.subgraph.start(), &[widest_footer]),
            shades: scale(VALUE_SHADES),
        }
    }

    fn nodes(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = SceneNode> + '_> {
        Box::new(ids.clone().zip(self.subgraph.boards(ids)).map(|(id, board)| {
            let facts = self.subgraph.facts(id);
            let value = short_value(self.summary.goal, facts.value);
            let footer = format!("= {value}{}", omitted_suffix(facts.omitted));
            let step = (facts.value / self.greatest_value * VALUE_SHADES as f64).ceil() as usize;
            SceneNode {
                is_highlighted: facts.on_path,
                is_round: facts.is_afterstate,
                shade: step.clamp(1, VALUE_SHADES) - 1,
                data: vec![
                    ("kind", kind_name(&facts).to_owned()),
                    (facts.place.name(), facts.place.number().to_string()),
                    ("value", facts.value.to_string()),
                ],
                ..SceneNode::new(board, vec![footer])
            }
        }))
    }

    fn edges(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = SceneEdge> + '_> {
        Box::new(ids.flat_map(|source| self.edges_from(source)))
    }
}

fn kind_name(facts: &NodeFacts) -> &'static str {
    if facts.is_afterstate { "afterstate" } else { "state" }
}

fn value_name(goal: Goal) -> String {
    match goal {
        Goal::Tile(tile) => format!("chance of {tile}"),
        Goal::Survive => "chance of surviving".to_owned(),
        Goal::Score => "expected score".to_owned(),
    }
}

/// Formats a score or a probability in a few characters, so that it fits under a board.
fn short_value(goal: Goal, value: f64) -> String {
    match goal {
        Goal::Score if value < 1000.0 => format!("{value:.1}"),
        Goal::Score => format!("{value:.0}"),
        _ => percent(value, 1),
    }
}

/// Formats a probability as a percentage with 0 or 1 decimals. A probability that merely rounds to
/// 0% or 100% gets the sign `≈`, so that it is not mistaken for a certainty.
fn percent(probability: f64, decimals: usize) -> String {
    let percent = 100.0 * probability;
    let last_digit = if decimals == 0 { 1.0 } else { 0.1 };
    match percent {
        0.0 => "0%".to_owned(),
        99.999_999_999.. => "100%".to_owned(),
        _ if percent < last_digit / 2.0 => "≈0%".to_owned(),
        _ if percent > 100.0 - last_digit / 2.0 => "≈100%".to_owned(),
        _ => format!("{percent:.decimals$}%"),
    }
}
