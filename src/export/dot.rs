//! Graphviz DOT, with boards as HTML-like tables. A large graph is streamed.

use std::io::{self, Write};

use super::options::{Direction, Nodes};
use super::out::Out;
use super::palette::{Colors, FRAME, INK};
use super::picture::{
    Arrow, Caption, Card, CardLook, DotLayout, FONT, FOOTER_FONT, LABEL_FONT, Layout, Outline,
    Point, Sample, Scene, Style,
};
use super::value::Value;

/// Past this many nodes, a quick layout matters more than a tidy one.
const TIDY_NODES: usize = 150;
/// Past this many, dots are left to Graphviz to place.
const MOST_PINNED: usize = 30_000;

pub(super) fn write(scene: &dyn Scene, style: Style, out: &mut Out) -> io::Result<()> {
    let outline = scene.outline(style.nodes);
    let colors = style.theme.colors();
    let count = outline.card_count();
    let is_tidy = count <= TIDY_NODES.max(outline.layers.len());
    let rankdir = if style.direction == Direction::Right { "LR" } else { "TB" };
    let background = colors.background.map_or("transparent".to_owned(), |color| color.to_string());

    writeln!(out, "digraph slidegraph {{")?;
    writeln!(
        out,
        r#"  graph [rankdir={rankdir}, nodesep=0.2, ranksep=0.6, pad=0.25, bgcolor="{background}", fontname="{FONT}", labelloc=t, labeljust=l];"#
    )?;
    let pins = write_placement(scene, &outline, style, is_tidy, out)?;
    write_caption(&outline.caption, style, out)?;
    let (node, edge) = match style.nodes {
        Nodes::Boards => ("shape=plain", "arrowsize=0.6"),
        Nodes::Dots => (
            r#"shape=circle, style=filled, label="", fixedsize=true, width=0.08, penwidth=0"#,
            "arrowhead=none, penwidth=0.5",
        ),
    };
    writeln!(
        out,
        r#"  node [{node}, fontname="{FONT}", fontsize={FOOTER_FONT}, fontcolor="{}"];"#,
        colors.ink
    )?;
    writeln!(
        out,
        r#"  edge [{edge}, color="{}", fontname="{FONT}", fontsize={LABEL_FONT}, fontcolor="{}"];"#,
        colors.edge, colors.muted
    )?;

    // Writing to memory cannot fail.
    out.stream(count, 0, |ids, text| {
        for (id, card) in ids.clone().zip(scene.cards(ids)) {
            let _ = write_node(id, &card, pins.get(id), &outline, style, text);
        }
    })?;
    let label = if is_tidy { "label" } else { "taillabel" };
    out.stream(count, 0, |ids, text| {
        for arrow in scene.arrows(ids) {
            let label = (style.nodes == Nodes::Boards || arrow.is_heavy).then_some(label);
            let _ = write_edge(&arrow, label, &outline, colors, text);
        }
    })?;
    writeln!(out, "}}")
}

/// Says how the nodes are to be placed, and gives their places if that is not left to `dot`.
fn write_placement(
    scene: &dyn Scene,
    outline: &Outline,
    style: Style,
    is_tidy: bool,
    out: &mut Out,
) -> io::Result<Vec<Point>> {
    // `dot` can neither fold its ranks nor crowd them; `neato` leaves pinned nodes where they are.
    const PINNED: &str = "layout=neato, inputscale=72";
    let count = outline.card_count();
    if style.nodes == Nodes::Dots && count <= MOST_PINNED {
        writeln!(out, "  graph [{PINNED}, splines=line, outputorder=edgesfirst];")?;
        return Ok(DotLayout::new(outline, style.direction)
            .dots
            .into_iter()
            .map(|(centre, _)| centre)
            .collect());
    }
    if !is_tidy {
        writeln!(out, "  graph [mclimit=0.2, nslimit=2, ranksep=3, splines=line];")?;
        return Ok(Vec::new());
    }
    let layout = Layout::new(outline, &scene.arrows(0..count).collect::<Vec<_>>(), style.direction);
    if layout.is_folded && count == outline.layers.len() {
        writeln!(out, "  graph [{PINNED}, splines=true, nodesep=0.6];")?;
        return Ok((0..count).map(|id| layout.centre(id) * 1.25).collect());
    }
    if layout.is_too_long {
        writeln!(
            out,
            "  graph [ratio={}];",
            if style.direction == Direction::Right { 0.2 } else { 5.0 }
        )?;
    }
    Ok(Vec::new())
}

