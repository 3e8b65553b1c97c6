//! The rules of the real game.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::Args;
use indicatif::HumanBytes;
use slidegraph::game::{Game, GameError, Progress, Stage, Start};
use slidegraph::input::Entry;
use slidegraph::{Board, Depth, Stop};

use super::{Moves, Size, Source, parse_size};
use crate::outcome::{Error, Outcome, refuse};
use crate::session::Session;
use crate::terminal::{grouped, message};

pub const HEADING: &str = "The real game";

#[derive(Args)]
pub struct GameRules {
    /// Start from an empty board of this size, on which two tiles appear
    #[arg(long, value_name = "RxC", value_parser = parse_size, conflicts_with_all = ["file", "size", "board"], help_heading = HEADING)]
    pub new: Option<Size>,
    /// The probability that a new tile is a 4 [default: 0.1]
    #[arg(long, value_name = "P", allow_negative_numbers = true, help_heading = HEADING)]
    fours: Option<f64>,
}

impl GameRules {
    /// For a command that is about the puzzle unless it is given `--spawn`.
    pub fn refuse_for_puzzle(&self) -> Outcome<()> {
        if self.new.is_some() || self.fours.is_some() {
            return refuse("--new and --fours are for the real game; add --spawn");
        }
        Ok(())
    }

    /// It goes to the end unless `-k` says otherwise, if it is new or `is_whole`.
    pub fn game(
        &self,
        moves: &Moves,
        is_whole: bool,
        table: Option<&Path>,
        session: &Session,
    ) -> Game {
        let default = if is_whole || self.new.is_some() || table.is_some() {
            Depth::All
        } else {
            moves.get()
        };
        let game = Game::new()
            .moves(moves.moves.unwrap_or(default))
            .backend(session.resources.kernel)
            .limits(session.limits());
        let game =
            table.into_iter().fold(self.fours.into_iter().fold(game, Game::fours), Game::table);
        let (line, has_resumed) = (session.status_line.clone(), AtomicBool::new(false));
        game.on_progress(move |progress| {
            if progress.stage == Stage::Resuming && !has_resumed.swap(true, Relaxed) {
                message::note(format!(
                    "the table has {}; going on from {}",
                    HumanBytes(progress.disk),
                    progress.place
                ));
            }
            line.show(|| describe(progress));
        })
    }

    /// The boards of the input, or an empty one that stands for a new game.
    pub fn entries(&self, source: &Source) -> Outcome<Vec<Entry>> {
        let Some((rows, cols)) = self.new else { return source.read() };
        let empty = Board::new(vec![vec![0; cols]; rows])
            .map_err(|error| Error::Message(error.to_string()))?;
        Ok(vec![empty.into()])
    }

    pub fn start(&self, entry: &Entry) -> Start {
        self.new
            .map_or_else(|| entry.board.clone().into(), |(rows, cols)| Start::New { rows, cols })
    }
}

fn describe(progress: &Progress) -> String {
    let Progress { stage, place, boards, memory, disk, elapsed, .. } = *progress;
    let doing = if stage == Stage::Valuing { "valuing" } else { "exploring" };
    let rate = boards as f64 / elapsed.as_secs_f64().max(1e-6) / 1e6;
    let disk = if disk == 0 { String::new() } else { format!(" · {} on disk", HumanBytes(disk)) };
    format!(
        "{doing} {place} · {} boards · {rate:.1}M/s · {}{disk}",
        grouped(boards),
        HumanBytes(memory)
    )
}

/// `error` with the way out, in terms of flags.
pub fn explain(error: GameError, session: &Session) -> Error {
    let remedy = match error {
        GameError::Cells(_) => "; give a smaller board",
        GameError::Fours(_) => "; change --fours",
        GameError::Settings(_) => "; change -k, or drop the flag",
        GameError::TooLarge(_) => "; lower -k, or set --goal or --below at twice that",
        GameError::OutOfReach { .. } => {
            let fits = "a whole 3x3 or 2x4 game would fit, as would -k 7, or --lock with up to ten free cells";
            return Error::Stopped(Stop::Memory, format!("{error}; {fits}"));
        }
        GameError::Stopped(stop) => {
            return Error::stopped(stop, session.remedy(stop, "give -k a number"));
        }
        _ => "",
    };
    Error::Message(format!("{error}{remedy}"))
}
