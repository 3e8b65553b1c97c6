//! Describes a traced search to the writers: as tables of calls and edges for the data formats, and as
//! a scene for the pictures. This file also draws the chart that compares the techniques.

use std::io::{self, Write};
use std::ops::Range;

use super::Sealed;
use super::wording::by_path;
use crate::board::Board;
use crate::export::options::{Format, GraphTable, Nodes};
use crate::export::palette::{Paint, Rgb};
use crate::export::picture::{
    BoardLook, Caption, ColorKey, EdgeKind, LegendEntry, LegendSymbol, Scene, SceneEdge,
    SceneLayer, SceneNode, ScenePlan, short_label, tiles_between,
};
use crate::export::records::{Column, Records, versioned_json};
use crate::export::settings::Export;
use crate::export::sink::Sink;
use crate::export::svg::{BarChart, BarPanel};
use crate::export::value::Value;
use crate::numbers::grouped;
use crate::space::{Dedup, Depth, Symmetry};
use crate::trace::{Call, CallOutcome, Comparison, Prune, Technique, Trace, TraceSummary, Tracer};

/// By default, a picture draws up to this many calls as boards.
const DEFAULT_BOARDS: usize = 60;
/// By default, a picture draws up to this many calls as dots.
const DEFAULT_DOTS: usize = 2000;
/// The colour of the dot for each outcome of a call. The colours can be told apart in every theme.
const OUTCOME_COLORS: [(&str, Rgb); 4] = [
    ("expanded", Rgb(0x52, 0x89, 0xc7)),
    ("leaf", Rgb(0xb5, 0xb0, 0xa8)),
    ("hit", Rgb(0xc2, 0x3f, 0xb0)),
    ("cut", Rgb(0xf1, 0x93, 0x2d)),
];

impl Export {
    /// Runs [`Tracer::trace`], but stores only as many calls as this export can show. The search also
    /// leaves some of its memory limit free for drawing the picture.
    pub fn trace(&self, tracer: &Tracer, start: &Board) -> Trace {
        let default_count = if self.format.is_picture() { DEFAULT_DOTS } else { usize::MAX };
        let mut tracer = tracer.clone().store_first(self.max_nodes.unwrap_or(default_count));
        if let Some(memory) = &mut tracer.limits.memory {
            *memory -= self.memory_to_reserve(*memory, start.tiles().len());
        }
        tracer.trace(start)
    }
}

impl Sealed for Trace {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        let export = with_default_nodes(export, self);
        let first_calls = FirstCalls::fitted(self, &export, out);
        export.write_graph(&first_calls, || TraceScene::new(first_calls), out)
    }

    fn records(&self, export: &Export, out: &mut Sink) -> Option<Box<dyn Records + '_>> {
        Some(Box::new(FirstCalls::fitted(self, export, out)))
    }

    fn memory_used(&self) -> u64 {
        self.memory_used
    }
}

/// Returns `export` set to draw either boards or dots. If the user has not chosen, a trace with many
/// calls gets dots. Mermaid always gets boards by default, because it cannot lay out many dots.
fn with_default_nodes(export: &Export, trace: &Trace) -> Export {
    let calls = trace.calls().len().min(export.max_nodes.unwrap_or(usize::MAX));
    let prefers_dots = calls > DEFAULT_BOARDS && export.format != Format::Mermaid;
    let default = if prefers_dots { Nodes::Dots } else { Nodes::Boards };
    export.clone().nodes(export.nodes.unwrap_or(default))
}

/// The first calls of a trace. They always form a tree, because a parent is called before its children.
#[derive(Clone, Copy)]
struct FirstCalls<'t> {
    trace: &'t Trace,
    count: usize,
}

impl<'t> FirstCalls<'t> {
    /// Selects as many calls as `export` asks for and can hold, and notes any trimming in `out`.
    fn fitted(trace: &'t Trace, export: &Export, out: &mut Sink) -> Self {
        let default_count = match export.style().nodes {
            _ if !export.format.is_picture() => usize::MAX,
            Nodes::Boards => DEFAULT_BOARDS,
            Nodes::Dots => DEFAULT_DOTS,
        };
        let count = export.max_nodes.unwrap_or(default_count).clamp(1, trace.calls().len());
        let mut first = Self { trace, count };
        let cells = first.call(0).board.tiles().len();
        while first.count > 1
            && let Some(cap) =
                export.exceeded_cap(first.count, cells, || first.edge_count(), &out.run)
        {
            out.written.cap = Some(cap);
            first.count = export.smaller_count(first.count);
        }
        first
    }

