//! The flags that describe the real game, which several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use slidegraph::game::{Game, Goal, Start};
use slidegraph::input::{Entry, Input};
use slidegraph::{Board, Depth, Tile};

use super::resources::Resources;
use super::source::Source;
use super::values::{Optional, Size, parse_size, parse_tile};
use crate::interrupt::survive_file_size_limit;
use crate::outcome::{Error, Outcome, refuse};

/// The heading under which `--help` lists the flags of the real game.
pub const HEADING: &str = "The real game";

// The flags that every command of the real game takes: how the game starts, and which tiles appear.
#[derive(Args)]
pub struct GameRules {
    /// Start a new game: an empty board of this size, on which two random tiles appear; -k
    /// defaults to `all`
    #[arg(long, value_name = "RxC", value_parser = parse_size, conflicts_with_all = ["file", "size", "board", "cells"], help_heading = HEADING)]
    pub new: Option<Size>,
    /// The probability that a new tile is a 4 [default: 0.1]
    #[arg(long, value_name = "P", allow_negative_numbers = true, help_heading = HEADING)]
    fours: Option<f64>,
}

// The flags that say what the player aims for, and which moves the player may make.
#[derive(Args, Default, PartialEq)]
pub struct Aim {
    /// What to maximise: the `score` (default), the chance to get a tile such as 512, or the chance
    /// to `survive` for -k moves
    #[arg(long, value_name = "G", help_heading = HEADING)]
    goal: Option<Goal>,
    /// Forbid any move that shifts or merges the start board's tiles of this value or larger; -k
    /// defaults to `all`
    #[arg(long, value_name = "TILE", value_parser = parse_tile, conflicts_with = "new", help_heading = HEADING)]
    lock: Option<Tile>,
    /// Let tiles of this value or larger slide but never merge; -k defaults to `all`
    #[arg(long, value_name = "TILE", value_parser = parse_tile, help_heading = HEADING)]
    never_merge: Option<Tile>,
    /// Solve the whole game and save the values in this folder; a later run continues the work, or
    /// reads the saved values
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, help_heading = HEADING)]
    pub table: Option<PathBuf>,
}

impl Aim {
    /// Returns `game` with the settings of these flags added.
    pub fn apply(&self, game: Game) -> Game {
        game.with(self.goal, Game::goal)
            .with(self.lock, Game::lock)
            .with(self.never_merge, Game::never_merge)
            .with(self.table.as_deref(), use_table)
    }
}

/// Makes `game` keep its table in `folder`. A table that outgrows the system's limit on file sizes
/// then gives an error message, and does not kill the process.
pub fn use_table(game: Game, folder: &Path) -> Game {
    survive_file_size_limit();
    game.table(folder)
}

impl GameRules {
    /// Fails if the user gave a flag of the real game. A command calls this when `--spawn` is absent.
    pub fn refuse_for_puzzle(&self) -> Outcome<()> {
        if self.new.is_some() || self.fours.is_some() {
            return refuse("--new and --fours are for the real game; add --spawn");
        }
        Ok(())
    }

    /// Returns the game that these flags and the other arguments describe.
    pub fn to_game(&self, moves: Option<Depth>, source: &Source, resources: Resources) -> Game {
        // A 1 on the board is taken as a tile only if the user has said what the numbers are.
        Game::new()
            .backend(resources.kernel)
            .allow_ones(source.reading.has_cells())
            .with(moves, Game::moves)
            .with(self.fours, Game::fours)
    }

    /// Returns the paths that the command reads, so that its output does not overwrite one of them.
    pub fn inputs<'a>(&self, source: &'a Source, table: Option<&'a Path>) -> Vec<&'a Path> {
        let mut paths = Vec::new();
        if self.new.is_none() {
            paths.push(source.path());
        }
        paths.extend(table);
        paths
    }

    /// Reads the boards of the input. With `--new`, nothing is read, and the result holds one empty
    /// board that stands for the new game.
    pub fn read(&self, source: &Source, resources: Resources) -> Outcome<Input> {
        let Some((rows, cols)) = self.new else { return source.read(resources) };
        let empty = Board::new(vec![vec![0; cols]; rows])
            .map_err(|error| Error::Message(error.to_string()))?;
        let mut input = Input::default();
        input.entries.push(empty.into());
        Ok(input)
    }

    /// Returns the start of the game for one board that [`read`](Self::read) returned.
    pub fn start(&self, entry: &Entry) -> Start {
        match self.new {
            Some((rows, cols)) => Start::New { rows, cols },
            None => Start::Position(entry.board.clone()),
        }
    }
}
