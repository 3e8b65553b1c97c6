//! What can be exported, one file for each: how it becomes records, a scene or a chart.

mod game;
mod growth;
mod path;
mod states;

use std::io;

use super::{Export, Out};
use crate::runtime::Limits;
pub(super) use states::{subtitle, title};

/// Something that an [`Export`] can write.
///
/// | Subject | Formats |
/// | --- | --- |
/// | a [`Selection`](crate::graph::Selection) or a [`StateGraph`](crate::graph::StateGraph) | all |
/// | a [`Replay`](crate::board::Replay): the boards of a path | the pictures |
/// | a [`Solution`](crate::solver::Solution): the same, with what was found | the pictures |
/// | a [`GameGraph`](crate::game::GameGraph) | all but HTML |
/// | [`Stats`](crate::analysis::Stats) or [`Counts`](crate::game::Counts): a chart of their growth | SVG and PNG |
pub trait Subject: Sealed {}

impl<T: Sealed> Subject for T {}

/// This cannot be named outside the crate, so subjects can be added and changed freely.
pub trait Sealed {
    fn write(&self, export: &Export, out: &mut Out) -> io::Result<()>;

    /// The threads to write on.
    fn limits(&self) -> Limits {
        Limits::new()
    }
}
