//! The tests that use only the public interface. They are one program, so they link once.

mod census;
mod figures;
mod game;
mod graph;
mod input;
mod limits;
mod naive;
mod questions;
mod rules;
mod search;
mod space;
mod tables;
mod trace;

#[cfg(feature = "cli")]
mod command;
