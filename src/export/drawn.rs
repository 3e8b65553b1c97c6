//! The part of a graph that is written, and what it is of.

use serde::Serialize;

use crate::game::{GameGraph, GameSummary};
use crate::graph::{Part, Selection};
use crate::space::Summary;

pub(super) struct Drawn<'g> {
    pub(super) part: Part<'g>,
    pub(super) of: Of<'g>,
}

/// It serialises as its summary.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Of<'g> {
    Puzzle {
        #[serde(flatten)]
        summary: Summary,
        #[serde(skip)]
        selection: Selection<'g>,
    },
    Game(GameSummary),
}

impl<'g> Drawn<'g> {
    pub(super) fn puzzle(selection: Selection<'g>) -> Self {
        Self {
            part: selection.part.clone(),
            of: Of::Puzzle { summary: selection.summary(), selection },
        }
    }

    pub(super) fn game(graph: &GameGraph, part: Part<'g>) -> Self {
        let mut summary = graph.summary().clone();
        summary.view = part.view;
        Self { part, of: Of::Game(summary) }
    }

    /// The rows and the columns of its boards.
    pub(super) fn shape(&self) -> (usize, usize) {
        match &self.of {
            Of::Puzzle { summary, .. } => (summary.rows, summary.cols),
            Of::Game(summary) => (summary.rows, summary.cols),
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        match &self.of {
            Of::Puzzle { summary, .. } => summary.stopped.is_none(),
            Of::Game(summary) => summary.stopped.is_none(),
        }
    }
}
