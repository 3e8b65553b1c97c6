use std::io::Read;

use slidegraph::Board;
use slidegraph::input::{self, Cells, Input, ReadError, Reader};

use crate::naive::{Random, grid};

fn boards(input: &Input) -> Vec<Board> {
    input.entries.iter().map(|entry| entry.board.clone()).collect()
}

/// What reading gives, in the words of `data/input-cases.txt`.
fn outcome(text: &str) -> String {
    match input::parse(text) {
        Ok(input) => {
            let boards = input.entries.iter().map(|entry| {
                let answer = entry.posted_answer.map(|answer| format!("={answer}"));
                serde_json::to_string(&entry.board).unwrap() + &answer.unwrap_or_default()
            });
            boards.collect::<Vec<_>>().join(" ")
        }
        Err(ReadError::Syntax(error)) => format!("error@{}:{}", error.line, error.column),
        Err(ReadError::NoBoard) => "nothing".into(),
        Err(error) => panic!("{error}"),
    }
}

fn cases() -> impl Iterator<Item = (String, &'static str)> {
    let lines = include_str!("../data/input-cases.txt")
        .lines()
        .filter_map(|line| line.rsplit_once("  ==>  "));
    lines.map(|(text, expected)| (serde_json::from_str(text).unwrap(), expected))
}

#[test]
fn known_texts_are_read_or_refused() {
    let wrong: Vec<_> = cases()
        .filter(|(text, expected)| outcome(text) != *expected)
        .map(|(text, expected)| format!("{text:?}: {}, not {expected}", outcome(&text)))
        .collect();
    assert!(wrong.is_empty() && cases().count() > 100, "{}", wrong.join("\n"));
}

/// `board` in one of the supported forms, with the marks that may surround it.
fn written(board: &Board, random: &mut Random) -> String {
    let rows = |empty: &str, separator: &str, wrap: &str| -> Vec<String> {
        let cell = |&tile: &u64| {
            format!("{wrap}{}{wrap}", if tile == 0 { empty.to_owned() } else { tile.to_string() })
        };
        grid(board)
            .iter()
            .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(separator))
            .collect()
    };
    let (size, empty) = (board.rows().to_string(), random.pick(&["0", ".", "-"]));
    let (space, delimiter) =
        (random.pick(&[" ", "   ", "\u{a0}", "\u{3000}"]), random.pick(&[",", ", ", ";", "\t"]));
    // Without a size, a single row or column can be read in other ways, and so can blank edges.
    let needs_no_size = board.is_square() && board.rows() > 1;
    let lines = match random.below(8) {
        0 if board.is_square() => [vec![size], rows(empty, space, "")].concat(),
        // A size of 2 or 4 before its cells could also be a board of one row.
        1 if board.is_square() && ![1, 2, 4].contains(&board.rows()) => {
            vec![format!("{size} {}", rows("0", " ", "").join(" "))]
        }
        2 if board.is_square() && board.rows() > 2 && board.sum() > 0 => {
            [vec![size], rows("", delimiter, "")].concat()
        }
        3 if needs_no_size => rows(empty, space, ""),
        4 if needs_no_size => rows(empty, delimiter, random.pick(&["", "\""])),
        5 => vec![
            format!("int a[{}][{}] = {{", board.rows(), board.cols()),
            format!("  {{{}}},", rows("0", ", ", "").join("},\n  {")),
            "};".into(),
        ],
        6 => vec![format!("array([[{}]])", rows("0", "  ", "").join("]\n [ "))],
        _ => vec![format!("board = {board:?}")],
    };
    lines.join("\n") + "\n"
}

