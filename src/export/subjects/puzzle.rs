//! Describes the puzzle's graph to the writers: as tables of nodes and edges for the data formats, as a
//! scene for the pictures, and as an HTML page.

use std::io::{self, Write};
use std::ops::Range;

use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::wording::{by_path, omitted_suffix, transform_legend, transform_sign};
use super::{MOST_NODES_FOR_LEGEND, Sealed};
use crate::board::{Board, Position, Tile};
use crate::export::options::{Format, GraphTable, Nodes};
use crate::export::palette::{Paint, scale};
use crate::export::picture::{
    BoardLook, Caption, ColorKey, EdgeKind, LegendEntry, LegendSymbol, Scene, SceneEdge,
    SceneLayer, SceneNode, ScenePlan, short_label, tiles_between,
};
use crate::export::records::{Column, Records, versioned_json};
use crate::export::settings::Export;
use crate::export::sink::Sink;
use crate::export::value::Value;
use crate::export::{html, json};
use crate::graph::{FirstEdges, Selection, StateGraph, Subgraph};
use crate::runtime::Run;
use crate::space::{Dedup, Space, Summary, Symmetry, View};

impl Sealed for Space {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        fitted_selection(self, export, out).write_to(export, out)
    }

    fn records(&self, export: &Export, out: &mut Sink) -> Option<Box<dyn Records + '_>> {
        Some(Box::new(PuzzleRecords::new(fitted_selection(self, export, out), export)))
    }

    fn memory_used(&self) -> u64 {
        self.memory_used()
    }
}

/// Selects the states that `export` asks for, trimmed to fit, and notes any trimming in `out`.
fn fitted_selection<'g>(space: &'g Space, export: &Export, out: &mut Sink) -> Selection<'g> {
    let mut selection = space.view(View::Full);
    (selection.subgraph, out.written.cap) = export.fit(space, &out.run);
    selection
}

impl Sealed for Selection<'_> {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        if export.format == Format::Html {
            out.written.nodes = self.node_count();
            let summary = self.summary();
            return html::write(
                self,
                &title(&summary),
                &subtitle(&summary, self.node_count()),
                out,
            );
        }
        let records = PuzzleRecords::new(self.clone(), export);
        export.write_graph(&records, || PuzzleScene::new(&records), out)
    }

    fn records(&self, export: &Export, _: &mut Sink) -> Option<Box<dyn Records + '_>> {
        Some(Box::new(PuzzleRecords::new(self.clone(), export)))
    }
}

impl Sealed for StateGraph {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        self.whole().write_to(export, out)
    }

    fn records(&self, export: &Export, _: &mut Sink) -> Option<Box<dyn Records + '_>> {
        Some(Box::new(PuzzleRecords::new(self.whole(), export)))
    }
}

impl StateGraph {
    /// Streams this whole graph to `out`, with the format's default options. JSON is written on one
    /// line, whereas [`Export::write`] gives each node and each edge a line of its own.
    ///
    /// # Errors
    /// Fails if `out` fails.
    pub fn export(&self, format: Format, mut out: impl Write) -> io::Result<()> {
        let export = Export::new(format);
        if format != Format::Json {
            return export.write(self, out).map(drop);
        }
        let mut sink = Sink::new(&mut out, Run::start(&export.limits));
        json::write(&PuzzleRecords::new(self.whole(), &export), "", &mut sink)?;
        sink.finish().map(drop)
    }
}

/// The graph is written as JSON and then passed on to the serialiser. That way, serde and
/// [`Export`] cannot disagree about the format.
impl Serialize for StateGraph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = Vec::new();
        self.export(Format::Json, &mut json).map_err(serde::ser::Error::custom)?;
        serde_transcode::transcode(&mut serde_json::Deserializer::from_slice(&json), serializer)
    }
}

struct PuzzleRecords<'g> {
    selection: Selection<'g>,
    first_edges: FirstEdges<'g>,
    summary: Summary,
    /// Whether the row of a state holds the state's board.
    has_boards: bool,
    /// Whether the row of a state holds the first path to the state. The *first* path is the shortest,
    /// with ties broken by the move order U, D, L, R.
    has_paths: bool,
}

impl<'g> PuzzleRecords<'g> {
    fn new(selection: Selection<'g>, export: &Export) -> Self {
        let has_paths = !export.boards || export.format == Format::Csv;
        let first_edges = FirstEdges::of(&selection);
        Self {
            summary: selection.summary(),
            selection,
            first_edges,
            has_boards: export.boards,
            has_paths,
        }
    }
}

