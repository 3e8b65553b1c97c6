//! Compares the speed of the `slidegraph` command with that of plain baseline programs, and prints the
//! tables of `docs/performance.md`. To run the benchmark:
//!
//! ```sh
//! cargo build --release && cargo run --release --example benchmark [SEED]
//! ```

mod census_baseline;
mod game_baseline;
mod process;
mod puzzle_baseline;
mod small_boards;

use std::error::Error;

use game_baseline::Game;
use process::{Job, least_times};
use slidegraph::generate::{Family, Generator};
use slidegraph::{Board, input};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const POSITION: &str = "1024 512 256 128\n16 64 8 32\n2 0 4 2\n0 8 2 0";
const ENDGAME: &str = "32768 16384 8192 4096\n1024 2048 2 4\n0 8 2 0\n2 0 4 2";
/// No tile is this large, so a game with this value as its lock has no locked tile.
const NO_LOCK: u64 = u64::MAX;

/// One piece of work that both a baseline and slidegraph do.
struct Race<'a> {
    name: &'a str,
    /// The texts that are given on standard input, one to each process.
    inputs: &'a [String],
    /// The arguments for [`run_baseline`].
    baseline: &'a str,
    /// The arguments for slidegraph.
    command: &'a str,
    /// The JSON pointer to the number in slidegraph's output that must equal the baseline's answer.
    answer: &'a str,
}

fn main() -> Outcome {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let seed = match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["baseline", work @ ..] => return run_baseline(work),
        [seed] => seed.parse()?,
        _ => 0,
    };
    println!("| Work | Baseline | slidegraph | All cores | One thread | One thread, portable |");
    println!("| --- | --- | --- | --- | --- | --- |");
    race_the_puzzle(seed)?;
    race_the_real_game()?;
    println!();
    compare_uses(seed)
}

/// Runs one baseline, and prints its answer. The benchmark starts its own program again for this, so
/// that a baseline's time includes starting a process, as slidegraph's time does.
fn run_baseline(work: &[&str]) -> Outcome {
    let text = std::io::read_to_string(std::io::stdin())?;
    let answer = match work {
        ["solve", moves] => puzzle_baseline::max_tile(&board(&text)?, moves.parse()?) as f64,
        ["count", moves] => puzzle_baseline::distinct_boards(&board(&text)?, moves.parse()?) as f64,
        ["census", max_tile] => census_baseline::most_states(3, 3, max_tile.parse()?) as f64,
        ["game"] => Game::new(3, 3, &[], NO_LOCK, None).count() as f64,
        ["odds", goal] => Game::new(3, 3, &[], NO_LOCK, Some(goal.parse()?)).odds(None),
        ["position", moves] => {
            Game::new(4, 4, &tiles(&text)?, NO_LOCK, None).odds(Some(moves.parse()?))
        }
        ["locked", lock, goal] => {
            Game::new(4, 4, &tiles(&text)?, lock.parse()?, Some(goal.parse()?)).odds(None)
        }
        _ => return Err("no such baseline".into()),
    };
    println!("{answer}");
    Ok(())
}

fn board(text: &str) -> Outcome<Board> {
    Ok(input::parse(text)?.entries.remove(0).board)
}

fn tiles(text: &str) -> Outcome<Vec<u64>> {
    Ok(board(text)?.tiles().iter().map(|tile| tile.value()).collect())
}

/// Returns the text of one random square board of each family.
fn random_boards(seed: u64, families: &[Family], side: usize) -> Outcome<Vec<String>> {
    families
        .iter()
        .map(|&family| Ok(Generator::new(seed).board(family, side)?.to_string()))
        .collect()
}

