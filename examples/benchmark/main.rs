//! Times slidegraph beside a plain baseline, and prints the tables of `docs/performance.md`.
//!
//! `cargo run --release --example benchmark [SEED]` takes about four minutes and 6 GB.

mod baseline;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use slidegraph::generate::{Family, Generator};
use slidegraph::{Backend, Board, Dedup, Search, Symmetry};

const ROUNDS: usize = 3;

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

fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// Other work on the machine can only add time, so the least is the truest.
fn least(times: [f64; ROUNDS]) -> f64 {
    times.into_iter().fold(f64::INFINITY, f64::min)
}

/// The contestants take turns, so that a slow spell of the machine falls on all of them.
fn compare(name: &str, moves: u32, baseline: impl Fn(), work: impl Fn(&Search)) {
    let search = |threads, backend| {
        Search::new().moves(moves).dedup(Dedup::Global).threads(threads).backend(backend)
    };
    let setups = [(0, Backend::Auto), (1, Backend::Auto), (1, Backend::Portable)];
    let rounds = [(); ROUNDS].map(|()| {
        (
            seconds(&baseline),
            setups.map(|(threads, backend)| seconds(|| work(&search(threads, backend)))),
        )
    });
    let baseline = least(rounds.map(|(baseline, _)| baseline));
    print!("| {name} | {baseline:.1} s |");
    for setup in 0..setups.len() {
        print!(" {:.1}x |", baseline / least(rounds.map(|(_, ours)| ours[setup])));
    }
    println!();
}

fn solve(name: &str, boards: &[Board], moves: u32) {
    let search = Search::new().moves(moves);
    let answers: Vec<_> =
        boards.iter().map(|board| search.solve(board).replay.max_tile()).collect();
    let baseline = || {
        for (board, answer) in boards.iter().zip(&answers) {
            assert_eq!(baseline::max_tile(board, moves), answer.value());
        }
    };
    compare(name, moves, baseline, |search| {
        for (board, &answer) in boards.iter().zip(&answers) {
            assert_eq!(search.solve(board).replay.max_tile(), answer);
        }
    });
}

/// Symmetry is on while slidegraph is timed, and off to compare the counts.
fn count(name: &str, board: &Board, moves: u32) {
    let boards = Search::new().moves(moves).symmetry(Symmetry::None).stats(board).distinct_boards;
    let baseline = || assert_eq!(baseline::distinct_boards(board, moves), boards);
    compare(name, moves, baseline, |search| assert_eq!(search.stats(board).stopped, None));
}

fn scale(board: &Board, moves: u32, dedup: Dedup) {
    let peak = Arc::new(AtomicU64::new(0));
    let seen = peak.clone();
    let search = Search::new()
        .moves(moves)
        .dedup(dedup)
        .on_progress(move |progress| _ = seen.fetch_max(progress.memory, Relaxed));
    let stats = search.stats(board);
    assert_eq!(stats.stopped, None);
    let seconds = least([(); ROUNDS].map(|()| seconds(|| drop(search.stats(board)))));
    let (side, states) = (board.rows(), stats.total_states);
    let (nanoseconds, bytes) = (seconds * 1e9 / states as f64, peak.load(Relaxed) / states);
    println!("| {side}x{side} | {moves} | {dedup} | {states} | {nanoseconds:.0} ns | {bytes} B |");
}
