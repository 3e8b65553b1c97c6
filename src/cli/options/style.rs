//! The options that say how a picture looks. Every command that draws a picture has them.

use clap::Args;
use slidegraph::export::{Direction, Export, Nodes, Theme};

use super::values::Optional;
use crate::outcome::{Outcome, refuse};

#[derive(Args, Default, PartialEq)]
pub struct Style {
    /// The colours of the picture [default: light]
    #[arg(long, value_enum, value_name = "NAME", help_heading = "Pictures")]
    theme: Option<Theme>,
    /// The direction in which the picture continues after each move [default: right]
    #[arg(long, value_enum, value_name = "WAY", help_heading = "Pictures")]
    direction: Option<Direction>,
    /// Whether to draw each node as a board or as a dot [default: boards, or dots for a large trace]
    #[arg(long, value_enum, value_name = "AS", help_heading = "Pictures")]
    pub nodes: Option<Nodes>,
    /// Leave out the title and the legend
    #[arg(long, help_heading = "Pictures")]
    no_caption: bool,
}

impl Style {
    pub fn apply(&self, export: Export) -> Export {
        export
            .with(self.theme, Export::theme)
            .with(self.direction, Export::direction)
            .with(self.nodes, Export::nodes)
            .caption(!self.no_caption)
    }

    /// Fails if the user gave any of these options. A command calls this when it draws no picture.
    pub fn refuse_if_given(&self) -> Outcome<()> {
        if *self == Self::default() {
            return Ok(());
        }
        refuse(
            "--theme, --direction, --nodes and --no-caption have no effect without a picture; add -o FILE.svg, or drop them",
        )
    }
}
