//! [`Export`], which holds a format and its options, and checks that the options make sense.

use super::options::{Direction, Format, GraphTable, Nodes, Theme};
use super::picture::PictureStyle;
use crate::board::{Board, MovePath, Replay};
use crate::graph::Edges;
use crate::remedy::{OptionError, Remedy};
use crate::runtime::{Limits, limit_methods};
use crate::space::{Depth, View};

/// A file format with its options, ready to [write](Self::write) any [`Subject`](super::Subject).
///
/// Writing ignores an option that does not apply to the format or to the subject. Call
/// [`check`](Self::check) first to get an error for such an option instead.
#[derive(Clone, Debug)]
#[must_use]
pub struct Export {
    pub(super) format: Format,
    pub(super) view: Option<View>,
    pub(super) max_nodes: Option<usize>,
    pub(super) keep: Vec<MovePath>,
    pub(super) edges: Option<Edges>,
    theme: Option<Theme>,
    direction: Option<Direction>,
    pub(super) nodes: Option<Nodes>,
    caption: bool,
    pub(super) boards: bool,
    pub(super) table: Option<GraphTable>,
    pub(super) animate: bool,
    pub(super) limits: Limits,
}

/// A kind of [`Subject`](super::Subject). It lets a program check its options before it does the
/// work that produces the subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// The puzzle's graph.
    Graph,
    /// The real game's graph.
    GameGraph,
    /// The tree of calls of a traced search.
    Trace,
    /// The boards of one path.
    Path,
    /// A chart of counts.
    Chart,
    /// Counts that can be written as a chart or as data.
    Report,
}

impl Topic {
    /// Returns the formats that this kind of subject can be written in. The default format is first.
    pub fn formats(self) -> &'static [Format] {
        use Format::*;
        match self {
            Self::Graph => &[Dot, Svg, Png, Mermaid, Html, Json, Csv, Graphml],
            Self::GameGraph | Self::Trace => &[Dot, Svg, Png, Mermaid, Json, Csv, Graphml],
            Self::Path => &[Svg, Png, Dot, Mermaid],
            Self::Chart => &[Svg, Png],
            Self::Report => &[Svg, Png, Json, Csv],
        }
    }
}

