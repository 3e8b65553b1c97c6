//! Writes a scene as a Mermaid flowchart. A Mermaid node holds only text, so a board is written as
//! rows of numbers.

use std::io::{self, Write};

use super::options::{Direction, Nodes, Theme};
use super::picture::{BoardLook, EdgeKind, PictureStyle, Scene, SceneNode, ScenePlan, short_label};
use super::sink::{Sink, unsupported};
use crate::board::Tile;

/// By default, Mermaid refuses to draw a flowchart with more edges than this.
pub(super) const MOST_EDGES: usize = 500;
/// By default, Mermaid refuses to draw a flowchart whose text has more characters than this.
const MOST_CHARACTERS: usize = 50_000;

/// Returns true if a flowchart of this size stays within Mermaid's limits, whatever its tiles are.
/// Each of the `node_count` boards has `cells` cells.
pub(super) fn surely_fits(
    node_count: usize,
    edge_count: usize,
    cells: usize,
    nodes: Nodes,
) -> bool {
    // A cell takes up to six characters. At most 64 cells count, because a larger board is described
    // only by its largest tile.
    let board_characters = if nodes == Nodes::Boards { 6 * cells.min(64) + 80 } else { 0 };
    let characters = 1000 + node_count * (40 + board_characters) + edge_count * 35;
    edge_count <= MOST_EDGES && characters <= MOST_CHARACTERS
}

/// Writes the flowchart. Fails, and writes nothing, if Mermaid would refuse to draw the flowchart.
pub(super) fn write(scene: &dyn Scene, style: PictureStyle, out: &mut Sink) -> io::Result<()> {
    let plan = scene.plan(style.nodes);
    if scene.edges(0..plan.node_count()).nth(MOST_EDGES).is_none() {
        let mut text = Vec::new();
        write_flowchart(scene, &plan, style, &mut text)?;
        if String::from_utf8_lossy(&text).chars().count() <= MOST_CHARACTERS {
            return out.write_all(&text);
        }
    }
    Err(unsupported(format!(
        "the picture is too large for Mermaid, which draws at most {MOST_EDGES} edges and {MOST_CHARACTERS} characters; use SVG"
    )))
}

fn write_flowchart(
    scene: &dyn Scene,
    plan: &ScenePlan,
    style: PictureStyle,
    out: &mut impl Write,
) -> io::Result<()> {
    let colors = style.theme.colors();
    let all = 0..plan.node_count();
    write_header(&plan.caption.title, style, out)?;

    let mut highlighted_nodes = Vec::new();
    for (id, node) in scene.nodes(all.clone()).enumerate() {
        let name = format!("n{}", scene.name_number(id));
        let text = || node_lines(&node, &plan.look).join("<br/>");
        match style.nodes {
            Nodes::Boards if node.is_round => writeln!(out, r#"  {name}(["{}"])"#, text())?,
            Nodes::Boards => writeln!(out, r#"  {name}["{}"]"#, text())?,
            Nodes::Dots => writeln!(out, r#"  {name}((" ")):::shade{}"#, node.shade)?,
        }
        if node.is_highlighted {
            highlighted_nodes.push(name);
        }
    }
    let mut highlighted_edges = Vec::new();
    for (index, edge) in scene.edges(all).enumerate() {
        let arrow = match edge.kind {
            EdgeKind::Plain => format!(r#"-->|"{}"|"#, edge.label),
            EdgeKind::Highlighted => format!(r#"==>|"{}"|"#, edge.label),
            EdgeKind::AlreadyFound => format!(r#"-.->|"{}"|"#, edge.label),
            EdgeKind::Reference => "-.->".to_owned(),
        };
        let [source, target] = [edge.source, edge.target].map(|id| scene.name_number(id));
        writeln!(out, "  n{source} {arrow} n{target}")?;
        if edge.is_highlighted() {
            highlighted_edges.push(index.to_string());
        }
    }

    if style.nodes == Nodes::Dots {
        for (shade, color) in plan.shades.iter().enumerate() {
            writeln!(out, "  classDef shade{shade} fill:{color}")?;
        }
    }
    if !highlighted_nodes.is_empty() {
        writeln!(out, "  classDef optimal stroke:{},stroke-width:3px", colors.path)?;
        writeln!(out, "  class {} optimal", highlighted_nodes.join(","))?;
    }
    if !highlighted_edges.is_empty() {
        writeln!(out, "  linkStyle {} stroke:{}", highlighted_edges.join(","), colors.path)?;
    }
    Ok(())
}

fn write_header(title: &str, style: PictureStyle, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "---")?;
    if !style.no_caption {
        writeln!(out, r#"title: "{title}""#)?;
    }
    writeln!(out, "config:\n  fontFamily: monospace\n  flowchart:\n    wrappingWidth: 2000")?;
    match style.theme {
        Theme::Light => writeln!(out, "  theme: neutral")?,
        Theme::Dark => writeln!(out, "  theme: dark")?,
        // If no theme is named, the web page that shows the flowchart chooses one.
        Theme::Transparent => {}
    }
    let direction = if style.direction == Direction::Right { "LR" } else { "TB" };
    writeln!(out, "---\nflowchart {direction}")
}

/// Returns the lines of a node's text: the board in aligned columns, and then the footer. A board
/// that is too large for numbers is described by its largest tile instead.
fn node_lines(node: &SceneNode, look: &BoardLook) -> Vec<String> {
    let mut lines = Vec::new();
    if look.is_numbered() {
        let widths = node.board.tiles().iter().map(|&tile| cell_text(tile).chars().count());
        let width = widths.max().unwrap_or(1);
        for row in node.board.iter_rows() {
            // The padding is no-break spaces, because a browser shows a run of ordinary spaces as one.
            let cells = row.iter().map(|&tile| format!("{:\u{a0}>width$}", cell_text(tile)));
            lines.push(cells.collect::<Vec<_>>().join("\u{a0}"));
        }
    } else {
        lines.push(format!("largest {}", short_label(node.board.max_tile())));
    }
    lines.extend(look.footer(node));
    lines
}

fn cell_text(tile: Tile) -> String {
    if tile.is_empty() { "·".to_owned() } else { short_label(tile) }
}
