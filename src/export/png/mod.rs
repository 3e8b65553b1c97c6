//! Converts one of our own SVG pictures to PNG.

#[cfg(feature = "png")]
mod outlines;

use std::io;

use super::sink::{Sink, unsupported};

#[cfg(feature = "png")]
pub(super) fn write(svg: &[u8], out: &mut Sink) -> io::Result<()> {
    use std::io::Write;

    use resvg::{tiny_skia, usvg};

    use super::sink::Cap;
    use crate::runtime::Stop;

    /// A PNG is normally twice as wide and high as the SVG, so that it is sharp on a dense screen.
    const SCALE: f32 = 2.0;
    /// A large picture is scaled down until no side has more than `MOST_SIDE` pixels, and the whole
    /// picture has at most `MOST_PIXELS` pixels.
    const MOST_SIDE: f32 = 16_000.0;
    const MOST_PIXELS: f32 = 30e6;
    /// A picture that would need a smaller scale than this is refused, as its text would be illegible.
    const LEAST_SCALE: f32 = 0.5;
    /// The measured memory, in bytes, of the fonts and the renderer's code.
    const FONT_BYTES: usize = 5 << 20;
    /// The measured memory, in bytes, that the renderer needs for each byte of the SVG.
    const TREE_BYTES: usize = 20;
    /// The measured memory, in bytes, of the letter shapes of one `<text>` element.
    const TEXT_BYTES: usize = 4 << 10;
    /// The measured memory, in bytes, of one pixel together with its copy in the PNG encoder.
    const PIXEL_BYTES: f32 = 9.0;

    let (width, height) =
        out.written.size.map_or((1.0, 1.0), |(width, height)| (width as f32, height as f32));
    let wanted =
        SCALE.min(MOST_SIDE / width.max(height)).min((MOST_PIXELS / (width * height)).sqrt());
    if wanted < LEAST_SCALE {
        let why = format!(
            "a picture of {width} by {height} pixels is too large for a PNG; draw fewer states, or dots"
        );
        return Err(unsupported(why));
    }
    let text_count = svg.windows(5).filter(|tag| tag == b"<text").count();
    let shape_bytes = TREE_BYTES * svg.len() + TEXT_BYTES * text_count;
    let _shapes_lease = out.run.lease_of(FONT_BYTES + shape_bytes).map_err(io::Error::other)?;
    let scale = wanted.min((out.run.room() as f32 / PIXEL_BYTES / (width * height)).sqrt());
    if scale < wanted {
        out.written.cap = Some(Cap::Memory);
    }
    let pixmap = tiny_skia::Pixmap::new((width * scale) as u32, (height * scale) as u32);
    let mut pixmap = pixmap.ok_or_else(|| io::Error::other(Stop::Memory))?;

    let svg = str::from_utf8(svg).map_err(io::Error::other)?;
    let svg = outlines::outline_text(svg).map_err(io::Error::other)?;
    let tree = usvg::Tree::from_str(&svg, &usvg::Options::default()).map_err(io::Error::other)?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    out.write_all(&pixmap.encode_png().map_err(io::Error::other)?)
}

#[cfg(not(feature = "png"))]
pub(super) fn write(_svg: &[u8], _out: &mut Sink) -> io::Result<()> {
    Err(unsupported("PNG needs the feature `png` of slidegraph"))
}
