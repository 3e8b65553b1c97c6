//! SVG, laid out and drawn without Graphviz.

mod animation;
mod boards;
mod chart;
mod dots;
mod frame;

use std::io;

use super::options::Nodes;
use super::out::Out;
use super::picture::{Arrow, Scene, Style};
pub(super) use animation::{Film, write as write_animation};
pub(super) use chart::{Chart, Series};

pub(super) fn write_scene(scene: &dyn Scene, style: Style, out: &mut Out) -> io::Result<()> {
    let outline = scene.outline(style.nodes);
    let arrows = scene.arrows(0..outline.card_count());
    let arrows: Vec<_> = arrows.map(|arrow| Arrow { data: Vec::new(), ..arrow }).collect();
    match style.nodes {
        Nodes::Boards => boards::write(scene, &outline, &arrows, style, out),
        Nodes::Dots => dots::write(scene, &outline, &arrows, style, out),
    }
}
