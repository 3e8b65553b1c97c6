//! Judge mode, which runs when the user names no command. It prints only the largest tile of each
//! board, as a solution to the puzzle on an online judge must do.

use std::io::{self, Write};

use slidegraph::input::Entry;
use slidegraph::{Search, Tile};

use crate::answers::{Answers, Finding};
use crate::options::{Moves, Resources, Source};
use crate::outcome::Outcome;
use crate::session::Session;
use crate::terminal::Text;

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
    let search = session.search(args.moves.or_stored(&input).search());
    Answers::new(&session, &input, false).search(&search, find_largest_tile, write_tile)
}

/// Returns the largest tile that the board can reach. If the search is stopped early, there is no tile,
/// and a note gives the range in which the answer lies.
fn find_largest_tile(search: &Search, entry: &Entry) -> (Option<Tile>, Finding) {
    match search.max_tile(&entry.board) {
        Ok(tile) => (Some(tile), Finding::of(search, entry, tile, None)),
        Err(unproven) => {
            let mut finding = Finding::from(Some(unproven.stopped));
            finding.notes.push(format!(
                "the answer is at least {} and at most {}",
                unproven.at_least, unproven.at_most
            ));
            (None, finding)
        }
    }
}

fn write_tile(out: &mut Text, tile: &Option<Tile>, _index: usize) -> io::Result<()> {
    match tile {
        Some(tile) => writeln!(out, "{tile}"),
        None => Ok(()),
    }
}
