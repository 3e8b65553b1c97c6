use std::io::Write;

use slidegraph::Search;

use crate::args::SearchArgs;
use crate::batch::{Batch, Finding};
use crate::outcome::Outcome;
use crate::source::Source;
use crate::terminal::message;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> Outcome {
    let entries = args.source.read()?;
    Batch::new(&entries, &args.search, Search::new()).run(
        false,
        |search, entry| search.max_tile(&entry.board),
        |out, answer| match answer {
            Ok(tile) => {
                writeln!(out, "{tile}")?;
                Ok(Finding::new(tile, None))
            }
            Err(unproven) => {
                out.flush()?;
                message::note(format!(
                    "the answer is from {} to {}",
                    unproven.at_least, unproven.at_most
                ));
                Ok(Finding::new(unproven.at_least, Some(unproven.stopped)))
            }
        },
    )
}
