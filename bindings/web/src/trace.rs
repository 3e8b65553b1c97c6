//! Answers the page's question about the depth-first search that the Search tab steps through.

use serde::Deserialize;
use serde_json::{Value, json};
use slidegraph::export::{Export, Format, Theme};
use slidegraph::trace::{Call, CallOutcome, Prune, Trace, Tracer};
use slidegraph::{Board, Dedup, Depth, Symmetry};

use crate::limits::limits;
use crate::refusal::Refusal;

/// The board to search, the techniques that the search uses, and the theme of its picture.
#[derive(Deserialize)]
pub struct TraceQuestion {
    board: Board,
    moves: Depth,
    idle: bool,
    dedup: Dedup,
    symmetry: Symmetry,
    prune: Prune,
    theme: Theme,
}

/// Runs the search. The answer has the totals of the whole search, an SVG picture of the first
/// calls, and a description of each call in that picture.
pub fn trace(question: &TraceQuestion) -> Result<Value, Refusal> {
    let moves = Tracer::checked_moves(question.moves)
        .map_err(|_| Refusal::new("trace_moves").with("most", Tracer::MAX_MOVES))?;
    let tracer = Tracer::new()
        .moves(moves)
        .idle(question.idle)
        .dedup(question.dedup)
        .symmetry(question.symmetry)
        .prune(question.prune)
        .limits(limits());
    // The library's caption is in English, so the page writes its own caption.
    let export = Export::new(Format::Svg).theme(question.theme).caption(false);
    let trace = export.trace(&tracer, &question.board);
    let mut picture = Vec::new();
    let written = export.write(&trace, &mut picture).map_err(Refusal::bug)?;
    let calls: Vec<_> =
        trace.calls().take(written.nodes).map(|call| describe(call, &trace)).collect();
    Ok(json!({
        "summary": trace.summary(),
        "picture": String::from_utf8_lossy(&picture),
        "calls": calls,
    }))
}

/// Collects the facts from which the page writes a sentence about one call.
fn describe(call: &Call, trace: &Trace) -> Value {
    let mut facts = json!({
        "board": call.board,
        "depth": call.depth,
        "parent": call.parent,
        "direction": call.direction,
        "best": call.best,
        "outcome": call.outcome.name(),
    });
    match call.outcome {
        CallOutcome::Hit { same_as } => {
            let is_equal = trace.call(same_as).is_some_and(|earlier| earlier.board == call.board);
            facts["same_as"] = json!(same_as);
            facts["is_transformed"] = json!(!is_equal);
        }
        CallOutcome::Cut { bound } => facts["bound"] = json!(bound),
        CallOutcome::Leaf | CallOutcome::Expanded => {}
    }
    facts
}
