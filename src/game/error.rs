//! Why a game was refused.

use std::io;
use std::path::PathBuf;

use crate::board::{Position, Tile};
use crate::remedy::Remedy;
use crate::runtime::Stop;

/// Why there is no result, not even an incomplete one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The board has too many cells, or a new one too few.
    #[error(
        "the real game takes a board of at most 16 cells, and a new one needs two; this has {0}"
    )]
    Cells(usize),
    /// The start has a tile of 1, and [`Game::allow_ones`](super::Game::allow_ones) was not set.
    #[error(
        "row {}, column {} holds a 1, which never occurs in the real game{}",
        .position.0 + 1,
        .position.1 + 1,
        if *.may_be_exponents { ", so the numbers may be exponents (1 for 2, 2 for 4, 3 for 8)" } else { "" }
    )]
    #[non_exhaustive]
    TileOfOne {
        /// The first cell that holds a 1, in reading order.
        position: Position,
        /// Whether every number on the board is small enough to be the exponent of a tile.
        may_be_exponents: bool,
    },
    /// The probability of a 4 is not one.
    #[error("the chance of a 4 is from 0 to 1, such as 0.1, not {0}")]
    Fours(f64),
    /// A setting makes no sense, as this says.
    #[error("{0}")]
    Settings(&'static str, Remedy),
    /// A tile is, or could become, larger than this, which is the largest that is packed.
    #[error(
        "a tile is or could become larger than {0}, which is all that a free cell of the real game holds; look fewer moves ahead, or lock it"
    )]
    TooLarge(Tile),
    /// The game has far more afterstates than would fit.
    #[error(
        "this game has some 10^{magnitude} positions or more, which is far more than would fit; a whole 3x3 or 2x4 game would, as would an endgame with up to ten free cells"
    )]
    OutOfReach {
        /// The logarithm of a low estimate of their number.
        magnitude: u32,
    },
    /// A limit was reached before there was anything to give.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The table cannot be used.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl GameError {
    /// The option that would mend it, if one would.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::TileOfOne { may_be_exponents: true, .. } => Some(Remedy {
                values: vec!["exponents".to_owned(), "tiles".to_owned()],
                ..Remedy::change("cells")
            }),
            Self::TileOfOne { .. } => Some(Remedy::set("cells", "tiles")),
            Self::Fours(_) => Some(Remedy::change("fours")),
            Self::Settings(_, remedy) => Some(remedy.clone()),
            Self::OutOfReach { .. } => Some(Remedy::set("moves", 7)),
            _ => None,
        }
    }
}

/// Why a table cannot be used. Each holds the folder or the file at fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The folder has a file that is no part of a table.
    #[error("{} is not part of a table; give a table a folder of its own", .0.display())]
    Foreign(PathBuf),
    /// Another run is using it, and one of the two has to write.
    #[error("another run is using the table in {}; wait for it to end", .0.display())]
    Busy(PathBuf),
    /// It has a format of this later version.
    #[error("the table in {} has the newer format {version}; use a later slidegraph", .0.display(), version = .1)]
    Newer(PathBuf, u64),
    /// It has other rules, or is unfinished and has another start, as this says.
    #[error("the table in {} {what}", .0.display(), what = .1)]
    Differs(PathBuf, String),
    /// A file is missing, or has been cut or altered.
    #[error(
        "{} is {}; restore it, or make it again by {}the command that made the table, which keeps all that is whole",
        .0.display(),
        if .0.exists() { "damaged, or belongs to another table" } else { "missing" },
        if .0.exists() { "deleting it and repeating " } else { "repeating " }
    )]
    Damaged(PathBuf),
    /// The manifest is missing, and the journal shows that this call would not write the same one.
    #[error(
        "{} is missing, and the journal beside it was not written by this command; restore the file, or run the command that made the table; if this is that command, the journal is damaged too, so delete the folder and build the table again",
        .0.display()
    )]
    MissingManifest(PathBuf),
    /// The manifest and the journal in this folder are both lost, so nothing shows the table's rules.
    #[error(
        "the table in {} has lost both slidegraph-table.json and its journal, so its rules are unknown; restore one of the two files, or delete the folder and build the table again",
        .0.display()
    )]
    UnknownRules(PathBuf),
    /// The manifest is not the one that the journal was written for.
    #[error(
        "{} does not match the journal beside it, so one of the two files is damaged; restore them, or delete the damaged one and repeat the command that made the table",
        .0.display()
    )]
    Mismatched(PathBuf),
    /// A file could not be read or written. The layers that were whole are kept.
    #[error("cannot use {}: {cause}; once that is mended, the same command goes on", .0.display(), cause = .1)]
    Io(PathBuf, #[source] io::Error),
}
