//! Converts the library's errors to JSON, from which the page writes an English or Korean message.

use serde::Serialize;
use serde_json::{Map, Value, json};
use slidegraph::Stop;
use slidegraph::game::GameError;
use slidegraph::input::ReadError;

/// An error for the page, as a JSON object whose key `kind` names a message in
/// `page/problems.js`. The other keys are the facts that the message mentions.
#[derive(Serialize)]
pub struct Refusal(Map<String, Value>);

impl Refusal {
    pub fn new(kind: &str) -> Self {
        Self(Map::new()).with("kind", kind)
    }

    /// Wraps an error that the page's own questions should never cause. The page reports such an
    /// error as a bug, and quotes the library's English message.
    pub fn bug(error: impl ToString) -> Self {
        Self::new("bug").with("message", error.to_string())
    }

    /// Adds a value that fills the slot named `key` in the message.
    pub fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.0.insert(key.to_owned(), json!(value));
        self
    }

    pub fn to_json(&self) -> String {
        json!(self).to_string()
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
            ReadError::Size | ReadError::Columns => Self::new("board_size"),
            ReadError::Stopped(stop) => stop.into(),
            // A syntax error already serialises as an object with a `kind` and its facts.
            ReadError::Syntax(error) => Self(json!(error).as_object().cloned().unwrap_or_default()),
            _ => Self::bug(error),
        }
    }
}

impl From<GameError> for Refusal {
    fn from(error: GameError) -> Self {
        match error {
            GameError::Stopped(stop) => stop.into(),
            GameError::Cells(cells) => Self::new("game_cells").with("cells", cells),
            GameError::TileOfOne { position, may_be_exponents, .. } => {
                let refusal = Self::new("game_tile_of_one").with("cell", position);
                if may_be_exponents {
                    refusal.with("readings", json!([{ "cells": "exponents" }]))
                } else {
                    refusal
                }
            }
            GameError::TooLarge(tile) => Self::new("game_tile_too_large").with("tile", tile),
            GameError::OutOfReach { .. } => Self::new("game_too_large"),
            _ => Self::bug(error),
        }
    }
}
