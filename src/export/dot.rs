//! Writes a scene in the DOT language of Graphviz. Each board is one of Graphviz's HTML-like tables.

use std::io::{self, Write};

use super::options::{Direction, Nodes};
use super::palette::{FRAME, INK, Rgb, ThemeColors};
use super::picture::{
    BoardLook, BoardsLayout, Caption, ColorKey, DotsLayout, EdgeKind, FONT, FOOTER_FONT,
    LABEL_FONT, LegendEntry, LegendSymbol, PictureStyle, Point, Scene, SceneEdge, SceneNode,
    ScenePlan, reference_control,
};
use super::sink::Sink;
use super::value::Value;

/// A graph with more nodes than this tells Graphviz to spend less effort on the layout, because the
/// default layout would be too slow. A single path is exempt, however long it is.
const MOST_CAREFUL_NODES: usize = 150;
/// The largest number of dots for which the file gives fixed positions. The limit exists because all
/// those positions are held in memory at once.
const MOST_PINNED_DOTS: usize = 30_000;

pub(super) fn write(scene: &dyn Scene, style: PictureStyle, out: &mut Sink) -> io::Result<()> {
    let plan = scene.plan(style.nodes);
    let count = plan.node_count();
    let is_large = count > MOST_CAREFUL_NODES.max(plan.layers.len());
    let placement = Placement::choose(scene, &plan, style, is_large);
    let writer =
        DotWriter { scene, plan, style, colors: style.theme.colors(), placement, is_large };
    writer.write_header(out)?;
    out.stream(count, 0, |ids, text| {
        for (id, node) in ids.clone().zip(scene.nodes(ids)) {
            writer.write_node(id, &node, text).expect("writing to memory cannot fail");
        }
    })?;
    out.stream(count, 0, |ids, text| {
        for edge in scene.edges(ids) {
            writer.write_edge(&edge, text).expect("writing to memory cannot fail");
        }
    })?;
    writeln!(out, "}}")
}

/// How Graphviz is told to place the nodes.
///
/// Normally Graphviz's program `dot` places the nodes. But `dot` can neither fold a long path into
/// rows nor pack thousands of dots onto a page. Those pictures get the positions of our own layouts,
/// and ask for a layout engine that leaves such *pinned* nodes where they are. A folded path asks for
/// `neato`. Dots ask for `nop2`, which also keeps the curves that the file gives for edges.
struct Placement {
    /// The attributes of the graph that control the layout. The text may be empty.
    attributes: String,
    /// The position of each node, or an empty list if `dot` places the nodes.
    pins: Vec<Point>,
}

impl Placement {
    fn choose(scene: &dyn Scene, plan: &ScenePlan, style: PictureStyle, is_large: bool) -> Self {
        let count = plan.node_count();
        if style.nodes == Nodes::Dots && count <= MOST_PINNED_DOTS {
            let dots = DotsLayout::new(plan, style.direction).dots;
            let pins = dots.into_iter().map(|dot| dot.centre).collect();
            return Self::pinned(pins, "layout=nop2, splines=line, outputorder=edgesfirst");
        }
        if is_large {
            return Self::by_dot("mclimit=0.2, nslimit=2, ranksep=3, splines=line");
        }
        let edges: Vec<_> = scene.edges(0..count).collect();
        let layout = BoardsLayout::new(plan, &edges, style.direction);
        let is_single_path = count == plan.layers.len();
        if layout.is_folded && is_single_path {
            // The positions are spread out, because Graphviz draws a node a little larger than our SVG.
            let pins = (0..count).map(|id| layout.centre(id) * 1.25).collect();
            return Self::pinned(pins, "layout=neato, inputscale=72, splines=true, nodesep=0.6");
        }
        match style.direction {
            _ if !layout.is_too_wide => Self::by_dot(""),
            Direction::Right => Self::by_dot("ratio=0.2"),
            Direction::Down => Self::by_dot("ratio=5"),
        }
    }

    fn by_dot(attributes: &str) -> Self {
        Self { attributes: attributes.to_owned(), pins: Vec::new() }
    }

    fn pinned(pins: Vec<Point>, attributes: &str) -> Self {
        Self { attributes: attributes.to_owned(), pins }
    }
}

struct DotWriter<'s> {
    scene: &'s dyn Scene,
    plan: ScenePlan,
    style: PictureStyle,
    colors: ThemeColors,
    placement: Placement,
    /// Whether the graph is too large for Graphviz's default layout. See `MOST_CAREFUL_NODES`.
    is_large: bool,
}

