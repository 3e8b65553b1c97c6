//! The manifest: the JSON file that records which game a table belongs to.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Tile};
use crate::game::error::GameError;
use crate::game::estimate::MAX_TABLE_BYTES;
use crate::game::goal::Goal;
use crate::game::prepared::PreparedGame;
use crate::game::rules::{Rules, locked_tiles};
use crate::game::settings::{Game, GameTask, Start};
use crate::kernel::Backend;
use crate::space::{Depth, Symmetry};

/// The format of every new table. Formats 1 and 2 differ from it only in that the checksums of
/// their values do not depend on the manifest.
pub(super) const NEWEST_FORMAT: u64 = 3;

/// The contents of `slidegraph-table.json`. The file is written when the table is created, and never
/// changes.
#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u64,
    rules: StoredRules,
    pub(super) start: Start,
    /// The game's smallest tile, which a packed board stores as the four-bit code 1.
    least_tile: Tile,
    /// The sum of the tiles on each board of the first layer.
    first_sum: u64,
}

/// The [`Rules`] of a table's game, in the form that the manifest file stores.
#[derive(Serialize, Deserialize)]
struct StoredRules {
    rows: usize,
    cols: usize,
    /// The goal that the values measure, or `None` if the table only counts states.
    goal: Option<Goal>,
    /// The probability of a new 4. It is stored as text, because a JSON parser may round a number
    /// differently in the last bit.
    fours: String,
    locked: Board,
    below: Option<Tile>,
    symmetry: Symmetry,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    never_merge: Option<Tile>,
}

impl Manifest {
    /// Returns the manifest for a new table. Fails if the settings make no sense, or if the values of
    /// the game would not fit on any disk.
    pub(super) fn of(game: &Game, task: GameTask, start: &Start) -> Result<Self, GameError> {
        let prepared = game.prepare(task, start)?;
        if task == GameTask::Odds {
            prepared.check_reach(&[], || MAX_TABLE_BYTES)?;
        }
        let Rules { goal, fours, locked, below, symmetry, never_merge } = prepared.rules;
        let (rows, cols) = start.shape();
        Ok(Self {
            format: NEWEST_FORMAT,
            rules: StoredRules {
                rows,
                cols,
                goal,
                fours: fours.to_string(),
                locked,
                below,
                symmetry,
                never_merge,
            },
            start: start.clone(),
            least_tile: prepared.packer.least,
            first_sum: prepared.first_sum,
        })
    }

    /// Returns the manifest that releases before format 3 wrote for the same table. They wrote
    /// format 2 if the rules had `never_merge`, and format 1 otherwise.
    pub(super) fn in_old_format(self) -> Self {
        Self { format: if self.rules.never_merge.is_some() { 2 } else { 1 }, ..self }
    }

    /// Returns whether the checksums in the `values` file depend on this manifest. If they do, the
    /// `values` file of another table fails them.
    pub(super) fn seeds_value_checksums(&self) -> bool {
        self.format >= 3
    }

    /// Returns the text of the manifest's file.
    pub(super) fn to_text(&self) -> String {
        serde_json::to_string(self).expect("every field of a manifest has a JSON form") + "\n"
    }

    /// Returns the rules that the table records.
    pub(super) fn rules(&self) -> Rules {
        let StoredRules { goal, ref fours, ref locked, below, symmetry, never_merge, .. } =
            self.rules;
        Rules {
            goal,
            fours: fours.parse().unwrap_or(f64::NAN),
            locked: locked.clone(),
            below,
            symmetry,
            never_merge,
        }
    }

    /// Returns whether this library could have written the manifest. A manifest that was damaged or
    /// edited must be rejected before its rules are used, because invalid rules could cause a panic.
    pub(super) fn is_valid(&self) -> bool {
        let rules = self.rules();
        let game = Game::new().moves(Depth::All).fours(rules.fours).allow_ones(true);
        if self.start.shape() != rules.shape() || game.check(GameTask::Count, &self.start).is_err()
        {
            return false;
        }
        self.prepare(Backend::default()).is_ok_and(|prepared| {
            prepared.packer.least == self.least_tile && prepared.first_sum == self.first_sum
        })
    }