impl Records for PuzzleRecords<'_> {
    fn summary(&self) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct SummaryWithStart<'s> {
            #[serde(flatten)]
            summary: &'s Summary,
            #[serde(skip_serializing_if = "Option::is_none")]
            start: Option<Board>,
        }
        // Without boards, a reader needs the start in order to replay each node's path.
        let start = if self.has_boards { None } else { Some(self.selection.subgraph.start()) };
        versioned_json(&SummaryWithStart { summary: &self.summary, start })
    }

    fn is_complete(&self) -> bool {
        self.summary.stopped.is_none()
    }

    fn is_multigraph(&self) -> bool {
        true
    }

    fn node_count(&self) -> usize {
        self.selection.node_count()
    }

    fn columns(&self, table: GraphTable) -> Vec<Column> {
        if table == GraphTable::Edges {
            return vec![
                Column::long("source"),
                Column::long("target"),
                Column::string("move"),
                Column::string("transform"),
                Column::boolean("on_path"),
                Column::boolean("already_found"),
            ];
        }
        let mut columns = vec![Column::long("id"), Column::int("depth")];
        if self.has_paths {
            columns.push(Column::string("path"));
        }
        if self.has_boards {
            columns.push(Column::string("board"));
        }
        columns.extend([
            Column::long("max_tile"),
            Column::long("best_tile"),
            Column::boolean("on_path"),
            Column::int("omitted_moves"),
        ]);
        columns
    }

    fn visit_nodes(&self, ids: Range<usize>, visit: &mut dyn FnMut(&[Value])) {
        let subgraph = &self.selection.subgraph;
        let mut boards = subgraph.boards(ids.clone());
        for id in ids {
            let facts = subgraph.facts(id);
            let board = if self.has_boards { boards.next() } else { None };
            let path =
                if self.has_paths { Some(self.selection.first_path(id).to_string()) } else { None };
            let mut row = SmallVec::<[Value; 8]>::new();
            row.push(Value::Count(id as u64));
            row.push(Value::Count(facts.place.number()));
            if let Some(path) = &path {
                row.push(Value::Word(path));
            }
            if let Some(board) = &board {
                row.push(Value::Board(board));
            }
            row.push(Value::Count(facts.max_tile.value()));
            row.push(Value::Count(facts.best_tile.value()));
            row.push(Value::Flag(facts.on_path));
            row.push(Value::Count(facts.omitted.into()));
            visit(&row);
        }
    }

    fn visit_edges(&self, ids: Range<usize>, visit: &mut dyn FnMut(&[Value])) {
        for edge in self.selection.subgraph.edges_from(ids) {
            let direction = edge.action.direction().expect("the puzzle has no new tiles");
            visit(&[
                Value::Count(edge.source as u64),
                Value::Count(edge.target as u64),
                Value::Word(direction.letter()),
                Value::Word(edge.transform.name()),
                Value::Flag(edge.action.is_best_move()),
                Value::Flag(self.first_edges.is_already_found(&edge)),
            ]);
        }
    }
}

struct PuzzleScene<'g> {
    subgraph: &'g Subgraph<'g>,
    first_edges: &'g FirstEdges<'g>,
    summary: Summary,
    /// For each board of the optimal path, the cells whose tiles end up in the largest tile.
    path_marks: Vec<Vec<Position>>,
    /// The ids of the nodes that are examined to decide what the legend lists. A huge graph is not
    /// examined completely.
    legend_nodes: Range<usize>,
    /// The smallest `best_tile` of any node in `legend_nodes`.
    least_best_tile: Tile,
    /// Whether any node in `legend_nodes` has a move to a state that is left out.
    is_trimmed: bool,
}

impl<'g> PuzzleScene<'g> {
    fn new(PuzzleRecords { selection, first_edges, .. }: &'g PuzzleRecords<'g>) -> Self {
        let subgraph = &selection.subgraph;
        let legend_nodes = 0..subgraph.node_count().min(MOST_NODES_FOR_LEGEND);
        let mut least_best_tile = Tile::MAX;
        let mut is_trimmed = false;
        for id in legend_nodes.clone() {
            let facts = subgraph.facts(id);
            least_best_tile = least_best_tile.min(facts.best_tile);
            is_trimmed |= facts.omitted > 0;
        }
        Self {
            subgraph,
            first_edges,
            summary: selection.summary(),
            path_marks: selection.replay().sources(),
            legend_nodes,
            least_best_tile,
            is_trimmed,
        }
    }

    fn legend_for_boards(&self) -> Vec<LegendEntry> {
        let mut legend =
            vec![LegendEntry::new(LegendSymbol::Line(Paint::Path, 3.0), "optimal path")];
        if !self.summary.max_tile.is_empty() {
            legend.push(LegendEntry::new(LegendSymbol::MarkedTile, "goes into the winning tile"));
        }
        legend.push(LegendEntry::new(LegendSymbol::Text("best"), "largest tile still in reach"));
        if self.is_trimmed {
            legend.push(LegendEntry::new(LegendSymbol::Text("+n"), "moves to states left out"));
        }
        legend.extend(self.already_found_entry(LegendSymbol::DashedLine(Paint::Repeat)));
        legend.extend(transform_legend(self.subgraph.edges_from(self.legend_nodes.clone())));
        legend
    }

