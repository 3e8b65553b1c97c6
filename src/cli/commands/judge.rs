use std::io::Write;

use crate::answers::{Answers, Finding};
use crate::options::{Moves, Resources, Source};
use crate::outcome::Outcome;
use crate::session::Session;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args) -> Outcome {
    let input = args.source.read(args.resources)?;
    let session = Session::start(args.resources, &input.entries);
    Answers::new(&session, &input, false).search(
        &session.search(args.moves.or_stored(&input).search()),
        |search, entry| match search.max_tile(&entry.board) {
            Ok(tile) => (Some(tile), Finding::of(search, entry, tile, None)),
            Err(unproven) => {
                let notes = vec![format!(
                    "the answer is from {} to {}",
                    unproven.at_least, unproven.at_most
                )];
                (None, Finding { notes, ..Some(unproven.stopped).into() })
            }
        },
        |out, tile, _| tile.iter().try_for_each(|tile| writeln!(out, "{tile}")),
    )
}
