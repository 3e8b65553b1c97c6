//! One table as CSV.

use std::io::{self, Write};

use super::options::Table;
use super::out::Out;
use super::records::{Column, Records};
use super::value::Value;

pub(super) fn write(graph: &Records, table: Table, out: &mut Out) -> io::Result<()> {
    // A table has nowhere else to say that it is incomplete.
    let is_complete = graph.graph.is_complete();
    let (last_name, last_value) = if is_complete { ("", "\n") } else { (",complete", ",false\n") };
    let names: Vec<_> = graph.columns(table).into_iter().map(Column::name).collect();
    writeln!(out, "{}{last_name}", names.join(","))?;
    out.stream(graph.node_count(), 0, |nodes, text| {
        graph.rows(table, nodes, |row| {
            for value in row {
                value.push_quoted_if(matches!(value, Value::Board(_) | Value::Cell(_)), text);
                text.push(b',');
            }
            text.pop();
            text.extend_from_slice(last_value.as_bytes());
        });
    })
}