impl DotWriter<'_> {
    /// Writes everything before the first node: the graph's attributes, its caption, and the default
    /// attributes of its nodes and edges.
    fn write_header(&self, out: &mut Sink) -> io::Result<()> {
        let ThemeColors { ink, muted, edge: edge_color, background, .. } = self.colors;
        let rankdir = if self.style.direction == Direction::Right { "LR" } else { "TB" };
        let background = background.map_or("transparent".to_owned(), |color| color.to_string());
        writeln!(out, "digraph slidegraph {{")?;
        writeln!(
            out,
            r#"  graph [rankdir={rankdir}, nodesep=0.2, ranksep=0.6, pad=0.25, bgcolor="{background}", fontname="{FONT}", labelloc=t, labeljust=l];"#
        )?;
        if !self.placement.attributes.is_empty() {
            writeln!(out, "  graph [{}];", self.placement.attributes)?;
        }
        write_caption(&self.plan.caption, self.style, out)?;
        let (node, edge) = match self.style.nodes {
            Nodes::Boards => ("shape=plain", "arrowsize=0.6"),
            Nodes::Dots => (
                r#"shape=circle, style=filled, label="", fixedsize=true, width=0.08, penwidth=0"#,
                "arrowhead=none, penwidth=0.5",
            ),
        };
        writeln!(
            out,
            r#"  node [{node}, fontname="{FONT}", fontsize={FOOTER_FONT}, fontcolor="{ink}"];"#
        )?;
        writeln!(
            out,
            r#"  edge [{edge}, color="{edge_color}", fontname="{FONT}", fontsize={LABEL_FONT}, fontcolor="{muted}"];"#
        )
    }

    fn write_node(&self, id: usize, node: &SceneNode, text: &mut Vec<u8>) -> io::Result<()> {
        write!(text, "  n{} [board=", self.scene.name_number(id))?;
        Value::Board(&node.board).push_quoted(text);
        for (name, value) in &node.data {
            write!(text, r#", {name}="{value}""#)?;
        }
        if let Some(&pin) = self.placement.pins.get(id) {
            write!(text, r#", pos="{}!""#, coordinates(pin))?;
        }
        if let Some(class) =
            class_attribute(node.is_highlighted.then_some("optimal"), &node.classes)
        {
            write!(text, ", {class}")?;
        }
        let is_on_straight_path = self.plan.is_on_straight_path(id);
        if is_on_straight_path {
            write!(text, ", group=path")?;
        }
        if self.style.nodes == Nodes::Boards {
            self.write_board_label(node, text)?;
        } else {
            let color = self.plan.shades[node.shade];
            write!(text, r#", fillcolor="{color}""#)?;
            if node.is_round {
                write!(text, r#", style=solid, penwidth=1.5, color="{color}""#)?;
            }
            if is_on_straight_path {
                write!(text, r#", width=0.18, penwidth=2, color="{}""#, self.path_color())?;
            }
        }
        writeln!(text, "];")
    }

    /// Writes a node's label, which is a table with the board in one row and the footer in another.
    fn write_board_label(&self, node: &SceneNode, text: &mut Vec<u8>) -> io::Result<()> {
        let look = &self.plan.look;
        let accent = node.accent.map(|paint| self.colors.of(paint));
        let (border, color, padding) = match accent {
            _ if node.is_highlighted => (3, self.colors.path, 1),
            Some(accent) => (2, accent, 1),
            None => (1, self.colors.edge, 2),
        };
        let corners = if node.is_round { r#" style="rounded,dashed""# } else { "" };
        write!(
            text,
            r#", label=<<table border="{border}" color="{color}"{corners} cellborder="0" cellspacing="0" cellpadding="{padding}"><tr><td>"#
        )?;
        write_board_table(node, look, text)?;
        let mut footer = look.footer(node);
        if let Some(accent) = accent {
            let line = &mut footer[node.footer.len() - 1];
            *line = format!(r#"<font color="{accent}"><b>{line}</b></font>"#);
        }
        write!(text, r#"</td></tr><tr><td width="48">{}</td></tr></table>>"#, footer.join("<br/>"))
    }

    fn write_edge(&self, edge: &SceneEdge, text: &mut Vec<u8>) -> io::Result<()> {
        let mut attributes: Vec<_> =
            edge.data.iter().map(|(name, value)| format!(r#"{name}="{value}""#)).collect();
        let has_pinned_dots = self.style.nodes == Nodes::Dots && !self.placement.pins.is_empty();
        if has_pinned_dots {
            attributes.extend(self.curve_between_dots(edge));
        }
        // Among dots, highlighted edges get labels and thick lines only if one path stands out. The
        // real game's graph highlights many paths, whose labels and thick lines would overlap.
        let is_prominent = self.style.nodes == Nodes::Boards || !self.plan.straight_path.is_empty();
        let shows_label =
            self.style.nodes == Nodes::Boards || (edge.is_highlighted() && is_prominent);
        if shows_label && !edge.label.is_empty() {
            // Graphviz makes room for a `label`, which is slow. It makes no room for a `taillabel`.
            let name = if self.is_large && !has_pinned_dots { "taillabel" } else { "label" };
            attributes.push(format!(r#"{name}=" {} ""#, edge.label));
        }
        // The attributes below make Graphviz put each node in the column of its own depth. Invisible
        // helper nodes would do that too, but a program that reads the file would mistake such nodes
        // for states.
        match self.plan.layer_of(edge.target).checked_sub(self.plan.layer_of(edge.source)) {
            Some(1) => {}
            Some(layers @ 2..) => attributes.push(format!("minlen={layers}")),
            _ => attributes.push("constraint=false".to_owned()),
        }
        attributes.extend(class_attribute(edge.kind.class(), &edge.classes));
        let (path, repeat) = (self.path_color(), self.colors.repeat);
        // Among dots the edges are so thin that a dashed edge would be hard to see.
        let dashes = if self.style.nodes == Nodes::Boards { ", style=dashed" } else { "" };
        match edge.kind {
            EdgeKind::Plain => {}
            EdgeKind::Highlighted if !is_prominent => {
                attributes.push(format!(r#"color="{path}", penwidth=1.2"#))
            }
            EdgeKind::Highlighted => attributes.push(format!(
                r#"color="{path}", fontcolor="{path}", fontsize=14, penwidth=3.5, weight=100"#
            )),
            EdgeKind::AlreadyFound => {
                attributes.push(format!(r#"color="{repeat}", fontcolor="{repeat}"{dashes}"#))
            }
            EdgeKind::Reference => attributes.push(format!(r#"color="{repeat}"{dashes}"#)),
        }
        let [source, target] = [edge.source, edge.target].map(|id| self.scene.name_number(id));
        writeln!(text, "  n{source} -> n{target} [{}];", attributes.join(", "))
    }

    /// Returns the attributes that set the shape of an edge in a picture of dots with fixed positions.
    /// A dashed edge gets a curve, and a highlighted edge gets a position for its label. Graphviz
    /// shapes the other edges itself.
    fn curve_between_dots(&self, edge: &SceneEdge) -> Option<String> {
        /// The distance in pixels from a highlighted edge to the centre of its label.
        const LABEL_DISTANCE: f64 = 12.0;
        let [from, to] = [edge.source, edge.target].map(|id| self.placement.pins[id]);
        match edge.kind {
            EdgeKind::Reference => {
                Some(curve_attribute(from, reference_control(from, to, self.style.direction), to))
            }
            EdgeKind::Highlighted => {
                let (middle, along) = ((from + to) * 0.5, to - from);
                let length = along.x.hypot(along.y).max(1.0);
                let label = middle + Point::new(along.y, -along.x) * (LABEL_DISTANCE / length);
                Some(format!(
                    r#"{}, lp="{}""#,
                    curve_attribute(from, middle, to),
                    coordinates(label)
                ))
            }
            EdgeKind::Plain | EdgeKind::AlreadyFound => None,
        }
    }

    /// Returns the colour of the highlighted path. Dots have colours of their own, so among dots the
    /// path has the colour of the text.
    fn path_color(&self) -> Rgb {
        if self.style.nodes == Nodes::Boards { self.colors.path } else { self.colors.ink }
    }
}

/// Formats a point for Graphviz. The y axis points up in Graphviz, and down in our layouts.
fn coordinates(point: Point) -> String {
    format!("{:.1},{:.1}", point.x, -point.y)
}

/// Returns the `pos` attribute of an edge that is a quadratic Bézier curve. Graphviz accepts only cubic
/// curves, so the one control point is converted to the two that give the same shape.
fn curve_attribute(from: Point, control: Point, to: Point) -> String {
    let [first, second] = [from, to].map(|end| end + (control - end) * (2.0 / 3.0));
    format!(r#"pos="{}""#, [from, first, second, to].map(coordinates).join(" "))
}

/// Returns the `class` attribute of a node or an edge, or `None` if there is no class to give.
fn class_attribute(kind: Option<&str>, extra: &[String]) -> Option<String> {
    let classes: Vec<_> = kind.into_iter().chain(extra.iter().map(String::as_str)).collect();
    if classes.is_empty() { None } else { Some(format!(r#"class="{}""#, classes.join(" "))) }
}

fn write_board_table(node: &SceneNode, look: &BoardLook, text: &mut Vec<u8>) -> io::Result<()> {
    let BoardLook { cell: side, gap, board_size: Point { x: width, y: height }, .. } = *look;
    write!(
        text,
        r#"<table border="0" bgcolor="{FRAME}" cellspacing="{gap}" cellpadding="0" fixedsize="true" width="{width}" height="{height}">"#
    )?;
    for (row, tiles) in node.board.iter_rows().enumerate() {
        write!(text, "<tr>")?;
        for (col, &tile) in tiles.iter().enumerate() {
            write!(text, r#"<td width="{side}" height="{side}" bgcolor="{}""#, look.fill(tile))?;
            let is_marked = node.marks.binary_search(&(row, col)).is_ok();
            if is_marked {
                write!(text, r#" border="2" color="{INK}""#)?;
            }
            write!(text, ">")?;
            if let Some((number, mut size)) = look.number(tile) {
                // A marked cell's border takes some of the room that a long number needs.
                if is_marked && number.len() > 2 {
                    size -= 1;
                }
                write!(text, r#"<font point-size="{size}" color="{INK}">{number}</font>"#)?;
            }
            write!(text, "</td>")?;
        }
        write!(text, "</tr>")?;
    }
    write!(text, "</table>")
}

/// Writes the caption as the label of the graph. The label is a table with one row for each line.
fn write_caption(caption: &Caption, style: PictureStyle, out: &mut Sink) -> io::Result<()> {
    /// A line of the legend with more entries than this would be wider than a small graph.
    const ENTRIES_PER_LINE: usize = 4;
    let colors = style.theme.colors();
    let mut lines = Vec::new();
    if !style.no_caption {
        lines.push(text_cell(18, colors.ink, &format!("<b>{}</b>", caption.title)));
        lines.push(text_cell(12, colors.muted, &caption.subtitle));
        for entries in caption.legend.chunks(ENTRIES_PER_LINE) {
            lines.push(entries.iter().map(|entry| legend_cells(entry, colors)).collect());
        }
    }
    if let Some(key) = &caption.key {
        lines.push(key_cells(key, colors));
    }
    if lines.is_empty() {
        return Ok(());
    }
    write!(out, r#"  label=<<table border="0" cellspacing="0" cellpadding="0">"#)?;
    for cells in lines {
        write!(
            out,
            r#"<tr><td align="left"><table border="0" align="left" cellspacing="2" cellpadding="1"><tr>{cells}<td width="1"></td></tr></table></td></tr>"#
        )?;
    }
    writeln!(out, r#"<tr><td height="8"></td></tr></table>>;"#)
}

fn text_cell(font_size: usize, color: Rgb, text: &str) -> String {
    format!(r#"<td align="left"><font point-size="{font_size}" color="{color}">{text}</font></td>"#)
}

/// Returns the table cells of one legend entry. A table cannot hold a line, so a small square stands
/// for a solid line, and three hyphens stand for a dashed line.
fn legend_cells(entry: &LegendEntry, colors: ThemeColors) -> String {
    let square =
        |look: String| format!(r#"<td fixedsize="true" width="14" height="14" {look}></td>"#);
    let symbol = match entry.symbol {
        LegendSymbol::Line(paint, _) => {
            square(format!(r#"border="3" color="{}""#, colors.of(paint)))
        }
        LegendSymbol::DashedLine(paint) => text_cell(11, colors.of(paint), "<b>- - -</b>"),
        LegendSymbol::MarkedTile => {
            square(format!(r#"border="2" color="{INK}" bgcolor="{FRAME}""#))
        }
        LegendSymbol::RoundFrame => {
            square(format!(r#"border="1" color="{}" style="dashed""#, colors.muted))
        }
        LegendSymbol::Text(text) => text_cell(11, colors.ink, &format!("<b>{text}</b>")),
    };
    format!(r#"{symbol}{}<td width="8"></td>"#, text_cell(11, colors.muted, &entry.meaning))
}

fn key_cells(key: &ColorKey, colors: ThemeColors) -> String {
    let mut cells = text_cell(11, colors.muted, key.heading);
    for (fill, label) in &key.swatches {
        let ink = fill.contrasting();
        cells += &format!(
            r#"<td bgcolor="{fill}" width="30"><font point-size="9" color="{ink}">{label}</font></td>"#
        );
    }
    cells
}
