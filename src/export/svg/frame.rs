//! Writes what surrounds every SVG drawing: the size, the background and the caption.

use std::io::{self, Write};

use crate::export::palette::{FRAME, INK, ThemeColors};
use crate::export::picture::{
    Caption, ColorKey, FONT, LegendEntry, LegendSymbol, PictureStyle, Point, text_width,
};
use crate::export::sink::Sink;

/// The empty space around the whole picture, in pixels.
const MARGIN: f64 = 20.0;
/// The height of one line of the legend or of the colour key, in pixels.
const LINE_HEIGHT: f64 = 22.0;
/// The least width of one coloured box in the colour key, in pixels.
const SWATCH_WIDTH: f64 = 38.0;
/// The attribute that makes a line dashed, with a space before it.
pub(super) const DASHES: &str = r#" stroke-dasharray="5 3""#;

/// Writes a complete SVG file. `draw` writes the drawing itself, which has the given `size` and is
/// placed below the caption. Text in the drawing is centred on its position by default.
pub(super) fn write(
    caption: &Caption,
    size: Point,
    style: PictureStyle,
    out: &mut Sink,
    draw: impl FnOnce(&mut Sink) -> io::Result<()>,
) -> io::Result<()> {
    let colors = style.theme.colors();
    let mut heading =
        CaptionWriter { svg: Vec::new(), colors, size: Point::new(size.x, 0.0), line_end: 0.0 };
    if !style.no_caption {
        heading.write_titles(caption)?;
        heading.write_legend(&caption.legend)?;
    }
    if let Some(key) = &caption.key {
        heading.write_key(key)?;
    }
    let top = if heading.svg.is_empty() { 0.0 } else { heading.size.y + LINE_HEIGHT * 0.7 };
    let width = (heading.size.x + 2.0 * MARGIN).ceil();
    let height = (top + size.y + 2.0 * MARGIN).ceil();
    out.written.size = Some((width as u32, height as u32));

    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONT}" fill="{}" role="img">"#,
        colors.ink
    )?;
    writeln!(out, "<title>{}</title>", caption.title)?;
    if let Some(background) = colors.background {
        writeln!(out, r#"<rect width="100%" height="100%" fill="{background}"/>"#)?;
    }
    writeln!(out, r#"<g transform="translate({MARGIN} {MARGIN})">"#)?;
    out.write_all(&heading.svg)?;
    writeln!(out, r#"<g transform="translate({})" text-anchor="middle">"#, Point::new(0.0, top))?;
    draw(out)?;
    writeln!(out, "</g>\n</g>\n</svg>")
}

/// Writes one line of `text`, centred vertically on `position`.
pub(super) fn write_label(
    out: &mut impl Write,
    position: Point,
    attributes: &str,
    text: &str,
) -> io::Result<()> {
    writeln!(
        out,
        r#"<text transform="translate({position})" dy=".35em" {attributes}>{text}</text>"#
    )
}

/// Returns the attributes of the grey text that is used for headings and along axes.
pub(super) fn muted_text(colors: ThemeColors) -> String {
    format!(r#"font-size="12" fill="{}""#, colors.muted)
}

/// Lays out a caption from left to right, and starts a new line whenever a line is full.
struct CaptionWriter {
    svg: Vec<u8>,
    colors: ThemeColors,
    /// The width of the picture so far, and the `y` of the caption's last line.
    size: Point,
    /// The `x` at which the next item of the last line would start.
    line_end: f64,
}

impl CaptionWriter {
    fn write_titles(&mut self, Caption { title, subtitle, .. }: &Caption) -> io::Result<()> {
        let muted = self.colors.muted;
        writeln!(self.svg, r#"<text y="16" font-size="18" font-weight="bold">{title}</text>"#)?;
        writeln!(self.svg, r#"<text y="36" font-size="12" fill="{muted}">{subtitle}</text>"#)?;
        let width = text_width(title, 20.0).max(text_width(subtitle, 12.0));
        self.size = Point::new(self.size.x.max(width), 36.0);
        Ok(())
    }

    fn write_legend(&mut self, legend: &[LegendEntry]) -> io::Result<()> {
        let muted = self.colors.muted;
        self.end_line();
        for LegendEntry { symbol, meaning } in legend {
            let (symbol, indent) = self.symbol(*symbol);
            let item = format!(r#"{symbol}<text x="{indent}" fill="{muted}">{meaning}</text>"#);
            self.add_item(&item, indent + text_width(meaning, 11.0), 14.0)?;
        }
        Ok(())
    }

    /// Returns the SVG of a legend's symbol, and the width that the symbol takes.
    fn symbol(&self, symbol: LegendSymbol) -> (String, f64) {
        let line = |color, width: f64, dashes| {
            format!(r#"<path d="M0-4h18" stroke="{color}" stroke-width="{width}"{dashes}/>"#)
        };
        match symbol {
            LegendSymbol::Line(paint, width) => (line(self.colors.of(paint), width, ""), 24.0),
            LegendSymbol::DashedLine(paint) => (line(self.colors.of(paint), 1.5, DASHES), 24.0),
            LegendSymbol::MarkedTile => {
                let paint = format!(r#"fill="{FRAME}" stroke="{INK}" stroke-width="2""#);
                (format!(r#"<rect x="1" y="-10" width="12" height="12" {paint}/>"#), 20.0)
            }
            LegendSymbol::RoundFrame => {
                let muted = self.colors.muted;
                let paint = format!(r#"fill="none" stroke="{muted}" stroke-dasharray="3 2""#);
                (format!(r#"<rect y="-11" width="18" height="14" rx="5" {paint}/>"#), 24.0)
            }
            LegendSymbol::Text(text) => {
                let width = (text_width(text, 12.0) + 6.0).round();
                (format!(r#"<text font-weight="bold">{text}</text>"#), width)
            }
        }
    }

    fn write_key(&mut self, ColorKey { heading, swatches }: &ColorKey) -> io::Result<()> {
        self.end_line();
        let item = format!(r#"<text fill="{}">{heading}</text>"#, self.colors.muted);
        self.add_item(&item, text_width(heading, 11.0), 8.0)?;
        for (fill, label) in swatches {
            let width = SWATCH_WIDTH.max(text_width(label, 10.0).ceil() + 6.0);
            let swatch = format!(
                r#"<rect y="-12" width="{width}" height="16" fill="{fill}"/><text x="{}" font-size="10" text-anchor="middle" fill="{}">{label}</text>"#,
                width / 2.0,
                fill.contrasting()
            );
            self.add_item(&swatch, width, 2.0)?;
        }
        Ok(())
    }

    /// Marks the last line as full, so that the next item starts a new line.
    fn end_line(&mut self) {
        self.line_end = f64::INFINITY;
    }

    /// Adds the SVG `item` to the last line, or to a new line if the item does not fit.
    fn add_item(&mut self, item: &str, width: f64, space_after: f64) -> io::Result<()> {
        if self.line_end + width > self.size.x {
            self.line_end = 0.0;
            self.size = Point::new(self.size.x.max(width), self.size.y + LINE_HEIGHT);
        }
        let position = Point::new(self.line_end, self.size.y);
        writeln!(self.svg, r#"<g transform="translate({position})" font-size="11">{item}</g>"#)?;
        self.line_end += width + space_after;
        Ok(())
    }
}