    fn legend_for_dots(&self) -> Vec<LegendEntry> {
        let mut legend =
            vec![LegendEntry::new(LegendSymbol::Line(Paint::Ink, 3.0), "optimal path")];
        legend.extend(self.already_found_entry(LegendSymbol::Line(Paint::Repeat, 1.5)));
        legend
    }

    /// Returns the legend's entry for edges to states that were already found, if there is such an edge.
    fn already_found_entry(&self, symbol: LegendSymbol) -> Option<LegendEntry> {
        let mut edges = self.subgraph.edges_from(self.legend_nodes.clone());
        if edges.any(|edge| self.first_edges.is_already_found(&edge)) {
            Some(LegendEntry::new(symbol, "to a state that was already found"))
        } else {
            None
        }
    }
}

impl Scene for PuzzleScene<'_> {
    fn plan(&self, nodes: Nodes) -> ScenePlan {
        let Self { subgraph, summary, .. } = self;
        let start = subgraph.start();
        let widest_footer = if self.is_trimmed { "best 8888 · +4" } else { "best 8888" };
        let tiles = tiles_between(start.min_tile(), summary.max_tile);
        let look = BoardLook::fitting(&start, &[widest_footer], tiles);

        let best_tiles =
            tiles_between(self.least_best_tile, summary.max_tile.max(self.least_best_tile));
        let shade_labels: Vec<_> = best_tiles.map(short_label).collect();
        let shades = scale(shade_labels.len());
        let (legend, key) = match nodes {
            Nodes::Boards => (self.legend_for_boards(), look.key()),
            Nodes::Dots => {
                let key = ColorKey::of_scale("best tile in reach", shade_labels);
                (self.legend_for_dots(), Some(key))
            }
        };
        let layers = subgraph.layers().into_iter().map(|ids| SceneLayer {
            heading: subgraph.facts(ids.start).place.to_string(),
            nodes: ids,
        });
        let subtitle = subtitle(summary, subgraph.node_count());
        ScenePlan {
            caption: Caption { title: title(summary), subtitle, legend, key },
            layers: layers.collect(),
            straight_path: subgraph.optimal_path(),
            keeps_order: false,
            look,
            shades,
        }
    }

    fn nodes(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = SceneNode> + '_> {
        Box::new(ids.clone().zip(self.subgraph.boards(ids)).map(|(id, board)| {
            let facts = self.subgraph.facts(id);
            let depth = facts.place.number() as usize;
            let best_tile = facts.best_tile.min(self.summary.max_tile);
            let footer =
                format!("best {}{}", short_label(best_tile), omitted_suffix(facts.omitted));
            SceneNode {
                is_highlighted: facts.on_path,
                marks: if facts.on_path { self.path_marks[depth].clone() } else { Vec::new() },
                shade: best_tile.rank().saturating_sub(self.least_best_tile.rank()).into(),
                data: vec![
                    ("depth", depth.to_string()),
                    ("max_tile", facts.max_tile.to_string()),
                    ("best_tile", facts.best_tile.to_string()),
                ],
                ..SceneNode::new(board, vec![footer])
            }
        }))
    }

    fn edges(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = SceneEdge> + '_> {
        Box::new(self.subgraph.edges_from(ids).map(|edge| {
            let direction = edge.action.direction().expect("the puzzle has no new tiles");
            let mut data = vec![("move", direction.letter()), ("transform", edge.transform.name())];
            let mut kind = EdgeKind::Plain;
            if edge.action.is_best_move() {
                kind = EdgeKind::Highlighted;
            } else if self.first_edges.is_already_found(&edge) {
                kind = EdgeKind::AlreadyFound;
                data.push(("already_found", "true"));
            }
            let label = format!("{direction}{}", transform_sign(edge.transform));
            SceneEdge { data, ..SceneEdge::new(edge.source, edge.target, kind, label) }
        }))
    }
}

/// Returns the title of a picture or a page, which states the answer.
fn title(summary: &Summary) -> String {
    let Summary { max_tile, moves, .. } = summary;
    let path = by_path(&summary.path);
    if summary.stopped.is_some() {
        format!("Incomplete: largest tile {max_tile} within the first {}{path}", summary.horizon())
    } else {
        format!("Largest tile {max_tile} within {moves}{path}")
    }
}

/// Returns the line under the title, which says how many of the states are shown.
fn subtitle(summary: &Summary, shown: usize) -> String {
    let is_tree = summary.dedup == Dedup::None;
    let noun = if is_tree { "paths, each a state of its own" } else { "states" };
    let count = match summary.total_states {
        1 => "1 state".to_owned(),
        total if shown == total => format!("all {total} {noun}"),
        total => format!("{shown} of {total} {noun}"),
    };
    let uses_symmetry = summary.symmetry == Symmetry::Full && !is_tree;
    let symmetry = if uses_symmetry { ", up to symmetry" } else { "" };
    format!("{}×{} board{symmetry} · {count}", summary.rows, summary.cols)
}
