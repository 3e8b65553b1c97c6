//! Tests the tables that store the real game on disk: resuming, lookups, damage and old formats.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use slidegraph::game::{Game, GameError, Goal, Player, SolvedGame, Start, TableError};
use slidegraph::{Board, Stage, Stop, Transform};
use tempfile::tempdir;

use crate::game::{assert_near, states, tile, whole};

const NEW: Start = Start::New { rows: 2, cols: 3 };

/// Returns the name and the bytes of each file in `folder`.
pub fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect()
}

/// Writes `files` into a new temporary folder.
fn restore(files: &BTreeMap<String, Vec<u8>>) -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

/// Returns a game that cancels itself after it has worked on this number of `layers`.
fn stopping_after(layers: usize) -> Game {
    let (flag, seen) = (Arc::new(AtomicBool::new(false)), AtomicUsize::new(0));
    whole()
        .cancel_on(flag.clone())
        .on_progress(move |_| flag.store(seen.fetch_add(1, Relaxed) >= layers, Relaxed))
}

/// Returns a sample of the states of the whole 2x3 game, each with its expected score.
fn positions() -> Vec<(Start, f64)> {
    states(&NEW).into_iter().step_by(211).map(|(board, value)| (board.into(), value)).collect()
}

#[test]
fn a_table_built_in_many_runs_is_the_one_built_in_one() {
    let (unbroken, broken) = (tempdir().unwrap(), tempdir().unwrap());
    let expected = whole().table(unbroken.path()).odds(&NEW).unwrap();
    assert_eq!(expected.value, whole().odds(&NEW).unwrap().value);
    let runs = (0..99).map(|_| stopping_after(17).table(broken.path()).odds(&NEW).unwrap());
    assert!(runs.take_while(|odds| odds.stopped == Some(Stop::Cancelled)).count() > 10);
    assert!(contents(broken.path()) == contents(unbroken.path()));
}

#[test]
fn a_finished_table_answers_what_it_holds_and_nothing_else() {
    let folder = tempdir().unwrap();
    let game = whole().table(folder.path()).allow_ones(true);
    assert_eq!(game.odds(&NEW).unwrap().from_table, Some(false));
    for (start, value) in positions() {
        let odds = game.odds(&start).unwrap();
        assert_eq!((odds.value, odds.from_table), (Some(value), Some(true)));
    }
    for foreign in [[[4096, 2, 0], [0, 0, 0]], [[1, 1, 2], [0, 0, 4]], [[16, 16, 16], [16, 16, 16]]]
    {
        let start = Board::new(foreign).unwrap().into();
        let odds = game.odds(&start).unwrap();
        assert_eq!((odds.is_outside_table, odds.from_table), (true, Some(false)));
        assert_eq!(odds.options, whole().allow_ones(true).odds(&start).unwrap().options);
    }
}

#[test]
fn a_count_with_a_higher_sum_continues_from_a_lower_sum() {
    let (folder, start, stages) =
        (tempdir().unwrap(), Start::New { rows: 3, cols: 3 }, Arc::new(Mutex::new(Vec::new())));
    for sum in [30, 60, 40] {
        let seen = stages.clone();
        let game = whole().max_sum(sum).table(folder.path()).on_progress(move |progress| {
            seen.lock().unwrap().push((progress.stage, progress.place.unwrap().number()))
        });
        assert_eq!(game.count(&start).unwrap(), whole().max_sum(sum).count(&start).unwrap());
    }
    let stages = stages.lock().unwrap();
    assert!(
        stages.contains(&(Stage::Resuming, 32)) && stages.len() == 1 + (4..=60).step_by(2).count(),
        "{stages:?}"
    );
}