    /// Prepares the game that the manifest describes, for a search or for lookups.
    pub(super) fn prepare(&self, backend: Backend) -> Result<PreparedGame, GameError> {
        PreparedGame::new(self.rules(), Depth::All, backend, self.start.positions())
    }

    /// Describes the first setting of `game` that contradicts the table, as words that continue the
    /// sentence "The table ...". A setting that the caller did not give never contradicts the table.
    pub(super) fn difference(&self, game: &Game, task: GameTask, start: &Start) -> Option<String> {
        let rules = self.rules();
        match (rules.goal, task) {
            (None, GameTask::Odds) => {
                return Some("holds only a count of states, and has no odds".to_owned());
            }
            (Some(_), GameTask::Count) => {
                return Some("holds odds, and cannot be used for a count of states".to_owned());
            }
            _ => {}
        }
        let goal = if task == GameTask::Odds { game.goal } else { None };
        self.shape_difference(start)
            .or(setting_difference("the goal", rules.goal, goal))
            .or(setting_difference("the probability of a new 4", Some(rules.fours), game.fours))
            .or(self.lock_difference(game, start))
            .or(setting_difference(
                "the smallest tile that never merges",
                rules.never_merge,
                game.never_merge,
            ))
            .or(setting_difference("the option `below`", rules.below, game.below))
            .or(setting_difference("the symmetry", Some(rules.symmetry), game.symmetry))
    }

    /// Describes how the shape of `start` differs from the table's shape, if it does. A position with
    /// its rows and columns swapped is accepted, because a lookup can rotate the position.
    fn shape_difference(&self, start: &Start) -> Option<String> {
        let (rows, cols) = self.start.shape();
        let (given_rows, given_cols) = start.shape();
        let is_rotated = start.position().is_some() && (given_cols, given_rows) == (rows, cols);
        if is_rotated || (given_rows, given_cols) == (rows, cols) {
            return None;
        }
        Some(format!("has the shape {rows}x{cols}, not {given_rows}x{given_cols}"))
    }

    /// Describes how the cells that `game` locks differ from the table's locked cells, if they do.
    ///
    /// `game.lock` is accepted if it selects the table's locked tiles either on `start` or on the start
    /// that the table was built from. The second test is needed because `start` may come later in the
    /// game, when a free tile has grown as large as the locked tiles.
    fn lock_difference(&self, game: &Game, start: &Start) -> Option<String> {
        let lock = game.lock?;
        let position = start.position()?;
        let rules = self.rules();
        for board in [Some(position), self.start.position()].into_iter().flatten() {
            let locked = locked_tiles(board, lock);
            let mut orientations = rules.orientations(&locked);
            if orientations.any(|transform| locked.transformed(transform) == rules.locked) {
                return None;
            }
        }
        let given = locked_tiles(position, lock);
        Some(format!("has the locked cells {:?}, not {given:?}", rules.locked))
    }

    /// Returns the sum of the tiles in the free cells of each board of `layer`, divided by the game's
    /// smallest tile.
    pub(super) fn free_sum(&self, layer: usize) -> u32 {
        let sum = (self.first_sum + 2 * layer as u64).saturating_sub(self.rules.locked.sum());
        (sum / self.least_tile.value()) as u32
    }
}

/// Describes how the `given` value of the setting `name` differs from the value that a table has
/// `recorded`. Returns `None` if the values are equal, or if no value was given.
fn setting_difference<T: PartialEq + Display>(
    name: &str,
    recorded: Option<T>,
    given: Option<T>,
) -> Option<String> {
    let given = given?;
    match recorded {
        Some(recorded) if recorded == given => None,
        Some(recorded) => Some(format!("has {name} set to {recorded}, not {given}")),
        None => Some(format!("has {name} set to nothing, not {given}")),
    }
}
