//! Takes a census by giving each start board to the ordinary search. This works for boards of any size.

use super::arrangements;
use super::classes::{TileClass, board_of};
use super::tally::{Measures, Tally};
use crate::board::Board;
use crate::generate::study_each;
use crate::runtime::{Progress, Run, Stage, Stop};
use crate::space::Search;

/// The number of boards that are made and then searched together.
const BATCH_LEN: usize = 4096;

/// Searches each board, and adds it to `tally`. If a limit is reached, the tally keeps the boards
/// that were finished until then.
///
/// Each board comes with the number of start boards that it stands for. These numbers add up to
/// `total`.
pub(super) fn count(
    search: &Search,
    run: &Run,
    mut boards: impl Iterator<Item = (Board, u64)>,
    total: u64,
    tally: &mut Tally,
) -> Result<(), Stop> {
    let mut done = 0;
    loop {
        let (batch, starts): (Vec<_>, Vec<_>) = boards.by_ref().take(BATCH_LEN).unzip();
        if batch.is_empty() {
            return Ok(());
        }
        study_each(search, run, &batch, |index, study| {
            let board = &batch[index];
            let measures = Measures {
                states: study.total_states,
                path_length: study.path.len() as u32,
                doublings: study.max_tile.rank() - board.max_tile().rank(),
            };
            tally.add(measures, starts[index], || board.clone());
            done += starts[index];
            run.report(|| Progress { total: Some(total), ..Progress::new(Stage::Surveying, done) });
        })?;
    }
}

/// Lists the arrangements of `class` that are canonical forms, as boards with `cols` columns. Each
/// board comes with the number of start boards that it stands for.
pub(super) fn canonical_starts(
    class: &TileClass,
    cols: usize,
) -> impl Iterator<Item = (Board, u64)> {
    let mut exponents = class.exponents.clone();
    (0..class.arrangements).filter_map(move |_| {
        let board = board_of(&exponents, cols);
        arrangements::advance(&mut exponents);
        if board != board.canonical() {
            return None;
        }
        // Count the different boards among this board's rotations and reflections. That is the number
        // of transforms, divided by the number that leave the board unchanged. For example, if 2 of 8
        // transforms leave it unchanged, there are 4 different boards.
        let transforms = board.shape_preserving_transforms();
        let unchanged = transforms.iter().filter(|&&each| board.transformed(each) == board).count();
        Some((board, class.tile_sets * (transforms.len() / unchanged) as u64))
    })
}
