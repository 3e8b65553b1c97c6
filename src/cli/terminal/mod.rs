//! What a person sees.

mod boards;
pub mod message;
mod status_line;
mod table;
mod text;

pub use boards::{write_board, write_boards, write_heading, write_optimal_path};
pub use status_line::StatusLine;
pub use table::write_table;
pub use text::Text;

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}
