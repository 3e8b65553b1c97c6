//! Estimates the size of a game, to refuse a hopeless search at once and to share small searches
//! among the threads.

use super::error::GameError;
use super::prepared::PreparedGame;
use super::settings::Game;
use super::store::LayerTally;
use crate::space::Depth;

/// The number of bytes that a table on disk is assumed never to exceed: 64 TiB.
pub(super) const MAX_TABLE_BYTES: u64 = 1 << 46;

impl Game {
    /// Returns a generous estimate of the number of states in a search from one position. The
    /// estimate is that of a 4x4 board with many empty cells, where each move multiplies the number
    /// of states by about 8.
    pub(super) fn estimate_states(&self) -> u64 {
        match self.depth_from_position() {
            Depth::Moves(moves) => 8_u64.saturating_pow(moves).saturating_mul(32),
            Depth::All => u64::MAX,
        }
    }
}

impl PreparedGame {
    /// Fails if the whole game is clearly too large for the number of bytes that `available_bytes()`
    /// returns. `tallies` holds the number of boards in each layer that has been found so far.
    ///
    /// A game from a position that the caller gave is refused only after one of its layers has become
    /// large. Such a position may be only a few moves from the end, however large its board is.
    pub(super) fn check_reach(
        &self,
        tallies: &[LayerTally],
        available_bytes: impl Fn() -> u64,
    ) -> Result<(), GameError> {
        /// If a layer has more afterstates than this, the game is not about to end.
        const LARGE_LAYER: u64 = 1 << 20;
        /// Every machine is assumed to have at least 10^9 bytes of memory. If a game is estimated to
        /// need no more than that, this function does not ask the operating system how much is free.
        const MAGNITUDE_THAT_ALWAYS_FITS: f64 = 9.0;
        let is_long_game =
            self.is_new || tallies.last().is_some_and(|last| last.afterstates > LARGE_LAYER);
        if self.moves != Depth::All || !is_long_game {
            return Ok(());
        }
        let magnitude = self.magnitude();
        if magnitude > MAGNITUDE_THAT_ALWAYS_FITS
            && magnitude > libm::log10(available_bytes() as f64)
        {
            return Err(GameError::OutOfReach { magnitude: magnitude as u32 });
        }
        Ok(())
    }

    /// Returns the base-10 logarithm of a low estimate of the number of afterstates in a long game.
    fn magnitude(&self) -> f64 {
        /// In the games that have been counted, between 1/10 and 1/150 of all conceivable boards can
        /// really be reached. The estimate assumes 1/200, so that it is too low and not too high.
        const FILLINGS_PER_REACHED_BOARD: f64 = 200.0;
        let cells = self.packer.free_cells.len() as f64;
        // With n free cells, a game can make n + 1 different tiles. A cell can also be empty.
        let mut contents_per_cell = cells + 2.0;
        if let Some(limit) = self.rules.limit() {
            contents_per_cell = contents_per_cell.min(f64::from(self.packer.code(limit)));
        }
        let boards_per_state = (self.packer.symmetries(self.rules.symmetry).len() + 1) as f64;
        cells * libm::log10(contents_per_cell)
            - libm::log10(FILLINGS_PER_REACHED_BOARD * boards_per_state)
    }
}
