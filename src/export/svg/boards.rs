//! A scene whose nodes are boards.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use super::frame::{self, write_label};
use crate::board::Tile;
use crate::export::out::Out;
use crate::export::palette::{BLANK, Colors, FRAME, INK};
use crate::export::picture::{
    Arrow, Card, CardLook, FOOTER_FONT, FOOTER_LINE, LABEL_FONT, Layout, Outline, Point, Route,
    Scene, Style,
};

pub(super) fn write(
    scene: &dyn Scene,
    outline: &Outline,
    arrows: &[Arrow],
    style: Style,
    out: &mut Out,
) -> io::Result<()> {
    let layout = Layout::new(outline, arrows, style.direction);
    let colors = style.theme.colors();
    frame::write(&outline.caption, layout.size, style, out, |out| {
        for (layer, (heading, _)) in
            outline.layers.iter().enumerate().filter(|(_, (heading, _))| !heading.is_empty())
        {
            write_label(
                out,
                layout.heading(layer),
                &format!(r#"font-size="12" fill="{}""#, colors.muted),
                heading,
            )?;
        }
        // Later things cover earlier ones, so the heavy arrows come last.
        for is_heavy in [false, true] {
            for (index, arrow) in
                arrows.iter().enumerate().filter(|(_, arrow)| arrow.is_heavy == is_heavy)
            {
                write_arrow(arrow, &layout.route(index), colors, out)?;
            }
        }
        for (id, card) in scene.cards(0..outline.card_count()).enumerate() {
            write_card(id, &card, layout.centre(id), &outline.look, colors, out)?;
        }
        Ok(())
    })
}

fn write_arrow(arrow: &Arrow, route: &Route, colors: Colors, out: &mut Out) -> io::Result<()> {
    let (class, color, ink, width, barb) = if arrow.is_heavy {
        ("edge optimal", colors.path, colors.path, 3.2, 0.7)
    } else {
        ("edge", colors.edge, colors.muted, 1.2, 0.38)
    };
    write!(out, r#"<g class="{class}"><path d="M{}L{}"#, route.lead[0], route.lead[1])?;
    for (place, [a, b, c, d]) in route.curves.iter().enumerate() {
        write!(out, "{}{a}C{b} {c} {d}", if place == 0 { 'M' } else { 'L' })?;
    }
    let tip = route.tip;
    let base = route.curves.last().map_or(route.tip, |curve| curve[3]);
    let side = Point::new(base.y - tip.y, tip.x - base.x) * barb;
    write!(out, r#"" fill="none" stroke="{color}" stroke-width="{width}"/>"#)?;
    write!(out, r#"<path d="M{}L{tip}L{}z" fill="{color}"/>"#, base + side, base - side)?;
    let weight = if arrow.is_heavy { r#" font-weight="bold""# } else { "" };
    write_label(
        out,
        route.label,
        &format!(r#"font-size="{LABEL_FONT}" fill="{ink}"{weight}"#),
        &arrow.label,
    )?;
    writeln!(out, "</g>")
}

fn write_card(
    id: usize,
    card: &Card,
    centre: Point,
    look: &CardLook,
    colors: Colors,
    out: &mut Out,
) -> io::Result<()> {
    let (class, color, border) =
        if card.is_heavy { ("node optimal", colors.path, 3) } else { ("node", colors.edge, 1) };
    let Point { x: width, y: height } = look.card;
    let frame = if card.is_chance { r#"rx="14" stroke-dasharray="6 3""# } else { r#"rx="5""# };
    write!(
        out,
        r#"<g id="n{id}" class="{class}" transform="translate({})">"#,
        centre - look.card * 0.5
    )?;
    write!(
        out,
        r#"<rect width="{width}" height="{height}" {frame} fill="none" stroke="{color}" stroke-width="{border}"/>"#
    )?;
    for (line, text) in look.footer(card).iter().enumerate() {
        let y = look.board.y + 3.0 + (line + 1) as f64 * FOOTER_LINE;
        write!(
            out,
            r#"<text x="{}" y="{y}" font-size="{FOOTER_FONT}">{text}</text>"#,
            width / 2.0
        )?;
    }
    write!(out, r#"<g transform="translate({} 5)">"#, (width - look.board.x) / 2.0)?;
    write_board(card, look, out)?;
    writeln!(out, "</g></g>")
}

fn write_board(card: &Card, look: &CardLook, out: &mut Out) -> io::Result<()> {
    let board = &card.board;
    let side = look.cell;
    let corner = |(row, col): (usize, usize)| {
        (look.gap + col * (side + look.gap), look.gap + row * (side + look.gap))
    };
    let square = |(x, y)| format!("M{x} {y}h{side}v{side}h-{side}z");
    let (ground, rounding) = if look.is_numbered() { (FRAME, 3) } else { (BLANK, 0) };
    write!(
        out,
        r#"<rect width="{}" height="{}" rx="{rounding}" fill="{ground}"/>"#,
        look.board.x, look.board.y
    )?;

    // One path for each colour keeps a large board small.
    let mut squares: BTreeMap<Tile, String> = BTreeMap::new();
    let cells = || {
        board.tiles().iter().enumerate().map(|(index, &tile)| (corner(board.position(index)), tile))
    };
    for ((x, y), tile) in cells().filter(|(_, tile)| look.is_numbered() || !tile.is_empty()) {
        let _ = write!(squares.entry(tile).or_default(), "M{x} {y}h{side}v{side}h-{side}z");
    }
    for (&tile, squares) in &squares {
        write!(out, r#"<path d="{squares}" fill="{}"/>"#, look.fill(tile))?;
    }
    if !card.marks.is_empty() {
        let marks: String = card.marks.iter().map(|&position| square(corner(position))).collect();
        // Among strong colours, an outline needs a rim of its own to stand out.
        if !look.is_numbered() {
            write!(out, r#"<path d="{marks}" fill="none" stroke="white" stroke-width="5.5"/>"#)?;
            for &position in &card.marks {
                write!(
                    out,
                    r#"<path d="{}" fill="{}"/>"#,
                    square(corner(position)),
                    look.fill(board[position])
                )?;
            }
        }
        write!(out, r#"<path d="{marks}" fill="none" stroke="{INK}" stroke-width="2"/>"#)?;
    }
    write!(out, r#"<g font-weight="bold" fill="{INK}">"#)?;
    for ((x, y), tile) in cells() {
        if let Some((text, size)) = look.number(tile) {
            write!(
                out,
                r#"<text x="{}" y="{}" dy=".35em" font-size="{size}">{text}</text>"#,
                x + side / 2,
                y + side / 2
            )?;
        }
    }
    write!(out, "</g>")
}
