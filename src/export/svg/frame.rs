//! What is around every drawing: its size, background and caption.

use std::io::{self, Write};

use crate::export::out::Out;
use crate::export::palette::{Colors, FRAME, INK};
use crate::export::picture::{Caption, FONT, Point, Sample, Style, text_width};

/// In pixels: around the drawing, a line of the caption, and the least width of a colour of its key.
const MARGIN: f64 = 20.0;
const LINE: f64 = 22.0;
const SWATCH: f64 = 38.0;

/// Writes a whole file, in which `draw` fills `size` below the caption. Text is centred there.
pub(super) fn write(
    caption: &Caption,
    size: Point,
    style: Style,
    out: &mut Out,
    draw: impl FnOnce(&mut Out) -> io::Result<()>,
) -> io::Result<()> {
    let colors = style.theme.colors();
    let mut words = Words { text: Vec::new(), colors, size: Point::new(size.x, 0.0), x: 0.0 };
    if !style.no_caption {
        words.write_caption(caption, style)?;
    }
    words.write_key(caption)?;
    let top = if words.text.is_empty() { 0.0 } else { words.size.y + LINE * 0.7 };
    let width = (words.size.x + 2.0 * MARGIN).ceil();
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
    out.write_all(&words.text)?;
    writeln!(out, r#"<g transform="translate({})" text-anchor="middle">"#, Point::new(0.0, top))?;
    draw(out)?;
    writeln!(out, "</g>\n</g>\n</svg>")
}

/// Writes `text` with its middle at `at`.
pub(super) fn write_label(
    out: &mut impl Write,
    at: Point,
    attributes: &str,
    text: &str,
) -> io::Result<()> {
    writeln!(out, r#"<text transform="translate({at})" dy=".35em" {attributes}>{text}</text>"#)
}

/// The caption as it is set, from left to right and line by line.
struct Words {
    text: Vec<u8>,
    colors: Colors,
    size: Point,
    /// Where the last line ends.
    x: f64,
}

impl Words {
    fn write_caption(&mut self, caption: &Caption, style: Style) -> io::Result<()> {
        let Caption { title, subtitle, legend, .. } = caption;
        let muted = self.colors.muted;
        writeln!(self.text, r#"<text y="16" font-size="18" font-weight="bold">{title}</text>"#)?;
        writeln!(self.text, r#"<text y="36" font-size="12" fill="{muted}">{subtitle}</text>"#)?;
        self.size = Point::new(
            self.size.x.max(text_width(title, 20.0)).max(text_width(subtitle, 12.0)),
            36.0,
        );
        self.x = f64::INFINITY;
        for (sample, meaning) in legend {
            let (sample, indent) = match *sample {
                Sample::Line(pen, width) => (
                    format!(
                        r#"<path d="M0-4h18" stroke="{}" stroke-width="{width}"/>"#,
                        pen.color(style.theme)
                    ),
                    24.0,
                ),
                Sample::Mark => (
                    format!(
                        r#"<rect x="1" y="-10" width="12" height="12" fill="{FRAME}" stroke="{INK}" stroke-width="2"/>"#
                    ),
                    20.0,
                ),
                Sample::Chance => (
                    format!(
                        r#"<rect y="-11" width="18" height="14" rx="5" fill="none" stroke="{muted}" stroke-dasharray="3 2"/>"#
                    ),
                    24.0,
                ),
                Sample::Text(text) => (
                    format!(r#"<text font-weight="bold">{text}</text>"#),
                    (text_width(text, 12.0) + 6.0).round(),
                ),
            };
            let item = format!(r#"{sample}<text x="{indent}" fill="{muted}">{meaning}</text>"#);
            self.place(&item, indent + text_width(meaning, 11.0), 14.0)?;
        }
        Ok(())
    }

    fn write_key(&mut self, caption: &Caption) -> io::Result<()> {
        let Some((heading, swatches)) = &caption.key else { return Ok(()) };
        self.x = f64::INFINITY;
        self.place(
            &format!(r#"<text fill="{}">{heading}</text>"#, self.colors.muted),
            text_width(heading, 11.0),
            8.0,
        )?;
        for (fill, label) in swatches {
            let width = SWATCH.max(text_width(label, 10.0).ceil() + 6.0);
            let swatch = format!(
                r#"<rect y="-12" width="{width}" height="16" fill="{fill}"/><text x="{}" font-size="10" text-anchor="middle" fill="{}">{label}</text>"#,
                width / 2.0,
                fill.contrasting()
            );
            self.place(&swatch, width, 2.0)?;
        }
        Ok(())
    }

    /// Adds `item` to the last line, or to a new one if it does not fit.
    fn place(&mut self, item: &str, width: f64, gap: f64) -> io::Result<()> {
        if self.x + width > self.size.x {
            self.x = 0.0;
            self.size = Point::new(self.size.x.max(width), self.size.y + LINE);
        }
        writeln!(
            self.text,
            r#"<g transform="translate({})" font-size="11">{item}</g>"#,
            Point::new(self.x, self.size.y)
        )?;
        self.x += width + gap;
        Ok(())
    }
}
