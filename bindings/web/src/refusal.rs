//! Converts the library's errors to JSON, from which the page writes an English or Korean message.

use serde::Serialize;
use serde_json::{Map, Value, json};
use slidegraph::Stop;
use slidegraph::game::GameError;
use slidegraph::input::ReadError;

/// An error for the page, as a JSON object whose key `kind` names a message in
/// `page/problems.js`. The other keys are the facts that the message mentions.
pub struct Refusal(Map<String, Value>);

impl Refusal {
    pub fn new(kind: &str) -> Self {
        Self(Map::new()).with("kind", kind)
    }

    /// Wraps an error for which the page has no message of its own. The page then shows the
    /// library's English message.
    pub fn other(error: impl ToString) -> Self {
        Self::new("other").with("message", error.to_string())
    }

    /// Adds a value that fills the slot named `key` in the message.
    pub fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.0.insert(key.to_owned(), json!(value));
        self
    }

    pub fn to_json(&self) -> String {
        json!(self.0).to_string()
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Time | Stop::Cancelled => Self::new("stopped"),
            _ => Self::new("memory"),
        }
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::NoBoard => Self::new("no_board"),
            ReadError::Size => Self::new("board_size"),
            ReadError::Stopped(stop) => stop.into(),
            ReadError::Syntax(error) => Self::other(&error.message)
                .with("line", error.line)
                .with("excerpt", error.excerpt)
                .with("readings", error.readings),
            _ => Self::other(error),
        }
    }
}

impl From<GameError> for Refusal {
    fn from(error: GameError) -> Self {
        match error {
            GameError::Stopped(stop) => stop.into(),
            GameError::Cells(cells) => Self::new("game_cells").with("cells", cells),
            GameError::TileOfOne { may_be_exponents: true, .. } => {
                Self::new("game_tile_of_one").with("readings", json!([{ "cells": "exponents" }]))
            }
            GameError::TileOfOne { .. } => Self::new("game_tile_of_one"),
            GameError::TooLarge(tile) => Self::new("game_tile_too_large").with("tile", tile),
            GameError::OutOfReach { .. } => Self::new("game_too_large"),
            _ => Self::other(error),
        }
    }
}
