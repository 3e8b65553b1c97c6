//! A Mermaid flowchart. Its nodes hold only text, so a board is rows of numbers.

use std::io::{self, Write};

use super::options::{Direction, Nodes, Theme};
use super::out::Out;
use super::picture::{Card, CardLook, Scene, Style, short_label};

pub(super) fn write(scene: &dyn Scene, style: Style, out: &mut Out) -> io::Result<()> {
    let outline = scene.outline(style.nodes);
    let colors = style.theme.colors();
    let all = 0..outline.card_count();
    writeln!(out, "---")?;
    if !style.no_caption {
        writeln!(out, r#"title: "{}""#, outline.caption.title)?;
    }
    writeln!(out, "config:\n  fontFamily: monospace\n  flowchart:\n    wrappingWidth: 2000")?;
    match style.theme {
        Theme::Light => writeln!(out, "  theme: neutral")?,
        Theme::Dark => writeln!(out, "  theme: dark")?,
        // The page that shows it then chooses.
        Theme::Transparent => {}
    }
    writeln!(
        out,
        "---\nflowchart {}",
        if style.direction == Direction::Right { "LR" } else { "TB" }
    )?;

    let mut heavy_nodes = Vec::new();
    for (id, card) in scene.cards(all.clone()).enumerate() {
        match style.nodes {
            Nodes::Boards if card.is_chance => {
                writeln!(out, r#"  n{id}(["{}"])"#, lines(&card, &outline.look).join("<br/>"))?
            }
            Nodes::Boards => {
                writeln!(out, r#"  n{id}["{}"]"#, lines(&card, &outline.look).join("<br/>"))?
            }
            Nodes::Dots => writeln!(out, r#"  n{id}((" ")):::shade{}"#, card.shade)?,
        }
        heavy_nodes.extend(card.is_heavy.then(|| format!("n{id}")));
    }
    let mut heavy_edges = Vec::new();
    for (index, arrow) in scene.arrows(all).enumerate() {
        let line = if arrow.is_heavy { "==>" } else { "-->" };
        writeln!(out, r#"  n{} {line}|"{}"| n{}"#, arrow.source, arrow.label, arrow.target)?;
        heavy_edges.extend(arrow.is_heavy.then(|| index.to_string()));
    }
    for (shade, color) in outline.shades.iter().enumerate().filter(|_| style.nodes == Nodes::Dots) {
        writeln!(out, "  classDef shade{shade} fill:{color}")?;
    }
    if !heavy_nodes.is_empty() {
        writeln!(
            out,
            "  classDef optimal stroke:{},stroke-width:3px\n  class {} optimal",
            colors.path,
            heavy_nodes.join(",")
        )?;
    }
    if !heavy_edges.is_empty() {
        writeln!(out, "  linkStyle {} stroke:{}", heavy_edges.join(","), colors.path)?;
    }
    Ok(())
}

/// The board in columns, unless it is too large for numbers, and then the footer.
fn lines(card: &Card, look: &CardLook) -> Vec<String> {
    let label = |tile: &crate::board::Tile| {
        if tile.is_empty() { "·".to_owned() } else { short_label(*tile) }
    };
    let width =
        card.board.tiles().iter().map(|tile| label(tile).chars().count()).max().unwrap_or(1);
    // Ordinary spaces would be run together.
    let row = |tiles: &[_]| {
        tiles
            .iter()
            .map(|tile| format!("{:\u{a0}>width$}", label(tile)))
            .collect::<Vec<_>>()
            .join("\u{a0}")
    };
    let mut lines: Vec<_> = match look.is_numbered() {
        true => card.board.iter_rows().map(row).collect(),
        false => vec![format!("largest {}", short_label(card.board.max_tile()))],
    };
    lines.extend(look.footer(card));
    lines
}
