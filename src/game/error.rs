//! The errors of the real game and of its tables.

use std::io;
use std::path::PathBuf;

use crate::board::{Position, Tile};
use crate::remedy::Remedy;
use crate::runtime::Stop;

/// The reason why a call about the real game gave no result, not even an incomplete result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The board has more than 16 cells, or has too few cells for a new game. The field is the board's
    /// number of cells.
    #[error(
        "a board of the real game has at most 16 cells, and a new game needs at least 2 cells, but this board has {0}"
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
    /// This number was given as the probability of a 4, but it is not between 0 and 1.
    #[error("the probability of a new 4 must be a number from 0 to 1, such as 0.1, but it is {0}")]
    Fours(f64),
    /// A setting makes no sense. The text gives the reason, and the remedy names the setting.
    #[error("{0}")]
    Settings(&'static str, Remedy),
    /// A tile is too large to be stored in four bits, or could become too large. The field is the
    /// largest tile that fits.
    #[error(
        "the real game supports tiles up to {0} in cells that are not locked, but a tile is or could become larger; look fewer moves ahead, or lock the large tiles"
    )]
    TooLarge(Tile),
    /// The game has far more afterstates than the memory or a disk could hold.
    #[error(
        "this game has about 10^{magnitude} positions or more, which is far more than would fit on this computer; the games that can be solved to their end are 3x3, 2x4 and smaller boards, and endgames with up to ten cells that are not locked"
    )]
    OutOfReach {
        /// The game has an estimated 10^`magnitude` afterstates or more.
        magnitude: u32,
    },
    /// The work reached a limit, or was cancelled, before it had any result.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The table on disk cannot be used.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl GameError {
    /// Returns the option that the user should change to avoid this error, if there is one.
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

/// The reason why a table on disk cannot be used. Each variant holds the path of the folder or the
/// file that has the problem.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The table's folder contains this file, which is not part of a table.
    #[error("{} is not part of a table; use a folder that holds nothing but the table", .0.display())]
    Foreign(PathBuf),
    /// Another process is using the table in this folder, and one of the two processes must write.
    #[error("another run is using the table in {}; wait until that run has ended", .0.display())]
    Busy(PathBuf),
    /// The table was written by a later release. The number is the version of its format.
    #[error("the table in {} has the newer format {version}; use a newer version of slidegraph", .0.display(), version = .1)]
    Newer(PathBuf, u64),
    /// The table does not suit the call. For example, the table was built with different rules, or it
    /// is unfinished and was begun from a different start. The text describes the difference.
    #[error("the table in {} {what}", .0.display(), what = .1)]
    Differs(PathBuf, String),
    /// This file of the table is missing, too short or altered.
    #[error(
        "{} is {}; restore the file from a backup, or {}repeat the command that built the table, which reuses the undamaged files",
        .0.display(),
        if .0.exists() { "damaged, or belongs to another table" } else { "missing" },
        if .0.exists() { "delete the file and " } else { "" }
    )]
    Damaged(PathBuf),
    /// The manifest, which is the file that records the table's rules, is missing. The checksums in
    /// the journal show that the table was not built with the rules of this call.
    #[error(
        "{} is missing, and the journal beside it was not written by this command; restore the file, or run the command that built the table; if this is that command, the journal is damaged too, so delete the folder and build the table again",
        .0.display()
    )]
    MissingManifest(PathBuf),
    /// The manifest and the journal in this folder are both lost, so nothing shows the table's rules.
    #[error(
        "the table in {} has lost both slidegraph-table.json and its journal, so its rules are unknown; restore one of the two files, or delete the folder and build the table again",
        .0.display()
    )]
    UnknownRules(PathBuf),
    /// The checksums in the table's journal do not match this manifest file.
    #[error(
        "{} does not match the journal beside it, so one of the two files is damaged; restore them, or delete the damaged one and repeat the command that built the table",
        .0.display()
    )]
    Mismatched(PathBuf),
    /// This file could not be read or written. The table keeps the layers that were complete.
    #[error("cannot use {}: {cause}; fix that problem and repeat the command, which continues from the last complete layer", .0.display(), cause = .1)]
    Io(PathBuf, #[source] io::Error),
}
