//! How a picture looks.

use clap::Args;
use slidegraph::export::{Direction, Export, Format, Nodes, Theme};

#[derive(Args)]
pub struct Style {
    /// The colours
    #[arg(long, value_enum, default_value_t, value_name = "NAME", help_heading = "Pictures")]
    theme: Theme,
    /// Which way depth runs
    #[arg(long, value_enum, default_value_t, value_name = "WAY", help_heading = "Pictures")]
    direction: Direction,
    /// How to draw states
    #[arg(long, value_enum, default_value_t, value_name = "AS", help_heading = "Pictures")]
    pub nodes: Nodes,
    /// Leave out the title and the legend
    #[arg(long, help_heading = "Pictures")]
    no_caption: bool,
}

impl Style {
    pub fn export(&self, format: Format) -> Export {
        Export::new(format)
            .theme(self.theme)
            .direction(self.direction)
            .nodes(self.nodes)
            .caption(!self.no_caption)
    }
}
