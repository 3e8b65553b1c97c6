//! The trait through which a graph or a path describes its picture.

use std::ops::Range;

use super::{BoardLook, Caption};
use crate::board::{Board, Position};
use crate::export::options::Nodes;
use crate::export::palette::{Paint, Rgb};

/// A picture's nodes and edges, without their positions.
///
/// The nodes are numbered from 0, layer by layer. A writer asks for one range of nodes at a time, so
/// a DOT file of millions of nodes can be written with little memory.
pub(in crate::export) trait Scene: Sync {
    /// Returns the settings of the whole picture. `nodes` says whether the nodes are drawn as boards or
    /// as dots.
    fn plan(&self, nodes: Nodes) -> ScenePlan;

    fn nodes(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = SceneNode> + '_>;

    /// Returns the edges that leave the nodes `ids`.
    fn edges(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = SceneEdge> + '_>;

    /// Returns the number in the name of node `id`. A file calls the node `n7` if the number is 7.
    fn name_number(&self, id: usize) -> usize {
        id
    }
}

/// The parts of a scene that belong to the whole picture, and not to one node or edge.
pub(in crate::export) struct ScenePlan {
    pub(in crate::export) caption: Caption,
    pub(in crate::export) layers: Vec<SceneLayer>,
    /// The ids of the nodes along one highlighted path, in increasing order. A layout puts these
    /// nodes in a straight line where it can. The list is empty if no single path stands out.
    pub(in crate::export) straight_path: Vec<usize>,
    /// True if the scene is a tree, and the nodes within each layer must be drawn in the order of their
    /// ids. Otherwise a layout reorders each layer so that few edges cross.
    pub(in crate::export) keeps_order: bool,
    pub(in crate::export) look: BoardLook,
    /// The colours of dots, indexed by [`SceneNode::shade`].
    pub(in crate::export) shades: Vec<Rgb>,
}

impl ScenePlan {
    pub(in crate::export) fn node_count(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.nodes.end)
    }

    /// Returns the index of the layer that holds node `id`.
    pub(in crate::export) fn layer_of(&self, id: usize) -> usize {
        self.layers.partition_point(|layer| layer.nodes.end <= id)
    }

    pub(in crate::export) fn is_on_straight_path(&self, id: usize) -> bool {
        self.straight_path.binary_search(&id).is_ok()
    }
}

/// One column of a picture, or one row if the picture runs downwards.
pub(in crate::export) struct SceneLayer {
    /// The text above the layer, such as `depth 2`. The text may be empty.
    pub(in crate::export) heading: String,
    /// The ids of the layer's nodes.
    pub(in crate::export) nodes: Range<usize>,
}

/// One node of a picture: a board in a frame, with a footer under the board.
pub(in crate::export) struct SceneNode {
    pub(in crate::export) board: Board,
    /// The lines of text under the board.
    pub(in crate::export) footer: Vec<String>,
    /// Whether the node gets a thick frame in the colour of the optimal path.
    pub(in crate::export) is_highlighted: bool,
    /// Whether the node gets a round, dashed frame. A dot with this flag is drawn as a ring.
    pub(in crate::export) is_round: bool,
    /// A colour for the footer's last line, and for the frame unless the node is highlighted.
    pub(in crate::export) accent: Option<Paint>,
    /// The cells whose tiles are drawn with an outline, in reading order.
    pub(in crate::export) marks: Vec<Position>,
    /// The node's colour as a dot, as an index into [`ScenePlan::shades`].
    pub(in crate::export) shade: usize,
    /// Extra CSS classes for the node in SVG and DOT.
    pub(in crate::export) classes: Vec<String>,
    /// Extra attributes in DOT, for programs that read the file as data.
    pub(in crate::export) data: Vec<(&'static str, String)>,
}

impl SceneNode {
    /// Makes a node with an ordinary frame and no marks.
    pub(in crate::export) fn new(board: Board, footer: Vec<String>) -> Self {
        Self {
            board,
            footer,
            is_highlighted: false,
            is_round: false,
            accent: None,
            marks: Vec::new(),
            shade: 0,
            classes: Vec::new(),
            data: Vec::new(),
        }
    }
}

/// One edge of a picture. The source and the target are ids of the scene's nodes.
pub(in crate::export) struct SceneEdge {
    pub(in crate::export) source: usize,
    pub(in crate::export) target: usize,
    pub(in crate::export) kind: EdgeKind,
    pub(in crate::export) label: String,
    /// Extra CSS classes for the edge in SVG and DOT.
    pub(in crate::export) classes: Vec<String>,
    /// Extra attributes in DOT, for programs that read the file as data.
    pub(in crate::export) data: Vec<(&'static str, &'static str)>,
}

impl SceneEdge {
    pub(in crate::export) fn new(
        source: usize,
        target: usize,
        kind: EdgeKind,
        label: String,
    ) -> Self {
        Self { source, target, kind, label, classes: Vec::new(), data: Vec::new() }
    }

    pub(in crate::export) fn is_highlighted(&self) -> bool {
        self.kind == EdgeKind::Highlighted
    }
}

/// How an edge is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::export) enum EdgeKind {
    /// A thin grey line.
    Plain,
    /// A thick line in the colour of the optimal path.
    Highlighted,
    /// A coloured line that leads to a state which an earlier edge has already found.
    AlreadyFound,
    /// A dashed line without a label, which points to a related node in the same or an earlier
    /// layer. A reference is not a move, so it has no influence on where the nodes are placed.
    Reference,
}

impl EdgeKind {
    /// Returns the CSS class that edges of this kind have in SVG and DOT, if they have one.
    pub(in crate::export) fn class(self) -> Option<&'static str> {
        match self {
            Self::Plain => None,
            Self::Highlighted => Some("optimal"),
            Self::AlreadyFound => Some("already-found"),
            Self::Reference => Some("reference"),
        }
    }
}
