//! Times slidegraph beside a plain baseline, and prints the tables of `docs/performance.md`.
//!
//! `cargo run --release --example benchmark [SEED]` takes about two minutes and 4 GB.

mod baseline;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use slidegraph::generate::{Family, Generator};
use slidegraph::{Backend, Board, Dedup, Search, Symmetry};

const ROUNDS: usize = 5;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    use Family::*;
    let seed = std::env::args().nth(1).map_or(Ok(0), |seed| seed.parse())?;
    let board = |family, side| Generator::new(seed).board(family, side);
    let boards = |families: &[Family]| {
        families.iter().map(|&family| board(family, 20)).collect::<Result<Vec<_>, _>>()
    };
    let (large, small) = (board(Dense, 20)?, board(Dense, 6)?);

    println!("| Work | Baseline | All cores | One thread | One thread, portable |");
    println!("| --- | --- | --- | --- | --- |");
    solve(
        "Solve 20x20, 10 moves, seven families",
        &boards(&[Dense, Low, High, Half, HalfLow, Sparse, Outlier])?,
        10,
    );
    solve("Solve 20x20, 12 moves, three families", &boards(&[Dense, Low, Half])?, 12);
    count("Count 20x20, 12 moves", &large, 12);
    count("Count 6x6, 24 moves", &small, 24);

    println!("\n| Board | Moves | Dedup | States | Time a state | Memory a state |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for (moves, dedup) in
        [(12, Dedup::Global), (14, Dedup::Global), (16, Dedup::Global), (14, Dedup::Depth)]
    {
        scale(&large, moves, dedup);
    }
    for moves in [10, 30, 100] {
        scale(&board(Dense, 5)?, moves, Dedup::Global);
    }
    Ok(())
}

/// The result of `work`, and the median of its times in seconds.
fn timed<R>(rounds: usize, work: impl Fn() -> R) -> (R, f64) {
    let mut runs: Vec<_> = (0..rounds)
        .map(|_| Instant::now())
        .map(|started| (work(), started.elapsed().as_secs_f64()))
        .collect();
    runs.sort_by(|a, b| a.1.total_cmp(&b.1));
    runs.swap_remove(rounds / 2)
}

fn compare<R>(name: &str, baseline_seconds: f64, moves: u32, work: impl Fn(&Search) -> R) {
    print!("| {name} | {:.0} ms |", baseline_seconds * 1e3);
    for (threads, backend) in [(0, Backend::Auto), (1, Backend::Auto), (1, Backend::Portable)] {
        let search =
            Search::new().moves(moves).dedup(Dedup::Global).threads(threads).backend(backend);
        print!(" {:.0}x |", baseline_seconds / timed(ROUNDS, || work(&search)).1);
    }
    println!();
}

fn solve(name: &str, boards: &[Board], moves: u32) {
    let (expected, seconds) = timed(3, || {
        boards.iter().map(|board| baseline::max_tile(board, moves)).collect::<Vec<_>>()
    });
    compare(name, seconds, moves, |search| {
        assert!(
            boards
                .iter()
                .map(|board| search.solve(board).replay.max_tile().value())
                .eq(expected.iter().copied())
        );
    });
}

/// Symmetry is on while slidegraph is timed, and off to compare the counts.
fn count(name: &str, board: &Board, moves: u32) {
    let (expected, seconds) = timed(1, || baseline::distinct_boards(board, moves));
    assert_eq!(
        Search::new().moves(moves).symmetry(Symmetry::None).stats(board).distinct_boards,
        expected
    );
    compare(name, seconds, moves, |search| search.stats(board));
}

fn scale(board: &Board, moves: u32, dedup: Dedup) {
    let peak = Arc::new(AtomicU64::new(0));
    let seen = peak.clone();
    let search = Search::new()
        .moves(moves)
        .dedup(dedup)
        .on_progress(move |progress| _ = seen.fetch_max(progress.memory, Relaxed));
    let (stats, seconds) = timed(3, || search.stats(board));
    assert_eq!(stats.stopped, None);
    let (side, states) = (board.rows(), stats.total_states);
    let (nanoseconds, bytes) = (seconds * 1e9 / states as f64, peak.load(Relaxed) / states);
    println!("| {side}x{side} | {moves} | {dedup} | {states} | {nanoseconds:.0} ns | {bytes} B |");
}
