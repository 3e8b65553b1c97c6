use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::ValueEnum;
use slidegraph::game::{Played, Player};
use slidegraph::{Board, ParseMovesError, Replay};

use super::path_picture::PathPicture;
use crate::answers::{Answers, Finding};
use crate::options::game::HEADING;
use crate::options::{Aim, GameRules, Moves, Resources, Seed, Source, only};
use crate::outcome::{Outcome, refuse};
use crate::output::Output;
use crate::session::{Limited, Session};
use crate::terminal::{Text, write_path};

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph play LUR board.txt
  slidegraph play left,up board.txt --format board | diff - mine.txt
  slidegraph play best --spawn --new 2x3 --seed 7 -o game.svg --animate")]
pub struct Args {
    /// The moves: LUR, "l u r", left,up, arrows, or Korean (상하좌우, 위, 아래, 왼, 오); or `best`
    #[arg(value_name = "MOVES", value_parser = parse_player)]
    player: Player,
    /// How to write the result; `board` is only the rows of the last board
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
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
    #[command(flatten)]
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
enum Format {
    Text,
    Json,
    Board,
}

pub fn run(args: &Args) -> Outcome {
    if args.moves.moves.is_some() && args.player != Player::Best {
        return refuse(
            "-k is how far `best` looks ahead, and has no effect on given moves; drop it",
        );
    }
    let output = args.picture.open(args.rules.inputs(&args.source, args.aim.table.as_deref()))?;
    if args.spawn {
        return run_game(args, output);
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
    let input = args.source.read(args.resources)?;
    let input = if output.is_some() { only(input)? } else { input };
    let session = Session::start(args.resources, &input.entries);
    let replay = |board: &Board| Replay::new(board.clone(), path.clone());
    if let Some(output) = output {
        if output.is_stdout() {
            return output.conclude(&replay(&input.entries[0].board), None, &session, "");
        }
        output.deliver(&replay(&input.entries[0].board), &session)?;
    }
    let answers = Answers {
        less: "give fewer boards",
        ..Answers::new(&session, &input, args.format == Format::Text)
    };
    answers.search(
        &session.search(args.moves.search()),
        |_, entry| {
            let replay = replay(&entry.board);
            // The text says it anyway.
            let idle = (0..path.len())
                .filter(|&step| args.format != Format::Text && is_idle(&replay, step));
            let note = |step: usize| {
                format!(
                    "board of line {}: move {} ({}) changes nothing",
                    entry.line,
                    step + 1,
                    path[step].name()
                )
            };
            let notes = idle.map(note).collect();
            (replay, Finding { notes, ..Finding::default() })
        },
        |out, replay, index| match args.format {
            Format::Text => write_text(out, replay),
            Format::Json => out.json(replay),
            Format::Board => write_rows(out, replay.last_board(), index),
        },
    )
}

fn run_game(args: &Args, output: Option<Output>) -> Outcome {
    const LESS: &str = "lower -k";
    let input = args.rules.read(&args.source, args.resources)?;
    let input = if output.is_some() { only(input)? } else { input };
    let session = Session::start(args.resources, &input.entries);
    let mut adviser =
        args.aim.game(&args.rules, args.moves.moves, args.resources).within(&session).adviser();
    let mut play = |index: usize| {
        let played =
            adviser.play(&args.rules.start(&input.entries[index]), &args.player, args.seed.get());
        let played = played.map_err(|error| session.explain(error).about(&input, index))?;
        let finding = played.stopped.into();
        Ok((played, finding))
    };
    let write = |out: &mut Text, played: &Played, index| match args.format {
        Format::Text => write_game(out, played),
        Format::Json => out.json(played),
        Format::Board => write_rows(out, &played.boards[played.path.len()], index),
    };
    let answers = Answers::new(&session, &input, args.format == Format::Text);
    let Some(output) = output else {
        return answers.print((0..input.entries.len()).map(play), write);
    };
    let (played, finding) = play(0)?;
    if output.is_stdout() {
        return output.conclude(&played, played.stopped, &session, LESS);
    }
    output.deliver(&played, &session)?;
    answers.print(std::iter::once(Ok((played, finding))), write)
}

fn write_rows(out: &mut Text, board: &Board, index: usize) -> io::Result<()> {
    writeln!(out, "{}{board}", if index == 0 { "" } else { "\n" })
}

fn write_game(out: &mut Text, played: &Played) -> io::Result<()> {
    if let Some(stop) = played.stopped {
        writeln!(out, "Incomplete: {stop} before the game was over.")?;
    }
    writeln!(
        out,
        "Moves: {}. Score: {}. Largest tile: {}.",
        played.path.len(),
        out.bold(played.score),
        out.bold(played.max_tile)
    )?;
    for (step, direction) in
        played.path.iter().enumerate().filter(|&(step, _)| played.spawns[step].is_none())
    {
        writeln!(
            out,
            "{}. {}: {}",
            step + 1,
            direction.name(),
            out.bold(if played.forbidden[step] {
                "not allowed, because it would change a locked tile"
            } else {
                "changes nothing, so no tile appears"
            })
        )?;
    }
    write_path(out, &played.path, &played.boards, played.new_tiles())?;
    writeln!(out, "\n[ ] marks the tile that appeared after the move.")
}

fn is_idle(replay: &Replay, step: usize) -> bool {
    replay.boards()[step] == replay.boards()[step + 1]
}

fn write_text(out: &mut Text, replay: &Replay) -> io::Result<()> {
    let merges = replay.merges();
    for (step, direction) in replay.path().iter().enumerate() {
        let mut made = BTreeMap::new();
        for &position in &merges[step + 1] {
            *made.entry(replay.boards()[step + 1][position].value()).or_insert(0) += 1;
        }
        let sums = made.iter().map(|(&value, &times)| {
            let times = if times > 1 { format!(" ({times} times)") } else { String::new() };
            format!("{0}+{0}={value}{times}", value / 2)
        });
        let effect = match made.len() {
            0 if is_idle(replay, step) => out.bold("changes nothing"),
            0 => "no merge".to_owned(),
            _ => sums.collect::<Vec<_>>().join(", "),
        };
        writeln!(out, "{}. {}: {effect}", step + 1, direction.name())?;
    }
    writeln!(out, "Largest tile: {}", out.bold(replay.max_tile()))?;
    let has_merges = merges.iter().any(|cells| !cells.is_empty());
    write_path(out, replay.path(), replay.boards(), merges)?;
    if !has_merges {
        Ok(())
    } else {
        writeln!(out, "\n[ ] marks a tile that the move made by merging.")
    }
}
