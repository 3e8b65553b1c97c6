//! Counts the states of many boards in parallel. The census and `most_states` use this for each group
//! of boards that they try.

use crate::analysis::Study;
use crate::board::Board;
use crate::runtime::{Run, Stop, TimeFor};
use crate::space::Search;

/// Runs `Search::study` on all the `boards` in parallel. Calls `visit` with each board's index and
/// result, in the order of `boards`. Fails at the first board whose search reaches a limit of `run`.
///
/// These searches report no progress, because the caller reports the progress of the whole `run`.
pub(crate) fn study_each(
    search: &Search,
    run: &Run,
    boards: &[Board],
    mut visit: impl FnMut(usize, Study),
) -> Result<(), Stop> {
    run.check()?;
    let mut limits = run.limits_left();
    limits.observer = None;
    let search = search.clone().limits(limits);
    let studies = search.batch(boards, TimeFor::Batch, |search, board| search.study(board));
    for (index, study) in studies.enumerate() {
        let study = study?;
        if let Some(stop) = study.stopped {
            return Err(stop);
        }
        visit(index, study);
    }
    Ok(())
}
