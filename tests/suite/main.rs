//! The tests that use only the public interface. They are one program, so they link once.

mod graph;
mod input;
mod limits;
mod naive;
mod rules;
mod search;

#[cfg(feature = "cli")]
mod command;
