//! What a person sees.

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
