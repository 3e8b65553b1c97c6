//! The picture that `solve` and `play` can draw.

use std::path::PathBuf;

use clap::Args;
use slidegraph::export::Format;

use crate::options::Style;
use crate::outcome::{Outcome, refuse};
use crate::output::Output;

// A picture of a path..
#[derive(Args)]
pub struct PathPicture {
    /// Also draw the path, as .svg or .png
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::FilePath, help_heading = "Pictures")]
    output: Option<PathBuf>,
    /// Draw one board whose tiles move
    #[arg(long, requires = "output", help_heading = "Pictures")]
    animate: bool,
    #[command(flatten)]
    style: Style,
}

impl PathPicture {
    pub fn open(&self) -> Outcome<Option<Output>> {
        let Some(path) = &self.output else { return Ok(None) };
        let formats = [Format::Svg, Format::Png, Format::Dot, Format::Mermaid];
        let mut output = Output::picture(path, &formats, &self.style)?;
        if self.animate && output.format != Format::Svg {
            return refuse("only an SVG can move; end the name in .svg, or drop --animate");
        }
        output.export = output.export.animate(self.animate);
        Ok(Some(output))
    }
}
