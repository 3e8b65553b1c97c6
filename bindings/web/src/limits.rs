//! Sets the limits on memory and time for every search in the page, and reports progress.

use std::cell::Cell;
use std::time::Duration;

use serde_json::json;
use slidegraph::{Limits, Progress};
use wasm_bindgen::prelude::wasm_bindgen;

/// The most bytes that a search may use. A phone's browser closes a tab that takes much more.
const MEMORY: u64 = 400 << 20;
/// How long a search may run after the user has pressed Stop, to find a partial result to show.
const HURRIED_TIME: Duration = Duration::from_millis(500);

thread_local! {
    /// Whether the current search must end after [`HURRIED_TIME`].
    static IS_HURRIED: Cell<bool> = const { Cell::new(false) };
}

#[wasm_bindgen]
extern "C" {
    /// Reports a search's progress to `page/worker.js`. `layer` is the current depth, or the current
    /// sum of the tiles in a whole real game. `done` is the number of states so far.
    #[wasm_bindgen(js_name = noteProgress)]
    fn note_progress(stage: &str, layer: Option<f64>, done: f64);
}

pub fn set_hurried(is_hurried: bool) {
    IS_HURRIED.set(is_hurried);
}

/// Returns the time limit for the current search. There is no limit unless the user pressed Stop.
pub fn time_limit() -> Duration {
    if IS_HURRIED.get() { HURRIED_TIME } else { Duration::MAX }
}

/// Returns the limits for the current search. A browser gives the engine only one thread.
pub fn limits() -> Limits {
    Limits::new().threads(1).memory(MEMORY).time_limit(time_limit()).on_progress(report)
}

fn report(progress: &Progress) {
    let layer = progress.place.map(|place| place.number() as f64);
    note_progress(json!(progress.stage).as_str().unwrap_or_default(), layer, progress.done as f64);
}
