use std::io::Write;

use crate::batch::{Batch, Finding};
use crate::options::{Moves, Resources, Source};
use crate::outcome::Outcome;
use crate::posted;
use crate::session::Session;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Outcome {
    let entries = args.source.read()?;
    let session = Session::start(args.resources, &entries);
    let search = session.watch(args.moves.search());
    Batch::new(&session, &entries, false).run(|task, out| {
        Ok(match search.clone().limits(task.limits).max_tile(&task.entry.board) {
            Ok(tile) => {
                writeln!(out, "{tile}")?;
                Finding {
                    notes: posted::dispute(task.entry, tile, &args.moves, &session),
                    ..Finding::default()
                }
            }
            Err(unproven) => {
                let notes = vec![format!(
                    "the answer is from {} to {}",
                    unproven.at_least, unproven.at_most
                )];
                Finding { notes, ..Some(unproven.stopped).into() }
            }
        })
    })
}
