//! Graphviz DOT, with boards as HTML-like tables.

use std::io::{self, Write};

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::Out;
use super::palette::{EDGE, FRAME, INK, MUTED, PATH};
use super::picture::{FONT, FOOTER_FONT, Layout, Picture, Sample, title};
use crate::board::Transform;
use crate::graph::StateGraph;

/// Past this many nodes, a quick layout matters more than a tidy one.
const TIDY_NODES: usize = 150;

pub(super) fn write(graph: &StateGraph, out: &mut Out) -> io::Result<()> {
    let picture = Picture::new(graph);
    let layout = Layout::new(&picture);
    let (dag, folded) = (graph.dag(), layout.fold.is_some());
    let tidy = dag.node_count() <= TIDY_NODES || folded;

    writeln!(out, "digraph slidegraph {{")?;
    writeln!(
        out,
        r#"  graph [rankdir=LR, nodesep=0.2, ranksep=0.6, pad=0.25, fontname="{FONT}", labelloc=t, labeljust=l];"#
    )?;
    if folded {
        // `dot` cannot fold its ranks; `neato` leaves pinned nodes where they are.
        writeln!(out, "  graph [layout=neato, inputscale=72, splines=true, nodesep=0.6];")?;
    } else if layout.stretched {
        writeln!(out, "  graph [ratio=0.2];")?;
    }
    if !tidy {
        writeln!(out, "  graph [mclimit=0.2, nslimit=2, ranksep=3, splines=line];")?;
    }
    write_caption(&picture, folded, out)?;
    writeln!(
        out,
        r#"  node [shape=plain, fontname="{FONT}", fontsize={FOOTER_FONT}, fontcolor="{INK}"];"#
    )?;
    writeln!(
        out,
        r#"  edge [color="{EDGE}", arrowsize=0.6, fontname="{FONT}", fontsize=11, fontcolor="{MUTED}"];"#
    )?;

    let centres = if folded { layout.centres(dag) } else { Vec::new() };
    for (depth, layer) in layout.layers.iter().enumerate() {
        writeln!(out, "  {{")?;
        for &node in layer {
            write!(out, "    n{} [", node.index())?;
            if let Some(centre) = centres.get(node.index()) {
                write!(out, r#"pos="{:.0},{:.0}!", "#, centre.x, -centre.y)?;
            }
            write_state(&picture, node, folded, out)?;
            writeln!(out, "];")?;
        }
        if !folded {
            writeln!(
                out,
                r#"    depth{depth} [label="depth {depth}", fontsize=12, fontcolor="{MUTED}", group=depths];"#
            )?;
            writeln!(out, "    rank=same;")?;
        }
        writeln!(out, "  }}")?;
        if !folded && depth > 0 {
            writeln!(out, "  depth{} -> depth{depth} [style=invis, weight=100];", depth - 1)?;
        }
    }

    let label = if tidy { "label" } else { "taillabel" };
    for edge in dag.edge_references() {
        let transition = edge.weight();
        write!(
            out,
            r#"  n{} -> n{} [{label}="{}"#,
            edge.source().index(),
            edge.target().index(),
            transition.direction
        )?;
        if transition.transform != Transform::Identity {
            write!(out, " ({})", transition.transform)?;
        }
        // `neato` sets a label hard against an edge that runs down.
        write!(out, "{}\"", if folded { "  " } else { "" })?;
        if transition.on_path {
            write!(
                out,
                r#", class="optimal", color="{PATH}", fontcolor="{PATH}", fontsize=16, penwidth=3.5, weight=100"#
            )?;
        }
        writeln!(out, "];")?;
    }
    writeln!(out, "}}")
}

fn write_state(picture: &Picture, node: NodeIndex, folded: bool, out: &mut Out) -> io::Result<()> {
    let state = &picture.graph.dag()[node];
    let (border, color, padding) = if state.on_path { (3, PATH, 1) } else { (1, EDGE, 2) };
    if state.on_path {
        write!(out, r#"class="optimal", group=path, "#)?;
    }
    write!(
        out,
        r#"label=<<table border="{border}" color="{color}" bgcolor="white" cellborder="0" cellspacing="0" cellpadding="{padding}"><tr><td>"#
    )?;
    let (side, gap, size) = (picture.cell, picture.gap(), picture.board_size());
    write!(
        out,
        r#"<table border="0" bgcolor="{FRAME}" cellspacing="{gap}" cellpadding="0" fixedsize="true" width="{}" height="{}">"#,
        size.x, size.y
    )?;
    for row in 0..state.board.rows() {
        write!(out, "<tr>")?;
        for col in 0..state.board.cols() {
            let cell = picture.cell(node, (row, col));
            write!(out, r#"<td width="{side}" height="{side}" bgcolor="{}""#, cell.fill)?;
            if cell.outlined {
                write!(out, r#" border="2" color="{INK}""#)?;
            }
            match cell.text {
                Some((text, size)) => {
                    write!(out, r#"><font point-size="{size}">{text}</font></td>"#)?
                }
                None => write!(out, "></td>")?,
            }
        }
        write!(out, "</tr>")?;
    }
    write!(
        out,
        "</table></td></tr><tr><td width=\"48\">{}</td></tr></table>>",
        picture.footer(node, folded)
    )
}

fn write_caption(picture: &Picture, folded: bool, out: &mut Out) -> io::Result<()> {
    let row = |out: &mut Out, cells: String| {
        write!(
            out,
            r#"<tr><td align="left"><table border="0" align="left" cellspacing="2" cellpadding="1"><tr>{cells}<td width="1"></td></tr></table></td></tr>"#
        )
    };
    let words = |size, color, text: &str| {
        format!(r#"<td align="left"><font point-size="{size}" color="{color}">{text}</font></td>"#)
    };
    write!(out, r#"  label=<<table border="0" cellspacing="0" cellpadding="0">"#)?;
    row(out, words(18, INK, &format!("<b>{}</b>", title(picture.graph))))?;
    row(out, words(12, MUTED, &picture.subtitle()))?;
    let legend = picture.legend(folded).into_iter().map(|(sample, meaning)| {
        let swatch =
            |paint: String| format!(r#"<td fixedsize="true" width="14" height="14" {paint}></td>"#);
        let sample = match sample {
            Sample::Path => swatch(format!(r#"border="3" color="{PATH}""#)),
            Sample::Mark if picture.numbered => {
                swatch(format!(r#"border="2" color="{INK}" bgcolor="{FRAME}""#))
            }
            Sample::Mark => swatch(format!(r#"bgcolor="{INK}""#)),
            Sample::Text(text) => words(11, INK, &format!("<b>{text}</b>")),
        };
        format!(r#"{sample}{}<td width="8"></td>"#, words(11, MUTED, meaning))
    });
    row(out, legend.collect())?;
    let swatch = |(fill, label)| {
        format!(r#"<td bgcolor="{fill}" width="30"><font point-size="9">{label}</font></td>"#)
    };
    row(out, picture.swatches().into_iter().map(swatch).collect())?;
    writeln!(out, r#"<tr><td height="8"></td></tr></table>>;"#)
}
