//! The native module `slidegraph._native`, which only the Python package calls.
//!
//! Boards and large results are passed as numpy arrays. Options and small results are passed as
//! JSON text, so that they have the same names as in the command's JSON. Read `puzzle.rs` first: each
//! function there parses its options, runs the library, and converts the result.
//!
//! To add a function, export it below, declare it in `_native.pyi`, and wrap it in the Python package.

mod arrays;
mod boards;
mod columns;
mod errors;
mod game;
mod options;
mod puzzle;
mod results;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::boards::{check_boards, generate, parse_shape, read, slide};
    #[pymodule_export]
    use crate::game::{NativeGame, odds, open_table, solve_game};
    #[pymodule_export]
    use crate::puzzle::{census, explore, max_tiles, solve, stats, summaries, trace};
    #[pymodule_export]
    use crate::results::{NativeResult, restore};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
