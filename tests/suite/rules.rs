//! Tests of boards, moves, rotations and reflections, and of the generated boards.

use serde_json::{from_str, to_string};
use slidegraph::generate::{Family, Generator, obeys_judge};
use slidegraph::{Board, BoardError, Move, MovePath, Replay, Tile, Transform};

use crate::naive::{self, Random, generated, grid};

#[test]
fn a_row_slides_by_the_rules() {
    let cases = [
        ([2, 2, 2, 0], [4, 2, 0, 0], [0, 0, 2, 4]),
        ([2, 2, 2, 2], [4, 4, 0, 0], [0, 0, 4, 4]),
        ([2, 2, 4, 8], [4, 4, 8, 0], [0, 4, 4, 8]),
        ([2, 0, 0, 2], [4, 0, 0, 0], [0, 0, 0, 4]),
        ([1, 2, 1, 0], [1, 2, 1, 0], [0, 1, 2, 1]),
    ];
    for (row, left, right) in cases {
        let board = Board::new([row]).unwrap();
        assert_eq!(
            (grid(&board.slide(Move::Left)), grid(&board.slide(Move::Right))),
            (vec![left.to_vec()], vec![right.to_vec()])
        );
    }
}

#[test]
fn slides_match_a_naive_one_and_keep_the_sum() {
    let mut random = Random::new(1);
    for _ in 0..500 {
        let board = random.board_up_to(32);
        for direction in Move::ALL {
            assert_eq!(grid(&board.slide(direction)), naive::slide(&grid(&board), direction));
            assert_eq!(board.slide(direction).sum(), board.sum());
        }
    }
}

#[test]
fn the_largest_board_merges_without_overflow() {
    let board = Board::new([[1 << 40; 32]; 32]).unwrap();
    let replay = Replay::new(board, "LLLLLUUUUU".parse().unwrap());
    assert_eq!((replay.max_tile(), replay.sources()[0].len()), (Tile::MAX, 1024));
    assert_eq!(from_str::<Replay>(&to_string(&replay).unwrap()).unwrap(), replay);
}

#[test]
fn transforms_do_what_they_are_called() {
    let board = Board::new([[1, 2], [4, 8]]).unwrap();
    let results =
        Transform::ALL.map(|transform| format!("{transform} {:?}", board.transformed(transform)));
    let expected = [
        "identity [[1, 2], [4, 8]]",
        "flip_horizontal [[2, 1], [8, 4]]",
        "flip_vertical [[4, 8], [1, 2]]",
        "rotate_180 [[8, 4], [2, 1]]",
        "transpose [[1, 4], [2, 8]]",
        "rotate_90 [[4, 1], [8, 2]]",
        "rotate_270 [[2, 8], [1, 4]]",
        "anti_transpose [[8, 2], [4, 1]]",
    ];
    assert_eq!(results, expected);
}

#[test]
fn the_canonical_form_is_the_smallest_rotation_or_reflection() {
    let mut random = Random::new(3);
    for _ in 0..200 {
        let board = random.board_up_to(5);
        assert_eq!(grid(&board.canonical()), naive::canonical(&grid(&board)));
    }
}

#[test]
fn sources_add_up_to_the_winning_tile_on_every_board() {
    let mut random = Random::new(2);
    for _ in 0..200 {
        let replay =
            Replay::new(random.board_up_to(6), (0..6).map(|_| random.pick(&Move::ALL)).collect());
        for (board, sources) in replay.boards().iter().zip(replay.sources()) {
            assert_eq!(
                sources.iter().map(|&position| board[position].value()).sum::<u64>(),
                replay.max_tile().value()
            );
        }
    }
}

#[test]
fn bad_boards_are_refused() {
    assert_eq!(Board::new([[0; 33]]), Err(BoardError::Size));
    assert_eq!(Board::new([[0]; 33]), Err(BoardError::Size));
    assert_eq!(Board::new([[0; 0]]), Err(BoardError::Size));
    assert_eq!(Board::new([vec![2, 2], vec![2]]), Err(BoardError::Ragged { row: 1 }));
    for value in [3, 1 << 41, u64::MAX] {
        assert_eq!(Board::new([[2, value]]), Err(BoardError::Tile { position: (0, 1), value }));
    }
    assert!(from_str::<Board>(&format!("[[{0},{0}]]", 1_u64 << 50)).is_err());
    assert!(from_str::<Replay>(r#"{"path":"L","boards":[[[2,2]],[[2,2]]]}"#).is_err());
}

#[test]
fn moves_are_read_as_people_write_them() {
    let spellings = [
        "UDLR",
        "u d l r",
        "up,down,left,right",
        "Up -> Down -> Left -> Right",
        "U-D-L-R",
        "↑↓←→",
        "⬆️⬇️⬅️➡️",
        "^v<>",
        "상하좌우",
        "위, 아래, 왼, 오",
        "위쪽 아래쪽 왼쪽으로 오른쪽",
        "['U', 'D', 'L', 'R']",
        "U → D → L → R",
        "상 → 하 → 좌 → 우",
        "U > D > L > R",
    ];
    for text in spellings {
        assert_eq!(text.parse::<MovePath>().map(String::from).as_deref(), Ok("UDLR"), "{text}");
    }
    let error = "left, lefr".parse::<MovePath>().unwrap_err().to_string();
    assert!(error.starts_with(r#""lefr" at character 7"#), "{error}");
    for text in ["wasd", "L2", "->", "dull x"] {
        assert!(text.parse::<MovePath>().is_err(), "{text}");
    }
}

const FAMILIES: [Family; 11] = {
    use Family::*;
    [Dense, Low, High, Half, HalfLow, Sparse, Outlier, Mirrored, Runs, Stuck, Mixed]
};

#[test]
fn generated_boards_obey_the_judge() {
    let mut generator = Generator::new(0);
    for (family, side) in
        FAMILIES.into_iter().flat_map(|family| (1..=20).map(move |side| (family, side)))
    {
        let board = generator.board(family, side).unwrap();
        assert!(obeys_judge(&board) && board.rows() == side, "{board:?}");
        assert!(
            family != Family::Stuck
                || Move::ALL.iter().all(|&direction| board.slide(direction) == board)
        );
    }
}

/// The manual promises that a seed gives the same boards in every release. If this test fails, fix
/// the generator and leave the file of expected boards unchanged.
#[test]
fn a_seed_gives_the_same_boards_in_every_release() {
    let boards = FAMILIES.map(|family| format!("{family} {:?}\n", generated(family, 5, 2048)));
    assert_eq!(boards.concat(), include_str!("../data/generated.txt"));
}
