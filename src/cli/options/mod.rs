//! The groups of flags that several commands share. A command includes a group with
//! `#[command(flatten)]`, so a flag has the same name, help and meaning in every command.
//!
//! This file holds the smallest groups, so read it first. The other files hold the flags for the input
//! (`source.rs`), the limits (`resources.rs`), pictures (`style.rs`) and the real game (`game.rs`).
//! `values.rs` parses the values of flags.
//!
//! clap uses the `///` comment of a field as the help of its flag. A group itself has a `//` comment,
//! because clap would show a `///` comment as the description of the whole command.

pub mod game;
mod resources;
mod source;
mod style;
mod values;

use clap::{Args, ValueEnum};
use slidegraph::input::Input;
use slidegraph::{Dedup, Depth, Search, Symmetry};

use crate::outcome::Outcome;
use crate::terminal::message;
pub use game::{Aim, GameRules};
pub use resources::{Resources, Threads};
pub use source::{Reading, Source, only};
pub use style::Style;
pub use values::{Optional, Size, parse_size, parse_tile, parse_time};

// The flag `-k`, which limits the number of moves.
#[derive(Args)]
pub struct Moves {
    /// Make at most this many moves: 0 to 10000, or `all` for no limit [default: 5]
    #[arg(short = 'k', long, value_name = "K", allow_negative_numbers = true)]
    pub moves: Option<Depth>,
}

impl Moves {
    /// Returns the move limit of the puzzle, which is 5 if the user gave no `-k`. This default is not
    /// for the real game, whose default the library chooses.
    pub fn get(&self) -> Depth {
        self.moves.unwrap_or(Depth::Moves(5))
    }

    /// Returns the user's `-k`. If the user gave none and `input` is an exported graph, returns the
    /// number of moves that the graph stores.
    pub fn or_stored(&self, input: &Input) -> Self {
        Self { moves: self.moves.or(input.stored.map(|stored| stored.moves)) }
    }

    pub fn search(&self) -> Search {
        Search::new().moves(self.get())
    }
}

// The flags that decide which boards count as the same state.
#[derive(Args)]
pub struct States {
    /// Whether the rotations and reflections of a board count as one state [default: full]
    #[arg(long, value_enum, value_name = "HOW")]
    pub symmetry: Option<Symmetry>,
    /// When equal boards count as one state: after the same number of moves (depth), always (global),
    /// or never (none) [default: depth]
    #[arg(long, value_enum, value_name = "HOW", hide_possible_values = true)]
    pub dedup: Option<Dedup>,
}

impl States {
    /// Returns the user's options. If `input` is an exported graph, the graph's stored options
    /// are used for the flags that the user did not give.
    pub fn or_stored(&self, input: &Input, moves: &Moves) -> Self {
        let (mut symmetry, mut dedup) = (self.symmetry, self.dedup);
        if let Some(stored) = input.stored {
            symmetry.get_or_insert(stored.symmetry);
            // `-k all` always uses `--dedup global`, so a stored `dedup` does not apply to it.
            if moves.get() != Depth::All {
                dedup.get_or_insert(stored.dedup);
            }
        }
        Self { symmetry, dedup }
    }

    /// Returns a search with these options. Fails if the search could never end.
    pub fn search(&self, moves: &Moves) -> Outcome<Search> {
        let search =
            moves.search().with(self.symmetry, Search::symmetry).with(self.dedup, Search::dedup);
        search.check()?;
        if moves.get() == Depth::All && self.dedup == Some(Dedup::Depth) {
            message::note(
                "-k all uses --dedup global, because a search with --dedup depth would never end",
            );
        }
        Ok(search)
    }
}

// The flag `--seed`, for the commands that make random boards or random tiles.
#[derive(Args)]
pub struct Seed {
    /// The random seed; the same seed gives the same result on every computer [default: 0]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

impl Seed {
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or(0)
    }
}

// The values of `--format` for a command that has only these two formats.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}
