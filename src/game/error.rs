//! Why a game was refused.

use std::io;
use std::path::PathBuf;

use crate::board::Tile;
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
    /// The probability of a 4 is not one.
    #[error("the chance of a 4 is from 0 to 1, such as 0.1, not {0}")]
    Fours(f64),
    /// Two settings make no sense together, as this says.
    #[error("{0}")]
    Settings(&'static str),
    /// A tile is, or could become, larger than this, which is the largest that is packed.
    #[error(
        "a tile is or could become larger than {0}, which is all that a cell of the real game holds"
    )]
    TooLarge(Tile),
    /// The game has far more afterstates than would fit.
    #[error(
        "this game has some 10^{magnitude} positions or more, which is far more than would fit"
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
    #[error("the table in {} {what}; repeat the command that made it, or use another folder", .0.display(), what = .1)]
    Differs(PathBuf, String),
    /// A file has been cut or altered.
    #[error("{} is damaged; restore it, or delete the table's folder to have it made again", .0.display())]
    Damaged(PathBuf),
    /// A file could not be read or written. The layers that were whole are kept.
    #[error("cannot use {}: {cause}; once that is mended, the same command goes on", .0.display(), cause = .1)]
    Io(PathBuf, #[source] io::Error),
}
