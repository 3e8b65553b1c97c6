//! An SVG drawing as pixels.

#[cfg(feature = "png")]
mod outlines;

use std::io;

use super::out::{Out, unsupported};

#[cfg(feature = "png")]
pub(super) fn write(svg: &[u8], out: &mut Out) -> io::Result<()> {
    use std::io::Write;

    use resvg::{tiny_skia, usvg};

    use super::out::Cap;
    use crate::runtime::Stop;

    /// Twice the size is sharp on a dense screen. A large picture gets less, to stay within these.
    const SCALE: f32 = 2.0;
    const LEAST_SCALE: f32 = 0.5;
    const MOST_SIDE: f32 = 16_000.0;
    const MOST_PIXELS: f32 = 30e6;
    /// As measured: the fonts and the renderer's code, what a byte of SVG and a text become, and a
    /// pixel with its copy in the encoder.
    const FONT_BYTES: usize = 5 << 20;
    const TREE_BYTES: usize = 20;
    const TEXT_BYTES: usize = 4 << 10;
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
    let outlines =
        TREE_BYTES * svg.len() + TEXT_BYTES * svg.windows(5).filter(|tag| tag == b"<text").count();
    let _tree = out.run.lease_of(FONT_BYTES + outlines).map_err(io::Error::other)?;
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
pub(super) fn write(_svg: &[u8], _out: &mut Out) -> io::Result<()> {
    Err(unsupported("PNG needs the feature `png` of slidegraph"))
}
