//! SVG, laid out and drawn without Graphviz.

use std::fmt;
use std::io::{self, Write};

use petgraph::Direction::{self, Incoming, Outgoing};
use petgraph::graph::{EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;

use super::Out;
use super::palette::{EDGE, FRAME, INK, MUTED, PATH};
use super::picture::{FONT, FOOTER_FONT, Layout, Picture, Point, Sample, title};
use crate::board::Transform;
use crate::graph::{StateGraph, Transition};

const MARGIN: f64 = 20.0;
const LINE: f64 = 22.0;
const ARROW: f64 = 9.0;

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} {:.1}", self.x, self.y)
    }
}

/// A generous estimate, since the viewer chooses the font.
fn text_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * size * 0.54
}

pub(super) fn write(graph: &StateGraph, out: &mut Out) -> io::Result<()> {
    let picture = Picture::new(graph);
    let layout = Layout::new(&picture);
    let drawing =
        Drawing { centres: layout.centres(graph.dag()), folded: layout.fold.is_some(), picture };
    let corner =
        |far: Point, &centre: &Point| Point { x: far.x.max(centre.x), y: far.y.max(centre.y) };
    let extent =
        drawing.centres.iter().fold(Point::default(), corner) + drawing.picture.node_size() * 0.5;

    let mut caption = Vec::new();
    let caption_size = drawing.write_caption(extent.x, &mut caption)?;
    let top = caption_size.y + if drawing.folded { LINE } else { 2.0 * LINE };
    let size = Point { x: extent.x.max(caption_size.x), y: top + extent.y }
        + Point { x: MARGIN, y: MARGIN } * 2.0;
    let (width, height) = (size.x.ceil(), size.y.ceil());

    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONT}" fill="{INK}" role="img">"#
    )?;
    writeln!(out, "<title>{}</title>", title(graph))?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    writeln!(out, r#"<g transform="translate({MARGIN} {MARGIN})">"#)?;
    out.write_all(&caption)?;
    writeln!(out, r#"<g transform="translate(0 {top})" text-anchor="middle">"#)?;
    for (depth, layer) in layout.layers.iter().enumerate().filter(|_| !drawing.folded) {
        let x = drawing.centres[layer[0].index()].x;
        writeln!(
            out,
            r#"<text x="{x:.1}" y="-10" font-size="12" fill="{MUTED}">depth {depth}</text>"#
        )?;
    }
    // Later things cover earlier ones: the path goes over other edges, and labels over both.
    let edges = || graph.dag().edge_references();
    for edge in edges()
        .filter(|edge| !edge.weight().on_path)
        .chain(edges().filter(|edge| edge.weight().on_path))
    {
        drawing.write_edge(edge, out)?;
    }
    edges().try_for_each(|edge| drawing.write_edge_label(edge, out))?;
    graph.dag().node_indices().try_for_each(|node| drawing.write_state(node, out))?;
    writeln!(out, "</g>\n</g>\n</svg>")
}

struct Drawing<'g> {
    picture: Picture<'g>,
    centres: Vec<Point>,
    folded: bool,
}

/// An edge's cubic Bézier curve, which ends where its arrowhead begins.
struct Curve {
    points: [Point; 4],
    /// The unit vector along which it leaves and arrives.
    heading: Point,
}

impl Curve {
    fn at(&self, t: f64) -> Point {
        let ([a, b, c, d], s) = (self.points, 1.0 - t);
        a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
    }
}

fn across(heading: Point) -> Point {
    Point { x: heading.y.abs(), y: heading.x.abs() }
}

