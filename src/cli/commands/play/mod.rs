//! The command `play`, which replays moves in the puzzle, or plays the real game with `--spawn`.
//!
//! This file holds the flags and runs the moves. `text.rs` writes the results as text.

mod text;

use clap::ValueEnum;
use slidegraph::game::{Played, Player};
use slidegraph::{Board, MovePath, ParseMovesError, Replay};

use super::path_picture::PathPicture;
use crate::answers::{Answers, Finding};
use crate::options::game::HEADING;
use crate::options::{Aim, GameRules, Moves, Resources, Seed, Source, only};
use crate::outcome::{Outcome, refuse};
use crate::output::Output;
use crate::session::Session;
use crate::terminal::Text;

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph play LUR board.txt
  slidegraph play left,up board.txt --format board | diff - mine.txt
  slidegraph play best --spawn --new 2x3 --seed 7 -o game.svg --animate")]
pub struct Args {
    /// The moves to make, such as LUR, "l u r" or left,up. Arrows and Korean (상하좌우, 위, 아래, 왼, 오)
    /// also work. With --spawn, `best` makes the best moves
    #[arg(value_name = "MOVES", value_parser = parse_player)]
    player: Player,
    /// The format of the output; `board` prints only the last board
    #[arg(long, value_enum, default_value = "text")]
    format: PlayFormat,
    /// Play the real game, in which a tile appears after each move
    #[arg(long, help_heading = HEADING)]
    spawn: bool,
    #[command(flatten, next_help_heading = HEADING)]
    seed: Seed,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    rules: GameRules,
    #[command(flatten)]
    aim: Aim,
    #[command(flatten)]
    picture: PathPicture,
    // Reset the heading, so that the help does not list FILE among the flags of the real game.
    #[command(flatten, next_help_heading = None::<&str>)]
    source: Source,
    #[command(flatten)]
    resources: Resources,
}

fn parse_player(text: &str) -> Result<Player, ParseMovesError> {
    if text.eq_ignore_ascii_case("best") {
        Ok(Player::Best)
    } else {
        text.parse().map(Player::Moves)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum PlayFormat {
    Text,
    Json,
    Board,
}

pub fn run(args: &Args) -> Outcome {
    if args.moves.moves.is_some() && args.player != Player::Best {
        return refuse(
            "-k sets how many moves `best` looks ahead, and has no effect when you give the moves; drop -k",
        );
    }
    let picture = args.picture.open(args.rules.inputs(&args.source, args.aim.table.as_deref()))?;
    if args.spawn {
        return run_game(args, picture);
    }
    args.rules.refuse_for_puzzle()?;
    let Player::Moves(path) = &args.player else {
        return refuse("`best` is for the real game; add --spawn, or use `slidegraph solve`");
    };
    if args.aim != Aim::default() || args.seed.seed.is_some() {
        return refuse(
            "--seed, --goal, --lock, --never-merge and --table are for the real game; add --spawn",
        );
    }
    run_puzzle(args, path, picture)
}

/// Replays `path` on each board of the input, with no new tiles.
fn run_puzzle(args: &Args, path: &MovePath, picture: Option<Output>) -> Outcome {
    let input = args.source.read(args.resources)?;
    let input = if picture.is_some() { only(input)? } else { input };
    let session = Session::start(args.resources, &input.entries);
    let replay = |board: &Board| Replay::new(board.clone(), path.clone());
    if let Some(picture) = picture {
        if picture.is_stdout() {
            return picture.conclude(&replay(&input.entries[0].board), None, &session, "");
        }
        picture.deliver(&replay(&input.entries[0].board), &session)?;
    }
    let answers = Answers {
        advice_at_limit: "give fewer boards",
        ..Answers::new(&session, &input, args.format == PlayFormat::Text)
    };
    answers.search(
        &session.search(args.moves.search()),
        |_, entry| {
            let replay = replay(&entry.board);
            let mut notes = Vec::new();
            // The text format itself says which moves change nothing, so it needs no notes.
            if args.format != PlayFormat::Text {
                for step in (0..path.len()).filter(|&step| text::changes_nothing(&replay, step)) {
                    notes.push(format!(
                        "board of line {}: move {} ({}) changes nothing",
                        entry.line,
                        step + 1,
                        path[step].name()
                    ));
                }
            }
            (replay, Finding { notes, ..Finding::default() })
        },
        |out, replay, index| match args.format {
            PlayFormat::Text => text::write_replay(out, replay),
            PlayFormat::Json => out.json(replay),
            PlayFormat::Board => text::write_rows(out, replay.last_board(), index),
        },
    )
}

/// Plays the real game from each board of the input.
fn run_game(args: &Args, picture: Option<Output>) -> Outcome {
    let input = args.rules.read(&args.source, args.resources)?;
    let input = if picture.is_some() { only(input)? } else { input };
    let session = Session::start(args.resources, &input.entries);
    let game = args.aim.apply(args.rules.to_game(args.moves.moves, &args.source, args.resources));
    let mut adviser = game.limits(session.limits()).adviser();
    let mut play = |index: usize| {
        let played =
            adviser.play(&args.rules.start(&input.entries[index]), &args.player, args.seed.get());
        let played = played.map_err(|error| session.explain(error).about(&input, index))?;
        let finding = played.stopped.into();
        Ok((played, finding))
    };
    let write = |out: &mut Text, played: &Played, index| match args.format {
        PlayFormat::Text => text::write_game(out, played),
        PlayFormat::Json => out.json(played),
        PlayFormat::Board => text::write_rows(out, &played.boards[played.path.len()], index),
    };
    let answers = Answers::new(&session, &input, args.format == PlayFormat::Text);
    let Some(picture) = picture else {
        return answers.print((0..input.entries.len()).map(play), write);
    };
    let (played, finding) = play(0)?;
    if picture.is_stdout() {
        return picture.conclude(&played, played.stopped, &session, "lower -k");
    }
    picture.deliver(&played, &session)?;
    answers.print(std::iter::once(Ok((played, finding))), write)
}
