//! Draws pictures as SVG, without the help of Graphviz. A PNG is made from the same SVG.
//!
//! Read `frame.rs` first: it writes the start, the caption and the end of every file. Each of the
//! other files draws one kind of picture inside that frame.

mod animation;
mod bar_chart;
mod boards;
mod dots;
mod frame;
mod line_chart;

use std::io;

use super::options::Nodes;
use super::picture::{PictureStyle, Scene, SceneEdge};
use super::sink::Sink;
pub(super) use animation::{BoardSequence, write as write_animation};
pub use bar_chart::{BarChart, BarPanel};
pub(super) use line_chart::{LineChart, Series};

pub(super) fn write_scene(
    scene: &dyn Scene,
    style: PictureStyle,
    out: &mut Sink,
) -> io::Result<()> {
    let plan = scene.plan(style.nodes);
    // An SVG has no use for the edges' data attributes, so they are dropped to save memory.
    let edges =
        scene.edges(0..plan.node_count()).map(|edge| SceneEdge { data: Vec::new(), ..edge });
    let edges: Vec<_> = edges.collect();
    match style.nodes {
        Nodes::Boards => boards::write(scene, &plan, &edges, style, out),
        Nodes::Dots => dots::write(scene, &plan, &edges, style, out),
    }
}

/// Returns the value of an element's `class` attribute, such as `edge optimal`.
fn class_list(element: &str, kind: Option<&str>, extra: &[String]) -> String {
    let classes = [element].into_iter().chain(kind).chain(extra.iter().map(String::as_str));
    classes.collect::<Vec<_>>().join(" ")
}
