//! Draws a scene with each node as a board.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use super::class_list;
use super::frame::{self, DASHES, write_label};
use crate::board::{Position, Tile};
use crate::export::palette::{BLANK, FRAME, INK, ThemeColors};
use crate::export::picture::{
    BoardLook, BoardsLayout, EdgeKind, EdgeShape, FOOTER_FONT, FOOTER_LINE, LABEL_FONT,
    PictureStyle, Point, Scene, SceneEdge, SceneNode, ScenePlan,
};
use crate::export::sink::Sink;

pub(super) fn write(
    scene: &dyn Scene,
    plan: &ScenePlan,
    edges: &[SceneEdge],
    style: PictureStyle,
    out: &mut Sink,
) -> io::Result<()> {
    let layout = BoardsLayout::new(plan, edges, style.direction);
    let colors = style.theme.colors();
    frame::write(&plan.caption, layout.size, style, out, |out| {
        for (index, layer) in plan.layers.iter().enumerate() {
            if !layer.heading.is_empty() {
                write_label(
                    out,
                    layout.heading(index),
                    &frame::muted_text(colors),
                    &layer.heading,
                )?;
            }
        }
        // In SVG a later element covers an earlier one, so the highlighted edges are written last.
        for is_highlighted in [false, true] {
            for (index, edge) in edges.iter().enumerate() {
                if edge.is_highlighted() == is_highlighted {
                    write_edge(edge, &layout.edge_shape(index), colors, out)?;
                }
            }
        }
        for (id, node) in scene.nodes(0..plan.node_count()).enumerate() {
            write_node(scene.name_number(id), &node, layout.centre(id), &plan.look, colors, out)?;
        }
        Ok(())
    })
}