#[test]
fn damage_is_named_or_repaired_and_never_gives_a_wrong_value() {
    let folder = tempdir().unwrap();
    whole().table(folder.path()).odds(&NEW).unwrap();
    let (intact, positions) = (contents(folder.path()), positions());
    for (name, bytes) in intact.iter().filter(|(_, bytes)| !bytes.is_empty()) {
        let altered =
            bytes.iter().enumerate().map(|(at, byte)| byte ^ u8::from(at % 199 == 150)).collect();
        for damaged in
            [altered, bytes[..bytes.len() / 2].to_vec(), bytes[..bytes.len() - 3].to_vec()]
        {
            let folder =
                restore(&intact.clone().into_iter().chain([(name.clone(), damaged)]).collect());
            let game = whole().table(folder.path());
            let is_repaired = game.odds(&NEW).is_ok() && contents(folder.path()) == intact;
            let mut named = 0;
            for (start, value) in &positions {
                match game.odds(start) {
                    Ok(odds) => assert_eq!(odds.value, Some(*value)),
                    Err(GameError::Table(TableError::Damaged(file))) => {
                        named += usize::from(file.ends_with(name) || name.ends_with("json"))
                    }
                    Err(error) => panic!("{name}: {error}"),
                }
            }
            assert!(is_repaired || named > 0, "{name}");
        }
    }
}

