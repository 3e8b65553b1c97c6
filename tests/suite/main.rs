//! The integration tests, which use only the library's public interface and the `slidegraph` command.
//!
//! Read `naive.rs` first. It holds slow but simple code, and many tests compare the library's results
//! with the results of that code. The folder `command` holds the tests that run the command.
//!
//! All these tests are modules of one program, because linking a separate program for each file would
//! make the build much slower. To run one module, use `cargo test --test suite limits`.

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
