//! Writes a graph's nodes or its edges as CSV.

use std::io::{self, Write};

use super::options::GraphTable;
use super::records::Records;
use super::sink::Sink;
use super::value::Value;

pub(super) fn write(graph: &dyn Records, table: GraphTable, out: &mut Sink) -> io::Result<()> {
    // A CSV file has no other place to say that a limit stopped the search. So an incomplete graph gets
    // an extra column `complete`, which is false in every row.
    let (header_end, row_end) =
        if graph.is_complete() { ("\n", "\n") } else { (",complete\n", ",false\n") };
    let names: Vec<_> = graph.columns(table).iter().map(|column| column.name).collect();
    write!(out, "{}{header_end}", names.join(","))?;
    out.stream(graph.node_count(), 0, |ids, text| {
        graph.visit_rows(table, ids, &mut |row| {
            for value in row {
                let holds_commas = matches!(value, Value::Board(_) | Value::Cell(_));
                if holds_commas {
                    value.push_quoted(text);
                } else {
                    value.push_to(text);
                }
                text.push(b',');
            }
            text.pop();
            text.extend_from_slice(row_end.as_bytes());
        });
    })
}
