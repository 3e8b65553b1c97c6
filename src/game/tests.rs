//! The packed kernels, on every back end, against the plain rules.

use super::rules::Rules;
use super::terms::Job;
use super::*;
use crate::board::{Board, Move, Tile, Transform};
use crate::generate::Generator;
use crate::kernel::{BATCH, Backend, Moved};

#[test]
fn packed_moves_match_the_definition() {
    let mut random = Generator::new(1);
    let shapes = (1..=16).flat_map(|rows| (1..=16 / rows).map(move |cols| (rows, cols)));
    let mut overflows = 0;
    let mut limits = 0;
    let backends = Backend::each_available();
    let rounds = shapes.flat_map(|shape| (0..24).map(move |round| (shape, round)));
    for (((rows, cols), round), backend) in
        rounds.flat_map(|round| backends.clone().map(move |backend| (round, backend)))
    {
        let exponents = [1..=3, 1..=15, 13..=15][round % 3].clone();
        let mut draw = |percent| {
            Board::from_tiles(cols, random.scatter(rows * cols, percent, exponents.clone()))
        };
        let start = draw(60);
        let mut game = Game::new().moves(5).backend(backend);
        // Equal locked tiles that touch are refused, so only one is locked.
        let is_alone = start.tiles().iter().filter(|&&tile| tile == start.max_tile()).count() == 1;
        game.lock = (round % 4 == 3 && is_alone && start.sum() > 0).then(|| start.max_tile());
        game.never_merge = (round % 7 == 1).then(|| Tile::power(*exponents.end()));
        game.below = (round % 5 == 0 && game.never_merge.is_none())
            .then(|| Tile::power(*exponents.end()).doubled());
        let job = if game.never_merge.is_some() { Job::Odds } else { Job::Count };
        let rules = Rules::of(&game, job, &start.into()).unwrap();
        let with_locks = |board: Board| {
            Board::from_fn(rows, cols, |at| {
                if rules.terms.locked[at].is_empty() { board[at] } else { rules.terms.locked[at] }
            })
        };
        let pack = |board: &Board| {
            let codes = rules
                .packing
                .free_cells()
                .map(|cell| u64::from(board.tiles()[cell].rank().saturating_sub(1)));
            codes.enumerate().fold(0, |word, (nibble, code)| word | code << (4 * nibble))
        };
        let least = |board: &Board| {
            let fits = |transform: &Transform| {
                rules.terms.locked.transformed(*transform) == rules.terms.locked
            };
            Transform::ALL
                .into_iter()
                .filter(fits)
                .map(|transform| pack(&board.transformed(transform)))
                .min()
        };
        let states: [Board; BATCH] = std::array::from_fn(|_| with_locks(draw(75)));
        let mut moved = Moved::BLANK;
        let mut overflowed = false;
        rules.kernel.make_moves(&states.each_ref().map(pack), true, &mut moved);
        for (index, state) in states.iter().enumerate() {
            assert_eq!(rules.canonical_form(state), least(state));
            for direction in Move::ALL {
                let expected = match rules.terms.after(state, direction) {
                    None => Some(Moved::BARRED),
                    Some(after) if rules.terms.is_at_limit(&after) => Some(Moved::AT_LIMIT),
                    Some(after) => rules.canonical_form(&after).and_then(|_| least(&after)),
                };
                overflowed |= expected.is_none();
                limits += usize::from(expected == Some(Moved::AT_LIMIT));
                assert!(
                    expected.is_none_or(|board| board == moved.after[direction as usize][index]),
                    "{direction} on {state:?}"
                );
            }
        }
        assert_eq!(moved.overflowed, overflowed);
        overflows += usize::from(overflowed);
    }
    assert!(overflows > 50 && limits > 50);
}
