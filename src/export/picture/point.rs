//! Positions and sizes in a picture.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use crate::export::options::Direction;

/// A position in pixels from the top left corner, or a width and a height. A point displays as two
/// numbers with at most one decimal each, which is how an SVG path gives a position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::export) struct Point {
    pub(in crate::export) x: f64,
    pub(in crate::export) y: f64,
}

impl Point {
    pub(in crate::export) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Swaps `x` and `y` if the picture runs downwards. Layouts are computed for a picture that runs
    /// to the right, and this method converts a point to or from those coordinates.
    pub(in crate::export) fn facing(self, direction: Direction) -> Self {
        match direction {
            Direction::Right => self,
            Direction::Down => Self::new(self.y, self.x),
        }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding 0.0 turns -0 into 0, so that no minus sign is printed before a zero.
        let tenths = |number: f64| (number * 10.0).round() / 10.0 + 0.0;
        write!(f, "{} {}", tenths(self.x), tenths(self.y))
    }
}
