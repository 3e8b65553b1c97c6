//! Compares the kernels that move packed boards with the plain rules, on every back end.

use std::ops::RangeInclusive;

use super::prepared::PreparedGame;
use super::settings::{Game, GameTask};
use crate::board::{Board, Move, Tile, Transform};
use crate::generate::Generator;
use crate::kernel::{Backend, Moved, PACK, Packed};

/// Prepares a game from `start`. The number `round` decides which optional rules the game has.
fn game_for_round(round: usize, start: Board, largest: Tile, backend: Backend) -> PreparedGame {
    let mut game = Game::new().moves(5).backend(backend);
    // A game refuses equal locked tiles that touch, so the largest tile is locked only if it is unique.
    let is_unique = start.tiles().iter().filter(|&&tile| tile == start.max_tile()).count() == 1;
    if round % 4 == 3 && is_unique && start.sum() > 0 {
        game = game.lock(start.max_tile());
    }
    let mut task = GameTask::Count;
    if round % 7 == 1 {
        game = game.never_merge(largest);
        task = GameTask::Odds;
    } else if round.is_multiple_of(5) {
        game = game.below(largest.doubled());
    }
    game.prepare(task, &start.into()).unwrap()
}

/// Packs the free cells of `board` without using the library's packer.
fn plain_pack(game: &PreparedGame, board: &Board) -> Packed {
    let cells = game.rules.locked.tiles().iter().zip(board.tiles());
    let free_tiles = cells.filter(|(lock, _)| lock.is_empty()).map(|(_, tile)| tile);
    let codes = free_tiles.map(|tile| u64::from(tile.rank().saturating_sub(1)));
    codes.enumerate().fold(0, |word, (nibble, code)| word | code << (4 * nibble))
}

/// Returns the smallest packed board among the rotations and reflections of `board` that leave the
/// locked tiles in their cells.
fn plain_canonical_form(game: &PreparedGame, board: &Board) -> Option<Packed> {
    let locked = &game.rules.locked;
    Transform::ALL
        .into_iter()
        .filter(|&transform| locked.transformed(transform) == *locked)
        .map(|transform| plain_pack(game, &board.transformed(transform)))
        .min()
}

/// Returns what a kernel must report for a move, or `None` if the move makes too large a tile.
fn expected_result(game: &PreparedGame, state: &Board, direction: Move) -> Option<Packed> {
    match game.rules.after(state, direction) {
        None => Some(Moved::BARRED),
        Some(after) if game.rules.is_at_limit(&after) => Some(Moved::AT_LIMIT),
        Some(after) if game.packer.pack(&after).is_none() => None,
        Some(after) => plain_canonical_form(game, &after),
    }
}

/// Asserts that the game's kernel moves `states` correctly, and returns the kernel's results.
fn assert_moves_match(game: &PreparedGame, states: &[Board; PACK]) -> Moved {
    let mut moved = Moved::BLANK;
    let packed = states.each_ref().map(|state| plain_pack(game, state));
    game.kernel.make_moves(&packed, true, &mut moved);
    let mut overflowed = false;
    for (index, state) in states.iter().enumerate() {
        assert_eq!(game.canonical_form(state), plain_canonical_form(game, state));
        for direction in Move::ALL {
            let actual = moved.after[direction as usize][index];
            match expected_result(game, state, direction) {
                Some(expected) => assert_eq!(actual, expected, "{direction} on {state:?}"),
                None => overflowed = true,
            }
        }
    }
    assert_eq!(moved.overflowed, overflowed);
    moved
}

#[test]
fn packed_moves_match_the_definition() {
    const EXPONENTS: [RangeInclusive<u8>; 3] = [1..=3, 1..=15, 13..=15];
    let mut random = Generator::new(1);
    let mut packs_with_overflow = 0;
    let mut moves_at_limit = 0;
    for (rows, cols) in (1..=16).flat_map(|rows| (1..=16 / rows).map(move |cols| (rows, cols))) {
        for round in 0..24 {
            let exponents = &EXPONENTS[round % 3];
            let mut random_board = |percent_full| {
                Board::from_tiles(
                    cols,
                    random.scatter(rows * cols, percent_full, exponents.clone()),
                )
            };
            for backend in Backend::each_available() {
                let game =
                    game_for_round(round, random_board(60), Tile::power(*exponents.end()), backend);
                let locked = &game.rules.locked;
                let states = std::array::from_fn(|_| {
                    let board = random_board(75);
                    Board::from_fn(rows, cols, |cell| {
                        if locked[cell].is_empty() { board[cell] } else { locked[cell] }
                    })
                });
                let moved = assert_moves_match(&game, &states);
                packs_with_overflow += usize::from(moved.overflowed);
                let results = moved.after.as_flattened();
                moves_at_limit += results.iter().filter(|&&after| after == Moved::AT_LIMIT).count();
            }
        }
    }
    assert!(packs_with_overflow > 50 && moves_at_limit > 50);
}
