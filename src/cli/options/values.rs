//! Parses the values of flags: shapes, tiles and times.

use std::time::Duration;

use slidegraph::{Tile, parse_shape};

/// The shape of a board, as (rows, columns).
pub type Size = (usize, usize);

pub fn parse_size(text: &str) -> Result<Size, &'static str> {
    parse_shape(text).map_err(|_| {
        "a board has 1 to 32 rows and columns; change --size or --new to a size such as 4 or 3x4"
    })
}

pub fn parse_tile(text: &str) -> Result<Tile, &'static str> {
    let tile = text.parse().ok().and_then(|value| Tile::new(value).ok());
    tile.filter(|tile| !tile.is_empty())
        .ok_or("expected a power of two from 1 to 2^50, such as 2048")
}

pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    if text.contains('M') {
        return Err("a capital M means months; write minutes as 2m, or days as 60d");
    }
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| !time.is_zero())
        .ok_or("expected a time above zero, in seconds or with a unit, such as 10, 0.5 or 2m")
}

/// Lets a chain of builder calls include a flag that the user may not have given.
pub trait Optional: Sized {
    /// Calls the builder method `set` with the flag's value, or does nothing if `value` is `None`.
    fn with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> Optional for Builder {}