#[test]
fn a_folder_that_is_not_this_table_is_left_as_it_was() {
    let folder = tempdir().unwrap();
    stopping_after(9).table(folder.path()).odds(&NEW).unwrap();
    let unfinished = contents(folder.path());
    let with = |name: &str, text: &str| {
        unfinished.clone().into_iter().chain([(name.to_owned(), text.into())]).collect()
    };
    let other_start = Board::new([[2, 2, 0], [0, 0, 0]]).unwrap().into();
    let cases = [
        (unfinished.clone(), whole().fours(0.5), NEW, "a new 4 set to 0.1, not 0.5"),
        (
            unfinished.clone(),
            whole().goal(Goal::Tile(tile(64))),
            NEW,
            "has the goal set to score, not 64",
        ),
        (
            unfinished.clone(),
            whole(),
            Start::New { rows: 3, cols: 2 },
            "has the shape 2x3, not 3x2",
        ),
        (unfinished.clone(), whole(), other_start, "unfinished"),
        (with("notes.txt", "mine"), whole(), NEW, "notes.txt is not part of a table"),
        (
            [("values".to_owned(), b"mine".to_vec())].into(),
            whole(),
            NEW,
            "values is not part of a table",
        ),
        (with("slidegraph-table.json", r#"{"format":4}"#), whole(), NEW, "newer format 4"),
    ];
    for (files, game, start, words) in cases {
        let folder = restore(&files);
        let error = game.table(folder.path()).odds(&start).unwrap_err().to_string();
        assert!(error.contains(words) && contents(folder.path()) == files, "{error}");
    }
}

#[test]
fn a_second_run_is_turned_away_while_the_first_writes() {
    assert_second_run_is_turned_away(tempdir().unwrap());
    let begun = tempdir().unwrap();
    let _ = whole().table(begun.path()).cancel_on(Arc::new(true.into())).odds(&NEW);
    assert!(!contents(begun.path()).is_empty());
    assert_second_run_is_turned_away(begun);
}

fn assert_second_run_is_turned_away(folder: tempfile::TempDir) {
    let refusals = Arc::new(AtomicUsize::new(0));
    let (second, seen) = (whole().table(folder.path()), refusals.clone());
    let first = whole().table(folder.path()).on_progress(move |_| {
        assert!(matches!(second.odds(&NEW), Err(GameError::Table(TableError::Busy(_)))));
        seen.fetch_add(1, Relaxed);
    });
    assert_near(first.odds(&NEW).unwrap().value.unwrap(), 480.258271776);
    assert!(refusals.load(Relaxed) > 200);
}

/// Returns the files of the table that an earlier release stored in this `format`.
fn stored_table(format: u32) -> BTreeMap<String, Vec<u8>> {
    contents(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/table-format-{format}")),
    )
}

/// Returns the start and the rules of the stored table of this `format`.
fn stored_game(format: u32) -> (Start, Game) {
    match format {
        1 => (Start::New { rows: 1, cols: 5 }, whole()),
        _ => (
            Board::new([[2, 0, 0, 0, 1024, 1024]]).unwrap().into(),
            whole().never_merge(tile(1024)),
        ),
    }
}

/// Users have tables of format 2. If this test fails, fix the reader and leave the stored files alone.
#[test]
fn a_table_of_format_2_still_opens() {
    let stored = stored_table(2);
    let folder = restore(&stored);
    let (start, game) = stored_game(2);
    let entries = |solved: SolvedGame| {
        let mut entries = Vec::new();
        for layer in solved.layers().map(Result::unwrap) {
            entries.extend(layer.afterstates().zip(layer.values().to_vec()));
        }
        entries
    };
    let from_table = entries(SolvedGame::open(folder.path()).unwrap());
    assert!(from_table.len() > 50);
    assert_eq!(from_table, entries(game.solve(&start).unwrap()));
    assert_eq!(Game::new().table(folder.path()).odds(&start).unwrap().from_table, Some(true));
    assert!(contents(folder.path()) == stored);
}

#[test]
fn an_old_table_that_lost_a_file_is_rebuilt_in_its_own_format() {
    for format in [1, 2] {
        let (start, game) = stored_game(format);
        for lost in ["slidegraph-table.json", "journal", "values"] {
            let mut files = stored_table(format);
            files.remove(lost);
            let folder = restore(&files);
            game.clone().table(folder.path()).odds(&start).unwrap();
            assert!(contents(folder.path()) == stored_table(format), "{format}: {lost}");
        }
    }
}

/// Returns the files of a finished table in `format`. The table is like the stored table of that
/// format, except that half of its new tiles are 4s.
fn table_with_other_fours(format: u32) -> BTreeMap<String, Vec<u8>> {
    let (start, game) = stored_game(format);
    let folder = tempdir().unwrap();
    if format < 3 {
        // The library continues a table in the format that the table's manifest names.
        let name = "slidegraph-table.json";
        let manifest = String::from_utf8(stored_table(format)[name].clone()).unwrap();
        fs::write(folder.path().join(name), manifest.replace("0.1", "0.5")).unwrap();
    }
    game.fours(0.5).table(folder.path()).odds(&start).unwrap();
    contents(folder.path())
}

#[test]
fn values_from_a_table_with_other_rules_are_noticed() {
    for format in [1, 2, 3] {
        let (start, game) = stored_game(format);
        let folder = if format < 3 { restore(&stored_table(format)) } else { tempdir().unwrap() };
        let game = game.table(folder.path());
        let right = game.odds(&start).unwrap().value;
        let values = folder.path().join("values");
        let foreign = &table_with_other_fours(format)["values"];
        assert_eq!(foreign.len() as u64, values.metadata().unwrap().len());

        // A `values` file of half the length simulates a table that is still unfinished.
        for len in [foreign.len(), foreign.len() / 2] {
            fs::write(&values, &foreign[..len]).unwrap();
            let error = game.odds(&start).unwrap_err();
            assert!(
                matches!(&error, GameError::Table(TableError::Damaged(file)) if *file == values),
                "{format}: {error}"
            );
            fs::remove_file(&values).unwrap();
            assert_eq!(game.odds(&start).unwrap().value, right);
        }
    }
}

/// Users have tables of format 1. If this test fails, fix the reader and leave the stored files alone.
#[test]
fn a_table_of_format_1_still_opens() {
    let stored = stored_table(1);
    let (folder, start) = (restore(&stored), Start::New { rows: 1, cols: 5 });
    let states = states(&start);
    for (board, value) in &states {
        let odds = whole().table(folder.path()).odds(&board.clone().into()).unwrap();
        assert_near(odds.value.unwrap(), *value);
        assert_eq!(odds.from_table, Some(true));
    }
    assert!(states.len() > 250 && contents(folder.path()) == stored);
}

#[test]
fn what_a_power_cut_or_a_copy_does_to_a_table_costs_no_whole_layer() {
    let folder = tempdir().unwrap();
    whole().table(folder.path()).odds(&NEW).unwrap();
    let intact = contents(folder.path());
    let manifest = "slidegraph-table.json";
    let journal = &intact["journal"];
    let mut half_zeroed = journal.clone();
    half_zeroed[journal.len() - 12..].fill(0);
    let crlf = String::from_utf8_lossy(&intact[manifest]).replace('\n', "\r\n").into_bytes();
    let changes = [
        ("journal", Some(half_zeroed)),
        ("journal", Some(journal[..journal.len() / 3].to_vec())),
        ("journal", None),
        (manifest, None),
        (manifest, Some(crlf)),
        ("Thumbs.db", Some(vec![1])),
        ("desktop.ini", Some(vec![1])),
    ];
    for (name, bytes) in changes {
        let mut files = intact.clone();
        files.remove(name);
        files.extend(bytes.map(|bytes| (name.to_owned(), bytes)));
        let folder = restore(&files);
        // A run that is cancelled at once must not have thrown anything away.
        let _ = stopping_after(0).table(folder.path()).odds(&NEW);
        assert!(
            ["boards", "values"].iter().all(|&file| contents(folder.path())[file] == intact[file]),
            "{name}"
        );
        assert_near(whole().table(folder.path()).odds(&NEW).unwrap().value.unwrap(), 480.258271776);
    }
}

#[test]
fn a_table_knows_its_rules_and_answers_any_rotation_or_reflection_of_a_position() {
    let folder = tempdir().unwrap();
    let start = Board::new([[2, 0, 0], [0, 0, 2], [16, 64, 4]]).unwrap();
    let game = whole().lock(tile(16)).goal(Goal::Tile(tile(32))).fours(0.2);
    let value = game.table(folder.path()).odds(&start.clone().into()).unwrap().value;
    let solved = SolvedGame::open(folder.path()).unwrap();
    for transformed in Transform::ALL.map(|transform| start.transformed(transform)) {
        assert_eq!(solved.odds(&transformed).unwrap().unwrap().value, value);
        let odds = Game::new().table(folder.path()).odds(&transformed.into()).unwrap();
        assert_eq!((odds.value, odds.from_table), (value, Some(true)));
    }
    let grown = Board::new([[2, 0, 0], [0, 2, 16], [16, 64, 4]]).unwrap();
    assert_eq!(
        Game::new().table(folder.path()).odds(&grown.into()).unwrap().from_table,
        Some(true)
    );
}

#[test]
fn a_table_that_cannot_be_recovered_says_to_delete_the_folder() {
    let (start, game) = stored_game(1);
    let manifest = "slidegraph-table.json";
    let cases = [
        (None, None),
        (None, Some(Vec::new())),
        (None, Some(vec![7; 480])),
        (Some(b"{".to_vec()), None),
    ];
    for (manifest_bytes, journal_bytes) in cases {
        let mut files = stored_table(1);
        for (name, bytes) in [(manifest, manifest_bytes), ("journal", journal_bytes)] {
            files.remove(name);
            files.extend(bytes.map(|bytes| (name.to_owned(), bytes)));
        }
        let folder = restore(&files);
        let error = game.clone().table(folder.path()).odds(&start).unwrap_err().to_string();
        assert!(error.contains("delete the folder") && contents(folder.path()) == files, "{error}");
    }
}

/// A table's path can come to mean another folder when the process changes its working directory.
/// That would disturb the tests in other threads, so this test changes a symbolic link instead.
#[cfg(unix)]
#[test]
fn an_open_table_keeps_its_files_when_its_path_comes_to_mean_another_folder() {
    let (first, second, links) =
        (restore(&stored_table(1)), restore(&stored_table(2)), tempdir().unwrap());
    let link = links.path().join("table");
    std::os::unix::fs::symlink(first.path(), &link).unwrap();
    let solved = SolvedGame::open(&link).unwrap();
    fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink(second.path(), &link).unwrap();
    assert_eq!(
        solved.layers().map(Result::unwrap).count(),
        SolvedGame::open(first.path()).unwrap().layers().count()
    );
}

#[test]
fn playing_given_moves_takes_the_rules_of_a_table_and_never_builds_one() {
    let player = Player::Moves("LRL".parse().unwrap());
    let (start, game) = stored_game(2);
    let parent = tempdir().unwrap();
    let error = Game::new().table(parent.path().join("new")).play(&start, &player, 0).unwrap_err();
    assert!(error.remedy().unwrap().unset && contents(parent.path()).is_empty(), "{error}");

    let mut unfinished = stored_table(2);
    unfinished.insert("values".to_owned(), Vec::new());
    let folder = restore(&unfinished);
    let played = Game::new().table(folder.path()).play(&start, &player, 0).unwrap();
    assert_eq!(played, game.play(&start, &player, 0).unwrap());
    assert!(contents(folder.path()) == unfinished);
}
