//! A scene whose nodes are dots.

use std::io::{self, Write};

use super::frame::{self, write_label};
use crate::export::out::Out;
use crate::export::picture::{Arrow, DotLayout, LABEL_FONT, Outline, Point, Scene, Style};

pub(super) fn write(
    scene: &dyn Scene,
    outline: &Outline,
    arrows: &[Arrow],
    style: Style,
    out: &mut Out,
) -> io::Result<()> {
    let DotLayout { dots, headings, size } = DotLayout::new(outline, style.direction);
    let colors = style.theme.colors();
    let mut is_reached = vec![false; dots.len()];
    let meets: Vec<_> =
        arrows.iter().map(|arrow| std::mem::replace(&mut is_reached[arrow.target], true)).collect();
    let line = |arrow: &Arrow| (dots[arrow.source].0, dots[arrow.target].0);
    // The more lines there are, the fainter each is.
    let width = (24.0 / (arrows.len() as f64).sqrt()).clamp(0.3, 1.2);

    frame::write(&outline.caption, size, style, out, |out| {
        for (layer, at) in headings {
            write_label(
                out,
                at,
                &format!(r#"font-size="12" fill="{}""#, colors.muted),
                &outline.layers[layer].0,
            )?;
        }
        let mut write_lines =
            |class: &str, color, width: f64, is_wanted: &dyn Fn(&Arrow, bool) -> bool| {
                writeln!(out, r#"<g stroke="{color}" stroke-width="{width:.2}">"#)?;
                for (arrow, _) in
                    arrows.iter().zip(&meets).filter(|&(arrow, &meets)| is_wanted(arrow, meets))
                {
                    let (from, to) = line(arrow);
                    writeln!(out, r#"<path class="{class}" d="M{from}L{to}"/>"#)?;
                }
                writeln!(out, "</g>")
            };
        write_lines("edge", colors.edge, width, &|arrow, meets| !arrow.is_heavy && !meets)?;
        write_lines("edge", colors.meeting, width * 0.8, &|arrow, meets| !arrow.is_heavy && meets)?;
        let heavy_width = if outline.spine.is_empty() { 1.5 * width } else { 3.0 };
        write_lines("edge optimal", colors.ink, heavy_width, &|arrow, _| arrow.is_heavy)?;

        let mut on_top = Vec::new();
        for (id, (card, &(Point { x, y }, radius))) in
            scene.cards(0..dots.len()).zip(&dots).enumerate()
        {
            let dot = format!(
                r#"<circle id="n{id}" cx="{x:.1}" cy="{y:.1}" fill="{}""#,
                outline.shades[card.shade]
            );
            if outline.spine.binary_search(&id).is_ok() {
                writeln!(
                    on_top,
                    r#"{dot} class="node optimal" r="{:.1}" stroke="{}" stroke-width="2"/>"#,
                    radius + 2.0,
                    colors.ink
                )?;
            } else if card.is_chance {
                let ring = format!(
                    r#"fill-opacity="0" stroke="{}" stroke-width="{:.1}""#,
                    outline.shades[card.shade],
                    radius / 2.0
                );
                writeln!(out, r#"{dot} class="node" r="{:.1}" {ring}/>"#, radius * 0.75)?;
            } else {
                writeln!(out, r#"{dot} class="node" r="{radius:.1}"/>"#)?;
            }
        }
        out.write_all(&on_top)?;
        for arrow in arrows.iter().filter(|arrow| arrow.is_heavy && !outline.spine.is_empty()) {
            let (from, to) = line(arrow);
            let middle = (from + to) * 0.5;
            let length = (to - from).facing(style.direction).x;
            if length >= 40.0 {
                writeln!(
                    out,
                    r#"<circle transform="translate({middle})" r="9" fill="{}"/>"#,
                    colors.ink
                )?;
                let attributes = format!(
                    r#"font-size="{LABEL_FONT}" font-weight="bold" fill="{}""#,
                    colors.ink.contrasting()
                );
                write_label(out, middle, &attributes, &arrow.label)?;
            }
        }
        Ok(())
    })
}
