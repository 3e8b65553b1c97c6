//! Writes the result of `stats --summary`, which has one row for each board.

use std::io::{self, Write};

use serde::Serialize;
use slidegraph::Study;

use super::layers::short;
use crate::terminal::{Text, grouped};

pub(super) fn write_json(out: &mut Text, study: &Study, board: usize) -> io::Result<()> {
    #[derive(Serialize)]
    struct NumberedStudy<'s> {
        board: usize,
        #[serde(flatten)]
        study: &'s Study,
    }
    out.json(&NumberedStudy { board, study })
}

pub(super) fn write_csv(out: &mut Text, study: &Study, board: usize) -> io::Result<()> {
    if board == 1 {
        writeln!(
            out,
            "board,rows,cols,complete,total_states,distinct_boards,depth,stuck,max_tile,path,path_count"
        )?;
    }
    let Study { rows, cols, total_states, distinct_boards, depth, stuck, .. } = study;
    write!(
        out,
        "{board},{rows},{cols},{},{total_states},{distinct_boards}",
        study.stopped.is_none()
    )?;
    writeln!(out, ",{depth},{stuck},{},{},{}", study.max_tile, study.path, study.path_count)
}

/// Writes the row of one board. Each row is printed before the next board is counted, so the columns
/// have fixed widths.
pub(super) fn write_text(out: &mut Text, study: &Study, board: usize) -> io::Result<()> {
    if board == 1 {
        let heading = " board   size       states  distinct boards  last depth  largest tile  shortest paths  optimal path";
        writeln!(out, "{}", out.bold(heading))?;
    }
    let size = format!("{}x{}", study.rows, study.cols);
    let [states, distinct] = [study.total_states, study.distinct_boards].map(grouped);
    let path = match (study.path.is_empty(), study.stuck) {
        (true, 0) => "-".to_owned(),
        (true, _) => "(stuck)".to_owned(),
        _ => study.path.to_string(),
    };
    let mark = if study.stopped.is_some() { " (incomplete)" } else { "" };
    write!(out, "{board:6} {size:>6} {states:>12} {distinct:>16} {:11}", study.depth)?;
    writeln!(out, " {:13} {:>15}  {path}{mark}", study.max_tile, short(&study.path_count))
}
