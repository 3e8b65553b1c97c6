//! A format and its options.

use super::options::{Direction, Format, Nodes, Table, Theme};
use super::picture::Style;
use crate::board::{Board, MovePath, Replay};
use crate::graph::Edges;
use crate::remedy::{OptionError, Remedy};
use crate::runtime::{Limits, limit_methods};
use crate::space::{Depth, View};

/// A format and its options. Writing passes over options that do not apply, and
/// [`check`](Self::check) finds them.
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
    nodes: Option<Nodes>,
    caption: bool,
    pub(super) boards: bool,
    pub(super) table: Option<Table>,
    pub(super) animate: bool,
    pub(super) limits: Limits,
}

/// What is to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// The puzzle's graph.
    Graph,
    /// The real game's graph.
    GameGraph,
    /// The boards of one path.
    Path,
    /// A chart of counts.
    Growth,
}

impl Topic {
    /// The formats that it has, the usual one first.
    pub fn formats(self) -> &'static [Format] {
        use Format::*;
        match self {
            Self::Graph => &[Dot, Svg, Png, Mermaid, Html, Json, Csv, Graphml],
            Self::GameGraph => &[Dot, Svg, Png, Mermaid, Json, Csv, Graphml],
            Self::Path => &[Svg, Png, Dot, Mermaid],
            Self::Growth => &[Svg, Png],
        }
    }
}

impl Export {
    /// `format` with the default options.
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
    /// picture of boards, and else [`View::Full`]. More than the format holds are trimmed.
    pub fn view(self, view: View) -> Self {
        Self { view: Some(view), ..self }
    }

    /// Keeps this many nodes, chosen as for [`View::Auto`].
    pub fn max_nodes(self, count: usize) -> Self {
        Self { max_nodes: Some(count), ..self }
    }

    /// Also keeps the states that `path` passes.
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

    /// Sets which way depth runs in a picture.
    pub fn direction(self, direction: Direction) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// Sets how a picture draws states.
    pub fn nodes(self, nodes: Nodes) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Sets whether a picture has its title and legend, as it does by default.
    pub fn caption(self, caption: bool) -> Self {
        Self { caption, ..self }
    }

    /// Sets whether the SVG of a path is one board whose tiles move.
    pub fn animate(self, animate: bool) -> Self {
        Self { animate, ..self }
    }

    /// Sets whether JSON, GraphML and CSV give each state's board, as they do by default, or only
    /// its first path.
    pub fn boards(self, boards: bool) -> Self {
        Self { boards, ..self }
    }

    /// Sets which table a CSV file holds.
    pub fn table(self, table: Table) -> Self {
        Self { table: Some(table), ..self }
    }

    limit_methods!();

    pub(super) fn style(&self) -> Style {
        Style {
            theme: self.theme.unwrap_or_default(),
            direction: self.direction.unwrap_or_default(),
            nodes: self.nodes.unwrap_or_default(),
            no_caption: !self.caption,
        }
    }

    /// Makes sure, before any work, that `topic` has this format and that each option has an effect.
    ///
    /// # Errors
    /// If it has not, or one has none.
    pub fn check(&self, topic: Topic) -> Result<(), OptionError> {
        let format = self.format;
        if !topic.formats().contains(&format) {
            let names: Vec<_> = topic.formats().iter().map(Format::to_string).collect();
            let why = format!("this is written as {}, not as {format}", names.join(", "));
            return Err(OptionError { why, remedy: Remedy::change("format") });
        }
        let is_puzzle = topic == Topic::Graph;
        let is_graph = is_puzzle || topic == Topic::GameGraph;
        let is_laid_out = format.is_picture() && topic != Topic::Growth && !self.animate;
        let is_data = matches!(format, Format::Json | Format::Csv | Format::Graphml);
        let is_auto = self.view.is_none_or(|view| view == View::Auto);
        // Each option: whether it is set, whether it has an effect, and where it does.
        let options = [
            ("view", self.view.is_some(), is_graph, "a graph"),
            (
                "max_nodes",
                self.max_nodes.is_some(),
                is_graph && is_auto,
                "a graph's automatic view",
            ),
            ("keep", !self.keep.is_empty(), is_puzzle, "the puzzle's graph"),
            ("edges", self.edges.is_some(), is_puzzle, "the puzzle's graph"),
            ("theme", self.theme.is_some(), format.is_picture(), "a picture"),
            ("no_caption", !self.caption, format.is_picture(), "a picture"),
            (
                "direction",
                self.direction.is_some(),
                is_laid_out,
                "a still picture of a graph or a path",
            ),
            ("nodes", self.nodes.is_some(), is_laid_out, "a still picture of a graph or a path"),
            ("no_boards", !self.boards, is_puzzle && is_data, "the puzzle's JSON, CSV and GraphML"),
            ("table", self.table.is_some(), format == Format::Csv, "CSV"),
            (
                "animate",
                self.animate,
                topic == Topic::Path && format == Format::Svg,
                "the SVG of a path",
            ),
        ];
        match options.into_iter().find(|&(_, is_set, has_effect, _)| is_set && !has_effect) {
            Some((option, .., place)) => Err(OptionError {
                why: format!("an option has no effect here, as it is for {place}"),
                remedy: Remedy::unset(option),
            }),
            None => Ok(()),
        }
    }

    /// Makes sure that a graph of so many `moves` from `start` holds each path that is to be kept.
    ///
    /// # Errors
    /// If one is too long, and would be cut short.
    pub fn check_paths(&self, start: &Board, moves: Depth) -> Result<(), OptionError> {
        for path in &self.keep {
            let replay = Replay::new(start.clone(), path.clone());
            let made = replay.boards().windows(2).filter(|pair| pair[0] != pair[1]).count();
            if made > moves.left_after(0) as usize {
                let why = format!("the path {path} makes {made} moves, in a graph of {moves}");
                return Err(OptionError { why, remedy: Remedy::set("moves", made) });
            }
        }
        Ok(())
    }
}
