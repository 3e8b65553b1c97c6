//! Places on a picture.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use crate::export::options::Direction;

/// In pixels from the top left. It displays as SVG writes a pair of numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::export) struct Point {
    pub(in crate::export) x: f64,
    pub(in crate::export) y: f64,
}

impl Point {
    pub(in crate::export) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Layouts are made as if depth ran right. This turns a point to `direction`, or back.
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
        let tenths = |number: f64| (number * 10.0).round() / 10.0 + 0.0;
        write!(f, "{} {}", tenths(self.x), tenths(self.y))
    }
}
