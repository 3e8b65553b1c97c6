//! The options with which `solve` and `play` draw a picture of their path.

use std::path::{Path, PathBuf};

use clap::Args;
use slidegraph::export::Topic;

use crate::options::Style;
use crate::outcome::Outcome;
use crate::output::{Output, Request};

#[derive(Args)]
pub struct PathPicture {
    /// Also draw the path in this .svg or .png file
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::FilePath, help_heading = "Pictures")]
    output: Option<PathBuf>,
    /// Draw the path as an animation of one board (SVG only)
    #[arg(long, requires = "output", help_heading = "Pictures")]
    animate: bool,
    #[command(flatten)]
    style: Style,
}

impl PathPicture {
    /// Opens the picture's file, or returns `None` if the user asked for no picture. `inputs` are the
    /// files that the command reads, which the picture must not overwrite.
    pub fn open(&self, inputs: Vec<&Path>) -> Outcome<Option<Output>> {
        if self.output.is_none() {
            self.style.refuse_if_given()?;
            return Ok(None);
        }
        let request =
            Request { topic: Topic::Path, path: self.output.as_deref(), format: None, inputs };
        request.open(|export| self.style.apply(export).animate(self.animate)).map(Some)
    }
}
