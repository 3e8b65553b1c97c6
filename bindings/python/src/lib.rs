//! The native module of the Python package. Boards and large results cross as arrays, and options
//! and small results as JSON.

mod arrays;
mod columns;
mod game;
mod options;
mod puzzle;
mod subject;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::game::{SolvedGame, odds, open_table, solve_game};
    #[pymodule_export]
    use crate::options::Stopped;
    #[pymodule_export]
    use crate::puzzle::{explore, max_tiles, read, solve, stats};
    #[pymodule_export]
    use crate::subject::Subject;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
