//! The picture that `solve` and `play` can draw.

use std::path::{Path, PathBuf};

use clap::Args;
use slidegraph::export::Topic;

use crate::options::Style;
use crate::outcome::Outcome;
use crate::output::{Output, Request};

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
    /// For a command that reads these `inputs`.
    pub fn open(&self, inputs: Vec<&Path>) -> Outcome<Option<Output>> {
        if self.output.is_none() {
            return self.style.refuse_if_given().map(|()| None);
        }
        let request =
            Request { topic: Topic::Path, path: self.output.as_deref(), format: None, inputs };
        request.open(|export| self.style.apply(export).animate(self.animate)).map(Some)
    }
}