    fn call(self, id: usize) -> &'t Call {
        self.trace.call(id).expect("the trace holds its first calls")
    }

    fn calls(self) -> impl Iterator<Item = &'t Call> {
        self.trace.calls().take(self.count)
    }

    /// Returns how many of these calls have the outcome that is called `name`.
    fn count_of(self, name: &str) -> usize {
        self.calls().filter(|call| call.outcome.name() == name).count()
    }

    /// Returns the number of edges in the picture. Every call except the first has an edge from its
    /// caller. A call that found its board in the table also has an edge to the earlier call with that
    /// board.
    fn edge_count(self) -> usize {
        self.count - 1 + self.count_of("hit")
    }
}

impl Records for FirstCalls<'_> {
    fn summary(&self) -> serde_json::Result<String> {
        versioned_json(self.trace.summary())
    }

    fn is_complete(&self) -> bool {
        self.trace.summary().stopped.is_none()
    }

    fn is_multigraph(&self) -> bool {
        false
    }

    fn node_count(&self) -> usize {
        self.count
    }

    fn columns(&self, table: GraphTable) -> Vec<Column> {
        match table {
            GraphTable::Nodes => vec![
                Column::long("id"),
                Column::int("depth"),
                Column::string("board"),
                Column::string("outcome"),
                Column::long("same_as"),
                Column::long("bound"),
                Column::long("best"),
                Column::boolean("on_path"),
            ],
            GraphTable::Edges => vec![
                Column::long("source"),
                Column::long("target"),
                Column::string("move"),
                Column::boolean("on_path"),
            ],
        }
    }

    fn visit_nodes(&self, ids: Range<usize>, visit: &mut dyn FnMut(&[Value])) {
        for id in ids {
            let call = self.call(id);
            let (same_as, bound) = match call.outcome {
                CallOutcome::Hit { same_as } => (Value::Count(same_as as u64), Value::Null),
                CallOutcome::Cut { bound } => (Value::Null, Value::Count(bound.value())),
                CallOutcome::Leaf | CallOutcome::Expanded => (Value::Null, Value::Null),
            };
            visit(&[
                Value::Count(id as u64),
                Value::Count(call.depth.into()),
                Value::Board(&call.board),
                Value::Word(call.outcome.name()),
                same_as,
                bound,
                Value::Count(call.best.value()),
                Value::Flag(call.on_path),
            ]);
        }
    }

    /// Visits, for each call in `ids`, the edge from its caller. The edges are therefore written in the
    /// order of their targets.
    fn visit_edges(&self, ids: Range<usize>, visit: &mut dyn FnMut(&[Value])) {
        for id in ids {
            let call = self.call(id);
            if let (Some(parent), Some(direction)) = (call.parent, call.direction) {
                visit(&[
                    Value::Count(parent as u64),
                    Value::Count(id as u64),
                    Value::Word(direction.letter()),
                    Value::Flag(call.on_path),
                ]);
            }
        }
    }
}

/// The picture of a trace. A scene numbers its nodes layer by layer, whereas calls are numbered in the
/// order in which they were made, so this type converts between the two numberings.
struct TraceScene<'t> {
    calls: FirstCalls<'t>,
    /// For each node of the scene, the id of its call.
    call_of_node: Vec<usize>,
    /// For each call, the id of its node in the scene.
    node_of_call: Vec<usize>,
    /// For each call, the ids of the calls that it made.
    children: Vec<Vec<usize>>,
}

impl<'t> TraceScene<'t> {
    fn new(calls: FirstCalls<'t>) -> Self {
        let mut call_of_node: Vec<_> = (0..calls.count).collect();
        call_of_node.sort_by_key(|&id| calls.call(id).depth);
        let mut node_of_call = vec![0; calls.count];
        let mut children = vec![Vec::new(); calls.count];
        for (node, &id) in call_of_node.iter().enumerate() {
            node_of_call[id] = node;
            if let Some(parent) = calls.call(id).parent {
                children[parent].push(id);
            }
        }
        Self { calls, call_of_node, node_of_call, children }
    }

    fn title(&self) -> String {
        let TraceSummary { max_tile, moves, calls, path, stopped, .. } = self.calls.trace.summary();
        let calls = calls_phrase(*calls);
        if stopped.is_some() {
            format!("Incomplete: best tile found in {calls} is {max_tile}{}", by_path(path))
        } else {
            format!("{calls} to find {max_tile} within {}{}", Depth::Moves(*moves), by_path(path))
        }
    }

