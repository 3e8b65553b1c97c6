//! The options that several commands share. Each means the same wherever it is taken.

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

#[derive(Args)]
pub struct Moves {
    /// The most moves to make: 0 to 10000, or `all` [default: 5, or all for a whole game]
    #[arg(short = 'k', long, value_name = "K", allow_negative_numbers = true)]
    pub moves: Option<Depth>,
}

impl Moves {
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

#[derive(Args)]
pub struct States {
    /// Whether turned and mirrored boards are one state [default: full]
    #[arg(long, value_enum, value_name = "HOW")]
    pub symmetry: Option<Symmetry>,
    /// Whether equal boards are one state at one depth (the default), at any, or never
    #[arg(long, value_enum, value_name = "HOW")]
    pub dedup: Option<Dedup>,
}

impl States {
    /// Returns the user's options. If `input` is an exported graph, the graph's stored options
    /// replace the options that the user did not give.
    pub fn or_stored(&self, input: &Input, moves: &Moves) -> Self {
        let (mut symmetry, mut dedup) = (self.symmetry, self.dedup);
        if let Some(stored) = input.stored {
            symmetry.get_or_insert(stored.symmetry);
            // `-k all` has its own deduplication, which a stored option must not contradict.
            if moves.get() != Depth::All {
                dedup.get_or_insert(stored.dedup);
            }
        }
        Self { symmetry, dedup }
    }

    pub fn search(&self, moves: &Moves) -> Outcome<Search> {
        let search =
            moves.search().with(self.symmetry, Search::symmetry).with(self.dedup, Search::dedup);
        search.check()?;
        if moves.get() == Depth::All && self.dedup == Some(Dedup::Depth) {
            message::note("-k all is counted as --dedup global, since boards recur without end");
        }
        Ok(search)
    }
}

#[derive(Args)]
pub struct Seed {
    /// Which random boards to use; a seed gives the same ones everywhere [default: 0]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

impl Seed {
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or(0)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}
