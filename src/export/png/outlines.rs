//! Replaces the text in one of our own SVG pictures with the outlines of its letters.
//!
//! The renderer is built without its support for text, which would add a minute to the build. That
//! support finds fonts and lays out any writing system. Our pictures need only single lines of one
//! font, from left to right, so this file places the letters itself. The font is built in, so a PNG
//! does not depend on which fonts are installed, if any.

use std::fmt::Write;

use resvg::usvg::roxmltree::{self, Document, Node};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// Returns `svg` with a `<path>` in place of each `<text>` element.
///
/// These attributes are understood: `x`, `y`, `dy`, `font-size`, `font-weight` and `text-anchor`.
/// A `<tspan>` may change the font and `dy`. All attributes are also copied to the path, so the
/// renderer still applies colours and transforms.
pub(super) fn outline_text(svg: &str) -> Result<String, roxmltree::Error> {
    let fonts = Fonts::built_in();
    let document = Document::parse(svg)?;
    let mut outlined = String::new();
    let mut copied_up_to = 0;
    for text in document.descendants().filter(|node| node.has_tag_name("text")) {
        outlined += &svg[copied_up_to..text.range().start];
        outlined += "<path";
        for attribute in text.attributes() {
            outlined += " ";
            outlined += &svg[attribute.range()];
        }
        outlined += &format!(r#" d="{}"/>"#, path_data(text, &fonts));
        copied_up_to = text.range().end;
    }
    Ok(outlined + &svg[copied_up_to..])
}

struct Fonts {
    regular: Face<'static>,
    bold: Face<'static>,
}

impl Fonts {
    fn built_in() -> Self {
        let parse = |bytes| Face::parse(bytes, 0).expect("the built-in font is valid");
        Self { regular: parse(dejavu::sans::regular()), bold: parse(dejavu::sans::bold()) }
    }
}

/// One letter of a text, with its position in pixels from the start of the text's baseline.
struct Letter<'f> {
    font: &'f Face<'static>,
    glyph: GlyphId,
    x: f32,
    y: f32,
    /// The number of pixels in one unit of the font's own coordinates.
    scale: f32,
}

/// Returns the outlines of all letters in a `<text>` element, as the `d` attribute of a path.
fn path_data(text: Node, fonts: &Fonts) -> String {
    let (letters, width) = lay_out(text, fonts);
    let shift = match inherited(text, "text-anchor") {
        Some("middle") => width / 2.0,
        Some("end") => width,
        _ => 0.0,
    };
    let left = length(text, "x") - shift;
    let baseline = length(text, "y") + length(text, "dy");
    let mut data = String::new();
    for letter in letters {
        let Letter { font, glyph, x, y, scale } = letter;
        font.outline_glyph(
            glyph,
            &mut GlyphPen { data: &mut data, x: left + x, y: baseline + y, scale },
        );
    }
    data
}

/// Places the letters of a `<text>` element one after another. Also returns their total width.
fn lay_out<'f>(text: Node, fonts: &'f Fonts) -> (Vec<Letter<'f>>, f32) {
    let mut letters = Vec::new();
    let mut x = 0.0;
    let mut y = 0.0;
    for node in text.descendants() {
        if node.has_tag_name("tspan") {
            y += length(node, "dy");
        }
        if !node.is_text() {
            continue;
        }
        let is_bold = inherited(node, "font-weight") == Some("bold");
        let font = if is_bold { &fonts.bold } else { &fonts.regular };
        let scale = font_size(node) / f32::from(font.units_per_em());
        let mut previous = None;
        for character in node.text().unwrap_or_default().chars() {
            // Glyph 0 is the box that stands for a character that the font lacks.
            let glyph = font.glyph_index(character).unwrap_or_default();
            if let Some(previous) = previous {
                x += scale * kerning(font, previous, glyph);
            }
            letters.push(Letter { font, glyph, x, y, scale });
            x += scale * f32::from(font.glyph_hor_advance(glyph).unwrap_or(0));
            previous = Some(glyph);
        }
    }
    (letters, x)
}

/// Returns how far the font moves two neighbouring letters apart, in the font's own units.
fn kerning(font: &Face, left: GlyphId, right: GlyphId) -> f32 {
    let mut tables = font.tables().kern.into_iter().flat_map(|kern| kern.subtables);
    tables.find_map(|table| table.glyphs_kerning(left, right)).map_or(0.0, f32::from)
}

/// Returns the value of an attribute on `node`, or else on the nearest element around it.
fn inherited<'d>(node: Node<'d, '_>, name: &str) -> Option<&'d str> {
    node.ancestors().find_map(|element| element.attribute(name))
}

fn font_size(node: Node) -> f32 {
    /// A browser draws text of this many pixels when no size is given.
    const DEFAULT: f32 = 16.0;
    inherited(node, "font-size").and_then(|size| size.parse().ok()).unwrap_or(DEFAULT)
}

/// Returns an attribute that is written in pixels or in `em`, as pixels. A missing attribute is 0.
fn length(element: Node, name: &str) -> f32 {
    let value = element.attribute(name).unwrap_or("0");
    match value.strip_suffix("em") {
        Some(ems) => ems.parse().unwrap_or(0.0) * font_size(element),
        None => value.parse().unwrap_or(0.0),
    }
}

/// Appends the outline of one letter to the data of a path.
struct GlyphPen<'d> {
    data: &'d mut String,
    x: f32,
    y: f32,
    scale: f32,
}

impl GlyphPen<'_> {
    fn draw(&mut self, command: char, points: &[(f32, f32)]) {
        self.data.push(command);
        for (x, y) in points {
            // The y axis points up in a font and down in SVG.
            let x = self.x + self.scale * x;
            let y = self.y - self.scale * y;
            write!(self.data, "{x:.2} {y:.2} ").expect("writing to a string cannot fail");
        }
    }
}

impl OutlineBuilder for GlyphPen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.draw('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.draw('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.draw('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.draw('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.draw('Z', &[]);
    }
}

#[cfg(test)]
mod tests {
    use resvg::usvg::{Options, Rect, Tree};

    use super::*;

    /// Returns the smallest rectangle around what `content` draws.
    fn drawn_area(content: &str) -> Rect {
        let svg =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" font-size="20">{content}</svg>"#);
        let tree = Tree::from_str(&outline_text(&svg).unwrap(), &Options::default()).unwrap();
        tree.root().abs_bounding_box().unwrap()
    }

    #[test]
    fn text_is_placed_and_sized_as_its_attributes_say() {
        let plain = drawn_area(r#"<text x="100" y="50">HH</text>"#);
        assert!(plain.left() > 100.0 && plain.bottom() == 50.0);

        let centred =
            drawn_area(r#"<g text-anchor="middle"><text x="100" dy=".5em">HH</text></g>"#);
        assert!((centred.left() + centred.right() - 200.0).abs() < 0.1 && centred.bottom() == 10.0);

        let moved = drawn_area(r#"<text transform="translate(9 0)" text-anchor="end">HH</text>"#);
        assert!((5.0..9.0).contains(&moved.right()));

        assert!(drawn_area(r#"<text font-weight="bold">HH</text>"#).width() > plain.width());
        let raised = drawn_area(r#"<text>H<tspan dy="-20" font-size="9">H</tspan></text>"#);
        assert!(raised.top() < -20.0 && raised.width() < plain.width());
    }
}