    /// Returns the line under the title, which names the techniques and says how many calls are shown.
    fn subtitle(&self) -> String {
        let summary = self.calls.trace.summary();
        let symmetry = if summary.symmetry == Symmetry::Full { " with symmetry" } else { "" };
        let mut parts = vec![format!("{}×{} board", summary.rows, summary.cols)];
        parts.push(match summary.dedup {
            Dedup::None => "no table".to_owned(),
            Dedup::Depth => format!("table by depth{symmetry}"),
            Dedup::Global => format!("one table for all depths{symmetry}"),
        });
        parts.push(match summary.prune {
            Prune::None => "no bound".to_owned(),
            prune => format!("{prune} bound"),
        });
        if summary.idle {
            parts.push("also moves that change nothing".to_owned());
        }
        if self.calls.count < summary.calls {
            parts.push(format!("showing the first {}", calls_phrase(self.calls.count)));
        }
        parts.join(" · ")
    }

    fn legend(&self, nodes: Nodes) -> Vec<LegendEntry> {
        let (path_paint, hit_symbol) = match nodes {
            Nodes::Boards => (Paint::Path, LegendSymbol::DashedLine(Paint::Repeat)),
            Nodes::Dots => (Paint::Ink, LegendSymbol::Line(Paint::Repeat, 1.5)),
        };
        let mut legend = vec![LegendEntry::new(LegendSymbol::Line(path_paint, 3.0), "path found")];
        if self.calls.count_of("hit") > 0 {
            legend.push(LegendEntry::new(hit_symbol, "hit: repeats an earlier call"));
        }
        if nodes == Nodes::Boards {
            if self.calls.count_of("cut") > 0 {
                let symbol = LegendSymbol::Line(Paint::Cutoff, 1.6);
                legend.push(LegendEntry::new(symbol, "cut: cannot beat the best"));
            }
            legend.push(LegendEntry::new(LegendSymbol::Text("best"), "largest tile so far"));
        }
        legend
    }

    /// Returns the key to the colours of dots, with the number of dots of each colour.
    fn outcome_key(&self) -> ColorKey {
        let mut swatches = Vec::new();
        for (name, color) in OUTCOME_COLORS {
            let count = self.calls.count_of(name);
            if count > 0 {
                swatches.push((color, format!("{name}: {}", grouped(count as u64))));
            }
        }
        ColorKey { heading: "calls", swatches }
    }

    /// Returns the two lines under the board of the call `id`: its number, and its outcome.
    fn footer(&self, id: usize) -> Vec<String> {
        let call = self.calls.call(id);
        let outcome = match call.outcome {
            CallOutcome::Expanded => "expanded".to_owned(),
            CallOutcome::Leaf => "leaf: no move left".to_owned(),
            CallOutcome::Cut { bound } => format!("cut: at most {}", short_label(bound)),
            CallOutcome::Hit { same_as } => match self.calls.trace.change_between(same_as, id) {
                Some(change) => format!("hit: call {same_as} {change}"),
                None => format!("hit: same as call {same_as}"),
            },
        };
        vec![format!("call {id} · best {}", short_label(call.best)), outcome]
    }

    /// Returns the edges from the call `id` to its children, or to the earlier call that it repeats.
    fn edges_from(&self, id: usize) -> Vec<SceneEdge> {
        let source = self.node_of_call[id];
        if let CallOutcome::Hit { same_as } = self.calls.call(id).outcome {
            let target = self.node_of_call[same_as];
            let edge = SceneEdge::new(source, target, EdgeKind::Reference, String::new());
            return vec![SceneEdge { classes: vec![call_class(id)], ..edge }];
        }
        let edge_to = |&child_id: &usize| {
            let child = self.calls.call(child_id);
            let letter = child.direction.expect("a child is reached by a move").letter();
            let kind = if child.on_path { EdgeKind::Highlighted } else { EdgeKind::Plain };
            let edge = SceneEdge::new(source, self.node_of_call[child_id], kind, letter.to_owned());
            SceneEdge { classes: vec![call_class(child_id)], data: vec![("move", letter)], ..edge }
        };
        self.children[id].iter().map(edge_to).collect()
    }
}