impl Drawing<'_> {
    /// Writes the caption, wrapping the legend near `width`, and returns its size.
    fn write_caption(&self, width: f64, out: &mut impl Write) -> io::Result<Point> {
        let (title, subtitle) = (title(self.picture.graph), self.picture.subtitle());
        writeln!(out, r#"<text y="16" font-size="18" font-weight="bold">{title}</text>"#)?;
        writeln!(out, r#"<text y="36" font-size="12" fill="{MUTED}">{subtitle}</text>"#)?;
        let swatches = self.picture.swatches();
        let width = [
            width,
            text_width(&title, 20.0),
            text_width(&subtitle, 12.0),
            34.0 * swatches.len() as f64,
        ]
        .into_iter()
        .fold(0.0, f64::max);
        let (mut x, mut y) = (0.0, 36.0 + LINE);
        for (sample, meaning) in self.picture.legend(self.folded) {
            let swatch = |paint: String| {
                (format!(r#"<rect x="1" y="-10" width="12" height="12" rx="2" {paint}/>"#), 20.0)
            };
            let (sample, indent) = match sample {
                Sample::Path => swatch(format!(r#"fill="none" stroke="{PATH}" stroke-width="3""#)),
                Sample::Mark if self.picture.numbered => {
                    swatch(format!(r#"fill="{FRAME}" stroke="{INK}" stroke-width="2""#))
                }
                Sample::Mark => swatch(String::new()),
                Sample::Text(text) => (
                    format!(r#"<text font-weight="bold">{text}</text>"#),
                    text_width(text, 11.0) + 8.0,
                ),
            };
            let length = indent + text_width(meaning, 10.0);
            if x + length > width {
                (x, y) = (0.0, y + LINE);
            }
            writeln!(
                out,
                r#"<g transform="translate({x:.0} {y})" font-size="11">{sample}<text x="{indent:.0}" fill="{MUTED}">{meaning}</text></g>"#
            )?;
            x += length + 14.0;
        }
        y += if swatches.is_empty() { 0.0 } else { LINE };
        for (i, (fill, label)) in swatches.iter().enumerate() {
            writeln!(
                out,
                r#"<g transform="translate({} {y})"><rect y="-11" width="32" height="15" fill="{fill}"/><text x="16" font-size="9" text-anchor="middle">{label}</text></g>"#,
                34 * i
            )?;
        }
        Ok(Point { x: width, y })
    }

    /// How far from the middle of a node's side `edge` attaches. Edges fan out in the order of
    /// their other ends, around the optimal path where that is one of them.
    fn port(&self, node: NodeIndex, side: Direction, edge: EdgeReference<Transition>) -> f64 {
        let other_end =
            |edge: &EdgeReference<_>| if side == Outgoing { edge.target() } else { edge.source() };
        let order = |edge: &EdgeReference<_>| (self.centres[other_end(edge).index()].y, edge.id());
        let edges = || self.picture.graph.dag().edges_directed(node, side);
        let place = |edge| edges().filter(|other| order(other) < order(&edge)).count() as f64;
        let last = (edges().count() - 1) as f64;
        let middle = edges().find(|edge| edge.weight().on_path).map_or(last / 2.0, place);
        let room = (self.picture.node_size().y / 2.0 - 5.0) / middle.max(last - middle).max(1.0);
        (place(edge) - middle) * room.min(17.0)
    }

    fn curve(&self, edge: EdgeReference<Transition>) -> Curve {
        let (from, to) = (self.centres[edge.source().index()], self.centres[edge.target().index()]);
        let half = self.picture.node_size() * 0.5;
        // Only a folded path runs down or back.
        let (heading, reach, distance) = if from.x == to.x {
            (Point { x: 0.0, y: 1.0 }, half.y, to.y - from.y)
        } else {
            (Point { x: (to.x - from.x).signum(), y: 0.0 }, half.x, (to.x - from.x).abs())
        };
        let start =
            from + heading * reach + across(heading) * self.port(edge.source(), Outgoing, edge);
        let end = to
            + heading * -(reach + ARROW)
            + across(heading) * self.port(edge.target(), Incoming, edge);
        let bend = (distance - 2.0 * reach - ARROW) * 0.55;
        Curve { points: [start, start + heading * bend, end + heading * -bend, end], heading }
    }

    fn write_edge(&self, edge: EdgeReference<Transition>, out: &mut Out) -> io::Result<()> {
        let Curve { points: [a, b, c, d], heading } = self.curve(edge);
        let (class, color, width, barb) = if edge.weight().on_path {
            ("edge optimal", PATH, 3.5, 6.0)
        } else {
            ("edge", EDGE, 1.2, 3.0)
        };
        let [left, tip, right] = [across(heading) * barb, heading * ARROW, across(heading) * -barb]
            .map(|offset| d + offset);
        writeln!(
            out,
            r#"<g class="{class}"><path d="M{a}C{b} {c} {d}" fill="none" stroke="{color}" stroke-width="{width}"/><path d="M{left}L{tip}L{right}z" fill="{color}"/></g>"#
        )
    }

    fn write_edge_label(&self, edge: EdgeReference<Transition>, out: &mut Out) -> io::Result<()> {
        let (curve, transition) = (self.curve(edge), edge.weight());
        let (color, radius, size) = if transition.on_path { (PATH, 9, 14) } else { (MUTED, 6, 10) };
        writeln!(
            out,
            r#"<g transform="translate({})"><circle r="{radius}" fill="white"/><text dy=".35em" font-size="{size}" font-weight="bold" fill="{color}">{}</text></g>"#,
            if transition.on_path {
                curve.at(0.45)
            } else {
                curve.points[0] + curve.heading * 10.0
            },
            transition.direction
        )?;
        if transition.transform != Transform::Identity {
            let text = format!("({})", transition.transform);
            let width = text_width(&text, 8.5);
            writeln!(
                out,
                r#"<g transform="translate({})"><rect x="{:.1}" y="-6" width="{width:.1}" height="12" rx="4" fill="white"/><text dy=".35em" font-size="9" fill="{MUTED}">{text}</text></g>"#,
                curve.at(0.55),
                -width / 2.0
            )?;
        }
        Ok(())
    }

    fn write_state(&self, node: NodeIndex, out: &mut Out) -> io::Result<()> {
        let picture = &self.picture;
        let (state, size, board) =
            (&picture.graph.dag()[node], picture.node_size(), picture.board_size());
        let (class, color, border) =
            if state.on_path { ("node optimal", PATH, 3) } else { ("node", EDGE, 1) };
        let corner = self.centres[node.index()] + size * -0.5;
        write!(
            out,
            r#"<g id="n{}" class="{class}" transform="translate({corner})">"#,
            node.index()
        )?;
        write!(
            out,
            r#"<rect width="{}" height="{}" rx="5" fill="white" stroke="{color}" stroke-width="{border}"/>"#,
            size.x, size.y
        )?;
        write!(
            out,
            r#"<text x="{}" y="{}" font-size="{FOOTER_FONT}">{}</text>"#,
            size.x / 2.0,
            size.y - 6.0,
            picture.footer(node, self.folded)
        )?;
        let style = if picture.numbered {
            r#"font-weight="bold""#
        } else {
            r#"shape-rendering="crispEdges""#
        };
        write!(out, r#"<g transform="translate({} 4)" {style}>"#, (size.x - board.x) / 2.0)?;
        let (side, gap) = (picture.cell, picture.gap());
        if picture.numbered {
            write!(
                out,
                r#"<rect width="{}" height="{}" rx="3" fill="{FRAME}"/>"#,
                board.x, board.y
            )?;
        }
        for index in 0..state.board.tiles().len() {
            let (row, col) = state.board.position(index);
            let (x, y, cell) = (
                gap + col * (side + gap),
                gap + row * (side + gap),
                picture.cell(node, (row, col)),
            );
            write!(
                out,
                r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{}""#,
                cell.fill
            )?;
            if cell.outlined {
                write!(out, r#" stroke="{INK}" stroke-width="2""#)?;
            }
            write!(out, "/>")?;
            if let Some((text, size)) = cell.text {
                write!(
                    out,
                    r#"<text x="{}" y="{}" dy=".35em" font-size="{size}">{text}</text>"#,
                    x + side / 2,
                    y + side / 2
                )?;
            }
        }
        writeln!(out, "</g></g>")
    }
}
