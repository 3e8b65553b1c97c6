//! Draws a scene with each node as a dot.

use std::io::{self, Write};

use super::class_list;
use super::frame::{self, write_label};
use crate::export::options::Direction;
use crate::export::palette::{Rgb, ThemeColors};
use crate::export::picture::{
    DotsLayout, EdgeKind, LABEL_FONT, PictureStyle, PlacedDot, Point, Scene, SceneEdge, ScenePlan,
    reference_control,
};
use crate::export::sink::Sink;

pub(super) fn write(
    scene: &dyn Scene,
    plan: &ScenePlan,
    edges: &[SceneEdge],
    style: PictureStyle,
    out: &mut Sink,
) -> io::Result<()> {
    let DotsLayout { dots, headings, size } = DotsLayout::new(plan, style.direction);
    let colors = style.theme.colors();
    let drawing = DotsDrawing { plan, dots, colors, direction: style.direction };
    frame::write(&plan.caption, size, style, out, |out| {
        for (layer, centre) in headings {
            write_label(out, centre, &frame::muted_text(colors), &plan.layers[layer].heading)?;
        }
        drawing.write_edges(edges, out)?;
        drawing.write_dots(scene, out)?;
        if !plan.straight_path.is_empty() {
            for edge in edges.iter().filter(|edge| edge.is_highlighted()) {
                drawing.write_edge_label(edge, out)?;
            }
        }
        Ok(())
    })
}

struct DotsDrawing<'p> {
    plan: &'p ScenePlan,
    dots: Vec<PlacedDot>,
    colors: ThemeColors,
    direction: Direction,
}

impl DotsDrawing<'_> {
    fn write_edges(&self, edges: &[SceneEdge], out: &mut Sink) -> io::Result<()> {
        let (mut plain, mut repeats, mut highlighted) = (Vec::new(), Vec::new(), Vec::new());
        for edge in edges {
            match edge.kind {
                EdgeKind::Highlighted => highlighted.push(edge),
                EdgeKind::Plain => plain.push(edge),
                EdgeKind::AlreadyFound | EdgeKind::Reference => repeats.push(edge),
            }
        }
        // The more edges there are, the thinner they are drawn, so that they do not fill the picture.
        let width = (24.0 / (edges.len() as f64).sqrt()).clamp(0.3, 1.2);
        let highlighted_width = if self.plan.straight_path.is_empty() { 1.5 * width } else { 3.0 };
        self.write_edge_group(&plain, self.colors.edge, width, out)?;
        self.write_edge_group(&repeats, self.colors.repeat, width * 0.8, out)?;
        self.write_edge_group(&highlighted, self.colors.ink, highlighted_width, out)
    }

    fn write_edge_group(
        &self,
        edges: &[&SceneEdge],
        color: Rgb,
        width: f64,
        out: &mut Sink,
    ) -> io::Result<()> {
        writeln!(out, r#"<g stroke="{color}" stroke-width="{width:.2}">"#)?;
        for edge in edges {
            let class = class_list("edge", edge.kind.class(), &edge.classes);
            let (from, to) = self.ends(edge);
            if edge.kind == EdgeKind::Reference {
                let control = reference_control(from, to, self.direction);
                writeln!(out, r#"<path class="{class}" d="M{from}Q{control} {to}" fill="none"/>"#)?;
            } else {
                writeln!(out, r#"<path class="{class}" d="M{from}L{to}"/>"#)?;
            }
        }
        writeln!(out, "</g>")
    }

    fn write_dots(&self, scene: &dyn Scene, out: &mut Sink) -> io::Result<()> {
        // The dots of the highlighted path are written last, so that no other dot covers them.
        let mut path_dots = Vec::new();
        for (id, node) in scene.nodes(0..self.dots.len()).enumerate() {
            let PlacedDot { centre: Point { x, y }, radius } = self.dots[id];
            let fill = self.plan.shades[node.shade];
            let is_on_path = self.plan.is_on_straight_path(id);
            let class = class_list("node", is_on_path.then_some("optimal"), &node.classes);
            let number = scene.name_number(id);
            let circle = format!(
                r#"<circle id="n{number}" cx="{x:.1}" cy="{y:.1}" fill="{fill}" class="{class}""#
            );
            if is_on_path {
                let (radius, ink) = (radius + 2.0, self.colors.ink);
                writeln!(
                    path_dots,
                    r#"{circle} r="{radius:.1}" stroke="{ink}" stroke-width="2"/>"#
                )?;
            } else if node.is_round {
                let (radius, width) = (radius * 0.75, radius / 2.0);
                writeln!(
                    out,
                    r#"{circle} r="{radius:.1}" fill-opacity="0" stroke="{fill}" stroke-width="{width:.1}"/>"#
                )?;
            } else {
                writeln!(out, r#"{circle} r="{radius:.1}"/>"#)?;
            }
        }
        out.write_all(&path_dots)
    }

    /// Writes the label of `edge` in a disc on the middle of the edge, if the edge is long enough.
    fn write_edge_label(&self, edge: &SceneEdge, out: &mut Sink) -> io::Result<()> {
        /// On an edge that spans fewer pixels than this, a label would cover the dots.
        const SHORTEST_LABELLED: f64 = 40.0;
        let (from, to) = self.ends(edge);
        if (to - from).facing(self.direction).x < SHORTEST_LABELLED {
            return Ok(());
        }
        let middle = (from + to) * 0.5;
        let ink = self.colors.ink;
        let mut class = String::new();
        if !edge.classes.is_empty() {
            class = format!(r#" class="{}""#, class_list("label", None, &edge.classes));
        }
        writeln!(out, r#"<circle transform="translate({middle})" r="9" fill="{ink}"{class}/>"#)?;
        let text_color = ink.contrasting();
        let attributes =
            format!(r#"font-size="{LABEL_FONT}" font-weight="bold" fill="{text_color}"{class}"#);
        write_label(out, middle, &attributes, &edge.label)
    }

    fn ends(&self, edge: &SceneEdge) -> (Point, Point) {
        (self.dots[edge.source].centre, self.dots[edge.target].centre)
    }
}