impl Scene for TraceScene<'_> {
    fn plan(&self, nodes: Nodes) -> ScenePlan {
        let start = &self.calls.call(0).board;
        let tiles = tiles_between(start.min_tile(), self.calls.trace.summary().max_tile);
        let last_id = self.calls.count - 1;
        let widest_lines =
            [format!("call {last_id} · best 8888"), format!("hit: same as call {last_id}")];
        let look = BoardLook::fitting(start, &[&widest_lines[0], &widest_lines[1]], tiles);
        let key = if nodes == Nodes::Dots { Some(self.outcome_key()) } else { look.key() };

        let mut layers: Vec<SceneLayer> = Vec::new();
        let mut straight_path = Vec::new();
        for (node, &id) in self.call_of_node.iter().enumerate() {
            let Call { depth, on_path, .. } = *self.calls.call(id);
            if depth as usize == layers.len() {
                layers.push(SceneLayer { heading: format!("depth {depth}"), nodes: node..node });
            }
            layers[depth as usize].nodes.end += 1;
            if on_path {
                straight_path.push(node);
            }
        }
        let legend = self.legend(nodes);
        ScenePlan {
            caption: Caption { title: self.title(), subtitle: self.subtitle(), legend, key },
            layers,
            straight_path,
            keeps_order: true,
            look,
            shades: OUTCOME_COLORS.map(|(_, color)| color).to_vec(),
        }
    }

    fn nodes(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = SceneNode> + '_> {
        Box::new(self.call_of_node[ids].iter().map(|&id| {
            let call = self.calls.call(id);
            let outcome = call.outcome.name();
            let shade = OUTCOME_COLORS.iter().position(|&(name, _)| name == outcome);
            let accent = match call.outcome {
                CallOutcome::Hit { .. } => Some(Paint::Repeat),
                CallOutcome::Cut { .. } => Some(Paint::Cutoff),
                CallOutcome::Leaf | CallOutcome::Expanded => None,
            };
            SceneNode {
                is_highlighted: call.on_path,
                accent,
                shade: shade.expect("every outcome has a colour"),
                classes: vec![outcome.to_owned(), call_class(id)],
                data: vec![("depth", call.depth.to_string()), ("best", call.best.to_string())],
                ..SceneNode::new(call.board.clone(), self.footer(id))
            }
        }))
    }

    fn edges(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = SceneEdge> + '_> {
        Box::new(self.call_of_node[ids].iter().flat_map(|&id| self.edges_from(id)))
    }

    fn name_number(&self, id: usize) -> usize {
        self.call_of_node[id]
    }
}

/// Returns the CSS class of everything that the call `id` adds to the picture. A web page can step
/// through the search by showing these classes one after another.
fn call_class(id: usize) -> String {
    format!("call-{id}")
}

/// Returns `1 call`, or a phrase such as `1,365 calls`.
fn calls_phrase(count: usize) -> String {
    if count == 1 { "1 call".to_owned() } else { format!("{} calls", grouped(count as u64)) }
}

impl Comparison {
    /// Returns a bar chart of the number of calls with each technique.
    pub fn chart(&self) -> BarChart {
        let mut bars = Vec::new();
        for (index, technique) in self.techniques.iter().enumerate() {
            let plus = if index == 0 { "" } else { "+ " };
            let unfinished = if technique.stopped.is_some() { " (unfinished)" } else { "" };
            bars.push((
                format!("{plus}{}{unfinished}", technique.description),
                technique.calls as u64,
            ));
        }
        let incomplete = if self.stopped.is_some() { "Incomplete: " } else { "" };
        let subtitle = format!(
            "{}×{} board · {} · each technique is added to those above it",
            self.rows,
            self.cols,
            Depth::Moves(self.moves)
        );
        BarChart::new(format!("{incomplete}What each technique saves"), subtitle)
            .panel(BarPanel::new("", "calls of the depth-first search", bars).horizontal())
    }
}

impl Sealed for Comparison {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        match export.format {
            Format::Json => writeln!(out, "{}", versioned_json(self)?),
            Format::Csv => write_comparison_csv(self, out),
            _ => self.chart().write_to(export, out),
        }
    }
}

fn write_comparison_csv(comparison: &Comparison, out: &mut Sink) -> io::Result<()> {
    writeln!(out, "name,calls,expanded,hits,cuts,leaves,complete")?;
    for Technique { name, calls, expanded, hits, cuts, leaves, stopped, .. } in
        &comparison.techniques
    {
        writeln!(out, "{name},{calls},{expanded},{hits},{cuts},{leaves},{}", stopped.is_none())?;
    }
    Ok(())
}