fn write_edge(
    edge: &SceneEdge,
    shape: &EdgeShape,
    colors: ThemeColors,
    out: &mut Sink,
) -> io::Result<()> {
    let (color, label_color, width, dashes) = match edge.kind {
        EdgeKind::Plain => (colors.edge, colors.muted, 1.2, ""),
        EdgeKind::Highlighted => (colors.path, colors.path, 3.2, ""),
        EdgeKind::AlreadyFound | EdgeKind::Reference => (colors.repeat, colors.repeat, 1.4, DASHES),
    };
    let class = class_list("edge", edge.kind.class(), &edge.classes);
    write!(out, r#"<g class="{class}"><path d="M{}L{}"#, shape.lead[0], shape.lead[1])?;
    for (index, [start, first, second, end]) in shape.curves.iter().enumerate() {
        // The first curve starts with `M` (move without drawing), which leaves a gap for the label.
        let command = if index == 0 { 'M' } else { 'L' };
        write!(out, "{command}{start}C{first} {second} {end}")?;
    }
    write!(out, r#"" fill="none" stroke="{color}" stroke-width="{width}"{dashes}/>"#)?;

    let tip = shape.tip;
    let base = shape.curves[shape.curves.len() - 1][3];
    let spread = if edge.is_highlighted() { 0.7 } else { 0.38 };
    let to_corner = Point::new(base.y - tip.y, tip.x - base.x) * spread;
    write!(out, r#"<path d="M{}L{tip}L{}z" fill="{color}"/>"#, base + to_corner, base - to_corner)?;

    if !edge.label.is_empty() {
        let weight = if edge.is_highlighted() { r#" font-weight="bold""# } else { "" };
        let attributes = format!(r#"font-size="{LABEL_FONT}" fill="{label_color}"{weight}"#);
        write_label(out, shape.label, &attributes, &edge.label)?;
    }
    writeln!(out, "</g>")
}

fn write_node(
    number: usize,
    node: &SceneNode,
    centre: Point,
    look: &BoardLook,
    colors: ThemeColors,
    out: &mut Sink,
) -> io::Result<()> {
    let accent = node.accent.map(|paint| colors.of(paint));
    let (kind, color, border) = match accent {
        _ if node.is_highlighted => (Some("optimal"), colors.path, 3.0),
        Some(accent) => (None, accent, 1.6),
        None => (None, colors.edge, 1.0),
    };
    let class = class_list("node", kind, &node.classes);
    let top_left = centre - look.node_size * 0.5;
    write!(out, r#"<g id="n{number}" class="{class}" transform="translate({top_left})">"#)?;
    let Point { x: width, y: height } = look.node_size;
    let corners = if node.is_round { r#"rx="14" stroke-dasharray="6 3""# } else { r#"rx="5""# };
    write!(
        out,
        r#"<rect width="{width}" height="{height}" {corners} fill="none" stroke="{color}" stroke-width="{border}"/>"#
    )?;
    for (index, text) in look.footer(node).iter().enumerate() {
        let y = look.board_size.y + 3.0 + (index + 1) as f64 * FOOTER_LINE;
        write!(out, r#"<text x="{}" y="{y}" font-size="{FOOTER_FONT}""#, width / 2.0)?;
        if let Some(accent) = accent
            && index + 1 == node.footer.len()
        {
            write!(out, r#" font-weight="bold" fill="{accent}""#)?;
        }
        write!(out, ">{text}</text>")?;
    }
    write!(out, r#"<g transform="translate({} 5)">"#, (width - look.board_size.x) / 2.0)?;
    write_cells(node, look, out)?;
    write_marks(node, look, out)?;
    write_numbers(node, look, out)?;
    writeln!(out, "</g></g>")
}

fn write_cells(node: &SceneNode, look: &BoardLook, out: &mut Sink) -> io::Result<()> {
    let (background, rounding) = if look.is_numbered() { (FRAME, 3) } else { (BLANK, 0) };
    let Point { x: width, y: height } = look.board_size;
    write!(
        out,
        r#"<rect width="{width}" height="{height}" rx="{rounding}" fill="{background}"/>"#
    )?;
    // All the cells of one colour form one SVG path, which keeps the text of a large board short.
    let mut squares_by_tile: BTreeMap<Tile, String> = BTreeMap::new();
    for (index, &tile) in node.board.tiles().iter().enumerate() {
        if look.is_numbered() || !tile.is_empty() {
            push_square(squares_by_tile.entry(tile).or_default(), node.board.position(index), look);
        }
    }
    for (&tile, squares) in &squares_by_tile {
        write!(out, r#"<path d="{squares}" fill="{}"/>"#, look.fill(tile))?;
    }
    Ok(())
}

fn write_marks(node: &SceneNode, look: &BoardLook, out: &mut Sink) -> io::Result<()> {
    if node.marks.is_empty() {
        return Ok(());
    }
    let mut outlines = String::new();
    for &position in &node.marks {
        push_square(&mut outlines, position, look);
    }
    if !look.is_numbered() {
        // A dark outline is hard to see among strong colours, so it gets a white rim. The rim also
        // covers the marked cells, which are therefore painted again.
        write!(out, r#"<path d="{outlines}" fill="none" stroke="white" stroke-width="5.5"/>"#)?;
        for &position in &node.marks {
            let mut square = String::new();
            push_square(&mut square, position, look);
            write!(out, r#"<path d="{square}" fill="{}"/>"#, look.fill(node.board[position]))?;
        }
    }
    write!(out, r#"<path d="{outlines}" fill="none" stroke="{INK}" stroke-width="2"/>"#)
}

fn write_numbers(node: &SceneNode, look: &BoardLook, out: &mut Sink) -> io::Result<()> {
    write!(out, r#"<g font-weight="bold" fill="{INK}">"#)?;
    for (index, &tile) in node.board.tiles().iter().enumerate() {
        if let Some((text, size)) = look.number(tile) {
            let (left, top) = cell_corner(node.board.position(index), look);
            let (x, y) = (left + look.cell / 2, top + look.cell / 2);
            write!(out, r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}">{text}</text>"#)?;
        }
    }
    write!(out, "</g>")
}

/// Returns the `x` and `y` of a cell's top left corner, in pixels from the board's top left corner.
fn cell_corner((row, col): Position, look: &BoardLook) -> (usize, usize) {
    let cell_distance = look.cell + look.gap;
    (look.gap + col * cell_distance, look.gap + row * cell_distance)
}

/// Appends the square of one cell to the data of an SVG path.
fn push_square(path: &mut String, position: Position, look: &BoardLook) {
    let (x, y) = cell_corner(position, look);
    let side = look.cell;
    write!(path, "M{x} {y}h{side}v{side}h-{side}z").expect("writing to a string cannot fail");
}