impl Export {
    /// Returns an export in `format` with the default options.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            view: None,
            max_nodes: None,
            keep: Vec::new(),
            edges: None,
            theme: None,
            direction: None,
            nodes: None,
            caption: true,
            boards: true,
            table: None,
            animate: false,
            limits: Limits::default(),
        }
    }

    /// Sets which nodes of a [`Space`](crate::Space) are kept. The default is [`View::Auto`] for a
    /// picture of boards, and [`View::Full`] otherwise. A view that is too large for the format is
    /// trimmed.
    pub fn view(self, view: View) -> Self {
        Self { view: Some(view), ..self }
    }

    /// Keeps `count` nodes, which are chosen in the same way as for [`View::Auto`]. If the subject is a
    /// [`Trace`](crate::trace::Trace), its first `count` calls are kept.
    pub fn max_nodes(self, count: usize) -> Self {
        Self { max_nodes: Some(count), ..self }
    }

    /// Also keeps the states that `path` visits. Call this method once for each path to keep.
    pub fn keep(mut self, path: MovePath) -> Self {
        self.keep.push(path);
        self
    }

    /// Sets which moves get an edge.
    pub fn edges(self, edges: Edges) -> Self {
        Self { edges: Some(edges), ..self }
    }

    /// Sets a picture's colours.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    /// Sets the direction in which the depth increases in a picture.
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// Sets whether a picture draws its nodes as boards or as dots.
    pub fn nodes(self, nodes: Nodes) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Sets whether a picture has a title and a legend. The default is true.
    pub fn caption(self, caption: bool) -> Self {
        Self { caption, ..self }
    }

    /// Sets whether the SVG of a path is an animation of one board. The default is false.
    pub fn animate(self, animate: bool) -> Self {
        Self { animate, ..self }
    }

    /// Sets whether JSON, GraphML and CSV give each state's board. The default is true. With false,
    /// they give the first path that reaches the state instead. The *first* path is the shortest, with
    /// ties broken by the move order U, D, L, R.
    pub fn boards(self, boards: bool) -> Self {
        Self { boards, ..self }
    }

    /// Sets which table a CSV file holds.
    pub fn table(self, table: GraphTable) -> Self {
        Self { table: Some(table), ..self }
    }

    limit_methods!();

    pub(super) fn style(&self) -> PictureStyle {
        PictureStyle {
            theme: self.theme.unwrap_or_default(),
            direction: self.direction.unwrap_or_default(),
            nodes: self.nodes.unwrap_or_default(),
            no_caption: !self.caption,
        }
    }

    /// Checks that `topic` can be written in this format, and that every option that was set applies to
    /// that topic and format.
    ///
    /// # Errors
    /// Fails if the format is not one of the topic's, or if an option would be ignored.
    pub fn check(&self, topic: Topic) -> Result<(), OptionError> {
        let format = self.format;
        if !topic.formats().contains(&format) {
            let names: Vec<_> = topic.formats().iter().map(Format::to_string).collect();
            let why = format!(
                "this result cannot be written as {format}; its formats are {}",
                names.join(", ")
            );
            return Err(OptionError { why, remedy: Remedy::change("format") });
        }
        let is_puzzle = topic == Topic::Graph;
        let is_graph = is_puzzle || topic == Topic::GameGraph;
        let has_tables = is_graph || topic == Topic::Trace;
        let has_auto_view = is_graph && self.view.is_none_or(|view| view == View::Auto);
        let can_be_trimmed = has_auto_view || topic == Topic::Trace;
        let has_layout =
            format.is_picture() && (has_tables || topic == Topic::Path) && !self.animate;
        let is_puzzle_data =
            is_puzzle && matches!(format, Format::Json | Format::Csv | Format::Graphml);
        let is_path_svg = topic == Topic::Path && format == Format::Svg;
        let still_picture = "a still picture of a graph or a path";
        // Each row holds an option's name, whether the option is set, whether it has an effect here,
        // and a description of what it applies to.
        let options = [
            ("view", self.view.is_some(), is_graph, "a graph of states"),
            ("max_nodes", self.max_nodes.is_some(), can_be_trimmed, "a graph's automatic view"),
            ("keep", !self.keep.is_empty(), is_puzzle, "the puzzle's graph"),
            ("edges", self.edges.is_some(), is_puzzle, "the puzzle's graph"),
            ("theme", self.theme.is_some(), format.is_picture(), "a picture"),
            ("no_caption", !self.caption, format.is_picture(), "a picture"),
            ("direction", self.direction.is_some(), has_layout, still_picture),
            ("nodes", self.nodes.is_some(), has_layout, still_picture),
            ("no_boards", !self.boards, is_puzzle_data, "the puzzle's JSON, CSV and GraphML"),
            (
                "table",
                self.table.is_some(),
                has_tables && format == Format::Csv,
                "the CSV of a graph",
            ),
            ("animate", self.animate, is_path_svg, "the SVG of a path"),
        ];
        for (option, is_set, has_effect, applies_to) in options {
            if is_set && !has_effect {
                let why = format!(
                    "an option has no effect here, because it applies only to {applies_to}"
                );
                return Err(OptionError { why, remedy: Remedy::unset(option) });
            }
        }
        Ok(())
    }

    /// Checks that no path given to [`keep`](Self::keep) makes more than `moves` moves when it is
    /// played from `start`. Moves that change nothing are not counted.
    ///
    /// # Errors
    /// Fails if a path is too long, because the graph would then show only the path's beginning.
    pub fn check_paths(&self, start: &Board, moves: Depth) -> Result<(), OptionError> {
        for path in &self.keep {
            let replay = Replay::new(start.clone(), path.clone());
            let made = replay.boards().windows(2).filter(|pair| pair[0] != pair[1]).count();
            if made > moves.left_after(0) as usize {
                let why = format!(
                    "the path {path} makes {made} moves, so it does not fit in a graph of {moves}"
                );
                return Err(OptionError { why, remedy: Remedy::set("moves", made) });
            }
        }
        Ok(())
    }
}
