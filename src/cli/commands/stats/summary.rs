//! A row for each board.

use std::io::{self, Write};

use serde::Serialize;
use slidegraph::Study;

use super::Format;
use super::layers::short;
use crate::terminal::{Text, grouped};

pub(super) fn write(out: &mut Text, study: &Study, board: usize, format: Format) -> io::Result<()> {
    #[derive(Serialize)]
    struct Row<'s> {
        board: usize,
        #[serde(flatten)]
        study: &'s Study,
    }
    let Study {
        rows,
        cols,
        total_states,
        distinct_boards,
        depth,
        stuck,
        max_tile,
        path,
        path_count,
        ..
    } = study;
    let complete = study.stopped.is_none();
    match format {
        Format::Json => out.json(&Row { board, study }),
        Format::Csv => {
            if board == 1 {
                writeln!(
                    out,
                    "board,rows,cols,complete,total_states,distinct_boards,depth,stuck,max_tile,path,path_count"
                )?;
            }
            writeln!(
                out,
                "{board},{rows},{cols},{complete},{total_states},{distinct_boards},{depth},{stuck},{max_tile},{path},{path_count}"
            )
        }
        // Rows are printed as they come, so the columns have fixed widths.
        _ => {
            if board == 1 {
                writeln!(out, "{}", out.bold(" board   size       states     distinct  depth  largest      paths  first path"))?;
            }
            let (size, states, distinct) =
                (format!("{rows}x{cols}"), grouped(*total_states), grouped(*distinct_boards));
            let path = match (path.is_empty(), stuck) {
                (true, 0) => "-".to_owned(),
                (true, _) => "(stuck)".to_owned(),
                _ => path.to_string(),
            };
            let (paths, mark) = (short(path_count), if complete { "" } else { " (incomplete)" });
            writeln!(
                out,
                "{board:6} {size:>6} {states:>12} {distinct:>12} {depth:6} {max_tile:8} {paths:>10}  {path}{mark}"
            )
        }
    }
}