fn race_the_puzzle(seed: u64) -> Outcome {
    use Family::{Dense, Half, HalfLow, High, Low, Outlier, Sparse};
    let races = [
        Race {
            name: "Solve seven 20x20 boards, 10 moves",
            inputs: &random_boards(seed, &[Dense, Low, High, Half, HalfLow, Sparse, Outlier], 20)?,
            baseline: "solve 10",
            command: "solve -k 10",
            answer: "/max_tile",
        },
        Race {
            name: "Solve three 20x20 boards, 12 moves",
            inputs: &random_boards(seed, &[Dense, Low, Half], 20)?,
            baseline: "solve 12",
            command: "solve -k 12",
            answer: "/max_tile",
        },
        Race {
            name: "Count 20x20, 12 moves",
            inputs: &random_boards(seed, &[Dense], 20)?,
            baseline: "count 12",
            command: "stats --dedup global --symmetry none -k 12",
            answer: "/distinct_boards",
        },
        Race {
            name: "Count 6x6, 24 moves",
            inputs: &random_boards(seed, &[Dense], 6)?,
            baseline: "count 24",
            command: "stats --dedup global --symmetry none -k 24",
            answer: "/distinct_boards",
        },
        Race {
            name: "Census of 3x3, tiles up to 16",
            inputs: &[String::new()],
            baseline: "census 16",
            command: "census --size 3 --max-tile 16 -k all",
            answer: "/most_states/states",
        },
    ];
    races.iter().try_for_each(run_race)
}

fn race_the_real_game() -> Outcome {
    let races = [
        Race {
            name: "Real game: count 3x3",
            inputs: &[String::new()],
            baseline: "game",
            command: "stats --spawn --new 3x3",
            answer: "/total_states",
        },
        Race {
            name: "Real game: odds of 512 on 3x3",
            inputs: &[String::new()],
            baseline: "odds 512",
            command: "odds --new 3x3 --goal 512",
            answer: "/value",
        },
        Race {
            name: "Real game: a 4x4 position, 7 moves",
            inputs: &[POSITION.into()],
            baseline: "position 7",
            command: "odds -k 7",
            answer: "/value",
        },
        Race {
            name: "Real game: ten free cells, to 128",
            inputs: &[ENDGAME.into()],
            baseline: "locked 1024 128",
            command: "odds --lock 1024 --goal 128",
            answer: "/value",
        },
    ];
    races.iter().try_for_each(run_race)
}

/// Prints a row with the times of the baseline and of slidegraph, and how many times as fast slidegraph
/// is in three settings. Panics if slidegraph and the baseline give different answers.
fn run_race(race: &Race) -> Outcome {
    let ours = |flags| Job::slidegraph(&format!("{} --format json {flags}", race.command));
    let jobs = [
        Job::baseline(race.baseline)?,
        ours("")?,
        ours("--threads 1")?,
        ours("--threads 1 --kernel portable")?,
    ];
    let [(baseline_seconds, answers), settings @ ..] = least_times(&jobs, race.inputs, true)?;
    print!("| {} | {baseline_seconds:.2} s | {:.3} s |", race.name, settings[0].0);
    for (seconds, outputs) in settings {
        for (expected, output) in answers.iter().zip(outputs) {
            let expected: f64 = expected.trim().parse()?;
            let output: serde_json::Value = serde_json::from_str(&output)?;
            let actual = output.pointer(race.answer).and_then(serde_json::Value::as_f64);
            let agrees = actual.is_some_and(|actual| (actual - expected).abs() <= 1e-9 * expected);
            assert!(agrees, "{}: expected {expected}, got {actual:?}", race.name);
        }
        print!(" {:.1}x |", baseline_seconds / seconds);
    }
    println!();
    Ok(())
}

/// Prints a table that compares the times of slidegraph's own commands on the same input.
fn compare_uses(seed: u64) -> Outcome {
    let large = random_boards(seed, &[Family::Dense], 20)?;
    let mut generator = Generator::new(seed);
    let batch = (0..100_000).map(|_| Ok(format!("4\n{}\n", generator.board(Family::Dense, 4)?)));
    let batch = [batch.collect::<Outcome<String>>()?];
    println!("| Command | Compared with | Times as long |\n| --- | --- | --- |");
    compare("20x20", &large, "export --format svg -k 13", "stats -k 13")?;
    compare("20x20", &large, "export --format json -k 11", "stats -k 11")?;
    compare("20x20", &large, "solve --all -k 12", "solve -k 12")?;
    compare("100,000 boards of 4x4", &batch, "stats --summary --threads 1", "stats --summary")
}

fn compare(name: &str, inputs: &[String], command: &str, other: &str) -> Outcome {
    let jobs = [Job::slidegraph(command)?, Job::slidegraph(other)?];
    let [(seconds, _), (other_seconds, _)] = least_times(&jobs, inputs, false)?;
    println!("| `{command}`, {name} | `{other}` | {:.1} |", seconds / other_seconds);
    Ok(())
}