fn write_node(
    id: usize,
    card: &Card,
    pin: Option<&Point>,
    outline: &Outline,
    style: Style,
    text: &mut Vec<u8>,
) -> io::Result<()> {
    let colors = style.theme.colors();
    write!(text, "  n{id} [board=")?;
    Value::Board(&card.board).push_quoted_if(true, text);
    card.data.iter().try_for_each(|(name, value)| write!(text, r#", {name}="{value}""#))?;
    if let Some(pin) = pin {
        write!(text, r#", pos="{:.1},{:.1}!""#, pin.x, -pin.y)?;
    }
    let is_on_spine = outline.spine.binary_search(&id).is_ok();
    write!(
        text,
        "{}{}",
        if card.is_heavy { r#", class="optimal""# } else { "" },
        if is_on_spine { ", group=path" } else { "" }
    )?;
    match style.nodes {
        Nodes::Boards => write_board(card, &outline.look, colors, text)?,
        Nodes::Dots => {
            write!(text, r#", fillcolor="{}""#, outline.shades[card.shade])?;
            write!(text, "{}", if card.is_chance { ", shape=diamond" } else { "" })?;
            if is_on_spine {
                write!(text, r#", width=0.18, penwidth=2, color="{}""#, colors.path)?;
            }
        }
    }
    writeln!(text, "];")
}

fn write_board(card: &Card, look: &CardLook, colors: Colors, text: &mut Vec<u8>) -> io::Result<()> {
    let frame = if card.is_chance { r#" style="rounded,dashed""# } else { "" };
    let (border, color, padding) =
        if card.is_heavy { (3, colors.path, 1) } else { (1, colors.edge, 2) };
    write!(
        text,
        r#", label=<<table border="{border}" color="{color}"{frame} cellborder="0" cellspacing="0" cellpadding="{padding}"><tr><td>"#
    )?;
    let side = look.cell;
    let gap = look.gap;
    let Point { x: width, y: height } = look.board;
    write!(
        text,
        r#"<table border="0" bgcolor="{FRAME}" cellspacing="{gap}" cellpadding="0" fixedsize="true" width="{width}" height="{height}">"#
    )?;
    for (row, tiles) in card.board.iter_rows().enumerate() {
        write!(text, "<tr>")?;
        for (col, &tile) in tiles.iter().enumerate() {
            write!(text, r#"<td width="{side}" height="{side}" bgcolor="{}""#, look.fill(tile))?;
            let is_marked = card.marks.binary_search(&(row, col)).is_ok();
            if is_marked {
                write!(text, r#" border="2" color="{INK}""#)?;
            }
            // The outline takes room from a long number.
            let fitted = |(number, size): (String, usize)| {
                let is_tight = is_marked && number.len() > 2;
                (number, size - usize::from(is_tight))
            };
            match look.number(tile).map(fitted) {
                Some((number, size)) => write!(
                    text,
                    r#"><font point-size="{size}" color="{INK}">{number}</font></td>"#
                )?,
                None => write!(text, "></td>")?,
            }
        }
        write!(text, "</tr>")?;
    }
    write!(
        text,
        r#"</table></td></tr><tr><td width="48">{}</td></tr></table>>"#,
        look.footer(card).join("<br/>")
    )
}

fn write_edge(
    arrow: &Arrow,
    label: Option<&str>,
    outline: &Outline,
    colors: Colors,
    text: &mut Vec<u8>,
) -> io::Result<()> {
    write!(text, "  n{} -> n{} [", arrow.source, arrow.target)?;
    let layer = |id| outline.layers.partition_point(|(_, cards)| cards.end <= id);
    let mut attributes: Vec<_> =
        arrow.data.iter().map(|(name, value)| format!(r#"{name}="{value}""#)).collect();
    attributes.extend(label.map(|label| format!(r#"{label}=" {} ""#, arrow.label)));
    // Ranks follow from the edges, so no helper nodes are needed that a reader would take for states.
    match layer(arrow.target).checked_sub(layer(arrow.source)) {
        Some(1) => {}
        Some(span @ 2..) => attributes.push(format!("minlen={span}")),
        _ => attributes.push("constraint=false".to_owned()),
    }
    if arrow.is_heavy {
        let path = colors.path;
        attributes.push(format!(r#"class="optimal", color="{path}", fontcolor="{path}", fontsize=14, penwidth=3.5, weight=100"#));
    }
    writeln!(text, "{}];", attributes.join(", "))
}

fn write_caption(caption: &Caption, style: Style, out: &mut Out) -> io::Result<()> {
    /// More would be wider than a small graph.
    const LEGEND_COLUMNS: usize = 4;
    let Colors { ink, muted, .. } = style.theme.colors();
    let words = |size, color, text: &str| {
        format!(r#"<td align="left"><font point-size="{size}" color="{color}">{text}</font></td>"#)
    };
    let entry = |(sample, meaning): &(Sample, String)| {
        let swatch =
            |paint: String| format!(r#"<td fixedsize="true" width="14" height="14" {paint}></td>"#);
        let sample = match *sample {
            Sample::Line(pen, _) => {
                swatch(format!(r#"border="3" color="{}""#, pen.color(style.theme)))
            }
            Sample::Mark => swatch(format!(r#"border="2" color="{INK}" bgcolor="{FRAME}""#)),
            Sample::Chance => swatch(format!(r#"border="1" color="{muted}" style="dashed""#)),
            Sample::Text(text) => words(11, ink, &format!("<b>{text}</b>")),
        };
        format!(r#"{sample}{}<td width="8"></td>"#, words(11, muted, meaning))
    };
    let mut rows = Vec::new();
    if !style.no_caption {
        rows.extend([
            words(18, ink, &format!("<b>{}</b>", caption.title)),
            words(12, muted, &caption.subtitle),
        ]);
        // Graphviz draws every edge between dots alike.
        let legend = if style.nodes == Nodes::Dots { &[][..] } else { &caption.legend };
        rows.extend(
            legend
                .chunks(LEGEND_COLUMNS)
                .map(|entries| entries.iter().map(entry).collect::<String>()),
        );
    }
    if let Some((heading, swatches)) = &caption.key {
        let swatches = swatches.iter().map(|(fill, label)| {
            format!(r#"<td bgcolor="{fill}" width="30"><font point-size="9" color="{}">{label}</font></td>"#, fill.contrasting())
        });
        rows.push(words(11, muted, heading) + &swatches.collect::<String>());
    }
    if rows.is_empty() {
        return Ok(());
    }
    write!(out, r#"  label=<<table border="0" cellspacing="0" cellpadding="0">"#)?;
    for cells in rows {
        write!(
            out,
            r#"<tr><td align="left"><table border="0" align="left" cellspacing="2" cellpadding="1"><tr>{cells}<td width="1"></td></tr></table></td></tr>"#
        )?;
    }
    writeln!(out, r#"<tr><td height="8"></td></tr></table>>;"#)
}