#[test]
fn any_boards_in_any_form_read_back_the_same() {
    let mut random = Random::new(1);
    for _ in 0..3000 {
        let most = random.pick(&[3, 5, 32]);
        let expected: Vec<_> = (0..=random.below(3)).map(|_| random.board_up_to(most)).collect();
        let mut text = String::new();
        for board in &expected {
            text += random.pick(&["Counterexample\n", "반례:\n", "```\n", "--- next ---\n\n"]);
            text += &written(board, &mut random);
            text += random.pick(&["", "\n", "=> 16\n", "답 : 32\n", "// done\n"]);
        }
        // A comment with no digit is only a comment.
        let has_tiles = expected.iter().all(|board| board.sum() > 0);
        let prefix = if has_tiles { random.pick(&["", "", "// ", "# "]) } else { "" };
        let end = random.pick(&["\n", "\r\n", "\r", "\u{2028}"]);
        let text: String = text.lines().map(|line| format!("{prefix}{line}{end}")).collect();
        let bytes = match random.below(5) {
            0 => format!("\u{feff}{text}").into_bytes(),
            1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 if !text.contains(['\u{a0}', '\u{3000}', '\u{2028}']) => {
                encoding_rs::EUC_KR.encode(&text).0.into_owned()
            }
            _ => text.clone().into_bytes(),
        };
        let input = input::read(&bytes[..]).unwrap_or_else(|error| panic!("{error}\n{text:?}"));
        assert_eq!(boards(&input), expected, "{text:?}");
    }
}

#[test]
fn a_mistyped_cell_is_always_an_error_on_its_line() {
    let mut random = Random::new(2);
    for _ in 0..3000 {
        let side = random.pick(&[2, 3, 4, 6]);
        let mut rows: Vec<Vec<_>> = grid(&random.board(side, side))
            .iter()
            .map(|row| row.iter().map(u64::to_string).collect())
            .collect();
        let row = random.below(side);
        rows[row][random.below(side)] = random
            .pick(&["l6", "O", "1O24", "x", "4a", "abc", "2.5", "-2", "6", "?", "ㅇ", "2..", "이"])
            .into();
        let (size, separator) =
            (random.pick(&[String::new(), format!("{side}\n")]), random.pick(&[" ", ",", "\t"]));
        let text = size.clone()
            + &rows.iter().map(|row| row.join(separator)).collect::<Vec<_>>().join("\n");
        let line = row + 1 + size.lines().count();
        // `6 4` above one row of two could be a size, so there the complaint is about the rest.
        let could_be_size = line == 1 && side == 2;
        assert!(
            outcome(&text).starts_with(&if could_be_size {
                "error@".into()
            } else {
                format!("error@{line}:")
            }),
            "{text:?}: {}",
            outcome(&text)
        );
    }
}

#[test]
fn damaged_text_never_panics() {
    let (mut random, seeds) = (Random::new(3), cases().collect::<Vec<_>>());
    let mut read = 0;
    for _ in 0..30_000 {
        let mut bytes = random.pick(&seeds).0.into_bytes();
        for _ in 0..=random.below(3) {
            let donor = random.pick(&seeds).0.into_bytes();
            let (at, from) = (random.below(bytes.len() + 1), random.below(donor.len() + 1));
            bytes.splice(
                at..bytes.len().min(at + random.below(3)),
                donor[from..].iter().copied().take(random.below(8)),
            );
        }
        match input::read(&bytes[..]) {
            Ok(input) => read += input.entries.len(),
            Err(error) => {
                assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'))
            }
        }
    }
    assert!(read > 3000);
}

#[test]
fn an_error_shows_the_line_with_the_place_marked() {
    let error = input::parse("2\n2 4\n4 l6\n").unwrap_err().to_string();
    assert!(error.starts_with("line 3, column 3: `l6` is not a tile"), "{error}");
    assert!(error.ends_with("\n  3 | 4 l6\n    |   ^^"), "{error}");
    assert!(
        input::parse(&format!("[{}[3]]", "[2], ".repeat(30))).unwrap_err().to_string().len() < 250
    );
}

