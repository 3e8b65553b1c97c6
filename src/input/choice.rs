//! Taking the only reading that fits, or saying why there is none.

use super::cell::Cells;
use super::error::{Fault, Parsed};
use super::readings::{Ahead, Layout, Reading};
use super::rectangle::named;
use crate::remedy::Remedy;

/// If no reading fits, the fault is that of the one which got furthest.
pub(super) fn only_reading<'t>(ahead: Ahead<'_, 't>) -> Parsed<'t, Reading> {
    let mut readings: Vec<Reading> = Vec::new();
    let mut faults = Vec::new();
    for attempt in ahead.attempts() {
        match attempt {
            Ok(reading) if readings.iter().any(|other| other.boards == reading.boards) => {}
            Ok(reading) => readings.push(reading),
            Err(fault) => faults.push(fault),
        }
    }
    drop_unlikely(&mut readings, ahead);
    match &readings[..] {
        [] => {
            let furthest = faults.into_iter().rev().max_by_key(|fault| fault.place.as_ptr());
            Err(furthest.unwrap_or_else(|| unexpected(ahead)))
        }
        [only] if !needs_size(only, ahead) => Ok(readings.remove(0)),
        _ => Err(ambiguity(&readings, ahead)),
    }
}

/// The forms that nobody means in another way: a size above its rows, as many rows as columns,
/// and a run of hexadecimal digits that makes a square.
fn drop_unlikely(readings: &mut Vec<Reading>, ahead: Ahead) {
    let is_square = |reading: &Reading| {
        let (rows, cols) = reading.size();
        reading.layout == Layout::Paragraph && rows == cols
    };
    let has = |layout| readings.iter().any(|reading| reading.layout == layout);
    let is_hex = ahead.options.cells == Cells::Hex;
    if has(Layout::Sized) && ahead.lines[0].lone_word().is_some() {
        readings.retain(|reading| reading.layout != Layout::Paragraph);
    } else if readings.iter().any(is_square) {
        // Blank lines may still part a square into several boards.
        let is_part = |reading: &Reading| {
            let next = ahead.lines.get(reading.len);
            reading.size().0 > 1 && next.is_some_and(|line| line.row().is_none())
        };
        let len =
            readings.iter().filter(|reading| is_square(reading)).map(|square| square.len).max();
        readings.retain(|reading| match reading.layout {
            Layout::Paragraph => {
                is_square(reading) || (Some(reading.len) < len && is_part(reading))
            }
            Layout::Flat => is_hex,
            _ => false,
        });
    } else if is_hex && has(Layout::Flat) {
        readings.retain(|reading| reading.layout == Layout::Flat);
    }
}

/// Boards with nothing to mark their ends are taken only at a size that is given.
fn needs_size(reading: &Reading, ahead: Ahead) -> bool {
    let is_unmarked = reading.layout == Layout::Stacked
        || (reading.layout == Layout::Flat && ahead.options.cells != Cells::Hex);
    is_unmarked && ahead.options.size.is_none()
}

fn ambiguity<'t>(readings: &[Reading], ahead: Ahead<'_, 't>) -> Fault<'t> {
    let mut described: Vec<_> = readings.iter().map(Reading::describe).collect();
    if readings.len() == 1 {
        described.push("a row of a board of another shape".to_owned());
    }
    let message = format!("this line could be {}", described.join(", or "));
    let mut values: Vec<_> = readings.iter().map(|reading| named(reading.size())).collect();
    values.dedup();
    if values.len() < readings.len() {
        return Fault::at(ahead.lines[0].place, message + "; write the boards in brackets");
    }
    Fault {
        remedy: Some(Remedy { values, ..Remedy::change("size") }),
        ..Fault::at(ahead.lines[0].place, message)
    }
}

fn unexpected<'t>(ahead: Ahead<'_, 't>) -> Fault<'t> {
    let line = &ahead.lines[0];
    let words = line.row().map_or(&[][..], |row| row.words());
    let bad_cell = |word: &&'t str| ahead.options.cells.tile(word, ahead.options.largest).err();
    let message =
        "this begins no board; part boards with a blank line, and write a column as [[2],[4]]";
    words.iter().find_map(bad_cell).unwrap_or_else(|| Fault::at(line.place, message))
}
