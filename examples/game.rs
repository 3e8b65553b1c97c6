//! Solves the real game on a 2x3 board, rates the moves of one position, and plays one game.
//!
//! `cargo run --release --example game [SEED]`

use slidegraph::game::{Game, Goal, Player, Start};
use slidegraph::{Board, Move, Tile};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed: u64 = match std::env::args().nth(1) {
        Some(seed) => seed.parse()?,
        None => 0,
    };
    let start = Start::New { rows: 2, cols: 3 };
    let goal = Goal::Tile(Tile::new(64)?);
    let game = Game::new().goal(goal);

    // Solving the game once gives the value of every position that the game can reach.
    let solved = game.solve(&start)?;
    println!("The best play makes a 64 in {} of all 2x3 games.", goal.format(solved.value()?));

    let position = Board::new([[32, 8, 4], [0, 2, 2]])?;
    let odds = solved.odds(&position)?.ok_or("no 2x3 game reaches this position")?;
    println!("\nThe chance of a 64 after each move from this position:\n{position}");
    for direction in Move::ALL {
        match odds.options[&direction] {
            Some(chance) => println!("{:>5}: {}", direction.name(), goal.format(chance)),
            None => println!("{:>5}: changes nothing", direction.name()),
        }
    }

    // The seed decides which tiles appear, so the same seed always gives the same game.
    let played = game.play(&start, &Player::Best, seed)?;
    println!(
        "\nWith the seed {seed}, the best play makes {} moves and ends with a {}.",
        played.path.len(),
        played.max_tile
    );
    Ok(())
}