#[test]
fn a_hundred_thousand_boards_are_an_ordinary_batch() {
    let one_line = "2 2 4 4 8 ".repeat(100_000);
    let one_list = format!("[{}]", "[[2,4],[4,8]],".repeat(100_000));
    for text in [
        "2\n2 4\n4 8\n".repeat(100_000),
        "2 4\n4 8\n=> 8\n".repeat(100_000),
        "[[2,4],[4,8]] ".repeat(100_000),
        one_line,
        one_list,
    ] {
        assert_eq!(input::parse(&text).unwrap().entries.len(), 100_000);
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    assert!(matches!(input::read(std::io::repeat(b' ')), Err(ReadError::TooLarge)));
    assert_eq!(outcome(&"[".repeat(1_000_000)), "error@1:9");
    assert_eq!(outcome(&"64 2\n".repeat(1_000_000)), "error@33:1");
    assert_eq!(outcome(&"1\n2\n".repeat(input::MAX_BOARDS + 1)), "error@2000001:1");
    assert!(input::read("64,".repeat(100_000).as_bytes().chain(&b"\n"[..])).is_err());
}

#[test]
fn a_size_and_a_kind_of_cell_settle_what_the_text_cannot() {
    let (sized, hex) = (Reader::new().size(2, 2), Reader::new().cells(Cells::Hex));
    let two = "[[[2, 4], [0, 8]], [[2, 0], [0, 2]]]";
    let cases = [
        (sized, "2 4\n0 8\n2 0\n0 2", two),
        (sized, "cells = [2, 4, 0, 8, 2, 0, 0, 2]", two),
        (sized, "2\n4\n0\n8\n\n2\n0\n0\n2", two),
        (sized, "[[2,4,0,8],[2,0,0,2]]", two),
        (sized, "2,4\n,8\n2,\n,2", two),
        (sized, ",0,1\n0,2,4\n1,0,8\n\n2\n2 0\n0 2", two),
        (sized.cells(Cells::Exponents), "1 2 0 3\n1 0 0 1", two),
        (sized.cells(Cells::Hex), "0x1203 1001", two),
        (hex, "12\n03\n\n10\n01", two),
        (sized.cells(Cells::Hex), "[0x1203, 0x1001]", two),
        (sized.cells(Cells::Hex), "0x103", "[[[0, 2], [0, 8]]]"),
        (sized, "a,b,c,d\n2,4,0,8\n2,0,0,2", two),
        (sized, ",0,1,2,3\n0,2,4,0,8\n1,2,0,0,2", two),
        (sized, "{\"board\": [2, 4, 0, 8], \"at\": [1, 1]}\n{\"board\": [2, 0, 0, 2]}", two),
        (sized, "2 2\n4 8\n16 32", "[[[4, 8], [16, 32]]]"),
        (Reader::new().size(3, 2), "2 2\n4 8\n16 32", "[[[2, 2], [4, 8], [16, 32]]]"),
        (hex, "000 00a F00", "[[[0, 0, 0], [0, 0, 1024], [32768, 0, 0]]]"),
    ];
    for (reader, text, expected) in cases {
        assert_eq!(format!("{:?}", boards(&reader.parse(text).unwrap())), expected, "{text:?}");
    }
    for (reader, text, words) in [
        (sized, "2 4\n0 8\n2 0", "too few rows"),
        (sized, "2 4\n8\n2 0 2\n2 2", "line 2"),
        (Reader::new(), "2 2\n4 8\n16 32", "option size to 2x2 or 3x2"),
        (hex, "0x120304050", "leading zeros"),
        (sized, "a,b,c,d,e\n2,4,0,8,1\n2,0,0,2,1", "5 cells"),
        (sized, "3\n2 2 2\n4 4 4\n8 8 8", "is 3x3, not 2x2"),
        (Reader::new(), "[[3,1]]", "option cells"),
    ] {
        assert!(reader.parse(text).unwrap_err().to_string().contains(words), "{text:?}");
    }
    assert!(matches!(Reader::new().size(0, 2).parse("2 2"), Err(ReadError::Size)));
}

#[test]
fn a_text_that_does_not_fit_the_memory_gives_its_first_boards() {
    let text = "2\n2 4\n4 8\n".repeat(200_000);
    let input = Reader::new().memory(1 << 20).read(text.as_bytes()).unwrap();
    assert_eq!(input.stopped, Some(slidegraph::Stop::Memory));
    assert!((2_000..10_000).contains(&input.entries.len()), "{}", input.entries.len());
    assert!(boards(&input).iter().all(|board| board.to_string() == "2 4\n4 8"));
}

#[test]
fn a_row_with_no_cell_is_not_dropped() {
    for text in
        ["[[x,y],[4,0]]", "[[2,2],\n[x,y]]", "[[2,2],[]]", "[[a=b,2],[4,0]]", "{{2,2},{x,y}}"]
    {
        assert!(input::parse(text).unwrap_err().to_string().contains("expected a row"), "{text}");
    }
}
