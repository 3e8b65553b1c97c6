//! Formats text for a person: boards, tables, sentences, messages and progress.
//!
//! Read `text.rs` first. It defines [`Text`], the writer for standard output, to which `boards.rs`,
//! `table.rs` and `prose.rs` write. Two files write to standard error instead. `message.rs` prints
//! errors and notes. `status_line.rs` shows the *status line*, which is one line of progress that is
//! erased before anything else is printed.

mod boards;
pub mod message;
mod prose;
mod status_line;
mod table;
mod text;

pub use boards::{write_board, write_optimal_path, write_panels, write_path};
pub use prose::write_prose;
pub use slidegraph::grouped;
pub use status_line::StatusLine;
pub use table::{Bars, write_table};
pub use text::Text;
