//! Times the command beside plain baselines, as whole processes, and prints the tables of
//! `docs/performance.md`.
//!
//! `cargo build --release && cargo run --release --example benchmark [SEED]`

mod baseline;
mod game_baseline;
mod process;

use std::error::Error;

use game_baseline::Game;
use process::{Job, least_times};
use slidegraph::generate::{Family, Generator};
use slidegraph::{Board, input};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const POSITION: &str = "1024 512 256 128\n16 64 8 32\n2 0 4 2\n0 8 2 0";
const ENDGAME: &str = "32768 16384 8192 4096\n1024 2048 2 4\n0 8 2 0\n2 0 4 2";

fn main() -> Outcome {
    let args: Vec<_> = std::env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["baseline", work @ ..] => run_baseline(work),
        [seed] => print_tables(seed.parse()?),
        _ => print_tables(0),
    }
}

/// The baselines are this same program, so that they too pay for a process.
fn run_baseline(work: &[&str]) -> Outcome {
    let text = std::io::read_to_string(std::io::stdin())?;
    let board = || -> Outcome<Board> { Ok(input::parse(&text)?.entries.remove(0).board) };
    let tiles =
        || -> Outcome<Vec<_>> { Ok(board()?.tiles().iter().map(|tile| tile.value()).collect()) };
    let answer = match work {
        ["solve", moves] => baseline::max_tile(&board()?, moves.parse()?) as f64,
        ["count", moves] => baseline::distinct_boards(&board()?, moves.parse()?) as f64,
        ["game"] => Game::new(3, 3, &[], u64::MAX, None).count() as f64,
        ["odds", goal] => Game::new(3, 3, &[], u64::MAX, Some(goal.parse()?)).odds(None),
        ["position", moves] => {
            Game::new(4, 4, &tiles()?, u64::MAX, None).odds(Some(moves.parse()?))
        }
        ["locked", lock, goal] => {
            Game::new(4, 4, &tiles()?, lock.parse()?, Some(goal.parse()?)).odds(None)
        }
        _ => return Err("no such baseline".into()),
    };
    println!("{answer}");
    Ok(())
}

fn print_tables(seed: u64) -> Outcome {
    use Family::*;
    let boards = |families: &[Family], side| -> Outcome<Vec<String>> {
        families
            .iter()
            .map(|&family| Ok(Generator::new(seed).board(family, side)?.to_string()))
            .collect()
    };
    let large = boards(&[Dense], 20)?;
    let small = boards(&[Dense], 6)?;
    let nothing = [String::new()];
    let seven = boards(&[Dense, Low, High, Half, HalfLow, Sparse, Outlier], 20)?;
    let three = boards(&[Dense, Low, Half], 20)?;

    println!("| Work | Baseline | All cores | One thread | One thread, portable |");
    println!("| --- | --- | --- | --- | --- |");
    race("Solve 20x20, 10 moves, seven families", &seven, "solve 10", "solve -k 10", "max_tile")?;
    race("Solve 20x20, 12 moves, three families", &three, "solve 12", "solve -k 12", "max_tile")?;
    race(
        "Count 20x20, 12 moves",
        &large,
        "count 12",
        "stats --dedup global --symmetry none -k 12",
        "distinct_boards",
    )?;
    race(
        "Count 6x6, 24 moves",
        &small,
        "count 24",
        "stats --dedup global --symmetry none -k 24",
        "distinct_boards",
    )?;
    race("Real game: count 3x3", &nothing, "game", "stats --spawn --new 3x3", "total_states")?;
    race(
        "Real game: odds of 512 on 3x3",
        &nothing,
        "odds 512",
        "odds --new 3x3 --goal 512",
        "value",
    )?;
    race(
        "Real game: a 4x4 position, 7 moves",
        &[POSITION.into()],
        "position 7",
        "odds -k 7",
        "value",
    )?;
    race(
        "Real game: ten free cells, to 128",
        &[ENDGAME.into()],
        "locked 1024 128",
        "odds --lock 1024 --goal 128",
        "value",
    )?;

    let mut random = Generator::new(seed);
    let batch = (0..100_000).map(|_| Ok(format!("4\n{}\n", random.board(Dense, 4)?)));
    let batch = [batch.collect::<Outcome<String>>()?];
    println!("\n| Work | Beside | Times as long |\n| --- | --- | --- |");
    compare("20x20", &large, "export --format svg -k 13", "stats -k 13")?;
    compare("20x20", &large, "export --format json -k 11", "stats -k 11")?;
    compare("20x20", &large, "solve --all -k 12", "solve -k 12")?;
    compare("100,000 of 4x4", &batch, "stats --summary --threads 1", "stats --summary")
}

/// Prints how many times as fast as the baseline the command is, having compared their answers.
fn race(name: &str, inputs: &[String], baseline: &str, command: &str, key: &str) -> Outcome {
    let ours = |flags| Job::slidegraph(&format!("{command} --format json {flags}"));
    let jobs = [
        Job::baseline(baseline)?,
        ours("")?,
        ours("--threads 1")?,
        ours("--threads 1 --kernel portable")?,
    ];
    let [(baseline, answers), others @ ..] = least_times(&jobs, inputs, true)?;
    print!("| {name} | {baseline:.1} s |");
    for (seconds, outputs) in others {
        for (answer, output) in answers.iter().zip(outputs) {
            let (answer, output): (f64, serde_json::Value) =
                (answer.trim().parse()?, serde_json::from_str(&output)?);
            assert!(
                output[key].as_f64().is_some_and(|ours| (ours - answer).abs() <= 1e-9 * answer),
                "{name}"
            );
        }
        print!(" {:.1}x |", baseline / seconds);
    }
    println!();
    Ok(())
}

fn compare(name: &str, inputs: &[String], command: &str, beside: &str) -> Outcome {
    let jobs = [Job::slidegraph(command)?, Job::slidegraph(beside)?];
    let [(seconds, _), (other, _)] = least_times(&jobs, inputs, false)?;
    println!("| `{command}`, {name} | `{beside}` | {:.1} |", seconds / other);
    Ok(())
}
