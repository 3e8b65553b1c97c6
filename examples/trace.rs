//! Prints what each technique saves in a depth-first search, and then draws the search's calls.
//!
//! `cargo run --example trace > search.svg`

use slidegraph::Board;
use slidegraph::export::{Export, Format};
use slidegraph::trace::{CallOutcome, Tracer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::new([[2, 2, 2, 4], [8, 8, 8, 8], [4, 4, 8, 2], [8, 8, 2, 4]])?;
    let tracer = Tracer::new().moves(5);

    for technique in tracer.compare(&board).techniques {
        eprintln!("{:>5} calls: {}", technique.calls, technique.description);
    }

    let trace = tracer.trace(&board);
    for (id, call) in trace.calls().enumerate() {
        if matches!(call.outcome, CallOutcome::Hit { .. }) {
            eprintln!("call {id} is a hit: {}", trace.reason(id));
        }
    }
    Export::new(Format::Svg).write(&trace, std::io::stdout())?;
    Ok(())
}
